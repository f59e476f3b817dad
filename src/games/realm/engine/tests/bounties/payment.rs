//! Who is paid for an Explore, a Kill and a Defend, and what earns fame and experience.

use super::*;

#[test]
fn an_explore_pays_the_one_who_arrives_and_clears_the_fog_on_the_way() {
    let mut game = LivingGame::new(&[]);
    let taker = game.fighter(0);
    let bystander = game.pinned_fighter(40);
    game.say("Post Explore At 40 4");
    assert!(!game.has_explored(Side::One, 25));
    assert_eq!(game.run_until_ended(), (40, Ending::Completed));
    assert_eq!([taker, bystander].map(|id| game.earnings(id)), [[200, 20, 30], [0; 3]]);
    assert!((0..=44).all(|x| game.has_explored(Side::One, x)));
    assert!(!game.has_explored(Side::One, 45) && !game.has_explored(Side::Two, 25));
}

#[test]
fn an_explore_earns_fame_only_if_the_ground_was_unexplored_at_the_posting() {
    let mut game = LivingGame::new(&[]);
    let taker = game.fighter(0);
    let mut later = game.clone();
    game.scout(40);
    game.say("Post Explore At 40 4");
    later.say("Post Explore At 40 4");
    later.scout(40);
    assert_eq!([game.run_until_ended().1, later.run_until_ended().1], [Ending::Completed; 2]);
    assert_eq!([game.earnings(taker), later.earnings(taker)], [[200, 0, 0], [200, 20, 30]]);
}

#[test]
fn takers_of_a_kill_go_to_the_target_wherever_it_moves_and_slay_it() {
    let mut game = LivingGame::new(&[]);
    let taker = game.fighter(0);
    let thief = game.raider("Camp", 30);
    game.post_kill(thief, 200);
    game.run_ticks(10);
    game.pin(thief, 50);
    game.run_ticks(1);
    assert_eq!(game.bounty(1).at, spot(50));
    assert_eq!((game.run_until_ended(), game.earnings(taker)), ((52, Ending::Completed), [200, 30, 90]));
}

/// A Kill on a raider at 50, taken by a pinned Fighter at each of `places`.
fn hunt<const N: usize>(places: [u16; N], reward: i64) -> (LivingGame, WalkerId, [WalkerId; N]) {
    let mut game = LivingGame::new(&[]);
    let thief = game.raider("Camp", 50);
    let takers = places.map(|x| game.pinned_fighter(x));
    game.post_kill(thief, reward);
    game.run_ticks(1);
    assert_eq!(game.bounty(1).takers, takers);
    (game, thief, takers)
}

#[test]
fn a_kill_is_shared_by_takers_within_20_cells_and_the_remainder_comes_back() {
    let (mut game, thief, takers) = hunt([40, 30, 70, 29], 1001);
    let bystander = game.pinned_fighter(45);
    let before = game.gold();
    game.kill(thief);
    assert_eq!(takers.map(|id| game.earnings(id)), [[333, 30, 90], [333, 30, 90], [333, 30, 90], [0; 3]]);
    assert_eq!((game.earnings(bystander), game.settlement(), game.gold() - before), ([0; 3], [999, 2, 0], 2));
}

#[test]
fn nobody_takes_a_kill_in_the_tick_of_the_targets_death() {
    let (mut game, thief, _) = hunt([], 200);
    game.pinned_fighter(45);
    game.kill(thief);
    assert_eq!((game.bounty(1).first_taken, game.settlement()), (None, [0, 200, 0]));
}

#[test]
fn a_kill_with_no_taker_within_20_cells_pays_nobody() {
    let (mut game, thief, _) = hunt([29], 200);
    game.kill(thief);
    assert_eq!((game.ending(), game.settlement()), (Some(Ending::Vanished), [0, 200, 0]));
}

#[test]
fn no_personality_or_level_makes_a_share_greater() {
    let (mut game, thief, [plain]) = hunt([40], 1000);
    let odd = game.adventurer("Odd", "Fighter", 40);
    game.promote(odd, 5);
    game.run_ticks(1);
    game.kill(thief);
    assert_eq!([plain, odd].map(|id| game.earnings(id)), [[500, 30, 90]; 2]);
}

#[test]
fn one_who_dies_in_the_tick_of_the_kill_is_not_paid() {
    let (mut game, thief, [living, doomed]) = hunt([40, 41], 1000);
    game.walker_mut(doomed).health = 0;
    game.kill(thief);
    assert_eq!((game.earnings(living), game.settlement()), ([1000, 30, 90], [1000, 0, 0]));
}

#[test]
fn one_nearby_who_healed_another_in_the_last_30_ticks_shares_alike() {
    for (ticks_ago, x, share) in [(30, 30, 100), (31, 30, 0), (30, 29, 0)] {
        let (mut game, thief, [taker]) = hunt([31], 200);
        let healer = game.adventurer("Steady", "Healer", x);
        game.pin(healer, x);
        // The reward is too small for its level, so it never takes the bounty.
        game.promote(healer, 11);
        game.walker_mut(taker).health = 79;
        game.run_ticks(ticks_ago);
        game.kill(thief);
        assert_eq!((game.walker(taker).health, game.walker(taker).gold), (99, 200 - share));
        assert_eq!(game.earnings(healer), if share > 0 { [share, 30, 90] } else { [0; 3] });
    }
}

