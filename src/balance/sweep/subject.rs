//! Whose score a sweep follows, and the games that show it.

use std::sync::Arc;

use crate::balance::armies::{Recipe, Written, draw_race, varied};
use crate::balance::bout::{Bout, seat_in};
use crate::balance::duel::{duel_bout, without_stock};
use crate::balance::lab::Lab;
use crate::battle::{HeroId, RaceId, Rules, UnitId};
use crate::error::{Error, Result};
use crate::game::{Dice, Side};
use crate::input::names::{fold, unknown};
use crate::input::text::listed;

const FIRST_SEAT: &str = "first-seat";

pub(crate) enum Subject {
    Kind(UnitId),
    Race(RaceId),
    Heroes(Vec<HeroId>),
    FirstSeat,
    Duel([Written; 2]),
}

impl Subject {
    pub(crate) fn named(name: &str, rules: &Rules) -> Result<Self> {
        let found = (rules.find_unit(name).map(Self::Kind))
            .or(rules.find_hero(name).map(|hero| Self::Heroes(vec![hero])))
            .or(rules.find_race(name).map(Self::Race))
            .or((fold(&name.replace(['-', '_'], "")) == "firstseat").then_some(Self::FirstSeat));
        let names = (rules.units().map(|unit| &*rules[unit].name))
            .chain(rules.heroes().map(|hero| &*rules[hero].name))
            .chain(rules.races().map(|race| rules.race_name(race)));
        let subject =
            found.ok_or_else(|| Error::Input(unknown("creature, hero or race", name, names.chain([FIRST_SEAT]))))?;
        subject.with_rivals(rules).ok_or(Error::Input(format!("{name} has no rival in this ruleset to score against")))
    }

    /// Whatever differs between two points of a sweep, if that can be set against the rest.
    pub(super) fn changed(first: &Rules, last: &Rules) -> Option<Self> {
        let is_changed = |&hero: &HeroId| {
            first[hero] != last[hero] || first[hero].spells.iter().any(|&spell| first[spell] != last[spell])
        };
        let kind = first.units().find(|&unit| first[unit] != last[unit]).map(Self::Kind);
        kind.unwrap_or_else(|| Self::Heroes(first.heroes().filter(is_changed).collect())).with_rivals(first)
    }

    fn with_rivals(self, rules: &Rules) -> Option<Self> {
        let has_rivals = match &self {
            Self::Kind(_) => rules.units().len() > 1,
            Self::Race(_) => rules.races().len() > 1,
            Self::Heroes(heroes) => (1..rules.heroes().len()).contains(&heroes.len()),
            Self::FirstSeat | Self::Duel(_) => true,
        };
        has_rivals.then_some(self)
    }

    pub(crate) fn text(&self, rules: &Rules) -> String {
        match self {
            Self::Kind(unit) => format!("armies led by {} against armies without it", rules[*unit].name),
            Self::Race(race) => format!("{} against the other races", rules.race_name(*race)),
            Self::Heroes(heroes) => {
                format!("{} against the other heroes", listed(heroes.iter().map(|&hero| &rules[hero].name), "and"))
            }
            Self::FirstSeat => "the first seat".into(),
            Self::Duel([first, second]) => format!("{} against {}", first.text(rules), second.text(rules)),
        }
    }

    pub(super) fn rules(&self, rules: Rules) -> Arc<Rules> {
        if let Self::Duel(_) = self { without_stock(&rules) } else { Arc::new(rules) }
    }

    pub(super) fn seat(&self, game: usize) -> Side {
        if let Self::FirstSeat = self { Side::One } else { seat_in(game) }
    }

    /// The draws do not depend on the ruleset's numbers, so every point of a sweep gets the same.
    pub(super) fn bout(&self, lab: &Lab, rules: &Rules, game: usize) -> Bout {
        let dice = &mut Dice::new(lab.seed_of("armies", game));
        let races = match self {
            Self::Duel(armies) => return duel_bout(lab, rules, armies.each_ref(), game),
            Self::Kind(unit) => {
                let race = rules[*unit].race;
                [race, draw_race(rules, Some(race).filter(|&race| rules.units_of(race).len() == 1), dice)]
            }
            Self::Race(race) => [*race, draw_race(rules, Some(*race), dice)],
            _ => [draw_race(rules, None, dice), draw_race(rules, None, dice)],
        };
        let [mut own, mut rival] = races.map(|race| Recipe::draw(rules, race, dice));
        let mut gold = rules.battle().gold as f64 * varied(dice, 0.2);
        match self {
            Self::Kind(unit) => {
                lead_with(*unit, &mut own, &mut rival);
                gold = gold.max(rules[*unit].price as f64);
            }
            Self::Heroes(heroes) => {
                let others: Vec<HeroId> = rules.heroes().filter(|hero| !heroes.contains(hero)).collect();
                own.hero = dice.pick(heroes).copied().unwrap_or(own.hero);
                rival.hero = dice.pick(&others).copied().unwrap_or(rival.hero);
            }
            Self::Race(_) => own.split_alike(&mut rival),
            _ => {}
        }
        let armies = [own, rival].map(|recipe| recipe.at_listed_prices(rules, gold));
        Bout::new(armies, self.seat(game), lab.seed_of("game", game))
    }
}

/// Gives a kind half of one army or more. The rival lacks it, and has the same hero and split, so that nothing
/// else favours either.
fn lead_with(unit: UnitId, own: &mut Recipe, rival: &mut Recipe) {
    let former = std::mem::replace(&mut own.parts[0].unit, unit);
    own.parts[1..].iter_mut().filter(|part| part.unit == unit).for_each(|part| part.unit = former);
    own.parts[0].weight = own.parts[0].weight.max(own.parts[1..].iter().map(|part| part.weight).sum());
    rival.hero = own.hero;
    rival.parts.retain(|part| part.unit != unit);
    own.split_alike(rival);
}
