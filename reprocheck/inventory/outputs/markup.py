"""Takes the cells out of tables in HTML and LaTeX."""

import logging
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple

import lxml.etree
from pylatexenc import latex2text, latexwalker, macrospec

from reprocheck.inventory.outputs.tables import Row, Table
from reprocheck.repo.limits import OverLimitError
from reprocheck.repo.text import UnreadableError

LONGEST_LATEX = 100_000

_WIDEST_SPAN = 100
_TABULAR = re.compile(r"tabular[*xy]?|longtable")
_RULE = re.compile(r"\\(?:cmidrule|cline)(?:\[[^]\n]{0,20}\])?(?:\([lr]{0,2}\))?\{[\d-]*\}")
_ARGUMENTS = {"multicolumn": "{{{", "multirow": "[{[{[{", "caption": "*[{", "cellcolor": "[{", "rowcolor": "[{"}
_WRAPPERS = {"textcolor": "[{{", "makecell": "[{", "shortstack": "[{", "num": "[{"}
_UNPRINTED = ("caption", "cellcolor", "rowcolor", "label", "cite", "citep", "citet")
_ENVIRONMENTS = {"tabular": "[{", "longtable": "[{", "tabular*": "{[{", "tabularx": "{[{", "tabulary": "{[{"}

# Without a handler, its remarks on the audited LaTeX would reach the terminal.
logging.getLogger("pylatexenc").addHandler(logging.NullHandler())


class _Cell(NamedTuple):
    text: str
    columns: int = 1
    rows: int = 1


def html_tables(text: str) -> Iterator[Table]:
    parser = lxml.etree.HTMLParser(encoding="utf-8", remove_comments=True)
    root = lxml.etree.fromstring(text.encode(errors="replace") or b" ", parser)
    for table in root.iter("table") if root is not None else ():
        rows = [*table.iterfind("tr"), *table.iterfind("*/tr")]
        cells = ((_line_of(row), [_html_cell(cell) for cell in row if cell.tag in ("td", "th")]) for row in rows)
        yield Table(list(_with_rows_spanned(cells)), " ".join(map(_text_of, table.iterfind("caption"))))


def _line_of(element: Any) -> int:
    return int(element.sourceline or 1)


def _text_of(element: Any) -> str:
    return " ".join("".join(element.itertext()).split())


def _html_cell(cell: Any) -> _Cell:
    return _Cell(_text_of(cell), _span(cell.get("colspan", "")), _span(cell.get("rowspan", "")))


def _span(written: str) -> int:
    return min(max(int(written), 1), _WIDEST_SPAN) if re.fullmatch(r"[0-9]{1,9}", written.strip()) else 1


def _with_rows_spanned(rows: Iterable[tuple[int, list[_Cell]]]) -> Iterator[Row]:
    """HTML leaves out the cells that one above reaches into."""
    reaching: dict[int, _Cell] = {}
    for line, cells in rows:
        placed = dict(reaching)
        column = 0
        for cell in (wide for wide in cells for _ in range(wide.columns)):
            while column in placed:
                column += 1
            placed[column] = cell
        reaching = {column: cell._replace(rows=cell.rows - 1) for column, cell in placed.items() if cell.rows > 1}
        yield Row(line, [placed.get(column, _Cell("")).text for column in range(max(placed, default=-1) + 1)])


def latex_tables(text: str) -> Iterator[Table]:
    """Raises `UnreadableError`."""
    if len(text) > LONGEST_LATEX:
        raise OverLimitError(f"its LaTeX is longer than {LONGEST_LATEX:,} characters")
    walker = latexwalker.LatexWalker(_RULE.sub("", text), latex_context=_grammar(), tolerant_parsing=True)
    try:
        return iter(list(_tabulars(walker.get_latex_nodes()[0], walker, "")))
    except RecursionError as error:
        raise OverLimitError("it is nested too deeply") from error
    # These are what pylatexenc raises for a macro that lacks its arguments.
    except (LookupError, ValueError, TypeError, AttributeError, latexwalker.LatexWalkerError) as error:
        raise UnreadableError("it is not valid LaTeX") from error


@cache
def _grammar() -> Any:
    grammar = latexwalker.get_default_latex_context_db()
    macros = [macrospec.MacroSpec(name, arguments) for name, arguments in (_ARGUMENTS | _WRAPPERS).items()]
    environments = [macrospec.EnvironmentSpec(name, arguments) for name, arguments in _ENVIRONMENTS.items()]
    grammar.add_context_category("tables", macros=macros, environments=environments, prepend=True)
    return grammar


@cache
def _typesetter() -> Any:
    """Of a macro that wraps text, it keeps the last argument."""

    def wrapped(node: Any, l2tobj: Any) -> str:
        return str(l2tobj.nodelist_to_text(_arguments(node)[-1:]))

    macros = [latex2text.MacroTextSpec(name, wrapped) for name in ("multicolumn", "multirow", *_WRAPPERS)]
    macros += [latex2text.MacroTextSpec(name, "") for name in _UNPRINTED]
    context = latex2text.get_default_latex_context_db()
    context.add_context_category("tables", macros=macros, prepend=True)
    return latex2text.LatexNodes2Text(latex_context=context)


def _arguments(node: Any) -> list[Any]:
    return list(filter(None, getattr(getattr(node, "nodeargd", None), "argnlist", None) or ()))


def _typeset(nodes: list[Any]) -> str:
    """`$0.84_{\\pm 0.02}$` is `0.84±0.02`, and bold letters and digits are plain."""
    text = unicodedata.normalize("NFKC", _typesetter().nodelist_to_text(nodes))
    return " ".join(re.sub(r"[_^](?=[±*†(])", "", text).split())


def _is_macro(node: Any, *names: str) -> bool:
    return getattr(node, "macroname", None) in names


def _tabulars(nodes: list[Any], walker: Any, caption: str) -> Iterator[Table]:
    caption = next((_typeset(_arguments(node)[-1:]) for node in nodes if _is_macro(node, "caption")), caption)
    for node in filter(None, nodes):
        if _TABULAR.fullmatch(getattr(node, "environmentname", "")):
            yield Table(list(_latex_rows(node.nodelist, walker)), caption)
        else:
            yield from _tabulars([*(getattr(node, "nodelist", None) or ()), *_arguments(node)], walker, caption)


def _latex_rows(nodes: list[Any], walker: Any) -> Iterator[Row]:
    """LaTeX leaves blank the cells that one above reaches into. A row's line is that of its first `&`."""
    cells: list[list[Any]] = [[]]
    position = None
    for node in [*filter(None, nodes), None]:
        if node is None or _is_macro(node, "\\", "tabularnewline"):
            line = walker.pos_to_lineno_colno(position or 0)[0]
            yield Row(line, [text for cell in cells for text in [_typeset(cell)] * _columns(cell)])
            cells, position = [[]], None
        elif getattr(node, "specials_chars", None) == "&":
            cells.append([])
            position = position or node.pos
        else:
            cells[-1].append(node)


def _columns(cell: list[Any]) -> int:
    return next((_span(_typeset(_arguments(node)[:1])) for node in cell if _is_macro(node, "multicolumn")), 1)
