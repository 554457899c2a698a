"""A report's filing comes from its cover and its statements, whatever its file is called."""

import pytest
from ingest.finance.us_reports import cover, earnings, page, pdf, release
from made_up_accounts import extraction_files
from sql.finance.planting import Planted, annual
from support import tieout

LAST_YEAR = "| Year Ended December 31, >\n| 2022 | 2021"
QUARTER = "| Three Months Ended June 30, >\n| 2023 | 2022"
MARKET = "Item 5. Market for Registrant's Common Equity\nOur common stock is listed under the symbol ELM."


def ten_k(company, **options):
    return pdf(cover(company, **options), earnings())


def earlier(company, *pages, **options):
    return pdf(cover(company, ended="December 31, 2022", **options), *pages, earnings(LAST_YEAR, (9, 8)))


def ten_q(company, form="10-Q", **options):
    return pdf(cover(company, form, "June 30, 2023", **options), earnings(QUARTER))


REPORTS = {
    "10-K (3).pdf": (ten_k("Alder Mills, Inc.", symbols=["ALD", "ALD27", "ALDP"]), "ALD_Annual_2023"),
    "10-K.pdf": (earlier("ALDER MILLS INC"), "ALD_Annual_2022"),
    "2023/birch.pdf": (ten_k("The Birch & Beech Company"), "BIRCH-AND-BEECH_Annual_2023"),
    "downloads/new name.pdf": (ten_k("Cedar Corp.", symbols=["CDR"], tax_id="12-3456789"), "CDR_Annual_2023"),
    "downloads/old name.pdf": (earlier("Conifer Corp.", symbols=["CNF"], tax_id="12-3456789"), "CDR_Annual_2022"),
    "no symbol.pdf": (earlier("Elm Inc.", page(MARKET)), "ELM_Annual_2022"),
    "no cover.pdf": (pdf(earnings(title="Dogwood Tools Inc.\nIncome Statement")), "DOGWOOD-TOOLS_Annual_2023"),
    "fir 10-Q.pdf": (ten_q("Fir Inc.", symbols=["FIR"]), "FIR_Quarterly_2023-06-30"),
    "fir 10-QA.pdf": (ten_q("Fir Inc.", "10-Q/A"), "FIR_Quarterly_2023-06-30~amendment"),
    "fir.pdf": (
        pdf(release("AUSTIN, Texas -- Fir Inc. (NASDAQ: FIR)"), earnings(QUARTER)),
        "FIR_Quarterly_2023-06-30~release",
    ),
    "Ginkgo/report.pdf": (ten_k("Ginkgo Inc.", symbols=["GKO"]), "GINKGO_Annual_2023"),
    "ginkgo.pdf": (earlier("Ginkgo Inc."), "GINKGO_Annual_2022"),
    "C0042_Annual_2023.pdf": (ten_k("Hazel Inc.", symbols=["HZL"]), "C0042_Annual_2023"),
    "IVY.B_Annual_2023.pdf": (ten_k("Creeper Inc.", symbols=["IVY.A"]), "IVY.B_Annual_2023"),
    "JUN_Annual_2024.pdf": (ten_k("Larch Inc.", symbols=["LRC"]), "LRC_Annual_2023"),
    "MPL/MPL_Annual_2019.pdf": (ten_k("Maple Inc."), "MPL_Annual_2023"),
    "OAK_Annual_2023.pdf": (ten_k("Oak Inc."), "OAK_Annual_2023"),
    "OAK_Annual_2018.pdf": (ten_k("Oak Inc.", state="Ohio"), "OAK_Annual_2023~report2"),
    "peers/a.pdf": (ten_k("Pine Inc."), "PINE_Annual_2023"),
    "peers/b.pdf": (ten_k("Rowan Inc."), "ROWAN_Annual_2023"),
    "nameless.pdf": (pdf(earnings()), None),
}


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    planted = Planted(tmp_path_factory.mktemp("filings"))
    planted.write({f"pdfs/{name}": content for name, (content, _) in REPORTS.items()})
    planted.write(extraction_files(annual("JUN", "pl")))
    planted.project.check()
    return planted


def carrying(planted, check):
    sql = "select distinct split_part(subject, '/', 2) from qc.findings where check_name = ? order by 1"
    return planted.project.column(sql, check)


@pytest.mark.parametrize("name", REPORTS)
def test_each_report_has_its_own_filing(planted, name):
    sql = "select filing from finance.statements where source_path = 'data/finance/pdfs/' || ? and status = 'verified'"
    assert planted.project.column(sql, name) == list(filter(None, REPORTS[name][1:]))


def test_a_cover_that_contradicts_the_name_wins_with_a_warning(planted):
    assert carrying(planted, "finance_cover_differs") == [
        "LRC_Annual_2023",
        "MPL_Annual_2023",
        "OAK_Annual_2023~report2",
    ]


def test_an_extraction_under_a_contradicted_name_is_flagged(planted):
    assert carrying(planted, "finance_misfiled") == ["JUN_Annual_2024"]
    assert not planted.cells("JUN", "verified", "consistent")


def test_a_second_report_on_a_period_is_named_and_an_amendment_gives_the_quarter(planted):
    assert len(carrying(planted, "finance_period_shared")) == 3
    sql = "select source from finance.quarters where ticker = 'FIR' and canonical = 'revenue_net' order by period_end"
    sources = [source.split()[-1] for source in planted.project.column(sql)]
    assert sources == ["FIR_Quarterly_2023-06-30~amendment"] * 2


def test_a_report_that_names_no_company_says_so(planted):
    (message,) = planted.project.column("select message from qc.findings where check_name = 'finance_file_unplaced'")
    assert "nameless.pdf belongs to: no company was found in it" in message


def test_init_finds_reports_by_their_covers(tmp_path):
    planted = Planted(tmp_path)
    planted.project.write("saved/0001.pdf", ten_k("Alder Mills, Inc."))
    planted.project.write("letter.pdf", pdf(page("Dear reader")))
    (planted.project.root / "tieout.toml").unlink(missing_ok=True)
    tieout(planted.project, "init")
    assert 'pdfs = ["saved"]' in (planted.project.root / "tieout.toml").read_text()
