//! A sweep of the battle: whose score it follows, and the games that show it.

use super::armies::{ArmyRecipe, PURSE_SPREAD, draw_race, varied};
use super::duel::{duel_match, without_stock};
use super::health::{HealthMeasure, mean_rounds};
use super::matches::{MatchSpec, play_matches};
use super::repeats::series_score;
use super::written_army::WrittenArmy;
use crate::core::error::{Error, Result};
use crate::core::game::{Dice, Side};
use crate::core::input::names::unknown;
use crate::core::prose::listed;
use crate::games::battle::engine::language::Definition;
use crate::games::battle::engine::language::vocabulary::Operation;
use crate::games::battle::engine::{Effect, HeroId, PieceKind, RaceId, Rules, SpellId, UnitId};
use crate::harness::lab::sweep::{FIRST_SEAT, Sweep, SweepColumn, SweepGrid, means_first_seat};
use crate::harness::lab::{Lab, seat_in};

/// The mean length, and then [`HealthMeasure::OF_ANY_GAMES`].
const COLUMNS: &[SweepColumn] = &[
    SweepColumn { key: "rounds", heading: Some("Rounds"), is_share: false },
    SweepColumn { key: "annihilation", heading: Some("Annihilation"), is_share: true },
    SweepColumn { key: "hero_damage", heading: Some("Heroes"), is_share: true },
    SweepColumn { key: "stand_offs", heading: None, is_share: true },
    SweepColumn { key: "running", heading: None, is_share: true },
    SweepColumn { key: "idle_turns", heading: Some("Idle turns"), is_share: true },
    SweepColumn { key: "idle_stacks", heading: None, is_share: true },
];

/// Whose score a sweep follows.
pub(crate) enum SweepSubject {
    Kind(UnitId),
    Race(RaceId),
    Heroes(Vec<HeroId>),
    FirstSeat,
    Duel([WrittenArmy; 2]),
}

impl SweepSubject {
    /// The subject that `--score` names.
    pub(crate) fn named(name: &str, rules: &Rules) -> Result<Self> {
        let subject = if let Some(unit) = rules.find_unit(name) {
            Self::Kind(unit)
        } else if let Some(hero) = rules.find_hero(name) {
            Self::Heroes(vec![hero])
        } else if let Some(race) = rules.find_race(name) {
            Self::Race(race)
        } else if means_first_seat(name) {
            Self::FirstSeat
        } else {
            let units = rules.units().map(|unit| &*rules[unit].name);
            let heroes = rules.heroes().map(|hero| &*rules[hero].name);
            let races = rules.races().map(|race| rules.race_name(race));
            let choices = units.chain(heroes).chain(races).chain([FIRST_SEAT]);
            return Err(Error::Input(unknown("creature, hero or race", name, choices)));
        };
        if !subject.has_rivals(rules) {
            return Err(Error::Input(format!("{name} has no rival in this ruleset to score against")));
        }
        Ok(subject)
    }

    pub(crate) fn duel(first: &str, second: &str, rules: &Rules) -> Result<Self> {
        Ok(Self::Duel([WrittenArmy::parse(first, rules)?, WrittenArmy::parse(second, rules)?]))
    }

    /// What the first axis changes, or else what the second does, or else the first seat.
    pub(crate) fn implied_by(grid: &SweepGrid<Rules>) -> Result<Self> {
        let start = grid.rules(0)?;
        let along_first = grid.rules(1)?;
        let end = grid.rules(grid.size() - 1)?;
        Ok(Self::changed(&start, &along_first).or(Self::changed(&start, &end)).unwrap_or(Self::FirstSeat))
    }

    /// The kind or the heroes that differ between two rulesets, if they can be set against the rest.
    fn changed(before: &Rules, after: &Rules) -> Option<Self> {
        let are_powers_changed = |kind| {
            let is_spell_changed = |&spell: &SpellId| before[spell] != after[spell];
            before.spells_of(kind).iter().any(is_spell_changed)
                || definitions_of(before, kind) != definitions_of(after, kind)
        };
        let is_kind_changed =
            |&unit: &UnitId| before[unit] != after[unit] || are_powers_changed(PieceKind::Stack(unit));
        let is_hero_changed = |&hero: &HeroId| before[hero] != after[hero] || are_powers_changed(PieceKind::Hero(hero));
        let subject = match before.units().find(is_kind_changed) {
            Some(unit) => Self::Kind(unit),
            None => Self::Heroes(before.heroes().filter(is_hero_changed).collect()),
        };
        subject.has_rivals(before).then_some(subject)
    }

