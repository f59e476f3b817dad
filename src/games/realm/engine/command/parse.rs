//! Reading a command from a line of text.

use super::HeroRef;
use crate::core::game::ParseError;
use crate::core::game::words::{Verb, Words, parse_line};
use crate::core::input::names::{fold, unknown};
use crate::games::battle::engine as battle;
use crate::games::battle::engine::{HeroId, UnitId};
use crate::games::realm::engine::Command;
use crate::games::realm::engine::economy::Seller;
use crate::games::realm::engine::map::Spot;
use crate::games::realm::engine::objects::Deal;
use crate::games::realm::engine::rules::{ArtifactId, Bonus, PublicRules, Resource};
use crate::games::realm::engine::simulation::{BountyRequest, TargetRef, WalkerId};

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
    "Wait" "Wait", "Defend" "Defend",
];

/// The verbs whose commands may end in the place of a hero, as in "At 3 4".
const HERO_VERBS: [&str; 15] = [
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

impl Command {
    pub(crate) fn parse(line: &str, rules: &PublicRules) -> Result<Self, ParseError> {
        parse_line(line, line.contains('#'), |line| {
            let mut reader = CommandReader::begin(line, rules)?;
            let Some(command) = reader.command()? else {
                return battle::Command::parse(line, &rules.battle).map(Command::Order);
            };
            reader.words.end()?;
            Ok(command)
        })
    }
}

pub(crate) fn read_spot(words: &mut Words<'_>) -> Result<Spot, ParseError> {
    let mut coordinate = |wanted| {
        let number = words.number(wanted)?;
        u16::try_from(number).map_err(|_| ParseError(format!("{number} is off any map")))
    };
    let x = coordinate("a column")?;
    let y = coordinate("a row")?;
    Ok(Spot { x, y, level: words.takes("Below").into() })
}

/// "3 4" or "3 4 Below".
pub(crate) fn parse_spot(text: &str) -> Result<Spot, ParseError> {
    let text = text.replace(',', " ");
    let mut words = Words::of(&text, &Verb { word: "", example: "3 4 Below" });
    let spot = read_spot(&mut words)?;
    words.end()?;
    Ok(spot)
}

/// Splits "… At 3 4" into the text before the "At", and the spot.
fn split_final_spot<'a>(mut words: Words<'a>) -> Result<(&'a str, Spot), ParseError> {
    let before = if words.takes("At") { "" } else { words.name_before("At", "")? };
    let spot = read_spot(&mut words)?;
    words.end()?;
    Ok((before, spot))
}

/// The words of one command after its verb.
struct CommandReader<'a> {
    rules: &'a PublicRules,
    /// Without the hero's place.
    words: Words<'a>,
    hero: HeroRef,
}

impl<'a> CommandReader<'a> {
    fn begin(line: &'a str, rules: &'a PublicRules) -> Result<Self, ParseError> {
        let mut words = Words::begin(line, VERBS)?;
        if !HERO_VERBS.contains(&words.verb()) {
            return Ok(Self { rules, words, hero: None });
        }
        let verb = words.whole_verb();
        let rest = words.name("").unwrap_or_default();
        Ok(match split_final_spot(Words::of(rest, verb)) {
            Ok((before, spot)) => Self { rules, words: Words::of(before, verb), hero: Some(spot) },
            Err(_) => Self { rules, words: Words::of(rest, verb), hero: None },
        })
    }

