"""Reads the calls of R's and Python's survey and regression libraries as designs and fits."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from reprocheck.clinical.arguments import Arguments
from reprocheck.clinical.columns import UNTRACED, column_named
from reprocheck.clinical.syntax import CUES, callee_of, keyword, plain_arguments, words_in
from reprocheck.clinical.values import Column, Drop, FrameValue, merged
from reprocheck.repo import ir

_PARTS = ("weight", "clusters", "strata")


@dataclass
class Analysis:
    """A call that declares a design or fits a model, as one caller makes it.

    `labels` are the names of its result and its function, and `scripts` the file that it is in and the one that runs
    it. `parts` holds its weight, clusters and strata. It `is_open` if it may be given others in a way that is not read.
    """

    call: ir.Call
    data: FrameValue
    labels: str
    scripts: frozenset[str]
    parts: dict[str, FrameValue]
    is_open: bool

    def column(self, part: str) -> Column | None:
        value = self.parts.get(part)
        return (column_named(self.data, value) or value.column) if value else None

    @property
    def sampling_weight(self) -> Column | None:
        column = self.column("weight")
        return column if column and column.is_weight else None


@dataclass
class Frames:
    """`uses` are the methods, attributes, functions and options that each fit's result meets.

    `by_cluster` are the scripts that group rows by PSU themselves, as a hand-written variance does. `by_cycle` are the
    designs that are subset or tabulated by cycle.
    """

    designs: list[Analysis] = field(default_factory=list)
    fits: list[Analysis] = field(default_factory=list)
    drops: list[Drop] = field(default_factory=list)
    uses: dict[ir.Call, set[str]] = field(default_factory=lambda: defaultdict(set))
    by_cluster: set[str] = field(default_factory=set)
    by_cycle: set[ir.Call] = field(default_factory=set)
    _latest: dict[ir.Call, Analysis] = field(default_factory=dict)

    def record(self, given: Arguments, labels: str, scripts: frozenset[str], module: ir.Module) -> FrameValue | None:
        """The result of a call that makes a design or a fit, or None if it makes neither."""
        call, receiver = given.call, given.receiver or FrameValue()
        makers = [callee_of(maker) for maker in receiver.made_by]
        if given.name == "Sample" and _imports_svy(module):
            designs = self._made(merged(given.values))
            for design in designs:
                design.data = given.subject
            return FrameValue(is_design=True, made_by=frozenset(design.call for design in designs))
        if given.calls("estimator") or given.calls("survival_model"):
            return FrameValue(made_by=frozenset([call]))
        is_design = (
            given.calls("declares_design")
            or (given.name == "Design" and _imports_svy(module))
            or (given.calls("estimates") and any(CUES.is_all_of("estimator", maker) for maker in makers))
        )
        is_survival = given.name == "fit" and any(CUES.is_all_of("survival_model", maker) for maker in makers)
        if not (is_design or is_survival or _is_fit(given)):
            self._follow(given)
            return None
        made = Analysis(call, _data(given), labels, scripts, _parts(given, is_design), _is_open(given, is_design))
        (self.designs if is_design else self.fits).append(made)
        self._latest[call] = made
        return FrameValue(is_design=is_design, made_by=frozenset([call]))

    def _made(self, value: FrameValue) -> list[Analysis]:
        return [self._latest[call] for call in value.made_by if call in self._latest]

    def _follow(self, given: Arguments) -> None:
        """A fit may be given its clusters later: `model.fit(cov_type="cluster", cov_kwds={"groups": psu})`."""
        values = (value for value in (given.receiver, *given.values) if value and not value.is_design)
        for fit in [fit for value in values for fit in self._made(value)]:
            self.uses[fit.call] |= {given.name, *given.named}
            if not given.calls("sets_covariance"):
                continue
            if (options := given.named.get("cov_kwds")) is not None:
                fit.parts["clusters"] = dict(options.items).get("groups", FrameValue())
            elif argument := keyword(given.call, "clusters_argument"):
                fit.parts["clusters"] = given.value_of(argument)
            elif any(isinstance(item, ir.Splat) for item in given.call.arguments) or "cluster" in given.name:
                fit.parts["clusters"] = FrameValue()


def _imports_svy(module: ir.Module) -> bool:
    return any(statement.module.partition(".")[0] == "svy" for statement in module.imports)


def _is_fit(given: Arguments) -> bool:
    """`Poisson()` is a family and `logit(p)` a link. A test counts only with weights."""
    if given.calls("weighted_tests"):
        return "weights" in given.named
    is_namesake = len(given.values) < 2 or "random" in ir.dotted(given.call.callee)
    return given.calls("fits") and not (given.calls("also_no_fit") and is_namesake)


def _data(given: Arguments) -> FrameValue:
    frames = (value for value in (given.subject, *given.values) if value.is_frame)
    return given.subject if "data" in given.named else next(frames, FrameValue())


def _parts(given: Arguments, is_design: bool) -> dict[str, FrameValue]:
    parts = {}
    plain = plain_arguments(given.call)
    for part in _PARTS:
        argument = keyword(given.call, f"{part}_argument")
        if part == "clusters" and is_design:
            argument = argument or keyword(given.call, "design_clusters_argument")
        for position, item in enumerate(plain):
            argument = item if CUES.is_all_of(f"{part}_position", f"{given.name} {position}") else argument
        if argument is None or (isinstance(argument, ir.Const) and argument.value is None):
            continue
        value = given.value_of(argument)
        is_named = part == "weight" and not value.column and CUES.has("sampling_weight", words_in(argument))
        parts[part] = replace(value, column=UNTRACED) if is_named else value
    if not is_design and any("cluster(" in formula for formula in merged(given.plain[:1]).texts):
        parts.setdefault("clusters", FrameValue())
    return parts


def _is_open(given: Arguments, is_design: bool) -> bool:
    plain = plain_arguments(given.call)
    if any(isinstance(item, ir.Splat) for item in plain) or keyword(given.call, "other_design_argument"):
        return True
    # srvyr's first argument is the data, and its second the clusters.
    return is_design and len(plain) > (0 if given.name == "Design" else 1 + given.name.startswith("as_survey"))
