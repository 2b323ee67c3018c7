"""Finds what is left of an absent module: the file that it became, a compiled copy, or the rule that hid it."""

import posixpath
from difflib import get_close_matches

from reprocheck.cues import spaced
from reprocheck.inventory.reach import Reach
from reprocheck.repo import ir
from reprocheck.repo.absences import Absence
from reprocheck.repo.credits import letters
from reprocheck.repo.installation import CUES
from reprocheck.repo.paths import is_under


def renamed(reach: Reach, absence: Absence, at: ir.Site) -> str | None:
    """The file that an import plainly means, since it defines every name that is asked for.

    For an absent module it has nearly that name, in any folder. For an absent name it is in the same package.
    """
    codebase = reach.codebase
    module = codebase.modules.get(at.path)
    nodes = [node for node in module.imports if node.at == at] if module else []
    if home := absence.home:
        asked = {absence.name.rpartition(".")[2]}
        files = [path for path in codebase.modules if is_under(path, posixpath.dirname(home))]
    else:
        asked, stems = {node.name for node in nodes if node.name}, codebase.absences.stems
        name = nodes[0].module.rpartition(".")[2] if nodes else ""
        alike = [*(one for one in stems if letters(one) == letters(name)), *get_close_matches(name, stems, 3, 0.8)]
        files = [path for one in alike for stem in stems[one] if (path := f"{stem}.py") in codebase.modules]
    defining = (path for path in files if path != at.path and codebase.bindings.defines(path, asked))
    return next(defining, None) if asked else None


def trace(reach: Reach, absence: Absence) -> str | None:
    """What shows that the authors had the module in this repository."""
    name = absence.name.rpartition(".")[2]
    if compiled := reach.codebase.absences.installation.compiled(name):
        return f"{compiled}, which is compiled and has no source"
    return _ignore_rule(reach, name) or _ignore_rule(reach, f"{name}.py")


def is_private(reach: Reach, absence: Absence) -> bool:
    """Whether it is named for settings, and an ignore rule names that very file."""
    name = absence.name.rpartition(".")[2]
    return not absence.home and CUES.has("private_settings", spaced(name)) and bool(_ignore_rule(reach, f"{name}.py"))


def _ignore_rule(reach: Reach, name: str) -> str | None:
    for path in reach.project.named("gitignore"):
        for number, line in enumerate(reach.codebase.text(path).split("\n"), start=1):
            if line.strip().strip("*/").rpartition("/")[2] == name and not line.startswith(("#", "!")):
                return f"the rule `{line.strip()}` at {path}:{number}, which keeps it out of git"
    return None


def nearest(reach: Reach, absence: Absence, importer: str) -> str | None:
    codebase, name = reach.codebase, absence.name.rpartition(".")[2]
    if absence.home:
        defined = [function.name for _, function in codebase.modules[absence.home].functions]
        return next(iter(get_close_matches(name, defined, 1)), None)
    close = get_close_matches(name, sorted(codebase.absences.stems.keys() - {name}), 1, 0.8)
    return codebase.paths.find(f"{close[0]}.py", importer) if close else None
