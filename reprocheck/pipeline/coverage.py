"""Says how much of each rule family's work was done, and what was left out."""

import posixpath
from typing import TypeAlias

from reprocheck.checks import Facts, Rule
from reprocheck.checks.clinical import is_nhanes
from reprocheck.cues import spaced
from reprocheck.inventory.project import FILES
from reprocheck.records import ClaimKind, Coverage, NotChecked
from reprocheck.repo.languages import Unparsed, unparsed
from reprocheck.repo.ownership import Owner
from reprocheck.sources.snapshot import SUBMODULE, UNOPENED

NO_TEST_SET = NotChecked(
    what="which data is the test set", reason="a model is fitted, but we saw no held-out data scored"
)
NO_PAPER = NotChecked(what="whether the code agrees with the paper", reason="no paper was given")

_Extent: TypeAlias = tuple[Coverage, list[NotChecked]]


def cover(facts: Facts, rules: list[Rule]) -> tuple[dict[str, Coverage], tuple[NotChecked, ...]]:
    coverage, not_checked = {}, list(facts.inventory.project.codebase.snapshot.not_checked)
    for family in dict.fromkeys(rule.family for rule in rules):
        extent, gaps = _FAMILIES[family](facts)
        own = [rule for rule in rules if rule.family == family]
        if unmatched := _patterns(facts, own):
            nothing_ran = facts.matches.failure and all(rule.patterns for rule in own)
            extent = Coverage.NONE if nothing_ran else Coverage.PARTIAL
        coverage[family] = extent
        not_checked += gaps + unmatched
    return coverage, tuple(dict.fromkeys(not_checked))


def _patterns(facts: Facts, rules: list[Rule]) -> list[NotChecked]:
    matching = [rule.id for rule in rules if rule.patterns]
    if matching and facts.matches.failure:
        return [NotChecked(what=", ".join(matching), reason=facts.matches.failure)]
    return list(facts.matches.not_checked) if matching else []


def _unparsed(facts: Facts) -> tuple[list[NotChecked], bool]:
    """The code that was not parsed, and whether that could hide something."""
    project = facts.inventory.project
    codebase = project.codebase
    others = unparsed({path: codebase.code_size(path) for path in project.code_files})
    gaps = [codebase.unread[path] for path in project.unread]
    gaps += [gap for path, gap in sorted(codebase.unread_settings.items()) if path in project.scope.files]
    gaps += _unopened(facts)
    hides_code = any(gap.reason == SUBMODULE for gap in codebase.snapshot.not_checked)
    return [*map(_other_language, others), *gaps], bool(gaps) or hides_code or any(other.matters for other in others)


def _unopened(facts: Facts) -> list[NotChecked]:
    """The archives that may hold code: a deposit's unless named for data, and a repository's if named for code."""
    project = facts.inventory.project
    listed = {gap.what: gap for gap in project.codebase.snapshot.not_checked if gap.reason.startswith(UNOPENED)}
    for path in project.named("archive"):
        if project.is_own(path) and FILES.has("code_place", spaced(posixpath.basename(path))):
            listed.setdefault(path, NotChecked(what=path, reason=f"{UNOPENED} (it is inside the repository)"))
    return [gap for path, gap in listed.items() if not FILES.has("data_place", spaced(path)) or "code" in path.lower()]


def _leakage(facts: Facts) -> _Extent:
    codebase, scope = facts.inventory.project.codebase, facts.inventory.project.scope
    listed, is_partial = _unparsed(facts)
    unfinished = [(path, gap) for path, gap in facts.leakage.unfinished if path in scope.files]
    listed += [gap for _, gap in unfinished]
    listed += facts.splits.not_checked
    if not scope.files.intersection(codebase.modules):
        return Coverage.NONE, listed or [NotChecked(what="leakage", reason="there is no Python or R code to analyse")]
    if not any(entry.path in scope.files for entry in codebase.entries):
        reason = "no script or notebook runs this code, so its functions were read only one by one"
        return Coverage.PARTIAL, [*listed, NotChecked(what="leakage across functions", reason=reason)]
    is_own = facts.inventory.project.is_own
    unseen = [NO_TEST_SET] if facts.leakage.trains_without_test_set else []
    unseen += [
        NotChecked(what=f"the choice at {choice.at.location()}", reason=choice.doubt or "")
        for choice in facts.leakage.unsettled
        if any(map(is_own, choice.entries))
    ]
    listed += unseen
    is_partial |= bool(unseen) or any(codebase.ownership.of(path) is Owner.AUTHORS for path, _ in unfinished)
    return Coverage.PARTIAL if is_partial else Coverage.FULL, listed


def _other_language(other: Unparsed) -> NotChecked:
    share = f"{other.share:.0%}" if other.share >= 0.005 else "under 1%"
    files = "1 file" if other.files == 1 else f"{other.files} files"
    return NotChecked(
        what=f"code in {other.language} ({files}, {share} of the code)", reason="only Python and R are parsed"
    )


def _artifact(facts: Facts) -> _Extent:
    if facts.inventory.holding("code").doubt:
        reason = "we saw none, but some may be where we could not look"
        return Coverage.PARTIAL, [NotChecked(what="whether there is any code", reason=reason)]
    return _as_far_as_parsed(facts)


def _mismatch(facts: Facts) -> _Extent:
    if facts.paper is None:
        return Coverage.NONE, []
    if not facts.inventory.project.code_files:
        return Coverage.NONE, [NotChecked(what=NO_PAPER.what, reason="there is no code")]
    extent, gaps = _as_far_as_parsed(facts)
    has_results = any(claim.kind is ClaimKind.RESULT and claim.id in facts.ledger.judged for claim in facts.claims)
    gaps += facts.inventory.outputs.not_checked if has_results else ()
    return Coverage.PARTIAL if facts.paper.not_checked else extent, gaps


def _as_far_as_parsed(facts: Facts) -> _Extent:
    listed, is_partial = _unparsed(facts)
    return Coverage.PARTIAL if is_partial else Coverage.FULL, listed


def _clinical(facts: Facts) -> _Extent:
    if facts.inventory.study.is_unfinished:
        return Coverage.NONE, [NotChecked(what="the survey design", reason="the code is nested too deeply to follow")]
    return _as_far_as_parsed(facts) if is_nhanes(facts) else (Coverage.FULL, [])


def _custom(facts: Facts) -> _Extent:
    return Coverage.FULL, []


_FAMILIES = {
    "leakage": _leakage,
    "artifact": _artifact,
    "mismatch": _mismatch,
    "clinical": _clinical,
    "custom": _custom,
}
