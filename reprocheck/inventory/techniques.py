"""Finds where the code has a standard technique, and which runs use it."""

import re
from collections.abc import Iterator
from functools import cache, cached_property
from typing import NamedTuple

from reprocheck.cues import spaced
from reprocheck.inventory.reach import Reach
from reprocheck.inventory.setups import Setup
from reprocheck.paper.claims.vocabulary import TECHNIQUES, family_of
from reprocheck.records.run import Provenance, Quantity
from reprocheck.repo import ir

# The part of a recipe that each family is.
_PARTS = {"schedule": "schedule", "loss": "loss", "augmentation": "transform", "scaling": "transform"}
_OFF = (None, False, 0, "", "none", "None")


class Use(NamedTuple):
    """`name` is what the code calls it."""

    name: str
    at: ir.Site
    is_sure: bool = True


class Techniques:
    def __init__(self, reach: Reach) -> None:
        self._reach = reach
        self._project = reach.project
        self.calls = cache(self._calls_for)

    def used_by(self, setup: Setup, technique: str) -> Use | None:
        """A part of its recipe, a setting in effect, or failing those a call in code that it may run."""
        if use := next((use for use in self.parts(setup, technique) if _is(technique, use.name)), None):
            return use
        switches = self._switches(setup, technique)
        if on := next((switch for switch in switches if switch.value not in _OFF), None):
            return _use(on, f"{on.name} = {on.value}")
        if switches or family_of(technique) == "averaging":
            return None
        return next((use for use in self.calls(technique) if use.at.path in setup.files and use.is_sure), None)

    def surely_used_by(self, setup: Setup, technique: str) -> Use | None:
        """As `used_by`, but not for a call that a condition around it may skip."""
        use = self.used_by(setup, technique)
        if not use or use in self.parts(setup, technique):
            return (
                use
                if use and use.at.path in setup.files and (use.is_sure or not self._is_conditional(use.at))
                else None
            )
        if use not in self.calls(technique):
            return use
        if family_of(technique) == "augmentation" and not use.name[0].isupper():
            # A function that blurs or crops may be part of any preprocessing.
            return None
        module, files = self._project.codebase.modules[use.at.path], setup.run.reach
        reached = {one.line for file in files if file.path == use.at.path for one in file.definitions}
        around = (one for _, one in module.functions if one.at.spans(use.at))
        return use if all(one.at.line in reached for one in around) and not self._is_conditional(use.at) else None

    def _is_conditional(self, at: ir.Site) -> bool:
        module = self._project.codebase.modules.get(at.path)
        branches = (node for node in module.nodes if isinstance(node, ir.If | ir.Choice)) if module else ()
        return any(node.at.spans(at) and "__name__" not in node.condition.text for node in branches)

    def named(self, name: str, family: str) -> str | None:
        """The technique of a family that code has this name for."""
        return next((one for one in TECHNIQUES.rows("in_code") if family_of(one) == family and _is(one, name)), None)

    def is_named_in(self, setup: Setup, technique: str) -> bool:
        """Whether the files that a run uses have any name that may have to do with it."""
        modules = (module for module in self._project.modules if module.path in setup.files)
        nodes = (node for module in modules for node in module.nodes)
        names = {spaced(node.name) for node in nodes if isinstance(node, ir.Name | ir.Attribute | ir.Keyword)}
        return any(pattern.search(name) for pattern in _patterns(technique) for name in names)

    def is_chosen_by_name(self, technique: str) -> bool:
        """Whether a configuration names it, so that a registry may build what no line calls."""
        return any(TECHNIQUES.pattern("in_code", technique).search(words) for _, words in self._configurations)

    def switched_off(self, setup: Setup, technique: str) -> Use | None:
        switches = self._switches(setup, technique)
        is_off = switches and all(switch.value in _OFF for switch in switches)
        return _use(switches[0], f"{switches[0].name} = {switches[0].value}") if is_off else None

    def parts(self, setup: Setup, technique: str) -> list[Use]:
        """What a run has of the technique's family: its schedules, its losses, its transforms or its averages."""
        recipe, family = setup.run.recipe, family_of(technique) or ""
        if family == "averaging":
            return list(_averages(setup))
        headlines = [_use(one, str(one.value), is_sure=one.is_traced) for one in recipe.of(family) if one.location]
        is_open = any(one.name == family and one.unknown for one in recipe.headlines)
        if headlines and not is_open:
            return headlines
        made = (part for part in recipe.ingredients if part.part == _PARTS.get(family))
        return [Use(part.name, ir.Site.start_of(part.location), part.is_sure and not is_open) for part in made]

    def _switches(self, setup: Setup, technique: str) -> list[Quantity]:
        """The settings and arguments that are named for it."""
        settings = (setting for setting in setup.run.settings if setting.is_read)
        arguments = (argument for part in setup.run.recipe.ingredients for argument in part.arguments)
        known = (one for one in (*settings, *arguments) if not one.unknown and one.source is not Provenance.LIBRARY)
        named = (one for one in known if one.location and _is(technique, one.name.rpartition(".")[2]))
        return [] if family_of(technique) in ("loss", "schedule", "averaging") else list(named)

    def _calls_for(self, technique: str) -> list[Use]:
        """Its calls and keywords anywhere in the code. One `is_sure` if it is in code that may run."""
        # A setting may call a schedule "linear" or "cos". A call of that name is a layer or a function.
        is_schedule = family_of(technique) == "schedule"
        called = (name for name in self._called if _is(technique, name) and (" " in spaced(name) or not is_schedule))
        named = ((name, self._called[name]) for name in called)
        uses = (Use(name, at, self._may_run(at)) for name, sites in named for at in sites)
        return sorted(uses, key=lambda use: (not self._project.is_own(use.at.path), use.at.order()))

    def _may_run(self, at: ir.Site) -> bool:
        return self._reach.may_run(at) or not self._reach.programs

    def rival(self, technique: str) -> Use | None:
        """A call that the authors' code makes in its place."""
        family = family_of(technique)
        others = [other for other in TECHNIQUES.rows("in_code") if other != technique and family_of(other) == family]
        if family in ("schedule", "scaling") or technique == "focal-loss":
            uses = [use for other in others for use in self.calls(other)]
        elif technique in TECHNIQUES.rows("rivals"):
            named = (name for name in self._called if TECHNIQUES.pattern("rivals", technique).search(spaced(name)))
            uses = [Use(name, at, self._may_run(at)) for name in named for at in self._called[name]]
        else:
            return None
        return min((use for use in uses if use.is_sure), key=lambda use: use.at.order(), default=None)

    def trace_of(self, technique: str) -> ir.Site | None:
        """Any name that may have to do with it, in code or in a configuration."""
        search = self._project.search
        patterns = _patterns(technique)
        if technique == "survey-weighting":
            return next(filter(None, map(search.usage, patterns)), None)
        named = (search.name(pattern) for pattern in patterns)
        configured = (ir.Site(path, 1, 1) for path, words in self._configurations if patterns[0].search(words))
        return next(filter(None, named), None) or next(configured, None)

    @cached_property
    def _configurations(self) -> list[tuple[str, str]]:
        codebase = self._project.codebase
        return [(path, spaced(codebase.text(path))) for path in self._project.configurations]

    @cached_property
    def _called(self) -> dict[str, list[ir.Site]]:
        """What is called, and the keywords that are given more than a constant that turns them off."""
        found: dict[str, list[ir.Site]] = {}
        for node in (node for module in self._project.modules for node in module.nodes):
            match node:
                case ir.Keyword(value=ir.Const(value=value)) if value in _OFF:
                    continue
                case ir.Keyword(name=name) | ir.Call(callee=ir.Name(name=name) | ir.Attribute(name=name)):
                    found.setdefault(name, []).append(node.at._replace(end_line=node.at.line))
        return found


def _patterns(technique: str) -> list[re.Pattern[str]]:
    return [
        TECHNIQUES.pattern(table, technique) for table in ("in_code", "hinted") if technique in TECHNIQUES.rows(table)
    ]


@cache
def _is(technique: str, name: str) -> bool:
    return TECHNIQUES.pattern("in_code", technique).search(spaced(name)) is not None


def _use(quantity: Quantity, name: str, *, is_sure: bool = True) -> Use:
    assert quantity.location
    return Use(name, ir.Site.start_of(quantity.location), is_sure)


def _averages(setup: Setup) -> Iterator[Use]:
    """scikit-learn scores the positive class alone, unless it is told otherwise."""
    for metric in setup.run.recipe.ingredients:
        if metric.part == "metric" and TECHNIQUES.has("averages", spaced(metric.name)):
            given = next((argument.value for argument in metric.arguments if argument.name == "average"), "binary")
            yield Use(f"{given} average", ir.Site.start_of(metric.location), is_sure=bool(given))
