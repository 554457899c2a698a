"""Speed on a large made-up archive, as ratios to baselines that are measured in the same run."""

import argparse
import json
import os
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

import duckdb

from tieout.assets import domains
from tieout.assets.runner import Runner
from tieout.engine.project.project import Project
from tieout.review.effects import publish_on
from tieout.review.rules import findings_to_rule_on, queue, rule_on_findings, withdraw

CHECKOUT = Path(__file__).parent.parent
sys.path.append(str(CHECKOUT / "data/make"))

from folders import write_files  # noqa: E402
from made_up import Bits, Block, Json, Message, Row, extraction, per_manual  # noqa: E402
from made_up_accounts import extraction_files, filings  # noqa: E402
from measure import Cost, measure, tieout, verdict  # noqa: E402

LOAD_JSON = """
import json, pathlib, sys
for file in pathlib.Path(sys.argv[1]).glob("*.json"):
    with file.open("rb") as stream:
        json.load(stream)
"""
CACHED = "warehouse/cache/ubx_extractions/*/*.jsonl"
TYPES = ["U1", "U1", "U2", "I2", "U4", "I4", "R8", "X1", "U1[3]"]
TURNS = 5
"""Each turn takes every measurement once, so that a change in the machine's speed reaches them alike."""
WORDINGS = 7
"""How many ways of writing each message recur. Real extractions of 25 manuals have about as many."""


