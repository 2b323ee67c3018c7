"""Each artifact rule, beside the innocent explanations that must keep it quiet."""

import json

import pytest

import reprocheck
from tests.checks.variations import TRAIN, grades, importing, readme
from tests.programs import TIDY, study

NO_DATA = {"data/train.npy": None}


def test_an_absent_module_shows_the_command_that_needs_it_and_the_rule_that_hid_it(scan):
    (finding,) = scan("missing-module", importing("from models.ring import Ring") | {".gitignore": "*.pt\nmodels/\n"})
    assert (finding.tier, str(finding.location)) == ("A", "train.py:1")
    assert [str(step.location) for step in finding.trace] == ["README.md:3", "train.py:1"]
    assert ".gitignore:2" in finding.nearest
    assert finding.searched


BY_MODE = """import argparse, torch
from baseline_models.ring import Ring
def learn(net):
    net(1).backward()
    torch.optim.SGD(net.parameters(), lr=0.1).step()
parser = argparse.ArgumentParser()
parser.add_argument('--mode', default='test')
if parser.parse_args().mode == 'train':
    learn(Ring())
"""
NO_COMMAND = {"README.md": "# Cairn", "train.py": None}


def wrapping(home):
    files = {"__init__.py": "", "quarry/__init__.py": "", "quarry/plan.py": "x = 1"}
    files["quarry/fast.py"] = "from quarry.kernels import Drill\nfrom quarry.plan import x"
    return importing(f"import {home.replace('/', '.')}quarry.fast") | {
        home + path: text for path, text in files.items()
    }


def setup(arguments):
    return {"setup.py": f"from setuptools import setup\nNEEDS = ['cairn-utils>=1']\nsetup({arguments})"}


NET = {"cairn/__init__.py": "", "cairn/net.py": "x = 1"}
PART = importing("import cairn.gone") | NET
SCREE = "https://github.com/lab/scree.git"
UNPACK = "Get it [here](https://example.org/z), and unzip it into `cairn/`."
OWN = "https://github.com/lab/cairn.git"


def steps(*lines):
    return {"README.md": "\n".join(("# Cairn", "", "Sorts stones.", "", "It is quick.", "```", *lines, "```"))}


def on_path(*lines):
    return importing("\n".join(("import os, sys", *lines, "import cairn.gone"))) | NET


