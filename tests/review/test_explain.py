import asyncio
import json
import shlex
import sys

import pytest
from click.testing import CliRunner
from mcp import Client, StdioServerParameters
from support import copy_sample, make_project, snapshot

from tieout.cli import main
from tieout.engine.errors import TieoutError
from tieout.review.explain import explain, next_steps

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    project = make_project(tmp_path_factory.mktemp("explain") / "a project")
    for domain in ("ubx", "finance", "seismic"):
        copy_sample(project, domain)
    project.write("data/ubx/by-manual/broken.json", "{")
    claim = {"id": "odd", "survey_id": "wombat_flats", "claim_key": "datum", "claimed_value": "\x1b[31mED50"}
    project.write("data/seismic/claims/more.jsonl", claim)
    project.run()
    return project


def invoke(project, *arguments):
    return CliRunner().invoke(main, ["explain", "--project", str(project.root), *arguments])


def test_a_repaired_message_has_its_votes_and_both_readings(sample):
    story = explain(sample.open(), "1.10 TIDE")
    assert story["status"] == "repaired"
    assert story["sources"] == [{"path": "data/ubx/manuals/Kestrel-K1-SEA-1.10_InterfaceDescription.pdf", "pages": [4]}]
    assert [vote["role"] for vote in story["votes"]] == ["source"] * 4
    delivered, again = story["readings"]
    assert (delivered["is_in_use"], delivered["why"]) == (False, "The one in use is verified.")
    assert "height (U4)" in delivered["error"]
    assert (again["extractor"], again["is_in_use"]) == ("reader", True)
    assert [(attempt["outcome"], attempt["cost_usd"]) for attempt in story["attempts"]] == [("used", 0)]
    assert next_steps(story) == []


def test_a_misprinted_total_comes_first_among_the_sums(sample):
    sums = json.loads(invoke(sample, "2023-09-30 bs", "--format", "json").stdout)["sums"]
    assert (sums[0]["holds"], sums[-1]["holds"]) == (False, True)
    assert sums[0]["gap"] == sums[0]["stated"] - sums[0]["computed"] != 0


def test_a_false_claim_shows_its_values_line_and_evidence(sample):
    text = " ".join(invoke(sample, "assistant/datum").stdout.split())
    assert "expected: ED50 found: WGS 84 in: data/seismic/claims/assistant.jsonl, line 6" in text
    assert "--reason TEXT The findings are right, so it stays withheld and leaves the queue." in text
    assert "datum ED50 2 SurveyCoordinateSystem/CRSWkt" in text


def test_text_from_a_file_cannot_steer_the_terminal(sample):
    result = CliRunner().invoke(main, ["explain", "--project", str(sample.root), "more/odd"], color=True)
    assert "31mED50" in result.stdout
    assert "\x1b" not in result.stdout


def test_an_unreadable_file_can_only_be_rejected(sample):
    assert [step.command for step in next_steps(explain(sample.open(), "broken.json"))] == ["review reject"]


def test_it_changes_nothing_and_names_the_candidates(sample):
    before = snapshot(sample.root)
    assert invoke(sample, "survey/wombat_flats").exit_code == 0
    result = invoke(sample, "TIDE")
    assert (result.exit_code, "names 4 subjects" in result.stderr) == (2, True)
    assert snapshot(sample.root) == before


def test_it_needs_a_warehouse(project):
    with pytest.raises(TieoutError, match="Run `tieout run` first"):
        explain(project.open(), "TIDE")


def test_the_next_commands_work_and_their_effect_is_told(sample):
    def carry_out(subject, ruling, **values):
        commands = json.loads(invoke(sample, subject, "--format", "json").stdout)["next"]
        [words] = [shlex.split(command) for command in commands if f"review {ruling}" in command]
        result = CliRunner().invoke(main, [values.get(word, word) for word in words[1:]])
        assert result.exit_code == 0, result.output
        return explain(sample.open(), subject)

    story = carry_out("WHALE", "reject", TEXT="Invented")
    assert [(row["ruling"], row["state"], row["note"]) for row in story["decisions"]] == [
        ("reject", "standing", "Invented")
    ]
    assert next_steps(story) == []
    assert "confirmed by a person" in invoke(sample, "WHALE").stdout

    wrong = carry_out("2023-12-31 bs", "correct", UNIT="units")["readings"][-1]
    assert (wrong["extractor"], wrong["grade"]) == ("person", "failing")
    assert "thousands" in wrong["error"]
    right = carry_out("2023-12-31 bs", "correct", UNIT="thousands")["readings"]
    assert [reading["is_in_use"] for reading in right] == [False, False, True]


def test_the_real_client_reads_stories_and_pages_of_findings(sample):
    async def session(client):
        async def ask(tool, **arguments):
            return (await client.call_tool(tool, arguments)).structured_content

        story = await ask("explain", subject="assistant/datum")
        assert (story["status"], story["findings"][0]["expected"]) == ("flagged", "ED50")
        assert story["next"][0] == "tieout review reject seismic/assistant/datum --reason TEXT"
        assert "No subject matches" in (await ask("explain", subject="'; drop table x"))["error"]

        everything = await ask("findings")
        assert everything["total"] == len(everything["findings"]) == len(sample.query("from qc.findings"))
        assert await ask("findings", limit=2, offset=1) == everything | {"findings": everything["findings"][1:3]}
        whale = await ask("findings", subject="whale", domain="ubx", severity="error")
        assert [row["check_name"] for row in whale["findings"]] == ["ubx_message_invented"]
        assert (await ask("findings", check_name="finance_unit_differs", domain="ubx"))["total"] == 0
        assert 0 < (await ask("findings", only_open=True))["total"] < everything["total"]
        assert (await client.call_tool("findings", {"limit": 0})).is_error

    async def run():
        arguments = ["-m", "tieout", "mcp", "--project", str(sample.root)]
        async with Client(StdioServerParameters(command=sys.executable, args=arguments)) as client:
            await session(client)

    asyncio.run(run())
