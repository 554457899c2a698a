"""Puts questions to the LLMs: several at once, under the spend cap, and never the same request twice."""

import time
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field, replace

from tieout.engine.errors import InputError
from tieout.engine.progress import log
from tieout.engine.project.domain import EXTRACT, Attempt
from tieout.engine.records import from_row, json_line
from tieout.engine.store.ledger import Record, appending, read_ledger
from tieout.engine.work.extractors import extractors
from tieout.engine.work.repair_context import RepairContext
from tieout.ingest.llm.endpoints import Endpoint
from tieout.ingest.llm.faults import CallError
from tieout.ingest.llm.messages import Reply, Request
from tieout.ingest.llm.prompting import Question, make_request, read_reply
from tieout.ingest.llm.sending import Call, Sender
from tieout.ingest.llm.spend import Budget

_FAILURES_THAT_MEAN_AN_OUTAGE = 2


@dataclass
class _Job:
    question: Question
    tried: set[str] = field(default_factory=set)
    """LLMs that could not take it."""
    retries: Counter[str] = field(default_factory=Counter)
    was_put_off: bool = False


def ask(work: RepairContext, questions: Iterable[Question]) -> Iterator[Attempt]:
    """An attempt for each question that an LLM answered, well or badly.

    An outage, a rate limit, a bad key or the spend cap gives no attempt: the question goes to the next LLM, or waits.
    """
    with (
        appending(work.project.ledger, "call") as keep_call,
        appending(work.project.ledger, "reply") as keep_reply,
        ThreadPoolExecutor(work.project.settings.calls.concurrency) as pool,
    ):
        asker = _Asker(work, pool, Sender(work, keep_call, keep_reply))
        try:
            yield from asker.run(iter(questions))
            if asker.unanswered_usd:
                log.warning(f"Calls that gave no reply may have been billed, for up to ${asker.unanswered_usd:.2f}.")
        finally:
            asker.sender.cancelled.set()
            if asker.running:
                log.info("Waiting for the calls in flight, so that their replies are kept.")


