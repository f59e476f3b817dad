//! `Auto` and forecasts under a person's stand-in.

use super::test_game::{TestGame, field_with};
use crate::core::game::{Dice, Game, Recorded, Side};
use crate::games::battle::bots::Tactics;
use crate::games::battle::engine as battle;
use crate::games::battle::engine::autopilot::Autopilot;
use crate::games::realm::auto_tactics::persons_stand_in;
use crate::games::realm::engine::Command;
use crate::games::realm::engine::heroes::HeroIndex;

const ATTACKERS: [&str; 3] = ["12 Griffin", "20 Wood Elf", "30 Pikeman"];
const DEFENDERS: [&str; 3] = ["12 Hell Hound", "25 Gog", "30 Skeleton"];

/// Player 1's hero is at 0 1, beside a neutral army.
fn before_neutrals() -> TestGame {
    let mut game = TestGame::on(&field_with("Neutral Army", "1 1", &DEFENDERS), &[]);
    game.arm(&ATTACKERS);
    game
}

/// Fails unless the last fight's orders were those of these bots, for the attacker and the defender.
#[track_caller]
fn assert_fought_by(game: &TestGame, bots: [&str; 2]) {
    let fight = game.fight.as_ref().unwrap();
    let mut tacticians = bots.map(|bot| Tactics::of_bot(bot).unwrap().unwrap().tactician());
    let mut battle = fight.start.clone();
    let mut autopilot = Autopilot::default();
    let mut differs_from_autopilot = false;
    for &order in &fight.orders {
        let dice = || Dice::new(battle.orders_given().into());
        let expected: battle::Command = tacticians[battle.to_move().unwrap()].order(battle.field(), &mut dice());
        assert_eq!(order, expected);
        differs_from_autopilot |= order != autopilot.order(battle.field(), &mut dice());
        battle.apply(order, &mut |_| {}).unwrap();
    }
    assert!(battle.outcome().is_some());
    assert_eq!(differs_from_autopilot, bots != ["greedy"; 2]);
}

#[test]
fn a_persons_auto_gives_the_orders_of_expert_fast_and_neutrals_keep_the_autopilot() {
    let mut game = before_neutrals();
    game.0.stand_ins.appoint(Side::Two, persons_stand_in);
    let mut persons_game = game.clone();
    persons_game.0.stand_ins.appoint(Side::One, persons_stand_in);
    for (game, attacker) in [(&mut game, "greedy"), (&mut persons_game, "expert-fast")] {
        game.say("Move 0 1 To 1 1; Auto");
        assert_fought_by(game, [attacker, "greedy"]);
    }
}

#[test]
fn between_lords_only_a_person_has_the_stand_in() {
    for bots in [["expert-fast", "greedy"], ["greedy", "expert-fast"], ["expert-fast"; 2]] {
        let mut game = TestGame::facing(&ATTACKERS, &DEFENDERS, &[]);
        // Player 2 attacks, so that a lord's side in the battle is not its side in the game.
        for (lord, _) in [Side::Two, Side::One].into_iter().zip(bots).filter(|&(_, bot)| bot != "greedy") {
            game.0.stand_ins.appoint(lord, persons_stand_in);
        }
        game.say("Pass; Move 11 1 To 10 1; Auto; Auto");
        assert_fought_by(&game, bots);
    }
}

#[test]
fn the_recorded_orders_replay_without_the_stand_in() {
    let mut game = before_neutrals();
    game.say("Move 0 1 To 1 1");
    let mut replayed = game.0.clone();
    game.0.stand_ins.appoint(Side::One, persons_stand_in);
    game.say("Auto");
    replayed.apply_recorded(Command::Auto, game.0.automatic_commands(), &mut |_| {}).unwrap();
    assert!(replayed == game.0);
}

#[test]
fn a_forecast_under_the_stand_in_loses_less() {
    let game = before_neutrals();
    let cell = game.cell("1 1");
    let mut by_autopilot = 0;
    let mut by_stand_in = 0;
    for seed in 0..10 {
        by_autopilot += game.view().forecast(HeroIndex::FIRST, cell, seed, None).unwrap().losses;
        by_stand_in += game.view().forecast(HeroIndex::FIRST, cell, seed, Some(persons_stand_in())).unwrap().losses;
    }
    assert!(10 * by_stand_in < 9 * by_autopilot, "{by_stand_in} against {by_autopilot}");
}
