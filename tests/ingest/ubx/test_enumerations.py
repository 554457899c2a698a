import pytest

from tieout.ingest.ubx.enumerations import listed_constants


@pytest.mark.parametrize(
    ("description", "expected"),
    [
        ("Type:\n• 0 = no fix\n• 1 = dead\nreckoning\n• 2-9 = reserved", {"0": "no fix", "1": "dead reckoning"}),
        ("State (0x00=OFF, 0x01=ON (warm)) of it", {"0x00": "OFF", "0x01": "ON (warm)"}),
        ("Level? 0=Low 1=High", {"0": "Low", "1": "High"}),
        ("Boot\n0-Unknown\n1-Cold start", {"0": "Unknown", "1": "Cold start"}),
        ("0: eFuse, 1: ROM.", {"0": "eFuse", "1": "ROM"}),
        ("Offset (-128 = least, 127 = most)", {"-128": "least", "127": "most"}),
        ("Set (0 = no, 1 or 2 = yes)", {"0": "no"}),
        ("0 -> On\n1 -> Off\nNote that this is a long remark", {"0": "On", "1": "Off"}),
        ("• 00: none\n• 01: old\n• 10: used", {}),
        ("Bit 0: ram, 1: flash, 2: rom", {}),
        ("Each bit is a port: 0 = I2C, 1 = UART", {}),
        ("Day (from 1 = Sun to 7 = Sat)", {}),
        ("Type: 0: no fix 2: 2D-fix, 3: 3D-fix", {}),
        ("Valid if mode = 1, range 0-4095", {}),
        ("Message version (0 = this version)", {}),
    ],
)
def test_only_a_clear_list_of_values_is_an_enumeration(description, expected):
    assert {one.value: one.description for one in listed_constants(description)} == expected
