//! Who is paid for an Explore, a Kill and a Defend, and what earns fame and experience.

use super::*;
use crate::games::realm::engine::simulation::WalkerId;

#[test]
fn an_explore_pays_the_one_who_arrives_and_clears_the_fog_on_the_way() {
    let mut land = Land::new(&[]);
    let (taker, bystander) = (land.fighter(0), land.held_fighter(40));
    land.say("Post Explore At 40 4");
    assert!(!land.has_explored(Side::One, 25));
    assert_eq!(land.finish(), (40, Ending::Completed));
    assert_eq!([taker, bystander].map(|id| land.earnings(id)), [[200, 20, 30], [0; 3]]);
    assert!((0..=44).all(|x| land.has_explored(Side::One, x)));
    assert!(!land.has_explored(Side::One, 45) && !land.has_explored(Side::Two, 25));
}

#[test]
fn an_explore_earns_fame_only_if_the_ground_was_unexplored_at_the_posting() {
    let mut land = Land::new(&[]);
    let taker = land.fighter(0);
    let mut later = land.clone();
    land.scout(40);
    land.say("Post Explore At 40 4");
    later.say("Post Explore At 40 4");
    later.scout(40);
    assert_eq!([land.finish().1, later.finish().1], [Ending::Completed; 2]);
    assert_eq!([land.earnings(taker), later.earnings(taker)], [[200, 0, 0], [200, 20, 30]]);
}

#[test]
fn takers_of_a_kill_go_to_the_target_wherever_it_moves_and_slay_it() {
    let mut land = Land::new(&[]);
    let (taker, thief) = (land.fighter(0), land.raider("Camp", 30));
    land.post_kill(thief, 200);
    land.run(10);
    land.hold(thief, 50);
    land.run(1);
    assert_eq!(land.bounty(1).at, spot(50));
    assert_eq!((land.finish(), land.earnings(taker)), ((52, Ending::Completed), [200, 30, 90]));
}

/// A Kill on a raider at 50 that these have taken.
fn hunt<const N: usize>(places: [u16; N], reward: i64) -> (Land, WalkerId, [WalkerId; N]) {
    let mut land = Land::new(&[]);
    let (thief, takers) = (land.raider("Camp", 50), places.map(|x| land.held_fighter(x)));
    land.post_kill(thief, reward);
    land.run(1);
    assert_eq!(land.bounty(1).takers, takers);
    (land, thief, takers)
}

#[test]
fn a_kill_is_shared_by_takers_within_20_cells_and_the_remainder_comes_back() {
    let (mut land, thief, takers) = hunt([40, 30, 70, 29], 1001);
    let (bystander, before) = (land.held_fighter(45), land.gold());
    land.fell(thief);
    assert_eq!(takers.map(|id| land.earnings(id)), [[333, 30, 90], [333, 30, 90], [333, 30, 90], [0; 3]]);
    assert_eq!((land.earnings(bystander), land.settled(), land.gold() - before), ([0; 3], [999, 2, 0], 2));
}

#[test]
fn nobody_takes_a_kill_in_the_tick_of_the_targets_death() {
    let (mut land, thief, _) = hunt([], 200);
    land.held_fighter(45);
    land.fell(thief);
    assert_eq!((land.bounty(1).first_taken, land.settled()), (None, [0, 200, 0]));
}

#[test]
fn a_kill_with_no_taker_within_20_cells_pays_nobody() {
    let (mut land, thief, _) = hunt([29], 200);
    land.fell(thief);
    assert_eq!((land.ending(), land.settled()), (Some(Ending::Vanished), [0, 200, 0]));
}

#[test]
fn no_personality_or_level_makes_a_share_greater() {
    let (mut land, thief, [plain]) = hunt([40], 1000);
    let odd = land.adventurer("Odd", "Fighter", 40);
    land.promote(odd, 5);
    land.run(1);
    land.fell(thief);
    assert_eq!([plain, odd].map(|id| land.earnings(id)), [[500, 30, 90]; 2]);
}

#[test]
fn one_who_dies_in_the_tick_of_the_kill_is_not_paid() {
    let (mut land, thief, [living, doomed]) = hunt([40, 41], 1000);
    land.edit(doomed).health = 0;
    land.fell(thief);
    assert_eq!((land.earnings(living), land.settled()), ([1000, 30, 90], [1000, 0, 0]));
}

#[test]
fn one_nearby_who_healed_another_in_the_last_30_ticks_shares_alike() {
    for (ticks_ago, x, share) in [(30, 30, 100), (31, 30, 0), (30, 29, 0)] {
        let (mut land, thief, [taker]) = hunt([31], 200);
        let healer = land.adventurer("Steady", "Healer", x);
        land.hold(healer, x);
        // The reward is beneath it, so it never takes the bounty.
        land.promote(healer, 11);
        land.edit(taker).health = 79;
        land.run(ticks_ago);
        land.fell(thief);
        assert_eq!((land.who(taker).health, land.who(taker).gold), (99, 200 - share));
        assert_eq!(land.earnings(healer), if share > 0 { [share, 30, 90] } else { [0; 3] });
    }
}

