"""Is the method there? Each gap between a paper and its code stands beside a look-alike that is no gap."""

from textwrap import dedent

import pytest

import reprocheck
from reprocheck.records import ClaimStatus
from tests.programs import TIDY, study

PROGRAM = """\
import argparse
import torch
{top}
parser = argparse.ArgumentParser()
parser.add_argument("--epochs", type=int, default=3)
{options}
args = parser.parse_args()
net = torch.nn.Linear(4, 2)
{body}
sgd = torch.optim.SGD(net.parameters(), lr=0.1)
for epoch in range(args.epochs):
    torch.nn.functional.cross_entropy(net(torch.load("data/train.pt")), torch.zeros(4)).backward()
    sgd.step()
print(accuracy_score(torch.zeros(4), net(torch.load("data/test.pt"))))
"""


def program(top="", options="", body=""):
    top = f"from sklearn.metrics import accuracy_score\n{top}"
    return {"train.py": PROGRAM.format(top=top, options=options, body=body)}


def layer(name):
    return f"class {name}(torch.nn.Module):\n    def forward(self, rows):\n        return rows * 2\n"


def switch(flag):
    return f'parser.add_argument("--{flag}", action="store_true")'


def command(arguments):
    return {"README.md": f"# Cairn\n\nTo train:\n\n```\npython train.py {arguments}\n```\n"}


def table(caption, *rows, heading="Method | Accuracy | F1"):
    lines = "".join(f"| {row} | {81.5 - number} | {70.5 - number} |\n" for number, row in enumerate(rows))
    return f"\nTable 1: {caption}\n\n| {heading} |\n{lines}\nThe order of the rows is the same in every trial.\n"


def method(*sentences):
    return dedent(f"""\
        # Cairn: Sorting Pebbles by Their Sound

        ## Abstract

        A pebble that is dropped on slate rings with a pitch of its own, and Cairn listens to it.

        ## 1 Method

        Each drop is recorded for one second. {" ".join(sentences)}
    """)


@pytest.fixture
def audit(make_paper, make_folder):
    return lambda rule, paper, files: reprocheck.audit(make_paper(paper), make_folder(TIDY | files), select=rule)


def leads(audit):
    """What each finding names. All must be leads, and quote the paper."""
    assert all(finding.is_lead and finding.quotes for finding in audit.findings)
    return [finding.message.rpartition(": ")[2] for finding in audit.findings]


def statuses(audit, name):
    return {claim.status for claim in audit.claims if claim.values[:1] == (name,)}


GATING = "We introduce an edge gating module. The edge gating module keeps the first echo."
THREE_PARTS = method(
    GATING,
    "We design a pitch tracking module. The pitch tracking module follows the ring.",
    "We propose a slate damping module. The slate damping module removes the floor.",
)
TWO_CODED = layer("EdgeGating") + layer("PitchTracking")
WAVELETS = method("We apply a wavelet transform to each recording.")
MISSING = {
    "one of three": (THREE_PARTS, program(TWO_CODED), ["slate damping module"]),
    "all three": (THREE_PARTS, program(TWO_CODED + layer("Damper") + "# damping"), []),
    "code with names of its own": (THREE_PARTS, program(layer("Stage1")), []),
    "an operator": (WAVELETS, program(), ["wavelet transform"]),
    "an operator from a library": (WAVELETS, program("import pywt"), []),
    "somebody else's operator": (method("Unlike them, we could apply a wavelet transform."), program(), []),
    "code in an archive": (WAVELETS, program() | {"code.zip": b"PK\x03\x04"}, []),
}


@pytest.mark.parametrize(("paper", "files", "expected"), MISSING.values(), ids=MISSING)
def test_missing_component(audit, paper, files, expected):
    assert leads(audit("missing-component", paper, files)) == expected


