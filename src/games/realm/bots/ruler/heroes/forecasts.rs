//! The losses that a hero expects from a fight. Each forecast is reused while the armies stay much the same.

use std::collections::BTreeMap;

use super::values::HeroValues;
use crate::core::game::Dice;
use crate::games::realm::engine::calendar::week_of;
use crate::games::realm::engine::heroes::{Army, HeroNumber};
use crate::games::realm::engine::map::CellId;
use crate::games::realm::engine::objects::Site;

/// Of keepers that only a fight would show, the strongest of this many draws is expected.
const BLIND_DRAWS: usize = 4;
/// An army that is this many times stronger needs no forecast, and expects to lose this share of its foe's worth.
const WALKOVER_RATIO: i64 = 6;
const WALKOVER_LOSS_PERCENT: i64 = 10;
/// A forecast is made anew when the army has grown past this share of what it was.
const MOST_ARMY_PER_MILLE: i64 = 1125;
/// A forecast of a win is made anew when the army has shrunk below this share.
const LEAST_ARMY_PER_MILLE: i64 = 950;
/// Unless the army is more than this many times stronger, a win also turns on the day's wounds and mana.
const CLOSE_FIGHT_RATIO: i64 = 2;

/// An army that must be beaten: one that holds a cell, or the keepers inside the site on it.
#[derive(Clone, Copy)]
pub(super) struct Defender {
    cell: CellId,
    is_inside: bool,
    pub(super) worth: i64,
}

impl Defender {
    pub(super) fn guard(cell: CellId, worth: i64) -> Self {
        Self { cell, is_inside: false, worth }
    }

    pub(super) fn keepers(cell: CellId, worth: i64) -> Self {
        Self { cell, is_inside: true, worth }
    }
}

/// The worth of the keepers that the lord has counted, or else the average for the site's kind.
pub(super) fn expected_keepers_worth(values: &HeroValues<'_>, site: &Site) -> i64 {
    let HeroValues { view, rules, .. } = *values;
    if let Some(keepers) = view.keepers(site) {
        return keepers.worth(rules);
    }
    let script = view.script(site);
    let mut worth = 0;
    let weeks_of_growth = site.object(rules).map_or(0, |object| object.keeper_rules.weeks);
    if weeks_of_growth > 0 {
        let weekly_worth = |unit| rules.creature(unit).wild_growth * rules.battle[unit].price;
        worth += weeks_of_growth * script.recruits().map(weekly_worth).max().unwrap_or(0);
    }
    if script.has_keepers() {
        worth += script.keepers_worth(rules);
    }
    worth
}

/// The keepers that the lord has counted, or else some that are drawn as the site's own were.
fn guess_keepers(values: &HeroValues<'_>, site: &Site, dice: &mut Dice) -> Army {
    let HeroValues { view, rules, .. } = *values;
    if let Some(keepers) = view.keepers(site) {
        return keepers.clone();
    }
    let keeper_rules = site.object(rules).map(|object| object.keeper_rules).unwrap_or_default();
    let draws = if keeper_rules.is_blind { BLIND_DRAWS } else { 1 };
    let guesses = (0..draws).map(|_| view.script(site).roll(rules, dice).keepers(rules, keeper_rules, dice));
    guesses.max_by_key(|army| army.worth(rules)).unwrap_or_default()
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct ForecastKey {
    hero: HeroNumber,
    cell: CellId,
    is_inside: bool,
}

impl ForecastKey {
    fn of(values: &HeroValues<'_>, defender: Defender) -> Self {
        Self { hero: values.hero.number, cell: defender.cell, is_inside: defender.is_inside }
    }
}

struct CachedForecast {
    day: u32,
    army_worth: i64,
    defender_worth: i64,
    /// `None` if the fight was lost.
    losses: Option<i64>,
}

impl CachedForecast {
    fn still_holds(&self, values: &HeroValues<'_>, defender: Defender) -> bool {
        let today = values.view.day();
        let has_grown = 1000 * values.army_worth > MOST_ARMY_PER_MILLE * self.army_worth;
        if self.defender_worth != defender.worth || week_of(self.day) != week_of(today) || has_grown {
            return false;
        }
        if self.losses.is_none() {
            return true;
        }
        let has_shrunk = 1000 * values.army_worth < LEAST_ARMY_PER_MILLE * self.army_worth;
        let is_close = CLOSE_FIGHT_RATIO * defender.worth >= values.army_worth;
        !has_shrunk && (self.day == today || !is_close)
    }
}

/// What can be said of a fight without playing it.
enum KnownOutcome {
    Won { losses: i64 },
    Lost,
    Unknown,
}

#[derive(Default)]
pub(super) struct ForecastCache {
    forecasts: BTreeMap<ForecastKey, CachedForecast>,
}

impl ForecastCache {
    fn known_outcome(&self, values: &HeroValues<'_>, defender: Defender) -> KnownOutcome {
        if defender.worth > values.strength {
            return KnownOutcome::Lost;
        }
        if defender.worth <= values.army_worth / WALKOVER_RATIO {
            return KnownOutcome::Won { losses: defender.worth * WALKOVER_LOSS_PERCENT / 100 };
        }
        match self.forecasts.get(&ForecastKey::of(values, defender)) {
            Some(cached) if cached.still_holds(values, defender) => {
                cached.losses.map_or(KnownOutcome::Lost, |losses| KnownOutcome::Won { losses })
            }
            _ => KnownOutcome::Unknown,
        }
    }

    /// The least that [`Self::losses`] could say, without a new forecast.
    pub(super) fn least_losses(&self, values: &HeroValues<'_>, defender: Defender) -> Option<i64> {
        match self.known_outcome(values, defender) {
            KnownOutcome::Won { losses } => Some(losses),
            KnownOutcome::Lost => None,
            KnownOutcome::Unknown => Some(0),
        }
    }

    /// In gold, or `None` if the fight is not won.
    pub(super) fn losses(&mut self, values: &HeroValues<'_>, defender: Defender, dice: &mut Dice) -> Option<i64> {
        match self.known_outcome(values, defender) {
            KnownOutcome::Won { losses } => Some(losses),
            KnownOutcome::Lost => None,
            KnownOutcome::Unknown => self.play_forecast(values, defender, dice),
        }
    }

    fn play_forecast(&mut self, values: &HeroValues<'_>, defender: Defender, dice: &mut Dice) -> Option<i64> {
        let view = values.view;
        let forecast = match view.site(defender.cell) {
            Some(site) if defender.is_inside => {
                let keepers = guess_keepers(values, site, dice);
                view.forecast_inside(values.hero_index, defender.cell, &keepers, dice.seed(), None)
            }
            _ => view.forecast(values.hero_index, defender.cell, dice.seed(), None),
        };
        let losses = forecast.filter(|forecast| forecast.is_won).map(|forecast| forecast.losses);
        let cached =
            CachedForecast { day: view.day(), army_worth: values.army_worth, defender_worth: defender.worth, losses };
        self.forecasts.insert(ForecastKey::of(values, defender), cached);
        losses
    }
}