MODULES = {
    "PYTHONPATH of another project": (PART | steps("PYTHONPATH=../scree python train.py"), ["lead"]),
    "PYTHONPATH that a script works out": (
        PART | steps("bash go.sh") | {"go.sh": "d=`cat where`\nPYTHONPATH=$d python train.py"},
        ["lead"],
    ),
    "PYTHONPATH that is exported": (PART | steps("export PYTHONPATH=$SCREE:$PYTHONPATH", "python train.py"), ["lead"]),
    "PYTHONPATH of this project": (PART | steps("export PYTHONPATH=$PYTHONPATH:$PWD:cairn", "python train.py"), ["A"]),
    "PYTHONPATH of another program": (
        PART | steps("PYTHONPATH=../scree python plot.py", "python train.py") | {"plot.py": "print(1)"},
        ["A"],
    ),
    "PYTHONPATH and a relative import": (
        importing("import cairn.net")
        | {"cairn/net.py": "from .blocks import B"}
        | steps("PYTHONPATH=../scree python train.py"),
        ["A"],
    ),
    "sys.path with another project": (on_path("sys.path.insert(0, '../scree')"), ["lead"]),
    "sys.path with a setting": (on_path("from cairn.net import x", "sys.path += [x]"), ["lead"]),
    "sys.path from the environment": (on_path("sys.path.append(os.getenv('cairn'))"), ["lead"]),
    "sys.path in an imported file": (
        on_path("import places") | {"places.py": "import sys\ndef add(p):\n    sys.path.append(p)\nadd('/opt/scree')"},
        ["lead"],
    ),
    "sys.path with its own folder": (
        on_path("top = os.path.dirname(__file__)", "sys.path.append(os.path.join(top, '..', 'cairn'))"),
        ["A"],
    ),
    "sys.path after the import": (importing("import sys, cairn.gone\nsys.path.append('../scree')") | NET, ["A"]),
    "on another branch": (PART | steps("git checkout tide", "python train.py"), ["lead"]),
    "in a clone under another name": (PART | steps("cd stones", "python train.py"), ["A"]),
    "a library, in a folder that is named for it": (wrapping("cairn/"), []),
    "that folder, where there is no package": (wrapping("cairn/ops/") | {"cairn/ops/__init__.py": None}, []),
    "a name that such a folder lacks": (
        importing("import cairn.quarry.fast")
        | {"cairn/__init__.py": "", "cairn/quarry/plan.py": "x = 1"}
        | {"cairn/quarry/fast.py": "from quarry.plan import Drill\nimport quarry.kernels\nDrill()"},
        [],
    ),
    "declared by setup.py": (importing("import cairn_utils") | NET | setup("install_requires=['cairn-utils']"), []),
    "declared there by a variable": (importing("import cairn_utils") | NET | setup("install_requires=NEEDS"), []),
    "only the project's name there": (importing("import cairn_utils") | NET | setup("name='cairn_utils'"), ["A"]),
    "installed by a script": (importing("import dataset") | {"prepare.sh": "pip install dataset"}, []),
    "a name with a word from nowhere": (importing("from zq_utils.boxes import crop"), ["lead"]),
    "a name of everyday words": (importing("from lr_scheduler import Slow"), ["A"]),
    "merged from another repository": (
        PART | readme(f"```\ngit remote add scree {SCREE}\ngit pull scree\n```"),
        ["lead"],
    ),
    "copied from a clone": (PART | readme(f"```\ngit clone {SCREE}\ncp -r scree/* .\n```"), ["lead"]),
    "copied by a script": (PART | {"setup.sh": f"git clone {SCREE}\ncp -r scree/* ."}, ["lead"]),
    "beside data from a clone": (PART | readme(f"```\ngit clone {SCREE}\ncp -r scree/data .\n```"), ["A"]),
    "a part, beside a clone": (PART | readme(f"```\ngit clone {SCREE}\n```"), ["A"]),
    "a name alone, beside a clone": (importing("import utils") | readme(f"```\ngit clone {SCREE}\n```"), ["lead"]),
    "ignored, beside a clone": (
        importing("import utils") | readme(f"```\ngit clone {SCREE}\n```") | {".gitignore": "utils/"},
        ["A"],
    ),
    "beside a clone of itself": (
        importing("import utils") | readme(f"Clone this repository:\n```\ngit clone {SCREE}\n```"),
        ["A"],
    ),
    "in a linked archive": (PART | readme(f"The rows and their loaders are in one zip. {UNPACK}"), ["lead"]),
    "beside an archive of data": (PART | readme(f"The rows are in one zip. {UNPACK}"), ["A"]),
    "built by CMake": (PART | {"CMakeLists.txt": "pybind11_add_module(gone bind.cpp)"}, []),
    "each user's own": (importing("from settings import KEY") | {".gitignore": "settings.py"}, ["C"]),
    "in a file that may fail to load": (
        importing("try:\n    import cairn.fast\nexcept ImportError:\n    pass")
        | {"cairn/fast.py": "from .gone import G"},
        ["C"],
    ),
    "moved to another folder": (
        importing("from models.ring import Ring") | {"nets/ring.py": "class Ring: pass"},
        ["C"],
    ),
    "a name that has moved": (
        importing("from cairn.net import sort\nsort()") | NET | {"cairn/rows.py": "def sort(): pass"},
        ["C"],
    ),
    "that folder at the top": (wrapping(""), ["A"]),
    "the only trainer, by an option": (NO_COMMAND | {"main.py": BY_MODE}, ["A"]),
    "one of two such trainers": (NO_COMMAND | {"main.py": BY_MODE, "other.py": BY_MODE}, ["C"]),
    "a training step that nothing calls": (NO_COMMAND | {"main.py": BY_MODE.replace("learn(Ring())", "Ring()")}, ["C"]),
    "a local name": (importing("import utils"), ["A"]),
    "declared on one line": (
        importing("import my_utils") | {"pyproject.toml": 'dependencies = ["numpy", "my-utils>=1"]'},
        [],
    ),
    "declared by address": (importing("import my_utils") | {"requirements.txt": "my_utils@git+https://a.org/b"}, []),
    "once for all importers": (importing("import utils, extra") | {"extra.py": "import utils"}, ["A"]),
    "relative": (importing("import cairn.net") | {"cairn/net.py": "from .blocks import B"}, ["A"]),
    "an undefined name": (importing("from cairn import Ring\nRing()") | {"cairn.py": "class Rings: pass"}, ["A"]),
    "an undefined name that is not used": (importing("from cairn import Ring") | {"cairn.py": "x = 1"}, ["C"]),
    "a stale spelling": (importing("from ring_net import Ring") | {"RingNet.py": "class Ring: pass"}, ["C"]),
    "a namesake without the class": (
        importing("from ring_net import Ring") | {"RingNet.py": "class Bell: pass"},
        ["A"],
    ),
    "installed by a comment": (importing("# pip install tide-dataset\nimport tide_dataset"), []),
    "compiled only": (importing("import cairn") | {"cairn.cp38-win_amd64.pyd": b"MZ"}, ["A"]),
    "after a syntax error": ({"train.py": "import utils\ndef broken(:\n"}, ["A"]),
    "in an undocumented script": ({"plot.py": "import utils\nutils.draw()"}, ["C"]),
    "a package": (importing("import einops, segmentation_models"), []),
    "guarded": (importing("try:\n    import utils\nexcept ImportError:\n    pass"), []),
    "declared": (importing("import config") | {"requirements.txt": "config==0.5"}, []),
    "on an edited path": (importing("import utils") | {"lib/utils.py": "x = 1"}, []),
    "built": (importing("import cairn.net") | {"cairn/net.py": "from .nms import f", "cairn/nms.pyx": "x"}, []),
    "generated": (importing("import cairn.net") | {"cairn/net.py": "from .rows_pb2 import Row"}, []),
    "for the reader to make": (importing("import settings") | readme("Create `settings.py` with your key."), []),
    "a starred name": (importing("from cairn import Ring") | {"cairn.py": "from torch.nn import *"}, []),
    "bundled": ({"third_party/x/run.py": "import utils\nutils.go()"}, []),
    "an overlay": (importing("import utils") | readme("Copy these files into the Scree repository."), ["lead"]),
    "a part, beside a submodule": (
        importing("import cairn.net") | {"cairn/net.py": "from .blocks import B", ".gitmodules": "path = scree"},
        ["A"],
    ),
    "a part, with a submodule on the path": (
        importing("import sys\nsys.path.insert(0, 'scree')\nimport src.ranks")
        | {"src/net.py": "x = 1", ".gitmodules": "path = scree"},
        ["lead"],
    ),
    "under the project's package": (importing("import cairn.gone") | {"cairn/__init__.py": ""}, ["A"]),
    "a name of a package": (importing("from cairn import gone") | {"cairn/__init__.py": "x = 1"}, ["A"]),
    "a module beside a namesake": (
        importing("import utils.io")
        | {"utils/io.py": "from utils import bins", "utils/utils.py": "", "utils/bins.py": ""},
        [],
    ),
    "in a package's opening": (
        importing("import cairn.net") | {"cairn/__init__.py": "from .gone import G", "cairn/net.py": "x = 1"},
        ["A"],
    ),
    "several names of one file": (importing("from cairn import a, b\na()") | {"cairn.py": "c = 1"}, ["A"]),
    "hidden by no setattr": (
        importing("from cairn import a\na()") | {"cairn.py": "def f(x): setattr(x, 'y', 1)"},
        ["A"],
    ),
    "set on the module": (
        importing("from cairn import a") | {"cairn.py": "import sys\nsetattr(sys.modules[__name__], 'a', 1)"},
        [],
    ),
    "given on demand": (importing("from cairn import a") | {"cairn.py": "def __getattr__(name): return 1"}, []),
    "in a branch that is taken": (importing("kind = 'ring'\nif kind == 'ring':\n    import models.ring"), ["A"]),
    "in a branch that is not": (importing("kind = 'bell'\nif kind == 'ring':\n    import models.ring"), ["lead"]),
    "for type checkers": (importing("from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    import utils"), []),
    "in the only trainer": (importing("import utils") | {"README.md": "# Cairn"}, ["A"]),
    "behind a target": (
        readme("`python train.py --config ring.yaml`")
        | {"ring.yaml": "model:\n  target: cairn.ring.Ring", "cairn/ring.py": "from .gone import Ring"},
        ["A"],
    ),
    "as a target": (
        readme("`python train.py --config ring.yaml`")
        | {"ring.yaml": "model:\n  target: cairn.ring.Ring", "cairn/__init__.py": ""},
        ["A"],
    ),
    "in a class that a command names": (
        readme("`python train.py --trainer SlowRingTrainer`")
        | {"all/SlowRingTrainer.py": "from .gone import B\nclass SlowRingTrainer(B):\n    def go(self): pass"},
        ["A"],
    ),
    "in a file that nothing loads": ({"cairn/old.py": "from .gone import Base"}, ["lead"]),
    "with a name like a project's": (importing("import pebble_layers_v2"), ["lead"]),
    "named in the README": (importing("import pebbles") | readme("The network is in `pebbles.py`."), ["A"]),
    "not excused by a folder of data": (importing("import data.rows") | readme("Download the data to `data/`."), ["A"]),
    "cloned": (importing("import models.ring") | readme("Clone https://example.org/a/scree as `models/`."), []),
    "in a program that prose says to run": (
        readme("Then run `plot.py`.") | {"plot.py": "import utils\nutils.draw()"},
        ["A"],
    ),
    "in a program far from the documented ones": ({"scree/demo/go.py": "import utils\nutils.go()"}, ["lead"]),
    "sourced in R": ({"fit.R": "source('R/rings.R')\nprint(1)"} | readme("`Rscript fit.R`"), ["A"]),
    "a submodule": (importing("import utils") | {".gitmodules": "path = scree"}, ["lead"]),
}


