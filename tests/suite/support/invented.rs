//! Random valid rulesets. One seed gives the whole of one, extremes and odd names included.

use std::fmt::Write;

use muster::game::Dice;

const NAMES: [&str; 12] =
    ["Imp", "Old Oak", "10 Ton", "Look At", "To", "Змей", "No #", "#", "St. \\\"G\\\"", "=sum", "a, 3 b", "<b>"];

struct Inventor {
    dice: Dice,
    extreme: bool,
    names_used: u32,
}

impl Inventor {
    fn number(&mut self, least: u32, usual: u32, most: u32) -> u32 {
        match self.dice.roll(8) {
            0 => least,
            1 | 2 if self.extreme => most,
            _ => least + self.dice.roll(usual - least + 1),
        }
    }

    fn stat(&mut self, least: u32, usual: u32) -> u32 {
        self.number(least, usual, 1_000_000)
    }

    fn percent(&mut self) -> u32 {
        self.number(0, 120, 1000)
    }

    fn name(&mut self) -> String {
        self.names_used += 1;
        format!("\"{} {}\"", self.dice.pick(&NAMES).unwrap(), self.names_used)
    }

    fn stats(&mut self, scale: u32) -> String {
        let (health, attack, armor) = (self.stat(1, 30 * scale), self.stat(0, 12 * scale), self.stat(0, 3 * scale));
        format!(
            "health = {health}\nattack = {attack}\narmor = {armor}\nrange = {}\nstamina = {}\n",
            self.stat(1, 7),
            self.stat(1, 6)
        )
    }

    fn abilities(&mut self) -> String {
        let either = format!("\"double_strike\", percent = {}", self.percent());
        let mut kinds = vec![
            format!("\"splash\", percent = {}", self.percent()),
            format!("\"pierce\", percent = {}", self.percent()),
            format!("\"poison\", percent = {}, turns = {}", self.percent(), self.stat(1, 3)),
            format!("\"death_blast\", percent = {}", self.percent()),
            if self.dice.roll(2) == 0 { either } else { "\"volley\"".into() },
            "\"resurrect\"".into(),
            "\"swap\"".into(),
            "\"flying\"".into(),
        ];
        kinds.retain(|_| self.dice.roll(3) == 0);
        kinds.iter().map(|kind| format!("{{ kind = {kind} }}")).collect::<Vec<_>>().join(", ")
    }
}

pub fn ruleset(seed: u64) -> String {
    let mut it = Inventor { dice: Dice::new(seed), extreme: seed.is_multiple_of(4), names_used: 0 };
    let gold = 50 + it.number(0, 3000, 999_999_950);
    let mut text = format!(
        "name = \"invented\"\n[battle]\nwidth = {}\nheight = {}\ngold = {gold}\norders_per_turn = {}\nmax_rounds = {}\n\
         limit_margin_percent = {}\nfriendly_fire = {}\n[progress]\nwin_gold = {}\nloss_gold = 200\n\
         first_level_experience = {}\nlevel_growth_percent = {}\ncrit_per_point = 5\nmana_per_point = 10\n",
        it.number(5, 12, 16),
        it.number(8, 12, 16),
        it.number(1, 4, 16),
        it.number(1, 25, 25),
        it.percent(),
        it.dice.roll(2) == 0,
        it.number(0, 500, 1_000_000_000),
        it.stat(1, 50),
        it.number(100, 200, 1000),
    );
    if seed.is_multiple_of(3) {
        let for_first_seat = format!("first_turn_orders = {}\nfirst_mana_percent = {}\n", 1 + seed % 4, seed % 101);
        text = text.replace("[progress]", &(for_first_seat + "[progress]"));
    }
    for _ in 0..=it.dice.roll(2) {
        let (race, mut previous) = (it.name(), None);
        for index in 0..=it.dice.roll(9) {
            let (name, price) = (it.name(), if index == 0 { 1 + it.dice.roll(50) } else { it.stat(1, 100) });
            let _ = write!(text, "[[units]]\nname = {name}\nrace = {race}\nprice = {price}\n{}", it.stats(1));
            let _ = writeln!(text, "abilities = [{}]", it.abilities());
            if it.dice.roll(4) == 0 {
                let _ = writeln!(text, "stock = {}", it.stat(1, 30));
            }
            if let Some(base) = previous.replace(name).filter(|_| it.dice.roll(2) == 0) {
                let _ = writeln!(text, "upgrade_of = {base}");
            }
        }
    }
    let mut spells = Vec::new();
    for effect in ["damage", "freeze", "stun", "shield", "burst", "heal", "poison"] {
        let (power, turns) = (format!("power = {}", it.stat(0, 200)), format!("turns = {}", it.stat(1, 3)));
        let figure = match effect {
            "damage" | "burst" | "heal" => power,
            "poison" => format!("{power}\n{turns}"),
            _ => turns,
        };
        let range = if it.dice.roll(2) == 0 { format!("range = {}", it.stat(1, 8)) } else { String::new() };
        spells.push(it.name());
        let _ = writeln!(
            text,
            "[[spells]]\nname = {}\neffect = \"{effect}\"\nmana = {}\n{figure}\n{range}",
            spells[spells.len() - 1],
            it.stat(0, 40)
        );
    }
    for _ in 0..=it.dice.roll(2) {
        let known: Vec<&str> = spells.iter().filter(|_| it.dice.roll(3) > 0).map(String::as_str).collect();
        let _ = write!(text, "[[heroes]]\nname = {}\n{}spells = [{}]\n", it.name(), it.stats(10), known.join(", "));
        let _ = writeln!(
            text,
            "mana = {}\nmana_regen_percent = {}\ncrit_percent = {}",
            it.stat(0, 100),
            it.percent(),
            it.percent()
        );
    }
    text
}
