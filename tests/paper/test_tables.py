"""Tables as papers set them, drawn word by word."""

import random

import pymupdf
import pytest

from reprocheck.paper import find_claims
from reprocheck.paper.layout.tables import cells as limits

SIZE, LEADING = 8, 11
CAPTION = "Table 1: Results on the harbours."


class Drawing:
    """Sets rows from the top down. A row is cells parted by "|"; `-` is a rule, and `-1:2` one under two columns.

    A cell that ends in ">" spans one more column for each. A turn of 90 or 270 degrees sets all of it sideways.
    """

    def __init__(self, page, left=70, top=140, width=56, turn=0):
        self.page, self.left, self.y, self.width, self.turn = page, left, top, width, turn

    def point(self, x, y):
        width, height = self.page.rect.br
        return {0: (x, y), 90: (y, height - x), 270: (width - y, x)}[self.turn]

    def put(self, x, y, text):
        self.page.insert_text(self.point(x, y), text, fontsize=SIZE, fontname="helv", rotate=self.turn)

    def line(self, text):
        self.put(self.left, self.y + 4, text)
        self.y += LEADING + 8
        return self

    def edge(self, column):
        return self.left + column * self.width + (20 if column else 0)

    def table(self, source):
        rows = [row.strip() for row in source.strip().splitlines()]
        count = max(row.count("|") + 1 for row in rows)
        for row in rows:
            if row.startswith("-"):
                for span in row[1:].split() or [f"0:{count - 1}"]:
                    first, last = map(int, span.split(":"))
                    ends = (self.edge(first) + (3 if first else -2), self.edge(last + 1) - 3)
                    self.page.draw_line(*(self.point(x, self.y - SIZE) for x in ends), width=0.4)
                self.y += 3
            else:
                self.row(row)
        self.y += 4
        return self

    def row(self, row):
        column = 0
        for cell in map(str.strip, row.split("|")):
            text = cell.rstrip(">")
            end = column + 1 + len(cell) - len(text)
            centred = (self.edge(column) + self.edge(end) - pymupdf.get_text_length(text, fontsize=SIZE)) / 2
            self.put(centred if column else self.left, self.y, text)
            column = end
        self.y += LEADING


@pytest.fixture
def pdf():
    with pymupdf.open() as document:
        page = document.new_page()
        page.insert_text((70, 60), "TideNet: Forecasting Harbour Levels", fontsize=16)
        page.insert_text((70, 90), "Most small ports keep only one working gauge, and we forecast what it will show.")
        yield document


@pytest.fixture
def labels(reread):
    """Each cell's labels by its text, once it is known to be quotable."""

    def read():
        document = reread()
        assert all(document.printed.has(cell.quote) for cell in document.cells)
        return {cell.text: cell.labels for cell in document.cells}

    return read


@pytest.fixture
def table(pdf, labels):
    def read(source, **layout):
        Drawing(pdf[0], **layout).line(CAPTION).table(source)
        return labels()

    return read


@pytest.fixture
def results(pdf, reread):
    def read(source, caption=CAPTION):
        Drawing(pdf[0]).line(caption).table(source)
        return [claim for claim in find_claims(reread()) if claim.table and claim.kind == "result"]

    return read


SPANNING = """
    -
    | Neap tides >> | Spring >
    {rules}
    Method | Low | Mid | High | Ebb | Flood
    -
    Gauge | 1.1 | 1.2 | 1.3 | 1.4 | 1.5
    Buoy | 2.1 | 2.2 | 2.3 | 2.4 | 2.5
    -
"""
PLAIN = "-\nMethod | Neap | Spring\n-\nGauge | {0}.1 | {0}.2\nBuoy | {0}.3 | {0}.4\n-"


@pytest.mark.parametrize("rules", ["-1:3 4:5", ""])
def test_headings_that_span_columns(table, rules):
    cells = table(SPANNING.replace("{rules}\n", rules and rules + "\n"))
    assert [cells[f"1.{column}"][1:] for column in (1, 3, 4, 5)] == [
        ("Neap tides", "Low"),
        ("Neap tides", "High"),
        ("Spring", "Ebb"),
        ("Spring", "Flood"),
    ]


def test_a_heading_does_not_reach_the_column_beside_its_span(table):
    cells = table(
        "-\n| | Error >\nMethod | Cost | Neap | Spring\n-\nGauge | 3.5 | 1.1 | 1.2\nBuoy | 4.5 | 2.1 | 2.2\n-"
    )
    assert (cells["3.5"], cells["1.1"]) == (("Gauge", "Cost"), ("Gauge", "Error", "Neap"))


