"""A file of known findings, which fail no build."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any
from unicodedata import normalize

from tieout.alerts.results import Finding
from tieout.engine.errors import InputError, TieoutError
from tieout.engine.files import decode, write_whole

Key = tuple[str | None, ...]

_FORMAT = 1
_FIELDS = ("subject", "check_name", "severity", "message", "expected", "found")
"""No page, path or line, so that a finding that only moved is still known."""


def write_baseline(path: Path, findings: Sequence[Finding]) -> None:
    """One finding per line, sorted, so that a diff shows what came and went. Only a baseline is overwritten."""
    if path.exists() and path.read_bytes().strip() and b'"tieout_baseline"' not in path.read_bytes():
        read_baseline(path)
    records = (dict(zip(_FIELDS, _key(vars(finding)), strict=True)) for finding in findings)
    lines = ",".join(sorted(f"\n  {json.dumps(record)}" for record in records))
    write_whole(path, f'{{"tieout_baseline": {_FORMAT}, "findings": [{lines}\n]}}\n'.encode())


def read_baseline(path: Path) -> Counter[Key]:
    """How often each finding is listed."""
    try:
        stored = json.loads(decode(path.read_bytes()))
        if stored["tieout_baseline"] != _FORMAT:
            raise TieoutError(f"{path} is a baseline in another format. Upgrade tieout, or write it again.")
        return Counter(_key(record) for record in stored["findings"])
    except FileNotFoundError:
        raise TieoutError(f"There is no baseline at {path}. Add --write-baseline to make it.") from None
    except (InputError, ValueError, RecursionError) as error:
        raise TieoutError(f"{path} is not a tieout baseline, or is damaged: {error}.") from None
    except (KeyError, TypeError):
        raise TieoutError(f"{path} is not a tieout baseline, or is damaged: it has no list of findings.") from None


def mark_known(findings: Sequence[Finding], baseline: Counter[Key]) -> list[Finding]:
    """Each line of the baseline covers one finding, so a second one like it is new."""
    seen: Counter[Key] = Counter()
    marked = []
    for finding in findings:
        seen[key := _key(vars(finding))] += 1
        marked.append(replace(finding, in_baseline=seen[key] <= baseline[key]))
    return marked


def _key(record: Mapping[str, Any]) -> Key:
    """A file's name has decomposed accents on macOS, and composed ones once git has taken it to CI."""
    return tuple(record[field] and normalize("NFC", record[field]) for field in _FIELDS)
