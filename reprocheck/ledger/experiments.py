"""Groups the claims of a paper by experiment, each with its runs."""

from collections.abc import Sequence

from reprocheck.ledger.pairing import Pairer, Pairing, has_recipe
from reprocheck.paper.claims.subjects import Subject
from reprocheck.records import Claim, Experiment, PairedRun, Qualifier

_MOST_RUNS = 10
_BASELINES = Subject(stage="baseline")


def experiments_of(claims: Sequence[Claim], pairer: Pairer) -> tuple[Experiment, ...]:
    """What holds for all of them comes first, and the baselines last."""
    by_subject: dict[Subject, list[str]] = {Subject(): []}
    for claim in sorted(claims, key=lambda claim: claim.qualifier is Qualifier.BASELINE):
        subject = _BASELINES if claim.qualifier is Qualifier.BASELINE else pairer.paper.subject_of(claim)
        by_subject.setdefault(subject._replace(excepted=()), []).append(claim.id)
    return tuple(_experiment(_pairing(subject, pairer), ids) for subject, ids in by_subject.items() if ids)


def _pairing(subject: Subject, pairer: Pairer) -> Pairing:
    return (
        Pairing(subject, (), "other people's methods are not compared")
        if subject == _BASELINES
        else pairer.pair(subject)
    )


def _experiment(pairing: Pairing, claims: list[str]) -> Experiment:
    setups = [setup for setup in pairing.setups if has_recipe(setup) and not setup.is_aside] or pairing.setups
    runs = (setup.run for setup in setups[:_MOST_RUNS])
    return Experiment(
        datasets=pairing.subject.datasets,
        variant=pairing.subject.variant,
        stage=pairing.subject.stage,
        runs=tuple(PairedRun(path=run.script, command=run.command, documented_at=run.documented_at) for run in runs),
        pairing=pairing.how,
        claims=tuple(claims),
    )
