"""The loop against a real llama.cpp server, whose tiny model answers nonsense.

Run it with `make test-local-model`. Its name keeps it out of the other test runs.
"""

import json
import socket
import subprocess
import time
from contextlib import suppress
from types import SimpleNamespace

import httpx2
import pytest
from sql.documents.pages import form, pdf
from support import CHECKOUT, copy_sample, make_project
from toy import toy_project

BUILT = CHECKOUT / "build/local-model"
CONTEXT_TOKENS = 8192
START_SECONDS = 120
REPAIR = "[repair]\nuse_reader = false\nmax_attempts = 1\n"
TRUSTED = "status in ('verified', 'repaired', 'accepted')"
VALUES = {
    "ubx": "select class_id, message_id, block, name, byte_offset, data_type, count, unit "
    "from ubx.definitions left join ubx.fields using (subject) where subject = ? order by all",
    "finance": "select period_end, months, value, amount, currency from finance.facts where subject = ? order by all",
    "documents": "select pointer, value::varchar from documents.values where subject = ? order by all",
}


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    log = tmp_path_factory.mktemp("llama") / "server.log"
    # Idle threads spin by default, which stalls the server on a busy machine.
    options = f"--host 127.0.0.1 --port {port} --ctx-size {CONTEXT_TOKENS} --parallel 1 --threads 1"
    options += (
        " --seed 1 --temp 0.3 --dry-multiplier 2 --repeat-penalty 1.2"  # or it repeats itself until it is cut off
    )
    command = [BUILT / "llama/bin/llama-server", "--model", BUILT / "model.gguf", *options.split()]
    with log.open("w") as output, subprocess.Popen(command, stdout=output, stderr=output) as server:
        try:
            wait_until_ready(server, f"http://127.0.0.1:{port}/health", log)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.kill()


def wait_until_ready(server, health, log):
    deadline = time.monotonic() + START_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(httpx2.TransportError):
            if httpx2.get(health, trust_env=False).is_success:
                return
        time.sleep(0.2)
    pytest.fail(f"llama-server did not start:\n{log.read_text()[-2000:]}")


def run_with_model(project, url, max_output_tokens=48):
    model = {"provider": "openai", "model": "local", "base_url": url, "max_output_tokens": max_output_tokens}
    model |= {"input_usd_per_mtok": 0, "output_usd_per_mtok": 0}
    table = "".join(f"{key} = {json.dumps(value)}\n" for key, value in model.items())
    project.write("tieout.toml", f"{REPAIR}[calls]\nconcurrency = 1\n[[models]]\n{table}")
    project.run()
    attempts = project.query(
        "select subject, extractor, outcome, input_tokens, output_tokens, failure from qc.attempts"
    )
    print("", *(" | ".join(map(str, attempt.values())) for attempt in attempts), sep="\n")
    return attempts


def subjects(project, condition):
    return set(project.column(f"select subject from qc.subjects where {condition}"))


def test_the_converted_model_still_speaks_english(url):
    question = {"messages": [{"role": "user", "content": "What is the capital of France?"}], "max_tokens": 20}
    assert "Paris" in httpx2.post(f"{url}/chat/completions", json=question, timeout=120, trust_env=False).text


def test_the_server_holds_its_reply_to_the_schema(url, tmp_path):
    toy = toy_project(tmp_path, {"odd": 3})
    [attempt] = run_with_model(toy, url)
    assert attempt["output_tokens"] > 0
    assert attempt["failure"] in (None, "the answer is no number")


def test_a_reply_that_is_cut_off_is_a_failed_attempt(url, tmp_path):
    [attempt] = run_with_model(toy_project(tmp_path, {"odd": 3}), url, max_output_tokens=2)
    assert attempt["outcome"] == "failed" and "cut off" in attempt["failure"]


def test_a_prompt_too_long_for_the_model_fails_with_the_reason(url, tmp_path):
    toy = toy_project(tmp_path, {"odd": 3})
    toy.write("prompts/toy/number.md", "1" * CONTEXT_TOKENS)
    [attempt] = run_with_model(toy, url)
    assert attempt["outcome"] == "failed" and "context size" in attempt["failure"]


def test_a_document_with_no_extraction_is_extracted_to_its_schema(url, tmp_path):
    project = make_project(tmp_path, "documents")
    total = {"$ref": "#/$defs/amount"}
    project.write(
        "data/documents/c/schema.json", {"$defs": {"amount": {"type": "number"}}, "properties": {"total": total}}
    )
    project.write("data/documents/c/a.pdf", pdf(form(("Total", "12.50"))))
    [attempt] = run_with_model(project, url)
    assert attempt["output_tokens"] > 0 and "JSON" not in (attempt["failure"] or "")
    assert set(project.column(f"select value::double from documents.values where {TRUSTED}")) <= {12.5}


@pytest.fixture(scope="module", params=VALUES)
def sample(request, url, tmp_path_factory):
    """One domain's sample, repaired by the model alone, beside a copy that the reader repaired from the pages."""
    domain = request.param
    by_llm, by_reader = (copy_sample(make_project(tmp_path_factory.mktemp(domain), domain), domain) for _ in range(2))
    by_reader.run()
    by_llm.write("tieout.toml", REPAIR)
    by_llm.run()
    flagged, trusted = subjects(by_llm, "status = 'flagged'"), subjects(by_llm, TRUSTED)
    attempts = run_with_model(by_llm, url, max_output_tokens=24)
    return SimpleNamespace(
        values=VALUES[domain],
        by_llm=by_llm,
        by_reader=by_reader,
        flagged=flagged,
        trusted=trusted,
        attempts=attempts,
    )


def test_real_calls_are_recorded(sample):
    assert {attempt["extractor"] for attempt in sample.attempts} == {"local"}
    answered = {row["subject"] for row in sample.attempts if row["input_tokens"] and row["output_tokens"]}
    assert answered & sample.flagged


def test_whatever_is_trusted_has_the_values_of_the_page(sample):
    trusted = subjects(sample.by_llm, TRUSTED)
    print(f"\n{len(sample.flagged)} flagged with no model, of which {len(sample.flagged & trusted)} are now trusted")
    assert sample.trusted and sample.trusted <= trusted <= subjects(sample.by_reader, TRUSTED)
    for subject in trusted:
        page = sample.by_reader.query(sample.values, subject)
        assert page and sample.by_llm.query(sample.values, subject) == page, subject
