"""The balance lab. Each function runs the `muster balance` command of its name, and returns its `Results`.

Any flag of that command is a keyword, with `_` for `-`: `rules`, `games`, `pilot`, `seed`, `threads`, `out` and so on.
`overrides` stands for `--set`. `rules` may be `Rules`, and `pilot` a function that takes a `Turn`. With `check=True`,
a finding raises `CheckFailed`.
"""

from collections.abc import Iterable
from typing import Any

from muster._command_line import CommandLine
from muster._results import Results
from muster._types import RulesSource

__all__ = ["bounties", "compare", "counter", "duel", "objects", "report", "sweep", "tune"]


def report(rules: RulesSource | None = None, **options: Any) -> Results:
    """Finds each creature's fair price, in `units`, and what else is out of balance, in `findings`."""
    return _run(_line("report"), [], {"rules": rules, **options})


def duel(first: str, second: str, **options: Any) -> Results:
    """Gives the odds of two armies, such as "40 Archer, Mage", in `duel`."""
    return _run(_line("duel"), [first, second], options)


def counter(army: str, **options: Any) -> Results:
    """Finds the best replies to an army, in `counter`."""
    return _run(_line("counter"), [army], options)


def sweep(*ranges: str, duel: tuple[str, str] | None = None, **options: Any) -> Results:
    """Follows a score, in `sweep`, while one or two figures run through ranges such as "units.Archer.price=30..60"."""
    line = _line("sweep")
    line.words += [] if duel is None else ["--duel", *duel]
    return _run(line, ranges, options)


def compare(old: RulesSource, new: RulesSource, **options: Any) -> Results:
    """Says what a change of the rules has changed, in `compare`, and what it has made worse, in `worse`."""
    line = _line("compare")
    return _run(line, [line.ruleset(old), line.ruleset(new)], options)


def tune(rules: RulesSource | None = None, **options: Any) -> Results:
    """Mends the prices. `Rules(results.folder / "tuned.toml")` is the new ruleset."""
    return _run(_line("tune"), [], {"rules": rules, **options})


def objects(rules: RulesSource | None = None, **options: Any) -> Results:
    """Weighs the rewards of the realm's map objects against their guards, in `objects`."""
    return _run(_line("objects"), [], {"rules": rules, **options})


def bounties(rules: RulesSource | None = None, **options: Any) -> Results:
    """Finds the rewards at which the realm's adventurers take bounties, in `bounties` and `least_rewards`."""
    return _run(_line("bounties"), [], {"rules": rules, **options})


def _line(experiment: str) -> CommandLine:
    return CommandLine("balance", experiment)


def _run(line: CommandLine, values: Iterable[object], options: dict[str, Any]) -> Results:
    line.add_values(values)
    out = options.pop("out", None)
    line.add_options(options)
    return line.run_into(out)
