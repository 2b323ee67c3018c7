"""What a partition is to the paper, and how sure of that we are."""

import posixpath
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from reprocheck.leakage.conclusions import shares
from reprocheck.leakage.conclusions.file_names import is_same_file
from reprocheck.leakage.facts import Split
from reprocheck.leakage.heuristics import vocabulary
from reprocheck.leakage.provenance import Basis, Partition, Role
from reprocheck.leakage.scenarios import Interpretation
from reprocheck.records import Confidence
from reprocheck.repo import Codebase
from reprocheck.repo.paths import closeness


class Doubt(NamedTuple):
    confidence: Confidence
    reason: str | None = None


SURE = Doubt(Confidence.HIGH)


def some_doubt(reason: str) -> Doubt:
    return Doubt(Confidence.MEDIUM, reason)


def grave_doubt(reason: str) -> Doubt:
    return Doubt(Confidence.LOW, reason)


class Standing(NamedTuple):
    split: Split
    doubt: Doubt


_ONLY_HELD_OUT = Standing(Split.TEST, some_doubt("it acts as the test set: no other held-out data is scored"))
_BESIDE_VALIDATION = Standing(Split.TEST, grave_doubt("other held-out data is scored too, and either may be reported"))
_PREPARATORY = Standing(Split.TEST, grave_doubt("another program builds on this model, and may give the results"))
_TESTED_ELSEWHERE = grave_doubt("the repository may score a test split that we did not follow")
SIMULATED = grave_doubt("the program uses a simulator, which may give the results")
_BESIDE_SIMULATOR = Standing(Split.TEST, SIMULATED)


