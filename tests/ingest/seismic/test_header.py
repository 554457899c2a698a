import csv
import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tieout.ingest.seismic import header
from tieout.ingest.seismic.header.vocabulary import table

HEADERS = tomllib.loads(Path(__file__).with_name("headers.toml").read_text(encoding="utf-8"))
SEED = Path(__file__).parents[3] / "sql/seismic/seeds/attributes.csv"
ATTRIBUTES = {row[0] for row in csv.reader(SEED.read_text(encoding="utf-8").splitlines()) if row}
WORDS = sorted({word for case in HEADERS.values() for word in case["cards"].split()})


def stated(facts):
    usable = [fact for fact in facts if not (fact.negated or fact.placeholder)]
    values = [(fact, fact.text if fact.number is None else f"{fact.number:.10g}") for fact in usable]
    return {f"{fact.attribute} = {value} {fact.unit or ''}".strip().lower() for fact, value in values}


@pytest.mark.parametrize("name", HEADERS)
def test_a_header_states_its_facts_and_no_others(name):
    case = HEADERS[name]
    facts = header.facts(case["cards"].splitlines())
    found = stated(facts)
    assert {fact.lower() for fact in case.get("states", [])} <= found
    assert not {fact.lower() for fact in case.get("never", [])} & found
    assert not [fact for fact in found if fact.split(" = ")[0] in case.get("silent", [])]
    assert set(case.get("denies", [])) <= {fact.attribute for fact in facts if fact.negated}
    assert {fact.attribute for fact in facts} <= ATTRIBUTES


@pytest.mark.parametrize("prefix", ["C 1 ", "C01 ", "C1 ", "c01", "C ", "C01: ", "C 1\0", ""])
def test_a_fact_cites_its_card_whatever_the_prefix(prefix):
    (fact,) = header.facts([f"{prefix}CLIENT: TERN OIL".ljust(80, "\0")])
    assert (fact.text, fact.card, fact.evidence) == ("TERN OIL", 1, "text header card 1: CLIENT: TERN OIL")


@pytest.mark.parametrize("gap", [" ", "     "])
def test_the_blank_form_holds_only_placeholders(gap):
    cards = [gap.join(word for word in line.split() if "{" not in word) for line in table("words")["form"]]
    facts = header.facts([f"C{number:2} {card}" for number, card in enumerate(cards, 1)])
    assert all(fact.placeholder for fact in facts)
    assert {"client", "notch_filter", "projection", "amplitude_recovery"} <= {fact.attribute for fact in facts}


def test_every_label_is_of_a_known_attribute():
    kinds = [labels for kind, labels in table("labels").items() if kind not in ("short", "axes", "positions")]
    assert {name for labels in kinds for key in labels for name in key.split() if name[0] != "_"} <= ATTRIBUTES


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    st.lists(
        st.text(max_size=80)
        | st.lists(st.sampled_from([*WORDS, " ", ":", "=", "-", "0"]) | st.text(max_size=3), max_size=12).map(" ".join),
        max_size=40,
    )
)
def test_no_header_ends_in_a_traceback(cards):
    for fact in header.facts(cards):
        assert fact.attribute in ATTRIBUTES
        assert 1 <= fact.card <= len(cards)
        assert fact.text is not None or fact.number is not None
