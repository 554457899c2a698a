"""Every command on the sample, with folders and files named and saved as people name and save them."""

import json
import shlex
import shutil
import sys
from unicodedata import normalize
from xml.etree import ElementTree

import dagster as dg
import pytest
from click.testing import CliRunner
from support import CHECKOUT, Scratch
from toy import toy_project

from tieout.assets.history import dagster_home
from tieout.cli import main
from tieout.engine.store.warehouse import Warehouse

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform == "win32", reason="Windows forbids some of these characters"),
]

ODD = 'Zoë\'s "Q1" [old] (2) {a,b} 50%20 #1 *? $x&y=z ' + normalize("NFD", "café")
FOLDER = ODD.replace("?", "")
MANUAL = "Kestrel-K1-SEA-1.20_InterfaceDescription"
STATUSES = {"verified": 40, "repaired": 8, "accepted": 1, "unverified": 2, "flagged": 5}
ENCODINGS = ["utf-8-sig", "utf-16"]


def tieout(project, *arguments, exits=0):
    result = CliRunner().invoke(main, [*map(str, arguments), "--project", str(project.root)])
    assert result.exit_code == exits, result.output
    return result.stdout


def statuses(project):
    return {row["status"]: row["n"] for row in project.query("select status, count(*) n from qc.subjects group by 1")}


def as_windows_saves(text, encoding):
    return ("\n" + text.replace("\n", "\n\n")).replace("\n", "\r\n").encode(encoding)


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    """Each input is in an oddly named folder, and those whose name is free have an odd one too."""
    project = Scratch(tmp_path_factory.mktemp("paths") / FOLDER)
    tieout(project, "init", "--sample")
    for file in [file for file in project.root.glob("data/*/*/**/*") if file.is_file()]:
        domain, kind, *rest = file.relative_to(project.root / "data").parts
        target = project.root.joinpath("data", domain, kind, ODD, *rest)
        target.parent.mkdir(parents=True, exist_ok=True)
        file.rename(target.with_stem(f"{file.stem} {ODD}") if file.stem in (MANUAL, "assistant") else target)
    [extraction] = project.root.rglob(f"{MANUAL} *.json")
    extraction.write_text(extraction.read_text().replace(MANUAL, json.dumps(extraction.stem)[1:-1]))
    tieout(project, "run")
    return project


def test_the_results_are_those_of_the_plain_sample(sample):
    assert statuses(sample) == STATUSES
    assert any(sample.root.glob("warehouse/exports/ubx/**/*.json"))


def test_every_format_of_check_gives_paths_that_exist(sample, monkeypatch):
    monkeypatch.chdir(sample.root.parent)
    paths = {f["path"] for f in json.loads(tieout(sample, "check", "--format", "json", exits=1))["findings"]} - {None}
    assert len(paths) >= 3 and all((sample.root.parent / path).is_file() for path in paths)
    junit = ElementTree.fromstring(tieout(sample, "check", "--format", "junit", exits=1).encode())
    assert {case.get("file") for case in junit.iter("testcase")} - {None} <= paths
    assert f"{MANUAL} {ODD}.json: error" in tieout(sample, "check", exits=1)
    escaped = FOLDER.replace("%", "%25").replace(",", "%2C")
    assert f"::error file={escaped}/data/" in tieout(sample, "check", "--format", "github", exits=1)


def test_the_report_has_its_pictures(sample):
    page = sample.root / "warehouse/report/index.html"
    assert tieout(sample, "report") == f"{page}\n"
    assert '"failure":"' not in page.read_text(encoding="utf-8") and any(page.parent.glob("pages/*.png"))


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_a_subject_is_found_however_its_accents_are_typed(sample, form):
    story = json.loads(tieout(sample, "explain", "--format", "json", normalize(form, "zoë café WHALE")))
    assert story["subject"] == normalize("NFC", f"ubx/{MANUAL} {ODD}/UBX-NAV-WHALE")


