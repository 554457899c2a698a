"""Each limit, from just under it and from past it, through the API, the command and the server."""

import asyncio
import json
import os
import subprocess
import sys

import pytest
from mcp import Client, StdioServerParameters
from seismic_sample import PUFFIN_BANK
from support import make_project
from support import tieout as command

import tieout
from tieout.engine.errors import InputError
from tieout.ingest.seismic import limits, sections
from tieout.ingest.seismic.catalogue import Entry
from tieout.ingest.seismic.claims import lines, read_claims
from tieout.ingest.seismic.segy import read_segy

pytestmark = pytest.mark.slow


def nested(levels):
    return {"dimensions": nested(levels - 1)} if levels > 1 else {"inline_count": 9}


def many(count, key="inline_count", value=9):
    """Separators do not count, so these are all one key."""
    return {key + f"{number:09b}".replace("0", "_").replace("1", "-"): value for number in range(count)}


def steps(count):
    return many(count // 100, "processing_steps", [f"step {number}" for number in range(100)])


def others(count):
    return {"same_crs_as": [f"survey {number}" for number in range(count)]}


PAST = {
    f"the most at once is {limits.MOST_VALUES}": many(limits.MOST_VALUES + 1),
    f"more than {limits.MOST_LEVELS} levels": nested(limits.MOST_LEVELS + 1),
    f"longer than {limits.MOST_CHARACTERS:,} characters": {"client": "x" * limits.MOST_CHARACTERS},
}
PAST_FOR_METADATA = PAST | {
    f"more than {limits.MOST_STATEMENTS:,} things": steps(limits.MOST_STATEMENTS + 100),
    f"more than {limits.MOST_OTHER_SURVEYS} other surveys": others(limits.MOST_OTHER_SURVEYS + 1),
}
UNDER = {
    "values": many(limits.MOST_VALUES),
    "levels": nested(limits.MOST_LEVELS),
    "characters": {"client": "x" * (limits.MOST_CHARACTERS - 20)},
    "long values": many(limits.MOST_VALUES, "client", "ab " * (limits.LONGEST_VALUE // 3)),
    "statements": steps(limits.MOST_STATEMENTS),
    "surveys": others(limits.MOST_OTHER_SURVEYS),
}
TOOLS = {
    "validate_vds_metadata": ({"survey_id": "bank"}, "claimed_metadata"),
    "verify_spatial_coordinates": ({"survey_id": "bank"}, "claimed_location"),
    "validate_extracted_statistics": (
        {"survey_id": "bank", "section_type": "inline", "section_number": 1203},
        "claimed_statistics",
    ),
    "check_statistical_consistency": ({}, "statistics"),
}


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    project = make_project(tmp_path_factory.mktemp("limits"), "seismic")
    PUFFIN_BANK.write_segy(project.root / "data/seismic/surveys/bank.sgy")
    return project


def call(project, tool, claimed):
    arguments, name = TOOLS[tool]
    return asyncio.run(
        getattr(tieout, tool)(**arguments, **{name: claimed}, **({"project": project.root} if arguments else {}))
    )


@pytest.mark.parametrize("tool", TOOLS)
def test_past_a_limit_the_refusal_names_it(archive, tool):
    for limit, claimed in (PAST_FOR_METADATA if tool == "validate_vds_metadata" else PAST).items():
        assert limit in call(archive, tool, claimed)["error"]


@pytest.mark.parametrize("tool", ["validate_vds_metadata", "check_statistical_consistency"])
def test_what_would_grow_without_end_is_refused(archive, tool):
    loop, wide = {}, ["0" * 99] * 1000
    loop["again"] = loop
    for claimed, cause in (
        (loop, "levels"),
        ({"a": [[[wide] * 1000] * 1000] * 1000}, "characters"),
        ({"k" * 100_000: many(100)}, "characters"),
        ({"a": 10**5000}, "too long"),
    ):
        assert cause in call(archive, tool, claimed)["error"]


@pytest.mark.parametrize("name", UNDER)
@pytest.mark.parametrize("tool", TOOLS)
def test_under_a_limit_every_value_is_answered(archive, tool, name):
    assert len(call(archive, tool, UNDER[name])["results"]) == len(UNDER[name])


def test_a_value_that_is_too_long_costs_only_itself(archive):
    claimed = {"client": "x" * (limits.LONGEST_VALUE + 1), "inline_count": 9}
    long, other = call(archive, "validate_vds_metadata", claimed)["results"]
    assert (f"{limits.LONGEST_VALUE:,} characters" in long["message"], other["status"]) == (True, "PASS")


def test_a_key_that_is_too_long_costs_only_itself(archive):
    claimed = {"inline_count".ljust(limits.LONGEST_VALUE + more, "_"): 9 for more in (0, 1)}
    results = call(archive, "validate_vds_metadata", claimed)["results"]
    assert [result["status"] for result in results] == ["PASS", "NOT_FOUND"]


def test_a_section_that_is_too_large_is_refused(archive, monkeypatch):
    entry = Entry("bank", "SEG-Y", "bank.sgy", archive.root / "data/seismic/surveys/bank.sgy")
    monkeypatch.setattr(sections, "_MOST_SAMPLES", 10)
    with pytest.raises(InputError, match="samples, and at most 10 are read"):
        sections.read_section(entry, read_segy(entry.location).axes, "inline", 1203, [])


def test_one_statistic_may_be_repeated_only_so_often(archive):
    tool = "check_statistical_consistency"
    assert call(archive, tool, many(limits.MOST_REPEATS, "mean"))["overall_status"] == "PASS"
    assert (
        f"more than {limits.MOST_REPEATS} times" in call(archive, tool, many(limits.MOST_REPEATS + 1, "mean"))["error"]
    )


def test_the_server_refuses_and_goes_on(archive):
    async def run():
        arguments = ["-m", "tieout", "mcp", "--project", str(archive.root)]
        async with Client(StdioServerParameters(command=sys.executable, args=arguments)) as client:
            for tool, (given, name) in TOOLS.items():
                for limit, claimed in PAST.items():
                    result = await client.call_tool(tool, given | {name: claimed})
                    assert result.is_error and limit in result.content[0].text
                assert not (await client.call_tool(tool, given | {name: UNDER["values"]})).is_error

    asyncio.run(run())


@pytest.mark.skipif(sys.platform != "linux", reason="caps the address space")
@pytest.mark.parametrize(
    ("text", "code", "said"),
    [
        *((json.dumps(claimed), 2, limit) for limit, claimed in PAST_FOR_METADATA.items()),
        ('{"a":' * 100_000, 2, f"more than {limits.MOST_LEVELS} levels"),
        ("[" + "0," * 10 * limits.MOST_CHARACTERS, 2, "characters"),
        (json.dumps(UNDER["statements"]), 0, ""),
    ],
    ids=lambda given: str(given)[:20],
)
def test_the_command_keeps_within_two_gigabytes(archive, text, code, said):
    capped = ["sh", "-c", 'ulimit -v 2000000 && exec "$@"', "sh", sys.executable, "-m", "tieout", "claims", "bank", "-"]
    # Libraries reserve address space for each core, which they do not use.
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "2"}
    done = subprocess.run(capped, input=text, capture_output=True, text=True, cwd=archive.root, env=environment)
    assert (done.returncode, said in done.stderr) == (code, True), done.stderr[:500]


def test_standard_input_may_be_saved_any_way(archive):
    text = '\ufeff{\r\n"sample_interval": "4000 µs"\r\n}\r\n'.encode("utf-16-le")
    argv = [sys.executable, "-m", "tieout", "claims", "--project", str(archive.root), "bank", "-"]
    assert b"1 pass" in subprocess.run(argv, input=text, capture_output=True).stdout
    assert "not valid JSON" in command(archive, "claims", "bank", "-", input="").stderr


def test_a_line_past_a_limit_costs_only_itself(tmp_path):
    given = [{"survey_id": "s", "claimed_metadata": claimed} for claimed in (*PAST_FOR_METADATA.values(), {"dt": 4})]
    (file := tmp_path / "claims.jsonl").write_text("\n".join(map(json.dumps, given)))
    *broken, whole = read_claims(file)
    assert all(limit in claim.failure for limit, claim in zip(PAST_FOR_METADATA, broken, strict=True))
    assert whole.failure is None


def test_a_file_past_its_limit_is_refused(tmp_path, monkeypatch):
    (file := tmp_path / "claims.jsonl").write_text("{}\n" * (limits.MOST_VALUES_IN_FILE + 1))
    with pytest.raises(InputError, match=f"more than {limits.MOST_VALUES_IN_FILE:,} lines"):
        read_claims(file)
    monkeypatch.setattr(lines, "MOST_VALUES_IN_FILE", 6)
    line = json.dumps({"survey_id": "s", "claimed_metadata": many(3)}) + "\n"
    file.write_text(line * 2)
    assert len(read_claims(file)) == 2
    file.write_text(line * 3)
    with pytest.raises(InputError, match="more than 6 values"):
        read_claims(file)


def test_a_document_that_is_too_long_is_read_as_lines(tmp_path):
    text = '[{"survey_id": "s", "claim_key": "dt", "claimed_value": 4}]'
    for length, failure in ((20_000_000, None), (20_000_001, "it is not a JSON object")):
        (file := tmp_path / "claims.jsonl").write_text(text.ljust(length))
        assert [claim.failure for claim in read_claims(file)] == [failure]


def test_five_things_to_compare_count_as_a_value_of_a_file(tmp_path, monkeypatch):
    monkeypatch.setattr(lines, "MOST_VALUES_IN_FILE", 20)
    line = json.dumps({"survey_id": "s", "claimed_metadata": steps(100)}) + "\n"
    (file := tmp_path / "claims.jsonl").write_text(line)
    assert len(read_claims(file)) == 1
    file.write_text(line * 2)
    with pytest.raises(InputError, match="more than 20 values"):
        read_claims(file)
