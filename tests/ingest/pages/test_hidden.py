"""Text that a person does not see is not read, and text that only looks suspect is."""

import pymupdf
import pytest
from page_making import CELL, LABEL, add_form, add_resource, add_stream, make_page, picture, reopened, text, words

from tieout.ingest.pages import see
from tieout.ingest.pages.drawing import Drawing
from tieout.ingest.pages.pdf import open_pdf

OLD, NEW = text("1.52"), text("1.25")
STRIPS = "".join(f"195 {195 + at / 2} 40 1 re f " for at in range(32))
OVAL = "180 203 m 180 230 250 230 250 203 c 250 176 180 176 180 203 c"
RING = "180 150 150 100 re 190 190 50 25 re"

HIDDEN = {
    "white": f"1 g {OLD}",
    "nearly white": f"0.98 g {OLD}",
    "white in CMYK": f"0 0 0 0 k {OLD}",
    "white outline": f"1 G 1 Tr {OLD}",
    "black on black": f"{CELL} re f {OLD}",
    "red on red": f"1 0 0 rg {CELL} re f {OLD}",
    "black on a black oval": f"{OVAL} f {OLD}",
    "black on a black picture": f"{picture(0)} {OLD}",
    "black on a dark shading": f"q {CELL} re W n /Dark sh Q {OLD}",
    "white in the hole of a dark ring": f"{RING} f* 1 g {OLD}",
    "white on a white box on a dark band": f"180 180 90 50 re f 1 g {CELL} re f {OLD}",
    "invisible": f"3 Tr {OLD}",
    "invisible on a band": f"0.8 g {CELL} re f 3 Tr {OLD}",
    "only a clip": f"7 Tr {OLD}",
    "transparent": f"/Clear gs {OLD}",
    "nearly transparent": f"/Faint gs {OLD}",
    "blended away": f"/Lighten gs 1 g {CELL} re f 0 g {OLD}",
    "tiny": text("1.52", size=0.3),
    "squeezed": f"0.5 Tz {OLD}",
    "clipped": f"0 0 10 10 re W n {OLD}",
    "clipped by a ring": f"{RING} W* n {OLD}",
    "clipped by a triangle": f"150 150 m 300 150 l 300 230 l W n {OLD}",
    "off the page": text("1.52", x=450),
    "under a white box": f"{OLD} 1 g {CELL} re f",
    "under a black box": f"{OLD} {CELL} re f",
    "under an oval": f"{OLD} 1 g {OVAL} f",
    "under a thick line": f"{OLD} 1 G 16 w 195 203 m 235 203 l S",
    "under thin strips": f"{OLD} 1 g {STRIPS}",
    "under a picture": f"{OLD} {picture(255)}",
    "under a shading": f"{OLD} {CELL} re W n /Light sh",
    "under a white square of a font": f"{OLD} 1 g {text('n', 190, 190, 60, 'Z')}",
}
SHOWN = {
    "plain": NEW,
    "grey": f"0.7 g {NEW}",
    "white on a dark band": f"{CELL} re f 1 g {NEW}",
    "white on a dark oval": f"{OVAL} f 1 g {NEW}",
    "white on a dark picture": f"{picture(40)} 1 g {NEW}",
    "white on a dark shading": f"q {CELL} re W n /Dark sh Q 1 g {NEW}",
    "white with a black outline": f"1 g 0 G 0.4 w 2 Tr {NEW}",
    "outlined": f"0.4 w 1 Tr {NEW}",
    "filled with a shading": f"7 Tr {NEW} /Dark sh",
    "on a light picture": f"{picture(230)} {NEW}",
    "highlighted": f"{NEW} /Multiply gs 1 1 0 rg {CELL} re f",
    "under a dark watermark": f"{NEW} 0.5 g {text('W', 190, 190, 60)}",
    "under a veil": f"{NEW} /Half gs 1 g {CELL} re f",
    "in a frame that is drawn later": f"{NEW} {RING} f*",
    "in an oval clip": f"{OVAL} W n {NEW}",
    "underlined": f"{NEW} 195 199 40 0.8 re f",
    "with its feet cut off": f"195 200.3 40 16 re W n {NEW}",
    "over a corrected figure": f"{OLD} 1 g {CELL} re f 0 g {NEW}",
    "over a white figure": f"1 g {OLD} 0 g {NEW}",
    "under an invisible figure": f"{NEW} 3 Tr {OLD}",
    "under a clipped figure": f"{NEW} {RING} W* n {OLD}",
    "corrected on a dark oval": f"{OVAL} f 1 g {OLD} 0 g {OVAL} f 1 g {NEW}",
    "beside a clipped figure in its run": f"195 195 27 16 re W n {text('1.25   1.52')}",
    "replaced in the text layer": f"/Span <</ActualText (1.52)>> BDC {NEW} EMC",
    "beside a hidden replacement": f"{NEW} 1 g /Span <</ActualText (1.52)>> BDC {text('1.52', 300)} EMC",
}


