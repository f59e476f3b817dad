//! The simulation's part of `Look X Y`: the buildings, walkers and bounties on one cell.

use super::bounty_text::{offer_text, progress_text};
use super::walkers::{name_and_owner, status_text, walker_card};
use crate::core::game::Side;
use crate::core::prose::{paragraph, sentence};
use crate::games::realm::engine::View;
use crate::games::realm::engine::map::CellId;
use crate::games::realm::engine::rules::Resources;
use crate::games::realm::engine::rules::simulation::BountyKind;
use crate::games::realm::engine::simulation::{Bounty, Building, Walker};
use crate::games::realm::ui::screens::layout::item;
use crate::games::realm::ui::screens::wording::owner_suffix;

pub(crate) fn simulation_at(view: View<'_>, cell: CellId) -> String {
    let mut text = String::new();
    for side in Side::BOTH {
        for (_, building) in view.buildings(side).filter(|&(at, _)| at == cell) {
            if let Some(description) = building_text(view, cell, side, building) {
                text += &paragraph(&description);
            }
        }
    }
    text += &walkers_at(view, cell);
    for description in view.bounties().filter_map(|bounty| bounty_text(view, cell, bounty)) {
        text += &paragraph(&description);
    }
    text
}

/// `None` for a castle or a holding, which is described as a site.
fn building_text(view: View<'_>, cell: CellId, owner: Side, building: Building) -> Option<String> {
    let name = format!("{}{}.", building.name(), owner_suffix(view, Some(owner)));
    match building {
        Building::Castle | Building::Holding => None,
        _ if owner != view.side() => Some(name),
        Building::Village => Some(format!("{name} {}", village_text(view, cell)?)),
        Building::TradingPost => Some(format!("{name} Your exports are paid for when the caravan brings them here.")),
        Building::Tavern => Some(format!("{name} Your adventurers rest and shop here.")),
    }
}

fn village_text(view: View<'_>, cell: CellId) -> Option<String> {
    let villages = &view.outposts().villages;
    let index = villages.iter().position(|village| village.cell == cell)?;
    let settlement = view.lord().economy.population.villages().get(index)?;
    let coffer = villages[index].coffer;
    let tax = if coffer == Resources::default() { "No tax".into() } else { format!("A tax of {}", coffer.text()) };
    Some(format!("{} people, wealth {}%. {tax} waits for the collector.", settlement.people, settlement.wealth))
}

fn walkers_at(view: View<'_>, cell: CellId) -> String {
    let walkers: Vec<&Walker> = view.walkers().filter(|walker| walker.cell == cell).collect();
    match walkers[..] {
        [] => String::new(),
        [only] if view.site(cell).is_none() => walker_card(view, only),
        // A line for each of the castle's many guests would push the castle itself off the screen.
        _ if cell == view.castle().cell => {
            let names: Vec<String> = walkers.iter().map(|walker| walker.label().name(view.rules())).collect();
            paragraph(&format!("Here: {}.", names.join(", ")))
        }
        _ => {
            let line = |walker: &Walker| format!("{}: {}", name_and_owner(view, walker), status_text(view, walker));
            walkers.iter().map(|walker| item(&line(walker))).collect()
        }
    }
}

/// `None` unless the cell has the bounty's flag or its rally, or lies in the area that it warns of.
fn bounty_text(view: View<'_>, cell: CellId, bounty: &Bounty) -> Option<String> {
    let spot = view.grid().spot(cell);
    let number = bounty.number;
    let progress = sentence(&progress_text(view, bounty));
    let is_in_radius =
        spot.level == 0 && i64::from(spot.distance(bounty.at)) <= view.rules().simulation.warning_radius();
    if bounty.at == spot {
        Some(format!("The flag of bounty {number}: {}. {progress}", offer_text(view, bounty)))
    } else if bounty.kind == BountyKind::Warning && is_in_radius {
        Some(format!("It lies in the area of your Warning, bounty {number}."))
    } else if bounty.gathering_rally().is_some_and(|rally| rally.cell == cell) {
        Some(format!("The rally of bounty {number}. {progress}"))
    } else {
        None
    }
}
