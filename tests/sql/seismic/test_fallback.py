"""A model's part in claims that no rule understands."""

import json

import pytest
from llm_server import serving
from support import copy_sample, make_project

# The claimed value, the value that the model proposes, whether it names the client's card, and the status.
CASES = {
    "agrees": ("{client}", "{client}", True, "consistent"),
    "differs": ("Somebody Else", "{client}", True, "unverified"),
    "invented": ("Somebody Else", "Somebody Else", True, "unverified"),
    "elsewhere": ("{client}", "{client}", False, "unverified"),
    "fragment": ("{part}", "{part}", True, "unverified"),
}


@pytest.fixture(scope="module")
def asked(tmp_path_factory):
    project = copy_sample(make_project(tmp_path_factory.mktemp("fallback"), "seismic"), "seismic")
    project.check()
    [fact] = project.query("from seismic.facts where survey_id = 'puffin_bank' and attribute = 'client'")
    words = {"client": fact["text"], "part": fact["text"][:3]}
    lines = [
        {"id": name, "survey_id": "puffin_bank", "claim_key": f"zork_{name}", "claimed_value": case[0].format(**words)}
        for name, case in CASES.items()
    ]
    project.write("data/seismic/claims/odd.jsonl", "\n".join(map(json.dumps, lines)))

    def answer(body):
        [case] = [case for name, case in CASES.items() if f"zork_{name}" in body]
        return {"attribute": "client", "value": case[1].format(**words), "card": fact["card"] if case[2] else 39}

    with serving(answer) as server:
        project.write("tieout.toml", "[repair]\nmax_attempts = 1\n" + server.toml())
        project.run()
    project.bodies = server.bodies
    return project


@pytest.mark.parametrize("name", CASES)
def test_a_proposal_counts_only_if_its_card_has_it_and_the_claim_agrees(asked, name):
    subject = f"seismic/odd/{name}"
    assert asked.column("select status from qc.subjects where subject = ?", subject) == [CASES[name][3]]
    assert bool(asked.query("from qc.findings where subject = ?", subject)) == (name != "agrees")


def test_a_value_that_differs_goes_to_a_person(asked):
    [row] = asked.query("from qc.triage where subject = 'seismic/odd/differs'")
    assert (row["diagnosis"], row["action"]) == ("claim_in_doubt", "flag_review") and "made-up reads" in row["details"]


def test_only_claims_that_no_rule_understood_are_sent_and_never_their_values(asked):
    assert len(asked.bodies) == len(CASES) and "Somebody Else" not in "".join(asked.bodies)
    assert asked.query("from qc.triage where diagnosis = 'metadata_not_recorded'") == []