GATED = program(layer("EdgeGating"), switch("edge-gating"), "if args.edge_gating:\n    net = EdgeGating()")
WITHOUT_GATING = study() + table("Ablation of each component.", "Cairn", "w/o gating")
UNUSED = {
    "never built": (method(GATING), program(layer("EdgeGating")), ["edge gating module"]),
    "built": (method(GATING), program(layer("EdgeGating"), body="gate = EdgeGating()"), []),
    "in a registry": (method(GATING), program("import nets\n@nets.register\n" + layer("EdgeGating")), []),
    "in a configuration": (method(GATING), program(layer("EdgeGating")) | {"net.yaml": "type: EdgeGating"}, []),
    "switched off": (method(GATING), GATED, ["edge gating module"]),
    "switched on by a command": (method(GATING), GATED | command("--edge-gating"), []),
    "a switch that removes it": (method(GATING), program(options=switch("no-edge-gating")), []),
    "an ablated part is off": (WITHOUT_GATING, program(options=switch("use-gating")), ["w/o gating"]),
    "an ablated part is on": (WITHOUT_GATING, program(options=switch("use-gating")) | command("--use-gating"), []),
}


@pytest.mark.parametrize(("paper", "files", "expected"), UNUSED.values(), ids=UNUSED)
def test_unused_component(audit, paper, files, expected):
    assert leads(audit("unused-component", paper, files)) == expected


SUPPORT = {
    "a run builds it": (program(layer("EdgeGating"), body="net = EdgeGating()"), ClaimStatus.SUPPORTED),
    "a variable has its name": (program(body="edge_gating = 1"), ClaimStatus.NOT_CHECKABLE),
    "a function about it": (
        program("def plot_edge_gating():\n    print(1)", body="plot_edge_gating()"),
        ClaimStatus.NOT_CHECKABLE,
    ),
}


@pytest.mark.parametrize(("files", "expected"), SUPPORT.values(), ids=SUPPORT)
def test_only_a_run_supports_a_component(audit, files, expected):
    assert statuses(audit("unused-component", method(GATING), files), "edge gating module") == {expected}


BACKBONES = study("We use ResNet-50 and ViT-B as the backbone.")
RESNET = "import torchvision\nbackbone = torchvision.models.resnet50()\n"
ABLATED = study() + table("Ablation of each component.", "Cairn", "w/o gating", "w/o damping")
VARIANTS = study("We design three variants of Cairn, each of which lacks one part.")
RIVALS = table("Test accuracy.", "PebNet", "RockFormer", "Cairn")
DEPTH = study() + table("Results of depth estimation.", "PebNet", "Cairn")
SCORED = study() + table("Test results.", "PebNet", "Cairn", heading="Method | Accuracy | NDCG")
EXPERIMENTS = {
    "a backbone": (BACKBONES, program(RESNET), ["ViT-B"]),
    "both backbones": (BACKBONES, program(RESNET + layer("VisionTransformer") + "VisionTransformer()"), []),
    "any backbone by name": (BACKBONES, program("import timm\nbackbone = timm.create_model(input())"), []),
    "a factory of their own": (BACKBONES, program(RESNET + "def create_model():\n    return backbone"), ["ViT-B"]),
    "a rival's backbone": (study("The baselines use ViT-B as the backbone."), program(RESNET), []),
    "ablation rows": (ABLATED, program(), ["w/o gating, w/o damping"]),
    "ablation switches": (ABLATED, program(options=f"{switch('no-gating')}\n{switch('no-damping')}"), []),
    "a switch by another name": (ABLATED, program(options=switch("plain")), []),
    "a routine switch": (ABLATED, program(options=switch("cuda")), ["w/o gating, w/o damping"]),
    "a class for each variant": (ABLATED, program(layer("CairnWithoutGate")), []),
    "a script for the ablations": (ABLATED, program() | {"ablation.sh": "python train.py"}, []),
    "a licence is no variant": (ABLATED, program("# Provided without warranty."), ["w/o gating, w/o damping"]),
    "a term with a weight": (
        study() + table("Ablation of each component.", "Cairn", "w/o echo loss"),
        program(options='parser.add_argument("--lam", type=float, default=0.5)'),
        [],
    ),
    "variants in prose": (VARIANTS, program(), ["ablation variants"]),
    "a choice of mode": (VARIANTS, program(options='parser.add_argument("--mode", default="full")'), []),
    "a sweep of a number": (study("We run an ablation study on the number of epochs."), program(), []),
    "their own baselines": (study("We reimplement all baselines.") + RIVALS, program(), ["PebNet, RockFormer"]),
    "baselines that are there": (
        study("We reimplement all baselines.") + RIVALS,
        program(layer("PebNet") + layer("RockFormer")),
        [],
    ),
    "other people's baselines": (study() + RIVALS, program(), []),
    "official baselines": (study("We reproduce all baselines with their official code.") + RIVALS, program(), []),
    "a task": (DEPTH, program(), ["depth estimation"]),
    "a task with code": (DEPTH, program(body="gt_depth = 1"), []),
    "a metric": (SCORED, program(), ["NDCG"]),
    "a metric with code": (SCORED, program("from sklearn.metrics import ndcg_score"), []),
}


