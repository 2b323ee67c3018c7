"""Builds the PDFs that these tests read."""

from collections.abc import Callable
from pathlib import Path

import pytest

from fixtures.typeset import typeset
from reprocheck.paper import Document, find_claims, read_pdf

STUDY = """
# TideNet: Forecasting Harbour Levels

## Abstract

Most small ports keep only one working gauge, and their pilots need the water level some six hours ahead of time.

## {section}

{text}
"""


@pytest.fixture
def read(tmp_path: Path) -> Callable[[str], Document]:
    return lambda source: read_pdf(typeset(source, tmp_path / "paper.pdf"))


@pytest.fixture
def reread(pdf, tmp_path):
    """Reads the `pdf` that a test has drawn on. Each module says how that starts."""

    def save_and_read():
        pdf.save(tmp_path / "paper.pdf")
        return read_pdf(tmp_path / "paper.pdf")

    return save_and_read


@pytest.fixture
def paper_saying(read):
    return lambda text, section="4 Experiments": read(STUDY.format(section=section, text=text))


@pytest.fixture
def claims_in(paper_saying):
    """The key and values of each claim of one kind, in a paper that says `text`."""

    def claims(kind, text, section="4 Experiments"):
        found = find_claims(paper_saying(text, section))
        return [(claim.key, *claim.values) for claim in found if claim.kind == kind]

    return claims


@pytest.fixture
def study() -> str:
    return (Path(__file__).parent / "study.md").read_text(encoding="utf-8")
