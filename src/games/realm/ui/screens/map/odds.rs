//! How a hero's attack would go, judged by a few trial battles under a person's `Auto`.

use crate::games::realm::auto_tactics::persons_stand_in;
use crate::games::realm::engine::View;
use crate::games::realm::engine::fights::Forecast;
use crate::games::realm::engine::heroes::{Army, Hero, HeroIndex};
use crate::games::realm::engine::map::CellId;
use crate::games::realm::engine::objects::Site;

/// The trial battles for one attack.
pub(super) const TRIALS: u64 = 5;

#[derive(Clone, Copy)]
pub(crate) struct AttackOdds {
    /// Out of [`TRIALS`].
    pub(super) wins: u64,
    /// In gold.
    pub(super) mean_losses: i64,
}

/// The armies that an attack on a cell would meet.
pub(super) fn defenders(view: View<'_>, cell: CellId) -> Vec<&Army> {
    let mut armies = Vec::new();
    if let Some((rival, _)) = view.rivals().find(|(rival, _)| rival.cell == cell) {
        armies.push(&rival.army);
    }
    if let Some(site) = view.site(cell)
        && site.owner != Some(view.side())
    {
        armies.push(&site.guard);
    }
    armies.retain(|army| !army.is_empty());
    armies
}

pub(super) fn odds_against_defenders(view: View<'_>, hero: &Hero, cell: CellId) -> Option<AttackOdds> {
    run_trials(view, hero, |index, seed| view.forecast(index, cell, seed, Some(persons_stand_in())))
}

/// `None` unless the lord has counted the keepers.
pub(crate) fn odds_against_keepers(view: View<'_>, hero: &Hero, site: &Site) -> Option<AttackOdds> {
    let keepers = view.keepers(site).filter(|keepers| !keepers.is_empty())?;
    run_trials(view, hero, |index, seed| {
        view.forecast_inside(index, site.cell, keepers, seed, Some(persons_stand_in()))
    })
}

/// `None` for a hero without troops.
fn run_trials(
    view: View<'_>,
    hero: &Hero,
    forecast: impl Fn(HeroIndex, u64) -> Option<Forecast>,
) -> Option<AttackOdds> {
    if hero.army.is_empty() {
        return None;
    }
    let index = view.lord().heroes.index_on(hero.cell)?;
    let mut wins = 0;
    let mut losses = 0;
    for seed in 0..TRIALS {
        let trial = forecast(index, seed)?;
        if trial.is_won {
            wins += 1;
        }
        losses += trial.losses;
    }
    Some(AttackOdds { wins, mean_losses: losses / TRIALS as i64 })
}

pub(crate) fn odds_text(odds: Option<AttackOdds>) -> String {
    match odds {
        Some(AttackOdds { wins: TRIALS, mean_losses: 0 }) => "safe".into(),
        Some(AttackOdds { wins: TRIALS, mean_losses }) => format!("win, -{mean_losses} gold"),
        Some(AttackOdds { wins: 1.., .. }) => "risky".into(),
        _ => "too strong".into(),
    }
}
