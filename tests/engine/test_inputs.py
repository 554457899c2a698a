"""Every file under an input folder is used, or named with the reason. So is every path in the settings."""

import mmap
import os
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest
from support import CHECKOUT
from toy import toy_project

from tieout.engine import files
from tieout.engine.errors import TieoutError
from tieout.engine.runner.state import State
from tieout.engine.store.warehouse import BUILD_CONFIG

pytestmark = pytest.mark.slow


@pytest.fixture
def toy(tmp_path):
    return toy_project(tmp_path / "toy", {"a": 2, "deep/b": 4})


def values(project):
    return project.column("select value from toy.numbers order by subject")


def messages(project):
    return project.column("select message from qc.findings order by subject")


def skipped(project):
    return {row["path"]: row["reason"] for row in project.query("from raw.skipped_files")}


def test_a_file_of_another_kind_and_a_link_to_nowhere_are_flagged(toy):
    toy.write("data/toy/more.csv", "3")
    (toy.root / "data/toy/share").symlink_to("unmounted")
    toy.check()
    assert messages(toy) == [
        "data/toy/more.csv cannot be read: only .txt files are read from toy.numbers. Replace or remove the file.",
        "data/toy/share cannot be read: it cannot be opened (it is a link that leads nowhere). "
        "Replace or remove the file.",
    ]
    assert toy.column("select status from qc.subjects where subject like 'file:%'") == ["flagged"] * 2
    assert values(toy) == [2, 4]


def test_what_is_no_input_is_listed_and_neither_flagged_nor_a_change_of_inputs(toy):
    [domain] = toy.domains
    toy.domains = [replace(domain, loaders=(replace(domain.loaders[0], companions=(".png",)),))]
    toy.check()
    before = State.of(toy.open()).inputs.hash
    names = [".DS_Store", ".gitkeep", "Thumbs.db", "README.txt", "README.md", "a.txt.bak", "run.log", "a.png"]
    for name in [*names, ".git/config"]:
        toy.write(f"data/toy/{name}", "x")
    toy.check()
    assert sorted(skipped(toy)) == sorted(f"data/toy/{name}" for name in [*names, ".git"])
    assert (messages(toy), State.of(toy.open()).inputs.hash) == ([], before)


def test_settings_may_share_a_folder_or_lie_within_one_another(toy):
    [domain] = toy.domains
    [loader] = domain.loaders

    class Settings(domain.settings):
        beside: tuple[str, ...] = ("data/toy",)
        within: tuple[str, ...] = ("data/toy/deep",)

    others = [
        replace(loader, name="toy_beside", setting="beside", suffixes=(".num",)),
        replace(loader, name="toy_within", setting="within"),
    ]
    toy.domains = [replace(domain, settings=Settings, loaders=(loader, *others))]
    toy.write("data/toy/deep/c.num", "6")
    toy.check()
    assert [tuple(row.values()) for row in toy.query("select loader, path, error from qc.input_files order by 2")] == [
        ("toy_numbers", "data/toy/a.txt", None),
        ("toy_within", "data/toy/deep/b.txt", None),
        ("toy_beside", "data/toy/deep/c.num", None),
    ]


def test_the_project_itself_may_be_an_input_folder(toy):
    toy.write("tieout.toml", "[toy]\nnumbers = '.'")
    toy.check()
    assert toy.check() == []
    assert (values(toy), messages(toy), skipped(toy)) == ([2, 4], [], {})


def test_a_mistyped_path_is_flagged_and_an_empty_one_is_named(toy):
    (toy.root / "empty").mkdir()
    toy.write("tieout.toml", "[toy]\nnumbers = ['data/toy', 'data/tyo', 'empty']")
    toy.check()
    assert messages(toy) == [
        "data/tyo cannot be read: there is no such file or folder. Correct toy.numbers in tieout.toml."
    ]
    assert skipped(toy) == {"empty": "toy.numbers names it, but it has no input files"}
    assert values(toy) == [2, 4]


@pytest.mark.parametrize(
    ("setting", "said"),
    [
        ("[toy]\nnumbers = 'data/tyo'", "toy.numbers had input files and now names data/tyo"),
        ("[paths]\nledger = 'data/leger'", "paths.ledger had input files and now names data/leger"),
        ("[paths]\ncustom = 'costum'", "no folder costum.*paths.custom"),
        ("[paths]\nprompts = 'promts'", "no folder promts.*paths.prompts"),
    ],
)
def test_a_slip_in_a_path_that_had_files_publishes_nothing(toy, setting, said):
    toy.write("data/toy/a.txt", "1")
    toy.run()
    toy.write("tieout.toml", setting)
    with pytest.raises(TieoutError, match=said):
        toy.check()
    assert values(toy) == [2, 4]


def test_a_linked_folder_that_drops_publishes_nothing_until_it_is_meant(toy, tmp_path):
    shutil.move(toy.root / "data/toy/deep", tmp_path / "mount")
    (toy.root / "data/toy/deep").symlink_to(tmp_path / "mount")
    toy.check()
    shutil.rmtree(tmp_path / "mount")
    with pytest.raises(TieoutError, match="data/toy/deep had input files and can no longer be read"):
        toy.check()
    toy.check(allow_missing_inputs=True)
    assert values(toy) == [2] and len(messages(toy)) == 1


def test_a_folder_within_an_input_folder_may_be_deleted(toy):
    toy.check()
    shutil.rmtree(toy.root / "data/toy/deep")
    toy.check()
    assert (values(toy), messages(toy)) == ([2], [])