    fn has_rivals(&self, rules: &Rules) -> bool {
        match self {
            Self::Kind(_) => rules.units().len() > 1,
            Self::Race(_) => rules.races().len() > 1,
            Self::Heroes(heroes) => (1..rules.heroes().len()).contains(&heroes.len()),
            Self::FirstSeat | Self::Duel(_) => true,
        }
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

    pub(crate) fn sweep(&self, grid: SweepGrid<Rules>, lab: &Lab, games: usize) -> Result<Sweep> {
        let subject = format!("{}, played by {}", self.text(&*grid.rules(0)?), lab.pilot);
        grid.run(lab, subject, COLUMNS, games, |lab, rules, games| {
            let rules = if let Self::Duel(_) = self { without_stock(&rules) } else { rules };
            let results = play_matches(lab, &rules, games, |game| self.draw_match(lab, &rules, game))?;
            let mut figures = vec![mean_rounds(&results).value];
            figures.extend(HealthMeasure::OF_ANY_GAMES.map(|measure| measure.share_in(&results).value));
            Ok((series_score(&results), figures))
        })
    }

    fn seat(&self, game: usize) -> Side {
        if let Self::FirstSeat = self { Side::One } else { seat_in(game) }
    }

    /// The draws do not depend on the ruleset's numbers, so every point of a sweep gets the same.
    fn draw_match(&self, lab: &Lab, rules: &Rules, game: usize) -> MatchSpec {
        let dice = &mut Dice::new(lab.seed_of("armies", game));
        let races = match self {
            Self::Duel(armies) => return duel_match(lab, rules, armies.each_ref(), game),
            Self::Kind(unit) => {
                let race = rules[*unit].race;
                // A race of one kind has no army without it.
                let excluded = (rules.units_of(race).len() == 1).then_some(race);
                [race, draw_race(rules, excluded, dice)]
            }
            Self::Race(race) => [*race, draw_race(rules, Some(*race), dice)],
            Self::Heroes(_) | Self::FirstSeat => [draw_race(rules, None, dice), draw_race(rules, None, dice)],
        };
        let [mut own, mut rival] = races.map(|race| ArmyRecipe::draw(rules, race, dice));
        let mut gold = rules.battle().gold as f64 * varied(dice, PURSE_SPREAD);
        match self {
            Self::Kind(unit) => {
                lead_with(*unit, &mut own, &mut rival);
                gold = gold.max(rules[*unit].price as f64);
            }
            Self::Heroes(heroes) => {
                let others: Vec<HeroId> = rules.heroes().filter(|hero| !heroes.contains(hero)).collect();
                own.hero = dice.pick(heroes).copied().or(own.hero);
                rival.hero = dice.pick(&others).copied().or(rival.hero);
            }
            Self::Race(_) => own.split_alike(&mut rival),
            Self::FirstSeat | Self::Duel(_) => {}
        }
        let armies = [own, rival].map(|recipe| recipe.at_listed_prices(rules, gold));
        MatchSpec::new(armies, self.seat(game), lab.seed_of("game", game))
    }
}

/// Those of a piece's abilities and spells, and of the statuses that these give.
fn definitions_of(rules: &Rules, kind: PieceKind) -> Vec<&Definition> {
    let all = rules.definitions();
    let abilities = rules.kit(kind).abilities.iter().map(|ability| (all.ability(ability.id), &ability.arguments));
    let effects = rules.spells_of(kind).iter().filter_map(|&spell| match rules[spell].effect {
        Effect::Defined(effect) => Some((&all.effect(effect).definition, &rules[spell].arguments)),
        _ => None,
    });
    let mut definitions = Vec::new();
    for (definition, arguments) in abilities.chain(effects) {
        let givings = definition.reactions.iter().filter(|reaction| reaction.operation == Operation::Apply);
        let statuses = givings.filter_map(|reaction| reaction.subject.as_ref()?.word(arguments).status);
        definitions.push(definition);
        definitions.extend(statuses.map(|status| &all.status(status).definition));
    }
    definitions
}

/// Gives a kind half of one army or more. The rival lacks it, and has the same hero and split, so that nothing
/// else favours either.
fn lead_with(unit: UnitId, own: &mut ArmyRecipe, rival: &mut ArmyRecipe) {
    own.put(unit, 0);
    own.parts[0].weight = own.parts[0].weight.max(own.parts[1..].iter().map(|part| part.weight).sum());
    rival.hero = own.hero;
    rival.parts.retain(|part| part.unit != unit);
    own.split_alike(rival);
}
