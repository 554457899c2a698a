"""`tieout init` on each layout that it knows."""

import os
import shutil
import tomllib

import pytest
from click.testing import CliRunner
from support import CHECKOUT, Scratch, snapshot

from tieout.cli import main
from tieout.engine.project.inputs import scan

MESSAGE, CLAIM = '{"messages": [{"name": "UBX-NAV-TIDE"}]}', '{"survey_id": "a", "claim_key": "crs"}'
STATEMENTS = {f"finance.extractions_{kind}": f"extracted_{kind}/A_annual_2024.md" for kind in ("pl", "bs", "cf")}
LAYOUTS = {
    "pipeline": {setting: f"data/{path}" for setting, path in STATEMENTS.items()}
    | {
        "finance.pdfs": "database_pdfs/A/report.pdf",
        "finance.ocr_pages": "markdown_pages/A/2024/A_Annual_2024/page_001.md",
        "finance.manifest": "artifacts/stage3/step2_statement_pages.json",
        "finance.allowlist_pl": "artifacts/stage3/step7_arithmetic_allowlist.json",
        "finance.allowlist_bs": "artifacts/stage3/step7_arithmetic_allowlist_bs.json",
        "finance.allowlist_cf": "step7_arithmetic_allowlist_cf.json",
        "finance.tickers": "tickers100.json",
        "finance.canonical_schema": "canonical_schema_fixed.json",
    },
    "statements": STATEMENTS | {"finance.pdfs": "A_Annual_2024.pdf"},
    "by model": {"ubx.extractions": "some model/a/b.json", "ubx.manuals": "old-manuals/a.pdf"},
    "loose": {
        "ubx.extractions": "~é [1].json",
        "ubx.manuals": "K1_InterfaceDescription.PDF",
        "ubx.notes": "protocol_notes.json",
        "seismic.surveys": "bank.sgy",
        "seismic.claims": "said.jsonl",
    },
    "manuals in pdfs": {"ubx.manuals": "pdfs/K1_UBX-1.pdf"},
}
OTHERS = {"package.json": "{}", "labels/a.json": MESSAGE, "log.jsonl": "{}", "docs/guide.pdf": "", ".old/a.sgy": ""}


def init(root, *options):
    return CliRunner().invoke(main, ["init", "--project", str(root), *options])


def inputs(root):
    return sorted(file.path for files in scan(Scratch(root).open()).files.values() for file in files)


def settings(root):
    tables = tomllib.loads((root / "tieout.toml").read_text(encoding="utf-8"))
    return {f"{name}.{key}": value for name, table in tables.items() for key, value in table.items()}


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_each_input_reaches_its_setting_and_nothing_is_touched(tmp_path, layout):
    project = Scratch(tmp_path)
    for path, content in (OTHERS | {path: CLAIM if "jsonl" in path else MESSAGE for path in layout.values()}).items():
        project.write(path, content)
    before = snapshot(tmp_path)
    assert init(tmp_path).exit_code == 0
    assert before.items() < snapshot(tmp_path).items()
    assert settings(tmp_path).keys() == layout.keys()
    for setting, [path] in settings(tmp_path).items():
        assert (tmp_path / layout[setting]).is_relative_to(tmp_path / path)
    assert inputs(tmp_path) == sorted(layout.values())


def test_an_empty_folder_is_told_where_inputs_go_and_can_take_the_sample(tmp_path):
    root = tmp_path / "new"
    assert "data/ubx/by-manual" in init(root).output
    assert "Copied the sample" in init(root, "--sample").output
    assert sorted(path.name for path in (root / "data").iterdir()) == ["documents", "finance", "seismic", "ubx"]
    assert snapshot(root / "data/finance") == snapshot(CHECKOUT / "data/finance")
    assert (root / ".gitignore").read_text() == "/warehouse/\n"


def test_settings_and_ignores_are_kept(tmp_path):
    (tmp_path / "tieout.toml").write_text(own := '[paths]\nwarehouse = "out"')
    (tmp_path / ".gitignore").write_text("*.log")
    assert "left as it is" in init(tmp_path).output
    assert (tmp_path / "tieout.toml").read_text() == own
    assert (tmp_path / ".gitignore").read_text() == "*.log\n/out/\n"


def test_somebody_elses_warehouse_folder_is_left_alone(tmp_path):
    Scratch(tmp_path).write("warehouse/build/stock.csv", "")
    init(tmp_path)
    assert settings(tmp_path) == {"paths.warehouse": "tieout-warehouse"}


def test_the_sample_is_not_mixed_with_real_inputs(tmp_path):
    Scratch(tmp_path).write("surveys/real.sgy", "")
    before, result = snapshot(tmp_path), init(tmp_path, "--sample")
    assert (result.exit_code, snapshot(tmp_path)) == (2, before)
    assert "already has inputs" in result.output


@pytest.mark.parametrize(
    ("domain", "expected"),
    [
        ("ubx", {"extractions": ["claude", "gemini"], "manuals": ["manuals", "more-manuals"]}),
        ("seismic", {"surveys": ["surveys", "segy"]}),
        ("finance", {"pdfs": ["pdfs"], "extractions_cf": ["extracted_cf"], "tickers": ["tickers100.json"]}),
    ],
)
def test_the_corpus_is_recognised(corpus, tmp_path, domain, expected):
    shutil.copytree(corpus / domain, tmp_path / "p", copy_function=os.symlink)
    (tmp_path / "p").chmod(0o755)
    init(tmp_path / "p")
    assert {key: settings(tmp_path / "p")[f"{domain}.{key}"] for key in expected} == expected
    assert "labels" not in str(settings(tmp_path / "p"))
