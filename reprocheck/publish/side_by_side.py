"""Arranges an audit's claims as tables of what the paper says, what the code does, and whether they agree."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from reprocheck.records import (
    Audit,
    Citation,
    Claim,
    ClaimKind,
    ClaimStatus,
    Experiment,
    Finding,
    Qualifier,
    Quote,
    QuoteRole,
)

_OF_A_RECIPE = (ClaimKind.HYPERPARAMETER, ClaimKind.RUNS, ClaimKind.SPLIT, ClaimKind.METHOD)
_PARTS = ("component", "experiment")
_CHOSEN = {None: "model", "early_stopping": "when to stop"}
_MOST_VALUES = 6


class Agreement(StrEnum):
    """In the order in which rows are shown."""

    DIFFERS = "differs"
    IN_DOUBT = "in doubt"
    CLOSE = "close"
    AGREES = "agrees"
    UNDECIDED = "undecided"
    NOT_CHECKED = "not checked"

    @property
    def rank(self) -> int:
        return list(Agreement).index(self)


_AGREEMENTS = {
    ClaimStatus.CONTRADICTED: Agreement.DIFFERS,
    ClaimStatus.CLOSE: Agreement.CLOSE,
    ClaimStatus.SUPPORTED: Agreement.AGREES,
    ClaimStatus.UNSUPPORTED: Agreement.UNDECIDED,
    ClaimStatus.NOT_CHECKABLE: Agreement.NOT_CHECKED,
}


@dataclass(frozen=True)
class Row:
    """One statement, with a quote for each time that it is made. `remark` qualifies what is `in_code`."""

    setting: str
    in_paper: str
    quotes: tuple[Quote, ...]
    in_code: str
    places: tuple[Citation, ...]
    agreement: Agreement
    remark: str | None
    claims: tuple[str, ...]

    @property
    def is_decided(self) -> bool:
        return self.agreement.rank <= Agreement.AGREES.rank

    @property
    def is_difference(self) -> bool:
        return self.agreement.rank <= Agreement.IN_DOUBT.rank


@dataclass(frozen=True)
class Table:
    title: str
    rows: Sequence[Row]
    experiment: Experiment | None = None

    @property
    def tally(self) -> str:
        """Such as "1 differs, 3 agree"."""
        counts = Counter(sorted((row.agreement for row in self.rows), key=lambda agreement: agreement.rank))
        return ", ".join(f"{n} {said if n == 1 else said.removesuffix('s')}" for said, n in counts.items())


def experiment_tables(audit: Audit) -> list[Table]:
    """Those with a difference first. Settings that belong to no experiment have a table of their own."""
    claims = {claim.id: claim for claim in audit.claims}
    tables = []
    for experiment in audit.experiments:
        own = (claims[id] for id in experiment.claims if id in claims)
        implied = (*experiment.datasets, *experiment.variant, experiment.stage or "")
        title = experiment.name[0].upper() + experiment.name[1:] if experiment.name.islower() else experiment.name
        tables.append(Table(title, rows_of(own, audit.findings, implied), experiment))
    loose = [claim for claim in outside_experiments(audit) if claim.kind in _OF_A_RECIPE]
    settings, parts = [c for c in loose if c.key not in _PARTS], [c for c in loose if c.key in _PARTS]
    tables.append(Table("Other settings" if tables else "Settings", rows_of(settings, audit.findings)))
    tables.append(Table("Components and experiments", rows_of(parts, audit.findings)))
    return sorted((table for table in tables if table.rows), key=lambda table: not table.rows[0].is_difference)


def statement_table(audit: Audit) -> Table:
    """The claims that are neither settings nor results."""
    claims = (claim for claim in outside_experiments(audit) if claim.kind not in (*_OF_A_RECIPE, ClaimKind.RESULT))
    return Table("Promises, datasets and selection", rows_of(claims, audit.findings))


def outside_experiments(audit: Audit) -> list[Claim]:
    placed = {id for experiment in audit.experiments for id in experiment.claims}
    return [claim for claim in audit.claims if claim.id not in placed]


def rows_of(claims: Iterable[Claim], findings: Sequence[Finding], implied: Sequence[str] = ()) -> list[Row]:
    """Differences first, and repeats as one row. `implied` is the part of a claim's scope that the title gives."""
    rows = sorted((_row(claim, findings, implied) for claim in claims), key=lambda row: row.agreement.rank)
    merged: dict[tuple[str, str], list[Row]] = {}
    for row in rows:
        alike = merged.setdefault((row.setting, row.in_paper), [])
        if alike and row.agreement in (alike[-1].agreement, Agreement.NOT_CHECKED):
            quotes = tuple(dict.fromkeys((*alike[-1].quotes, *row.quotes)))
            alike[-1] = replace(alike[-1], quotes=quotes, claims=alike[-1].claims + row.claims)
        else:
            alike.append(row)
    return sorted((row for alike in merged.values() for row in alike), key=lambda row: row.agreement.rank)


