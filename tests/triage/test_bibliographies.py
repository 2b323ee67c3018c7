"""Lists kept as BibTeX or RIS."""

import pytest

from reprocheck.triage.batch.manifest import read_manifest

BIBTEX = r"""% Exported for the spring round
@String{meet = "Meeting on Cairns"}
@InProceedings{cairn24,
  Title = {{C}af\'{e} Studies: 90% of $k$-Means \& More},
  author = {Author, First and {The Cairn and Tarn Group} and Second Writ{\"e}r and others},
  booktitle = meet,
  year = 2024,
  doi = {10.1000/a\_b},
  url = {https://example.org/publisher/12},
  code = {\url{https://example.org/owner/my\_code}},
}
"""
RIS = """Provider: a library

TY  - CPAPER
TI  - Café Studies: 90% of
      k-Means & More
AU  - Author, First
AU  - The Cairn and Tarn Group
AU  - Writër, Second
T2  - Meeting on Cairns
PY  - 2024/05/01/
DO  - 10.1000/a_b
UR  - https://example.org/publisher/12
UR  - https://github.com/owner/my_code
ER  -
"""


@pytest.fixture
def read(tmp_path):
    def read(name, text, encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return read_manifest(tmp_path / name)

    return read


@pytest.mark.parametrize(("name", "text"), [("a.bib", BIBTEX), ("a.ris", RIS)], ids=["bibtex", "ris"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_bibliography_however_it_is_saved(read, name, text, encoding):
    manifest = read(name, text) if encoding == "utf-8" else read("a.txt", text.replace("\n", "\r\n"), encoding)
    (row,) = manifest.rows
    assert (row.title, row.venue, row.year) == ("Café Studies: 90% of k-Means & More", "Meeting on Cairns", 2024)
    assert row.authors == ("First Author", "The Cairn and Tarn Group", "Second Writër")
    assert (row.paper, row.place, manifest.problems) == ("10.1000/a_b", "line 3", [])
    assert row.repo.endswith("/owner/my_code")


@pytest.mark.parametrize(
    ("fields", "paper"),
    [
        ("eprint = {2101.00010}, archivePrefix = {arXiv}, doi = {10.1000/a}", "arXiv:2101.00010"),
        ("journal = {arXiv preprint arXiv:2101.00010}", "arXiv:2101.00010"),
        ("journal = {CoRR}, volume = {abs/2101.00010}", "arXiv:2101.00010"),
        ("url = {https://aclanthology.org/P18-1001/}, doi = {10.1000/a}", "https://aclanthology.org/P18-1001/"),
        ("pdf = {https://example.org/a.pdf}, url = {https://example.org/a.html}", "https://example.org/a.pdf"),
        ("url = {https://example.org/~lab/a}, file = {:gone.pdf:PDF}", "https://example.org/~lab/a"),
        ("pmcid = {PMC12}, doi = {10.1000/a}", "PMC12"),
        ("file = {Snapshot:a.html:text/html;Full Text:my\\_a.pdf:application/pdf}, doi = {10.1000/a}", "/my_a.pdf"),
    ],
)
def test_the_copy_that_is_surest_to_be_had_is_chosen(read, tmp_path, fields, paper):
    (tmp_path / "my_a.pdf").touch()
    (row,) = read("a.bib", f"@article{{a, {fields}}}").rows
    assert (row.paper.removeprefix(str(tmp_path)), row.venue) == (paper, None)


def test_no_bibtex_entry_is_lost_without_a_word(read):
    manifest = read(
        "a.bib",
        "@article{a, doi = {10.1000/a}, crossref = {all}}\n@article{b, title = {Open, doi = {10.1000/b}\n"
        "@article{a, doi = {10.1000/c}}\n@article{d, doi = {10.1000/d}, note = {x}, note = {y}}\n"
        "@article{e, title = {No link}}\n@proceedings{all, title = {Meeting}, year = {2020}}\n",
    )
    assert [(row.key, row.paper) for row in manifest.rows] == [
        ("a", "10.1000/a"),
        ("a", "10.1000/c"),
        ("d", "10.1000/d"),
    ]
    assert (manifest.rows[0].venue, manifest.rows[0].year) == ("Meeting", 2020)
    assert [problem[:34] for problem in manifest.problems] == [
        "a.bib, line 2: it is not valid Bib",
        "a.bib, line 5: it has neither a pa",
    ]


def test_a_ris_record_that_is_cut_short_is_named_and_swallows_no_other(read):
    manifest = read(
        "a.ris", "TY  - JOUR\nDO  - 10.1000/a\nTY  - JOUR\nC2  - PMC12\nAD  - A Lab. one@example.org.\nER  - \n"
    )
    assert [(row.paper, row.contact) for row in manifest.rows] == [("PMC12", "one@example.org")]
    assert "line 1: it has no `ER  -` line" in manifest.problems[0]


def test_a_missing_comma_does_not_hide_a_field(read):
    manifest = read(
        "a.bib", "@article{a, doi = {10.1000/a}, title = {A}\n code = {PMC1}}\n@article{b, doi = {10.1000/b}}"
    )
    assert ([row.key for row in manifest.rows], "line 1: it is not valid" in manifest.problems[0]) == (["b"], True)


def test_a_bibliography_pasted_from_a_web_page(read):
    for name, text in (("a.ris", RIS.replace("  - ", "\xa0 – ")), ("a.bib", BIBTEX.replace(" and ", "\xa0and\xa0"))):
        assert read(name, text).rows[0].authors == ("First Author", "The Cairn and Tarn Group", "Second Writër")
