"""The result of auditing one paper and its repository."""

from enum import StrEnum
from typing import Literal

from pydantic import Field

from reprocheck.records.claim import Claim
from reprocheck.records.evidence import Record
from reprocheck.records.experiment import Experiment
from reprocheck.records.finding import Finding, Tier
from reprocheck.records.readiness import Readiness, Reporting
from reprocheck.records.run import Run, RunChoice, Start

SCHEMA_VERSION: Literal[1] = 1
MOST_RUNS = 50


class Coverage(StrEnum):
    """How much of a rule family's work was done."""

    FULL = "full"
    PARTIAL = "partial"
    NONE = "none"


class VerificationPath(StrEnum):
    """The most that stands behind any main result."""

    OUTPUT = "output"
    CODE = "code"
    NONE = "none"


class NotChecked(Record):
    """Something that could not be read, fetched or finished. It is neither clean nor missing."""

    what: str
    reason: str


class Paper(Record):
    title: str | None
    doi: str | None = None
    arxiv: str | None = None
    url: str | None = None
    path: str | None = Field(default=None, description="Where a local file was, so that `verify` can find it.")
    sha256: str
    code_urls: tuple[str, ...] = Field(default=(), description="The paper's own link first.")


class Supplement(Record):
    """A PDF that was given with the paper."""

    number: int = Field(ge=1, description="Its place among those given. Quotes name it by this.")
    url: str | None = None
    path: str | None = Field(default=None, description="Where a local file was, so that `verify` can find it.")
    sha256: str


class Repository(Record):
    url: str | None = None
    path: str | None = Field(default=None, description="Where local files were, so that `verify` can find them.")
    commit: str | None = None
    sha256: str = Field(description="A hash of the paths and contents of all files.")
    scope: str | None = Field(default=None, description="The folders audited, when not the whole repository.")
    origin: str | None = Field(default=None, description="The remote of a local clone, if it has the audited files.")

    @property
    def link(self) -> str | None:
        """Where a reader can see the files."""
        return self.url or self.origin


class Audit(Record):
    """A ReproCheck audit."""

    schema_version: Literal[1] = SCHEMA_VERSION
    tool_version: str
    tier: Tier | None = Field(description="That of the worst finding. Null means partly checked, or not audited.")
    paper: Paper | None
    supplements: tuple[Supplement, ...] = ()
    repository: Repository | None
    rerun: Repository | None = Field(default=None, description="The outputs given with --results.")
    rules: tuple[str, ...] = Field(description="The rules that were selected.")
    findings: tuple[Finding, ...]
    claims: tuple[Claim, ...]
    experiments: tuple[Experiment, ...] = Field(default=(), description="Each recipe in the paper, with its runs.")
    verification_path: VerificationPath | None = Field(default=None, description="Null when it was not assessed.")
    readiness: Readiness | None = Field(default=None, description="Null when no artifact rule was selected.")
    reporting: Reporting | None = Field(default=None, description="Null when no reporting guideline fits.")
    runs: tuple[Run, ...] | None = Field(
        default=None, description="The first 50. Null when no rule that reads them was selected."
    )
    starts: tuple[Start, ...] = Field(default=(), description="The first 50 documented commands, any that stop first.")
    sound_choices: tuple[RunChoice, ...] = Field(
        default=(), description="Where the authors' programs pick a best, on data that is not reported on."
    )
    coverage: dict[str, Coverage] = Field(description="By rule family.")
    not_checked: tuple[NotChecked, ...]
    commands: tuple[str, ...] = Field(description="Every external command that the audit ran.")
    seal: str | None = Field(default=None, description="A hash of the rest, which shows an edit. It is no signature.")
