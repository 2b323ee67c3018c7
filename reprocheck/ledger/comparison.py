"""Gathers what each run of an experiment says to one stated value, and what else the paper says of that setting."""

from dataclasses import replace
from functools import cached_property

from reprocheck.cues import spaced
from reprocheck.inventory.run_values import widths
from reprocheck.inventory.settings import Hyperparameter, Strength
from reprocheck.inventory.setups import Setup
from reprocheck.ledger.answers import Answer, answer, is_stated, rank
from reprocheck.ledger.named_values import values_named
from reprocheck.ledger.naming import mentions
from reprocheck.ledger.pairing import Pairer, Pairing
from reprocheck.paper.claims import subjects
from reprocheck.paper.claims.readings import CUES, is_known
from reprocheck.records import Claim, ClaimStatus, Qualifier
from reprocheck.records.run import Provenance

# A program that only scores says nothing of these.
_OF_TRAINING = ("batch_size", "seeds")


class ValueComparison:
    """`values` are those that each paired run has for the claim's setting."""

    def __init__(self, claim: Claim, pairer: Pairer) -> None:
        self.claim = claim
        self.key = claim.key or ""
        self.pairer = pairer
        self.inventory = pairer.inventory
        self.pairing = pairer.of(claim)
        self.values = {setup: self._values_of(setup) for setup in self.pairing.setups}
        for label in self.pairing.subject.labels:
            self._narrow(label)

    @cached_property
    def answers(self) -> list[Answer]:
        """Those of runs that train, where any has a value. The best evidence comes first."""
        found = (answer(self.claim, setup, values, self.inventory) for setup, values in self.values.items())
        answers = [one for one in found if one and (self.key not in _OF_TRAINING or not _only_scores(one.setup))]
        earnest = [one for one in answers if not one.setup.is_aside]
        training = [one for one in earnest if _may_train(one.setup)]
        return sorted(training or earnest or answers, key=self._order)

    @cached_property
    def rivals(self) -> list[Claim]:
        """The other values that the paper gives as its own. A search that has this one is no rival."""
        others, own = self.pairer.paper.rivals(self.claim), set(self.claim.values)
        return [one for one in others if one.qualifier is not Qualifier.SEARCHED or own.isdisjoint(one.values)]

    def is_explained(self, one: Answer) -> bool:
        """Whether the paper sets the run's dataset apart, or has the run's value too and may give it for that run."""
        datasets, paper = self.pairer.datasets_of(one.setup), self.pairer.paper
        set_apart = {name for rival in self.rivals for name in rival.scope}
        if datasets and datasets <= set_apart and not self.pairing.subject.datasets:
            return True
        others, values = paper.rivals(self.claim), [value.value for value in one.values]
        alike = (other for other in others if any(is_stated(other, value) for value in values))
        unclaimed = (value for value in values if not any(is_stated(other, value) for other in others))
        return any(self._may_be_for(self.pairer.of(other), one.setup) for other in alike) or any(
            paper.prints(self.key, value) for value in unclaimed
        )

    def classes_around(self, value: Hyperparameter) -> str:
        return spaced(" ".join(self.inventory.project.codebase.definitions_around(value.at)))

    def _may_be_for(self, other: Pairing, setup: Setup) -> bool:
        """Whether a run may perform another experiment than this one."""
        ours, theirs = self.pairing.subject, other.subject
        if theirs.stage == "ablation" and ours.stage != "ablation":
            return False
        if not ours.labels or self.pairing.unplaced or theirs == ours:
            return True
        has_other_data = ours.datasets and theirs.datasets and {*ours.datasets}.isdisjoint(theirs.datasets)
        is_other_variant = ours.variant and theirs.variant and ours.variant != theirs.variant
        is_narrower = len(theirs.labels) >= len(ours.labels)
        return is_narrower and setup in other.setups and not (has_other_data or is_other_variant)

    def _values_of(self, setup: Setup) -> list[Hyperparameter]:
        if not is_known(self.key):
            return values_named(setup, self.key)
        values = setup.of(self.key)
        if self.key == "hidden_size" and not any(value.can_contradict for value in values):
            sizes = [*widths(setup.run)]
            is_plain = len({size.value for size in sizes}) == 1 and not setup.is_aside
            values += [replace(size, strength=Strength.NAMED) if is_plain else size for size in sizes]
        return values

    def _narrow(self, label: str) -> None:
        """Keeps the values that a label fits best. It may name a parameter group, a section of a file or a class."""
        fits = {value: self._fit(label, value) for found in self.values.values() for value in found}
        if best := max(fits.values(), default=0):
            is_new = label in self.pairing.unplaced
            for setup, found in self.values.items():
                self.values[setup] = [value for value in found if fits[value] == best] or ([] if is_new else found)
            self.pairing = replace(self.pairing, unplaced=tuple(one for one in self.pairing.unplaced if one != label))

    def _fit(self, label: str, value: Hyperparameter) -> float:
        """How well a label fits a value: by its own name and line, and less by the functions and file around it."""
        lines = [] if value.source is Provenance.COMMAND else self.inventory.project.codebase.lines(value.at)
        code = " ".join(lines[:1])[:300].partition("#")[0].partition("help")[0]
        own = spaced(f"{value.name} {value.context} {code}")
        around = f"{spaced(value.at.path)} {self.classes_around(value)}"
        if subjects.CUES.is_all_of("parts", label):
            return 2 * self.pairer.fit(label, own) + mentions(around, label)
        # "Learning Loss" is not what `learning_rate` is for.
        return 2 * self.pairer.fit(label, CUES.pattern("in_papers").sub("", own)) + self.pairer.fit(label, around)

    def _order(self, one: Answer) -> tuple[object, ...]:
        is_notebook, is_listed = (
            one.values[0].at.cell is not None,
            one.setup.run.script in self.inventory.project.needed,
        )
        return one.status is ClaimStatus.CLOSE, is_notebook, not is_listed, rank(one.values[0])


def _only_scores(setup: Setup) -> bool:
    return setup.is_aside and not (setup.is_trial or setup.is_example)


def _may_train(setup: Setup) -> bool:
    return bool(setup.run.recipe.trains or setup.is_spare or setup.run.command)
