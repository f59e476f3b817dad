//! What passes between a hero and an object, in sentences. `lord` is the name of the hero's player.

use crate::core::prose::counted;
use crate::games::battle::engine::UnitId;
use crate::games::realm::engine::event::{Gain, VisitResult};
use crate::games::realm::engine::map::Spot;
use crate::games::realm::engine::rules::script::ScriptEffect;
use crate::games::realm::engine::rules::{COLOURS, ObjectId, PublicRules, Revisit};
use crate::games::realm::ui::screens::objects::object_card::ground_text;
use crate::games::realm::ui::screens::wording::{area_text, troops_text};

pub(super) fn visit(rules: &PublicRules, lord: &str, kind: ObjectId, at: Spot, result: VisitResult) -> String {
    let object = &rules.objects[kind];
    let name = rules.objects.name(kind);
    if let Some(ground) = &object.ground
        && !object.can_be_visited()
    {
        return format!("{lord}'s hero enters the {name}: {}", ground_text(ground));
    }
    match result {
        VisitResult::Given if object.is_barrier => format!("The {name} at {at} lets {lord}'s hero through"),
        VisitResult::Denied if object.is_barrier => format!("The {name} at {at} turns {lord}'s hero away"),
        VisitResult::Given => format!("{lord} visits the {name} at {at}"),
        VisitResult::Offers => format!("{lord} visits the {name} at {at}, which makes an offer"),
        VisitResult::HasKeepers => format!("{lord} finds keepers in the {name} at {at}"),
        VisitResult::Denied => format!("The {name} at {at} has nothing for {lord}'s hero"),
        VisitResult::Spent => format!("{lord} finds the {name} at {at} spent"),
    }
}

/// For a use that no event followed. `None` where a player would not expect to be given anything.
pub(super) fn fruitless_use(rules: &PublicRules, kind: ObjectId) -> Option<String> {
    let object = &rules.objects[kind];
    let has_lasting_effect =
        object.script.has_effect(&|effect| matches!(effect, ScriptEffect::Yields(_) | ScriptEffect::Trades(_)));
    if object.revisit == Revisit::Always || object.is_barrier || has_lasting_effect {
        return None;
    }
    Some(format!("The {} gives nothing", rules.objects.name(kind)))
}

pub(super) fn claim(rules: &PublicRules, lord: &str, kind: ObjectId, at: Spot, last_owner: Option<&str>) -> String {
    let object = &rules.objects[kind];
    let mut sentence = format!("{lord} takes the {} at {at}", rules.objects.name(kind));
    if let Some(last_owner) = last_owner {
        sentence += &format!(" from {last_owner}");
    }
    let bonuses = object.grants.text();
    if let Some(yields) = object.yields() {
        sentence += &format!(": {} a day", yields.text());
    } else if !bonuses.is_empty() {
        sentence += &format!(": {bonuses}");
    }
    sentence
}

pub(super) fn passage(lord: &str, from: Spot, to: Option<Spot>) -> String {
    match to {
        None => format!("The way on from {from} is barred at its far end"),
        Some(to) if to.x == from.x && to.y == from.y => {
            let direction = if from.level == 0 { "down" } else { "up" };
            format!("{lord}'s hero goes {direction} through the gate at {from}")
        }
        Some(to) => format!("{lord}'s hero is carried from {from} to {to}"),
    }
}

pub(super) fn gain(rules: &PublicRules, lord: &str, gain: Gain) -> String {
    let troops = |count: u32, unit: UnitId| troops_text(rules, count, unit);
    match gain {
        Gain::Nothing => format!("{lord} finds nothing"),
        Gain::Troops { unit, count, is_kept: true } => format!("{lord}'s army gains {}", troops(count, unit)),
        Gain::Troops { unit, count, is_kept: false } => {
            format!("{lord}'s army has no room for {}", troops(count, unit))
        }
        Gain::Losses { unit, count } => format!("{lord} loses {}", troops(count, unit)),
        Gain::Upgrade { unit, count } => format!("{lord} has {} upgraded for nothing", troops(count, unit)),
        Gain::Machine(machine) => format!("{lord}'s hero gets the {}", rules.machines.name(machine)),
        Gain::Spell(spell) => format!("{lord}'s hero learns the spell {}", rules.spell_name(spell)),
        Gain::Mana(amount) => format!("{lord}'s hero gains {amount} mana"),
        Gain::Blessing { bonus, amount, until } => format!("{lord}'s hero has {} {}", bonus.text(amount), until.text()),
        Gain::Movement(points @ 1..) => format!("{lord}'s hero gains {points} movement today"),
        Gain::Movement(_) => format!("{lord}'s hero can go no further today"),
        Gain::Sight(0) => format!("{lord} sees nothing new"),
        Gain::Sight(cells) => format!("{lord}'s map gains {}", counted(cells, "cell")),
        Gain::Darkness => format!("Darkness hides the land around from {lord}'s enemy"),
        Gain::Report => format!("Thieves report to {lord}"),
        Gain::Clue(area) => format!("{lord} learns that something is buried {}", area_text(area)),
        Gain::Key(colour) => format!("{lord} gets the {} key", COLOURS[usize::from(colour)]),
        Gain::Message(index) => format!("It reads: \"{}\"", rules.messages[index as usize]),
        Gain::Hero(class) => format!("A freed {} joins {lord}", rules.battle[class].name),
        Gain::Boat(at) => format!("A boat awaits {lord} at {at}"),
    }
}
