"""Times a full audit of four invented inputs, or of real code, at a usual size and at ten times that size."""

import argparse
import base64
import json
import random
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pymupdf
from measure import REPROCHECK, measure

DEMO = Path(__file__).parents[1] / "fixtures" / "demo" / "tidepool"

_SENTENCES = (
    "We train variant {n} for {n} epochs with a learning rate of 0.00{n} and a batch size of 64.",
    "On the tide set it reaches an accuracy of 8{digit}.5%, which the later sections put in context.",
    "Each pool was photographed at low water, and the photographs were sorted by the date of the visit.",
    "The rocks of site {n} are darker than the others, so their photographs were brightened beforehand.",
)
_LAYER = """
class Layer{n}(torch.nn.Module):
    def __init__(self, width=64, dropout=0.1):
        super().__init__()
        self.inner = torch.nn.Linear(width, width * {n} + 1)
        self.dropout = torch.nn.Dropout(dropout)

    def forward(self, rows):
        return self.dropout(torch.relu(self.inner(rows)))

"""
_LAYERS_PER_FILE, _FILES_PER_PROJECT = 25, 20


def pages(folder: Path, count: int) -> None:
    with pymupdf.open(DEMO / "paper.pdf") as paper:
        while (number := len(paper)) < count:
            lines = (line.format(n=number * 12 + n, digit=n % 10) for n in range(12) for line in _SENTENCES)
            paper.new_page().insert_textbox((72, 72, 523, 770), " ".join(lines), fontsize=10)
        paper.save(folder / "paper.pdf")


def lines_of_code(folder: Path, count: int) -> None:
    """Copies of the demo's project, each with 5,000 lines of layers that its programs import."""
    layers = "import torch\n" + "".join(_LAYER.format(n=n) for n in range(_LAYERS_PER_FILE))
    for number in range(round(count / (layers.count("\n") * _FILES_PER_PROJECT))):
        project = shutil.copytree(DEMO / "repo", folder / "repo" / f"study{number}")
        imports = "".join(f"import layers{n}\n" for n in range(_FILES_PER_PROJECT))
        (project / "train.py").write_text(imports + (project / "train.py").read_text())
        for n in range(_FILES_PER_PROJECT):
            (project / f"layers{n}.py").write_text(layers)


def megabytes_of_outputs(folder: Path, count: int) -> None:
    """Half pictures, and half a training log."""
    chance = random.Random(0)

    def cell() -> dict[str, object]:
        log = [f"epoch {n:5}: loss {chance.random():.6f}, test accuracy {chance.random():.6f}\n" for n in range(9_000)]
        picture = {"image/png": base64.b64encode(chance.randbytes(375_000)).decode()}
        outputs = [{"output_type": "stream", "text": log}, {"output_type": "display_data", "data": picture}]
        return {"cell_type": "code", "source": ["train()"], "outputs": outputs}

    (folder / "repo" / "results.ipynb").write_text(json.dumps({"cells": [cell() for _ in range(count)]}))


def data_files(folder: Path, count: int) -> None:
    for number in range(count):
        file = (
            folder / "repo" / "data" / f"pool{number % 100}" / f"{number}.{('png', 'csv', 'json', 'txt')[number % 4]}"
        )
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(f"[{number}, 0.5]\n")


def real_lines(repositories: list[Path], folder: Path, count: int) -> None:
    """Whole repositories, side by side, until their Python has this many lines."""
    for number, repository in enumerate(repositories):
        copy = shutil.copytree(repository, folder / "repo" / f"study{number}", symlinks=True)
        count -= sum(file.read_bytes().count(b"\n") for file in copy.rglob("*.py") if file.is_file())
        if count <= 0:
            return
    raise SystemExit(f"the repositories are {count:,} lines short: give more")


USUAL_SIZES: dict[Callable[[Path, int], None], int] = {
    pages: 30,
    lines_of_code: 50_000,
    megabytes_of_outputs: 5,
    data_files: 10_000,
}


def compare(name: str, enlarge: Callable[[Path, int], None], usual: int) -> None:
    costs = []
    for size in (usual, 10 * usual):
        with TemporaryDirectory() as scratch:
            folder = shutil.copytree(DEMO, Path(scratch, "pair"))
            enlarge(folder, size)
            pair = folder / "paper.pdf", folder / "repo"
            costs.append(measure(REPROCHECK, "audit", *pair, "--offline", "--format", "json"))
        print(f"{size:9,} {name.replace('_', ' '):22} {costs[-1]}")
    print(f"{'':32} {costs[1].seconds / costs[0].seconds:7.1f} x {costs[1].megabytes / costs[0].megabytes:6.1f} x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inputs", nargs="*", help="just these invented inputs, such as `pages`")
    parser.add_argument("--real", type=Path, nargs="+", metavar="REPO", help="take the code from these folders")
    args = parser.parse_args()
    if args.real:
        compare("lines of real code", partial(real_lines, args.real), USUAL_SIZES[lines_of_code])
        return
    for enlarge, usual in USUAL_SIZES.items():
        if not args.inputs or enlarge.__name__ in args.inputs:
            compare(enlarge.__name__, enlarge, usual)


if __name__ == "__main__":
    main()
