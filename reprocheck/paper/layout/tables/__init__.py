"""Rebuilds the tables that have a caption, from where their words stand and the rules between them."""

from reprocheck.paper.layout.tables.cells import read_tables
from reprocheck.paper.layout.tables.sheet import read_sheets

__all__ = ["read_sheets", "read_tables"]
