"""Fixtures for driving muster's pages in the Chromium on PATH."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

REPO = Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def program():
    build = ["cargo", "build", "--quiet", "--message-format=json-render-diagnostics"]
    messages = subprocess.run(build, cwd=REPO, check=True, stdout=subprocess.PIPE, text=True).stdout
    return next(path for line in messages.splitlines() if (path := json.loads(line).get("executable")))


@pytest.fixture
def muster(program, tmp_path):
    """Runs the program in `tmp_path`, beside `reference.toml`, whose numbers no balancing changes."""
    shutil.copy(REPO / "benches/reference.toml", tmp_path)

    def run(arguments, commands=()):
        feed = "".join(f"{command}\n" for command in commands)
        done = subprocess.run(
            [program, *arguments.split()], cwd=tmp_path, input=feed, capture_output=True, encoding="utf-8"
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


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
