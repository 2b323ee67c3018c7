"""Looks for a paper's reported numbers among the outputs, by metric and by row or dataset."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from statistics import fmean

from reprocheck.cues import Cues, spaced
from reprocheck.inventory import Inventory
from reprocheck.inventory.measurements import Measurement, metric_of
from reprocheck.inventory.outputs import Outputs
from reprocheck.ledger.naming import mentions, parts_of, spelled
from reprocheck.ledger.peers import Peers
from reprocheck.ledger.verdict import Verdict, not_checkable, shown, unsupported
from reprocheck.records import RERUN, Claim, ClaimStatus, Confidence, Qualifier

_CUES = Cues("paper/results")
_RELATIVE_TOLERANCE = 0.01
_SPREADS = 2
_SPREAD = re.compile(r"(?:±|\+/-) ?(\d*\.?\d+)")
_VARIANT = re.compile(r"(?i)(?:@|top\W?|bleu\W?|rouge\W?)(\d+|l\b)|(micro|macro)")


def judge_result(claim: Claim, peers: Peers, inventory: Inventory) -> Verdict:
    if not claim.key or not claim.values:
        return not_checkable("we could not pair a number in it with a metric")
    no_output = "no output that we read" if inventory.outputs.not_checked else "no output"
    if all(found.metric != claim.key for found in inventory.outputs.measurements):
        return unsupported(f"{no_output} holds this metric")
    cells = peers.in_table(claim)
    candidates = list(_about(claim, cells, inventory.outputs))
    # Somebody's own rerun is the better witness.
    candidates = [found for found in candidates if found.at.path.startswith(RERUN)] or candidates
    candidates = _with_repeats_averaged(candidates)
    if not candidates:
        return unsupported(f"{no_output} gives this metric for this row or dataset")
    value = float(claim.values[0])
    nearest = min(candidates, key=lambda found: _distance(found, value))
    distance, sites = _distance(nearest, value), (nearest.at,)
    note = f"{'the rerun' if nearest.at.path.startswith(RERUN) else 'an output'} gives {shown(nearest.value)}"
    note += f" as the mean of {nearest.runs} runs" if nearest.runs > 1 else ""
    if distance <= _rounding(claim, value):
        return Verdict(ClaimStatus.SUPPORTED, note, sites)
    tolerance = _tolerance(claim, value)
    if distance <= tolerance:
        return Verdict(ClaimStatus.CLOSE, f"{note}, within the tolerance of {tolerance:.2g}", sites)
    if not _is_identified(nearest, claim, cells):
        return Verdict(ClaimStatus.UNSUPPORTED, f"{note}, but it may be from another experiment", sites)
    if not nearest.at.path.startswith(RERUN) and inventory.outputs.not_checked:
        return Verdict(ClaimStatus.UNSUPPORTED, f"{note}, but other outputs were not read", sites)
    caveat = "the output may be from another run than the paper's"
    return Verdict(
        ClaimStatus.CONTRADICTED, f"{note}, past the tolerance of {tolerance:.2g}", sites, Confidence.MEDIUM, caveat
    )


def _with_repeats_averaged(candidates: list[Measurement]) -> list[Measurement]:
    """One lucky seed does not bear out a mean, and one poor seed does not contradict it."""
    repeats = list(filter(_is_repeat, candidates))
    if not repeats:
        return candidates
    is_final = len(repeats) > 1 and all(found.is_final for found in repeats)
    mean = replace(repeats[0], value=fmean(found.value for found in repeats), is_final=is_final, runs=len(repeats))
    return [mean, *(found for found in candidates if not _is_repeat(found))]


def _is_repeat(found: Measurement) -> bool:
    return _CUES.has("repeat", spaced(found.context.rpartition("/")[2]))


def _labels(claim: Claim) -> list[str]:
    """Those that tell one experiment from another, which a metric's name does not."""
    return list(filter(_names_experiment, claim.scope))


@lru_cache(maxsize=1 << 12)
def _names_experiment(label: str) -> bool:
    return bool(parts_of(label)) and not metric_of(label)


def _about(claim: Claim, cells: list[Claim], outputs: Outputs) -> Iterator[Measurement]:
    """Those that name the claim's row or dataset, and no other."""
    labels, variants = _labels(claim), _variants(" ".join(claim.scope))
    others = {label for cell in cells for label in _labels(cell)} - {*claim.scope}
    for found in outputs.naming(claim.key or "", map(spelled, labels)):
        named = [label for label in labels if mentions(found.words, label)]
        if variants != _variants(found.label):
            continue
        # A log that names only the dataset is taken to be of the authors' method, never of a baseline.
        if claim.qualifier is Qualifier.BASELINE and claim.scope[0] not in named:
            continue
        rivals = (label for label in others if mentions(found.words, label))
        if all(any(mentions(own, rival) for own in named) for rival in rivals):
            yield found


def _variants(text: str) -> set[str]:
    """Recall@5 is not Recall@10. Top-1 is plain accuracy."""
    return {(cutoff or average).lower() for cutoff, average in _VARIANT.findall(text)} - {"1"}


def _is_identified(found: Measurement, claim: Claim, cells: list[Claim]) -> bool:
    """Whether the output names every label that sets this cell apart from the others with its metric."""
    rivals = [cell for cell in cells if cell.key == claim.key and cell is not claim]
    own = [rival for rival in rivals if rival.qualifier is not Qualifier.BASELINE]
    named = [label for label in _labels(claim) if mentions(found.words, label)]
    is_row_named = claim.scope[0] in named
    alike = (rival for rival in (rivals if is_row_named else own) if {*named} <= {*rival.scope})
    is_unique = all(_variants(" ".join(rival.scope)) != _variants(found.label) for rival in alike)
    return bool(claim.table) and found.is_final and is_unique and not _is_variant(found, claim)


def _is_variant(found: Measurement, claim: Claim) -> bool:
    """Whether the output calls itself an ablation or a trial, or adds to the name of the row."""
    rest = found.context
    for label in claim.scope[1:]:
        rest = spelled(label).sub("", rest)
    is_extended = re.search(spelled(claim.scope[0]).pattern + r"[-+][A-Za-z\d]", rest)
    return bool(is_extended) or _CUES.has("another_experiment", spaced(spelled(claim.scope[0]).sub("", rest)))


def _distance(found: Measurement, value: float) -> float:
    """A share may be printed as a percentage on either side."""
    scales = (
        (1, 100) if abs(found.value) <= 1 < abs(value) else (1, 0.01) if abs(value) <= 1 < abs(found.value) else (1,)
    )
    return min(abs(found.value * scale - value) for scale in scales)


def _rounding(claim: Claim, value: float) -> float:
    printed = (number for number in re.findall(r"\d+(?:\.\d+)?", claim.quote.text) if float(number) == abs(value))
    return 0.5 * 10.0 ** -len(next(printed, "").partition(".")[2]) + 1e-9


def _tolerance(claim: Claim, value: float) -> float:
    spread = _SPREAD.search(claim.quote.text) if claim.table else None
    return max(_RELATIVE_TOLERANCE * abs(value), _SPREADS * float(spread[1]) if spread else 0)
