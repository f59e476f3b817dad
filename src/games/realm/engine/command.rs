//! The realm's commands, and their one spelling.

use std::fmt::Write;

use super::bounty::orders::{Notice, Pointer};
use super::map::Spot;
use super::objects::deals::Deal;
use super::rules::{ArtifactId, Bonus, CharmId, GearId, ProjectId, PublicRules, Ware};
use crate::core::game::ParseError;
use crate::core::game::words::{Verb, Words, parse_line};
use crate::core::input::names::{fold, unknown};
use crate::games::battle::engine as battle;
use crate::games::battle::engine::{HeroId, RaceId, UnitId};

/// A hero, by where it stands. Without a place, it is the one that last moved.
pub(crate) type Who = Option<Spot>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Race(RaceId),
    Hero(HeroId),
    /// Sets an attribute of the first hero.
    Assign(u32, Bonus),
    Done,
    /// A hero's journey or, in a battle, a piece's move.
    Move(Spot, Spot),
    /// An attack or a cast in a battle.
    Order(battle::Command),
    Auto,
    /// Ends the day or, in a battle, the turn.
    Pass,
    Resign,
    /// A skill of a new level, or else what the object under a hero offers.
    Choose(u32, Who),
    /// With the object under a hero.
    Deal(Deal, Who),
    Invoke(CharmId, Who),
    /// A spell on an adventurer.
    Bestow(CharmId, Pointer, Who),
    Dig(Who),
    Post(Notice),
    /// A bounty's number, and gold.
    Raise(u32, u32),
    Cancel(u32),
    /// Builds a tavern by the wayside.
    Lodge(Spot),
    Improve(Bonus),
    /// A building or a study.
    Build(ProjectId),
    Recruit(u32, UnitId),
    Upgrade(UnitId),
    Hire(HeroId),
    Forge(GearId, UnitId),
    Buy(u32, Ware),
    Sell(u32, Ware),
    Tax(u32),
    Source(u32),
    /// Whether the lord sells the works' goods, and not a steward.
    Export(bool),
    Pay,
    Train(Bonus, u32, Who),
    Hunt(Who),
    Use(ArtifactId, Who),
    Drop(ArtifactId, Who),
    /// To and from the garrison of the site that the hero stands on.
    Leave(u32, UnitId, Who),
    Take(u32, UnitId, Who),
    Dismiss(u32, UnitId, Who),
    /// Between neighbouring heroes.
    Give(u32, UnitId, Spot, Spot),
}

macro_rules! verbs {
    ($($word:literal $example:literal),* $(,)?) => { &[$(Verb { word: $word, example: $example }),*] };
}

pub(crate) const VERBS: &[Verb] = verbs![
    "Move" "Move 3 4 To 9 4", "Pass" "Pass", "Auto" "Auto", "Choose" "Choose 2", "Improve" "Improve Strength",
    "Buy" "Buy 10 CREATURE", "Build" "Build BUILDING", "Attack" "Attack 2 3 At 4 3", "Cast" "Cast SPELL At 3 4",
    "Train" "Train Strength 8", "Hunt" "Hunt", "Use" "Use ARTIFACT", "Drop" "Drop ARTIFACT", "Take" "Take 10 CREATURE",
    "Leave" "Leave 10 CREATURE", "Give" "Give 10 CREATURE From 3 4 To 3 5", "Dismiss" "Dismiss 10 CREATURE",
    "Study" "Study KNOWLEDGE", "Upgrade" "Upgrade CREATURE", "Hire" "Hire CLASS", "Forge" "Forge GEAR For CREATURE",
    "Sell" "Sell 5 Wood", "Tax" "Tax 15", "Source" "Source 40", "Export" "Export Castle", "Pay" "Pay",
    "Post" "Post Kill At 30 12 Reward 300 Days 3", "Raise" "Raise 2 By 100", "Cancel" "Cancel 2", "Lodge" "Lodge At 30 12",
    "Dig" "Dig", "Sacrifice" "Sacrifice 10 CREATURE",
    "Resign" "Resign", "Race" "Race NAME", "Hero" "Hero CLASS", "Assign" "Assign 14 Strength", "Done" "Done",
];

