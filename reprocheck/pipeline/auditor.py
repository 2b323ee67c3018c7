"""Joins the stages of one audit."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

from reprocheck import patterns
from reprocheck.checks import Facts, Rule, choose_rules
from reprocheck.checks.custom import rule_of
from reprocheck.inventory import Inventory, Project
from reprocheck.leakage.analysis import analyse, conclude, load_models
from reprocheck.leakage.facts import Leakage
from reprocheck.ledger import Ledger
from reprocheck.libraries.models import Models
from reprocheck.pipeline import inputs, relatedness, statuses
from reprocheck.pipeline.cited import CitedFiles
from reprocheck.pipeline.coverage import NO_PAPER, cover
from reprocheck.pipeline.findings import Examiner
from reprocheck.pipeline.gate import Gate
from reprocheck.pipeline.quotes import Quoter
from reprocheck.records import Audit, Claim, Coverage, InputError, NotChecked, Repository
from reprocheck.records.audit import MOST_RUNS
from reprocheck.records.run import Start
from reprocheck.repo import Codebase
from reprocheck.repo.scope import find_scope
from reprocheck.sources import Retrieval, Snapshot
from reprocheck.splits import Splits, find_overlaps

if TYPE_CHECKING:
    from reprocheck.paper import Document

_READ_RUNS = ("artifact", "mismatch", "clinical")
_READ_SPLITS = ("leakage/group-overlap", "leakage/train-on-test")


@dataclass(frozen=True)
class Options:
    select: Sequence[str] = ()
    ignore: Sequence[str] = ()
    subdir: str | None = None
    rules: Path | None = None
    offline: bool = False
    results: Path | None = None
    supplements: Sequence[str] = ()


@dataclass(frozen=True)
class Outcome:
    """`unusable` says which of the user's inputs could not be used; `warnings`, what else could not be read.

    Fetched inputs are on disk only as long as the retrieval that fetched them is open.
    """

    audit: Audit
    unusable: tuple[str, ...]
    warnings: tuple[str, ...]
    pdf: Path | None
    snapshot: Snapshot | None
    steps: int = 0
    supplements: Mapping[int, Path] = field(default_factory=dict)


@dataclass(frozen=True)
class Toolkit:
    """The selected rules, with the data that they run on."""

    rules: list[Rule]
    models: Models
    pack: patterns.Pack

    @classmethod
    def of(cls, options: Options) -> "Toolkit":
        pack = patterns.load_packs(options.rules)
        rules = choose_rules(options.select, options.ignore, map(rule_of, pack.user_rules))
        return cls(rules, load_models(options.rules), pack)


def run_audit(paper: str | None, repo: str | None, options: Options) -> Outcome:
    with Retrieval(offline=options.offline) as retrieval:
        return audit_with(retrieval, paper, repo, options)


def audit_with(retrieval: Retrieval, paper: str | None, repo: str | None, options: Options) -> Outcome:
    toolkit = Toolkit.of(options)
    if paper is None and options.results:
        raise InputError("--results is set against a paper's numbers, and a scan has no paper; use `reprocheck audit`")
    rerun = inputs.read_rerun(retrieval, options.results)
    read = inputs.read_paper(retrieval, paper)
    appended = inputs.read_supplements(retrieval, options.supplements, read)
    supplements = {supplement.number: supplement.document for supplement in appended if supplement.document}
    read = inputs.with_supplements(read, [*supplements.values()])
    documents = [read.document, *supplements.values()] if read.document else []
    fetched = inputs.fetch_repository(retrieval, repo, read)
    failures = [failure for failure in (read.failure, fetched.failure) if failure]
    if not read.document and not fetched.snapshot:
        raise InputError(failures[0].message)
    failures += [supplement.failure for supplement in appended if supplement.failure]
    # Without a paper there is nothing for some rules to do, so they do not count among those that were run.
    rules = [rule for rule in toolkit.rules if paper is not None or not rule.needs_paper] or toolkit.rules
    families = {rule.family for rule in rules}
    gaps = [NotChecked(what=failure.what, reason=failure.message) for failure in failures]
    files = unrelated = None
    if fetched.snapshot:
        files = CitedFiles(Codebase(fetched.snapshot), Codebase(rerun) if rerun else None)
        unrelated = relatedness.unrelated(read.document, files.repository)
        if doubt := unrelated or relatedness.other_code(read.document, files.repository):
            gaps.append(doubt)
    gaps += [gap for document in documents for gap in document.not_checked]
    if "mismatch" in families:
        gaps += [gap for document in documents for gap in document.unread_tables]
    gaps += [NO_PAPER] if paper is None and any(rule.family == "mismatch" for rule in toolkit.rules) else ()
    audit = Audit(
        tool_version=_version(),
        tier=None,
        paper=read.record,
        supplements=tuple(supplement.record for supplement in appended if supplement.record),
        repository=None,
        rerun=Repository(path=str(rerun.root), sha256=rerun.sha256) if rerun else None,
        rules=tuple(rule.id for rule in rules),
        findings=(),
        claims=statuses.without_repository(read.claims),
        coverage={rule.family: Coverage.NONE for rule in toolkit.rules},
        not_checked=tuple(gaps),
        commands=tuple(retrieval.commands),
    )
    facts = None
    if files:
        subdir = options.subdir or files.repository.snapshot.subdir
        facts = _gather(files, documents, read.claims, rules, toolkit, subdir)
        examiner = Examiner(files, facts, Quoter(facts, () if unrelated else documents), is_paired=not unrelated)
        audit = _with_code(audit, examiner, rules, fetched.path)
    if "artifact" in families:
        from reprocheck.readiness import Scorer

        inventory, cite = (facts.inventory, files.citation) if facts and files else (None, None)
        scorer = Scorer(read.document, inventory, audit.claims, audit.findings, bool(rerun), retrieval.resolves, cite)
        audit = audit.model_copy(update={"readiness": scorer.scorecard()})
    if read.document and "clinical" in families:
        from reprocheck.readiness import locate_items

        audit = audit.model_copy(update={"reporting": locate_items(read.document)})
    warnings = [failure.message for failure in failures if not failure.is_unusable_input]
    warnings += [unrelated.reason] if unrelated else []
    return Outcome(
        Gate(read.document, files, supplements).admit(audit),
        unusable=tuple(failure.message for failure in failures if failure.is_unusable_input),
        warnings=tuple(warnings),
        pdf=read.path,
        snapshot=fetched.snapshot,
        steps=facts.leakage.steps if facts else 0,
        supplements={supplement.number: supplement.path for supplement in appended if supplement.path},
    )


@cache
def _version() -> str:
    return version("reprocheck")


def _gather(
    files: CitedFiles,
    documents: Sequence["Document"],
    stated: Sequence[Claim],
    rules: list[Rule],
    toolkit: Toolkit,
    subdir: str | None,
) -> Facts:
    codebase, families = files.repository, {rule.family for rule in rules}
    paper = next(iter(documents), None)
    scope = find_scope(codebase, subdir, paper.method_names if paper else ())
    project = Project(codebase, scope)
    wanted = {fact for rule in rules for fact in rule.patterns}
    runs, leakage = None, Leakage()
    with ThreadPoolExecutor(1) as beside:
        matching = beside.submit(patterns.find_matches, codebase, project.code_files, toolkit.pack, wanted)
        if not families.isdisjoint(_READ_RUNS):
            from reprocheck.runs import Runs

            runs = Runs(codebase, toolkit.models, scope.files)
        if "leakage" in families:
            leakage = conclude(runs.explorer) if runs else analyse(codebase, toolkit.models, scope.files)
    inventory = Inventory(project, toolkit.models, runs.all if runs else [], files.rerun)
    claims = (*stated, *(inventory.readme_claims if "artifact" in families else ()))
    splits = find_overlaps(project, leakage.reads) if any(rule.id in _READ_SPLITS for rule in rules) else Splits()
    judged = Ledger(claims, inventory, documents)
    return Facts(leakage, inventory, matching.result(), judged, paper, splits)


def _starts(inventory: Inventory) -> tuple[Start, ...]:
    return tuple(sorted(inventory.starts(), key=lambda start: start.outcome != "stops")[:MOST_RUNS])


def _with_code(audit: Audit, examiner: Examiner, rules: list[Rule], path: str | None) -> Audit:
    files, facts = examiner.files, examiner.facts
    snapshot, scope = files.repository.snapshot, facts.inventory.project.scope
    families = {rule.family for rule in rules}
    findings, runs = examiner.findings(rules), facts.inventory.runs
    sound, is_own = facts.leakage.sound_choices, facts.inventory.project.is_own
    coverage, gaps = cover(facts, rules)
    if not examiner.is_paired and coverage.get("mismatch") is Coverage.FULL:
        coverage["mismatch"] = Coverage.PARTIAL
    pinned = Repository(
        url=snapshot.url,
        path=path,
        commit=snapshot.commit,
        sha256=snapshot.sha256,
        scope=scope.name,
        origin=snapshot.origin,
    )
    return audit.model_copy(
        update={
            "repository": pinned,
            "findings": findings,
            "claims": statuses.settle(facts, findings, files),
            "experiments": facts.ledger.experiments(),
            "verification_path": statuses.verification_path(facts, findings),
            "runs": None if families.isdisjoint(_READ_RUNS) else tuple(runs[:MOST_RUNS]),
            "starts": _starts(facts.inventory) if "artifact" in families else (),
            "sound_choices": tuple(dict.fromkeys(choice for entry, choice in sound if is_own(entry))),
            "coverage": audit.coverage | coverage,
            "not_checked": (*audit.not_checked, *gaps),
            "commands": (*audit.commands, *facts.matches.commands),
        }
    )
