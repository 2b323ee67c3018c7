"""Switches each heuristic off in turn, and names a repository whose leakage findings then change."""

import argparse
from functools import partial
from pathlib import Path
from unittest.mock import patch

import reprocheck
from reprocheck.leakage.heuristics import Heuristic
from reprocheck.runs import Runs


def findings(folder: Path, *without: Heuristic) -> set[str]:
    with patch("reprocheck.runs.Runs", partial(Runs, without=frozenset(without))):
        # An artifact rule makes the scan interpret through `Runs`.
        audit = reprocheck.scan(folder, select=["leakage", "artifact/bad-call"], offline=True)
    leaks = (finding for finding in audit.findings if finding.rule.startswith("leakage/"))
    return {f"{leak.confidence} {leak.tier} {leak.rule} {leak.location}" for leak in leaks}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+", help="repositories, the quickest first")
    parser.add_argument("--only", type=Heuristic, choices=Heuristic, action="append", help="try just this one")
    args = parser.parse_args()
    idle = args.only or list(Heuristic)
    for folder in args.folders:
        # Most repositories need none of those that are left, and one scan shows that.
        if not idle or (usual := findings(folder)) == findings(folder, *idle):
            continue
        for heuristic in list(idle):
            if (changed := findings(folder, heuristic)) != usual:
                lost, gained = sorted(usual - changed), sorted(changed - usual)
                print(f"{heuristic}: {folder} loses {lost}, gains {gained}", flush=True)
                idle.remove(heuristic)
    print("No change from:", ", ".join(idle) or "none")


if __name__ == "__main__":
    main()
