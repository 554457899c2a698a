"""The terms by which a page may name a field: those of its key, its title, its description and its parents."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tieout.ingest.documents.records import Field, Kind, Term
from tieout.ingest.documents.schema import Shape
from tieout.ingest.documents.terms import GENERIC, is_own_date, name_terms, rivals, terms
from tieout.ingest.documents.units import named_unit, units_like

_WRAPPERS = {"value", "val", "text", "content"}
_QUALIFIERS = {"previous", "original", "next", "estimate", "ytd", "joint"}
"""A label with one of these is another field's, unless this one has it too."""
_DECISIVE = {"net", "gross", "ambient", "case"}
"""Even in a description, each of these rules out its rivals."""
_FREQUENCIES = {"hour", "day", "week", "month", "quarter", "year"}
_DEDUCTIONS = {"discount", "payment", "credit", "refund", "deduction", "prepayment"}
_MINOR = GENERIC | {"mm", "cm", "kg", "pct", "ma", "ua", "mv", "kv", "hz", "khz", "mhz", "ghz", "kwh", "count"}
_BOUNDS = {"low": "minimum", "lo": "minimum", "high": "maximum", "hi": "maximum"}
"""At the end of a key. In a label they more often say something else, as in "high voltage"."""
_QUOTED = re.compile(r"""\([^)]*\)|["“][^"”]*["”]|(?<=\s)'[^']*'|(?<=[^.\s] )[A-ZÀ-Þ]\S*|[^\x00-\u024f]+""")
_SIGNED = re.compile(r"(?i)(?<!never )(?<!not )(?<!non-)\b(?:negative|signed)\b")
_AS_PRINTED = re.compile(r"(?i)\b(?:quoted|stated|listed|given|written|mentioned|noted|displayed) (?=on|in|at|under)\b")
"""Such a word says where a value is found, and is no part of its label: "quoted on the order" is not a quote."""
_CAVEAT = re.compile(r"(?i)\b(?:not|exclud\w+|except|without|rather than|never|e\.g|such as|null if|if not)\b[^.;]*")


class Step(NamedTuple):
    """One key on the way to a leaf, with the shape of what it holds. An index has no key."""

    key: str | None
    shape: Shape


def describe_all(paths: Mapping[str, Sequence[Step]]) -> dict[str, Field]:
    """By pointer. Where two differ in one term, as `buyer_name` and `agent_name`, each has the other's as contrast."""
    keys = Counter(path[-1].key for name, path in paths.items() if "*" not in name)
    keys |= Counter(path[-1].key for name, path in paths.items() if "*" in name and path[-1].key not in keys)
    alike = {name.rpartition("/")[0] for name, path in paths.items() if keys[path[-1].key] > 1} - {""}
    fields = {
        name: _describe(name, path, keys[path[-1].key] > 1 or name.rpartition("/")[0] in alike)
        for name, path in paths.items()
    }
    names = {
        name: {t.term for t in each.terms if t.role in ("name", "owner")}
        for name, each in fields.items()
        if "*" not in name
    }
    by_rest = defaultdict[frozenset[str], set[str]](set)
    for own in (own for own in names.values() if len(own) > 1):
        for term in own - GENERIC:
            by_rest[frozenset(own - {term})].add(term)
    for name, own in names.items():
        others = {term for group in by_rest.values() if group & own for term in group}
        fields[name].terms += [Term(term, "contrast") for term in sorted(others - {t.term for t in fields[name].terms})]
    return fields


def _describe(field: str, path: Sequence[Step], has_twin: bool) -> Field:
    """A field `has_twin` where another object has one of its object's keys, as a seller and a buyer have a name."""
    shape, named = path[-1].shape, [step for step in path if step.key is not None]
    in_array = any(step.key is None for step in path)
    is_wrapped = len(named) > 1 and str(named[-1].key).lower() in _WRAPPERS and (has_twin or path[-2].key is not None)
    if is_wrapped:
        named, has_twin = named[:-1], False
    own = named[-1] if named else Step("", shape)
    words = name_terms(own.key or "")
    key = _weights([*words[:-1], *(_BOUNDS.get(last, last) for last in words[-1:])])
    title = _weights(terms(own.shape.title))
    title = _weights(("issue", "date")) if is_own_date({*key, *title}) else title
    title = {"description": 1.0} if in_array and {*key, *title} == {"name"} else title
    parents = [term for step in named[:-1] for term in (*name_terms(step.key or ""), *terms(step.shape.title))]
    owners = set(name_terms(named[-2].key or "")) if not in_array and len(named) > 1 else set()
    owners = owners if has_twin or owners & {"seller", "buyer"} else set()
    name = {*key, *title}
    description = _AS_PRINTED.sub("", f"{own.shape.description}. {shape.description}")
    described = set(terms(_CAVEAT.sub("", description))) - name - owners
    described |= {"previous"} if name == {"start", "balance"} else set()
    described |= {"start", "effective"} - name if "date" in name and name & {"start", "effective"} else set()
    is_bare = (
        name <= GENERIC and not in_array and not owners and bool(parents) and "company" not in {*parents, *described}
    )
    found = [Term(term, "name", _share(key, term), _share(title, term), needs_parent=is_bare) for term in sorted(name)]
    quoted = terms(" ".join(_QUOTED.findall(description)))
    found += [Term(term, "description", is_quoted=term in quoted) for term in sorted(described)]
    found += [Term(term, "owner" if term in owners else "parent") for term in sorted(set(parents) - name - described)]
    said = name | described | set(parents)
    ruled_out = rivals(name | set(parents[-3:]) | described & _DECISIVE) | _QUALIFIERS
    ruled_out |= {"number"} if "name" in name and not in_array else set()
    ruled_out |= {"percentage"} if name & {"amount", "total", "price"} and "rate" not in said else set()
    if own_periods := {term.removesuffix("ly") for term in name} & _FREQUENCIES:
        ruled_out |= {f"per_{term}" for term in _FREQUENCIES - own_periods}
    found += [Term(term, "rival") for term in sorted(ruled_out - said)]
    if not is_wrapped and not any(term.isdigit() or term == "previous" for term in name):
        found.append(Term("comparative", "rival"))
        found += [Term("current", "description")] if in_array and name <= GENERIC and "current" not in said else []
    found += [] if "growth" in said else [Term("changed", "rival")]
    found += [] if name & {"minimum", "maximum"} else [Term("toleranced", "rival")]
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
        bool(name & _DEDUCTIONS),
        bool(_SIGNED.search(shape.description)),
        units_like(named_unit(path[-1].key or "", shape.title, shape.description)),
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
