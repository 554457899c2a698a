import pytest
from support import make_project
from toy import toy_project

from tieout.engine.errors import TieoutError
from tieout.engine.graph.nodes import load_graph
from tieout.engine.runner.state import project_sql


@pytest.mark.parametrize(
    ("files", "error"),
    [
        ({"models/a": "-- A.\nselect 1\nfrom toy.number"}, r"a\.sql:3: there is no table.*mean toy\.numbers"),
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


def test_every_node_describes_itself(tmp_path):
    project = make_project(tmp_path).open()
    assert [name for name, node in load_graph(project, project_sql(project)).items() if not node.description] == []


def public_columns(project):
    names = [file.table for file in project_sql(project.open()) if "columns" in file.header]
    return {name: [tuple(row.values())[:2] for row in project.query(f"describe {name}")] for name in names}


def test_a_domain_with_no_inputs_has_only_its_public_views_and_they_have_their_real_columns(tmp_path):
    project = make_project(tmp_path)
    built = {step.name for step in project.check()}
    declared = public_columns(project)
    assert {name for name in built if name.startswith(("ubx.", "qc_ubx.", "raw.ubx"))} == {
        "ubx.definitions",
        "ubx.fields",
        "ubx.messages",
        "ubx.details",
        "ubx.keys",
    }
    assert [name for name in declared if project.query(f"from {name}")] == []
    project.write("custom/models/all.sql", "from ubx.manuals, finance.filings, seismic.phrases select 1 as one")
    assert {"ubx.layouts", "finance.tables", "seismic.claims"} <= {step.name for step in project.check()}
    assert public_columns(project) == declared, "A `columns:` line differs from its select."
