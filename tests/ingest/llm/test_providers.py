"""Each real SDK against a server on loopback."""

import json

import pytest
from llm_server import COST_USD, PROVIDERS, Said, serving
from support import snapshot
from toy import toy_project

KEY = "sk-made-up-0123456789"
GOOD, WRONG = {"printed": "4"}, {"printed": "5"}

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("provider", PROVIDERS)]


@pytest.fixture
def run(tmp_path, provider, monkeypatch):
    monkeypatch.setenv("MADE_UP_KEY", KEY)

    def run(*script, odd=1, repair="", calls=""):
        toy = toy_project(tmp_path, {f"n{number}": 3 for number in range(odd)})
        with serving(*script) as server:
            settings = f"[repair]\nuse_reader = false\n{repair}\n[calls]\nmax_wait_seconds = 0.3\n{calls}\n"
            toy.write("tieout.toml", settings + server.toml(provider, api_key_env="MADE_UP_KEY"))
            toy.last = toy.run()
        return toy, server

    return run


def test_a_wrong_answer_is_not_used_and_a_good_one_repairs(run):
    toy, server = run(WRONG, GOOD)
    assert toy.query("select value, status from toy.numbers join qc.subjects using (subject)") == [
        {"value": 4, "status": "repaired"}
    ]
    spent = toy.query("select extractor, input_tokens, output_tokens, cost_usd from qc.attempts")
    assert spent == [{"extractor": "made-up", "input_tokens": 100, "output_tokens": 50, "cost_usd": COST_USD}] * 2
    assert '"additionalProperties":false' in json.dumps(json.loads(server.bodies[0]), separators=(",", ":"))
    assert KEY in server.headers[0]


def test_every_kind_of_bad_reply_is_a_recorded_failure(run):
    bad = {
        "cut off": Said(GOOD, "cut_off"),
        "refused": Said(GOOD, "refused"),
        "empty": Said(""),
        "not valid JSON": Said('{"printed": '),
        "does not follow the schema": Said({"other": 4}),
        "no number": Said({"printed": "../../etc"}),
        "malformed": Said(raw=b"{}"),
        "was malformed": Said(raw=b"<html>Sign in</html>"),
        "refused the request (HTTP 400": Said("too long", status=400),
    }
    toy, _ = run(*bad.values(), odd=len(bad), repair="max_attempts = 1", calls="concurrency = 1")
    attempts = toy.query("select outcome, failure from qc.attempts")
    for cause, attempt in zip(bad, attempts, strict=True):
        assert attempt["outcome"] == "failed" and cause in attempt["failure"]
    assert set(toy.column("select status from qc.subjects")) == {"flagged"}


def test_a_rate_limit_an_error_and_a_timeout_are_retried_within_one_attempt(run):
    limited = Said("slow down", status=429, headers={"Retry-After": "3600"})
    toy, server = run(limited, Said("oops", status=500), Said(GOOD, delay=60), GOOD, calls="timeout_seconds = 2")
    assert toy.column("select status from qc.subjects") == ["repaired"]
    assert (len(server.bodies), len(toy.query("from qc.attempts"))) == (4, 1)
    assert server.times[1] - server.times[0] >= 0.3


def test_an_outage_uses_up_no_attempt(run):
    toy, server = run(Said("down", status=503), odd=5, calls="max_retries = 1")
    assert len(server.bodies) == 4
    assert toy.query("from qc.attempts") == []
    assert "made-up is not answering (HTTP 503" in toy.last.stopped_by
    assert set(toy.column("select autonomous from qc.triage")) == {True}


def test_a_rejected_key_stops_the_llm_at_once_and_is_written_nowhere(run, caplog):
    toy, server = run(
        Said(f"bad {KEY}", status=400),
        Said(f"echo {KEY}"),
        Said(f"bad {KEY}", status=401),
        odd=5,
        calls="concurrency = 1",
    )
    assert len(server.bodies) == 3
    assert "check MADE_UP_KEY" in toy.last.stopped_by
    assert KEY not in caplog.text and not any(KEY.encode() in data for data in snapshot(toy.root).values())


def test_the_spend_cap_holds_with_calls_in_flight(run):
    # A call reserves about $0.125 and costs $0.006, so two fit at once at first, and one later.
    toy, server = run(Said(GOOD, delay=0.1), odd=30, repair="max_spend_usd = 0.26")
    assert 0.1 < sum(toy.column("select cost_usd from qc.attempts")) <= 0.26
    assert server.most_at_once <= 2 and len(server.bodies) < 30
    assert "repair.max_spend_usd" in toy.last.stopped_by