@pytest.mark.parametrize("rule", ["-\n", ""])
def test_numbers_as_headings(table, rule):
    cells = table(f"| Hours ahead >>\nMethod | 1 | 6 | 12\n{rule}Gauge | 0.9 | 0.8 | 0.7\nBuoy | 0.6 | 0.5 | 0.4")
    assert (cells["0.7"], len(cells)) == (("Gauge", "Hours ahead", "12"), 6)


def test_two_rows_of_numbers_as_headings_and_a_value_across_columns(table):
    cells = table(
        """
        -
        Port | North > | South >
        Hours | 1 | 12 | 1 | 12
        Share | 0.125 | 0.500 | 0.250 | 0.750
        -
        Gauge | 71.1 | 71.2 | 71.3 | 71.4
        Buoy | 72.1 | 72.2 | 72.3 | 72.4
        Oracle | 93.1 > | 93.3 >
        -
        """,
        width=30,
    )
    assert (cells["72.3"], cells["93.3"]) == (("Buoy", "South", "1", "0.250"), ("Oracle", "South"))


def test_a_heading_and_a_label_of_two_lines(table):
    cells = table("-\n| | Training\nMethod | Skill | time (s)\n-\nGauge with | 0.9 | 14\na float\nBuoy | 0.6 | 25\n-")
    assert (cells["14"], cells["25"]) == (("Gauge with a float", "Training time (s)"), ("Buoy", "Training time (s)"))


def test_section_rows(table):
    cells = table("""
        -
        Method | Neap | Spring
        -
        Trained on the records of one harbour
        Gauge | 1.1 | 1.2
        -
        Trained on all
        Gauge | 2.1 | 2.2
        -
        Oracle | 3.1 | 3.2
        -
    """)
    assert cells["1.1"] == ("Gauge", "Trained on the records of one harbour", "Neap")
    assert (cells["2.2"], cells["3.1"]) == (("Gauge", "Trained on all", "Spring"), ("Oracle", "Neap"))


@pytest.mark.parametrize("at", [0, 1])
@pytest.mark.parametrize("rule", ["-\n", ""])
def test_a_label_beside_several_rows(table, at, rule):
    groups = (
        "".join(
            f"{port * (row == at)} | {name} | {number}.{row}\n" for row, name in enumerate(("Gauge", "Buoy", "Mast"))
        )
        for number, port in enumerate(("North", "South"))
    )
    cells = table(f"-\nPort | Method | Skill\n-\n{rule.join(groups)}-")
    assert (cells["0.2"], cells["1.0"]) == (("Mast", "North", "Skill"), ("Gauge", "South", "Skill"))


def test_a_second_header_replaces_the_first(table):
    cells = table(PLAIN.format(1) + "\nMethod | Ebb | Flood\n-\nGauge | 2.1 | 2.2\nBuoy | 2.3 | 2.4\n-")
    assert (cells["1.4"], cells["2.4"]) == (("Buoy", "Spring"), ("Buoy", "Flood"))


def test_tables_side_by_side(pdf, reread):
    Drawing(pdf[0]).line("Table 1: Results in winter.").table(PLAIN.format(1))
    Drawing(pdf[0], left=275).line("Table 2: Results in summer.").table(PLAIN.format(2))
    found = [(cell.table, cell.text[0], cell.row) for cell in reread().cells[::2]]
    assert found == [(f"Table {number}", number, row) for number in "12" for row in ("Gauge", "Buoy")]


def test_captions_beneath_a_stack_of_tables(pdf, reread):
    drawing = Drawing(pdf[0])
    for number in "123":
        drawing.table(PLAIN.format(number)).line(f"Table {number}: Results.")
    assert {(cell.table[-1], cell.text[0]) for cell in reread().cells} == {("1", "1"), ("2", "2"), ("3", "3")}


def test_a_caption_in_the_margin(pdf, labels):
    Drawing(pdf[0], top=137).line("Table 1 Results")
    Drawing(pdf[0], left=200, width=90).table(PLAIN.format(1))
    assert labels()["1.4"] == ("Buoy", "Spring")


@pytest.mark.parametrize("place", [{"left": 300, "top": 159}, {"top": 232}])
def test_sub_tables(pdf, labels, place):
    Drawing(pdf[0]).line(CAPTION).line("(a) Winter").table(PLAIN.format(1))
    Drawing(pdf[0], **place).line("(b) Summer").table(PLAIN.format(2))
    cells = labels()
    assert (cells["1.1"], cells["2.4"]) == (("Gauge", "(a) Winter", "Neap"), ("Buoy", "(b) Summer", "Spring"))


@pytest.mark.parametrize("turn", [90, 270])
def test_a_sideways_table(pdf, labels, turn):
    page = pdf.new_page()
    Drawing(page, turn=turn).line(CAPTION).table(SPANNING.format(rules="-1:3 4:5"))
    assert labels()["2.4"] == ("Buoy", "Spring", "Ebb")


