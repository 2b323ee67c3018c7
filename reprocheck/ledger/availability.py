"""Checks that what is said to be available is there, and that each dataset has code."""

import re

from reprocheck.cues import Cues, spaced
from reprocheck.inventory import Inventory
from reprocheck.inventory.outputs import is_output
from reprocheck.ledger.naming import mentions, parts_of, spelled
from reprocheck.ledger.peers import Peers
from reprocheck.ledger.verdict import Verdict, not_checkable, unsupported
from reprocheck.records import Claim, ClaimStatus
from reprocheck.repo import ir

_README = Cues("inventory/readme")


def judge_availability(claim: Claim, peers: Peers, inventory: Inventory) -> Verdict:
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
    """A paper may put its data or weights in an archive. They are owed here only when promised with the code."""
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


def judge_dataset(claim: Claim, peers: Peers, inventory: Inventory) -> Verdict:
    if claim.key != "data" or not claim.values:
        return not_checkable("it cannot be told from the code")
    name, project = str(claim.values[0]), inventory.project
    if not project.code_files:
        return not_checkable("there is no code")
    whole, *fragments = _spellings(name)
    if at := _in_runs(whole, inventory):
        return Verdict(ClaimStatus.SUPPORTED, f"a run loads {name}", (at,))
    if at := _in_code(whole, inventory):
        if not _can_load(whole, at, inventory):
            return Verdict(ClaimStatus.NOT_CHECKABLE, f"{name} is named only where no run can load it", (at,))
        return Verdict(ClaimStatus.SUPPORTED, f"the code names {name}", (_usable(whole, inventory) or at,))
    if path := _in_data(whole, inventory):
        return Verdict(ClaimStatus.SUPPORTED, f"the repository has {path}")
    for fragment in fragments:
        if (at := _in_code(fragment, inventory)) or _in_data(fragment, inventory):
            return Verdict(ClaimStatus.NOT_CHECKABLE, f"`{fragment}` may or may not stand for it", (at,) if at else ())
    for passage in project.passages:
        if mentions(passage.text, name) and _README.has("explains_use", passage.section) and "|" not in passage.text:
            return not_checkable("the README's instructions name it, so the code may know it by another name")
    return unsupported(f"no script, configuration or documented command names {name}")


def _in_runs(name: str, inventory: Inventory) -> ir.Site | None:
    pattern = spelled(name)
    for run in inventory.reach.own:
        for loaded in (*run.recipe.of("dataset"), *run.recipe.of("data_path")):
            if loaded.location and pattern.search(str(loaded.value)):
                return ir.Site.of(loaded.location)
    return None


def _usable(name: str, inventory: Inventory) -> ir.Site | None:
    """Where a name or a string holds it, in code that may run. Comments do not count."""
    pattern, reach = spelled(name), inventory.reach
    for module in (module for module in inventory.project.own_modules if any(map(pattern.search, module.words))):
        for node in module.nodes:
            word = node.value if isinstance(node, ir.Const) else getattr(node, "name", None)
            if isinstance(word, str) and pattern.search(word) and (reach.may_run(node.at) or not reach.programs):
                return node.at._replace(end_line=node.at.line)
    return None


def _can_load(name: str, at: ir.Site, inventory: Inventory) -> bool:
    """A configuration, a shell script, a command or a file's own name may choose a dataset too."""
    is_code = at.path in inventory.project.codebase.modules and not spelled(name).search(at.path)
    return not is_code or _usable(name, inventory) is not None


def _in_code(name: str, inventory: Inventory) -> ir.Site | None:
    if at := inventory.project.search.text(spelled(name)):
        return at
    commands = (
        command
        for command in inventory.project.codebase.documented_commands
        if command.at.path in inventory.project.scope.files
    )
    return next((command.at for command in commands if mentions(" ".join(command.arguments), name)), None)


def _in_data(name: str, inventory: Inventory) -> str | None:
    named = filter(spelled(name).search, inventory.project.data_files)
    return next((path for path in named if not is_output(path)), None)


def _spellings(name: str) -> list[str]:
    """Code shortens a name to its longest word, its first, or its initials."""
    words = [word for word in parts_of(spaced(name)) if not word.isdigit()]
    initials = "".join(word[0] for word in words)
    return list(
        dict.fromkeys([name, *(word for word in words if len(word) > 2), *([initials] if len(words) > 1 else [])])
    )
