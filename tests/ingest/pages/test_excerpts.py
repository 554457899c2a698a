"""The pages that go to an LLM show what a person sees, hold nothing else, and fit in a request."""

import numpy
import pymupdf
import pytest
from page_making import CELL, LABEL, add_resource, make_page, map_characters, reopened, text

from tieout.ingest.pages.excerpts import MOST_BYTES, MOST_PICTURE_BYTES, as_pdf, as_pictures, as_text

OLD, NEW = text("1.52", 300), text("1.25")


def in_a_layer_that_is_off(content):
    page = make_page(f"{NEW} /OC /L BDC {content} EMC")
    return add_resource(page, "Properties/L", f"{page.parent.add_ocg('Draft', on=False)} 0 R")


def annotated(flags):
    page = make_page(NEW)
    page.add_freetext_annot((295, 88, 340, 106), "1.52", fontsize=10).set_flags(flags)
    page.add_text_annot((300, 30), "It was 1.52")
    return page


MISLEADING = {
    "white": lambda: make_page(f"{NEW} 1 g {OLD}"),
    "covered": lambda: make_page(f"{text('1.52')} 1 g {CELL} re f 0 g {NEW}"),
    "clipped": lambda: make_page(f"{NEW} 0 0 9 9 re W n {OLD}"),
    "off the page": lambda: make_page(NEW + text("1.52", 900)),
    "replaced": lambda: make_page(f"/Span <</ActualText (1.52)>> BDC {NEW} EMC"),
    "text in a layer": lambda: in_a_layer_that_is_off(OLD),
    "a box in a layer": lambda: in_a_layer_that_is_off(f"{CELL} re f"),
    "a hidden annotation": lambda: annotated(pymupdf.PDF_ANNOT_IS_HIDDEN),
}


def held_text(page):
    return page.get_text(flags=0, clip=pymupdf.INFINITE_RECT())


def unlikeness(page, other):
    """The most that a small patch of the two differs, from 0 to 255."""
    one, two = (numpy.frombuffer(each.get_pixmap(colorspace="gray").samples, "u1") for each in (page, other))
    return numpy.abs((one.astype(int) - two).reshape(30, 10, 40, 10).mean(axis=(1, 3))).max()


@pytest.mark.parametrize("make", MISLEADING.values(), ids=MISLEADING)
def test_an_excerpt_holds_no_hidden_text_and_looks_as_its_page_does(make):
    page = reopened(make())
    [sent] = pymupdf.open(stream=as_pdf([page]))
    assert "1.52" not in held_text(sent) and not list(sent.annots())
    assert unlikeness(page, sent) < 25
    assert as_text(page).split() == [*LABEL.split(), "1.25"]


def test_an_excerpt_has_no_misnamed_minus_sign():
    page = reopened(map_characters(make_page(text("-0.41")), {"-": "2"}))
    assert "20.41" not in held_text(pymupdf.open(stream=as_pdf([page]))[0])
    assert as_text(page).endswith(" -0.41")


def test_an_excerpt_keeps_its_text_and_what_annotations_and_fields_show():
    page, field = annotated(0), pymupdf.Widget()
    field.field_type, field.field_name, field.field_value = pymupdf.PDF_WIDGET_TYPE_TEXT, "year", "2024"
    field.rect, field.text_fontsize = pymupdf.Rect(195, 188, 240, 206), 10
    page.add_widget(field)
    page = reopened(page)
    for sent in pymupdf.open(stream=as_pdf([page, page])):
        assert sorted(held_text(sent).split()) == sorted([*LABEL.split(), "1.25", "1.52", "2024"])


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize("turn", ["", "0 1 -1 0 300 -20 cm"])
def test_a_turned_pages_text_is_in_order_and_keeps_its_columns(rotation, turn):
    rows = [text("1.25", 250), text("7.50", 250, 180), text("Net sales", 40, 180), text("0.94"), text("Per share", 40)]
    page = make_page(turn + "".join(rows), label="")
    page.set_rotation(rotation)
    first, second = as_text(page).splitlines()
    assert (first.split(), second.split()) == (["Per", "share", "0.94", "1.25"], ["Net", "sales", "7.50"])
    assert first.index("1.25") == second.index("7.50")


@pytest.fixture(scope="module")
def scans():
    """Noise, which no format can make small."""
    document, chance = pymupdf.open(), numpy.random.default_rng(0)
    for _ in range(4):
        page = document.new_page()
        noise = pymupdf.Pixmap(pymupdf.csRGB, 1100, 1500, chance.bytes(1100 * 1500 * 3), False)
        page.insert_image(page.rect, pixmap=noise)
    return list(document)


def test_scanned_pages_fit_in_a_request_as_pictures(scans):
    sizes = [len(data) for _, data in as_pictures(scans)]
    assert len(sizes) == 4 and sum(sizes) <= MOST_BYTES and max(sizes) <= MOST_PICTURE_BYTES


def test_scanned_pages_fit_in_a_request_as_a_pdf(scans):
    data = as_pdf(scans)
    assert len(data) <= MOST_BYTES and len(pymupdf.open(stream=data)) == 4


def test_print_goes_as_a_png():
    assert [kind for kind, _ in as_pictures([make_page(NEW)])] == ["image/png"]
