"""Sets a paper's reported numbers against the outputs. A number that has no output is not checkable."""

from collections.abc import Sequence

from reprocheck.cues import spaced
from reprocheck.inventory.outputs import Outputs
from reprocheck.inventory.outputs.measurements import CUES, Measurement
from reprocheck.ledger.peers import Peers
from reprocheck.ledger.results.agreement import Agreement, Match
from reprocheck.ledger.results.figures import Figure, in_cell, in_sentence
from reprocheck.ledger.results.fit import Fitting
from reprocheck.ledger.results.words import label_of
from reprocheck.ledger.verdict import Verdict, not_checkable, shown
from reprocheck.records import RERUN, Claim, ClaimStatus, Confidence

# Past this ratio, two numbers are more likely in different units than at odds.
_WIDEST_RATIO = 5
_FEWEST_CORROBORATING = 2


class ResultJudge:
    """A table is judged as a whole, when its first cell is asked for."""

    def __init__(self, peers: Peers, outputs: Outputs) -> None:
        self._peers = peers
        self._outputs = outputs
        self._tables: dict[str, dict[str, Verdict]] = {}

    def verdict(self, claim: Claim) -> Verdict:
        if not self._outputs.measurements:
            return _no_output(self._outputs)
        if not claim.table:
            return _judge_sentence(claim, self._peers, self._outputs)
        if claim.table not in self._tables:
            self._tables[claim.table] = _judge_table(self._peers.in_table(claim), self._peers, self._outputs)
        return self._tables[claim.table][claim.id]


def _no_output(outputs: Outputs) -> Verdict:
    return not_checkable(f"no output{' that we read' * bool(outputs.not_checked)} gives this number")


def _agreements(figures: Sequence[Figure], cells: Sequence[Figure], peers: Peers, outputs: Outputs) -> list[Agreement]:
    """With somebody's own rerun, which is the better witness, and then with what the repository ships."""
    fitting = Fitting(figures, cells, {*filter(None, map(label_of, peers.datasets))})
    sources = ([found for found in outputs.measurements if _is_rerun(found) is wanted] for wanted in (True, False))
    return [Agreement(fitting.fits(source)) for source in sources]


def _judge_table(claims: Sequence[Claim], peers: Peers, outputs: Outputs) -> dict[str, Verdict]:
    figures = [in_cell(claim) for claim in claims if claim.values]
    agreements = _agreements(figures, figures, peers, outputs)
    verdicts = {}
    for figure in figures:
        decided = filter(None, (_judge_cell(figure, agreement, peers, outputs) for agreement in agreements))
        verdicts[figure.claim.id] = next(decided, _no_output(outputs))
    return verdicts


def _judge_cell(figure: Figure, agreement: Agreement, peers: Peers, outputs: Outputs) -> Verdict | None:
    if match := agreement.support.get(figure):
        return Verdict(ClaimStatus.SUPPORTED, _gives(match.found), (match.found.at,))
    if not (named := agreement.exact.get(figure)):
        return None
    final = [match for match in named if match.found.is_final and match.fit.is_exact]
    match, *others = sorted(final or named, key=_distance)
    is_matched = any(figure.agrees_with(own.found.number) for own in named)
    if is_matched or any(own.found.number.value != match.found.number.value for own in others):
        return not_checkable("we cannot tell which output, if any, is of this cell")
    note, sites = _gives(match.found), (match.found.at,)
    is_corroborated = _is_corroborated(match, agreement)
    if not final or (not is_corroborated and _may_be_of_another(match, peers)):
        return Verdict(ClaimStatus.NOT_CHECKABLE, f"{note}, but it may be from another experiment", sites)
    rounding = (10.0**-figure.number.decimals + 10.0 ** -figure.in_scale(match.found.number).decimals) / 2
    if _distance(match) <= (tolerance := max(figure.tolerance, rounding)):
        return Verdict(ClaimStatus.CLOSE, f"{note}, within the tolerance of {tolerance:.2g}", sites)
    if outputs.not_checked and not _is_rerun(match.found):
        return Verdict(ClaimStatus.NOT_CHECKABLE, f"{note}, but other outputs were not read", sites)
    is_sure = match.fit.is_explicit or _is_rerun(match.found) or is_corroborated
    caveat = "the output may be from another run than the paper's"
    if any(map(figure.agrees_with, match.found.runs)):
        is_sure, caveat = False, "one of the runs gives the paper's number"
    confidence = Confidence.MEDIUM if is_sure else Confidence.LOW
    note += f", past the tolerance of {tolerance:.2g}"
    return Verdict(ClaimStatus.CONTRADICTED, note, sites, confidence, caveat)


