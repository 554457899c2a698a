import shutil

import pytest
from playwright.sync_api import sync_playwright

FLAGS = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]
FLAGS += ["--disable-background-networking", "--disable-component-update"]


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("install Chromium to test the review pages in a browser")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture
def page(browser):
    """Fails the test on any script error, blocked resource, or request that leaves the disk or loopback."""
    context, faults = browser.new_context(viewport={"width": 1360, "height": 800}, device_scale_factor=2), []
    context.on("weberror", lambda error: faults.append(str(error.error)))
    context.on("console", lambda message: "status of 4" in message.text or faults.append(message.text))
    context.on("request", lambda sent: sent.url.startswith(("file:", "http://127.0.0.1:")) or faults.append(sent.url))
    yield context.new_page()
    context.close()
    assert faults == []
