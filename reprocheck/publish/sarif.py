"""The audit as SARIF 2.1.0, for code scanning in a forge or an editor."""

import json
from typing import Any
from urllib.parse import quote

from reprocheck.checks import RULES
from reprocheck.publish import wording
from reprocheck.records import RERUN, Audit, Finding, Location, Tier

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_LEVELS = {Tier.S: "error", Tier.A: "error", Tier.B: "warning", Tier.C: "note", Tier.D: "note"}


def render(audit: Audit) -> str:
    gaps = [f"Not checked: {gap.what}: {gap.reason}" for gap in audit.not_checked]
    notifications = [{"level": "warning", "message": _message(gap)} for gap in gaps]
    run = {
        "tool": {"driver": {"name": "ReproCheck", "version": audit.tool_version, "rules": [*map(_rule, audit.rules)]}},
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notifications}],
        "results": [_result(finding, audit) for finding in audit.findings],
        "properties": {"tier": audit.tier, "verdict": wording.verdict(audit), "coverage": audit.coverage},
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2)


def _message(text: str) -> dict[str, str]:
    """In SARIF, brackets make a link and braces a placeholder."""
    escaped = wording.printable(text).translate({ord(mark): f"\\{mark}" for mark in "\\[]"})
    return {"text": escaped.replace("{", "{{").replace("}", "}}")}


def _rule(id: str) -> dict[str, Any]:
    if id not in RULES:
        return {
            "id": id,
            **{part: {"text": "A rule of your own."} for part in ("shortDescription", "fullDescription", "help")},
        }
    rule = RULES[id]
    return {
        "id": id,
        "shortDescription": {"text": rule.summary},
        "fullDescription": {"text": " ".join(rule.sections["Why it matters"].split())},
        "help": {"text": " ".join(rule.sections["Instead"].split())},
        "defaultConfiguration": {"level": _LEVELS[rule.tier]},
    }


def _result(finding: Finding, audit: Audit) -> dict[str, Any]:
    parts = [f"{'Lead' if finding.is_lead else f'Tier {finding.tier}'}: {finding.message}."]
    parts += [
        f'{wording.attribution(said, role, audit.claims)}: "{said.text}"' for said, role in finding.labelled_quotes
    ]
    parts += [f"{label.capitalize()}: {text}." for label, text in wording.remarks(finding)]
    result = {
        "ruleId": finding.rule,
        "ruleIndex": audit.rules.index(finding.rule),
        **({"kind": "review", "level": "none"} if finding.is_lead else {"level": _LEVELS[finding.tier]}),
        "message": _message(" ".join([*parts, f"To settle it: {finding.request}"])),
        # Forges drop a result that has no location, so an absence is put at the top of the repository.
        "locations": [_location(finding.location or Location(path=".", line=1, end_line=1))],
        "partialFingerprints": {"reprocheck/v1": finding.id},
        "properties": {"tier": finding.tier, "confidence": finding.confidence, "disclosed": finding.disclosed},
    }
    if len(finding.trace) > 1:
        steps = [{"location": _location(step.location) | {"message": _message(step.note)}} for step in finding.trace]
        result["codeFlows"] = [{"threadFlows": [{"locations": steps}]}]
    return result


def _location(at: Location) -> dict[str, Any]:
    """A notebook's cell has no place in SARIF, whose lines are those of the JSON, so it is given in words."""
    base = "RESULTS" if at.path.startswith(RERUN) else "%SRCROOT%"
    file = {"uri": quote(at.path.removeprefix(RERUN)), "uriBaseId": base}
    region = {"startLine": 1} if at.cell else {"startLine": at.line, "endLine": at.end_line}
    location: dict[str, Any] = {"physicalLocation": {"artifactLocation": file, "region": region}}
    return location | ({"logicalLocations": [{"name": f"cell {at.cell}, line {at.line}"}]} if at.cell else {})
