"""A cold and a second `tieout run` on the corpus's Claude extractions and their two PDFs."""

import os
import sys
import tempfile
from pathlib import Path

from measure import tieout, verdict


def main() -> int:
    if "TIEOUT_CORPUS" not in os.environ:
        print("Set TIEOUT_CORPUS to run the UBX corpus benchmark.")
        return 0
    corpus = Path(os.environ["TIEOUT_CORPUS"]).resolve() / "ubx"
    with tempfile.TemporaryDirectory() as folder:
        project = Path(folder)
        (project / "tieout.toml").write_text(f"[ubx]\nextractions = '{corpus}/claude'\nmanuals = '{corpus}/manuals'\n")

        def kept() -> dict[Path, bytes]:
            files = [*project.glob("warehouse/exports/**/*"), *project.glob("data/ledger/**/*")]
            return {file: file.read_bytes() for file in files if file.is_file()}

        cold, before = tieout("run", project), kept()
        second = tieout("run", project)
        results = [
            verdict("UBX corpus, cold", cold, "40 s, 1,500 MB", cold.seconds < 40 and cold.peak_mb < 1500),
            verdict("UBX corpus, again", second, "no export or ledger file changes", kept() == before),
        ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
