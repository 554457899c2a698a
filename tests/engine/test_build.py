import json
import os
import shutil

import duckdb
import pytest
from support import snapshot
from toy import toy_project

from tieout.engine.errors import TieoutError


@pytest.fixture
def toy(tmp_path, monkeypatch):
    monkeypatch.setenv("TOY_READS", str(tmp_path / "reads"))
    return toy_project(tmp_path / "it's a [proj]éct*", {"a": 2, "b": 4})


def values(project):
    return project.column("select value from toy.numbers order by subject")


def reads(project):
    return (project.root.parent / "reads").read_text().split()


def test_nothing_is_done_when_nothing_changed(toy):
    assert toy.check()
    published = snapshot(toy.root / "warehouse")
    os.utime(toy.root / "data/toy/a.txt")
    assert toy.check() == []
    assert snapshot(toy.root / "warehouse") == published


def test_only_a_changed_file_is_read_even_if_its_time_is_unchanged(toy):
    toy.check()
    before = (toy.root / "data/toy/a.txt").stat()
    os.utime(toy.write("data/toy/a.txt", "8"), ns=(before.st_atime_ns, before.st_mtime_ns))
    rebuilt = {step.name for step in toy.check()}
    assert values(toy) == [8, 4]
    assert reads(toy) == ["a.txt", "b.txt", "a.txt"]
    assert "toy.numbers" in rebuilt and "settings.toy" not in rebuilt


def test_a_renamed_or_copied_file_is_not_read_again(toy):
    toy.check()
    (toy.root / "data/toy/a.txt").unlink()
    toy.write("data/toy/deep/er/C.TXT", "4")
    toy.write("data/toy/._b.txt", "a resource fork")
    toy.check()
    assert toy.column("select subject from qc.subjects") == ["data/toy/b.txt", "data/toy/deep/er/C.TXT"]
    assert len(reads(toy)) == 2


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("x", "it is not a number"),
        ("bug", "KeyError"),
        (str(2**63), "cannot be stored"),
        (str(2**70), "cannot be stored"),
    ],
)
def test_a_bad_file_is_one_flagged_subject(toy, content, cause):
    toy.write("data/toy/bad.txt", content)
    toy.check()
    [finding] = toy.query("from qc.findings inner join qc.subjects using (subject)")
    assert (finding["subject"], finding["status"]) == ("file:data/toy/bad.txt", "flagged")
    assert "data/toy/bad.txt" in finding["message"] and cause in finding["message"]
    assert values(toy) == [2, 4]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_or_a_broken_link_is_flagged_without_being_opened(toy):
    os.mkfifo(toy.root / "data/toy/pipe.txt")
    (toy.root / "data/toy/link.txt").symlink_to("nowhere")
    (toy.root / "data/toy/loop").symlink_to(".")
    toy.check()
    link, pipe = toy.column("select message from qc.findings")
    assert "cannot be opened" in link and "a pipe" in pipe


def test_a_file_that_crashes_or_hangs_its_worker_costs_only_itself(tmp_path):
    toy = toy_project(tmp_path, {"a": 2, "crash": "crash", "hang": "hang", "z": 4}, isolated=True)
    toy.write("tieout.toml", "[reading]\ntimeout_seconds = 5")
    toy.check()
    crash, hang = toy.column("select message from qc.findings")
    assert "crashed" in crash and "more than 5 s" in hang
    assert values(toy) == [2, 4]


def test_a_broken_model_leaves_the_last_warehouse_and_exports(toy):
    toy.check()
    toy.write("data/toy/a.txt", "6")
    broken = toy.write("custom/models/broken.sql", "select error('no') from qc.subjects")
    with pytest.raises(TieoutError, match=r"broken\.sql"):
        toy.check()
    assert values(toy) == json.loads((toy.root / "warehouse/exports/toy/numbers.json").read_text()) == [2, 4]
    broken.unlink()
    toy.check()
    assert values(toy) == json.loads((toy.root / "warehouse/exports/toy/numbers.json").read_text()) == [6, 4]


def test_an_open_reader_neither_blocks_a_build_nor_sees_half_of_it(toy):
    toy.check()
    with toy.open().warehouse.read() as reader:
        toy.write("data/toy/a.txt", "6")
        toy.check()
        assert reader.execute("select sum(value) from toy.numbers").fetchall() == [(6,)]
        assert values(toy) == [6, 4]


def test_a_write_by_another_program_is_reported_and_undone(toy, caplog):
    toy.check()
    with duckdb.connect(toy.open().warehouse.database) as writer:
        writer.execute("update toy.numbers set value = 0")
        with pytest.raises(TieoutError, match="Another program has written"):
            values(toy)
    toy.check()
    assert values(toy) == [2, 4]
    assert "changed by another program" in caplog.text


def test_an_input_folder_that_vanishes_stops_publication_until_it_is_meant(toy):
    toy.check()
    shutil.rmtree(toy.root / "data/toy")
    with pytest.raises(TieoutError, match=r"data/toy had input files.*--allow-missing-inputs"):
        toy.check()
    assert values(toy) == [2, 4]
    toy.check(allow_missing_inputs=True)
    assert values(toy) == []