@pytest.mark.parametrize(("changes", "expected"), MODULES.values(), ids=MODULES)
def test_missing_module(scan, changes, expected):
    assert grades(scan("missing-module", changes)) == expected


SIDE_README = {"judge/README.md": "`python rank.py`", "judge/ask.py": "x = 1"}
MIX = """import argparse
parser = argparse.ArgumentParser()
parser.add_argument('--first')
parser.add_argument('--share')
print(parser.parse_args())
"""
PLANS = {f"configs/{name}.yaml": "depth: 2" for name in ("scree", "shingle", "slate")}
START, JOB = "Then run `bash parts/go.sh`.", {"parts/go.sh": "bash tools/spread.sh 4"}
JOBS, TABLES = {"jobs/all.sh": "true"}, "python tables.py"
FILES = {
    "below a folder that is not here": (steps("cd ./tide", "cd ./jobs", TABLES) | JOBS, ["lead"]),
    "back from that folder": (steps("cd tide", "cd ../jobs", TABLES) | JOBS, ["A"]),
    "back from it by popd": (steps("pushd tide", "popd", "cd jobs", TABLES) | JOBS, ["A"]),
    "below the clone's folder": (steps("cd cairn", "cd jobs", TABLES) | JOBS, ["A"]),
    "after a checkout": (steps("git checkout tide", TABLES), ["lead"]),
    "in a script after a checkout": (steps("git switch tide", "bash go.sh") | {"go.sh": TABLES}, ["lead"]),
    "after a clone of a branch": (steps(f"git clone -b tide {OWN}", "cd cairn", TABLES), ["lead"]),
    "before a checkout": (steps(TABLES, "git checkout tide"), ["A"]),
    "back on the main branch": (steps("git checkout tide", "git checkout main", TABLES), ["A"]),
    "on a new branch": (steps("git checkout -b mine", TABLES), ["A"]),
    "after another project's checkout": (
        steps(f"git clone {SCREE}", "cd scree", "git checkout v2", "cd ..", "python jobs/tables.py") | JOBS,
        ["A"],
    ),
    "in a folder that the script makes": (
        readme("`bash go.sh`") | {"go.sh": "d=plans/tide\nmkdir -p $d\npython train.py --config $d/0.yaml"},
        [],
    ),
    "in a folder that nothing makes": (
        readme("`bash go.sh`") | {"go.sh": "d=plans/tide\nmkdir -p logs\npython train.py --config $d/0.yaml"},
        ["A"],
    ),
    "in a folder that the README leads to": (readme("See `judge/`.") | SIDE_README, ["A"]),
    "beside a file that the README names": (readme("`python judge/ask.py`") | SIDE_README, ["C"]),
    "a command": (readme("```\npython tables.py --all\n```"), ["A"]),
    "in prose": (readme("For Table 2, use `scripts/tables.sh`."), ["A"]),
    "a configuration": (readme("```\npython train.py --config large.yaml\n```"), ["A"]),
    "run by a documented script": (readme("Run `bash all.sh`.") | {"all.sh": "python prepare.py"}, ["A"]),
    "run by another script": ({"all.sh": "python prepare.py"}, ["C"]),
    "run by a program": (importing("import os\nos.system('perl bleu.perl out.txt')"), ["A"]),
    "misspelt": (readme("Run `bash evalute.sh`.") | {"evaluate.sh": "true"}, ["C"]),
    "in another folder": (readme("Run `python tools/tables.py`.") | {"src/tables.py": "x = 1"}, []),
    "in the folder beside": (readme("`bash wide/a1.sh`") | {"wide/b1.sh": "true", "deep/a1.sh": "true"}, ["C"]),
    "in a folder of that name": (readme("`bash wide/a1.sh`") | {"wide/b1.sh": "true", "src/wide/a1.sh": "true"}, []),
    "beside a script for that step": (readme("`python evaluate.py`") | {"score_rings.py": "print(1)"}, ["C"]),
    "beside a script with other options": (readme("`python mix_all_up.py --depth 1`") | {"mix_two.py": MIX}, ["A"]),
    "a name that says nothing": (readme("`bash run.sh`") | {"fit.sh": "true", "score.sh": "true"}, ["C"]),
    "that name, beside a side step": (readme("`bash run.sh`") | {"download.sh": "true"}, ["A"]),
    "a framework's tool": (readme(f"Install [Scree]({SCREE}).\n\n## Use\n\n{START}") | JOB, ["lead"]),
    "with a space in its name": (readme('Run "2. tables.py".') | {"2. tables.py": "x = 1"}, []),
    "a placeholder": (readme("Run `python your_script.py` or `python train_<name>.py`."), []),
    "to be created": (readme("Create `keys.py`, then run `python keys.py`."), []),
    "generated": ({"all.sh": "cat head > job.sh\nbash job.sh"}, []),
    "of another project": (readme("```\ngit clone https://example.org/a/scree\ncd scree\npython make.py\n```"), []),
    "in a template's tree": (readme("```\n|- study.Rmd  # executable report, if applicable\n```"), []),
    "an installed command": ({"all.sh": "conda activate scree\nscree_pipeline.py -i rows"}, []),
    "run by its path": ({"all.sh": "./prepare.py -i rows"}, ["C"]),
    "a sketch": (readme("```\nruns/\n  first.py\n```"), []),
    "a Julia package": (readme("In Julia we use Flux.jl."), []),
    "in a comment": (readme("<!-- Run `python tables.py`. -->"), []),
    "after torchrun": (readme("Run `bash all.sh`.") | {"all.sh": "torchrun --nproc_per_node=2 jobs/fit.py"}, ["A"]),
    "given in a script": (readme("Run `bash all.sh`.") | {"all.sh": "python train.py --plan plans/a.yaml"}, ["A"]),
    "built from a variable": (readme("Run `bash all.sh`.") | {"all.sh": "python train.py --plan plans/$1.yaml"}, []),
    "an earlier step's output": (readme("```\npython train.py --to a/b\npython train.py --plan a/b/c.yaml\n```"), []),
    "opened": (importing("open('plan.yaml')"), ["A"]),
    "the base of a configuration": (
        readme("`python train.py configs/a.py`") | {"configs/a.py": "_base_ = ['./b.py']"},
        ["A"],
    ),
    "one absent folder": (readme("```\nbash jobs/a1.sh\nbash jobs/b2.sh\n```"), ["A"]),
    "a stale name": (readme("`python tables.py`") | {"tables_all.py": "print(1)"}, ["C"]),
    "a name that has gained a number": (readme("`python ring_fit.py`") | {"ring18_fit.py": "print(1)"}, ["C"]),
    "one word is stale": (readme("`bash jobs/3.wide_test.sh`") | {"jobs/3.deep_test.sh": "true"}, ["C"]),
    "one word off, in another folder": (readme("`bash 3.wide_test.sh`") | {"old/3.deep_test.sh": "true"}, ["A"]),
    "one word off, for another step": (readme("`bash 3.deep_test.sh`") | {"3.deep_train.sh": "true"}, ["A"]),
    "one word off, for other data": (readme("`bash run_ring_mnist.sh`") | {"run_ring_imagenet.sh": "true"}, ["A"]),
    "one word off, and named itself": (
        readme("`bash run_wide_ring.sh`, `bash run_deep_ring.sh`") | {"run_deep_ring.sh": "true"},
        ["A"],
    ),
    "a script with just those options": (readme("`python blend.py --first a --share=1`") | {"mix.py": MIX}, ["C"]),
    "that script, named in words": (
        readme("Run mix.py: `python blend.py --first a --share 1`") | {"mix.py": MIX},
        ["C"],
    ),
    "that script, with its own command": (
        readme("`python mix.py`, then `python blend.py --first a --share 1`") | {"mix.py": MIX},
        ["A"],
    ),
    "a script without one of them": (readme("`python blend.py --first a --depth 1`") | {"mix.py": MIX}, ["A"]),
    "those options, for another step": (readme("`python evaluate.py --first a --share 1`") | {"mix.py": MIX}, ["A"]),
    "a placeholder for a folder's files": (readme("Edit `configs/dataset.yaml`.") | PLANS, []),
    "one more file of that folder": (readme("Edit `configs/gravel.yaml`.") | PLANS, ["C"]),
    "named as a placeholder, and opened": (importing("open('configs/dataset.yaml')") | PLANS, ["A"]),
    "laid over a framework": (readme(f"Modify the Quarry framework with the provided files. {START}") | JOB, ["lead"]),
    "only built on a framework": (readme(f"We modified the Quarry framework with a new loss. {START}") | JOB, ["A"]),
    "another experiment": (readme("`bash ring10.sh`, `bash ring100.sh`") | {"ring10.sh": "true"}, ["A"]),
    "a pattern for several": (readme("`bash shots_k.sh`") | {"shots_5.sh": "true", "shots_9.sh": "true"}, []),
    "only pointed to": (readme("See `cairn/ring.py` for the layers."), ["C"]),
    "a list of packages": (readme("`pip install -r extras.txt`"), ["C"]),
    "in a superseded README": ({"Readme.txt": "Please run python tables.py"}, ["C"]),
    "in a manual that is linked": (readme("See [this](docs/run.md).") | {"docs/run.md": "`python tables.py`"}, ["A"]),
    "in a copied README": ({"judge/README.md": "# Judge\nOfficial code of Judge.\n\n`python tables.py`"}, []),
    "a link's label": (readme("Run [tables.py](train.py)."), []),
    "a pattern for grep": (importing("import subprocess\nsubprocess.run(['grep', 'python tables.py'])"), []),
    "to be downloaded": (
        importing("import os\nos.system('perl bleu.perl')") | readme("Get `bleu.perl` [here](https://example.org/b)."),
        [],
    ),
    "after an unrelated download": (readme("```\nwget https://example.org/data.zip\npython tables.py\n```"), ["A"]),
    "in a bundled README": ({"external/x/README.md": "Run `python tables.py`."}, []),
}


