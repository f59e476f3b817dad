//! Battles from placed pieces, and the rules that the conformance cases leave out.

use std::sync::Arc;

use muster::battle::{Battle, Career, Cell, Event, Phase, Placed, PlacementError, Refusal, Rules};
use muster::game::{Game, Side};

use crate::support::repo;

pub fn rules(overrides: &[&str]) -> Arc<Rules> {
    Arc::new(Rules::load_with(&repo("benches/reference.toml"), overrides).unwrap())
}

/// A count of 0 places a hero.
pub fn place(rules: &Rules, side: Side, (x, y): (u8, u8), count: u32, name: &str) -> Placed {
    let cell = Cell::new(x, y).unwrap();
    match count {
        0 => Placed::hero(rules, side, cell, rules.find_hero(name).unwrap()),
        _ => Placed::stack(rules, side, cell, rules.find_unit(name).unwrap(), count),
    }
}

pub fn give(battle: &mut Battle, line: &str) -> Result<Vec<Event>, Refusal> {
    let mut events = Vec::new();
    battle.apply(battle.parse(line).unwrap(), &mut |event| events.push(event)).map(|()| events)
}

pub fn health_at(battle: &Battle, x: u8, y: u8) -> Option<i64> {
    battle.pieces().find(|piece| Some(piece.cell) == Cell::new(x, y)).map(|piece| piece.health)
}

#[test]
fn a_side_may_lack_a_hero_mix_races_and_have_twelve_pieces() {
    let rules = rules(&[]);
    let mut pieces: Vec<Placed> =
        (0..12).map(|x| place(&rules, Side::One, (x, 0), 9, ["Imp", "Archer"][usize::from(x % 2)])).collect();
    pieces.push(place(&rules, Side::Two, (1, 5), 1, "Peasant"));
    let mut battle = Battle::from_pieces(Arc::clone(&rules), 1, &pieces).unwrap();
    assert_eq!(give(&mut battle, "Cast Fireball At 1 5"), Err(Refusal::NoHero));
    give(&mut battle, "Attack 1 0 At 1 5").unwrap();
    assert_eq!((battle.phase(), battle.outcome().unwrap().winner), (Phase::Over, Some(Side::One)));
    assert_eq!(battle.player(Side::One).career, Career::new(&rules));

    pieces.push(place(&rules, Side::One, (3, 3), 0, "Mage"));
    assert_eq!(Battle::from_pieces(rules, 1, &pieces).unwrap_err(), PlacementError::TooManyPieces(Side::One));
}

#[test]
fn unsound_placements_are_refused() {
    let rules = rules(&[]);
    let refusal = |second: Placed| {
        Battle::from_pieces(Arc::clone(&rules), 1, &[place(&rules, Side::One, (0, 0), 1, "Imp"), second])
            .unwrap_err()
            .to_string()
    };
    assert_eq!(refusal(place(&rules, Side::Two, (0, 0), 1, "Imp")), "two pieces stand at 0 0");
    assert_eq!(refusal(place(&rules, Side::Two, (12, 0), 1, "Imp")), "12 0 is off the board");
    assert_eq!(refusal(place(&rules, Side::Two, (1, 1), 0, "Mage")), "player 2 has no stack");
    assert_eq!(
        refusal(place(&rules, Side::Two, (1, 1), 1_000_001, "Imp")),
        "the count of the piece at 1 1 is outside its limits"
    );
}

#[test]
fn placed_figures_replace_the_rulesets() {
    let rules = rules(&[]);
    let (mut hero, mut imps) =
        (place(&rules, Side::One, (0, 1), 0, "Warrior"), place(&rules, Side::Two, (5, 5), 50, "Imp"));
    (hero.crit_percent, hero.spells, hero.mana) = (50, vec![rules.find_spell("Fireball").unwrap()], Some(44));
    (imps.stats.health, imps.wounds) = (100, 30);
    let mut battle =
        Battle::from_pieces(Arc::clone(&rules), 1, &[place(&rules, Side::One, (0, 0), 1, "Imp"), hero, imps]).unwrap();
    give(&mut battle, "Cast Fireball At 5 5").unwrap();
    assert_eq!(health_at(&battle, 5, 5), Some(5000 - 30 - 300));
    assert_eq!(battle.view(Side::One).mana(Side::One), 0);
}

