"""Python's garbage collector, for the processes that tieout owns."""

import atexit
import gc


def collect_rarely() -> None:
    """Parsing JSON and importing Dagster make many objects and few cycles. The default takes half of their time."""
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)  # spares the last collection
