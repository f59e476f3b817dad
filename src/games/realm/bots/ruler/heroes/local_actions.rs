//! What a hero does where it stands: using a site, lightening its pack, getting a boat, and digging.

use super::destinations::DestinationAppraiser;
use super::forecasts::ForecastCache;
use super::spells::boat_spell;
use super::trades::profitable_deals;
use super::values::HeroValues;
use super::visit_value::VisitPricer;
use crate::core::game::Dice;
use crate::games::realm::engine::map::{CellId, Spot};
use crate::games::realm::engine::objects::{Offer, Site};
use crate::games::realm::engine::rules::Bonuses;
use crate::games::realm::engine::rules::script::ScriptEffect;
use crate::games::realm::engine::{Command, View};

/// Heroes dig once the clues leave no more cells than this.
const MOST_CELLS_TO_DIG: usize = 6;

/// A fight with the keepers, an offer or a deal, if one pays.
pub(super) fn use_site(
    appraiser: &DestinationAppraiser<'_>,
    forecasts: &mut ForecastCache,
    dice: &mut Dice,
) -> Option<Command> {
    let values = appraiser.values;
    let HeroValues { view, rules, hero, .. } = *values;
    let site = view.site(hero.cell).filter(|site| !site.is_castle() && values.settings.visits(rules, site))?;
    if let [(Offer::Fight, refusal)] = &view.offers(hero, site)[..] {
        let destination = appraiser.destination(hero.cell)?;
        let pays =
            refusal.is_none() && destination.keepers_worth > 0 && appraiser.net_worth(destination, forecasts, dice) > 0;
        return pays.then_some(Command::Choose(1, values.hero_spot()));
    }
    match VisitPricer::new(values, site).best_offer() {
        Some(offer) if offer.worth >= 0 => Some(Command::Choose(offer.number, values.hero_spot())),
        _ => best_deal(values, site),
    }
}

fn best_deal(values: &HeroValues<'_>, site: &Site) -> Option<Command> {
    let view = values.view;
    let at = values.hero_spot();
    let deals = view.trades(values.hero).into_iter().flat_map(|trade| profitable_deals(values, site, trade));
    let best = deals.filter(|priced| view.accepts(Command::Deal(priced.deal, at))).max_by_key(|priced| priced.gain)?;
    Some(Command::Deal(best.deal, at))
}

/// Parts with the least useful artifact if it is more of a burden than a help, or to keep room for a better.
pub(super) fn lighten_pack(values: &HeroValues<'_>) -> Option<Command> {
    let HeroValues { rules, hero, .. } = *values;
    let is_overloaded = values.stats.weight > values.stats.carrying_capacity(rules);
    let is_full = !hero.has_pack_room(rules);
    if !is_overloaded && !is_full {
        return None;
    }
    let expendable = hero.pack.iter().filter(|&&id| rules.artifacts[id].builds.is_none());
    let (worth, least_useful) = expendable.map(|&id| (values.carried_artifact(id), id)).min()?;
    if worth >= 0 && !is_full {
        None
    } else if rules.artifacts[least_useful].teaches == Bonuses::default() {
        Some(Command::Drop(least_useful, values.hero_spot()))
    } else {
        Some(Command::Use(least_useful, values.hero_spot()))
    }
}

/// Gets a boat where the hero stands, from the site there or by a spell.
pub(super) fn launch_boat(values: &HeroValues<'_>) -> Option<Command> {
    let HeroValues { view, hero, .. } = *values;
    let offers = view.site(hero.cell).map(|site| view.offers(hero, site)).unwrap_or_default();
    let gives_boat = |offer: &(Offer<'_>, _)| matches!(offer, (Offer::Take(script), None) if script.effects.contains(&ScriptEffect::Boat));
    let command = match offers.iter().position(gives_boat) {
        Some(index) => Command::Choose(index as u32 + 1, values.hero_spot()),
        None => Command::CastOnMap(boat_spell(values)?, values.hero_spot()),
    };
    values.if_legal(command)
}

/// The cells that the lord's clues point to, once they are few, without those that are already dug.
pub(super) fn cells_to_dig(view: View<'_>, dug: &[CellId]) -> Vec<CellId> {
    let lord = view.lord();
    let Some([first, last]) = lord.discoveries.dig_area else { return Vec::new() };
    if lord.discoveries.has_dug_there {
        return Vec::new();
    }
    let area = usize::from(last.x - first.x + 1) * usize::from(last.y - first.y + 1);
    if area > MOST_CELLS_TO_DIG {
        return Vec::new();
    }
    let spots = (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| Spot { x, y, ..first }));
    let can_dig =
        |&cell: &CellId| !dug.contains(&cell) && view.site(cell).is_none() && !view.rules().is_water(lord.fog[cell]);
    spots.map(|spot| view.grid().cell_at(spot)).filter(can_dig).collect()
}
