"""From typeset pages back to the sentences that were written."""

import pymupdf
import pytest

from fixtures.typeset import typeset
from reprocheck.paper import SectionRole, read_pdf

FILLER = "The gauge at the northern breakwater was inspected every morning by the harbour staff"
FIRST_HALF = [
    "We compared every forecaster on the same winter storms",
    "and then kept the one that was closest to the gauge at",
]
SECOND_HALF = ["the mouth of the river during the highest spring tides of", "the year."]
WHOLE = " ".join(FIRST_HALF + SECOND_HALF)


def texts(document):
    return [sentence.text for sentence in document.sentences]


def write(page, lines, left=60, top=200, size=10, font="tiro", leading=1.2):
    for index, line in enumerate(lines):
        page.insert_text((left, top + index * leading * size), line, fontsize=size, fontname=font)


@pytest.fixture
def pdf():
    with pymupdf.open() as document:
        document.new_page()
        yield document


def test_title_and_sections(read, study):
    document = read(study)
    assert document.title == "TideNet: Forecasting Harbour Levels from Sparse Gauges"
    assert [(section.title, section.role) for section in document.sections[1:]] == [
        ("Abstract", "abstract"),
        ("1 Introduction", "introduction"),
        ("2 Related Work", "related-work"),
        ("3 Method", "methods"),
        ("3.1 Training", "methods"),
        ("4 Results", "results"),
        ("References", "references"),
    ]
    assert document.not_checked == ()


def test_related_work_and_references_are_not_the_authors_own(read, study):
    others = {sentence.section.role for sentence in read(study).sentences if not sentence.is_own}
    assert others == {SectionRole.RELATED_WORK, SectionRole.REFERENCES}


def test_every_sentence_survives_columns_pages_hyphens_and_footnotes(read):
    written = [f"{FILLER}, who considered observation {number} particularly important." for number in range(120)]
    body = " ".join(text + f"[^{number}]" * (number % 25 == 1) for number, text in enumerate(written))
    notes = "\n".join(f"[^{number}]: This one was taken by hand." for number in range(1, 120, 25))
    document = read(f"# Gauges\n\n## 1 Introduction\n\n{body}\n\n{notes}")
    assert [sentence.plain for sentence in document.sentences if not sentence.anchor] == written
    assert any(sentence.page < sentence.boxes[-1].page for sentence in document.sentences)
    assert [sentence.text for sentence in document.sentences if sentence.anchor] == ["This one was taken by hand."] * 5


def test_boxes_enclose_the_sentence(tmp_path, study):
    path = typeset(study, tmp_path / "study.pdf")
    sentence = next(sentence for sentence in read_pdf(path).sentences if sentence.text.startswith("We stop"))
    with pymupdf.open(path) as pdf:
        enclosed = [
            word[4]
            for box in sentence.boxes
            for word in pdf[box.page - 1].get_text("words")
            if box.left < (word[0] + word[2]) / 2 < box.right and box.top < (word[1] + word[3]) / 2 < box.bottom
        ]
    assert " ".join(enclosed) == sentence.text


def test_exponents_are_not_flattened(read, study):
    assert "We train with a learning rate of 10⁻⁴ and a self-supervised warm-up of 10³ steps." in texts(read(study))


def test_a_footnote_belongs_to_the_section_that_calls_it(read, study):
    (note,) = (sentence for sentence in read(study).sentences if sentence.anchor)
    assert (note.section.title, str(note.anchor)) == ("3.1 Training", "The optimiser comes from a public library.")


def test_abbreviations_and_initials_end_no_sentence(paper_saying):
    written = ["Fig. 2 follows Q. Author et al. (2020), i.e. Eq. 3 in Appendix B.", "We then round to 0.5 cm."]
    assert texts(paper_saying(" ".join(written)))[-2:] == written


def test_a_sentence_too_long_to_quote_is_cut_between_clauses(paper_saying):
    written = "; ".join([FILLER] * 12) + "."
    parts = [sentence.quote.text for sentence in paper_saying(written).sentences[1:]]
    assert " ".join(parts) == written
    assert [part[-1] for part in parts] == [";", "."]


@pytest.mark.parametrize(
    ("head", "tail", "elsewhere", "word"),
    [
        ("fore-", "caster", "", "forecaster"),
        ("self-", "taught", "", "self-taught"),
        ("re-", "ranked", "All were re-ranked.", "re-ranked"),
        ("data-", "set", "Our data form a set, the dataset.", "dataset"),
        ("storm-", "driven", "A storm has driven it.", "storm-driven"),
        ("Tide-", "Net", "It is called TideNet.", "TideNet"),
        ("ERA-", "5", "", "ERA-5"),
        ("pre-", "and post-storm", "", "pre- and post-storm"),
    ],
)
def test_hyphen_at_a_line_end(pdf, reread, head, tail, elsewhere, word):
    write(pdf[0], [f"The readings of every gauge went into the {head}", f"{tail} record each night. {elsewhere}"])
    write(pdf[0], ["Gauges"], top=100, size=18)
    assert texts(reread())[0] == f"The readings of every gauge went into the {word} record each night."


