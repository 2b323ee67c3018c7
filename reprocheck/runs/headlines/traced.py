"""The values of a headline that are seen to reach a library or a loop."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator

from reprocheck.engine.sources import UNSETTLED, Level, Source
from reprocheck.leakage.provenance import Role, roles
from reprocheck.records.run import Headline
from reprocheck.runs.headlines.candidates import NotedRun, preferring
from reprocheck.runs.headlines.named import is_setting_used
from reprocheck.runs.names import is_telling
from reprocheck.runs.notes import Given, Made, is_settled


def traced_values(run: NotedRun, name: str) -> Iterator[Headline]:
    """The values that hold under every open condition, or one unknown if none does; and then the loops' counts."""
    groups = [
        [headline for made in group for headline in headlines_in(run, made, name)] for group in parts_in_use(run, name)
    ]
    outcomes = [{headline.value for headline in group} for group in groups]
    common = set.intersection(*outcomes) if outcomes and name != "metric" else None
    if common == set():
        options = " or ".join(dict.fromkeys(str(h.value) for group in groups for h in group if not h.unknown))
        cause = f"it may be {options}, under a condition that could not be settled"
        yield Headline(name=name, unknown=cause, location=groups[0][0].location)
    else:
        yield from (headline for group in groups for headline in group if not common or headline.value in common)
    yield from loop_counts(run, name, name)


def loop_counts(run: NotedRun, name: str, unit: str) -> Iterator[Headline]:
    counts = (count for count in run.notes.counts.values() if count.name == unit)
    return (Headline(name=name, **run.resolver.fields(count.source)) for count in counts)


def headlines_in(run: NotedRun, made: Made, name: str) -> list[Headline]:
    found = [Headline(name=name, **run.resolver.fields(value)) for value in stated_by(run, made, name)]
    if name != "dataset":
        return found
    subsets = [run.resolver.fields(value).get("value") for value in made.gives.get("subset", ())]
    return [_with_subset(headline, next(iter(subsets), None)) for headline in found]


def _with_subset(dataset: Headline, subset: object) -> Headline:
    """`load_dataset("./glue.py", "rte")` is glue/rte."""
    if not isinstance(name := dataset.value, str):
        return dataset
    name = posixpath.basename(name).removesuffix(".py") if name.endswith(".py") else name
    return dataset.model_copy(update={"value": f"{name}/{subset}" if is_telling(subset) else name})


def stated_by(run: NotedRun, made: Made, name: str) -> list[Given]:
    """The values that a part gives to a headline, without those that something else overrides."""
    if name not in made.gives:
        return [Source(made.at, made.name)] if made.part == name else []
    values = made.gives[name]
    if made.part == "training" and name in ("optimiser", "learning_rate") and _has_own_optimiser(run, name):
        return []
    if name == "learning_rate" and made.part == "optimiser" and _is_placeholder(run, values):
        return []
    is_default = any(isinstance(value, Source) and value.level is Level.LIBRARY for value in values)
    return [] if is_default and _is_overridden(run, made, name) else values


def _is_placeholder(run: NotedRun, rates: list[Given]) -> bool:
    """Whether an optimiser is made with a literal rate, and then given one by hand from the settings."""
    is_literal = all(isinstance(rate, Source) and rate.level is Level.CODE and is_settled(rate) for rate in rates)
    return is_literal and run.notes.sets_rate and is_setting_used(run, "learning_rate")


def _has_own_optimiser(run: NotedRun, name: str) -> bool:
    """Whether a trainer's hook makes the optimiser, and is seen to state this headline."""
    own = (made for made in run.notes.of("optimiser") if made.in_hook)
    return any(is_settled(value) for made in own for value in stated_by(run, made, name))


def _is_overridden(run: NotedRun, made: Made, name: str) -> bool:
    """Whether a library's default gives way: to a number of steps, an optimiser, or a rate that is set by hand."""
    if name == "epochs":
        steps = (step.value for step in made.gives.get("steps", ()) if isinstance(step, Source))
        return any(step is UNSETTLED or (isinstance(step, int) and step > 0) for step in steps)
    has_optimiser = made.part != "optimiser" and bool(run.notes.of("optimiser"))
    return name in ("optimiser", "learning_rate") and (has_optimiser or (name != "optimiser" and run.notes.sets_rate))


def parts_in_use(run: NotedRun, name: str) -> list[list[Made]]:
    """The parts that state a headline and that training uses, grouped by the open condition that they are under.

    What is made only under a further condition is left out.
    """
    stating = [made for made in run.notes.made.values() if stated_by(run, made, name)]
    if name == "learning_rate":
        stating = preferring(stating, lambda made: made.part == "schedule")
    terms = [made for made in stating if made.part == "loss"]
    if any(made.feeds_training for made in terms) or len({made.name for made in terms}) > 1:
        stating = [made for made in stating if made.part != "loss" or made.feeds_training]
    placed = [made for made in stating if made.feeds_training or not _is_held_out(made)]
    groups: dict[tuple[object, ...], list[Made]] = defaultdict(list)
    for made in placed or (stating if name == "dataset" else ()):
        groups[made.branch].append(made)
    outermost = (group for at, group in groups.items() if not any(at[:end] in groups for end in range(len(at))))
    return [_trained_on(group) for group in outermost]


def _is_held_out(made: Made) -> bool:
    held = roles(made.rows)
    return Role.TRAIN not in held and any(role.is_held_out for role in held)


def _trained_on(group: list[Made]) -> list[Made]:
    """Of each kind of part, those that reach a training step or hold training rows, if any do."""
    kept = []
    for part in dict.fromkeys(made.part for made in group):
        alike = preferring([made for made in group if made.part == part], lambda made: made.feeds_training)
        kept += preferring(alike, lambda made: roles(made.rows) == {Role.TRAIN})
    return kept