/// The verbs that may end in the place of a hero.
const ADDRESSED: [&str; 15] = [
    "Train",
    "Hunt",
    "Use",
    "Drop",
    "Take",
    "Leave",
    "Dismiss",
    "Choose",
    "Dig",
    "Sacrifice",
    "Buy",
    "Sell",
    "Upgrade",
    "Hire",
    "Cast",
];

pub(super) fn read_spot(words: &mut Words<'_>) -> Result<Spot, ParseError> {
    let mut number = |wanted| {
        words
            .number(wanted)
            .and_then(|number| u16::try_from(number).map_err(|_| ParseError(format!("{number} is off any map"))))
    };
    let (x, y) = (number("a column")?, number("a row")?);
    Ok(Spot { x, y, level: words.takes("Below").into() })
}

/// "3 4" or "3 4 Below".
pub(crate) fn parse_spot(text: &str) -> Result<Spot, ParseError> {
    let text = text.replace(',', " ");
    let mut words = Words::of(&text, &Verb { word: "", example: "3 4 Below" });
    let spot = read_spot(&mut words)?;
    words.end().map(|()| spot)
}

/// The rest of a command, less an "At 3 4" at its end.
fn read_who<'a>(words: &mut Words<'a>) -> (Words<'a>, Who) {
    let (verb, rest) = (words.whole_verb(), words.name("").unwrap_or_default());
    let mut tail = Words::of(rest, verb);
    let start = if tail.takes("At") { Ok("") } else { tail.name_before("At", "") };
    match start.and_then(|start| Ok((start, read_spot(&mut tail)?, tail.end()?))) {
        Ok((start, spot, ())) => (Words::of(start, verb), Some(spot)),
        Err(_) => (Words::of(rest, verb), None),
    }
}

impl Command {
    pub(crate) fn parse(line: &str, rules: &PublicRules) -> Result<Self, ParseError> {
        parse_line(line, line.contains('#'), |line| Self::parse_words(line, rules))
    }

