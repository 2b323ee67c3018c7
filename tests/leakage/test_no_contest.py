"""Code that looks like a leak and is none, or a milder one, each beside the real thing."""

import pytest

from tests.programs import EPOCHS, FILES, LEAKY, START, asserted, graded, scan_leakage


@pytest.fixture
def found(make_folder):
    def scan(program, others=None):
        folder = make_folder({"train.py": program, **(others or {})})
        return [graded(finding) for finding in asserted(scan_leakage(folder))]

    return scan


@pytest.mark.parametrize(
    ("others", "tier"),
    [
        ({}, "B"),
        ({"space.json": '{"rate": {"_type": "choice", "_value": [0.1, 0.2]}}'}, "S"),
        ({"tuning.yml": "searchSpaceFile: space.json\n"}, "S"),
    ],
)
def test_a_tuner_searches_only_with_a_search_space(found, others, tier):
    program = f"import nni\n{START}{FILES}learn(first)\nnni.report_final_result(judge(last))\n"
    assert found(program, others) == [f"{tier} tune-hyperparameter"]


@pytest.mark.parametrize(("when", "expected"), [("step >= limit", []), ("step % 5 == 0", ["S select-checkpoint"])])
def test_a_score_that_is_taken_as_the_loop_ends_chooses_nothing(found, when, expected):
    loop = f"""\
best, limit = 0, int(input())
for step in range(900):
    learn(first)
    if {when}:
        hits = judge(last)
        if hits > best:
            best = hits
            torch.save(net, "best.pt")
    if step >= limit:
        break
"""
    assert found(START + FILES + loop) == expected


@pytest.mark.parametrize(
    ("name", "shown", "expected"),
    [
        ("curve", "np.max(curve)", ["S report-best"]),
        ("curve", "np.max(curve) - np.min(curve)", []),
        ("curve", "curve.sort(), curve[-1]", ["S report-best"]),
        ("curve", "curve.sort(), curve[-1] - curve[0]", []),
        ("saliency", "np.argmax(saliency)", []),
    ],
)
def test_a_range_or_an_attribution_is_no_best_score(found, name, shown, expected):
    loop = f"{name} = []\nfor epoch in range(20):\n    learn(first)\n    {name}.append(judge(last))\nprint({shown})\n"
    assert found(START + FILES + loop) == expected


@pytest.mark.parametrize(("header", "expected"), [("", ["S select-checkpoint"]), ("import gymnasium\n", [])])
def test_a_part_that_is_held_out_beside_a_simulator_is_for_validation(found, header, expected):
    split = 'first, last = torch.utils.data.random_split(np.load("rows.npy"), [80, 20])\n'
    assert found(header + START + split + EPOCHS) == expected


@pytest.mark.parametrize(("source", "is_leak"), [("rows", False), ('np.load("more.npy")', True)])
def test_a_test_set_that_is_the_training_set_holds_nothing_out(found, source, is_leak):
    names = f'rows = np.load("rows.npy")\ntrain_set = rows\ntest_set = {source}\nfirst, last = train_set, test_set\n'
    assert ("S select-checkpoint" in found(START + names + EPOCHS)) is is_leak


def test_a_loss_that_settles_on_a_scratch_file_is_no_early_stop(found):
    program = """\
import torch
goal, guess, before = torch.load("test.pt"), torch.zeros(3, requires_grad=True), 1e9
for epoch in range(200):
    loss = ((guess - goal) ** 2).sum()
    loss.backward()
    if before - loss < 0.002:
        break
    before = loss
"""
    assert found(program) == []
    assert found(LEAKY) == ["S select-checkpoint"]


@pytest.mark.parametrize(
    ("end", "expected"),
    [
        ("test_z = scale(rows)\nprint(test_z)", []),
        ("z = scale(rows)\nlearn(z)\ntest_z = z\nprint(judge(test_z))", []),
        ("z = scale(rows)\ntrain_z, test_z = z[:80], z[80:]\nlearn(train_z)\nprint(judge(test_z))", ["B"]),
    ],
)
def test_scaling_a_table_that_is_never_split_leaks_nothing(found, end, expected):
    program = f'from sklearn.preprocessing import scale\n{START}rows = np.load("rows.npy")\n{end}\n'
    assert found(program) == [f"{tier} preprocess-before-split" for tier in expected]


@pytest.mark.parametrize(("call", "expected"), [("scale(rows)", ["B"]), ("scale(rows.T).T", [])])
def test_a_saved_table_may_be_scaled_sample_by_sample(found, call, expected):
    saving = 'import numpy as np\nfrom sklearn.preprocessing import scale\nrows = np.load("raw.npy")\n'
    split = 'first, last = torch.utils.data.random_split(np.load("scaled.npy"), [80, 20])\n'
    others = {"prepare.py": f'{saving}np.save("scaled.npy", {call})\n'}
    program = f"{START}{split}learn(first)\nprint(judge(last))\n"
    assert found(program, others) == [f"{tier} preprocess-before-split" for tier in expected]


@pytest.mark.parametrize(("flag", "tiers"), [(" --joint", ["B", "S"]), ("", ["S", "B"])])
def test_a_branch_that_no_documented_run_takes_is_milder(make_folder, flag, tiers):
    keep = '        if hits > best:\n            best = hits\n            torch.save(net, "best.pt")\n'
    options = 'parser = argparse.ArgumentParser()\nparser.add_argument("--joint", action="store_true")\n'
    loop = "best, args = 0, parser.parse_args()\nfor epoch in range(20):\n    learn(first)\n    hits = judge(last)\n"
    arms = f"    if not args.joint:\n{keep}" + "\n" * 9 + f"    else:\n{keep}"
    files = {"train.py": f"import argparse\n{START}{FILES}{options}{loop}{arms}", "run.sh": f"python train.py{flag}"}
    findings = sorted(asserted(scan_leakage(make_folder(files))), key=lambda finding: finding.location.line)
    assert [finding.tier for finding in findings] == tiers


@pytest.mark.parametrize(("indent", "expected"), [(8, []), (0, ["S tune-hyperparameter"])])
def test_a_best_within_one_test_batch_is_only_a_lead(found, indent, expected):
    loops = "kept = {}\nfor rate in (0.1, 0.2, 0.3):\n    for inputs, targets in last:\n"
    loops += "        kept[rate] = (net(inputs * rate).argmax(1) == targets).sum()\n"
    assert found(f"{START}{FILES}{loops}{' ' * indent}print(max(kept, key=kept.get))\n") == expected


@pytest.mark.parametrize(("default", "expected"), [(False, []), (True, ["B preprocess-before-split"])])
def test_scaling_a_stack_of_named_rows_is_a_lead_unless_it_is_shipped(found, default, expected):
    program = f"""\
parser = argparse.ArgumentParser()
parser.add_argument("--scaled", default={default})
rows = np.load("rows.npy")
train_rows, test_rows = rows[:80], rows[80:]
if parser.parse_args().scaled:
    both = scale(np.concatenate([train_rows, test_rows]))
    train_rows, test_rows = both[:80], both[80:]
learn(train_rows)
print(judge(test_rows))
"""
    assert found(f"import argparse\nfrom sklearn.preprocessing import scale\n{START}{program}") == expected