@pytest.mark.parametrize(("changes", "expected"), FILES.values(), ids=FILES)
def test_missing_file(scan, changes, expected):
    assert grades(scan("missing-file", changes)) == expected


def test_a_missing_file_quotes_its_promise_and_offers_the_nearest(scan):
    (finding,) = scan("missing-file", readme("Then run `python table_two.py`.") | {"table_one.py": "x = 1"})
    assert (finding.quotes[0].text, finding.nearest) == ("Then run `python table_two.py`.", "table_one.py")


WEIGHTS = {
    "promised": (readme("We provide pretrained models."), ["A"]),
    "an empty link": (readme("Download the checkpoints [here]()."), ["A"]),
    "an empty file": (readme("We provide pretrained models.") | {"best.pt": b""}, ["A"]),
    "deferred": (readme("The trained weights will be released soon."), ["A"]),
    "after a condition": (readme("If a GPU is not available, we provide the trained weights."), ["A"]),
    "with a no-break space": (readme("We provide pretrained\xa0models."), ["A"]),
    "unticked": (readme("- [x] Release the code\n- [ ] Release checkpoints"), ["A"]),
    "on a list of what is to come": ({"README.md": "# Cairn\n\n## TODO\n\n- Pretrained models"}, ["A"]),
    "under its heading": ({"README.md": "# Cairn\n\n## Pretrained models\n\nComing soon."}, ["A"]),
    "beside a loader": (readme("The weights will be released soon.") | importing("load_dataset('rows')"), ["A"]),
    "beside a backbone": (
        readme("Our weights will be released soon.\n\nGet the ImageNet weights [here](https://example.org/r.pth)."),
        ["A"],
    ),
    "beside somebody else's hub id": (
        readme("We provide pretrained models.") | importing("Net.from_pretrained('big/language')"),
        ["A"],
    ),
    "beside a table of data": (readme("We provide pretrained models.") | {"data/rows.pkl": b"x"}, ["A"]),
    "beside a stranger's on a hub": (
        readme("- [ ] Release checkpoints\n\nGet the [checkpoint](https://huggingface.co/big/voice) of Voice."),
        ["lead"],
    ),
    "in a table below": (
        readme("We provide trained models.\n\n| Name | ImageNet |\n|-|-|\n| [small](https://example.org/s) | yes |"),
        [],
    ),
    "ticked": (readme("- [x] Release checkpoints"), []),
    "struck out": (readme("~~The weights will be released soon.~~"), []),
    "saved by the program": (readme("Checkpoints will be available in the `runs` folder."), []),
    "unticked, and linked elsewhere": (
        readme("- [ ] Release checkpoints\n\n## Model zoo\n\n[small](https://drive.google.com/file/d/1)"),
        [],
    ),
    "fetched by a script": (readme("We provide pretrained models.") | {"get.sh": "wget https://example.org/a.pth"}, []),
    "never promised": ({}, []),
    "linked": (readme("We provide pretrained models:\n\n- [small](https://example.org/s)"), []),
    "shipped": (readme("We provide pretrained models.") | {"best.pth": "version https://git-lfs.github.com/spec/"}, []),
    "from a hub": (readme("We provide pretrained models.") | importing("Net.from_pretrained('lab/cairn')"), []),
    "somebody else's": (readme("Download the ImageNet pretrained weights."), []),
    "withheld": (readme("We cannot share the trained weights."), []),
}


