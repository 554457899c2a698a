"""The domain in toy_domain/, for testing the engine, with a loader that can meet every kind of fault."""

import os
import time
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from support import Scratch

from tieout.engine.errors import InputError

PLACES = Path(__file__).with_name("toy_domain")
for place in ("assets", "ingest", "sql"):
    import_module(f"tieout.{place}").__path__.append(str(PLACES / place))
TOY = import_module("tieout.assets.toy").DOMAIN


def read_number(path):
    text = path.read_text()
    if reads := os.environ.get("TOY_READS"):
        with open(reads, "a") as log:  # noqa: PTH123
            print(path.name, file=log)
    if path.name == "a.txt":
        _meet(os.environ.get("TOY_FAULT"), path)
    if text == "crash":
        os._exit(9)
    if text == "hang":
        time.sleep(600)
    if text == "bug":
        raise KeyError("oops")
    return TOY.loaders[0].read(path)


def _meet(fault, path):
    """A fault that is not the file's."""
    if fault == "memory":
        raise MemoryError
    if fault == "malloc":
        try:
            raise RuntimeError("code=2: malloc (9000 bytes) failed")
        except RuntimeError:
            raise InputError("it is damaged") from None
    if fault == "network":
        raise OSError(116, "Stale file handle")
    if fault == "killed":
        os.kill(os.getpid(), 9)
    if fault == "slow":
        time.sleep(600)
    if fault == "rewrite":
        before = path.stat()
        path.write_text("8")
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def toy_project(root, numbers, isolated=False):
    loader = replace(TOY.loaders[0], read=read_number, isolated=isolated)
    project = Scratch(root, [replace(TOY, loaders=(loader,), repairs=dict(TOY.repairs))])
    project.write("prompts/toy/number.md", "Which number is in $file?")
    for name, value in numbers.items():
        project.write(f"data/toy/{name}.txt", str(value))
    return project