def figures(page):
    return [word for word in words(page) if not word.isalpha()]


@pytest.mark.parametrize("content", HIDDEN.values(), ids=HIDDEN)
def test_hidden_text_is_not_read(content):
    page = make_page(content)
    assert figures(page) == []
    assert not any(map(str.isdigit, see(page).rough_text + see(page).text))


@pytest.mark.parametrize("content", SHOWN.values(), ids=SHOWN)
def test_text_that_shows_is_read(content):
    assert figures(make_page(content)) == ["1.25"]


@pytest.mark.parametrize("rotation", [90, 180, 270])
def test_a_rotated_and_cropped_page_hides_the_same_text(rotation):
    page = make_page(f"{SHOWN['corrected on a dark oval']} 0 g {text('7.77', 360)}")
    page.set_cropbox(pymupdf.Rect(20, 30, 350, 280))
    page.set_rotation(rotation)
    assert words(page) == ["1.25"]


def test_a_digit_that_is_half_covered_is_unknown():
    assert words(make_page(f"{text('1.28')} 1 g 216.7 195 9 16 re f")) == ["1.2\ufffd"]


def test_text_in_a_transparent_group_is_not_read():
    page = make_page("/Clear gs /X Do")
    assert words(add_resource(page, "XObject/X", f"{add_form(page, OLD, '/Group <</S/Transparency>>')} 0 R")) == []


def test_text_that_a_soft_mask_hides_is_not_read():
    page = make_page(f"/Masked gs {NEW} {text('1.52', 300)}")
    mask = add_form(page, f"1 g {CELL} re f", "/Group <</S/Transparency/CS/DeviceGray>>")
    assert words(add_resource(page, "ExtGState/Masked", f"<</SMask <</S/Luminosity/G {mask} 0 R>> >>")) == ["1.25"]


def test_text_under_a_pattern_is_not_read():
    page = make_page(f"{OLD} /Pattern cs /P scn {CELL} re f")
    tile = "<</PatternType 1/PaintType 1/TilingType 1/BBox[0 0 4 4]/XStep 4/YStep 4/Resources<<>> >>"
    assert words(add_resource(page, "Pattern/P", f"{add_stream(page.parent, tile, '1 g 0 0 4 4 re f')} 0 R")) == []


@pytest.mark.parametrize("is_on", [False, True])
@pytest.mark.parametrize("member", ["", "/OCGs[{} 0 R]", "/VE[/Or {} 0 R {} 0 R]", "/VE[/And {} 0 R [/Not {} 0 R]]"])
def test_a_layer_is_read_only_when_it_is_on(is_on, member, tmp_path):
    page = make_page(f"/OC /L BDC {NEW} EMC")
    layer, other = page.parent.add_ocg("Draft", on=is_on), page.parent.add_ocg("Other", on=False)
    if member:
        page.parent.update_object(group := page.parent.get_new_xref(), f"<</Type/OCMD{member.format(layer, other)}>>")
    add_resource(page, "Properties/L", f"{group if member else layer} 0 R").parent.save(tmp_path / "a.pdf")
    with open_pdf(tmp_path / "a.pdf") as document:
        assert ("1.25" in see(document[0]).text) == is_on


