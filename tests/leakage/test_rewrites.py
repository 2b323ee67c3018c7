"""Swapping a branch's arms, reordering a registry and renaming a loop's counter change no finding."""

import tempfile
from functools import cache, partial
from pathlib import Path
from textwrap import dedent, indent

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.conftest import write_files
from tests.leakage.rewriting import rename_counters, reverse_registries, rewritten, swap_arms
from tests.programs import scan_leakage

seeded = settings(derandomize=True, max_examples=100, deadline=None, database=None)

FIXTURES = Path(__file__).parents[2] / "fixtures" / "leakage"
COUNTERS = ["k", "epoch", "fold", "seed", "trial", "step", "batch", "test", "val_idx", "threshold"]

START = """\
import argparse, random
import numpy as np, torch
from sklearn.model_selection import train_test_split
parser = argparse.ArgumentParser()
parser.add_argument("--quick", action="store_true")
parser.add_argument("--kind", default="entry0")
args = parser.parse_args()
net = torch.nn.Linear(4, 2)
top, wait, log = 0, 0, []
"""
CONDITIONS = ["random.random() > 0.5", "args.quick", "not args.quick", "torch.cuda.is_available()"]
LOADS = [f"np.load('{name}.npy')" for name in ("train", "valid", "test", "pebbles")]
# Each gives `rows` its value by a branch.
BRANCHES = [
    "if {condition}:\n    rows = {one}\nelse:\n    rows = {other}",
    "rows = {one} if {condition} else {other}",
    "rows = {other}\nif {condition}:\n    rows = {one}",
    "def fetch():\n    if {condition}:\n        return {one}\n    return {other}\nrows = fetch()",
    "held = {{}}\nif {condition}:\n    held['rows'] = {one}\nelse:\n    held['rows'] = {other}\nrows = held['rows']",
    "if {condition}:\n    rows = {one}\nelif random.random() > 0.1:\n    rows = {other}\nelse:\n    raise ValueError",
    dedent("""\
        kept, rest = train_test_split({one})
        if {condition}:
            val_rows = rest
            rows = val_rows
        else:
            test_rows = rest
            rows = test_rows"""),
    dedent("""\
        pool = np.load('pebbles.npy')
        if {condition}:
            rows = val_rows = pool
        else:
            test_rows = pool
            rows = {other}"""),
]
LOOPS = [
    "for i in range(30):",
    "for i, rate in enumerate([0.1, 0.2, 0.3]):",
    "for j in range(5):\n  for i in range(args.epochs):",
]
DECISIONS = [
    "if now > top:\n    top = now\n    torch.save(net, 'kept.pt')",
    "if now <= top:\n    continue\ntop = now\ntorch.save(net, f'{i}.pt')",
    "if now > top:\n    top, wait = now, 0\nelse:\n    wait += 1\nif wait > 3:\n    break",
    "top = now if now > top else top\nprint(i, top)",
    "log.append(now)\nprint(max(log))",
    "if i % 10 == 0:\n    torch.save(net, 'last.pt')\nelse:\n    print(now)",
]
ENDS = ["", "print((net(np.load('test.npy')) == np.load('test.npy')).mean())"]
REGISTER = "known = {}\ndef register(function):\n    known[function.__name__] = function\n    return function\n"
KEYS = ["'entry0'", "args.kind", "input()", "random.choice(list(known))"]


def training(loop, decision, end):
    body = f"net(np.load('train.npy')).backward()\nnow = (net(rows) == rows).mean()\n{decision}"
    return f"\n{loop}\n{indent(body, '    ')}\n{end}\n"


def registry(style, loads):
    """`known` maps `entry0`, `entry1` and so on to what loads each of these. The pairs are numbers and loads."""
    if style == "decorators":
        return REGISTER + "".join(f"@register\ndef entry{n}():\n    return {load}\n" for n, load in loads)
    if style == "classes":
        definitions = "class Entry{n}:\n    def __call__(self):\n        return {load}\nentry{n} = Entry{n}()\n"
    else:
        definitions = "def entry{n}():\n    return {load}\n"
    entries = ", ".join(f"'entry{n}': entry{n}" for n, _ in loads)
    return "".join(definitions.format(n=n, load=load) for n, load in sorted(loads)) + f"known = {{{entries}}}\n"


