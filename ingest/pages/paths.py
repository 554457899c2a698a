"""Tells the paths that are only rectangles, as a table's bands and cells are, from other shapes."""

from typing import Any

from pymupdf import mupdf

_MOST_BYTES = 400
"""A longer path is a drawing, and is not worth walking."""


def rectangles(path: Any, matrix: Any) -> list[Any]:
    """The upright `fz_rect`s that make up the path. Empty if it has any other shape."""
    is_upright = matrix.b == matrix.c == 0 or matrix.a == matrix.d == 0
    if not is_upright or mupdf.ll_fz_packed_path_size(path) > _MOST_BYTES:
        return []
    _WALKER.outlines, _WALKER.is_curved = [], False
    mupdf.ll_fz_walk_path(path, _WALKER.m_internal, _WALKER.m_internal)
    outlines = [points for points in _WALKER.outlines if len(points) > 1]
    if _WALKER.is_curved or not all(map(_is_rectangle, outlines)):
        return []
    return [mupdf.ll_fz_transform_rect(mupdf.ll_fz_make_rect(*min(each), *max(each)), matrix) for each in outlines]


def _is_rectangle(points: list[tuple[float, float]]) -> bool:
    (left, top), (right, bottom) = points[0], points[min(2, len(points) - 1)]
    is_closed = len(points) == 4 or points[4:] == points[:1]
    return is_closed and set(points[1:4:2]) == {(left, bottom), (right, top)}


class _Walker(mupdf.FzPathWalker2):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        for name in ("moveto", "lineto", "curveto", "closepath"):
            getattr(self, f"use_virtual_{name}")()
        self.outlines: list[list[tuple[float, float]]] = []
        self.is_curved = False

    def moveto(self, _: Any, x: float, y: float) -> None:
        self.outlines.append([(x, y)])

    def lineto(self, _: Any, x: float, y: float) -> None:
        if self.outlines:
            self.outlines[-1].append((x, y))

    def curveto(self, *points: Any) -> None:
        self.is_curved = True

    def closepath(self, _: Any) -> None:
        pass


_WALKER = _Walker()
