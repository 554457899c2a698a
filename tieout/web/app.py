"""The review app's addresses. They parse, call and answer, and `tieout.review` holds the rules."""

import secrets
import threading
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

import msgspec
from pydantic import BaseModel, ValidationError
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from tieout.engine.errors import TieoutError
from tieout.engine.files import digest
from tieout.engine.project.domain import Correction
from tieout.engine.project.project import Project
from tieout.engine.store.warehouse import Row
from tieout.engine.work.pool import Lost, Pool, WorkerOptions
from tieout.ingest.pages.words import UNMOVED, moved
from tieout.review.decisions import Ruling
from tieout.review.rules import withdraw_each
from tieout.review.settle import Changed, Shown, settle
from tieout.web import pictures, subject_view
from tieout.web.guard import Guard
from tieout.web.rebuild import Rebuilder
from tieout.web.rendering import STATIC, Site, render
from tieout.web.snapshot import Snapshot, published_version
from tieout.web.views import LISTS, Filters, Visit

Drawn = TypeVar("Drawn")

_VIEWS = LISTS | {"subject": subject_view.subject}
_KEPT = {"Cache-Control": "private, max-age=3600"}
"""A picture's address has a hash of its source, and a script's one of this run of the app."""
_DRAWING_SECONDS = 60


class Decision(BaseModel):
    """What a page sends. It names each subject with the mark that it was shown with, or the decisions to withdraw."""

    ruling: Ruling
    reason: str
    marks: dict[str, str] = {}
    correction: Correction | None = None
    decisions: list[str] = []


class _KeptFiles(StaticFiles):
    def file_response(self, *arguments: Any, **options: Any) -> Response:
        response = super().file_response(*arguments, **options)
        response.headers.update(_KEPT)
        return response


class ReviewApp:
    """One project's app. `asgi` is for a server on that port of loopback."""

    def __init__(self, project: Project, port: int) -> None:
        self._project, self._snapshot, self._token = project, Snapshot.of(project), secrets.token_urlsafe()
        self._opening, self._deciding = threading.Lock(), threading.Lock()
        self._rebuilder, self._artists = (
            Rebuilder(project.root),
            Pool(2, WorkerOptions(_DRAWING_SECONDS, "the app's limit")),
        )
        self.asgi = Starlette(
            routes=[
                *(Route("/" + name.removeprefix("index"), partial(self._page, name)) for name in _VIEWS),
                Route("/sheet", self._sheet),
                Route("/picture", self._picture),
                Route("/state", self._state),
                Route("/decide", self._decide, methods=["POST"]),
                Mount("/static", _KeptFiles(directory=STATIC)),
            ],
            middleware=[Middleware(Guard, port, self._token)],
            exception_handlers={TieoutError: _refusal, ValidationError: _refusal, UnicodeError: _refusal},
        )

    def close(self) -> None:
        """End its worker processes."""
        self._rebuilder.close()
        self._artists.close()

    def _visit(self) -> Visit:
        """Of the latest publication, whoever made it."""
        with self._opening:
            if published_version(self._project) not in ("", self._snapshot.version):
                self._snapshot = Snapshot.of(self._project)
            return Visit(self._snapshot, Site())

    def _page(self, name: str, request: Request) -> Response:
        visit, filters = self._visit(), _filters(request)
        frame = visit.frame(filters) | {"token": self._token, "state": self._state_of(visit)}
        frame["edition"] = f"?{digest(self._token)}"
        try:
            return HTMLResponse(render(name, frame | _VIEWS[name](visit, filters)))
        except subject_view.Unknown as error:
            return HTMLResponse(render("missing", frame | {"message": str(error)}), 404)

    def _state(self, request: Request) -> Response:
        visit, subject = self._visit(), _filters(request).id
        mark = Shown(visit.snapshot, [subject]).marks.get(subject) if subject else None
        return JSONResponse(self._state_of(visit) | {"mark": mark})

    def _state_of(self, visit: Visit) -> Row:
        waiting = sorted({record["decision_id"] for record in visit.waiting})
        self._rebuilder.publish(waiting)
        return {
            "app": digest(self._token),
            "version": digest(visit.snapshot.version, waiting),
            "queue_count": len(visit.queue),
            "waiting_count": len(waiting),
            "error": self._rebuilder.error if waiting else None,
        }

    def _sheet(self, request: Request) -> Response:
        snapshot, filters = self._visit().snapshot, _filters(request)
        row = subject_view.find_row(snapshot, filters.id)
        page = filters.page or 1
        sheet = self._drawn(pictures.read_sheet, row, page)
        known = [
            pictures.Choice(each["entry"], moved(each["box"], each.get("matrix", UNMOVED)), each["kind"])
            for each in snapshot.select(row["domain"], "choices", subject=filters.id, page=page)
            if each["entry"]
        ]
        picture = Site().url("picture", id=filters.id, page=page, source=digest(row["basis"]))
        content = msgspec.json.encode(replace(sheet, choices=sheet.choices + known, picture=picture))
        return Response(content, media_type="application/json")

    def _picture(self, request: Request) -> Response:
        filters = _filters(request)
        row = subject_view.find_row(self._visit().snapshot, filters.id)
        return Response(self._drawn(pictures.draw_picture, row, filters.page), headers=_KEPT, media_type="image/png")

    def _drawn(self, work: Callable[..., Drawn | Lost], row: Row, page: int) -> Drawn:
        """The path is the warehouse's, and never the request's."""
        if not row["has_pages"]:
            raise subject_view.Unknown(f"{row['subject']} has no source with pages.")
        result = self._artists.call(work, self._project.path(row["source_path"]), page)
        if isinstance(result, Lost):
            raise subject_view.Unknown(f"No picture of {row['source_path']}: {result.cause}.")
        return result

    async def _decide(self, request: Request) -> Response:
        decision = Decision.model_validate_json(await request.body())
        return JSONResponse({"decisions": await run_in_threadpool(self._record, decision)})

    def _record(self, decision: Decision) -> list[str]:
        with self._deciding:
            snapshot = self._visit().snapshot
            if decision.ruling == "withdraw" and decision.decisions:
                ids = withdraw_each(snapshot, decision.decisions, decision.reason)
            else:
                ids = settle(snapshot, decision.ruling, decision.reason, decision.marks, decision.correction)
        self._rebuilder.publish(ids)
        return ids


def _filters(request: Request) -> Filters:
    return Filters.model_validate({key: value for key, value in request.query_params.items() if value})


def _refusal(request: Request, error: Exception) -> Response:
    code = 409 if isinstance(error, Changed) else 404 if isinstance(error, subject_view.Unknown) else 400
    return PlainTextResponse(str(error), code)