    fn parse_words(line: &str, rules: &PublicRules) -> Result<Self, ParseError> {
        let (battle_rules, mut words, mut who) = (&*rules.battle, Words::begin(line, VERBS)?, None);
        if ADDRESSED.contains(&words.verb()) {
            (words, who) = read_who(&mut words);
        }
        let attribute = |name: &str| Bonus::among(Bonus::TRAINED, name).map_err(ParseError);
        let stack = |words: &mut Words<'_>| {
            Ok::<_, ParseError>((words.number("a count")?, battle_rules.unit_named(words.name("a creature")?)?))
        };
        let command = match words.verb() {
            "Cast" if let Some(cast) = read_charm(&mut words, who, rules)? => cast,
            "Post" => Command::Post(Notice::read(&mut words)?),
            "Cancel" => Command::Cancel(words.number("the number of a bounty")?),
            "Raise" => {
                let number = words.number("the number of a bounty")?;
                words.keyword("By")?;
                Command::Raise(number, words.number("the gold")?)
            }
            "Lodge" => words.keyword("At").and_then(|()| read_spot(&mut words)).map(Command::Lodge)?,
            "Attack" | "Cast" => return battle::Command::parse(line, battle_rules).map(Command::Order),
            "Move" => {
                let from = read_spot(&mut words)?;
                words.keyword("To")?;
                let to = read_spot(&mut words)?;
                // A journey keeps to one level, so one Below will do.
                let level = from.level | to.level;
                Command::Move(Spot { level, ..from }, Spot { level, ..to })
            }
            "Pass" => Command::Pass,
            "Auto" => Command::Auto,
            "Resign" => Command::Resign,
            "Done" => Command::Done,
            "Pay" => Command::Pay,
            "Hunt" => Command::Hunt(who),
            "Dig" => Command::Dig(who),
            "Choose" => Command::Choose(words.number("the number of a choice")?, who),
            "Sacrifice" => Command::Deal(read_sacrifice(words.name("troops or an artifact")?, rules)?, who),
            "Tax" => Command::Tax(words.number("the coins a head")?),
            "Source" => Command::Source(words.number("a percentage")?),
            "Improve" => Command::Improve(attribute(words.name("an attribute")?)?),
            "Assign" => Command::Assign(words.number("the points")?, attribute(words.name("an attribute")?)?),
            "Race" => Command::Race(battle_rules.race_named(words.name("a race")?)?),
            "Hero" => Command::Hero(battle_rules.hero_named(words.name("a class")?)?),
            "Hire" => Command::Hire(battle_rules.hero_named(words.name("a class")?)?),
            "Upgrade" => Command::Upgrade(battle_rules.unit_named(words.name("a creature")?)?),
            "Build" | "Study" => Command::Build(rules.projects.named(words.name("a name")?).map_err(ParseError)?),
            "Use" => Command::Use(rules.artifacts.named(words.name("an artifact")?).map_err(ParseError)?, who),
            "Drop" => Command::Drop(rules.artifacts.named(words.name("an artifact")?).map_err(ParseError)?, who),
            "Take" => stack(&mut words).map(|(count, unit)| Command::Take(count, unit, who))?,
            "Leave" => stack(&mut words).map(|(count, unit)| Command::Leave(count, unit, who))?,
            "Dismiss" => stack(&mut words).map(|(count, unit)| Command::Dismiss(count, unit, who))?,
            "Sell" => read_sale(words.number("an amount")?, &mut words, who, rules)?,
            "Buy" => read_purchase(words.number("a count")?, words.name("a creature or a resource")?, rules)?,
            "Forge" => {
                let gear = rules.gear.named(words.name_before("For", "gear")?).map_err(ParseError)?;
                Command::Forge(gear, battle_rules.unit_named(words.name("a creature")?)?)
            }
            "Give" => {
                let (count, unit) =
                    (words.number("a count")?, battle_rules.unit_named(words.name_before("From", "a creature")?)?);
                let from = read_spot(&mut words)?;
                words.keyword("To")?;
                let to = read_spot(&mut words)?;
                let level = from.level | to.level;
                Command::Give(count, unit, Spot { level, ..from }, Spot { level, ..to })
            }
            "Train" => {
                let both = words.name("an attribute")?;
                let (name, hours) = both.rsplit_once(char::is_whitespace).unwrap_or((both, ""));
                let hours = Words::of(hours, words.whole_verb()).number("the hours")?;
                Command::Train(attribute(name)?, hours, who)
            }
            _ => match words.name("Castle or Steward")? {
                seller if fold(seller) == "castle" => Command::Export(true),
                seller if fold(seller) == "steward" => Command::Export(false),
                seller => return Err(ParseError(unknown("seller", seller, ["Castle", "Steward"]))),
            },
        };
        words.end()?;
        // With a place, what the castle would do is asked of the object there.
        Ok(match (command, who) {
            (Command::Recruit(count, unit), Some(_)) => Command::Deal(Deal::Recruit(count, unit), who),
            (Command::Buy(amount, ware), Some(_)) => Command::Deal(Deal::Buy(amount, ware), who),
            (Command::Upgrade(unit), Some(_)) => Command::Deal(Deal::Upgrade(unit), who),
            (Command::Hire(class), Some(_)) => Command::Deal(Deal::Hire(class), who),
            _ => command,
        })
    }

    /// Appends the spelling that [`Command::parse`] reads back.
    pub(crate) fn write(self, rules: &PublicRules, text: &mut String) {
        let battle_rules = &*rules.battle;
        let at = |who: Who| who.map(|spot| format!(" At {spot}")).unwrap_or_default();
        // Writing to a string cannot fail.
        let _ = match self {
            Command::Order(order) => return order.write(battle_rules, text),
            Command::Race(race) => write!(text, "Race {}", battle_rules.race_name(race)),
            Command::Hero(class) => write!(text, "Hero {}", battle_rules[class].name),
            Command::Assign(points, attribute) => write!(text, "Assign {points} {}", attribute.title()),
            Command::Done => write!(text, "Done"),
            Command::Move(from, to) => write!(text, "Move {from} To {to}"),
            Command::Auto => write!(text, "Auto"),
            Command::Pass => write!(text, "Pass"),
            Command::Resign => write!(text, "Resign"),
            Command::Choose(number, who) => write!(text, "Choose {number}{}", at(who)),
            Command::Bestow(charm, Pointer::On(id), who) => {
                write!(text, "Cast {} On {id}{}", rules.charms.name(charm), at(who))
            }
            Command::Bestow(charm, Pointer::At(on), who) => {
                write!(text, "Cast {} On {on}{}", rules.charms.name(charm), at(who))
            }
            Command::Post(notice) => write!(text, "Post {notice}"),
            Command::Raise(number, gold) => write!(text, "Raise {number} By {gold}"),
            Command::Cancel(number) => write!(text, "Cancel {number}"),
            Command::Lodge(spot) => write!(text, "Lodge At {spot}"),
            Command::Dig(who) => write!(text, "Dig{}", at(who)),
            Command::Invoke(charm, who) => write!(text, "Cast {}{}", rules.charms.name(charm), at(who)),
            Command::Deal(deal, who) => write!(text, "{}{}", deal.spelled(rules), at(who)),
            Command::Improve(attribute) => write!(text, "Improve {}", attribute.title()),
            Command::Build(project) => {
                write!(
                    text,
                    "{} {}",
                    if rules.projects[project].is_knowledge { "Study" } else { "Build" },
                    rules.projects.name(project)
                )
            }
            Command::Recruit(count, unit) => write!(text, "Buy {count} {}", battle_rules[unit].name),
            Command::Upgrade(unit) => write!(text, "Upgrade {}", battle_rules[unit].name),
            Command::Hire(class) => write!(text, "Hire {}", battle_rules[class].name),
            Command::Forge(gear, unit) => {
                write!(text, "Forge {} For {}", rules.gear.name(gear), battle_rules[unit].name)
            }
            Command::Buy(amount, ware) => write!(text, "Buy {amount} {}", ware.title()),
            Command::Sell(amount, ware) => write!(text, "Sell {amount} {}", ware.title()),
            Command::Tax(rate) => write!(text, "Tax {rate}"),
            Command::Source(percent) => write!(text, "Source {percent}"),
            Command::Export(is_own) => write!(text, "Export {}", if is_own { "Castle" } else { "Steward" }),
            Command::Pay => write!(text, "Pay"),
            Command::Train(attribute, hours, who) => write!(text, "Train {} {hours}{}", attribute.title(), at(who)),
            Command::Hunt(who) => write!(text, "Hunt{}", at(who)),
            Command::Use(artifact, who) => write!(text, "Use {}{}", rules.artifacts.name(artifact), at(who)),
            Command::Drop(artifact, who) => write!(text, "Drop {}{}", rules.artifacts.name(artifact), at(who)),
            Command::Leave(count, unit, who) => write!(text, "Leave {count} {}{}", battle_rules[unit].name, at(who)),
            Command::Take(count, unit, who) => write!(text, "Take {count} {}{}", battle_rules[unit].name, at(who)),
            Command::Dismiss(count, unit, who) => {
                write!(text, "Dismiss {count} {}{}", battle_rules[unit].name, at(who))
            }
            Command::Give(count, unit, from, to) => {
                write!(text, "Give {count} {} From {from} To {to}", battle_rules[unit].name)
            }
        };
    }

    /// A battle's order as the realm takes it.
    pub(crate) fn of_battle(order: battle::Command) -> Self {
        let spot = |cell: battle::Cell| Spot { level: 0, x: cell.x().into(), y: cell.y().into() };
        match order {
            battle::Command::Move(from, to) => Command::Move(spot(from), spot(to)),
            battle::Command::Pass => Command::Pass,
            battle::Command::Resign => Command::Resign,
            blow => Command::Order(blow),
        }
    }

    /// The battle's order that this is, if it is one.
    pub(crate) fn to_battle(self) -> Option<battle::Command> {
        let cell = |spot: Spot| {
            battle::Cell::new(spot.x.try_into().ok()?, spot.y.try_into().ok()?).filter(|_| spot.level == 0)
        };
        match self {
            Command::Move(from, to) => Some(battle::Command::Move(cell(from)?, cell(to)?)),
            Command::Order(order) => Some(order),
            Command::Pass => Some(battle::Command::Pass),
            Command::Resign => Some(battle::Command::Resign),
            _ => None,
        }
    }
}

