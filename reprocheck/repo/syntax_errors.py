"""Finds where no version of Python could compile a file. The text is only parsed."""

import ast
import re
import warnings

from reprocheck.repo import ir

# A template, or a notebook that was saved as a script, is not meant to be compiled as it stands.
_NOT_PLAIN = re.compile(r"^\s*(?:[%!]\w|\{%)|\{\{\s*[\w.]+\s*\}\}", re.MULTILINE)


def syntax_error(module: ir.Module, source: str) -> tuple[ir.Site, str] | None:
    """Python's own parser must refuse it, and so must our grammar, which knows the older and the newer forms.

    That grammar forgives indentation, so there Python's word is enough, unless tabs leave the width in doubt.
    """
    if not module.path.endswith(".py") or _NOT_PLAIN.search(source):
        return None
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(source)
    except SyntaxError as error:
        line = min(error.lineno or 1, source.count("\n") + 1)
        if isinstance(error, IndentationError) and "\t" not in source:
            return ir.Site(module.path, line, line), "its indentation is not valid Python"
        if any(at.line - 1 <= line <= at.end_line + 1 for at in module.damage):
            return ir.Site(module.path, line, line), "it is not valid Python"
    except (ValueError, RecursionError, MemoryError):
        pass
    return None
