"""Drafts the letters into a folder, keeps any that somebody has edited, and records that they were sent."""

from datetime import date
from pathlib import Path

from reprocheck.cli import console
from reprocheck.publish.letter import load_letter_settings, render_letter
from reprocheck.publish.wording import count
from reprocheck.records import InputError
from reprocheck.triage.review.decisions import append
from reprocheck.triage.review.desk import Desk
from reprocheck.triage.review.standing import ReviewState
from reprocheck.triage.workspace import Workspace, file_name
from reprocheck.triage.workspace.stamps import digest

_STAMP = "\n\n<!-- draft "


def write_letters(workspace: Workspace, desks: list[Desk], folder: Path) -> None:
    settings = load_letter_settings(workspace.root / "letters.yaml")
    written = []
    for desk in desks:
        path = _path(folder, desk)
        if path.exists() and not _is_unedited(_read(path)):
            console.tell("warning", f"{path} was edited, and so was kept; it may be out of date")
        elif letter := render_letter(workspace, desk.now, settings):
            console.show(f"{letter}{_STAMP}{digest([letter])} -->", path)
            written.append(desk.now.entry)
        else:
            path.unlink(missing_ok=True)
    if unaddressed := sum(not entry.contact for entry in written):
        console.tell("warning", f"{count(unaddressed, 'letter')} with no recipient; give the manifest a contact column")
    if written and settings.deadline and settings.deadline < date.today():
        console.tell("warning", f"the deadline in letters.yaml, {settings.deadline}, has passed")
    if disputed := sum(f.state is ReviewState.DISPUTED for desk in desks for f in desk.now.findings):
        console.tell("warning", f"{count(disputed, 'disputed finding')} held back")
    drafted = count(len(written), "letter")
    console.show(f"{drafted} drafted in {folder}, from confirmed findings only. Nothing was sent.")


def record_sent(workspace: Workspace, desks: list[Desk], folder: Path) -> None:
    letters = [(desk, _read(path)) for desk in desks if (path := _path(folder, desk)).is_file()]
    if not letters:
        raise InputError(f"{folder} holds no letter to these authors; give the folder that --letters wrote")
    told = [decision for desk, letter in letters for decision in desk.tell(letter)]
    append(workspace, *told)
    papers = count(len({decision.paper for decision in told}), "paper")
    console.show(f"Recorded that the authors of {papers} were told of {count(len(told), 'finding')}.")


def _path(folder: Path, desk: Desk) -> Path:
    return folder / f"{file_name(desk.paper)}.md"


def _read(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig", errors="replace")
    except OSError as error:
        raise InputError(f"{path} cannot be read ({error.strerror}); check its permissions") from error


def _is_unedited(written: str) -> bool:
    letter, _, stamp = written.rpartition(_STAMP)
    return stamp.strip() == f"{digest([letter])} -->"
