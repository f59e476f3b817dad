//! Fights played in a ruler's imagination, and remembered while the odds stay much the same.

use std::collections::BTreeMap;

use super::needs::Needs;
use crate::core::game::Dice;
use crate::games::realm::engine::calendar::week_of;
use crate::games::realm::engine::heroes::{Army, HeroNumber};
use crate::games::realm::engine::map::CellId;
use crate::games::realm::engine::objects::Site;
use crate::games::realm::engine::rules::script::Effect;

/// Of keepers that only a fight would show, it expects the worst of so many draws.
const BLIND_DRAWS: usize = 4;

/// Those who hold a cell, or keep the site on it.
#[derive(Clone, Copy)]
pub(super) struct Foe {
    pub(super) cell: CellId,
    pub(super) is_inside: bool,
    pub(super) worth: i64,
}

#[derive(Clone, Copy)]
struct Trial {
    day: u32,
    army: i64,
    foe: i64,
    /// `None` if it was lost.
    losses: Option<i64>,
}

/// By the hero's number, the cell, and whether the foe is inside.
#[derive(Default)]
pub(super) struct Trials(BTreeMap<(HeroNumber, CellId, bool), Trial>);

impl Foe {
    /// Those that the lord has counted, or else the average of the site's kind.
    pub(super) fn keepers(needs: &Needs<'_>, site: &Site) -> Self {
        let (view, rules) = (needs.view, needs.rules);
        let worth = view.keepers(site).map_or_else(
            || {
                let (script, weeks) = (view.script(site), site.object(rules).map_or(0, |object| object.keeping.weeks));
                let growth = |unit| rules.creature(unit).wild_growth * rules.battle[unit].price;
                let dwellers = if weeks > 0 { weeks * script.recruits().map(growth).max().unwrap_or(0) } else { 0 };
                let is_kept = script.has(&|effect| matches!(effect, Effect::Keepers(_)));
                dwellers + if is_kept { script.keepers_worth(rules) } else { 0 }
            },
            |keepers| keepers.worth(rules),
        );
        Self { cell: site.cell, is_inside: true, worth }
    }
}

fn imagined(needs: &Needs<'_>, site: &Site, dice: &mut Dice) -> Army {
    let (view, rules) = (needs.view, needs.rules);
    let keeping = site.object(rules).map(|object| object.keeping).unwrap_or_default();
    let draws = (0..if keeping.is_blind { BLIND_DRAWS } else { 1 })
        .map(|_| view.script(site).roll(rules, dice).keepers(rules, keeping, dice));
    view.keepers(site).cloned().or_else(|| draws.max_by_key(|army| army.worth(rules))).unwrap_or_default()
}

impl Trials {
    fn recall(&self, needs: &Needs<'_>, foe: Foe) -> Option<Trial> {
        let (day, army) = (needs.view.day(), needs.army);
        let holds = |trial: &Trial| match trial.losses {
            _ if trial.foe != foe.worth || week_of(trial.day) != week_of(day) || 8 * army > 9 * trial.army => false,
            // A close fight also turns on the day's wounds and mana.
            Some(_) => 20 * army >= 19 * trial.army && (trial.day == day || 2 * foe.worth < army),
            None => true,
        };
        self.0.get(&(needs.hero.number, foe.cell, foe.is_inside)).copied().filter(holds)
    }

    /// Without a new trial: the least that it expects to lose, or `None` if the fight is hopeless.
    pub(super) fn least_losses(&self, needs: &Needs<'_>, foe: Foe) -> Option<i64> {
        match foe.worth {
            worth if worth > needs.army => None,
            worth if worth <= needs.army / 6 => Some(worth / 10),
            _ => self.recall(needs, foe).map_or(Some(0), |trial| trial.losses),
        }
    }

    /// In gold, or `None` if the fight is not won.
    pub(super) fn losses(&mut self, needs: &Needs<'_>, foe: Foe, dice: &mut Dice) -> Option<i64> {
        if foe.worth > needs.army || foe.worth <= needs.army / 6 || self.recall(needs, foe).is_some() {
            return self.least_losses(needs, foe);
        }
        let view = needs.view;
        let forecast = match view.site(foe.cell).filter(|_| foe.is_inside) {
            Some(site) => view.forecast_inside(needs.index, foe.cell, &imagined(needs, site, dice), dice.seed()),
            None => view.forecast(needs.index, foe.cell, dice.seed()),
        };
        let losses = forecast.filter(|forecast| forecast.is_won).map(|forecast| forecast.losses);
        let trial = Trial { day: view.day(), army: needs.army, foe: foe.worth, losses };
        self.0.insert((needs.hero.number, foe.cell, foe.is_inside), trial);
        losses
    }
}
