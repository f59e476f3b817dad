//! What a hero will be worth for the rest of the game, in gold. The expert values a point, a skill, a spell or an
//! artifact by giving it to a copy of the hero, and seeing what that adds.

use super::strength::quality;
use super::weights::{ExpertWeights, share};
use crate::games::battle::engine::{Effect, SpellId};
use crate::games::realm::engine::calendar::HOURS_IN_A_DAY;
use crate::games::realm::engine::economy::{Economy, ManaSource};
use crate::games::realm::engine::heroes::{Hero, HeroStats, Mastery};
use crate::games::realm::engine::rules::script::ScriptEffect;
use crate::games::realm::engine::rules::{AnySpell, Bonus, Bonuses, CasterStats, Ground, PublicRules};

const FIGHTS_PER_DAY: f64 = 0.6;
/// The neutral army of a usual fight, against the hero's own.
const GUARD_SHARE: f64 = 0.3;
/// The troops lost in a day, against the army.
const DAILY_LOSS_SHARE: f64 = 0.015;
/// What is added to an army bit by bit serves for this share of the time that is left.
const GRADUAL_SHARE: f64 = 0.5;
/// The rounds in which a hero still changes a battle's outcome.
const TELLING_ROUNDS: f64 = 3.0;
/// A hero with this much health is expected to live through the first of those rounds and half of the others.
const HALF_LIFE_HEALTH: f64 = 150.0;
/// No spell harms more than one stack's share of an army.
const LARGEST_STACK_SHARE: f64 = 0.5;
// Against a spell of the same power that wounds one stack.
const BURST_FACTOR: f64 = 1.2;
const POISON_FACTOR_PER_TURN: f64 = 0.6;
const HEAL_FACTOR: f64 = 0.4;
/// A turn of a freeze or of a shield, against one of stun.
const HINDRANCE_FACTOR: f64 = 0.3;
/// A hero's blow lands in this share of the rounds for each cell of its range.
const BLOWS_PER_CELL_OF_RANGE: f64 = 0.05;
// Against the worth of a hero's travel.
const TRAVEL_PER_CELL_OF_SIGHT: f64 = 0.03;
const TRAVEL_PER_SEA_DAY: f64 = 0.02;
/// What the experience of a whole game adds to an army.
const LEVELS_SHARE: f64 = 0.1;
/// What the spells of one more level, or a spellbook, are expected to add to a hero's magic.
const MAGIC_PER_SPELL_LEVEL: f64 = 0.08;
/// The share of its mana that the main hero keeps for fights, and so does not spend on travel.
const MANA_SHARE_FOR_FIGHTS: f64 = 0.4;
/// The weight of the artifacts that a main hero finds in a day.
const WEIGHT_PER_DAY: f64 = 0.5;

/// What lies ahead of one hero, whatever it chooses.
#[derive(Clone, Copy)]
pub(super) struct Prospects {
    pub(super) days: f64,
    /// The price of the army that it will lead, on average, and the shooters' share of that.
    pub(super) army: f64,
    pub(super) shooter_share: f64,
    /// The price of a point of a creature's health.
    pub(super) health_price: f64,
    /// The worth of a day of travel, at the ruleset's plain movement.
    pub(super) day_worth: f64,
    /// Only the main hero fights.
    pub(super) fights: bool,
    /// The Source, as it is set for a hero who uses it.
    pub(super) source: ManaSource,
    /// The heroes who will share what it gains.
    pub(super) hero_count: i64,
    /// What the settings multiply the worth of magic by.
    pub(super) magic_factor: f64,
    pub(super) weights: ExpertWeights,
}

#[derive(Clone)]
pub(super) struct HeroOutlook {
    pub(super) prospects: Prospects,
    pub(super) stats: HeroStats,
    pub(super) worth: f64,
    range: u32,
    /// Each with the hero's mastery of its school.
    spells: Vec<(SpellId, i64)>,
    /// The one that takes it furthest.
    travel_spell: Option<TravelSpell>,
}

/// An adventure spell that adds to a day's movement.
#[derive(Clone, Copy)]
struct TravelSpell {
    mana: i64,
    movement: i64,
}

/// What a hero does with its best spell in one battle.
#[derive(Clone, Copy, Default)]
struct Casting {
    /// The price of the enemy's troops that this is as good as killing.
    harm: f64,
    mana: f64,
}

fn best_travel_spell(rules: &PublicRules, hero: &Hero, economy: &Economy) -> Option<TravelSpell> {
    let travel_spells = rules.map_spells.ids().filter_map(|id| {
        let movement = rules.map_spells[id].script.effects.iter().find_map(|effect| match *effect {
            ScriptEffect::Movement(points) => Some(points),
            _ => None,
        })?;
        let mana = hero.map_spell_mana(rules, id, &Ground::default());
        hero.knows(rules, economy, AnySpell::Map(id)).then_some(TravelSpell { mana, movement })
    });
    travel_spells.max_by_key(|spell| spell.movement)
}

