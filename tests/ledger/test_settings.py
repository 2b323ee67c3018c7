"""What the paper says against the settings in effect."""

import textwrap

import pytest

import reprocheck
from tests.programs import study

RATE = "We train with a learning rate of 0.001."


def parsed(*lines):
    """A program whose third line is the first of these, and that then parses its options."""
    start = ("import argparse, torch, yaml", "parser = argparse.ArgumentParser()")
    return "\n".join([*start, *lines, "args = parser.parse_args()", ""])


def trains(rate):
    """Five lines, of which the second makes the optimiser."""
    return (
        f"net = torch.nn.Linear(4, 1)\noptimiser = torch.optim.SGD(net.parameters(), lr={rate})\n"
        "for rows in torch.load('rows.pt'):\n    net(rows).sum().backward()\n    optimiser.step()\n"
    )


def option(default, name="lr"):
    use = trains("args.lr") if name == "lr" else f"import fitting\nfitting.fit({name}=args.{name})\n"
    return parsed(f"parser.add_argument('--{name}', default={default})") + use


def configured(default):
    """A program whose option a configuration overrides, unless the command gives it too."""
    declared = (f"parser.add_argument('--lr', default={default})", "parser.add_argument('--config')")
    overridden = "parser.set_defaults(**yaml.safe_load(open(args.config)))\nargs = parser.parse_args()\n"
    return parsed(*declared) + overridden + trains("args.lr")


def literal(rate, before=""):
    return f"import torch\n{before}{trains(rate)}"


@pytest.fixture
def judge(make_paper, make_folder):
    """The status of the paper's last claim with a value, or that it is a lead, and the line that it cites."""

    def judge(sentence, files):
        audit = reprocheck.audit(make_paper(study(sentence)), make_folder(files), select="mismatch")
        claim = [claim for claim in audit.claims if claim.kind not in ("result", "dataset")][-1]
        assert (audit.tier == "B") == any(each.status == "contradicted" for each in audit.claims)
        is_lead = any(finding.confidence == "low" for finding in audit.findings)
        return " ".join(["lead" if is_lead else claim.status, *map(str, claim.evidence[:1])])

    return judge


