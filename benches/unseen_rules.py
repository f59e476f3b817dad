"""Rulesets that no training has seen. They share no code with the trainer's own invented ones.

Each is built as a designer might: races of tiers that grow in size, with a role for each kind.
"""

import json
import random
from typing import Any

Entry = dict[str, Any]

# For each role: its range, its stamina, and what its health, attack and armour are multiplied by.
ROLES = [
    ((1, 1), (3, 5), 1.0, 1.0, 1.0),
    ((1, 1), (2, 3), 1.6, 0.7, 2.0),
    ((1, 1), (5, 8), 0.7, 1.2, 0.5),
    ((2, 4), (2, 4), 0.8, 0.85, 0.8),
    ((5, 8), (1, 3), 0.6, 0.65, 0.6),
    ((9, 14), (1, 2), 0.45, 0.5, 0.4),
]


class Designer:
    def __init__(self, seed: int) -> None:
        self.chance = random.Random(seed)
        self.attack_per_health = self.chance.choice([0.15, 0.25, 0.35, 0.5, 0.8, 1.0])
        self.armor_per_attack = self.chance.choice([0.0, 0.05, 0.15, 0.25, 0.4])
        self.gold = self.chance.choice([1500, 3000, 5000, 12000])
        self.health_per_gold = self.chance.uniform(0.8, 3.0)

    def ability(self) -> Entry:
        percent = self.chance.choice([20, 25, 50, 75, 100])
        abilities: list[Entry] = [
            *({"kind": kind, "percent": percent} for kind in ("splash", "pierce", "double_strike", "death_blast")),
            *({"kind": kind} for kind in ("volley", "resurrect", "swap", "flying")),
            {"kind": "poison", "percent": percent // 2, "turns": self.chance.randint(1, 3)},
        ]
        return self.chance.choice(abilities)

    def unit(self, race: int, tier: int, growth: float) -> Entry:
        price = round(self.gold / 200 * growth**tier * self.chance.uniform(0.85, 1.2))
        ranges, staminas, health, attack, armor = self.chance.choice(ROLES)
        size = price * self.health_per_gold * self.chance.uniform(0.8, 1.25)
        return {
            "name": f"Tier {tier + 1} of {race + 1}",
            "race": f"Race {race + 1}",
            "price": price,
            "health": max(1, round(size * health)),
            "attack": max(1, round(size * self.attack_per_health * attack)),
            "armor": round(size * self.attack_per_health * self.armor_per_attack * armor),
            "range": self.chance.randint(*ranges),
            "stamina": self.chance.randint(*staminas),
            "abilities": [self.ability()] if self.chance.random() < 0.55 else [],
        }

    def spells(self) -> list[Entry]:
        spells = []
        for effect in ("damage", "burst", "heal", "poison", "freeze", "stun", "shield"):
            spell: Entry = {"name": effect.title(), "effect": effect, "mana": self.chance.randint(20, 60)}
            if effect in ("damage", "burst", "heal", "poison"):
                spell["power"] = round(self.gold * self.health_per_gold * self.chance.uniform(0.02, 0.1))
            if effect in ("poison", "freeze", "stun", "shield"):
                spell["turns"] = self.chance.randint(1, 2)
            if self.chance.random() < 0.5:
                spell["range"] = self.chance.randint(3, 10)
            spells.append(spell)
        return spells

    def hero(self, number: int, spells: list[Entry]) -> Entry:
        army_health = self.gold * self.health_per_gold
        attack = round(army_health * self.attack_per_health * self.chance.uniform(0.05, 0.35))
        return {
            "name": f"Hero {number + 1}",
            "health": round(army_health * self.chance.uniform(0.1, 0.8)),
            "attack": attack,
            "armor": round(attack * self.chance.uniform(0.1, 0.4)),
            "range": self.chance.choice([1, 1, 3, 6]),
            "stamina": self.chance.randint(2, 4),
            "mana": self.chance.choice([60, 100, 150]),
            "mana_regen_percent": self.chance.choice([5, 10, 15]),
            "crit_percent": self.chance.choice([0, 10]),
            "spells": [spell["name"] for spell in self.chance.sample(spells, self.chance.randint(1, 3))],
        }

    def battle(self) -> Entry:
        return {
            "width": self.chance.randint(8, 16),
            "height": self.chance.randint(8, 13),
            "gold": self.gold,
            "orders_per_turn": self.chance.choice([1, 1, 2, 2, 3, 4]),
            "max_rounds": self.chance.choice([40, 60, 100]),
            "limit_margin_percent": self.chance.choice([5, 10, 20]),
            "friendly_fire": self.chance.random() < 0.6,
        }


def spelled(value: object) -> str:
    """As TOML."""
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {spelled(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(spelled, value)) + "]"
    return json.dumps(value)


def ruleset(seed: int) -> str:
    designer = Designer(seed)
    tiers = designer.chance.randint(4, 7)
    growth = designer.chance.uniform(8, 25) ** (1 / (tiers - 1))
    races = range(designer.chance.randint(1, 3))
    spells = designer.spells()
    document = {
        "name": f"unseen-{seed}",
        "battle": designer.battle(),
        "progress": {
            "win_gold": 500,
            "loss_gold": 200,
            "first_level_experience": 50,
            "level_growth_percent": 150,
            "crit_per_point": 5,
            "mana_per_point": 10,
        },
        "units": [designer.unit(race, tier, growth) for race in races for tier in range(tiers)],
        "heroes": [designer.hero(number, spells) for number in range(designer.chance.randint(2, 3))],
        "spells": spells,
    }
    return "".join(f"{key} = {spelled(value)}\n" for key, value in document.items())
