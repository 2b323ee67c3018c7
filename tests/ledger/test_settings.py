"""What the paper says against the settings in effect."""

import pytest

import reprocheck
from tests.programs import study

RATE = "We train with a learning rate of 0.001."


def option(default, name="lr"):
    return f"import argparse\nparser = argparse.ArgumentParser()\nparser.add_argument('--{name}', default={default})\n"


@pytest.fixture
def judge(make_paper, make_folder):
    """The status of the paper's last claim with a value, and the line that it cites."""

    def judge(sentence, files):
        audit = reprocheck.audit(make_paper(study(sentence)), make_folder(files), select="mismatch")
        claim = [claim for claim in audit.claims if claim.kind not in ("result", "dataset")][-1]
        assert bool(audit.findings) == any(each.status == "contradicted" for each in audit.claims)
        return " ".join([claim.status, *map(str, claim.evidence[:1])])

    return judge


CONFIGURED = {"train.py": option(0.1), "a.yaml": "optim:\n  lr: 1e-3\n"}
PRECEDENCE = {
    "a default": ({"train.py": option(0.001)}, "supported train.py:3"),
    "another default": ({"train.py": option(0.01)}, "contradicted train.py:3"),
    "a command mends it": ({"train.py": option(0.01), "run.sh": "python train.py --lr 1e-3"}, "supported run.sh:1"),
    "a command breaks it": (
        {"train.py": option(0.001), "README.md": "```\npython train.py \\\n  --lr 0.01\n```"},
        "contradicted README.md:3",
    ),
    "one command of two": (
        {"train.py": option(0.001), "run.sh": "python train.py --lr 0.01\npython train.py"},
        "supported train.py:3",
    ),
    "a quick trial": (
        {"train.py": option(0.001), "README.md": "For a quick test:\n\n    python train.py --lr 0.5"},
        "supported train.py:3",
    ),
    "a config": (CONFIGURED | {"run.sh": "python train.py --config a.yaml"}, "supported a.yaml:2"),
    "a config breaks it": (
        {"train.py": option(0.001), "a.yaml": "lr: 0.1", "run.sh": "python train.py --config a.yaml"},
        "contradicted a.yaml:1",
    ),
    "a command beats a config": (
        CONFIGURED | {"run.sh": "python train.py --config a.yaml --lr 0.05"},
        "contradicted run.sh:1",
    ),
    "a config that does not parse": ({"train.py": option(0.01), "a.yaml": "lr: 0.001\n{{"}, "unsupported train.py:3"),
    "one that sets something else": ({"train.py": option(0.01), "a.yaml": "epochs: 5\n{{"}, "contradicted train.py:3"),
    "a config past the limit": (
        {"train.py": "fit()", "z.yaml": "lr: 0.001"} | {f"{number}.yaml": "lr: 0.1" for number in range(400)},
        "unsupported 0.yaml:1",
    ),
    "a config after many data files": (
        {"train.py": option(0.01), "z.yaml": "lr: 0.001"} | {f"data/{number}.json": "[]" for number in range(400)},
        "supported z.yaml:1",
    ),
    "an unread variable": ({"train.py": option(0.01), "run.sh": "python train.py --lr $1"}, "unsupported train.py:3"),
    "a flag in prose": ({"train.py": option(0.01), "README.md": "Pass `--lr 0.001`."}, "supported README.md:1"),
    "overwritten": ({"train.py": "lr = 0.001\nlr = 0.1\nfit(lr)"}, "contradicted train.py:2"),
    "in a comment": ({"train.py": "# lr = 0.001\nfit(lr=0.1)"}, "contradicted train.py:2"),
    "in r": ({"fit.R": "fit(x, learning_rate = 0.001)"}, "supported fit.R:1"),
    "in lua": ({"opts.lua": "cmd:option('-LR', 0.001, 'rate')"}, "supported opts.lua:1"),
    "only a baseline's": ({"train.py": "fit()", "baselines/b.py": "fit(lr=0.1)"}, "unsupported"),
    "nowhere": ({"train.py": "fit()"}, "unsupported"),
}


@pytest.mark.parametrize(("files", "expected"), PRECEDENCE.values(), ids=PRECEDENCE)
def test_the_line_that_wins_is_cited(judge, files, expected):
    assert judge(RATE, files) == expected


