//! What passes between a hero and an object, in sentences. `lord` is the name of the hero's player.

use crate::core::input::text::counted;
use crate::games::battle::engine::UnitId;
use crate::games::battle::ui::screens::narration::creatures;
use crate::games::realm::engine::event::{Gain, VisitResult};
use crate::games::realm::engine::map::Spot;
use crate::games::realm::engine::objects::Deal;
use crate::games::realm::engine::rules::script::Effect;
use crate::games::realm::engine::rules::{COLOURS, ObjectId, PublicRules, Revisit};
use crate::games::realm::ui::screens::notes::area_text;
use crate::games::realm::ui::screens::objects::object_card::ground_text;

pub(crate) fn visit(rules: &PublicRules, lord: &str, kind: ObjectId, at: Spot, visit_result: VisitResult) -> String {
    let (object, name) = (&rules.objects[kind], rules.objects.name(kind));
    match (visit_result, &object.ground) {
        (_, Some(ground)) if !object.can_be_visited() => {
            format!("{lord}'s hero enters the {name}: {}", ground_text(ground))
        }
        (VisitResult::Given, _) if object.is_barrier => format!("The {name} at {at} lets {lord}'s hero through"),
        (VisitResult::Denied, _) if object.is_barrier => format!("The {name} at {at} turns {lord}'s hero away"),
        (VisitResult::Given, _) => format!("{lord} visits the {name} at {at}"),
        (VisitResult::Offers, _) => format!("{lord} visits the {name} at {at}, which makes an offer"),
        (VisitResult::Kept, _) => format!("{lord} finds keepers in the {name} at {at}"),
        (VisitResult::Denied, _) => format!("The {name} at {at} has nothing for {lord}'s hero"),
        (VisitResult::Spent, _) => format!("{lord} finds the {name} at {at} spent"),
    }
}

/// For a use from which nothing followed. Most objects that are used up by it should have given something.
pub(crate) fn empty_use(rules: &PublicRules, kind: ObjectId) -> Option<String> {
    let object = &rules.objects[kind];
    let is_standing = object.script.has(&|effect| matches!(effect, Effect::Yields(_) | Effect::Trades(_)));
    (object.revisit != Revisit::Always && !object.is_barrier && !is_standing)
        .then(|| format!("The {} gives nothing", rules.objects.name(kind)))
}

pub(crate) fn passage(lord: &str, at: Spot, to: Option<Spot>) -> String {
    match to {
        None => format!("The way on from {at} is barred at its far end"),
        Some(to) if (to.x, to.y) == (at.x, at.y) => {
            format!("{lord}'s hero goes {} through the gate at {at}", if at.level == 0 { "down" } else { "up" })
        }
        Some(to) => format!("{lord}'s hero is carried from {at} to {to}"),
    }
}

pub(crate) fn gain(rules: &PublicRules, lord: &str, gain: Gain) -> String {
    let troops = |count: u32, unit: UnitId| creatures(count, &rules.battle[unit].name);
    match gain {
        Gain::Nothing => format!("{lord} finds nothing"),
        Gain::Troops { unit, count, is_kept: true } => format!("{lord}'s army gains {}", troops(count, unit)),
        Gain::Troops { unit, count, .. } => format!("{lord}'s army has no room for {}", troops(count, unit)),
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
        Gain::Message(said) => format!("It reads: \"{}\"", rules.messages[said as usize]),
        Gain::Hero(class) => format!("A freed {} joins {lord}", rules.battle[class].name),
        Gain::Boat(at) => format!("A boat awaits {lord} at {at}"),
    }
}

/// Without its subject.
pub(crate) fn deal(rules: &PublicRules, deal: Deal) -> String {
    let troops = |count: u32, unit: UnitId| creatures(count, &rules.battle[unit].name);
    match deal {
        Deal::Recruit(count, unit) => format!("recruits {}", troops(count, unit)),
        Deal::Upgrade(unit) => format!("upgrades its {} stack", rules.battle[unit].name),
        Deal::Hire(class) => format!("hires a new {}", rules.battle[class].name),
        Deal::Buy(amount, ware) => format!("buys {amount} {}", ware.key()),
        Deal::Sell(count, unit, _) => format!("sells {}", troops(count, unit)),
        Deal::Sacrifice(count, unit) => format!("sacrifices {}", troops(count, unit)),
        Deal::SacrificeArtifact(artifact) => format!("sacrifices the {}", rules.artifacts.name(artifact)),
    }
}