def test_an_annotation_hides_what_it_covers_and_its_own_text_is_read():
    page = make_page(OLD)
    page.add_freetext_annot((195, 88, 240, 106), "1.25", fontsize=10, fill_color=(1, 1, 1))
    assert words(page) == ["1.25"]


def test_a_hidden_annotation_and_a_closed_note_are_not_read():
    page = make_page(NEW)
    page.add_freetext_annot((195, 88, 240, 106), "1.52", fill_color=(1, 1, 1)).set_flags(pymupdf.PDF_ANNOT_IS_HIDDEN)
    page.add_text_annot((300, 30), "It was 1.52")
    assert words(page) == ["1.25"]


@pytest.mark.parametrize("has_appearance", [True, False])
def test_a_form_field_is_read(has_appearance):
    page, field = make_page(""), pymupdf.Widget()
    field.field_type, field.field_name, field.field_value = pymupdf.PDF_WIDGET_TYPE_TEXT, "eps", "1.25"
    field.rect, field.text_fontsize = pymupdf.Rect(195, 88, 240, 106), 10
    xref = page.add_widget(field).xref
    if not has_appearance:
        page.parent.xref_set_key(xref, "AP", "null")
    assert words(page) == ["1.25"]


def test_a_picture_that_is_pasted_over_a_figure_leaves_it_unknown():
    page = make_page(OLD)
    page.insert_image((195, 89, 235, 105), pixmap=make_page(NEW).get_pixmap(dpi=300, clip=(195, 89, 235, 105)))
    assert set(words(page)) == {"\ufffd"}
    assert see(page).has_pictured_figure
    assert not see(make_page(HIDDEN["under a picture"])).has_pictured_figure


@pytest.mark.parametrize(("laid_over", "read"), [("1.28", "1.28"), ("1.23", "1.2")])
def test_invisible_text_is_read_over_shapes_that_show_the_same(laid_over, read):
    drawn = make_page(text("1.28"), label="").get_svg_image(text_as_path=True)
    page = make_page(f"3 Tr {text(laid_over)}")
    page.show_pdf_page(page.rect, pymupdf.open("pdf", pymupdf.open("svg", drawn.encode()).convert_to_pdf()))
    assert words(page) == [read]


@pytest.mark.parametrize("mode", ["3 Tr", "0 Tr"], ids=["invisible", "under the scan"])
def test_a_scans_ocr_layer_is_read_as_ocr_where_the_scan_has_print(mode):
    page = make_page(f"{mode} {text(LABEL, 40)} {NEW} {text('9.99', 300, 60)}", label="")
    page.insert_image(page.rect, pixmap=make_page(NEW).get_pixmap(dpi=100))
    assert (words(page), see(page).text_layer) == (["1.25"], "scanned")


def test_invisible_text_over_a_picture_does_not_make_a_typeset_page_a_scan():
    page = make_page(f"3 Tr {OLD}")
    page.insert_image(page.rect, pixmap=make_page(NEW, label="").get_pixmap(dpi=100), overlay=False)
    assert (words(page), see(page).text_layer) == ([], "sound")


@pytest.mark.parametrize("name", ["plain", "white on a dark band", "underlined"])
def test_a_page_whose_text_is_not_in_doubt_is_not_drawn(name, monkeypatch):
    monkeypatch.delattr(Drawing, "pixels")
    assert words(reopened(make_page(SHOWN[name]))) == ["1.25"]


ODD_SCALES = ["0 0 0 0", "0 0 0 1", "1 0 0 -1", "1 1 1 1", "9999999 0 0 9999999", "0.000001 0 0 99999", "1 0 900 1"]


@pytest.mark.parametrize("scale", ODD_SCALES)
@pytest.mark.parametrize("times", [1, 8])
def test_text_of_any_size_and_shape_is_read_or_left_out(scale, times):
    odd = f"{scale} 0 0 cm " * times
    paints = ("", "1 g", "3 Tr", "7 Tr", "/Pale gs", f"{OVAL} f 3 Tr")
    page = make_page("".join(f"q {odd} {paint} {text('7-7', 0, 0)} {text('7')} Q " for paint in paints) + "Q Q EMC")
    assert "Earnings" in see(page).text
    assert all(word.text for word in see(page).words)