def _may_be_of_another(match: Match, peers: Peers) -> bool:
    """Whether the output fits another cell of any table as well, calls itself a trial, or seems in other units."""
    figure, fit, found = match
    named = figure.words - fit.missing
    rivals = (in_cell(claim) for claim in peers.alike(figure.claim) if claim.table and claim.values)
    for rival in rivals:
        is_named = named <= rival.words and not (rival.is_baseline and rival.words - figure.words)
        if is_named and rival.measure == figure.measure and rival.number.value != figure.number.value:
            return True
    marks = CUES.pattern("another_experiment").findall(spaced(" ".join(found.labels)))
    ratio = figure.in_scale(found.number).value / figure.number.value if figure.number.value else 0
    return any({*label_of(mark)} - figure.words for mark in marks) or not 1 / _WIDEST_RATIO < ratio < _WIDEST_RATIO


def _is_corroborated(match: Match, agreement: Agreement) -> bool:
    """Whether the output's row and column each bear out most of the other cells that they are labelled as."""
    for record in match.found.records:
        others = [
            own
            for figure, named in agreement.exact.items()
            for own in named
            if figure is not match.figure and own.found.at.path == match.found.at.path and record in own.found.records
        ]
        agreeing = sum(own.figure.agrees_with(own.found.number) for own in others)
        if agreeing < _FEWEST_CORROBORATING or 2 * agreeing <= len(others):
            return False
    return True


def _judge_sentence(claim: Claim, peers: Peers, outputs: Outputs) -> Verdict:
    """It is supported when every score in it is. Which name goes with which is too unsure to contradict it."""
    tabled = {other.table: other for other in peers.alike(claim) if other.table}
    cells = [cell for other in tabled.values() for cell in peers.in_table(other) if cell.values]
    rows = {cell.scope[0] for cell in cells if cell.scope} - peers.datasets
    headings = {heading for cell in cells for heading in cell.scope[1:]} - peers.datasets - rows
    names = ({*filter(_names_experiment, axis)} for axis in (rows, headings))
    figures = in_sentence(claim, [{*claim.scope, *peers.datasets}, *names])
    if not figures:
        return not_checkable("we could not pair its numbers with metrics")
    metrics = {figure.measure.metric for figure in figures}
    context = [figure for figure in map(in_cell, cells) if figure.measure.metric in metrics]
    rerun, shipped = _agreements(figures, context, peers, outputs)
    support = {figure: match for figure, match in shipped.support.items() if figure not in rerun.exact} | rerun.support
    found = [support[figure].found for figure in figures if figure in support]
    if not found:
        return _no_output(outputs)
    sites = tuple(dict.fromkeys(own.at for own in found))
    note = _gives(found[0]) if len(figures) == 1 else f"outputs give {shown(*(own.number.value for own in found))}"
    if len(found) < len(figures):
        return Verdict(ClaimStatus.NOT_CHECKABLE, f"{note}, and none gives its other numbers", sites)
    return Verdict(ClaimStatus.SUPPORTED, note, sites)


def _names_experiment(label: str) -> bool:
    return bool(label_of(label)) and not CUES.has("names_scores", label)


def _is_rerun(found: Measurement) -> bool:
    return found.at.path.startswith(RERUN)


def _distance(match: Match) -> float:
    return abs(match.figure.in_scale(match.found.number).value - match.figure.number.value)


def _gives(found: Measurement) -> str:
    source = "the rerun" if _is_rerun(found) else "the cell's output" if found.at.cell else "an output"
    return f"{source} gives {shown(found.number.value)}" + (f" as {found.summary}" if found.summary else "")
