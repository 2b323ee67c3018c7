"""Turns one file of code into its lines and its IR, whatever its format."""

from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from reprocheck.repo import ir
from reprocheck.repo.limits import LARGEST_TEXT, OverLimitError, check_size
from reprocheck.repo.notebooks import chunks, read_notebook, without_magics
from reprocheck.repo.python import lower_python
from reprocheck.repo.r import lower_r
from reprocheck.repo.text import UnreadableError

NOTEBOOK_SUFFIXES = (".ipynb", ".rmd", ".qmd")

_LOWERINGS = {"python": lower_python, "r": lower_r}
_TOO_DEEP = "its code is nested too deeply"
# A piped value is repeated for each `.`, so a short chain of pipes can stand for a vast tree.
_NODES_PER_CHARACTER = 10


@dataclass(frozen=True)
class SourceFile:
    """`cells` holds the text: by cell number for a Jupyter notebook, and otherwise under None.

    `skipped` is where a second language begins.
    """

    module: ir.Module
    cells: dict[int | None, str]
    outputs: dict[int, str] = field(default_factory=dict)
    skipped: ir.Site | None = None

    @property
    def gap(self) -> str | None:
        """Why a part of it was not read."""
        reasons = [f"has code in a second language from {self.skipped.location()}"] if self.skipped else []
        if damage := self.module.damage:
            places = f"{len(damage)} places, from " if len(damage) > 1 else ""
            reasons.append(f"could not be parsed at {places}{damage[0].location()}")
        return f"{', and '.join(reasons)}; the rest was read" if reasons else None

    @property
    def size(self) -> int:
        return sum(map(len, self.cells.values()))


def lower_file(path: str, text: str) -> SourceFile:
    try:
        source = _lowered(path, text)
    except RecursionError as error:
        raise OverLimitError(_TOO_DEEP) from error
    if not source.module.is_within(_NODES_PER_CHARACTER * (source.size + 1)):
        raise OverLimitError(_TOO_DEEP)
    return source


def _lowered(path: str, text: str) -> SourceFile:
    suffix = PurePosixPath(path).suffix.lower()
    if suffix == ".ipynb":
        return _notebook(path, text)
    if suffix in NOTEBOOK_SUFFIXES:
        return _knitted(path, text)
    return SourceFile(_LOWERINGS["r" if suffix == ".r" else "python"](path, text), {None: text})


def _notebook(path: str, text: str) -> SourceFile:
    notebook = read_notebook(text)
    if notebook.language not in _LOWERINGS:
        raise UnreadableError(f"it is a {notebook.language} notebook, and only Python and R are parsed")
    check_size(sum(map(len, notebook.cells.values())), LARGEST_TEXT, "its code")
    body: list[ir.Statement] = []
    damage: list[ir.Site] = []
    for number, cell in notebook.cells.items():
        code = without_magics(cell) if notebook.language == "python" else cell
        lowered = _LOWERINGS[notebook.language](path, code, number)
        body += lowered.body
        damage += lowered.damage
        if lowered.body and isinstance(last := body[-1], ir.Evaluate):
            body[-1] = replace(last, shown=True)
    module = ir.Module(path, notebook.language, tuple(body), tuple(damage))
    return SourceFile(module, dict(notebook.cells.items()), notebook.outputs)


def _knitted(path: str, text: str) -> SourceFile:
    """The chunks in the document's main language."""
    code = {language: kept for language, kept in chunks(text).items() if language in _LOWERINGS}
    main, *others = sorted(code, key=lambda language: -len(code[language].strip())) or ["r"]
    module = _LOWERINGS[main](path, code.get(main, ""))
    skipped = (statement.at for other in others for statement in _LOWERINGS[other](path, code[other]).body)
    return SourceFile(module, {None: text}, skipped=next(skipped, None))
