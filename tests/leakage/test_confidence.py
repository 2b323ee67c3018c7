"""How sure a finding is, and whether the weights that the test set chose are those that are reported."""

import pytest

from tests.programs import LEAKY, SOUND, scan_leakage

LOOP = LEAKY.removesuffix('print(model(rows("test")))\n') + '    torch.save(model, "last.pt")\n'
SCORE = 'final = rows("test")\nprint((model(final) == final).mean())\n'


def graded(folder):
    (finding,) = scan_leakage(folder).findings
    return finding.tier, finding.confidence


@pytest.mark.parametrize(
    ("end", "expected"),
    [("", ("S", "high")), ('model = torch.load("best.pt")\n' + SCORE, ("S", "high")), (SCORE, ("S", "medium"))],
)
def test_a_last_score_of_other_weights_lowers_confidence(make_folder, end, expected):
    assert graded(make_folder({"train.py": LOOP + end})) == expected


@pytest.mark.parametrize(("file", "tier"), [("last.pt", "B"), ("best.pt", "S"), ("released.pt", "S")])
def test_a_documented_evaluation_of_another_checkpoint_lowers_the_tier(make_folder, file, tier):
    files = {
        "train.py": LOOP + SCORE,
        "judge.py": "import sys, torch\nprint(torch.load(sys.argv[1]))",
        "run.sh": f"python train.py\npython judge.py {file}",
    }
    assert graded(make_folder(files)) == (tier, "medium")


def test_high_confidence_needs_a_load(make_folder):
    guessed = "import depot\n" + LOOP.replace('np.load(f"data/{part}.npy")', "depot.fetch(part)")
    assert graded(make_folder({"train.py": guessed})) == ("S", "medium")


def test_a_build_copy_inside_a_bundled_package_adds_no_finding(make_folder):
    files = {"main.py": "print(1)", "vendor/kelp/tour.py": LEAKY, "vendor/kelp/build/lib/tour.py": LEAKY}
    assert graded(make_folder(files)) == ("B", "high")


def test_a_best_test_score_beside_the_one_that_validation_chose_is_a_milder_leak(make_folder):
    testing = '    third = rows("test")\n    tested = (model(third) == third).mean()\n    top = max(top, tested)\n'
    both = SOUND.replace('torch.save(model, "best.pt")', "final = tested").replace("    if ", f"{testing}    if ")
    assert graded(make_folder({"train.py": f"top = 0\n{both}print(final, top)"})) == ("B", "high")
    assert graded(make_folder({"train.py": f"top = 0\n{both}print(top)"})) == ("S", "high")
