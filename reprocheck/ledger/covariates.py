"""Compares the covariates that a paper adjusts for with those of the code's regression models."""

from reprocheck.cues import Cues
from reprocheck.inventory import Inventory
from reprocheck.ledger.verdict import Verdict, not_checkable, shown, unsupported
from reprocheck.records import Claim, ClaimStatus

_CLINICAL = Cues("clinical")


def judge_adjustment(claim: Claim, inventory: Inventory) -> Verdict:
    study = inventory.study
    if not study.models:
        return not_checkable("we found no regression model in the Python or R code")
    held = set(_CLINICAL.labels("covariates", study.model_terms))
    if absent := [name for name in claim.values if name not in held]:
        return unsupported(f"no model is seen to hold {shown(*absent)}")
    at = study.models[-1].at
    return Verdict(ClaimStatus.SUPPORTED, "the models' code names each of them", (at._replace(end_line=at.line),))