class _Asker:
    """Runs in one thread, which is also the only one that touches a PDF. Only the calls are concurrent."""

    def __init__(self, work: RepairContext, pool: ThreadPoolExecutor, sender: Sender) -> None:
        self.work, self.pool, self.sender = work, pool, sender
        self.settings = work.project.settings
        self.endpoints = {llm.extractor: Endpoint(llm) for llm in self.settings.models}
        self.versions = {(e.domain, e.extractor): e.extractor_version for e in extractors(work.project)}
        ledger = read_ledger(work.project.ledger)
        self.replies = {r["request"]: r for r in ledger if r["kind"] == "reply" and "text" in r}
        self.accounted = {key for r in ledger if r["kind"] == "attempt" for key in (r.get("request") or "").split()}
        self.last_failed = {r["request"]: r["id"] for r in ledger if r["kind"] == "call" and "failure" in r}
        self.budget = Budget(self.settings.repair, work.run_id, (r for r in ledger if r["kind"] in ("call", "reply")))
        self.stopped = work.out_of_service
        self.unaffordable: dict[str, str] = {}
        self.unanswered_usd = 0.0
        self.answering: set[str] = set()
        self.not_before: dict[str, float] = {}
        self.failures: Counter[str] = Counter()
        self.running: dict[Future[tuple[Record, CallError | None]], tuple[_Job, Call]] = {}
        self.again: deque[_Job] = deque()
        self.put_off: list[tuple[str, _Job]] = []

    def run(self, questions: Iterator[Question]) -> Iterator[Attempt]:
        while True:
            if self.again:
                yield from self._start(self.again.popleft())
            elif question := next(questions, None):
                yield from self._start(_Job(question))
            elif self.put_off:
                self.put_off.sort(key=lambda entry: entry[0])
                yield from self._start(self.put_off.pop(0)[1])
            elif self.running:
                yield from self._collect()
            else:
                return

    def _start(self, job: _Job) -> Iterator[Attempt]:
        if not (name := self._choose(job)):
            return
        task = replace(
            job.question.task, extractor=name, extractor_version=self.versions[job.question.task.domain, name]
        )
        job.question, endpoint = replace(job.question, task=task), self.endpoints[name]
        try:
            request = make_request(self.work.project, endpoint, job.question)
        except InputError as error:
            yield Attempt(task, failure=str(error))
            return
        if request.id in self.last_failed and request.id not in self.replies and not job.was_put_off:
            # It goes last, or a few requests that always fail would look like an outage in every run.
            job.was_put_off = True
            self.put_off.append((self.last_failed[request.id], job))
            return
        while self.running and self._must_wait(endpoint, request):
            yield from self._collect()
        worst = self.budget.worst_case(endpoint, request)
        if request.id in self.replies:
            yield self._attempt(job.question, self.replies[request.id])
        elif self.work.estimates is not None:
            self.work.estimates.append(worst)
        elif name in self.stopped or not self._has_key(endpoint):
            self.again.append(job)
        elif refusal := self.budget.refusal(worst, []):
            self.unaffordable[name] = refusal
            self.again.append(job)
        else:
            call = Call(endpoint, request, worst, max(self.not_before.get(name, 0) - time.monotonic(), 0))
            self.running[self.pool.submit(self.sender.send, call)] = job, call

    def _choose(self, job: _Job) -> str | None:
        """The task's own LLM, or else the first other one that is in service."""
        task, unusable = job.question.task, self.unaffordable | self.stopped
        names = [task.extractor, *([] if task.action == EXTRACT else self.endpoints)]
        if reasons := [unusable[name] for name in names if name in unusable]:
            self.work.stop(reasons[0])
        return next((name for name in names if name not in unusable and name not in job.tried), None)

    def _must_wait(self, endpoint: Endpoint, request: Request) -> bool:
        """An LLM's first call goes alone, so that a bad key is sent once, and its way of billing is seen."""
        flying = [call for _, call in self.running.values()]
        worst = self.budget.worst_case
        return (
            len(flying) >= self.settings.calls.concurrency
            or endpoint.llm.extractor not in self.answering
            or any(call.request.id == request.id for call in flying)
            or self.budget.refusal(worst(endpoint, request), [worst(c.endpoint, c.request) for c in flying]) is not None
        )

    def _has_key(self, endpoint: Endpoint) -> bool:
        for variable, secret in endpoint.secrets.items():
            what = "key" if variable == endpoint.key_variable else "header"
            if not secret:
                self._stop(endpoint, f"has no {what}: set {variable}")
            elif not (secret.isascii() and secret.isprintable()):
                self._stop(endpoint, f"has a {what} with stray characters: check {variable}")
        return endpoint.llm.extractor not in self.stopped

    def _collect(self) -> Iterator[Attempt]:
        for future in wait(self.running, return_when=FIRST_COMPLETED).done:
            job, call = self.running.pop(future)
            record, error = future.result()
            self.budget.add(record)
            if error:
                self.unanswered_usd += record["charge_usd"] or 0
                yield from self._failed(job, call.endpoint, error, record)
                continue
            self.replies[call.request.id] = record
            self.answering.add(record["extractor"])
            self.failures[record["extractor"]] = 0
            yield self._attempt(job.question, record)

    def _failed(self, job: _Job, endpoint: Endpoint, error: CallError, record: Record) -> Iterator[Attempt]:
        """Only what is known to be the subject's fault uses up one of its attempts."""
        name, calls = endpoint.llm.extractor, self.settings.calls
        cost_usd = record["cost_usd"]
        if error.cause == "key":
            advice = f"check {endpoint.key_variable}" if endpoint.key_variable else "give the LLM an api_key_env"
            self._stop(endpoint, f"rejected its key (HTTP {error.status}): {advice}")
        elif error.cause == "llm":
            self._stop(endpoint, f"cannot be used ({error})")
        elif error.cause == "subject":
            yield Attempt(job.question.task, failure=f"the server refused the request ({error})", cost_usd=cost_usd)
            return
        elif error.cause == "passing" and job.retries[name] < calls.max_retries:
            asked = 2.0 ** job.retries[name] if error.wait_seconds is None else error.wait_seconds
            until = time.monotonic() + min(asked, calls.max_wait_seconds)
            self.not_before[name] = max(until, self.not_before.get(name, 0))
            job.retries[name] += 1
        elif (
            error.cause == "garbled" and name in self.answering and self.failures[name] < _FAILURES_THAT_MEAN_AN_OUTAGE
        ):
            # One from an LLM that answers is a bad reply. Many are a sign-in page, or a wrong address.
            self.failures[name] += 1
            yield Attempt(job.question.task, failure=str(error), cost_usd=cost_usd)
            return
        else:
            job.tried.add(name)
            self.failures[name] += 1
            reason = f"{'refuses requests' if error.cause == 'unknown' else 'is not answering'} ({error})"
            self.work.stop(f"{name} {reason}")
            if self.failures[name] >= _FAILURES_THAT_MEAN_AN_OUTAGE:
                self._stop(endpoint, reason)
        self.again.append(job)

    def _stop(self, endpoint: Endpoint, reason: str) -> None:
        name = endpoint.llm.extractor
        if name not in self.stopped:
            self.stopped[name] = f"{name} {reason}"
            log.warning(f"{name} {reason}. It is not called again in this run.")

    def _attempt(self, question: Question, record: Record) -> Attempt:
        """A reply's cost goes to the first attempt that uses it."""
        reply, key = from_row(Reply, record), record["request"]
        attempt = Attempt(question.task, request=key, partial=question.partial)
        if key not in self.accounted:
            self.accounted.add(key)
            attempt = replace(attempt, **{name: record[name] for name in ("cost_usd", "input_tokens", "output_tokens")})
        try:
            reading = read_reply(question, reply)
            json_line(reading)
        except (InputError, TypeError, UnicodeError) as error:
            return replace(attempt, failure=str(error), partial=False)
        return replace(attempt, reading=reading)
