"""DOIs, Zenodo and anonymised repositories, against a local server."""

import hashlib
import io
import json
import zipfile

import pytest

import reprocheck
from reprocheck.records import InputError
from reprocheck.sources import Limits, Retrieval

PDF = b"%PDF-1.7\n"


@pytest.fixture
def retrieval(server, monkeypatch):
    for name in ("SEMANTIC_SCHOLAR", "OPENALEX", "ZENODO", "ANONYMOUS"):
        monkeypatch.setenv(f"REPROCHECK_{name}_URL", server.url)
    server.answer("paper/batch", 400, b'{"error": "No valid paper ids given"}')
    with Retrieval() as retrieval:
        yield retrieval


def zipped(name):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(f"top/{name}", "x = 1")
    return packed.getvalue()


def deposit(server, files, sizes=None):
    """Record 7, which the concept number 5 leads to."""
    listed = [{"key": name, "checksum": f"md5:{hashlib.md5(content).hexdigest()}"} for name, content in files.items()]
    listed = [file | {"size": (sizes or {}).get(file["key"], len(files[file["key"]]))} for file in listed]
    server.answer("api/records/5", 200, json.dumps({"id": 7, "files": listed}).encode())
    for name, content in files.items():
        server.answer(f"api/records/7/files/{name}/content", 200, content)


def copies(server, *urls):
    record = {"best_oa_location": None, "locations": [{"pdf_url": url} for url in (None, *urls)]}
    server.answer("works/doi:10.1000/cairn", 200, json.dumps(record).encode())


@pytest.mark.parametrize("reference", ["10.1000/cairn", "doi:10.1000/cairn", "https://doi.org/10.1000%2Fcairn"])
def test_a_doi_leads_to_the_first_open_copy_that_works(retrieval, server, reference):
    copies(server, server.answer("closed.pdf", 403), server.add("open.pdf", PDF))
    assert retrieval.paper(reference).url == f"{server.url}/open.pdf"


def test_a_doi_with_no_usable_copy_asks_for_a_local_file(retrieval, server, make_server):
    with pytest.raises(InputError, match="no open copy is known; give a local copy"):
        retrieval.paper("10.1000/cairn")
    copies(server, server.answer("closed.pdf", 403))
    with pytest.raises(InputError, match="download it in a browser"):
        retrieval.paper("10.1000/cairn")
    private = make_server()
    copies(server, private.add("open.pdf", PDF))
    with pytest.raises(InputError, match="private address"):
        retrieval.paper("10.1000/cairn")
    assert not private.requests


@pytest.mark.parametrize("reference", ["10.5281/zenodo.5", "https://zenodo.org/records/5", "zenodo.org/record/5#.x"])
def test_a_zenodo_record_is_pinned_to_its_version(retrieval, server, reference):
    deposit(server, {"code.zip": zipped("train.py"), "data.zip": zipped("rows.csv"), "paper.pdf": PDF})
    snapshot = retrieval.repository(reference)
    assert (snapshot.files, snapshot.url) == (("train.py",), "https://zenodo.org/records/7")
    assert [gap.what for gap in snapshot.not_checked] == ["data.zip", "paper.pdf"]
    assert retrieval.paper(reference).path.read_bytes() == PDF


def test_zenodo_files_may_be_loose_damaged_or_restricted(retrieval, server):
    deposit(server, {"fit.R": b"x <- 1"})
    assert retrieval.repository("10.5281/zenodo.5").files == ("fit.R",)
    server.answer("api/records/7/files/fit.R/content", 200, b"x <-")
    with pytest.raises(InputError, match="checksum"):
        retrieval.repository("10.5281/zenodo.5")
    deposit(server, {})
    with pytest.raises(InputError, match="restricted"):
        retrieval.repository("10.5281/zenodo.5")


def test_an_anonymised_repository(retrieval, server):
    link = "https://anonymous.4open.science/r/cairn-1A2B/README.md"
    server.answer("api/repo/cairn-1A2B/zip", 200, zipped("train.py"))
    snapshot = retrieval.repository(link, from_paper=True)
    assert (snapshot.files, "XXXX" in snapshot.not_checked[0].reason) == (("train.py",), True)
    for status, advice in {403: "give a local copy", 410: "taken down", 425: "not ready"}.items():
        server.answer("api/repo/cairn-1A2B/zip", status)
        with pytest.raises(InputError, match=advice):
            retrieval.repository(link)


@pytest.mark.parametrize(
    ("files", "read", "listed"),
    [
        ({"code.zip": zipped("train.py"), "plot.py": b""}, ("code/train.py", "plot.py"), []),
        ({"Source_Data.zip": zipped("rows.csv"), "cairn-1.0.zip": zipped("fit.R")}, ("fit.R",), ["Source_Data.zip"]),
        ({"Source_Data.zip": zipped("fit.R"), "code.zip": zipped("a.py")}, ("Source_Data/fit.R", "code/a.py"), []),
        ({"code.zip": zipped("../../up.py"), "plot.py": b""}, ("plot.py",), ["code/top/../../up.py"]),
        ({"code.7z": b"7z", "plot.py": b""}, ("code.7z", "plot.py"), ["code.7z"]),
        ({"code.zip": zipped("a.py")[:40], "more.zip": zipped("b.py")}, ("b.py",), ["code.zip"]),
    ],
)
def test_every_archive_of_a_record_is_opened_or_listed(retrieval, server, files, read, listed):
    deposit(server, files)
    snapshot = retrieval.repository("10.5281/zenodo.5")
    assert (snapshot.files, [gap.what for gap in snapshot.not_checked]) == (read, listed)


def test_large_data_is_not_downloaded_and_the_caps_are_on_the_whole_record(retrieval, server):
    deposit(server, {"data.zip": b"", "code.zip": zipped("a.py"), "tools.zip": zipped("b.py")}, {"data.zip": 10**9})
    with Retrieval(limits=Limits(files=1)) as capped:
        snapshot = capped.repository("10.5281/zenodo.5")
    reasons = {gap.what: gap.reason for gap in snapshot.not_checked}
    assert (snapshot.files, "not downloaded" in reasons["data.zip"], "cap" in reasons["tools.zip"]) == (
        ("a.py",),
        True,
        True,
    )
    assert not any("data.zip" in request.path for request in server.requests)


def test_a_record_whose_code_cannot_be_opened_is_not_taken_to_have_none(retrieval, server, refusal):
    deposit(server, {"cairn.rar": b"Rar!", "Source_Data.zip": zipped("rows.csv")})
    assert "cairn.rar is an archive that was not opened" in refusal(retrieval.repository, "10.5281/zenodo.5")


@pytest.mark.parametrize(("name", "coverage"), [("code.7z", "partial"), ("cairn.7z", "partial"), ("data.7z", "full")])
def test_code_that_stayed_packed_leaves_the_audit_partial(retrieval, server, name, coverage):
    deposit(server, {name: b"7z", "plot.py": b"print(1)\n"})
    audit = reprocheck.scan("10.5281/zenodo.5", select=["leakage/early-stop"])
    assert (audit.coverage["leakage"], [gap.what for gap in audit.not_checked].count(name)) == (coverage, 1)


def test_so_does_an_archive_of_code_in_a_folder(make_folder):
    audit = reprocheck.scan(
        make_folder({"code.zip": zipped("a.py"), "plot.py": "print(1)\n"}), select=["leakage/early-stop"]
    )
    assert (audit.tier, "code.zip" in [gap.what for gap in audit.not_checked]) == (None, True)
