import shutil

import pytest
from click.testing import CliRunner
from toy import toy_project

from tieout.cli import main

pytestmark = pytest.mark.slow

NOT_SIX = "select subject, value || ' is too big' as message, value as found from toy.numbers where value > 5"


@pytest.fixture
def toy(tmp_path, monkeypatch):
    toy = toy_project(tmp_path, {"even": 2, "odd": 3, "big": 6})
    toy.write("tieout.toml", "[repair]\nuse_reader = false")
    toy.write("custom/checks/is_small.sql", NOT_SIX)
    monkeypatch.setattr("tieout.assets.domains", lambda: toy.domains)
    return toy


def review(project, *arguments, typed=None):
    done = CliRunner().invoke(main, ["review", "--project", str(project.root), *arguments], input=typed)
    assert "Traceback" not in done.output
    return done.output


def queue(project):
    return project.column("select parse_filename(subject, true) from qc.triage")


def state(project, name):
    [row] = project.query("select status, is_confirmed from qc.subjects where subject = ?", f"data/toy/{name}.txt")
    return tuple(row.values())


def test_the_queue_lists_each_subject_under_its_cause(toy):
    output = review(toy)
    assert "toy: failed check (1)\n  data/toy/big.txt\n      6 is too big" in output
    assert "toy: odd (1)" in output and "2 for review" in output


def test_a_rejected_subject_stays_flagged_and_leaves_the_queue_until_its_input_changes(toy):
    assert "3 is odd" in review(toy, "reject", "odd", "--reason", "It is")
    shutil.rmtree(toy.root / "warehouse")
    toy.check()
    assert (state(toy, "odd"), queue(toy)) == (("flagged", True), ["big"])
    assert toy.column("select check_name from qc.check_results where not passed") == ["is_small"]
    toy.write("data/toy/odd.txt", "03")
    assert "lapsed" in review(toy, "decisions")
    assert (state(toy, "odd"), queue(toy)) == (("flagged", False), ["big", "odd"])


def test_an_acceptance_covers_only_what_was_shown_and_can_be_withdrawn(toy):
    assert "is now accepted" in review(toy, "accept", "big", "--reason", "Six is fine")
    new = toy.write("custom/checks/is_tiny.sql", NOT_SIX)
    toy.check()
    assert state(toy, "big") == ("flagged", False)
    new.unlink()
    assert "Withdrew accept" in review(toy, "withdraw", "big", "--reason", "It is not")
    assert state(toy, "big") == ("flagged", False)
    assert toy.column("select state from qc.decisions") == ["withdrawn"]


@pytest.mark.parametrize(("ruling", "flag", "status"), [("approve", False, "repaired"), ("refuse", True, "flagged")])
def test_a_decision_on_pages_outranks_the_flag(toy, ruling, flag, status):
    toy.write("tieout.toml", "")
    toy.write("data/toy/odd.txt", "77")
    shutil.rmtree(toy.root / "custom")
    review(toy, f"{ruling}-pages", "odd", "--reason", "I looked")
    toy.run(approve_pages=flag)
    assert toy.column("select status from qc.subjects where subject like '%odd%'") == [status]


def test_stepping_through_the_queue(toy):
    review(toy, "--step", typed="skip\nreject\nIt is odd\n")
    assert queue(toy) == ["big"]
    assert toy.column("select reason from qc.decisions") == ["It is odd"]


def test_what_cannot_be_decided_says_why_and_records_nothing(toy):
    toy.write("data/toy/bad.txt", "x")
    for arguments, said in {
        ("accept", "toy"): "names 4 subjects",
        ("accept", "data/toy/evn"): "Nearest: data/toy/even.txt",
        ("accept", "even"): "no open finding",
        ("accept", "bad"): "nothing to publish",
        ("approve-pages", "odd"): "No change of pages",
        ("withdraw", "odd"): "no decision to withdraw",
        ("correct", "bad", "--value", "4"): "no reading to correct",
    }.items():
        assert said in review(toy, *arguments, "--reason", "Why not")
    assert "needs a reason" in review(toy, "reject", "odd", "--reason", " ")
    assert not (toy.root / "data/ledger").exists()


def states(project):
    return project.column("select ruling || ' ' || state from qc.decisions")


def test_the_later_ruling_on_a_finding_replaces_the_earlier(toy):
    review(toy, "reject", "big", "--reason", "Too big")
    review(toy, "accept", "big", "--reason", "Six is fine")
    assert (states(toy), state(toy, "big")) == (["reject replaced", "accept standing"], ("accepted", False))
    assert toy.column("select is_confirmed from qc.findings where check_name = 'is_small'") == [False]
    assert "is withheld" in review(toy, "reject", "big", "--reason", "It is not")
    assert (states(toy)[1:], state(toy, "big")) == (["accept replaced", "reject standing"], ("flagged", True))
    assert "stands again" in review(toy, "withdraw", "big", "--reason", "It was")
    assert states(toy) == ["reject replaced", "accept standing", "reject withdrawn"]


def test_a_ruling_on_another_finding_replaces_nothing_even_with_the_same_words(toy):
    check = "select subject, 'Off.' as message, unnest({}) as found from toy.numbers where value = 2"
    toy.write("custom/checks/off.sql", check.format([1]))
    review(toy, "accept", "even", "--reason", "One is fine")
    toy.write("custom/checks/off.sql", check.format([1, 2]))
    assert "is withheld" in review(toy, "reject", "even", "--reason", "Two is not")
    assert states(toy) == ["accept standing", "reject standing"]


def test_a_ruling_replaces_one_from_a_clock_that_was_ahead(toy):
    review(toy, "accept", "big", "--reason", "Six is fine")
    [file] = toy.root.glob("data/ledger/decisions/*")
    file.write_text(file.read_text().replace('"decision_id":"2', '"decision_id":"3'))
    review(toy, "reject", "big", "--reason", "It is not")
    assert state(toy, "big") == ("flagged", True)


def test_withdrawing_an_approval_takes_back_what_was_made_under_it(toy):
    toy.write("tieout.toml", "")
    toy.write("data/toy/odd.txt", "77")
    (toy.root / "custom/checks/is_small.sql").unlink()
    review(toy, "refuse-pages", "odd", "--reason", "No")
    review(toy, "approve-pages", "odd", "--reason", "Yes")
    assert states(toy) == ["refuse_pages replaced", "approve_pages standing"]
    toy.run()
    assert state(toy, "odd") == ("repaired", False)
    review(toy, "withdraw", "odd", "--reason", "They were the wrong pages")
    assert state(toy, "odd") == ("flagged", False)
    assert toy.column("select outcome from qc.attempts") == ["lapsed"]


def test_a_number_in_a_name_is_matched_whole(toy):
    toy.write("data/toy/n12.txt", "8")
    assert "No subject matches" in review(toy, "accept", "data/toy/n1", "--reason", "It is gone")


def test_a_ledger_that_cannot_be_listed_is_not_an_empty_one(toy):
    (toy.root / "data/ledger").symlink_to(toy.root / "unmounted")
    assert "cannot be listed" in review(toy)
