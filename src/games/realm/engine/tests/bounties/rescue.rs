//! Escorting a tax collector or a caravan.

use super::*;

/// A Rescue on a loaded caravan whose post is at `x`, and an adventurer at the castle.
fn convoy(x: u16) -> (LivingGame, WalkerId, WalkerId) {
    let mut game = LivingGame::with(&format!("posts = [{{ player = 1, at = '{x} 4' }}]"), &[]);
    let caravan = game.first_walker(WalkerKind::Caravan);
    let escort = game.fighter(0);
    game.simulation.outposts[0].exports = coins(500);
    game.say(&format!("Post Rescue On {caravan}"));
    (game, caravan, escort)
}

#[test]
fn the_flag_follows_the_carrier_and_the_takers_keep_beside_it() {
    let (mut game, caravan, escort) = convoy(40);
    while game.ending().is_none() {
        game.run_ticks(1);
        assert_eq!(game.bounty(1).at, game.walker(caravan).at);
        assert!(game.walker(escort).distance(game.walker(caravan).at) <= 1 && game.simulation.tick < 50);
    }
    assert_eq!((game.walker(caravan).at, game.earnings(escort)), (spot(40), [200, 0, 0]));
}

#[test]
fn it_takes_20_ticks_of_escort_on_the_way() {
    for (x, progress, ending) in [(20, 19, None), (21, 20, Some(Ending::Completed))] {
        let (mut game, caravan, _) = convoy(x);
        game.run_until(|game| game.walker(caravan).at == spot(x));
        game.run_ticks(3);
        assert_eq!((game.bounty(1).progress, game.ending()), (progress, ending));
    }
}

#[test]
fn a_collectors_escort_is_paid_at_the_castle_and_a_caravans_only_at_its_post() {
    let mut game = LivingGame::with("villages = [{ player = 1, at = '30 4' }]", &[]);
    let collector = game.first_walker(WalkerKind::Collector);
    let escort = game.fighter(0);
    game.simulation.outposts[0].villages[0].coffer = coins(500);
    game.say("Post Rescue At 0 4");
    assert_eq!(
        (game.run_until_ended().1, game.walker(collector).at, game.walker(escort).gold),
        (Ending::Completed, spot(0), 200)
    );

    let (mut game, caravan, _) = convoy(15);
    game.run_ticks(60);
    assert!(game.walker(caravan).is_indoors && game.bounty(1).progress >= 20 && game.ending().is_none());
}

#[test]
fn waiting_beside_one_who_has_not_set_out_does_not_count_or_last_for_ever() {
    let (mut game, _, escort) = convoy(30);
    game.simulation.outposts[0].exports = coins(0);
    game.run_ticks(100);
    assert_eq!((game.stance(escort), game.bounty(1).progress), (Stance::HasIt, 0));
    assert_eq!((game.run_until_ended(), game.settlement()), ((8 * 60 + 1, Ending::Vanished), [0, 200, 0]));
}

#[test]
fn nobody_is_paid_while_a_monster_is_within_8_cells() {
    for (x, ending) in [(38, None), (39, Some(Ending::Completed))] {
        let (mut game, caravan, _) = convoy(30);
        let thief = game.raider("Camp", x);
        game.run_ticks(50);
        assert_eq!(game.ending(), ending);
        if ending.is_none() {
            game.kill(thief);
            assert_eq!((game.ending(), game.walker(caravan).at), (Some(Ending::Completed), spot(30)));
        }
    }
}

#[test]
fn the_reward_is_shared_by_the_takers_beside_it() {
    let (mut game, _, escort) = convoy(30);
    game.say("Raise 1 By 500");
    let [beside, behind] = [27, 26].map(|x| game.pinned_fighter(x));
    game.run_ticks(1);
    assert_eq!(game.bounty(1).takers.len(), 3);
    game.run_until_ended();
    assert_eq!([escort, beside, behind].map(|id| game.walker(id).gold), [350, 350, 0]);
}

#[test]
fn an_escorted_carrier_goes_on_while_its_escort_fights_and_that_earns_fame() {
    let (mut game, caravan, escort) = convoy(40);
    game.walker_mut(caravan).stats.pace = 2;
    let thief = game.raider("Camp", 15);
    let mut reached = 0;
    while game.ending().is_none() {
        game.run_ticks(1);
        assert!(game.walker(caravan).at.x >= reached && game.simulation.tick < 90);
        reached = game.walker(caravan).at.x;
    }
    assert!(game.is_gone(thief));
    assert_eq!(game.earnings(escort), [200, 25, 60]);
}

#[test]
fn a_fleeing_carrier_turns_about_when_its_escort_comes() {
    let (mut game, caravan, escort) = convoy(40);
    let thief = game.raider("Camp", 25);
    game.pin(thief, 25);
    game.pin(escort, 10);
    game.run_until(|game| matches!(game.walker(caravan).activity, Activity::Rest(_)));
    game.run_until(|game| matches!(game.walker(caravan).activity, Activity::Outward(_)));
    assert_eq!(game.walker(caravan).at, spot(13));
}

#[test]
fn a_wounded_carrier_earns_its_escort_fame_too() {
    let (mut game, caravan, escort) = convoy(30);
    game.run_ticks(10);
    game.walker_mut(caravan).health -= 1;
    game.run_until_ended();
    assert_eq!(game.earnings(escort), [200, 25, 60]);
}

#[test]
fn if_the_carrier_dies_the_reward_comes_back() {
    let (mut game, caravan, escort) = convoy(30);
    game.run_ticks(25);
    game.kill(caravan);
    assert_eq!(
        (game.ending(), game.settlement(), game.earnings(escort)),
        (Some(Ending::Vanished), [0, 200, 0], [0; 3])
    );
}

#[test]
fn one_whom_a_warning_called_off_does_not_come_back_when_the_carrier_leaves_the_area() {
    let (mut game, caravan, escort) = convoy(40);
    game.say("Post Warning At 45 4");
    game.run_ticks(30);
    game.run_until(|game| game.walker(caravan).is_indoors);
    assert_eq!((game.stance(escort), game.quit_reasons()), (Stance::Warned, vec![QuitReason::Warned]));
    game.say("Cancel 2");
    assert_eq!(game.stance(escort), Stance::Willing);
}
