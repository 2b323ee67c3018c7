"""Guesses from names and shapes, for where the data could not be traced. Each can be switched off."""

from enum import StrEnum


class Heuristic(StrEnum):
    """Each is described, with the code that it is for, in the module that its comment names."""

    # naming
    DATA_NAMES = "data-names"
    SCORE_NAMES = "score-names"
    # hints
    SPLIT_WORDS = "split-words"
    SPLIT_FLAGS = "split-flags"
    SETTING_NAMES = "setting-names"
    ATTRIBUTE_NAMES = "attribute-names"
    # results
    EPOCH_RESULTS = "epoch-results"
    LOST_SCORES = "lost-scores"
    ASKED_SPLITS = "asked-splits"
    # captions
    CAPTIONS = "captions"
    # namesakes
    NAMESAKES = "namesakes"
