"""Prints a made-up manual as a real PDF, in the table style of either generation. The bytes are reproducible.

tide = Message("UBX-NAV-TIDE", 0x01, 0xE0, "Tide", [Row("height", "I4", unit="mm")])
manual = Manual("SPG 1.10", [tide])
pdf, answers = manual_pdf(manual), per_manual(manual.file_name, [extraction(tide)])
"""

import textwrap
from collections.abc import Sequence
from itertools import groupby

import pymupdf
from made_up import Bits, Block, Manual, Message, Row, extraction, per_manual, per_message, with_offsets

__all__ = ["Bits", "Block", "Manual", "Message", "Row", "extraction", "manual_pdf", "per_manual", "per_message"]

LEFT, RIGHT, TOP, BOTTOM = 59.5, 535.7, 97.0, 760.0
PLAIN, BOLD, ITALIC, CODE = "helv", "hebo", "heit", "cour"

Cell = tuple[float, str, str]
"""The left edge, the text and its font. A cell ends where the next starts."""


def manual_pdf(manual: Manual) -> bytes:
    """The manual, with a cover, document information, bookmarks and one table for each message."""
    printer = _OldPrinter(manual) if manual.old_style else _NewPrinter(manual)
    return printer.print()


class _Printer:
    """What the generations share: pages, headings and ruled rows."""

    size = 8.0

    def __init__(self, manual: Manual) -> None:
        self.manual = manual
        self.title = f"{manual.family} {manual.firmware}"
        self.number = f"DEMO-{manual.published:%y%m%d}00"
        self.document = pymupdf.open()
        self.shape = self.document.new_page().new_shape()
        self.outline: list[list[int | str]] = []
        self.y = TOP
        self.continued: str | None = None

    def print(self) -> bytes:
        self.front_matter()
        self.new_page()
        self.heading(1, "3", "UBX protocol")
        classes = groupby(self.manual.messages, lambda m: f"UBX-{m.name.split('-')[1]} (0x{m.class_id:02x})")
        for c, (class_heading, members) in enumerate(classes, 1):
            self.heading(2, f"3.{c}", class_heading)
            sections = groupby(members, lambda m: f"{m.name} (0x{m.class_id:02x} 0x{m.message_id:02x})")
            for s, (section_heading, variants) in enumerate(sections, 1):
                self.heading(3, f"3.{c}.{s}", section_heading)
                for v, message in enumerate(variants, 1):
                    self.heading(4, f"3.{c}.{s}.{v}", message.title)
                    self.table(message)
        self.shape.commit()
        if self.manual.bookmarks:
            self.document.set_toc(self.outline)
        created = f"D:{self.manual.published:%Y%m%d}120000Z"
        self.document.set_metadata({"title": f"{self.title} Interface description", "creationDate": created})
        with self.document:
            return bytes(self.document.tobytes(garbage=4, deflate=True, no_new_id=True))

    def front_matter(self) -> None:
        version = self.manual.protocol_version
        self.write(60, 190, self.title, BOLD, 28)
        self.write(60, 240, "A made-up receiver: no such product or messages exist", BOLD, 15)
        self.write(60, 280, "Interface description", BOLD, 15)
        self.write(60, 510, "Abstract", BOLD, 12)
        self.write(60, 525, f"This made-up document describes the interface (version {version}) of", PLAIN, 10)
        self.write(60, 538, f"{self.title} firmware", PLAIN, 10)
        self.write(60, 750, f"{self.number} - R01")
        self.new_page()
        self.write(LEFT, TOP + 20, "Document information", BOLD, 14)
        self.y += 30
        self.row([(LEFT, "Title", BOLD), (200, self.title, PLAIN)])
        self.row([(LEFT, "Document number", BOLD), (200, self.number, PLAIN)])
        published = f"{self.manual.published:{'%d %B %Y' if self.manual.old_style else '%d-%b-%Y'}}"
        self.row([(LEFT, "Revision and date", BOLD), (200, "R01", PLAIN), (380, published, PLAIN)])

    def new_page(self) -> None:
        self.shape.commit()
        self.shape = self.document.new_page().new_shape()
        self.write(323, 66, f"{self.title} - Interface description", PLAIN, 10)
        self.write(60, 795, f"{self.number} - R01")
        self.write(270, 795, "Made up")
        self.write(490, 795, f"Page {self.document.page_count}")
        self.y = TOP

    def write(self, x: float, y: float, text: str, font: str = PLAIN, size: float = 8.0) -> None:
        # The standard PDF fonts take one Windows-1252 byte for each character. A list is never split into lines.
        self.shape.insert_text((x, y), [text.encode("cp1252").decode("latin-1")], fontname=font, fontsize=size)

    def heading(self, level: int, number: str, text: str) -> None:
        if self.y + 160 + 30 * (4 - level) > BOTTOM:
            self.new_page()
        self.y += 26
        self.write(LEFT, self.y - 6, f"{number} {text}", BOLD, 10 if self.manual.old_style or level == 4 else 12)
        self.outline.append([level, text if self.manual.old_style else f"{number} {text}", self.document.page_count])

    def row(self, cells: Sequence[Cell]) -> float:
        """Print a row, on a new page if need be, and return its first baseline. Long text wraps in its cell."""
        ends = [cell[0] for cell in cells[1:]] + [RIGHT]
        lines = [self.wrap(text, font, end - x - 4) for (x, text, font), end in zip(cells, ends, strict=True)]
        leading = self.size * 1.35
        height = max(map(len, lines)) * leading + 4
        if self.y + height > BOTTOM:
            self.new_page()
            self.continue_table()
        top, self.y = self.y, self.y + height
        for (x, _, font), end, wrapped in zip(cells, ends, lines, strict=True):
            for index, line in enumerate(wrapped):
                self.write(x + 2.5, top + self.size + 2.5 + index * leading, line, font, self.font_size(font))
            if self.manual.old_style:
                self.shape.draw_rect((x, top, end, self.y))
            else:
                self.shape.draw_line((x, top), (end, top))
                self.shape.draw_line((x, self.y), (end, self.y))
            self.shape.finish(color=(0.5, 0.5, 0.5), width=0.4, closePath=False)
        return top + self.size + 2.5

    def font_size(self, font: str) -> float:
        return {ITALIC: 7.6}.get(font, self.size)

    def wrap(self, text: str, font: str, width: float) -> list[str]:
        for columns in range(len(text), 0, -1):
            lines = [line for part in text.split("\n") for line in textwrap.wrap(part, columns)]
            if all(pymupdf.get_text_length(line, font, self.font_size(font)) <= width for line in lines):
                return lines
        return []

    def payload(self, message: Message) -> None:
        for offset, row in with_offsets(message.rows):
            self.field(row.printed_offset or str(offset), row)
        for block, (constant, varying) in zip(message.blocks, message.starts(), strict=False):
            start, end = self.block_labels(block)
            self.row([(LEFT, start, ITALIC)])
            terms = [self.term(earlier.times, earlier.size) for earlier in varying]
            terms += [] if block.times == "optional" else [self.term(None, block.size)]
            for offset, row in with_offsets(block.rows, constant):
                self.field(row.printed_offset or " + ".join([str(offset), *terms]), row)
            self.row([(LEFT, end, ITALIC)])

    def continue_table(self) -> None:
        """Print what a table that crosses a page repeats."""

    def table(self, message: Message) -> None:
        raise NotImplementedError

    def field(self, offset: str, row: Row) -> None:
        raise NotImplementedError

    def term(self, times: str | int | None, size: int) -> str:
        """A block's share of a length or an offset. `times` is None inside the block itself."""
        raise NotImplementedError

    def block_labels(self, block: Block) -> tuple[str, str]:
        raise NotImplementedError


