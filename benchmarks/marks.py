"""Compares one audit with its labels. README.md defines each figure."""

import math
import re
import unicodedata
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

Row = dict[str, Any]
Mark = tuple[str, bool, str]  # figure, whether this case counts toward it, what the case was

LINE_SLACK = 10
LONGEST_QUOTE = 600
FAULT_FIGURES = {"false_alarms", "extra_findings", "false_mismatches", "mild_graded_s", "crashes", "silent"}
SITED_KINDS = {"missing-module", "missing-file", "stub", "absolute-path", "missing-name", "bad-call"}
MILD_KINDS = {"preprocess-before-split", "group-overlap"}
EPOCH_KINDS = {"select-checkpoint", "early-stop", "report-best"}  # one decision often is all three
SCORED_KEYS = {"learning_rate", "batch_size", "epochs", "optimizer", "weight_decay", "dropout", "momentum"}
SCORED_KEYS |= {"hidden_size", "patience", "split_ratio", "folds", "seeds"}


def asserted(audit: Row, family: str = "") -> list[Row]:
    """The findings that can set a tier."""
    return [f for f in audit.get("findings", []) if f["rule"].startswith(family) and f["confidence"] != "low"]


def where(finding: Row) -> Row:
    return finding.get("location") or {"path": "", "line": 0}


def describe(finding: Row) -> str:
    return f"{finding['rule']} at {where(finding)['path']}:{where(finding)['line']}"


def is_at(finding: Row, site: Row) -> bool:
    at = where(finding)
    same_place = (at["path"], at.get("cell")) == (site["path"], site.get("cell"))
    return same_place and site["start"] - LINE_SLACK <= at["line"] <= site["end"] + LINE_SLACK


def kind_of(finding: Row) -> str:
    return str(finding["rule"]).partition("/")[2]


def leakage_marks(row: Row, audit: Row) -> Iterator[Mark]:
    scope = [*row["scope"], *(site["path"] for site in row["sites"])]
    found = [
        f
        for f in asserted(audit, "leakage/")
        if f["rule"] != "leakage/reported-split-selects"
        and any(Path(where(f)["path"]).is_relative_to(part) for part in scope)
    ]
    if row["label"] == "convention":
        yield "conventions", bool(asserted(audit, "leakage/reported-split-selects")), row["why"]
    is_full = audit.get("coverage", {}).get("leakage") == "full"
    if row["label"] != "leak":
        yield "clean_in_full", is_full, ""
        alarms = [f for f in found if row["label"] == "clean" or f["tier"] == "S"]
        yield "false_alarms", bool(alarms), ", ".join(map(describe, alarms))
        yield from ((f"false_alarms:{kind}", True, "") for kind in sorted(set(map(kind_of, alarms))))
        return
    hits = [f for f in found if any(is_at(f, site) for site in row["sites"])]
    yield "recall", bool(hits), f"{row['kind']} at {row['sites'][0]['path']}:{row['sites'][0]['start']}"
    yield f"recall:{row['kind']}", bool(hits), ""
    is_surfaced = any(is_at(f, site) for f in audit.get("findings", []) for site in row["sites"])
    yield "surfaced", is_surfaced, row["kind"]
    yield "silent", is_full and not is_surfaced, row["kind"]
    if hits:
        kinds = {site["kind"] for site in row["sites"]}
        accepted = kinds | EPOCH_KINDS if kinds & EPOCH_KINDS else kinds
        yield "right_rule", any(kind_of(f) in accepted for f in hits), describe(hits[0])
        graded_s = any(f["tier"] == "S" for f in hits)
        if kinds <= MILD_KINDS:
            yield "mild_graded_s", graded_s, describe(hits[0])
        elif row["kind"] not in MILD_KINDS:
            yield "tier_s", graded_s, describe(hits[0])
    for finding in found:
        yield "extra_findings", finding not in hits, describe(finding)


