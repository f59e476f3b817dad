"""The realm's replay page, used as a person would use it."""

import json

import pytest
from playwright.sync_api import expect

PHONE = {"width": 360, "height": 740}
WIDTH, HEIGHT = 24, 4
MAP = """format = 1
surface = '''
1.....W................2
........................
..>........~............
........................
'''
underground = '''
########################
########################
#_>__###################
########################
'''
legend = [{ symbol = "W", kind = "Sawmill", guard = ["1 Wolf"] }]
"""
SET_UP = ["Race Heaven", "Race Inferno", "Hero Warrior", "Hero Mage", "Done", "Done"]
DAY_1 = ["Choose 1", "Move 0 0 To 6 0", "Auto", "Pass", "Choose 1", "Move 23 0 To 20 3", "Pass"]
DAY_2 = ["Move 6 0 To 2 2", "Pass", "Resign"]
SEA = """format = 1
surface = '''
1.~~~~.................2
..~~~~..................
..~~~~..................
........................
'''
boats = ["2 0"]
villages = []
posts = []
strongholds = []
objects = [
    { kind = "Two-way Monolith", at = "7 0", colour = "red" },
    { kind = "Two-way Monolith", at = "15 0", colour = "red" },
    { kind = "Temple", at = "20 3" },
    { kind = "Oasis", at = "21 3" },
    { kind = "Holy Ground", at = "12 3" },
]
"""
VOYAGE = [*SET_UP, "Choose 1", "Move 0 0 To 2 0", "Pass", "Choose 1", "Pass", "Move 2 0 To 6 0", "Pass", "Pass"]
VOYAGE += ["Move 6 0 To 7 0", "Pass", "Resign"]

# Reads a copy, since Chromium logs a warning about a canvas that is read twice.
READ_PIXEL = """(canvas, [across, down]) => {
  const pen = new OffscreenCanvas(1, 1).getContext('2d');
  pen.drawImage(canvas, -Math.floor(across * canvas.width), -Math.floor(down * canvas.height));
  return [...pen.getImageData(0, 0, 1, 1).data].slice(0, 3);
}"""


@pytest.fixture
def scripted(muster, open_page, tmp_path):
    """Opens the page of a game on `MAP`: a match's header, with other commands in place of its own."""

    def open_game(commands=(*SET_UP, *DAY_1, *DAY_2), name="random", rules="", land=MAP, **options):
        (tmp_path / "strip.toml").write_text(land)
        (tmp_path / "own.toml").write_text(f'format = 1\nextends = "realm"\nmap = "strip.toml"\n{rules}')
        muster("match random random --mode realm --rules own.toml --seed 1 --log g.log")
        header = (tmp_path / "g.log").read_text().split("--- commands\n")[0].replace('"random"', json.dumps(name), 1)
        (tmp_path / "g.log").write_text(header + "--- commands\n" + "".join(f"{line}\n" for line in commands))
        muster("replay g.log --html g.html")
        return open_page("g.html", **options)

    return open_game


def scrubber(page):
    return page.locator(".realm .scrubber")


def tooltip_at(page, x, y):
    canvas = page.locator(".map canvas")
    cell = canvas.bounding_box()["width"] / WIDTH
    canvas.hover(position={"x": (x + 0.5) * cell, "y": (y + 0.5) * cell})
    return page.locator(".tooltip p").all_text_contents()


def colour_at(page, x, y):
    return page.locator(".map canvas").evaluate(READ_PIXEL, [(x + 0.5) / WIDTH, (y + 0.5) / HEIGHT])


def test_the_last_day_shows_the_figures_of_the_result(muster, open_page):
    muster("match greedy random --mode realm --map ford --seed 2 --log g.log")
    summary = muster("replay g.log --html g.html").splitlines()
    page = open_page("g.html")
    page.keyboard.press("End")
    expect(page.locator(".result")).to_have_text(summary[2])
    expect(page.locator(".notice")).to_have_count(0)
    for lord, line in zip(page.locator(".lord").all(), summary[:2], strict=True):
        army, worth = (lord.locator(f".{key}-figure").inner_text().replace(",", "") for key in ["army", "worth"])
        assert line.endswith(f"an army of {army} gold; worth {worth} in all")


def test_a_day_shows_its_evening_before_the_next_income(scripted):
    page = scripted()
    gold = page.locator(".lord.side-2 .gold-figure")
    start = gold.inner_text()
    assert tooltip_at(page, 6, 0) == ["Sawmill", "Yields 2 wood a day", "Guard: 1 Wolf", "Grass, 6 0"]
    page.keyboard.press("ArrowRight")
    expect(gold).to_have_text(start)
    expect(page.locator(".story")).to_contain_text("random takes the Sawmill at 6 0")
    page.keyboard.press("ArrowRight")
    expect(gold).not_to_have_text(start)
    assert tooltip_at(page, 6, 0) == ["Sawmill of random", "Yields 2 wood a day", "Grass, 6 0"]


def test_a_journey_is_drawn_on_its_day_only(scripted):
    page = scripted()
    scrubber(page).fill("1")
    red, green, blue = colour_at(page, 3, 0)
    assert blue > green > red
    scrubber(page).fill("0")
    red, green, blue = colour_at(page, 3, 0)
    assert green > blue


