"""Asks whether a claim is about the experiment in which a leak occurs."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from reprocheck.checks import Evidence
from reprocheck.cues import spaced
from reprocheck.inventory import Inventory
from reprocheck.leakage.heuristics import vocabulary
from reprocheck.ledger.naming import mentions
from reprocheck.records import Claim

if TYPE_CHECKING:
    from reprocheck.paper import Document

_SHORTEST_TOPIC = 4
_SHORTEST_METRIC_WORD = 7
_MOST_CELLS = 2
_OF_BASELINES = re.compile(r"(?i)^(?!.*\b(?:ours?|both)\b).*\bbaselines?\b")


@dataclass(frozen=True)
class LeakContext:
    """What a leak's files, runs and lines say of its experiment."""

    evidence: Evidence
    inventory: Inventory
    documents: Sequence[Document]

    def is_governed_by(self, protocol: Claim) -> bool:
        """Whether the statement is about all experiments, or about this one."""
        is_own = any(map(self.inventory.project.is_own, self.evidence.entries))
        return not (is_own and _OF_BASELINES.match(protocol.quote.text)) and self._may_be_about(protocol)

    def results_among(self, results: Sequence[Claim]) -> list[Claim]:
        """The first sentence that something ties to this experiment, or else the few cells with the leak's metric."""
        possible = list(filter(self._may_be_about, results))
        sentences = [claim for claim in possible if not claim.table]
        ties = (self._is_filed_under, self._has_dataset, self._has_metric, lambda _: self._is_only_program)
        for is_tied in ties if self._trains_alone else ties[:1]:
            if sentence := next(filter(is_tied, sentences), None):
                return [sentence]
        cells = [claim for claim in possible if claim.table and self._has_metric(claim)]
        cells = [cell for cell in cells if mentions(" ".join(cell.scope), "test")] or cells
        return cells if len(cells) <= _MOST_CELLS else []

    def _may_be_about(self, claim: Claim) -> bool:
        if self._datasets and self._datasets <= {*claim.excepted}:
            return False
        named = self._named_by(claim)
        return not named or named == self._all_datasets or not named.isdisjoint(self._datasets)

    def _has_dataset(self, claim: Claim) -> bool:
        """Whether it names the leak's dataset, in a paper that has several."""
        return len(self._all_datasets) > 1 and not self._named_by(claim).isdisjoint(self._datasets)

    def _is_filed_under(self, claim: Claim) -> bool:
        """Whether it names what the leak's file is filed under, such as a task or a model."""
        path = posixpath.splitext(self.evidence.at.path)[0] if self.evidence.at else ""
        topics = {word for word in vocabulary.about(path) if len(word) >= _SHORTEST_TOPIC}
        return bool(topics & vocabulary.words(claim.quote.text) - vocabulary.listed("plain_paths"))

    def _has_metric(self, claim: Claim) -> bool:
        """Whether the leak's lines name its metric, or its long first word, as `dirichlet_loss` does."""
        first = (claim.key or "").partition(" ")[0]
        return mentions(self._traced_code, first if len(first) >= _SHORTEST_METRIC_WORD else claim.key or "")

    def _named_by(self, claim: Claim) -> set[str]:
        text = " ; ".join((claim.quote.text, *claim.scope))
        return {name for document in self.documents for name in document.datasets_in(text)}

    @cached_property
    def _all_datasets(self) -> set[str]:
        return {name for document in self.documents for name in document.dataset_names}

    @cached_property
    def _datasets(self) -> set[str]:
        """Those that its paths name, or else its runs, or else its programs' text."""
        paths = {*self.evidence.entries, *(site.path for site, _ in self.evidence.trace)}
        programs = map(self.inventory.project.codebase.text, self.evidence.entries)
        return self._named_in(paths) or self._named_in(self._run_texts()) or self._named_in(programs)

    def _named_in(self, texts: Iterable[str]) -> set[str]:
        text = "\n".join(texts)
        return {name for name in self._all_datasets if mentions(text, name)}

    def _run_texts(self) -> Iterator[str]:
        for run in (run for run in self.inventory.runs if run.script in self.evidence.entries):
            yield run.command or ""
            yield from (str(headline.value) for headline in run.recipe.of("dataset"))
            yield from (use.path for use in run.files if use.action == "reads" and use.is_sure)

    @cached_property
    def _traced_code(self) -> str:
        lines = self.inventory.project.codebase.lines
        return spaced("\n".join(line for site, _ in self.evidence.trace for line in lines(site)))

    @cached_property
    def _trains_alone(self) -> bool:
        """Whether no other program trains. If one does, a dataset or a metric does not say whose a result is."""
        own = (run for run in self.inventory.runs if run.recipe.trains and self.inventory.project.is_own(run.script))
        return {run.script for run in own} <= self.evidence.entries

    @cached_property
    def _is_only_program(self) -> bool:
        project = self.inventory.project
        return {entry.path for entry in project.codebase.entries if project.is_own(entry.path)} <= self.evidence.entries