    /// `None` for an order in a battle that the battle reads.
    ///
    /// With a hero's place, `Buy`, `Upgrade` and `Hire` deal with the object there, and not with the castle.
    fn command(&mut self) -> Result<Option<Command>, ParseError> {
        let Self { rules, hero, .. } = *self;
        Ok(Some(match self.words.verb() {
            "Race" => Command::Race(rules.battle.race_named(self.words.name("a race")?)?),
            "Hero" => Command::Hero(self.class()?),
            "Assign" => Command::Assign(self.words.number("the points")?, self.attribute()?),
            "Done" => Command::Done,

            "Move" => self.path().map(|(from, to)| Command::Move(from, to))?,
            "Pass" => Command::Pass,
            "Resign" => Command::Resign,
            "Auto" => Command::Auto,
            "Attack" | "Wait" | "Defend" => return Ok(None),
            "Cast" => return self.map_spell(),

            "Build" | "Study" => Command::Build(rules.projects.named(self.words.name("a name")?).map_err(ParseError)?),
            "Buy" => self.purchase()?,
            "Sell" => self.sale()?,
            "Upgrade" if hero.is_some() => Command::Deal(Deal::Upgrade(self.unit()?), hero),
            "Upgrade" => Command::Upgrade(self.unit()?),
            "Hire" if hero.is_some() => Command::Deal(Deal::Hire(self.class()?), hero),
            "Hire" => Command::Hire(self.class()?),
            "Forge" => {
                let gear = rules.gear.named(self.words.name_before("For", "gear")?).map_err(ParseError)?;
                Command::Forge(gear, self.unit()?)
            }
            "Tax" => Command::Tax(self.words.number("the coins a head")?),
            "Source" => Command::Source(self.words.number("a percentage")?),
            "Export" => Command::Export(self.seller()?),
            "Pay" => Command::Pay,

            "Choose" => Command::Choose(self.words.number("the number of a choice")?, hero),
            "Improve" => Command::Improve(self.attribute()?),
            "Sacrifice" => Command::Deal(self.sacrifice()?, hero),
            "Dig" => Command::Dig(hero),
            "Train" => self.training()?,
            "Hunt" => Command::Hunt(hero),
            "Use" => Command::Use(self.artifact()?, hero),
            "Drop" => Command::Drop(self.artifact()?, hero),
            "Take" => Command::Take(self.count()?, self.unit()?, hero),
            "Leave" => Command::Leave(self.count()?, self.unit()?, hero),
            "Dismiss" => Command::Dismiss(self.count()?, self.unit()?, hero),
            "Give" => {
                let count = self.count()?;
                let unit = rules.battle.unit_named(self.words.name_before("From", "a creature")?)?;
                let (from, to) = self.path()?;
                Command::Give(count, unit, from, to)
            }

            "Post" => Command::Post(BountyRequest::read(&mut self.words)?),
            "Raise" => {
                let number = self.words.number("the number of a bounty")?;
                self.words.keyword("By")?;
                Command::Raise(number, self.words.number("the gold")?)
            }
            "Cancel" => Command::Cancel(self.words.number("the number of a bounty")?),
            "Lodge" => {
                self.words.keyword("At")?;
                Command::Lodge(read_spot(&mut self.words)?)
            }
            verb => unreachable!("{verb} is among the verbs, but has no reader"),
        }))
    }

    fn count(&mut self) -> Result<u32, ParseError> {
        self.words.number("a count")
    }

    fn unit(&mut self) -> Result<UnitId, ParseError> {
        self.rules.battle.unit_named(self.words.name("a creature")?)
    }

    fn class(&mut self) -> Result<HeroId, ParseError> {
        self.rules.battle.hero_named(self.words.name("a class")?)
    }

    fn artifact(&mut self) -> Result<ArtifactId, ParseError> {
        self.rules.artifacts.named(self.words.name("an artifact")?).map_err(ParseError)
    }

    fn attribute(&mut self) -> Result<Bonus, ParseError> {
        attribute_named(self.words.name("an attribute")?)
    }

    /// "3 4 To 9 4". Both ends are on one level, so one "Below" will do.
    fn path(&mut self) -> Result<(Spot, Spot), ParseError> {
        let from = read_spot(&mut self.words)?;
        self.words.keyword("To")?;
        let to = read_spot(&mut self.words)?;
        let level = from.level.max(to.level);
        Ok((Spot { level, ..from }, Spot { level, ..to }))
    }

    fn seller(&mut self) -> Result<Seller, ParseError> {
        let name = self.words.name("Castle or Steward")?;
        let sellers = [Seller::Castle, Seller::Steward];
        let seller = sellers.into_iter().find(|seller| fold(seller.name()) == fold(name));
        seller.ok_or_else(|| ParseError(unknown("seller", name, sellers.map(Seller::name))))
    }