def test_the_box_of_a_sideways_cell_is_where_it_is_printed(pdf, reread):
    Drawing(pdf.new_page(), turn=90).line(CAPTION).table(PLAIN.format(1))
    cell = reread().cells[0]
    box = cell.box
    assert pdf[1].search_for(cell.text)[0].intersects((box.left, box.top, box.right, box.bottom))


def test_cells_that_are_less_than_a_space_apart(table):
    cells = table("-\nMethod | A | B | C\n-\nGauge | 0.11 | 0.12 | 0.13\nBuoy | 0.21 | 0.22 | 0.23\n-", width=16.5)
    assert cells["0.22"] == ("Buoy", "B")


def test_settings_in_words_and_shared_by_all_columns(table):
    cells = table("-\nSetting | Small | Large\n-\nOptimiser | SGD | AdamW\nSchedule | step | cosine\nEpochs | 90 >\n-")
    assert [cells[text] for text in ("AdamW", "step", "90")] == [
        ("Optimiser", "Large"),
        ("Schedule", "Small"),
        ("Epochs",),
    ]


def test_a_list_of_settings_has_no_header(table):
    assert table("-\nOptimiser | AdamW\nBatch size | 64\n-") == {"AdamW": ("Optimiser",), "64": ("Batch size",)}


def test_the_text_after_a_table_is_not_part_of_it(pdf, labels):
    drawing = Drawing(pdf[0]).line(CAPTION).table(PLAIN.format(1))
    drawing.table(
        "The gauge does well enough in all of the ports,\nand the buoy does so in most of them.\nPier | 7 | 8"
    )
    assert list(labels()) == ["1.1", "1.2", "1.3", "1.4"]


def test_a_table_that_is_a_picture_is_listed_as_unread(pdf, reread):
    Drawing(pdf[0]).line(CAPTION)
    Drawing(pdf[0], top=400).line("Table 2 shows nothing new.")
    assert [entry.what for entry in reread().unread_tables] == ["Table 1 on page 1 of the paper"]


def test_tables_past_the_limit_are_listed_as_unread(pdf, reread, monkeypatch):
    monkeypatch.setattr(limits, "MOST_TABLES", 1)
    Drawing(pdf[0]).line(CAPTION).table(PLAIN.format(1)).line("Table 2: More results.").table(PLAIN.format(2))
    (entry,) = reread().unread_tables
    assert (entry.what[:7], entry.reason[:14]) == ("Table 2", "past the limit")


@pytest.mark.parametrize("seed", range(8))
def test_any_jumble_of_cells_and_rules_can_be_read(pdf, labels, seed):
    choose = random.Random(seed).choice
    texts = ["", "", "", "1.5", "20", "Gauge", "a long heading >", "(a)", "(0.2)", "x-", "n/a"]
    for number in range(1, 9):
        rows = (
            choose(["-", "-1:2", *["|".join(choose(texts) for _ in range(choose([1, 3, 5])))] * 5]) for _ in range(14)
        )
        Drawing(pdf.new_page()).line(f"Table {number}: Results.").table("\n".join(rows))
    assert labels()


def test_integer_scores_and_unknown_metrics(results):
    claims = results("-\nMethod | Wave Skill | RMSE | Params\n-\nGauge | 71 | 2e-3 | 12\nOurs | 1,084 | 1e-3 | 15\n-")
    assert [(claim.key, *claim.values, claim.scope, claim.qualifier) for claim in claims] == [
        ("wave skill", 71, ("Gauge", "Wave Skill"), "baseline"),
        ("rmse", 0.002, ("Gauge", "RMSE"), "baseline"),
        ("wave skill", 1084, ("Ours", "Wave Skill"), None),
        ("rmse", 0.001, ("Ours", "RMSE"), None),
    ]


def test_a_scale_is_kept_beside_the_printed_number(results):
    claim = results(PLAIN.format(1), "Table 1: RMSE (×100).")[0]
    assert (claim.key, claim.values, claim.scope) == ("rmse", (1.1,), ("Gauge", "Neap", "×100"))


def test_methods_named_like_a_metric_or_a_setting(results):
    claims = results("-\nMethod | AUC\n-\nMAE [3] | 0.71\nLR | 0.72\nOurs | 0.84\nw/o tides | 0.79\n-")
    assert [(claim.key, claim.qualifier) for claim in claims] == [("auc", "baseline")] * 2 + [("auc", None)] * 2


def test_a_metric_that_only_the_caption_names(results):
    assert results(PLAIN.format(1), "Table 1: The NSE scores of two architectures.")[0].key == "nse"


def test_statistics_of_data_are_no_results(results):
    assert not results(
        "-\nPort | Gauges | Depth (m)\n-\nNorth | 4 | 9.5\nSouth | 7 | 6.5\n-", "Table 1: Data statistics."
    )