#[test]
fn one_nearby_who_shielded_or_screened_another_shares_alike() {
    for (class, share) in [("Warder", 100), ("Screen", 100), ("Fighter", 0)] {
        let (mut game, thief, [taker]) = hunt([40], 200);
        let helper = game.adventurer("Steady", class, 48);
        game.promote(helper, 11);
        game.pin(helper, 48);
        game.pin(taker, 49);
        assert_eq!(game.run_until_ended().1, Ending::Completed);
        assert!(game.is_gone(thief));
        assert_eq!([taker, helper].map(|id| game.walker(id).gold), [200 - share, share], "{class}");
    }
}

#[test]
fn a_watch_takes_60_ticks_and_a_quiet_one_earns_only_gold() {
    let mut game = LivingGame::new(&[]);
    let [first, second, late] = [game.fighter(1), game.fighter(2), game.pinned_fighter(5)];
    game.say("Post Defend At 0 4 Reward 600");
    game.run_ticks(59);
    assert_eq!((game.ending(), game.bounty(1).progress, game.bounty(1).takers.len()), (None, 59, 3));
    game.run_ticks(1);
    assert_eq!(game.ending(), Some(Ending::Completed));
    assert_eq!([first, second, late].map(|id| game.earnings(id)), [[300, 0, 0], [300, 0, 0], [0; 3]]);
}

#[test]
fn only_time_on_the_post_counts_and_it_adds_up() {
    let mut game = LivingGame::new(&[]);
    let taker = game.pinned_fighter(4);
    game.say("Post Defend At 0 4");
    game.run_ticks(25);
    game.pin(taker, 5);
    game.run_ticks(100);
    game.pin(taker, 4);
    assert_eq!(game.run_until_ended(), (160, Ending::Completed));
}

#[test]
fn a_watch_earns_25_experience_if_an_enemy_came_in_sight() {
    for (x, earnings) in [(8, [200, 25, 60]), (9, [200, 0, 0])] {
        let mut game = LivingGame::new(&[]);
        let taker = game.pinned_fighter(4);
        game.say("Post Defend At 0 4");
        game.run_ticks(30);
        let thief = game.raider("Camp", x);
        game.run_ticks(1);
        game.kill(thief);
        assert_eq!((game.run_until_ended(), game.earnings(taker)), ((60, Ending::Completed), earnings));
    }
}

#[test]
fn a_patrol_takes_a_new_way_every_12_ticks_and_stays_on_the_post() {
    let mut game = LivingGame::with(VILLAGE, &[]);
    let taker = game.fighter(15);
    let mut turns = Vec::new();
    game.say("Post Defend At 15 4");
    for tick in 0..59 {
        let before = game.walker(taker).clone();
        game.run_ticks(1);
        assert!(game.walker(taker).distance(spot(15)) <= 4);
        if game.walker(taker).activity != before.activity {
            assert_ne!(game.walker(taker).at, before.at);
            turns.push(tick);
        }
    }
    assert_eq!(turns, [0, 12, 24, 36, 48]);
}

#[test]
fn a_watch_attacks_an_enemy_on_its_post() {
    let mut game = LivingGame::with(VILLAGE, &[]);
    let thief = game.raider("Camp", 19);
    game.fighter(13);
    game.pin(thief, 19);
    game.say("Post Defend At 15 4");
    assert_eq!(game.run_until(|game| game.is_gone(thief)), 8);
}

#[test]
fn a_kill_on_an_enemy_carrier_ends_when_it_gets_indoors() {
    let mut game = LivingGame::new(&[]);
    let taker = game.fighter(0);
    let caravan = game.add_walker(Some(Side::Two), WalkerKind::Caravan, 60);
    game.walker_mut(caravan).activity = Activity::Homeward;
    game.post_kill(caravan, 500);
    game.run_ticks(18);
    // The flag stays where the hero last saw it.
    assert_eq!(
        (game.bounty(1).at, game.walker(caravan).at, game.walker(taker).profile.hunts_carrier),
        (spot(65), spot(78), true)
    );
    assert_eq!((game.run_until_ended(), game.settlement()), ((19, Ending::Vanished), [0, 500, 0]));
    assert!(!game.walker(taker).profile.hunts_carrier);
}

#[test]
fn one_who_hunts_a_carrier_robs_it_and_is_an_enemy_to_its_guards() {
    let mut game = LivingGame::new(&[]);
    let taker = game.fighter(65);
    let caravan = game.add_walker(Some(Side::Two), WalkerKind::Caravan, 70);
    let guard = game.add_walker(Some(Side::Two), WalkerKind::Guard, 68);
    game.pin(caravan, 70);
    game.pin(guard, 68);
    game.walker_mut(caravan).load = coins(1000);
    game.walker_mut(caravan).activity = Activity::Homeward;
    game.walker_mut(guard).activity = Activity::Roam(game.cell("60 4"));
    game.walker_mut(guard).health = 30;
    game.post_kill(caravan, 200);
    let before = game.gold();
    assert_eq!(game.run_until_ended().1, Ending::Completed);
    assert!(game.is_gone(guard) && game.walker(taker).health < 100);
    assert_eq!((game.gold() - before, game.walker(taker).gold), (700, 500));
}
