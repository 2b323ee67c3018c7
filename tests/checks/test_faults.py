"""Whether a documented command would start, and do what it says. Each fault is beside its innocent look-alikes."""

from textwrap import indent

import pytest

from tests.checks.variations import grades, importing, readme
from tests.programs import NETWORK

PARSER = "import argparse\nparser = argparse.ArgumentParser()\nparser.add_argument('--rounds', type=int, default=5)\n"
PARSED = PARSER + "args = parser.parse_args()\n"


def places(findings):
    return [str(finding.location) for finding in findings]


def run(arguments, code=PARSED):
    return importing(code) | {"README.md": f"# Cairn\n\n`python train.py {arguments}`\n"}


def with_option(declared):
    return PARSER + f"parser.add_argument({declared})\nargs = parser.parse_args()"


CHOICES = with_option("'--stone', choices=['flint', 'slate']")
COMMANDS = {
    "an unknown flag": (run("--turns 3"), ["README.md:3"]),
    "with a value left open": (run("--turns <number>"), ["README.md:3"]),
    "a split flag": (run("-- rounds 3"), ["README.md:3"]),
    "another parser's flag": (run("--turns 3") | {"other.py": with_option("'--turns'")}, ["README.md:3"]),
    "a parser that runs on import": (
        run("--turns 3", "import other\n" + with_option("'--turns'")) | {"other.py": PARSED},
        ["README.md:3"],
    ),
    "beside a self-test's parser": (
        run("--turns 3", "import other\n" + PARSED)
        | {"other.py": "if __name__ == '__main__':\n    parser = make()\n    parser.add_argument('--turns')"},
        ["README.md:3"],
    ),
    "declared too late": (
        run("--turns 3", "def go():\n" + indent(PARSED + "parser.add_argument('--turns')\n", "    ") + "go()"),
        ["README.md:3"],
    ),
    "one flag in two commands": (run("--turns 3`, `python train.py --turns 4"), ["README.md:3"]),
    "no such choice": (run("--stone chalk", CHOICES), ["README.md:3"]),
    "a syntax error": (importing("import ring") | {"ring.py": "x = 1\ndef f(a=1$ b=2): pass"}, ["ring.py:2"]),
    "a stray indent": (importing("import ring") | {"ring.py": "x = 1\n  y = 2\n"}, ["ring.py:2"]),
    "a prefix": (run("--round 3"), []),
    "a choice": (run("--stone flint", CHOICES), []),
    "a choice left open": (run("--stone STONE", CHOICES), []),
    "known arguments only": (run("--turns 3", PARSER + "args, _ = parser.parse_known_args()"), []),
    "one of two scripts of that name": (
        {"README.md": "`python fit.py --turns 3`", "a/fit.py": PARSED, "b/fit.py": with_option("'--turns'")},
        [],
    ),
    "Python 2": (importing("import ring") | {"ring.py": "print 'ring'"}, []),
    "a template": (importing("import ring") | {"ring.py": "x = {{ width }} $"}, []),
    "an error that nothing loads": ({"ring.py": "def f(a=1$ b=2): pass"}, []),
}


@pytest.mark.parametrize(("changes", "expected"), COMMANDS.values(), ids=COMMANDS)
def test_broken_command(scan, changes, expected):
    assert places(scan("broken-command", changes)) == expected


def test_a_refused_command_sets_a_tier_and_the_newer_rules_do_not(scan):
    assert grades(scan("broken-command", run("--turns 3"))) == ["C"]
    assert grades(scan("missing-name", importing("print(pitch)"))) == ["lead"]


RING = "import torch\nclass Ring(torch.nn.Module):\n    def __init__(self, width=1):\n        self.width = width\n"
RING += "    def forward(self, rows):\n        return rows\n"


def using(line, ring=RING):
    return importing(f"from ring import *\n{line}") | {"ring.py": ring}