    /// An attribute's name may have several words, so the hours are split off its end.
    fn training(&mut self) -> Result<Command, ParseError> {
        let rest = self.words.name("an attribute")?;
        let (name, hours) = rest.rsplit_once(char::is_whitespace).unwrap_or((rest, ""));
        let hours = Words::of(hours, self.words.whole_verb()).number("the hours")?;
        Ok(Command::Train(attribute_named(name)?, hours, self.hero))
    }

    fn purchase(&mut self) -> Result<Command, ParseError> {
        let count = self.count()?;
        let name = self.words.name("a creature or a resource")?;
        let is_at_object = self.hero.is_some();
        match self.rules.battle.unit_named(name) {
            Ok(unit) if is_at_object => Ok(Command::Deal(Deal::Recruit(count, unit), self.hero)),
            Ok(unit) => Ok(Command::Recruit(count, unit)),
            Err(no_such_unit) => match Resource::among(resources_but_gold(), name) {
                Ok(resource) if is_at_object => Ok(Command::Deal(Deal::Buy(count, resource), self.hero)),
                Ok(resource) => Ok(Command::Buy(count, resource)),
                Err(_) => Err(no_such_unit),
            },
        }
    }

    /// Resources go to the castle's market, and troops to the object under a hero.
    fn sale(&mut self) -> Result<Command, ParseError> {
        let count = self.words.number("an amount")?;
        let troops = self.words.name_before("For", "").ok();
        let last = self.words.name("a resource")?;
        if let Some(troops) = troops {
            let unit = self.rules.battle.unit_named(troops)?;
            let resource = Resource::among(&Resource::ALL, last).map_err(ParseError)?;
            return Ok(Command::Deal(Deal::Sell(count, unit, resource), self.hero));
        }
        match Resource::among(resources_but_gold(), last) {
            Ok(resource) if self.hero.is_none() => Ok(Command::Sell(count, resource)),
            Ok(_) => Err(self.words.misuse("only the castle buys resources")),
            Err(no_such_resource) => {
                let unit = self.rules.battle.find_unit(last).ok_or(ParseError(no_such_resource))?;
                Ok(Command::Deal(Deal::Sell(count, unit, Resource::Gold), self.hero))
            }
        }
    }

    fn sacrifice(&mut self) -> Result<Deal, ParseError> {
        let name = self.words.name("troops or an artifact")?;
        let deal = match self.rules.artifacts.named(name) {
            Err(_) if name.starts_with(|c: char| c.is_ascii_digit()) => {
                self.rules.battle.read_stack(name).map(|stack| Deal::Sacrifice(stack.count, stack.unit))
            }
            artifact => artifact.map(Deal::SacrificeArtifact),
        };
        deal.map_err(ParseError)
    }

    /// `None` if the words name no spell of the map. An adventurer goes by its number or by its place.
    fn map_spell(&mut self) -> Result<Option<Command>, ParseError> {
        let spells = &self.rules.map_spells;
        let rest = self.words.name("").unwrap_or_default();
        if let Some(spell) = spells.find(rest) {
            return Ok(Some(Command::CastOnMap(spell, self.hero)));
        }
        let mut words = Words::of(rest, self.words.whole_verb());
        let Some(spell) = words.name_before("On", "").ok().and_then(|name| spells.find(name)) else { return Ok(None) };
        let target = words.name("an adventurer's number")?;
        let target = match target.parse() {
            Ok(number) => TargetRef::On(WalkerId(number)),
            Err(_) => TargetRef::At(parse_spot(target)?),
        };
        Ok(Some(Command::CastOnAdventurer(spell, target, self.hero)))
    }
}

fn attribute_named(name: &str) -> Result<Bonus, ParseError> {
    Bonus::among(Bonus::TRAINED, name).map_err(ParseError)
}

fn resources_but_gold() -> &'static [Resource] {
    &Resource::ALL[1..]
}
