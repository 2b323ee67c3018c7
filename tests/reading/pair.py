"""An invented pair whose code adds a term that its paper subtracts."""

import json

from tests.programs import TIDY

PAPER = """\
# Cairn: Sorting Pebbles by Their Sound

## Abstract

A pebble that is dropped on slate rings with a pitch of its own.

## 1 Method

To spread the pebbles over the heaps, we subtract the entropy of the assignments from the loss.

## 2 Experiments

Each pebble was dropped ten times. Drops that are shorter than 12 milliseconds are removed.

Table 1: Accuracy on the invented Pebble benchmark.

| Method | Accuracy | Recall |
| Guess | 50.0 | 49.0 |
| Cairn | 81.5 | 80.2 |
"""
LOSS = "def loss(fit, entropy, beta):\n    total = fit + beta * entropy\n    return total\n"
_CELLS = [("markdown", "Weights"), ("code", "import loss\nbeta = 0.1")]
NOTEBOOK = {
    "nbformat": 4,
    "metadata": {},
    "cells": [{"cell_type": kind, "source": text, "metadata": {}, "outputs": []} for kind, text in _CELLS],
}
CODE = TIDY | {"loss.py": LOSS, "tune.ipynb": json.dumps(NOTEBOOK)}

PLACE = {"at": "loss.py:2", "code": "fit + beta*entropy", "note": "the term is added"}
SIGN = {
    "tier": "B",
    "message": "The paper subtracts the entropy, and the code adds it.",
    "quote": "we subtract the entropy of the assignments",
    "places": [PLACE, {"at": "tune.ipynb:cell 2:2", "code": "beta = 0.1"}],
}
ABSENCE = {
    "tier": "C",
    "message": "No code removes the short drops.",
    "quote": "shorter than 12 milliseconds are removed",
    "searched": "short, duration and 12 in all files",
}
