"""Reads Semgrep packs. The metadata of a user's rule is its documentation."""

from pathlib import Path
from typing import Any, Literal, NamedTuple

from pydantic import Field, ValidationError

from reprocheck import rulebook
from reprocheck.errors import first_fault
from reprocheck.records import Confidence, InputError, Tier
from reprocheck.records.evidence import Record


class _Metadata(Record):
    tier: Literal["S", "A", "B", "C", "D"] = "C"
    confidence: str = "medium"
    why: str = "It is one of your own rules."
    request: str = "Change the cited lines, or explain why they are sound."


class _Rule(Record):
    id: str = Field(pattern=r"^[\w.-]+$")
    message: str = Field(min_length=1)
    metadata: _Metadata = Field(default_factory=_Metadata)


class UserRule(NamedTuple):
    """`id` is the name in the pack, in the family `custom`."""

    id: str
    tier: Tier
    confidence: Confidence
    summary: str
    why: str
    request: str

    @property
    def caveat(self) -> str | None:
        return "the rule's author gives it low confidence" if self.confidence is Confidence.LOW else None


class Pack(NamedTuple):
    """Semgrep's rules, by the fact that each one's matches stand for."""

    rules: tuple[tuple[str, dict[str, Any]], ...]
    user_rules: tuple[UserRule, ...]


def load_packs(folder: Path | None = None) -> Pack:
    bundled = (rule for name in rulebook.names_in("patterns") for rule in rulebook.load(name)["rules"])
    rules = [(rule.get("metadata", {}).get("fact", rule["id"]), rule) for rule in bundled]
    user_rules: dict[str, UserRule] = {}
    for name, content in rulebook.read_folder(folder) if folder else ():
        for rule in _rules_of(name, content) if rulebook.is_pack(content) else ():
            described = _described(name, rule)
            if user_rules.setdefault(described.id, described) is not described:
                raise InputError(f"{name} has a second rule called {rule['id']}; rename one")
            rules.append((described.id, rule))
    return Pack(tuple(rules), tuple(user_rules.values()))


def _rules_of(name: str, content: Any) -> list[Any]:
    if not isinstance(content["rules"], list):
        raise InputError(f"{name} is not a Semgrep pack (rules: should be a list); correct it")
    return content["rules"]


def _described(name: str, written: object) -> UserRule:
    try:
        rule = _Rule.model_validate(written)
    except ValidationError as error:
        raise InputError(f"{name} is not a Semgrep pack ({first_fault(error, 'a rule')}); correct it") from error
    about = rule.metadata
    level = about.confidence.lower()
    confidence = Confidence(level) if level in list(Confidence) else Confidence.MEDIUM
    summary = " ".join(rule.message.split()) or rule.id
    return UserRule(f"custom/{rule.id}", Tier(about.tier), confidence, summary, about.why, about.request)
