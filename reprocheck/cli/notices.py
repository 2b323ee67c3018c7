"""Warnings about the state of a workspace, which several commands give."""

from reprocheck.cli import console
from reprocheck.triage.review.decisions import cut_off_lines
from reprocheck.triage.workspace import Workspace


def warn_of_cut_lines(workspace: Workspace) -> None:
    for warning in cut_off_lines(workspace):
        console.tell("warning", warning)


def warn_of_setback(paper: str, setback: str | None) -> None:
    if setback:
        console.tell("warning", f"the audit of {paper} may be out of date, as it was not redone: {setback}")
