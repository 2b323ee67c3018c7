"""What a paper or its README says that can be checked."""

import re
from enum import StrEnum
from hashlib import sha256
from typing import Self

from pydantic import Field

from reprocheck.records.evidence import Citation, Quote, Record


class ClaimKind(StrEnum):
    AVAILABILITY = "availability"
    SELECTION_PROTOCOL = "selection-protocol"
    SPLIT = "split"
    HYPERPARAMETER = "hyperparameter"
    RUNS = "runs"
    DATASET = "dataset"
    METHOD = "method"
    RESULT = "result"


class ClaimStatus(StrEnum):
    SUPPORTED = "supported"
    CLOSE = "close"
    CONTRADICTED = "contradicted"
    UNSUPPORTED = "unsupported"
    NOT_CHECKABLE = "not-checkable"


class Cause(StrEnum):
    """Why a reported number is not supported."""

    DATA_UNAVAILABLE = "data unavailable"
    METHOD_UNDERSPECIFIED = "method under-specified"
    SOFTWARE_UNAVAILABLE = "software unavailable"
    NO_OUTPUT_SHIPPED = "no output shipped"
    UNRESOLVED = "unresolved"


class Qualifier(StrEnum):
    """How a claim's values are meant."""

    SEARCHED = "searched"
    AT_MOST = "at-most"
    BASELINE = "baseline"


class Claim(Record):
    """A checkable statement, and what the repository has to say about it."""

    id: str
    kind: ClaimKind
    key: str | None = None
    values: tuple[float | str, ...] = ()
    scope: tuple[str, ...] = Field(default=(), description="Its dataset or stage; for a table cell, row and column.")
    excepted: tuple[str, ...] = Field(default=(), description="The datasets or variants that it does not hold for.")
    qualifier: Qualifier | None = None
    table: str | None = Field(default=None, description="The table of which it is a cell.")
    quote: Quote
    status: ClaimStatus = ClaimStatus.NOT_CHECKABLE
    note: str | None = Field(default=None, description="What we saw that gives it its status.")
    in_code: str | None = Field(default=None, description="What its experiment's runs have, in a few words.")
    cause: Cause | None = Field(default=None, description="Given for each result that is not supported.")
    evidence: tuple[Citation, ...] = ()

    @classmethod
    def of(
        cls,
        kind: ClaimKind,
        quote: Quote,
        key: str | None,
        values: tuple[float | str, ...],
        scope: tuple[str, ...] = (),
        qualifier: Qualifier | None = None,
        table: str | None = None,
    ) -> Self:
        """Its id rests on the wording alone, so that it survives a revision that moves it to another page."""
        wording = re.sub(r"[\W_]", "", quote.text).lower()
        name = sha256(f"{kind}|{key}|{values}|{scope}|{wording}".encode(errors="replace")).hexdigest()[:12]
        return cls(
            id=name, kind=kind, key=key, values=values, scope=scope, qualifier=qualifier, table=table, quote=quote
        )

    @property
    def is_promise(self) -> bool:
        """Whether it says that something is, or will be, available."""
        return self.kind is ClaimKind.AVAILABILITY and self.values in (("released",), ("promised",))
