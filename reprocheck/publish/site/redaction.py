"""Keeps user names, secrets and the auditor's own paths off a published page."""

import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import PurePath
from typing import Any

from reprocheck.records import Audit, Finding
from reprocheck.sources.credentials import without_credentials

_MASK = "•••"

_ADVICE = re.compile(r"[;:] (?:give|check|raise|try|download|fetch|find|please|clone|save|run OCR)\b.*")
_AN_INPUT = re.compile(r"the paper|the repository|supplement \d+")
# In the reason for a failure: another program's own words, a quoted name, or what looks like a link, host or path.
_TELLTALE = re.compile(
    r"(?:(?<=git failed)|(?<=crashed on it)|(?<=private address)) \(.*\)|(?<=the host) \S+(?<![;,])(?=;|$)"
    r"|(?P<name>(?<!\w)'[^']*'|[^\s(]*(?:[/\\]|\w\.[^\W\d]|\d\.\d+\.\d)[^\s)]*(?<![:;,.]))"
)
_TEXT_FIELDS = {
    *("message", "condition", "caveat", "nearest", "code", "note", "text", "reason", "request"),
    *("in_code", "pairing", "searched"),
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
        text = pattern.sub(rf"\g<1>{_MASK}", text)
    return text


def public_failure(text: str, references: Sequence[str]) -> str:
    """Why an input could not be used, without its name. `references` are how the auditor named the inputs."""
    names = {name for given in references for name in (without_credentials(given), PurePath(given).name) if name}
    for name in sorted(names, key=len, reverse=True):
        text = re.sub(rf"(?<!\S){re.escape(name)}(?:(: )| (?=is |has |cannot ))", _in_place_of_name, text)
    text = _TELLTALE.sub(lambda found: _MASK if found["name"] else "", _ADVICE.sub("", text))
    return redact(re.sub(r"^(?=is |has |cannot |holds |took )", "it ", text.removeprefix(f"{_MASK}: ")))


def _in_place_of_name(found: re.Match[str]) -> str:
    return "" if found[1] else "the file "


def public_gap(what: str, reason: str, references: Sequence[str]) -> str:
    """The reason, less any advice to whoever ran the audit, which means nothing to a reader."""
    return public_failure(reason, references) if _AN_INPUT.fullmatch(what) else redact(_ADVICE.sub("", reason))


def redacted_audit(audit: Audit, references: Sequence[str], original: Audit | None = None) -> Audit:
    """The audit as it may be published. It keeps its seal only if it differs from `original` in local paths alone."""
    stored = audit.model_dump()
    _redact_stored(stored, references)
    safe, sealed = Audit.model_validate(stored), original or audit
    parts = ("tier", "findings", "claims", "experiments", "not_checked", "commands", "verification_path", "readiness")
    is_intact = all(getattr(safe, part) == getattr(sealed, part) for part in parts)
    pins = (
        (safe.paper, sealed.paper),
        (safe.repository, sealed.repository),
        *zip(safe.supplements, sealed.supplements, strict=True),
    )
    is_intact &= all(now.url == before.url for now, before in pins if now and before)
    return safe if is_intact else safe.model_copy(update={"seal": None})


def _redact_stored(stored: dict[str, Any], references: Sequence[str]) -> None:
    """Redacts a dumped audit in place. The paper's own sentences are public, and stay as they are."""
    for pinned in filter(None, (stored["paper"], stored["repository"], stored["rerun"], *stored["supplements"])):
        # A link's query may be what grants access to it.
        url = pinned["url"]
        pinned.update(path=None, url=url and (url if redact(url) == url else url.partition("?")[0]))
    for gap in stored["not_checked"]:
        gap["reason"] = public_gap(gap["what"], gap["reason"], references)
    # Runs hold settings of every kind, and would give away findings that nobody has confirmed.
    stored["runs"] = None
    # With no repository, they name a link that failed.
    stored["commands"] = list(map(redact, stored["commands"])) if stored["repository"] else []
    for run in (*stored["starts"], *(run for experiment in stored["experiments"] for run in experiment["runs"])):
        run["command"] = run["command"] and redact(run["command"])
    for part in ("findings", "claims", "experiments", "readiness", "starts"):
        _redact_within(stored[part])


def redacted_finding(finding: Finding) -> Finding:
    stored = finding.model_dump()
    _redact_within(stored)
    return Finding.model_validate(stored)


def _redact_within(value: object) -> None:
    if isinstance(value, dict) and value.get("source") != "paper":
        for field, item in value.items():
            if field in _TEXT_FIELDS and isinstance(item, str):
                value[field] = redact(item)
            _redact_within(item)
    elif isinstance(value, list | tuple):
        for item in value:
            _redact_within(item)
