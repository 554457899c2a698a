"""A person's change to a configuration key. SQL checks the result like any other reading."""

import re

from tieout.engine.errors import TieoutError
from tieout.engine.project.domain import Corrected, Correction, CorrectionKind
from tieout.engine.records import from_row
from tieout.engine.store.warehouse import rows
from tieout.engine.work.repair_context import RepairContext
from tieout.ingest.ubx.keys.extractions import key_id
from tieout.ingest.ubx.keys.key import Key
from tieout.ingest.ubx.reader.notation import parse_scale
from tieout.ingest.ubx.reading import MessageReading

_FAULTS = (
    "ambiguous group_differs id_repeated incomplete outlier page_differs printings_differ refuted_elsewhere type_misfit"
)
KEY_KIND = CorrectionKind(
    "Change the key's name, id, type, scale or unit",
    {"value": ""},
    ("row",),
    checks=tuple(f"ubx_key_{fault}" for fault in _FAULTS.split()),
)

# A correction builds on the one before, even if that is not in use, unless the page has settled the key.
_LATEST = """
    select stated
    from qc_ubx.graded_readings
    inner join (select reading_id, stated from ubx.stated_keys) using (reading_id)
    where subject = ? and (is_in_use or is_corrected)
    order by is_in_use and grade = 'verified' desc, arrival desc
    limit 1
"""


def correct_key(work: RepairContext, subject: str, correction: Correction) -> Corrected | None:
    """The key with the change, or None if the subject has no reading that is a key."""
    latest = next(iter(rows(work.connection, _LATEST, [subject])), None)
    if not latest:
        return None
    key = from_row(Key, work.unpublished["key"] if work.unpublished else latest["stated"])
    part, value = (correction.column or correction.row or "").strip().lower(), (correction.value or "").strip()
    match part:
        case "name":
            key.name = subject.rpartition("/")[2]
            if value.upper() != key.name:
                raise TieoutError(f"The name can only be corrected to its subject's, {key.name}.")
        case "id":
            key.key_id = key_id(value)
            if key.key_id is None:
                raise TieoutError(f"'{value}' is not a key's id. Give one such as 0x30210001.")
        case "type":
            key.data_type = value.upper()
            if not re.fullmatch(r"L|[A-Z]\d", key.data_type):
                raise TieoutError(f"'{value}' is not a key's type. Give one such as L, U2, I4, E1, X8 or R4.")
        case "scale":
            key.scale = None if value in ("", "-") else value
            if key.scale and parse_scale(value) is None:
                raise TieoutError(f"'{value}' is not a scale. Give one such as 0.01, 1e-7 or 2^-8, or - for none.")
        case "unit":
            key.unit = None if value in ("", "-") else value
        case _:
            raise TieoutError(f"{subject} is a configuration key. Give --row as one of: name, id, type, scale, unit.")
    return Corrected(MessageReading(key.name, None, None, key=key), [part])