def test_deleted_exports_come_back(toy):
    toy.check()
    exports = snapshot(toy.root / "warehouse/exports")
    shutil.rmtree(toy.root / "warehouse/exports")
    toy.check()
    assert snapshot(toy.root / "warehouse/exports") == exports != {}


def test_an_export_cannot_leave_its_folder(toy):
    toy.write("custom/exports/escape.sql", "select '../../x.txt' as path, 'x' as content")
    with pytest.raises(TieoutError, match="outside the exports folder"):
        toy.check()


def test_projects_can_share_a_cache(toy, tmp_path, monkeypatch):
    monkeypatch.setenv("TIEOUT_CACHE", str(tmp_path / "shared"))
    toy.check()
    toy_project(tmp_path / "second", {"c": 6}).check()
    third = toy_project(tmp_path / "third", {"d": 2})
    third.check()
    assert (values(third), reads(toy)) == ([2], ["a.txt", "b.txt", "c.txt"])


def test_a_removed_model_loses_its_table(toy):
    extra = toy.write("custom/models/extra.sql", "select 1 as one")
    toy.check()
    extra.unlink()
    toy.check()
    assert toy.query("from duckdb_tables() where table_name = 'extra'") == []


def test_a_model_can_become_a_view_and_a_table_again(toy):
    kinds = "select table_type from information_schema.tables where table_name = 'total'"
    for header, kind in (("", "BASE TABLE"), ("-- stored: never\n", "VIEW"), ("", "BASE TABLE")):
        toy.write("custom/models/total.sql", header + "select sum(value) as total from toy.numbers")
        toy.check()
        assert (toy.column(kinds), toy.column("from custom.total")) == ([kind], [6])


def test_a_view_that_uses_a_macro_is_refused_since_no_reader_has_it(toy):
    toy.write("custom/models/ranks.sql", "-- stored: never\nselect status_rank('verified') as rank")
    with pytest.raises(TieoutError, match=r"ranks\.sql:2: a view cannot use the macro status_rank"):
        toy.check()


def test_a_broken_model_stops_an_endless_one_beside_it(toy):
    toy.write("custom/models/endless.sql", "select max(hash(n)) as most from range(1000000000000000) as numbers (n)")
    toy.write("custom/models/broken.sql", "select error('no') from qc.subjects")
    with pytest.raises(TieoutError, match=r"broken\.sql"):
        toy.check()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_seed_is_read_as_a_spreadsheet_saves_it(toy, encoding):
    toy.write("custom/seeds/names.csv", "\r\n# Names.\r\n\r\nname,size\r\ncafé,2\r\n".encode(encoding))
    toy.check()
    assert toy.query("from custom.names") == [{"name": "café", "size": 2}]


def exported(toy, content):
    toy.write("custom/exports/odd.sql", f"select 'odd.json' as path, $${content}$$ as content")
    toy.check()
    return (toy.root / "warehouse/exports/custom/odd.json").read_text(encoding="utf-8")


@pytest.mark.parametrize(("last", "written"), [("1e10", "1e10"), ("NaN", "null")])
def test_json_keeps_every_digit_but_the_zeros_that_end_a_fraction(toy, last, written):
    content = f'{{"é 1.50": [100, 100.000, 0.10, 12345678901234567890.123450, 1.50e10, "2.50", [], {last}]}}'
    numbers = ["100", "100", "0.1", "12345678901234567890.12345", "1.50e10", '"2.50"', "[]", written]
    assert exported(toy, content) == '{\n  "é 1.50": [\n    ' + ",\n    ".join(numbers) + "\n  ]\n}\n"


def test_content_that_is_not_json_names_its_export(toy):
    with pytest.raises(TieoutError, match=r"odd\.sql:1: the content of odd\.json is not JSON"):
        exported(toy, "plain words")


@pytest.mark.parametrize(
    ("header", "severity"),
    [
        ("-- Big.\n\n-- severity: warn", "warn"),
        ("-- severity: error\n\n-- severity: warn", "error"),
        ("-- Big.\n\n-- Severity: high\n-- on: subject\n-- into: nowhere", "error"),
        ("-- materialized: incremental\n-- stored: yesterday", "error"),
    ],
)
def test_other_comments_above_a_check_are_no_settings(toy, header, severity):
    toy.write("custom/checks/big.sql", f"{header}\nselect 'Big.' as message")
    toy.check()
    assert toy.column("select severity from qc.findings where check_name = 'big'") == [severity]


@pytest.mark.parametrize("start", ["/* Twice. */ create macro", "CREATE OR REPLACE FUNCTION", "create temporary macro"])
def test_a_macro_in_any_spelling_lasts_for_the_build_only(toy, start):
    toy.write("custom/macros/twice.sql", f"-- It doubles; create macro twice(x) says so;\n{start} twice(x) as 2 * x;")
    for number in (1, 2):
        toy.write("custom/models/doubled.sql", f"select twice({number}) as n")
        toy.check()
        assert toy.column("from custom.doubled") == [2 * number]
    toy.write("custom/models/doubled.sql", "-- stored: never\nselect twice(1) as n")
    with pytest.raises(TieoutError, match="a view cannot use the macro twice"):
        toy.check()
