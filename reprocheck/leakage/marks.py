"""What a value can be marked as depending on, besides a `TracedLoop`."""

from __future__ import annotations

from dataclasses import dataclass, field

from reprocheck.engine.state import PathCondition
from reprocheck.engine.values import Mark, Object, Value
from reprocheck.leakage.facts import Effect, Exposure
from reprocheck.leakage.provenance import Basis, Origin, Origins, TracedLoop
from reprocheck.repo import ir


@dataclass(eq=False, slots=True)
class Choice(Mark):
    """A place that picks a best, with all that is known of the scores there. `words` are the names that it compares.

    If it `needs` effects, it is no choice until it has one of them: a maximum may be only the limit of a plot.
    """

    at: ir.Site
    words: str
    conditions: tuple[PathCondition, ...]
    scores: Origins = ()
    effects: set[Effect] = field(default_factory=set)
    needs: frozenset[Effect] = frozenset()
    # With no sign that it compares scores, only what happens while this loop runs is its effect.
    within: TracedLoop | None = None

    @property
    def is_made(self) -> bool:
        return not self.needs or not self.needs.isdisjoint(self.effects)


@dataclass(eq=False, slots=True)
class Decision(Mark):
    """A score that is set against the scores of other iterations of a loop.

    It `summarises` when it is a plain maximum or minimum, which may only be describing a spread. When it is made
    inside a helper, `handed` is the call that gave the helper the score; it is `acted_on` if the caller then stops or
    saves.
    """

    at: ir.Site
    scores: Origins
    loop: TracedLoop
    note: str
    conditions: tuple[PathCondition, ...]
    handed: ir.Node | None = None
    acted_on: bool = False
    in_folds: bool = False
    in_batch: bool = False
    has_one_candidate: bool = False
    summarises: bool = False
    can_stop: bool = False
    # The score is set against a constant, and not against earlier scores.
    is_target: bool = False
    reports_test: bool = False
    # The score is handed to a tuner outside the program, which searches only if it is given a search space.
    needs_space: bool = False
    # It is made only where another decision lets it be.
    is_guarded: bool = False
    # Predictions are compared, and nothing branches on the outcome: it marks the rows that pass a cut-off.
    is_mask: bool = False
    # The files that it saves weights to. It is `superseded` if other weights are scored after its loop.
    files: set[str] = field(default_factory=set)
    reloaded: bool = False
    superseded: bool = False
    effects: dict[Effect, ir.Site] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Dormant(Mark):
    """A count of the epochs without a new best is set against a patience that the loop is too short to reach."""


@dataclass(frozen=True, slots=True)
class Ranking(Mark):
    """A sort by score. It decides something only when one end of it is taken.

    If it `has_named_rows`, a mask or a label looks one up, and what is then taken is no longer the best of several.
    """

    decision: Decision
    has_named_rows: bool = False


@dataclass(frozen=True, slots=True)
class Margin(Mark):
    """The difference between a score and an earlier one. It decides something only when it is compared."""

    decision: Decision


@dataclass(eq=False, slots=True)
class Fit(Mark):
    """Something estimated from pooled rows.

    With a `doubt` it gives only a lead. `note` describes it better than its exposure does, and a statistic `scales_at`
    the places where rows are shifted or divided by it. One that is made `within` a loop over samples or files is of
    that one alone. Bins `may_be_classes`, and then only define the task. `calls` are those in progress when it was
    made, the outermost first.
    """

    at: ir.Site
    exposure: Exposure
    rows: Origins
    conditions: tuple[PathCondition, ...]
    doubt: str | None = None
    note: str | None = None
    within: TracedLoop | None = None
    calls: tuple[ir.Site, ...] = ()
    scales_at: set[ir.Site] = field(default_factory=set)
    may_be_classes: bool = False

    def bears_on(self, rows: Origin) -> bool:
        """What is learnt from one sample or file matters only if that one is itself cut in parts."""
        is_cut = (part.basis is Basis.SPLIT or part.is_slice for part in rows.partition.lineage())
        return not self.within or (self.within.active and any(is_cut))


@dataclass(frozen=True, slots=True)
class Statistic(Mark):
    """A mean, deviation or extreme of pooled rows. It is a fit only once rows are shifted or scaled by it.

    It `measures` their "centre", "spread" or "extreme", or something else.
    """

    fit: Fit
    measures: str


@dataclass(frozen=True, slots=True)
class Merit(Mark):
    """A figure for each feature of pooled rows. It is a fit only once columns are picked by it."""

    fit: Fit


@dataclass(frozen=True, slots=True)
class Axes(Mark):
    """The principal axes of pooled rows. They are a fit only once those rows are projected on them.

    `member` is the key of their table, if it is one of several in an archive.
    """

    fit: Fit
    member: str | None


@dataclass(frozen=True, slots=True)
class GroupStatistic(Mark):
    """An average of each group of pooled rows, made of or by `columns`. It is a fit once the rows are given it."""

    fit: Fit
    columns: frozenset[str]


@dataclass(frozen=True, slots=True)
class Adapted(Mark):
    """On a layer that was fitted on its own, and on the networks that hold it."""

    fit: Fit


@dataclass(frozen=True, slots=True)
class Copies(Mark):
    """Rows that may have been drawn more than once."""

    at: ir.Site


@dataclass(frozen=True, slots=True)
class Windows(Mark):
    """Rows that belong together: windows of a recording, or altered copies of a sample. Shuffling them is the fault."""

    at: ir.Site
    note: str = "it is cut into windows"
    recordings: TracedLoop | None = None


@dataclass(frozen=True, slots=True)
class Bundle(Mark):
    """The windows of one recording, as one item of the list `holder`. They are one row until that is flattened."""

    windows: Windows
    holder: Object


@dataclass(frozen=True, slots=True)
class Plane(Mark):
    """One of the planes of a volume that a loop goes through. They are rows if those of all volumes go in one list."""

    at: ir.Site
    loop: TracedLoop
    volumes: TracedLoop


@dataclass(frozen=True, slots=True)
class Altered(Mark):
    """A flipped or rotated sample. It is a copy only if the original is kept too."""

    at: ir.Site


@dataclass(frozen=True, slots=True)
class Permutation(Mark):
    """Indices in a random order."""

    at: ir.Site


@dataclass(frozen=True, slots=True)
class Monitor(Mark):
    """A callback or option that will act on the score of whatever a library is given to validate on.

    It may pick one of several sets by `data_name`, bring `rows` of its own, or have a `scorer` that reads the score.
    """

    at: ir.Site
    effect: Effect
    key: str
    data_name: str = ""
    rows: Value | None = field(default=None, compare=False)
    scorer: Value | None = field(default=None, compare=False)
    # It keeps every checkpoint, and chooses only when it is asked for the best.
    keeps_all: bool = False
    patience: Value | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Weights(Mark):
    """Marks an optimiser with the network that it trains."""

    network: Object