def test_a_suggested_decision_can_be_pasted_and_shows_in_the_diff(sample, tmp_path):
    copy = Scratch(shutil.copytree(sample.root, tmp_path / FOLDER))
    [command] = [line for line in tieout(copy, "explain", "WHALE").splitlines() if "review accept" in line]
    assert CliRunner().invoke(main, shlex.split(command)[1:]).exit_code == 0
    assert "WHALE" in tieout(copy, "sql", "--format", "csv", "select subject from qc.decisions")
    for against in ([], ["--against", sample.root]):
        assert "changed subject: (flagged) -> (accepted)" in tieout(copy, "diff", *against)


@pytest.mark.parametrize("encoding", [pytest.param("utf-8-sig", marks=pytest.mark.slow), "utf-16"])
def test_files_that_were_saved_on_windows(sample, tmp_path, encoding):
    copy, baseline = Scratch(shutil.copytree(sample.root, tmp_path / FOLDER)), tmp_path / f"{ODD}.json"
    tieout(copy, "check", "--baseline", baseline, "--write-baseline")
    baseline.write_text(normalize("NFD", json.dumps(json.loads(baseline.read_text()), ensure_ascii=False)), "utf-8")
    copy.write("custom/seeds/floors.csv", "\ufeff# The least.\r\nname,floor\r\nrévenue,1\r\n\r\nb,2\r\n")
    copy.write("custom/macros/half.sql", "create macro half(x) as x / 2; -- é\n")
    copy.write("custom/checks/low.sql", "-- Low.\n-- severity: warn\nselect name as message\nfrom custom.floors\n")
    own = [*copy.root.glob("custom/*/*.sql"), *copy.root.glob("data/ledger/*/*"), copy.root / "tieout.toml", baseline]
    for file in own:
        file.write_bytes(as_windows_saves(file.read_text(encoding="utf-8"), encoding))
    tieout(copy, "check", "--baseline", baseline)
    assert statuses(copy) == STATUSES | {"unverified": STATUSES["unverified"] + 1}
    assert copy.query("select severity, message from qc.findings where check_name = 'low' order by all") == [
        {"severity": "warn", "message": "b"},
        {"severity": "warn", "message": "révenue"},
    ]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_query_piped_from_a_file_that_was_saved_on_windows(sample, encoding):
    arguments = ["sql", "--project", str(sample.root), "--format", "json", "-"]
    result = CliRunner().invoke(main, arguments, input=as_windows_saves("select\n'é' as a", encoding))
    assert json.loads(result.stdout) == [{"a": "é"}]


@pytest.mark.parametrize("style", ["table", "csv"])
def test_output_that_its_encoding_cannot_hold_is_spelled_out(sample, style):
    arguments = ["sql", "--project", str(sample.root), "--format", style, "select chr(8722) as minus"]
    assert "\\u2212" in CliRunner(charset="cp1252").invoke(main, arguments).stdout


def test_a_project_with_a_question_mark_is_told_to_move_its_warehouse(tmp_path, monkeypatch):
    toy = toy_project(tmp_path / "~why?", {"even": 2})
    monkeypatch.setattr("tieout.assets.domains", lambda: toy.domains)
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(main, ["check", "--project", "~why?"])
    assert result.exit_code == 2 and "Set paths.warehouse" in result.output
    toy.write("tieout.toml", '[paths]\nwarehouse = "../warehouse"')
    assert "Passed" in tieout(toy, "check")


def test_dagster_keeps_its_runs_in_an_oddly_named_home(tmp_path):
    warehouse = Warehouse(tmp_path / FOLDER)
    with dagster_home(warehouse) as home, dg.DagsterInstance.from_config(str(home)) as instance:
        assert instance.get_runs() == []
    assert (warehouse.dagster_home / "history/runs.db").is_file()


def test_init_names_an_oddly_named_folder_in_the_settings(tmp_path):
    project = Scratch(tmp_path)
    shutil.copytree(CHECKOUT / "data/ubx/by-manual", tmp_path / ODD)
    tieout(project, "init")
    assert list(map(str, project.open().section("ubx").extractions)) == [ODD]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no such names")
def test_init_writes_no_settings_that_cannot_be_read(tmp_path):
    shutil.copytree(CHECKOUT / "data/ubx/by-manual", tmp_path / "caf\udce9")
    result = CliRunner().invoke(main, ["init", "--project", str(tmp_path)])
    assert result.exit_code == 2 and "Rename it" in result.output
    assert not (tmp_path / "tieout.toml").exists()
