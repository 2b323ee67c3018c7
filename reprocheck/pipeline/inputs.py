"""Gets the paper and the repository, so that a failure of one does not cost the other."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from reprocheck.records import Claim, InputError, NoSuchPathError, Paper, Supplement
from reprocheck.sources import Retrieval, Snapshot
from reprocheck.sources.retrieval import local_name

if TYPE_CHECKING:
    from reprocheck.paper import Document


class Failure(NamedTuple):
    """It is not `unusable_input` when the user gave the right thing: a scanned PDF, or a paper with a dead link."""

    what: str
    message: str
    is_unusable_input: bool


class ReadPaper(NamedTuple):
    record: Paper | None = None
    document: Document | None = None
    claims: tuple[Claim, ...] = ()
    path: Path | None = None
    failure: Failure | None = None


class ReadSupplement(NamedTuple):
    number: int
    record: Supplement | None = None
    document: Document | None = None
    path: Path | None = None
    failure: Failure | None = None


class FetchedRepository(NamedTuple):
    snapshot: Snapshot | None = None
    path: str | None = None
    failure: Failure | None = None


def read_paper(retrieval: Retrieval, reference: str | None) -> ReadPaper:
    if reference is None:
        return ReadPaper()
    from reprocheck.paper import find_claims, read_pdf

    try:
        pdf = retrieval.paper(reference)
    except NoSuchPathError:
        raise
    except InputError as error:
        return ReadPaper(failure=Failure("the paper", str(error), is_unusable_input=True))
    pinned = Paper(
        title=None, arxiv=pdf.arxiv, url=pdf.url, path=None if pdf.url else str(pdf.path.resolve()), sha256=pdf.sha256
    )
    try:
        document = read_pdf(pdf.path)
    except InputError as error:
        message = str(error).replace(str(pdf.path), pdf.url or pdf.path.name)
        return ReadPaper(pinned, failure=Failure("the paper", message, is_unusable_input=False))
    printed = {"title": document.title, "doi": document.doi, "arxiv": pdf.arxiv or document.arxiv}
    record = pinned.model_copy(update=printed | {"code_urls": document.code_urls})
    return ReadPaper(record, document, find_claims(document), pdf.path)


def read_supplements(retrieval: Retrieval, references: Sequence[str], paper: ReadPaper) -> list[ReadSupplement]:
    return [_read_supplement(retrieval, reference, number, paper) for number, reference in enumerate(references, 1)]


def _read_supplement(retrieval: Retrieval, reference: str, number: int, paper: ReadPaper) -> ReadSupplement:
    from reprocheck.paper.supplements import read_supplement

    def unread(message: str, pinned: Supplement | None = None) -> ReadSupplement:
        return ReadSupplement(number, pinned, failure=Failure(f"supplement {number}", message, is_unusable_input=False))

    try:
        pdf = retrieval.paper(reference)
    except NoSuchPathError:
        raise
    except InputError as error:
        return unread(str(error))
    pinned = Supplement(
        number=number, url=pdf.url, path=None if pdf.url else str(pdf.path.resolve()), sha256=pdf.sha256
    )
    if paper.document is None:
        return unread("a supplement is read only with its paper", pinned)
    try:
        return ReadSupplement(number, pinned, read_supplement(pdf.path, number, paper.document), pdf.path)
    except InputError as error:
        return unread(str(error).replace(str(pdf.path), f"supplement {number}"), pinned)


def with_supplements(paper: ReadPaper, supplements: Sequence[Document]) -> ReadPaper:
    """The paper, with their claims after its own. A statement that is in both is the paper's."""
    if not supplements:
        return paper
    from reprocheck.paper import find_claims

    claims = {claim.id: claim for claim in paper.claims}
    for claim in (claim for document in supplements for claim in find_claims(document)):
        claims.setdefault(claim.id, claim)
    return paper._replace(claims=tuple(claims.values()))


def fetch_repository(retrieval: Retrieval, reference: str | None, paper: ReadPaper) -> FetchedRepository:
    link = paper.document.own_code_url if paper.document else None
    try:
        if reference is not None:
            snapshot = retrieval.repository(reference)
            is_local = snapshot.url is None or snapshot.url.startswith("file:")
            return FetchedRepository(snapshot, local_name(reference) if is_local else None)
        if link:
            return FetchedRepository(retrieval.repository(link, from_paper=True))
        message = "we found no link to the authors' own code in the paper; give the repository after it"
    except NoSuchPathError:
        raise
    except InputError as error:
        message = str(error)
    return FetchedRepository(failure=Failure("the repository", message, is_unusable_input=reference is not None))


def read_rerun(retrieval: Retrieval, folder: Path | None) -> Snapshot | None:
    if folder is None:
        return None
    from reprocheck.inventory.outputs import may_hold_scores

    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder; give --results the folder that holds a rerun's outputs")
    snapshot = retrieval.repository(str(folder))
    if not any(map(may_hold_scores, snapshot.files)):
        raise InputError(f"{folder} holds no log, CSV, JSON or notebook; give --results a rerun's outputs")
    return snapshot
