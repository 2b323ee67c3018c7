from textwrap import dedent

import pytest

from reprocheck.pipeline.auditor import Options
from reprocheck.pipeline.explanation import explain


def program(body, end="print(parser.parse_args())"):
    return {"train.py": f"import argparse\nparser = argparse.ArgumentParser()\n{dedent(body)}\n{end}\n"}


TRUTH = """
def truth(text):
    if text.lower() in ("yes", "true"):
        return True
    return False
parser.add_argument("--a", type=truth, default="yes")
"""
COMMANDS = """
parser.add_argument("--seed", type=int, default=0)
commands = parser.add_subparsers(dest="mode")
fit = commands.add_parser("fit")
fit.add_argument("--size", type=int, default=1)
score = commands.add_parser("score", aliases=["s"])
score.add_argument("--size", type=int, default=2)
"""
PARENTS = """
parser.add_argument("--a", type=int, default=1)
parser = argparse.ArgumentParser(parents=[parser], add_help=False)
parser.add_argument_group("more").add_argument("--b", type=int, default=2)
"""
CASES = [
    ('parser.add_argument("--a")', "--a 01", {"a": "01"}),
    ('parser.add_argument("--a", type=float, default="1e-3")', "", {"a": 0.001}),
    ('parser.add_argument("--a", type=int)', "--a -1", {"a": -1}),
    ('parser.add_argument("--a", type=bool)', "--a False", {"a": True}),
    (TRUTH, "--a No", {"a": False}),
    (TRUTH, "", {"a": True}),
    ('parser.add_argument("--a", type=lambda s: [int(n) for n in s.split(",")])', "--a 1,2", {"a": (1, 2)}),
    ('parser.add_argument("--batch-size", "-b", type=int)', "--batch=4", {"batch_size": 4}),
    ('parser.add_argument("-b", dest="size", type=int)', "-b4", {"size": 4}),
    ('parser.add_argument("--a", nargs=2, type=int); parser.add_argument("b")', "--a 1 2 x", {"a": (1, 2), "b": "x"}),
    ('parser.add_argument("--a", action="store_true"); parser.add_argument("b")', "--a x", {"a": True, "b": "x"}),
    ('parser.add_argument("a", nargs="+"); parser.add_argument("b")', "x y z", {"a": ("x", "y"), "b": "z"}),
    ('parser.add_argument("--a", nargs="?", const=3, default=1)', "--a", {"a": 3}),
    ('parser.add_argument("--a", action="append", default=["x"])', "--a y --a z", {"a": ("x", "y", "z")}),
    ('parser.add_argument("-v", action="count", default=0)', "-vv", {"v": 2}),
    ('parser.add_argument("--a", action=argparse.BooleanOptionalAction, default=True)', "--no-a", {"a": False}),
    ('parser.add_argument("--a", default=argparse.SUPPRESS)', "", {}),
    ('parser.set_defaults(a=1); parser.add_argument("--a")', "", {"a": 1}),
    ('parser.set_defaults(a=1); parser.add_argument("--a", default=2)', "", {"a": 2}),
    ('parser.add_argument("-x", dest="a", type=int, default=2); parser.set_defaults(a=1)', "-x 3", {"a": 3}),
    (
        'parser.add_argument("--a", action="store_true"); parser.add_argument("--b", dest="a", action="store_false")',
        "",
        {"a": False},
    ),
    ('parser.add_argument("--a", default=1); argparse.ArgumentParser().add_argument("--a", default=2)', "", {"a": 1}),
    (COMMANDS, "--seed 5 fit", {"seed": 5, "mode": "fit", "size": 1}),
    (COMMANDS, "s --size 7", {"seed": 0, "mode": "s", "size": 7}),
    (PARENTS, "--a 3", {"a": 3, "b": 2}),
]


@pytest.mark.parametrize(("body", "arguments", "expected"), CASES)
def test_argparse(settings_of, body, arguments, expected):
    assert settings_of(program(body), f"python train.py {arguments}") == expected