def _row(claim: Claim, findings: Sequence[Finding], implied: Sequence[str]) -> Row:
    citing = [finding for finding in findings if finding.cites(claim)]
    agreement = _agreement(claim, citing)
    needs_reason = claim.in_code and agreement not in (Agreement.AGREES, Agreement.DIFFERS)
    reason = claim.note if needs_reason else None
    is_leaked = any((claim.quote, QuoteRole.AFFECTED) in finding.labelled_quotes for finding in citing)
    return Row(
        setting=_setting(claim, implied),
        in_paper=_stated(claim),
        quotes=(claim.quote,),
        in_code=claim.in_code or claim.note or "",
        places=claim.evidence,
        agreement=agreement,
        claims=(claim.id,),
        remark="see the leakage finding on the code that prints it" if is_leaked else reason,
    )


def _agreement(claim: Claim, citing: Sequence[Finding]) -> Agreement:
    """The row's verdict. It is in doubt if only leads show a difference, or a finding cites an undecided claim."""
    is_only_a_lead = claim.status is ClaimStatus.CONTRADICTED and all(finding.is_lead for finding in citing)
    if citing and (is_only_a_lead or claim.status in (ClaimStatus.UNSUPPORTED, ClaimStatus.NOT_CHECKABLE)):
        return Agreement.IN_DOUBT
    return _AGREEMENTS[claim.status]


def _setting(claim: Claim, implied: Sequence[str]) -> str:
    scope = [part for part in claim.scope if part not in implied]
    if claim.table and claim.kind is ClaimKind.RESULT and scope:
        return ", ".join(scope)
    name = _subject(claim).replace("_", " ")
    scope += [f"except {', '.join(claim.excepted)}"] if claim.excepted else []
    return f"{name} ({', '.join(scope)})" if scope else name


def _subject(claim: Claim) -> str:
    if claim.kind is ClaimKind.SELECTION_PROTOCOL:
        return f"choice of {_CHOSEN.get(claim.key, claim.key)}"
    return "dataset" if claim.kind is ClaimKind.DATASET else claim.key or claim.kind


def _stated(claim: Claim) -> str:
    if claim.table and claim.kind is ClaimKind.RESULT:
        return claim.quote.text
    shown = [value if isinstance(value, str) else f"{value:.10g}" for value in claim.values[:_MOST_VALUES]]
    values = ", ".join(shown) + ", …" * (len(claim.values) > _MOST_VALUES)
    if claim.kind is ClaimKind.SELECTION_PROTOCOL and values:
        return f"by {values}" if values == "cross-validation" else f"on {values} data"
    if claim.qualifier is Qualifier.SEARCHED and len(shown) > 1:
        return f"one of {values}"
    return f"at most {values}" if claim.qualifier is Qualifier.AT_MOST else values or "stated"