fn read_purchase(count: u32, name: &str, rules: &PublicRules) -> Result<Command, ParseError> {
    rules
        .battle
        .unit_named(name)
        .map(|unit| Command::Recruit(count, unit))
        .or_else(|error| Ware::among(&Ware::ALL[1..], name).map(|ware| Command::Buy(count, ware)).map_err(|_| error))
}

/// `None` if it names no adventure spell. An adventurer goes by its number or by its place.
fn read_charm(words: &mut Words<'_>, who: Who, rules: &PublicRules) -> Result<Option<Command>, ParseError> {
    let (verb, whole) = (words.whole_verb(), words.name("").unwrap_or_default());
    if let Some(charm) = rules.charms.find(whole) {
        return Ok(Some(Command::Invoke(charm, who)));
    }
    let mut parts = Words::of(whole, verb);
    let Some(charm) = parts.name_before("On", "").ok().and_then(|name| rules.charms.find(name)) else {
        return Ok(None);
    };
    let target = parts.name("an adventurer's number")?;
    let pointer = target.parse().map(Pointer::On).or_else(|_| parse_spot(target).map(Pointer::At))?;
    Ok(Some(Command::Bestow(charm, pointer, who)))
}

/// Wares go to the castle's market, and troops to the object under a hero.
fn read_sale(count: u32, words: &mut Words<'_>, who: Who, rules: &PublicRules) -> Result<Command, ParseError> {
    let troops = words.name_before("For", "").ok();
    let last = words.name("a resource")?;
    let (unit, ware) = match (troops, Ware::among(&Ware::ALL[usize::from(troops.is_none())..], last)) {
        (Some(troops), ware) => (rules.battle.unit_named(troops)?, ware.map_err(ParseError)?),
        (None, Ok(ware)) if who.is_none() => return Ok(Command::Sell(count, ware)),
        (None, Ok(_)) => return Err(words.misuse("only the castle buys resources")),
        (None, Err(fault)) => (rules.battle.find_unit(last).ok_or(ParseError(fault))?, Ware::Gold),
    };
    Ok(Command::Deal(Deal::Sell(count, unit, ware), who))
}

fn read_sacrifice(name: &str, rules: &PublicRules) -> Result<Deal, ParseError> {
    match rules.artifacts.named(name) {
        Err(_) if name.starts_with(|c: char| c.is_ascii_digit()) => {
            rules.battle.read_stack(name).map(|stack| Deal::Sacrifice(stack.count, stack.unit))
        }
        artifact => artifact.map(Deal::Offer),
    }
    .map_err(ParseError)
}

impl Deal {
    fn spelled(self, rules: &PublicRules) -> String {
        let name = |unit: UnitId| &rules.battle[unit].name;
        match self {
            Deal::Recruit(count, unit) => format!("Buy {count} {}", name(unit)),
            Deal::Upgrade(unit) => format!("Upgrade {}", name(unit)),
            Deal::Hire(class) => format!("Hire {}", rules.battle[class].name),
            Deal::Buy(amount, ware) => format!("Buy {amount} {}", ware.title()),
            Deal::Sell(count, unit, ware) => format!("Sell {count} {} For {}", name(unit), ware.title()),
            Deal::Sacrifice(count, unit) => format!("Sacrifice {count} {}", name(unit)),
            Deal::Offer(artifact) => format!("Sacrifice {}", rules.artifacts.name(artifact)),
        }
    }
}
