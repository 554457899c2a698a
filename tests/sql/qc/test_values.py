"""`qc.values` on the sample: every value in use, with its status and its place."""

import pymupdf
import pytest
from support import Scratch, copy_sample

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    project = Scratch(tmp_path_factory.mktemp("values"))
    for domain in ("finance", "seismic", "ubx"):
        copy_sample(project, domain)
    project.check()
    return project


def counts(project, sql):
    return project.query(f"select subject, status, count(*) from {sql} group by all order by all")


def test_it_has_each_value_once_with_the_status_that_its_domain_shows(sample):
    assert counts(sample, "qc.values where domain = 'finance'") == counts(sample, "finance.facts")
    fields = counts(sample, "ubx.fields join ubx.definitions using (subject)")
    assert counts(sample, "qc.values where domain = 'ubx' and name <> 'class and id'") == fields
    assert counts(sample, "qc.values where domain = 'seismic'") == counts(
        sample, "seismic.verdicts join qc.subjects using (subject)"
    )
    assert sample.query("from qc.values where reason is null or name is null") == []


@pytest.mark.parametrize(("domain", "expected"), [("finance", "printed"), ("ubx", "split_part(printed, ' ', 3)")])
def test_the_box_holds_what_is_printed(sample, domain, expected):
    values = sample.query(f"select *, {expected} as text from qc.values where domain = ? and box is not null", domain)
    assert len(values) > 50
    for path in {value["source_path"] for value in values}:
        with pymupdf.open(sample.root / path) as document:
            for value in (value for value in values if value["source_path"] == path):
                assert value["text"] in "".join(document[value["page"] - 1].get_textbox(value["box"]).split()), value


def test_a_wrong_value_is_shown_beside_what_the_source_has(sample):
    wrong = "select value, printed from qc.values where domain = 'seismic' and name = 'datum' and status = 'flagged'"
    assert sample.query(wrong) == [{"value": "WGS 84", "printed": "ED50"}]
    assert sample.query(
        "from qc.values where domain = 'ubx' and status = 'flagged' and not contains(printed, value[:2])"
    )


def test_a_projects_own_check_can_read_it(sample):
    check = "select subject, 'No page.' as message from qc.values where domain = 'seismic' and status = 'verified'"
    sample.write("custom/checks/on_a_page.sql", check)
    sample.check()
    assert sample.query("from qc.values where domain = 'seismic' and status = 'verified'") == []
