import json
import shutil
import subprocess
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from support import CHECKOUT
from toy import toy_project

from tieout.alerts.baseline import mark_known, read_baseline, write_baseline
from tieout.alerts.results import Finding
from tieout.cli import main
from tieout.engine.errors import TieoutError

BIG = """select subject, value || ' is <b>100%' || chr(10) || '::error::big' || chr(27) || chr(65535) as message,
    subject as path, 1 as line, value as found from toy.numbers where value > 5"""
FOUR = "-- severity: warn\nselect subject, 'It is four.' as message from toy.numbers where value = 4"


def project_in(folder, numbers):
    toy = toy_project(folder / "toy", numbers)
    toy.write("custom/checks/is_small.sql", BIG)
    toy.write("custom/checks/is_not_four.sql", FOUR)
    return toy


def check(toy, *arguments):
    toy.check()
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(toy.root.parent)
        patch.setattr("tieout.assets.domains", lambda: toy.domains)
        return CliRunner().invoke(main, ["check", "--project", "toy", *arguments])


@pytest.fixture(scope="module")
def toy(tmp_path_factory):
    return project_in(tmp_path_factory.mktemp("check"), {"a,b": 6, "four": 4})


def test_text_names_the_file_and_line(toy):
    done = check(toy)
    assert done.exit_code == 1 and "\x1b" not in done.stdout
    assert "\ntoy/data/toy/a,b.txt:1: error [is_small] " in done.stdout
    assert done.stdout.endswith("Failed: 1 finding to fix, 1 warning.\n")


def test_json_agrees_with_the_asset_checks(toy):
    said = json.loads(check(toy, "--format", "json").stdout)
    published = toy.query("select check_name, passed from qc.check_results order by all")
    assert {c["check_name"]: c["passed"] for c in said["checks"]} == {r["check_name"]: r["passed"] for r in published}
    assert [(f["check_name"], f["path"], f["fails"]) for f in said["findings"]] == [
        ("is_small", "toy/data/toy/a,b.txt", True),
        ("is_not_four", None, False),
    ]


def test_junit_is_well_formed_whatever_the_message_holds(toy):
    root = ElementTree.fromstring(check(toy, "--format", "junit").stdout_bytes)
    assert (root.get("tests"), root.get("failures"), root.get("skipped")) == ("4", "1", "1")
    assert {element.get("errors") for element in (root, *root)} == {"0"}
    [case] = root.findall(".//testcase[failure]")
    assert (case.get("file"), case.get("line")) == ("toy/data/toy/a,b.txt", "1")
    assert case[0].get("message").startswith("6 is <b>100%")


def test_a_message_cannot_start_a_workflow_command(toy):
    error, warning, _ = check(toy, "--format", "github").stdout.splitlines()
    assert error.startswith("::error file=toy/data/toy/a%2Cb.txt,line=1,title=is_small::")
    assert "100%25%0A::error::big" in error
    assert warning == "::warning title=is_not_four::data/toy/four.txt: It is four."


def test_only_what_is_not_in_the_baseline_fails(tmp_path):
    toy, known = project_in(tmp_path, {"old": 6}), ["--baseline", "known.json"]
    assert check(toy, "--write-baseline").exit_code == check(toy, *known).exit_code == 2
    assert check(toy, *known, "--write-baseline").exit_code == 0
    toy.write("data/toy/four.txt", "4")
    assert [check(toy, *known, "--fail-on", level).exit_code for level in ("error", "warn")] == [0, 1]
    toy.write("data/toy/old.txt", "8")
    done = check(toy, *known)
    assert done.exit_code == 1 and "No longer found: 1" in done.stderr


def test_explained_and_confirmed_findings_fail_nothing(tmp_path, monkeypatch):
    toy = project_in(tmp_path, {"a": 6, "b": 8})
    assert check(toy).exit_code == 1
    monkeypatch.setattr("tieout.assets.domains", lambda: toy.domains)
    monkeypatch.setenv("TIEOUT_PROJECT", str(toy.root))
    for ruling, subject in (("accept", "a.txt"), ("reject", "b.txt")):
        assert CliRunner().invoke(main, ["review", ruling, subject, "--reason", "Seen."]).exit_code == 0
    assert check(toy, "--fail-on", "warn").exit_code == 0


def test_a_baseline_ignores_order_and_place_but_counts_repeats(tmp_path):
    one, two = Finding("d", "s", "c", "error", "é", line=1), Finding("d", "t", "c", "warn", "m")
    moved = Finding("d", "s", "c", "error", "é", line=9, page=2)
    write_baseline(tmp_path / "a", [one, two])
    write_baseline(tmp_path / "b", [two, moved])
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    (tmp_path / "a").write_text((tmp_path / "b").read_text(), encoding="utf-16", newline="\r\n")
    assert [found.in_baseline for found in mark_known([moved, one], read_baseline(tmp_path / "a"))] == [True, False]


@pytest.mark.parametrize("text", ["notes", "[]", "{}", '{"findings": []}'])
def test_another_file_is_neither_read_as_a_baseline_nor_overwritten(tmp_path, text):
    (path := tmp_path / "file").write_text(text)
    with pytest.raises(TieoutError, match="not a tieout baseline"):
        write_baseline(path, [])
    assert path.read_text() == text


def test_the_github_actions_example_passes_actionlint():
    actionlint = shutil.which("actionlint") or shutil.which(CHECKOUT / "build/actionlint/bin/actionlint")
    if not actionlint:
        pytest.skip("actionlint is not installed; .ci/run installs it where there is micromamba")
    done = subprocess.run([actionlint, CHECKOUT / "examples/github-actions.yml"], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
