"""Prints made-up configuration keys after a made-up manual's messages, and extracts them as a faultless LLM would."""

from dataclasses import dataclass, field, replace
from itertools import groupby

from manual_pdf import BOLD, ITALIC, LEFT, PLAIN, _NewPrinter, _OldPrinter

HEADINGS = ("Configuration item", "Key ID", "Type", "Scale", "Unit")
EDGES = (LEFT, 200.0, 256.0, 284.0, 320.0, 352.0)


@dataclass(frozen=True)
class Item:
    name: str
    key_id: int
    type: str
    default: str | None = "0"
    """None leaves it out of the defaults."""
    scale: str | None = None
    unit: str | None = None
    constants: dict[str, str] = field(default_factory=dict)
    note: str | None = None
    in_defaults: dict[str, object] = field(default_factory=dict)
    """What the table of defaults prints otherwise."""

    @property
    def group(self):
        return "-".join(self.name.split("-")[:2])


def extracted(item, **changes):
    values = {name: {"value": int(value, 0), "description": name.title()} for name, value in item.constants.items()}
    cells = {"name": item.name, "key_id": f"0x{item.key_id:08x}", "data_type": item.type, "scale": item.scale}
    return cells | {"unit": item.unit} | ({"inline_enum": {"values": values}} if values else {}) | changes


def manual_with_keys(manual, items):
    """The PDF. Older manuals title a table of constants, and newer ones caption it."""

    class Printer(_OldPrinter if manual.old_style else _NewPrinter):
        repeated = None

        def table(self, message):
            super().table(message)
            if message is manual.messages[-1]:
                self.size = 8.0
                self.reference()
                self.defaults()

        def continue_table(self):
            if self.repeated:
                self.row(self.repeated)
            else:
                super().continue_table()

        def start(self, edges, headings):
            self.repeated = None
            cells = [(edge, text, ITALIC) for edge, text in zip(edges, headings, strict=True)]
            self.row(cells)
            self.repeated = cells

        def caption(self, text):
            self.repeated = None
            self.row([(LEFT, text, BOLD)])

        def item(self, item, last):
            texts = (item.name, f"0x{item.key_id:08x}", item.type, item.scale or "-", item.unit or "-", last)
            self.row([(edge, text, PLAIN) for edge, text in zip(EDGES, texts, strict=True)])

        def reference(self):
            self.new_page()
            self.heading(1, "4.9", "Configuration reference")
            for number, (group, members) in enumerate(groupby(items, lambda item: item.group), 1):
                members = list(members)
                self.heading(2, f"4.9.{number}", f"{group}: Made-up settings")
                self.start(EDGES, (*HEADINGS, "Description"))
                for item in members:
                    self.item(item, "A setting whose description is long enough to go on in a second line")
                    if item.note:
                        self.row([(LEFT + (0 if manual.old_style else 14), item.note, PLAIN)])
                if not manual.old_style:
                    self.caption(f"Table {number}: {group} configuration items")
                for item in members:
                    if item.constants:
                        self.constants(item)

        def constants(self, item):
            if manual.old_style:
                self.caption(f"Constants for {item.name}")
            edges = (LEFT, 150.0, 260.0)
            self.start(edges, ("Constant", "Value", "Description"))
            for name, value in item.constants.items():
                self.row([(edge, text, PLAIN) for edge, text in zip(edges, (name, value, name.title()), strict=True)])
            if not manual.old_style:
                self.caption(f"Table 90: Constants for {item.name}")

        def defaults(self):
            self.new_page()
            self.heading(1, "C", "Configuration defaults")
            self.start(EDGES, (*HEADINGS, "Default value"))
            for item in items:
                if item.default is not None:
                    self.item(replace(item, **item.in_defaults), item.default)

    return Printer(manual).print()
