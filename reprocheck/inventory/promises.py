"""Reads what a README says about the release of code, weights and data, as claims."""

from collections.abc import Iterator

from reprocheck.inventory.project import Project
from reprocheck.records import Claim, ClaimKind
from reprocheck.repo.readme import CUES, Passage

_STATUSES = {"withholds": "withheld", "defers": "promised", "promises": "released"}


def readme_claims(project: Project) -> list[Claim]:
    """The first statement about each thing."""
    claims: dict[tuple[str, str], Claim] = {}
    for passage, key, status in _statements(project):
        claims.setdefault((key, status), Claim.of(ClaimKind.AVAILABILITY, passage.quote, key, (status,)))
    return list(claims.values())


def _statements(project: Project) -> Iterator[tuple[Passage, str, str]]:
    readme = project.readme
    if readme is None:
        return
    if project.code_files or not readme.says("withholds_code"):
        for passage in readme.find("promises_code"):
            yield passage, "code", "promised" if CUES.has("later", passage.text) else "released"
    yield from ((passage, "all_results", "released") for passage in readme.find("promises_every_result"))
    for passage in (passage for passage in readme.passages if not passage.is_code):
        statuses: dict[str, str] = {}
        # A no-break space is a space to a reader.
        text = passage.text.replace("\xa0", " ")
        for table, status in _STATUSES.items():
            if status == "withheld":
                statuses = dict.fromkeys(CUES.labels(table, CUES.pattern("condition").sub("", text)), status) | statuses
            elif not CUES.has("not_a_promise", text):
                statuses = dict.fromkeys(CUES.labels(table, text), status) | statuses
        yield from ((passage, key, status) for key, status in statuses.items())
