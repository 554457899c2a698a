"""Values that only OCR can read."""

import pymupdf
import pytest
from sql.documents.pages import form, pdf

from tieout import verify
from tieout.ingest.pages import ocr

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not ocr.is_installed(), reason="needs the ocr extra")]


def test_a_figure_that_ocr_is_sure_of_mends_a_value(tmp_path):
    page = pymupdf.open(stream=pdf(form(("Tax", "3.51"), ("Total", "62.00"))))[0]
    page.get_pixmap(dpi=220, clip=(0, 40, 330, 130)).save(path := tmp_path / "a.png")
    result = verify(path, {"tax": 0.69, "total": 62}, repair=True)
    assert (result.status, result.data) == ("repaired", {"tax": 3.51, "total": 62})


def test_labels_that_are_drawn_as_curves_are_read_beside_the_pages_own_text(tmp_path):
    small_print = ["Please keep this page with your records, since we shall ask for it when you call us."] * 6
    drawn = pymupdf.open(stream=pdf([{50: "Account number:"}, {50: "Meter number:"}, "", *small_print]))[0]
    curves = pymupdf.open(stream=drawn.get_svg_image(text_as_path=True).encode(), filetype="svg").convert_to_pdf()
    document = pymupdf.open(stream=curves)
    for y, text in ((70, "5520884107"), (86, "7741820")):
        document[0].insert_text((220, y), text, fontsize=9)
    document.save(path := tmp_path / "a.pdf")
    assert verify(path, {"account_number": "5520884107", "meter_number": "7741820"}).status == "verified"
    assert verify(path, {"account_number": "7741820"}).status != "verified"
