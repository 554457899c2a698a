from toy import toy_project

from tieout.assets.metadata import Published
from tieout.engine.graph.nodes import load_graph
from tieout.engine.runner.build import project_sql


def test_a_view_shows_its_row_count(tmp_path):
    toy = toy_project(tmp_path, {"a": 2, "b": 4})
    toy.write("custom/models/seen.sql", "-- stored: never\nfrom custom.numbers")
    toy.check()
    project = toy.open()
    graph = load_graph(project, project_sql(project))
    assert Published(project, graph).table(graph["custom.seen"])["dagster/row_count"] == 2
