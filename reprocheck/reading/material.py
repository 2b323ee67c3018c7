"""One paper's pinned PDFs, code and audit, each parsed when it is first needed."""

from dataclasses import dataclass, replace
from functools import cached_property

from reprocheck.paper import Document
from reprocheck.paper.layout.facsimile import Facsimile
from reprocheck.pipeline.cited import CitedFiles
from reprocheck.pipeline.gate import Gate
from reprocheck.records import Audit, InputError
from reprocheck.repo import Codebase
from reprocheck.triage.workspace.cache import CachedInputs


@dataclass(frozen=True)
class Volume:
    """The paper, or the supplement of that number."""

    document: Document
    facsimile: Facsimile
    supplement: int | None

    @cached_property
    def pages(self) -> list[int]:
        """Those on which something was read."""
        boxes = (box for sentence in self.document.sentences for box in sentence.boxes)
        return sorted({box.page for box in boxes} | {cell.box.page for cell in self.document.cells})

    def place(self, page: int) -> str:
        return f"supplement {self.supplement}, p. {page}" if self.supplement else f"p. {page}"


@dataclass(frozen=True)
class Material:
    cached: CachedInputs
    audit: Audit

    @cached_property
    def _paper_gate(self) -> Gate:
        return self.cached.paper_gate()

    @cached_property
    def gate(self) -> Gate:
        return replace(self._paper_gate, files=CitedFiles(self.code))

    @cached_property
    def code(self) -> Codebase:
        if self.cached.snapshot is None:
            raise InputError("this paper's repository was not read; go on to the next paper")
        return Codebase(self.cached.snapshot)

    @cached_property
    def volumes(self) -> list[Volume]:
        """The paper first."""
        gate, pdf = self._paper_gate, self.cached.pdf
        if gate.document is None or pdf is None:
            raise InputError("this paper's PDF was not read; go on to the next paper")
        supplements = ((document, self.cached.supplements[n], n) for n, document in gate.supplements.items())
        parts = ((gate.document, pdf, None), *supplements)
        return [Volume(document, Facsimile(pinned.path.read_bytes()), number) for document, pinned, number in parts]

    def volume(self, supplement: int | None) -> Volume:
        found = next((volume for volume in self.volumes if volume.supplement == (supplement or None)), None)
        if found is None:
            raise InputError(f"there is no supplement {supplement}; the outline that comes with the targets lists them")
        return found
