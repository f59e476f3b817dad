//! When a hero casts its adventure spells.

use super::values::HeroValues;
use crate::games::realm::engine::Command;
use crate::games::realm::engine::calendar::DAYS_IN_A_WEEK;
use crate::games::realm::engine::map::CellId;
use crate::games::realm::engine::rules::MapSpellId;
use crate::games::realm::engine::rules::script::ScriptEffect;
use crate::games::realm::engine::rules::simulation::SupportEffect;
use crate::games::realm::engine::simulation::{TargetRef, Walker};

fn affordable_spells(values: &HeroValues<'_>) -> impl Iterator<Item = MapSpellId> + use<> {
    let spare_mana = values.advisor.spare_mana(values);
    let may_cast = !values.settings.magic.is_barred();
    let spells = values.view.map_spells(values.hero).into_iter();
    spells.filter(move |&(_, mana)| may_cast && mana <= spare_mana).map(|(spell, _)| spell)
}

pub(super) fn boat_spell(values: &HeroValues<'_>) -> Option<MapSpellId> {
    affordable_spells(values).find(|&spell| values.rules.map_spells[spell].script.effects.contains(&ScriptEffect::Boat))
}

/// A spell that helps a hero who sets out for a goal.
pub(super) fn cast_before_travel(values: &HeroValues<'_>, goal: CellId) -> Option<Command> {
    let HeroValues { view, rules, hero, .. } = *values;
    let grid = view.grid();
    let from = grid.spot(hero.cell);
    let to = grid.spot(goal);
    let is_far = from.level != to.level || i64::from(from.distance(to)) * rules.travel.native_cost > hero.movement;
    let helps = |effect: &ScriptEffect| match *effect {
        ScriptEffect::Movement(points) => is_far && points > 0,
        ScriptEffect::Recalls => is_far && goal == view.castle().cell,
        ScriptEffect::Blesses(..) => {
            !is_far && view.site(goal).is_some_and(|site| site.is_defended_against(view.side()))
        }
        ScriptEffect::Reveals { radius, around: None } => {
            let rows = grid.disc(hero.cell, radius).filter(|row| view.lord().fog.hides_any(row));
            let hidden = rows.flatten().filter(|&cell| !view.is_explored(cell));
            hidden.take(values.temperament.least_cells_to_reveal).count() == values.temperament.least_cells_to_reveal
        }
        // The land around other objects does not change, so one look a week is plenty.
        ScriptEffect::Reveals { .. } => view.day() % DAYS_IN_A_WEEK == 1 && !values.is_main_hero,
        ScriptEffect::Shrouds(_) => view.rivals().any(|(rival, _)| rival.army.worth(rules) > values.army_worth),
        _ => false,
    };
    affordable_spells(values)
        .filter(|&spell| rules.map_spells[spell].script.effects.iter().any(helps))
        .find_map(|spell| values.if_legal(Command::CastOnMap(spell, values.hero_spot())))
}

/// A scout heals or shields a member of a party that has set out.
pub(super) fn support_adventurer(values: &HeroValues<'_>) -> Option<Command> {
    if values.is_main_hero || values.settings.bounties.is_barred() {
        return None;
    }
    let view = values.view;
    let expeditions = view.bounties().filter(|bounty| bounty.rally.is_some_and(|rally| rally.has_set_out));
    let mut members = expeditions.flat_map(|bounty| &bounty.takers).filter_map(|&id| view.adventurer(id)).peekable();
    // Mostly there is no party, and then the spells need not be listed.
    members.peek()?;
    let spells: Vec<MapSpellId> = affordable_spells(values).collect();
    for member in members {
        for &spell in &spells {
            let cast = Command::CastOnAdventurer(spell, TargetRef::On(member.id), values.hero_spot());
            let support = values.rules.map_spells[spell].support;
            if support.is_some_and(|support| has_full_effect(support, member)) && view.accepts(cast) {
                return Some(cast);
            }
        }
    }
    None
}

fn has_full_effect(support: SupportEffect, adventurer: &Walker) -> bool {
    (support.heals > 0 && adventurer.health + support.heals <= adventurer.stats.health)
        || (support.shields > 0 && adventurer.shield == 0)
}
