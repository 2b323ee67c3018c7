"""Picks the straight lines, such as a table's rules, out of what a page draws."""

from collections.abc import Iterable, Iterator
from typing import Any

from reprocheck.paper.layout.page import Stroke

_THICKEST = 2.6
_WHITE = (1.0, 1.0, 1.0)


def read_strokes(paths: Iterable[dict[str, Any]]) -> Iterator[Stroke]:
    """Takes PyMuPDF's paths. A line may be drawn as a line, as a thin filled rectangle or as the side of a frame."""
    for path in paths:
        is_outlined = "s" in path["type"] and path.get("color") != _WHITE
        if _is_thin(whole := _between(*path["rect"])):
            if is_outlined or path.get("fill") != _WHITE:
                yield whole
            continue
        for kind, *shape in path["items"]:
            if kind == "l" and is_outlined and _is_thin(line := _between(*shape[0], *shape[1])):
                yield line
            elif kind == "re" and _is_thin(frame := _between(*shape[0])):
                yield frame
            elif kind == "re" and is_outlined:
                yield from (frame._replace(bottom=frame.top), frame._replace(top=frame.bottom))
                yield from (frame._replace(right=frame.left), frame._replace(left=frame.right))


def _between(x0: float, y0: float, x1: float, y1: float) -> Stroke:
    return Stroke(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))


def _is_thin(stroke: Stroke) -> bool:
    thickness, length = sorted((stroke.right - stroke.left, stroke.bottom - stroke.top))
    return thickness < _THICKEST < length
