"""Code in which the word "test" is near a choice or a fit, beside the leak that it looks like."""

import pytest

from tests.programs import NETWORK, graded, scan_leakage

IMPORTS = """\
import json, os, tempfile, numpy as np, pandas as pd, torch, torchvision
from sklearn.svm import SVC
from torch.utils.data import DataLoader
from torch_geometric.loader import RandomNodeLoader
import torch_geometric.transforms as T
"""
KEEPING = """\
top = 0
for epoch in range(20):
    learn(torch.load("train.pt"))
    now = SCORE
    if now > top:
        top = now
        torch.save(net, "kept.pt")
"""
FINAL = "print(judge(torch.load('test.pt')))\n"
ON_ROWS = "for epoch in range(9):\n    learn(rows)\nprint(judge(rows))\n"
LEAK, SOUND = ["S select-checkpoint"], ["chosen on validation"]


@pytest.fixture
def found(make_folder):
    def scan(program, others=None):
        audit = scan_leakage(make_folder({"main.py": IMPORTS + NETWORK + program} | (others or {})))
        findings = [graded(f) for f in audit.findings]
        return sorted(findings + [f"chosen on {choice.scored_on}" for choice in audit.sound_choices])

    return scan


def keeping(score):
    return KEEPING.replace("SCORE", score)


@pytest.mark.parametrize(
    ("rows", "verdict"),
    [("'ner/eng.testa'", SOUND), ("'ner/eng.testb'", LEAK), ("'horses/testA'", LEAK), ("'/test/a.pt'", LEAK)],
)
def test_a_path_names_a_split(found, rows, verdict):
    assert found(keeping(f"judge(torch.load({rows}))") + FINAL) == verdict


@pytest.mark.parametrize(
    ("folder", "verdict"),
    [
        ("'/test/lab/scratch'", []),
        ("tempfile.mkdtemp(dir='cache/test')", []),
        ("'/lab/pebbles/test'", ["lead train-on-test"]),
    ],
)
def test_a_scratch_folder_is_no_split(found, folder, verdict):
    program = f"rows = torch.load(os.path.join({folder}, 'a.pt'))\nlearn(torch.load('train.pt'))\n"
    assert found(program + ON_ROWS) == verdict


@pytest.mark.parametrize(("part", "verdict"), [("valid", SOUND), ("test", LEAK)])
def test_a_mask_picks_its_own_nodes_out_of_the_test_loader(found, part, verdict):
    program = f"""\
graph, nodes = torch.load('graph.pt'), fetch_nodes()
for part in ["train", "valid", "test"]:
    graph[f"{{part}}_mask"] = to_mask(nodes[part])
test_loader = RandomNodeLoader(graph, num_parts=4)
sparse = T.Compose([T.ToSparseTensor()])
def judge_nodes(part):
    truths, guesses = [], []
    for piece in test_loader:
        piece = sparse(piece)
        classes, mask = net(piece.x).argmax(1), piece[f"{{part}}_mask"]
        truths.append(piece.y[mask])
        guesses.append(classes[mask])
    return (torch.cat(truths) == torch.cat(guesses)).mean()
{keeping(f"judge_nodes({part!r})")}print(judge_nodes("test"))
"""
    assert found(program) == verdict


@pytest.mark.parametrize(("served", "verdict"), [("'val'", SOUND), ("self.test_split", LEAK)])
def test_an_object_that_serves_several_splits_is_not_the_test_set(found, served, verdict):
    program = f"""\
class Pebbles:
    def __init__(self, root, test_split):
        self.root, self.test_split = root, test_split
    def val_loader(self):
        return DataLoader(torch.load(self.root / {served}))
    def test_loader(self):
        return DataLoader(torch.load(self.root / self.test_split))
pebbles = Pebbles(find_root(), test_split="test")
{keeping("judge(pebbles.val_loader())")}print(judge(pebbles.test_loader()))
"""
    assert found(program) == verdict


def test_the_mode_of_a_layer_is_no_split(found):
    program = """\
def judge_links(links):
    return (decoder.forward(encode(), mode="test")[links] > 0).mean()
"""
    assert found(program + keeping("judge_links(np.load('valid.npy'))") + FINAL) == SOUND


@pytest.mark.parametrize(("split", "verdict"), [("val", SOUND), ("test", LEAK)])
def test_a_subclass_of_a_library_s_dataset_serves_what_it_loads(found, split, verdict):
    program = f"""\
class Listed(torchvision.datasets.ImageFolder):
    def __init__(self, names):
        self.samples = [line.split() for line in open(names)]
val_loader = DataLoader(Listed("{split}.txt"))
"""
    assert found(program + keeping("judge(val_loader)") + FINAL) == verdict


@pytest.mark.parametrize(("end", "verdict"), [(FINAL, SOUND), ("", ["lead select-checkpoint"])])
def test_a_name_alone_shows_validation_only_beside_a_test_set(found, end, verdict):
    assert found("val_loader = fetch()\n" + keeping("judge(val_loader)") + end) == verdict


@pytest.mark.parametrize(("trains", "verdict"), [(True, ["C reported-split-selects"]), (False, SOUND)])
def test_a_folder_with_its_own_training_does_not_test_the_main_model(found, trains, verdict):
    other = IMPORTS + NETWORK + "learn(torch.load('train.pt'))\n" * trains + FINAL
    assert found(keeping("judge(torch.load('val.pt'))"), {"boxes/run.py": other}) == verdict