NAMES = {
    "a function": (importing("print(pitch(1))"), ["train.py:1"]),
    "another function's variable": (importing("def f():\n    pitch = 1\nprint(pitch)"), ["train.py:3"]),
    "past a star import": (using("print(pitch)"), ["train.py:2"]),
    "an option": (importing(PARSED + "print(args.turns)"), ["train.py:5"]),
    "a module's member": (importing("import utils\nutils.pitch()") | {"utils.py": "x = 1"}, ["train.py:2"]),
    "a network's member": (using("Ring().pitch()"), ["train.py:2"]),
    "in a forward": (using("Ring()(1)", RING.replace("return rows", "return pitch")), ["ring.py:6"]),
    "several in a file": (importing("print(pitch)\nprint(tone)"), ["train.py:1"]),
    "a library's star import": (importing("from scree import *\nprint(pitch)"), []),
    "a global": (importing("def f():\n    global pitch\n    pitch = 1\nprint(pitch)"), []),
    "a builtin that is added": (importing("import builtins\nbuiltins.pitch = 1\nprint(pitch)"), []),
    "of Python 2": (importing("print(xrange, basestring)"), []),
    "a caught error": (importing("try:\n    raise OSError\nexcept OSError as error:\n    print(error)"), []),
    "a captured pattern": (importing("match len('a'):\n    case pitch:\n        pass"), []),
    "never reached": (importing("def f():\n    print(pitch)"), []),
    "perhaps reached": (importing("import os\nif os.getenv('A'):\n    print(pitch)"), []),
    "allowed to fail": (importing("try:\n    pitch\nexcept NameError:\n    pass"), []),
    "an option's destination": (importing(with_option("'-t', dest='turns'") + "\nprint(args.turns)"), []),
    "a default": (importing(PARSER + "parser.set_defaults(turns=1)\nprint(parser.parse_args().turns)"), []),
    "a merged option": (importing(PARSED + "vars(args).update(load())\nprint(args.turns)\nfrom x import load"), []),
    "an inherited member": (using("Ring().named_parameters()"), []),
    "a library's member": (using("Ring().pitch()", RING.replace("torch.nn.Module", "torch.optim.SGD")), []),
}


@pytest.mark.parametrize(("changes", "expected"), NAMES.values(), ids=NAMES)
def test_missing_name(scan, changes, expected):
    assert places(scan("missing-name", changes)) == expected


FACTORY = RING + "class Bell(Ring):\n    def forward(self, rows, tone):\n        return rows\n"
FACTORY += "def make(**keywords):\n    return Ring(**keywords)\n"
CALLS = {
    "a keyword": (using("Ring(depth=3)"), ["train.py:2"]),
    "too many": (using("Ring(1, 2)"), ["train.py:2"]),
    "too few": (using("Ring()()"), ["train.py:2"]),
    "passed on": (using("make(depth=3)", FACTORY), ["train.py:2"]),
    "through a wrapper": (using("torch.nn.DataParallel(make())(1, 2)", FACTORY), ["train.py:2"]),
    "one that fits": (using("Ring(width=3)(1)"), []),
    "one of two fits": (using("import os\n(Ring() if os.getenv('A') else Bell())(1, 2)", FACTORY), []),
    "any keyword": (using("Ring(depth=3)", RING.replace("width=1", "width=1, **more")), []),
    "taken out on the way": (
        using("make(depth=3)", FACTORY.replace("return Ring(", "tidy(keywords)\n    return Ring(")),
        [],
    ),
    "decorated": (using("Ring(depth=3)", RING.replace("class", "@torch.configurable\nclass")), []),
    "a hook": (using("net = Ring()\nnet.register_forward_pre_hook(print)\nnet(1, 2)"), []),
    "its own call": (using("Ring()(1, 2)", RING + "    def __call__(self, *rows):\n        return rows\n"), []),
    "a method of that name": (using("import scree\nscree.load().forward(1, 2)"), []),
}


@pytest.mark.parametrize(("changes", "expected"), CALLS.values(), ids=CALLS)
def test_bad_call(scan, changes, expected):
    findings = scan("bad-call", changes)
    assert places(findings) == expected
    assert grades(findings) == ["C"] * len(expected)


def test_an_argument_that_is_given_twice_is_a_lead(scan):
    assert grades(scan("bad-call", using("Ring(1, width=2)"))) == ["lead"]


def training(declared, optimiser="lr=0.1", more=""):
    code = NETWORK.replace("lr=0.1", optimiser) + "learn(torch.load('train.pt'))\n"
    return {"train.py": f"{with_option(declared)}\nimport torch\n{code}{more}"}


