"""Builds the wheel, compares it with the source, and runs the sample from a new installation with no extras.

Usage: check_wheel.py PATH_TO_UV [--git]

With --git it also has pip install the last commit from a `git+file://` address, and runs the sample from that.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import urllib.request
import zipfile
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
CODE = {"tieout": "tieout"} | {name: f"tieout/{name}" for name in ("assets", "ingest", "sql")}
SAMPLE = {f"data/{name}": f"tieout/sample/{name}" for name in ("documents", "finance", "seismic", "ubx")}
SUFFIXES = {".py", ".sql", ".csv", ".toml", ".md", ".html", ".css", ".js", ".svg"}


def build_wheel(uv: Path, work: Path) -> Path:
    """From a copy, because what an earlier build left in the checkout would hide a file that is not packaged."""
    source = work / "source"
    for folder in (*CODE, *SAMPLE):
        shutil.copytree(CHECKOUT / folder, source / folder, True, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(CHECKOUT / name, source)
    (source / "data/ledger").mkdir()
    for name in ("decisions.jsonl", "notes.md"):
        (source / "data/ledger" / name).write_text("This must never be packaged.\n")
    subprocess.run([uv, "build", "--quiet", "--wheel", "--python", sys.executable, "-o", work, source], check=True)
    return next(work.glob("*.whl"))


def packaging_faults(source: Path, wheel: Path) -> list[str]:
    """The files that the wheel lacks, and those of the ledger that it has."""
    with zipfile.ZipFile(wheel) as archive:
        packed = set(archive.namelist())
    wanted = {
        f"{package}/{file.relative_to(source / folder).as_posix()}"
        for folder, package in (CODE | SAMPLE).items()
        for file in (source / folder).rglob("*")
        if file.is_file() and (folder in SAMPLE or file.suffix in SUFFIXES)
    }
    missing = [f"The wheel lacks {name}: see [tool.setuptools] in pyproject.toml." for name in sorted(wanted - packed)]
    return missing + [f"The wheel holds {name}." for name in sorted(packed) if "/ledger/" in name]


def install(uv: Path, work: Path, requirement: str, *, with_pip: bool = False) -> None:
    """Into a new environment under `work`."""
    python, seed = work / "venv/bin/python", ["--seed"] if with_pip else []
    subprocess.run([uv, "venv", "--quiet", *seed, "--python", sys.executable, work / "venv"], check=True)
    command = (
        [str(python), "-m", "pip", "install"] if with_pip else [str(uv), "pip", "install", "--python", str(python)]
    )
    subprocess.run([*command, "--quiet", "-c", "requirements.lock", requirement], check=True, cwd=CHECKOUT)


def run_sample(work: Path) -> None:
    """Fails unless each domain ends with a verified subject, and the review app answers."""
    programs, project = work / "venv/bin", work / "project"
    project.mkdir()
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("TIEOUT_", "PYTHONPATH"))}
    verified = "select distinct domain from qc.subjects where status = 'verified' order by 1"
    for command in (["init", "--sample"], ["run"], ["sql", "--format", "csv", verified]):
        output = subprocess.check_output([programs / "tieout", *command], cwd=project, env=environment, text=True)
    if output.split() != ["domain", "documents", "finance", "seismic", "ubx"]:
        sys.exit(f"The installed sample has verified subjects only in: {output}")
    serve = [str(programs / "tieout"), "serve", "--port", "0"]
    with subprocess.Popen(serve, cwd=project, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            [address] = re.findall(r"http://[\d.]+:\d+", server.stdout.readline() if server.stdout else "")
            for path in ("queue", "static/pages.js", "picture?id=documents/invoices/inv-1001&page=1"):
                urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"{address}/{path}").close()
        finally:
            server.terminate()


def main() -> None:
    """Exit 1 at the first fault."""
    uv = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        wheel = build_wheel(uv, work)
        if faults := packaging_faults(work / "source", wheel):
            sys.exit("\n".join(faults))
        install(uv, work, str(wheel))
        run_sample(work)
        print("The wheel is complete, and runs the sample.")
        if "--git" in sys.argv:
            install(uv, work / "git", f"git+{CHECKOUT.as_uri()}", with_pip=True)
            run_sample(work / "git")
            print("An installation from git runs the sample.")


if __name__ == "__main__":
    main()
