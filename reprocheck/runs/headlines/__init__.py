"""The main facts of a recipe: its dataset, model, optimiser, learning rate, batch size, epochs and loss.

Each is what really reaches a library or a loop. Failing that, it is the one setting or variable that is named for it.
"""

from collections.abc import Iterator, Sequence

from reprocheck.cues import spaced
from reprocheck.engine.sources import Source
from reprocheck.records.run import Headline, Provenance, Quantity
from reprocheck.runs.headlines.candidates import NotedRun, distinct, preferring, remarked
from reprocheck.runs.headlines.caveats import further_values, with_remarks
from reprocheck.runs.headlines.datasets import datasets_of
from reprocheck.runs.headlines.named import is_setting_used, named_values, settings_for
from reprocheck.runs.headlines.traced import loop_counts, traced_values
from reprocheck.runs.names import CUES

# These are listed for every run that trains, if only as unknown.
_MAIN = ("dataset", "optimiser", "learning_rate", "batch_size", "epochs", "loss")
_OTHERS = ("model", "steps", "weight_decay", "momentum", "schedule", "accumulation", "seed", "folds", "metric")
_OF_ANY_RUN = ("dataset", "model", "seed", "folds", "metric")
# Where one of these is traced, a setting for the other is not in use.
_RIVALS = {"epochs": "steps", "steps": "epochs"}
_MOST_STAGES = 4


def headlines_of(run: NotedRun) -> Iterator[Headline]:
    """Each headline's known values, followed by an unknown one where it may have more."""
    for name in (*_MAIN, *_OTHERS) if run.may_train else _OF_ANY_RUN:
        traced = distinct(map(run.checked, traced_values(run, name)))
        known = [headline for headline in traced if not headline.unknown]
        if name == "batch_size":
            known = _of_training(run, known)
        if found := datasets_of(run, known) if name == "dataset" else known or _suggested(run, name):
            yield from (with_remarks(run, headline) for headline in found)
            yield from further_values(run, name, found, traced)
        elif (name in _MAIN or (name == "accumulation" and traced)) and run.notes.trains:
            causes = (headline for headline in traced if headline.unknown)
            yield next(causes, Headline(name=name, unknown="nothing that was followed states it"))


def _of_training(run: NotedRun, sizes: list[Headline]) -> list[Headline]:
    """The sizes that training uses: a setting's before a literal, and no literal 1 where a setting gives another."""
    sizes = preferring(sizes, lambda size: size.source is not Provenance.CODE)
    others = [size for size in sizes if size.value != 1 or size.source is not Provenance.CODE]
    return others if others or any(named.value != 1 for named in settings_for(run, "batch_size")) else sizes


def _suggested(run: NotedRun, name: str) -> list[Headline]:
    """The values that names suggest, for a headline that was not traced. Empty if they may not be in use."""
    if name not in CUES.rows("settings"):
        return []
    if name == "learning_rate" and (scaled := _before_scaling(run)):
        return scaled
    if name == "batch_size" and not settings_for(run, name):
        sizes = distinct(size for size in map(run.checked, loop_counts(run, name, "stride")) if not size.unknown)
        return [remarked(size, "the stride of the loop around the training step") for size in sizes]
    values = (value for made in run.notes.of("optimiser") for value in made.gives.get(name, ()))
    if any(isinstance(value, Source) and value.is_computed and value.name and value.cause for value in values):
        return []
    rivals = traced_values(run, _RIVALS[name]) if name in _RIVALS else ()
    if any(not run.checked(headline).unknown for headline in rivals):
        return []
    if name == "steps" and not is_setting_used(run, "steps") and named_values(run, "epochs", "epochs"):
        return []
    return named_values(run, name, name, _MOST_STAGES if _are_of_stages(settings_for(run, name)) else 1)


def _before_scaling(run: NotedRun) -> list[Headline]:
    """The one rate that is scaled by something unknown before an optimiser is made, or else by hand after that."""
    made = max((made.born for made in run.notes.of("optimiser")), default=0)
    scalings = [one for one in run.notes.scalings if one.born <= made or run.notes.sets_rate]
    rates = (
        Headline(
            name="learning_rate",
            is_traced=False,
            remark=f"before it is scaled in `{scaling.formula}`",
            **run.resolver.fields(scaling.base),
        )
        for scaling in scalings
    )
    found = distinct(rate for rate in map(run.checked, rates) if not rate.unknown)
    return found if len(found) == 1 else []


def _are_of_stages(settings: Sequence[Quantity]) -> bool:
    """Whether they are one setting for several stages: `train.encoder.batch_size` and `train.policy.batch_size`."""
    routes = [setting.name.split(".") for setting in settings]
    shapes = {(*route[:-2], route[-1]) for route in routes}
    return len(shapes) == 1 and len(routes[0]) > 2 and CUES.has("training_script", spaced(routes[0][-3]))
