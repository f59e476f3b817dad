//! Rulesets that are made up for training, so that what is learned holds for rules that nobody has seen.
//!
//! They range widely over what a designer might write, and their prices are only roughly fair.

mod optional;

use std::fmt::Write;

use self::optional::OptionalRules;
use crate::core::game::{Dice, derive_seed};
use crate::games::battle::bots::floats::random_share;
use crate::games::battle::engine::Rules;

const GOLD: f32 = 10_000.0;
/// Of 100 rulesets, so many use the optional rules and the library.
const WITH_OPTIONAL_RULES: u32 = 50;
/// Each with how often it is drawn.
const ORDERS_PER_TURN: [(u32, u32); 8] = [(1, 42), (2, 27), (3, 14), (4, 8), (5, 3), (6, 3), (8, 2), (16, 1)];

/// What all the creatures of one ruleset tend to.
struct Inventor {
    dice: Dice,
    text: String,
    /// A creature's attack for each of its health, and its armour for each of its attack.
    deadliness: f32,
    armoring: f32,
    /// The health that the whole purse buys.
    army_health: f32,
    /// The price of the cheapest creatures, and how many times that the dearest cost.
    least_price: f32,
    price_spread: f32,
    shooter_chance: f32,
    ability_chance: f32,
    longest_range: u32,
    most_stamina: u32,
    has_stocks: bool,
    optional: OptionalRules,
}

pub(crate) fn invented_rules(seed: u64) -> Rules {
    Rules::from_toml(&invented_toml(seed)).expect("an invented ruleset is sound")
}

fn invented_toml(seed: u64) -> String {
    let mut dice = Dice::new(derive_seed(seed, "optional rules", 0));
    let optional =
        if dice.roll(100) < WITH_OPTIONAL_RULES { OptionalRules::draw(&mut dice) } else { OptionalRules::default() };
    let mut inventor = Inventor::new(Dice::new(seed), optional);
    inventor.write_battle();
    for number in 0..inventor.whole(4, 9) {
        inventor.write_unit(number);
    }
    if !optional.lacks_heroes {
        (0..2).for_each(|number| inventor.write_hero(number));
    }
    inventor.text
}

/// From `least` to `most`, with each doubling about as likely as the next.
fn spread(dice: &mut Dice, least: f32, most: f32) -> f32 {
    least * libm::powf(most / least, random_share(dice))
}

impl Inventor {
    fn new(mut dice: Dice, optional: OptionalRules) -> Self {
        let deadliness = spread(&mut dice, 0.1, if optional.uses_skill { 0.7 } else { 1.4 });
        let armoring = if dice.roll(8) == 0 { spread(&mut dice, 0.3, 0.9) } else { spread(&mut dice, 0.02, 0.4) };
        Self {
            deadliness,
            armoring,
            army_health: spread(&mut dice, 5_000.0, 30_000.0),
            least_price: spread(&mut dice, 25.0, 400.0),
            price_spread: spread(&mut dice, 2.0, 25.0),
            shooter_chance: spread(&mut dice, 0.15, 0.7),
            ability_chance: spread(&mut dice, 0.03, 0.25),
            longest_range: 4 + dice.roll(11),
            most_stamina: if optional.goes_by_speed { 5 + dice.roll(12) } else { 3 + dice.roll(7) },
            has_stocks: dice.roll(4) == 0,
            optional,
            text: String::new(),
            dice,
        }
    }

    fn spread(&mut self, least: f32, most: f32) -> f32 {
        spread(&mut self.dice, least, most)
    }

    fn whole(&mut self, least: u32, most: u32) -> u32 {
        least + self.dice.roll(most - least + 1)
    }

    fn happens(&mut self, chance: f32) -> bool {
        random_share(&mut self.dice) < chance
    }

    fn key(&mut self, key: &str, value: impl std::fmt::Display) {
        let _ = writeln!(self.text, "{key} = {value}");
    }

    fn whole_key(&mut self, key: &str, least: u32, most: u32) {
        let value = self.whole(least, most);
        self.key(key, value);
    }

    fn write_battle(&mut self) {
        self.text += "name = \"invented\"\n[progress]\nwin_gold = 0\nloss_gold = 0\nfirst_level_experience = 1000\n\
                      level_growth_percent = 200\ncrit_per_point = 0\nmana_per_point = 0\n[battle]\n";
        let orders = self.dice.weighted(ORDERS_PER_TURN.iter().map(|&(_, weight)| weight)).unwrap_or(0);
        if !self.optional.goes_by_speed {
            self.key("orders_per_turn", ORDERS_PER_TURN[orders].0);
        }
        self.key("gold", GOLD);
        let least_width = if self.happens(0.3) { 5 } else { 10 };
        self.whole_key("width", least_width, 16);
        self.whole_key("height", 8, 14);
        self.whole_key("max_rounds", 20, 120);
        self.whole_key("limit_margin_percent", 0, 25);
        let friendly_fire = self.happens(0.7);
        self.key("friendly_fire", friendly_fire);
        self.write_optional_rules();
    }

