"""What every view of an audit says in the same words."""

import re
from collections.abc import Iterable, Mapping

from reprocheck.pipeline.cautions import Caution, cautions
from reprocheck.pipeline.grading import overall_coverage
from reprocheck.pipeline.relatedness import CAVEAT
from reprocheck.records import Audit, Claim, Coverage, Finding, Quote, QuoteRole, Tier, VerificationPath
from reprocheck.records.finding import NOT_AUDITED, PARTLY_CHECKED
from reprocheck.records.readiness import DataSource, Dimension, Readiness, Resolves
from reprocheck.records.run import Start

MEANINGS = {
    Tier.S: "test data takes part in choosing or building the model",
    Tier.A: "something claimed is missing",
    Tier.B: "the code and the paper disagree, or there is a lesser leak or a fault of survey design",
    Tier.C: "something needs a caveat, or stands in the way of a rerun",
    Tier.D: "housekeeping",
}
_EXTENTS: dict[str, str] = {Coverage.NONE: "not checked", Coverage.PARTIAL: "only partly checked"}
_CHOSEN = {
    "threshold": "the threshold",
    "setting": "a setting",
    "checkpoint": "the checkpoint",
    "stop": "the time to stop",
    "schedule": "the learning rate",
    "report": "the reported epoch",
}
_MOST_PLACES = 3
_LINKS = {Resolves.YES: ", link alive", Resolves.NO: ", link dead", Resolves.NOT_CHECKED: ", link not checked"}
# Control characters, and those that reverse the direction of text.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")

ROLES = {
    QuoteRole.CONTRADICTED: "contradicted",
    QuoteRole.AFFECTED: "a number that this code prints",
    QuoteRole.PROMISE: "a promise",
    QuoteRole.DISCLOSURE: "a disclosure",
    QuoteRole.BACKGROUND: "background",
}
VERDICTS = (
    "“In doubt” means that a lead or a finding raises a question, and does not settle it. "
    "“Undecided” means that we found nothing for or against the claim."
)
POINTERS_ONLY = "These are pointers for a reviewer, and set no tier. An item that was not located may be in a figure."
STATIC_ONLY = "This audit is static: no code was run, and it cannot show that the numbers reproduce."


def printable(text: object) -> str:
    """Text from a paper or repository, on one line and unable to drive a terminal."""
    return _UNPRINTABLE.sub(lambda found: " " if found[0] in "\t\n\r" else "�", str(text))


def printable_json(written: str) -> str:
    """The same JSON, with an escape for each character that JSON allows and a terminal would obey."""
    return _UNPRINTABLE.sub(lambda found: found[0] if found[0] == "\n" else f"\\u{ord(found[0]):04x}", written)


def clipped(text: str, length: int = 700) -> str:
    """At most `length` characters, the last of which is `…` if any were cut."""
    return text if len(text) <= length else text[: length - 1] + "…"


def grade(tier: Tier | None, coverage: Mapping[str, str]) -> str:
    """Such as "tier B". With no tier, a paper is "not audited" only if none of its code was checked."""
    if tier is None:
        return NOT_AUDITED if set(coverage.values()) <= {Coverage.NONE} else PARTLY_CHECKED
    return "no issues found" if tier is Tier.NONE else f"tier {tier}"


def verdict(audit: Audit) -> str:
    if grade(audit.tier, audit.coverage) == NOT_AUDITED:
        sentence = "Not audited: no code could be checked"
    elif audit.tier is None:
        sentence = "Partly checked: nothing was found in what could be checked"
    elif audit.tier is Tier.NONE:
        sentence = f"No issues found by {count(len(audit.rules), 'static rule')}"
    else:
        sentence = f"Tier {audit.tier}: {MEANINGS[audit.tier]}"
    gaps = uncovered(overall_coverage(audit))
    if any(gap.what == "the paper" for gap in audit.not_checked):
        gaps.append("paper not read")
    return f"{sentence} ({', '.join(gaps)})" if gaps else sentence


def warnings(audit: Audit) -> list[str]:
    """Sentences for the head of a report, such as "Some code could not be parsed: fit.ipynb"."""
    said = []
    for caution, gaps in cautions(audit).items():
        is_code = caution is Caution.UNPARSED
        why = [gap.what if is_code else gap.reason.removeprefix(f"{CAVEAT}: ") for gap in gaps]
        said.append(f"{caution.capitalize()}: {listed(_first_few(why))}.")
    return said


