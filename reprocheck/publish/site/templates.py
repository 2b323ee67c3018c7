"""The Jinja environment of the site, in which everything is escaped unless it says otherwise."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from importlib import resources
from itertools import groupby

from jinja2 import Environment, FunctionLoader, StrictUndefined
from markupsafe import Markup, escape

from reprocheck.checks import RULES
from reprocheck.publish import queue, wording
from reprocheck.publish.numbers import reported_numbers
from reprocheck.publish.side_by_side import experiment_tables, statement_table
from reprocheck.publish.site.excerpts import permalink
from reprocheck.publish.site.prose import prose
from reprocheck.publish.site.redaction import redact
from reprocheck.records import Finding, Step
from reprocheck.records.citations import Service
from reprocheck.triage.review.additions import RULE as REVIEWERS_RULE
from reprocheck.triage.workspace import file_name
from reprocheck.triage.workspace.entry import Brief


@cache
def bundled(path: str) -> str:
    return resources.files("reprocheck_site").joinpath(path).read_text(encoding="utf-8")


def render(template: str, **context: object) -> bytes:
    return _environment().get_template(f"{template}.html").render(context).encode(errors="replace")


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FunctionLoader(lambda name: bundled(f"templates/{name}")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        finalize=lambda value: value if isinstance(value, Markup) else wording.printable(value),
    )
    environment.filters.update(
        note=_note, web=_web, contact=_contact, sentence=_sentence, file_name=file_name, redact=redact, prose=prose
    )
    shared = {
        "wording": wording,
        "queue": queue,
        "permalink": permalink,
        "stops": _stops,
        "titled": _titled,
        "bundled": bundled,
    }
    environment.globals.update(shared, RULES=RULES, Service=Service)
    environment.globals.update(
        experiment_tables=experiment_tables, statement_table=statement_table, reported_numbers=reported_numbers
    )
    return environment


def _note(text: str) -> Markup:
    """Escapes a note, and sets what is between backticks as code."""
    pieces = enumerate(wording.printable(text).split("`"))
    return Markup().join(Markup("<code>{}</code>").format(piece) if at % 2 else escape(piece) for at, piece in pieces)


def _sentence(text: str) -> str:
    """With a capital, unless it opens with a file's name or carries on from the step before."""
    opening = text.partition(" ")[0]
    if opening in ("which", "and"):
        return f"… {text}"
    return text[:1].upper() + text[1:] if opening.replace("'", "").isalpha() else text


def _titled(finding: Finding | Brief) -> tuple[str, str]:
    """Its heading and the detail below it. A rule puts a colon between the two, and a reviewer's words are one."""
    heading, _, detail = finding.message.partition(": ")
    return (_sentence(finding.message), "") if finding.rule == REVIEWERS_RULE else (_sentence(heading), detail)


def _web(url: str | None) -> str | None:
    """The URL if it is an http(s) address, and so may become a link."""
    return url if url and re.fullmatch(r"https?://[^\s<>\"]+", url) else None


def _contact(contact: str) -> str | None:
    return f"mailto:{contact}" if re.fullmatch(r"[\w.+-]+@[\w.-]+", contact) else _web(contact)


def _stops(trace: Sequence[Step]) -> Iterator[tuple[Step, list[str]]]:
    """The steps on one line as one, with all their notes."""
    for _, group in groupby(trace, key=lambda step: step.location):
        steps = list(group)
        yield steps[0], [step.note for step in steps]