@pytest.mark.parametrize(("changes", "expected"), WEIGHTS.values(), ids=WEIGHTS)
def test_missing_weights(scan, changes, expected):
    assert grades(scan("missing-weights", changes)) == expected


DATA = {
    "behind an address that says so": (NO_DATA | readme("The songs are at https://example.org/cairn/data."), []),
    "promised": (NO_DATA | readme("The data is included."), ["A"]),
    "read from nowhere": (NO_DATA, ["C"]),
    "shipped": (readme("The data is included."), []),
    "linked from a nested README": (NO_DATA | {"data/README.md": "The data is at https://example.org/p."}, []),
    "downloaded": (NO_DATA | {"get.sh": "wget https://example.org/p.zip"}, []),
    "a list that is offered": (readme("Copy `folds.json` from this repository to the data."), ["C"]),
    "a list that is written": (readme("Copy `folds.json` to the data.") | importing("open('folds.json', 'w')"), []),
    "a list in the download": (readme("The download has `folds.json`. Copy `folds.json` to the data."), []),
    "a list beside its siblings": (
        importing("open('lists/train.txt'), open('lists/val.txt')") | {"lists/train.txt": "a"},
        ["lead"],
    ),
    "made by a simulator": (NO_DATA | importing("import gym"), []),
    "a list that is only opened": (importing("open('folds.json')"), ["lead"]),
    "restricted": (NO_DATA | readme("The data is confidential."), []),
    "a public benchmark": (NO_DATA | readme("Put CIFAR-10 in `data`."), []),
}