class Survey:
    """All the interpretations of a repository."""

    def __init__(self, codebase: Codebase, runs: list[Interpretation]) -> None:
        self.codebase = codebase
        self.runs = runs
        self._testers = {
            run.scenario.entry
            for run in runs
            if not run.scenario.open and any(is_test(part) for part in run.seen.scored)
        }
        self._folders_that_train = {_top_folder(run.scenario.entry) for run in runs if run.seen.trains} - {""}
        self._validators = {run.scenario.entry for run in runs if any(_may_validate(run, p) for p in _partitions(run))}

    def is_blind(self) -> bool:
        """Whether a model is trained, and nothing that it is scored on was recognised as held out."""
        scored = (part for run in self.runs for part in run.seen.traces)
        return any(run.seen.trains for run in self.runs) and not any(part.role.is_held_out for part in scored)

    def is_only_imported(self, entry: str) -> bool:
        """Whether documented commands use a program's file, and none of them starts it."""
        documented = [run for run in self.runs if run.scenario.command]
        users = {run.scenario.entry for run in documented if entry in run.trail.reached}
        return bool(users) and all(run.scenario.entry != entry for run in documented)

    def adapts(self, run: Interpretation) -> bool:
        """Whether this program, in some way of running it, takes the gradient of a loss on test rows."""
        same = (other for other in self.runs if other.scenario.entry == run.scenario.entry and not other.uncalled)
        return any(is_test(part) for other in same for part in other.seen.descended.values())

    def standing(self, run: Interpretation, part: Partition, *, in_folds: bool = False) -> Standing | None:
        """None for a partition that results are not reported on: training rows, or validation beside a test set."""
        standing = self._in_its_program(run, part, in_folds=in_folds)
        if standing and _is_own_cut(part) and not in_folds and part not in run.seen.reported and self._prepares(run):
            return _PREPARATORY
        return standing

    def _prepares(self, run: Interpretation) -> bool:
        """Whether another program goes on from this one's weights, or only imports it, to train something else."""
        entry = run.scenario.entry
        # A program that nothing calls, or that the documented ones only import, is already graded for that.
        may_be_library = not (run.scenario.command or run.uncalled or self.is_only_imported(entry))
        trainers = (other for other in self.runs if other.seen.trains and not other.uncalled)
        return any(
            (may_be_library and entry in other.trail.reached)
            or any(is_same_file(*pair) for pair in product(run.seen.saved, other.seen.restored))
            for other in trainers
            if not _shares_choices(run, other)
        )

    def _in_its_program(self, run: Interpretation, part: Partition, *, in_folds: bool) -> Standing | None:
        if part.basis is Basis.SCORE_NAME:
            return self._of_named_score(run) if part.role is Role.TEST else None
        if is_test(part):
            is_spare = shares.spares_other_rows(self.runs, run, part)
            if not is_spare and part.basis is Basis.NAME and _is_cut_by_hand(part) and self.has_simulator(run):
                return _BESIDE_SIMULATOR
            return None if is_spare else Standing(Split.TEST, doubt_about(run, part))
        if not part.role.is_held_out or any(source.basis > Basis.NAME for source in _training_sources(part)):
            return None
        if _is_drawn_from_test_set(run, part):
            return Standing(Split.TEST, some_doubt("it is drawn from the test set, which is then scored whole"))
        if self._has_tester_near(run) or run.uncalled or run.scenario.open:
            return None
        if part in run.seen.provisional:
            return self._of_provisional(run, part)
        return self._without_test_set(run, part, in_folds)

    def standing_when_contaminated(self, run: Interpretation, part: Partition, *, by_labels: bool) -> Standing | None:
        """A splitter's held-out part is scored to be reported, unless its own program has a test set too.

        That holds even for a part of a training file, when labels have leaked into it.
        """
        standing = self.standing(run, part)
        if standing or part.basis is not Basis.SPLIT or not part.role.is_held_out or _has_test_set(run):
            return standing
        is_of_training_file = any(source.basis > Basis.NAME for source in _training_sources(part))
        return _ONLY_HELD_OUT if part in run.seen.scored and (by_labels or not is_of_training_file) else None

    def _of_provisional(self, run: Interpretation, part: Partition) -> Standing | None:
        """A library's splitter calls it "test" whatever it is for, so we must see that it gives the result."""
        has_other_test = _has_test_set(run) and not any(map(is_test, part.lineage()))
        is_final = shares.gives_the_result(run, part) and not has_other_test and not self._testing_scripts(run)
        return _ONLY_HELD_OUT if is_final else None

    def _of_named_score(self, run: Interpretation) -> Standing:
        untraced = "its data could not be traced: only a name says that it is a test score"
        if run.uncalled or run.scenario.entry in self._validators:
            return Standing(Split.TEST, grave_doubt(untraced))
        return Standing(Split.TEST, some_doubt(f"{untraced}, and the program has no sign of validation data"))

    def _without_test_set(self, run: Interpretation, part: Partition, in_folds: bool) -> Standing | None:
        is_cut_by_hand = part.basis is Basis.NAME and _is_cut_by_hand(part)
        is_home_made = part.basis is Basis.SPLIT or part.role is not Role.VALIDATION or is_cut_by_hand or in_folds
        is_a_split = part.basis is Basis.SPLIT or (part in run.seen.scored and run.seen.trains)
        if is_home_made and is_a_split and not _has_test_set(run):
            if part.role is Role.HELD_OUT and part.basis is not Basis.SPLIT:
                if any(other.role is Role.VALIDATION for other in run.seen.scored):
                    return _BESIDE_VALIDATION
                if _scores_other_rows(run, part):
                    return None
            if part in run.seen.reported or not self._testing_scripts(run):
                # Rows that were cut from nothing may be the simulator's own rollouts.
                is_cut = part.basis is Basis.SPLIT or _is_cut_by_hand(part)
                return _BESIDE_SIMULATOR if is_cut and self.has_simulator(run) else _ONLY_HELD_OUT
        if part.basis >= Basis.LOAD and part.role is Role.VALIDATION:
            doubt = some_doubt("we saw no test split being scored")
            return Standing(Split.PUBLISHED_VALIDATION, _TESTED_ELSEWHERE if self._may_test(run, part) else doubt)
        return None

    def _may_test(self, run: Interpretation, validation: Partition) -> bool:
        """Whether a test file is named beside the validation file, or the testing scripts load no validation data."""
        same = (part for one in self.runs if one.scenario.entry == run.scenario.entry for part in _partitions(one))
        files = (part for part in same if part.basis is Basis.FILE and part.at.path == validation.at.path)
        scripts = set(self._testing_scripts(run))
        loaded = (part for one in self.runs if one.scenario.entry in scripts for part in _partitions(one))
        tests_on_it = any(part.role is Role.VALIDATION for part in loaded)
        return not tests_on_it and (bool(scripts) or any(map(is_test, files)))

    def _has_tester_near(self, run: Interpretation) -> bool:
        """Whether this program, or one in the same part of the repository, scores what is plainly a test set."""
        entry = run.scenario.entry
        others = (one for one in self._testers if "/" in entry or _top_folder(one) not in self._folders_that_train)
        return any(closeness(entry, other) >= min(entry.count("/"), other.count("/"), 1) for other in others)

    def has_simulator(self, run: Interpretation) -> bool:
        used = (module for path, module in self.codebase.modules.items() if path in run.trail.reached)
        packages = {one.module.partition(".")[0] for module in used for one in module.imports}
        return not packages.isdisjoint(vocabulary.listed("simulators"))

    def _testing_scripts(self, run: Interpretation) -> list[str]:
        """The other programs that may score data that they are given, which we would know nothing about."""
        others = (entry.path for entry in self.codebase.entries if entry.path != run.scenario.entry)
        return [path for path in others if vocabulary.says(posixpath.basename(path), "testing_scripts")]


