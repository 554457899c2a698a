import os
from pathlib import Path

import pytest
from support import make_project

os.environ.pop("TIEOUT_CACHE", None)


@pytest.fixture(scope="session")
def corpus():
    """The real documents, where TIEOUT_CORPUS names them."""
    folder = os.environ.get("TIEOUT_CORPUS")
    if not folder or not Path(folder).is_dir():
        pytest.skip("set TIEOUT_CORPUS to the corpus folder")
    return Path(folder).resolve()


@pytest.fixture
def project(tmp_path, request):
    """An empty project. Under tests/<domain>/ it has that domain alone."""
    return make_project(tmp_path / "project", request.path.parent.name)


@pytest.fixture
def instance():
    """A Dagster instance that lives in memory."""
    import dagster as dg

    with dg.DagsterInstance.ephemeral(settings={"telemetry": {"enabled": False}}) as instance:
        yield instance
