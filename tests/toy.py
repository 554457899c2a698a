"""A small domain for testing the engine: each file holds a number, which must be even. A repair adds `step`."""

import os
import time
from dataclasses import dataclass

from support import Scratch

from tieout.engine.errors import InputError
from tieout.engine.project.domain import Attempt, Domain, Loader, Section
from tieout.ingest.llm import PROMPTS, Answer, Question, ask


class ToySettings(Section):
    numbers: tuple[str, ...] = ("data/toy",)
    step: int = 1


@dataclass
class Number:
    value: int


def read_number(path):
    text = path.read_text()
    if reads := os.environ.get("TOY_READS"):
        with open(reads, "a") as log:  # noqa: PTH123
            print(path.name, file=log)
    if path.name == "a.txt":
        _meet(os.environ.get("TOY_FAULT"), path)
    if text == "crash":
        os._exit(9)
    if text == "hang":
        time.sleep(600)
    if text == "bug":
        raise KeyError("oops")
    if not text.isdigit():
        raise InputError("it is not a number")
    return [Number(int(text))]


def _meet(fault, path):
    """A fault that is not the file's."""
    if fault == "memory":
        raise MemoryError
    if fault == "malloc":
        try:
            raise RuntimeError("code=2: malloc (9000 bytes) failed")
        except RuntimeError:
            raise InputError("it is damaged") from None
    if fault == "network":
        raise OSError(116, "Stale file handle")
    if fault == "killed":
        os.kill(os.getpid(), 9)
    if fault == "slow":
        time.sleep(600)
    if fault == "rewrite":
        before = path.stat()
        path.write_text("8")
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def nudge(work, tasks):
    """Adds the step to a number."""
    for task in tasks:
        [(value,)] = work.connection.execute(
            "select value + step from custom.numbers, settings.toy where subject = ?", [task.subject]
        ).fetchall()
        yield Attempt(task, Number(value))


class Figure(Answer):
    printed: str


def as_number(answer):
    if not answer.printed.isdigit():
        raise InputError("the answer is no number")
    return Number(int(answer.printed))


def ask_again(work, tasks):
    """Asks a model for the number."""
    return ask(work, (Question(task, "number", Figure, as_number, {"file": task.subject}) for task in tasks))


SQL = {
    "models/numbers": """
        -- One number in use.
        with readings as (
            select path as subject, content_hash as basis, value, '' as attempt_id
            from raw.toy_numbers where error is null
            union all
            select subject, basis, reading.value, attempt_id from raw.toy_attempts as attempts
            where (subject, basis) in (select (path, content_hash) from raw.toy_numbers)
        )
        from readings qualify row_number() over (partition by subject order by value % 2, attempt_id) = 1""",
    "models/subjects": """
        -- into: qc.domain_subjects
        select 'toy' as domain, subject, basis, 'a number' as reason, true as is_extractable,
            subject_status('verified', attempt_id <> '', value % 2 = 1, false) as status,
            if(status = 'verified', status, 'flagged') as delivered_status
        from custom.numbers""",
    "models/triage": """
        -- into: qc.domain_triage
        select 'toy' as domain, subject, 'odd' as diagnosis, 'nudge' as action, 0.95 as confidence,
            'It is odd.' as details, true as reader_can_try, true as model_can_try,
            value = 77 as needs_approval
        from custom.numbers where value % 2 = 1""",
    "checks/is_even": """
        -- A number is odd.
        -- on: custom.numbers
        -- into: qc.domain_findings
        select 'toy' as domain, subject, value || ' is odd' as message, value as found
        from custom.numbers where value % 2 = 1""",
    "exports/numbers": "select 'numbers.json' as path, to_json(list(value order by subject)) as content "
    "from custom.numbers",
}


def toy_project(root, numbers, isolated=False):
    loader = Loader("toy_numbers", "One number.", "numbers", (".txt",), Number, read_number, isolated)
    asks = {"nudge": ask_again, "extract": ask_again}
    project = Scratch(
        root, [Domain("toy", ToySettings, (loader,), Number, {"nudge": nudge}, model_repairs=asks, prompts=(PROMPTS,))]
    )
    project.write("prompts/toy/number.md", "Which number is in $file?")
    for name, text in SQL.items():
        project.write(f"custom/{name}.sql", "\n".join(line.strip() for line in text.strip().splitlines()))
    for name, value in numbers.items():
        project.write(f"data/toy/{name}.txt", str(value))
    return project
