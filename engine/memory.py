"""What a process keeps in memory, and when it tidies up."""

import atexit
import gc
from typing import Generic, TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")

_MOST_BYTES = 32_000_000


class Memo(Generic[Key, Value]):
    """Results that are worth keeping for a while. It starts afresh once they stand for too many bytes."""

    def __init__(self) -> None:
        self._values: dict[Key, Value] = {}
        self._size = 0
        self.get = self._values.get

    def add(self, key: Key, value: Value, size_bytes: int) -> Value:
        """Returns the value."""
        self._size += size_bytes
        if self._size > _MOST_BYTES:
            self._values.clear()
            self._size = 0
        else:
            self._values[key] = value
        return value


def collect_rarely() -> None:
    """Parsing JSON and importing Dagster make many objects and few cycles. The default takes half of their time."""
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)  # spares the last collection
