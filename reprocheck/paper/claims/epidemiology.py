"""Finds the covariates that the authors say they adjusted for, and the registry that they drew on."""

from collections.abc import Iterator

from reprocheck.cues import Cues
from reprocheck.paper.claims.candidate import Candidate
from reprocheck.paper.layout.document import Document, SectionRole

_CUES = Cues("clinical")
_README = Cues("inventory/readme")
# The other sections also speak of what other studies did, and of what could not be done.
_OWN_ANALYSIS = (SectionRole.ABSTRACT, SectionRole.METHODS, SectionRole.RESULTS, SectionRole.OTHER)


def find_adjustments(document: Document) -> Iterator[Candidate]:
    for sentence in document.sentences:
        found = _CUES.pattern("adjusted_for").search(sentence.plain)
        if (
            found
            and sentence.section.role in _OWN_ANALYSIS
            and not _CUES.has("not_ours", sentence.plain[: found.end()])
        ):
            listed = _CUES.pattern("ends_list").split(sentence.plain[found.end() :])[0]
            if covariates := tuple(_CUES.labels("covariates", listed)):
                yield Candidate(sentence, "adjusted_for", covariates)


def find_registry(document: Document) -> Iterator[Candidate]:
    for sentence in (sentence for sentence in document.sentences if sentence.section.role in _OWN_ANALYSIS):
        text = sentence.plain
        if _CUES.has("uses_seer", text) and _README.has("draws_on", text) and not _CUES.has("not_ours", text):
            yield Candidate(sentence, "registry", ("SEER",))
            return
