"""Lists the hyper-parameters of one run, from its recipe, settings, constants and launcher."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from reprocheck.cues import spaced
from reprocheck.inventory.settings import Hyperparameter, Strength, keys_of, values_of
from reprocheck.paper.claims.readings import CUES
from reprocheck.records.run import Provenance, Quantity, Run, RunConstant
from reprocheck.repo import ir

_HEADLINES = {
    "optimiser": "optimizer",
    "accumulation": "multiplier",
    **{key: key for key in ("learning_rate", "batch_size", "epochs", "steps", "weight_decay", "momentum", "folds")},
}
# A loop with no loop inside it may count epochs as well as steps, and a run has many multipliers.
_LOOSELY_TRACED = ("steps", "multiplier")
_NO_KNOWN_OPTIMISER = "it is not surely one that papers name"
_GROUP = re.compile(r"^group \d+ ")


class _Statement(NamedTuple):
    """What one quantity of a run says of one key. Its value may be unknown."""

    key: str
    quantity: Quantity
    strength: Strength
    context: str = ""


class RunValues:
    """`unsettled` holds the keys that the run gives a value that is not known, each with where it does."""

    def __init__(self, run: Run) -> None:
        self.run = run
        launcher = (found for option in run.launcher for found in _by_name(option, is_sure=False))
        named = [*_settings(run), *_constants(run), *launcher]
        is_chosen = any(each.key == "optimizer" and values_of(each.key, each.quantity) for each in named)
        applied = [*_headlines(run), *_optimisers(run, is_chosen=is_chosen)]
        named += _arguments(run)
        self.values = [value for statement in applied for value in self._values(statement)]
        traced = [value for value in self.values if value.strength is Strength.TRACED]
        for statement in named:
            rivals = [value for value in traced if value.key == statement.key]
            self.values += (_beside(value, rivals) for value in self._values(statement))
        settled = {value.key for value in traced}
        self.unsettled = {
            each.key: each.quantity.location
            for each in (*(each for each in named if each.key not in settled), *applied)
            if each.strength <= Strength.NAMED and each.quantity.unknown and each.quantity.location
        }

    def _values(self, statement: _Statement) -> Iterator[Hyperparameter]:
        key, quantity, strength, context = statement
        if quantity.unknown or not quantity.location or not quantity.source:
            return
        if quantity.source is Provenance.LIBRARY:
            # The code may do by hand what it does not ask of the library.
            strength = Strength.POSSIBLE
        name = spaced(quantity.name).lower()
        for value in values_of(key, quantity):
            yield Hyperparameter(
                key, value, name, ir.Site.start_of(quantity.location), quantity.source, strength, context
            )


def _beside(value: Hyperparameter, traced: list[Hyperparameter]) -> Hyperparameter:
    """A traced value displaces those that are only named so, but for the one that it is or is computed from."""
    if not traced or any(other.value == value.value for other in traced):
        return value
    is_used = any(other.at == value.at for other in traced)
    return replace(value, strength=Strength.BASE if is_used else Strength.DISPLACED)


def _by_name(quantity: Quantity, *, is_sure: bool, name: str = "", context: str = "") -> Iterator[_Statement]:
    for key, is_exact in keys_of(name or quantity.name):
        yield _Statement(key, quantity, Strength.NAMED if is_exact and is_sure else Strength.POSSIBLE, context)


def _headlines(run: Run) -> Iterator[_Statement]:
    for headline in run.recipe.headlines:
        if not headline.is_traced or not (key := _HEADLINES.get(headline.name)):
            continue
        if key == "optimizer" and (_has_open_optimiser(run) or not values_of(key, headline)):
            yield _Statement(key, headline.model_copy(update={"unknown": _NO_KNOWN_OPTIMISER}), Strength.TRACED)
        else:
            yield _Statement(key, headline, Strength.POSSIBLE if key in _LOOSELY_TRACED else Strength.TRACED)


def _has_open_optimiser(run: Run) -> bool:
    """Whether a condition that could not be settled may choose among several."""
    optimisers = [part for part in run.recipe.ingredients if part.part == "optimiser"]
    return len({part.name for part in optimisers}) > 1 and not all(part.is_sure for part in optimisers)


def _optimisers(run: Run, *, is_chosen: bool) -> Iterator[_Statement]:
    """Each of them, with its arguments. Of alternatives, none counts when a setting `is_chosen` to name one."""
    for part in (part for part in run.recipe.ingredients if part.part == "optimiser"):
        if part.is_sure or not is_chosen:
            made = Quantity(name=part.name, value=part.name, source=Provenance.CODE, location=part.location)
            yield _Statement("optimizer", made, Strength.POSSIBLE)
        for argument in part.arguments:
            name = _meaning(part.name, _GROUP.sub("", argument.name))
            is_sure = part.is_sure and all(key not in _HEADLINES for key, _ in keys_of(name))
            yield from _by_name(argument, is_sure=is_sure, name=name)


def _arguments(run: Run) -> Iterator[_Statement]:
    for part in (part for part in run.recipe.ingredients if part.part != "optimiser"):
        is_held_out = part.split is not None and "train" not in part.split
        for argument in part.arguments:
            name = _meaning(part.name, argument.name)
            # A model or a layer may be the repository's own. What that does with its arguments is among the constants.
            is_sure = part.part in ("split", "folds", "training", "arguments") or name != argument.name
            is_sure &= part.is_sure or part.part != "schedule"
            found = _by_name(argument, is_sure=is_sure, name=name, context=part.name)
            yield from (each for each in found if each.key != "batch_size" or not is_held_out)


def widths(run: Run) -> Iterator[Hyperparameter]:
    """The sizes of its layers, any of which may be what a paper calls hidden."""
    for layer in (part for part in run.recipe.ingredients if part.part == "layer"):
        for size in (
            one for one in layer.arguments if CUES.is_all_of("width", one.name) and one.location and one.source
        ):
            for value in values_of("hidden_size", size):
                at, source = ir.Site.start_of(size.location or layer.location), size.source or Provenance.CODE
                yield Hyperparameter("hidden_size", value, size.name, at, source, Strength.POSSIBLE)


def _meaning(call: str, argument: str) -> str:
    return CUES.label("arguments", f"{call} {argument}") or argument


def _settings(run: Run) -> Iterator[_Statement]:
    """One that may be read is left out where the command overrides it."""
    given = {setting.name for setting in run.settings if setting.is_read and setting.source is Provenance.COMMAND}
    for setting in run.settings:
        *sections, name = setting.name.split(".")
        if setting.is_read is False or (not setting.is_read and not given.isdisjoint((name, setting.name))):
            continue
        if sections and CUES.is_all_of("names_a_class", spaced(name)):
            name = sections.pop()
        context = spaced(" ".join(sections))
        is_sure = bool(setting.is_read or setting.unknown) or setting.source is Provenance.COMMAND
        yield from _unless_scoring(_by_name(setting, is_sure=is_sure, name=name, context=context), context)


def _constants(run: Run) -> Iterator[_Statement]:
    settings = {(setting.name.rpartition(".")[2], setting.location) for setting in run.settings}
    for constant in run.constants:
        words = spaced(constant.name).lower()
        if constant.use == "loop":
            yield from _loop(constant, words)
        elif constant.use == "share":
            yield _Statement("train_share", constant, Strength.POSSIBLE)
        elif constant.use != "unused" and (constant.name, constant.location) not in settings:
            is_sure = constant.use in ("variable", "argument") and not CUES.is_all_of("counter", words)
            # A list may be a pool, from which a run takes a few.
            is_sure &= not (isinstance(constant.value, tuple) and "seed" in words)
            name, context = _meaning(constant.context, constant.name), spaced(constant.context)
            yield from _unless_scoring(_by_name(constant, is_sure=is_sure, name=name, context=context), context)


def _loop(count: RunConstant, counter: str) -> Iterator[_Statement]:
    key = CUES.label("counted", counter)
    if key and count.value != 1:
        strength = Strength.POSSIBLE if key == "folds" else Strength.NAMED
        yield _Statement(key, count.model_copy(update={"name": f"{counter}s"}), strength)


def _unless_scoring(statements: Iterator[_Statement], context: str) -> Iterator[_Statement]:
    """The size of the batches that are scored says nothing of training, and other values there say little."""
    if not is_for_scoring(context):
        return statements
    return (each._replace(strength=Strength.POSSIBLE) for each in statements if each.key != "batch_size")


def is_for_scoring(words: str) -> bool:
    return CUES.has("scoring", words) and not CUES.has("training", words)
