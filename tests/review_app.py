"""`tieout serve` in a process of its own."""

import re
import subprocess
import sys
from contextlib import contextmanager


@contextmanager
def serving_app(project):
    """Its address."""
    command = [sys.executable, "-m", "tieout", "serve", "--project", str(project.root), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://[\d.]+:\d+", server.stdout.readline())[0]
        finally:
            server.terminate()
    assert server.returncode == 0