def gap_marks(row: Row, audit: Row) -> Iterator[Mark]:
    found = [(kind_of(f), f) for f in asserted(audit)]
    for kind in sorted({gap["kind"] for gap in row["findings"]}):
        paths = {gap["path"] for gap in row["findings"] if gap["kind"] == kind}
        # A name that is imported from a module which lacks it is reported as a missing module.
        accepted = {kind, "missing-module"} if kind == "missing-name" else {kind}
        of_kind = (f for f in audit.get("findings", []) if kind_of(f) in accepted)
        hits = [f for f in of_kind if kind not in SITED_KINDS or where(f)["path"] in paths]
        what = f"{kind} in {', '.join(sorted(map(str, paths)))}"
        yield "recall", any(f["confidence"] != "low" for f in hits), what
        yield "surfaced", bool(hits), what
    innocent = {(spot.get("kind"), spot["path"], spot["line"]) for spot in row["lookalikes"]}
    real = {(gap["kind"], gap["path"], gap["line"]) for gap in row["findings"]}
    alarms = [
        f for k, f in found if k in row["absent_kinds"] or (k, where(f)["path"], where(f)["line"]) in innocent - real
    ]
    yield "false_alarms", bool(alarms), ", ".join(map(describe, alarms))


def letters(text: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text).lower())


def overlap(ours: str, labelled: str) -> bool:
    quoted, wanted = letters(ours), letters(labelled)
    width = min(30, len(wanted))
    windows = (wanted[i : i + width] for i in range(len(wanted) - width + 1))
    return len(ours) <= LONGEST_QUOTE and any(window in quoted for window in windows)


def states(claim: Row, key: str, labelled: str) -> bool:
    """Whether a claim gives the key the first value in a label such as '128 (Frappe), 4096'."""
    first = re.split(r"[ ,]", labelled)[0]

    def same(value: object) -> bool:
        try:
            return math.isclose(float(str(value)), float(first))
        except ValueError:
            return str(value).lower() == first.lower()

    return claim.get("key") == key and any(map(same, claim.get("values") or []))


def paper_marks(row: Row, audit: Row) -> Iterator[Mark]:
    paper, claims = audit.get("paper") or {}, audit.get("claims", [])
    yield "titles", letters(paper.get("title") or "") == letters(row["title"]), row["title"]
    if url := row["code_url_in_paper"]:
        first_link = (paper.get("code_urls") or [""])[0]
        yield "code_links", letters(url.split("://")[-1]) == letters(first_link.split("://")[-1]), url
    for want in row["claims"]:
        on_page = [c for c in claims if c["quote"]["page"] == want["page"]]
        quoted = [c for c in on_page if c["kind"] == want["type"] and overlap(c["quote"]["text"], want["quote"])]
        what = f"{want['type']} on page {want['page']}: {want['quote'][:60]}"
        yield "claims", bool(quoted), what
        if want["type"] == "hyperparameter" and want["value"] and want["key"] in SCORED_KEYS:
            yield "values", any(states(c, want["key"], want["value"]) for c in quoted), what
    for match in (m for m in row["verified_matches"] if m["key"] in SCORED_KEYS):
        statuses = {c["status"] for c in claims if states(c, match["key"], match["value"])}
        what = f"{match['key']} = {match['value']} at {match['path']}:{match['line']}"
        yield "matches_supported", "supported" in statuses, what
        if statuses:
            yield "false_mismatches", "contradicted" in statuses, what
    leaky_files = {gap["path"] for gap in row["findings"] if gap["rule"] == "leakage/"}
    for rule in sorted({gap["rule"] for gap in row["findings"] if gap["strength"] == "clear"}):
        fired = [f for f in asserted(audit, rule) if rule != "leakage/" or where(f)["path"] in leaky_files]
        yield "recall", bool(fired), rule


MARKERS: dict[str, Callable[[Row, Row], Iterator[Mark]]] = {
    "leakage": leakage_marks,
    "artifacts": gap_marks,
    "clinical": gap_marks,
    "papers": paper_marks,
}
