import os
import re
import subprocess
import sys
import tomllib

import pytest
from support import CHECKOUT, copy_sample

from tieout.engine.project.settings import Settings

pytestmark = pytest.mark.slow

WATCHED_RUN = """
import sys
connections = []

def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.sendto"):
        connections.append(event)
        raise OSError("the test allows no connection")

sys.addaudithook(refuse)
from tieout.cli import main
main(["run", "--project", sys.argv[1]], standalone_mode=False)
print("RESULT", connections, [name for name in ("anthropic", "openai", "google.genai") if name in sys.modules])
"""


def test_with_no_llm_no_sdk_is_imported_and_no_connection_is_opened_whatever_the_keys(project):
    for domain in project.domains:
        copy_sample(project, domain.name)
    keys = dict.fromkeys(["ANTHROPIC_API_KEY", "OPENAI_API_KEY", "GEMINI_API_KEY", "GOOGLE_API_KEY"], "made-up")
    done = subprocess.run(
        [sys.executable, "-c", WATCHED_RUN, project.root], env=os.environ | keys, capture_output=True, text=True
    )
    assert done.stdout.splitlines()[-1] == "RESULT [] []", done.stderr
    assert set(project.column("select extractor from qc.attempts")) == {"reader"}


def test_the_settings_in_the_guide_are_valid():
    [example] = re.findall(r"```toml\n(.*?)```", (CHECKOUT / "docs/llms.md").read_text(), re.DOTALL)
    assert len(Settings.model_validate(tomllib.loads(example)).models) == 6
