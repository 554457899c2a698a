"""The terms by which a page may name a field: those of its key, its title, its description and its parents."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tieout.ingest.documents.records import Field, Kind, Term
from tieout.ingest.documents.schema import Shape
from tieout.ingest.documents.terms import GENERIC, name_terms, rivals, terms

_WRAPPERS = {"value", "val", "text", "content"}
_FIRMS = {"company", "seller"}
_MINOR = GENERIC | {"mm", "cm", "kg", "pct"}
_QUOTED = re.compile(r"""\([^)]*\)|["“][^"”]*["”]|(?<=\s)'[^']*'|(?<=[^.\s] )[A-ZÀ-Þ]\S*|[^\x00-\u024f]+""")
_CAVEAT = re.compile(r"(?i)\b(?:not|exclud\w+|except|without|rather than|never|e\.g|such as|null if|if not)\b[^.;]*")


class Step(NamedTuple):
    """One key on the way to a leaf, with the shape of what it holds. An index has no key."""

    key: str | None
    shape: Shape


def describe(field: str, path: Sequence[Step], has_twin: bool) -> Field:
    """A field `has_twin` where another object has the same key, as a seller and a buyer each have a name."""
    shape, named = path[-1].shape, [step for step in path if step.key is not None]
    in_array = any(step.key is None for step in path)
    is_wrapped = len(named) > 1 and str(named[-1].key).lower() in _WRAPPERS and (has_twin or path[-2].key is not None)
    if is_wrapped:
        named, has_twin = named[:-1], False
    own = named[-1] if named else Step("", shape)
    key, title = _weights(name_terms(own.key or "")), _weights(terms(own.shape.title))
    parents = [term for step in named[:-1] for term in (*name_terms(step.key or ""), *terms(step.shape.title))]
    owners = set(name_terms(named[-2].key or "")) if has_twin and not in_array and len(named) > 1 else set()
    name = {*key, *title}
    described = set(terms(_CAVEAT.sub("", f"{own.shape.description}. {shape.description}"))) - name - owners
    is_bare = name <= GENERIC and not in_array and not owners and bool(parents) and not _FIRMS & {*parents, *described}
    found = [Term(term, "name", _share(key, term), _share(title, term), needs_parent=is_bare) for term in sorted(name)]
    quoted = terms(" ".join(_QUOTED.findall(f"{own.shape.description}. {shape.description}")))
    found += [Term(term, "description", is_quoted=term in quoted) for term in sorted(described)]
    found += [Term(term, "owner" if term in owners else "parent") for term in sorted(set(parents) - name - described)]
    said = name | described | set(parents)
    found += [Term(term, "rival") for term in sorted(rivals(name | set(parents[-3:])) - said)]
    if not is_wrapped and not any(term.isdigit() or term == "previous" for term in name):
        found.append(Term("comparative", "rival"))
        found += [Term("current", "description")] if in_array and name <= GENERIC and "current" not in said else []
    found += [] if "growth" in said else [Term("changed", "rival")]
    found += [Term(term, "parent") for term in ("amount", "number", "date") if term not in said and not in_array]
    found += [Term(term, "filler") for term in ("total", "consolidat") if term not in said and is_wrapped]
    kinds = shape.types[:1]
    return Field(
        field,
        "number" if "number" in shape.types and "string" not in shape.types else kinds[0] if kinds else None,
        _kind(shape, name),
        found,
        [" ".join(terms(label)) for label in (*shape.labels, *own.shape.labels)],
        any(step.shape.is_inferred for step in path),
        bool(shape.choices) or "boolean" in shape.types,
    )


def _weights(words: Sequence[str]) -> dict[str, float]:
    return {word: 0.3 if word in _MINOR or len(word) == 1 else 1.0 for word in words}


def _share(weights: dict[str, float], term: str) -> float:
    return round(weights.get(term, 0) / (sum(weights.values()) or 1), 3)


def _kind(shape: Shape, name: set[str]) -> Kind | None:
    if {"number", "integer"} & set(shape.types):
        return "number"
    if shape.format in ("date", "date-time") or "date" in name:
        return "date"
    if "currency" in name:
        return "currency"
    return "code" if name & {"number", "iban", "postcode"} else None
