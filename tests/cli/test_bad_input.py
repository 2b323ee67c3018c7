"""One line that names the cause, and an audit of whatever could be read."""

import json

import pymupdf
import pytest

import reprocheck
from reprocheck.publish.wording import verdict
from tests.programs import LEAKY, study


def one_line(done):
    (line,) = done.stderr.splitlines()
    return line


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("audit", "absent.pdf", "."), "absent.pdf: no such file"),
        (("scan", "absent"), "absent: no such file or folder"),
        (("scan", ".", "--select", "typo"), "'typo' is no rule"),
        (("scan", ".", "--rules", "absent"), "absent is not a folder"),
        (("scan", "https://example.org/a/b", "--offline"), "cannot be fetched offline"),
        (("rules", "typo"), "'typo' is no rule"),
    ],
)
def test_with_nothing_to_audit_there_is_only_the_error(run, arguments, cause):
    done = run(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in one_line(done)


def test_the_code_is_audited_when_the_paper_is_no_pdf(run, make_folder):
    folder = make_folder({"train.py": LEAKY, "paper.pdf": "<html>"})
    done = run("audit", folder / "paper.pdf", folder, alone=True)
    assert done.returncode == 2
    assert "PDF" in one_line(done)
    assert done.stdout.splitlines()[0].endswith("(mismatch not checked, paper not read)")
    assert "leakage/select-checkpoint" in done.stdout


@pytest.mark.parametrize("cause", ["encrypted", "scan"])
def test_a_pdf_whose_text_cannot_be_had_is_a_warning(run, make_paper, make_folder, tmp_path, cause):
    with pymupdf.open(make_paper(study())) as source, pymupdf.open() as pictures:
        pictures.new_page().insert_image(source[0].rect, pixmap=source[0].get_pixmap())
        if cause == "scan":
            pictures.save(tmp_path / "paper.pdf")
        else:
            source.save(tmp_path / "paper.pdf", encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="secret")
    done = run("audit", "paper.pdf", make_folder({"train.py": LEAKY}), "--format", "json", alone=True)
    audit = json.loads(done.stdout)
    assert (done.returncode, audit["tier"], audit["not_checked"][0]["what"]) == (0, "S", "the paper")
    assert cause in one_line(done)


@pytest.mark.parametrize("fault", ["broken archive", "dead link"])
def test_an_unreadable_repository_is_not_audited_and_never_missing(run, make_paper, make_folder, server, fault):
    repo = f"{server.url}/gone" if fault == "dead link" else make_folder({"code.zip": b"PK\x03\x04cut"}) / "code.zip"
    done = run(
        "audit",
        make_paper(study("Our code is available at https://example.org/c.")),
        repo,
        "--format",
        "json",
        alone=True,
    )
    audit = json.loads(done.stdout)
    assert (done.returncode, audit["tier"], audit["findings"]) == (2, None, [])
    assert set(audit["coverage"].values()) == {"none"}
    assert verdict(reprocheck.Audit.model_validate(audit)).startswith("Not audited: no code could be checked")
    assert one_line(done) == f"error: {audit['not_checked'][0]['reason']}"
    assert {claim["status"] for claim in audit["claims"]} == {"not-checkable"}
