"""What a workspace's entry repeats of its audit, so that the queue opens no audit."""

from reprocheck.pipeline.cautions import cautions
from reprocheck.pipeline.coverage import NO_PAPER
from reprocheck.pipeline.grading import is_covered, overall_coverage
from reprocheck.records import Audit, Coverage, NotChecked
from reprocheck.records.citations import Work
from reprocheck.sources.arxiv import parse_arxiv
from reprocheck.sources.snapshot import LARGE_FILE
from reprocheck.triage.workspace.entry import Brief, Result


def summarised(result: Result, audit: Audit) -> Result:
    paper, gap = audit.paper, _main_gap(audit)
    arxiv = parse_arxiv(paper.arxiv or "") if paper else None
    followed = paper.code_urls if paper and audit.repository and not result.repo.reference else ()
    return result.model_copy(
        update={
            "work": Work(title=paper.title, doi=paper.doi, arxiv=arxiv.name if arxiv else None) if paper else Work(),
            "own_link": next(iter(followed), None),
            "findings": tuple(map(Brief.of, audit.findings)),
            "coverage": overall_coverage(audit),
            "is_covered": is_covered(audit),
            "gap": f"{gap.what}: {gap.reason}" if gap else None,
            "cautions": tuple(map(str, cautions(audit))),
        }
    )


def _main_gap(audit: Audit) -> NotChecked | None:
    """The first thing that was not checked. An absent paper and a file in Git LFS come last."""
    return min(audit.not_checked, key=lambda gap: gap == NO_PAPER or gap.reason == LARGE_FILE, default=None)


def is_faithful(result: Result, audit: Audit) -> bool:
    """Whether the result says what the audit says.

    Its coverage was reckoned against the rules of its day, so that need only claim no more than the audit's.
    """
    extents = (Coverage.NONE, Coverage.PARTIAL, Coverage.FULL)
    claims_no_more = result.coverage.keys() >= audit.coverage.keys() and all(
        extent in extents[: extents.index(audit.coverage.get(family, Coverage.NONE)) + 1]
        for family, extent in result.coverage.items()
    )
    of_its_day = {"coverage": result.coverage, **({"cautions": None} if result.cautions is None else {})}
    return claims_no_more and summarised(result, audit).model_copy(update=of_its_day) == result
