"""Tells whether the runs use what the authors have defined under some name."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TypeAlias

from reprocheck.cues import spaced
from reprocheck.inventory.gap import Gap
from reprocheck.inventory.lexicon import Lexicon
from reprocheck.inventory.reach import Reach
from reprocheck.records.run import Run, RunSetting
from reprocheck.repo import ir

# It is given a name from the code as words: `use edge gate`.
NameTest: TypeAlias = Callable[[str], object]
_Definition: TypeAlias = ir.Class | ir.Function

_IMPORT = re.compile(r"\s*(?:from \S+ )?import |\s*__all__")
_NEGATED = re.compile(r"(?i)\b(?:no|not|non|wo|without|disable\w*|skip|remove|drop|ablat\w+|freeze|fix\w*|only)\b")
# A switch for one of these leaves the part itself alone.
_ABOUT_A_PART = re.compile(r"(?i)\b(?:save|load|log|plot|vis\w*|print|debug|share\w*|pretrain\w*|bias|norm|return)\b")
_MOST_DEFINITIONS = 8


class Usage:
    def __init__(self, reach: Reach, lexicon: Lexicon) -> None:
        self._reach = reach
        self._project = reach.project
        self._lexicon = lexicon

    @cached_property
    def experiments(self) -> list[Run]:
        """The runs that are documented, train or score. The main block of a model's file is often a smoke test."""
        return [run for run in self._reach.own if run.command or run.recipe.trains or run.recipe.scores]

    def defined(self, is_named: NameTest) -> list[_Definition]:
        """The authors' classes and top-level functions with such a name."""
        return [definition for words, definition in self._definitions if is_named(words)]

    def reached(self, is_named: NameTest) -> ir.Site | None:
        """A definition that an experiment surely uses."""
        files = (file for run in self.experiments for file in run.reach)
        sure = {(file.path, one.line) for file in files for one in file.definitions if one.is_sure}
        used = (one.at for one in self.defined(is_named) if (one.at.path, one.at.line) in sure)
        return next((at._replace(end_line=at.line) for at in used), None)

    def unused(self, is_named: NameTest) -> Gap | None:
        """Where the code has a thing that no run uses: its switch is always off, or nothing live names it."""
        if not any(run.recipe.trains for run in self._reach.own):
            return None
        return self.switched_off(is_named) or self._never_named(is_named)

    def switched_off(self, is_named: NameTest) -> Gap | None:
        """The one switch with such a name, if it is off in every training run and nothing shipped turns it on."""
        switches = [setting for name, setting in self._switches if is_named(name)]
        names = {setting.name.rpartition(".")[2] for setting in switches}
        if len(names) != 1 or any(setting.value or setting.unknown for setting in switches):
            return None
        name, first = names.pop(), switches[0]
        if not first.location or _NEGATED.search(spaced(name)) or _ABOUT_A_PART.search(spaced(name)):
            return None
        if self._may_be_turned_on(name):
            return None
        seen = f"`{name}` is off here, and no command, configuration or default turns it on"
        return Gap(name=name, at=ir.Site.of(first.location), seen=seen)

    def _may_be_turned_on(self, name: str) -> bool:
        """By something that no run was followed through, such as another configuration or a README's prose."""
        word = re.escape(name).replace("_", "[-_]")
        is_set = re.compile(
            rf"\b{word}['\"\]]*\s*[:=]\s*['\"\[]?(?i:true|1|yes|on)\b|(?<!['\"])--{word}\b(?![ =]False)"
        )
        lines = (mention.text for mention in self._lexicon.mentions(name))
        return any(map(is_set.search, (*lines, *(document.text for document in self._project.documents))))

    def _never_named(self, is_named: NameTest) -> Gap | None:
        definitions = self.defined(is_named)
        if not 0 < len(definitions) <= _MOST_DEFINITIONS or any(self._may_be_used(d, definitions) for d in definitions):
            return None
        first = definitions[0]
        at = first.at._replace(end_line=first.at.line)
        return Gap(name=first.name, at=at, seen=f"`{first.name}` is defined here, and nothing that runs names it")

    def _may_be_used(self, definition: _Definition, alike: list[_Definition]) -> bool:
        """A decorator may put it in a registry, and a README may offer it as a choice."""
        if definition.decorators or (definition.at.path, definition.at.line) in self._reach.definitions:
            return True
        if any(definition.name in passage.text for passage in self._project.passages if passage.is_code):
            return True
        return any(self._is_live(at) and not any(_is_in(at, one.at) for one in alike) for at in self._uses(definition))

    def _uses(self, definition: _Definition) -> Iterator[ir.Site]:
        for at, text, is_comment in self._lexicon.mentions(definition.name):
            is_plain_import = _IMPORT.match(text) and " as " not in text
            if not (is_comment or is_plain_import or text == at.path):
                yield at

    def _is_live(self, at: ir.Site) -> bool:
        return at.path not in self._project.codebase.modules or self._reach.may_run(at)

    @cached_property
    def _definitions(self) -> list[tuple[str, _Definition]]:
        values = (
            one.value for module in self._project.own_modules for one in module.body if isinstance(one, ir.Assign)
        )
        return [(spaced(value.name), value) for value in values if isinstance(value, ir.Class | ir.Function)]

    @cached_property
    def _switches(self) -> list[tuple[str, RunSetting]]:
        """The settings of the training runs that are true, false or not known, by the words of their last name."""
        settings = (setting for run in self._reach.own if run.recipe.trains for setting in run.settings)
        switches = (setting for setting in settings if isinstance(setting.value, bool) or setting.unknown)
        return [(spaced(setting.name.rpartition(".")[2]), setting) for setting in switches]


def _is_in(at: ir.Site, around: ir.Site) -> bool:
    return at.path == around.path and around.spans(at)