@pytest.mark.parametrize(("changes", "expected"), DATA.values(), ids=DATA)
def test_missing_data(scan, changes, expected):
    assert grades(scan("missing-data", changes)) == expected


PREDICT = {"train.py": "import torch\nnet = torch.nn.Linear(2, 2)\ntorch.save(net(1), 'out')", "net.pt": b"PK"}
SOON = readme("We will release the training code soon.")
STEPS = {
    "weights alone": ("no-training-code", PREDICT, ["C"]),
    "promised": ("no-training-code", PREDICT | readme("We release the training code."), ["A"]),
    "withheld": ("no-training-code", PREDICT | readme("We cannot release the training code."), ["C"]),
    "in a framework": ("no-training-code", PREDICT | {"fit.py": "Trainer().fit(net)"}, []),
    "nothing to train": ("no-training-code", PREDICT | readme("Cairn is training-free."), []),
    "no model": ("no-training-code", {"train.py": "print(1 + 1)"}, []),
    "in Lua": ("no-training-code", PREDICT | {"main.lua": "x = 1"}, ["lead"]),
    "a helper for the rate": (
        "no-training-code",
        PREDICT
        | SOON
        | {"pace.py": "def adjust_learning_rate(o):\n    for g in o.param_groups:\n        g['lr'] *= 0.1"},
        ["A"],
    ),
    "a step that nothing calls": ("no-training-code", PREDICT | SOON | {"a.py": "def f(x):\n    x.backward()"}, ["A"]),
    "unticked": ("no-training-code", PREDICT | readme("- [ ] Training code"), ["A"]),
    "a stale deferral": ("no-training-code", SOON, []),
    "by hand": ("no-training-code", PREDICT | {"fit.py": "for _ in range(9):\n    w -= rate * slope(w)"}, []),
    "by evolution": (
        "no-training-code",
        PREDICT | {"fit.py": "import cma\nsearch = cma.CMAEvolutionStrategy([0], 1)\nsearch.tell(search.ask(), [1])"},
        [],
    ),
    "by an installed program": ("no-training-code", PREDICT | readme("```\nkiln-cli train plan\n```"), []),
    "a number format": ("no-eval-code", PREDICT | {"half.py": "half_precision = bool(1)\nprint(1)"}, ["C"]),
    "a setting for a metric": ("no-eval-code", PREDICT | {"go.py": "fid_start = total // 2\nprint(1)"}, ["C"]),
    "a loss's object": ("no-eval-code", PREDICT | {"go.py": "mse = nn.MSELoss()\nprint(1)"}, ["C"]),
    "a precision": ("no-eval-code", PREDICT | {"judge.py": "precision = right() / said()\nprint(precision)"}, []),
    "only a framework's metrics": (
        "no-eval-code",
        PREDICT | readme("The evaluation code is coming soon.") | {"third_party/x/m.py": "accuracy = f()"},
        ["A"],
    ),
    "no metric": ("no-eval-code", PREDICT, ["C"]),
    "promised metric": ("no-eval-code", PREDICT | readme("The evaluation scripts are included."), ["A"]),
    "an installed module": ("no-eval-code", PREDICT | readme("```\npython -m kiln.grade out\n```"), ["lead"]),
    "scored in training": ("no-eval-code", {}, []),
    "a linked suite": ("no-eval-code", PREDICT | readme("To evaluate, use https://example.org/suite."), ["lead"]),
}


