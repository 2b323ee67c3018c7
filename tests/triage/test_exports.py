"""What a submission system gives a chair: JSON from OpenReview or HotCRP, or a folder of files."""

import hashlib
import io
import json
import zipfile
from pathlib import Path

import pytest

from reprocheck.records import InputError
from reprocheck.triage.batch.manifest import read_manifest


def zipped(name="train.py"):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(name, "x = 1\n")
    return packed.getvalue()


def inputs(manifest, folder):
    """Each paper's key, with the names of its PDF, its code and its supplements."""

    def name(reference):
        return reference and reference.removeprefix(f"{folder}/")

    return {row.key: (name(row.paper), name(row.repo), *map(name, row.supplements)) for row in manifest.rows}


def note(number, wrap=True, **fields):
    content = {"title": "Cairn Studies", "pdf": f"/pdf/f{number}f.pdf"} | fields
    content = {field: {"value": value} for field, value in content.items()} if wrap else content
    return {"id": f"id{'abcd'[number]}", "forum": f"id{'abcd'[number]}", "number": number, "content": content}


@pytest.mark.parametrize("wrap", [True, False], ids=["API 2", "API 1"])
def test_an_openreview_export(make_folder, wrap):
    fields = {
        "authors": ["First Author", "Second Author"],
        "authorids": ["~First_Author1", "two@example.org"],
        "venue": "Meeting 2026 Poster",
        "venueid": "example.org/2026/Conference",
        "primary_area": "optimization",
        "code_of_ethics": "I have read https://example.org/ethics",
        "code": "It is [here](https://example.org/owner/name).",
    }
    review = {"id": "r", "forum": "idb", "replyto": "idb", "content": {"title": "Fine"}}
    notes = [note(1, wrap, **fields), review, note(2, wrap, venueid="example.org/2026/Conference/Withdrawn_Submission")]
    manifest = read_manifest(make_folder({"notes.json": json.dumps({"notes": notes}, indent=1)}) / "notes.json")
    (row,) = manifest.rows
    assert (row.key, row.paper, row.repo) == (
        "1",
        "https://openreview.net/pdf?id=idb",
        "https://example.org/owner/name",
    )
    assert (row.authors, row.contact) == (("First Author", "Second Author"), "two@example.org")
    assert (row.title, row.venue, row.year, row.track) == ("Cairn Studies", "Meeting 2026", 2026, "optimization")
    assert manifest.problems == ["notes.json, submission 2: it was withdrawn or desk-rejected; it was left out"]


def test_files_beside_an_openreview_export_stand_in_for_its_links(make_folder):
    notes = [note(number, supplementary_material=f"/attachment/e{number}e.zip") for number in (1, 2, 3)]
    files = {
        "pdfs/1_Cairn_Studies.pdf": "",
        "1_supplementary_material.zip": zipped(),
        "idc.pdf": "",
        "3 Recipes.pdf": "",
    }
    folder = make_folder(files | {"notes.jsonl": "\n".join(map(json.dumps, notes)), "e2e.zip": zipped("film.mp4")})
    manifest = read_manifest(folder / "notes.jsonl")
    assert inputs(manifest, folder) == {
        "1": ("pdfs/1_Cairn_Studies.pdf", "1_supplementary_material.zip"),
        "2": ("idc.pdf", None),
        "3": ("https://openreview.net/pdf?id=idd", None),
    }
    (problem,) = manifest.problems
    assert "submission 3: its supplementary_material is not beside the export" in problem


def submission(pid, **fields):
    return {"object": "paper", "pid": pid, "title": "Cairn Studies", "status": "accept"} | fields


def attached(name):
    return {"mimetype": "application/pdf" if name.endswith(".pdf") else "application/zip", "content_file": name}


def test_a_hotcrp_export_with_attachments(make_folder):
    authors = [
        {"first": "First", "last": "Author", "email": "one@example.org"},
        {"given_name": "Second", "family_name": "Author", "email": "two@example.org", "contact": True},
    ]
    papers = [
        submission(1, submission=attached("p1.pdf"), final=attached("f1.pdf"), authors=authors, submission_class="R2")
        | {"supplementary_material": [attached("s1.pdf"), attached("s1.zip")], "cover_letter": attached("p1.pdf")},
        submission(2, submission=attached("p2.pdf"), artifact_url="See https://example.org/owner/name."),
        submission(3, status="withdrawn"),
        submission(4, submission=attached("../outside.pdf")),
        {"pid": 5, "error": "No permission"},
    ]
    files = dict.fromkeys(("in/p1.pdf", "in/f1.pdf", "in/s1.pdf", "in/p2.pdf", "outside.pdf"), "")
    folder = make_folder(files | {"in/s1.zip": zipped(), "in/data.json": json.dumps(papers, indent=4)}) / "in"
    manifest = read_manifest(folder / "data.json")
    assert inputs(manifest, folder) == {
        "1": ("f1.pdf", "s1.zip", "s1.pdf"),
        "2": ("p2.pdf", "https://example.org/owner/name"),
    }
    row = manifest.rows[0]
    assert (row.authors, row.contact, row.track) == (("First Author", "Second Author"), "two@example.org", "R2")
    causes = ["3: it was withdrawn", '4: its PDF is not beside the export, so download "JSON with', "5: HotCRP did not"]
    assert all(f"submission {cause}" in problem for cause, problem in zip(causes, manifest.problems, strict=True))


