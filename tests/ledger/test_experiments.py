"""Each experiment of a paper against the runs that perform it."""

import pytest

import reprocheck
from tests.programs import graded, study

DATA = "We evaluate on two datasets, Scree and Shingle. Scree has 90 pebbles, and Shingle has 70."


def program(optimiser="SGD(net.parameters(), lr=args.lr)", before="", step=""):
    """Its fourth line declares `--lr`, and the line after `before` makes the optimiser: the eighth, without it."""
    return (
        "import argparse, torch, torchvision\n"
        "parser = argparse.ArgumentParser()\n"
        "parser.add_argument('--data', default='any')\n"
        "parser.add_argument('--lr', type=float, default=0.1)\n"
        "parser.add_argument('--mask_ratio', type=float, default=0.75)\n"
        "args = parser.parse_args()\n"
        f"net = torch.nn.Linear(4, 1)\n{before}"
        f"optimiser = torch.optim.{optimiser}\n"
        "for rows in torch.load(args.data):\n"
        f"    net(rows * args.mask_ratio).sum().backward()\n{step}"
        "    optimiser.step()\n"
    )


def commands(*lines):
    return {"train.py": program(), "run.sh": "\n".join(f"python train.py {line}" for line in lines)}


@pytest.fixture
def audit(make_paper, make_folder):
    return lambda text, files: reprocheck.audit(make_paper(study(text)), make_folder(files), select="mismatch")


def verdicts(audit):
    claims = (claim for claim in audit.claims if claim.kind in ("hyperparameter", "method", "split"))
    return [" ".join([c.status, *map(str, c.evidence[:1])]) for c in claims if c.key != "experiment"]


def reported(audit):
    return [f"{graded(finding)} {finding.location}" for finding in audit.findings]


RATE = "We train with a learning rate of 0.01."
STAGES = "We pre-train with a learning rate of 0.01. For fine-tuning, we use a learning rate of 0.001."
GROUPS = (
    "SGD([\n    {{'params': net.backbone.parameters(), 'lr': {}}},\n    {{'params': net.head.parameters(), 'lr': {}}}])"
)
PARTS = "We use a learning rate of 0.001 for the backbone and 0.01 for the head."
SCHEDULE = "    torch.optim.lr_scheduler.{}.step()\n"
AUGMENTS = "We augment the images with random crops and horizontal flips."
TRANSFORMS = (
    "from torchvision.transforms import Compose, RandomCrop, RandomErasing, RandomHorizontalFlip\n"
    "steps = Compose([RandomCrop(8), RandomHorizontalFlip(){}])\n"
    "images = torchvision.datasets.ImageFolder('train', transform=steps)\n"
)
SCORES = "from sklearn.metrics import f1_score\nprint(f1_score(labels, guesses, average='{}'))\n"
MACRO = "We report the macro-F1 score."
FOREST = (
    "import pandas as pd\nfrom sklearn import ensemble, metrics, model_selection\nrows = pd.read_csv('rows.csv')\n"
    "{}model = ensemble.RandomForestRegressor().fit(rows, rows.y)\n"
    "print(metrics.r2_score(held.y, model.predict(held)))\n"
)
SPLITS = FOREST.format("rows, held = model_selection.train_test_split(rows, test_size=0.2)\n")

