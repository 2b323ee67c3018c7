"""Keeps user names, secrets and the auditor's own paths off a published page."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

MASK = "•••"

_ADVICE = re.compile(r"; (?:give|check|raise|try|download|fetch|find|please)\b.*")
_TEXT_FIELDS = {
    *("message", "condition", "caveat", "nearest", "code", "note", "text", "reason", "request"),
    *("in_code", "pairing"),
}
_SECRET_WORD = r"api[_-]?key|access[_-]?key|secret|passw(?:or)?d|pwd|credential|(?:token|auth|_key)(?![a-z])"
_SECRET_NAME = rf"[\w-]*(?:{_SECRET_WORD})[\w-]*"
_DISK = r"(?:mnt|gpfs|nfs|lustre|vol|raid|cluster|disk|data\d|ssd|hdd|tmp)\w*"
_MASKED = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        # What follows the first group is masked.
        r"(\b[a-z]:[\\/]+users[\\/]+)[^\\/'\"`]+(?=[\\/])",
        r"(://[^\s'\"?]*\?)(?!id=[\w-]+(?![\w&-]))[^\s'\")]+",
        r"((?<![\w.])(?:[a-z]:)?(?:/\w+)*?[\\/]+(?:home\d*|users?|scratch|media|people)[\\/]+)[^\\/\s'\"`]+",
        rf"((?<![\w.])/{_DISK}/)[^/\s'\"`]+(?:/[^/\s'\"`]+(?=/))?",
        r"(://)[^/\s@'\"]+(?=@)",
        r"(?<![\w.+-])()[\w.+-]+(?=@[\w-]+\.[a-z]{2,}(?:\.[a-z]+)*(?![\w(]))",
        rf"((?<![\w-])(?:{_SECRET_NAME}|key|user(?:_?name)?|entity)['\"\]]*\s*(?::\s*\w+\s*=|=|:|<-|,)\s*[rbfu]?['\"])[^'\"]{{4,}}",
        rf"((?<![\w-])--{_SECRET_NAME}[ =]|[?&](?:{_SECRET_NAME}|key|sig)=)[^\s'\"&$]+",
        r"(\b(?-i:[A-Z_]*(?:KEY|TOKEN|SECRET|PASSWORD))=)[^\s'\"$]+",
        rf"(^\s*{_SECRET_NAME}: +)[^\s'\"]{{6,}}$",
        r"(\bbearer +|\blogin +)[\w.~+/=-]{16,}",
        r"\b((?-i:sk-|ghp_|gho_|github_pat_|glpat-|hf_|xox[abp]-|AKIA|AIza))(?=[\w-]*[\dA-Z])[\w-]{16,}",
    )
]


@lru_cache(maxsize=1 << 14)
def redact(text: str) -> str:
    for pattern in _MASKED:
        text = pattern.sub(rf"\g<1>{MASK}", text)
    return text


def without_paths(text: str, local: Sequence[str]) -> str:
    """`local` are the references by which the auditor named files on their own machine."""
    for reference in sorted(local, key=len, reverse=True):
        text = text.replace(f"{reference}: ", "").replace(f"{reference} ", "the file ") if len(reference) > 2 else text
    # Advice to whoever ran the audit means nothing to a reader.
    return redact(_ADVICE.sub("", text))


def redact_audit(stored: dict[str, Any], local: Sequence[str]) -> None:
    """In place. The paper's own sentences are public, and stay as they are."""
    for pinned in filter(None, (stored["paper"], stored["repository"], stored["rerun"], *stored["supplements"])):
        # A link's query may be what grants access to it.
        url = pinned["url"]
        pinned.update(path=None, url=url and (url if redact(url) == url else url.partition("?")[0]))
    for gap in stored["not_checked"]:
        gap["reason"] = without_paths(gap["reason"], local)
    # Runs hold settings of every kind, and would give away findings that nobody has confirmed.
    stored["runs"] = None
    stored["commands"] = list(map(redact, stored["commands"]))
    for run in (*stored["starts"], *(run for experiment in stored["experiments"] for run in experiment["runs"])):
        run["command"] = run["command"] and redact(run["command"])
    for part in ("findings", "claims", "experiments", "readiness", "starts"):
        _redact_within(stored[part])


def _redact_within(value: object) -> None:
    if isinstance(value, dict) and value.get("source") != "paper":
        for field, item in value.items():
            if field in _TEXT_FIELDS and isinstance(item, str):
                value[field] = redact(item)
            _redact_within(item)
    elif isinstance(value, list | tuple):
        for item in value:
            _redact_within(item)
