import json

import pytest

from tieout.engine.errors import InputError
from tieout.ingest.ubx.keys.extractions import read_key_extractions

CELLS = {"keyId": "0x30210001", "type": "u2", "scale": {"raw": "0.001"}, "units": "-", "enum": {"OFF": "0x00"}}
KEY = {"name": "CFG-TIDE-RATE", **CELLS}


def read(tmp_path, content):
    (tmp_path / "keys.json").write_text(json.dumps(content))
    return read_key_extractions(tmp_path / "keys.json")


@pytest.mark.parametrize(
    "content", [[KEY], {"keys": [KEY]}, {"Keys": {"CFG-TIDE-RATE": CELLS}}, {"groups": {"CFG-TIDE": {"keys": [KEY]}}}]
)
def test_a_key_is_found_under_any_usual_wrapper(tmp_path, content):
    [key] = [found.key for found in read(tmp_path, content)]
    assert (key.name, key.key_id, key.data_type, key.scale, key.unit) == (KEY["name"], 0x30210001, "U2", "0.001", None)
    assert [(one.name, one.value) for one in key.constants] == [("OFF", "0x00")]


def test_an_entry_that_is_no_key_is_kept_with_its_problem(tmp_path):
    _, other = read(tmp_path, {"keys": [KEY, "and so on"]})
    assert (other.key.name, other.problems) == ("entry 2", ['Entry 2 is "and so on", not an object.'])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ({"error": "quota"}, "only an error: quota"),
        ({"keys": [1]}, "no configuration key"),
        (7, "no configuration key"),
    ],
)
def test_a_file_with_no_key_is_refused(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, content)