#[test]
fn refusals_say_what_is_wrong_here() {
    let rules = rules(&[]);
    let pieces = [
        place(&rules, Side::One, (0, 4), 5, "Archer"),
        place(&rules, Side::One, (0, 0), 0, "Warrior"),
        place(&rules, Side::One, (1, 5), 5, "Imp"),
        place(&rules, Side::Two, (9, 4), 5, "Imp"),
    ];
    let mut battle = Battle::from_pieces(rules, 1, &pieces).unwrap();
    for (line, expected) in [
        ("Attack 0 4 At 9 4", "Archer at 0 4 reaches 6 cells; 9 4 is 9 away"),
        ("Attack 0 4 At 1 5", "Imp at 1 5 is on your side"),
        ("Move 0 4 To 3 4", "Archer at 0 4 moves 2 cells; 3 4 is 3 away"),
        ("Move 0 4 To 2 6", "Archer at 0 4 has no free path to 2 6 within 2 steps"),
        ("Move 9 4 To 8 4", "Imp at 9 4 is the enemy's"),
        ("Move 2 3 To 3 3", "there is no piece at 2 3"),
        ("Cast Fireball At 9 4", "Warrior does not know Fireball"),
        ("Cast Stun At 9 4", "Stun reaches 1 cell from Warrior at 0 0; 9 4 is 9 away"),
        ("Done", "the battle is on; give Move, Attack, Cast, Pass or Resign"),
    ] {
        assert_eq!(give(&mut battle, line).unwrap_err().to_string(), expected);
    }
}

#[test]
fn the_largest_figures_do_not_overflow() {
    let rules = rules(&[
        "units.Brute.attack=1000000",
        "units.Brute.splash.percent=1000",
        "units.Imp.health=1000000",
        "units.Imp.armor=0",
    ]);
    let million = |side, cell, name| place(&rules, side, cell, 1_000_000, name);
    let pieces =
        [million(Side::One, (0, 0), "Brute"), million(Side::Two, (1, 0), "Imp"), million(Side::Two, (2, 0), "Imp")];
    let mut battle = Battle::from_pieces(Arc::clone(&rules), 1, &pieces).unwrap();
    let events = give(&mut battle, "Attack 0 0 At 1 0").unwrap();
    assert!(events.iter().any(|event| matches!(event, Event::Wounded { amount: 10_000_000_000_000, .. })));
    assert_eq!(battle.pieces().count(), 1);
}

#[test]
fn points_count_for_any_class_and_a_kept_one_is_offered_again() {
    let rules = rules(&[]);
    let mut veteran = Career::new(&rules);
    (veteran.crit_points, veteran.mana_points, veteran.unspent_points) = (3, 2, 1);
    let mut battle = Battle::with_careers(Arc::clone(&rules), 1, [veteran, Career::new(&rules)]);
    for line in "Race Heaven;Race Inferno;Buy 1 Angel;Done;Buy 50 Imp;Done;Hero Mage;Hero Mage".split(';') {
        assert!(battle.view(Side::One).opponent().is_none() && battle.view(Side::Two).imagine(1).is_none());
        give(&mut battle, line).unwrap();
    }
    assert_eq!(battle.view(Side::One).mana(Side::One), 120);
    give(&mut battle, "Cast Fireball At 11 2").unwrap();
    assert_eq!(health_at(&battle, 11, 2), Some(50 * 24 - 230));
    give(&mut battle, "Resign").unwrap();
    assert_eq!((battle.phase(), battle.to_move()), (Phase::LevelUp, Some(Side::One)));
}
