//! A command that was carried out, in a sentence.

use crate::core::prose::counted;
use crate::games::realm::engine::Command;
use crate::games::realm::engine::economy::Seller;
use crate::games::realm::engine::objects::Deal;
use crate::games::realm::engine::rules::PublicRules;
use crate::games::realm::engine::simulation::TargetRef;
use crate::games::realm::ui::screens::wording::troops_text;

/// `gold` is what the command cost, or brought if below 0. `None` for a command that its other events describe.
pub(super) fn command_sentence(rules: &PublicRules, lord: &str, command: Command, gold: i64) -> Option<String> {
    let price = match command {
        _ if gold == 0 => String::new(),
        Command::Raise(..) => format!(" by {gold} gold"),
        Command::Pay => format!(": {gold} gold"),
        _ => format!(" for {} gold", gold.abs()),
    };
    Some(format!("{lord} {}{price}", command_phrase(rules, command)?))
}

/// A phrase to follow the lord's name.
fn command_phrase(rules: &PublicRules, command: Command) -> Option<String> {
    Some(match command {
        Command::Race(race) => format!("leads {}", rules.battle.race_name(race)),
        Command::Hero(class) => format!("picks the {}", rules.battle[class].name),
        Command::Assign(points, attribute) => format!("sets {} to {points}", attribute.title()),
        Command::Build(project) if rules.projects[project].is_knowledge => {
            format!("studies {}", rules.projects.name(project))
        }
        Command::Build(project) => format!("builds the {}", rules.projects.name(project)),
        Command::Deal(deal, _) => deal_phrase(rules, deal),
        Command::Recruit(count, unit) => deal_phrase(rules, Deal::Recruit(count, unit)),
        Command::Upgrade(unit) => deal_phrase(rules, Deal::Upgrade(unit)),
        Command::Hire(class) => deal_phrase(rules, Deal::Hire(class)),
        Command::Buy(amount, resource) => deal_phrase(rules, Deal::Buy(amount, resource)),
        Command::Sell(amount, resource) => format!("sells {amount} {}", resource.key()),
        Command::CastOnMap(spell, _) => format!("casts {}", rules.map_spells.name(spell)),
        Command::CastOnAdventurer(spell, TargetRef::On(id), _) => {
            format!("casts {} on adventurer {id}", rules.map_spells.name(spell))
        }
        Command::CastOnAdventurer(spell, TargetRef::At(at), _) => {
            format!("casts {} on the adventurer at {at}", rules.map_spells.name(spell))
        }
        Command::Raise(number, _) => format!("raises bounty {number}"),
        Command::Lodge(at) => format!("builds a wayside tavern at {at}"),
        Command::Dig(_) => "digs for the whole day".into(),
        Command::Forge(gear, unit) => format!("fits {} to every {}", rules.gear.name(gear), rules.battle[unit].name),
        Command::Tax(rate) => format!("sets the tax to {rate} a head"),
        Command::Source(percent) => format!("sets the Source to {percent}%"),
        Command::Export(Seller::Castle) => "has the works' goods brought to the castle".into(),
        Command::Export(Seller::Steward) => "leaves the works' goods to the steward".into(),
        Command::Pay => "pays arrears".into(),
        Command::Train(attribute, hours, _) => format!("trains {} for {}", attribute.title(), counted(hours, "hour")),
        Command::Hunt(_) => "hunts for the rest of the day".into(),
        Command::Use(artifact, _) => format!("uses the {}", rules.artifacts.name(artifact)),
        Command::Drop(artifact, _) => format!("throws away the {}", rules.artifacts.name(artifact)),
        Command::Leave(count, unit, _) => format!("leaves {} as a garrison", troops_text(rules, count, unit)),
        Command::Take(count, unit, _) => format!("takes {} from the garrison", troops_text(rules, count, unit)),
        Command::Dismiss(count, unit, _) => format!("dismisses {}", troops_text(rules, count, unit)),
        Command::Give(count, unit, _, to) => format!("hands {} to the hero at {to}", troops_text(rules, count, unit)),
        _ => return None,
    })
}

fn deal_phrase(rules: &PublicRules, deal: Deal) -> String {
    match deal {
        Deal::Recruit(count, unit) => format!("recruits {}", troops_text(rules, count, unit)),
        Deal::Upgrade(unit) => format!("upgrades its {} stack", rules.battle[unit].name),
        Deal::Hire(class) => format!("hires a new {}", rules.battle[class].name),
        Deal::Buy(amount, resource) => format!("buys {amount} {}", resource.key()),
        Deal::Sell(count, unit, _) => format!("sells {}", troops_text(rules, count, unit)),
        Deal::Sacrifice(count, unit) => format!("sacrifices {}", troops_text(rules, count, unit)),
        Deal::SacrificeArtifact(artifact) => format!("sacrifices the {}", rules.artifacts.name(artifact)),
    }
}