BY_DATASET = "We use the Scree and Shingle datasets. The batch size for Scree and Shingle is 32 and 64, respectively."
COMMANDS = "python train.py --data scree --bs {}\npython train.py --data shingle --bs {}"
SPLIT = "We split the data 80/20 into training and test sets."
MEANINGS = {
    "a ratio with an empty part": (
        "We split the data 99:0.01:0.01 into training and test sets.",
        {"train.py": "split(test_size=0.2)"},
        "not-checkable",
    ),
    "each dataset": (BY_DATASET, {"train.py": "fit()", "run.sh": COMMANDS.format(32, 64)}, "supported run.sh:2"),
    "swapped datasets": (BY_DATASET, {"train.py": "fit()", "run.sh": COMMANDS.format(64, 32)}, "contradicted run.sh:2"),
    "another dataset's default": (BY_DATASET, {"train.py": option(32, "batch_size")}, "unsupported train.py:3"),
    "accumulated": ("We use a batch size of 256.", {"t.py": "fit(batch_size=64, accum_steps=4)"}, "supported t.py:1"),
    "a scoring batch": ("We use a batch size of 256.", {"t.py": "load(test_set, batch_size=1)"}, "unsupported"),
    "kept share": ("We use a dropout rate of 0.2.", {"t.py": "fit(keep_prob=0.8)"}, "supported t.py:1"),
    "a limit": ("We train for up to 300 epochs.", {"t.py": "fit(epochs=100)"}, "unsupported t.py:1"),
    "a loop": ("We train for 300 epochs.", {"t.py": "for epoch in range(100):\n    fit()"}, "contradicted t.py:1"),
    "searched": ("We search the learning rate in {0.1, 0.01}.", {"t.py": "fit(lr=0.01)"}, "supported t.py:1"),
    "outside the search": (
        "We search the learning rate in {0.1, 0.01}.",
        {"t.py": "fit(lr=0.5)"},
        "unsupported t.py:1",
    ),
    "a baseline's": ("The baselines use a learning rate of 0.1.", {"t.py": "fit(lr=0.5)"}, "unsupported t.py:1"),
    "still a baseline's": (
        "The baselines are set as follows. The learning rate is 0.1.",
        {"t.py": "fit(lr=0.5)"},
        "unsupported t.py:1",
    ),
    "other people's": ("Earlier works use a learning rate of 0.1.", {"t.py": "fit(lr=0.5)"}, "unsupported t.py:1"),
    "another layer": ("The embedding size is 100.", {"t.py": "Letters(embed_size=30)"}, "unsupported t.py:1"),
    "a launcher": (
        "We use a batch size of 256.",
        {"t.py": option(64, "bs"), "README.md": "```\ntorchrun --nproc_per_node=4 t.py\n```"},
        "supported t.py:3",
    ),
    "a scoring batch that agrees": (
        "We use a batch size of 64.",
        {"t.py": "val_rows = load(batch_size=64)\nrows = load(batch_size=256)"},
        "contradicted t.py:2",
    ),
    "a validation folder": (
        "We hold out some pebbles as a validation set.",
        {"t.py": "model.fit(train_set)\nmodel.score(test_set)", "data/validation/1.txt": "1"},
        "not-checkable",
    ),
    "an optimiser": ("We use the Adam optimizer.", {"t.py": "torch.optim.SGD(w)"}, "contradicted t.py:1"),
    "a chosen optimiser": (
        "We use the Adam optimizer.",
        {"t.py": option("'sgd'", "optimizer") + "a, b = optim.Adam(w), optim.SGD(w)"},
        "contradicted t.py:3",
    ),
    "a split": (SPLIT, {"t.py": "train_test_split(x, test_size=0.2)"}, "supported t.py:1"),
    "another split": (SPLIT, {"t.py": "train_test_split(x, test_size=0.3)"}, "contradicted t.py:1"),
    "a split by hand": (SPLIT, {"t.py": "n_train = int(0.8 * len(x))"}, "supported t.py:1"),
    "a nested split": (
        "We use a 60/20/20 train/validation/test split.",
        {"t.py": "split(x, test_size=0.2)\nsplit(rest, test_size=0.25)"},
        "supported t.py:1",
    ),
    "folds": ("We use 10-fold cross-validation.", {"t.py": "KFold(n_splits=5)"}, "contradicted t.py:1"),
    "no validation set": (
        "We hold out some pebbles as a validation set.",
        {"t.py": "model.fit(train_set)\nmodel.score(test_set)"},
        "contradicted t.py:2",
    ),
    "runs": ("We report the mean of five runs.", {"t.py": "for seed in range(3):\n    fit()"}, "contradicted t.py:1"),
    "listed seeds": ("We report the mean of 3 runs.", {"a.sh": "for seed in 1 2 3; do x; done"}, "supported a.sh:1"),
    "one run at a time": ("We report the mean of five runs.", {"t.py": option(0, "seed")}, "unsupported"),
    "a rival": ("We use a cosine schedule.", {"t.py": "StepLR(o, 30)"}, "contradicted t.py:1"),
    "the technique": ("We use a cosine schedule.", {"t.py": "StepLR(o)\nCosineAnnealingLR(o)"}, "supported t.py:2"),
    "fine-tuning is no search": (
        "We fine-tune for 30 epochs.",
        {"finetune.py": option(5, "epochs")},
        "contradicted finetune.py:3",
    ),
    "a first epoch": ("We train for 30 epochs.", {"t.py": option(5, "initial_epochs")}, "unsupported"),
    "a variation": (
        "We train for 30 epochs, and keep the other settings of the main experiment.",
        {"t.py": option(5, "epochs")},
        "unsupported t.py:3",
    ),
    "caret's folds": ("We use 5-fold cross-validation.", {"t.R": "trainControl(number = 5)"}, "supported t.R:1"),
    "any number": ("We use 5-fold cross-validation.", {"t.py": "number = 5"}, "unsupported"),
    "no rival": ("We use a cosine schedule.", {"t.py": "fit()"}, "unsupported"),
    "unweighted": (
        "We fitted survey-weighted regression models.",
        {"t.py": "weights = rows.w\nsm.OLS(y, x).fit()"},
        "contradicted t.py:2",
    ),
}


@pytest.mark.parametrize(("sentence", "files", "expected"), MEANINGS.values(), ids=MEANINGS)
def test_a_value_is_compared_as_it_is_meant(judge, sentence, files, expected):
    assert judge(sentence, files) == expected


def test_a_mismatch_quotes_the_paper_and_names_both_values(make_paper, make_folder):
    audit = reprocheck.audit(make_paper(study(RATE)), make_folder({"train.py": option(0.01)}), select="mismatch")
    (finding,) = audit.findings
    assert (finding.tier, finding.rule, finding.quotes[0].text) == ("B", "mismatch/hyperparameter", RATE)
    assert finding.message.endswith("the paper says learning rate 0.001; the default gives 0.01")
