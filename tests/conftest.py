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
def instance(tmp_path_factory):
    """A Dagster instance of the kind that `tieout ui` has."""
    import dagster as dg

    from tieout.assets.history import dagster_home
    from tieout.engine.store.warehouse import Warehouse

    warehouse = Warehouse(tmp_path_factory.mktemp("instance"))
    with dagster_home(warehouse) as home, dg.DagsterInstance.from_config(str(home)) as instance:
        yield instance
