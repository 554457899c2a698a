import os
import sys
import threading
import time
from contextlib import closing
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from support import make_project, snapshot
from survey_files import MadeUpSurvey

from tieout.engine.errors import InputError, TieoutError
from tieout.engine.work.pool import Pool
from tieout.ingest.seismic import archive
from tieout.ingest.seismic.catalogue import Catalogue, Entry
from tieout.ingest.seismic.workers import in_worker, read_metadata, worker_options

pytest.importorskip("openvds")

PLAIN = MadeUpSurvey(cards=["CLIENT: MADE-UP PETROLEUM", "SAMPLE INTERVAL: 4 MS", "VERTICAL DIMENSION: TWT"])
TWINS = {
    "plain": PLAIN,
    "little": replace(PLAIN, little_endian=True, encoding="ascii"),
    "descending": replace(PLAIN, inlines=range(5, -9, -3), crosslines=range(90, 70, -5)),
    "depth": replace(PLAIN, cards=["VERTICAL DIMENSION: DEPTH"], interval=5, unit="m"),
}
SURVEYS = "data/seismic/surveys"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = make_project(tmp_path_factory.mktemp("surveys"), "seismic")
    folder, other = project.root / SURVEYS, project.root / "other"
    for name, survey in TWINS.items():
        survey.write_vds(folder / f"vds/{name}.vds")
        survey.write_segy(folder / f"segy/{name}.sgy")
    vds, segy = (folder / "vds/plain.vds").read_bytes(), (folder / "segy/plain.sgy").read_bytes()
    bad = {"empty.vds": b"", "text.vds": b"no survey" * 99, "cut.vds": vds[:-900], "stub.vds": vds[:40]}
    bad |= {"short.sgy": segy[:-7], "words.sgy": b"no survey" * 999, "zeros.vds": vds[:12] + bytes(len(vds))}
    for name, content in bad.items():
        project.write(f"{SURVEYS}/bad/{name}", content)
    os.mkfifo(folder / "bad/pipe.vds")
    project.write(f"{SURVEYS}/holes.sgy", segy[:3600] + segy[3600 + 240 + 4 * 12 :])
    project.write(f"{SURVEYS}/both.vds", vds)
    TWINS["depth"].write_segy(folder / "both.sgy")
    for root, survey in ((folder, PLAIN), (other, TWINS["descending"])):
        survey.write_vds(root / "disputed.vds")
        PLAIN.write_vds(root / "copied.vds")
    replace(PLAIN, binary={3217: 2000}).write_vds(folder / "contradictory.vds")
    unknown = {f"SurveyCoordinateSystem/{name}": (0.0, 0.0) for name in ("Origin", "InlineSpacing", "CrosslineSpacing")}
    unknown |= {"SurveyCoordinateSystem/CRSWkt": "utmXX", "ImportInformation/InputFileName": "unknown"}
    replace(PLAIN, keys=unknown).write_vds(folder / "unknowns.vds")
    moved = {"SEGY/TextHeader": None, "/SEGYTextHeader": b"C 1 CLIENT: ELSEWHERE".ljust(3200, b"\0")}
    moved |= {"ImportInformation/InputFileName": "D:\\in\\old.sgy", "ImportInformation/InputFileSize": "5136"}
    replace(PLAIN, keys=moved).write_vds(folder / "moved.vds")
    url = PLAIN.write_vds(project.root / "far away/x.vds").as_uri()
    remote = f'[[seismic.remote]]\nsurvey_id = "far"\nurl = "{url}"'
    project.write("tieout.toml", f'[seismic]\nsurveys = ["{SURVEYS}", "other"]\n{remote}')
    project.check()
    return project


@pytest.fixture(scope="module")
def pool():
    with closing(Pool(1, worker_options(30))) as pool:
        yield pool


def stated(project, survey_id):
    found = project.query(
        "select attribute, coalesce(number::varchar, text) as value, number, unit from seismic.facts "
        "where survey_id = ? and not placeholder qualify rank() over (partition by attribute order by rank) = 1",
        survey_id,
    )
    return {row["attribute"]: row["value"] if row["number"] is None else row["number"] for row in found}


def findings(project, survey_id):
    return project.query("from qc.findings where subject = ?", f"seismic/survey/{survey_id}")