@pytest.mark.skipif(os.name != "posix", reason="needs file modes")
@pytest.mark.parametrize(
    ("path", "mode"),
    [("data", 0o400), ("data/toy", 0), ("data/toy/deep", 0), ("data/toy/deep", 0o400), ("data/toy/deep/b.txt", 0)],
)
def test_a_folder_that_can_no_longer_be_read_publishes_nothing(toy, path, mode):
    toy.check()
    command = [sys.executable, "-c", "import pathlib, toy; toy.toy_project(pathlib.Path(), {}).check()"]
    if os.geteuid() == 0:  # root reads anything until it gives up those capabilities
        if not shutil.which("setpriv"):
            pytest.skip("as root, this needs setpriv")
        rights = "-dac_override,-dac_read_search"
        command = ["setpriv", f"--bounding-set={rights}", f"--inh-caps={rights}", *command]
    (toy.root / path).chmod(mode)
    environment = os.environ | {"PYTHONPATH": str(CHECKOUT / "tests")}
    said = subprocess.run(command, cwd=toy.root, env=environment, capture_output=True, text=True).stderr
    (toy.root / path).chmod(0o755)
    assert "TieoutError" in said.splitlines()[-1] and "data/" in said.splitlines()[-1]
    assert values(toy) == [2, 4]


@pytest.fixture
def unnoticed_write(toy, monkeypatch):
    """Once a mapped page is dirty, a write to it changes none of the file's times."""
    monkeypatch.setattr(files, "_SETTLED_SECONDS", -60)
    with (toy.root / "data/toy/a.txt").open("r+b") as file, mmap.mmap(file.fileno(), 0) as mapped:
        mapped[:] = b"2"
        yield lambda: mapped.write(b"3")


def test_a_long_lived_process_sees_a_write_that_changed_no_time(toy, unnoticed_write):
    toy.check()
    unnoticed_write()
    toy.check()
    assert values(toy) == [3, 4]


def test_so_does_one_that_keeps_hashes_as_the_sensor_does(toy, unnoticed_write):
    def stamp():
        digests.recheck(seconds=600)
        return State.of(replace(toy.open(), digests=digests)).stamp

    digests = files.KnownDigests()
    before = stamp()
    unnoticed_write()
    assert toy.root / "data/toy/a.txt" in digests.known and stamp() != before


def test_a_file_that_changes_as_it_is_read_is_not_cached_under_its_old_content(toy, monkeypatch):
    monkeypatch.setenv("TOY_FAULT", "rewrite")
    toy.check()
    assert "changed while it was being read" in messages(toy)[0]
    monkeypatch.delenv("TOY_FAULT")
    toy.write("data/toy/a.txt", "2")
    toy.check()
    assert (values(toy), messages(toy)) == ([2, 4], [])


@pytest.mark.parametrize(
    ("fault", "isolated", "cause"),
    [
        ("memory", False, "ran out of memory"),
        ("malloc", False, "ran out of memory"),
        ("network", False, "Stale file handle"),
        ("killed", True, "as it does when memory runs out"),
    ],
)
def test_a_fault_of_the_machine_is_not_held_against_the_file(tmp_path, monkeypatch, fault, isolated, cause):
    toy = toy_project(tmp_path, {"a": 2, "b": 4}, isolated)
    monkeypatch.setenv("TOY_FAULT", fault)
    toy.check()
    [message] = messages(toy)
    assert "a.txt" in message and cause in message and message.endswith("The next run tries it again.")
    assert values(toy) == [4]
    monkeypatch.delenv("TOY_FAULT")
    toy.check()
    assert (values(toy), messages(toy), toy.check()) == ([2, 4], [], [])


def test_a_longer_timeout_gives_a_file_another_turn(tmp_path, monkeypatch):
    toy = toy_project(tmp_path, {"a": 2}, isolated=True)
    toy.write("tieout.toml", "[reading]\ntimeout_seconds = 1")
    monkeypatch.setenv("TOY_FAULT", "slow")
    toy.check()
    assert values(toy) == []
    monkeypatch.delenv("TOY_FAULT")
    toy.write("tieout.toml", "")
    toy.check()
    assert values(toy) == [2]


def test_a_model_that_runs_out_of_memory_says_so_without_the_advice_of_duckdb(toy, monkeypatch):
    toy.check()
    toy.write("custom/models/greedy.sql", "select list(n) as numbers from range(100000000) as numbers (n)")
    monkeypatch.setitem(BUILD_CONFIG, "memory_limit", "100MB")
    with pytest.raises(TieoutError, match=r"ran out of memory.* while building") as raised:
        toy.check()
    assert "SET " not in str(raised.value) and values(toy) == [2, 4]


def test_the_state_of_a_file_too_large_to_hash_shows_a_write_to_its_head(toy, unnoticed_write):
    before = files.state_with_head(toy.root / "data/toy/a.txt")
    unnoticed_write()
    assert before and files.state_with_head(toy.root / "data/toy/a.txt") != before


@pytest.mark.parametrize("kept_bytes", [0, 20])
def test_a_cache_file_that_a_power_cut_left_short_is_made_again(toy, kept_bytes):
    toy.check()
    for cached in toy.root.glob("warehouse/cache/toy_numbers/*/*.jsonl"):
        os.truncate(cached, kept_bytes)
    toy.open().warehouse.database.unlink()
    toy.check()
    assert (values(toy), messages(toy)) == ([2, 4], [])


@pytest.mark.parametrize("folder", ["exports", "build"])
def test_a_warehouse_folder_that_the_user_had_before_loses_no_file(toy, folder):
    own = toy.write(f"warehouse/{folder}/stock.csv", "mine")
    with pytest.raises(TieoutError, match=r"would replace them.*paths\.warehouse"):
        toy.check()
    assert own.read_text() == "mine"
