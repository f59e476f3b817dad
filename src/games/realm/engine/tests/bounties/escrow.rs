//! Raising, deadlines and cancelling.

use super::*;

#[test]
fn the_reward_leaves_the_treasury_at_once_but_still_counts_in_the_lords_worth() {
    let mut game = LivingGame::new(&[]);
    let gold = game.gold();
    let worth = game.worth(Side::One);
    game.say("Post Explore At 30 4 Reward 700");
    assert_eq!((game.gold(), game.worth(Side::One)), (gold - 700, worth));
}

#[test]
fn a_reward_is_raised_by_100_or_500() {
    let mut game = LivingGame::new(&[]);
    let before = game.gold();
    game.say("Post Explore At 30 4; Raise 1 By 100; Raise 1 By 500");
    assert_eq!((game.bounty(1).escrow.held, before - game.gold()), (800, 800));
    game.refuses("Raise 1 By 200", "raised by 100 or 500");
    game.say("Post Warning At 70 4");
    game.refuses("Raise 2 By 100", "no reward to raise");
}

#[test]
fn only_its_own_lord_touches_a_bounty_and_only_while_it_is_open() {
    let mut game = LivingGame::new(&[]);
    game.say("Post Explore At 30 4; Post Explore At 30 4; Cancel 2");
    game.refuses("Cancel 2", "no open bounty 2");
    game.refuses("Raise 2 By 100", "no open bounty 2");
    game.say("Pass");
    game.refuses("Cancel 1", "no open bounty 1");
}

#[test]
fn a_deadline_is_1_3_or_5_days_of_60_ticks_and_then_all_comes_back() {
    let mut start = LivingGame::new(&[]);
    let taker = start.pinned_fighter(5);
    let before = start.gold();
    start.refuses("Post Explore At 30 4 Days 2", "a deadline is 1, 3 or 5 days");
    start.refuses("Post Defend At 0 4 Days 1", "needs a later deadline");
    for days in [1, 3, 5] {
        let mut game = start.clone();
        game.say(&format!("Post Explore At 30 4 Days {days}; Raise 1 By 100"));
        assert_eq!((game.run_until_ended(), game.settlement()), ((60 * days, Ending::Expired), [0, 300, 0]));
        assert_eq!((game.gold(), game.earnings(taker), game.walker(taker).profile.bounty), (before, [0; 3], None));
    }
}

#[test]
fn a_day_runs_60_ticks_after_both_lords_have_passed() {
    let mut game = LivingGame::new(&[]);
    game.say("Pass");
    assert_eq!(game.simulation.tick, 0);
    game.say("Pass");
    assert_eq!(game.simulation.tick, 60);
}

#[test]
fn work_done_in_the_last_tick_still_counts() {
    for (x, ending) in [(60, Ending::Completed), (61, Ending::Expired)] {
        let mut game = LivingGame::new(&[]);
        game.fighter(0);
        game.say(&format!("Post Explore At {x} 4 Days 1"));
        assert_eq!(game.run_until_ended(), (60, ending));
    }
}

/// Cancels bounty 1, and checks that the lord was told beforehand just what happened.
fn cancel(game: &mut LivingGame) -> [i64; 3] {
    let quote = game.view().quote_cancel(1).unwrap();
    let before = game.gold();
    game.say("Cancel 1");
    assert_eq!((game.ending(), game.gold() - before), (Some(Ending::Cancelled), quote.refund));
    assert_eq!([quote.paid, quote.refund], game.settlement()[..2]);
    game.settlement()
}

#[test]
fn cancelling_returns_the_reward_but_not_a_warnings_fee() {
    for (kind, settled) in [("Explore", [0, 200, 0]), ("Defend", [0, 200, 0]), ("Warning", [0, 0, 50])] {
        let mut game = LivingGame::new(&[]);
        game.say(&format!("Post {kind} At 0 4"));
        game.run_ticks(5);
        assert_eq!(cancel(&mut game), settled);
    }
}

#[test]
fn a_tenth_of_a_cancelled_reward_is_shared_by_the_living_on_their_way() {
    let mut game = LivingGame::new(&[]);
    let [takers @ .., doomed] = [30, 31, 32, 33].map(|x| game.pinned_fighter(x));
    game.say("Post Defend At 0 4 Reward 1000");
    game.run_ticks(1);
    assert_eq!(game.bounty(1).takers.len(), 4);
    game.kill(doomed);
    assert_eq!(cancel(&mut game), [99, 901, 0]);
    assert_eq!(takers.map(|id| (game.earnings(id), game.walker(id).profile.bounty)), [([33, 0, 0], None); 3]);
}

#[test]
fn a_watch_that_has_begun_returns_nothing() {
    for (x, settled) in [(5, [20, 180, 0]), (4, [200, 0, 0])] {
        let mut game = LivingGame::new(&[]);
        let taker = game.pinned_fighter(x);
        game.say("Post Defend At 0 4");
        game.run_ticks(1);
        assert_eq!((cancel(&mut game), game.earnings(taker)), (settled, [settled[0], 0, 0]));
    }
}

#[test]
fn a_cancelled_watch_whose_taker_is_dead_pays_nobody() {
    let mut game = LivingGame::new(&[]);
    let taker = game.fighter(1);
    game.say("Post Defend At 0 4");
    game.run_ticks(1);
    game.kill(taker);
    assert_eq!(cancel(&mut game), [0, 0, 200]);
}

#[test]
fn a_target_that_is_gone_with_nobody_to_pay_returns_the_reward() {
    let mut game = LivingGame::new(&[]);
    let thief = game.raider("Camp", 30);
    let before = game.gold();
    game.post_kill(thief, 200);
    game.kill(thief);
    assert_eq!((game.ending(), game.gold()), (Some(Ending::Vanished), before));

    let mut game = LivingGame::with("objects = [{ kind = 'Gold Mine', at = '4 1', owner = 1 }]", &[]);
    game.say("Post Defend At 4 1");
    game.run_ticks(1);
    game.objects[nth_object(0)].owner = Some(Side::Two);
    assert_eq!((game.run_until_ended(), game.settlement()), ((2, Ending::Vanished), [0, 200, 0]));
}
