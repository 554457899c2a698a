"""The sensor that posts each newly failing check to a webhook."""

import html
import json
import os
import re
import textwrap
import time
from http.client import HTTPException
from typing import Any
from urllib import error, request

import dagster as dg

from tieout.engine.errors import TieoutError
from tieout.engine.project.project import Project
from tieout.engine.project.settings import WEBHOOK_URL, Alerts
from tieout.engine.store.warehouse import Row

_TICK_SECONDS = 25
"""No delivery starts later than this, because Dagster stops a tick after a minute and its cursor is then lost."""

_FAILING = """
    with first_findings as (
        select check_name, list({subject: subject, message: message} order by subject, message)[:5] as findings
        from qc.findings
        where explanation is null and not is_confirmed
        group by check_name
    )

    select domain, check_name, severity, description, finding_count, subject_count, findings
    from qc.check_results
    inner join first_findings using (check_name)
    where not passed
    order by severity, domain, check_name
"""


def webhook_sensor(defined: Project) -> dg.SensorDefinition:
    """Its cursor lists the failing checks that were delivered. One that passes leaves the list."""

    @dg.sensor(name="tieout_webhook", minimum_interval_seconds=15, default_status=dg.DefaultSensorStatus.RUNNING)
    def webhook(context: dg.SensorEvaluationContext) -> dg.SkipReason:
        """Posts each newly failing check once to the webhook in [alerts]."""
        project = Project.open(defined.root, defined.domains)
        url = _address(project.settings.alerts)
        if not url:
            return dg.SkipReason("tieout.toml names no webhook in [alerts].")
        if not project.warehouse.database.exists():
            return dg.SkipReason("Waiting for a build to be published.")
        failing = {row["check_name"]: row for row in project.query(_FAILING)}
        told = set(json.loads(context.cursor or "[]")) & failing.keys()
        new, problem = [name for name in failing if name not in told], None
        deadline = time.monotonic() + _TICK_SECONDS
        for name in new:
            if time.monotonic() > deadline:
                break
            if cause := _post(url, _payload(project, failing[name]), project.settings.alerts.timeout_seconds):
                problem = cause
            else:
                told.add(name)
        context.update_cursor(json.dumps(sorted(told)))
        if not new:
            return dg.SkipReason("No check is newly failing.")
        said = f"Posted {len(told.intersection(new))} of {len(new)} newly failing checks."
        if problem:
            said += f" The rest are tried again, because {problem}."
            context.log.warning(said)
        return dg.SkipReason(said)

    return webhook


def _address(alerts: Alerts) -> str | None:
    if not alerts.webhook_url_env:
        return alerts.webhook_url
    url = os.environ.get(alerts.webhook_url_env, "").strip()
    if not re.fullmatch(WEBHOOK_URL, url):
        cause = "holds no http or https address" if url else "is not set"
        raise TieoutError(f"{alerts.webhook_url_env}, which alerts.webhook_url_env names, {cause}.")
    return url


def _payload(project: Project, check: Row) -> dict[str, Any]:
    """With &, < and > escaped and markup off, a document can neither mention nor link anybody in Slack."""
    lines = [
        f"tieout, {project.root.name}: {check['check_name']} fails ({check['severity']}). {check['description']}",
        *(f"• {finding['subject']}: {finding['message']}" for finding in check["findings"]),
    ]
    if more := check["finding_count"] - len(check["findings"]):
        lines.append(f"and {more:,} more")
    text = "\n".join(html.escape(textwrap.shorten(line, 400, placeholder=" …"), quote=False) for line in lines)
    return {"text": text, "mrkdwn": False, "unfurl_links": False, "project": project.root.name, **check}


class _NoRedirects(request.HTTPRedirectHandler):
    """A redirect would be followed with an empty GET, and then look delivered."""

    def redirect_request(self, *_: Any, **__: Any) -> None:
        return None


def _post(url: str, payload: dict[str, Any], timeout: float) -> str | None:
    """Why it failed, if it did. An exception's own text may hold the address, so it is never passed on."""
    try:
        message = request.Request(url, json.dumps(payload).encode(), {"Content-Type": "application/json"})
        # HTTPS passes through a proxy in a tunnel, but plain HTTP would show it the address and the findings.
        proxies = request.ProxyHandler(None if url.startswith("https:") else {})
        request.build_opener(_NoRedirects, proxies).open(message, timeout=timeout).close()
    except error.HTTPError as refusal:
        refusal.close()
        return f"the webhook answered {refusal.code}"
    except (OSError, HTTPException, ValueError) as failure:
        cause = failure.reason if isinstance(failure, error.URLError) else failure
        return f"the webhook could not be reached ({type(cause).__name__})"
    return None
