"""Made-up messages, and short ways to put manuals and extractions into a project."""

from dataclasses import replace

from manual_pdf import Bits, Block, Manual, Message, Row, extraction, manual_pdf, per_manual

VERSION = Row("version", description="Message version (0x00 for this version)")
TIDE = Message(
    "UBX-NAV-TIDE",
    0x01,
    0xE0,
    "Tide",
    [
        Row("iTOW", "U4", unit="ms"),
        Row("height", "I4", unit="m", scale="1e-3"),
        Row("age", "U2", unit="week"),
        Row("flags", "X1", bits=[Bits("rising", 0, 0), Bits("quality", 1, 3)]),
        Row("reserved0", "U1[5]"),
    ],
)
BUOYS = Message(
    "UBX-NAV-BUOY",
    0x01,
    0xE1,
    "Buoys",
    [VERSION, Row("numBuoys"), Row("reserved0", "U1[2]")],
    [Block("numBuoys", [Row("buoyId", "U2"), Row("range", "U4", unit="m")])],
)
SHORT_CALL, LONG_CALL = (
    Message(
        "UBX-RXM-CALL",
        0x02,
        0xE2,
        f"{size} call",
        [VERSION, Row("type", description=f"Message type (0x0{kind} for this type)"), Row("text", f"U1[{count}]")],
    )
    for size, kind, count in (("Short", 1, 6), ("Long", 2, 14))
)


def numbered(message, number):
    """The message under a name and an id of its own, so that many cases fit in one manual."""
    return replace(message, name=f"{message.name}{number}", message_id=number)


def with_row(message, index, **changes):
    rows = list(message.rows)
    rows[index] = replace(rows[index], **changes)
    return replace(message, rows=rows)


def deliver(project, manual, *answers, model="a"):
    """Each answer is a message, extracted faithfully, or the JSON itself."""
    answers = [extraction(answer) if isinstance(answer, Message) else answer for answer in answers]
    project.write(f"data/ubx/by-manual/{manual}_{model}.json", per_manual(f"{manual}.pdf", answers, model))


def publish(project, manual, *messages, folder="", **cover):
    project.write(f"data/ubx/manuals/{folder}{manual}.pdf", manual_pdf(Manual("SPG 1.00", messages, **cover)))


def statuses(project):
    rows = project.query("select subject, status from qc.subjects")
    return {row["subject"].removeprefix("ubx/"): row["status"] for row in rows}


def findings(project, subject):
    """The sorted names of the checks that find something, without `ubx_`."""
    return project.column("select check_name[5:] from qc.findings where subject = ? order by 1", f"ubx/{subject}")


def canonical(project, columns):
    return [tuple(row.values()) for row in project.query(f"select {columns} from ubx.messages order by all")]
