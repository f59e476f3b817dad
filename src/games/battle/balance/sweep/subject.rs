//! Whose score a sweep follows, and the games that show it.

use super::{Column, Grid, Sweep};
use crate::core::error::{Error, Result};
use crate::core::game::{Dice, Side};
use crate::core::input::names::{fold, unknown};
use crate::core::input::text::listed;
use crate::games::battle::balance::armies::{Recipe, Written, draw_race, varied};
use crate::games::battle::balance::bout::{MatchSpec, seat_in};
use crate::games::battle::balance::duel::{duel_bout, without_stock};
use crate::games::battle::balance::health::Health;
use crate::games::battle::balance::lab::Lab;
use crate::games::battle::engine::{Battle, HeroId, RaceId, Rules, UnitId};
use crate::stats::estimate::Estimate;

const FIRST_SEAT: &str = "first-seat";

const COLUMNS: &[Column] = &[
    Column { key: "rounds", heading: Some("Rounds"), is_share: false },
    Column { key: "annihilation", heading: Some("Annihilation"), is_share: true },
    Column { key: "hero_damage", heading: Some("Heroes"), is_share: true },
    Column { key: "stand_offs", heading: None, is_share: true },
    Column { key: "running", heading: None, is_share: true },
];

pub(crate) enum Subject {
    Kind(UnitId),
    Race(RaceId),
    Heroes(Vec<HeroId>),
    FirstSeat,
    Duel([Written; 2]),
}

pub(crate) fn means_first_seat(name: &str) -> bool {
    let plain = |name: &str| fold(&name.replace(['-', '_'], ""));
    plain(name) == plain(FIRST_SEAT)
}

impl Subject {
    pub(crate) fn named(name: &str, rules: &Rules) -> Result<Self> {
        let found = (rules.find_unit(name).map(Self::Kind))
            .or(rules.find_hero(name).map(|hero| Self::Heroes(vec![hero])))
            .or(rules.find_race(name).map(Self::Race))
            .or(means_first_seat(name).then_some(Self::FirstSeat));
        let names = (rules.units().map(|unit| &*rules[unit].name))
            .chain(rules.heroes().map(|hero| &*rules[hero].name))
            .chain(rules.races().map(|race| rules.race_name(race)));
        let subject =
            found.ok_or_else(|| Error::Input(unknown("creature, hero or race", name, names.chain([FIRST_SEAT]))))?;
        subject.with_rivals(rules).ok_or(Error::Input(format!("{name} has no rival in this ruleset to score against")))
    }

    /// Whatever differs between two points of a sweep, if that can be set against the rest.
    fn changed(first: &Rules, last: &Rules) -> Option<Self> {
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

    fn text(&self, rules: &Rules) -> String {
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

    /// What the first axis belongs to, or else the second, or else the first seat.
    pub(crate) fn usual(grid: &Grid<Battle>) -> Result<Self> {
        let (start, along_first, end) = (grid.rules(0)?, grid.rules(1)?, grid.rules(grid.size() - 1)?);
        Ok(Self::changed(&start, &along_first).or(Self::changed(&start, &end)).unwrap_or(Self::FirstSeat))
    }

    pub(crate) fn sweep(&self, grid: Grid<Battle>, lab: &Lab, games: usize) -> Result<Sweep> {
        let subject = format!("{}, played by {}", self.text(&*grid.rules(0)?), lab.pilot);
        grid.run(lab, subject, COLUMNS, games, |lab, rules, games| {
            let rules = if let Self::Duel(_) = self { without_stock(&rules) } else { rules };
            let played = lab.play(&rules, games, |game| self.bout(lab, &rules, game))?;
            let (points, health) =
                (played.iter().enumerate().map(|(game, fought)| fought.score(self.seat(game))), Health::of(&played));
            let figures =
                [health.mean_rounds.value].into_iter().chain(health.readings.iter().map(|reading| reading.share.value));
            Ok((Estimate::share(points.sum(), games), figures.collect()))
        })
    }

    fn seat(&self, game: usize) -> Side {
        if let Self::FirstSeat = self { Side::One } else { seat_in(game) }
    }

    /// The draws do not depend on the ruleset's numbers, so every point of a sweep gets the same.
    fn bout(&self, lab: &Lab, rules: &Rules, game: usize) -> MatchSpec {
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
        MatchSpec::new(armies, self.seat(game), lab.seed_of("game", game))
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
