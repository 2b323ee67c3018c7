"""The Markdown report and the manual's page of rules, and the escaping that all Markdown goes through."""

import re
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from reprocheck.checks import Rule
from reprocheck.publish import wording
from reprocheck.publish.numbers import reported_numbers
from reprocheck.publish.side_by_side import experiment_tables, statement_table
from reprocheck.records import Audit

_MARKUP = re.compile(r"[\\`*_\[\]<>|~&$#@]|:(?=//)")
_ADDRESS = re.compile(r"https?://[\w./:~%+=?&#@-]+|[\w.+-]+@[\w.-]+")


def render(audit: Audit) -> str:
    tables = [table for table in (*experiment_tables(audit), statement_table(audit)) if table.rows]
    return fill("audit.md.jinja", audit=audit, tables=tables, numbers=reported_numbers(audit))


def fill(template: str, **context: object) -> str:
    return _templates().get_template(template).render(context)


def render_rules(rules: list[Rule]) -> str:
    return fill("rules.md.jinja", rules=rules)


def _text(text: object) -> str:
    """Escapes a stranger's text, so that none of it is markup."""
    return _MARKUP.sub(r"\\\g<0>", wording.printable(text))


def _address(text: str) -> str:
    """A link or an e-mail address, written so that it can be copied as it stands."""
    return f"<{text}>" if _ADDRESS.fullmatch(text) else _code(text)


def _code(text: object) -> str:
    code = wording.printable(text)
    fence = "`" * (max(map(len, re.findall("`+", code)), default=0) + 1)
    return f"{fence} {code} {fence}" if "`" in code else f"`{code or ' '}`"


def _in_cell(text: str) -> str:
    """A note in a table, where a bar ends the cell even inside code."""
    return _text(text) if "|" in text else _note(text)


def _note(text: str) -> str:
    """Escapes a note, and keeps what is between backticks as code."""
    return "".join(_code(piece) if position % 2 else _text(piece) for position, piece in enumerate(text.split("`")))


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("reprocheck.publish", ""),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(text=_text, code=_code, note=_note, in_cell=_in_cell, address=_address)
    templates.globals.update(wording=wording)
    return templates
