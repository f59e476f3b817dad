//! Random valid rulesets with the optional rules, and with abilities, statuses and spells that are made up word by word.

use std::fmt::Write;

use super::{Dice, Rules};

const KINDS: u32 = 5;
const DEFINITIONS: u32 = 6;
const STATUSES: u32 = 4;
const TRIGGERS: &str = "battle_start round_start turn_start turn_end move wait defend before_strike before_struck \
    after_strike after_struck after_attack wounded friend_wounded cast enemy_cast death friend_death enemy_death";
const OPERATIONS: &str = "damage strike kill adjust heal mend grow revive summon apply apply remove stun freeze shield \
    poison push return teleport mana reload extra_turn";
const FIGURES: &str = "attack defence armor min_damage max_damage strikes retaliations first_strike far_shot \
    close_shot damage_dealt damage_taken resistance stamina range morale luck flying can_act can_move can_attack \
    can_cast can_shoot_engaged can_be_targeted";
const PROPERTIES: &str = "count full_count dead health pool full_pool missing attack defence armor min_damage \
    max_damage stamina range shots mana steps friends enemies adjacent_friends adjacent_enemies";
const QUALITIES: &str = "self other friend enemy hero stack alive shooter summoned stunned frozen poisoned shielded \
    defending waiting adjacent flanked undead flying harmful Kind1 status0 ability1";
const LIBRARY: &str = "life_drain regeneration first_strike no_retaliation unlimited_retaliation double_attack \
    double_shot charge fire_shield aura strike_all breath armor_piercing stun_chance death_stare magic_resistance \
    rebirth strike_and_return flying swap resurrect volley";
const SPELLS: &str = "haste slow bless curse stone_skin dispel teleport chain_lightning effect0 effect1 effect2";

struct Inventor {
    dice: Dice,
    is_extreme: bool,
}

impl Inventor {
    fn one_in(&mut self, cases: u32) -> bool {
        self.dice.roll(cases) == 0
    }

