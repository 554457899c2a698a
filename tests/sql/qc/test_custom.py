import dagster as dg
import duckdb
import pytest
from toy import toy_project

from tieout.assets.project import project_definitions
from tieout.dagster import definitions
from tieout.engine.errors import TieoutError

SQL = {
    "checks/bare": "select subject, 'Bare.' as message from toy.numbers where value = 2",
    "checks/paged": "select 'data/toy/a.txt' as Subject, 7 as Message, unnest(['12', 'p. 13', 'iv']) as page",
    "checks/no_subject": "-- Severity: WARN\nselect 'Too few.' as message",
    "checks/extra": "select 5 as subject, 'Extra.' as message, 'x' as severity, 'y' as check_name, [1] as domain",
    "checks/on_subjects": "select subject, 'See qc.subjects.' as message from QC.subjects where status = 'flagged'",
    "checks/on_findings": "select subject, findings.check_name as message from qc.findings",
    "models/flagged": "select subject from qc.subjects where status = 'flagged'",
    "checks/on_model": "select subject, 'Flagged.' as message from custom.flagged",
}


@pytest.fixture(scope="module")
def toy(tmp_path_factory):
    toy = toy_project(tmp_path_factory.mktemp("custom"), {"a": 2, "b": 3})
    for name, text in SQL.items():
        toy.write(f"custom/{name}.sql", text)
    toy.check()
    return toy


@pytest.mark.parametrize(
    ("name", "findings"),
    [
        ("bare", [("data/toy/a.txt", "error", "Bare.", None)]),
        ("paged", [("data/toy/a.txt", "error", "7", page) for page in (12, 13, None)]),
        ("no_subject", [("custom/no_subject", "warn", "Too few.", None)]),
        ("extra", [("5", "error", "Extra.", None)]),
        ("on_subjects", [("data/toy/b.txt", "error", "See qc.subjects.", None)]),
        ("on_findings", [("data/toy/b.txt", "error", "is_even", None)]),
        ("on_model", [("data/toy/b.txt", "error", "Flagged.", None)]),
    ],
)
def test_a_check_gives_findings(toy, name, findings):
    rows = toy.query("select subject, severity, message, page from qc.findings where check_name = ? order by all", name)
    assert [tuple(row.values()) for row in rows] == findings


def test_a_model_still_sees_what_the_checks_flagged(toy):
    assert toy.column("from custom.flagged order by all") == ["5", "data/toy/a.txt", "data/toy/b.txt"]
    graph = project_definitions(toy.open()).resolve_asset_graph()
    assert len(graph.toposorted_asset_keys) > 20
    assert dg.AssetCheckKey(dg.AssetKey(["qc", "findings"]), "on_model") in graph.asset_check_keys


@pytest.mark.parametrize("path", ["mine.sql", "check/mine.sql", "checks/mine.SQL", "check/team/mine.sql"])
def test_a_file_that_would_not_run_says_where_it_goes(tmp_path, path):
    toy = toy_project(tmp_path, {})
    toy.write(f"custom/{path}", "select 1")
    with pytest.raises(TieoutError, match=r"would not run.*custom/checks/mine\.sql"):
        toy.check()


def test_the_build_asset_survives_files_that_come_and_go(tmp_path):
    toy = toy_project(tmp_path, {"a": 2})
    gone = [toy.write(f"custom/{name}.sql", SQL[name]) for name in ("models/flagged", "checks/on_model")]
    job = project_definitions(toy.open()).resolve_job_def("tieout_build")
    toy.write("custom/checks/bare.sql", SQL["checks/bare"])
    for path in gone:
        path.unlink()
    assert job.execute_in_process(asset_selection=[dg.AssetKey(["custom", "flagged"])]).success
    assert toy.column("select check_name from qc.findings") == ["bare"]


@pytest.mark.parametrize("with_publish_step", [False, True])
def test_a_users_asset_depends_on_one_of_tieouts(tmp_path, monkeypatch, with_publish_step):
    toy = toy_project(tmp_path, {"a": 2, "b": 3})
    monkeypatch.setattr("tieout.dagster.domains", lambda: toy.domains)
    monkeypatch.chdir(tmp_path)

    @dg.asset(deps=[dg.AssetKey(["qc", "subjects"])])
    def trusted_count():
        with duckdb.connect("warehouse/tieout.duckdb", read_only=True) as connection:
            return connection.execute("select count(*) from qc.subjects where status = 'verified'").fetchone()[0]

    @dg.asset
    def publish():
        """A name that tieout's own steps leave free."""

    selection = dg.AssetSelection.assets(trusted_count).upstream(1)
    job = dg.define_asset_job(
        "mine", selection | dg.AssetSelection.assets("warehouse") if with_publish_step else selection
    )
    merged = dg.Definitions.merge(definitions(), dg.Definitions(assets=[trusted_count, publish], jobs=[job]))
    assert merged.resolve_job_def("mine").execute_in_process().output_for_node("trusted_count") == 1


def test_a_check_behind_a_link_runs_and_a_mistyped_folder_is_refused(tmp_path):
    toy = toy_project(tmp_path, {"a": 2})
    (tmp_path / "custom/checks").mkdir(parents=True)
    (tmp_path / "custom/checks/team").symlink_to(toy.write("team/bare.sql", SQL["checks/bare"]).parent)
    toy.check()
    assert toy.column("select check_name from qc.findings") == ["bare"]
    toy.write("tieout.toml", "[paths]\ncustom = 'cutsom'")
    with pytest.raises(TieoutError, match="no folder cutsom"):
        toy.check()


def test_a_check_runs_again_when_a_file_that_it_reads_changes(tmp_path):
    toy = toy_project(tmp_path, {"a": 2})
    limits = toy.write("limits.csv", "most\n5\n")
    check = f"select subject, 'Big.' as message from toy.numbers, read_csv('{limits}') where value > most"
    toy.write("custom/checks/limited.sql", check)
    toy.check()
    limits.write_text("most\n1\n")
    toy.check()
    assert toy.column("select status from qc.subjects") == ["flagged"]


def test_an_export_and_a_model_of_a_domain_obey_the_checks_that_read_them(tmp_path):
    toy = toy_project(tmp_path, {"a": 2, "b": 4})
    published = "from toy.numbers join qc.subjects using (subject) where status <> 'flagged'"
    toy.write("custom/exports/numbers.sql", f"select value || '.txt' as path, subject as content {published}")
    check = "select content as subject, 'Four.' as message from exports.custom_numbers where path = '4.txt'"
    toy.write("custom/checks/not_four.sql", check)
    toy.check()
    assert [path.name for path in toy.open().warehouse.exports.rglob("*.txt")] == ["2.txt"]
