"""The Markdown report, the letter to authors, and the manual's page of rules."""

import re
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from reprocheck.checks import Rule
from reprocheck.publish import wording
from reprocheck.publish.numbers import reported_numbers
from reprocheck.publish.side_by_side import experiment_tables, statement_table
from reprocheck.records import Audit, Finding

_MARKUP = re.compile(r"[\\`*_\[\]<>|~&$#@]|:(?=//)")


def render(audit: Audit) -> str:
    tables = [table for table in (*experiment_tables(audit), statement_table(audit)) if table.rows]
    return (
        _templates().get_template("audit.md.jinja").render(audit=audit, tables=tables, numbers=reported_numbers(audit))
    )


def render_letter(title: str, audit: Audit, findings: list[Finding]) -> str:
    code = audit.repository
    pins = (code.url, f"commit {code.commit[:12]}" if code.commit else f"sha256 {code.sha256[:12]}") if code else ()
    pinned = f" ({', '.join(filter(None, pins))})" if pins else ""
    return (
        _templates().get_template("letter.md.jinja").render(title=title, audit=audit, pinned=pinned, findings=findings)
    )


def render_rules(rules: list[Rule]) -> str:
    return _templates().get_template("rules.md.jinja").render(rules=rules)


def _text(text: object) -> str:
    """Other people's words, which must stay words."""
    return _MARKUP.sub(r"\\\g<0>", wording.printable(text))


def _code(text: object) -> str:
    code = wording.printable(text)
    fence = "`" * (max(map(len, re.findall("`+", code)), default=0) + 1)
    return f"{fence} {code} {fence}" if "`" in code else f"`{code or ' '}`"


def _in_cell(text: str) -> str:
    """A note in a table, where a bar ends the cell even inside code."""
    return _text(text) if "|" in text else _note(text)


def _note(text: str) -> str:
    """Our own words, with pieces of other people's code between backticks."""
    return "".join(_code(piece) if position % 2 else _text(piece) for position, piece in enumerate(text.split("`")))


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("reprocheck.publish", ""),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(text=_text, code=_code, note=_note, in_cell=_in_cell)
    templates.globals.update(wording=wording)
    return templates
