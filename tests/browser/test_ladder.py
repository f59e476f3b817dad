"""A ladder's site, from a plain file server."""

import csv
import functools
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect
from test_replay import PHONE

AWKWARD = "<b>Éva & 100% #1?"
# It leaves a note with each command, and crashes in some games.
BOT = """
import json, random, sys
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        chance = random.Random(message["seed"])
        doomed = chance.random() < 0.3
    elif message["type"] == "turn":
        state = message["state"]
        if doomed and state["phase"] == "battle":
            sys.exit("<script>alert(1)</script>" + "x" * 300)
        print(chance.choice(message["legal"]), "# <i>in", state["phase"], flush=True)
"""


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture
def visit(browser, tmp_path):
    """Opens the site on a file server. The test fails on any error, and on any address that is not there."""
    handler = functools.partial(QuietHandler, directory=tmp_path)
    faults = []
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        pages = []

        def open_site(**options):
            (tmp_path / "class/site").rename(tmp_path / "published")
            page = browser.new_page(reduced_motion="reduce", **options)
            pages.append(page)
            page.on("console", lambda message: faults.append(message.text))
            page.on("pageerror", lambda error: faults.append(str(error)))
            page.on("response", lambda response: response.status < 400 or faults.append(response.url))
            page.goto(f"http://127.0.0.1:{server.server_port}/published/")
            return page

        yield open_site
        for page in pages:
            page.close()
        server.shutdown()
    assert faults == []


def write_bot(folder):
    folder.mkdir(parents=True)
    (folder / "bot.py").write_text(BOT)
    (folder / "bot.toml").write_text('command = ["python3", "bot.py"]')


def assert_fits_and_leads_somewhere(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    for link in page.locator("a").all():
        assert page.request.get(link.evaluate("link => link.href")).ok


@pytest.mark.parametrize("device", [{"width": 1366, "height": 800}, PHONE], ids=["desktop", "phone"])
def test_the_table_leads_to_a_bot_and_on_to_a_game_with_its_notes(muster, visit, tmp_path, device):
    write_bot(tmp_path / "entries" / AWKWARD)
    (tmp_path / "entries/torn").mkdir()
    muster("ladder add class entries greedy random --rules reference.toml --seed 1 --no-confine --timeout-ms 60000")
    muster("ladder run class --games 60")
    with (tmp_path / "class/standings.csv").open(encoding="utf-8") as file:
        standings = list(csv.DictReader(file))
    page = visit(viewport=device)
    expect(page.locator("#ratings td.name")).to_have_text([row["bot"] for row in standings])
    expect(page.locator("#ratings td.elo")).to_have_text([f"{float(row['elo']):.0f}" for row in standings])
    for cell in page.locator("#ratings td").all():
        expect(cell).to_be_visible()
    expect(page.locator("#history g polyline")).to_have_count(3)
    expect(page.locator("#set-aside")).to_contain_text("torn needs a bot.toml")
    assert_fits_and_leads_somewhere(page)

    page.get_by_role("link", name=AWKWARD).click()
    expect(page.locator("h1")).to_contain_text(AWKWARD)
    forfeit = page.locator("#forfeits li").first
    forfeit.locator("summary").click()
    expect(forfeit.locator("pre")).to_contain_text("<script>alert(1)</script>")
    assert_fits_and_leads_somewhere(page)

    forfeit.get_by_role("link", name="Watch").click()
    expect(page.locator(".result")).to_contain_text("forfeit")
    page.locator(".event", has_text="in hero").click()
    expect(page.locator(".caption")).to_contain_text(f"{AWKWARD} notes: “<i>in hero”")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_realms_page_shows_notes_on_their_day_and_in_their_battle(muster, open_page, tmp_path):
    muster("match expert-fast greedy --map ford --set realm.max_days=14 --log played.log")
    lines = (tmp_path / "played.log").read_text(encoding="utf-8").splitlines()
    commands = lines.index("--- commands")
    first_move = next(at for at in range(commands, len(lines)) if lines[at].startswith("Move"))
    first_order = next(at for at in range(commands, len(lines)) if lines[at].startswith("Attack"))
    lines[first_move] += " # off we go"
    lines[first_order] += " # take that"
    (tmp_path / "noted.log").write_text("\n".join(lines) + "\n", encoding="utf-8")
    muster("replay noted.log --verify --html game.html")
    page = open_page("game.html", reduced_motion="reduce")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".story")).to_contain_text(f"notes: “{lines[first_move].replace(' #', ':')}”")
    page.locator(".all-battles summary").click()
    noted = []
    for battle in page.locator(".all-battles .battle").all():
        battle.click()
        noted += page.locator("dialog .event", has_text="take that").all_inner_texts()
        page.keyboard.press("Escape")
    assert len(noted) == 1
    assert " hits " in noted[0]
