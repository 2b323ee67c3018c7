import pytest

from reprocheck.paper import read_pdf
from tests.programs import study

PAPERS = {
    "called so": ("We use the Scree and Shingle datasets. Scree is larger than Shingle.", {"Scree", "Shingle"}),
    "listed with a known one": (
        "We test on Cora, TalusNet and ogbn-moraine. TalusNet is the largest.",
        {"Cora", "TalusNet", "ogbn-moraine"},
    ),
    "after a colon": (
        "We use two datasets of falling stones: RockFall [3] and Sea Cliffs [4]. RockFall is older than Sea Cliffs.",
        {"RockFall", "Sea Cliffs"},
    ),
    "a heading beside a known one": (
        "SlateRing is harder.\n\nTable 1: Accuracy.\n\n"
        "| Method | MNIST | SlateRing | Avg. |\n| Cairn | 1.5 | 7.0 | 4.2 |\n",
        {"MNIST", "SlateRing"},
    ),
    "a table of statistics": (
        "We split gravel and Tor-9 in half.\n\nTable 1: Statistics of the datasets.\n\n"
        "| Name | #Samples | #Classes |\n| gravel | 810 | 7 |\n| Tor-9 | 920 | 9 |\n",
        {"gravel", "Tor-9"},
    ),
    "a kind of data": ("We study rock sorting (RS). Most RS datasets are small, and RS methods overfit them.", set()),
    "the first word of a sentence": ("Descriptive dataset figures follow. Descriptive plots do too.", set()),
    "a method after a comma": ("On the MNIST dataset, RockNet wins. RockNet is fast.", {"MNIST"}),
    "a derived set": ("We build the dataset DPref from MNIST. DPref has pairs.", {"MNIST"}),
    "a model listed with one": ("We use MNIST and ResNet-18. ResNet-18 is small.", {"MNIST"}),
}


@pytest.mark.parametrize(("text", "expected"), PAPERS.values(), ids=PAPERS)
def test_dataset_names(make_paper, text, expected):
    assert set(read_pdf(make_paper(study() + f"\n{text}\n")).dataset_names) == expected
