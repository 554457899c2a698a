"""CFG-VALSET packets built from the real manuals' export by the example's encoder, and read by pyubx2."""

import json
from random import Random

import pytest
import pyubx2
from sql.ubx.exported import SCHEMAS, export, generated_codec, validate_exports
from support import make_project

pytestmark = pytest.mark.slow

THEIR_NAMES = {key_id: name for name, (key_id, _) in reversed(pyubx2.UBX_CONFIG_DATABASE.items())}


@pytest.fixture(scope="module")
def project(corpus, tmp_path_factory):
    project = make_project(tmp_path_factory.mktemp("valset"), "ubx")
    paths = {"manuals": corpus / "ubx/manuals", "config_keys": corpus / "ubx/config-keys"}
    project.write("tieout.toml", "[ubx]\n" + "".join(f"{key} = {json.dumps(str(at))}\n" for key, at in paths.items()))
    project.run()
    return project


@pytest.fixture(scope="module")
def codec(project):
    return generated_codec(project)


def raw_value(key):
    random, kind, top = Random(key["name"]), key["data_type"][0], 256 ** key["size_bytes"]
    values = {"L": 1, "I": -random.randrange(1, top // 2), "R": random.randrange(1, 9999) / 8}
    return values.get(kind, random.randrange(top // 2, top))


def test_pyubx2_reads_the_same_names_and_values(project, codec):
    keys = [key for key in export(project, "config_keys")["keys"] if int(key["key_id"], 16) in THEIR_NAMES]
    assert len(keys) >= 800
    differences = {}
    for start in range(0, len(keys), 64):
        batch = keys[start : start + 64]
        settings = {key["name"]: raw_value(key) * (key["multiplier"] or 1) for key in batch}
        parsed = pyubx2.UBXReader.parse(codec.valset(settings, ["ram", "flash"]), msgmode=pyubx2.SET)
        assert (parsed.identity, parsed.ram, parsed.bbr, parsed.flash) == ("CFG-VALSET", 1, 0, 1)
        read = [(name, value) for name, value in vars(parsed).items() if name.startswith("CFG_")]
        for key, (name, value) in zip(batch, read, strict=True):
            value = int.from_bytes(value, "little") if isinstance(value, bytes) else value
            if (name, value) != (key["name"].replace("-", "_"), raw_value(key)):
                differences[key["name"]] = name
    assert differences == {}


def test_the_generated_decoder_names_a_fix_type(codec):
    packet = pyubx2.UBXMessage("NAV", "NAV-PVT", pyubx2.GET, fixType=3, lat=47.25, carrSoln=1).serialize()
    name, values = codec.decode(packet)
    assert (name, values["fixType_meaning"], values["carrSoln"]) == ("UBX-NAV-PVT", "3D-fix", 1)
    assert values["lat"] == pytest.approx(47.25)


def test_the_generated_decoder_reads_a_repeated_group(codec):
    packet = pyubx2.UBXMessage("NAV", "NAV-SAT", pyubx2.GET, version=1, numSvs=2, svId_01=7, elev_02=-5).serialize()
    assert [(one["svId"], one["elev"]) for one in codec.decode(packet)[1]["group1"]] == [(7, 0), (0, -5)]


def test_the_real_exports_fit_their_schemas(project):
    assert validate_exports(project) == SCHEMAS.keys()
