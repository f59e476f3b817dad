//! The part of an invented ruleset that uses the optional rules, and the library's abilities and spells.

use super::{Inventor, spread};
use crate::core::game::Dice;

const LIBRARY_EFFECTS: [&str; 8] =
    ["haste", "slow", "bless", "curse", "stone_skin", "dispel", "teleport", "chain_lightning"];

/// What one ruleset uses. The default is none of it, and then nothing here rolls the inventor's dice.
#[derive(Clone, Copy, Default)]
pub(super) struct OptionalRules {
    is_any_used: bool,
    pub(super) goes_by_speed: bool,
    pub(super) uses_skill: bool,
    pub(super) lacks_heroes: bool,
    pub(super) shoots_anywhere: bool,
    counts_shots: bool,
    /// How many of the library's abilities a creature has, on average.
    library_abilities: f32,
}

impl OptionalRules {
    pub(super) fn draw(dice: &mut Dice) -> Self {
        let mut happens = |percent| dice.roll(100) < percent;
        let goes_by_speed = happens(65);
        Self {
            is_any_used: true,
            goes_by_speed,
            uses_skill: happens(if goes_by_speed { 80 } else { 40 }),
            lacks_heroes: happens(55),
            shoots_anywhere: goes_by_speed && happens(65),
            counts_shots: happens(60),
            library_abilities: spread(dice, 0.2, 2.0),
        }
    }
}

impl Inventor {
    /// Of a ruleset that uses any of this.
    fn sometimes(&mut self, chance: f32) -> bool {
        self.optional.is_any_used && self.happens(chance)
    }

    pub(super) fn write_optional_rules(&mut self) {
        if self.optional.goes_by_speed {
            self.key("turns", "'speed'");
        }
        if self.optional.uses_skill {
            self.key("formula", "'skill'");
        }
        if self.sometimes(0.65) {
            self.key("grid", "'hex'");
        }
        if self.sometimes(0.8) {
            let most = if self.happens(0.8) { 1 } else { 3 };
            self.whole_key("retaliations", 1, most);
        }
        if self.sometimes(0.65) {
            let far_shot = format!("{{ beyond = {}, percent = {} }}", self.whole(4, 11), self.whole(30, 70));
            self.key("far_shot", far_shot);
        }
        if self.sometimes(0.7) {
            let close_shot = format!("{{ percent = {} }}", self.whole(30, 70));
            self.key("close_shot", close_shot);
        }
        if self.sometimes(0.5) {
            self.whole_key("obstacles", 2, 14);
        }
    }

    /// `force` becomes its middling damage. Skill is paid for in health and damage.
    pub(super) fn write_skill_figures(&mut self, health: f32, force: f32) {
        const WORTH_OF_A_POINT: f32 = 1.035;
        let level = self.whole(2, 16);
        let [attack, defence] = [(); 2].map(|()| level + self.whole(0, 5));
        let cost = |points: u32| libm::powf(WORTH_OF_A_POINT, points as f32);
        let damage = force / cost(attack);
        let scatter = damage * self.spread(0.05, 0.6);
        self.key("health", (health / cost(defence)).ceil());
        self.key("attack", attack);
        self.key("defence", defence);
        self.key("damage", format!("[{}, {}]", (damage - scatter).ceil(), (damage + scatter).ceil()));
    }

    /// Gives a few kinds a spell of their own, and returns its name.
    pub(super) fn write_spell_of_kind(&mut self, number: u32, force_of_each: f32) -> Option<String> {
        let name = self.sometimes(0.1).then(|| format!("'Spell of {number}'"))?;
        self.write_spell(&name, 8.0 * force_of_each);
        Some(name)
    }

    pub(super) fn write_optional_keys(&mut self, is_shooter: bool, spell: Option<String>) {
        if let Some(spell) = spell {
            self.key("spells", format!("[{spell}]"));
            self.whole_key("mana", 40, 120);
        }
        if is_shooter && self.optional.counts_shots {
            let shots = self.spread(2.0, 24.0).round();
            self.key("shots", shots);
        }
        if self.sometimes(0.08) {
            let morale = self.whole(0, 6) as i32 - 3;
            self.key("morale", morale);
            self.whole_key("luck", 0, 3);
        }
    }

    pub(super) fn library_effect(&mut self) -> Option<&'static str> {
        if self.sometimes(0.6) { self.dice.pick(&LIBRARY_EFFECTS).copied() } else { None }
    }

    pub(super) fn library_abilities(&mut self, is_shooter: bool) -> Vec<String> {
        if !self.optional.is_any_used {
            return Vec::new();
        }
        let any_kind = format!("'Kind {}'", self.whole(0, 3));
        let mut with_percent = |name: &str, least, most| format!("'{name}', percent = {}", self.whole(least, most));
        let mut choices = vec![
            with_percent("life_drain", 20, 100),
            with_percent("regeneration", 30, 100),
            with_percent("hatred", 20, 100) + ", foe = " + &any_kind,
            with_percent("fire_shield", 10, 50),
            with_percent("armor_piercing", 20, 90),
            with_percent("stun_chance", 10, 50),
            with_percent("critical_strike", 10, 40),
            with_percent("magic_resistance", 20, 80),
            with_percent("rebirth", 10, 50),
            with_percent("summoning", 5, 40) + ", creature = " + &any_kind,
            with_percent("on_hit", 20, 100) + ", effect = 'cursed'",
        ];
        let in_melee = [
            with_percent("charge", 3, 12),
            with_percent("strike_all", 50, 100),
            with_percent("breath", 50, 100),
            with_percent("death_stare", 2, 10),
        ];
        let named = |names: &'static [&str]| names.iter().map(|name| format!("'{name}'"));
        choices.extend(named(&["aura", "leadership", "first_strike", "unlimited_retaliation", "charge_immunity"]));
        if is_shooter {
            choices.extend(named(&["double_shot", "no_shooting_penalty", "no_melee_penalty"]));
        } else {
            choices.extend(named(&["no_retaliation", "double_attack", "strike_and_return", "extra_retaliation"]));
            choices.extend(in_melee);
        }
        let chance = self.optional.library_abilities / choices.len() as f32;
        choices.into_iter().filter(|_| self.happens(chance)).map(|kind| format!("{{ kind = {kind} }}")).collect()
    }
}
