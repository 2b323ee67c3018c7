"""What the searches of a repository return."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from reprocheck.records import Claim
from reprocheck.repo import ir
from reprocheck.repo.commands import Command


class Need(NamedTuple):
    """The line that shows why something is needed, such as a documented command."""

    at: ir.Site
    note: str = "this documented command needs it"

    @classmethod
    def of(cls, command: Command) -> "Need":
        return cls(command.at._replace(end_line=command.at.line))


@dataclass(frozen=True, kw_only=True)
class Gap:
    """Something that should be there and is not.

    `seen` says what the line `at` does with it, `others` are further lines with the same cause, and `searched` says
    where we looked. A `caveat` is why it is mild, and a `doubt` is an innocent explanation that we could not rule out.
    """

    name: str
    at: ir.Site | None
    seen: str
    others: tuple[ir.Site, ...] = ()
    searched: str = ""
    nearest: str | None = None
    need: Need | None = None
    promises: tuple[Claim, ...] = ()
    withheld: Claim | None = None
    caveat: str | None = None
    doubt: str | None = None


def merged(gaps: Iterable[Gap], cause: Callable[[Gap], Hashable]) -> list[Gap]:
    """The first gap with each cause, which gains the lines and the promises of the rest."""
    found: dict[Hashable, Gap] = {}
    for gap in gaps:
        first = found.setdefault(cause(gap), gap)
        sites = dict.fromkeys(at for at in (*first.others, gap.at, *gap.others) if at and at != first.at)
        promises = dict.fromkeys((*first.promises, *gap.promises))
        found[cause(gap)] = replace(first, others=tuple(sites), promises=tuple(promises))
    return list(found.values())


@dataclass(frozen=True)
class Holding:
    """Whether the repository has something, or a way to get it. With a `doubt`, we cannot tell that it has not.

    It `is_likely` when the doubt is a sign of the thing itself. That supports no claim, and it accuses nobody.
    """

    is_there: bool
    how: str
    at: ir.Site | None = None
    doubt: str | None = None
    is_likely: bool = False

    @classmethod
    def likely(cls, searched: str, sign: str) -> "Holding":
        return cls(False, searched, doubt=sign, is_likely=True)

    @property
    def may_be_there(self) -> bool:
        return self.is_there or self.is_likely
