"""Reads the lines that an audit cites, in the repository or in a rerun's results."""

from dataclasses import dataclass

from reprocheck.records import RERUN, Citation, Location, Step
from reprocheck.repo import Codebase, ir

_LONGEST_EXCERPT = 200


@dataclass(frozen=True)
class CitedFiles:
    repository: Codebase
    rerun: Codebase | None = None

    def lines(self, at: ir.Site | Location) -> list[str]:
        """Empty if the file has no such lines."""
        codebase, path = self.repository, at.path
        if self.rerun and path.startswith(RERUN):
            codebase, path = self.rerun, path.removeprefix(RERUN)
        if path not in codebase.paths.files or (at.cell is not None and at.cell not in codebase.cells(path)):
            return []
        return codebase.lines(ir.Site(path, at.line, at.end_line, at.cell))

    def excerpt(self, at: ir.Site | Location) -> str:
        return next(iter(self.lines(at)), "").strip()[:_LONGEST_EXCERPT]

    def step(self, at: ir.Site, note: str) -> Step:
        return Step(location=at.location(), note=note, code=self.excerpt(at))

    def citation(self, at: ir.Site | Location) -> Citation:
        return Citation(path=at.path, line=at.line, end_line=at.end_line, cell=at.cell, code=self.excerpt(at))