def sound_choices(audit: Audit) -> list[str]:
    """Why a report is clean, such as "the checkpoint is chosen on validation data, at train.py:88"."""
    places: dict[str, list[str]] = {}
    for choice in audit.sound_choices:
        chosen = next((_CHOSEN[effect] for effect in _CHOSEN if effect in choice.effects), "a best")
        data = "training" if choice.scored_on == "train" else choice.scored_on
        places.setdefault(f"{chosen} is chosen on {data} data", []).append(str(choice.location))
    return [f"{what}, at {listed(_first_few(where))}" for what, where in places.items()]


def start_outcome(start: Start) -> str:
    if start.outcome == "stops":
        return f"stops at {start.location}: {start.reason}"
    return "nothing seen to stop it" if start.outcome == "clear" else f"could not be followed: {start.reason}"


def _first_few(places: list[str]) -> list[str]:
    others = len(places) - _MOST_PLACES
    return [*places[:_MOST_PLACES], count(others, "other place")] if others > 0 else places


def uncovered(coverage: Mapping[str, str]) -> list[str]:
    families = {said: [name for name in coverage if coverage[name] == extent] for extent, said in _EXTENTS.items()}
    return [f"{listed(names)} {said}" for said, names in families.items() if names]


def listed(names: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def subject(audit: Audit) -> list[tuple[str, str]]:
    """What was audited, and how it is pinned."""
    lines = []
    if paper := audit.paper:
        names = (
            paper.doi and f"doi:{paper.doi}",
            paper.arxiv and f"arXiv:{paper.arxiv}",
            f"sha256 {paper.sha256[:12]}",
        )
        lines.append(("paper", f"{paper.title or 'untitled'} ({', '.join(filter(None, names))})"))
    lines += [("with", f"supplement {pdf.number} (sha256 {pdf.sha256[:12]})") for pdf in audit.supplements]
    if code := audit.repository:
        pins = (code.commit and f"commit {code.commit[:12]}", f"sha256 {code.sha256[:12]}")
        lines.append(("code", f"{code.link or 'local files'} ({', '.join(filter(None, pins))})"))
        lines += [("scope", f"{code.scope}, and what is imported from there")] if code.scope else []
    if audit.rerun:
        lines.append(("rerun", f"local files (sha256 {audit.rerun.sha256[:12]})"))
    return lines


def source_of(quote: Quote) -> str:
    if quote.source != "paper":
        return str(quote.location)
    return f"{f'supplement {quote.supplement}' if quote.supplement else 'paper'} p. {quote.page}"


def sources_of(quotes: Iterable[Quote]) -> str:
    return ", ".join(dict.fromkeys(map(source_of, quotes)))


def attribution(quote: Quote, role: QuoteRole | None, claims: Iterable[Claim]) -> str:
    """Where a finding's quote is from, with its headings if it is a table's cell, and why it is quoted."""
    cells = (f"{claim.table} ({', '.join(claim.scope)})" for claim in claims if claim.table and claim.quote == quote)
    return ", ".join(filter(None, (source_of(quote), next(cells, None), role and ROLES[role])))


def remarks(finding: Finding) -> list[tuple[str, str]]:
    disclosure = "the paper itself describes this" if finding.disclosed else None
    labelled = {
        "when": finding.condition,
        "we looked": finding.searched,
        "nearest match": finding.nearest,
        "caveat": finding.caveat,
        "disclosed": disclosure,
    }
    return [(label, text) for label, text in labelled.items() if text]


def score(dimension: Dimension, audit: Audit) -> str:
    if dimension.id == "D5" and audit.rerun:
        return "see counts"
    return "not assessed" if dimension.score is None else f"{dimension.score} of 2"


def basis(dimension: Dimension) -> str | None:
    return source_of(dimension.quote) if dimension.quote else str(dimension.evidence or "") or None


def particulars(readiness: Readiness) -> list[tuple[str, str]]:
    sources = map(_source, readiness.data_sources)
    lists = {"data": sources, "undeclared packages": readiness.undeclared, "unpinned packages": readiness.unpinned}
    return [(label, text) for label, names in lists.items() if (text := ", ".join(names))]


def _source(source: DataSource) -> str:
    name = " ".join(filter(None, (source.name, source.identifier)))
    return f"{name} ({source.access}{_LINKS[source.resolves] if source.url else ''})"


def verification(audit: Audit) -> str | None:
    if audit.verification_path is VerificationPath.NONE:
        return "No verification path: no main result has either code or an output behind it."
    return None


def grouped(findings: Iterable[Finding]) -> list[list[Finding]]:
    """Findings with one cause together, in the order of the first of each."""
    groups: dict[str, list[Finding]] = {}
    for finding in findings:
        groups.setdefault(finding.group or finding.id, []).append(finding)
    return list(groups.values())