@pytest.mark.parametrize(
    ("end", "expected"),
    [
        ("parser.parse_args([])", {"a": 1, "b": 2}),
        ('parser.parse_args("--b 5".split())', {"a": 1, "b": 5}),
        ("parser.parse_args(namespace=argparse.Namespace(a=7, b=8))", {"a": 3, "b": 8}),
        ("parser.parse_known_args(); parser.set_defaults(b=9); parser.parse_args()", {"a": 3, "b": 9}),
    ],
)
def test_what_a_parser_is_given(settings_of, end, expected):
    body = 'parser.add_argument("--a", type=int, default=1); parser.add_argument("--b", type=int, default=2)'
    assert settings_of(program(body, end), "python train.py --a 3") == expected


def test_commands_that_share_a_path_keep_their_own_values(runs_of):
    files = program(TRUTH + 'parser.add_argument("--lr", type=float); parser.add_argument("--name")')
    given = ("--a yes --lr 0.1 --name x", "--a yes --lr=0.2 --name y", "--a no --lr 0.3 --name z")
    runs = runs_of(files, *(f"python train.py {arguments}" for arguments in given))
    found = [[setting.value for setting in run.settings] for run in runs]
    assert found == [[True, 0.1, "x"], [True, 0.2, "y"], [False, 0.3, "z"]]


ROUNDS = 'parser.add_argument("--rounds", type=int)\n'


@pytest.mark.parametrize(
    "body",
    [
        ROUNDS,
        ROUNDS + 'other = argparse.ArgumentParser(); other.add_argument("--terms")',
        'def declare(given):\n    given.add_argument("--rounds")\ndeclare(parser)',
    ],
)
def test_an_unknown_option_is_refused(runs_of, body):
    [run] = runs_of(program(body), "python train.py --rounds 5 --terms 4")
    assert [(one.kind, one.message) for one in run.failures] == [
        ("refused-option", "the parser has no option `--terms`")
    ]


@pytest.mark.parametrize(
    ("body", "arguments"),
    [
        ("", "--round 5"),
        ("", "--help"),
        ("", "--local_rank=0"),
        ("", "--<option> 4"),
        ("parser.parse_args = parser.parse_known_args", "--terms 4"),
        ("import deepspeed; deepspeed.add_config_arguments(parser)", "--terms 4"),
        ("import deepspeed; parser = deepspeed.add_config_arguments(parser=parser)", "--terms 4"),
        ("import extras; add = parser.add_argument; extras.declare(add)", "--terms 4"),
        ("import extras; extras.declare(parser.add_argument_group('more'))", "--terms 4"),
        ("import extras\ndef get():\n    return parser\nextras.declare(get())", "--terms 4"),
        ("import extras\nfor name in extras.NAMES:\n    parser.add_argument(f'--{name}')", "--terms 4"),
        ("import extras\nfor part in extras.PARTS:\n    part.declare(parser)", "--terms 4"),
        ("import extras\ndef more():\n    parser.add_argument('--terms')\nextras.call(more)", "--terms 4"),
        ("for name in ('terms', 'tides'):\n    parser.add_argument('--' + name)", "--terms 4"),
        ("import os\nif os.getenv('A'):\n    parser.add_argument('--terms')", "--terms 4"),
        ("import sys; sys.argv = sys.argv[:1]", "--terms 4"),
        ("parser.add_argument('rest', nargs=argparse.REMAINDER)", "x --terms 4"),
    ],
)
def test_doubt_is_no_refusal(runs_of, body, arguments):
    [run] = runs_of(program(ROUNDS + body), f"python train.py {arguments}")
    assert not run.failures


def test_an_option_that_a_library_declares_has_its_value(settings_of):
    files = program("import lightning; parser = lightning.Trainer.add_argparse_args(parser)")
    assert settings_of(files, "python train.py --max_epochs 7") == {"max_epochs": 7}


HUGGING_FACE = {
    "train.py": """
        import sys
        from dataclasses import dataclass, field
        from transformers import HfArgumentParser, TrainingArguments

        @dataclass
        class Data:
            length: int = field(default=128)
            pad: bool = True

        parser = HfArgumentParser((Data, TrainingArguments))
        if len(sys.argv) == 2 and sys.argv[1].endswith(".json"):
            data, training = parser.parse_json_file(json_file=sys.argv[1])
        else:
            data, training = parser.parse_args_into_dataclasses()
        import torch
        torch.optim.SGD([], lr=training.learning_rate)
    """,
    "run.json": '{"learning_rate": 0.5, "pad": false}',
}


