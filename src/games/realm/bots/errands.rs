//! What a greedy ruler's hero does where it stands: business with a site, its pack, spells and digging.

use super::needs::Needs;
use super::prizes::Appraiser;
use super::trials::Trials;
use super::valuation::Valuation;
use crate::core::game::Dice;
use crate::games::realm::engine::map::{CellId, Spot};
use crate::games::realm::engine::objects::Offer;
use crate::games::realm::engine::rules::MapSpellId;
use crate::games::realm::engine::rules::script::Effect;
use crate::games::realm::engine::rules::simulation::SupportEffect;
use crate::games::realm::engine::simulation::TargetRef;
use crate::games::realm::engine::{Command, View};

/// It digs when its clues leave no more cells than this.
const MOST_HOLES: usize = 6;

fn here(needs: &Needs<'_>) -> Option<Spot> {
    Some(needs.view.grid().spot(needs.hero.cell))
}

/// A fight with the keepers, an offer or a deal, if one pays.
pub(super) fn business(appraiser: &Appraiser<'_>, trials: &mut Trials, dice: &mut Dice) -> Option<Command> {
    let (needs, view, hero) = (appraiser.needs, appraiser.needs.view, appraiser.needs.hero);
    let site = view.site(hero.cell).filter(|site| site.kind.is_some() && needs.style.visits(needs.rules, site))?;
    if let [(Offer::Fight, refusal)] = &view.offers(hero, site)[..] {
        let prize = appraiser.prize(hero.cell).filter(|prize| refusal.is_none() && prize.keepers > 0)?;
        return (appraiser.judged(prize, trials, dice) > 0).then_some(Command::Choose(1, here(needs)));
    }
    let valuation = Valuation::new(needs, site);
    let offer = valuation.best_offer().filter(|offer| offer.1 >= 0);
    offer.map(|offer| Command::Choose(offer.0, here(needs))).or_else(|| {
        let deals = view.trades(hero).into_iter().flat_map(|trade| valuation.bargains(trade));
        let commands = deals.map(|(deal, gain)| (Command::Deal(deal, here(needs)), gain));
        commands.filter(|deal| view.accepts(deal.0)).max_by_key(|deal| deal.1).map(|deal| deal.0)
    })
}

/// Drops the least useful artifact if it is more of a burden than a help, or to keep room for a better.
pub(super) fn lighten(needs: &Needs<'_>) -> Option<Command> {
    let (rules, hero) = (needs.rules, needs.hero);
    let is_laden = needs.figures.weight > needs.figures.load(rules) || !hero.has_room(rules);
    let pack = hero.pack.iter().filter(|&&id| is_laden && rules.artifacts[id].builds.is_none());
    let (worth, least) = pack.map(|&id| (needs.carried(id), id)).min()?;
    let command = if rules.artifacts[least].teaches == Default::default() { Command::Drop } else { Command::Use };
    (worth < 0 || !hero.has_room(rules)).then(|| command(least, here(needs)))
}

/// The spells that the hero has the mana for. The champion keeps half of its own for battle.
fn map_spells<'n>(needs: &'n Needs<'_>) -> impl Iterator<Item = (MapSpellId, &'n [Effect])> {
    let full = needs.figures.full_mana(needs.rules);
    let spare = full - needs.hero.mana_spent - if needs.is_champion { full / 2 } else { 0 };
    let affordable = needs.view.map_spells(needs.hero).into_iter().filter(move |map_spell| map_spell.1 <= spare);
    affordable.map(|(map_spell, _)| (map_spell, &needs.rules.map_spells[map_spell].script.effects[..]))
}

pub(super) fn boat_spell(needs: &Needs<'_>) -> Option<MapSpellId> {
    map_spells(needs).find(|map_spell| map_spell.1.contains(&Effect::Boat)).map(|map_spell| map_spell.0)
}

