import pytest

from reprocheck.publish.letter import load_letter_settings
from reprocheck.records import InputError
from tests.programs import ON_VALIDATION
from tests.review.reviewers import ADDED, ONE


def test_a_letter_holds_only_what_was_confirmed_and_an_edited_one_is_kept(case, review, tmp_path):
    assert review("w", "--letters", "out").stdout.startswith("0 letters")
    assert "holds no letter" in review("w", "--sent", "out", *ONE).stderr
    case.review(*ADDED, *ONE)
    assert "1 letter with no recipient" in review("w", "--letters", "out").stderr
    letter = tmp_path / "out" / "a.md"
    assert ("too small" in letter.read_text(), ON_VALIDATION in letter.read_text()) == (True, True)
    assert "test set decides" not in letter.read_text()
    case.review("--confirm", case.leak, *ONE)
    # The leak was confirmed after the letter was drafted, so the authors have not heard of it.
    assert "told of 1 finding." in review("w", "--sent", "out", *ONE).stdout
    assert "told of 0 findings." in review("w", "--sent", "out", *ONE).stdout
    assert [event.kind for event in case.finding().history] == ["found"]
    review("w", "--letters", "out")
    assert "test set decides" in letter.read_text()
    letter.write_text("Dear authors, in my own words")
    assert "was kept" in review("w", "--letters", "out").stderr
    assert letter.read_text() == "Dear authors, in my own words"


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("deadline: 01/02/2027", "write it as 2027-03-31"),
        ("deadline: 2027-02-31", "letters.yaml"),
        ("signed: The chairs", "signed"),
        ("- venue", "top level"),
    ],
)
def test_bad_settings(tmp_path, written, cause):
    (tmp_path / "letters.yaml").write_text(written)
    with pytest.raises(InputError, match=cause):
        load_letter_settings(tmp_path / "letters.yaml")
