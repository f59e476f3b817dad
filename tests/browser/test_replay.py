"""The replay page, used as a person would use it."""

import json
import re

import pytest
from playwright.sync_api import expect

SET_UP = ["Race Heaven", "Race Inferno", "Buy 20 Archer", "Done", "Buy 50 Imp", "Done", "Hero Mage", "Hero Warrior"]
PHONE = {"width": 360, "height": 740}

# Cells come from where the pieces are drawn, not from what the page says of them.
READ_BOARD = """() => {
  const field = document.querySelector('.field').getBoundingClientRect();
  const cell = field.width / document.querySelectorAll('.columns span').length;
  return [...document.querySelectorAll('.piece')].map((piece) => ({
    x: Math.round((piece.getBoundingClientRect().left - field.left) / cell),
    y: Math.round((piece.getBoundingClientRect().top - field.top) / cell),
    side: piece.querySelector('.side-1') ? 1 : 2,
    count: piece.querySelector('.count')?.textContent ?? null,
    hero: piece.querySelector('.crown') !== null,
    conditions: [...piece.querySelectorAll('.condition')].map((badge) => badge.classList[1]),
    label: piece.ariaLabel,
  })).sort((a, b) => a.y - b.y || a.x - b.x);
}"""


@pytest.fixture
def replay(muster, open_page):
    """Opens the page of `game.log`, and gives it with the log's JSON lines."""

    def open_replay(**options):
        lines = muster("replay game.log --json --html game.html").splitlines()
        return open_page("game.html", **options), [json.loads(line) for line in lines]

    return open_replay


@pytest.fixture
def matched(muster):
    muster("match greedy greedy --rules reference.toml --seed 11 --log game.log")


def play(muster, commands, options="--rules reference.toml"):
    answers = muster(f"play --json --seed 1 --log game.log {options}", commands)
    assert '"ok":false' not in answers


def step_of(page):
    return int(page.locator(".scrubber").input_value())


def scrub(page, step):
    page.locator(".scrubber").fill(str(step))


def assert_shows(page, state):
    drawn = page.evaluate(READ_BOARD)
    assert len(drawn) == len(state["pieces"])
    for seen, piece in zip(drawn, state["pieces"], strict=True):
        label = seen.pop("label")
        assert piece["name"] in label and f"health {piece['health']:,} of" in label
        turns = {**piece, "poison": piece["poison_turns"]}
        assert seen == {
            **{key: piece[key] for key in ["x", "y", "side", "hero"]},
            "count": None if piece["hero"] else {1_000_000: "1M"}.get(piece["count"], str(piece["count"])),
            "conditions": [name for name in ["frozen", "stunned", "shield", "poison"] if turns[name]],
        }
    mana = [f"{player['mana']:,} / {player['full_mana']:,}" for player in state["players"] if player["full_mana"]]
    assert page.locator("p.mana .tally").all_text_contents() == mana


def test_a_hex_board_has_its_obstacles_its_shifted_rows_and_abilities_in_words(muster, replay):
    muster("match greedy greedy --rules frontier --seed 5 --log game.log")
    page, lines = replay(reduced_motion="reduce")
    step, state = next(
        (step, line["state"])
        for step, line in enumerate(lines)
        if line["state"]["phase"] == "battle" and any(piece["statuses"] for piece in line["state"]["pieces"])
    )
    scrub(page, step)
    assert page.locator(".obstacle").count() == len(state["obstacles"]) > 0
    field = page.locator(".field").bounding_box()
    cell = field["width"] / 15.5
    for piece in state["pieces"]:
        drawn = page.locator(f".piece[data-id='{piece['id']}']")
        assert (drawn.bounding_box()["x"] - field["x"]) / cell == pytest.approx(
            piece["x"] + piece["y"] % 2 / 2, abs=0.1
        )
        assert ("active" in drawn.get_attribute("class")) == piece["active"]
        label = drawn.get_attribute("aria-label")
        assert all(status["name"].replace("_", " ") in label for status in piece["statuses"])
        assert not piece["hero"] or "mana): on " in label


