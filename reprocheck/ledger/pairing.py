"""Pairs each experiment of a paper with the runs that perform it."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property

from reprocheck.cues import spaced
from reprocheck.inventory import Inventory
from reprocheck.inventory.setups import Setup
from reprocheck.ledger.naming import mentions, parts_of, spelled
from reprocheck.ledger.recipes import Recipes
from reprocheck.ledger.verdict import shown
from reprocheck.paper.claims.subjects import CUES, Subject
from reprocheck.records import Claim
from reprocheck.records.run import Provenance

_SHORTEST_STEM = 4
_STEM = 6


@dataclass(frozen=True)
class Pairing:
    """`setups` perform the experiment, and `how` says why. Those among the `optional` may be of another stage.

    `unplaced` are the labels that nothing in them names, so that they may be of another experiment.
    """

    subject: Subject
    setups: tuple[Setup, ...]
    how: str
    unplaced: tuple[str, ...] = ()
    optional: frozenset[Setup] = frozenset()

    @property
    def doubt(self) -> str:
        return f"we cannot tell which run is for {shown(*self.unplaced)}"


class Pairer:
    def __init__(self, paper: Recipes, inventory: Inventory) -> None:
        self.paper = paper
        self.inventory = inventory
        self._setups = inventory.setups
        self.datasets_of = cache(self._datasets_of)
        self.pair = cache(self._pair)

    def of(self, claim: Claim) -> Pairing:
        return self.pair(self.paper.subject_of(claim))

    def _pair(self, subject: Subject) -> Pairing:
        setups = [s for s in self._candidates if not any(self._is_for(s, label) for label in subject.excepted)]
        setups = [setup for setup in setups if not self._is_baseline(setup, subject)]
        pairing = Pairing(subject, tuple(setups), "")
        pairing = self._by_variant(self._by_stage(self._by_dataset(pairing)))
        placed = [label for label in subject.labels if label not in pairing.unplaced]
        if not pairing.setups:
            how = f"no run is seen to be for {shown(*subject.labels)}" if subject.labels else "we found no run"
        elif pairing.unplaced:
            how = pairing.doubt
        else:
            how = f"they are the runs for {shown(*placed)}" if placed else "they are the authors' main runs"
        return replace(pairing, how=how)

    @cached_property
    def _candidates(self) -> list[Setup]:
        """The runs, and each spare configuration where no run is for its dataset, or none has a recipe."""
        runs = self._setups.of_runs
        valued = [setup for setup in runs if not setup.is_aside and has_recipe(setup)]
        covered = {name for setup in valued for name in self.datasets_of(setup)}
        # One that names many datasets is a catalogue of them.
        usable = [setup for setup in self._setups.spare if len(self.datasets_of(setup)) <= 2]
        spare = [setup for setup in usable if self.datasets_of(setup) - covered]
        is_open = not valued or any(gap.location is None for setup in valued for gap in setup.run.unknowns)
        return [*runs, *(spare or (usable if is_open and not covered else ()))]

    def _by_dataset(self, pairing: Pairing) -> Pairing:
        wanted = set(pairing.subject.datasets)
        if not wanted:
            return pairing
        # "CIFAR" is CIFAR-10 and CIFAR-100.
        wanted |= {name for name in self.paper.datasets if name.rstrip("-0123456789") in wanted}
        own = [setup for setup in pairing.setups if self.datasets_of(setup) & wanted]
        # Code that makes "Reef-LT" from Reef calls it by the name of the source.
        sources = {name.rpartition("-")[0] for name in wanted if name.rpartition("-")[2].isalpha()}
        own = own or [setup for setup in pairing.setups if self.datasets_of(setup) & sources]
        generic = [setup for setup in pairing.setups if not self.datasets_of(setup)]
        if any(map(has_recipe, own)) or (own and not any(map(has_recipe, generic))):
            return replace(pairing, setups=tuple(own))
        unplaced = () if wanted >= self.paper.datasets else pairing.subject.datasets
        return replace(pairing, setups=(*own, *generic), unplaced=unplaced)

    def _by_stage(self, pairing: Pairing) -> Pairing:
        stage = pairing.subject.stage
        if own := [setup for setup in pairing.setups if stage in _stages_of(setup)]:
            return replace(pairing, setups=tuple(own))
        plain = tuple(setup for setup in pairing.setups if not _stages_of(setup))
        if stage:
            is_main = CUES.is_all_of("main_stages", stage)
            return replace(pairing, setups=plain, unplaced=pairing.unplaced + (() if is_main else (stage,)))
        setups = tuple(setup for setup in pairing.setups if "ablation" not in _stages_of(setup))
        staged = [setup for setup in setups if not all(CUES.is_all_of("main_stages", s) for s in _stages_of(setup))]
        has_main = any(has_recipe(setup) and not setup.is_aside for setup in setups if setup not in staged)
        is_one_stage = len({frozenset(_stages_of(setup)) for setup in staged}) == 1 and not has_main
        # A stage that the paper gives a recipe of its own may not share the general one.
        apart = (setup for setup in setups if not self.paper.stages.isdisjoint(_stages_of(setup)))
        return replace(pairing, setups=setups, optional=frozenset((*apart, *(() if is_one_stage else staged))))

    def _by_variant(self, pairing: Pairing) -> Pairing:
        for label in pairing.subject.variant:
            fits = {setup: self._fit(label, setup) for setup in pairing.setups if has_recipe(setup)}
            if best := max(fits.values(), default=0):
                pairing = replace(pairing, setups=tuple(setup for setup in fits if fits[setup] == best))
            else:
                pairing = replace(pairing, unplaced=(*pairing.unplaced, label))
        return pairing

    def _fit(self, label: str, setup: Setup) -> float:
        """How well a label fits a run: by its script's name, less by its command, and least by its heading."""
        if CUES.is_all_of("parts", label):
            return 0
        texts = {spaced(setup.run.script): 4, setup.names: 2, setup.heading: 1}
        return sum(weight * self.fit(label, text) for text, weight in texts.items())

    def fit(self, label: str, text: str) -> float:
        """The share of a label's telling words that a text has, if that is at least half."""
        if part := next((row for row in CUES.rows("parts") if CUES.pattern("parts", row).fullmatch(label)), None):
            return float(CUES.pattern("parts", part).search(text) is not None)
        text = _without_longer(text, label, self.paper.variants)
        if mentions(text, label):
            return 1
        shared = {word.lower() for other in self.paper.variants - {label} for word in other.split()}
        words = [word for word in label.split() if word.lower() not in shared] if " " in label else []
        share = sum(_has_word(text, word) for word in words) / max(len(words), 1)
        return share if share >= 0.5 else 0

    def _is_for(self, setup: Setup, label: str) -> bool:
        return label in self.datasets_of(setup) or (
            label not in self.paper.datasets and self.fit(label, setup.names) == 1
        )

    def _datasets_of(self, setup: Setup) -> frozenset[str]:
        """Those of the paper's that it names. A heading counts only if it names one alone, and the run none."""
        if named := self._datasets_in(setup.names):
            return named
        return named if len(named := self._datasets_in(setup.heading)) == 1 else frozenset()

    def _datasets_in(self, text: str) -> frozenset[str]:
        names = self.paper.datasets
        whole = frozenset(name for name in names if mentions(_without_longer(text, name, names), name))
        return whole or frozenset(name for name, word in self._short_names.items() if mentions(text, word))

    @cached_property
    def _short_names(self) -> dict[str, str]:
        """The first word of each dataset's name, where no other has it. Code may call it by that alone."""
        first = {name: "".join(parts_of(spaced(name))[:1]) for name in self.paper.datasets}
        words = list(first.values())
        return {name: word for name, word in first.items() if len(word) >= _SHORTEST_STEM and words.count(word) == 1}

    def _is_baseline(self, setup: Setup, subject: Subject) -> bool:
        """Whether it is named for another method and not for the authors', while some run is no baseline."""
        if any(self.fit(label, setup.names) == 1 for label in subject.variant):
            return False
        return setup in self._baselines and len(self._baselines) < sum(map(has_recipe, self._candidates))

    @cached_property
    def _baselines(self) -> set[Setup]:
        paper, with_recipes = self.paper, list(filter(has_recipe, self._candidates))
        # A name that every run has, such as the project's folder, tells none from another.
        ours = [name for name in paper.methods if not all(mentions(s.names, name) for s in with_recipes)]
        others = (name for name in paper.baselines if not all(mentions(s.names, name) for s in with_recipes))
        theirs = {"".join(parts_of(name)) for name in others}
        return {
            setup
            for setup in with_recipes
            if CUES.has("baseline", f"{setup.names} {setup.heading}") or not theirs.isdisjoint(_chosen(setup))
            if not _names_any(setup.names, ours)
        }


