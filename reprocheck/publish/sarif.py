"""The audit as SARIF 2.1.0, for code scanning in a forge or an editor."""

import json
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import quote

from reprocheck.checks import RULES
from reprocheck.publish import wording
from reprocheck.records import RERUN, Audit, Finding, Location, Tier
from reprocheck.sources import Snapshot

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_LEVELS = {Tier.S: "error", Tier.A: "error", Tier.B: "warning", Tier.C: "note", Tier.D: "note"}


@dataclass(frozen=True)
class _Layout:
    """Where things are from the repository's root, which is above the audited folder if that is part of a work tree.

    `results` is None for a rerun's outputs that lie outside it. `front` is the audited file that stands for them all.
    """

    code: PurePosixPath
    results: PurePosixPath | None
    front: str

    @classmethod
    def of(cls, audit: Audit, snapshot: Snapshot | None) -> "_Layout":
        if snapshot is None or audit.repository is None:
            return cls(PurePosixPath(), None, ".")
        top = folder = snapshot.root.resolve()
        if audit.repository.path and Path(audit.repository.path).resolve() == folder:
            top = next((above for above in (folder, *folder.parents) if (above / ".git").exists()), folder)
        rerun = Path(audit.rerun.path).resolve() if audit.rerun and audit.rerun.path else None
        return cls(
            PurePosixPath(folder.relative_to(top).as_posix()),
            PurePosixPath(rerun.relative_to(top).as_posix()) if rerun and rerun.is_relative_to(top) else None,
            min(snapshot.files, key=_prominence, default="."),
        )

    def artifact(self, path: str) -> dict[str, str]:
        folder = self.results if path.startswith(RERUN) else self.code
        name = path.removeprefix(RERUN)
        if folder is None:
            return {"uri": quote(name), "uriBaseId": "RESULTS"}
        return {"uri": quote(str(folder / name)), "uriBaseId": "%SRCROOT%"}


def _prominence(path: str) -> tuple[int, bool, bool, str]:
    return path.count("/"), not PurePosixPath(path).name.lower().startswith("readme"), path.startswith("."), path


def render(audit: Audit, snapshot: Snapshot | None = None) -> str:
    """The SARIF log, less the leads: a forge shows every result as an alert, whatever its `kind`."""
    layout, findings = _Layout.of(audit, snapshot), [finding for finding in audit.findings if not finding.is_lead]
    gaps = [f"Not checked: {gap.what}: {gap.reason}" for gap in audit.not_checked]
    notifications = [{"level": "warning", "message": _message(gap)} for gap in gaps]
    if leads := len(audit.findings) - len(findings):
        note = f"Left out: {wording.count(leads, 'lead')}. The other formats show leads."
        notifications.append({"level": "note", "message": _message(note)})
    run = {
        "tool": {"driver": {"name": "ReproCheck", "version": audit.tool_version, "rules": [*map(_rule, audit.rules)]}},
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notifications}],
        "results": [_result(finding, audit, layout) for finding in findings],
        "properties": {"tier": audit.tier, "verdict": wording.verdict(audit), "coverage": audit.coverage},
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2)


def _message(text: str) -> dict[str, str]:
    """A message, with brackets and braces escaped. In SARIF they make links and placeholders."""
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


def _result(finding: Finding, audit: Audit, layout: _Layout) -> dict[str, Any]:
    parts = [f"Tier {finding.tier}: {finding.message}."]
    parts += [
        f'{wording.attribution(said, role, audit.claims)}: "{said.text}"' for said, role in finding.labelled_quotes
    ]
    parts += [f"{label.capitalize()}: {text}." for label, text in wording.remarks(finding)]
    result = {
        "ruleId": finding.rule,
        "ruleIndex": audit.rules.index(finding.rule),
        "level": _LEVELS[finding.tier],
        "message": _message(" ".join([*parts, f"To settle it: {finding.request}"])),
        # Forges drop a result that is in no file, so an absence is put at the top of the README.
        "locations": [_location(finding.location or Location(path=layout.front, line=1, end_line=1), layout)],
        "partialFingerprints": {"reprocheck/v1": finding.id},
        "properties": {"tier": finding.tier, "confidence": finding.confidence, "disclosed": finding.disclosed},
    }
    if len(finding.trace) > 1:
        steps = [
            {"location": _location(step.location, layout) | {"message": _message(step.note)}} for step in finding.trace
        ]
        result["codeFlows"] = [{"threadFlows": [{"locations": steps}]}]
    return result


def _location(at: Location, layout: _Layout) -> dict[str, Any]:
    """A notebook's cell has no place in SARIF, whose lines are those of the JSON, so it is given in words."""
    region = {"startLine": 1} if at.cell else {"startLine": at.line, "endLine": at.end_line}
    location: dict[str, Any] = {"physicalLocation": {"artifactLocation": layout.artifact(at.path), "region": region}}
    return location | ({"logicalLocations": [{"name": f"cell {at.cell}, line {at.line}"}]} if at.cell else {})