def _cells(edges: Sequence[float], texts: Sequence[str], font: str = PLAIN) -> list[Cell]:
    return [(edge, text, font) for edge, text in zip(edges, texts, strict=True)]


def _frame(message: Message, length: str) -> list[str]:
    ids = [f"0x{message.class_id:02x}", f"0x{message.message_id:02x}"]
    return ["0xb5 0x62", *ids, message.printed_length or length, "see below", "CK_A CK_B"]


_FRAME_HEADINGS = ("Header", "Class", "ID", "Length (Bytes)", "Payload", "Checksum")


class _NewPrinter(_Printer):
    """From 2020: horizontal rules only, bits inside the table, and no header on the next page."""

    columns = (LEFT, 116.0, 156.0, 241.0, 283.0, 326.0)
    frame = (116.0, 167.0, 195.6, 224.0, 382.7, 484.7)

    def table(self, message: Message) -> None:
        self.row([(LEFT, "Message", ITALIC), (116, f"{message.name}\n{message.title}", BOLD)])
        self.row([(LEFT, "Type", ITALIC), (116, message.direction, PLAIN)])
        self.row([(LEFT, "Comment", ITALIC), (116, message.comment, PLAIN)])
        constant, varying = message.starts()[-1]
        terms = [self.term(block.times, block.size) for block in varying]
        length = " + ".join([str(constant), *terms] if constant or not terms else terms)
        self.write(LEFT + 2.5, self.row(_cells(self.frame, _FRAME_HEADINGS, ITALIC)) + 5, "Message", ITALIC, 7.6)
        self.write(LEFT + 2.5, self.row(_cells(self.frame, _frame(message, length))), "structure", ITALIC, 7.6)
        if not message.rows and not message.blocks:
            self.row([(LEFT, "Payload", ITALIC), (116, "This message has no payload.", PLAIN)])
            return
        self.row([(LEFT, "Payload description:", ITALIC)])
        self.row(_cells(self.columns, ("Byte offset", "Type", "Name", "Scale", "Unit", "Description"), ITALIC))
        self.payload(message)

    def field(self, offset: str, row: Row) -> None:
        cells = _cells(self.columns, (offset, row.type, row.name, row.scale or "-", row.unit or "-", row.description))
        cells[2] = (self.columns[2], row.name, CODE)
        self.row(cells)
        for bits in row.bits:
            cells = _cells(self.columns[1:], ("U", bits.name, "-", "-", bits.description))
            cells[1] = (self.columns[2], bits.name, CODE)
            y = self.row(cells) + 1
            label = f"bit {bits.low}" if bits.low == bits.high else f"bits {bits.high}…{bits.low}"
            self.write(111 - 2.8 * len(label), y, label, PLAIN, 6)
            self.write(124.3, y, f":{bits.high - bits.low + 1}", PLAIN, 6)

    def term(self, times: str | int | None, size: int) -> str:
        factor = {"N": "[0..n]", "optional": "[0,1]"}.get(str(times), times or "n")
        return f"{factor}·{size}" if size > 1 else str(factor)

    def block_labels(self, block: Block) -> tuple[str, str]:
        what = "optional group" if block.times == "optional" else f"repeated group ({block.times} times)"
        return f"Start of {what}", f"End of {what}"


