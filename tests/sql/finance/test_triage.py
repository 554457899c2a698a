"""Each row of the triage table, and what the repair then makes of it. Each case is a company of its own."""

import pytest
from made_up_accounts import Line, extraction_files, filings, manifest, ocr_files
from report_pdf import pdf_files
from support import make_project

CASES = {}


def case(kind, diagnosis, action, ending):
    """A case changes what is printed and what is delivered, and may return the files to write in place of the usual."""

    def register(plant):
        CASES[plant.__name__.upper().replace("_", "")] = (plant, kind, diagnosis, action, ending)

    return register


def misread(table, canonical="taxation"):
    table[canonical].figures[0] -= 700


@case("pl", "extraction_error", "reextract", "repaired")
def digit(printed, delivered):
    misread(delivered["pl"])


@case("pl", "extraction_error", "reextract", "repaired")
def balanced(printed, delivered):
    misread(delivered["pl"])
    delivered["pl"].add_up()


@case("pl", "unit_variation", "flag_review", "flagged")
def unit(printed, delivered):
    delivered["pl"].unit_type = "millions"


@case("pl", "unit_variation", "flag_review", "flagged")
def unit_and_digit(printed, delivered):
    delivered["pl"].unit_type = "millions"
    misread(delivered["pl"])


@case("pl", "unit_variation", "flag_review", "flagged")
def unknown_unit(printed, delivered):
    delivered["pl"].unit_type = "bushels"


@case("pl", "wrong_page", "fix_manifest", "repaired")
def wrong_page(printed, delivered):
    delivered["pl"].page = 1
    [path] = [path for path in extraction_files(delivered) if "_pl" in path]
    return pdf_files(printed) | extraction_files(delivered) | {path: b"PAGE_ERROR: NOTES_ONLY\n"}


@case("pl", "wrong_page", "flag_review", "flagged")
def wrong_page_and_no_such_statement(printed, delivered):
    del printed.tables[0]
    misread(delivered["pl"])
    return pdf_files(printed) | extraction_files(delivered)


@case("bs", "wrong_page", "fix_manifest", "repaired")
def next_page(printed, delivered):
    printed["bs"].break_before = "share_capital"
    printed.renumber()
    delivered["cf"].page = printed["cf"].page
    del delivered["bs"].lines[8:]


@case("bs", "extraction_error", "reextract", "repaired")
def cut_short(printed, delivered):
    del delivered["bs"].lines[8:]


@case("bs", "extraction_error", "reextract", "repaired")
def out_of_balance(printed, delivered):
    delivered["bs"]["borrowings"].figures[0] += 90_000
    delivered["bs"].add_up()


@case("pl", "ocr_corruption", "reocr", "repaired")
def bad_ocr(printed, delivered):
    misread(delivered["pl"])
    return pdf_files(printed) | ocr_files(delivered) | extraction_files(delivered)


@case("pl", "extraction_error", "reextract", "repaired")
def good_ocr_alone(printed, delivered):
    misread(delivered["pl"])
    return ocr_files(printed) | extraction_files(delivered)


@case("pl", "source_error", "flag_review", "flagged")
def bad_ocr_alone(printed, delivered):
    misread(delivered["pl"])
    return ocr_files(delivered) | extraction_files(delivered)


@case("pl", "ocr_corruption", "flag_review", "flagged")
def damaged_ocr_alone(printed, delivered):
    misread(delivered["pl"])
    del printed["pl"].lines[3:7]
    return ocr_files(printed) | extraction_files(delivered)


@case("pl", "source_error", "allowlist", "accepted")
def misprint(printed, delivered):
    misread(printed["pl"])
    misread(delivered["pl"])


@case("pl", "extraction_error", "flag_review", "flagged")
def no_source(printed, delivered):
    misread(delivered["pl"])
    return extraction_files(delivered)


@case("bs", None, None, "verified")
def missing_total(printed, delivered):
    for filing in (printed, delivered):
        filing["bs"].lines.remove(filing["bs"]["total_liabilities"])
        filing["bs"]["total_equity_and_liabilities"].ref = "P=K+L+M+N"


