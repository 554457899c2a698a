"""Small pages that are written as PDF operators, to hide text in every way that the format allows."""

import pymupdf

from tieout.ingest.pages import see

RESOURCES = """<<
/Font <</F <</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>
        /Z <</Type/Font/Subtype/Type1/BaseFont/ZapfDingbats>> >>
/ExtGState <</Clear <</ca 0>> /Faint <</ca 0.01>> /Pale <</ca 0.2>> /Half <</ca 0.5>>
             /Multiply <</BM/Multiply>> /Lighten <</BM/Lighten>> >>
/Shading <</Light <</ShadingType 2/ColorSpace/DeviceGray/Coords[0 0 400 0]/Function <</FunctionType 2/Domain[0 1]/C0[1]/C1[.9]/N 1>> >>
           /Dark <</ShadingType 2/ColorSpace/DeviceGray/Coords[0 0 400 0]/Function <</FunctionType 2/Domain[0 1]/C0[0]/C1[.03]/N 1>> >> >>
/XObject <<>> /Properties <<>> /Pattern <<>> >>"""  # noqa: E501

LABEL = "Earnings per ordinary share"
CELL = "195 195 40 16"
"""The rectangle around the figure that `text` writes unless it is told another place."""


def text(words, x=200, y=200, size=10, font="F"):
    return f" BT /{font} {size} Tf {x} {y} Td ({words}) Tj ET "


def picture(grey, rectangle=CELL):
    x, y, width, height = rectangle.split()
    return f" q {width} 0 0 {height} {x} {y} cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID {grey:02x}> EI Q "


def make_page(content, label=LABEL):
    """A page of 400 by 300 points, with a label that always shows."""
    document = pymupdf.open()
    page = document.new_page(width=400, height=300)
    document.xref_set_key(page.xref, "Resources", RESOURCES)
    page.set_contents(add_stream(document, "<<>>", f"{text(label, 40)} q {content} Q"))
    return page


def add_stream(document, entries, content):
    xref = document.get_new_xref()
    document.update_object(xref, entries)
    document.update_stream(xref, content.encode("latin-1"))
    return xref


def add_resource(page, name, value):
    page.parent.xref_set_key(page.xref, f"Resources/{name}", value)
    return page


def add_form(page, content, entries=""):
    return add_stream(page.parent, f"<</Subtype/Form/BBox[0 0 400 300]/Resources {RESOURCES} {entries}>>", content)


def map_characters(page, mapping):
    """The glyphs stay, and the text layer names some of them differently."""
    pairs = "".join(f"<{code:02X}> <{ord(mapping.get(chr(code), chr(code))):04X}>\n" for code in range(32, 127))
    table = f"begincmap 1 begincodespacerange <00> <FF> endcodespacerange 95 beginbfchar\n{pairs}endbfchar endcmap"
    return add_resource(page, "Font/F/ToUnicode", f"{add_stream(page.parent, '<<>>', table)} 0 R")


def reopened(page):
    return pymupdf.open(stream=page.parent.tobytes())[page.number]


def words(page):
    """All but the label's, in reading order."""
    found = sorted(see(reopened(page)).words, key=lambda word: (round(word.y / 8), word.x0))
    return [word.text for word in found if word.text not in LABEL.split()]
