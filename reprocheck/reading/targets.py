"""What the rules left open in one paper, as about 25 questions."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any

from reprocheck import rulebook
from reprocheck.paper.layout.document import SectionRole, Sentence
from reprocheck.reading.audit_text import in_brief
from reprocheck.reading.material import Material, Volume
from reprocheck.reading.paging import first_of
from reprocheck.reading.paper_text import displayed_on
from reprocheck.reading.records import Target
from reprocheck.records import Audit, Claim, ClaimKind, ClaimStatus

_MOST_OF_A_KIND = {"method": 5, "settings": 3, "table": 5, "data": 3}
_MOST_POINTS = 30
_LONGEST_POINT = 260
_MOST_CUED = 8
_METHOD = (SectionRole.METHODS, SectionRole.OTHER)
_OWN_WORK = (*_METHOD, SectionRole.RESULTS, SectionRole.APPENDIX)
_UNDECIDED = (ClaimStatus.UNSUPPORTED, ClaimStatus.NOT_CHECKABLE, ClaimStatus.CLOSE)
_SETTINGS = (ClaimKind.HYPERPARAMETER, ClaimKind.RUNS, ClaimKind.SPLIT)

Points = list[str]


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
        "ablations": [[in_brief(claim) for claim in parts if claim.key == "experiment"]],
        "table": [[caption] for volume in volumes for caption in _captions(volume)],
        "metrics": [[f"{volume.place(s.page)}: {s.text}" for volume, s in _cued(volumes, "metric")][:_MOST_CUED]],
        "data": list(_programs(audit)) or [[]],
        "undisclosed": [[]],
        "choices": _if_any(map(str, lost)),
        "leads": _if_any(leads),
    }
    return [target for kind, of_kind in groups.items() for target in _merged(kind, of_kind)]


def _merged(kind: str, groups: Sequence[Points]) -> Iterator[Target]:
    """Neighbours share a target where a kind has too many."""
    count = min(len(groups), _MOST_OF_A_KIND.get(kind, 1))
    for index in range(count):
        share = groups[index * len(groups) // count : (index + 1) * len(groups) // count]
        points = list(dict.fromkeys(point for group in share for point in group))
        yield Target(
            id=f"{kind}-{index + 1}" if kind in _MOST_OF_A_KIND else kind,
            question=_book()["questions"][kind],
            points=first_of(points, _MOST_POINTS, _LONGEST_POINT),
        )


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
    for volume in volumes:
        if volume.supplement:
            yield f"supplement {volume.supplement}"
        else:
            sections = (section for section in volume.document.sections if section.role is SectionRole.APPENDIX)
            yield from (f"section {section.title!r}, from p. {section.page}" for section in sections)


def _settings(audit: Audit, open_claims: Sequence[Claim]) -> Iterator[Points]:
    left = {claim.id: claim for claim in open_claims if claim.kind in _SETTINGS}
    for experiment in audit.experiments:
        if claims := [left.pop(id) for id in experiment.claims if id in left]:
            runs = "; ".join(run.command or run.path for run in experiment.runs) or "no run"
            yield [f"{experiment.name}, paired with {runs}", *map(in_brief, claims)]
    yield from _if_any(map(in_brief, left.values()))


def _values(audit: Audit, volumes: Sequence[Volume]) -> Iterator[str]:
    """A sentence is listed unless each of its numbers is in a claim that was taken from it."""
    claimed: dict[str, set[float | str]] = {}
    for claim in audit.claims:
        claimed.setdefault(claim.quote.text, set()).update(claim.values)
    for volume, sentence in _cued(volumes, "setting"):
        numbers = re.findall(r"(?<![\w.-])\d+(?:\.\d+)?", _cue("not_a_value").sub("", sentence.plain))
        if set(map(float, numbers)) - claimed.get(sentence.text, set()):
            yield f"{volume.place(sentence.page)}: {sentence.text}"


def _captions(volume: Volume) -> Iterable[str]:
    """Also of the tables whose cells could not be read."""
    captions = {cell.table.casefold(): (cell.box.page, cell.caption or cell.table) for cell in volume.document.cells}
    for sentence in volume.document.sentences:
        if found := _cue("caption").match(sentence.text):
            captions.setdefault(f"table {found[1]}".casefold(), (sentence.page, sentence.text))
    return [f"{volume.place(page)}: {caption}" for page, caption in sorted(captions.values())]


def _programs(audit: Audit) -> Iterator[Points]:
    training = {run.script: run for run in reversed(audit.runs or ()) if run.recipe.trains}
    for script, run in sorted(training.items()):
        scores = f", and scores at {run.recipe.scores}" if run.recipe.scores else ""
        yield [f"{script} trains at {run.recipe.trains}{scores}"]
