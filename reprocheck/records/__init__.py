"""The frozen records that every other package passes along. No I/O."""

from reprocheck.errors import InputError, NoSuchPathError
from reprocheck.records.audit import (
    SCHEMA_VERSION,
    Audit,
    Coverage,
    NotChecked,
    Paper,
    Repository,
    Supplement,
    VerificationPath,
)
from reprocheck.records.claim import Cause, Claim, ClaimKind, ClaimStatus, Qualifier
from reprocheck.records.comparison import Change, Comparison, Fate
from reprocheck.records.evidence import LONGEST_QUOTE, RERUN, Box, Citation, Location, Quote, Step
from reprocheck.records.experiment import Experiment, PairedRun
from reprocheck.records.finding import Confidence, Finding, QuoteRole, Tier

__all__ = [
    "LONGEST_QUOTE",
    "RERUN",
    "SCHEMA_VERSION",
    "Audit",
    "Box",
    "Cause",
    "Change",
    "Citation",
    "Claim",
    "ClaimKind",
    "ClaimStatus",
    "Comparison",
    "Confidence",
    "Coverage",
    "Experiment",
    "Fate",
    "Finding",
    "InputError",
    "Location",
    "NoSuchPathError",
    "NotChecked",
    "PairedRun",
    "Paper",
    "Qualifier",
    "Quote",
    "QuoteRole",
    "Repository",
    "Step",
    "Supplement",
    "Tier",
    "VerificationPath",
]