class _OldPrinter(_Printer):
    """Until 2019: boxed cells, the header again on the next page, and bits named in a table after the message."""

    size = 10.0
    columns = (LEFT, 119.5, 159.5, 201.5, 286.5, 326.5)
    frame = (142.5, 198.4, 226.8, 255.1, 420.2, 465.7)

    def table(self, message: Message) -> None:
        for label, text, font in (
            ("Message", message.name, BOLD),
            ("Description", message.title, BOLD),
            ("Firmware", f"Supported on:\n• protocol version {self.manual.protocol_version}", PLAIN),
            ("Type", message.direction, PLAIN),
            ("Comment", message.comment, PLAIN),
        ):
            self.row([(LEFT, label, ITALIC), (142.5, text, font)])
        self.row([(LEFT, "", ITALIC), *_cells(self.frame, _FRAME_HEADINGS, ITALIC)])
        cells = _cells(self.frame, _frame(message, self.length(message)))
        cells[4] = (self.frame[4], "see below", ITALIC)
        self.row([(LEFT, "Message Structure", ITALIC), *cells])
        if not message.rows and not message.blocks:
            self.row([(LEFT, "No payload", ITALIC)])
            return
        self.row([(LEFT, "Payload Contents:", ITALIC)])
        self.header()
        self.continued = message.name
        self.payload(message)
        self.continued = None
        for row in [*message.rows, *(row for block in message.blocks for row in block.rows)]:
            if row.bits:
                self.bit_table(row)

    def length(self, message: Message) -> str:
        constant, varying = message.starts()[-1]
        terms = [self.term(block.times, block.size) for block in varying if block.times != "optional"]
        optional = sum(block.size for block in varying if block.times == "optional")
        without, with_optional = (" + ".join([str(constant + extra), *terms]) for extra in (0, optional))
        return f"({without}) or ({with_optional})" if optional else without

    def header(self) -> None:
        headings = ("Byte Offset", "Number\nFormat", "Scaling", "Name", "Unit", "Description")
        self.row(_cells(self.columns, headings, ITALIC))

    def continue_table(self) -> None:
        if self.continued:
            self.write(LEFT, self.y + 6, f"{self.continued} continued", ITALIC)
            self.y += 10
            self.header()

    def field(self, offset: str, row: Row) -> None:
        cells = _cells(self.columns, (offset, row.type, row.scale or "-", row.name, row.unit or "-", row.description))
        cells[3] = (self.columns[3], row.name, CODE)
        self.row(cells)

    def bit_table(self, row: Row) -> None:
        if self.y + 90 > BOTTOM:
            self.new_page()
        self.write(LEFT, self.y + 30, f"Bitfield {row.name}", BOLD, 12)
        self.y += 40
        self.row([(LEFT, "Name", ITALIC), (142.5, "Description", ITALIC)])
        for bits in row.bits:
            self.row([(LEFT, bits.name, CODE), (142.5, bits.description, PLAIN)])

    def term(self, times: str | int | None, size: int) -> str:
        return f"{size}*{times or 'N'}"

    def block_labels(self, block: Block) -> tuple[str, str]:
        if block.times == "optional":
            return "Start of optional block", "End of optional block"
        return f"Start of repeated block ({block.times} times)", "End of repeated block"
