"""Reading many surveys: on local cores, on a real cluster on loopback, and with files that harm their reader."""

import os
import time
from dataclasses import replace

import msgspec
import pytest
from support import make_project
from survey_files import MadeUpSurvey

from tieout.ingest.seismic import archive

SURVEYS = "data/seismic/surveys"
NAMES = ["with space", 'it\'s "quoted"', "[1] (a) {b}", "Åsgård é", "100% a#b?c*", "-dash; $HOME"]
FAULTY = """
import os, sys, time

def watch(event, arguments):
    if event == "open" and "_serve" in " ".join(sys.orig_argv) and str(arguments[0]).endswith(".sgy"):
        with open(os.environ["SURVEY_READS"], "a") as reads:
            print(os.getpid(), os.getppid(), arguments[0], file=reads)
        if str(arguments[0]).endswith("crash.sgy"):
            os.abort()
        if str(arguments[0]).endswith("hang.sgy"):
            time.sleep(999)

sys.addaudithook(watch)
"""


@pytest.fixture
def many(tmp_path, monkeypatch):
    """Forty surveys, of which one aborts the process that opens it and one hangs it."""
    project = make_project(tmp_path / "project", "seismic")
    for number, name in enumerate([*range(38), "crash", "hang"]):
        MadeUpSurvey(inlines=range(number, number + 3)).write_segy(project.root / SURVEYS / f"{name}.sgy")
    project.write("tieout.toml", "[seismic]\ntimeout_seconds = 3\n[reading]\nworkers = 2\n")
    project.write("../hooks/sitecustomize.py", FAULTY)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "hooks"), prepend=os.pathsep)
    monkeypatch.setenv("SURVEY_READS", str(tmp_path / "reads"))
    monkeypatch.delenv("TIEOUT_CACHE", raising=False)

    def readers():
        """The parent of each process that opened a harmless survey."""
        reads = (line.split(maxsplit=2) for line in (tmp_path / "reads").read_text().splitlines())
        return {int(reader): int(parent) for reader, parent, path in reads if path.removesuffix(".sgy")[-1].isdigit()}

    project.readers = readers
    return project


@pytest.mark.slow
def test_in_a_run_a_crash_or_a_hang_costs_that_survey_only(many):
    many.write("data/seismic/claims/a.jsonl", {"survey_id": "37", "claim_key": "inline_min", "claimed_value": 37})
    many.run()
    flagged = many.column("select reason from qc.subjects where status <> 'verified' order by subject")
    assert len(flagged) == 2 and "crashed" in flagged[0] and "seismic.timeout_seconds" in flagged[1]
    assert many.column("select count(*) from qc.subjects") == [41]
    assert len(many.readers()) > 1


@pytest.mark.slow
def test_a_cluster_reads_the_same_and_an_unchanged_archive_does_not_need_it(many, tmp_path, monkeypatch):
    distributed = pytest.importorskip("distributed")
    import psutil

    (many.root / SURVEYS / "hang.sgy").unlink()
    local = archive.summarise(many.open())
    (tmp_path / "reads").unlink()
    for file in (many.root / SURVEYS).iterdir():
        file.touch()
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with distributed.LocalCluster(**options) as cluster, monkeypatch.context() as patch:
        many.write("tieout.toml", f"[reading]\nscheduler = '{cluster.scheduler_address}'")
        patch.setattr("tieout.engine.files.time", type("Later", (), {"time": lambda: time.time() + 10}))
        assert archive.summarise(many.open()) == local
        assert cluster.scheduler.n_tasks == 8
        assert len(many.readers()) >= 8 and os.getpid() not in many.readers().values()
        cluster.close()
        assert archive.summarise(many.open()) == local
    assert not any(map(psutil.pid_exists, many.readers()))
    failed = [path for path, summary in local.items() if "failure" in msgspec.json.decode(summary)]
    assert failed == [f"{SURVEYS}/crash.sgy"]


@pytest.mark.skipif(os.name != "posix", reason="Windows forbids some of the names")
def test_any_name_works(tmp_path):
    pytest.importorskip("openvds")
    project, survey = make_project(tmp_path / "it's [a] projéct", "seismic"), MadeUpSurvey()
    vds = survey.write_vds(tmp_path / "plain.vds").read_bytes()
    ids = [f"{name}/{name} {kind}" for name in NAMES for kind in ("v", "s")]
    for name in NAMES:
        project.write(f"{SURVEYS}/{name}/{name} v.vds", vds)
        survey.write_segy(project.root / SURVEYS / name / f"{name} s.sgy")
    url = replace(survey, interval=2).write_segy(tmp_path / NAMES[3] / f"{NAMES[4]}.sgy").as_uri()
    project.write("tieout.toml", f'[[seismic.remote]]\nsurvey_id = "far"\nurl = "{url}"')
    lines = [msgspec.json.encode({"survey_id": name, "claimed_metadata": {"inlines": 5}}) for name in [*ids, "far"]]
    project.write(f"data/seismic/claims/{NAMES[1]} {NAMES[2]}.jsonl", b"\n".join(lines))
    if is_linux := os.uname().sysname == "Linux":  # a name in Latin-1, as old archives have
        survey.write_segy(project.root / SURVEYS / os.fsdecode(b"\xc5sgard s.sgy"))
        project.write(os.fsdecode(SURVEYS.encode() + b"/\xc5sgard v.vds"), vds)
    project.check()
    assert project.column("select verdict from seismic.verdicts") == ["PASS"] * len(lines)
    flagged = project.column("select reason from qc.subjects where status <> 'verified'")
    assert ["not UTF-8" in reason for reason in flagged] == [True, True] * is_linux