def _is_cut_by_hand(part: Partition) -> bool:
    return any(parent.is_portion for parent in part.parents)


def _is_own_cut(part: Partition) -> bool:
    """Whether the authors held these rows out themselves: with a splitter, or under another name than "test"."""
    is_published = any(source.basis >= Basis.LOAD and source.role.is_held_out for source in part.lineage())
    return not is_published and (part.basis is Basis.SPLIT or part.role is not Role.TEST)


def _shares_choices(run: Interpretation, other: Interpretation) -> bool:
    """Whether the two are one program, or two ways into one training routine."""
    return run.scenario.entry == other.scenario.entry or not run.seen.choices.keys().isdisjoint(other.seen.choices)


def _top_folder(path: str) -> str:
    return posixpath.dirname(path).partition("/")[0]


def is_test(part: Partition) -> bool:
    return part.role is Role.TEST and not _training_sources(part)


def doubt_about(run: Interpretation, test: Partition) -> Doubt:
    """To be sure, we must have seen a load or a splitter."""
    if test in run.seen.misfiled:
        return grave_doubt("the code keeps validation data under the key `test`, and this table may be that one")
    if test in run.seen.guessed and not test.parents:
        return some_doubt("a call asks for the test split, but we did not see it loaded")
    basis = max(source.basis for source in test.lineage() if source.role is Role.TEST)
    return SURE if basis > Basis.NAME else some_doubt("only its name says that this is the test set")


def has_training_set(run: Interpretation) -> bool:
    return any(part.role is Role.TRAIN for part in run.seen.scored | run.seen.trained_on)


def _is_drawn_from_test_set(run: Interpretation, part: Partition) -> bool:
    """Rows that are taken back out of a mixture with training rows may be any of them."""
    sources = part.lineage()[1:]
    is_mixed = any(source.role is Role.TRAIN for source in sources)
    return not is_mixed and any(is_test(source) and source in run.seen.scored for source in sources)


def _scores_other_rows(run: Interpretation, part: Partition) -> bool:
    """Whether rows from a file of their own are scored too, beside these and the training rows."""
    training = (other for other in run.seen.scored | run.seen.trained_on if other.role is Role.TRAIN)
    known = {source for other in (part, *training) for source in other.lineage()}
    others = (other for other in run.seen.scored & run.seen.judged if other.basis >= Basis.LOAD)
    return has_training_set(run) and any(o.role is Role.POOLED and known.isdisjoint(o.lineage()) for o in others)


def _partitions(run: Interpretation) -> Iterator[Partition]:
    yield from run.seen.partitions.values()


def _has_test_set(run: Interpretation) -> bool:
    """A word that nothing loads, or a name on nothing, is no test set."""
    tests = (part for part in _partitions(run) if is_test(part) and part not in run.seen.unloaded)
    return any(
        p.basis > Basis.NAME or p in run.seen.predicted or any(not source.members for source in p.parents)
        for p in tests
    )


def _may_validate(run: Interpretation, part: Partition) -> bool:
    return part.role in (Role.VALIDATION, Role.HELD_OUT) and part not in run.seen.unloaded


def _training_sources(part: Partition) -> list[Partition]:
    """The training data that a partition was cut from, if it was cut from nothing else."""
    was_cut = part.basis < Basis.LOAD and all(parent.role is Role.TRAIN for parent in part.parents)
    return part.parents if was_cut else []
