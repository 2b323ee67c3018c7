"""The page of one paper, with its pictures and its JSON."""

import base64
import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from reprocheck.paper.layout.crops import Crop, Cropper
from reprocheck.publish.site import templates
from reprocheck.publish.site.edition import Edition
from reprocheck.publish.site.excerpts import excerpt
from reprocheck.publish.site.redaction import redacted_audit
from reprocheck.records import Audit, Quote

# However many findings there are, the pictures never add up to the paper.
_MOST_CROPS = 24


@dataclass(frozen=True)
class PinnedFiles:
    """The pinned PDFs, and a way to read the pinned files. Without them a page still shows the audit's own quotes."""

    pdf: bytes | None = None
    read: Callable[[str], bytes | None] = lambda path: None
    supplements: Mapping[int, bytes | None] = field(default_factory=dict)


@dataclass
class Figures:
    """Crops the quotes of one paper. `files` gathers the pictures, unless they are `inline`."""

    pinned: PinnedFiles
    is_inline: bool
    files: dict[str, bytes] = field(default_factory=dict)

    def __post_init__(self) -> None:
        pdfs = ((None, self.pinned.pdf), *self.pinned.supplements.items())
        self._croppers = {supplement: Cropper(pdf) for supplement, pdf in pdfs if pdf}
        self._made: dict[Quote, list[tuple[Crop, str]]] = {}

    def of(self, quote: Quote) -> list[tuple[Crop, str]]:
        cropper = self._croppers.get(quote.supplement)
        if quote not in self._made and quote.boxes and cropper and len(self._made) < _MOST_CROPS:
            self._made[quote] = [(crop, self._address(crop)) for crop in cropper.crops(quote.boxes)]
        return self._made.get(quote, [])

    def _address(self, crop: Crop) -> str:
        if self.is_inline:
            return _embedded("image/png", crop.png)
        name = f"{hashlib.sha256(crop.png).hexdigest()[:12]}.png"
        self.files[name] = crop.png
        return name


def paper_files(edition: Edition | None, pinned: PinnedFiles, **context: object) -> dict[str, bytes]:
    """The files of the paper's folder on a site. With no `edition`, the paper has no audit."""
    figures = Figures(pinned, is_inline=False)
    page = _page(edition, pinned, figures, json_address="audit.json", **context)
    return {"index.html": page, **figures.files, **({"audit.json": _json(edition)} if edition else {})}


def standalone(audit: Audit, pinned: PinnedFiles, references: Sequence[str]) -> str:
    edition = Edition(redacted_audit(audit, references))
    context = {"site": None, "row": None, "root": None, "json_address": _embedded("application/json", _json(edition))}
    return _page(edition, pinned, Figures(pinned, is_inline=True), **context).decode()


def _page(edition: Edition | None, pinned: PinnedFiles, figures: Figures, **context: object) -> bytes:
    excerpts = {"excerpt": partial(excerpt, read=pinned.read), "cited_line": partial(excerpt, read=PinnedFiles().read)}
    return templates.render("paper", edition=edition, figures=figures, **excerpts, **context)


def _json(edition: Edition) -> bytes:
    return edition.audit.model_dump_json(indent=1).encode()


def _embedded(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"