CONFIGURED = {"train.py": configured(0.1), "a.yaml": "# The rate.\nlr: 0.001\n"}
HYDRA = {
    "train.py": "import hydra, torch\n@hydra.main(config_path='conf', config_name='config')\ndef main(cfg):\n"
    + textwrap.indent(trains("cfg.optim.lr"), "    ")
    + "main()\n",
    "conf/config.yaml": "defaults:\n  - optim: fast\n",
    "conf/optim/fast.yaml": "lr: 0.1\n",
    "conf/optim/slow.yaml": "lr: 0.001\n",
}
SHORT = parsed("parser.add_argument('-l', '--lr', default=0.001)") + trains("args.lr")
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
        "unsupported",
    ),
    "a quick trial beside the experiment": (
        {"train.py": option(0.001), "demo.sh": "python train.py --lr 0.5", "run.sh": "python train.py"},
        "supported train.py:3",
    ),
    "an example that keeps the default": (
        {"train.py": option(0.01), "README.md": "For example:\n\n    python train.py"},
        "contradicted train.py:3",
    ),
    "a short flag": ({"train.py": SHORT, "run.sh": "python train.py -l 0.1"}, "contradicted run.sh:1"),
    "set_defaults": (
        {
            "train.py": parsed("parser.add_argument('--lr', default=0.001)", "parser.set_defaults(lr=0.1)")
            + trains("args.lr")
        },
        "contradicted train.py:4",
    ),
    "a named constant": ({"train.py": literal("ALPHA", "ALPHA = 0.1\n")}, "contradicted train.py:2"),
    "dest": (
        {
            "train.py": parsed("parser.add_argument('--pace', dest='lr', default=0.1)") + trains("args.lr"),
            "run.sh": "python train.py --pace 0.001",
        },
        "supported run.sh:1",
    ),
    "an unselected group": (HYDRA | {"run.sh": "python train.py"}, "contradicted conf/optim/fast.yaml:1"),
    "a selected group": (HYDRA | {"run.sh": "python train.py optim=slow"}, "supported conf/optim/slow.yaml:1"),
    "a group that the reader picks": (
        HYDRA | {"run.sh": "python train.py optim=fast"},
        "unsupported conf/optim/fast.yaml:1",
    ),
    "an option that nothing reads": (
        {
            "train.py": parsed(
                "parser.add_argument('--pace', dest='alpha')", "parser.add_argument('--learning_rate', default=0.001)"
            )
            + trains(0.1)
        },
        "contradicted train.py:7",
    ),
    "an option that is read, and does not reach the optimiser": (
        {"train.py": parsed("parser.add_argument('--lr', default=0.001)") + trains(0.1) + "adjust(optimiser, args.lr)"},
        "lead train.py:6",
    ),
    "a rate that is scaled": (
        {"train.py": parsed("parser.add_argument('--lr', default=0.001)") + trains("args.lr * 4")},
        "supported train.py:3",
    ),
    "a library's default": ({"train.py": "import torch\ntorch.optim.Adam(weights)"}, "supported train.py:2"),
    "another library's default": ({"train.py": "import torch\ntorch.optim.RMSprop(weights)"}, "unsupported"),
    "a graph's variable": (
        {"train.py": "import tensorflow as tf\nrate = tf.Variable(0.1)\ntf.train.AdamOptimizer(rate).minimize(loss)"},
        "contradicted train.py:2",
    ),
    "a branch that no run takes": (
        {
            "train.py": parsed("parser.add_argument('--data', default='a')")
            + "lr = 0.1\nif args.data == 'b':\n    lr = 0.001\n"
            + trains("lr")
        },
        "lead train.py:5",
    ),
    "a condition that is not settled": (
        {"train.py": literal("lr", "lr = 0.1\nif torch.cuda.device_count() > 1:\n    lr = 0.2\n")},
        "unsupported train.py:2",
    ),
    "a placeholder for a config": (
        CONFIGURED | {"README.md": "```\npython train.py --config <your config>\n```"},
        "supported a.yaml:2",
    ),
    "one config of several": (
        CONFIGURED | {"b.yaml": "lr: 0.5", "run.sh": "python train.py --config b.yaml"},
        "unsupported b.yaml:1",
    ),
    "beside a program that we do not parse": (
        {"train.py": option(0.01), "fit.lua": "fit()", "run.sh": "python train.py\nth fit.lua"},
        "unsupported train.py:3",
    ),
    "a config": (CONFIGURED | {"run.sh": "python train.py --config a.yaml"}, "supported a.yaml:2"),
    "a config breaks it": (
        {"train.py": configured(0.001), "a.yaml": "lr: 0.1", "run.sh": "python train.py --config a.yaml"},
        "contradicted a.yaml:1",
    ),
    "a command beats a config": (
        CONFIGURED | {"run.sh": "python train.py --config a.yaml --lr 0.05"},
        "contradicted run.sh:1",
    ),
    "a config that does not parse": ({"train.py": option(0.01), "a.yaml": "lr: 0.001\n{{"}, "unsupported train.py:3"),
    "one that sets something else": ({"train.py": option(0.01), "a.yaml": "epochs: 5\n{{"}, "contradicted train.py:3"),
    "a config past the limit": (
        {"train.py": option(0.01), "z.yaml": "lr: 0.2"} | {f"{number}.yaml": "lr: 0.1" for number in range(400)},
        "unsupported train.py:3",
    ),
    "a config after many data files": (
        {"train.py": configured(0.01), "z.yaml": "lr: 0.001", "run.sh": "python train.py --config z.yaml"}
        | {f"data/{number}.json": "[]" for number in range(400)},
        "supported z.yaml:1",
    ),
    "an unread variable": ({"train.py": option(0.01), "run.sh": "python train.py --lr $1"}, "unsupported"),
    "an unread variable beside a default": (
        {"train.py": option(0.01), "run.sh": "python train.py --lr $1\npython train.py"},
        "unsupported train.py:3",
    ),
    "a flag in prose": ({"train.py": option(0.01), "README.md": "Pass `--lr 0.001`."}, "unsupported train.py:3"),
    "overwritten": ({"train.py": literal("lr", "lr = 0.001\nlr = 0.1\n")}, "contradicted train.py:3"),
    "in a comment": ({"train.py": literal(0.1, "# lr = 0.001\n")}, "contradicted train.py:4"),
    "in r": ({"fit.R": "fit(x, learning_rate = 0.001)"}, "supported fit.R:1"),
    "in lua": ({"opts.lua": "cmd:option('-LR', 0.001, 'rate')"}, "unsupported"),
    "a command for lua": ({"fit.lua": "fit()", "run.sh": "th fit.lua -LR 0.001"}, "supported run.sh:1"),
    "only a baseline's": ({"train.py": "fit()", "baselines/b.py": "fit(lr=0.1)"}, "unsupported"),
    "nowhere": ({"train.py": "fit()"}, "unsupported"),
}


