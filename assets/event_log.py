"""Dagster's event log in SQLite, over a connection that stays open.

Dagster's own opens a connection, compiles the SQL and waits for the disk for each event. That takes 80 ms for one
table, and a build has several hundred. A power cut may lose this one's last events, which the next run records again.
"""

from contextlib import AbstractContextManager
from functools import cached_property
from typing import Any

import sqlalchemy
from dagster._core.storage.event_log import ConsolidatedSqliteEventLogStorage, SqlPollingEventWatcher


class EventLog(ConsolidatedSqliteEventLogStorage):
    """Named in the `dagster.yaml` that tieout writes."""

    @cached_property
    def _engine(self) -> sqlalchemy.Engine:
        url = sqlalchemy.URL.create("sqlite", database=self.get_db_path())  # type: ignore[no-untyped-call]
        engine = sqlalchemy.create_engine(url, connect_args={"timeout": 30}, max_overflow=-1)
        sqlalchemy.event.listen(engine, "connect", lambda raw, _: raw.execute("pragma synchronous = normal"))
        return engine

    @cached_property
    def _watcher(self) -> SqlPollingEventWatcher:
        """The file's time does not change while a connection is open, so the UI cannot go by that."""
        return SqlPollingEventWatcher(self)

    def _init_db(self) -> None:
        self._conn_string = self._engine.url  # type: ignore[assignment]  # as text, a % in the path would be decoded
        super()._init_db()  # type: ignore[no-untyped-call]

    def _connect(self) -> AbstractContextManager[sqlalchemy.Connection]:  # type: ignore[override]
        return self._engine.begin()

    def has_table(self, table_name: str) -> bool:
        """Is it in the file?"""
        return sqlalchemy.inspect(self._engine).has_table(table_name)

    def watch(self, run_id: str, cursor: str | None, callback: Any) -> None:
        """Pass a run's new events to `callback`."""
        self._watcher.watch_run(run_id, cursor, callback)

    def end_watch(self, run_id: str, handler: Any) -> None:
        """Stop that."""
        self._watcher.unwatch_run(run_id, handler)

    def dispose(self) -> None:
        """Close the connections."""
        self._watcher.close()
        self._engine.dispose()
