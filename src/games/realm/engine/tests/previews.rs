//! What a player is told of an order or an attack beforehand, beside what then happens.

use super::test_game::TestGame;
use crate::core::game::{Dice, Game, Side};
use crate::games::battle::engine::forecast::{OrderForecast, PieceForecast, forecast, position_after};
use crate::games::battle::engine::{self as battle, Battle};
use crate::games::battle::ui::screens::preview::forecast_text;
use crate::games::realm::engine::Command;
use crate::games::realm::engine::heroes::HeroIndex;
use crate::games::realm::engine::rules::Bonus;

/// Every chance is about even, so that a few thousand rolls meet each end of a preview.
const EVEN_CHANCES: [&str; 6] = [
    "fights.second_attack_chance=12",
    "fights.double_force_chance=12",
    "fights.mixed_race_morale=0",
    "fights.undead_morale=0",
    "spells.Stun.range=20",
    "spells.Stun.mana=1",
];
const ABILITIES: [&str; 7] = [
    "",
    "{kind='double_strike',percent=50}",
    "{kind='resurrect'}",
    "{kind='splash',percent=50}",
    "{kind='volley'}",
    "{kind='poison',percent=30,turns=2}",
    "{kind='death_blast',percent=100}",
];
const MOST_ROLLS: usize = 100_000;

fn swayed_fight(attackers: &[&str], defenders: &[&str], overrides: &[&str]) -> TestGame {
    let mut game = TestGame::facing(attackers, defenders, overrides);
    for heroes in &mut game.heroes {
        let attributes = &mut heroes[HeroIndex::FIRST].attributes;
        attributes[Bonus::Morale] = 1;
        attributes[Bonus::Luck] = 1;
        attributes[Bonus::StunResistance] = 50;
    }
    game.say("Move 10 1 To 11 1");
    game
}

fn preview(game: &TestGame, line: &str) -> String {
    let battle = game.battle();
    let order = battle.parse(line).unwrap();
    battle.check(order).unwrap();
    forecast_text(battle, ["A", "B"], &forecast(battle.field(), order))
}

/// Rolls real dice until they have reached both ends of every figure. Returns whether chance played a part.
fn assert_preview_is_exact(battle: &Battle, order: battle::Command, dice: &mut Dice) -> bool {
    let field = battle.field();
    let possible = match forecast(field, order) {
        OrderForecast::Uncertain(possible) => possible,
        OrderForecast::Certain(mut told) => {
            told.retain(|event| !matches!(event, battle::Event::Ended { .. }));
            for _ in 0..20 {
                let mut events = Vec::new();
                position_after(field, order, dice, &mut |event| events.push(event));
                assert_eq!(events, told);
            }
            return false;
        }
    };
    let mut seen = vec![PieceForecast::default(); possible.pieces.len()];
    for roll in 0..MOST_ROLLS {
        let position = position_after(field, order, dice, &mut |_| {});
        assert!(if position.outcome.is_some() { possible.may_end_battle } else { possible.may_go_on });
        for (index, piece) in position.pieces.iter().enumerate().take(seen.len()) {
            let mut widened = possible.pieces[index];
            widened.include(piece);
            assert_eq!(widened, possible.pieces[index], "{order:?}");
            seen[index].include(piece);
        }
        if roll >= 100 && seen == possible.pieces {
            return true;
        }
    }
    panic!("{order:?} was said to reach {:?}, and reached {seen:?}", possible.pieces);
}

