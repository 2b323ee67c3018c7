"""The paper beside the code, as short tables. Rows with no verdict are only counted."""

import textwrap
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from rich.text import Text

from reprocheck.publish import wording
from reprocheck.publish.numbers import reported_numbers
from reprocheck.publish.side_by_side import Agreement, Row, Table, experiment_tables, statement_table
from reprocheck.publish.terminal.lines import heading, line, wrapped
from reprocheck.records import Audit

_STYLES = {Agreement.DIFFERS: "bold red", Agreement.IN_DOUBT: "yellow", Agreement.AGREES: "green"}
_HEADINGS = ("", "setting", "the paper", "the code")
_WIDTHS = (8, 22, 28, 42)
_MOST_ROWS = 12
_MOST_AGREEMENTS = 5
_MOST_NUMBERS = 3
_LONGEST_COMMAND = 80


def render(audit: Audit) -> Iterator[Text]:
    experiments, statements, numbers = experiment_tables(audit), statement_table(audit), reported_numbers(audit)
    if experiments or statements.rows:
        yield from heading("The paper and the code" if audit.paper else "The README and the code")
    yield from _experiments(experiments)
    if statements.rows:
        yield from wrapped("  ", f"{statements.title}: {statements.tally}")
        yield from _rows([row for row in statements.rows if row.is_difference][:_MOST_ROWS])
    if numbers:
        yield from heading("Reported numbers")
    for reported in numbers:
        yield from wrapped("  ", f"{reported.title}: {reported.summary}")
        yield from _rows([row for row in reported.rows if row.is_difference or row.remark][:_MOST_NUMBERS])
    if audit.claims:
        yield line("  --format markdown or html has every row, with the paper's words.", "dim")


def _experiments(tables: Sequence[Table]) -> Iterator[Text]:
    """Every table with a difference is shown, and rows that agree as long as there is room."""
    room, rest = _MOST_ROWS, []
    for table in tables:
        differences = [row for row in table.rows if row.is_difference]
        agreements = [row for row in table.rows if row.is_decided and not row.is_difference][:_MOST_AGREEMENTS]
        if rows := differences[:_MOST_ROWS] + agreements[: max(room - len(differences), 0)]:
            yield from _experiment(table, rows)
            room -= len(rows)
        else:
            rest.append(table)
    if rest:
        title = rest[0].title if len(rest) == 1 else f"{len(rest)}{' more' * (rest != tables)} experiments"
        yield from wrapped("  ", f"{title}: {Table(title, [row for table in rest for row in table.rows]).tally}")


def _experiment(table: Table, rows: Sequence[Row]) -> Iterator[Text]:
    yield from wrapped("  ", f"{table.title}: {table.tally}")
    if table.experiment and (runs := table.experiment.runs):
        first = textwrap.shorten(runs[0].command or runs[0].path, _LONGEST_COMMAND, placeholder=" …")
        yield line(f"    run by {first}{f' and {len(runs) - 1} more' if runs[1:] else ''}", "dim")
    yield from _columns(_HEADINGS, "dim")
    yield from _rows(rows)


def _rows(rows: Sequence[Row]) -> Iterator[Text]:
    for row in rows:
        source = wording.source_of(row.quotes[0]).removeprefix("paper ")
        in_code = f"{row.in_code} ({row.places[0]})" if row.places else row.in_code
        cells = (
            row.agreement,
            row.setting,
            f"{row.in_paper} ({source})",
            "; ".join(filter(None, (in_code, row.remark))),
        )
        yield from _columns(cells, _STYLES.get(row.agreement, ""))


def _columns(cells: Sequence[str], style: str) -> Iterator[Text]:
    columns = (
        textwrap.wrap(wording.printable(cell), width, break_long_words=False, break_on_hyphens=False)
        for cell, width in zip(cells, _WIDTHS, strict=True)
    )
    for parts in zip_longest(*columns, fillvalue=""):
        padded = "  ".join(part.ljust(width) for part, width in zip(parts, _WIDTHS, strict=True))
        yield line(f"    {padded}".rstrip(), style)