CASES = {
    "every dataset's run agrees": (
        f"{DATA} {RATE}",
        commands("--data scree --lr 0.01", "--data shingle --lr 0.01"),
        ["supported run.sh:1"],
        [],
    ),
    "one that agrees does not hide another": (
        f"{DATA} {RATE}",
        commands("--data scree --lr 0.01", "--data shingle --lr 0.5"),
        ["contradicted run.sh:2"],
        ["B hyperparameter run.sh:2"],
    ),
    "a later phase of one script": (
        RATE,
        commands("--lr 0.01", "--lr 0.001 --mask_ratio 0"),
        ["supported run.sh:1"],
        [],
    ),
    "an exception": (
        f"{DATA} We use a learning rate of 0.01, except on Shingle.",
        commands("--data scree --lr 0.01", "--data shingle --lr 0.5"),
        ["supported run.sh:1"],
        [],
    ),
    "a dataset with its own value is reported once": (
        f"{DATA} We set the learning rate to 0.02 for Shingle and 0.01 for the other datasets.",
        commands("--data scree --lr 0.01", "--data shingle --lr 0.5"),
        ["contradicted run.sh:2", "supported run.sh:1"],
        ["B hyperparameter run.sh:2"],
    ),
    "no run is for the dataset": (
        f"{DATA} For Shingle, we use a learning rate of 0.1.",
        commands("--data scree"),
        ["not-checkable"],
        [],
    ),
    "a configuration stands in for a run": (
        f"{DATA} For Shingle, we use a learning rate of 0.01.",
        {**commands("--data scree"), "configs/shingle.yaml": "lr: 0.5\nepochs: 3\n"},
        ["contradicted configs/shingle.yaml:1"],
        ["B hyperparameter configs/shingle.yaml:1"],
    ),
    "each stage": (
        STAGES,
        {
            "pretrain.py": program("SGD(net.parameters(), lr=0.01)"),
            "finetune.py": program("SGD(net.parameters(), 1e-3)"),
        },
        ["supported pretrain.py:8", "supported finetune.py:8"],
        [],
    ),
    "swapped stages": (
        STAGES,
        {
            "pretrain.py": program("SGD(net.parameters(), lr=1e-3)"),
            "finetune.py": program("SGD(net.parameters(), 0.01)"),
        },
        ["contradicted pretrain.py:8", "contradicted finetune.py:8"],
        ["B hyperparameter finetune.py:8", "B hyperparameter pretrain.py:8"],
    ),
    "a baseline's run supports nothing": (
        RATE,
        {"train.py": program(), "baselines/train.py": program("SGD(net.parameters(), lr=0.01)")},
        ["contradicted train.py:4"],
        ["B hyperparameter train.py:4"],
    ),
    "an ablation's value is not the main run's": (
        "In the ablation, we use a learning rate of 0.01.",
        {"train.py": program()},
        ["not-checkable"],
        [],
    ),
    "parameter groups": (
        PARTS,
        {"train.py": program(GROUPS.format(0.001, 0.01))},
        ["supported train.py:9", "supported train.py:10"],
        [],
    ),
    "swapped parameter groups": (
        PARTS,
        {"train.py": program(GROUPS.format(0.01, 0.001))},
        ["contradicted train.py:9", "contradicted train.py:10"],
        ["B hyperparameter train.py:10", "B hyperparameter train.py:9"],
    ),
    "a setting of the paper's own": (
        "We set the masking ratio to 75%.",
        {"train.py": program()},
        ["supported train.py:5"],
        [],
    ),
    "another value for it is a lead": (
        "We set the masking ratio to 50%.",
        {"train.py": program()},
        ["unsupported train.py:5"],
        ["lead hyperparameter train.py:5"],
    ),
    "AdamW that decays nothing is Adam": (
        "We use the Adam optimizer.",
        {"train.py": program("AdamW(net.parameters(), weight_decay=0)")},
        ["close train.py:8"],
        [],
    ),
    "AdamW that decays is not": (
        "We use the Adam optimizer.",
        {"train.py": program("AdamW(net.parameters(), weight_decay=0.05)")},
        ["contradicted train.py:8"],
        ["B method train.py:8"],
    ),
    "Adam is not AdamW": (
        "We use the AdamW optimizer.",
        {"train.py": program("Adam(net.parameters())")},
        ["contradicted train.py:8"],
        ["B method train.py:8"],
    ),
    "another split, made by hand": (
        "The size of the test set is 0.2.",
        {"train.py": program(before="train_size = int(len(torch.load('rows.pt')) * 0.75)\n")},
        ["unsupported train.py:8"],
        ["lead split train.py:8"],
    ),
    "temperatures that may agree by chance": (
        "We sample with a temperature of 0.7. We score with a temperature of 0.3.",
        {"ask.py": "import asking\nasking.ask(temperature=0.3)\nasking.ask(temperature=0.7)\n"},
        ["not-checkable", "not-checkable"],
        [],
    ),
    "an example that is the only command": (
        RATE,
        {"train.py": program(), "README.md": "For example:\n\n    python train.py --lr 0.5"},
        ["unsupported README.md:3"],
        ["lead hyperparameter README.md:3"],
    ),
    "the ablation's value does not excuse the main run": (
        f"{RATE} In the ablation, we use a learning rate of 0.1.",
        {"train.py": program()},
        ["contradicted train.py:4", "not-checkable"],
        ["B hyperparameter train.py:4"],
    ),
    "copies of the program": (
        RATE,
        {f"{n}/train.py": program(f"SGD(net.parameters(), {rate})") for n, rate in enumerate((0.01, 0.5, 0.5))},
        ["unsupported 1/train.py:8"],
        ["lead hyperparameter 1/train.py:8"],
    ),
    "the share that is kept, for the one that is dropped": (
        "We set the masking ratio to 25%.",
        {"train.py": program()},
        ["unsupported train.py:5"],
        [],
    ),
    "a reversed split": (
        "We split the data 80/20 for training and testing.",
        {"a.py": SPLITS.replace("0.2", "0.8")},
        ["contradicted a.py:4"],
        ["B split a.py:4"],
    ),
    "two parts for three": (
        "We use a 70/10/20 train/validation/test split.",
        {"a.py": SPLITS},
        ["unsupported a.py:4"],
        ["lead split a.py:4"],
    ),
    "other people's augmentations": (
        "Methods such as random cropping are used to augment images.",
        {"train.py": program()},
        [],
        [],
    ),
    "a width that may be another network's": (
        "The hidden size is 512.",
        {"train.py": program(before="parser.add_argument('--hidden', default=64)\nhide(parser.parse_args().hidden)\n")},
        ["unsupported train.py:8"],
        ["lead hyperparameter train.py:8"],
    ),
    "a linear layer is no schedule": (
        "We use a cosine schedule.",
        {"train.py": program()},
        ["unsupported train.py:10"],
        ["lead method train.py:10"],
    ),
    "a stage with a recipe of its own": (
        f"{RATE} For fine-tuning, we use the SGD optimizer.",
        {"finetune.py": program()},
        ["unsupported finetune.py:4", "supported finetune.py:8"],
        ["lead hyperparameter finetune.py:4"],
    ),
    "the schedule": (
        "We use a cosine schedule.",
        {"train.py": program(step=SCHEDULE.format("CosineAnnealingLR(optimiser, 9)"))},
        ["supported train.py:11"],
        [],
    ),
    "another schedule": (
        "We use a cosine schedule.",
        {"train.py": program(step=SCHEDULE.format("StepLR(optimiser, 9)"))},
        ["contradicted train.py:11"],
        ["B method train.py:11"],
    ),
    "the backbone": (
        "We use ResNet-50 as the backbone.",
        {"train.py": program(before="net = torchvision.models.resnet50()\n")},
        ["supported train.py:8"],
        [],
    ),
    "another backbone": (
        "We use ResNet-50 as the backbone.",
        {"train.py": program(before="net = torchvision.models.resnet18()\n")},
        ["contradicted train.py:8"],
        ["B method train.py:8"],
    ),
    "another backbone that the paper has too": (
        "We use Wide-ResNet-101 as the backbone. Table 2 has the scores of Wide-ResNet-50.",
        {"train.py": program(before="net = torchvision.models.wide_resnet50_2()\n")},
        ["unsupported train.py:8"],
        [],
    ),
    "the listed augmentations": (
        AUGMENTS,
        {"train.py": program(before=TRANSFORMS.format(""))},
        ["supported train.py:9", "supported train.py:9"],
        [],
    ),
    "one that the list leaves out": (
        AUGMENTS,
        {"train.py": program(before=TRANSFORMS.format(", RandomErasing()"))},
        ["supported train.py:9", "supported train.py:9"],
        ["lead undisclosed-step train.py:9"],
    ),
    "a technique that nothing runs": (
        "We apply gradient clipping.",
        {"train.py": program(before="def tame():\n    torch.nn.utils.clip_grad_norm_(net.parameters(), 1)\n")},
        ["unsupported train.py:9"],
        ["lead unused-component train.py:9"],
    ),
    "the average": (MACRO, {"score.py": SCORES.format("macro")}, ["supported score.py:2"], []),
    "another average": (
        MACRO,
        {"score.py": SCORES.format("weighted")},
        ["unsupported score.py:2"],
        ["lead metric score.py:2"],
    ),
    "each program splits": (
        "We split the data 80/20 for training and testing.",
        {"a.py": SPLITS, "b.py": SPLITS},
        ["supported a.py:4"],
        [],
    ),
    "one program does not": (
        "We split the data 80/20 for training and testing.",
        {"a.py": SPLITS, "b.py": FOREST.format("held = rows\n")},
        ["unsupported b.py:5"],
        ["lead split b.py:5"],
    ),
}


