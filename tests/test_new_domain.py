"""The toy domain's three places, added to a copy of the package with no other change, get every command."""

import json
import os
import shutil
from pathlib import Path

import pytest
from support import CHECKOUT, Scratch, tieout
from toy import PLACES

ODD = "data/toy/odd.txt"


@pytest.fixture(scope="module")
def command(tmp_path_factory):
    folder = tmp_path_factory.mktemp("new_domain")
    shutil.copytree(CHECKOUT / "tieout", folder / "code/tieout")
    shutil.copytree(PLACES, folder / "code/tieout", dirs_exist_ok=True)
    project = Scratch(folder / "project")
    for name, number in {"even": 2, "odd": 3, "other": 5}.items():
        project.write(f"data/toy/{name}.txt", str(number))

    def run(*arguments):
        done = tieout(project, *arguments, env=os.environ | {"PYTHONPATH": str(folder / "code")})
        assert done.returncode == 0, done.stderr
        return done.stdout

    assert "toy.numbers" in run("init")
    run("run", "--no-repair")
    return run


@pytest.mark.slow
def test_it_gets_review_explain_diff_and_the_report(command):
    assert "toy" in command("sql", "select distinct domain from qc.triage")
    assert "is now accepted" in command("review", "accept", "other", "--reason", "Five is fine")
    assert "is now repaired" in command("review", "correct", "odd", "--value", "8", "--reason", "A typo")

    story = json.loads(command("explain", "--format", "json", "odd"))
    assert [(one["grade"], one["is_in_use"]) for one in story["readings"]] == [("failing", False), ("verified", True)]
    assert [(one["name"], one["value"]) for one in story["values"]] == [("number", "8")]
    assert story["sources"] == [{"path": ODD, "pages": None}]

    changes = json.loads(command("diff", "--format", "json"))["changes"]
    assert [(one["subject"], one["before"], one["after"]) for one in changes if one["item"]] == [(ODD, "3", "8")]

    pages = Path(command("report").strip()).parent.glob("subject-*.html")
    assert any("3 is odd" in page.read_text(encoding="utf-8") for page in pages)


def test_the_guide_shows_its_sql_as_it_is():
    guide = (CHECKOUT / "docs/domains.md").read_text(encoding="utf-8")
    shown = [block.partition("```")[0] for block in guide.split("```sql\n")[1:]]
    assert len(shown) >= 5 and set(shown) <= {path.read_text(encoding="utf-8") for path in PLACES.rglob("*.sql")}
