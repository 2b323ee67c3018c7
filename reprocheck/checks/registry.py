"""What a rule is given, what it returns, and the list of all rules."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self, TypeAlias

from reprocheck.inventory import Inventory
from reprocheck.leakage.facts import Fact, Leakage, Reach
from reprocheck.ledger import Ledger
from reprocheck.patterns import Matches
from reprocheck.records import Claim, Confidence, InputError, Tier
from reprocheck.repo import ir
from reprocheck.splits import Splits

if TYPE_CHECKING:
    from reprocheck.paper import Document


@dataclass(frozen=True)
class Facts:
    leakage: Leakage
    inventory: Inventory
    matches: Matches
    ledger: Ledger
    paper: Document | None
    splits: Splits

    @property
    def claims(self) -> Sequence[Claim]:
        return self.ledger.claims


@dataclass(frozen=True, kw_only=True)
class Evidence:
    """One occurrence of a rule's fault. `at_most` and `caveat` lower it below the rule's tier, and say why.

    `subject` tells it from the rule's other findings when the cited lines do not. Those that share a `cause` are
    shown as one. A `headline` stands in for the rule's summary, where that would claim too much.
    """

    at: ir.Site | None
    trace: tuple[tuple[ir.Site, str], ...] = ()
    confidence: Confidence = Confidence.HIGH
    condition: str | None = None
    caveat: str | None = None
    at_most: Tier = Tier.S
    headline: str | None = None
    detail: str | None = None
    searched: str | None = None
    nearest: str | None = None
    claims: tuple[Claim, ...] = ()
    subject: str | None = None
    cause: str | None = None
    entries: frozenset[str] = frozenset()
    is_indirect: bool = False

    @classmethod
    def of(cls, fact: Fact) -> Self:
        indirect = _INDIRECT.get(fact.reach)
        return cls(
            at=fact.at,
            trace=fact.trace,
            confidence=fact.confidence,
            condition=fact.condition,
            caveat="; ".join(filter(None, (indirect, fact.doubt))) or None,
            at_most=Tier.B if indirect else Tier.S,
            entries=fact.entries,
            is_indirect=bool(indirect),
        )


_INDIRECT = {
    Reach.IMPORTED: "the documented commands only import this file, and never run its main block",
    Reach.DORMANT: "with the shipped settings, training ends before this can stop it",
    Reach.PASSED_OVER: "the documented evaluation loads another file",
    Reach.SIDE_FIGURE: "the program also picks an epoch by validation data, and the paper may give that one's score",
    Reach.UNSEARCHED: "the score is handed to a tuner, but the repository ships no search space for it",
    Reach.OPTIONAL: "nothing that the repository ships is shown to meet the condition",
    Reach.UNCALLED: "no script or notebook is shown to reach this code",
}

Check: TypeAlias = Callable[[Facts], Iterator[Evidence]]


@dataclass(frozen=True)
class Rule:
    """`about` lists the keys of the selection-protocol claims that speak of the same choice.

    `patterns` are the facts that it needs from Semgrep.
    """

    id: str
    tier: Tier
    check: Check
    about: tuple[str | None, ...] = ()
    patterns: tuple[str, ...] = ()
    needs_paper: bool = False

    @property
    def family(self) -> str:
        return self.id.partition("/")[0]

    @property
    def summary(self) -> str:
        return (self.check.__doc__ or "").partition("\n")[0]

    @property
    def sections(self) -> dict[str, str]:
        """The rest of the docstring, by heading."""
        _, *parts = re.split(r"^([A-Z][a-z ]+):\s", inspect.getdoc(self.check) or "", flags=re.MULTILINE)
        return {heading: text.strip("\n") for heading, text in zip(parts[::2], parts[1::2], strict=True)}

    @property
    def request(self) -> str:
        return " ".join(self.sections["To settle it"].split())


RULES: dict[str, Rule] = {}


def rule(
    id: str,
    tier: Tier,
    about: tuple[str | None, ...] = (),
    *,
    patterns: tuple[str, ...] = (),
    needs_paper: bool = False,
) -> Callable[[Check], Check]:
    def register(check: Check) -> Check:
        RULES[id] = Rule(id, tier, check, about, patterns, needs_paper)
        return check

    return register


def choose_rules(select: Iterable[str] = (), ignore: Iterable[str] = (), extra: Iterable[Rule] = ()) -> list[Rule]:
    """The rules that these names of rules and families leave, worst tier first."""
    known = RULES | {rule.id: rule for rule in extra}
    wanted, unwanted = _named(select, known) or set(known), _named(ignore, known)
    if wanted <= unwanted:
        raise InputError("--ignore leaves no rule to run; ignore fewer")
    return sorted((known[id] for id in wanted - unwanted), key=lambda rule: (rule.tier.rank, rule.id))


def _named(names: Iterable[str], known: Iterable[str]) -> set[str]:
    found: set[str] = set()
    names = [names] if isinstance(names, str) else names
    for name in (part.strip().rstrip("/") for listed in names for part in listed.split(",")):
        matching = {id for id in known if name in (id, *id.split("/"))}
        if not matching:
            raise InputError(f"{name!r} is no rule or family of rules; `reprocheck rules` lists them")
        found |= matching
    return found