def test_a_caption_and_table_in_mid_sentence(pdf, reread):
    write(pdf[0], FIRST_HALF, top=700)
    write(pdf[0], ["Table 2: The storms of each winter, by harbour and month."], left=320, top=100)
    for left, cells in [(330, ["Harbour", "North"]), (420, ["Storms", "12"])]:
        write(pdf[0], cells[:1], left=left, top=120, font="tibo")
        write(pdf[0], cells[1:], left=left, top=132)
    write(pdf[0], SECOND_HALF, left=320, top=170)
    write(pdf[0], ["Gauges"], top=60, size=18)
    document = reread()
    assert texts(document) == [WHOLE, "Table 2: The storms of each winter, by harbour and month."]
    assert len(document.sections) == 1


def test_columns_drawn_right_to_left(pdf, reread):
    write(pdf[0], ["Gauges"], top=100, size=18)
    write(pdf[0], SECOND_HALF, left=320)
    write(pdf[0], FIRST_HALF)
    assert texts(reread()) == [WHOLE]


def test_no_sentence_is_made_by_skipping_a_formula(pdf, reread):
    write(pdf[0], ["Gauges"], top=100, size=18)
    write(pdf[0], FIRST_HALF)
    write(pdf[0], ["h = a + b"], left=150, top=235)
    write(pdf[0], SECOND_HALF, top=260)
    assert texts(reread()) == [" ".join(FIRST_HALF), " ".join(SECOND_HALF)]


def test_margin_line_numbers_in_a_double_spaced_manuscript(pdf, reread):
    write(pdf[0], ["Gauges"], top=100, size=18)
    for index, line in enumerate(FIRST_HALF + SECOND_HALF):
        write(pdf[0], [str(41 + index)], left=45, top=200 + 24 * index, font="helv")
        write(pdf[0], [line], top=200 + 24 * index)
    assert texts(reread()) == [WHOLE]


def test_identifiers_come_from_the_stamp_and_the_imprint(pdf, reread):
    write(pdf[0], ["Gauges"], top=100, size=18)
    write(pdf[0], [*FIRST_HALF, *SECOND_HALF, "It builds on the gauges described in arXiv:1901.00002 [3]."])
    write(pdf[0], ["Data: 10.5555/readings.7", "https://doi.org/10.5555/harbour.2031.4"], top=700, size=7)
    pdf[0].insert_text((30, 500), "arXiv:3101.00001v2 [cs.LG] 1 Jan 2031", fontsize=20, rotate=90)
    document = reread()
    assert (document.title, document.arxiv, document.doi) == ("Gauges", "3101.00001v2", "10.5555/harbour.2031.4")
    assert texts(document)[0] == WHOLE


def test_neither_a_masthead_nor_stale_metadata_is_the_title(pdf, reread):
    pdf.set_metadata({"title": "template.docx"})
    write(pdf[0], ["Coastal Letters"], top=60, size=20)
    write(pdf[0], ["journal homepage: www.example.org/coastal"], top=80, size=8)
    write(pdf[0], ["Gauges in winter"], top=130, size=15)
    write(pdf[0], FIRST_HALF + SECOND_HALF)
    assert reread().title == "Gauges in winter"


def test_an_annotation_restores_underscores_that_the_text_lost(pdf, reread):
    url = "https://github.com/invented-lab/tide_net"
    write(pdf[0], ["Gauges"], top=100, size=18)
    write(pdf[0], ["Our code is available at https://github.com/invented-lab/tide net."])
    area = pdf[0].search_for("https://github.com/invented-lab/tide net")[0]
    pdf[0].insert_link({"kind": pymupdf.LINK_URI, "from": area, "uri": url})
    document = reread()
    assert (document.own_code_url, texts(document)) == (url, [f"Our code is available at {url}."])


def test_the_sentence_that_an_abstracts_heading_runs_into_can_be_verified(pdf, reread):
    write(pdf[0], ["Gauges"], top=100, size=18)
    write(pdf[0], ["Abstract:Rain gauges drift in the winter, and we measure by how much."])
    document = reread()
    assert [(s.text[:4], document.printed.has(s.quote)) for s in document.sentences[-1:]] == [("Rain", True)]


def test_ligatures_are_spelled_out(pdf, reread):
    write(pdf[0], ["Gauges"], top=100, size=18, font="helv")
    write(pdf[0], ["#e classi$er was a li%le late on every winter morning."])
    font = next(font[0] for font in pdf[0].get_fonts() if font[4] == "tiro")
    pdf.xref_set_key(font, "Encoding", "<</Differences[35/T_h/fi/t_t]>>")
    assert texts(reread()) == ["The classifier was a little late on every winter morning."]


def test_words_of_a_tightly_set_line_stay_apart(pdf, reread):
    write(pdf[0], ["Gauges"], top=100, size=18)
    left = 60
    for word in WHOLE.split()[:9]:
        write(pdf[0], [word], left=left)
        left += pymupdf.get_text_length(word, "tiro", 10) + 1.4
    assert texts(reread()) == [FIRST_HALF[0]]


def test_typesetting_gives_the_same_bytes(tmp_path, study):
    assert typeset(study, tmp_path / "a.pdf").read_bytes() == typeset(study, tmp_path / "b.pdf").read_bytes()
