"""Generated records, laid out as forms and tables. A value that is moved to another place is never verified."""

import copy
from datetime import date, timedelta

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sql.documents.pages import form, pdf, table

from tieout import verify

NAMES = {
    "number": ["deposit", "late_fee", "net_weight", "gross_weight", "rent", "handling_fee", "mileage"],
    "date": ["start_date", "end_date", "signing_date", "inspection_date"],
    "text": ["carrier", "inspector", "home_port", "cargo"],
    "code": ["permit_number", "berth_number", "seal_number"],
}
WORDS = ["Alder", "Birch", "Cedar", "Damson", "Elder", "Fir", "Gorse", "Hazel", "Ivy", "Juniper", "Larch", "Maple"]
SEEDED = settings(max_examples=20, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))


def value(kind, number):
    """As extracted and as printed. Different numbers give different values."""
    if kind == "number":
        return 100 + number * 37.25, f"{100 + number * 37.25:,.2f}"
    if kind == "date":
        day = date(2024, 1, 1) + timedelta(number * 3)
        return day.isoformat(), day.strftime("%d %b %Y")
    text = f"QX-{4000 + number * 7}" if kind == "code" else f"{WORDS[number % 12]} {WORDS[number // 12 % 12]}ton"
    return text, text


@st.composite
def records(draw, rows):
    """The first two fields are of one kind, so that their values can be swapped."""
    kind = draw(st.sampled_from(list(NAMES)))
    pair = draw(st.permutations(NAMES[kind]))[:2]
    others = [(name, other) for other in NAMES for name in NAMES[other] if name not in pair]
    fields = [(name, kind) for name in pair] + draw(st.permutations(others))[:2]
    numbers = iter(draw(st.permutations(range(140))))
    made = [{name: value(of, next(numbers)) for name, of in fields} for _ in range(draw(rows))]
    return pair, draw(st.permutations([name for name, _ in fields])), made


def label(name):
    return name.replace("_", " ").capitalize()


def checked(tmp_path, lines, data):
    (path := tmp_path / "made-up.pdf").write_bytes(pdf(["Harbour records", "", *lines]))
    return {each.pointer: each.status for each in verify(path, data).values}


@SEEDED
@given(records(st.just(1)), st.booleans())
def test_values_swapped_between_the_fields_of_a_form(tmp_path, drawn, are_labels_above):
    (one, other), order, [record] = drawn
    pairs = [(label(name), record[name][1]) for name in order]
    lines = table(*zip(*pairs, strict=True)) if are_labels_above else form(*pairs)
    data = {name: extracted for name, (extracted, _) in record.items()}
    assert set(checked(tmp_path, lines, data).values()) == {"verified"}
    statuses = checked(tmp_path, lines, data | {one: data[other], other: data[one]})
    assert "verified" not in (statuses[f"/{one}"], statuses[f"/{other}"])


@pytest.mark.slow
@SEEDED
@given(records(st.integers(2, 6)), st.sampled_from(["fields", "rows", "columns", "shifted"]))
def test_values_swapped_within_a_table(tmp_path, drawn, swap):
    (one, other), order, made = drawn
    lines = table(map(label, order), *([record[name][1] for name in order] for record in made))
    true = [{name: extracted for name, (extracted, _) in record.items()} for record in made]
    assert set(checked(tmp_path, lines, {"rows": true}).values()) == {"verified"}
    rows = copy.deepcopy(true)
    if swap == "rows":
        rows[0][one], rows[-1][one] = rows[-1][one], rows[0][one]
    for at, row in enumerate(rows):
        if swap == "columns" or (swap == "fields" and at == 0):
            row[one], row[other] = row[other], row[one]
        elif swap == "shifted":
            row[one] = true[at - 1][one]
    statuses = checked(tmp_path, lines, {"rows": rows})
    wrong = [f"/rows/{at}/{name}" for at, row in enumerate(rows) for name in row if row[name] != true[at][name]]
    assert wrong and "verified" not in {statuses[pointer] for pointer in wrong}
