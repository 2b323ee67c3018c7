"""Shapes that are a finding with a second sign, and a lead without it."""

from textwrap import indent

import pytest

from tests.programs import EPOCHS, FILES, START, graded, scan_leakage

KEEPING = indent(EPOCHS, "    ")


@pytest.fixture
def found(make_folder):
    return lambda files: [graded(finding) for finding in scan_leakage(make_folder(files)).findings]


@pytest.mark.parametrize("routine", ["learn", "adapt"])
def test_a_step_on_test_rows_alone_is_a_lead(found, routine):
    adapt = """\
def adapt(batches):
    for inputs, targets in batches:
        torch.nn.functional.cross_entropy(net(inputs), targets).backward()
        sgd.step()
"""
    program = f"{START}{FILES}{adapt}learn(first)\nfor epoch in range(9):\n    {routine}(last)\nprint(judge(last))\n"
    assert found({"train.py": program}) == ["lead train-on-test"]


@pytest.mark.parametrize(
    ("name", "step", "tier"), [("gap", "pass", "lead"), ("gap", "learn(first)", "S"), ("accuracy", "pass", "S")]
)
def test_a_largest_value_is_a_best_score_if_it_is_named_so_or_models_are_trained(found, name, step, tier):
    program = f"""\
{START}{FILES}learn(first)
top = 0
for width in (0.1, 1, 10):
    {step}
    {name} = judge(last) * width
    if {name} > top:
        top = {name}
print(top)
"""
    assert found({"train.py": program}) == [f"{tier} tune-hyperparameter"]


def test_a_best_that_is_kept_for_each_test_sample_is_a_lead(found):
    program = f"""\
{START}{FILES}scores = {{}}
for epoch in range(20):
    learn(first)
    for inputs, targets in last:
        acc = (net(inputs).argmax(1) == targets).sum()
        if acc > scores["shape"]:
            scores["shape"] = acc
print(scores)
"""
    assert found({"train.py": program}) == ["lead report-best"]


@pytest.mark.parametrize(
    ("other", "tier"),
    [
        ("from first import net\nSVC().fit(net(np.load('cells.npy')), kinds)", "lead"),
        ("SVC().fit(torch.load('best.pt')(np.load('cells.npy')), kinds)", "lead"),
        ("SVC().fit(np.load('cells.npy'), kinds)", "S"),
    ],
)
def test_rows_held_out_of_a_first_stage_may_give_no_result(found, other, tier):
    split = (
        '    first, test_rows = torch.utils.data.random_split(np.load("rows.npy"), [80, 20])\n    last = test_rows\n'
    )
    files = {
        "first.py": f'{START}if __name__ == "__main__":\n{split}{KEEPING}',
        "second.py": f"import numpy as np, torch\nfrom sklearn.svm import SVC\n{other}\n",
    }
    assert found(files) == [f"{tier} select-checkpoint"]


@pytest.mark.parametrize(("scored", "tier"), [(None, "C"), ("val", "C"), ("hidden", "lead")])
def test_a_validation_split_is_the_reported_one_unless_a_testing_script_loads_another(found, scored, tier):
    loading = 'first, last = np.load("data/train"), np.load("data/val")\n'
    files = {"train.py": f"{START}{loading}if True:\n{KEEPING}"}
    files |= {"evaluate.py": f'{START}print(judge(np.load("data/{scored}")))\n'} if scored else {}
    assert found(files) == [f"{tier} reported-split-selects"]


@pytest.mark.parametrize(("base", "expected"), [("torch.nn.Module", []), ("object", ["B group-overlap"])])
def test_slices_within_a_network_are_no_windows(found, base, expected):
    program = f"""\
{START}from sklearn.model_selection import train_test_split
class Pieces({base}):
    def cut(self, rows):
        parts = []
        for start in range(0, 900, 100):
            parts.append(rows[:, start : start + 100])
        return np.concatenate(parts)
rows = np.load("rows.npy")
train, test = train_test_split(Pieces().cut(rows))
learn(train)
print(judge(test))
"""
    assert found({"train.py": program}) == expected


@pytest.mark.parametrize(("runs", "tier"), [(1, "lead"), (2, "S"), (30, "S")])
def test_the_best_of_one_run_is_no_choice(found, runs, tier):
    loop = f"scores = []\nfor run in range({runs}):\n    learn(first)\n    scores.append(judge(last))\n"
    assert found({"train.py": f"{START}{FILES}{loop}print(max(scores))\n"}) == [f"{tier} report-best"]


