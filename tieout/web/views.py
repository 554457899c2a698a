"""What each page of lists shows. A function's result fills the template of its name."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field

from tieout.engine.store.warehouse import Row
from tieout.review.rules import all_decisions
from tieout.review.settle import Shown
from tieout.review.unpublished import unpublished
from tieout.web.rendering import Site
from tieout.web.snapshot import Snapshot

_ALL = 10**9
_FIGURE = re.compile(r"[-−(\[$€£¥]*(\d[\d,.'’]*)[)\]%€]*")


class Filters(BaseModel):
    """What an address may say. An empty filter keeps all."""

    q: str = ""
    domain: str = ""
    collection: str = ""
    cause: str = ""
    status: str = ""
    field: str = ""
    id: str = ""
    page: int = Field(default=0, ge=0, le=_ALL)
    start: int = Field(default=0, ge=0, le=_ALL)

    @property
    def of_queue(self) -> dict[str, str]:
        """Those that a subject's page keeps, so that the next one is from the same list."""
        return {"q": self.q, "domain": self.domain, "collection": self.collection, "cause": self.cause}

    @property
    def words(self) -> list[str]:
        """Of the search, as SQL compares them. A figure loses its sign and its separators."""
        bare = (re.sub("['’]", "", found[1]) if (found := _FIGURE.fullmatch(word)) else word for word in self.q.split())
        return [word for word in (re.sub("[,.]", "", word.lower()) for word in bare) if word]


class Visit:
    """One moment's view of a project, from the app or for the report."""

    def __init__(self, snapshot: Snapshot, site: Site) -> None:
        self.snapshot, self.site = snapshot, site

    @cached_property
    def waiting(self) -> list[Row]:
        """The decisions that are not yet published."""
        return unpublished(self.snapshot)

    @cached_property
    def queue(self) -> list[Row]:
        """All that needs a person."""
        return self.snapshot.select("qc", "queue", waiting=[record["subject"] for record in self.waiting])

    def queued(self, filters: Filters) -> list[Row]:
        """Those that pass the filters."""
        words = filters.q.lower().split()
        return [
            row
            for row in self.queue
            if filters.domain in ("", row["domain"])
            and filters.cause in ("", row["diagnosis"])
            and (not filters.collection or row["subject"].startswith(f"{row['domain']}/{filters.collection}/"))
            and all(word in f"{row['subject']} {row['details']}".lower() for word in words)
        ]

    def frame(self, filters: Filters) -> Row:
        """What every page has."""
        return {
            "project": self.snapshot.relative(Path(self.snapshot.root.name)),
            "is_live": self.site.is_live,
            "url": self.site.url,
            "filters": filters,
            "domains": self.snapshot.used_domains,
            "queue_count": len(self.queue),
            "more_views": [name for name in ("votes", "quarters") if self.snapshot.having(name)],
        }

    def limit(self, size: int) -> int:
        """The rows of one page of a list. The report has them all."""
        return size if self.site.is_live else _ALL


def index(visit: Visit, filters: Filters) -> Row:
    """The overview."""
    snapshot, by_domain = visit.snapshot, defaultdict[str, dict[str, int]](dict)
    for row in (statuses := snapshot.select("qc", "statuses")):
        by_domain[row["domain"]][row["status"]] = row["subject_count"]
    causes = [list(group) for _, group in groupby(visit.queue, lambda row: (row["domain"], row["diagnosis"]))]
    return {
        "statuses": statuses,
        "by_domain": by_domain,
        "causes": [group[0] | {"total": len(group)} for group in causes],
        "fields": [row for domain in snapshot.having("fields") for row in snapshot.select(domain, "fields")],
        **{name: snapshot.select("qc", name) for name in ("collections", "cycles", "spend")},
    }


def queue(visit: Visit, filters: Filters) -> Row:
    """With every finding that a decision from the list would cover."""
    rows, limit = visit.queued(filters), visit.limit(200)
    listed = rows[filters.start :][:limit]
    return {
        "rows": listed,
        "total": len(rows),
        "limit": limit,
        "causes": sorted({row["diagnosis"] for row in visit.queue}),
        "shown": Shown(visit.snapshot, [row["subject"] for row in listed]),
    }


def find(visit: Visit, filters: Filters) -> Row:
    """Subjects by their ids, and values by their names or figures."""
    limit, words = visit.limit(100), filters.words
    wanted: dict[str, Any] = filters.model_dump() | {"words": words, "limit": limit, "offset": filters.start}
    subjects = [] if filters.field else visit.snapshot.select("qc", "subjects", **wanted)
    subjects = [row for row in subjects if visit.site.is_live or row["is_notable"] or row["status"] == "unverified"]
    any_word = "|".join(map(re.escape, words))
    values = visit.snapshot.select("qc", "found_values", **wanted, any_word=any_word) if words or filters.field else []
    # The report has no SQL to search, so its list holds the findings, which its script searches.
    shown = None if visit.site.is_live else Shown(visit.snapshot, [row["subject"] for row in subjects])
    total = max(rows[0]["total"] if rows else 0 for rows in (subjects, values))
    return {"subjects": subjects, "values": values, "shown": shown, "limit": limit, "total": total}


def decisions(visit: Visit, filters: Filters) -> Row:
    """The latest first."""
    words, limit = filters.q.lower().split(), visit.limit(100)
    rows = [
        row
        for row in all_decisions(visit.snapshot)
        if all(word in "{subject} {ruling} {reason} {decided_by} {state}".format_map(row).lower() for word in words)
    ]
    return {"rows": rows[filters.start :][:limit], "total": len(rows), "limit": limit}


def _of_domains(name: str, size: int) -> Callable[[Visit, Filters], Row]:
    def view(visit: Visit, filters: Filters) -> Row:
        wanted = {"q": filters.q.strip(), "limit": visit.limit(size), "offset": filters.start}
        rows = [row for domain in visit.snapshot.having(name) for row in visit.snapshot.select(domain, name, **wanted)]
        return {"rows": rows, "total": rows[0]["total"] if rows else 0, "limit": wanted["limit"]}

    return view


LISTS: dict[str, Callable[[Visit, Filters], Row]] = {view.__name__: view for view in (index, queue, find, decisions)}
LISTS |= {"votes": _of_domains("votes", 100), "quarters": _of_domains("quarters", 20)}
