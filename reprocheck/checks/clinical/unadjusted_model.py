from collections.abc import Iterator

from reprocheck.checks.clinical import first_line
from reprocheck.checks.registry import Evidence, Facts, rule
from reprocheck.clinical.syntax import CUES, words_in
from reprocheck.records import Confidence, Tier


@rule("clinical/unadjusted-model", Tier.B, needs_paper=True)
def unadjusted_model(facts: Facts) -> Iterator[Evidence]:
    """The paper adjusts for a covariate that no model holds.

    Why it matters: The reported estimate may be confounded by it, or come from code that was not released. Only common
    covariates are compared, under their usual names.

    Example:
        paper       "Models were adjusted for age, sex and smoking."
        model.R     svyglm(stroke ~ sleep + age + sex, design)

    Instead: Release the model that was reported, and list its covariates as they are.

    To settle it: Point to the model that holds this covariate, or correct the list.
    """
    project, study = facts.inventory.project, facts.inventory.study
    claims = [claim for claim in facts.claims if claim.key == "adjusted_for"]
    if not claims or not study.models or project.unread or project.code_of_kind("experiments"):
        return
    held = set(CUES.labels("covariates", study.model_terms))
    at = first_line(max(study.models, key=lambda call: len(words_in(call))).at)
    stated = {str(name): claim for claim in reversed(claims) for name in claim.values}
    # If none of them is recognised, the code has its own names for them.
    if (absent := sorted(stated.keys() - held)) and held & stated.keys():
        yield Evidence(
            at=at,
            trace=((at, "this is the largest model"),),
            detail=", ".join(absent),
            searched=f"at the terms of {len(study.models)} model{'s' * (len(study.models) > 1)}",
            confidence=Confidence.MEDIUM,
            caveat="the code may know it by a name that we do not",
            claims=tuple(dict.fromkeys(stated[name] for name in absent)),
            subject="covariates",
        )
