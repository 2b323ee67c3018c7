from collections.abc import Iterator

from reprocheck.checks.clinical import first_line, is_nhanes, paper_says
from reprocheck.checks.registry import Evidence, Facts, rule
from reprocheck.clinical.analyses import Analysis
from reprocheck.clinical.syntax import CUES, callee_of
from reprocheck.records import Confidence, Tier


@rule("clinical/unweighted-survey", Tier.B)
def unweighted_survey(facts: Facts) -> Iterator[Evidence]:
    """A model is fitted to NHANES without its sampling weights.

    Why it matters: NHANES oversamples some groups, so unweighted estimates and their intervals describe no population.
    Prediction with no claim about the population, a model that only predicts, a check on a model, and a labelled
    comparison beside a weighted fit need no weights. Tests such as chi-squared are not looked at.

    Example:
        fit <- glm(diabetes ~ age + sleep, data = nhanes, family = binomial)
        summary(fit)

    Instead: Declare the design and fit with it, or say that the estimate holds for this sample only.

    To settle it: Report the estimate from a design-based model, or say that it is not meant for the population.
    """
    study = facts.inventory.study
    if not is_nhanes(facts):
        return
    claims_population = paper_says(facts, "population") or any(
        CUES.has("population", document.text) for document in facts.inventory.project.documents
    )
    if paper_says(facts, "sample_only") and not claims_population:
        return
    first: dict[str, Analysis] = {}
    for fit in study.estimates():
        path = fit.call.at.path
        is_excused = study.is_design_based(path) or (study.has("predicts", path) and not claims_population)
        if _is_weightless(fit) and not is_excused:
            first.setdefault(path, fit)
    weightless = {design.call: design for design in study.frames.designs if _is_weightless(design)}
    claims = tuple(claim for claim in facts.claims if claim.key == "survey-weighting")
    for use in (*first.values(), *weightless.values()):
        at = first_line(use.call.at)
        trace = ((at, f"`{callee_of(use.call)}` is given no weights"),)
        yield Evidence(at=at, trace=trace, confidence=Confidence.MEDIUM, claims=claims, cause="unweighted")


def _is_weightless(use: Analysis) -> bool:
    return "weight" not in use.parts and not use.is_open
