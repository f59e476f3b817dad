"""Fixtures for driving muster's pages in the Chromium on PATH."""

import shutil

import pytest
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium")
    assert chromium, "these tests need chromium on PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def open_page(browser, tmp_path):
    """Opens a file of `tmp_path`. The test fails if the page logs anything, throws, or requests anything else."""
    pages, faults = [], []

    def open_file(name, **options):
        address = (tmp_path / name).as_uri()
        page = browser.new_page(**{"viewport": {"width": 1366, "height": 800}, "offline": True, **options})
        pages.append(page)
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("request", lambda request: request.url == address or faults.append(request.url))
        page.goto(address)
        return page

    yield open_file
    for page in pages:
        page.close()
    assert faults == []