DECAY = "'--weight_decay', default=0.05"
SETTINGS = {
    "left to the library": (training(DECAY), ["train.py:4"]),
    "fixed in the code": (training(DECAY, "lr=0.1, weight_decay=0.0"), ["train.py:4"]),
    "passed on": (training(DECAY, "lr=0.1, weight_decay=args.weight_decay"), []),
    "the same value": (training(DECAY, "lr=0.1, weight_decay=0.05"), []),
    "off by default": (training("'--weight_decay', default=0.0"), []),
    "handed over whole": (training(DECAY, "**vars(args)"), []),
    "used elsewhere": (training(DECAY, more="def penalty():\n    return args.weight_decay"), []),
    "read by another program": (
        {
            "options.py": with_option(DECAY),
            "train.py": training(DECAY)["train.py"].replace(with_option(DECAY), "from options import args"),
            "tune.py": "from options import args\nprint(args.weight_decay)",
        },
        [],
    ),
    "housekeeping": (training("'--workers', default=4"), []),
}


@pytest.mark.parametrize(("changes", "expected"), SETTINGS.values(), ids=SETTINGS)
def test_ignored_setting(scan, changes, expected):
    assert places(scan("ignored-setting", changes)) == expected


def loading(split, options):
    loader = f"rows = torch.utils.data.DataLoader(torch.load('{split}.pt'), {options})"
    return {"train.py": f"import torch\n{loader}\n{NETWORK}print(judge(rows))"}


LOADERS = {
    "test rows": (loading("test", "batch_size=32, drop_last=True"), ["train.py:2"]),
    "kept": (loading("test", "batch_size=32"), []),
    "one by one": (loading("test", "batch_size=1, drop_last=True"), []),
    "validation rows": (loading("valid", "batch_size=32, drop_last=True"), []),
}


@pytest.mark.parametrize(("changes", "expected"), LOADERS.values(), ids=LOADERS)
def test_partial_evaluation(scan, changes, expected):
    assert places(scan("partial-evaluation", changes)) == expected


HELD_BACK = readme("This is the plain variant, and the ring loss will be released after the review.")
COMPONENTS = {
    "deferred": (HELD_BACK, ["README.md:7"]),
    "withheld": (readme("The ring module is not included, for reasons of patent."), ["README.md:7"]),
    "since added": (HELD_BACK | importing("def ring_loss(): pass"), []),
    "an extra": (readme("Support for a faster ring kernel is coming soon."), []),
    "merely described": (readme("The ring loss is in `train.py`."), []),
}


@pytest.mark.parametrize(("changes", "expected"), COMPONENTS.values(), ids=COMPONENTS)
def test_missing_component(scan, changes, expected):
    assert places(scan("missing-component", changes)) == expected


STARTS = {
    "nothing in the way": ({}, ("clear", "None")),
    "an absent module": (importing("import utils"), ("stops", "train.py:1")),
    "a module for the reader to make": (
        importing("import settings") | readme("Create `settings.py`."),
        ("not-followed", "None"),
    ),
    "a module that may be installed": (importing("import pebble_layers_v2"), ("not-followed", "None")),
    "a module that a submodule may hold": (
        importing("import utils") | {".gitmodules": "path = scree"},
        ("not-followed", "None"),
    ),
    "a configuration that a submodule may hold": (
        run("plan.yaml", "") | {".gitmodules": "path = scree"},
        ("not-followed", "None"),
    ),
    "on another branch": ({"README.md": "`git checkout tide`\n\n`python train.py`"}, ("not-followed", "None")),
    "an absent script": ({"README.md": "`python fit.py`"}, ("stops", "README.md:1")),
    "an absent configuration": (run("plan.yaml", ""), ("stops", "README.md:3")),
    "a refused flag": (run("--turns 3"), ("stops", "train.py:4")),
    "another language": ({"README.md": "`julia fit.jl`", "fit.jl": "x = 1"}, ("not-followed", "None")),
}


@pytest.mark.parametrize(("changes", "expected"), STARTS.values(), ids=STARTS)
def test_each_documented_command_has_an_outcome(audit, changes, expected):
    assert [(start.outcome, str(start.location)) for start in audit("broken-command", changes).starts] == [expected]


def test_a_command_whose_import_is_only_a_lead_says_why_it_is_not_followed(audit):
    (start,) = audit("broken-command", importing("import pebble_layers_v2")).starts
    assert start.reason == (
        "train.py:1 imports `pebble_layers_v2`, which is not in the repository; "
        "it may be an installed package that nothing declares"
    )


def test_a_flag_that_is_refused_here_may_be_known_on_another_branch(scan):
    changes = run("--turns 3")
    (finding,) = scan("broken-command", changes | {"README.md": f"`git checkout tide`\n\n{changes['README.md']}"})
    assert finding.is_lead
    assert "README.md:1 gets another branch" in finding.caveat
