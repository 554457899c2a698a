"""Whatever a person's editor leaves in the settings, the ledger or their own SQL, it works or is a clear error."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from toy import toy_project

from tieout.engine.errors import TieoutError
from tieout.engine.graph.nodes import load_graph
from tieout.engine.runner.state import project_sql
from tieout.engine.store.ledger import read_ledger
from tieout.review.decisions import decide

VALUES = st.sampled_from([None, True, -1, 2**70, 1.5, "", "x", "\ud83d", "a\0b", "~nobody", [], ["x"], {}, {"a": [1]}])


def quick(count):
    return settings(derandomize=True, max_examples=count, deadline=None, database=None)


def texts(*pieces):
    return st.lists(st.sampled_from(pieces), max_size=12).map("".join).map(str.encode) | st.binary(max_size=30)


@pytest.fixture(scope="module")
def toy(tmp_path_factory):
    toy = toy_project(tmp_path_factory.mktemp("toy"), {"odd": 3})
    toy.run()
    decide(toy.open(), ["data/toy/odd.txt"], "accept", "It is so.")
    return toy


def try_with(toy, name, content, work):
    path = toy.write(name, content)
    try:
        with suppress(TieoutError):
            work()
    finally:
        path.unlink()


@quick(300)
@given(
    st.sampled_from(["paths", "repair", "reading", "calls", "alerts", "toy", "[models]"]),
    st.dictionaries(
        st.sampled_from(["ledger", "warehouse", "custom", "numbers", "max_cycles", "workers", "provider", "model"]),
        VALUES.map(json.dumps) | st.sampled_from(["inf", "nan", "2024-01-01"]),
        max_size=2,
    ),
)
def test_any_setting(toy, table, values):
    text = f"[{table}]\n" + "".join(f"{key} = {value}\n" for key, value in values.items())

    def work():
        project = toy.open()
        assert project.ledger.resolve() and project.warehouse.folder.resolve() and project_sql(project)

    try_with(toy, "tieout.toml", text, work)


@quick(200)
@given(texts("[", "]", "paths", "=", '"', "\n", "\r", "\ufeff", "1", ".", "{", "#"))
def test_any_settings_file(toy, content):
    try_with(toy, "tieout.toml", content, lambda: pytest.fail("no settings") if not toy.open().settings else None)


@quick(200)
@given(
    texts(
        "--", " severity:", " on:", " into:", " stored:", " never", " x", "\n", "select 1", " from ", "(", "'", ";", "."
    )
)
def test_any_sql_file(toy, content):
    def work():
        project = toy.open()
        assert "checks.odd_one" in load_graph(project, project_sql(project))

    try_with(toy, "custom/checks/odd_one.sql", content, work)


@quick(40)
@given(st.data())
def test_any_ledger_record(toy, data):
    record = data.draw(st.sampled_from(read_ledger(toy.open().ledger)))
    changes = data.draw(st.dictionaries(st.sampled_from(sorted(record)), VALUES, min_size=1, max_size=3))

    def work():
        toy.check()
        assert len(toy.query("from qc.subjects")) == 1

    try_with(toy, "data/ledger/edited.jsonl", json.dumps(record | {"id": "z"} | changes) + "\n", work)