@pytest.mark.parametrize(("files", "expected"), PRECEDENCE.values(), ids=PRECEDENCE)
def test_the_line_that_wins_is_cited(judge, files, expected):
    assert judge(RATE, files) == expected


BY_DATASET = "We use the Scree and Shingle datasets. The batch size for Scree and Shingle is 32 and 64, respectively."
COMMANDS = "python train.py --data scree --bs {}\npython train.py --data shingle --bs {}"
LOADS = (
    parsed("parser.add_argument('--data')", "parser.add_argument('--bs', type=int)")
    + "torch.utils.data.DataLoader(torch.load(args.data), batch_size=args.bs)\n"
    + trains(0.1)
)
SPLIT = "We split the data 80/20 into training and test sets."
MEANINGS = {
    "a ratio with an empty part": (
        "We split the data 99:0.01:0.01 into training and test sets.",
        {"train.py": "split(test_size=0.2)"},
        "not-checkable",
    ),
    "each dataset": (BY_DATASET, {"train.py": LOADS, "run.sh": COMMANDS.format(32, 64)}, "supported run.sh:2"),
    "swapped datasets": (BY_DATASET, {"train.py": LOADS, "run.sh": COMMANDS.format(64, 32)}, "contradicted run.sh:2"),
    "another dataset's default": (BY_DATASET, {"train.py": option(32, "batch_size")}, "not-checkable"),
    "accumulated": ("We use a batch size of 256.", {"t.py": "fit(batch_size=64, accum_steps=4)"}, "supported t.py:1"),
    "a scoring batch": ("We use a batch size of 256.", {"t.py": "load(test_set, batch_size=1)"}, "unsupported"),
    "kept share": ("We use a dropout rate of 0.2.", {"t.py": "fit(keep_prob=0.8)"}, "supported t.py:1"),
    "a limit": ("We train for up to 300 epochs.", {"t.py": "fit(epochs=100)"}, "unsupported t.py:1"),
    "a loop": ("We train for 300 epochs.", {"t.py": "for epoch in range(100):\n    fit()"}, "contradicted t.py:1"),
    "searched": ("We search the learning rate in {0.1, 0.01}.", {"t.py": "fit(lr=0.01)"}, "supported t.py:1"),
    "outside the search": (
        "We search the learning rate in {0.1, 0.01}.",
        {"t.py": "fit(lr=0.5)"},
        "lead t.py:1",
    ),
    "a baseline's": ("The baselines use a learning rate of 0.1.", {"t.py": "fit(lr=0.5)"}, "not-checkable"),
    "still a baseline's": (
        "The baselines are set as follows. The learning rate is 0.1.",
        {"t.py": "fit(lr=0.5)"},
        "not-checkable",
    ),
    "other people's": ("Earlier works use a learning rate of 0.1.", {"t.py": "fit(lr=0.5)"}, "not-checkable"),
    "another layer": ("The embedding size is 100.", {"t.py": "Letters(embed_size=30)"}, "lead t.py:1"),
    "a launcher": (
        "We use a batch size of 256.",
        {"t.py": option(64, "bs"), "README.md": "```\ntorchrun --nproc_per_node=4 t.py\n```"},
        "supported t.py:3",
    ),
    "a scoring batch that agrees": (
        "We use a batch size of 64.",
        {"t.py": "load(val_rows, batch_size=64)\nload(rows, batch_size=256)"},
        "contradicted t.py:2",
    ),
    "a validation folder": (
        "We hold out some pebbles as a validation set.",
        {"t.py": "model.fit(train_set)\nmodel.score(test_set)", "data/validation/1.txt": "1"},
        "not-checkable",
    ),
    "an optimiser": ("We use the Adam optimizer.", {"t.py": literal(0.1)}, "contradicted t.py:3"),
    "an optimiser that is handed over": (
        "We use the Adam optimizer.",
        {"t.py": "import fitting, torch\nfitting.Fitter(kind=torch.optim.Adam)"},
        "supported t.py:2",
    ),
    "an optimiser that is not settled": (
        "We use the Adam optimizer.",
        {"t.py": "import torch\nif torch.load('a'):\n    torch.optim.SGD(w)\nelse:\n    torch.optim.RMSprop(w)"},
        "unsupported",
    ),
    "a rate that is fed": ("We use a dropout rate of 0.2.", {"t.py": "run(feed_dict={drop: 0.2})"}, "supported t.py:1"),
    "a parameter's default": (
        "We use a dropout rate of 0.2.",
        {"t.py": "def build(dropout=0.5):\n    return thin(dropout)\nbuild()"},
        "unsupported",
    ),
    "an argument of the authors' class": (
        "We use a dropout rate of 0.2.",
        {"t.py": "class Net:\n    def __init__(self, dropout):\n        thin(dropout)\nNet(0.5)"},
        "contradicted t.py:4",
    ),
    "a constant that nothing reads": ("We use a dropout rate of 0.2.", {"t.py": "dropout = 0.2\nfit()"}, "unsupported"),
    "a chosen optimiser": (
        "We use the Adam optimizer.",
        {
            "t.py": parsed("parser.add_argument('--optimizer', default='sgd')")
            + "{'adam': torch.optim.Adam, 'sgd': torch.optim.SGD}[args.optimizer](w)"
        },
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
    "folds": (
        "We use 10-fold cross-validation.",
        {"t.py": "from sklearn.model_selection import KFold\nKFold(5)"},
        "contradicted t.py:2",
    ),
    "no validation set": (
        "We hold out some pebbles as a validation set.",
        {"t.py": "model.fit(train_set)\nmodel.score(test_set)"},
        "contradicted t.py:2",
    ),
    "runs": ("We report the mean of five runs.", {"t.py": "for seed in range(3):\n    fit()"}, "contradicted t.py:1"),
    "listed seeds": (
        "We report the mean of 3 runs.",
        {"t.py": option(0, "seed"), "a.sh": "for seed in 1 2 3; do python t.py --seed $seed; done"},
        "supported a.sh:1",
    ),
    "seeds of separate experiments": (
        "We report the mean of 2 runs.",
        {"t.py": option(0, "seed"), "a.sh": "python t.py --seed 1\npython t.py --seed 2"},
        "unsupported",
    ),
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
    "no rival": ("We use a cosine schedule.", {"t.py": "fit()"}, "lead t.py:1"),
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
