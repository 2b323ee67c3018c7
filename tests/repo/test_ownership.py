"""Whose code each file is."""

import pytest

from reprocheck.repo import Codebase
from reprocheck.repo.ownership import Owner
from reprocheck.sources.snapshot import take_snapshot

PROGRAM = "print('run')\n"
OURS = "MIT License\n\nCopyright (c) 2023 Harbour Institute\n"
THEIRS = "BSD License\n\nCopyright (c) 2019 Spline Works\n"
HEADER = "# Copyright 2020 The Spline Works team.\n"
PAPER = {"README.md": "# TideNet: forecasting tides\nCode for our paper.\n", "LICENSE": OURS, "train.py": PROGRAM}


def library(folder, header=""):
    names = ("__init__", "modeling_utils", "tokenization_utils", "trainer", "a", "b", "c")
    return {f"{folder}/{name}.py": header for name in names}


def told(command):
    return {"README.md": f"{PAPER['README.md']}```\n{command}\n```\n"}


@pytest.fixture
def read(make_folder):
    return lambda files: Codebase(take_snapshot(make_folder(PAPER | files)))


BORROWED = {
    "a named folder": ({"third_party/x/run.py": PROGRAM}, Owner.BUNDLED, "named as bundled"),
    "a baseline that is documented": ({"baselines/a.py": PROGRAM, **told("python baselines/a.py")}, Owner.BASELINE, ""),
    "old code": ({"old/run.py": PROGRAM}, Owner.DEAD, "old code"),
    "an old version": ({"train_old.py": PROGRAM}, Owner.DEAD, "beside train.py"),
    "a build": ({"build/lib/train.py": PROGRAM}, Owner.BUILD_COPY, "copy of the code"),
    "an editor's copy": ({".ipynb_checkpoints/a.py": PROGRAM}, Owner.BUILD_COPY, "tool's folder"),
    "a library with no licence": (library("lib/my_transformers"), Owner.BUNDLED, "the library transformers"),
    "a library at the top of a fork": (
        {**library("src/transformers"), "setup.py": "setup(name='transformers')"},
        Owner.BUNDLED,
        "src/transformers/ is a copy",
    ),
    "the project around a library, though it is started": (
        {
            "nlu/examples/run.py": PROGRAM,
            "nlu/setup.py": "setup(name='transformers')",
            **library("nlu/src/transformers"),
            **told("python nlu/examples/run.py"),
        },
        Owner.BUNDLED,
        "nlu/ is a copy",
    ),
    "another holder's licence": ({"spl/a.py": PROGRAM, "spl/LICENSE": THEIRS}, Owner.BUNDLED, "Spline Works"),
    "another maker's package": (
        {"ops/a.py": PROGRAM, "ops/setup.py": "setup(name='splines', author='Spline Works')"},
        Owner.BUNDLED,
        "the package splines",
    ),
    "a stray file": ({"notes/a.py": HEADER + PROGRAM, "b.py": ""}, Owner.BUNDLED, "copyright of The Spline Works"),
    "another paper's README": (
        {
            "judge/README.md": "# Judge\nOfficial implementation of Judge Networks.",
            "judge/net.py": "",
            "train.py": "import judge.net",
            **told("python train.py"),
        },
        Owner.BUNDLED,
        "another paper's",
    ),
}

OWN = {
    "a folder with a library's name": {"models/transformers/vit.py": "", "models/transformers/__init__.py": ""},
    "the library itself": {**library("src/transformers"), "setup.py": "setup(name='transformers')"}
    | {"README.md": "# Transformers\n"},
    "an addition named for the work": {"transformers/tidenet_model.py": "", **library("transformers")},
    "an addition with no header": {"transformers/surge.py": "", **library("transformers", HEADER)}
    | told("python train.py --arch surge"),
    "a config that a command names": {"transformers/a.yaml": "", **library("transformers")}
    | told("python train.py transformers/a.yaml"),
    "a script beside a rewritten README": {"nlu/go.sh": "", "nlu/README.md": "# Tuning with TideNet"}
    | {"nlu/setup.py": "setup(name='transformers')", **library("nlu/transformers")},
    "the authors' licence": {"part/a.py": PROGRAM, "part/LICENSE": "Apache\nCopyright 2024 Harbour Institute"},
    "a licensed folder that is started": {"part/a.py": PROGRAM, "part/LICENSE": THEIRS, **told("python part/a.py")},
    "a licensed folder that is presented": {"part/a.py": PROGRAM, "part/LICENSE": "Apache", **told("ls part/")},
    "licensed folders with all the programs": {"a/a.py": PROGRAM, "a/LICENSE": THEIRS, "train.py": ""},
    "their own package": {"lib/a.py": PROGRAM, "lib/setup.py": "setup(name='tidenet', author='Someone Else')"},
    "an official README of their own": {"big/a.py": PROGRAM, "big/README.md": "The official code for large data."},
    "an adapted program": {"tools/a.py": HEADER + "import net\n" + PROGRAM, "net.py": "x = 1"},
    "an adapted program under a stale name": {"lm/a.py": HEADER + PROGRAM, "b.py": "", **told("python was/a.py")},
    "an adapted module": {"lib/a.py": HEADER, "train.py": "import lib.a\n" + PROGRAM, "b.py": ""},
    "legacy code that is imported": {"legacy/a.py": "", "train.py": "import legacy.a\n" + PROGRAM},
    "code that builds": {"build/graph.py": PROGRAM},
}


@pytest.mark.parametrize(("files", "owner", "why"), BORROWED.values(), ids=BORROWED)
def test_not_the_authors(read, files, owner, why):
    ownership, path = read(files).ownership, next(iter(files))
    assert (ownership.of(path), ownership.of("train.py")) == (owner, Owner.AUTHORS)
    assert why in ownership.why(path)


@pytest.mark.parametrize("files", OWN.values(), ids=OWN)
def test_the_authors(read, files):
    ownership, path = read(files).ownership, next(iter(files))
    assert (ownership.of(path), ownership.why(path)) == (Owner.AUTHORS, None)


def test_the_papers_part_is_the_authors_whatever_holds_it(read):
    ownership = read({"baselines/a/x.py": "", "baselines/a/old/x.py": ""}).ownership_within(("baselines/a",))
    assert [ownership.of(f"baselines/a/{path}") for path in ("x.py", "old/x.py")] == [Owner.AUTHORS, Owner.DEAD]


def test_a_copied_readme_documents_nothing(read):
    codebase = read({"vendor/README.md": "`python train.py --theirs`", **told("python train.py --ours")})
    own = (command for command in codebase.commands if codebase.ownership.of(command.origin.path) is Owner.AUTHORS)
    assert [command.arguments for command in own] == [("--ours",)]
