//! The tax and the setting of the Source, each chosen by playing the engine's own rules forward.

use super::horizon::Horizon;
use crate::games::realm::engine::View;
use crate::games::realm::engine::economy::{ManaSource, Population};
use crate::games::realm::engine::heroes::rest::rest_heroes;
use crate::games::realm::engine::rules::PublicRules;

/// A wider range of tax rates is tried in steps.
const MOST_TAX_RATES: i64 = 36;
/// The settings of the Source that are tried each evening.
const MOST_SOURCE_SETTINGS: i64 = 8;
/// The rates of all weeks are improved one at a time, this many times over.
const TAX_PASSES: usize = 2;
/// Mana in the Source, against mana that a hero has.
const STORED_MANA_SHARE: f64 = 0.55;

/// Both ends, and numbers between them at equal steps.
fn spread(least: i64, most: i64, count: i64) -> impl Iterator<Item = i64> + Clone {
    let step = ((most - least + count - 2) / (count - 1)).max(1);
    (least..most).step_by(step as usize).chain([most])
}

/// The rate of the next payday, in the series of rates that brings the most while the game lasts.
pub(super) fn best_tax(rules: &PublicRules, population: &Population, horizon: &Horizon, interest: f64) -> i64 {
    let mut coin_worths = horizon.payday_chances();
    let mut discount = 1.0;
    for coin_worth in &mut coin_worths {
        *coin_worth *= discount;
        discount /= 1.0 + interest;
    }
    let takings = |rates: &[i64]| {
        let mut population = population.clone();
        let mut total = 0.0;
        for (&rate, coin_worth) in rates.iter().zip(&coin_worths) {
            population.tax = rate;
            total += coin_worth * population.tax_at(rate) as f64;
            population.bear_tax(rules);
        }
        total
    };
    let people = &rules.people;
    // The even steps may pass over the highest rate that does no harm.
    let harmless_rates = [people.usual_tax, people.bearable_tax.clamp(people.least_tax, people.most_tax)];
    let tried_rates = spread(people.least_tax, people.most_tax, MOST_TAX_RATES).chain(harmless_rates);
    let mut rates = vec![rules.people.usual_tax; coin_worths.len()];
    for week in (0..TAX_PASSES).flat_map(|_| (0..coin_worths.len()).rev()) {
        let tried = tried_rates.clone().map(|rate| {
            rates[week] = rate;
            (rate, takings(&rates))
        });
        rates[week] = super::best_of(tried).unwrap_or(rules.people.usual_tax);
    }
    rates.first().copied().unwrap_or(population.tax)
}

fn source_settings(view: View<'_>) -> impl Iterator<Item = ManaSource> {
    let magic = &view.rules().magic;
    let source = view.lord().economy.source;
    let settings = spread(magic.source_least_percent, magic.source_most_percent, MOST_SOURCE_SETTINGS);
    settings.map(move |percent| ManaSource { percent, ..source })
}

/// A setting in the middle of the range, for guessing what the Source will give.
pub(super) fn usual_source(view: View<'_>) -> ManaSource {
    let settings: Vec<ManaSource> = source_settings(view).collect();
    settings[(settings.len() - 1) / 2]
}

/// The setting that leaves the heroes and the Source with the most mana in the morning.
pub(super) fn best_source(view: View<'_>) -> i64 {
    let rules = view.rules();
    let heroes = view.lord().heroes;
    if heroes.iter().all(|hero| hero.mana_spent <= 0) {
        return rules.magic.source_least_percent;
    }
    let tried = source_settings(view).map(|mut source| {
        let mut heroes = heroes.clone();
        source.refill(rules);
        rest_heroes(rules, &mut heroes, view.castle().cell, &mut source);
        source.spill(rules);
        let missing: i64 = heroes.iter().map(|hero| hero.mana_spent).sum();
        (source.percent, STORED_MANA_SHARE * source.store as f64 - missing as f64)
    });
    super::best_of(tried).unwrap_or(rules.magic.source_least_percent)
}
