"""A chair's whole round, through the real command: from their own workbook to the public site."""

import re
from html import unescape

from openpyxl import Workbook

from tests.programs import LEAKY, ON_VALIDATION, TIDY, study
from tests.review.reviewers import ONE, OTHER

REPLY = "You are right.\n\nWe now select on the validation rows."
SETTINGS = """\
venue: Invented Conference on Pebbles
deadline: 2999-03-31
signature: |
  The reproducibility chairs
  chairs@example.org
"""


def test_from_a_workbook_to_the_public_site(run, queue, tmp_path, make_paper, make_repository):
    def do(*arguments):
        done = run(*arguments)
        assert done.returncode == 0, done.stderr
        return done

    def published():
        do("site", "w", "--out", "public", "--confirmed-only", "--contact", "chairs@example.org")
        page = (tmp_path / "public" / "paper" / "cairn" / "index.html").read_text(encoding="utf-8")
        return page, " ".join(unescape(re.sub("<[^>]*>", " ", page)).split())

    def letter():
        do("review", "w", "--letters", "letters")
        return (tmp_path / "letters" / "cairn.md").read_text(encoding="utf-8")

    code = make_repository(TIDY | {"train.py": LEAKY + "torch.manual_seed(0)\n"})
    code.git("remote", "add", "origin", "https://github.com/example/cairn.git")
    code.git("update-ref", "refs/remotes/origin/main", "HEAD")
    first, paper = code.head, make_paper(study(ON_VALIDATION))
    book = Workbook()
    book.active.append(["ID", "Paper", "Repo", "Authors", "Year", "Contact"])
    book.active.append(["cairn", str(paper), str(code.path), "First Author; Second Author", 2026, "cairn@example.org"])
    book.save(tmp_path / "spring.xlsx")
    batch = ("batch", "spring.xlsx", "--out", "w", "--offline", "--select", "leakage")
    do(*batch)
    (tmp_path / "w" / "letters.yaml").write_text(SETTINGS)
    assert "First Author; Second Author (2026)" in do("queue", "w").stdout
    leak = queue()["cairn"]["top_finding"]["id"]

    # Two reviewers disagree, and nothing goes out.
    do("review", "w", "cairn", "--dismiss", leak, "--reason", "the file is misnamed", *ONE)
    assert "is disputed" in do("review", "w", "cairn", "--confirm", leak, *OTHER).stderr
    drafted = do("review", "w", "--letters", "letters")
    assert (drafted.stdout[:9], "1 disputed finding held back" in drafted.stderr) == ("0 letters", True)
    page, words = published()
    assert (leak in page, "score > best" in words, "misnamed" in words) == (False, False, False)

    # They agree, and write to the authors.
    do("review", "w", "cairn", "--confirm", leak, *ONE)
    written = letter()
    said = (
        "To: <cairn@example.org>",
        "for Invented Conference on Pebbles",
        f"(<https://github.com/example/cairn>, commit {first[:12]})",
        "Please reply by 31 March 2999.",
        "With thanks,\n\nThe reproducibility chairs\\\nchairs@example.org",
        f"Reference {leak}: found",
    )
    assert [words for words in said if words not in written] == []
    do("review", "w", "--sent", "letters", *ONE)

    # The authors reply, and push a fix.
    do("review", "w", "cairn", "--reply", leak, "--text", REPLY, *ONE)
    second = code.commit(TIDY)
    code.git("update-ref", "refs/remotes/origin/main", "HEAD")
    do(*batch)
    place = queue()["cairn"]
    assert (place["tier"], place["history"]) == ("none", {"found": 1, "told": 1, "replied": 1, "fixed": 1})
    history = r"found.{1,25}told.{1,25}replied.{1,25}fixed"
    written = letter()
    assert re.search(history, written)
    assert (second[:12] in written, "We have no further questions." in written) == (True, True)
    page, words = published()
    assert f'id="finding-{leak}"' in page
    assert re.search(history, words, re.IGNORECASE)
    assert "We now select on the validation rows." in words
    assert [private for private in ("cairn@example.org", "Reviewer 1", "misnamed") if private in page] == []
    assert "1 audit" in do("verify", "w").stdout
