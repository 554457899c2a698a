"""Takes out of a page's text what a person does not see."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy

from tieout.ingest.pages.doubts import doubtful_glyphs, is_speck, overlaps
from tieout.ingest.pages.drawing import Box, Drawing, Paint, spans_of
from tieout.ingest.pages.glyphs import UNKNOWN, Glyph, distinct, glyphs_of
from tieout.ingest.pages.picture import shares_seen, show_print, show_shapes

_SEEN = 0.6
_UNSEEN = 0.25
"""A glyph that shows a share of its ink between these two could be taken for another."""
_SCAN_SHARE = 0.6
"""Of the page. Text under so large a picture may be its OCR."""
_UNNAMED = re.compile("[\ufffd\ue000-\uf8ff\x00-\x08]")


@dataclass
class Hidden:
    """What was found on a page."""

    count: int = 0
    """Glyphs that do not show, or only in part."""
    is_ocr: bool = False
    """Most of the text is unseen and lies where a picture shows print. That text was kept."""
    pictured: list[Box] = field(default_factory=list)
    """Where a picture shows other print in place of a digit."""
    has_false_replacement: bool = False
    """The PDF's ActualText must be ignored, since it stands for hidden glyphs or gives other digits than they show."""


def remove_hidden(drawing: Drawing) -> Hidden:
    """A glyph that is partly hidden becomes U+FFFD."""
    doubtful = doubtful_glyphs(drawing)
    drawn = [glyph for glyph in doubtful if glyph.has_ink and not glyph.run.is_invisible and not is_speck(glyph)]
    shares = shares_seen(drawing, drawn) if drawn else {}
    shares |= dict.fromkeys(_outlined(drawing, doubtful), 1.0)
    unseen = [glyph for glyph in doubtful if shares.get(glyph, 0) < _UNSEEN and not _is_gap(glyph)]
    partial = [glyph for glyph, share in shares.items() if _UNSEEN <= share < _SEEN and glyph.text not in "-–—−_"]
    pictures = [paint for paint in drawing.paints if paint.picture_width]
    ocr = _ocr_layer(drawing, unseen, pictures)
    removed = [glyph for glyph in unseen if glyph not in ocr]
    changed = {glyph.order for glyph in removed + partial}
    found = Hidden(sum(not glyph.text.isspace() for glyph in unseen + partial), bool(ocr))
    found.has_false_replacement = _has_false_replacement(drawing, changed)
    covered = [glyph.box for glyph in removed if glyph.text.isdigit() and _is_under(glyph, pictures)]
    if covered:
        found.pictured = [box for box, shows in zip(covered, show_print(drawing, covered), strict=True) if shows]
    for glyph in removed:
        glyph.remove()
    for glyph in partial:
        glyph.read_as(UNKNOWN)
    return found


def _outlined(drawing: Drawing, doubtful: Sequence[Glyph]) -> list[Glyph]:
    """Browsers draw false bold as shapes, and lay the text invisibly over them."""
    invisible = [glyph for glyph in doubtful if glyph.run.is_invisible and glyph.has_ink]
    shapes = [paint.box for paint in drawing.paints if not paint.picture_width] if invisible else []
    boxes = numpy.array(shapes, float).reshape(-1, 4)
    extents = (boxes[:, 2:] - boxes[:, :2]).min(axis=1)
    over = [glyph for glyph in invisible if overlaps(numpy.array([glyph.box]), boxes[extents < 2 * glyph.size]).any()]
    return [glyph for glyph, shows in zip(over, show_shapes(drawing, over), strict=True) if shows] if over else []


def _is_gap(glyph: Glyph) -> bool:
    """A space that its font does not name, or a sign that no font on this machine can draw."""
    return not glyph.has_ink and not glyph.run.is_invisible and not (glyph.text.isascii() and glyph.text.isalnum())


def _is_under(glyph: Glyph, pictures: Sequence[Paint]) -> bool:
    x, y = (glyph.box[0] + glyph.box[2]) / 2, (glyph.box[1] + glyph.box[3]) / 2
    return any(p.order > glyph.order and p.box[0] < x < p.box[2] and p.box[1] < y < p.box[3] for p in pictures)


def _ocr_layer(drawing: Drawing, unseen: Sequence[Glyph], pictures: Sequence[Paint]) -> set[Glyph]:
    """OCR writes invisibly, or under the scan. Its words count only where the picture has print."""
    is_scan = share_of_page(pictures, drawing) >= _SCAN_SHARE
    layer = [glyph for glyph in unseen if glyph.run.is_invisible or (is_scan and _is_under(glyph, pictures))]
    if not layer or not drawing.paints:
        return set()
    total = sum(span.len for run in distinct(drawing.runs) for span in spans_of(run.text))
    if len(layer) <= total / 2:
        return set()
    words = _words(layer)
    printed = show_print(drawing, [_box(word) for word in words])
    kept = {glyph for word, shows in zip(words, printed, strict=True) if shows for glyph in word}
    return kept | {glyph for glyph in layer if glyph.text.isspace()} if kept else set()


def share_of_page(paints: Sequence[Paint], drawing: Drawing) -> float:
    """Their area, as a share of the page's."""
    areas = [max(0, x1 - x0) * max(0, y1 - y0) for x0, y0, x1, y1 in [drawing.box, *(paint.box for paint in paints)]]
    return sum(areas[1:]) / (areas[0] or 1)


def _words(glyphs: Sequence[Glyph]) -> list[list[Glyph]]:
    words: list[list[Glyph]] = []
    last = None
    for glyph in glyphs:
        if glyph.text.isspace():
            last = None
            continue
        if not last or abs(glyph.x - last.x) + abs(glyph.y - last.y) > 1.5 * glyph.size:
            words.append([])
        words[-1].append(last := glyph)
    return words


def _box(word: Sequence[Glyph]) -> Box:
    """OCR's fonts often have no shapes, and its places are rough."""
    xs, ys, reach = [glyph.x for glyph in word], [glyph.y for glyph in word], word[0].size * 0.6
    return min(xs) - reach, min(ys) - reach, max(xs) + reach, max(ys) + reach


def _has_false_replacement(drawing: Drawing, changed: set[int]) -> bool:
    for text, runs in drawing.replacements:
        if changed.intersection(run.order for run in runs):
            return True
        if text and not re.search("[0-9]", text):
            continue
        drawn = "".join(glyph.text for glyph in glyphs_of(runs))
        if not _UNNAMED.search(drawn) and re.findall("[0-9]", text) != re.findall("[0-9]", drawn):
            return True
    return False