impl HeroOutlook {
    pub(super) fn new(rules: &PublicRules, prospects: Prospects, hero: &Hero, economy: &Economy) -> Self {
        let ground = Ground::default();
        let known = rules
            .battle
            .spells()
            .filter(|&spell| prospects.fights && hero.knows(rules, economy, AnySpell::Battle(spell)));
        let spells = known.map(|spell| (spell, hero.school_percent(rules, AnySpell::Battle(spell), &ground)));
        let stats = HeroStats::of(rules, hero, &economy.project_bonuses(rules));
        let travel_spell = best_travel_spell(rules, hero, economy).filter(|_| prospects.magic_factor > 0.0);
        let range = rules.battle[hero.class].stats.range;
        let mut outlook = Self { prospects, stats, worth: 0.0, range, spells: spells.collect(), travel_spell };
        outlook.worth = outlook.worth_with(rules, &stats);
        outlook
    }

    /// What these bonuses would add.
    pub(super) fn gain(&self, rules: &PublicRules, bonuses: &Bonuses) -> f64 {
        if *bonuses == Bonuses::default() {
            return 0.0;
        }
        let mut stats = self.stats;
        stats.bonuses += bonuses;
        self.worth_with(rules, &stats) - self.worth
    }

    pub(super) fn add(&mut self, rules: &PublicRules, bonuses: &Bonuses) {
        self.worth += self.gain(rules, bonuses);
        self.stats.bonuses += bonuses;
    }

    /// The army's strength for each coin of its price.
    pub(super) fn army_quality(&self, rules: &PublicRules, bonuses: &Bonuses) -> f64 {
        let shooters = self.prospects.shooter_share;
        shooters * quality(rules, bonuses, true) + (1.0 - shooters) * quality(rules, bonuses, false)
    }

    /// What its spells add to the strength of a hero with these stats, against an army of this price.
    pub(super) fn spell_strength(&self, rules: &PublicRules, stats: &HeroStats, enemy: f64, mana: i64) -> f64 {
        self.best_casting(rules, stats, enemy, mana).harm
    }

    /// The worth of a point of mana that would otherwise be missing in a fight.
    pub(super) fn mana_worth(&self, rules: &PublicRules) -> f64 {
        let Prospects { magic_factor, weights, .. } = self.prospects;
        let casting = self.casting_in_a_fight(rules);
        magic_factor * weights.field_magic * casting.harm / casting.mana.max(1.0)
    }

    /// The mana that it would spend in a usual fight.
    pub(super) fn mana_for_a_fight(&self, rules: &PublicRules) -> i64 {
        self.casting_in_a_fight(rules).mana as i64
    }

    fn casting_in_a_fight(&self, rules: &PublicRules) -> Casting {
        self.best_casting(rules, &self.stats, GUARD_SHARE * self.prospects.army, self.stats.full_mana(rules))
    }

    /// What an hour of training takes away.
    pub(super) fn hour_worth(&self) -> f64 {
        self.prospects.weights.training_time * self.prospects.day_worth / HOURS_IN_A_DAY as f64
    }

    pub(super) fn worth_with(&self, rules: &PublicRules, stats: &HeroStats) -> f64 {
        let Prospects { days, fights, .. } = self.prospects;
        let in_fights = if fights { self.leadership_worth(rules, stats) + self.magic_worth(rules, stats) } else { 0.0 };
        in_fights + self.travel_worth(rules, stats) + days * stats.bonuses[Bonus::DailyGold] as f64
    }

    /// The strength of the army that it will lead, with its own blows.
    fn leadership_worth(&self, rules: &PublicRules, stats: &HeroStats) -> f64 {
        let Prospects { days, army, health_price, .. } = self.prospects;
        let bonuses = &stats.bonuses;
        let recovered = DAILY_LOSS_SHARE * share(bonuses[Bonus::FirstAidPercent].min(100));
        let raised = if rules.raised.is_some() { share(bonuses[Bonus::RaisingPercent].min(100)) } else { 0.0 };
        let added = days * (recovered + DAILY_LOSS_SHARE * raised) + share(bonuses[Bonus::GrowthPercent]);
        let troops = 1.0 + GRADUAL_SHARE * added;
        let levels = LEVELS_SHARE * share(stats.experience_percent(rules)).sqrt();
        let blows = BLOWS_PER_CELL_OF_RANGE * f64::from(self.range) * self.rounds_alive(rules, stats);
        army * (troops * self.army_quality(rules, bonuses) + levels)
            + blows * stats.battle_attack(rules) as f64 * health_price
    }

    /// Travel has less and less to offer, as what lies near is used up.
    fn travel_worth(&self, rules: &PublicRules, stats: &HeroStats) -> f64 {
        let Prospects { days, day_worth, fights, .. } = self.prospects;
        let found_weight = if fights { (WEIGHT_PER_DAY * days) as i64 } else { 0 };
        let laden = HeroStats { weight: stats.weight + found_weight, is_afloat: false, ..*stats };
        let plain = rules.travel.movement as f64;
        let on_foot = laden.movement(rules, laden.fatigue_percent(rules, HOURS_IN_A_DAY)) as f64;
        let pace = (on_foot + self.movement_by_spell(rules, stats)).max(0.0) / plain;
        let extras = TRAVEL_PER_CELL_OF_SIGHT * stats.bonuses[Bonus::Sight] as f64
            + TRAVEL_PER_SEA_DAY * stats.bonuses[Bonus::SeaMovement] as f64 / plain;
        days * day_worth * (2.0 * pace.sqrt() + extras)
    }

