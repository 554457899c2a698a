"""A later process trusts a kept hash only while the file's inode is as it was."""

import json
import os
import time

import pytest

from tieout.engine import files

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Windows has no change times")


@pytest.fixture
def kept(tmp_path, monkeypatch):
    """A file whose hash an earlier process has kept."""
    monkeypatch.setattr(files, "time", type("Later", (), {"time": lambda: time.time() + 10}))
    monkeypatch.setattr(files, "_digests", {})
    (file := tmp_path / "a.txt").write_text("one")
    files.file_digest(file)
    files.save_digests(tmp_path / "kept", [file])
    files._digests.clear()
    return file


def test_an_untouched_file_is_not_read_again(kept, monkeypatch):
    files.load_digests(kept.with_name("kept"))
    monkeypatch.delattr("hashlib.file_digest")
    assert files.file_digest(kept) == files.data_digest(b"one")


def test_an_edit_that_keeps_the_size_and_the_times_is_noticed(kept):
    before = kept.stat()
    time.sleep(0.02)
    kept.write_text("two")
    os.utime(kept, ns=(before.st_atime_ns, before.st_mtime_ns))
    files.load_digests(kept.with_name("kept"))
    assert files.file_digest(kept) == files.data_digest(b"two")


def test_nothing_is_kept_where_change_times_are_whole_seconds(kept, monkeypatch):
    monkeypatch.setattr(files, "inode_state", lambda _: "7 3 5000000000 5000000000")
    files.file_digest(kept)
    files.save_digests(kept.with_name("kept"), [kept])
    assert json.loads(kept.with_name("kept").read_text()) == {}


@pytest.mark.parametrize("damage", ["", "[1]", '{"a": 1}', '{"a": [1]}'])
def test_a_damaged_store_is_passed_over(kept, damage):
    kept.with_name("kept").write_text(damage)
    files.load_digests(kept.with_name("kept"))
    assert files.file_digest(kept) == files.data_digest(b"one")
