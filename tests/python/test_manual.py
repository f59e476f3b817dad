"""Every `sh` block of the README and the manual, run in order in a folder that `muster init` has filled."""

import os
import re
import shlex
import subprocess
from pathlib import Path

import pytest

REPO = Path(__file__).resolve().parents[2]

# These need the checkout. `.ci/run` and the Slurm tests run their like.
ELSEWHERE = re.compile(r"(cargo|pip|python3 (benches|examples)|fuzz/run|CPUS=\d+ scripts)\b")
# What a page's text says that its reader has by then.
GIVEN = {
    "balance.md": "muster rules show classic > mine.toml",
    "balance-realm.md": "echo 'extends = \"realm\"' > my-realm.toml",
    "performance.md": f"mkdir benches; cp {shlex.quote(str(REPO))}/benches/reference.toml benches",
    "play.md": "printf '%s\\n' 'Race Heaven' 'Race Heaven' 'Buy 9 Archers' Done 'Buy 9 Archers' Done 'Hero Mage'"
    f" 'Hero Mage' {'Pass ' * 14} | muster play --json --seed 1 --name1 Ann --log game.log",
    "statistics.md": "echo 'extends = \"search-fast\"' > bots/mine.toml",
}
# What stands in for a step that a block leaves to its reader. A poorer rival is as good as a better bot.
DONE_BY_HAND = {"# change bots/mine.py": "echo 'gold = 1000' >> bots/old.toml"}
FEW_GAMES = 20


def commands(page):
    blocks = re.findall(r"^```sh\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)
    # A command that is given a text of several lines stays in one piece.
    lines = re.findall(r"^.*<<'END'\n(?:.*\n)*?END$|^.+", "".join(blocks).replace("\\\n", ""), re.MULTILINE)
    lines = [DONE_BY_HAND.get(line, line) for line in lines if not ELSEWHERE.match(line)]
    return [re.sub(r"\s+# .*", "", line) for line in lines]


def shortened(command):
    """The same with few games, which is all that is changed."""
    if "--games" in command:
        return re.sub(r"--games (\d+)", lambda found: f"--games {min(int(found[1]), FEW_GAMES)}", command)
    if command.startswith("muster balance"):
        return f"{command} --games {FEW_GAMES}"
    if command.startswith("muster tournament") and "--resume" not in command:
        return f"{command} --games 2"
    return command


PAGES = [page for page in [REPO / "README.md", *sorted(REPO.glob("docs/*.md"))] if commands(page)]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_commands_work(program, tmp_path, page):
    environment = {**os.environ, "PATH": f"{Path(program).parent}{os.pathsep}{os.environ['PATH']}"}
    for command in ["muster init", GIVEN.get(page.name, "true"), *map(shortened, commands(page))]:
        shell = ["bash", "-euo", "pipefail", "-c", command]
        done = subprocess.run(shell, cwd=tmp_path, env=environment, input="", capture_output=True, encoding="utf-8")
        assert done.returncode == 0, f"{command}\n{done.stderr}"


def test_every_link_leads_somewhere():
    for page in [REPO / "README.md", *REPO.glob("docs/*.md")]:
        for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
            path = page.parent / target if target else page
            assert path.exists(), f"{page.name}: {target}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
                anchors = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
                assert anchor in anchors, f"{page.name}: {target}#{anchor}"
