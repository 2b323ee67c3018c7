"""Finds the parts of a method that a README says are held back."""

from collections.abc import Iterator

from reprocheck.cues import spaced
from reprocheck.inventory.gap import Gap
from reprocheck.inventory.project import Project
from reprocheck.inventory.promises import is_pending, plain
from reprocheck.records import Claim, ClaimKind
from reprocheck.repo import ir
from reprocheck.repo.credits import letters
from reprocheck.repo.readme import CUES, Passage


def held_back(project: Project) -> Iterator[Gap]:
    """A sentence is stale once the code defines something of that name."""
    defined = [
        letters(node.name)
        for module in project.own_modules
        for node in module.nodes
        if isinstance(node, ir.Function | ir.Class)
    ]
    for passage in project.readme.passages if project.readme and project.code_files else ():
        if part := _part_in(passage):
            words = [letters(word) for word in spaced(part).split() if not CUES.is_all_of("not_a_name", word)]
            if len(words) < 2 or not any(all(word in name for word in words) for name in defined):
                claim = Claim.of(ClaimKind.AVAILABILITY, passage.quote, "component", ("promised",), (part,))
                searched = "no function or class is named for it"
                yield Gap(
                    name=part, at=passage.at, seen=f"the {part} is held back here", searched=searched, promises=(claim,)
                )


def _part_in(passage: Passage) -> str | None:
    text = CUES.pattern("condition").sub("", plain(passage))
    for clause in () if passage.is_code else CUES.pattern("clause_break").split(text):
        is_listed = is_pending(passage) and CUES.has("releases", clause)
        if (is_listed or CUES.has("holds_back", clause)) and (part := CUES.pattern("component").search(clause)):
            return None if CUES.has("an_extra", clause) else part[0]
    return None
