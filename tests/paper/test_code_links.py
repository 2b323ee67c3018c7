"""The link that gets audited must be the authors' own."""

import pytest

OWN = "https://github.com/invented-lab/harbour-code"
NAMED = "https://github.com/invented-lab/TideNet"
OTHER = "https://github.com/other-lab/surgecast"


@pytest.mark.parametrize(
    ("text", "url"),
    [
        (f"We compare with SurgeCast ({OTHER}). Our code is available at {OWN}.", OWN),
        (f"Code: {OWN}", OWN),
        (f"Our implementation, which builds on {OTHER}, is available at {OWN}.", OWN),
        (f"The code is publicly available.[^1]\n\n[^1]: {OWN}", OWN),
        (f"We start from an earlier model[^1] and release our code.[^2]\n\n[^1]: {OTHER}\n[^2]: {OWN}", OWN),
        (f"We implemented our forecaster in a tensor library.[^1]\n\n[^1]: {NAMED}", NAMED),
        (f"The rate is 1e^{{-1}}. Our code can be found here.[^1]\n\n[^1]: {OWN}", OWN),
        (f"We make TideNet available at {OWN}.", OWN),
        (f"Our code will be released at {OWN} upon acceptance.", OWN),
        (f"The plotting code is available at {OWN}/blob/main/plot.py. All code is available at {OWN}.", OWN),
        (f"Our code is available at https://example.org/tides and {OWN}.", OWN),
        ("Our code is available at https://example.org/tides.", "https://example.org/tides"),
        ("Our code is available at github.com/invented-lab/harbour-code.", OWN),
    ],
)
def test_own_link(paper_saying, text, url):
    document = paper_saying(text)
    assert document.own_code_url == document.code_urls[0] == url


@pytest.mark.parametrize(
    "text",
    [
        f"For SurgeCast we use the code provided by its authors.[^1]\n\n[^1]: {OTHER}",
        f"Their code is available at {OTHER}.",
        f"The code of SurgeCast is available at {OTHER}.",
        f"The official implementation is available at {OTHER}.",
        f"SurgeCast [3] is a linear forecaster. The code is available at {OTHER}.",
        f"We compare with SurgeCast.[^1]\n\n[^1]: Code is available at {OTHER}.",
        f"Our code is based on an open forecaster[^1] and will be released.\n\n[^1]: {OTHER}",
        f"Our implementation in SurgeCast[^1] is available on request.\n\n[^1]: {OTHER}",
        f"We implemented our forecaster in a tensor library.[^1]\n\n[^1]: {OTHER}",
        f"We used the publicly available code at {OTHER}.",
        f"Our code is adapted from the implementation available at {OTHER}.",
        f"Our implementation relies on the code available at {OTHER}.",
        f"Our implementation of the baseline follows the code available at {OTHER}.",
        f"We thank the maintainers for making their code available at {OTHER}.",
        f"The storm records are available at {OTHER}.",
    ],
)
def test_link_of_others(paper_saying, text):
    document = paper_saying(text)
    assert (document.own_code_url, document.code_urls) == (None, (OTHER,))


def test_a_link_in_the_references_is_left_out(paper_saying):
    assert paper_saying(f"[1] A forecaster. Code is available at {OTHER}.", "References").code_urls == ()


def test_a_bare_link_that_ends_the_abstract(read):
    document = read(f"# Harbour Levels\n\n## Abstract\n\nWe forecast the level of the water in small ports. {OWN}")
    assert document.own_code_url == OWN


@pytest.mark.parametrize(
    ("title", "abstract", "names"),
    [
        ("TideNet: Harbour Levels", "We forecast the level of the water in small ports.", ("TideNet",)),
        ("Harbour Levels", "We propose a Coastal Surge Filter (CSF) based on a wave model (WM).", ("CSF",)),
        ("Harbour Levels", "We introduce a forecaster called Ebb, which outperforms SurgeCast.", ("Ebb",)),
        ("Coastal Surge Filters", "Small ports have few gauges, and CSFs need only one of them.", ("CSF",)),
        ("Harbour Levels", "We present a recurrent neural network (RNN) for the level of the water.", ()),
    ],
)
def test_method_names(read, title, abstract, names):
    assert read(f"# {title}\n\n## Abstract\n\n{abstract}").method_names == names
