"""A paper that is given with somebody else's code."""

import pytest

import reprocheck
from tests.programs import TIDY, study

PAPER = study("We train with a batch size of 64.")
PROSE = "It counts the herons that stand in a marsh at dawn, from photographs. " * 10
CODE = TIDY["train.py"] + "torch.utils.data.DataLoader(rows('train'), batch_size=8)\n"


def audit(make_paper, make_folder, readme):
    folder = make_folder(TIDY | {"train.py": CODE, "README.md": f"{readme}\n\nRun `python train.py`.\n"})
    return reprocheck.audit(make_paper(PAPER), folder, select="mismatch")


def test_what_the_paper_says_is_only_a_lead_against_unrelated_code(make_paper, make_folder):
    found = audit(make_paper, make_folder, f"# Heron watch\n\n{PROSE}")
    assert [(f.confidence, f.caveat) for f in found.findings] == [("low", "the paper may not belong to this code")]
    assert (found.tier, found.not_checked[0].what) == (None, "that this is the paper's repository")
    assert [claim.note for claim in found.claims if claim.status == "contradicted"] == [
        "the code gives 8 (only a lead: the paper may not belong to this code)"
    ]


@pytest.mark.parametrize(
    "readme", [f"# Cairn\n\n{PROSE}", f"Code for 'Sorting pebbles by their sound'. {PROSE}", "# Heron watch"]
)
def test_the_methods_name_or_the_title_is_enough_and_a_short_readme_says_nothing(make_paper, make_folder, readme):
    found = audit(make_paper, make_folder, readme)
    assert (found.tier, found.not_checked) == ("B", ())


@pytest.mark.parametrize(
    ("sentence", "reasons"),
    [
        ("This is an unofficial JAX implementation.", ["README.md:3 suggests that the authors' code is elsewhere"]),
        ("The original code can be found on its page.", ["README.md:3 suggests that the authors' code is elsewhere"]),
        ("Our baseline follows the original implementation of Sieve.", []),
    ],
)
def test_a_readme_may_say_that_the_authors_code_is_elsewhere(make_paper, make_folder, sentence, reasons):
    assert [gap.reason for gap in audit(make_paper, make_folder, f"# Cairn\n\n{sentence}").not_checked] == reasons