/// Gets a boat where the hero stands, from the site there or by a spell.
pub(super) fn launch(needs: &Needs<'_>) -> Option<Command> {
    let offers = needs.view.site(needs.hero.cell).map(|site| needs.view.offers(needs.hero, site)).unwrap_or_default();
    let is_boat =
        |offer: &(Offer<'_>, _)| matches!(offer, (Offer::Take(script), None) if script.effects.contains(&Effect::Boat));
    (offers.iter().position(is_boat).map(|place| Command::Choose(place as u32 + 1, here(needs))))
        .or_else(|| boat_spell(needs).map(|map_spell| Command::CastOnMap(map_spell, here(needs))))
        .filter(|&command| needs.view.accepts(command))
}

/// A spell that helps a hero who sets out for a cell.
pub(super) fn cast(needs: &Needs<'_>, goal: CellId) -> Option<Command> {
    let (view, grid, hero) = (needs.view, needs.view.grid(), needs.hero);
    let (from, to) = (grid.spot(hero.cell), grid.spot(goal));
    let is_far =
        from.level != to.level || i64::from(from.distance(to)) * needs.rules.travel.native_cost > hero.movement;
    let helps = |effect: &Effect| match *effect {
        Effect::Movement(points) => is_far && points > 0,
        Effect::Recalls => is_far && goal == view.castle().cell,
        Effect::Blesses(..) => !is_far && view.site(goal).is_some_and(|site| site.is_defended_against(view.side())),
        Effect::Reveals { radius, around: None } => {
            grid.disc(hero.cell, radius).any(|row| view.lord().fog.hides_any(&row))
        }
        // What lies elsewhere does not move, so one look a week is plenty.
        Effect::Reveals { .. } => view.day() % 7 == 1 && !needs.is_champion,
        Effect::Shrouds(_) => view.rivals().any(|(rival, _)| rival.army.worth(needs.rules) > needs.army),
        _ => false,
    };
    let useful = map_spells(needs).filter(|map_spell| map_spell.1.iter().any(helps));
    useful.map(|map_spell| Command::CastOnMap(map_spell.0, here(needs))).find(|&command| view.accepts(command))
}

/// A scout heals or shields a member of a party that has set out, if none of the spell is wasted on it.
pub(super) fn bless(needs: &Needs<'_>) -> Option<Command> {
    let view = needs.view;
    let hunts = view.bounties().filter(|_| needs.style.posts_bounties);
    let under_way = hunts.filter(|bounty| bounty.rally.is_some_and(|rally| rally.has_set_out));
    let mut fighters = under_way.flat_map(|bounty| &bounty.takers).filter_map(|&id| view.adventurer(id)).peekable();
    fighters.peek().filter(|_| !needs.is_champion)?;
    let boons: Vec<_> = map_spells(needs)
        .filter_map(|(map_spell, _)| Some((map_spell, needs.rules.map_spells[map_spell].support?)))
        .collect();
    fighters.find_map(|fighter| {
        let helps = |boon: SupportEffect| {
            (boon.heals > 0 && fighter.health + boon.heals <= fighter.stats.health)
                || (boon.shields > 0 && fighter.shield == 0)
        };
        let casts = boons.iter().filter(|boon| helps(boon.1));
        casts
            .map(|boon| Command::CastOnAdventurer(boon.0, TargetRef::On(fighter.id), here(needs)))
            .find(|&cast| view.accepts(cast))
    })
}

/// The cells that the lord's clues point to, once they are few, less those that it has dug.
pub(super) fn holes(view: View<'_>, dug: &[CellId]) -> Vec<CellId> {
    let Some([first, last]) = view.lord().discoveries.dig_area.filter(|_| !view.lord().discoveries.has_dug_there)
    else {
        return Vec::new();
    };
    if usize::from(last.x - first.x + 1) * usize::from(last.y - first.y + 1) > MOST_HOLES {
        return Vec::new();
    }
    let spots = (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| Spot { x, y, ..first }));
    let is_open = |&cell: &CellId| {
        !dug.contains(&cell) && view.site(cell).is_none() && !view.rules().is_water(view.lord().fog[cell])
    };
    spots.map(|spot| view.grid().cell_at(spot)).filter(is_open).collect()
}