@pytest.mark.parametrize("name", TWINS)
def test_a_segy_file_and_its_vds_agree(built, name):
    vds, segy = stated(built, f"vds/{name}"), stated(built, f"segy/{name}")
    assert vds.pop("crs_unit")  # SEG-Y has no place for it
    assert len(vds) > 25
    assert {key: segy.get(key) for key in vds} == pytest.approx(vds)
    for table in ("axes", "cards"):
        query = f"select * exclude (survey_id) from seismic.{table} where survey_id = ? order by all"
        assert built.query(query, f"vds/{name}") == built.query(query, f"segy/{name}") != []
    assert findings(built, f"vds/{name}") == findings(built, f"segy/{name}") == []


def test_ranges_ascend_whatever_the_stored_order(built):
    facts = stated(built, "vds/descending")
    assert [facts[f"inline_{part}"] for part in ("min", "max", "step", "count")] == [-7, 5, 3, 5]


def test_a_bin_is_the_distance_between_stored_lines(built):
    facts = stated(built, "vds/plain")
    assert (facts["inline_spacing"], facts["crossline_spacing"]) == (50, 12.5)


def test_a_depth_interval_is_in_metres(built):
    query = "select distinct number, unit from seismic.facts where survey_id = ? and attribute = 'sample_interval'"
    assert built.query(query, "segy/depth") == built.query(query, "vds/depth") == [{"number": 5, "unit": "m"}]


def test_a_survey_with_holes_counts_the_traces_that_it_has(built):
    facts = stated(built, "holes")
    assert (facts["inline_count"], facts["crossline_count"], facts["total_traces"]) == (5, 7, 34)


def test_placeholders_state_nothing(built):
    assert not stated(built, "unknowns").keys() & {"inline_spacing", "origin_x", "input_file_name", "crs_name"}


def test_metadata_is_found_in_its_other_places_and_types(built):
    facts = stated(built, "moved")
    assert (facts["client"], facts["input_file_name"], facts["input_file_size"]) == ("ELSEWHERE", "old.sgy", 5136)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("empty", "it is empty"),
        ("text", "not a VDS file"),
        ("cut", "truncated"),
        ("stub", "truncated"),
        ("zeros", "OpenVDS cannot open it"),
        ("short", "truncated"),
        ("words", "not a SEG-Y file"),
        ("pipe", "a pipe"),
    ],
)
def test_a_bad_file_is_flagged_with_its_cause(built, name, cause):
    [finding] = findings(built, f"bad/{name}")
    assert cause in finding["message"] and f"{SURVEYS}/bad/{name}." in finding["message"]
    assert built.column("select status from qc.subjects where subject = ?", finding["subject"]) == ["flagged"]


def test_a_file_that_contradicts_itself_is_a_warning_and_its_axes_count(built):
    [finding] = findings(built, "contradictory")
    assert (finding["severity"], finding["expected"], finding["found"]) == ("warn", "4 ms", "2 ms")
    assert stated(built, "contradictory")["sample_interval"] == 4


def test_only_files_that_differ_dispute_an_id(built, pool):
    assert [finding["check_name"] for finding in findings(built, "disputed")] == ["seismic_survey_disputed"]
    assert stated(built, "disputed") == {}
    assert findings(built, "copied") == findings(built, "both") == []
    assert stated(built, "copied") == stated(built, "both") == stated(built, "far") == stated(built, "vds/plain")
    catalogue = Catalogue(built.open())
    with pytest.raises(InputError, match=r"other/disputed\.vds"):
        archive.read_survey(pool, catalogue.resolve("disputed"))
    assert archive.read_survey(pool, catalogue.resolve("other/disputed.vds"))[0].axes[2].first == 5


def test_an_id_is_only_looked_up(built):
    catalogue = Catalogue(built.open())
    assert catalogue.resolve("both").format == "VDS"
    assert catalogue.resolve("pipe").survey_id == "bad/pipe"
    assert catalogue.resolve(str(built.root / SURVEYS / "holes.sgy")).survey_id == "holes"
    with pytest.raises(InputError, match=r"segy/plain.*vds/plain"):
        catalogue.resolve("plain")
    with pytest.raises(InputError, match="nearest names are holes"):
        catalogue.resolve("hole")
    for name in ("../../../far away/x", str(built.root / "far away/../far away/x.vds"), ""):
        with pytest.raises(InputError, match="There is no survey"):
            catalogue.resolve(name)


