"""Rejoins paragraphs that a column, a page, a footnote or a figure has cut in two."""

from collections.abc import Iterator, Sequence

from reprocheck.paper.layout.blocks import BULLET, FINISHED, Block, BlockKind, same_size


def join_paragraphs(blocks: Sequence[Block]) -> Iterator[list[Block]]:
    """Each paragraph as its blocks. Whatever interrupted a paragraph comes after it."""
    taken: set[int] = set()
    for start in range(len(blocks)):
        if start in taken:
            continue
        chain = [start]
        while (following := _continuation(blocks, chain[-1], taken)) is not None:
            chain.append(following)
            taken.add(following)
        yield [blocks[index] for index in chain]


def _continuation(blocks: Sequence[Block], index: int, taken: set[int]) -> int | None:
    block = blocks[index]
    if block.kind is not BlockKind.PROSE or not _breaks_off(block):
        return None
    passed_caption = False
    for position in range(index + 1, len(blocks)):
        other = blocks[position]
        if other.page > block.page + 2:
            break
        passed_caption |= other.kind is BlockKind.CAPTION
        if other.kind is BlockKind.HEADING and not passed_caption and other.page == block.page:
            break
        if other.kind is not BlockKind.PROSE or position in taken or not same_size(other.size, block.size):
            continue
        if _is_past_formula(block, other) and not passed_caption:
            break
        if _resumes(other, after=blocks[position - 1]):
            return position
        if len(other.lines) > 2:
            break
    return None


def _breaks_off(block: Block) -> bool:
    """Whether it stops in mid-sentence for want of room."""
    last = block.lines[-1]
    is_full = last.width > 0.75 * min(block.body.width, block.right - block.left) and len(last.words) > 2
    is_wide = len(block.lines) > 1 or last.width > 0.75 * block.body.width
    return is_full and is_wide and (not FINISHED.search(last.text) or last.text.endswith(("al.", "e.g.", "i.e.")))


def _is_past_formula(block: Block, other: Block) -> bool:
    """Whether a gap in the column, as a displayed formula leaves, lies between two blocks."""
    return block.shares_column_with(other) and other.top - block.bottom > 1.2 * block.body.leading


def _resumes(block: Block, after: Block) -> bool:
    first = block.lines[0]
    if first.text[0].islower():
        return True
    is_indented = first.left > block.left + 0.5 * block.size
    is_full = first.width > 0.75 * block.body.width
    starts_afresh = is_indented or first.words[0].bold or BULLET.match(first.text) or after.kind is BlockKind.HEADING
    return not starts_afresh and (is_full or first.text.endswith("."))
