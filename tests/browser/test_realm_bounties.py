"""Flags, adventurers and rallies on the realm's replay page."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect
from test_realm_replay import SET_UP, colour_at, scrubber, tooltip_at

RULES = Path(__file__).parents[1] / "march.toml"
# The party is on its way to the rally on day 2, and the camp is razed by day 6.
EXPEDITION = [*SET_UP, "Choose 1", "Move 0 0 To 11 0", "Post Kill At 15 0 Reward 500", "Post Explore At 8 3 Reward 1"]
EXPEDITION += ["Pass", "Choose 1", *["Pass"] * 9, "Resign"]


@pytest.fixture
def page(muster, open_page, tmp_path):
    shutil.copy(RULES, tmp_path)
    muster("play --mode realm --rules march.toml --seed 3 --p2 human --name1 Ann --name2 Bob --log g.log", EXPEDITION)
    muster("replay g.log --html g.html")
    return open_page("g.html")


def test_a_flag_tells_what_holds_adventurers_back_and_then_who_comes(page):
    scrubber(page).fill("1")
    rows = page.locator(".lord.side-1 .bounty-row")
    expect(rows.first).to_contain_text("Not taken. Fighter 6 would go with 2 more potions")
    expect(rows.last).to_contain_text("would go for")
    scrubber(page).fill("2")
    rows.first.click()
    expect(page.locator(".tooltip")).to_contain_text("Bounty 1 of Ann: Kill Bandit Camp 5 at 15 0, 500 gold")
    assert tooltip_at(page, 10, 0)[0].startswith("Rally for bounty 1 of Ann. 0 of 2 at the rally: Fighter ")
    assert {"Fighter 6 of Ann, level 1", "Fighter 7 of Ann, level 1"} <= set(tooltip_at(page, 5, 0))
    page.keyboard.press("End")
    expect(rows).to_have_count(1)
    assert not any("Bandit Camp" in line for line in tooltip_at(page, 15, 0))


MARKS = {"flag": (8.9, 1.4), "flag at the top edge": (15.9, 1.65), "rally": (10, 1.05), "adventurer": (4.7, 0.35)}


@pytest.mark.parametrize("point", MARKS.values(), ids=MARKS)
def test_a_mark_is_drawn_on_its_day_and_hidden_from_the_rival(page, point):
    bare = colour_at(page, *point)
    scrubber(page).fill("2")
    assert colour_at(page, *point) != pytest.approx(bare, abs=40)
    page.keyboard.press("f")
    page.keyboard.press("f")
    hidden = colour_at(page, *point)
    assert max(hidden) < 40 or hidden == pytest.approx(bare, abs=5)


def test_the_rival_is_told_nothing_of_a_bounty(page):
    scrubber(page).fill("2")
    expect(page.locator(".story")).to_contain_text("take Ann's bounty 1")
    page.get_by_role("group", name="Fog").get_by_role("button", name="Bob").click()
    expect(page.locator(".bounty-row")).to_have_count(0)
    expect(page.locator(".story")).not_to_contain_text("bounty")
    for x in [5, 10, 15]:
        assert "Ann" not in " ".join(tooltip_at(page, x, 0))


def test_the_ticks_play_to_the_end_and_the_legend_explains_the_marks(page):
    page.keyboard.press("+")
    page.keyboard.press("+")
    page.keyboard.press("Space")
    expect(scrubber(page)).to_have_value("6", timeout=60_000)
    assert {"Rally", "Stronghold", "Bounty, by number"} <= set(page.locator(".legend li").all_text_contents())