def test_a_change_of_metadata_is_noticed_and_one_of_samples_is_not(tmp_path):
    project = make_project(tmp_path, "seismic")
    path = PLAIN.write_segy(tmp_path / SURVEYS / "a.sgy")
    project.check()
    assert not (tmp_path / "data/ledger").exists()
    project.run()
    path.write_bytes(path.read_bytes()[:-4] + bytes(4))
    assert project.check() == []
    ledger = snapshot(tmp_path / "data/ledger")
    replace(PLAIN, inlines=range(101, 113, 2)).write_segy(path)
    project.check()
    [finding] = findings(project, "a")
    assert "inline_max is 109" in finding["expected"] and "inline_max is 111" in finding["found"]
    assert snapshot(tmp_path / "data/ledger") == ledger
    project.run()
    assert findings(project, "a") == [finding]


def test_an_unchanged_file_is_not_opened_again(tmp_path, monkeypatch):
    project = make_project(tmp_path, "seismic").open()
    PLAIN.write_vds(tmp_path / SURVEYS / "a.vds")
    later = time.time() + 10
    monkeypatch.setattr(time, "time", lambda: later)
    first = archive.summarise(project)
    with monkeypatch.context() as patch:
        patch.delattr(Pool, "call")
        assert archive.summarise(project) == first
    TWINS["descending"].write_vds(tmp_path / SURVEYS / "a.vds")
    assert archive.summarise(project) != first


def test_the_pool_outlives_a_crash_and_a_hang(tmp_path, monkeypatch):
    (tmp_path / "faulty.py").write_text(
        "import os, time\ndef crash(entry): os._exit(7)\ndef hang(entry): time.sleep(99)\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    faulty, entry = __import__("faulty"), Entry("a", "VDS", "a", PLAIN.write_vds(tmp_path / "a.vds"))
    with closing(Pool(1, worker_options(2))) as pool:
        with pytest.raises(InputError, match="exit code 7"):
            in_worker(pool, faulty.crash, entry)
        with pytest.raises(InputError, match=r"more than 2 s \(seismic\.timeout_seconds"):
            in_worker(pool, faulty.hang, entry)
        assert len(in_worker(pool, read_metadata, entry).axes) == 3


def test_without_openvds_segy_works_and_vds_says_why(built, monkeypatch):
    catalogue = Catalogue(built.open())
    monkeypatch.setitem(sys.modules, "openvds", None)
    assert len(read_metadata(catalogue.resolve("segy/plain")).axes) == 3
    with pytest.raises(InputError, match="openvds package, which is not installed"):
        read_metadata(catalogue.resolve("vds/plain"))


def test_a_remote_secret_is_sent_and_never_shown(tmp_path, monkeypatch, capfd):
    asked = []

    class Refuses(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(403, explain=f"{self.path} {self.headers}")

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Refuses) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        project = make_project(tmp_path, "seismic")
        url = f"http://127.0.0.1:{server.server_port}/survey"
        project.write("tieout.toml", f'[[seismic.remote]]\nsurvey_id = "far"\nurl = "{url}"\nconnection_env = "FAR"')
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        assert b"FAR is not set" in archive.summarise(project.open())[url]
        monkeypatch.setenv("FAR", "sig=opensesame")
        summary = archive.summarise(project.open())[url].decode()
        server.shutdown()
    assert "opensesame" in asked[0]
    assert "OpenVDS cannot open it" in summary
    assert "opensesame" not in summary + "".join(capfd.readouterr())


def test_a_url_with_a_secret_is_refused(tmp_path):
    project = make_project(tmp_path, "seismic")
    project.write("tieout.toml", '[[seismic.remote]]\nsurvey_id = "far"\nurl = "file:///survey?sig=opensesame"')
    with pytest.raises(TieoutError, match="connection_env") as error:
        project.open()
    assert "opensesame" not in str(error.value)


def test_every_fact_has_evidence_and_a_known_attribute(built):
    assert built.column("from seismic.facts where evidence = ''") == []
    assert built.column("select attribute from seismic.facts except select attribute from seismic.attributes") == []
