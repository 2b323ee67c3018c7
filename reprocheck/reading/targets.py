"""What the rules left open in one paper, as about 25 questions."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any, TypeVar

from reprocheck import rulebook
from reprocheck.paper.layout.document import SectionRole, Sentence
from reprocheck.reading.audit_text import in_brief
from reprocheck.reading.material import Material, Volume
from reprocheck.reading.paging import Page, first_of, paged
from reprocheck.reading.paper_text import displayed_on
from reprocheck.reading.records import Target
from reprocheck.records import Audit, Claim, ClaimKind, ClaimStatus

_MOST_OF_A_KIND = {"method": 5, "settings": 3, "data": 3}
_MOST_TABLE_TARGETS = 5
_MOST_NAMED_TABLES = 5
_LONGEST_LABEL = 10
# How many points a target shows, and how much of each. The first that fits one reply is taken.
_ABRIDGEMENTS = ((30, 260), (20, 200), (12, 160), (8, 140), (5, 120))
_MOST_CUED = 8
_METHOD = (SectionRole.METHODS, SectionRole.OTHER)
_OWN_WORK = (*_METHOD, SectionRole.RESULTS, SectionRole.APPENDIX)
_UNDECIDED = (ClaimStatus.UNSUPPORTED, ClaimStatus.NOT_CHECKABLE, ClaimStatus.CLOSE)
_SETTINGS = (ClaimKind.HYPERPARAMETER, ClaimKind.RUNS, ClaimKind.SPLIT)

Points = list[str]
T = TypeVar("T")


def targets_of(material: Material) -> list[Target]:
    """The same audit of the same files gives the same targets, whatever has been decided or proposed since."""
    audit, volumes = material.audit, material.volumes
    open_claims = [claim for claim in audit.claims if claim.status in _UNDECIDED]
    parts = [claim for claim in open_claims if claim.kind is ClaimKind.METHOD]
    unpaired = [one for one in audit.experiments if not one.runs and one.stage != "baseline"]
    lost = (choice.location for run in audit.runs or () for choice in run.choices if choice.scored_on == "lost")
    leads = (
        f"{one.id}{f' at {one.location}' if one.location else ''}: {one.message}"
        for one in audit.findings
        if one.is_lead
    )
    # A kind with no group has no target, and an empty group is a target with no points.
    groups: dict[str, list[Points]] = {
        "method": list(_method(volumes[0])) or [[]],
        "appendix": _if_any(_appendix(volumes)),
        "settings": list(_settings(audit, open_claims)),
        "values": _if_any(_values(audit, volumes)),
        "unpaired": _if_any(f"{one.name}: {one.pairing}" for one in unpaired),
        "components": _if_any(in_brief(claim) for claim in parts if claim.key != "experiment"),
        "datasets": [[in_brief(claim) for claim in open_claims if claim.kind is ClaimKind.DATASET and claim.values]],
        "ablations": [[*(in_brief(claim) for claim in parts if claim.key == "experiment"), *_analyses(volumes)]],
        "metrics": [[f"{volume.place(s.page)}: {s.text}" for volume, s in _cued(volumes, "metric")][:_MOST_CUED]],
        "data": list(_programs(audit)) or [[]],
        "undisclosed": [[]],
        "choices": _if_any(map(str, lost)),
        "leads": _if_any(leads),
    }
    return [*(target for kind, of_kind in groups.items() for target in _merged(kind, of_kind)), *_tables(volumes)]


def overview(targets: Sequence[Target], offset: int, size: int) -> Page[Target]:
    """The targets, cut to fit one reply if they can be. A question that several share is written once."""
    first = {target.question: target.id for target in reversed(targets)}
    for most, length in _ABRIDGEMENTS:
        abridged = [
            Target(
                id=one.id,
                question=one.question if first[one.question] == one.id else f"As for {first[one.question]}.",
                points=first_of(one.points, most, length, f"; `points {one.id}` lists them all"),
                answered=one.answered,
            )
            for one in targets
        ]
        if paged(abridged, 0, size).next_offset is None:
            break
    return paged(abridged, offset, size)


def _shares(items: Sequence[T], most: int) -> list[Sequence[T]]:
    """The items in at most `most` groups of neighbours, of about equal size."""
    count = min(len(items), most)
    return [items[index * len(items) // count : (index + 1) * len(items) // count] for index in range(count)]


def _merged(kind: str, groups: Sequence[Points]) -> Iterator[Target]:
    for number, share in enumerate(_shares(groups, _MOST_OF_A_KIND.get(kind, 1)), start=1):
        yield Target(
            id=f"{kind}-{number}" if kind in _MOST_OF_A_KIND else kind,
            question=_book()["questions"][kind],
            points=tuple(dict.fromkeys(point for group in share for point in group)),
        )


def _tables(volumes: Sequence[Volume]) -> Iterator[Target]:
    """Each is named for the tables that it covers, as `table-2` or `tables-3+4`."""
    named: Counter[str] = Counter()
    for share in _shares([table for volume in volumes for table in _captions(volume)], _MOST_TABLE_TARGETS):
        labels, points = zip(*share, strict=True)
        covered = "+".join(labels) if len(labels) <= _MOST_NAMED_TABLES else f"{labels[0]}-to-{labels[-1]}"
        name = f"{'tables' if labels[1:] else 'table'}-{covered}"
        named[name] += 1
        id = name if named[name] == 1 else f"{name}_{named[name]}"
        yield Target(id=id, question=_book()["questions"]["table"], points=points)


def _if_any(points: Iterable[str]) -> list[Points]:
    return [listed] if (listed := list(points)) else []


@cache
def _book() -> Any:
    return rulebook.load("reading.yaml")


def _cue(name: str) -> re.Pattern[str]:
    return re.compile(_book()[name], re.IGNORECASE | re.VERBOSE)


def _cued(volumes: Sequence[Volume], cue: str) -> Iterator[tuple[Volume, Sentence]]:
    for volume in volumes:
        own = (sentence for sentence in volume.document.sentences if sentence.section.role in _OWN_WORK)
        yield from ((volume, sentence) for sentence in own if _cue(cue).search(sentence.plain))


def _method(paper: Volume) -> Iterator[Points]:
    definitions = [sentence for _, sentence in _cued([paper], "definition")]
    for section in (section for section in paper.document.sections if section.role in _METHOD):
        if pages := sorted({box.page for s in paper.document.sentences if s.section == section for box in s.boxes}):
            displayed = ((page, ", ".join(displayed_on(paper, page))) for page in pages)
            yield [
                f"section {section.title!r}, from p. {section.page}",
                *(f"p. {page} displays {numbers}" for page, numbers in displayed if numbers),
                *[f"p. {one.page}: {one.text}" for one in definitions if one.section == section][:_MOST_CUED],
            ]


def _appendix(volumes: Sequence[Volume]) -> Iterator[str]:
    """All that follows the references or an appendix's heading, since a section there may have any role."""
    for volume in volumes:
        is_begun = bool(volume.supplement)
        if is_begun:
            yield f"supplement {volume.supplement}"
        for section in volume.document.sections:
            is_begun = is_begun or section.role in (SectionRole.REFERENCES, SectionRole.APPENDIX)
            if is_begun and section.title and section.role is not SectionRole.REFERENCES:
                yield f"section {section.title!r}, from {volume.place(section.page)}"