def has_recipe(setup: Setup) -> bool:
    values = setup.of("learning_rate", "batch_size", "epochs", "steps")
    return bool(setup.run.recipe.trains) or any(value.can_contradict for value in values)


def _chosen(setup: Setup) -> set[str]:
    """The methods that its path and command may name: `gcn` in `train_gcn.py` or `--model GCN`."""
    steps = (spaced(step).split() for step in setup.run.script.rpartition(".")[0].split("/"))
    named = ("".join(word for word in step if not CUES.is_all_of("of_any_program", word)) for step in steps)
    given = (s for s in setup.run.settings if s.source is Provenance.COMMAND)
    picked = (str(s.value) for s in given if CUES.is_all_of("picks_method", spaced(s.name)))
    return {"".join(parts_of(name)) for name in (*named, *picked)}


@cache
def _stages_in(text: str) -> tuple[str, ...]:
    return tuple(stage for stage in CUES.labels("stages", text) if stage != "inference")


def _stages_of(setup: Setup) -> tuple[str, ...]:
    """The stage in the first of its script, other names and heading to name exactly one."""
    texts = (spaced(setup.run.script.rpartition("/")[2]), *setup.names.split(" | "), setup.heading)
    return next((stages for stages in map(_stages_in, texts) if len(stages) == 1), ())


def _names_any(text: str, names: Iterable[str]) -> bool:
    return any(mentions(text, name) for name in names)


def _without_longer(text: str, name: str, others: Collection[str]) -> str:
    """The text without the `others` that contain a name, so that `tiny imagenet` does not name ImageNet."""
    for longer in _longer(name, tuple(sorted(others))):
        text = spelled(longer).sub("", text)
    return text


@cache
def _longer(name: str, others: Sequence[str]) -> list[str]:
    return [other for other in others if parts_of(other) != parts_of(name) and mentions(spaced(other), name)]


def _has_word(text: str, word: str) -> bool:
    is_ordinary = word[1:].islower() and word.isalpha() and len(word) > _STEM
    return bool(re.search(rf"(?i)\b{word[:_STEM]}", text)) if is_ordinary else mentions(text, word)
