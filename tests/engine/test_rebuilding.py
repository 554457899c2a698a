"""A change spreads only as far as it changes a table's content."""

import pytest
from support import Scratch, copy_sample
from toy import toy_project

from tieout.review.rules import findings_to_rule_on, rule_on_findings


def rebuilt(project):
    return {step.name for step in project.check()}


@pytest.mark.parametrize(
    ("before", "after", "spreads"),
    [
        ("select 1 as a, 2 as b", "select 2 - 1 as a, 2 as b", False),
        ("select unnest([1, 2]) as a", "select unnest([2, 1]) as a", False),
        ("select 1 as a, 2 as b", "select 2 as a, 1 as b", True),
        ("select unnest([1, 1, 2]) as a", "select unnest([1, 2, 2]) as a", True),
        ("select 1 as a", "select 1 as b", True),
        ("select 1 as a", "select 1::bigint as a", True),
        ("select [null::int] as a", "select []::int[] as a", True),
    ],
)
def test_a_table_that_comes_out_the_same_rebuilds_no_reader(tmp_path, before, after, spreads):
    toy = toy_project(tmp_path, {})
    toy.write("custom/models/reader.sql", "from custom.first")
    toy.write("custom/models/first.sql", before)
    toy.check()
    toy.write("custom/models/first.sql", after)
    assert rebuilt(toy) == {"custom.first", *(["custom.reader"] if spreads else [])}


def test_an_export_that_is_deleted_leaves_no_file(tmp_path):
    toy = toy_project(tmp_path, {"a": 2})
    export = toy.write("custom/exports/note.sql", "select 'note.txt' as path, 'x' as content")
    toy.check()
    export.unlink()
    toy.check()
    assert [path.name for path in toy.open().warehouse.exports.rglob("*.*")] == ["numbers.json"]


@pytest.mark.slow
def test_a_decision_rebuilds_no_table_of_another_domain_and_ends_as_a_cold_build_does(tmp_path):
    project = Scratch(tmp_path)
    for domain in ("finance", "seismic", "ubx"):
        copy_sample(project, domain)
    everything = rebuilt(project)
    subject = project.column("select subject from qc.subjects where domain = 'seismic' and status = 'flagged'")[0]
    rule_on_findings(project.open(), subject, "accept", "Seen", findings_to_rule_on(project.open(), subject))
    again = rebuilt(project)
    assert [name for name in again if "ubx" in name or "finance" in name] == [] and len(again) < len(everything) / 10

    views = [f"from qc.{name} order by all" for name in ("subjects", "findings", "values", "triage", "decisions")]
    warm = list(map(project.query, views))
    project.open().warehouse.database.unlink()
    project.check()
    assert list(map(project.query, views)) == warm
