"""Checks that what is said to be available is there."""

import re

from reprocheck.cues import Cues
from reprocheck.inventory import Inventory
from reprocheck.ledger.verdict import Verdict, not_checkable, unsupported
from reprocheck.records import Claim, ClaimStatus
from reprocheck.repo import ir

_README = Cues("inventory/readme")


def judge_availability(claim: Claim, inventory: Inventory) -> Verdict:
    if not claim.is_promise:
        return not_checkable("it is declared as withheld, or as given on request")
    if claim.key == "file":
        return _file(claim, inventory)
    if claim.key == "component":
        return unsupported("no function or class is named for it")
    if claim.key == "all_results":
        return not_checkable("only a rerun can show that")
    if not is_about_repository(claim):
        return not_checkable("it is said to be elsewhere, and we did not look there")
    holding = inventory.holding(claim.key or "code", claim)
    if holding.is_there and claim.values == ("promised",) and _may_promise_more(claim, inventory):
        return not_checkable(f"{holding.how}, but the promise may be of more")
    if holding.is_there:
        return Verdict(ClaimStatus.SUPPORTED, holding.how, (holding.at,) if holding.at else ())
    return not_checkable(holding.doubt) if holding.doubt else unsupported(holding.how or "there is none")


def _may_promise_more(claim: Claim, inventory: Inventory) -> bool:
    """Whether a deferral, or the heading above it, may be of one variant of the thing."""
    location = claim.quote.location
    passage = location and inventory.project.passage_with(claim.quote.text, ir.Site.of(location))
    heading = passage.heading if passage else ""
    is_particular = heading.startswith("##") and not _README.has("general_heading", heading)
    return bool(location) and (is_particular or _README.has("only_some", claim.quote.text))


def is_about_repository(claim: Claim) -> bool:
    """Whether the repository owes what is promised. A paper's data or weights must be promised with the code."""
    if claim.key == "code" or claim.quote.source == "readme":
        return True
    text = claim.quote.text
    return (
        _README.has("with_the_code", text) and not _README.has("file_host", text) and len(re.findall("://", text)) < 2
    )


def _file(claim: Claim, inventory: Inventory) -> Verdict:
    if stub := next((gap for gap in inventory.stubs if claim in gap.promises), None):
        return unsupported(f"{stub.name} is empty")
    if gap := next((gap for gap in inventory.files.absent if claim in gap.promises), None):
        return not_checkable(gap.doubt) if gap.doubt else unsupported(gap.searched)
    file = next(file for file in inventory.files.named if file.claim == claim)
    if not file.is_in_place:
        return not_checkable(f"the repository has {file.found}, which may or may not be the one meant")
    return Verdict(ClaimStatus.SUPPORTED, f"the repository has {file.found}")
