"""Compares a value that a paper states with those that the runs of its experiment use."""

from dataclasses import dataclass, replace
from functools import cached_property, partial

from reprocheck.cues import spaced
from reprocheck.inventory.doubts import Doubt
from reprocheck.inventory.run_values import widths
from reprocheck.inventory.settings import Hyperparameter, Strength
from reprocheck.inventory.setups import Setup
from reprocheck.ledger.agreement import Answer, answer, is_stated, rank
from reprocheck.ledger.named_values import values_named
from reprocheck.ledger.naming import mentions
from reprocheck.ledger.pairing import Pairer, Pairing
from reprocheck.ledger.verdict import NOT_PARSED, Verdict, not_checkable, shown, unsupported
from reprocheck.paper.claims import subjects
from reprocheck.paper.claims.readings import CUES, is_known
from reprocheck.records import Claim, ClaimStatus, Confidence, Qualifier
from reprocheck.records.run import Provenance

_SIZES = ("hidden_size", "embedding_size")


def judge_value(claim: Claim, pairer: Pairer) -> Verdict:
    """For a hyper-parameter, or a number of runs or folds."""
    if not pairer.inventory.project.code_files:
        return not_checkable("there is no code")
    if claim.qualifier is Qualifier.BASELINE:
        return not_checkable("the paper's value is for a baseline")
    return _Comparison(claim, pairer).verdict()


