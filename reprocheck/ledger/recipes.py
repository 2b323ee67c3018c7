"""What a paper says of its experiments, taken as a whole."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING

from reprocheck.ledger.peers import Peers
from reprocheck.paper.claims import readings, subjects
from reprocheck.paper.claims.numbers import COUNT
from reprocheck.paper.claims.subjects import Subject
from reprocheck.paper.claims.vocabulary import TECHNIQUES
from reprocheck.records import Claim, ClaimKind, Qualifier

if TYPE_CHECKING:
    from reprocheck.paper import Document

_OF_RECIPES = (ClaimKind.HYPERPARAMETER, ClaimKind.RUNS, ClaimKind.SPLIT)


def is_of_recipe(claim: Claim) -> bool:
    """Whether it says how an experiment was run."""
    if claim.kind is ClaimKind.METHOD:
        return claim.key in ("backbone", "defaults") or claim.key in TECHNIQUES.rows("in_papers")
    return claim.kind in _OF_RECIPES


def is_same(one: float | str, other: float | str) -> bool:
    if isinstance(one, str) or isinstance(other, str):
        return one == other
    return math.isclose(one, other, rel_tol=1e-6)


class Recipes:
    def __init__(self, claims: Sequence[Claim], peers: Peers, documents: Sequence["Document"]) -> None:
        self.claims = list(filter(is_of_recipe, claims))
        self._all = claims
        self._peers = peers
        self._documents = documents
        self._dataset_names = {name for document in documents for name in document.dataset_names}
        self.methods = [name for document in documents for name in document.method_names]
        labels = {label for claim in self.claims for label in (*claim.scope, *claim.excepted)}
        self.datasets = peers.datasets | (labels & self._dataset_names)
        self.variants = {label for claim in self.claims for label in self.subject_of(claim).variant}
        self.stages = {self.subject_of(claim).stage for claim in self.claims if claim.values}
        self._numbers_near = cache(self._find_numbers_near)

    def subject_of(self, claim: Claim) -> Subject:
        stages = subjects.CUES.rows("stages")
        return Subject(
            tuple(label for label in claim.scope if label in self._dataset_names),
            tuple(label for label in claim.scope if label not in self._dataset_names and label not in stages),
            next((label for label in claim.scope if label in stages), None),
            claim.excepted,
        )

    @cached_property
    def baselines(self) -> set[str]:
        """The rows of the tables that are other people's methods."""
        cells = (c for c in self._all if c.kind is ClaimKind.RESULT and c.qualifier is Qualifier.BASELINE and c.scope)
        names = {
            name[0] for cell in cells if (name := re.match(r"[A-Za-z][\w+-]{2,}(?= ?(?:$|[\[(*]))", cell.scope[0]))
        }
        return {name for name in names - self._dataset_names if not subjects.CUES.is_all_of("generic", name)}

    def rivals(self, claim: Claim) -> list[Claim]:
        """What gives the same setting another value. One that is a baseline's does not count."""
        others = (other for other in self._peers.alike(claim) if other.qualifier is not Qualifier.BASELINE)
        return [other for other in others if other.values != claim.values]

    def has(self, pattern: re.Pattern[str]) -> bool:
        """Whether the paper has these words anywhere but in its references."""
        return pattern.search(self._text) is not None

    def prints(self, key: str, value: float | str) -> bool:
        """Whether a sentence or a table names the setting and has this value too, as a claim that we missed would."""
        if isinstance(value, str):
            return value in readings.CUES.rows("optimisers") and self.has(readings.CUES.pattern("optimisers", value))
        return any(is_same(value, number) for number in self._numbers_near(key))

    def _find_numbers_near(self, key: str) -> set[float]:
        patterns = [readings.CUES.pattern(t, key) for t in ("in_papers", "units") if key in readings.CUES.rows(t)]
        patterns = patterns or [re.compile(re.escape(key.split("_")[-1].removesuffix("s")), re.IGNORECASE)]
        texts = (text for text in self._passages if any(pattern.search(text) for pattern in patterns))
        return {
            number
            for text in texts
            for found in re.findall(rf"(?i){COUNT}%?", text)
            for number in readings.series(found)
        }

    @cached_property
    def _passages(self) -> list[str]:
        from reprocheck.paper.claims.statements import readable

        tables: dict[str, dict[str, None]] = defaultdict(dict)
        for cell in (cell for document in self._documents for cell in document.cells):
            tables[cell.caption] |= dict.fromkeys((*cell.labels, cell.text))
        own = (sentence for document in self._documents for sentence in document.sentences if sentence.is_own)
        return [*(readable(sentence.plain) for sentence in own), *("; ".join(words) for words in tables.values())]

    @cached_property
    def _text(self) -> str:
        return "\n".join(self._passages)
