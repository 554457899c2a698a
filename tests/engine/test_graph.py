import pytest
from support import make_project
from toy import toy_project

from tieout.engine.errors import TieoutError
from tieout.engine.graph.nodes import load_graph
from tieout.engine.runner.state import project_sql


@pytest.mark.parametrize(
    ("files", "error"),
    [
        ({"models/a": "-- A.\nselect 1\nfrom custom.number"}, r"a\.sql:3: there is no table.*mean custom\.numbers"),
        ({"models/a": "select 1\nfrom subjects"}, r"a\.sql:2: there is no table subjects"),
        ({"models/a": "\nfrom custom.b", "models/b": "\nfrom custom.a"}, r"[ab]\.sql:2: .* cycle: custom\.[ab] ->"),
        ({"models/a": "select 1,\n  (2 +\nfrom toy.numbers"}, r"a\.sql:3: "),
        ({"models/a": "-- é\nselect\n  value,\n  valeu\nfrom toy.numbers"}, r"a\.sql:4: .*valeu"),
        ({"models/a": "select 1;\nselect 2"}, r"a\.sql:1: .*exactly one select"),
        ({"models/a": "drop table toy.numbers"}, "exactly one select"),
        ({"models/a": "select 'open"}, r"a\.sql:1: a quote"),
        ({"models/My Model": "select 1"}, "use only a-z"),
        ({"checks/a": "select 1 as subject"}, r"a\.sql:1: a check must select message"),
        ({"checks/a": "-- severity: fatal\nselect 1"}, "error or warn"),
        ({"checks/input_is_readable": "select 1"}, "also defined by"),
        ({"macros/m": "create macro one() as 1;\n\ncreate macro two() as nothing();"}, r"m\.sql:3: .*nothing"),
    ],
)
def test_an_error_names_its_file_and_line(tmp_path, files, error):
    toy = toy_project(tmp_path, {"a": 2})
    for name, text in files.items():
        toy.write(f"custom/{name}.sql", text)
    with pytest.raises(TieoutError, match=error):
        toy.check()


def test_seeds_and_macros_work_in_any_order(tmp_path):
    toy = toy_project(tmp_path, {"a": 2})
    toy.write("custom/seeds/names.csv", "# Names.\nvalue,name\n2,two\n")
    toy.write("custom/macros/m.sql", "create macro shout(x) as loud(x) || '!';\ncreate macro loud(x) as upper(x);")
    toy.write("custom/models/said.sql", "select shout(name) from toy.numbers join custom.names using (value);\n")
    toy.check()
    assert toy.column("from custom.said") == ["TWO!"]


def test_every_node_describes_itself_and_an_empty_project_builds(tmp_path):
    project = make_project(tmp_path)
    graph = load_graph(project.open(), project_sql(project.open()))
    assert [name for name, node in graph.items() if not node.description] == []
    assert {step.name for step in project.check()} == set(graph)
    assert project.query("from qc.subjects") == []