def _analyses(volumes: Sequence[Volume]) -> Iterator[str]:
    return (f"{volume.place(one.page)}: {one.text}" for volume, one in _cued(volumes, "analysis"))


def _settings(audit: Audit, open_claims: Sequence[Claim]) -> Iterator[Points]:
    left = {claim.id: claim for claim in open_claims if claim.kind in _SETTINGS}
    for experiment in audit.experiments:
        if claims := [left.pop(id) for id in experiment.claims if id in left]:
            runs = "; ".join(run.command or run.path for run in experiment.runs) or "no run"
            yield [f"{experiment.name}, paired with {runs}", *map(in_brief, claims)]
    yield from _if_any(map(in_brief, left.values()))


def _values(audit: Audit, volumes: Sequence[Volume]) -> Iterator[str]:
    """The sentences about settings that have a number which no claim took from them."""
    claimed: dict[str, set[float | str]] = {}
    for claim in audit.claims:
        claimed.setdefault(claim.quote.text, set()).update(claim.values)
    for volume, sentence in _cued(volumes, "setting"):
        numbers = re.findall(r"(?<![\w.-])\d+(?:\.\d+)?", _cue("not_a_value").sub("", sentence.plain))
        if set(map(float, numbers)) - claimed.get(sentence.text, set()):
            yield f"{volume.place(sentence.page)}: {sentence.text}"


def _captions(volume: Volume) -> Iterator[tuple[str, str]]:
    """Each after its label, such as `3`, or `s1.3` in a supplement. Also of tables whose cells could not be read."""
    captions = {cell.table.casefold(): (cell.box.page, cell.caption or cell.table) for cell in volume.document.cells}
    for sentence in volume.document.sentences:
        if found := _cue("caption").match(sentence.text):
            captions.setdefault(f"table {found[1]}".casefold(), (sentence.page, sentence.text))
    prefix = f"s{volume.supplement}." if volume.supplement else ""
    for name in sorted(captions, key=lambda name: (captions[name][0], len(name), name)):
        page, caption = captions[name]
        label = prefix + re.sub(r"^tab(?:le|\.)|[^a-z\d.]", "", name)
        yield label[:_LONGEST_LABEL], f"{volume.place(page)}: {caption}"


def _programs(audit: Audit) -> Iterator[Points]:
    training = {run.script: run for run in reversed(audit.runs or ()) if run.recipe.trains}
    for script, run in sorted(training.items()):
        scores = f", and scores at {run.recipe.scores}" if run.recipe.scores else ""
        yield [f"{script} trains at {run.recipe.trains}{scores}"]