@pytest.mark.parametrize(("name", "tier"), [("fmax", "lead"), ("best", "S")])
def test_a_metric_may_be_defined_as_a_peak(found, name, tier):
    program = f"""\
{START}{FILES}learn(first)
chances, {name} = net(last[0]), 0
for cut in np.linspace(0, 1, 50):
    f = ((chances > cut) == last[1]).mean()
    if f > {name}:
        {name} = f
print({name})
"""
    assert found({"train.py": program}) == [f"{tier} tune-threshold"]


@pytest.mark.parametrize(("kept", "tier"), [('torch.save(net, "best.pt")', "B"), ("pass", "S")])
def test_a_best_test_score_is_a_side_figure_when_validation_keeps_the_weights(found, kept, tier):
    program = f"""\
{START}{FILES}best = top = 0
for epoch in range(20):
    learn(first)
    hits = judge(np.load("valid.npy"))
    if hits > best:
        best = hits
        {kept}
    top = max(top, judge(last))
print(top)
"""
    assert found({"train.py": program}) == [f"{tier} report-best"]


@pytest.mark.parametrize(
    ("start", "tier"),
    [
        ('rows = np.load("rows.npy")', "B"),
        ("rows = hours()", "lead"),
        ('import gym\nrows = np.load("rows.npy")', "lead"),
    ],
)
def test_scaled_rows_must_be_data_that_gives_the_results(found, start, tier):
    end = "z = scale(rows)\ntrain_z, test_z = z[:80], z[80:]\nlearn(train_z)\nprint(judge(test_z))\n"
    program = f"from sklearn.preprocessing import scale\n{START}{start}\n{end}"
    assert found({"train.py": program}) == [f"{tier} preprocess-before-split"]


def test_a_setting_that_is_worked_out_from_test_rows_is_not_those_rows(make_folder):
    program = f"""\
import argparse
{START}parser = argparse.ArgumentParser()
parser.add_argument("--period", default="hour")
args = parser.parse_args()
class Tides(torch.utils.data.Dataset):
    def __init__(self, flag, period):
        self.rows, self.period = np.load("tides.npy"), period
    def __getitem__(self, position):
        return self.rows[position]
for repeat in range(3):
    first, middle, last = (Tides("train", args.period), Tides("val", args.period), Tides("test", args.period))
    args.period = {{"hour": 24, "day": 7}}[last.frequency]
{KEEPING.replace("last", "middle")}
    print(judge(last))
"""
    audit = scan_leakage(make_folder({"train.py": program}))
    assert not audit.findings
    assert [choice.scored_on for choice in audit.sound_choices] == ["validation"]


@pytest.mark.parametrize(("shipped", "expected"), [("test", ["S", "lead"]), ("valid", ["B"])])
def test_an_unused_task_is_not_charged_with_another_tasks_rows(found, shipped, expected):
    program = f"""\
import argparse
{START}parser = argparse.ArgumentParser()
parser.add_argument("--task", default="forecast")
first, rows = np.load("train.npy"), {{"test": np.load("test.npy"), "valid": np.load("valid.npy")}}
from forecasting import forecast
from imputing import impute
if parser.parse_args().task == "forecast":
    forecast(first, rows["{shipped}"])
else:
    impute(first, rows["test"])
print(judge(rows["test"]))
"""
    tasks = {
        "forecasting.py": f"{START}def forecast(first, last):\n{KEEPING}",
        "imputing.py": f"{START}def impute(first, last):\n{KEEPING}",
    }
    assert found({"train.py": program, **tasks}) == [f"{tier} select-checkpoint" for tier in expected]


@pytest.mark.parametrize(("library", "tier"), [("json", "S"), ("gym", "lead")])
def test_rows_cut_from_offline_data_give_no_result_beside_a_simulator(found, library, tier):
    cut = 'rows = np.load("rows.npy")\nfirst, test_rows = rows[:95], rows[95:]\nlast = test_rows\n'
    assert found({"train.py": f"import {library}\n{START}{cut}if True:\n{KEEPING}"}) == [f"{tier} select-checkpoint"]


def test_one_run_for_each_of_several_settings_is_a_choice(found):
    program = f"""\
{START}{FILES}scores = []
for rate in (0.1, 0.01, 0.001):
    for run in range(1):
        learn(first)
        scores.append(judge(last))
print(max(scores))
"""
    assert [one.split()[0] for one in found({"train.py": program})] == ["S"]
