//! The formula of appeal, outright refusals, company, and Warnings.

use super::*;
use crate::games::realm::engine::simulation::Appeal;

#[test]
fn appeal_weighs_each_term_by_the_personality() {
    let mut land = Land::new(&[]);
    let [steady, odd] = ["Steady", "Odd"].map(|personality| land.adventurer(personality, "Fighter", 10));
    land.edit(odd).health = 85;
    land.say("Post Explore At 40 4");
    let [plain, weighed] = [steady, odd].map(|id| land.thinks(id).appeal);
    assert_eq!(plain, Appeal { reward: 200, fame: 30, danger: 20, exploration: 40, distance: 30, wounds: 0 });
    assert_eq!(weighed, Appeal { reward: 100, fame: 60, danger: 30, exploration: 120, distance: 30, wounds: 15 });
    assert_eq!(weighed.total(), 100 + 60 - 30 + 120 - 30 - 15);
}

#[test]
fn only_unexplored_ground_draws_the_curious() {
    let mut land = Land::new(&[]);
    let id = land.fighter(0);
    land.say("Post Explore At 3 4");
    assert_eq!(land.thinks(id).appeal.exploration, 0);
}

#[test]
fn reward_and_distance_count_for_less_at_a_higher_level() {
    let mut land = Land::new(&[]);
    let id = land.fighter(10);
    land.promote(id, 11);
    land.say("Post Explore At 40 4 Reward 400");
    assert_eq!((land.thinks(id).appeal.reward, land.thinks(id).appeal.distance), (200, 15));
}

#[test]
fn a_reward_below_20_gold_a_level_is_refused_outright() {
    let start = Land::new(&["choice.least_appeal=-1000"]);
    for (level, reward, is_taken) in [(1, 19, false), (1, 20, true), (7, 139, false), (7, 140, true)] {
        let mut land = start.clone();
        let id = land.fighter(0);
        land.promote(id, level);
        land.say(&format!("Post Explore At 40 4 Reward {reward}"));
        land.run(1);
        assert_eq!(land.stance(id), if is_taken { Stance::HasIt } else { Stance::Insulted });
    }
}

#[test]
fn the_least_reward_that_it_names_is_just_enough() {
    let mut start = Land::new(&[]);
    let id = start.adventurer("Odd", "Fighter", 60);
    start.promote(id, 4);
    let offered = |reward: i64| {
        let mut land = start.clone();
        land.say(&format!("Post Defend At 0 4 Reward {reward}"));
        land.thinks(id)
    };
    let least = offered(1).least_reward.unwrap();
    assert_eq!([least - 1, least].map(|reward| offered(reward).stance), [Stance::Unmoved, Stance::Willing]);
}

#[test]
fn a_raise_persuades_the_unmoved() {
    let mut land = Land::new(&[]);
    let id = land.held_fighter(60);
    land.say("Post Defend At 0 4 Reward 50");
    land.run(10);
    assert_eq!(land.stance(id), Stance::Unmoved);
    land.say("Raise 1 By 100");
    land.run(1);
    assert_eq!(land.stance(id), Stance::HasIt);
}

#[test]
fn it_takes_the_most_appealing_of_its_own_lords_and_keeps_to_it() {
    let mut land = Land::new(&[]);
    let id = land.fighter(0);
    land.say(
        "Post Explore At 50 4; Post Explore At 40 4; Post Explore At 60 4; Pass; Post Explore At 20 4 Reward 9000",
    );
    land.run(1);
    assert_eq!(land.bounty(2).takers, [id]);
    land.turn = Side::One;
    land.say("Raise 1 By 500");
    land.run(39);
    assert_eq!((land.bounty(2).ended, land.bounty(1).first_taken), (Some((40, Ending::Completed)), None));
}

#[test]
fn a_taken_explore_draws_nobody_else_until_its_taker_falls() {
    let mut land = Land::new(&[]);
    let [first, second] = [0, 1].map(|x| land.held_fighter(x));
    land.say("Post Explore At 40 4 Reward 9000");
    land.run(5);
    assert_eq!([first, second].map(|id| land.stance(id)), [Stance::HasIt, Stance::Full]);
    land.fell(first);
    land.run(1);
    assert_eq!(land.bounty(1).takers, [second]);
}

#[test]
fn a_shared_reward_counts_as_ones_share() {
    let mut land = Land::new(&[]);
    let company = [20; 4].map(|x| land.held_fighter(x));
    land.say("Post Defend At 0 4 Reward 180");
    assert_eq!(land.thinks(company[3]).share, 180);
    land.run(1);
    let last = land.thinks(company[3]);
    assert_eq!((&land.bounty(1).takers[..], last.share, last.stance), (&company[..3], 45, Stance::Unmoved));
}

#[test]
fn nobody_takes_a_warning() {
    let mut land = Land::new(&["choice.least_appeal=-1000", "choice.gold_per_level=0"]);
    let id = land.fighter(0);
    land.promote(id, 8);
    land.say("Post Warning At 2 4");
    land.run(100);
    assert_eq!((land.stance(id), land.bounty(1).first_taken, land.ending()), (Stance::NoJob, None, None));
}

#[test]
fn a_warning_keeps_those_below_level_8_from_bounties_within_25_cells() {
    let start = Land::new(&[]);
    for (level, x, stance) in [(7, 35, Stance::Warned), (7, 34, Stance::HasIt), (8, 35, Stance::HasIt)] {
        let mut land = start.clone();
        let id = land.fighter(0);
        land.promote(id, level);
        land.say(&format!("Post Explore At {x} 4; Post Warning At 60 4"));
        land.run(1);
        assert_eq!(land.stance(id), stance);
    }
}

#[test]
fn a_warning_calls_a_taker_off_until_it_is_cancelled_and_binds_only_its_lords_people() {
    let mut land = Land::new(&[]);
    let id = land.fighter(0);
    land.say("Post Explore At 50 4; Pass; Post Warning At 50 4");
    land.run(5);
    land.turn = Side::One;
    assert_eq!(land.stance(id), Stance::HasIt);
    land.say("Post Warning At 50 4");
    land.run(5);
    assert_eq!((land.stance(id), land.excuses()), (Stance::Warned, vec![QuitReason::Warned]));
    land.say("Cancel 2");
    assert_eq!(land.finish().1, Ending::Completed);
}

#[test]
fn the_warned_neither_stroll_nor_chase_there() {
    let mut land = Land::new(&["strongholds.Camp.raider.sight=1"]);
    let (id, thief) = (land.fighter(0), land.raider("Camp", 5));
    land.say("Post Warning At 29 4");
    let reached = (0..200).map(|_| {
        land.run(1);
        land.who(id).at.x
    });
    assert_eq!((reached.max(), land.who(thief).health), (Some(3), 30));
}

#[test]
fn the_warned_walk_round_the_area() {
    let mut land = Land::new(&["warning.radius=2"]);
    let id = land.fighter(0);
    land.say("Post Explore At 40 4; Post Warning At 20 4");
    land.until(|land| land.ending().is_some() || land.who(id).distance(spot(20)) <= 2);
    assert_eq!(land.ending(), Some(Ending::Completed));
}
