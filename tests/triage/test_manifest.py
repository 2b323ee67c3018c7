import json
import os
import sys

import pytest

from reprocheck.records import InputError
from reprocheck.triage.batch.manifest import read_manifest

PLAIN = "paper,repo,title,citations_s2\na.pdf,https://example.org/a,Café,1200\n"
FORMS = {
    "plain": PLAIN.encode(),
    "byte-order mark": PLAIN.encode("utf-8-sig"),
    "utf-16 with tabs": PLAIN.replace(",", "\t").encode("utf-16"),
    "windows": PLAIN.replace("\n", "\r\n").encode("cp1252"),
    "semicolons": ("sep=;\n" + PLAIN.replace(",", ";").replace("1200", "1.200")).encode(),
    "a title above": ("Papers for review, 2026\n,,,\n\n" + PLAIN + ",,,\n\n").encode(),
    "other spellings": ' PDF , Code,TITLE,Citations S2,Notes\n a.pdf ,https://example.org/a,Café,"1,200",x'.encode(),
    "json lines": '\n{"Paper":"a.pdf","repo":"https://example.org/a","title":"Café","citations_s2":1200.0}'.encode(),
}


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "spring.csv").write_bytes(content.encode() if isinstance(content, str) else content)
        return read_manifest(tmp_path / "spring.csv")

    return read


@pytest.mark.parametrize("content", FORMS.values(), ids=FORMS)
def test_a_manifest_as_people_save_it(read, tmp_path, content):
    manifest = read(content)
    (row,) = manifest.rows
    assert (row.paper, row.repo, row.title) == (str(tmp_path / "a.pdf"), "https://example.org/a", "Café")
    assert (row.batch, row.citations, manifest.problems) == ("spring", {"s2": 1200}, [])


def test_links_and_bare_ids(read):
    rows = read(
        "paper,repo,doi,arxiv\n2101.10000v2,,,\n,,https://doi.org/10.1000/A.b,\n,github.com/a/b,,arXiv:2101.10000\n"
    ).rows
    assert [(row.paper, row.repo, row.doi, row.arxiv) for row in rows] == [
        ("2101.10000v2", None, None, "2101.10000"),
        ("10.1000/A.b", None, "10.1000/A.b", None),
        (None, "github.com/a/b", None, "2101.10000"),
    ]


def test_an_arxiv_id_from_before_2015_has_four_digits(read):
    assert read("paper\n1412.6980").rows[0].arxiv == "1412.6980"


def test_a_repeated_header_is_no_row_and_a_folder_named_like_a_column_is_one(read, tmp_path):
    assert [row.repo for row in read("repo\ncode\n\ufeffRepo\n").rows] == [str(tmp_path / "code")]


def test_a_bad_row_is_named_by_line_and_the_rest_go_on(read):
    manifest = read(
        'paper,title,citations_s2\n,No paper,\na.pdf,"Open,1\nb.pdf,A, comma,2\nc.pdf,Fine,many\nd.pdf,,0\n'
    )
    assert [(row.place, row.citations) for row in manifest.rows] == [("line 5", {}), ("line 6", {"s2": 0})]
    causes = ["2: it has neither", "3: its quotation marks", "4: it has more cells", "5: 'many' is not a count"]
    assert all(f"spring.csv, line {cause}" in problem for cause, problem in zip(causes, manifest.problems, strict=True))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("name,year\nCairn,2020", "no header"),
        ("paper,repo\n", "lists no papers"),
        ("paper,pdf\na,b", "two columns stand for `paper`"),
        (b"PK\x03\x04", "damaged or cut short"),
        (b"\xd0\xcf\x11\xe0", "save it as .xlsx or CSV"),
        (b"%PDF-1.7", "is one paper, not a list"),
        ('[\n{"paper": "a.pdf"},\n{"pap', "not valid JSON .*line 3"),
        ('{"paper": ', "line 1: it is not a JSON object"),
        ('{"repo": "a", "code": "b"}', "two keys stand for `repo`"),
        ("paper\n2101.1234", "if it lost its zeros, write arXiv:2101.12340"),
        ("repo,arxiv\ncode,1905.1", "write arXiv:1905.10000"),
    ],
)
def test_an_unusable_manifest(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse the name")
def test_a_name_that_is_not_utf8_gives_a_batch_that_can_be_stored(tmp_path):
    path = tmp_path / os.fsdecode(b"caf\xe9.csv")
    path.write_text("repo\ncode\n")
    assert read_manifest(path).rows[0].batch == "caf\ufffd"


def test_authors_year_contact_and_track_reach_the_workspace(batch, make_folder, tmp_path):
    told = {"authors": ["First Author", "Second Author"], "year": 2024, "contact": "one@example.org", "track": "Main"}
    batch([{"id": "a", "repo": make_folder({"train.py": "x = 1\n"})} | told], "--select", "artifact/no-code")
    entry = json.loads((tmp_path / "w" / "papers" / "a.json").read_text())
    assert {name: entry[name] for name in told} == told


@pytest.mark.parametrize(
    ("cell", "names"),
    [
        ("First Author; Second Author", ["First Author", "Second Author"]),
        ("First Author, Second Author, and Third Author", ["First Author", "Second Author", "Third Author"]),
        ("Author, First and Writer, Second", ["First Author", "Second Writer"]),
        ("Author, F., Writer, S.-T., et al.", ["F. Author", "S.-T. Writer"]),
        ("First Author (A Lab; A City)*; Second Author <two@example.org>", ["First Author", "Second Author"]),
    ],
)
def test_a_cell_of_authors_gives_names_and_no_address(read, cell, names):
    assert list(read(f'paper,Author Names\na.pdf,"{cell}"').rows[0].authors) == names


def test_loose_headings_give_way_to_exact_ones_and_never_clash(read):
    manifest = read("URL,Email,PDF,Contact,Year\nhttps://example.org/page,x@example.org,PMC12,y@example.org,soon\n")
    assert [(row.paper, row.contact, row.year) for row in manifest.rows] == [("PMC12", "y@example.org", None)]
    assert manifest.problems == ["spring.csv, line 2: 'soon' is not a year, and was ignored"]


def test_a_column_of_links_holds_papers_or_code(read):
    rows = read("Title,Link\nOne,https://example.org/page\nTwo,https://github.com/a/b\n").rows
    assert [(row.paper, row.repo) for row in rows] == [
        ("https://example.org/page", None),
        (None, "https://github.com/a/b"),
    ]


def test_a_json_array(read):
    manifest = read('[\n {"paper": 2101.10000, "year": "2021-01-05"},\n 7\n]')
    assert [(row.paper, row.year) for row in manifest.rows] == [("2101.10000", 2021)]
    assert manifest.problems == ["spring.csv, item 2: it is not a JSON object; it was left out"]