def test_a_pdf_downloaded_apart_from_a_hotcrp_export_is_known_by_its_hash(make_folder):
    pinned = {"mimetype": "application/pdf", "size": 4, "hash": f"sha2-{hashlib.sha256(b'mine').hexdigest()}"}
    export = json.dumps(submission(1, submission=pinned), indent=4)
    folder = make_folder({"data.json": export, "other-paper1.pdf": "else", "papers/meet-paper1.pdf": "mine"})
    assert inputs(read_manifest(folder / "data.json"), folder) == {"1": ("papers/meet-paper1.pdf", None)}


LAYOUTS = {
    "the same name": {"1": ("1.pdf", "1.zip"), "10": ("10.PDF", "10.tar.gz"), "11": ("11.pdf", None)},
    "words for roles": {
        "meet-paper1": ("meet-paper1.pdf", "meet_001_code.zip", "meet-paper1-appendix.pdf"),
        "meet-paper12": ("meet-paper12.pdf", "meet-supplement12.zip"),
    },
    "a title after the number": {
        "1_Cairns": ("1_Cairns.pdf", "1.zip", "1_supp.pdf"),
        "12_Tarns": ("12_Tarns.pdf", None),
    },
    "a folder each": {"1": ("1/paper.pdf", "1/code.zip"), "2-b": ("2/Submission/b.pdf", "2/Supplementary/x.zip")},
    "a folder for each kind": {"1": ("pdfs/1.pdf", "code/1.zip"), "2": ("pdfs/2.pdf", "code/2.zip")},
    "a role in a title": {"Supplementary motor area": ("Supplementary motor area.pdf", None), "b": ("b.pdf", "b.zip")},
}


@pytest.mark.parametrize("expected", LAYOUTS.values(), ids=LAYOUTS)
def test_a_folder_pairs_each_pdf_with_its_code(make_folder, expected):
    litter = {"._1.pdf": "", "notes.txt": "", "w/workspace.json": "", "w/snapshots/1.zip": ""}
    folder = make_folder({name: zipped() for names in expected.values() for name in names if name} | litter)
    manifest = read_manifest(folder)
    assert (inputs(manifest, folder), manifest.problems) == (expected, [])
    assert {row.batch for row in manifest.rows} == {folder.name}


def test_a_folder_of_code_is_paired_and_its_figures_are_no_papers(make_folder):
    folder = make_folder({"1.pdf": "", "1/train.py": "", "1/figure.pdf": "", "2.pdf": "", "2/plots/figure.pdf": ""})
    assert inputs(read_manifest(folder), folder) == {"1": ("1.pdf", "1"), "2": ("2.pdf", "2")}


def test_a_file_that_is_not_used_is_named_and_never_guessed_at(make_folder):
    files = {"1.pdf": "", "1_a.zip": zipped(), "1_b.zip": zipped(), "2.pdf": "", "2.zip": zipped("film.mp4")}
    folder = make_folder(files | {"3.zip": zipped(), "code.zip": zipped()})
    manifest = read_manifest(folder)
    assert inputs(manifest, folder) == {"1": ("1.pdf", None), "2": ("2.pdf", None)}
    causes = ["1_a.zip was not used, as several", "1_b.zip", "it holds no program", "3.zip: its name", "code.zip: its"]
    assert all(cause in problem for cause, problem in zip(causes, manifest.problems, strict=True))
    with pytest.raises(InputError, match="holds no PDFs"):
        read_manifest(make_folder({"notes.txt": "", "1.zip": zipped()}))


def test_two_rounds_may_both_have_a_submission_1(run, queue, make_paper, tmp_path):
    for name in ("spring", "autumn"):
        (tmp_path / name).mkdir()
        Path(make_paper(f"# Cairns in {name}\n\nWe count cairns.\n")).rename(tmp_path / name / "1.pdf")
        (tmp_path / name / "1.zip").write_bytes(zipped())
        assert "1 done now" in run("batch", name, "--out", "w", "--offline", "--select", "artifact/no-code").stdout
    places = queue()
    assert (places.pop("1")["batch"], [place["batch"] for place in places.values()]) == ("spring", ["autumn"])
