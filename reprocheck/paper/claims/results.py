"""Finds the results that the authors put forward, the most prominent first."""

import re
from typing import NamedTuple

from reprocheck.cues import Cues
from reprocheck.paper.claims.candidate import Candidate
from reprocheck.paper.layout.document import Document, SectionRole, Sentence

_CUES = Cues("paper/results")
_MOST_RESULTS = 12
_PROMINENCE = {
    SectionRole.ABSTRACT: 9,
    SectionRole.FRONT: 8,
    SectionRole.CONCLUSION: 4,
    SectionRole.INTRODUCTION: 4,
    SectionRole.RESULTS: 1,
    SectionRole.OTHER: 0,
}
# A score has a decimal point or a per cent sign. Other numbers count layers, years and data sets.
_SCORE = re.compile(
    r"(?<![\w.@])(?<!\d,)(?:(?<![\w%)])[-−])?(?:\d+\.\d+|\d+(?= ?(?:%|per ?cent|points?\b)))(?![\dkKMB]|\.\d)"
)
_R_SQUARED = re.compile(r"\bR ?[2²]")
_CUTOFF = re.compile(r"(?:@|-)(?:\d+(?:\.\d+)?|L)\b")
_BEFORE_ITS_METRIC = re.compile(r" ?%? ?(?:dB )?(?:in |of )?(?:[\w-]+ )?(?<!and )(?<!with )")
_IN_A_LIST = re.compile(r" ?%?(?: ?\(\w*\))?(?:,| and|, and| ?/) ?(?:an? |the )?")


class StatedScore(NamedTuple):
    """A number in a sentence. `label` is its metric as written, with any cut-off or split: `top-5 accuracy`."""

    written: str
    start: int
    metric: str | None
    label: str
    is_difference: bool


class _Mention(NamedTuple):
    start: int
    end: int
    metric: str


def find_results(document: Document) -> list[Candidate]:
    results: dict[Candidate, int] = {}
    for sentence in document.sentences:
        text = _plain(sentence)
        if sentence.section.role in _PROMINENCE and _may_state_result(text):
            result = _read(sentence, document)
            if (prominence := _prominence(sentence, result, document.method_names)) is not None:
                results[result] = prominence
    return sorted(results, key=lambda result: -results[result])[:_MOST_RESULTS]


def _may_state_result(text: str) -> bool:
    """Whether a sentence has a score or says that something wins, and speaks of an outcome."""
    has_score = _SCORE.search(_without_asides(text)) is not None
    return (has_score or _CUES.has("wins", text)) and _CUES.has("outcome", text) and not _CUES.has("not_a_result", text)


def _plain(sentence: Sentence) -> str:
    """The plain text with R² as R2, whose raised digit would be dropped as a footnote mark."""
    return re.sub(r"\bR\b(?!²)", "R2", sentence.plain) if _R_SQUARED.search(sentence.quote.text) else sentence.plain


def _read(sentence: Sentence, document: Document) -> Candidate:
    text = _without_asides(_plain(sentence))
    scores = stated_scores(text)
    metric, start = (scores[0].metric, scores[0].start) if scores else (None, 0)
    if not metric and (mentions := _metrics_in(text)):
        metric = min(mentions, key=lambda mention: abs(mention.start - start)).metric
    values = tuple(float(score.written.replace("−", "-")) for score in scores)
    return Candidate(sentence, metric, values, document.datasets_in(text))


def stated_scores(sentence: str) -> list[StatedScore]:
    text = _without_asides(sentence)
    numbers = list(_SCORE.finditer(text))
    metrics = _metrics_in(text) if numbers else []
    scores = []
    for number in numbers:
        before, after = text[: number.start()], text[number.end() :]
        is_difference = _CUES.has("before_difference", before) or _CUES.has("after_difference", after)
        mention = _metric_of(number, numbers, metrics, text)
        metric, label = (mention.metric, _label(mention, text)) if mention else (None, "")
        scores.append(StatedScore(number[0], number.start(), metric, label, is_difference))
    return scores


def _without_asides(text: str) -> str:
    return _CUES.pattern("not_a_score").sub(lambda aside: " " * len(aside[0]), text)


def _metrics_in(text: str) -> list[_Mention]:
    """In order. The `error` of `mean absolute error` is no metric of its own."""
    mentions: list[_Mention] = []
    for metric in _CUES.labels("metrics", text):
        for found in _CUES.pattern("metrics", metric).finditer(text):
            if not any(other.start < found.end() and found.start() < other.end for other in mentions):
                cutoff = _CUTOFF.match(text, found.end())
                mentions.append(_Mention(found.start(), (cutoff or found).end(), metric))
    return sorted(mentions)


def _metric_of(
    number: re.Match[str], numbers: list[re.Match[str]], metrics: list[_Mention], text: str
) -> _Mention | None:
    """The metric right after a number, or its own in a list of metrics before a list of numbers, or the last before."""
    after = next((mention for mention in metrics if mention.start >= number.end()), None)
    if after and _BEFORE_ITS_METRIC.fullmatch(text, number.end(), after.start):
        return after
    before = [mention for mention in metrics if mention.end <= number.start()]
    if not before:
        return after if len({mention.metric for mention in metrics}) == 1 else None
    listed = before[-1:]
    for mention in reversed(before[:-1]):
        if not _IN_A_LIST.fullmatch(text, mention.end, listed[0].start):
            break
        listed.insert(0, mention)
    if len(listed) == 1:
        return listed[0]
    own = [other for other in numbers if before[-1].end <= other.start() < (after.start if after else len(text))]
    return listed[own.index(number) % len(listed)] if len(own) % len(listed) == 0 else None


def _label(mention: _Mention, text: str) -> str:
    """The metric as written, with the word before it."""
    return text[text.rfind(" ", 0, max(mention.start - 1, 0)) + 1 : mention.end]


def _prominence(sentence: Sentence, result: Candidate, method_names: tuple[str, ...]) -> int | None:
    """Higher for a more prominent result. None for a sentence that states no result of the authors'."""
    metric, scores = result.key, result.values
    text, role = _plain(sentence), sentence.section.role
    is_ours = _CUES.has("our_method", text) or any(name in text for name in method_names)
    is_summary = role in (SectionRole.ABSTRACT, SectionRole.FRONT)
    wins = _CUES.has("wins", text)
    gains = wins or _CUES.has("gain", text)
    is_measured = bool(scores) and bool(metric or gains) and (gains or is_summary or _CUES.has("reported", text))
    if not (is_measured or wins):
        return None
    # With no "we" or method name, a result is the authors' only by where it stands.
    is_in_place = (is_measured and role is not SectionRole.INTRODUCTION) or _CUES.has("experiments_show", text)
    if not is_ours and (not is_in_place or _CUES.has("others_result", text)):
        return None
    return _PROMINENCE[role] + is_measured * (3 + bool(metric)) + is_ours + _CUES.has("against_others", text)
