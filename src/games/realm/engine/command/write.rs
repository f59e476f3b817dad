//! Writing a command as the text that reads back as it.

use std::fmt::{self, Write};

use super::HeroRef;
use crate::games::battle::engine::UnitId;
use crate::games::realm::engine::Command;
use crate::games::realm::engine::objects::Deal;
use crate::games::realm::engine::rules::PublicRules;
use crate::games::realm::engine::simulation::TargetRef;

/// " At 3 4" if a command names its hero, and otherwise nothing.
struct HeroSuffix(HeroRef);

impl fmt::Display for HeroSuffix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(spot) => write!(f, " At {spot}"),
            None => Ok(()),
        }
    }
}

impl Command {
    /// Appends the spelling that [`Command::parse`] reads back.
    pub(crate) fn write(self, rules: &PublicRules, text: &mut String) {
        self.try_write(rules, text).expect("writing to a string cannot fail");
    }

    pub(crate) fn text(self, rules: &PublicRules) -> String {
        let mut text = String::new();
        self.write(rules, &mut text);
        text
    }

    fn try_write(self, rules: &PublicRules, text: &mut String) -> fmt::Result {
        let unit_name = |unit: UnitId| &rules.battle[unit].name;
        let at = HeroSuffix;
        match self {
            Command::Race(race) => write!(text, "Race {}", rules.battle.race_name(race)),
            Command::Hero(class) => write!(text, "Hero {}", rules.battle[class].name),
            Command::Assign(points, attribute) => write!(text, "Assign {points} {}", attribute.title()),
            Command::Done => write!(text, "Done"),

            Command::Move(from, to) => write!(text, "Move {from} To {to}"),
            Command::Pass => write!(text, "Pass"),
            Command::Resign => write!(text, "Resign"),
            Command::Order(order) => {
                order.write(&rules.battle, text);
                Ok(())
            }
            Command::Auto => write!(text, "Auto"),

            Command::Build(project) => {
                let verb = if rules.projects[project].is_knowledge { "Study" } else { "Build" };
                write!(text, "{verb} {}", rules.projects.name(project))
            }
            Command::Recruit(count, unit) => write!(text, "Buy {count} {}", unit_name(unit)),
            Command::Upgrade(unit) => write!(text, "Upgrade {}", unit_name(unit)),
            Command::Hire(class) => write!(text, "Hire {}", rules.battle[class].name),
            Command::Forge(gear, unit) => write!(text, "Forge {} For {}", rules.gear.name(gear), unit_name(unit)),
            Command::Buy(amount, resource) => write!(text, "Buy {amount} {}", resource.title()),
            Command::Sell(amount, resource) => write!(text, "Sell {amount} {}", resource.title()),
            Command::Tax(rate) => write!(text, "Tax {rate}"),
            Command::Source(percent) => write!(text, "Source {percent}"),
            Command::Export(seller) => write!(text, "Export {}", seller.name()),
            Command::Pay => write!(text, "Pay"),

            Command::Choose(number, hero) => write!(text, "Choose {number}{}", at(hero)),
            Command::Improve(attribute) => write!(text, "Improve {}", attribute.title()),
            Command::Deal(deal, hero) => {
                write_deal(rules, deal, text)?;
                write!(text, "{}", at(hero))
            }
            Command::CastOnMap(spell, hero) => write!(text, "Cast {}{}", rules.map_spells.name(spell), at(hero)),
            Command::CastOnAdventurer(spell, target, hero) => {
                let spell = rules.map_spells.name(spell);
                match target {
                    TargetRef::On(id) => write!(text, "Cast {spell} On {id}{}", at(hero)),
                    TargetRef::At(spot) => write!(text, "Cast {spell} On {spot}{}", at(hero)),
                }
            }
            Command::Dig(hero) => write!(text, "Dig{}", at(hero)),
            Command::Train(attribute, hours, hero) => write!(text, "Train {} {hours}{}", attribute.title(), at(hero)),
            Command::Hunt(hero) => write!(text, "Hunt{}", at(hero)),
            Command::Use(artifact, hero) => write!(text, "Use {}{}", rules.artifacts.name(artifact), at(hero)),
            Command::Drop(artifact, hero) => write!(text, "Drop {}{}", rules.artifacts.name(artifact), at(hero)),
            Command::Leave(count, unit, hero) => write!(text, "Leave {count} {}{}", unit_name(unit), at(hero)),
            Command::Take(count, unit, hero) => write!(text, "Take {count} {}{}", unit_name(unit), at(hero)),
            Command::Dismiss(count, unit, hero) => write!(text, "Dismiss {count} {}{}", unit_name(unit), at(hero)),
            Command::Give(count, unit, from, to) => {
                write!(text, "Give {count} {} From {from} To {to}", unit_name(unit))
            }

            Command::Post(request) => write!(text, "Post {request}"),
            Command::Raise(number, gold) => write!(text, "Raise {number} By {gold}"),
            Command::Cancel(number) => write!(text, "Cancel {number}"),
            Command::Lodge(spot) => write!(text, "Lodge At {spot}"),
        }
    }
}

fn write_deal(rules: &PublicRules, deal: Deal, text: &mut String) -> fmt::Result {
    let unit_name = |unit: UnitId| &rules.battle[unit].name;
    match deal {
        Deal::Recruit(count, unit) => write!(text, "Buy {count} {}", unit_name(unit)),
        Deal::Upgrade(unit) => write!(text, "Upgrade {}", unit_name(unit)),
        Deal::Hire(class) => write!(text, "Hire {}", rules.battle[class].name),
        Deal::Buy(amount, resource) => write!(text, "Buy {amount} {}", resource.title()),
        Deal::Sell(count, unit, resource) => write!(text, "Sell {count} {} For {}", unit_name(unit), resource.title()),
        Deal::Sacrifice(count, unit) => write!(text, "Sacrifice {count} {}", unit_name(unit)),
        Deal::SacrificeArtifact(artifact) => write!(text, "Sacrifice {}", rules.artifacts.name(artifact)),
    }
}
