"""Runs Semgrep packs, ours and the user's, and returns their matches as facts."""

from reprocheck.patterns.packs import Pack, UserRule, load_packs
from reprocheck.patterns.semgrep import Match, Matches, find_matches, interruption

__all__ = ["Match", "Matches", "Pack", "UserRule", "find_matches", "interruption", "load_packs"]