@case("pl", "extraction_error", "reextract", "repaired")
def own_names(printed, delivered):
    table = delivered["pl"]
    table["other_income"].canonical = "sundry_gains"
    table.lines.remove(table["distribution_costs"])
    table["operating_profit"].ref = "G=C+E+F"
    table.lines.append(Line("EBITDA", "ebitda", "Z", [77_777, 66_666]))


def subject(ticker):
    return f"finance/{ticker}_Annual_2024/consolidated/{CASES[ticker][1]}"


def by_subject(project, table):
    return {row["subject"]: row for row in project.query(f"from {table}")}


@pytest.fixture(scope="module")
def stages(tmp_path_factory):
    """The triage as delivered, then the statements after a run, and after a run that approves pages."""
    project, listed = make_project(tmp_path_factory.mktemp("triage"), "finance"), []
    for seed, (ticker, (plant, *_)) in enumerate(CASES.items()):
        printed = filings(ticker, seed)[-1]
        listed.append(delivered := printed.copy())
        for path, content in (plant(printed, delivered) or pdf_files(printed) | extraction_files(delivered)).items():
            project.write(f"data/finance/{path}", content)
    project.write("data/finance/step2_statement_pages.json", manifest(listed))
    project.write("data/finance/canonical_schema_fixed.json", {"CORPORATE": {"profit_loss": ["distribution_costs"]}})
    project.check()
    found = {"project": project, "diagnosed": by_subject(project, "finance.triage")}
    found |= {
        "due": by_subject(project, "qc.triage"),
        "findings": by_subject(project, "qc.findings where explanation is null"),
    }
    project.run()
    found["unapproved"] = by_subject(project, "finance.statements")
    project.run(approve_pages=True)
    return found | {"approved": by_subject(project, "finance.statements")}


@pytest.mark.parametrize("ticker", CASES)
def test_diagnosis_and_action(stages, ticker):
    found = stages["diagnosed"].get(subject(ticker), {})
    assert (found.get("diagnosis"), found.get("action")) == CASES[ticker][2:4]


@pytest.mark.parametrize("ticker", CASES)
def test_ending(stages, ticker):
    assert stages["approved"][subject(ticker)]["status"] == CASES[ticker][4]


def test_the_queue_has_the_cases_and_no_sound_statement(stages):
    expected = {subject(ticker): case[3] for ticker, case in CASES.items() if case[3] not in (None, "allowlist")}
    assert {name: row["action"] for name, row in stages["due"].items()} == expected
    assert set(expected) <= set(stages["findings"])


def test_only_repairs_that_keep_the_pages_are_autonomous(stages):
    for row in stages["due"].values():
        assert row["autonomous"] == (row["action"] in ("reextract", "reocr"))


def test_confidence_follows_the_evidence(stages):
    pdf, ocr, nothing = (stages["due"][subject(t)]["confidence"] for t in ("DIGIT", "GOODOCRALONE", "NOSOURCE"))
    assert pdf > ocr > 0.9 > nothing


@pytest.mark.parametrize(("ticker", "pages"), [("WRONGPAGE", [2]), ("NEXTPAGE", [3, 4])])
def test_a_change_of_pages_waits_for_approval(stages, ticker, pages):
    assert stages["unapproved"][subject(ticker)]["status"] == "flagged"
    assert "--approve-pages" in stages["due"][subject(ticker)]["details"]
    query = "select listed_pages from finance.subjects where subject = ?"
    assert stages["project"].column(query, subject(ticker)) == [pages]


def test_one_attempt_is_enough_and_a_doubtful_unit_gets_none(stages):
    attempted = stages["project"].column("select subject from qc.attempts order by subject")
    assert attempted == sorted(subject(ticker) for ticker, case in CASES.items() if case[4] == "repaired")


def test_a_repair_keeps_names_restores_rows_and_drops_inventions(stages):
    query = "select distinct label, canonical from finance.facts where subject = ?"
    names = {row["label"]: row["canonical"] for row in stages["project"].query(query, subject("OWNNAMES"))}
    assert (names["Other income"], names["Distribution costs"]) == ("sundry_gains", "distribution_costs")
    assert "EBITDA" not in names
