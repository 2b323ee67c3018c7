"""Says what qualifies a headline's value, and when that value is only a part of the answer."""

from collections.abc import Iterator

from reprocheck.engine.sources import Source
from reprocheck.records.run import Headline
from reprocheck.runs.headlines.candidates import NotedRun, remarked
from reprocheck.runs.headlines.named import named_values, settings_for
from reprocheck.runs.headlines.traced import headlines_in, stated_by
from reprocheck.runs.notes import Made

_OF_SEVERAL_PARTS = ("loss", "optimiser", "learning_rate")


def with_remarks(run: NotedRun, headline: Headline) -> Headline:
    """The headline with the other factors of a batch size, a rate's schedule, or a doubt about a loss."""
    remarks = []
    if headline.name == "batch_size":
        remarks = [*_batch_factors(run, headline)]
    elif headline.name == "loss" and (terms := [t for t in run.notes.of("loss") if t.name == headline.value]):
        remarks = [] if any(term.feeds_training for term in terms) else ["not seen to reach the training step"]
    elif headline.name == "learning_rate" and headline.is_traced:
        remarks = [_peak(run, made) for made in run.notes.of("schedule") if made.gives.get("learning_rate")][:1]
    return remarked(headline, ", ".join(remarks)) if remarks else headline


def _peak(run: NotedRun, schedule: Made) -> str:
    base = schedule.arguments.get("base_lr")
    start = run.resolver.fields(base).get("value") if base else None
    return f"the highest rate of {schedule.name}" + (f", which starts at {start}" if start else "")


def _batch_factors(run: NotedRun, size: Headline) -> Iterator[str]:
    given = (value for made in run.notes.made.values() for value in made.gives.get("batch_size", ()))
    computed = (value for value in given if isinstance(value, Source) and value.is_computed)
    is_computed = size.is_traced and any(run.resolver.source(value).value == size.value for value in computed)
    wholes = (one for one in settings_for(run, "batch_size") if str(one.value) != str(size.value) and not one.unknown)
    if is_computed and (whole := next(wholes, None)):
        yield f"computed from {whole.name} = {whole.value}"
    if size.is_traced and (run.processes or 1) > 1:
        yield f"for each of {run.processes} processes"


def further_values(run: NotedRun, name: str, found: list[Headline], traced: list[Headline]) -> list[Headline]:
    """What makes the values that were `found` only a part of the answer."""
    if name == "batch_size":
        return _whole_batch(run, found) or _other_batches(run, found)
    if name not in _OF_SEVERAL_PARTS:
        return []
    listed = {str(headline.value).lower() for headline in found}
    used = (made for made in run.notes.made.values() if made.feeds_training and stated_by(run, made, name))
    if name == "learning_rate" and any(made.gives.get(name) for made in run.notes.of("schedule")):
        used = (made for made in used if made.part == "schedule")
    stated = (run.checked(headline) for made in used for headline in headlines_in(run, made, name))
    if others := [one for one in stated if not one.unknown and str(one.value).lower() not in listed]:
        values = " or ".join(dict.fromkeys(str(headline.value) for headline in others))
        cause = f"it may also have {values}, under a condition that could not be settled"
        return [Headline(name=name, unknown=cause, location=others[0].location)]
    lost = [headline for headline in traced if headline.unknown and found[0].is_traced]
    return [one.model_copy(update={"unknown": f"it may have another: {one.unknown}"}) for one in lost[:1]]


def _whole_batch(run: NotedRun, parts: list[Headline]) -> list[Headline]:
    """The setting for the batch size, where the loader is given a micro-batch that has a setting of its own."""
    micro = {setting.value for setting in settings_for(run, "micro_batch")}
    values = {part.value for part in parts}
    whole = named_values(run, "batch_size", "batch_size") if values <= micro else []
    return [headline for headline in whole if headline.value not in values]


def _other_batches(run: NotedRun, found: list[Headline]) -> list[Headline]:
    """With several learners, a size that was matched by name may serve only one of them."""
    if found[0].is_traced or len({made.at for made in run.notes.of("optimiser")}) < 2:
        return []
    listed = {headline.value for headline in found}
    others = [one for one in settings_for(run, "other_batch") if one.value not in listed and one.value != 0]
    named = ", ".join(one.name if one.unknown else f"{one.name} = {one.value}" for one in others)
    cause = f"there are several optimisers, and another may use {named}"
    return [Headline(name="batch_size", unknown=cause, location=one.location) for one in others[:1]]
