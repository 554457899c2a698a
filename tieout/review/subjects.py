"""Finds a subject from part of its id."""

import difflib
import re
from unicodedata import normalize

from tieout.engine.errors import TieoutError
from tieout.engine.project.project import Project

_LISTED = 10


def find_subject(project: Project, part: str) -> str:
    """The one subject that has this id, or this ending, or all of these words in its id."""
    subjects = [row["subject"] for row in project.query("select subject from qc.subjects order by all")]
    part = normalize("NFC", part)
    wanted, words = part.strip().lower(), re.split(r"[\s/]+", part.strip().lower())
    for matches in (
        lambda subject: subject == part,
        lambda subject: f"/{subject.lower()}".endswith(f"/{wanted}"),
        lambda subject: all(re.search(rf"(?<![a-z0-9]){re.escape(w)}(?![a-z0-9])", subject.lower()) for w in words),
        lambda subject: all(_holds(subject.lower(), word) for word in words),
    ):
        if found := list(filter(matches, subjects)):
            if len(found) == 1:
                return str(found[0])
            more = f"\n  and {len(found) - _LISTED:,} more" if len(found) > _LISTED else ""
            raise TieoutError(f"{part} names {len(found):,} subjects:\n  " + "\n  ".join(found[:_LISTED]) + more)
    nearest = difflib.get_close_matches(part, subjects, 3, 0.4)
    raise TieoutError(f"No subject matches {part}." + "".join(f"\n  Nearest: {subject}" for subject in nearest))


def _holds(subject: str, word: str) -> bool:
    """A number is matched whole, or a ruling on claim 1, which is gone, would fall on claim 12."""
    before, after = (r"(?<!\d)" if word[:1].isdigit() else ""), (r"(?!\d)" if word[-1:].isdigit() else "")
    return bool(re.search(before + re.escape(word) + after, subject))
