//! Raising, deadlines and cancelling.

use super::*;

#[test]
fn the_reward_leaves_the_treasury_at_once_but_still_counts_in_the_lords_worth() {
    let mut land = Land::new(&[]);
    let (gold, worth) = (land.gold(), land.worth(Side::One));
    land.say("Post Explore At 30 4 Reward 700");
    assert_eq!((land.gold(), land.worth(Side::One)), (gold - 700, worth));
}

#[test]
fn a_reward_is_raised_by_100_or_500() {
    let mut land = Land::new(&[]);
    let before = land.gold();
    land.say("Post Explore At 30 4; Raise 1 By 100; Raise 1 By 500");
    assert_eq!((land.bounty(1).escrow.held, before - land.gold()), (800, 800));
    land.refuses("Raise 1 By 200", "raised by 100 or 500");
    land.say("Post Warning At 70 4");
    land.refuses("Raise 2 By 100", "no reward to raise");
}

#[test]
fn only_its_own_lord_touches_a_bounty_and_only_while_it_is_open() {
    let mut land = Land::new(&[]);
    land.say("Post Explore At 30 4; Post Explore At 30 4; Cancel 2");
    land.refuses("Cancel 2", "no open bounty 2");
    land.refuses("Raise 2 By 100", "no open bounty 2");
    land.say("Pass");
    land.refuses("Cancel 1", "no open bounty 1");
}

#[test]
fn a_deadline_is_1_3_or_5_days_of_60_ticks_and_then_all_comes_back() {
    let mut start = Land::new(&[]);
    let (taker, before) = (start.held_fighter(5), start.gold());
    start.refuses("Post Explore At 30 4 Days 2", "a deadline is 1, 3 or 5 days");
    start.refuses("Post Defend At 0 4 Days 1", "needs a later deadline");
    for days in [1, 3, 5] {
        let mut land = start.clone();
        land.say(&format!("Post Explore At 30 4 Days {days}; Raise 1 By 100"));
        assert_eq!((land.finish(), land.settled()), ((60 * days, Ending::Expired), [0, 300, 0]));
        assert_eq!((land.gold(), land.earnings(taker), land.who(taker).profile.bounty), (before, [0; 3], None));
    }
}

#[test]
fn a_day_runs_60_ticks_after_both_lords_have_passed() {
    let mut land = Land::new(&[]);
    land.say("Pass");
    assert_eq!(land.simulation.tick, 0);
    land.say("Pass");
    assert_eq!(land.simulation.tick, 60);
}

#[test]
fn work_done_in_the_last_tick_still_counts() {
    for (x, ending) in [(60, Ending::Completed), (61, Ending::Expired)] {
        let mut land = Land::new(&[]);
        land.fighter(0);
        land.say(&format!("Post Explore At {x} 4 Days 1"));
        assert_eq!(land.finish(), (60, ending));
    }
}

/// Cancels bounty 1, and checks that the lord was told beforehand just what happened.
fn cancel(land: &mut Land) -> [i64; 3] {
    let (quote, before) = (land.view().quote_cancel(1).unwrap(), land.gold());
    land.say("Cancel 1");
    assert_eq!((land.ending(), land.gold() - before), (Some(Ending::Cancelled), quote.refund));
    assert_eq!([quote.paid, quote.refund], land.settled()[..2]);
    land.settled()
}

#[test]
fn cancelling_returns_the_reward_but_not_a_warnings_fee() {
    for (kind, settled) in [("Explore", [0, 200, 0]), ("Defend", [0, 200, 0]), ("Warning", [0, 0, 50])] {
        let mut land = Land::new(&[]);
        land.say(&format!("Post {kind} At 0 4"));
        land.run(5);
        assert_eq!(cancel(&mut land), settled);
    }
}

#[test]
fn a_tenth_of_a_cancelled_reward_is_shared_by_the_living_on_their_way() {
    let mut land = Land::new(&[]);
    let [takers @ .., doomed] = [30, 31, 32, 33].map(|x| land.held_fighter(x));
    land.say("Post Defend At 0 4 Reward 1000");
    land.run(1);
    assert_eq!(land.bounty(1).takers.len(), 4);
    land.fell(doomed);
    assert_eq!(cancel(&mut land), [99, 901, 0]);
    assert_eq!(takers.map(|id| (land.earnings(id), land.who(id).profile.bounty)), [([33, 0, 0], None); 3]);
}

#[test]
fn a_watch_that_has_begun_returns_nothing() {
    for (x, settled) in [(5, [20, 180, 0]), (4, [200, 0, 0])] {
        let mut land = Land::new(&[]);
        let taker = land.held_fighter(x);
        land.say("Post Defend At 0 4");
        land.run(1);
        assert_eq!((cancel(&mut land), land.earnings(taker)), (settled, [settled[0], 0, 0]));
    }
}

#[test]
fn a_cancelled_watch_whose_taker_is_dead_pays_nobody() {
    let mut land = Land::new(&[]);
    let taker = land.fighter(1);
    land.say("Post Defend At 0 4");
    land.run(1);
    land.fell(taker);
    assert_eq!(cancel(&mut land), [0, 0, 200]);
}

#[test]
fn a_target_that_is_gone_with_nobody_to_pay_returns_the_reward() {
    let mut land = Land::new(&[]);
    let (thief, before) = (land.raider("Camp", 30), land.gold());
    land.post_kill(thief, 200);
    land.fell(thief);
    assert_eq!((land.ending(), land.gold()), (Some(Ending::Vanished), before));

    let mut land = Land::with("objects = [{ kind = 'Gold Mine', at = '4 1', owner = 1 }]", &[]);
    land.say("Post Defend At 4 1");
    land.run(1);
    land.objects[nth_object(0)].owner = Some(Side::Two);
    assert_eq!((land.finish(), land.settled()), ((2, Ending::Vanished), [0, 200, 0]));
}
