"""Finds the signs that a project needs training, data or packages, without which their absence is no fault."""

import posixpath
import sys
from collections.abc import Iterator

from reprocheck.cues import Cues, spaced
from reprocheck.inventory.project import FILES, Project
from reprocheck.inventory.reach import Reach
from reprocheck.repo import ir
from reprocheck.repo.absences import is_local_name
from reprocheck.repo.languages import is_inert, language_of
from reprocheck.repo.readme import CUES as README

_CODE = Cues("inventory/code")
_PAPERS = Cues("paper/datasets")


def sign_of_learning(project: Project, *, has_weights: bool) -> ir.Site | None:
    """A loss, or a network with weights: signs that the project's own model must have been trained."""
    classes = (node for module in project.own_modules for node in module.nodes if isinstance(node, ir.Class))
    loss = next((node.at for node in classes if _CODE.has("loss", spaced(f"{node.name} {node.at.path}"))), None)
    network = project.search.call(_CODE.pattern("defines_network")) if has_weights else None
    return loss or network


def weights_read(reach: Reach) -> ir.Site | None:
    """Where a documented run surely loads weights that are not shipped, and are not named as somebody else's."""
    for file in (file for run, _ in reach.documented for file in run.files if file.action == "reads"):
        is_weights = FILES.is_all_of("only_weights", posixpath.basename(file.path))
        if is_weights and file.is_sure and not file.shipped and not README.has("backbone", spaced(file.path)):
            return ir.Site.of(file.location)
    return None


def data_read(project: Project) -> ir.Site | None:
    at = project.search.call(_CODE.pattern("reads_data"))
    return at if at and at.path in project.running else None


def shipped_data_read(project: Project) -> ir.Site | None:
    """Where the code names a data file that the repository holds."""
    unidentified = (path for path in project.files if "." in path and not is_inert(path) and not language_of(path))
    shipped = set(map(posixpath.basename, (*unidentified, *project.data_files)))
    constants = (node for module in project.own_modules for node in module.nodes if isinstance(node, ir.Const))
    return next((node.at for node in constants if posixpath.basename(str(node.value)) in shipped), None)


def names_public_data(project: Project) -> bool:
    return any(_PAPERS.has("well_known", document.text) for document in project.documents)


def explains_data(project: Project) -> bool:
    """Whether a README has a section on data."""
    headings = {passage.heading for passage in project.passages}
    return any(heading.startswith("##") and README.has("about_data", heading) for heading in headings)


def first_dependency(project: Project) -> ir.Site | None:
    node = next(dependencies(project), None)
    return node.at if node else project.search.call(_CODE.pattern("loads_r_package"))


def dependencies(project: Project) -> Iterator[ir.Import]:
    """The imports of what is neither the project's nor Python's own."""
    paths = project.codebase.paths
    for module in sorted(project.own_modules, key=lambda module: module.path not in project.needed):
        for node in module.imports if module.language == "python" else ():
            top = node.module.partition(".")[0]
            is_local = not top or paths.module(top, module.path, module.path) or is_local_name(top)
            if not is_local and top not in sys.stdlib_module_names:
                yield node
