"""Publishes decisions behind the app, in a process of low priority, so that pages stay quick."""

import os
import threading
from collections.abc import Collection
from pathlib import Path

from tieout.assets import domains
from tieout.assets.runner import Runner
from tieout.engine.errors import TieoutError
from tieout.engine.project.project import Project
from tieout.engine.work.pool import Lost, Pool, WorkerOptions


class Rebuilder:
    """One build at a time. Decisions that arrive during it are published together by the next."""

    def __init__(self, root: Path) -> None:
        self.error: str | None = None
        """Why the last build failed."""
        self._root, self._asked_for, self._is_wanted = root, set[str](), threading.Event()
        self._pool = Pool(1, WorkerOptions(threading.TIMEOUT_MAX, prepare=_give_way))
        threading.Thread(target=self._work, daemon=True).start()

    def publish(self, decision_ids: Collection[str]) -> None:
        """Start a build soon, unless one was started for all of these."""
        if not self._asked_for.issuperset(decision_ids):
            self._asked_for.update(decision_ids)
            self._is_wanted.set()

    def close(self) -> None:
        """End a build that is under way. The next command publishes what it would have."""
        self._pool.close()

    def _work(self) -> None:
        while self._is_wanted.wait():
            self._is_wanted.clear()
            try:
                result = self._pool.call(_build, self._root)
            except Exception as error:  # whatever it was, the next decision must still be published
                result = str(error)
            self.error = result.cause if isinstance(result, Lost) else result


def _give_way() -> None:
    if hasattr(os, "nice"):
        os.nice(10)


def _build(root: Path) -> str | None:
    try:
        Runner(Project.open(root, domains()), "tieout serve").build()
    except TieoutError as error:
        return str(error)
    return None