    /// In a day, on average.
    fn movement_by_spell(&self, rules: &PublicRules, stats: &HeroStats) -> f64 {
        let Some(spell) = self.travel_spell.filter(|spell| spell.mana <= stats.full_mana(rules)) else { return 0.0 };
        let for_travel = if self.prospects.fights { 1.0 - MANA_SHARE_FOR_FIGHTS } else { 1.0 };
        let casts = for_travel * self.daily_mana(rules, stats) / spell.mana.max(1) as f64;
        casts.min(1.0) * spell.movement as f64
    }

    fn magic_worth(&self, rules: &PublicRules, stats: &HeroStats) -> f64 {
        let Prospects { days, army, magic_factor, weights, .. } = self.prospects;
        let full_mana = stats.full_mana(rules);
        let in_decisive_battle = self.best_casting(rules, stats, army, full_mana).harm;
        let mana_per_fight = ((self.daily_mana(rules, stats) / FIGHTS_PER_DAY) as i64).min(full_mana);
        let in_a_fight = self.best_casting(rules, stats, GUARD_SHARE * army, mana_per_fight).harm;
        let levels = stats.bonuses[Bonus::SpellLevel] + stats.bonuses[Bonus::Spellbook].min(1);
        let known =
            weights.battle_magic * in_decisive_battle + weights.field_magic * days * FIGHTS_PER_DAY * in_a_fight;
        magic_factor * known * (1.0 + MAGIC_PER_SPELL_LEVEL * levels as f64)
    }

    /// The mana that it regains in a night outside the castle.
    fn daily_mana(&self, rules: &PublicRules, stats: &HeroStats) -> f64 {
        let Prospects { source, hero_count, .. } = self.prospects;
        let flow = source.flow(HOURS_IN_A_DAY, stats.bonuses[Bonus::MentalEndurance]);
        let from_source = (flow * rules.magic.source_afield_percent / 100).min(source.daily_gain(rules) / hero_count);
        (HOURS_IN_A_DAY * rules.mana_per_hour(&stats.bonuses) + from_source) as f64
    }

    fn rounds_alive(&self, rules: &PublicRules, stats: &HeroStats) -> f64 {
        let health = stats.health(rules) as f64;
        1.0 + (TELLING_ROUNDS - 1.0) * health / (health + HALF_LIFE_HEALTH)
    }

    fn best_casting(&self, rules: &PublicRules, stats: &HeroStats, enemy: f64, mana: i64) -> Casting {
        let bonuses = &stats.bonuses;
        let caster = CasterStats {
            spell_power: bonuses[Bonus::SpellPower],
            mental_endurance: bonuses[Bonus::MentalEndurance],
            cooldown_resistance: bonuses[Bonus::CooldownResistance],
        };
        let later_rounds = self.rounds_alive(rules, stats) - 1.0;
        let mut best = Casting::default();
        for &(id, school_percent) in &self.spells {
            let cost = rules.battle[id].mana;
            if cost > stats.full_mana(rules) {
                continue;
            }
            let mastery = Mastery {
                power_percent: bonuses[Bonus::SpellPercent],
                school_percent,
                turns: bonuses[Bonus::SpellTurns],
                ward_percent: 0,
            };
            // Whole rounds would hide what a point does until several have been added.
            let seconds = (cost * rules.magic.cooldown_factor) as f64 / caster.cooldown_resistance.max(1) as f64;
            let rounds_between = (seconds / rules.magic.round_seconds as f64).max(1.0);
            let casts = (1.0 + later_rounds / rounds_between).min(mana as f64 / cost.max(1) as f64);
            let harm = casts * self.harm_of(rules.scaled_spell(id, caster, mastery).effect, enemy);
            if harm.min(enemy) > best.harm {
                best = Casting { harm: harm.min(enemy), mana: casts * cost as f64 };
            }
        }
        best
    }

    fn harm_of(&self, effect: Effect, enemy: f64) -> f64 {
        let Prospects { health_price, weights, .. } = self.prospects;
        let wound = |power: i64| (power as f64 * health_price).min(LARGEST_STACK_SHARE * enemy);
        let stun = |turns: u32| weights.stun * enemy * f64::from(turns).min(TELLING_ROUNDS).sqrt();
        match effect {
            Effect::Damage(power) => wound(power),
            Effect::Burst(power) => BURST_FACTOR * wound(power),
            Effect::Poison(power, turns) => POISON_FACTOR_PER_TURN * wound(power * i64::from(turns)),
            Effect::Heal(power) => HEAL_FACTOR * wound(power),
            Effect::Stun(turns) => stun(turns),
            Effect::Freeze(turns) | Effect::Shield(turns) => HINDRANCE_FACTOR * stun(turns),
            Effect::Defined(defined) => wound(defined.power).max(HINDRANCE_FACTOR * stun(defined.turns)),
        }
    }
}
