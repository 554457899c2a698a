"""The time of a warm `tieout.verify` on a one-page PDF. Each call has another document and other values."""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from tieout import verify

sys.path.append(str(Path(__file__).parent.parent / "data/make"))

from made_up_invoices import SCHEMA, invoice, invoice_pdf
from measure import verdict

CALLS = 15


def main() -> int:
    seconds = []
    with tempfile.TemporaryDirectory() as folder:
        for number in range(CALLS + 1):
            (path := Path(folder, f"{number}.pdf")).write_bytes(invoice_pdf(data := invoice(number)))
            started = time.perf_counter()
            is_right = verify(path, data, SCHEMA).status == "verified"
            seconds.append(time.perf_counter() - started)
            if not is_right:
                sys.exit(f"Invoice {number} was not verified.")
    warm = statistics.median(seconds[1:])
    figure = f"{warm * 1000:.0f} ms, after a first call of {seconds[0]:.1f} s"
    return 0 if verdict("tieout.verify on one page", figure, "300 ms", warm < 0.3) else 1


if __name__ == "__main__":
    sys.exit(main())
