import shutil
from dataclasses import dataclass

import pytest
from support import Scratch

from tieout.engine.project.domain import Domain, Loader, Section


class Notes(Section):
    folder: str = "data/notes"


@dataclass
class Body:
    words: list[str]


@dataclass
class Line:
    body: Body | None


def read_lines(path):
    return [Line(Body(line.split()) if line else None) for line in path.read_text().splitlines()]


@pytest.fixture
def notes(tmp_path):
    loader = Loader("lines", "One line.", "folder", (".txt",), Line, read_lines, repeated="body")
    project = Scratch(tmp_path / "it's [a] project", [Domain("notes", Notes, (loader,), Line)])
    project.write("data/notes/a.txt", "same words\n\nonly a\nsame words")
    project.write("data/notes/b.txt", "same words")
    project.check()
    return project


def lines(project):
    return project.column(
        "select array_to_string(value.words, ' ') from raw.lines left join raw.lines_bodys on body = hash "
        "order by path, record_number"
    )


def kept(project):
    cached = list(project.root.glob("warehouse/cache/lines/*/repeated/*"))
    return len(project.query("from raw.lines_bodys")), len(cached)


def test_a_repeated_value_is_kept_once_and_only_while_a_file_has_it(notes):
    assert lines(notes) == ["same words", None, "only a", "same words", "same words"]
    assert kept(notes) == (2, 2)
    notes.write("data/notes/a.txt", "")
    notes.check()
    assert (lines(notes), kept(notes)) == ([None, "same words"], (1, 1))
    notes.write("data/notes/a.txt", "only a")
    notes.check()
    assert (lines(notes), kept(notes)) == (["only a", "same words"], (2, 2))


def test_a_cache_that_lost_its_values_is_filled_again(notes):
    before = lines(notes)
    shutil.rmtree(next(notes.root.glob("warehouse/cache/lines/*/repeated")))
    (notes.root / "warehouse/tieout.duckdb").unlink()
    notes.check()
    assert (lines(notes), kept(notes)) == (before, (2, 2))


def test_a_torn_value_is_never_loaded(notes):
    before = lines(notes)
    for file in notes.root.glob("warehouse/cache/lines/*/repeated/*"):
        file.write_text('{"words":["torn"]}')
    (notes.root / "warehouse/tieout.duckdb").unlink()
    notes.check()
    assert (lines(notes), kept(notes)) == (before, (2, 2))


def test_a_warehouse_that_lost_its_cache_is_still_whole(notes):
    before = lines(notes)
    shutil.rmtree(notes.root / "warehouse/cache")
    notes.write("data/notes/c.txt", "new")
    notes.check()
    assert lines(notes) == [*before, "new"]
