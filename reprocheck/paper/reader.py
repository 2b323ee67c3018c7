"""Runs the stages that turn a PDF into a document."""

from pathlib import Path

from reprocheck.paper.claims.code_links import find_code_links
from reprocheck.paper.claims.dataset_names import find_dataset_names
from reprocheck.paper.claims.names import find_method_names
from reprocheck.paper.layout import identity
from reprocheck.paper.layout.document import Document
from reprocheck.paper.layout.furniture import running_heads, without_line_numbers
from reprocheck.paper.layout.lines import read_lines
from reprocheck.paper.layout.outline import Outline
from reprocheck.paper.layout.paragraphs import join_paragraphs
from reprocheck.paper.layout.printed import Printed
from reprocheck.paper.layout.sentences import quote_of
from reprocheck.paper.layout.spelling import Speller
from reprocheck.paper.layout.stacking import read_blocks
from reprocheck.paper.layout.tables import read_sheets, read_tables
from reprocheck.records import InputError


def read_pdf(path: Path) -> Document:
    """Read as much of a paper as can be read. Raises `InputError` when that is nothing."""
    # PyMuPDF is slow to import, and a scan of code alone has no use for it.
    from reprocheck.paper.layout import pdf

    source = pdf.load(path)
    printed = [line for page in source.pages for line in read_lines(without_line_numbers(page))]
    heads = running_heads(printed, source.pages)
    lines = [line for line in printed if line not in heads]
    blocks = read_blocks(lines)
    speller = Speller(lines)

    title_block = identity.find_title_block(blocks, source.metadata_title)
    title = identity.title_text(title_block, speller, source.metadata_title) if title_block else None
    outline = Outline(join_paragraphs(blocks), speller, title_block)
    if not outline.sentences:
        raise InputError(f"{path} has no sentences that can be read: give the paper itself, with its text layer")
    method_names = find_method_names(title, outline.sentences)
    own_code_url, code_urls = find_code_links(outline.sentences, title, method_names)

    sheets = list(read_sheets(source.pages, printed, heads))
    on_paper = Printed(printed, ((sheet.rotation, line) for sheet in sheets if sheet.rotation for line in sheet.lines))
    cells, unread_tables = read_tables(sheets, on_paper)

    first_page = [*source.pages[0].stamps, *(line.text for line in printed if line.page == 1)]
    return Document(
        title=title,
        title_quote=quote_of(speller.tokens(title_block.lines)) if title_block else None,
        doi=identity.find_doi(first_page, outline.sentences),
        arxiv=identity.find_arxiv(first_page),
        code_urls=code_urls,
        own_code_url=own_code_url,
        method_names=method_names,
        dataset_names=find_dataset_names(outline.sentences, cells, method_names),
        sections=tuple(outline.sections),
        sentences=tuple(outline.sentences),
        cells=cells,
        printed=on_paper,
        not_checked=source.not_checked,
        unread_tables=unread_tables,
    )
