import asyncio
import json
import os
import shutil
import sys
from dataclasses import replace

import pytest
from mcp import Client, StdioServerParameters
from seismic_sample import PUFFIN_BANK, WOMBAT_FLATS
from support import make_project, snapshot
from support import tieout as command

import tieout

pytest.importorskip("openvds")

BROKEN = {"empty": "empty", "text": "not a VDS", "cut": "truncated"} | ({"pipe": "pipe"} if os.name == "posix" else {})


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    project = make_project(tmp_path_factory.mktemp("call") / "project", "seismic")
    surveys = project.root / "data/seismic/surveys"
    whole = PUFFIN_BANK.write_vds(surveys / "north/puffin_bank.vds").read_bytes()
    for name in ("wombat_flats", "east/final", "west/final"):
        WOMBAT_FLATS.write_segy(surveys / f"{name}.sgy")
    for name, content in {"empty": b"", "text": b"minutes of the meeting", "cut": whole[: len(whole) // 2]}.items():
        (surveys / f"{name}.vds").write_bytes(content)
    (surveys.parent / "outside.vds").write_bytes(whole)
    if "pipe" in BROKEN:
        os.mkfifo(surveys / "pipe.vds")
    return project


def call(project, *arguments):
    return asyncio.run(tieout.validate_vds_metadata(*arguments, project=project.root))


def statuses(answer):
    return [result["status"] for result in answer["results"]]


def test_the_answer_has_its_fixed_shape_and_nothing_is_written(archive):
    before = snapshot(archive.root)
    answer = call(archive, "puffin_bank", {"sample_interval": "4 ms", "inline_count": 17, "vessel": "MV Pretend"})
    results = answer.pop("results")
    assert answer == {
        "survey_id": "north/puffin_bank",
        "file": "data/seismic/surveys/north/puffin_bank.vds",
        "validation_type": "all",
        "overall_status": "PARTIAL",
        "pass_count": 1,
        "fail_count": 1,
        "not_found_count": 1,
        "corrections": {"inline_count": 9},
    }
    assert [(result["claim_key"], result["claimed_value"], result["status"]) for result in results] == [
        ("sample_interval", "4 ms", "PASS"),
        ("inline_count", 17, "FAIL"),
        ("vessel", "MV Pretend", "NOT_FOUND"),
    ]
    assert list(results[0]) == ["claim_key", "claimed_value", "actual_value", "status", "message", "evidence"]
    assert snapshot(archive.root) == before
    assert not (archive.root / "warehouse").exists()


@pytest.mark.parametrize(
    ("claims", "overall"),
    [
        ({"inline_count": 9}, "PASS"),
        ({"inline_count": 8, "mood": "calm"}, "FAIL"),
        ({"mood": "calm"}, "NOT_FOUND"),
        ({}, "NOT_FOUND"),
    ],
)
def test_overall_status(archive, claims, overall):
    assert call(archive, "puffin_bank", claims, "crs")["overall_status"] == overall


def test_each_inner_value_has_a_verdict(archive):
    answer = call(archive, "puffin_bank", {"dimensions": {"Inline": {"min": 1201, "max": 1218}}})
    assert statuses(answer) == ["PASS", "FAIL"]


@pytest.mark.parametrize("value", [None, {}, [], "", 10**30, float("nan"), "\ud800", "'; drop table x; --", {1: b"x"}])
def test_an_odd_value_is_not_dropped_and_does_not_pass(archive, value):
    answer = call(archive, "puffin_bank", {"inline_count": value, "inline_step": 2})
    assert [status == "PASS" for status in statuses(answer)] == [False, True]


def test_discover_gives_claims_that_pass(archive):
    facts = call(archive, "puffin_bank", None, "discover")["facts"]
    stated = {fact["attribute"]: fact for fact in facts}
    assert (stated["sample_interval"]["value"], stated["sample_interval"]["unit"]) == (4, "ms")
    assert all(fact["evidence"] for fact in facts)
    claims = {name: stated[name]["value"] for name in ("client", "inline_count", "utm_zone")}
    assert call(archive, "puffin_bank", claims)["overall_status"] == "PASS"


@pytest.mark.parametrize(
    ("survey", "cause"),
    [
        ("pufin_bank", "north/puffin_bank"),
        ("final", "east/final"),
        ("../outside", "no survey"),
        ("data/seismic/outside.vds", "no survey"),
        ("file://{root}/data/seismic/outside.vds", "no survey"),
        *BROKEN.items(),
    ],
)
def test_a_survey_that_cannot_be_used_is_an_error(archive, survey, cause):
    answer = call(archive, survey.format(root=archive.root), {"inline_count": 9})
    assert list(answer) == ["error"]
    assert cause in answer["error"]


def test_a_changed_file_changes_the_answer(archive):
    path = archive.root / "data/seismic/surveys/changing.sgy"
    for last, status in ((9, "PASS"), (8, "FAIL")):
        replace(WOMBAT_FLATS, inlines=range(last - 2, last + 1)).write_segy(path)
        assert statuses(call(archive, "changing", {"inline_max": 9})) == [status]


def test_calls_at_once_do_not_mix_or_block_the_loop(archive):
    async def together():
        calls = [
            tieout.validate_vds_metadata(survey, {"inline_count": 9}, project=archive.root)
            for survey in ["puffin_bank", "wombat_flats"] * 3
        ]
        answers, turns = asyncio.gather(*calls), 0
        while not answers.done():
            turns += 1
            await asyncio.sleep(0)
        return [answer["overall_status"] for answer in answers.result()], turns

    overall, turns = asyncio.run(together())
    assert overall == ["PASS", "FAIL"] * 3
    assert turns > 20


@pytest.mark.slow
def test_the_call_and_the_pipeline_agree_on_the_corpus(corpus, project):
    shutil.copytree(corpus / "seismic/surveys", project.root / "data/seismic/surveys")
    sent = ("id", "survey_id", "validation_type", "claim_key", "claimed_value")
    lines = (corpus / "seismic/labels/claims.jsonl").read_text(encoding="utf-8").splitlines()
    claims = [{key: json.loads(line)[key] for key in sent} for line in lines]
    project.write("data/seismic/claims/all.jsonl", "\n".join(map(json.dumps, claims)))
    called = {}
    for claim in claims:
        found = statuses(
            call(project, claim["survey_id"], {claim["claim_key"]: claim["claimed_value"]}, claim["validation_type"])
        )
        called[claim["id"]] = min(found, key=["FAIL", "NOT_FOUND", "PASS"].index)
    project.check()
    assert called == {row["id"]: row["verdict"] for row in project.query("from seismic.verdicts")}


def test_the_command(archive):
    failed = command(archive, "claims", "puffin_bank", "sample_interval=4 ms", '{"inline_count": 17}')
    assert failed.returncode == 1
    assert "1 pass, 1 fail" in failed.stdout
    passed = command(archive, "claims", "--format", "json", "puffin_bank", "-", input='{"inline_count": 9}')
    assert (passed.returncode, json.loads(passed.stdout)["overall_status"]) == (0, "PASS")
    for arguments, cause in (
        (["nowhere", "a=1"], "no survey"),
        (["x", "a"], "KEY=VALUE"),
        (["x", "a=1", "a=2"], "twice"),
        (["puffin_bank", "{}"], "no claim"),
    ):
        refused = command(archive, "claims", *arguments)
        assert (refused.returncode, cause in refused.stderr) == (2, True)


def serve(project, session):
    async def run():
        arguments = ["-m", "tieout", "mcp", "--project", str(project.root)]
        async with Client(StdioServerParameters(command=sys.executable, args=arguments)) as client:
            await session(client)

    asyncio.run(run())


def test_the_real_client_drives_the_server(archive):
    survey = {"survey_id": "puffin_bank"}
    section = survey | {"section_type": "inline", "section_number": 1203}
    passing = {
        "validate_vds_metadata": survey | {"claimed_metadata": {"crs": "EPSG:23031"}},
        "validate_extracted_statistics": section
        | {"claimed_statistics": {"max": float(PUFFIN_BANK.samples()[1].max())}},
        "verify_spatial_coordinates": survey | {"claimed_location": {"inline": 1203, "sample": 104}},
        "check_statistical_consistency": {"statistics": {"min": 1, "mean": 2, "max": 4}},
    }

    async def session(client):
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
        assert tools.keys() == {
            *passing,
            "convert_coordinates",
            "list_surveys",
            "explain",
            "findings",
            "verify_extraction",
            "verify_figure",
        }
        assert all("Call this" in tool.description and tool.annotations.read_only_hint for tool in tools.values())
        assert max(len(tool.description.encode()) for tool in tools.values()) <= 2048  # some clients keep no more
        assert "utm_zone" in tools["validate_vds_metadata"].description
        for name, cause in BROKEN.items():
            result = await client.call_tool("validate_vds_metadata", {"survey_id": name, "claimed_metadata": {"a": 1}})
            assert result.is_error
            assert cause in result.content[0].text
        for name, arguments in passing.items():
            result = await client.call_tool(name, arguments)
            assert result.structured_content["overall_status"] == "PASS"
            assert json.loads(result.content[0].text) == result.structured_content
        place = (
            await client.call_tool("convert_coordinates", survey | {"inline": 1203, "crossline": 341})
        ).structured_content
        back = await client.call_tool("convert_coordinates", survey | {"x": place["x"], "y": place["y"]})
        assert (back.structured_content["nearest"]["inline"], back.structured_content["derived"]) == (1203, True)
        listed = (await client.call_tool("list_surveys", {"contains": "FINAL", "limit": 1})).structured_content
        assert (listed["total"], [found["survey_id"] for found in listed["surveys"]]) == (2, ["east/final"])

    serve(archive, session)


@pytest.mark.skipif(os.name != "posix", reason="stops a process")
def test_the_server_outlives_a_hang_and_a_crash(project):
    import psutil

    project.write("tieout.toml", "[seismic]\ntimeout_seconds = 1.5")
    WOMBAT_FLATS.write_segy(project.root / "data/seismic/surveys/flats.sgy")
    arguments = {"survey_id": "flats", "section_type": "inline", "section_number": 57, "claimed_statistics": {}}

    async def session(client):
        async def ask():
            return (await client.call_tool("validate_extracted_statistics", arguments)).structured_content

        def signal_readers(method):
            [server] = [child for child in psutil.Process().children() if str(project.root) in child.cmdline()]
            for reader in server.children():
                getattr(reader, method)()

        await client.call_tool("validate_vds_metadata", {"survey_id": "flats", "claimed_metadata": {"a": 1}})
        good = await ask()
        signal_readers("suspend")
        hung = asyncio.create_task(ask())
        assert not (await client.call_tool("list_surveys", {})).is_error
        assert "took more than" in (await hung)["error"]
        assert await ask() == good
        signal_readers("suspend")
        crashed = asyncio.create_task(ask())
        await asyncio.sleep(0.3)
        signal_readers("kill")
        await crashed
        assert await ask() == good

    serve(project, session)
