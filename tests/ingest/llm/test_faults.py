"""Only a fault of the subject uses up one of its attempts."""

import json
from dataclasses import replace
from email.utils import formatdate
from types import SimpleNamespace

import pytest
from llm_server import PROVIDERS, Said, serving

from tieout.ingest.llm.sending import Sender

GOOD = {"printed": "4"}
NO_WAIT = "[calls]\nmax_wait_seconds = 0\n"
NOT_THE_SUBJECT = {
    "empty balance": (Said("Your credit balance is too low to access the API.", status=400), 1),
    "used-up quota": (Said("You exceeded your quota.", status=429, error={"code": "insufficient_quota"}), 1),
    "refused parameter": (Said("Unsupported parameter: 'response_format'.", status=400), 1),
    "too high a limit": (Said("max_tokens is too large: 1000.", status=400), 1),
    "no pictures": (Said("This model does not support image input.", status=422), 1),
    "error in a 200": (Said(raw=b'{"error": {"code": 402, "message": "Pay first."}}'), 1),
    "unheard of": (Said("Nope.", status=400), 2),
    "sign-in page": (Said(raw=b"<html>Sign in</html>", headers={"Content-Type": "text/html"}), 2),
    "another service": (Said(raw=b"{}"), 2),
}
THE_SUBJECT = [
    Said("prompt is too long: 210000 tokens > 200000 maximum", status=400),
    Said("This model's maximum context length is 8192 tokens.", status=400),
    Said("The input token count (9) exceeds the maximum number of tokens allowed (8).", status=400),
    Said("The prompt triggered the content management policy.", status=400),
    Said("", status=413),
]

each_provider = pytest.mark.parametrize("provider", PROVIDERS)


@each_provider
@pytest.mark.parametrize(("said", "call_count"), NOT_THE_SUBJECT.values(), ids=NOT_THE_SUBJECT)
def test_a_fault_of_the_llm_uses_no_attempt_and_the_next_run_does_the_work(asking, provider, said, call_count):
    with serving(said) as server:
        attempts, stopped_by = asking(server.toml(provider), subjects=5)
        assert (attempts, len(server.bodies)) == ([], call_count) and stopped_by.startswith("made-up ")
        server.script = [GOOD]
        attempts, _ = asking(server.toml(provider), subjects=5)
    assert [attempt.reading.value for attempt in attempts] == [4] * 5


@each_provider
def test_a_request_that_is_refused_for_its_size_or_content_is_a_failed_attempt(asking, provider):
    with serving(*THE_SUBJECT) as server:
        attempts, _ = asking(server.toml(provider), subjects=len(THE_SUBJECT))
    assert ["refused the request" in attempt.failure for attempt in attempts] == [True] * len(THE_SUBJECT)


def test_a_balance_that_runs_out_passes_the_rest_to_the_next_llm(asking):
    with serving(GOOD, NOT_THE_SUBJECT["empty balance"][0]) as first, serving(GOOD) as second:
        attempts, _ = asking(first.toml("anthropic", name="first") + second.toml(name="second"), subjects=6)
    assert sorted(attempt.task.extractor for attempt in attempts if attempt.reading) == ["first"] + ["second"] * 5


def test_a_sign_in_page_that_appears_during_a_run_stops_the_llm(asking):
    with serving(GOOD, NOT_THE_SUBJECT["sign-in page"][0]) as server:
        attempts, _ = asking("[calls]\nconcurrency = 1\n" + server.toml(), subjects=20)
    assert (len(attempts), len(server.bodies)) == (3, 4)


@pytest.mark.parametrize("status", [400, 500])
def test_requests_that_always_fail_do_not_hold_up_the_others(asking, status):
    with serving(lambda body: Said("Nope.", status=status) if "n0" in body or "n1" in body else GOOD) as server:
        attempts = [attempt for _ in range(2) for attempt in asking(NO_WAIT + server.toml(), subjects=4)[0]]
    assert {attempt.task.subject for attempt in attempts} == {"n2", "n3"}


def test_a_server_that_wants_the_newer_name_for_the_limit_is_given_it(asking):
    words = "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."
    with serving(lambda body: Said(words, status=400) if "max_tokens" in json.loads(body) else GOOD) as server:
        attempts, _ = asking(server.toml(), subjects=3)
    assert [attempt.reading.value for attempt in attempts] == [4] * 3
    assert [json.loads(body).get("max_completion_tokens") for body in server.bodies] == [None, 1000, 1000, 1000]


@pytest.mark.parametrize(
    ("provider", "asked", "seconds"),
    [
        ("gemini", {"error": {"details": [{"@type": "google.rpc.RetryInfo", "retryDelay": "37.5s"}]}}, 37.5),
        ("gemini", {"error": {"details": [{"retryDelay": "3600s"}]}}, 60),
        ("openai", {"headers": {"retry-after-ms": "12000"}}, 12),
        ("anthropic", {"headers": {"Retry-After": "20"}}, 20),
        ("anthropic", {"headers": {"Retry-After": formatdate(4e9, usegmt=True)}}, 60),
        ("openai", {}, 1),
    ],
)
def test_every_call_waits_as_long_as_the_server_asks(asking, monkeypatch, provider, asked, seconds):
    waits, send = [], Sender.send

    def send_at_once(sender, call):
        waits.append(call.wait_seconds)
        return send(sender, replace(call, wait_seconds=0))

    monkeypatch.setattr(Sender, "send", send_at_once)
    monkeypatch.setattr("tieout.ingest.llm.asking.time", SimpleNamespace(monotonic=lambda: 0))
    limited = Said("You exceeded your current quota, please check your plan and billing details.", status=429, **asked)
    with serving(limited, GOOD) as server:
        attempts, _ = asking(server.toml(provider), subjects=2)
    assert len(attempts) == 2 and waits == [0, seconds, seconds]
