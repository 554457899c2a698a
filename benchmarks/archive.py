"""Speed on a large made-up archive, as ratios to baselines that are measured in the same run."""

import argparse
import json
import shutil
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from random import Random

CHECKOUT = Path(__file__).parent.parent
sys.path.append(str(CHECKOUT / "data/make"))

from made_up import Bits, Block, Message, Row, extraction, per_manual  # noqa: E402
from made_up_accounts import extraction_files, filings  # noqa: E402
from measure import Cost, measure, tieout, verdict  # noqa: E402

LOAD_JSON = """
import json, pathlib, sys
for file in pathlib.Path(sys.argv[1]).glob("*.json"):
    with file.open("rb") as stream:
        json.load(stream)
"""
FLAGS = [Bits(f"flag{bit}", bit, bit, "Set while the made-up condition holds") for bit in range(6)]


def message(number: int) -> Message:
    random = Random(number)
    kinds = random.choices(["U1", "U2", "I2", "U4", "I4", "R8", "X1"], k=random.randint(2, 14))
    rows = [
        Row(f"value{at}", kind, "A made-up quantity of this message " * 2, "m", bits=FLAGS if kind == "X1" else ())
        for at, kind in enumerate(kinds)
    ]
    blocks = [Block("value0", [Row("part", "U2"), Row("rest", "U2")])] if number % 6 == 0 else []
    return Message(f"UBX-BIG-M{number}", 1 + number // 100, number % 100, "A made-up message", rows, blocks)


def write_manuals(folder: Path, count: int) -> None:
    """Each has 115 of 240 messages, and one extraction in fifty has a misnamed field."""
    folder.mkdir(parents=True)
    messages, random = [message(number) for number in range(240)], Random(1)
    faithful = {each.name: extraction(each) for each in messages}
    for number in range(count):
        answers = [
            extraction(replace(each, rows=[*each.rows[:-1], replace(each.rows[-1], name=f"slip{random.randrange(9)}")]))
            if random.random() < 0.02
            else faithful[each.name]
            for each in random.sample(messages, 115)
        ]
        name = f"Big-{number // 50}-SEA-1.{number % 50:02}"
        (folder / f"{name}.json").write_text(json.dumps(per_manual(f"{name}.pdf", answers), indent=2))


def manuals(project: Path, count: int) -> list[bool]:
    folder = project / "data/ubx/by-manual"
    write_manuals(folder, count)
    size = sum(file.stat().st_size for file in folder.iterdir()) / 1e6
    baseline, cold = measure([sys.executable, "-c", LOAD_JSON, folder]), tieout("run", project)
    parsed = set(project.glob("warehouse/cache/ubx_extractions/*/*"))
    changed = min(folder.iterdir())
    changed.write_text(changed.read_text().replace("value1", "level1", 1))
    again = tieout("run", project)
    newly = set(project.glob("warehouse/cache/ubx_extractions/*/*")) - parsed
    return [
        ratio(f"{count:,} manuals ({size:,.0f} MB), cold", cold, baseline, "json.load", 4, cold.peak_mb < 4000),
        ratio(f"One file changed, {len(newly)} parsed", again, cold, "the cold run", 0.5, len(newly) == 1),
    ]


def start_up(project: Path) -> list[bool]:
    shutil.copytree(CHECKOUT / "data", project / "data", ignore=shutil.ignore_patterns("ledger"))
    tieout("run", project)
    program = Path(sys.executable).with_name("tieout")

    def best(*command: str | Path) -> Cost:
        return min((measure(command) for _ in range(5)), key=lambda cost: cost.seconds)

    baseline = best(sys.executable, "-c", "import dagster")
    return [
        ratio("check, nothing changed", best(program, "check", "--project", project), baseline, "import dagster", 1.5),
        ratio("--help", best(program, "--help"), baseline, "import dagster", 0.5),
        ratio("sql", best(program, "sql", "--project", project, "select 1"), baseline, "import dagster", 0.5),
    ]


def statements(project: Path, tickers: int) -> Cost:
    for number in range(tickers):
        for year in range(2015, 2025):
            for filing in filings(f"T{number}", seed=number, fiscal_year=year):
                for name, data in extraction_files(filing).items():
                    (project / "data/finance" / name).parent.mkdir(parents=True, exist_ok=True)
                    (project / "data/finance" / name).write_bytes(data)
    return tieout("run", project)


def ratio(name: str, cost: Cost, baseline: Cost, against: str, most: float, also: bool = True) -> bool:
    times = cost.seconds / baseline.seconds
    figure = f"{cost}; {times:.2f} times {against} ({baseline})"
    return verdict(name, figure, f"{most:g} times", times <= most and also)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--manuals", type=int, default=2500)
    parser.add_argument("--tickers", type=int, default=100)
    parser.add_argument("--keep", type=Path, help="build the projects in this new folder, and leave them")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        results = start_up(folder / "sample") + manuals(folder / "manuals", options.manuals)
        tenth, whole = (statements(folder / f"tickers{n}", n) for n in (options.tickers // 10, options.tickers))
        name = f"{options.tickers} tickers, 10 years"
        results.append(ratio(name, whole, tenth, "a tenth of it", 11, whole.peak_mb <= 11 * tenth.peak_mb))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
