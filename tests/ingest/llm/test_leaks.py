"""An endpoint is sent only what `tieout.toml` names for it, and nobody else is sent anything."""

import email

import pytest
from llm_server import PROVIDERS, Said, serving
from support import snapshot

from tieout.engine.errors import TieoutError

GOOD = {"printed": "4"}
HEADERS = ["X-Team", "Authorization", "X-Api-Key", "User-Agent", "Accept", "anthropic-version", "anthropic-beta"]
VALUES = """
    ANTHROPIC_API_KEY ANTHROPIC_AUTH_TOKEN ANTHROPIC_ORGANIZATION_ID ANTHROPIC_WORKSPACE_ID ANTHROPIC_PROFILE
    OPENAI_API_KEY OPENAI_ADMIN_KEY OPENAI_ORG_ID OPENAI_PROJECT_ID OPENAI_API_VERSION
    GOOGLE_API_KEY GEMINI_API_KEY GOOGLE_CLOUD_PROJECT GOOGLE_CLOUD_LOCATION GOOGLE_CLOUD_QUOTA_PROJECT
    GOOGLE_GENAI_API_VERSION GOOGLE_GENAI_ACCESS_TOKEN GOOGLE_GENAI_API_KEY GOOGLE_GENAI_DEFAULT_HEADERS
"""
ADDRESSES = "ANTHROPIC_BASE_URL OPENAI_BASE_URL GOOGLE_GEMINI_BASE_URL GOOGLE_VERTEX_BASE_URL http_proxy all_proxy"

pytestmark = pytest.mark.parametrize("provider", PROVIDERS)


def test_the_environment_changes_nothing_that_is_sent_nor_where_it_goes(asking, provider, monkeypatch, tmp_path):
    with serving(GOOD) as server, serving(GOOD) as other:
        asking(server.toml(provider))
        for file in (tmp_path / "data/ledger/replies").iterdir():
            file.unlink()
        environment = {
            **dict.fromkeys(VALUES.split(), "leaked"),
            **dict.fromkeys(ADDRESSES.split(), other.url),
            **dict.fromkeys(["ANTHROPIC_CUSTOM_HEADERS", "OPENAI_CUSTOM_HEADERS"], ": leaked\n".join([*HEADERS, ""])),
            **dict.fromkeys(["no_proxy", "NO_PROXY"], ""),
            "GOOGLE_GENAI_CLIENT_MODE": "record",
            "GOOGLE_GENAI_REPLAY_ID": "a/b/c",
            "GOOGLE_GENAI_REPLAYS_DIRECTORY": str(tmp_path / "recorded"),
        }
        for name, value in environment.items():
            monkeypatch.setenv(name, value)
        [attempt], _ = asking(server.toml(provider))
    assert attempt.reading and other.bodies == [] and not (tmp_path / "recorded").exists()
    plain, with_environment = zip(server.paths, server.headers, server.bodies, strict=True)
    assert with_environment == plain


def test_headers_that_the_settings_name_are_sent_and_written_nowhere(asking, provider, monkeypatch, tmp_path):
    with serving(Said("org-made-up is closed", status=402)) as server:
        settings = server.toml(provider) + 'headers_env = { OpenAI-Organization = "MY_ORG" }'
        assert "set MY_ORG" in asking(settings)[1]
        monkeypatch.setenv("MY_ORG", "org-made-up")
        assert "[key] is closed" in asking(settings)[1]
        with pytest.raises(TieoutError, match="never its value") as raised:
            asking(settings.replace("MY_ORG", "org-made-up"))
    [headers] = map(email.message_from_string, server.headers)
    assert headers["OpenAI-Organization"] == "org-made-up" and "org-made-up" not in str(raised.value)
    assert not any(b"org-made-up" in data for data in snapshot(tmp_path / "data").values())


@pytest.mark.parametrize("status", [302, 307])
def test_a_redirect_is_not_followed(asking, provider, status):
    with serving(GOOD) as other:
        moved = Said(status=status, headers={"Location": f"{other.url}/chat/completions"})
        with serving(moved) as server:
            attempts, stopped_by = asking(server.toml(provider), subjects=3)
    assert (attempts, other.bodies, len(server.bodies)) == ([], [], 1)
    assert "redirects elsewhere" in stopped_by


def test_a_key_that_is_an_ordinary_number_is_not_cut_out_of_a_reply(asking, provider, monkeypatch):
    monkeypatch.setenv("LOCAL_KEY", "1234")
    with serving({"printed": "812348"}) as server:
        [attempt], _ = asking(server.toml(provider, api_key_env="LOCAL_KEY"))
    assert attempt.reading.value == 812348
