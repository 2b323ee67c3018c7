"""Small programs and papers that many tests vary."""

from functools import partial
from textwrap import dedent

import reprocheck

scan_leakage = partial(reprocheck.scan, select="leakage")
audit_leakage = partial(reprocheck.audit, select="leakage")
# Semgrep takes longer to start than a small audit takes. A test that looks at neither rule ignores them.
NEED_SEMGREP = ("absolute-path", "no-seed")

TRAINING = dedent("""\
    import numpy as np
    import torch

    def rows(part):
        return np.load(f"data/{part}.npy")

    model = torch.nn.Linear(4, 2)
    best = 0
    for epoch in range(20):
        model(rows("train")).backward()
        held_out = rows("SPLIT")
        score = (model(held_out) == held_out).mean()
        if score > best:
            best = score
            torch.save(model, "best.pt")
    print(model(rows("test")))
""")
LEAKY = TRAINING.replace("SPLIT", "test")
SOUND = TRAINING.replace("SPLIT", "valid")
DECISION_LINE = 13

# A network, with a function that trains it and one that scores it.
NETWORK = """\
net = torch.nn.Linear(4, 2)
sgd = torch.optim.SGD(net.parameters(), lr=0.1)
def learn(batches):
    for inputs, targets in batches:
        torch.nn.functional.cross_entropy(net(inputs), targets).backward()
        sgd.step()
def judge(batches):
    hits = 0
    for inputs, targets in batches:
        hits += (net(inputs).argmax(1) == targets).sum()
    return hits / len(batches)
"""

# That network with its imports, its rows, and a loop that keeps the weights that are best on `last`.
START = f"import numpy as np, torch\n{NETWORK}"
FILES = 'first, last = np.load("train.npy"), np.load("test.npy")\n'
EPOCHS = """\
best = 0
for epoch in range(20):
    learn(first)
    hits = judge(last)
    if hits > best:
        best = hits
        torch.save(net, "best.pt")
"""

# A repository in which no rule finds anything.
TIDY = {
    "train.py": SOUND + "torch.manual_seed(0)\n",
    "README.md": "# Cairn\n\nRun `python train.py`.\n",
    "requirements.txt": "numpy==2.1.0\ntorch==2.5.0\n",
    "LICENSE": "MIT",
    "data/train.npy": b"\x93NUMPY",
}

RESULT = "Our model achieves an accuracy of 81.5% on the invented Pebble benchmark."
ON_VALIDATION = "We select the checkpoint with the best accuracy on the validation set."
ON_TEST = "We select the checkpoint with the best accuracy on the test set."


def study(*sentences, title="Cairn: Sorting Pebbles by Their Sound"):
    return dedent(f"""\
        # {title}

        ## Abstract

        A pebble that is dropped on slate rings with a pitch of its own. {RESULT}

        ## 1 Experiments

        Each pebble was dropped ten times from the same height, and each drop was recorded. {" ".join(sentences)}
    """)


def asserted(audit):
    return [finding for finding in audit.findings if not finding.is_lead]


def graded(finding):
    """Such as "S early-stop", or "lead early-stop"."""
    return f"{'lead' if finding.is_lead else finding.tier} {finding.rule.partition('/')[2]}"