def test_fog_hides_the_rivals_land_heroes_and_deeds(scripted):
    page = scripted()
    scrubber(page).fill("1")
    assert tooltip_at(page, 20, 3)[0] == "Mage 1, level 1, of random#2"
    page.keyboard.press("f")
    assert tooltip_at(page, 20, 3) == ["Unexplored, 20 3"]
    assert max(colour_at(page, 21, 2)) < 40
    expect(page.locator(".lord.side-2")).to_contain_text("1 hero out of sight")
    expect(page.locator(".story")).not_to_contain_text("random#2")
    assert tooltip_at(page, 10, 1) == ["Grass, 10 1"]
    scrubber(page).fill("0")
    assert tooltip_at(page, 11, 1) == ["Unexplored, 11 1"]


def test_a_heros_button_finds_it_underground(scripted):
    page = scripted()
    page.keyboard.press("End")
    page.locator(".lord.side-1 .hero-row").click()
    expect(page.get_by_role("button", name="Underground")).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".tooltip")).to_contain_text("Cave, 2 2 Below")


def test_a_battle_opens_and_has_the_keys_until_it_closes(scripted):
    page = scripted()
    scrubber(page).fill("1")
    page.locator(".story .battle").click()
    dialog = page.get_by_role("dialog")
    expect(dialog.locator(".piece")).to_have_count(3)
    expect(dialog.locator(".result")).to_contain_text("random wins")
    page.keyboard.press("End")
    expect(dialog.locator(".piece")).to_have_count(2)
    expect(scrubber(page)).to_have_value("1")
    page.keyboard.press("Escape")
    expect(page.locator(".piece")).to_have_count(0)
    page.keyboard.press("End")
    expect(scrubber(page)).to_have_value("2")


def test_play_runs_to_the_last_day(scripted):
    page = scripted()
    page.keyboard.press("Space")
    expect(scrubber(page)).to_have_value("2")
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()


def test_a_log_that_stops_in_a_battle_shows_it(scripted):
    page = scripted([*SET_UP, *DAY_1[: DAY_1.index("Auto")]])
    expect(page.locator(".notice")).to_contain_text("This log is incomplete.")
    page.keyboard.press("End")
    page.locator(".story .battle").click()
    expect(page.get_by_role("dialog").locator(".result")).to_contain_text("Undecided")


def test_a_log_that_stops_in_the_set_up_shows_the_map(scripted):
    page = scripted(SET_UP[:1])
    expect(page.locator(".result")).to_have_text("Undecided: the game stops in the set-up.")
    assert tooltip_at(page, 11, 2) == ["Water, 11 2"]


def test_the_ruleset_colours_the_ground(scripted):
    page = scripted(rules='[[terrains]]\nname = "Grass"\ncolour = "#c000c0"\n')
    assert colour_at(page, 15, 1) == pytest.approx([192, 0, 192], abs=12)


def test_a_boat_is_boarded_and_left_at_the_far_shore(scripted):
    page = scripted(VOYAGE, land=SEA)
    assert tooltip_at(page, 2, 0) == ["An empty boat", "Water, 2 0"]
    scrubber(page).fill("1")
    lines = tooltip_at(page, 2, 0)
    assert lines[0] == "Warrior 1, level 1, afloat, of random"
    assert "An empty boat" not in lines
    scrubber(page).fill("2")
    assert tooltip_at(page, 5, 0) == ["An empty boat", "Water, 5 0"]


def test_a_jump_is_told_and_drawn_on_its_day(scripted):
    page = scripted(VOYAGE, land=SEA)
    between = [colour_at(page, x, 0) for x in range(8, 15)]
    assert tooltip_at(page, 7, 0)[0] == "Two-way Monolith (red)"
    scrubber(page).fill("3")
    expect(page.locator(".story")).to_contain_text("is carried from 7 0 to 15 0")
    assert any(blue > green for _, green, blue in (colour_at(page, x, 0) for x in range(8, 15)))
    assert all(green > blue for _, green, blue in between)


def test_a_ground_is_tinted_and_the_legend_groups_kinds_by_their_mark(scripted):
    page = scripted(VOYAGE, land=SEA)
    assert colour_at(page, 13, 2) != pytest.approx(colour_at(page, 18, 2), abs=15)
    assert tooltip_at(page, 13, 2)[0].startswith("Holy Ground: +1 morale for the good")
    assert tooltip_at(page, 18, 2) == ["Grass, 18 2"]
    entries = page.locator(".legend li").all_text_contents()
    assert {"Temple, Oasis", "Water (by boat)", "Empty boat"} <= set(entries)
    assert "Crypt" not in " ".join(entries)


def test_a_name_stays_text(scripted):
    name = "</script><img src=x>"
    page = scripted(name=name)
    scrubber(page).fill("1")
    assert f"Castle of {name}" in tooltip_at(page, 0, 0)
    page.locator(".story .battle").click()
    expect(page.get_by_role("dialog").locator("h1")).to_contain_text(name)
    expect(page.locator("img")).to_have_count(0)


def test_a_phone_needs_no_sideways_scrolling(scripted):
    page = scripted(name="a lord with a very long name", viewport=PHONE, color_scheme="dark")
    scrubber(page).fill("1")
    page.get_by_role("button", name="Close").click()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    page.locator(".story .battle").click()
    assert page.get_by_role("dialog").evaluate("(dialog) => dialog.scrollWidth <= dialog.clientWidth")
