#!/usr/bin/env python3
"""Score ReproCheck against labelled real repositories. README.md defines each figure."""

import argparse
import json
import shlex
import statistics
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from marks import FAULT_FIGURES, MARKERS, Row
from trees import Corpus

TIME_LIMIT_S = 300


def read_labels(file: Path) -> list[Row]:
    return [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]


def arguments_for(corpus: Corpus, name: str, row: Row) -> list[str]:
    code = str(corpus.export(row["repo"], row["commit"]))
    if name == "papers":
        return ["audit", str(corpus.export(row["pdf_repo"], row["pdf_commit"], row["pdf_path"])), code]
    return ["scan", code, "--select", name.removesuffix("s")]


def run(command: list[str]) -> tuple[Row | None, float]:
    started = time.perf_counter()
    try:
        done = subprocess.run(command, capture_output=True, timeout=TIME_LIMIT_S, check=True)
        audit = json.loads(done.stdout)
    except (subprocess.SubprocessError, ValueError):
        audit = None
    return audit, time.perf_counter() - started


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", type=Path, help="a label file; its name picks the scoring")
    Corpus.add_options(parser)
    parser.add_argument("--tool", default="reprocheck", help="the command to score")
    parser.add_argument("--only", default="", help="just the repositories whose name contains this")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--explain", action="store_true", help="list each miss and false alarm")
    args = parser.parse_args()
    if args.labels.stem.endswith("-check") and (args.explain or args.only):
        parser.error("a check set gives totals only")
    return args


def main() -> None:
    args = parse_arguments()
    name = args.labels.stem.split("-")[0]
    rows = [row for row in read_labels(args.labels) if args.only.lower() in row["repo"].lower()]
    if not rows:
        sys.exit("no case selected")
    corpus, tool = Corpus(args.clones, args.trees, args.forge), shlex.split(args.tool)
    try:
        commands = [[*tool, *arguments_for(corpus, name, row), "--offline", "--format", "json"] for row in rows]
    except subprocess.CalledProcessError as error:
        sys.exit(f"a labelled commit could not be had ({shlex.join(map(str, error.cmd))}); put a clone in --clones")
    counted: Counter[str] = Counter()
    total: Counter[str] = Counter()
    seconds = []
    with ThreadPoolExecutor(args.jobs) as pool:
        for row, (audit, took) in zip(rows, pool.map(run, commands), strict=True):
            seconds.append(took)
            for figure, counts, what in [("crashes", audit is None, ""), *MARKERS[name](row, audit or {})]:
                counted[figure] += counts
                total[figure] += 1
                if args.explain and ":" not in figure and counts == (figure in FAULT_FIGURES):
                    print(f"{figure:18} {row['repo']}@{row['commit'][:10]} {what}", file=sys.stderr)
    figures = {figure: [counted[figure], total[figure]] for figure in sorted(total)}
    times = {"median_s": round(statistics.median(seconds), 2), "slowest_s": round(max(seconds), 2)}
    print(json.dumps(figures | times))


if __name__ == "__main__":
    main()
