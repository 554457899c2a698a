"""The cap holds by the server's own bill, however it counts, and whether or not its replies arrive."""

import itertools
import shutil
import subprocess
import sys
import threading
from dataclasses import replace

import pytest
from llm_server import COST_USD, PROVIDERS, Said, serving
from sensor_daemon import Daemon
from support import CHECKOUT
from toy import toy_project

from tieout.engine.project.settings import LlmSettings
from tieout.engine.runner.repair import RepairRun, Scope
from tieout.engine.store.ledger import read_ledger
from tieout.ingest.llm.endpoints import Endpoint
from tieout.ingest.llm.spend import price
from tieout.ingest.llm.usage import Usage

pytestmark = pytest.mark.slow

GOOD = {"printed": "4"}
CHAT = {"prompt_tokens": 100, "completion_tokens": 50}
MESSAGE = {"input_tokens": 100, "output_tokens": 50}
CONTENT = {"promptTokenCount": 100, "candidatesTokenCount": 50}
WORST_OUTPUT_USD = 0.1

# At $10 in and $100 out for a million tokens. The limit is 1,000 tokens out.
BILLS = {
    "reasoning only in the total": ("openai", CHAT | {"total_tokens": 1000}, 0.091),
    "reasoning past the limit": ("openai", CHAT | {"total_tokens": 3100}, 0.301),
    "reasoning beside the output": ("openai", CHAT | {"completion_tokens_details": {"reasoning_tokens": 850}}, 0.091),
    "cache writes within the prompt": (
        "openai",
        CHAT | {"prompt_tokens": 8000, "prompt_tokens_details": {"cache_write_tokens": 8000}},
        0.105,
    ),
    "cache writes through a gateway": ("openai", CHAT | {"cache_creation_input_tokens": 8000}, 0.106),
    "cache writes": ("anthropic", MESSAGE | {"cache_creation_input_tokens": 8000}, 0.106),
    "cache writes for an hour": (
        "anthropic",
        MESSAGE | {"cache_creation_input_tokens": 8000, "cache_creation": {"ephemeral_1h_input_tokens": 8000}},
        0.166,
    ),
    "all input from a cache": ("anthropic", MESSAGE | {"input_tokens": 0, "cache_read_input_tokens": 8000}, 0.085),
    "thoughts": ("gemini", CONTENT | {"thoughtsTokenCount": 850, "totalTokenCount": 1000}, 0.091),
    "thoughts only in the total": ("gemini", CONTENT | {"totalTokenCount": 3100}, 0.301),
    "the prompts of tools": ("gemini", CONTENT | {"toolUsePromptTokenCount": 8000}, 0.086),
}
LOST = {
    "timeout": Said(GOOD, delay=60),
    "blanks for ever": Said(blanks=True),
    "hang-up": Said(hang_up=True),
    "gateway timeout": Said("no reply from upstream", status=504),
    "gateway error": Said("oops", status=500),
}


def settings(server, provider="openai", cap=1, **more):
    limits = f"[repair]\nuse_reader = false\nmax_spend_usd = {cap}\nmax_unpriced_calls = 2\n"
    return limits + "[calls]\ntimeout_seconds = 1\nmax_wait_seconds = 0\n" + server.toml(provider, **more)


def patient(text):
    return text.replace("timeout_seconds = 1\n", "")


@pytest.mark.parametrize(("provider", "usage", "cost_usd"), BILLS.values(), ids=BILLS)
def test_every_billed_token_counts(asking, provider, usage, cost_usd):
    with serving(Said(GOOD, usage=usage)) as server:
        attempts, stopped_by = asking(patient(settings(server, provider)), subjects=30)
    assert [attempt.cost_usd for attempt in attempts] == pytest.approx([cost_usd] * len(server.bodies))
    assert 0.3 < len(server.bodies) * cost_usd <= 1
    assert "repair.max_spend_usd" in stopped_by


def test_an_llm_that_has_billed_past_its_limit_is_remembered_in_the_next_repair_run(asking):
    with serving(Said(GOOD, usage=CHAT | {"total_tokens": 3100})) as server:
        asking(patient(settings(server)))
        asking(patient(settings(server, cap=0.25)), subjects=2, run_id="two")
    assert len(server.bodies) == 1


@pytest.mark.parametrize("usage", [{}, {"prompt_tokens": 100}, {"prompt_tokens": "many", "completion_tokens": -1}])
def test_a_reply_without_a_whole_count_is_charged_at_its_worst(asking, usage):
    with serving(Said(GOOD, usage=usage)) as server:
        attempts, stopped_by = asking(patient(settings(server, cap=0.3)), subjects=5)
    assert [attempt.cost_usd for attempt in attempts] == [None, None]
    assert "held for calls whose cost the server never gave" in stopped_by


def test_the_price_list_has_its_own_rates_for_caches():
    endpoint = Endpoint(LlmSettings(provider="anthropic", model="claude-sonnet-5-5"))
    read, plain, written, kept = (
        price(endpoint, Usage(1000, 0, *cached)) for cached in ([1000], [], [0, 1000], [0, 1000, 1000])
    )
    assert 0 < read < plain < written < kept