@pytest.mark.parametrize("bots", ["greedy greedy", "random random --set battle.orders_per_turn=2"])
def test_the_board_is_the_recorded_state(muster, replay, bots):
    muster(f"match {bots} --rules reference.toml --seed 11 --log game.log")
    page, lines = replay(reduced_motion="reduce")
    steps = [*range(0, len(lines), 1 + len(lines) // 25), len(lines) - 1]
    for step in steps + steps[::-5]:
        scrub(page, step)
        assert_shows(page, lines[step]["state"])


def test_a_burst_and_a_healing_are_shown(muster, replay, tmp_path):
    (tmp_path / "spells.toml").write_text("""
        extends = "reference.toml"
        spells = [
          { name = "Fireball", effect = "burst" },
          { name = "Shield", effect = "heal", power = 50, turns = false, range = false },
        ]
        heroes = [{ name = "Warrior", crit_percent = 0 }]
    """)
    play(muster, [*SET_UP, "Cast Fireball At 11 2", "Cast Shield At 11 2"], "--rules spells.toml")
    page, lines = replay(reduced_motion="reduce")
    page.keyboard.press("End")
    assert_shows(page, lines[-1]["state"])
    assert page.locator(".figure").all_text_contents() == ["+50"]
    assert "Imp at 11 2 regains 50 health: 2 Imps return." in page.locator(".caption").text_content()
    page.keyboard.press("ArrowLeft")
    assert page.locator(".ring.blast").count() == 1


def test_spells_conditions_and_worth_are_shown(muster, replay):
    play(muster, [*SET_UP, "Cast Iceball At 11 2", "Pass", "Cast Fireball At 11 2"])
    page, lines = replay(reduced_motion="reduce")
    assert page.locator(".worth").all_text_contents() == ["1,000", "1,000"]
    page.keyboard.press("ArrowRight")
    assert_shows(page, lines[9]["state"])
    expect(page.locator(".army.side-2 .frozen").first).to_have_text("frozen, 1 turn")
    page.keyboard.press("End")
    assert page.locator(".arrow.spell").count() == 1
    assert page.locator(".figure").all_text_contents() == ["−200"]
    assert "Imp at 11 2 takes 200 spell damage: 8 Imps die." in page.locator(".caption").text_content()
    assert page.locator(".chart .key b").all_text_contents() == ["1,000", "840"]
    page.locator(".piece", has_text="42").click()
    expect(page.locator(".caption")).to_contain_text("42 × Imp at 11 2, player 2 · health 1,000 of 1,200")


def test_keys(matched, replay):
    page, lines = replay()
    rounds = [line["state"]["round"] for line in lines]
    first, second, third = (rounds.index(number) for number in [1, 2, 3])
    last = len(lines) - 1
    assert step_of(page) == first
    for key, step in [
        ("ArrowRight", first + 1),
        ("PageDown", second),
        ("]", third),
        ("PageUp", second),
        ("ArrowLeft", second - 1),
        ("[", first),
        ("Control+ArrowRight", first),
        ("End", last),
        ("ArrowRight", last),
        ("Home", 0),
        ("ArrowLeft", 0),
    ]:
        page.keyboard.press(key)
        assert step_of(page) == step, key
    page.locator(".scrubber").press("ArrowRight")
    assert step_of(page) == 1


def test_playing_follows_the_speed_pauses_and_stops_at_the_end(matched, replay):
    page, lines = replay()
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.keyboard.press("Home")
    page.keyboard.press("Space")
    page.clock.run_for(2000)
    assert step_of(page) == 3
    page.get_by_label("Pause").click()
    page.clock.run_for(5000)
    assert step_of(page) == 3
    page.keyboard.press("+")
    page.keyboard.press("Space")
    page.clock.run_for(2000)
    assert step_of(page) == 8
    page.clock.run_for(1000 * len(lines))
    assert step_of(page) == len(lines) - 1
    expect(page.get_by_label("Play", exact=True)).to_be_visible()


def test_the_events_the_chart_and_the_scrubber_move_together(matched, replay):
    page, lines = replay()
    page.locator(".event").nth(15).click()
    assert step_of(page) == 15
    assert page.locator(".caption").text_content() == page.locator(".event[aria-current]").text_content() != ""
    for control in [".plot", ".scrubber"]:
        page.keyboard.press("Home")
        page.locator(control).click()
        assert abs(step_of(page) - (len(lines) - 1) / 2) <= 1
        plot, cursor = page.locator(".plot").bounding_box(), page.locator(".cursor").bounding_box()
        assert (cursor["x"] - plot["x"]) / plot["width"] == pytest.approx(step_of(page) / (len(lines) - 1), abs=0.01)
        expect(page.locator(".event[aria-current]")).to_be_in_viewport()


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_motion_is_as_the_reader_prefers(muster, replay, motion, moves):
    play(muster, [*SET_UP, "Move 0 2 To 2 3"])
    page, _ = replay(reduced_motion=motion)
    count = "() => { document.querySelector('button.next').click(); return document.getAnimations().length; }"
    assert (page.evaluate(count) > 0) == moves
    assert page.locator(".arrow.move").count() == 1


@pytest.mark.parametrize(("width", "height"), [(5, 8), (16, 16)])
def test_hostile_names_and_huge_counts_stay_text_and_fit_a_phone(muster, replay, tmp_path, width, height):
    name = "</script><img src=x onerror=alert(1)><!-- 007 12345678901234567890 龍" + "W" * 100
    (tmp_path / "odd.toml").write_text(
        f"""extends = "reference.toml"
        name = "{name}"
        battle = {{ width = {width}, height = {height}, gold = 1000000 }}
        units = [{{ name = "{name}", race = "{name}", price = 1, health = 9, attack = 1, armor = 0, range = 1, \
        stamina = 1 }}]""",
        encoding="utf-8",
    )
    buying = [f"Buy 1000000 {name}", "Done"]
    play(muster, [f"Race {name}"] * 2 + buying * 2 + ["Hero Mage"] * 2, "--rules odd.toml")
    log = tmp_path / "game.log"
    log.write_text(re.sub(r'(player1 = \{ name = )"[^"]*"', rf'\1"{name}"', log.read_text("utf-8")), "utf-8")
    page, lines = replay(viewport=PHONE)
    assert_shows(page, lines[-1]["state"])
    assert page.title().startswith(name)
    assert page.locator(".event").nth(3).text_content() == f"{name} buys 1000000 {name} for 1000000 gold."
    assert page.locator("img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


@pytest.mark.parametrize(
    ("commands", "result", "last_words"),
    [
        ("", "the game stops in the set-up", "The game begins."),
        ('Race Heaven\nForfeit "no <b>answer"\n', "by forfeit in the set-up", "command: no <b>answer."),
    ],
)
def test_a_game_without_a_battle_says_so(matched, replay, tmp_path, commands, result, last_words):
    log = tmp_path / "game.log"
    log.write_text(log.read_text().split("--- commands")[0] + f"--- commands\n{commands}")
    page, _ = replay()
    expect(page.locator(".result")).to_contain_text(result)
    expect(page.locator(".notice")).to_contain_text("cut off")
    expect(page.locator(".banner")).to_have_text("The battle never began")
    expect(page.locator(".caption")).to_contain_text(last_words)


def test_a_long_game_keeps_the_list_short_and_every_step_in_reach(muster, replay):
    rounds = ["Move 0 2 To 1 2", "Move 11 2 To 10 2", "Move 1 2 To 0 2", "Move 10 2 To 11 2"] * 500
    play(muster, SET_UP + rounds, "--rules reference.toml --set battle.max_rounds=10000")
    page, lines = replay(reduced_motion="reduce")
    page.locator(".more").click()
    assert step_of(page) == 400
    for step in [2008, 255, 256, 257, 1025]:
        scrub(page, step)
        assert_shows(page, lines[step]["state"])
        expect(page.locator(".event[aria-current]")).to_have_attribute("data-step", str(step))
        assert page.locator(".event").count() == 400


def test_mounting_again_leaves_nothing_of_the_first_game(matched, replay):
    page, lines = replay()
    page.keyboard.press("Space")
    page.evaluate("""() => {
      window.old = document.querySelector('.scrubber');
      window.oldStep = old.value;
      const data = JSON.parse(document.getElementById('game').textContent);
      window.viewer = mountReplay(document.getElementById('replay'), { ...data, players: ['Ann', 'Bo'] });
    }""")
    expect(page.locator("h1")).to_contain_text("Ann")
    page.keyboard.press("Space")
    expect(page.locator(".position")).to_contain_text(re.compile(r"Round [3-9]"), timeout=30_000)
    page.keyboard.press("End")
    assert step_of(page) == len(lines) - 1
    assert page.evaluate("old.value === oldStep")
    page.evaluate("viewer.unmount()")
    assert page.locator("#replay *").count() == 0