@pytest.mark.parametrize("arguments", ["run.json", "--learning_rate 0.5 --no_pad"])
def test_training_arguments_get_their_options(runs_of, arguments):
    [run] = runs_of(HUGGING_FACE, f"python train.py {arguments}")
    found = {setting.name: setting.value for setting in run.settings}
    assert found == {"length": 128, "pad": False, "learning_rate": 0.5}
    assert [rate.value for rate in run.recipe.of("learning_rate")] == [0.5]


def test_nested_dataclasses(settings_of):
    source = """
        from dataclasses import dataclass
        import tyro

        @dataclass
        class Optim:
            learning_rate: float = 0.1

        @dataclass
        class Args:
            optim: Optim
            warm: bool = True

        print(tyro.cli(Args))
    """
    found = settings_of({"train.py": source}, "python train.py --optim.learning-rate 0.2 --no-warm")
    assert found == {"optim.learning_rate": 0.2, "warm": False}


def test_click(settings_of):
    source = """
        import click

        @click.command()
        @click.argument("first")
        @click.argument("second")
        @click.option("--warm/--no-warm", default=True)
        @click.option("--rate", "-r", "lr", default=0.1)
        def main(first, second, warm, lr):
            pass

        main()
    """
    found = settings_of({"train.py": source}, "python train.py -r 0.2 a b --no-warm")
    assert found == {"first": "a", "second": "b", "warm": False, "lr": 0.2}


def test_saved_hyperparameters(runs_of):
    source = """
        import lightning, sys, torch

        class Task(lightning.LightningModule):
            def __init__(self, lr):
                self.save_hyperparameters()

            def configure_optimizers(self):
                return torch.optim.SGD([], lr=self.hparams.lr)

        Task(float(sys.argv[1])).configure_optimizers()
    """
    [run] = runs_of({"train.py": source}, "python train.py 0.5")
    assert [(rate.value, rate.source) for rate in run.recipe.of("learning_rate")] == [(0.5, "command")]


@pytest.mark.parametrize(
    "source",
    [
        """
        options <- list(make_option(c("-t", "--trees"), type="integer", default=5), make_option("--folds", default=3))
        opt <- parse_args(OptionParser(option_list=options))
        """,
        """
        parser <- ArgumentParser()
        parser$add_argument("-t", "--trees", type="integer", default=5)
        parser$add_argument("--folds", default=3)
        opt <- parser$parse_args()
        """,
    ],
)
def test_options_in_r(settings_of, source):
    assert settings_of({"fit.R": source}, "Rscript fit.R -t 9") == {"trees": 9, "folds": 3}


def test_r_reads_the_file_that_its_command_names(settings_of):
    source = "args <- commandArgs(trailingOnly=TRUE)\nconfig <- yaml::read_yaml(args[1])"
    files = {"fit.R": source, "a.yaml": "trees: 1", "b.yaml": "trees: 2"}
    assert settings_of(files, "Rscript fit.R b.yaml a.yaml") == {"trees": 2}


FROM_FILE = """
import argparse, sys
parser = argparse.ArgumentParser(fromfile_prefix_chars="@")
parser.add_argument("--rate", type=float, default=0.5)
parser.add_argument("--watch", action="store_true")
"""


@pytest.mark.parametrize(
    ("parsing", "arguments", "rate"),
    [
        ("args = parser.parse_args()", "@short.txt", 0.25),
        ("args = parser.parse_args()", "@short.txt --rate 2", 2),
        ('args = parser.parse_args(["@" + sys.argv[1]] if sys.argv.__len__() == 2 else None)', "short.txt", 0.25),
    ],
)
@pytest.mark.parametrize(
    "text",
    [b"--rate 0.25\n--watch\n", b"--rate\n0.25\n\n--watch", b"\xef\xbb\xbf--rate=0.25\r\n--watch # --rate 9\r\n"],
)
def test_a_file_of_arguments_is_read_in_its_place(make_folder, parsing, arguments, rate, text):
    readme = f"```\npython train.py {arguments}\n```\n"
    folder = make_folder({"train.py": f"{FROM_FILE}{parsing}\nprint(args)\n", "short.txt": text, "README.md": readme})
    [run] = explain(str(folder), Options(offline=True)).runs
    found = {setting.name: (setting.value, setting.location.path) for setting in run.settings}
    assert found == {"rate": (rate, "README.md" if rate == 2 else "short.txt"), "watch": (True, "short.txt")}