@pytest.mark.parametrize("provider", PROVIDERS)
@pytest.mark.parametrize("said", LOST.values(), ids=LOST)
def test_a_reply_that_never_arrives_is_charged_at_its_worst_in_later_runs_too(asking, provider, said, caplog):
    with serving(said) as server:
        for _ in range(2):
            attempts, stopped_by = asking(settings(server, provider, cap=0.3), subjects=3)
            assert attempts == [] and "repair.max_spend_usd" in stopped_by
    assert len(server.bodies) == 2 and "may have been billed, for up to $0.2" in caplog.text


def test_unanswered_calls_at_an_unknown_price_are_counted(asking):
    with serving(Said(hang_up=True)) as server:
        assert "repair.max_unpriced_calls" in asking(settings(server, priced=False))[1]
    assert len(server.bodies) == 2


@pytest.mark.parametrize("status", [429, 503, 529])
def test_a_call_that_was_turned_away_costs_nothing(asking, status):
    with serving(*[Said("later", status=status)] * 3, GOOD) as server:
        [attempt], _ = asking(patient(settings(server, cap=0.15)))
    assert attempt.cost_usd == COST_USD


def test_no_call_is_made_if_the_ledger_cannot_take_it(asking, tmp_path):
    (tmp_path / "data/ledger").mkdir()
    (tmp_path / "data/ledger/calls").write_text("not a folder")
    with serving(GOOD) as server, pytest.raises(OSError):
        asking(settings(server))
    assert server.bodies == []


def test_a_call_in_flight_when_the_run_is_killed_is_charged_and_the_sensor_does_not_repeat_it(tmp_path, instance):
    toy, arrived = toy_project(tmp_path, {"odd": 3}), threading.Event()
    script = "import pathlib, sys, toy; toy.toy_project(pathlib.Path(sys.argv[1]), {}).run()"
    with serving(lambda _: (arrived.set(), Said(GOOD, delay=600))[1], GOOD) as server:
        toy.write("tieout.toml", patient(settings(server, cap=0.15)))
        with subprocess.Popen([sys.executable, "-c", script, tmp_path], cwd=CHECKOUT / "tests") as run:
            arrived.wait(300)
            run.kill()
        assert "repair.max_spend_usd" in Daemon(toy, instance).settle()[-1]
    assert len(server.bodies) == 1


@pytest.mark.parametrize("provider", PROVIDERS)
def test_a_run_and_the_sensor_after_it_share_one_cap(tmp_path, instance, monkeypatch, provider):
    toy, bill = toy_project(tmp_path, dict.fromkeys("abcdefgh", 3)), []
    ways = [(Said({"printed": "5"}, usage=usage), cost) for name, usage, cost in BILLS.values() if name == provider]
    ways = itertools.cycle([(LOST["timeout"], WORST_OUTPUT_USD), *ways, (LOST["gateway error"], WORST_OUTPUT_USD)])

    def answer(_):
        said, cost_usd = next(ways)
        bill.append(cost_usd)
        return said

    monkeypatch.setattr("tieout.assets.sensors._FIRST_WAIT_SECONDS", 0)
    with serving(answer) as server:
        toy.write("tieout.toml", settings(server, provider, cap=1.5))
        assert "repair.max_spend_usd" in toy.run().stopped_by
        assert "tieout_repair" in Daemon(toy, instance).settle(ticks=3)
    assert 0.5 < sum(bill) <= 1.5


def test_timeouts_do_not_give_the_sensor_a_new_budget(tmp_path, instance, monkeypatch):
    toy = toy_project(tmp_path, {"odd": 3})
    monkeypatch.setattr("tieout.assets.sensors._FIRST_WAIT_SECONDS", 0)
    with serving(LOST["timeout"]) as server:
        toy.write("tieout.toml", settings(server, cap=0.3))
        assert Daemon(toy, instance).settle(ticks=4).count("tieout_repair") > 1
        assert len(server.bodies) == 2
        shutil.rmtree(toy.root / "warehouse")
        assert "tieout_repair" in Daemon(toy, instance).settle(ticks=1)
    assert len(server.bodies) == 2
    assert len({record["campaign"] for record in read_ledger(toy.open().ledger)}) == 1


def test_the_sensor_backs_off_after_an_outage_and_then_repairs(tmp_path, instance, monkeypatch):
    toy = toy_project(tmp_path, {"a": 3, "b": 3})
    with serving(Said("down", status=503)) as server:
        toy.write("tieout.toml", patient(settings(server)))
        daemon = Daemon(toy, instance)
        monkeypatch.setattr("tieout.assets.sensors._FIRST_WAIT_SECONDS", 3600)
        *runs, said = daemon.settle()
        assert runs == ["tieout_repair", "tieout_build"] and "is not answering (HTTP 503" in said
        server.script = [GOOD]
        monkeypatch.setattr("tieout.assets.sensors._FIRST_WAIT_SECONDS", 0)
        assert daemon.settle()[-1] == "Every check passes."


def test_a_script_that_repairs_one_subject_at_a_time_has_one_budget_and_cycles_for_each(tmp_path):
    toy = toy_project(tmp_path, dict.fromkeys("abc", 3))
    with serving(Said(GOOD, usage=CHAT | {"total_tokens": 1000})) as server:
        toy.write("tieout.toml", patient(settings(server, cap=0.25)).replace("[calls]", "max_cycles = 1\n[calls]"))
        toy.check()
        for name in "abc":
            repair_run = replace(RepairRun.of_this_process(toy.open()), scope=Scope(patterns=(f"/{name}.txt",)))
            last = toy.run(repair_run)
    assert len(server.bodies) == 2 and "repair.max_spend_usd" in last.stopped_by
