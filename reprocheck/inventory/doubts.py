"""The reasons to think that a repository may use a paper's value, though no run is seen to."""

import posixpath
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from reprocheck.inventory.project import Project
from reprocheck.inventory.settings import Strength, keys_of, numbers_in, optimiser_named
from reprocheck.inventory.setups import MOST_CONFIGS, Setup, Setups
from reprocheck.records.run import OPEN_CONFIG, Provenance
from reprocheck.repo import ir
from reprocheck.repo.configs import CONFIG_SUFFIXES, Config

_FLAG = re.compile(r"--([\w-]{1,60})[ =](\w[\w.-]{0,30})(?<!\.)")


class Doubt(NamedTuple):
    """With one that `is_slight`, the difference is still worth a look."""

    reason: str
    is_slight: bool = False


class Doubts:
    def __init__(self, project: Project, setups: Setups) -> None:
        self._project = project
        self._codebase = project.codebase
        self._setups = setups
        self._runs = [setup.run for setup in setups.of_runs]

    def about(
        self,
        paired: Sequence[Setup],
        keys: Sequence[str],
        is_stated: Callable[[float | str], bool],
        *,
        is_chosen: bool,
        elsewhere: Collection[ir.Site] = (),
    ) -> Doubt | None:
        """Why the `paired` runs may use a value that `is_stated`. If theirs `is_chosen` for them, no other file counts.

        The values that are written `elsewhere` are known to be for other parts.
        """
        doubts = [doubt for setup in paired for doubt in self._in_run(setup, keys, is_stated, elsewhere)]
        if not is_chosen and all(doubt.is_slight for doubt in doubts):
            doubts += islice(self._outside_runs(keys, is_stated), 1)
        return min(doubts, key=lambda doubt: doubt.is_slight, default=None)

    def _outside_runs(self, keys: Sequence[str], is_stated: Callable[[float | str], bool]) -> Iterator[Doubt]:
        for config in filter(self._may_be_loaded, self._spare_configs(keys, is_stated)):
            yield Doubt(f"{config} may give the paper's value, and a run could load it")
        for at in self._mentioned(keys, is_stated):
            yield Doubt(f"{at.location()} gives the paper's value, outside any command that we could follow")
        for at in self._unreached(keys, is_stated):
            reason = f"{at.location()} has the paper's value, in code that no documented run reaches"
            yield Doubt(reason, is_slight=True)

    def _in_run(
        self,
        setup: Setup,
        keys: Sequence[str],
        is_stated: Callable[[float | str], bool],
        elsewhere: Collection[ir.Site],
    ) -> Iterator[Doubt]:
        run, values = setup.run, [value for value in setup.of(*keys) if value.at not in elsewhere]
        given = [v for v in values if v.source in (Provenance.COMMAND, Provenance.CONFIG) and v.can_contradict]
        for at in (setup.read.unsettled[key] for key in keys if key in setup.read.unsettled):
            is_second = any(value.at.path != at.path for value in given)
            yield Doubt(f"we could not settle the value that it has at {at}", is_slight=is_second)
        for other in (value for value in values if value.strength > Strength.NAMED and is_stated(value.value)):
            reason = f"{other.at.location()} has the paper's value, and may take effect in a way that we did not follow"
            yield Doubt(reason, is_slight=other.strength is Strength.DISPLACED)
        if given:
            return
        reasons = {gap.reason for gap in run.unknowns if not gap.location and run.script in self._project.scope.files}
        is_traced = any(value.strength is Strength.TRACED for value in values)
        if reasons - {OPEN_CONFIG}:
            yield Doubt(f"we could not follow all of {run.script}", is_slight=is_traced)
        elif reasons and (run.recipe.trains or values):
            yield Doubt(f"{run.script} may read a configuration whose path we do not know", is_slight=is_traced)

    def spare_config(self, keys: Sequence[str], is_stated: Callable[[float | str], bool]) -> str | None:
        """A configuration that may give a stated value, and that no run loads."""
        return next(self._spare_configs(keys, is_stated), None)

    def _spare_configs(self, keys: Sequence[str], is_stated: Callable[[float | str], bool]) -> Iterator[str]:
        unloaded = self._setups.unloaded.items()
        for number, path in enumerate(path for path, named in unloaded if not named.isdisjoint(keys)):
            config = self._codebase.config(path) if number < MOST_CONFIGS else None
            if config is None or any(map(is_stated, _values_in(config))):
                yield path

    def _may_be_loaded(self, config: str) -> bool:
        """It cannot only if it is one of a group, of which runs that were followed in full take the shipped choice."""
        folder = posixpath.dirname(config)
        chosen = {
            path for path in self._setups.loaded if posixpath.dirname(path) == folder and path.endswith(CONFIG_SUFFIXES)
        }
        names = {posixpath.splitext(posixpath.basename(path))[0] for path in chosen}
        for run in self._runs:
            words = (run.command or "", *(s.value for s in run.settings if s.source is Provenance.DEFAULT))
            if run.unknowns or any(name in str(word) for word in words for name in names):
                return True
        return not chosen

    def _mentioned(self, keys: Sequence[str], is_stated: Callable[[float | str], bool]) -> Iterator[ir.Site]:
        """Such as "Pass `--lr 0.01` for the larger model"."""
        for passage in self._project.passages:
            for name, value in _FLAG.findall(passage.text):
                if _is_named(name, keys) and any(map(is_stated, _meanings(value))):
                    yield passage.at

    def _unreached(self, keys: Sequence[str], is_stated: Callable[[float | str], bool]) -> Iterator[ir.Site]:
        """Such as a branch for another dataset: `elif args.data == "b": lr = 0.01`."""
        for name, written in self._literals_not_run:
            if _is_named(name, keys) and any(map(is_stated, _meanings(written.value))):
                yield written.at

    @cached_property
    def _literals_not_run(self) -> list[tuple[str, ir.Const]]:
        run = {
            ir.Site.start_of(quantity.location)
            for each in self._runs
            for quantity in (
                *each.constants,
                *each.settings,
                *(a for i in each.recipe.ingredients for a in i.arguments),
            )
            if quantity.location
        }
        literals = (found for module in self._project.own_modules for found in named_literals(module))
        return [(name, written) for name, written in literals if written.at not in run]


def _is_named(name: str, keys: Sequence[str]) -> bool:
    return any(key in keys for key, is_exact in keys_of(name) if is_exact)


def _meanings(value: ir.Constant) -> list[float | str]:
    optimiser = optimiser_named(value) if isinstance(value, str) else None
    return [optimiser] if optimiser else [*numbers_in(value)]


def _values_in(config: Config) -> Iterator[float | str]:
    if isinstance(config.value, dict | list):
        for child in config.value.values() if isinstance(config.value, dict) else config.value:
            yield from _values_in(child)
    else:
        yield from _meanings(config.value)


def named_literals(module: ir.Module) -> Iterator[tuple[str, ir.Const]]:
    for node in module.nodes:
        match node:
            case (
                ir.Keyword(name=name, value=ir.Const() as written)
                | ir.Pair(key=ir.Const(value=str(name)), value=ir.Const() as written)
                | ir.Assign(targets=(ir.Name(name=name) | ir.Attribute(name=name), *_), value=ir.Const() as written)
            ):
                yield name, written
