"""Truncated and mangled papers are read or refused, and what is claimed of them is on the page."""

from dataclasses import replace
from pathlib import Path

import pymupdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fixtures.typeset import typeset
from reprocheck.paper import find_claims, read_pdf
from reprocheck.records import LONGEST_QUOTE, Claim, InputError

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=60)
STATEMENTS = (
    "We train for 50 epochs with Adam, a learning rate of 5 × 10⁻⁴ and a batch size of 1,024.",
    "We split the data 60/20/20 for training, validation and testing, with 5-fold cross-validation.",
    "We use 70% of the data for training, 10% for validation and 20% for testing.",
    "We use 32k images for training and 4,000 for testing, and report the mean of five runs.",
    "We use a dropout of 0.5 and 0.2 for CIFAR-10 and ImageNet, respectively.",
    "Our method achieves an accuracy of 91.4% (95% CI 90.1–92.0), with 1000 bootstraps.",
    "Our code is available at https://github.com/tide/net.",
    "We included 1,204 patients from SEER, and adjusted for age and sex.",
    "We select the checkpoint with the best accuracy on the test set.",
)
NUMBERS = (
    "0",
    "00",
    "1e999",
    "1e− 3",
    "10^{-",
    "10⁻⁴",
    "10^{99999}",
    "9" * 400,
    "٣",
    "²",
    "½",
    "1,00",
    ".",
    "3K",
    "fıve",
)
SCRAPS = st.sampled_from([*NUMBERS, *"()[]{}%/:;−–±×İ∗\\ ", ""]) | st.text(max_size=3)


@st.composite
def mangled(draw, texts):
    text = draw(st.sampled_from(texts))
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        text = text[:start] + draw(SCRAPS) + text[start + draw(st.sampled_from([0, 1, 2, 4, len(text)])) :]
    return text[:LONGEST_QUOTE] or "."


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    source = (Path(__file__).parent / "study.md").read_text(encoding="utf-8")
    table = (
        "\n\nTable 9: Test accuracy.\n\n| Method | Neap | Spring |\n| Gauge | 70.2 | 66.1 |\n| Ours | 84.3 | 77.0 |\n"
    )
    return typeset(source + table, tmp_path_factory.mktemp("paper") / "study.pdf")


@pytest.fixture(scope="module")
def document(path):
    return read_pdf(path)


@pytest.fixture(scope="module")
def content(path):
    with pymupdf.open(path) as pdf:
        return pdf.tobytes(expand=255, no_new_id=True)


def assert_claims_hold(document, texts):
    for claim in find_claims(document):
        assert claim.quote.text in texts
        assert Claim.model_validate_json(claim.model_dump_json()) == claim


def saying(document, texts):
    model = next(sentence for sentence in reversed(document.sentences) if sentence.is_own)
    return replace(document, sentences=tuple(replace(model, text=text) for text in texts), cells=())


@SEEDED
@given(texts=st.lists(mangled(STATEMENTS), min_size=5, max_size=10))
def test_mangled_sentences(document, texts):
    assert_claims_hold(saying(document, texts), texts)


@pytest.mark.parametrize("number", NUMBERS, ids=lambda number: ascii(number[:10]))
def test_any_number_in_the_place_of_any_other(document, number):
    texts = [
        text.replace(word, number)
        for text in STATEMENTS
        for word in ("50", "5 × 10⁻⁴", "60", "5-", "70", "32k", "five", "0.5", "91", "1000", "1,204")
        if word in text
    ]
    assert_claims_hold(saying(document, texts), texts)


@SEEDED
@given(text=mangled(("84.3 ± 0.2", "1e-3, 1e-4", "lr = 0.1")), row=mangled(("Ours", "Learning rate", "Optimizer")))
def test_mangled_cells(document, text, row):
    cell = replace(document.cells[-1], text=text, row=row)
    assert_claims_hold(replace(document, sentences=(), cells=(cell,)), [text])


@SEEDED
@given(start=st.floats(0, 1), lost=st.sampled_from([0, 1, 40, 4000, 10**9]), added=st.binary(max_size=8))
def test_truncated_and_mangled_bytes(path, content, start, lost, added):
    at = int(start * len(content))
    damaged = path.with_name("damaged.pdf")
    damaged.write_bytes(content[:at] + added + content[at + lost :])
    try:
        document = read_pdf(damaged)
    except InputError as error:
        assert "\n" not in str(error)
    else:
        assert_claims_hold(document, [source.text for source in (*document.sentences, *document.cells)])
