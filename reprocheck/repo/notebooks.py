"""Takes the code out of Jupyter notebooks, R Markdown and Quarto, keeping line numbers."""

import json
import re
from typing import Any, NamedTuple

from reprocheck.repo.text import UnreadableError

_MAGIC = re.compile(r"(\s*)(?:[%!?]\s?[\w./%]|\w+\s*=\s*[!%]|[\w.]+\?\??\s*$|(?:pip|conda) install |(?:cd|ls) [\w./~])")
_TIMER = re.compile(r"^(\s*)%time(?:it)? +(?!-)")
_PYTHON_CELL_MAGIC = re.compile(r"%%(?:time|timeit|capture|prun)\b")
_CHUNK = re.compile(r"\s*`{3,}\s*\{(\w+)(.*)\}\s*$")
_IS_CODE = {"code": True, **dict.fromkeys(("markdown", "raw", "heading", "html", "plaintext"), False)}
_HEADING = re.compile(r"(?m)^#+ *(.*)")
_NOT_RUN = re.compile(r"eval\s*(?:=\s*F|:\s*false)")


class Notebook(NamedTuple):
    """`cells` holds the code cells, by their number among all cells, and `outputs` what each cell showed.

    That is text, or HTML for a table. For a cell of prose, it is the last heading.
    """

    language: str
    cells: dict[int, str]
    outputs: dict[int, str]


def read_notebook(text: str) -> Notebook:
    try:
        document = json.loads(text)
        # Before format 4, cells sat in worksheets and kept their code under "input".
        sheets = document.get("worksheets") or [document]
        every = dict(enumerate((cell for sheet in sheets for cell in sheet["cells"]), start=1))
        cells = {number: cell for number, cell in every.items() if _IS_CODE[cell["cell_type"]]}
        return Notebook(
            _language(document.get("metadata") or {}),
            {number: _joined(cell.get("source") or cell.get("input")) for number, cell in cells.items()},
            {number: _shown(cell) for number, cell in every.items()},
        )
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise UnreadableError("it is not a valid notebook") from error


def _joined(lines: Any) -> str:
    return (lines if isinstance(lines, str) else "".join(lines or ())).replace("\r\n", "\n")


def _shown(cell: Any) -> str:
    """Odd outputs must not cost us the code."""
    try:
        if cell["cell_type"] == "markdown":
            return "".join(_HEADING.findall(_joined(cell.get("source")))[-1:])
        return "\n".join(map(_output, cell.get("outputs")))
    except (TypeError, AttributeError):
        return ""


def _output(output: Any) -> str:
    """A data frame's plain text is cut and wrapped to a terminal's width, and its HTML is not."""
    data = output.get("data", {})
    html = _joined(data.get("text/html") or output.get("html"))
    if "<table" in html:
        return html[html.index("<table") : html.rfind("</table>")] + "</table>"
    return _joined(output.get("text") or data.get("text/plain"))


def _language(metadata: dict[str, Any]) -> str:
    named = metadata.get("kernelspec", {}).get("language") or metadata.get("language_info", {}).get("name")
    return str(named or "python").lower().rstrip("23")


def without_magics(cell: str) -> str:
    """The cell as plain Python: magics and shell escapes become `pass`."""
    if cell.lstrip().startswith("%%") and not _PYTHON_CELL_MAGIC.match(cell.lstrip()):
        return ""
    lines = []
    continued, depth = False, 0
    for line in cell.split("\n"):
        line = _TIMER.sub(r"\1", line)
        # Inside brackets, a line that starts with % is string formatting.
        magic = _MAGIC.match(line) if depth <= 0 else None
        if magic or continued:
            lines.append(f"{magic[1]}pass" if magic and not continued else "")
            continued = line.endswith("\\")
        else:
            lines.append(line)
            code = line.partition("#")[0]
            depth += sum(map(code.count, "([{")) - sum(map(code.count, ")]}"))
    return "\n".join(lines)


def chunks(text: str) -> dict[str, str]:
    """By language, the document with every line blanked that is not code that knitting would run."""
    lines = text.split("\n")
    code: dict[str, list[str]] = {}
    language = None
    for number, line in enumerate(lines):
        if opening := _CHUNK.match(line):
            language = None if _NOT_RUN.search(opening[2]) else opening[1].lower()
        elif line.lstrip().startswith("```") or (line.startswith("#|") and _NOT_RUN.search(line)):
            language = None
        elif language:
            code.setdefault(language, [""] * len(lines))[number] = line
    return {language: "\n".join(kept) for language, kept in code.items()}
