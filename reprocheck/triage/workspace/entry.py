"""What a workspace keeps about each paper, beside its audit."""

import hashlib
import re
from datetime import date
from typing import Literal, Self

from pydantic import Field

from reprocheck.records import Confidence, Fate, Finding, Location, Repository, Tier
from reprocheck.records.citations import Count, Service, Work
from reprocheck.records.evidence import Record

FORMAT_VERSION: Literal[1] = 1


class Brief(Record):
    """As much of a finding as ranking and reviewing need, so that a queue opens no audit."""

    id: str
    rule: str
    tier: Tier
    is_lead: bool
    message: str
    location: Location | None
    evidence: str = Field(description="A hash of what a reviewer weighed, which survives line shifts.")

    @classmethod
    def of(cls, finding: Finding) -> Self:
        cited = [step.code for step in finding.trace] + [quote.text for quote in finding.quotes]
        weighed = (finding.rule, finding.tier, finding.confidence, finding.condition, finding.message, *cited)
        evidence = hashlib.sha256(re.sub(r"\s", "", "\0".join(map(str, weighed))).encode(errors="replace"))
        return cls(
            id=finding.id,
            rule=finding.rule,
            tier=finding.tier,
            is_lead=finding.confidence is Confidence.LOW,
            message=finding.message,
            location=finding.location,
            evidence=evidence.hexdigest()[:16],
        )


class Pin(Record):
    """One input as it was audited."""

    reference: str | None = Field(description="A link, or a path from the workspace. Null for the paper's own link.")
    stamp: str | None = Field(
        default=None, description="Cheap to take again: file sizes and times, or a remote's refs."
    )
    sha256: str | None = None
    snapshot: str | None = Field(default=None, description="Its file in snapshots/.")


class Result(Record):
    """The outcome of the last audit. With a `failure` there is no audit."""

    on: date
    toolkit: str = Field(description="A hash of the tool, its rules and the options.")
    paper: Pin
    repo: Pin
    supplements: tuple[Pin, ...] = ()
    failure: str | None = None
    may_pass: bool = Field(default=False, description="Something failed that may work on another try.")
    work: Work = Work()
    own_link: str | None = Field(default=None, description="The paper's link to its code, if that was followed.")
    findings: tuple[Brief, ...] = ()
    coverage: dict[str, str] = Field(default_factory=dict)
    is_covered: bool = False
    gap: str | None = Field(default=None, description="The first thing that was not checked.")
    cautions: tuple[str, ...] | None = Field(default=None, description="Null if the first release wrote it.")
    carried: tuple[Finding, ...] = Field(default=(), description="Reviewers' own findings, placed in these files.")

    @property
    def inputs(self) -> tuple[Pin, ...]:
        return (self.paper, self.repo, *self.supplements)

    @property
    def pins(self) -> str:
        return ":".join(str(pin.sha256) for pin in self.inputs)


class EarlierAudit(Record):
    """An audit that a later one replaced."""

    name: str = Field(description="Its file in history/.")
    result: Result
    is_kept: bool = Field(default=True, description="False if it was damaged, and so has no file.")


class Departure(Record):
    """A finding or lead of an earlier audit that the last one does not have."""

    brief: Brief
    finding: Finding | None = Field(description="Null if its audit was damaged.")
    audit: str = Field(description="The name of the last audit that had it.")
    repository: Repository | None = Field(description="The code that it cites.")
    fate: Fate | None = Field(description="Null when the inputs are the same, and only the rules have changed.")
    on: date
    commit: str | None = Field(default=None, description="Of the first code that was audited without it.")
    note: str | None = None


class History(Record):
    audits: tuple[EarlierAudit, ...] = Field(default=(), description="Oldest first.")
    found: dict[str, date] = Field(default_factory=dict, description="When each earlier finding was first seen.")
    former_ids: dict[str, tuple[str, ...]] = Field(
        default_factory=dict, description="An id changes when its line is edited or its file is renamed."
    )
    departures: tuple[Departure, ...] = ()


class PaperEntry(Record):
    schema_version: Literal[1] = FORMAT_VERSION
    id: str
    is_id_made: bool = Field(default=False, description="The manifest gave none, so it may be a file's name.")
    batch: str
    listed: Work = Field(description="What the manifest says.")
    venue: str | None = None
    authors: tuple[str, ...] = ()
    year: int | None = None
    contact: str | None = Field(default=None, description="Where letters go. It is never published.")
    track: str | None = None
    result: Result | None = None
    setback: str | None = Field(default=None, description="Why the audit could not be redone, and may be out of date.")
    history: History = Field(default_factory=History)
    looked_up: Work | None = None
    citations: dict[Service, Count] = Field(default_factory=dict)

    @property
    def work(self) -> Work:
        """The manifest's word, filled in from the PDF."""
        read = self.result.work if self.result else Work()
        return read.model_copy(update=self.listed.model_dump(exclude_none=True))

    @property
    def title(self) -> str:
        return self.listed.title or (self.result and self.result.work.title) or self.id
