"""A leak that depends on a setting says which, and is S only if something shipped turns it on."""

from textwrap import indent

import pytest

from tests.programs import EPOCHS, LEAKY, NETWORK, SOUND, graded, scan_leakage

OPTION = """import argparse
parser = argparse.ArgumentParser()
parser.add_argument("--peek", action="store_true")
args = parser.parse_args()
"""
CHOOSING = (
    indent(f'first, last = np.load("train.npy"), held_out\n{EPOCHS}', "    ") + 'print(judge(np.load("test.npy")))\n'
)
SWITCHED = OPTION + SOUND.replace('rows("valid")', 'rows("test") if args.peek else rows("valid")')


@pytest.mark.parametrize(("command", "tier"), [("python train.py", "B"), ("python train.py --peek", "S")])
def test_an_option(make_folder, command, tier):
    (finding,) = scan_leakage(make_folder({"train.py": SWITCHED, "run.sh": command})).findings
    assert (finding.tier, finding.condition) == (tier, "`args.peek` is true")


@pytest.mark.parametrize(("shipped", "tiers"), [({}, ["B"]), ({"data/valid.npy": b"x"}, [])])
def test_a_fallback_is_taken_only_if_the_file_is_not_shipped(make_folder, shipped, tiers):
    fallback = 'rows("valid") if os.path.exists("data/valid.npy") else rows("test")'
    files = {"train.py": "import os\n" + SOUND.replace('rows("valid")', fallback)} | shipped
    findings = [finding for finding in scan_leakage(make_folder(files)).findings if not finding.is_lead]
    assert [finding.tier for finding in findings] == tiers
    assert all(finding.condition == '`os.path.exists("data/valid.npy")` is false' for finding in findings)


def test_a_routine_that_nothing_calls_cannot_be_s(make_folder):
    routine = "def experiment():\n" + "".join(f"    {line}\n" for line in LEAKY.splitlines())
    (finding,) = scan_leakage(make_folder({"old.py": routine, "main.py": "print(1)"})).findings
    assert (finding.tier, finding.is_lead) == ("B", False)
    assert "no script or notebook" in finding.caveat


@pytest.mark.parametrize("due", ["step and step % 50 == 0", "step > 100", "state.step >= 100"])
def test_a_counter_is_not_held_at_the_value_that_it_starts_from(make_folder, due):
    program = f"""\
import numpy as np, torch
{NETWORK}
class State: pass
state = State()
best = step = state.step = 0
for epoch in range(20):
    for inputs, targets in np.load("train.npy"):
        torch.nn.functional.cross_entropy(net(inputs), targets).backward()
        if {due}:
            hits = judge(np.load("test.npy"))
            if hits > best:
                best = hits
                torch.save(net, "best.pt")
        step += 1
        state.step = state.step + 1
"""
    assert list(map(graded, scan_leakage(make_folder({"train.py": program})).findings)) == ["S select-checkpoint"]


@pytest.mark.parametrize(("training", "expected"), [('== "train"', []), ('!= "skip"', ["B select-checkpoint"])])
def test_one_setting_is_not_taken_to_have_two_values(make_folder, training, expected):
    program = f"""\
import argparse, numpy as np, torch
{NETWORK}
parser = argparse.ArgumentParser()
parser.add_argument("--stage", default="train")
args = parser.parse_args()
held_out = np.load("test.npy") if args.stage == "test" else np.load("valid.npy")
if args.stage {training}:
{CHOOSING}"""
    assert list(map(graded, scan_leakage(make_folder({"train.py": program})).findings)) == expected


def test_settings_of_one_name_in_two_sections_are_told_apart(make_folder):
    program = f"""\
import numpy as np, torch, yaml
{NETWORK}
cfg = yaml.safe_load(open("config.yaml"))
held_out = np.load("test.npy") if cfg["data"]["name"] == "tiny" else np.load("valid.npy")
if cfg["model"]["name"] == "linear":
{CHOOSING}"""
    folder = make_folder({"train.py": program, "config.yaml": "data:\n  name: full\nmodel:\n  name: linear\n"})
    assert list(map(graded, scan_leakage(folder).findings)) == ["B select-checkpoint"]
