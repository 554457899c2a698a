"""Reads a number from a file, and makes new readings of it."""

from dataclasses import dataclass

from tieout.engine.errors import InputError
from tieout.engine.project.domain import Attempt, Corrected
from tieout.ingest.llm import Answer, Question, ask


@dataclass
class Number:
    value: int


class Figure(Answer):
    printed: str


def read_number(path):
    if not (text := path.read_text()).isdigit():
        raise InputError("it is not a number")
    return [Number(int(text))]


def nudge(context, tasks):
    """Adds the step to a number."""
    for task in tasks:
        query = "select value + step from toy.numbers, settings.toy where subject = ?"
        [(value,)] = context.connection.execute(query, [task.subject]).fetchall()
        yield Attempt(task, Number(value))


def as_number(answer):
    if not answer.printed.isdigit():
        raise InputError("the answer is no number")
    return Number(int(answer.printed))


def ask_again(context, tasks):
    """Asks an LLM for the number."""
    return ask(context, (Question(task, "number", Figure, as_number, {"file": task.subject}) for task in tasks))


def correct(context, subject, correction):
    return Corrected(Number(int(correction.value)), ["number"])
