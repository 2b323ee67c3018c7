"""Stacks each page's lines into blocks."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from reprocheck.cues import Cues
from reprocheck.paper.layout.blocks import BULLET, NOTE_MARK, SECTION_NUMBER, Block, BlockKind, BodyStyle, same_size
from reprocheck.paper.layout.lines import Line
from reprocheck.paper.layout.order import in_reading_order

_CUES = Cues("paper/layout")


def read_blocks(lines: Sequence[Line]) -> list[Block]:
    """Every block but the fragments, in reading order."""
    if not lines:
        return []
    body = BodyStyle.of(lines)
    blocks: list[Block] = []
    for _, on_page in groupby(lines, key=lambda line: line.page):
        stacks = _stack(list(on_page), body)
        found = [Block(tuple(part), body) for stack in stacks for part in _split_paragraphs(stack)]
        blocks += in_reading_order([b for b in found if b.kind is not BlockKind.FRAGMENT and not _is_label(b, found)])
    return blocks


def _is_label(block: Block, page: Sequence[Block]) -> bool:
    """Whether what is set like a heading heads a table's column, since it has fragments beside it or beneath it."""
    if block.kind is not BlockKind.HEADING or block.is_large or _CUES.is_all_of("never_a_label", block.text):
        return False
    if SECTION_NUMBER.match(block.text) and block.size > 0.95 * block.body.size:
        return False
    beside = (
        other
        for other in page
        if other is not block and abs(other.top - block.top) < 2
        if max(other.left - block.right, block.left - other.right) < 0.3 * block.body.width
    )
    beneath = (other for other in page if other.top > block.top and other.shares_column_with(block))
    following = min(beneath, key=lambda other: other.top, default=block)
    return following.kind is BlockKind.FRAGMENT or any(
        other.kind in (BlockKind.FRAGMENT, BlockKind.HEADING) for other in beside
    )


def _stack(lines: list[Line], body: BodyStyle) -> list[list[Line]]:
    stacks: list[list[Line]] = []
    for line in lines:
        # Only the latest few can be open: more than one when the file draws its columns row by row.
        above = next((stack for stack in reversed(stacks[-6:]) if _is_next_line(stack[-1], line, body)), None)
        if above:
            above.append(line)
        else:
            stacks.append([line])
    return stacks


def _is_next_line(above: Line, line: Line, body: BodyStyle) -> bool:
    # Titles are set more loosely than text.
    loosest = max(1.25 * body.leading / body.size, 1.6 if line.size > 1.4 * body.size else 1.45)
    return (
        0.5 * line.size < line.baseline - above.baseline < loosest * line.size
        and (same_size(above.size, line.size) or _is_rest_of_link(above, line))
        and line.left < above.right
        and above.left < line.right
    )


def _is_rest_of_link(above: Line, line: Line) -> bool:
    """Whether a line carries on a link from the one above, in a slightly different size, as a fixed-width font has."""
    return abs(above.size - line.size) < 0.15 * line.size and above.text[-1] != "." and "/" in line.words[0].text


def _split_paragraphs(stack: list[Line]) -> Iterator[list[Line]]:
    right = max(line.right for line in stack)
    paragraph = stack[:1]
    for above, line in pairwise(stack):
        if _starts_paragraph(above, line, right):
            yield paragraph
            paragraph = []
        paragraph.append(line)
    yield paragraph


def _starts_paragraph(above: Line, line: Line, right: float) -> bool:
    first = line.words[0]
    if BULLET.match(first.text) or (NOTE_MARK.match(first.text) and first.text[0] not in "∗*§"):
        return True
    if first.text in ("-", "–") and above.text.endswith((".", ":")):
        return True
    if above.bold and line.bold:
        return bool(SECTION_NUMBER.match(line.text) and SECTION_NUMBER.match(above.text))
    if first.text[0].islower() or above.text.endswith(("-", ",", "/")):
        return False
    is_centred = abs((above.left - line.left) + (above.right - line.right)) < 2 and abs(above.left - line.left) > 2
    had_room = right - above.right > first.right - first.left + 2 * line.size
    changes_weight = above.bold != line.bold and (above.bold or above.text.endswith("."))
    return (
        changes_weight or (had_room and not is_centred) or bool(NOTE_MARK.match(first.text) and above.text[-1] == ".")
    )
