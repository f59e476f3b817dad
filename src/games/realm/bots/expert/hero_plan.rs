//! One hero's outlook as it stands today, and what each choice would add to it.

use std::cell::OnceCell;

use super::hero_outlook::{HeroOutlook, Prospects};
use crate::games::realm::engine::economy::Economy;
use crate::games::realm::engine::heroes::Hero;
use crate::games::realm::engine::rules::{AnySpell, Bonus, Bonuses, PublicRules, SkillId};

/// Points are moved from one attribute to another in lots of up to this many, to get over a flat stretch.
const LARGEST_LOT: i64 = 4;
/// A skill's later grades, and the skills that it opens, count for this share.
const LATER_GRADE_SHARE: f64 = 0.25;
/// An adventure spell, for each of its levels, against a day of travel.
const DAYS_PER_MAP_SPELL_LEVEL: f64 = 0.1;

pub(super) struct HeroPlan {
    pub(super) hero: Hero,
    /// Its lord's, with the studies that it is expected to make.
    economy: Economy,
    pub(super) outlook: HeroOutlook,
    // Each search of the map asks for these again.
    level_gain: OnceCell<f64>,
    skill_gains: Vec<OnceCell<f64>>,
    spell_gains: Vec<OnceCell<f64>>,
}

impl HeroPlan {
    pub(super) fn new(rules: &PublicRules, prospects: Prospects, hero: &Hero, economy: Economy) -> Self {
        Self {
            outlook: HeroOutlook::new(rules, prospects, hero, &economy),
            hero: hero.clone(),
            economy,
            level_gain: OnceCell::new(),
            skill_gains: vec![OnceCell::new(); rules.skills.ids().len()],
            spell_gains: vec![OnceCell::new(); rules.battle.spells().len()],
        }
    }

    /// Whether the hero is still as it was in all that the plan rests on.
    pub(super) fn still_fits(&self, hero: &Hero) -> bool {
        let old = &self.hero;
        (old.number, &old.attributes, &old.trained) == (hero.number, &hero.attributes, &hero.trained)
            && (&old.skills, &old.spells, &old.pack) == (&hero.skills, &hero.spells, &hero.pack)
    }

    fn gain_of(&self, rules: &PublicRules, change: impl FnOnce(&mut Hero)) -> f64 {
        let mut hero = self.hero.clone();
        change(&mut hero);
        HeroOutlook::new(rules, self.outlook.prospects, &hero, &self.economy).worth(rules) - self.outlook.worth(rules)
    }

    /// For each point of the lot that pays best.
    pub(super) fn point_gain(&self, rules: &PublicRules, attribute: Bonus) -> f64 {
        let per_point = |lot: i64| self.outlook.gain(rules, &Bonuses::of(attribute, lot)) / lot as f64;
        per_point(1).max(per_point(LARGEST_LOT))
    }

    pub(super) fn skill_gain(&self, rules: &PublicRules, skill: SkillId) -> f64 {
        *self.skill_gains[skill.index()].get_or_init(|| {
            let gain = self.gain_of(rules, |hero| _ = hero.learn(rules, skill));
            let is_new = self.hero.grade(skill) == 0;
            let later = rules.skills.ids().filter(|&id| id == skill || rules.skills[id].needs == Some(skill));
            let with_later = later.filter(|_| is_new).map(|later| {
                self.gain_of(rules, |hero| {
                    hero.learn(rules, skill);
                    if hero.can_learn(rules, later) {
                        hero.learn(rules, later);
                    }
                })
            });
            gain + LATER_GRADE_SHARE * (with_later.fold(gain, f64::max) - gain)
        })
    }

    pub(super) fn spell_gain(&self, rules: &PublicRules, spell: AnySpell) -> f64 {
        let AnySpell::Battle(id) = spell else {
            let Prospects { day_worth, magic_factor, .. } = self.outlook.prospects;
            return magic_factor * day_worth * DAYS_PER_MAP_SPELL_LEVEL * f64::from(rules.rank(spell).level);
        };
        *self.spell_gains[id.index()].get_or_init(|| self.gain_of(rules, |hero| hero.spells.push(spell)))
    }

    /// The best point, and the best of as many skills as a level offers, on average.
    pub(super) fn level_gain(&self, rules: &PublicRules) -> f64 {
        *self.level_gain.get_or_init(|| {
            let points = self.hero.own_attributes().iter().map(|&attribute| self.point_gain(rules, attribute));
            let learnable = rules.skills.ids().filter(|&skill| self.hero.can_learn(rules, skill));
            let mut skills: Vec<f64> = learnable.map(|skill| self.skill_gain(rules, skill)).collect();
            skills.sort_by(f64::total_cmp);
            let best_of_offers = &skills[skills.len() - skills.len().div_ceil(rules.growth.offers as usize)..];
            points.fold(0.0, f64::max) + best_of_offers.iter().sum::<f64>() / best_of_offers.len().max(1) as f64
        })
    }

    /// Moves points from one attribute to another for as long as that adds to the hero's worth.
    pub(super) fn best_attributes(&self, rules: &PublicRules) -> Bonuses {
        let mut attributes = self.hero.attributes;
        let mut outlook = self.outlook.clone();
        for _ in 0..rules.attributes.points {
            let mut best = (0.0, Bonuses::default());
            for (&from, &to) in Bonus::BASIC.iter().flat_map(|from| Bonus::BASIC.iter().map(move |to| (from, to))) {
                let most = (attributes[from] - 1).min(rules.attributes.most - attributes[to]).min(LARGEST_LOT);
                for lot in (1..=most).filter(|_| from != to) {
                    let mut change = Bonuses::of(to, lot);
                    change[from] = -lot;
                    let gain = outlook.gain(rules, &change);
                    if gain > best.0 {
                        best = (gain, change);
                    }
                }
            }
            let (gain, change) = best;
            if gain <= 0.0 {
                break;
            }
            attributes += &change;
            outlook.stats.bonuses += &change;
        }
        attributes
    }
}
