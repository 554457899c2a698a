"""A person's decisions on claims."""

import json

import pytest
from support import copy_sample, make_project

from tieout.engine.errors import TieoutError
from tieout.engine.project.domain import Correction
from tieout.review.decisions import correct, decide
from tieout.review.rules import findings_to_rule_on

pytest.importorskip("openvds")


def claims(project, **values):
    lines = (
        json.dumps({"id": name, "survey_id": "puffin_bank", "claim_key": "datum", "claimed_value": value})
        for name, value in values.items()
    )
    project.write("data/seismic/claims/own.jsonl", "\n".join(lines))
    project.check()


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = copy_sample(make_project(tmp_path_factory.mktemp("decisions"), "seismic"), "seismic")
    claims(project, accepted="WGS 84", changed="WGS 84", unseen="WGS 84")
    for name in ("accepted", "changed", "unseen"):
        subject = f"seismic/own/{name}"
        shown = findings_to_rule_on(project.open(), subject) if name != "unseen" else []
        decide(project.open(), [subject], "accept", "Converted on loading", shown)
    claims(project, accepted="WGS 84", changed="NAD27", unseen="WGS 84")
    return project


def test_an_accepted_claim_is_explained_and_keeps_its_verdict(project):
    [row] = project.query(
        """select status, delivered_status, verdict, explanation from qc.subjects
        join seismic.verdicts using (subject) join qc.findings using (subject) where id = 'accepted'"""
    )
    assert list(row.values()) == ["accepted", "flagged", "FAIL", "Accepted: Converted on loading"]


def test_a_changed_claim_and_an_unseen_finding_stay_in_the_queue(project):
    queue = project.column("select subject from qc.triage where subject like 'seismic/own/%'")
    flagged = project.column(
        "select subject from qc.subjects where subject like 'seismic/own/%' and status = 'flagged'"
    )
    assert queue == flagged == ["seismic/own/changed", "seismic/own/unseen"]


def test_a_decision_outlives_a_correction_that_is_put_in_other_terms(tmp_path):
    project = copy_sample(make_project(tmp_path, "seismic"), "seismic")
    claims(project, accept="WGS 84", reject="WGS 84")
    for ruling in ("accept", "reject"):
        [shown] = findings_to_rule_on(project.open(), f"seismic/own/{ruling}")
        reworded = shown | {"message": "It is not that.", "expected": "European Datum"}
        decide(project.open(), [f"seismic/own/{ruling}"], ruling, "Seen", [reworded])
    project.check()
    found = project.query("select status, is_confirmed from qc.subjects where subject like '%/own/%' order by subject")
    assert [tuple(row.values()) for row in found] == [("accepted", False), ("flagged", True)]


def test_a_claim_cannot_be_corrected(project):
    with pytest.raises(TieoutError, match="no reading to correct"):
        correct(project.open(), "seismic/own/unseen", Correction(value="ED50"), "It is ED50")


def test_a_rejection_replaces_an_acceptance_of_the_finding_in_earlier_words(project):
    opened, subject = project.open(), "seismic/own/unseen"
    [finding] = findings_to_rule_on(opened, subject)
    decide(opened, [subject], "accept", "Fine", [finding | {"message": "Earlier words.", "found": None}])
    decide(opened, [subject], "reject", "It is not", [finding])
    project.check()
    assert project.column("select status from qc.subjects where subject = ?", subject) == ["flagged"]
    assert project.column("select state from qc.decisions where reason = 'Fine'") == ["replaced"]