@pytest.mark.parametrize(("rule", "changes", "expected"), STEPS.values(), ids=STEPS)
def test_training_and_evaluation(scan, rule, changes, expected):
    assert grades(scan(rule, changes)) == expected


SUBMITTED = {
    "README.md": "# Cairn\n\nWe provide the training code. Run `bash jobs/go.sh`.\n",
    "jobs/go.sh": "ray job submit --address=$HEAD -- python3 -m quarry.cli.train_ring --rounds 3",
    "quarry/cli/train_ring.py": "import ray\nray.get_actor('ring').fit.remote()",
    "cairn/pick.py": "print(1)",
}


@pytest.mark.parametrize(
    ("changes", "expected"),
    [({}, []), ({"cairn/README.md": "# Picking\n\nWe provide the training code.\n"}, ["A"])],
    ids=["by the folder's only README", "by another project's README"],
)
def test_training_that_is_started_outside_the_papers_folder(make_folder, changes, expected):
    audit = reprocheck.scan(make_folder(SUBMITTED | changes), subdir="cairn", select="artifact/no-training-code")
    assert grades(audit.findings) == expected


def part(code):
    return importing("from ring import Ring, sort\nsort(1)\nRing()(1)") | {"ring.py": code}


RAISES = "import torch\nclass Ring(torch.nn.Module):\n    def forward(self):\n        raise NotImplementedError\n"
INVENTED = "def sort(x):\n    # Placeholder until the filter is ready.\n    return np.random.rand(3)\n"
STUBS = {
    "an empty script": ({"train.py": ""}, ["A"]),
    "an unwritten model": (part(RAISES), ["A"]),
    "random output": (part(INVENTED), ["A"]),
    "a base method": (part(RAISES + "class Small(Ring):\n    def forward(self): return 1\n"), []),
    "decorated": (part("@remote\ndef sort():\n    raise NotImplementedError\n"), []),
    "a forward that nothing calls": (importing("from ring import Ring\nRing()") | {"ring.py": RAISES}, []),
    "never called": (part("def resume():\n    raise NotImplementedError\n"), []),
    "a declared mock": (part(INVENTED.replace("sort", "mock_sort")), []),
    "an empty package": ({"cairn/__init__.py": ""}, []),
}


@pytest.mark.parametrize(("changes", "expected"), STUBS.values(), ids=STUBS)
def test_stub(scan, changes, expected):
    assert grades(scan("stub", changes)) == expected


DRAWN = "accuracy = 0.9 + np.random.uniform(0, 0.01)\nprint(accuracy)"
TYPED = {
    "drawn": (importing(DRAWN), ["A"]),
    "typed": (importing("print('Test accuracy: 93.42%')"), ["A"]),
    "a constant": (importing("acc = 0.852\nprint('Test accuracy:', acc)"), ["A"]),
    "undocumented": ({"report.py": DRAWN}, ["C"]),
    "plotted": ({"plot_table.py": DRAWN}, []),
    "quoted from the paper": (importing("print('Expected accuracy: 93.42%')"), []),
    "an input": (importing(DRAWN.replace("accuracy", "pitch")), []),
    "a starting value": (importing("accuracy = 0.0\nprint(accuracy)"), []),
}


@pytest.mark.parametrize(("changes", "expected"), TYPED.values(), ids=TYPED)
def test_hardcoded_results(scan, changes, expected):
    assert grades(scan("hardcoded-results", changes)) == expected


HOME = "'/home/lab/pebbles'"
NOTEBOOK = json.dumps(
    {"cells": [{"cell_type": "code", "source": source} for source in ("%ls", f"x = 1\nopen({HOME})")]}
)
PATHS = {
    "python": (importing(f"root = {HOME}"), ["train.py:1"]),
    "windows": (importing(r"root = r'D:\pebbles'"), ["train.py:1"]),
    "a notebook": ({"look.ipynb": NOTEBOOK}, ["look.ipynb:cell 2:2"]),
    "r": ({"fit.R": f"setwd({HOME})"}, ["fit.R:1"]),
    "a parameter's default": (importing(f"def go(root={HOME}): pass\ngo('data')"), []),
    "a constant that is only a default": (importing(f"ROOT = {HOME}\ndef go(root=ROOT): pass\ngo('data')"), []),
    "one that is opened too": (importing(f"ROOT = {HOME}\ndef go(root=ROOT): pass\nopen(ROOT)"), ["train.py:1"]),
    "overwritten": (importing(f"plan.root = {HOME}\nplan.root = read()"), []),
    "only compared with": (importing(f"print({HOME} in 'a')"), []),
    "a comment in r": ({"fit.R": f"# setwd({HOME})\nprint(1)"}, []),
    "several in a script": (importing(f"a = {HOME}\nb = {HOME}"), ["train.py:1"]),
    "in a function that nothing calls": (importing(f"def old():\n    open({HOME})"), []),
    "shell": ({"job.sh": "# /home/old/x\nsource /home/lab/env"}, ["job.sh:2"]),
    "a list": (importing("open('rows.txt')") | {"data/rows.txt": "/home/lab/1.wav 0"}, ["data/rows.txt:1"]),
    "silenced": (importing(f"root = {HOME}  # nosemgrep") | {".semgrepignore": "*"}, ["train.py:1"]),
    "a placeholder": (importing("root = '/home/your_name/pebbles'"), []),
    "to be edited": (importing(f"root = {HOME}  # change this path"), []),
    "an option": (importing(f"parser.add_argument('--root', default={HOME})"), []),
    "a self-test": (importing("import ring") | {"ring.py": f"if __name__ == '__main__':\n    open({HOME})"}, []),
    "a comment": (importing(f"# root = {HOME}"), []),
}


