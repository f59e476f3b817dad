//! One hero's outlook, and what each choice would add to it.

use std::cell::OnceCell;

use super::hero_outlook::{HeroOutlook, Prospects};
use crate::games::realm::engine::economy::Economy;
use crate::games::realm::engine::heroes::{Hero, HeroStats};
use crate::games::realm::engine::rules::{AnySpell, Bonus, Bonuses, PublicRules, SkillId};

/// Points are moved from one attribute to another in lots of up to this many, to get over a flat stretch.
const LARGEST_LOT: i64 = 4;
/// The best of the skills that a basic one opens counts for this share.
const OPENED_SKILL_SHARE: f64 = 0.25;
/// An adventure spell, for each of its levels, against a day of travel.
const DAYS_PER_MAP_SPELL_LEVEL: f64 = 0.1;

pub(super) struct HeroAppraisal {
    pub(super) hero: Hero,
    /// Its lord's, with the studies that it is expected to make.
    expected_economy: Economy,
    common: Bonuses,
    pub(super) expected: HeroOutlook,
    /// Without those studies.
    pub(super) present: HeroOutlook,
    // Each search of the map asks for these again.
    level_gain: OnceCell<f64>,
    point_gains: [OnceCell<f64>; Bonus::TRAINED.len()],
    skill_gains: Vec<OnceCell<f64>>,
    spell_gains: Vec<OnceCell<f64>>,
}

impl HeroAppraisal {
    pub(super) fn new(
        rules: &PublicRules,
        prospects: Prospects,
        hero: &Hero,
        present_economy: &Economy,
        expected_economy: Economy,
    ) -> Self {
        let outlook_under = |economy| HeroOutlook::new(rules, prospects, hero, economy);
        let present = outlook_under(present_economy);
        let expects_a_study = expected_economy.projects != present_economy.projects;
        Self {
            expected: if expects_a_study { outlook_under(&expected_economy) } else { present.clone() },
            present,
            hero: hero.clone(),
            common: expected_economy.project_bonuses(rules),
            expected_economy,
            level_gain: OnceCell::new(),
            point_gains: Default::default(),
            skill_gains: vec![OnceCell::new(); rules.skills.ids().len()],
            spell_gains: vec![OnceCell::new(); rules.battle.spells().len()],
        }
    }

    /// The hero with the spells that it has today, unless its lord is barred from magic.
    pub(super) fn caster(&self) -> Option<&HeroOutlook> {
        (self.present.prospects.magic_factor > 0.0).then_some(&self.present)
    }

    /// Whether the hero is still as it was in all that the appraisal rests on.
    pub(super) fn still_fits(&self, hero: &Hero) -> bool {
        let old = &self.hero;
        (old.number, &old.attributes, &old.trained) == (hero.number, &hero.attributes, &hero.trained)
            && (&old.skills, &old.spells, &old.pack) == (&hero.skills, &hero.spells, &hero.pack)
    }

    fn gain_as(&self, rules: &PublicRules, hero: &Hero) -> f64 {
        HeroOutlook::new(rules, self.expected.prospects, hero, &self.expected_economy).worth - self.expected.worth
    }

    /// For each point of the lot that pays best.
    pub(super) fn point_gain(&self, rules: &PublicRules, attribute: Bonus) -> f64 {
        let per_point = |lot: i64| self.expected.gain(rules, &Bonuses::of(attribute, lot)) / lot as f64;
        *self.point_gains[attribute as usize].get_or_init(|| per_point(1).max(per_point(LARGEST_LOT)))
    }

    /// What the next grades of some skills would add, as far as the hero could learn them in this order.
    fn learning_gain(&self, rules: &PublicRules, skills: &[SkillId]) -> f64 {
        let mut hero = self.hero.clone();
        for &skill in skills {
            if hero.can_learn(rules, skill) || hero.skills.is_empty() {
                hero.learn(rules, skill);
            }
        }
        if skills.iter().any(|&skill| rules.skills[skill].school.is_some()) {
            return self.gain_as(rules, &hero);
        }
        self.expected.worth_with(rules, &HeroStats::of(rules, &hero, &self.common)) - self.expected.worth
    }

    pub(super) fn skill_gain(&self, rules: &PublicRules, skill: SkillId) -> f64 {
        *self.skill_gains[skill.index()].get_or_init(|| {
            let gain = self.learning_gain(rules, &[skill]);
            let opened =
                rules.skills.ids().filter(|&id| rules.skills[id].needs == Some(skill) && self.hero.grade(skill) == 0);
            let with_opened = opened.map(|opened| self.learning_gain(rules, &[skill, opened])).fold(gain, f64::max);
            gain + OPENED_SKILL_SHARE * (with_opened - gain)
        })
    }

    pub(super) fn spell_gain(&self, rules: &PublicRules, spell: AnySpell) -> f64 {
        let AnySpell::Battle(id) = spell else {
            let Prospects { day_worth, magic_factor, .. } = self.expected.prospects;
            return magic_factor * day_worth * DAYS_PER_MAP_SPELL_LEVEL * f64::from(rules.rank(spell).level);
        };
        *self.spell_gains[id.index()].get_or_init(|| {
            let mut hero = self.hero.clone();
            hero.spells.push(spell);
            self.gain_as(rules, &hero)
        })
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
        let mut outlook = self.expected.clone();
        for _ in 0..rules.attributes.points {
            let pairs = Bonus::BASIC.iter().flat_map(|&from| Bonus::BASIC.iter().map(move |&to| [from, to]));
            let changes = pairs.filter(|[from, to]| from != to).flat_map(|[from, to]| {
                let most = (attributes[from] - 1).min(rules.attributes.most - attributes[to]).min(LARGEST_LOT);
                (1..=most).map(move |lot| {
                    let mut change = Bonuses::of(to, lot);
                    change[from] = -lot;
                    change
                })
            });
            let gains = changes.map(|change| (change, outlook.gain(rules, &change)));
            let Some(change) = super::best_of(gains.filter(|&(_, gain)| gain > 0.0)) else { break };
            attributes += &change;
            outlook.add(rules, &change);
        }
        attributes
    }
}
