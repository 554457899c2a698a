"""What a subject's page shows: its source, its values, and what a person may decide."""

from collections.abc import Sequence
from dataclasses import asdict
from itertools import groupby

from tieout.engine.errors import InputError, TieoutError
from tieout.engine.store.warehouse import Row
from tieout.ingest.text import read_text
from tieout.review.decisions import can_build_on
from tieout.review.explain import correction_kinds, story_parts
from tieout.review.rules import EFFECTS
from tieout.review.settle import Shown, offered
from tieout.web import pictures
from tieout.web.snapshot import Snapshot
from tieout.web.views import Filters, Visit

_MOST_VALUES = 1000
"""A subject with more shows one page's at a time, and those that are flagged."""
_SUBJECT = """
    select domain, subject, status, reason, is_confirmed, basis, source_path, path, is_empty
    from (select subject, is_confirmed from qc.subjects where subject = $1)
    inner join (from qc.domain_statuses where subject = $1) using (subject)
"""


class Unknown(TieoutError):
    """No subject has that id."""


def find_row(snapshot: Snapshot, subject: str) -> Row:
    """With `has_pages`, if its source can be drawn."""
    for row in snapshot.query(_SUBJECT, [subject]):
        return row | {"has_pages": (row["source_path"] or "").lower().endswith(pictures.SUFFIXES)}
    raise Unknown(f"There is no subject {subject}. Its files may have been renamed or removed.")


def subject(visit: Visit, filters: Filters) -> Row:
    """The page of the subject `filters.id`."""
    snapshot, name = visit.snapshot, filters.id
    row, shown = find_row(snapshot, name), Shown(snapshot, [name])
    values, changes, related = (
        snapshot.select(row["domain"], part, subject=name) for part in ("values", "changes", "related")
    )
    story = story_parts(snapshot, row["domain"], name, without=("values", "findings", "claim"))
    triage, sources, findings = story.pop("triage"), story.pop("sources", []), shown.findings[name]
    cited = [each.get("page") for each in (*findings, *changes, *values)]
    page = filters.page or next(filter(None, [*cited, *(page for each in sources for page in each["pages"] or ())]), 1)
    if is_paged := visit.site.is_live and len(values) > _MOST_VALUES:
        values = [each for each in values if each["status"] == "flagged" or each.get("page") in (page, None)]
    _link(values, findings, changes)
    waiting = shown.waiting[name]
    can_correct = visit.site.is_live and can_build_on(waiting)
    kinds = correction_kinds(snapshot, row["domain"], findings) if can_correct else []
    return {
        "subject": row,
        "values": values,
        "groups": _grouped(values),
        "findings": findings,
        "changes": changes,
        "related": related,
        "triage": triage,
        "story": {title: part for title, part in story.items() if part},
        "lines": _lines(snapshot, row, values),
        "waiting": waiting,
        "mark": shown.marks[name],
        "rulings": {each: EFFECTS[each] for each in offered(snapshot, name, findings, triage)}
        if visit.site.is_live and not waiting
        else {},
        "kinds": [
            asdict(kind)
            for kind in kinds
            if not (row["is_empty"] and kind.needs_reading) and not any(each.get("is_fixed") for each in values)
        ],
        "page": page,
        "is_paged": is_paged,
        **_neighbours([each["subject"] for each in visit.queued(filters)], name),
    }


def _link(values: Sequence[Row], findings: Sequence[Row], changes: Sequence[Row]) -> None:
    """Give a finding or a change the value that it is about, and that value what it was before."""
    by_place = {(each.get("page"), str(each.get("box"))): each for each in reversed(values) if each.get("box")}
    by_text = {text: each for each in reversed(values) for text in (each["reason"], each["name"])}
    for row in (*findings, *changes):
        named = by_text.get(row["message"])
        placed = by_place.get((row["page"], str(row["box"])))
        if value := named if named and named.get("box") == row["box"] else placed:
            row["value"] = next(at for at, each in enumerate(values) if each is value)
            if "before" in row:
                value["before"] = row["before"] or "nothing"


def _grouped(values: Sequence[Row]) -> list[tuple[str, list[list[tuple[int, Row]]]]]:
    """Under each title its rows, each with its values and their places in the list."""
    return [
        (title, [list(row) for _, row in groupby(group, lambda each: each[1].get("row_number", each[0]))])
        for title, group in groupby(enumerate(values), lambda each: each[1].get("group_title") or "")
    ]


def _lines(snapshot: Snapshot, row: Row, values: Sequence[Row]) -> list[Row]:
    """Its source as text, where that is what was checked. A line names the values that it is the evidence for."""
    lines = snapshot.select(row["domain"], "lines", subject=row["subject"])
    for line in lines:
        line["values"] = list(range(len(values))) if line["is_marked"] else []
    for file in snapshot.select(row["domain"], "text_pages", subject=row["subject"]):
        try:
            texts = read_text(snapshot.path(file["path"])).splitlines()
        except (InputError, OSError) as error:
            texts = [f"It cannot be read: {error}"]
        for number, text in enumerate(texts, 1):
            own = [at for at, each in enumerate(values) if (each["page"], each["line"]) == (file["page"], number)]
            lines.append({"title": file["path"], "number": number, "text": text[:2000], "values": own})
    return lines


def _neighbours(queue: Sequence[str], name: str) -> Row:
    """In the queue, which goes round. From a subject that is not in it, the next is its first."""
    at = queue.index(name) if name in queue else None
    others = [*queue[at + 1 :], *queue[:at]] if at is not None else queue
    return {
        "place": None if at is None else at + 1,
        "queued_count": len(queue),
        "following": others[0] if others else None,
        "preceding": others[-1] if others and at is not None else None,
    }
