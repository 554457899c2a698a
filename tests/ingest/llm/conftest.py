import pytest
from toy import toy_project

from tieout.engine.project.domain import Task
from tieout.engine.work.repair_context import RepairContext
from tieout.ingest.toy import ask_again


@pytest.fixture
def asking(tmp_path):
    """Asks about some subjects as a new run would, with no build. Gives the attempts and why it stopped."""
    toy = toy_project(tmp_path, {})

    def asking(settings, subjects=1, run_id="one"):
        toy.write("tieout.toml", settings)
        project = toy.open()
        work, llm = RepairContext(project, None, run_id), project.settings.models[0].extractor
        tasks = [Task("toy", f"n{number}", "nudge", llm, "", "", 1) for number in range(subjects)]
        return list(ask_again(work, tasks)), work.stopped_by

    return asking