@dataclass
class _Comparison:
    claim: Claim
    pairer: Pairer

    def verdict(self) -> Verdict:
        pairing = self._pairing
        if pairing.unplaced and (self._rivals or pairing.subject.stage in ("ablation", "inference")):
            return self._told_by_value() or not_checkable(pairing.doubt)
        if not self._answers:
            is_sought = is_known(self._key) and (pairing.setups or not pairing.subject.labels)
            missing = unsupported if is_sought else not_checkable
            return missing("no run is seen to use such a setting" if pairing.setups or is_sought else pairing.how)
        agreeing = [one for one in self._answers if one.status is not ClaimStatus.CONTRADICTED]
        differing = [one for one in self._answers if one.status is ClaimStatus.CONTRADICTED]
        required = [one for one in differing if one.setup not in pairing.optional]
        if not agreeing:
            return self._difference(required or differing, is_required=bool(required))
        sure = [
            one for one in agreeing if one.values[0].strength <= Strength.BASE and one.setup not in pairing.optional
        ]
        if pairing.unplaced and (not sure or (self.claim.table and self.claim.qualifier)):
            return not_checkable(pairing.doubt)
        if self._is_one_of_many(agreeing[0]):
            return not_checkable("the paper and the code each have several values, and we cannot tell which is which")
        if not sure and (unexplained := [one for one in required if not self._is_explained(one)]):
            elsewhere = agreeing[0].values[0].at.location()
            return self._stated(unexplained).doubted(f"{elsewhere} has the paper's value", is_lead=False)
        return self._dissent(sure, required) or self._support(sure or agreeing, required)

    def _is_one_of_many(self, one: Answer) -> bool:
        """Whether a setting that many parts have, such as a temperature, may agree by chance."""
        is_vague = CUES.is_all_of("loosely_stated", self._key) and not self._pairing.subject.labels
        values = {value.value for values in self._narrowed[1].values() for value in values if value.can_contradict}
        return is_vague and bool(self._rivals) and len(values) > 1 and one.values[0].source is Provenance.CODE

    def _told_by_value(self) -> Verdict | None:
        """Runs whose only value is one that the paper gives to this experiment alone are taken to be for it."""
        if self._pairing.subject.stage in self._pairing.unplaced or (self.claim.table and self.claim.qualifier):
            return None
        alike = (one for one in self.pairer.paper.claims if (one.key, one.values) == (self._key, self.claim.values))
        if not self._answers or not all(self.pairer.of(one).unplaced for one in alike):
            return None
        sure = [value for one in self._answers for value in self._narrowed[1][one.setup] if value.can_contradict]
        agree = all(one.status is not ClaimStatus.CONTRADICTED for one in self._answers)
        is_only = self._answers[0].values[0].can_contradict and len({value.value for value in sure}) <= 1
        return self._support(self._answers, []) if agree and is_only else None

    @cached_property
    def _key(self) -> str:
        return self.claim.key or ""

    @cached_property
    def _rivals(self) -> list[Claim]:
        """The other values that the paper gives as its own. A search that has this one is no rival."""
        others = self.pairer.paper.rivals(self.claim)
        return [
            one for one in others if one.qualifier is not Qualifier.SEARCHED or not {*one.values} & {*self.claim.values}
        ]

    @cached_property
    def _narrowed(self) -> tuple[Pairing, dict[Setup, list[Hyperparameter]]]:
        """A label that names no run may name a part of one: a parameter group, a section of a file, a class."""
        pairing = self.pairer.of(self.claim)
        values = {setup: self._values_of(setup) for setup in pairing.setups}
        for label in pairing.subject.labels:
            fits = {value: self._fit(label, value) for found in values.values() for value in found}
            if best := max(fits.values(), default=0):
                is_new = label in pairing.unplaced
                values = {
                    setup: [value for value in found if fits[value] == best] or ([] if is_new else found)
                    for setup, found in values.items()
                }
                pairing = replace(pairing, unplaced=tuple(other for other in pairing.unplaced if other != label))
        return pairing, values

    @property
    def _pairing(self) -> Pairing:
        return self._narrowed[0]

    def _values_of(self, setup: Setup) -> list[Hyperparameter]:
        if not is_known(self._key):
            return values_named(setup, self._key)
        values = setup.of(self._key)
        if self._key == "hidden_size" and not any(value.can_contradict for value in values):
            sizes = [*widths(setup.run)]
            is_plain = len({size.value for size in sizes}) == 1 and not setup.is_aside
            values += [replace(size, strength=Strength.NAMED) if is_plain else size for size in sizes]
        return values

    def _words(self, value: Hyperparameter) -> tuple[str, str]:
        """Those of its own name and line, and those of the functions and the file around it."""
        codebase = self.pairer.inventory.project.codebase
        line = "" if value.source is Provenance.COMMAND else " ".join(codebase.lines(value.at)[:1])[:300]
        own = spaced(f"{value.name} {value.context} {line.partition('#')[0].partition('help')[0]}")
        return own, spaced(f"{value.at.path} {' '.join(codebase.definitions_around(value.at))}")

    def _fit(self, label: str, value: Hyperparameter) -> float:
        own, around = self._words(value)
        if subjects.CUES.is_all_of("parts", label):
            return 2 * self.pairer.fit(label, own) + mentions(around, label)
        # "Learning Loss" is not what `learning_rate` is for.
        own = CUES.pattern("in_papers").sub("", own)
        return 2 * self.pairer.fit(label, own) + self.pairer.fit(label, around)

    @cached_property
    def _answers(self) -> list[Answer]:
        """Those of runs that train, where any has a value. The best evidence comes first."""
        found = (
            answer(self.claim, setup, values, self.pairer.inventory) for setup, values in self._narrowed[1].items()
        )
        answers = [
            one for one in found if one and (self._key != "batch_size" or not one.setup.is_aside or one.setup.is_trial)
        ]
        earnest = [one for one in answers if not one.setup.is_aside]
        training = [
            one for one in earnest if one.setup.run.recipe.trains or one.setup.is_spare or one.setup.run.command
        ]
        needed = self.pairer.inventory.project.needed

        def order(one: Answer) -> tuple[object, ...]:
            is_notebook = one.values[0].at.cell is not None
            return one.status is ClaimStatus.CLOSE, is_notebook, one.setup.run.script not in needed, rank(one.values[0])

        return sorted(training or earnest or answers, key=order)

    def _is_explained(self, one: Answer) -> bool:
        """Whether the paper gives the run's value too, and may give it for that run."""
        subject = self._pairing.subject
        is_own = bool(subject.labels) and not self._pairing.unplaced
        set_apart = {name for rival in self._rivals for name in rival.scope} - {*subject.datasets}
        if (datasets := self.pairer.datasets_of(one.setup)) and datasets <= set_apart and not subject.datasets:
            return True
        for rival in (
            r for r in self.pairer.paper.rivals(self.claim) if any(is_stated(r, v.value) for v in one.values)
        ):
            other = self.pairer.of(rival)
            is_narrower = len(other.subject.labels) >= len(subject.labels)
            if (
                not is_own
                or other.subject == subject
                or (is_narrower and one.setup in other.setups and not self._is_apart(other))
            ):
                return True
        stated = [value for rival in self.pairer.paper.rivals(self.claim) for value in rival.values]
        unclaimed = (value.value for value in one.values if value.value not in stated)
        return any(self.pairer.paper.prints(self._key, value) for value in unclaimed)

    def _is_apart(self, other: Pairing) -> bool:
        """Whether another experiment is surely not this one, as another dataset or another part of the model is not."""
        ours, theirs = self._pairing.subject, other.subject
        has_other_data = ours.datasets and theirs.datasets and {*ours.datasets}.isdisjoint(theirs.datasets)
        return bool(has_other_data or (ours.variant and theirs.variant and ours.variant != theirs.variant))

    def _support(self, agreeing: list[Answer], differing: list[Answer]) -> Verdict:
        best = agreeing[0]
        others = shown(*(value.value for one in differing if not self._is_explained(one) for value in one.values[:1]))
        note = f"{best.note}; other programs have {others}" if others else best.note
        return Verdict(best.status, note, (best.values[0].at,), in_code=best.in_code)

    def _dissent(self, agreeing: list[Answer], differing: list[Answer]) -> Verdict | None:
        """A claim for several experiments must hold in each, so one run that agrees does not hide another."""
        datasets_of = self.pairer.datasets_of
        covered = {name for one in agreeing for name in datasets_of(one.setup)}
        models = [label for label in self._pairing.subject.variant if not subjects.CUES.is_all_of("parts", label)]
        for one in (one for one in differing if not self._is_explained(one)):
            if agreeing and any(mentions(" ".join(self._words(one.values[0])), label) for label in models):
                verdict = self._stated([one])
                return verdict.doubted(f"{agreeing[0].values[0].at.location()} has the paper's value", is_lead=True)
            peers = [other for other in agreeing if _are_alike(one.setup, other.setup)]
            datasets = datasets_of(one.setup) - covered
            if not peers or not (datasets or (_is_chosen(one) and not any(self._is_swept(one, p) for p in peers))):
                continue
            same = [other for other in differing if other.in_code == one.in_code]
            verdict = self._difference([one, *same], is_required=True)
            if not verdict.is_reported:
                continue
            where = f"for {shown(*sorted(datasets))}" if datasets else "for one run"
            seen = f"{where} {one.note}, where {peers[0].values[0].at.location()} has the paper's value"
            verdict = replace(verdict, note=verdict.note.replace(one.note, seen, 1))
            is_for_all = bool(self._pairing.subject.datasets) or subjects.CUES.has("for_all", self.claim.quote.text)
            if verdict.status is ClaimStatus.CONTRADICTED and not (datasets or is_for_all):
                return verdict.doubted("that run may not be one that the paper reports", is_lead=True)
            return replace(verdict, confidence=max(verdict.confidence, Confidence.MEDIUM, key=lambda c: c.rank))
        return None

    def _is_swept(self, one: Answer, other: Answer) -> bool:
        """Whether two commands differ in this setting alone, as those of a search do."""
        settings = [{(s.name, str(s.value)) for s in each.setup.run.settings} for each in (one, other)]
        names = {name for name, _ in settings[0] ^ settings[1]}
        return len(names) <= 1 and one.values[0].source is Provenance.COMMAND

    def _stated(self, differing: list[Answer]) -> Verdict:
        first = differing[0]
        alike = [one for one in differing if one.values[0].source is first.values[0].source]
        values = [value for one in alike for value in one.values]
        whole = replace(first, values=tuple({value.value: value for value in reversed(values)}.values())[::-1])
        sites = tuple(dict.fromkeys(value.at for value in values))[:3]
        confidence = (
            Confidence.HIGH if len({one.in_code for one in differing}) == len(whole.values) == 1 else Confidence.MEDIUM
        )
        return Verdict(ClaimStatus.CONTRADICTED, whole.note, sites, confidence, in_code=whole.in_code)

    def _difference(self, differing: list[Answer], *, is_required: bool) -> Verdict:
        verdict = self._stated(differing)
        if doubt := self._excuse(differing) or self._doubt(differing, is_required=is_required):
            return verdict.doubted(doubt.reason, is_lead=doubt.is_slight)
        caveat = None
        if config := self.pairer.inventory.doubts.spare_config([self._key], partial(is_stated, self.claim)):
            caveat = (
                None
                if self._is_particular(differing)
                else f"{config} may give the paper's value, and no documented command selects it"
            )
        if differing[0].values[0].source is Provenance.DEFAULT:
            caveat = (
                caveat
                or "this is a default, which the authors may have overridden in a command that they did not record"
            )
        elif differing[0].setup.is_spare:
            caveat = caveat or "no documented command selects this configuration"
        return replace(verdict, confidence=Confidence.MEDIUM, caveat=caveat) if caveat else verdict

    def _is_particular(self, differing: list[Answer]) -> bool:
        """Whether the value was written for the very dataset that it is compared for."""
        return _is_chosen(differing[0]) and bool(self.pairer.datasets_of(differing[0].setup))

    def _excuse(self, differing: list[Answer]) -> Doubt | None:
        """An innocent reading of the paper."""
        claim, values = self.claim, [value for one in differing for value in one.values]
        if any(map(self._is_explained, differing)):
            return Doubt("the paper has that value too, so this one may be for another experiment")
        if claim.qualifier is Qualifier.AT_MOST and any(float(one.value) < float(claim.values[0]) for one in values):
            return Doubt("the paper's value is only a limit")
        if CUES.has("varies", claim.quote.text):
            return Doubt("the paper's value is for a variation of another experiment")
        if claim.values == ("SGD",) and not CUES.has("means_plain_sgd", claim.quote.text):
            return Doubt("the paper may mean any stochastic optimiser")
        if any(other.scope == claim.scope and not other.qualifier for other in self._rivals):
            return Doubt("the paper gives several values, and we cannot tell which is for this code")
        if self._key == "seeds" and all(one.value == 1 for one in values):
            return Doubt("a program that runs once may have been started several times")
        if self._key == "warmup" and any(
            (float(one.value) < 1) != (float(claim.values[0]) < 1) for one in values if one.value
        ):
            return Doubt("one is a share of the training, and the other a count")
        return Doubt(NOT_PARSED) if self.pairer.inventory.project.code_of_kind("experiments") else None

    def _doubt(self, differing: list[Answer], *, is_required: bool) -> Doubt | None:
        """An innocent reading of the code, or a reason to trust the comparison less."""
        first, is_meant = differing[0].values[0], partial(is_stated, self.claim)
        is_particular = self._is_particular(differing) or len(differing) < len(self._answers)
        training = (s for s in self._pairing.setups if s.run.recipe.trains and not s.is_aside and not is_particular)
        setups = list(dict.fromkeys((*(one.setup for one in differing), *training)))
        rivals = {value.at for value in (v for one in differing for v in one.setup.of(self._key))} - {
            v.at for one in differing for v in self._narrowed[1][one.setup]
        }
        doubt = self.pairer.inventory.doubts.about(
            setups, [self._key], is_meant, is_chosen=is_particular, elsewhere=rivals
        )
        if doubt and not doubt.is_slight:
            return doubt
        is_documented = any(one.setup.run.command for one in differing)
        slight = {
            doubt.reason if doubt else "": doubt,
            self._pairing.doubt: self._pairing.unplaced,
            "it is only a default": self._pairing.unplaced and first.source is Provenance.DEFAULT and not is_documented,
            "those runs may be of another stage": not is_required,
            "the paper's values are those of a search, and it is none of them": self.claim.qualifier
            is Qualifier.SEARCHED,
            f"`{first.name}` may be another setting than the paper means": not is_known(self._key),
            "a model has many layers, and that may be another's size": first.source is Provenance.CODE
            and self._key in _SIZES,
            "the paper may count it in another way, or mean another part": CUES.is_all_of("loosely_stated", self._key),
        }
        reasons = [reason for reason, holds in slight.items() if holds]
        return Doubt(reasons[0], is_slight=len(reasons) == 1) if reasons else None


def _is_chosen(one: Answer) -> bool:
    return one.values[0].source in (Provenance.CONFIG, Provenance.COMMAND)


def _are_alike(one: Setup, other: Setup) -> bool:
    """Whether two are the same program, or copies of it, or one is a configuration that might be given to the other."""
    names = {setup.run.script.rpartition("/")[2] for setup in (one, other)}
    return len(names) == 1 or one.is_spare or other.is_spare
