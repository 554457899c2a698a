"""The review app in a real browser, on a project with a queue: review_app.py PROJECT. It adds decisions there."""

import re
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

from measure import verdict
from playwright.sync_api import Page, sync_playwright

TURNS = 9
_READING_MS = 1500
"""How long a person looks at a subject."""


def time_app(root: Path) -> bool:
    """Print the median of each time, and return whether all hold."""
    if not (chromium := shutil.which("chromium")):
        print("The review app is skipped: it needs Chromium.")
        return True
    command = [sys.executable, "-m", "tieout", "serve", "--project", str(root), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server, sync_playwright() as playwright:
        try:
            [address] = re.findall(r"http://[\d.]+:\d+", server.stdout.readline() if server.stdout else "")
            page = playwright.chromium.launch(
                executable_path=chromium, args=["--disable-background-networking"]
            ).new_page()
            paths = {"The overview": "", "The queue": "queue", "All subjects": "find", "A figure": "find?q=1234"}
            held = [
                _row(name, [_opening(page, f"{address}/{path}") for _ in range(TURNS)], 300)
                for name, path in paths.items()
            ]
            page.goto(f"{address}/queue")
            links = page.locator(".entry a").evaluate_all("links => links.map((link) => link.href)")[:TURNS]
            held.append(_row("A subject", [_opening(page, link) for link in links], 300))
            return all(
                [*held, _row("The next subject, after a decision", [_deciding(page) for _ in range(TURNS)], 200)]
            )
        finally:
            server.terminate()


def _opening(page: Page, address: str) -> float:
    page.goto(address)
    return float(page.evaluate("performance.getEntriesByType('navigation')[0].domContentLoadedEventEnd"))


def _deciding(page: Page) -> float:
    """From the key until the next page's content is there. All but the first are made during a rebuild."""
    page.wait_for_timeout(_READING_MS)
    with page.expect_navigation():
        pressed = time.time() * 1000
        page.keyboard.press("r")
    shown = "performance.timeOrigin + performance.getEntriesByType('navigation')[0].domContentLoadedEventEnd"
    return float(page.evaluate(shown)) - pressed


def _row(name: str, times_ms: list[float], most_ms: int) -> bool:
    median = statistics.median(times_ms)
    return verdict(name, f"{median:.0f} ms", f"{most_ms} ms", median < most_ms)


if __name__ == "__main__":
    sys.exit(0 if time_app(Path(sys.argv[1])) else 1)
