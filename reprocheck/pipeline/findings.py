"""Turns the rules' evidence into findings, with cited lines, quotes, ids and groups."""

import hashlib
import re
import shlex
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from reprocheck.checks import Evidence, Facts, Rule
from reprocheck.pipeline import grading, relatedness
from reprocheck.pipeline.cited import CitedFiles
from reprocheck.pipeline.quotes import Quoter
from reprocheck.records import RERUN, Confidence, Finding, QuoteRole
from reprocheck.repo import ir

_LAYOUT = re.compile(r"#.*|[\s\\,()'\"]")


@dataclass(frozen=True)
class Examiner:
    """Unless the paper `is_paired` with the code, whatever rests on its words is only a lead."""

    files: CitedFiles
    facts: Facts
    quoter: Quoter
    is_paired: bool = True

    def findings(self, rules: list[Rule]) -> tuple[Finding, ...]:
        """Worst first, and leads last."""
        # Every rule goes first, since a finding's quotes rest on verdicts that another rule may ask for.
        checked = [(rule, list(rule.check(self.facts))) for rule in rules]
        found = [finding for rule, occurrences in checked for finding in self._of_rule(rule, occurrences)]
        sizes = Counter(finding.group for finding in found)
        found = [f if sizes[f.group] > 1 else f.model_copy(update={"group": None}) for f in found]
        return tuple(sorted(found, key=lambda finding: (finding.is_lead, finding.tier.rank, finding.confidence.rank)))

    def _of_rule(self, rule: Rule, occurrences: Iterable[Evidence]) -> Iterator[Finding]:
        seen: Counter[tuple[str, str]] = Counter()
        for raw in occurrences:
            evidence = grading.in_context(raw, self.facts.inventory.project)
            if not self.is_paired and any(claim.quote.source == "paper" for claim in evidence.claims):
                evidence = replace(evidence, confidence=Confidence.LOW, caveat=relatedness.CAVEAT)
            # An id rests on what the cited lines say, not on where they are or how they are laid out.
            wording = _LAYOUT.sub("", "\n".join(self.files.lines(evidence.at))) if evidence.at else ""
            place = (
                (evidence.at.path, wording)
                if evidence.at and evidence.subject is None
                else ("", evidence.subject or "")
            )
            seen[place] += 1
            tier = grading.mildest(rule.tier, evidence.at_most)
            quotes = self.quoter.quotes(rule, evidence)
            summary = re.sub(r"^[A-Z](?![A-Z])", lambda first: first[0].lower(), rule.summary).rstrip(".")
            summary = evidence.headline or summary
            yield Finding(
                id=_digest(rule.id, *place, seen[place]),
                rule=rule.id,
                tier=tier,
                confidence=evidence.confidence,
                message=f"{summary}: {evidence.detail}" if evidence.detail else summary,
                condition=evidence.condition,
                caveat=evidence.caveat,
                searched=evidence.searched,
                nearest=evidence.nearest,
                disclosed=rule.family == "leakage" and QuoteRole.DISCLOSURE in quotes.values(),
                location=evidence.at.location() if evidence.at else None,
                trace=tuple(self.files.step(at, note) for at, note in evidence.trace),
                quotes=tuple(quotes),
                quote_roles=tuple(quotes.values()),
                claims=tuple(claim.id for claim in evidence.claims),
                request=rule.request,
                command=command_showing(evidence.at),
                group=_digest(
                    rule.id,
                    evidence.cause or evidence.subject or wording,
                    tier,
                    evidence.confidence,
                    evidence.condition,
                    evidence.caveat,
                ),
            )


def _digest(*parts: object) -> str:
    return hashlib.sha256("\0".join(map(str, parts)).encode(errors="replace")).hexdigest()[:12]


def command_showing(at: ir.Site | None) -> str:
    if at is None:
        return "ls -R"
    path = shlex.quote(f"./{at.path}" if at.path.startswith("-") else at.path)
    if at.path.startswith(RERUN):
        path = f'"$RESULTS"/{shlex.quote(at.path.removeprefix(RERUN))}'
    lines = f"sed -n '{at.line},{at.end_line}p'"
    if at.cell is None:
        return f"{lines} {path}"
    return (
        f"jq -j '(.cells // [.worksheets[].cells[]])[{at.cell - 1}] | [.source // .input] | flatten[]' {path} | {lines}"
    )