loads = st.sampled_from(LOADS)
trainings = st.builds(training, *map(st.sampled_from, (LOOPS, DECISIONS, ENDS)))
branches = st.builds(
    str.format, st.sampled_from(BRANCHES), condition=st.sampled_from(CONDITIONS), one=loads, other=loads
)
programs = st.builds(lambda branch, training: START + branch + training, branches, trainings)


@cache
def scanned(code):
    with tempfile.TemporaryDirectory() as folder:
        return scan_leakage(write_files(Path(folder), {"main.py": code})).findings


def findings(code, old_lines=None):
    """Each with its line, or with where that line's statement was before a rewrite."""

    def place(line):
        return old_lines[max(start for start in old_lines if start <= line)] if old_lines else None

    return sorted((f.rule, f.tier, f.confidence, place(f.location.line)) for f in scanned(code))


@cache
def unchanged(code):
    return rewritten(code, lambda tree: None)


def assert_unchanged_by(rewrite, code):
    before, after = unchanged(code), rewritten(code, rewrite)
    assert after[0] != before[0]
    assert findings(*after) == findings(*before)


@seeded
@given(programs)
def test_swapping_arms(code):
    assert_unchanged_by(swap_arms, code)


@seeded
@given(programs, st.sampled_from(COUNTERS))
def test_renaming_counters(code, name):
    assert_unchanged_by(partial(rename_counters, name=name), code)


@seeded
@given(
    st.sampled_from(["decorators", "classes", "functions"]),
    st.lists(loads, min_size=2, max_size=6).map(enumerate).map(list),
    st.sampled_from(KEYS),
    trainings,
    st.data(),
)
def test_reordering_a_registry(style, entries, key, training, data):
    reordered = data.draw(st.permutations(entries).filter(lambda order: order != entries))
    before, after = (
        f"{START}{registry(style, order)}rows = known[{key}](){training}" for order in (entries, reordered)
    )
    assert findings(after) == findings(before)


@pytest.mark.parametrize("style", ["decorators", "classes", "functions"])
@pytest.mark.parametrize("place", [0, 40, 79])
@pytest.mark.parametrize(("load", "rules"), [(LOADS[1], []), (LOADS[2], ["leakage/select-checkpoint"])])
def test_the_chosen_entry_is_found_anywhere_in_a_large_registry(style, place, load, rules):
    entries = [(n, LOADS[1 + n % 2]) for n in range(1, 80)]
    entries.insert(place, (0, load))
    code = f"{START}{registry(style, entries)}rows = known[args.kind](){training(LOOPS[0], DECISIONS[0], ENDS[1])}"
    assert [rule for rule, tier, *_ in findings(code) if tier == "S"] == rules


@pytest.mark.parametrize("decision", DECISIONS)
@pytest.mark.parametrize("loop", LOOPS)
def test_the_programs_leak_when_they_decide_on_test_data(loop, decision):
    on_validation, on_test = (
        findings(f"{START}rows = {load}{training(loop, decision, ENDS[1])}") for load in LOADS[1:3]
    )
    assert on_validation == []
    assert bool(on_test) is (decision != DECISIONS[-1])


@pytest.mark.parametrize(
    "rewrite",
    [swap_arms, reverse_registries, partial(rename_counters, name="fold")],
    ids=["arms", "registries", "counters"],
)
def test_rewriting_the_fixtures(rewrite):
    changed = {}
    for fixture in sorted(FIXTURES.glob("*/*.py")):
        code = fixture.read_text(encoding="utf-8")
        try:
            before, after = unchanged(code), rewritten(code, rewrite)
        except SyntaxError:  # It is Python 2.
            continue
        if after[0] != before[0]:
            changed[fixture.name] = findings(*after) != findings(*before)
    assert changed
    assert [name for name, differs in changed.items() if differs] == []
