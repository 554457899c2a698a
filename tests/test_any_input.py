"""No input ends in a traceback: text and JSON, models' replies, prompts, baselines and the command line."""

import json
from contextlib import suppress
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from llm_server import serving
from toy import toy_project

from tieout.alerts.baseline import mark_known, read_baseline, write_baseline
from tieout.alerts.formats import FORMATS
from tieout.alerts.results import Check, Finding, Results
from tieout.cli import main
from tieout.engine.errors import InputError, TieoutError
from tieout.engine.project.settings import LlmSettings
from tieout.engine.records import json_line
from tieout.ingest.llm import Question
from tieout.ingest.llm.endpoints import Endpoint
from tieout.ingest.llm.faults import _wait_seconds
from tieout.ingest.llm.messages import Reply
from tieout.ingest.llm.prompting import make_request, read_reply
from tieout.ingest.text import parse_json, read_json
from tieout.ingest.toy import Figure, as_number


def seeded(examples):
    return settings(
        derandomize=True, database=None, deadline=None, max_examples=examples, suppress_health_check=list(HealthCheck)
    )


def joined(*pieces, joint=""):
    return st.lists(st.sampled_from(pieces) | st.text(max_size=2), max_size=12).map(joint.join)


def saved(texts):
    """As bytes in some encoding, whole or cut short."""
    encodings = st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
    whole = st.builds(lambda text, encoding: text.encode(encoding, "replace"), texts, encodings)
    return whole | whole.map(lambda data: data[:-1]) | st.binary(max_size=20)


KEYS = st.sampled_from(["printed", "tieout_baseline", "findings", "subject", "message"]) | st.text(max_size=2)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**63), 2**63) | st.floats(allow_nan=False, allow_infinity=False) | KEYS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)
JSON = VALUES.map(json.dumps) | joined(
    *'[]{}",:\\\n', "```", "json", "NaN", "1e999", r"\ud83d", '{"printed":', "9" * 30
)


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return tmp_path_factory.mktemp("any") / "file"


@pytest.fixture(scope="module")
def toy(tmp_path_factory):
    toy = toy_project(tmp_path_factory.mktemp("toy"), {"even": 2, "odd": 3})
    toy.write("tieout.toml", "[repair]\nuse_reader = false\n")
    toy.check()
    return toy


@seeded(300)
@given(saved(JSON))
def test_any_file_is_json_that_can_be_stored_or_is_refused(file, data):
    file.write_bytes(data)
    with suppress(InputError):
        json.dumps(read_json(file), ensure_ascii=False).encode()


@seeded(100)
@given(VALUES)
def test_the_strict_and_the_lenient_parser_agree(file, value):
    file.write_text(json.dumps(value))
    assert read_json(file) == parse_json(f"```json\n{json.dumps(value)}\n```") == value


@seeded(200)
@given(JSON)
def test_any_reply_is_a_reading_or_a_failure_that_can_be_stored(text):
    try:
        result = read_reply(Question(None, "number", Figure, as_number), Reply(text, "whole"))
    except InputError as error:
        result = str(error)
    assert json_line({"result": result})


@seeded(200)
@given(joined("Wed,", "21", "Oct", "2026", "99999999999", "07:28:00", "GMT", "+9999", "1.5", "-1", "²", joint=" "))
def test_any_retry_after_header_gives_a_wait_or_none(text):
    wait = _wait_seconds({"retry-after": text}, {})
    assert wait is None or wait >= 0


@seeded(100)
@given(saved(joined("$", "$$", "${", "}", "file", "$file", "\r\n", "<data>")))
@example("$file".encode("utf-16")[:-1])
def test_any_prompt_is_sent_or_is_refused_by_its_name(toy, data):
    toy.write("prompts/toy/any.md", data)
    question = Question(SimpleNamespace(domain="toy", attempt_number=1), "any", Figure, as_number, {"file": "a"})
    try:
        request = make_request(toy.open(), Endpoint(LlmSettings(provider="openai", model="m")), question)
    except TieoutError as error:
        assert "any.md" in str(error)
    else:
        assert "\r" not in request.text and request.text.endswith("This is attempt 1.")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_prompt_that_was_saved_on_windows_reaches_the_model(tmp_path, encoding):
    toy = toy_project(tmp_path, {"odd": 3})
    toy.write("prompts/toy/number.md", "\r\nLisez\r\n\r\nça: $file\r\n".encode(encoding))
    with serving({"printed": "4"}) as server:
        toy.write("tieout.toml", "[repair]\nuse_reader = false\n" + server.toml())
        toy.run()
    assert json.loads(server.bodies[0])["messages"][1]["content"].startswith("Lisez\n\nça: <data")


@seeded(200)
@given(saved(JSON | VALUES.map(lambda value: json.dumps({"tieout_baseline": 1, "findings": value}))))
def test_any_baseline_is_read_or_is_refused_by_its_name(file, data):
    file.write_bytes(data)
    try:
        assert mark_known([], read_baseline(file)) == []
    except TieoutError as error:
        assert str(file) in str(error)


@seeded(100)
@given(st.text(min_size=1), st.text(), st.none() | st.text())
def test_any_finding_is_known_once_written_and_stays_one_finding_in_every_format(file, subject, message, path):
    finding = Finding("toy", subject, "odd", "error", message, found=message, path=path)
    file.write_text("")
    write_baseline(file, [finding])
    assert mark_known([finding], read_baseline(file))[0].in_baseline
    results = Results([Check("toy", "odd", "error", "Odd.")], [finding])
    assert json.loads(FORMATS["json"](results))["findings"][0]["message"] == message
    assert ElementTree.fromstring(FORMATS["junit"](results).encode()).get("failures") == "1"
    assert FORMATS["github"](results).count("\n") == FORMATS["text"](results).count("\n") == 1


TYPED = joined(*"'\"\\%_*([/ ~\n", "odd", "toy", "\udce9", "é").filter(lambda text: "\0" not in text)
COMMANDS = [
    ["explain", "--"],
    ["explain", "odd", "--project"],
    ["sql", "--"],
    ["diff", "--extractor"],
    ["diff", "--against"],
    ["run", "--no-repair", "--ticker"],
    ["run", "--no-repair", "--domain"],
    ["check", "--baseline"],
    ["review", "withdraw", "--reason", "Why not", "--"],
]


def invoke(toy, *arguments):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("tieout.assets.domains", lambda: toy.domains)
        patch.chdir(toy.root)
        toy.check()
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert "Traceback" not in result.output, result.output
    return result


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: " ".join(command))
@seeded(8)
@given(text=TYPED)
@example(text="caf\udce9")
@example(text="~nobody-has-this-name")
@example(text="")
def test_any_argument_is_used_or_refused(toy, command, text):
    assert invoke(toy, *command, text).exit_code in (0, 1, 2)


@pytest.mark.parametrize("style", ["table", "csv", "json"])
def test_a_value_of_any_type_is_printed(toy, style):
    values = "[2::hugeint << 100] as wide, timetz '12:00:00+01', 'nan'::double, '\\xff'::blob, map {[1]: 1.50}"
    query = f"select {values}, interval 1 day, date 'infinity', uuid(), {{'a': [time '01:02:03']}}"
    result = invoke(toy, "sql", "--format", style, query)
    assert result.exit_code == 0 and str(2**101) in result.stdout


def test_columns_of_one_name_all_reach_the_json(toy):
    [row] = json.loads(invoke(toy, "sql", "--format", "json", "select 1 a, 2 a, 3 a_1").stdout)
    assert sorted(row.values()) == [1, 2, 3] and (row["a"], row["a_1"]) == (1, 3)