@pytest.mark.parametrize(("paper", "files", "expected"), EXPERIMENTS.values(), ids=EXPERIMENTS)
def test_experiment_without_code(audit, paper, files, expected):
    found = audit("experiment-without-code", paper, files)
    assert leads(found) == expected
    assert all(claim.status is not ClaimStatus.SUPPORTED for claim in found.claims if claim.key == "experiment")


def test_experiments_of_several_kinds_are_one_lead(audit):
    paper = BACKBONES + table("Ablation of each component.", "Cairn", "w/o gating")
    (lead,) = audit("experiment-without-code", paper, program(RESNET)).findings
    assert lead.message == "some of the authors' experiments have no code: ViT-B, w/o gating"
    assert "`visiontransformer`" in lead.searched


def on_datasets(first, second):
    said = f"We evaluate on the {first} and {second} datasets.", f"{second} is harder than {first}."
    return study(*said) + table("Test accuracy.", "Cairn", heading=f"Method | {first} | {second}")


TWO = on_datasets("Scree", "Shingle")
OPTION = 'parser.add_argument("--dataset", default="scree"{})'
ONLY_SCREE = OPTION.format(', choices=["scree"]')
DATASETS = {
    "no such choice": (TWO, program(options=ONLY_SCREE), ["medium Shingle"]),
    "any name may be given": (TWO, program(options=OPTION.format("")), ["low Shingle"]),
    "a remark": (TWO, program('# project = "shingle-runs"', ONLY_SCREE), ["low Shingle"]),
    "another value in a comment": (TWO, program('# dataset = "shingle"', ONLY_SCREE), []),
    "the paper's own abbreviation": (on_datasets("Scree-10", "S10"), program(body='name = "scree10"'), []),
}


@pytest.mark.parametrize(("paper", "files", "expected"), DATASETS.values(), ids=DATASETS)
def test_dataset_without_code(audit, paper, files, expected):
    findings = audit("dataset-without-code", paper, files).findings
    assert [f"{one.confidence} {one.message.rpartition(': ')[2]}" for one in findings] == expected


def test_datasets_without_code_are_one_finding(audit):
    paper = TWO.replace("Scree and Shingle", "Scree, Flint and Shingle") + table(
        "Test accuracy again.", "Cairn", heading="Method | Scree | Flint"
    ).replace("Table 1", "Table 2")
    (finding,) = audit("dataset-without-code", paper, program(options=ONLY_SCREE)).findings
    assert finding.message.endswith("Flint, Shingle")


LOADED = {
    "a command loads it": (command("--dataset shingle"), "", ClaimStatus.SUPPORTED),
    "a label of a plot": ({}, 'title = "Shingle"', ClaimStatus.NOT_CHECKABLE),
    "a model's name": ({}, 'weights = "net-large-shingle"', ClaimStatus.NOT_CHECKABLE),
    "a file that nothing reads": ({"data/shingle.csv": "1,2"}, "", ClaimStatus.NOT_CHECKABLE),
}


@pytest.mark.parametrize(("files", "line", "expected"), LOADED.values(), ids=LOADED)
def test_only_a_run_supports_a_dataset(audit, files, line, expected):
    files = program(options=OPTION.format(""), body=f'{line}\nrows = torch.load(f"{{args.dataset}}.pt")') | files
    assert statuses(audit("dataset-without-code", TWO, files), "Shingle") == {expected}
