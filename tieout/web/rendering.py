"""Turns a view into HTML. All text is escaped, so what a document says stays text."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import jinja2

from tieout.engine.files import digest

STATIC = Path(__file__).with_name("static")
STATUSES = {"verified": "✓", "repaired": "↻", "accepted": "A", "consistent": "≈", "unverified": "?", "flagged": "!"}
"""Each with the sign that tells it apart without colour."""


@dataclass(frozen=True)
class Site:
    """The app, or the report, which has pages only for some `subjects`."""

    subjects: frozenset[str] | None = None

    @property
    def is_live(self) -> bool:
        """Whether it is the app."""
        return self.subjects is None

    def url(self, view: str, /, **parameters: Any) -> str | None:
        """None for a subject that has no page. Empty parameters are left out."""
        if self.subjects is None:
            path = "/" + view.removeprefix("index")
        elif view != "subject":
            path = f"{view}.html"
        elif (subject := parameters.pop("id")) in self.subjects:
            path = f"subject-{digest(subject)}.html"
        else:
            return None
        query = urlencode({key: value for key, value in parameters.items() if value not in (None, "")}, safe="/")
        return f"{path}?{query}" if query else path


def render(view: str, context: Mapping[str, Any]) -> str:
    """The page of that name."""
    return _templates().get_template(f"{view}.html").render(context, view=view)


@cache
def _templates() -> jinja2.Environment:
    loader = jinja2.FileSystemLoader(Path(__file__).with_name("templates"))
    templates = jinja2.Environment(
        loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True, auto_reload=False
    )
    templates.globals["STATUSES"] = STATUSES
    templates.filters |= {
        "count": lambda number: f"{number:,}" if number is not None else "",
        "words": lambda name: name.replace("_", " "),
        "percent": lambda share: f"{min(share, 0.999) if share < 1 else share:.1%}",
        "cell": _cell,
        "cost": _cost,
        "compact": _compact,
    }
    return templates


def _cell(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(map(str, value))
    return "" if value is None else f"{value:,}" if isinstance(value, int | float) else str(value)


def _cost(known: float | None, has_unpriced: bool = False) -> str:
    dollars = f"${known or 0:.{4 if known and known < 1 else 2}f}"
    return dollars if not has_unpriced else f"{dollars} + unknown" if known else "unknown"


def _compact(amount: float) -> str:
    size, name = next(
        ((size, name) for size, name in ((1e9, "bn"), (1e6, "m"), (1e3, "k")) if abs(amount) >= size), (1, "")
    )
    return f"{amount / size:,.1f}{name}"
