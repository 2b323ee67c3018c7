"""Flags that many tests of `review` give."""

ONE, OTHER = ("--reviewer", "Reviewer 1"), ("--reviewer", "Reviewer 2")
ADDED = ("--add", "the layer is too small", "--tier", "B", "--at", "train.py:7", "--quote", "select the checkpoint")
