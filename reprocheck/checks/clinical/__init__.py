"""Rules about the analysis of survey and registry data. They apply only where a paper or its code uses such data."""

from reprocheck.checks.registry import Facts
from reprocheck.clinical.syntax import CUES
from reprocheck.repo import ir


def paper_says(facts: Facts, cue: str) -> bool:
    sentences = facts.paper.sentences if facts.paper else ()
    return any(sentence.is_own and CUES.has(cue, sentence.plain) for sentence in sentences)


def is_nhanes(facts: Facts) -> bool:
    return facts.inventory.study.uses_nhanes or paper_says(facts, "uses_nhanes")


def first_line(at: ir.Site) -> ir.Site:
    return at._replace(end_line=at.line)
