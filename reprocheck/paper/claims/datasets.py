"""Finds which data the authors say they used."""

from collections import Counter
from collections.abc import Iterator

from reprocheck.cues import Cues
from reprocheck.paper.claims.candidate import Candidate
from reprocheck.paper.claims.numbers import values_in
from reprocheck.paper.layout.document import Document, SectionRole

_CUES = Cues("paper/datasets")
_SUMMARIES = (SectionRole.FRONT, SectionRole.ABSTRACT, SectionRole.INTRODUCTION, SectionRole.CONCLUSION)
# Once for its use and once for its description is enough for any dataset.
_USED, _DESCRIBED = "uses_data", "describes_data"


def find_datasets(document: Document) -> Iterator[Candidate]:
    seen: Counter[tuple[str, str]] = Counter()
    for sentence in document.sentences:
        text = sentence.plain
        if not sentence.is_own or _CUES.has("not_evaluated_on", text):
            continue
        names, has_noun = document.datasets_in(text), _CUES.has("data_noun", text)
        is_used = _CUES.has(_USED, text)
        is_defined = any(text.lstrip("• ").startswith(f"{name}:") for name in names)
        is_described = is_defined or (has_noun and _CUES.has(_DESCRIBED, text))
        # The opening pages also describe other people's data.
        is_described &= sentence.section.role is not SectionRole.INTRODUCTION
        for name in names if is_used or is_described else ():
            occasion = (name, _DESCRIBED if is_described else _USED if has_noun else "used in passing")
            seen[occasion] += 1
            if seen[occasion] == 1 and (has_noun or is_described or not seen[name, _USED]):
                yield Candidate(sentence, "data", (name,))
        if is_used and not names and sentence.section.role not in _SUMMARIES and _CUES.has("several_datasets", text):
            yield Candidate(sentence, "data", ())
        yield from (Candidate(sentence, "accession", (code,)) for code in _CUES.pattern("accession").findall(text))
        if cohort := _CUES.pattern("cohort").search(text):
            yield Candidate(sentence, "sample_size", tuple(values_in(cohort[0])[-1:]))
    yield from _only_tabled(document, {name for name, _ in seen})


def _only_tabled(document: Document, claimed: set[str]) -> Iterator[Candidate]:
    """Those that head a table's numbers, each with the first sentence after the opening pages that names it."""
    sentences = [s for s in document.sentences if s.is_own and s.section.role not in _SUMMARIES]
    first_cells = {label: cell for cell in reversed(document.cells) for label in (*cell.labels, cell.caption)}
    for label, cell in first_cells.items():
        for name in (name for name in document.datasets_in(label) if name not in claimed):
            claimed.add(name)
            yield Candidate(next((s for s in sentences if name in s.plain), cell), "data", (name,))