#[test]
fn so_does_one_who_shielded_or_screened_another() {
    for (calling, share) in [("Warder", 100), ("Screen", 100), ("Fighter", 0)] {
        let (mut land, thief, [taker]) = hunt([40], 200);
        let helper = land.adventurer("Steady", calling, 48);
        land.promote(helper, 11);
        land.hold(helper, 48);
        land.hold(taker, 49);
        assert_eq!(land.finish().1, Ending::Completed);
        assert!(land.is_gone(thief));
        assert_eq!([taker, helper].map(|id| land.who(id).gold), [200 - share, share], "{calling}");
    }
}

#[test]
fn a_watch_takes_60_ticks_and_a_quiet_one_earns_only_gold() {
    let mut land = Land::new(&[]);
    let [first, second, late] = [land.fighter(1), land.fighter(2), land.held_fighter(5)];
    land.say("Post Defend At 0 4 Reward 600");
    land.run(59);
    assert_eq!((land.ending(), land.bounty(1).progress, land.bounty(1).takers.len()), (None, 59, 3));
    land.run(1);
    assert_eq!(land.ending(), Some(Ending::Completed));
    assert_eq!([first, second, late].map(|id| land.earnings(id)), [[300, 0, 0], [300, 0, 0], [0; 3]]);
}

#[test]
fn only_time_on_the_post_counts_and_it_adds_up() {
    let mut land = Land::new(&[]);
    let taker = land.held_fighter(4);
    land.say("Post Defend At 0 4");
    land.run(25);
    land.hold(taker, 5);
    land.run(100);
    land.hold(taker, 4);
    assert_eq!(land.finish(), (160, Ending::Completed));
}

#[test]
fn a_watch_earns_25_experience_if_an_enemy_came_in_sight() {
    for (x, earnings) in [(8, [200, 25, 60]), (9, [200, 0, 0])] {
        let mut land = Land::new(&[]);
        let taker = land.held_fighter(4);
        land.say("Post Defend At 0 4");
        land.run(30);
        let thief = land.raider("Camp", x);
        land.run(1);
        land.fell(thief);
        assert_eq!((land.finish(), land.earnings(taker)), ((60, Ending::Completed), earnings));
    }
}

#[test]
fn a_patrol_takes_a_new_way_every_12_ticks_and_stays_on_the_post() {
    let mut land = Land::with(VILLAGE, &[]);
    let (taker, mut turns) = (land.fighter(15), Vec::new());
    land.say("Post Defend At 15 4");
    for tick in 0..59 {
        let before = land.who(taker).clone();
        land.run(1);
        assert!(land.who(taker).distance(spot(15)) <= 4);
        if land.who(taker).activity != before.activity {
            assert_ne!(land.who(taker).at, before.at);
            turns.push(tick);
        }
    }
    assert_eq!(turns, [0, 12, 24, 36, 48]);
}

#[test]
fn a_watch_attacks_an_enemy_on_its_post() {
    let mut land = Land::with(VILLAGE, &[]);
    let (thief, _) = (land.raider("Camp", 19), land.fighter(13));
    land.hold(thief, 19);
    land.say("Post Defend At 15 4");
    assert_eq!(land.until(|land| land.is_gone(thief)), 8);
}

#[test]
fn a_kill_on_an_enemy_carrier_ends_when_it_gets_indoors() {
    let mut land = Land::new(&[]);
    let (taker, caravan) = (land.fighter(0), land.add(Some(Side::Two), WalkerKind::Caravan, 60));
    land.edit(caravan).activity = Activity::Homeward;
    land.post_kill(caravan, 500);
    land.run(18);
    // The flag stays where the hero last saw it.
    assert_eq!(
        (land.bounty(1).at, land.who(caravan).at, land.who(taker).profile.hunts_carrier),
        (spot(65), spot(78), true)
    );
    assert_eq!((land.finish(), land.settled()), ((19, Ending::Vanished), [0, 500, 0]));
    assert!(!land.who(taker).profile.hunts_carrier);
}

#[test]
fn a_poacher_robs_a_carrier_and_is_an_enemy_to_its_guards() {
    let mut land = Land::new(&[]);
    let (taker, caravan) = (land.fighter(65), land.add(Some(Side::Two), WalkerKind::Caravan, 70));
    let guard = land.add(Some(Side::Two), WalkerKind::Guard, 68);
    [(caravan, 70), (guard, 68)].into_iter().for_each(|(id, x)| land.hold(id, x));
    (land.edit(caravan).load, land.edit(caravan).activity) = (coins(1000), Activity::Homeward);
    (land.edit(guard).activity, land.edit(guard).health) = (Activity::Roam(land.cell("60 4")), 30);
    land.post_kill(caravan, 200);
    let before = land.gold();
    assert_eq!(land.finish().1, Ending::Completed);
    assert!(land.is_gone(guard) && land.who(taker).health < 100);
    assert_eq!((land.gold() - before, land.who(taker).gold), (700, 500));
}
