"""The balance lab's pages, used as a designer would use them."""

import json

import pytest
from playwright.sync_api import expect
from test_replay import PHONE, assert_shows

LAB = "--rules reference.toml --pilot greedy --out run"


def test_each_finding_opens_the_game_that_shows_it(muster, open_page, tmp_path):
    muster(f"balance report {LAB} --games 600 --set units.Imp.price=10")
    page = open_page("run/report.html", reduced_motion="reduce")
    expect(page.locator("#findings")).to_contain_text("Imp is cheap at 10")
    assert page.locator("#findings li").count() == page.locator("#findings button").count()
    page.locator("#findings button").first.click()
    page.keyboard.press("End")
    log = next((tmp_path / "run" / "replays").glob("1-*.log"))
    assert_shows(page, json.loads(muster(f"replay run/replays/{log.name} --json").splitlines()[-1])["state"])


@pytest.mark.parametrize(
    ("job", "name"),
    [
        ("report --games 200 --thorough armies,stats,abilities,budgets", "report"),
        ("sweep units.Imp.price=10..40", "sweep"),
        ("sweep units.Imp.price=10..40 units.Imp.attack=4,8,12", "sweep"),
        ("tune --games 800", "tune"),
    ],
)
def test_every_page_fits_a_phone(muster, open_page, job, name):
    muster(f"balance {job} {LAB}")
    page = open_page(f"run/{name}.html", viewport=PHONE)
    expect(page.locator(".sheet").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
