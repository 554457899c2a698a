"""Progress and warnings, through `logging`, so that the terminal and Dagster can each show them their own way."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

log = logging.getLogger("tieout")
log.setLevel(logging.DEBUG)


def report(activity: str, done: int = 0, total: int = 0) -> None:
    """Say what is being done now. Each report replaces the last."""
    log.debug(f"{activity} ({done:,} of {total:,})" if total else activity)


class _Forward(logging.Handler):
    def __init__(self, receive: Callable[[int, str], None]) -> None:
        super().__init__()
        self.receive = receive

    def emit(self, record: logging.LogRecord) -> None:
        self.receive(record.levelno, record.getMessage())


@contextmanager
def listening(receive: Callable[[int, str], None]) -> Iterator[None]:
    """Pass each message and its level to `receive`."""
    handler = _Forward(receive)
    log.addHandler(handler)
    try:
        yield
    finally:
        log.removeHandler(handler)