    fn write_unit(&mut self, number: u32) {
        /// What a creature's figures are divided by, for each step of range and each ability.
        const COST_OF_RANGE: f32 = 0.11;
        const COST_OF_ABILITY: f32 = 0.12;
        let price = (self.least_price * self.spread(1.0, self.price_spread)).min(GOLD / 3.0).round();
        let is_shooter = self.happens(self.shooter_chance);
        let range = if is_shooter { self.whole(2, self.longest_range) } else { 1 };
        let is_slow = is_shooter && self.happens(0.7);
        let stamina = if is_slow { self.whole(1, 3) } else { self.whole(2, self.most_stamina) };
        let mut abilities = self.abilities();
        abilities.extend(self.library_abilities(is_shooter));
        let cost = (1.0 + COST_OF_RANGE * (range - 1) as f32) * (1.0 + COST_OF_ABILITY * abilities.len() as f32);
        let size = self.army_health * price / GOLD / cost * self.spread(0.75, 1.35);
        let sturdiness = self.spread(0.6, 1.7);
        let attack = size * self.deadliness / sturdiness;
        let armor = attack * self.armoring * self.spread(0.4, 2.0);
        let spell = self.write_spell_of_kind(number, attack);
        let _ = writeln!(self.text, "[[units]]\nname = \"Kind {number}\"\nrace = \"Race\"");
        self.write_optional_keys(is_shooter, spell);
        self.key("price", price);
        self.write_figures(size * sturdiness, attack, armor);
        self.key("range", if is_shooter && self.optional.shoots_anywhere { 99 } else { range });
        self.key("stamina", if is_slow && self.optional.goes_by_speed { stamina + 2 } else { stamina });
        self.key("abilities", format!("[{}]", abilities.join(", ")));
        if self.has_stocks {
            self.key("stock", (0.45 * GOLD / price).ceil());
        }
    }

    fn write_figures(&mut self, health: f32, attack: f32, armor: f32) {
        if self.optional.uses_skill {
            return self.write_skill_figures(health, attack);
        }
        self.key("health", health.ceil());
        self.key("attack", attack.ceil());
        self.key("armor", armor.floor());
    }

    fn abilities(&mut self) -> Vec<String> {
        let volley_or_double_strike = if self.happens(0.45) {
            "'volley'".into()
        } else {
            format!("'double_strike', percent = {}", self.whole(15, 110))
        };
        let all = [
            format!("'splash', percent = {}", self.whole(10, 100)),
            format!("'pierce', percent = {}", self.whole(10, 100)),
            format!("'poison', percent = {}, turns = {}", self.whole(10, 70), self.whole(1, 4)),
            format!("'death_blast', percent = {}", self.whole(30, 250)),
            "'resurrect'".into(),
            "'swap'".into(),
            "'flying'".into(),
        ];
        let mut kinds: Vec<String> = all.into_iter().filter(|_| self.happens(self.ability_chance)).collect();
        if self.happens(1.8 * self.ability_chance) {
            kinds.push(volley_or_double_strike);
        }
        kinds.iter().map(|kind| format!("{{ kind = {kind} }}")).collect()
    }

    fn write_hero(&mut self, number: u32) {
        let army_force = self.army_health * self.deadliness;
        let mut spells = Vec::new();
        for spell in 0..self.whole(0, 6).div_ceil(2) {
            spells.push(format!("'Spell {number} {spell}'"));
            self.write_spell(&spells[spell as usize], (army_force * self.army_health).sqrt());
        }
        let _ = writeln!(self.text, "[[heroes]]\nname = 'Hero {number}'\nspells = [{}]\nmana = 100", spells.join(", "));
        let health = self.army_health * self.spread(0.03, 1.5);
        let attack = army_force * self.spread(0.03, 0.6);
        let armor = attack * self.spread(0.05, 0.6);
        self.write_figures(health, attack, armor);
        let longest_range = if self.happens(0.5) { 1 } else { 8 };
        self.whole_key("range", 1, longest_range);
        self.whole_key("stamina", 1, 5);
        self.whole_key("mana_regen_percent", 0, 25);
        self.key("crit_percent", 0);
    }

    /// `scale` is what its power is some share of.
    fn write_spell(&mut self, name: &str, scale: f32) {
        const EFFECTS: [&str; 9] = ["damage", "damage", "freeze", "stun", "stun", "shield", "burst", "heal", "poison"];
        let effect = self.library_effect().unwrap_or_else(|| EFFECTS[self.whole(0, EFFECTS.len() as u32 - 1) as usize]);
        let _ = writeln!(self.text, "[[spells]]\nname = {name}\neffect = '{effect}'");
        let mana = self.spread(12.0, 90.0).round();
        self.key("mana", mana);
        if self.happens(0.55) {
            self.whole_key("range", 1, 12);
        }
        if matches!(effect, "damage" | "burst" | "heal" | "poison" | "chain_lightning") {
            let power = scale * self.spread(0.02, 0.25);
            self.key("power", if effect == "poison" { power / 2.0 } else { power }.ceil());
        }
        if matches!(effect, "freeze" | "stun" | "shield" | "poison") {
            let most_turns = if effect == "poison" || self.happens(0.5) { 3 } else { 1 };
            self.whole_key("turns", 1, most_turns);
        }
    }
}
