"""Lists the ways in which the authors' code can be told to run another variant of the method."""

from functools import cached_property

from reprocheck.cues import Cues, spaced
from reprocheck.inventory.lexicon import Lexicon
from reprocheck.inventory.reach import Reach

_CUES = Cues("paper/components")
_LONGEST_NAME = 60


class Options:
    def __init__(self, reach: Reach, lexicon: Lexicon) -> None:
        self._reach = reach
        self._project = reach.project
        self._lexicon = lexicon

    @cached_property
    def settings(self) -> list[str]:
        """The last names of the runs' settings, and any flag that no run was followed to."""
        names = (setting.name.rpartition(".")[2] for run in self._reach.own for setting in run.settings)
        flags = (name[2:].replace("-", "_") for name in self._names if name.startswith("--"))
        return list(dict.fromkeys((*names, *flags)))

    @cached_property
    def switches(self) -> list[str]:
        """What may turn a part on or off, or choose among parts: `gated = True`, `fusion = "sum"`, `use_gate`."""
        found = []
        for setting in (setting for run in self._reach.own for setting in run.settings):
            name = setting.name.rpartition(".")[2]
            is_choice = isinstance(setting.value, str) and _CUES.has("chooses_variant", spaced(name))
            found += [name] if isinstance(setting.value, bool) or is_choice else []
        public = (name for name in (*self.settings, *self._names) if not name.startswith("_"))
        found += [name for name in public if _CUES.has("switch_name", spaced(name))]
        plain = dict.fromkeys(name.lstrip("-").replace("-", "_") for name in found)
        return [name for name in plain if not _CUES.has("routine_setting", spaced(name))]

    @cached_property
    def has_variants(self) -> bool:
        """Whether anything is named as a variant: `NetWithoutGate`, `wo_gate.yaml`, `run_ablation.sh`."""
        project = self._project
        commands = (argument for command in project.commands for argument in command.arguments)
        names = (*self._names, *self.settings, *commands, *project.code_files, *project.configurations)
        is_named = any(_CUES.has("variant_name", spaced(name)) for name in names)
        return is_named or self._lexicon.has_any(_CUES.words("ablation_traces"))

    @cached_property
    def _names(self) -> list[str]:
        """The identifiers of the authors' code, and the strings that are no prose."""
        words = {word for module in self._project.own_modules for word in module.words}
        return sorted(word for word in words if " " not in word and len(word) <= _LONGEST_NAME)