#[test]
fn an_order_always_ends_within_its_preview_and_can_reach_both_ends() {
    let mut certain = 0;
    let mut uncertain = 0;
    for seed in 0..12 {
        let mut dice = Dice::new(seed);
        let mut overrides = EVEN_CHANCES.map(String::from).to_vec();
        for unit in ["Peasant", "Archer", "Imp", "Devil"] {
            overrides.push(format!("units.{unit}.abilities=[{}]", dice.pick(&ABILITIES).unwrap()));
            overrides.extend(["range=20", "health=300", "attack=90"].map(|figure| format!("units.{unit}.{figure}")));
        }
        let overrides: Vec<&str> = overrides.iter().map(String::as_str).collect();
        let mut game = swayed_fight(&["6 Peasant", "5 Archer"], &["6 Imp", "5 Devil"], &overrides);
        while game.view().fight().is_some() {
            let mut orders = game.battle().legal_commands();
            orders.retain(|order| !matches!(order, battle::Command::Move(..)));
            let order = *dice.pick(&orders).unwrap();
            if assert_preview_is_exact(game.battle(), order, &mut dice) {
                uncertain += 1;
            } else {
                certain += 1;
            }
            game.0.apply(Command::of_battle(order), &mut |_| {}).unwrap();
        }
    }
    assert!(certain > 50 && uncertain > 50, "{certain} certain and {uncertain} uncertain orders");
}

#[test]
fn a_sure_sway_is_told_as_certain_and_a_stun_that_may_fail_as_a_range() {
    let sure = ["fights.double_force_chance=24", "fights.second_attack_chance=0", "spells.Stun.turns=1"];
    let mut game = swayed_fight(&["20 Archer"], &["900 Imp"], &[&EVEN_CHANCES[..], &sure].concat());
    let shot = preview(&game, &format!("Attack {} At {}", game.piece_at(0), game.piece_at(2)));
    assert!(shot.starts_with("Preview: ") && shot.contains("is lucky"), "{shot}");
    game.say("Pass");
    let stun = preview(&game, &format!("Cast Stun At {}", game.piece_at(0)));
    assert!(stun.contains("Stunned for 0 to 1 turn"), "{stun}");
}

#[test]
fn a_sample_of_too_many_outcomes_still_has_the_luckiest() {
    let figures = ["abilities=[{kind='splash',percent=100},{kind='double_strike',percent=50}]", "range=20"];
    let mut overrides = figures.map(|figure| format!("units.Archer.{figure}")).to_vec();
    let kinds = ["Imp", "Devil", "Wolf", "Peasant", "Angel", "Hydra", "Skeleton"];
    for kind in kinds {
        let figures = ["abilities=[{kind='resurrect'}]", "health=10", "armor=0"];
        overrides.extend(figures.map(|figure| format!("units.{kind}.{figure}")));
    }
    overrides.push("battle.height=8".into());
    let overrides: Vec<&str> = overrides.iter().map(String::as_str).chain(EVEN_CHANCES).collect();
    let defenders = kinds.map(|kind| format!("900 {kind}"));
    let game = swayed_fight(&["1 Archer"], &defenders.each_ref().map(String::as_str), &overrides);
    let battle = game.battle();
    let order = battle.parse(&format!("Attack {} At {}", game.piece_at(0), game.piece_at(4))).unwrap();
    let OrderForecast::Uncertain(possible) = forecast(battle.field(), order) else { panic!("it takes no dice") };
    // Two attacks of two strikes, each with double force.
    let most_damage = 8 * game.fighter(0).stats.attack;
    assert!(possible.is_sample);
    assert_eq!(possible.pieces[4].health.least, 900 * game.fighter(4).stats.health - most_damage);
}

#[test]
fn the_odds_of_an_attack_count_the_stacks_that_will_not_fight() {
    let wins = |disobey_percent: u32| {
        let disobedience = format!("upkeep.disobey_percent={disobey_percent}");
        let mut game = TestGame::new(&["start.gold=0", "castle.gold=0", &disobedience]);
        game.arm(&["300 Angel", "1 Peasant"]);
        game.pass_to(15);
        game.station(Side::Two, "1 1", &["20 Devil"]);
        let is_forecast_won = game.view().forecast(HeroIndex::FIRST, game.cell("1 1"), 0, None).unwrap().is_won;
        game.say("Move 0 1 To 1 1; Auto; Auto");
        (is_forecast_won, game.heroes[1].is_empty())
    };
    assert_eq!([wins(0), wins(100)], [(true, true), (false, false)]);
}
