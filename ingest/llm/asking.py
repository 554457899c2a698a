"""Puts questions to the models: several at once, under the spend cap, and never the same request twice."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field, replace
from threading import Event

from tieout.engine.domain import EXTRACT, Attempt, Work
from tieout.engine.errors import InputError
from tieout.engine.extractors import extractors
from tieout.engine.ledger import Record, appending, read_ledger
from tieout.engine.progress import log
from tieout.engine.records import from_row, json_line
from tieout.ingest.llm.endpoints import Endpoint
from tieout.ingest.llm.messages import CallError, Reply
from tieout.ingest.llm.prompting import Question, make_request, read_reply
from tieout.ingest.llm.retrying import Call, is_passing, send
from tieout.ingest.llm.spend import Budget, worst_case

_FAILURES_THAT_MEAN_AN_OUTAGE = 2

_out_of_service: defaultdict[str, dict[str, str]] = defaultdict(dict)
"""By campaign and model: why it is not called again in this process."""


@dataclass
class _Job:
    question: Question
    tried: set[str] = field(default_factory=set)
    """Models that could not take it."""
    timeouts: int = 0


def ask(work: Work, questions: Iterable[Question]) -> Iterator[Attempt]:
    """An attempt for each question that a model answered, well or badly.

    An outage, a rate limit, a bad key or the spend cap gives no attempt: the question goes to the next model, or waits.
    """
    cancelled = Event()
    with (
        appending(work.project.ledger, "reply") as append,
        ThreadPoolExecutor(work.project.settings.calls.concurrency) as pool,
    ):
        asker = _Asker(work, pool, lambda record: append(record | {"campaign": work.campaign}), cancelled)
        try:
            yield from asker.run(iter(questions))
        finally:
            cancelled.set()
            if asker.running:
                log.info("Waiting for the calls in flight, so that their replies are kept.")


class _Asker:
    """Runs in one thread, which is also the only one that touches a PDF. Only the calls are concurrent."""

    def __init__(self, work: Work, pool: ThreadPoolExecutor, keep: Callable[[Record], None], cancelled: Event) -> None:
        self.work, self.pool, self.keep, self.cancelled = work, pool, keep, cancelled
        self.settings = work.project.settings
        self.endpoints = {model.extractor: Endpoint(model) for model in self.settings.models}
        self.versions = {(e.domain, e.extractor): e.extractor_version for e in extractors(work.project)}
        ledger = read_ledger(work.project.ledger)
        replies = [record for record in ledger if record["kind"] == "reply"]
        self.replies = {record["request"]: record for record in replies if "text" in record}
        self.accounted = {record.get("request") for record in ledger if record["kind"] == "attempt"}
        self.budget = Budget(self.settings.repair, [r["charge_usd"] for r in replies if r["campaign"] == work.campaign])
        self.stopped = _out_of_service[work.campaign]
        self.unaffordable: dict[str, str] = {}
        self.answering: set[str] = set()
        self.failures: Counter[str] = Counter()
        self.running: dict[Future[Record], tuple[_Job, Call]] = {}
        self.again: deque[_Job] = deque()

    def run(self, questions: Iterator[Question]) -> Iterator[Attempt]:
        while True:
            if self.again:
                yield from self._start(self.again.popleft())
            elif question := next(questions, None):
                yield from self._start(_Job(question))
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
        call = Call(endpoint, request, worst_case(endpoint, request))
        while self.running and self._must_wait(call):
            yield from self._collect()
        if request.id in self.replies:
            yield self._attempt(job.question, self.replies[request.id])
        elif self.work.estimates is not None:
            self.work.estimates.append(call.worst)
        elif name in self.stopped or not self._has_key(endpoint):
            self.again.append(job)
        elif refusal := self.budget.refusal(call.worst.cost_usd, []):
            self.unaffordable[name] = refusal
            self.again.append(job)
        else:
            self.running[self.pool.submit(send, call, self.settings.calls, self.keep, self.cancelled)] = job, call

    def _choose(self, job: _Job) -> str | None:
        """The task's own model, or else the first other one that is in service."""
        task, unusable = job.question.task, self.unaffordable | self.stopped
        names = [task.extractor, *([] if task.action == EXTRACT else self.endpoints)]
        if reasons := [unusable[name] for name in names if name in unusable]:
            self.work.stop(reasons[0])
        return next((name for name in names if name not in unusable and name not in job.tried), None)

    def _must_wait(self, call: Call) -> bool:
        """A model's first call goes alone, so that a bad key is sent once."""
        flying = [other for _, other in self.running.values()]
        return (
            len(flying) >= self.settings.calls.concurrency
            or call.endpoint.model.extractor not in self.answering
            or any(other.request.id == call.request.id for other in flying)
            or self.budget.refusal(call.worst.cost_usd, (other.worst.cost_usd for other in flying)) is not None
        )

    def _has_key(self, endpoint: Endpoint) -> bool:
        if not endpoint.key:
            self._stop(endpoint, f"has no key: set {endpoint.key_variable}")
        elif not (endpoint.key.isascii() and endpoint.key.isprintable()):
            self._stop(endpoint, f"has a key with stray characters: check {endpoint.key_variable}")
        return endpoint.model.extractor not in self.stopped

    def _collect(self) -> Iterator[Attempt]:
        for future in wait(self.running, return_when=FIRST_COMPLETED).done:
            job, call = self.running.pop(future)
            try:
                record = future.result()
            except CallError as error:
                yield from self._failed(job, call, error)
                continue
            self.replies[call.request.id] = record
            self.budget.charges.append(record["charge_usd"])
            self.answering.add(record["extractor"])
            self.failures[record["extractor"]] = 0
            yield self._attempt(job.question, record)

    def _failed(self, job: _Job, call: Call, error: CallError) -> Iterator[Attempt]:
        endpoint, name = call.endpoint, call.endpoint.model.extractor
        said = f"HTTP {error.status}: {error}" if error.status else str(error)
        if error.may_be_billed:
            self.keep({"request": call.request.id, "extractor": name, "charge_usd": call.worst.cost_usd})
            self.budget.charges.append(call.worst.cost_usd)
            job.timeouts += 1
        if error.status in (401, 403) or (error.status == 400 and "api key" in str(error).lower()):
            advice = f"check {endpoint.key_variable}" if endpoint.key_variable else "give the model an api_key_env"
            self._stop(endpoint, f"rejected its key (HTTP {error.status}): {advice}")
        elif error.status and (error.status in (402, 404, 405) or error.status < 400):
            self._stop(endpoint, f"cannot be used ({said})")
        elif not is_passing(error):
            yield Attempt(job.question.task, failure=f"the server refused the request ({said})")
            return
        elif not error.may_be_billed or job.timeouts > self.settings.calls.max_retries:
            job.tried.add(name)
            self.failures[name] += 1
            self.work.stop(f"{name} is not answering ({said})")
            if self.failures[name] >= _FAILURES_THAT_MEAN_AN_OUTAGE:
                self._stop(endpoint, f"is not answering ({said})")
        self.again.append(job)

    def _stop(self, endpoint: Endpoint, reason: str) -> None:
        name = endpoint.model.extractor
        if name not in self.stopped:
            self.stopped[name] = f"{name} {reason}"
            log.warning(f"{name} {reason}. It is not called again in this run.")

    def _attempt(self, question: Question, record: Record) -> Attempt:
        """A reply's cost goes to the first attempt that uses it."""
        reply, key = from_row(Reply, record), record["request"]
        attempt = Attempt(question.task, request=key, partial=question.partial)
        if key not in self.accounted:
            self.accounted.add(key)
            attempt = replace(
                attempt, cost_usd=record["cost_usd"], input_tokens=reply.input_tokens, output_tokens=reply.output_tokens
            )
        try:
            reading = read_reply(question, reply)
            json_line(reading)
        except (InputError, TypeError) as error:
            return replace(attempt, failure=str(error), partial=False)
        return replace(attempt, reading=reading)
