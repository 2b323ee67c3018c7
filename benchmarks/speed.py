"""Times `--help`, then ReproCheck on each labelled case, one at a time. A peer takes its turn after each of ours."""

import argparse
import statistics
from pathlib import Path

from measure import REPROCHECK, Cost, measure
from score import arguments_for, read_labels
from trees import Corpus

_HELP_RUNS = 21
# ml-leakproof exits with 1 on a finding, and with 2 or 3 when it could not read every file.
_PEER_EXIT_CODES = range(4)


def summarise(label: str, costs: list[Cost]) -> float:
    seconds, megabytes = zip(*costs, strict=True)
    median, ninth = statistics.median(seconds), statistics.quantiles(seconds, n=10)[-1]
    print(
        f"{label:14} {len(costs)} runs: median {median:.2f} s, nine in ten within {ninth:.2f} s, "
        f"slowest {max(seconds):.2f} s; median {statistics.median(megabytes):.0f} MB, most {max(megabytes):.0f} MB"
    )
    return float(median)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", type=Path, help="a label file; its name picks the command, as for score.py")
    parser.add_argument("--peer", type=Path, help="the ml-leakproof command, from an environment of its own")
    Corpus.add_options(parser)
    args = parser.parse_args()
    corpus, name = Corpus(args.clones, args.trees, args.forge), args.labels.stem.split("-")[0]
    summarise("--help", [measure(REPROCHECK, "--help") for _ in range(_HELP_RUNS)])
    ours, theirs = [], []
    for row in read_labels(args.labels):
        ours.append(measure(REPROCHECK, *arguments_for(corpus, name, row), "--offline", "--format", "json"))
        if args.peer:
            tree = corpus.export(row["repo"], row["commit"])
            theirs.append(measure(args.peer, "check", tree, "--format", "json", exit_codes=_PEER_EXIT_CODES))
    median = summarise("reprocheck", ours)
    if theirs:
        print(f"our median is {median / summarise('ml-leakproof', theirs):.2f} times the peer's")


if __name__ == "__main__":
    main()