    fn word(&mut self, words: &'static str) -> &'static str {
        self.dice.pick(&words.split_whitespace().collect::<Vec<_>>()).unwrap()
    }

    fn figure(&mut self, least: u32, usual: u32) -> u32 {
        if self.is_extreme && self.one_in(4) { 1_000_000 } else { least + self.dice.roll(usual - least + 1) }
    }

    /// A line of TOML, half the time.
    fn maybe(&mut self, line: &str) -> String {
        if self.one_in(2) { format!("{line}\n") } else { String::new() }
    }

    fn number(&mut self, depth: u32) -> String {
        match self.dice.roll(if depth == 0 { 8 } else { 12 }) {
            0..=2 => self.figure(0, 4).to_string(),
            3 => self.figure(0, 120).to_string(),
            4 => format!("-{}", self.figure(1, 60)),
            5 | 6 => format!("{}.{}", self.word("self self self other other target giver"), self.word(PROPERTIES)),
            7 => self.word("round distance dealt lost killed cost strength power").into(),
            8..=10 => {
                format!("({} {} {})", self.number(depth - 1), self.word("+ - * / %~of"), self.number(depth - 1))
            }
            _ => format!("{}({}, {})", self.word("min max mod roll"), self.number(depth - 1), self.number(depth - 1)),
        }
        .replace('~', " ")
    }

    fn test(&mut self, depth: u32) -> String {
        match self.dice.roll(if depth == 0 { 4 } else { 6 }) {
            0 => self.word("melee shot spell retaliation attacking cause~is~spell").replace('~', " "),
            1 | 2 => format!("{} is {}", self.word("self self other other target giver"), self.word(QUALITIES)),
            3 => format!("{} {} {}", self.number(1), self.word("< <= == != >= >"), self.number(0)),
            4 => format!("not ({})", self.test(depth - 1)),
            _ => format!("({} {} {})", self.test(depth - 1), self.word("and or"), self.test(depth - 1)),
        }
    }

    /// Most are faulty.
    fn any_clause(&mut self, is_change: bool, operation: &str) -> String {
        let mut keys = Vec::new();
        let mut numbers = vec![("within", 5)];
        if is_change {
            keys.push(("change", self.word(FIGURES).to_owned()));
            numbers.push((self.word("by by percent set at_least at_most"), 1));
        } else {
            keys.extend([("do", operation.to_owned()), ("when", self.word(TRIGGERS).to_owned())]);
            keys.truncate(if self.one_in(4) { 1 } else { 2 });
            numbers.extend([("amount", 2), ("turns", 3), ("chance", 8), ("uses", 8), ("most", 8), ("fade", 12)]);
            match operation {
                "summon" => keys.push(("kind", format!("Kind{}", self.dice.roll(KINDS)))),
                "apply" => keys.push(("status", format!("status{}", self.dice.roll(STATUSES)))),
                "remove" => keys.push(("status", self.word("all harmful helpful stun poison status1").into())),
                _ => {}
            }
            if self.one_in(4) {
                keys.push(("pick", self.word("nearest chain weakest strongest most_hurt random").into()));
            }
        }
        if !self.one_in(3) {
            keys.push(("whom", self.word("self other other giver friends army enemies all behind").into()));
        }
        if self.one_in(4) {
            keys.push(("if", self.test(2)));
        }
        for (key, one_in) in numbers {
            if self.one_in(one_in) {
                keys.push((key, self.number(2)));
            }
        }
        format!("{{ {} }}", keys.iter().map(|(key, value)| format!("{key} = '{value}'")).collect::<Vec<_>>().join(", "))
    }

    /// Tries clauses until the reader accepts one. It keeps to one operation, or the simplest would crowd out the rest.
    fn sound_clause(&mut self, heading: &str) -> Option<String> {
        let (is_change, operation) = (self.one_in(3), self.word(OPERATIONS));
        let mut setting = String::from("[battle]\nwidth = 9\nheight = 9\ngold = 9\nmax_rounds = 9\n");
        for kind in 0..KINDS {
            let figures = "price = 1\nhealth = 1\nattack = 1\narmor = 1\nrange = 1\nstamina = 1";
            let _ = writeln!(setting, "[[units]]\nname = 'Kind{kind}'\nrace = 'R'\n{figures}");
        }
        (0..STATUSES).for_each(|status| _ = writeln!(setting, "[[statuses]]\nname = 'status{status}'"));
        let mut clauses = std::iter::repeat_with(|| self.any_clause(is_change, operation)).take(25);
        clauses.find(|clause| Rules::from_toml(&format!("{setting}{heading}name = 'x'\nclauses = [{clause}]")).is_ok())
    }

    fn definition(&mut self, heading: &str, name: &str) -> String {
        let clauses: Vec<String> = (0..2).filter_map(|_| self.sound_clause(heading)).collect();
        format!("{heading}name = '{name}'\nclauses = [\n{}\n]\n", clauses.join(",\n"))
    }

    fn piece(&mut self, scale: u32) -> String {
        let least_damage = self.figure(0, 4 * scale);
        let most_damage = (least_damage + self.figure(0, 4)).min(1_000_000);
        let spells = (0..self.dice.roll(2 * scale).min(3)).map(|_| format!("'Spell {}'", self.word(SPELLS)));
        let mut text = format!("spells = [{}]\n", spells.collect::<Vec<_>>().join(", "));
        let _ = writeln!(text, "damage = [{least_damage}, {most_damage}]\nmana = {}", self.dice.roll(30));
        let range = if self.one_in(2) { 1 } else { self.figure(2, 12) };
        let _ = writeln!(text, "range = {range}");
        let figures = [("health", 1, 30), ("attack", 0, 12), ("armor", 0, 2), ("defence", 0, 12)];
        for (key, least, usual) in figures {
            let _ = writeln!(text, "{key} = {}", self.figure(least, usual * scale));
        }
        let _ = writeln!(text, "stamina = {}", self.figure(1, 9));
        let shots = format!("shots = {}", self.figure(0, 3));
        let sway = format!("morale = {}\nluck = {}", self.dice.roll(13) as i32 - 6, self.dice.roll(6));
        text + &self.maybe(&shots) + &self.maybe(&sway) + &self.maybe("tags = ['undead']")
    }

    fn abilities(&mut self, from_library: bool) -> String {
        let first = self.dice.roll(DEFINITIONS);
        let mut names: Vec<String> =
            (0..self.dice.roll(3)).map(|next| format!("'ability{}'", (first + next) % DEFINITIONS)).collect();
        if from_library {
            names.push(format!("'{}'", self.word(LIBRARY)));
            names.extend(self.one_in(6).then(|| "{ kind = 'death_blast', percent = 100 }".into()));
            names.extend(self.one_in(6).then(|| "{ kind = 'splash', percent = 50 }".into()));
            names.extend(self.one_in(6).then(|| "{ kind = 'poison', percent = 50, turns = 2 }".into()));
        }
        format!("abilities = [{}]\n", names.join(", "))
    }
}

pub fn ruleset(seed: u64) -> String {
    let mut it = Inventor { dice: Dice::new(seed), is_extreme: seed.is_multiple_of(4) };
    let (width, height, rounds) = (5 + it.dice.roll(12), 8 + it.dice.roll(9), 1 + it.dice.roll(15));
    let gold = 100 + 100 * it.figure(0, 30);
    let mut text = format!("[battle]\nwidth = {width}\nheight = {height}\nmax_rounds = {rounds}\ngold = {gold}\n");
    for line in [
        "turns = 'speed'".into(),
        "grid = 'hex'".into(),
        "formula = 'skill'".into(),
        "friendly_fire = false".into(),
        "far_shot = { beyond = 3, percent = 50 }".into(),
        "close_shot = { percent = 50 }".into(),
        format!("orders_per_turn = {}", 1 + it.dice.roll(4)),
        format!("retaliations = {}", it.figure(1, 2)),
        format!("obstacles = {}", it.dice.roll(60)),
    ] {
        text += &it.maybe(&line);
    }
    for number in 0..DEFINITIONS {
        text += &it.definition("[[abilities]]\n", &format!("ability{number}"));
    }
    for number in 0..STATUSES {
        text += &it.definition("[[statuses]]\n", &format!("status{number}"));
        text += &(it.maybe("harmful = true") + &it.maybe("accumulates = true"));
    }
    for number in 0..3 {
        let heading =
            format!("[[effects]]\ntarget = '{}'\nparameters = {{ power = 9 }}\n", it.word("enemy friend any"));
        text += &it.definition(&heading, &format!("effect{number}"));
    }
    for effect in SPELLS.split_whitespace() {
        let _ = writeln!(text, "[[spells]]\nname = 'Spell {effect}'\neffect = '{effect}'\nmana = {}", it.dice.roll(12));
    }
    for number in 0..KINDS {
        let _ = writeln!(text, "[[units]]\nname = 'Kind{number}'\nrace = 'Race'\nprice = {}", 10 + it.dice.roll(80));
        text += &(it.piece(1) + &it.abilities(true));
    }
    if it.one_in(2) {
        text += "[[heroes]]\nname = 'Leader'\nmana_regen_percent = 10\ncrit_percent = 20\n";
        text += &(it.piece(5) + &it.abilities(false));
    }
    text
}
