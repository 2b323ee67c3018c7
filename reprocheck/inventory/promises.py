"""Reads what a README says about the release of code, weights and data, as claims."""

import re
from collections.abc import Iterator

from reprocheck.inventory.project import Project
from reprocheck.inventory.supplies import URL, is_own_address
from reprocheck.records import Claim, ClaimKind
from reprocheck.repo.readme import CUES, Passage

_STRUCK_OUT = re.compile(r"~~.*?(?:~~|$)|<(?:s|del|strike)>.*?(?:</|$)")
_DECORATION = re.compile(r"[*`]|(?<!\w)_|_(?!\w)")


def readme_claims(project: Project) -> list[Claim]:
    """The first statement about each thing, of each kind."""
    claims: dict[tuple[str, str], Claim] = {}
    for passage, key, status in _statements(project):
        claims.setdefault((key, status), Claim.of(ClaimKind.AVAILABILITY, passage.quote, key, (status,)))
    return list(claims.values())


def plain(passage: Passage) -> str:
    """Its words as a reader sees them: without addresses, emphasis or what is struck out."""
    return _DECORATION.sub("", URL.sub("LINK", _STRUCK_OUT.sub("", passage.text))).replace("\xa0", " ")


def is_pending(passage: Passage) -> bool:
    """Whether it is an unticked item, or an item on a list of what is to come."""
    text, heading = plain(passage), passage.heading
    if passage.written in heading:
        return False
    if CUES.has("unticked", text):
        return True
    is_listed = CUES.has("release_list", heading) and not CUES.has("ticked", passage.section)
    is_item = is_listed and any(f"{marker} {passage.written}" in passage.section for marker in "-*+.")
    return is_item and not CUES.has("done", text)


def _statements(project: Project) -> Iterator[tuple[Passage, str, str]]:
    readme = project.readme
    if readme is None:
        return
    offers_code = project.code_files or not readme.says("withholds_code")
    # Where there is no code, the README of each empty folder may say why.
    has_code = any(path in project.codebase.modules for path in project.code_files)
    for passage in (passage for passage in (readme if has_code else project).passages if not passage.is_code):
        text = plain(passage)
        statuses = _statuses(passage, text)
        is_narrower = not statuses.keys().isdisjoint(("training_code", "evaluation_code"))
        is_deferred = CUES.has("defers_code", text) or (is_pending(passage) and CUES.has("only_code", text))
        if offers_code and is_deferred and not is_narrower:
            yield passage, "code", "promised"
        elif offers_code and _presents_code(project, passage):
            yield passage, "code", "released"
        if CUES.has("promises_every_result", text):
            yield passage, "all_results", "released"
        yield from ((passage, key, status) for key, status in statuses.items())


def _presents_code(project: Project, passage: Passage) -> bool:
    """Whether it says that this repository is the code. One that links to another repository speaks of that."""
    text = plain(passage)
    if not CUES.has("promises_code", text) or CUES.has("later", text) or CUES.has("other_code", text):
        return False
    addresses = (url for url in URL.findall(passage.text) if CUES.has("code_host", url))
    return not is_pending(passage) and all(is_own_address(project, url) for url in addresses)


def _statuses(passage: Passage, text: str) -> dict[str, str]:
    """A refusal outweighs a deferral, and that an offer. "Coming soon" on its own is said of its heading."""
    statuses: dict[str, str] = {}
    if not CUES.has("not_a_promise", text):
        statuses |= dict.fromkeys(CUES.labels("promises", text), "released")
    if is_pending(passage):
        statuses = dict.fromkeys(CUES.labels("listed", text), "promised")
    elif CUES.is_all_of("only_later", text.strip(" .!()")):
        statuses |= dict.fromkeys(CUES.labels("listed", passage.heading), "promised")
    elif not CUES.has("made_later", text):
        for clause in CUES.pattern("clause_break").split(text):
            statuses |= dict.fromkeys(CUES.labels("defers", clause), "promised")
    return statuses | dict.fromkeys(CUES.labels("withholds", CUES.pattern("condition").sub("", text)), "withheld")
