"""An acceptance that could publish nothing is never suggested."""

import pytest
from click.testing import CliRunner
from support import CHECKOUT, Scratch

from tieout.cli import main
from tieout.review.decisions import decide
from tieout.review.explain import can_be_accepted, explain, next_steps
from tieout.review.rules import findings_to_rule_on

STATEMENT = "finance/extracted_pl/DEMO_annual_2024_consolidated.md"


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """Each domain has a flagged subject with values, and one without."""
    project = Scratch(tmp_path_factory.mktemp("accept"))
    answer = {"name": "UBX-NAV-ODD", "class_id": 1, "message_id": 2, "payload": {"length": 4, "fields": []}}
    messages = [answer, {"name": "UBX-NAV-LOST", "error": "Timed out"}]
    project.write("data/ubx/by-manual/a.json", {"source_document": "a.pdf", "messages": messages})
    project.write(f"data/{STATEMENT}", (CHECKOUT / "data" / STATEMENT).read_bytes())
    project.write(f"data/{STATEMENT.replace('DEMO', 'LOST')}", "PAGE_ERROR: NOTES_ONLY\n")
    project.write("data/seismic/surveys/lost.sgy", "no survey")
    project.write("data/seismic/surveys/a.sgy", (CHECKOUT / "data/seismic/surveys/wombat_flats.sgy").read_bytes())
    project.write(
        "data/seismic/claims/c.jsonl", {"id": "odd", "survey_id": "a", "claim_key": "dt", "claimed_value": "9 m"}
    )
    project.check()
    return project


def flagged(project):
    return project.column("select subject from qc.subjects where status = 'flagged' order by all")


def test_it_is_not_suggested(project):
    lost = [subject for subject in flagged(project) if "lost" in subject.lower()]
    assert len(lost) == 3
    for subject in lost:
        assert "review accept" not in [step.command for step in next_steps(explain(project.open(), subject))]


def test_those_that_cannot_be_accepted_are_those_that_would_stay_flagged(project):
    opened, before = project.open(), flagged(project)
    refused = [subject for subject in before if not can_be_accepted(opened, subject)]
    for subject in before:
        decide(opened, [subject], "accept", "Anyway", findings_to_rule_on(opened, subject))
    project.check()
    assert flagged(project) == refused and len(before) == 6


def test_a_script_that_accepts_it_anyway_goes_on_and_is_told(project):
    command = ["review", "--project", str(project.root), "accept", "UBX-NAV-LOST", "--reason", "x"]
    result = CliRunner().invoke(main, command)
    assert result.exit_code == 0 and "nothing that could be published" in " ".join(result.output.split())