def message(number: int, wording: int | str) -> Message:
    """In size and make-up it is like the real ones: 8 fields on average, and some bits, scales, units and groups."""
    random = Random(number)
    words = f"A made-up quantity of this message, worded in way {wording}"
    rows = [Row("version", "U1", "Message version (0x00 for this version)")] if number % 2 else []
    for at, kind in enumerate(random.choices(TYPES, k=random.randint(2, 14))):
        bits = [Bits(f"flag{bit}", bit, bit, words) for bit in range(3 if kind == "X1" else 0)]
        unit, scale = random.choice([(None, None), (None, None), ("m", None), ("deg", "1e-7")])
        rows.append(Row(f"value{at}", kind, words, unit, scale, bits))
    blocks = [Block("value0", [Row(f"part{at}", "U2", words) for at in range(4)])] if number % 4 == 0 else []
    return Message(f"UBX-BIG-M{number}", 1 + number // 100, number % 100, "A made-up message", rows, blocks)


def write_manuals(folder: Path, count: int, reworded: float) -> None:
    """Each has 115 of 240 messages. One answer in fifty has a misnamed field."""
    folder.mkdir(parents=True)
    random, usual = Random(1), cache(lambda number, wording: extraction(message(number, wording)))

    def answer(number: int, manual: str) -> Json:
        is_wrong, is_reworded = random.random() < 0.02, random.random() < reworded
        if not (is_wrong or is_reworded):
            return usual(number, random.randrange(WORDINGS))
        own = message(number, manual)
        slip = replace(own.rows[-1], name=f"slip{random.randrange(9)}")
        return extraction(replace(own, rows=[*own.rows[:-1], slip]) if is_wrong else own)

    for number in range(count):
        name = f"Big-{number // 50}-SEA-1.{number % 50:02}"
        answers = [answer(each, name) for each in random.sample(range(240), 115)]
        (folder / f"{name}.json").write_text(json.dumps(per_manual(f"{name}.pdf", answers), indent=2))


def manuals(project: Path, count: int, reworded: float) -> list[bool]:
    folder = project / "data/ubx/by-manual"
    write_manuals(folder, count, reworded)
    size = sum(file.stat().st_size for file in folder.iterdir()) / 1e6
    baselines, colds, agains, parsed_counts = [], [], [], []
    for turn in range(TURNS):
        shutil.rmtree(project / "warehouse", ignore_errors=True)
        os.sync()  # or writing back would slow the baseline
        baselines.append(measure([sys.executable, "-c", LOAD_JSON, folder]))
        colds.append(tieout("run", project))
        parsed = set(project.glob(CACHED))
        changed = sorted(folder.iterdir())[turn % count]
        changed.write_text(changed.read_text().replace("value1", "level1", 1))
        agains.append(tieout("run", project))
        parsed_counts.append(len(set(project.glob(CACHED)) - parsed))
    baseline, cold, again, parsed_count = median(baselines), median(colds), median(agains), max(parsed_counts)
    with duckdb.connect(project / "warehouse/tieout.duckdb", read_only=True) as connection:
        [(fields,)] = connection.execute("select count(*) from ubx.fields").fetchall()
    name = f"{count:,} manuals ({size:,.0f} MB, {fields:,} fields, {reworded:.0%} reworded), cold"
    return [
        ratio(name, cold, baseline, "json.load", 10, cold.peak_mb < 4000),
        ratio(f"One file changed, {parsed_count} parsed", again, cold, "the cold run", 0.5, parsed_count == 1),
    ]


def median(costs: Iterable[Cost]) -> Cost:
    """The middle time, with the highest peak."""
    found = list(costs)
    return Cost(statistics.median(cost.seconds for cost in found), max(cost.peak_mb for cost in found))


def start_up(project: Path) -> list[bool]:
    shutil.copytree(CHECKOUT / "data", project / "data", ignore=shutil.ignore_patterns("ledger"))
    print(f"       A cold run of the sample: {tieout('run', project)}")
    program = Path(sys.executable).with_name("tieout")

    def best(*command: str | Path) -> Cost:
        return min((measure(command) for _ in range(5)), key=lambda cost: cost.seconds)

    baseline = best(sys.executable, "-c", "import dagster")
    return [
        ratio("check, nothing changed", best(program, "check", "--project", project), baseline, "import dagster", 1.5),
        ratio("--help", best(program, "--help"), baseline, "import dagster", 0.5),
        ratio("sql", best(program, "sql", "--project", project, "select 1"), baseline, "import dagster", 0.5),
        decision(project),
    ]


def decision(folder: Path) -> bool:
    """Both are timed in this process, which has Dagster imported after the first turn."""
    runner, colds, decisions = Runner(Project.open(folder, domains())), [], []
    subject = queue(runner.project)[0]["subject"]
    for _ in range(TURNS):
        shutil.rmtree(folder / "warehouse")
        started = time.perf_counter()
        runner.build()
        colds.append(Cost(time.perf_counter() - started, 0))
        started = time.perf_counter()
        rule_on_findings(runner.project, subject, "reject", "A trial", findings_to_rule_on(runner.project, subject))
        publish_on(runner, subject)
        decisions.append(Cost(time.perf_counter() - started, 0))
        withdraw(runner.project, subject, "A trial")
    return ratio("A decision, in a warm process", median(decisions), median(colds), "a cold build", 1 / 3)


def statements(project: Path, tickers: int) -> Cost:
    for number in range(tickers):
        for year in range(2015, 2025):
            for filing in filings(f"T{number}", seed=number, fiscal_year=year):
                write_files(project / "data/finance", extraction_files(filing))
    return tieout("run", project)


def ratio(name: str, cost: Cost, baseline: Cost, against: str, most: float, also: bool = True) -> bool:
    times = cost.seconds / baseline.seconds
    figure = f"{cost}; {times:.2f} times {against} ({baseline})"
    return verdict(name, figure, f"{most:.2g} times", times <= most and also)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--manuals", type=int, default=2500)
    parser.add_argument(
        "--reworded",
        type=float,
        nargs="+",
        default=[0.05, 1],
        help="shares of answers worded like no other, one archive for each",
    )
    parser.add_argument("--tickers", type=int, default=100)
    parser.add_argument("--keep", type=Path, help="build the projects in this new folder, and leave them")
    options = parser.parse_args()
    os.environ.pop("TIEOUT_CACHE", None)  # a cold run has no cache
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        results = start_up(folder / "sample")
        for share in options.reworded:
            results += manuals(folder / f"manuals{share:g}", options.manuals, share)
        tenth, whole = (statements(folder / f"tickers{n}", n) for n in (options.tickers // 10, options.tickers))
        name = f"{options.tickers} tickers, 10 years"
        results.append(ratio(name, whole, tenth, "a tenth of it", 11, whole.peak_mb <= 11 * tenth.peak_mb))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