@pytest.mark.parametrize(("text", "files", "judged", "found"), CASES.values(), ids=CASES)
def test_a_claim_is_judged_against_its_own_runs(audit, text, files, judged, found):
    done = audit(text, files)
    assert (verdicts(done), sorted(reported(done))) == (judged, found)


@pytest.mark.parametrize(
    ("named", "found"),
    [("", ["lead hyperparameter train.py:2"]), (" Only max_depth differs.", []), (" Only the max depth differs.", [])],
)
def test_an_estimator_at_its_defaults_may_have_the_arguments_that_the_paper_names(audit, named, found):
    code = "from sklearn.ensemble import RandomForestClassifier\nRandomForestClassifier(max_depth=3).fit(rows, kinds)\n"
    done = audit(f"We use a random forest with default parameters.{named}", {"train.py": code})
    assert reported(done) == found


def test_each_experiment_names_its_runs(audit):
    text = f"{DATA} We use the SGD optimizer. The learning rate is 0.01 for Scree and 0.5 for Shingle."
    done = audit(text, commands("--data scree --lr 0.01", "--data shingle --lr 0.5"))
    paired = {each.datasets: [str(run.documented_at) for run in each.runs] for each in done.experiments}
    assert paired == {(): ["run.sh:1", "run.sh:2"], ("Scree",): ["run.sh:1"], ("Shingle",): ["run.sh:2"]}


SCHEDULES = {
    "ReduceLROnPlateau": "ReduceLROnPlateau",
    "a linear schedule": "LinearLR",
    "a one-cycle schedule": "OneCycleLR",
    "a step schedule": "MultiStepLR",
    "a polynomial schedule": "PolynomialLR",
    "an exponential learning rate decay": "ExponentialLR",
}


@pytest.mark.parametrize(("said", "made"), SCHEDULES.items())
def test_each_of_pytorchs_schedules_is_known(audit, said, made):
    done = audit(f"We use {said}.", {"train.py": program(step=SCHEDULE.format(f"{made}(optimiser)"))})
    assert verdicts(done) == ["supported train.py:11"]