@pytest.mark.parametrize("first", ["SVC().fit(np.load('train.npy'), kinds)", "learn(torch.load('train.pt'))"])
def test_a_second_model_may_only_explain_the_first(found, first):
    assert found(f"{first}\nrows = torch.load('test.pt')\n{ON_ROWS}") == ["lead train-on-test"]


@pytest.mark.parametrize(("adapting", "verdict"), [("net(test_rows).std().backward()", "lead"), ("pass", "S")])
def test_the_best_loss_of_adaptation_is_no_result(found, adapting, verdict):
    program = f"""\
test_rows, top = fetch(), 0
for epoch in range(20):
    learn(torch.load("train.pt"))
    {adapting}
    top = max(top, judge(test_rows))
print(top)
"""
    assert found(program) == [f"{verdict} report-best"]


@pytest.mark.parametrize(("name", "verdict"), [("logits", []), ("scores", ["S report-best"])])
def test_picking_classes_is_no_choice(found, name, verdict):
    program = f"""\
{name} = []
for epoch in range(20):
    learn(torch.load("train.pt"))
    {name}.append(judge(torch.load("test.pt")))
print(np.argmax({name}, axis=-1))
"""
    assert found(program) == verdict


@pytest.mark.parametrize(
    ("cut", "verdict"),
    [
        ("table[table['part'] == 'train'], table[table['part'] == 'test']", "B"),
        ("table[table.train_mask], table[table.test_mask]", "lead"),
        ("simulate(table, 'train'), simulate(table, 'test')", "lead"),
    ],
)
def test_rows_that_are_only_asked_for_may_not_be_those_that_were_scaled(found, cut, verdict):
    program = f"""\
table = pd.read_csv("pebbles.csv")
table = (table - table.mean()) / table.std()
first, second = {cut}
print(SVC().fit(first[["mass"]], first.kind).score(second[["mass"]], second.kind))
"""
    assert found(program) == [f"{verdict} preprocess-before-split"]


@pytest.mark.parametrize(("file", "verdict"), [("config", []), ("pebbles", ["B preprocess-before-split"])])
def test_a_configuration_does_not_link_two_tables(found, file, verdict):
    program = f"""\
about = json.load(open("{file}.json"))
lengths = pd.read_csv(about["roads"])
rows = pd.read_csv(about["rows"]) / lengths.std()
x_train, x_test = rows[:800], rows[800:]
print(SVC().fit(x_train[["mass"]], x_train.kind).score(x_test[["mass"]], x_test.kind))
"""
    assert found(program) == verdict


def test_deeply_shared_lists_are_not_copied_for_each_key(found):
    nesting = "rows = [torch.load('test.pt')]\n" + "rows = [rows, rows, rows]\n" * 30
    assert found(nesting + keeping("judge(rows['x'])")) == ["lead select-checkpoint"]


@pytest.mark.parametrize(("setting", "verdict"), [("dev_prefix", SOUND), ("run_prefix", LEAK)])
def test_a_setting_that_names_the_validation_file_outranks_a_flag(found, setting, verdict):
    program = f"""\
parser = argparse.ArgumentParser()
parser.add_argument("--{setting}", default="dev_pebbles")
def get_loader(prefix, is_test):
    return DataLoader(np.load(prefix + ".npy"), shuffle=not is_test)
rows = get_loader(prefix=parser.parse_args().{setting}, is_test=True)
"""
    assert found("import argparse\n" + program + keeping("judge(rows)") + FINAL) == verdict


@pytest.mark.parametrize(("filed", "verdict"), [("val_rows", ["lead select-checkpoint"]), ("rest", LEAK)])
def test_the_key_test_may_hold_validation_rows(found, filed, verdict):
    program = f"def prepare(first, {filed}):\n    return {{'train': first, 'test': {filed}}}\n"
    assert found(program + keeping("judge(fetch()['test'])")) == verdict


@pytest.mark.parametrize(("final", "verdict"), [("second", SOUND), ("whole", LEAK)])
def test_a_slice_of_a_shuffled_test_file_may_be_spared_for_validation(found, final, verdict):
    program = """\
from torch_geometric.data import InMemoryDataset
class Pebbles(InMemoryDataset):
    def __init__(self, root, mode):
        super().__init__(root)
        self.mode, self.rows = mode, torch.load(self.processed_paths[0])
whole = Pebbles("data", mode="test")
whole = whole[torch.randperm(len(whole))]
size = 500
val_dataset, second = whole[:size], whole[size:]
"""
    assert (
        found(program + keeping("judge(DataLoader(val_dataset))") + f"print(judge(DataLoader({final})))\n") == verdict
    )


@pytest.mark.parametrize(("end", "verdict"), [("trainer.test()", SOUND), ("", ["lead reported-split-selects"])])
def test_a_trainer_tests_on_the_data_module_that_it_was_fitted_with(found, end, verdict):
    program = f"""\
import lightning
class Pebbles(lightning.LightningDataModule):
    def train_dataloader(self):
        return DataLoader(torch.load("train.pt"))
    def val_dataloader(self):
        return DataLoader(torch.load("val.pt"))
    def test_dataloader(self):
        return DataLoader(torch.load("test.pt"))
trainer = lightning.Trainer(callbacks=[lightning.pytorch.callbacks.ModelCheckpoint(monitor="val_f1")])
trainer.fit(net, datamodule=Pebbles())
{end}
"""
    assert found(program) == verdict