@pytest.mark.parametrize(("changes", "expected"), PATHS.values(), ids=PATHS)
def test_absolute_path(scan, changes, expected):
    assert [str(finding.location) for finding in scan("absolute-path", changes)] == expected


NO_LIST = {"requirements.txt": None}
UNSEEDED = TRAIN.replace("torch.manual_seed(0)", "# torch.manual_seed(0)")
TWO_PACKAGES = importing("import scipy, torch")
HOUSEKEEPING = {
    "no environment": ("no-environment", NO_LIST, ["C"]),
    "versions in prose": ("no-environment", NO_LIST | readme("Tested with PyTorch 2.5."), []),
    "a numbered section": ("no-environment", NO_LIST | readme("1. requirements:\n```\ntorch\n```"), []),
    "packages under any heading": ("no-environment", NO_LIST | TWO_PACKAGES | readme("- torch\n- `scipy`"), []),
    "a list of other things": ("no-environment", NO_LIST | TWO_PACKAGES | readme("1. scree\n2. shingle"), ["C"]),
    "an oddly named list": ("no-environment", NO_LIST | {"cairn.yml": "name: c\ndependencies:\n- numpy"}, []),
    "the standard library": ("no-environment", NO_LIST | {"train.py": "import json\nprint(1)"}, []),
    "no seed": ("no-seed", {"train.py": UNSEEDED}, ["C"]),
    "seeded by a script": ("no-seed", {"train.py": UNSEEDED, "all.sh": "python train.py --seed 1"}, []),
    "nothing random": ("no-seed", {"train.py": "print(1)"}, []),
    "no licence": ("no-licence", {"LICENSE": None}, ["D"]),
    "a licence in the README": ("no-licence", {"LICENSE": None} | readme("Licensed under CC BY."), []),
    "no instructions": ("no-instructions", {"README.md": "# Cairn\n\nPebbles ring."}, ["D"]),
    "no README": ("no-instructions", {"README.md": None}, ["D"]),
}


@pytest.mark.parametrize(("rule", "changes", "expected"), HOUSEKEEPING.values(), ids=HOUSEKEEPING)
def test_housekeeping(scan, rule, changes, expected):
    assert grades(scan(rule, changes)) == expected


TWO_DATASETS = study("We evaluate on the Scree and Shingle datasets.") + (
    "\nTable 1: Test accuracy.\n\n| Method | Scree | Shingle |\n| Cairn | 81.5 | 77.0 |\n\n"
    "Shingle is harder than Scree.\n"
)
DATASETS = {
    "one of two": (importing("name = 'scree'"), ["C"]),
    "all promised": (importing("name = 'scree'") | readme("This code reproduces all results."), ["A"]),
    "both": (importing("names = 'scree', 'shingle_v2'"), []),
    "only in a comment": (importing("name = 'scree'  # or shingle"), []),
    "shipped": (importing("name = 'scree'") | {"data/shingle.csv": "1,2"}, []),
    "in a command": (importing("name = 'scree'") | readme("`python train.py --data shingle`"), []),
    "code for any data": ({}, ["lead"]),
}


@pytest.mark.parametrize(("changes", "expected"), DATASETS.values(), ids=DATASETS)
def test_dataset_without_code(make_paper, make_folder, changes, expected):
    audit = reprocheck.audit(make_paper(TWO_DATASETS), make_folder(TIDY | changes), select="dataset-without-code")
    assert grades(audit.findings) == expected
    assert all(finding.message.endswith("Shingle") for finding in audit.findings)


@pytest.mark.parametrize(
    ("rule", "changes"),
    [("no-instructions", {}), ("no-environment", {"requirements.txt": None}), ("missing-data", NO_DATA)],
)
def test_a_readme_that_is_too_large_to_read_may_say_anything(scan, rule, changes):
    (finding,) = scan(rule, changes | readme(f"![](data:image/png;base64,{'A' * 3_000_000})"))
    assert finding.is_lead
    assert "README.md, which we did not open" in finding.caveat


TAUGHT = {
    "a verb": "models: [{does: fit, calls: [kiln.Oven.bake]}]",
    "a part": "recipe: [{part: training, calls: [kiln.Oven.bake]}]",
}
BAKING = {
    "in a run": "import kiln\nkiln.Oven().bake(rows)",
    "in code that no run reaches": "from kiln import Oven as O\ndef go(rows):\n    oven = O()\n    oven.bake(rows)",
}


@pytest.mark.parametrize("model", TAUGHT.values(), ids=TAUGHT)
@pytest.mark.parametrize("code", BAKING.values(), ids=BAKING)
def test_a_users_model_says_what_trains(make_folder, tmp_path_factory, model, code):
    rules = tmp_path_factory.mktemp("rules")
    (rules / "kiln.yaml").write_text(f"library: kiln\n{model}\n", encoding="utf-8")
    folder = make_folder(TIDY | PREDICT | {"bake.py": code})
    assert grades(reprocheck.scan(folder, select="artifact/no-training-code").findings) == ["C"]
    taught = reprocheck.scan(folder, select="artifact/no-training-code", rules=rules).findings
    assert grades(taught) == ([] if code is BAKING["in a run"] else ["lead"])
