//! How an adventurer chooses a bounty: its appeal, outright refusals, other takers, and Warnings.

use super::*;
use crate::games::realm::engine::simulation::{Appeal, BountyEnd};

#[test]
fn appeal_weighs_each_term_by_the_personality() {
    let mut game = LivingGame::new(&[]);
    let [steady, odd] = ["Steady", "Odd"].map(|personality| game.adventurer(personality, "Fighter", 10));
    game.walker_mut(odd).health = 85;
    game.say("Post Explore At 40 4");
    let [plain, weighed] = [steady, odd].map(|id| game.opinion(id).appeal);
    assert_eq!(plain, Appeal { reward: 200, fame: 30, danger: 20, exploration: 40, distance: 30, wounds: 0 });
    assert_eq!(weighed, Appeal { reward: 100, fame: 60, danger: 30, exploration: 120, distance: 30, wounds: 15 });
    assert_eq!(weighed.total(), 100 + 60 - 30 + 120 - 30 - 15);
}

#[test]
fn only_unexplored_ground_draws_the_curious() {
    let mut game = LivingGame::new(&[]);
    let id = game.fighter(0);
    game.say("Post Explore At 3 4");
    assert_eq!(game.opinion(id).appeal.exploration, 0);
}

#[test]
fn reward_and_distance_count_for_less_at_a_higher_level() {
    let mut game = LivingGame::new(&[]);
    let id = game.fighter(10);
    game.promote(id, 11);
    game.say("Post Explore At 40 4 Reward 400");
    assert_eq!((game.opinion(id).appeal.reward, game.opinion(id).appeal.distance), (200, 15));
}

#[test]
fn a_reward_below_20_gold_a_level_is_refused_outright() {
    let start = LivingGame::new(&["choice.least_appeal=-1000"]);
    for (level, reward, is_taken) in [(1, 19, false), (1, 20, true), (7, 139, false), (7, 140, true)] {
        let mut game = start.clone();
        let id = game.fighter(0);
        game.promote(id, level);
        game.say(&format!("Post Explore At 40 4 Reward {reward}"));
        game.run_ticks(1);
        assert_eq!(game.stance(id), if is_taken { Stance::HasIt } else { Stance::Insulted });
    }
}

#[test]
fn the_least_reward_that_it_names_is_just_enough() {
    let mut start = LivingGame::new(&[]);
    let id = start.adventurer("Odd", "Fighter", 60);
    start.promote(id, 4);
    let offered = |reward: i64| {
        let mut game = start.clone();
        game.say(&format!("Post Defend At 0 4 Reward {reward}"));
        game.opinion(id)
    };
    let least = offered(1).least_reward.unwrap();
    assert_eq!([least - 1, least].map(|reward| offered(reward).stance), [Stance::Unmoved, Stance::Willing]);
}

#[test]
fn a_raise_persuades_the_unmoved() {
    let mut game = LivingGame::new(&[]);
    let id = game.pinned_fighter(60);
    game.say("Post Defend At 0 4 Reward 50");
    game.run_ticks(10);
    assert_eq!(game.stance(id), Stance::Unmoved);
    game.say("Raise 1 By 100");
    game.run_ticks(1);
    assert_eq!(game.stance(id), Stance::HasIt);
}

#[test]
fn it_takes_the_most_appealing_of_its_own_lords_and_keeps_to_it() {
    let mut game = LivingGame::new(&[]);
    let id = game.fighter(0);
    game.say(
        "Post Explore At 50 4; Post Explore At 40 4; Post Explore At 60 4; Pass; Post Explore At 20 4 Reward 9000",
    );
    game.run_ticks(1);
    assert_eq!(game.bounty(2).takers, [id]);
    game.turn = Side::One;
    game.say("Raise 1 By 500");
    game.run_ticks(39);
    assert_eq!(
        (game.bounty(2).ended, game.bounty(1).first_taken),
        (Some(BountyEnd { tick: 40, ending: Ending::Completed }), None)
    );
}

#[test]
fn a_taken_explore_draws_nobody_else_until_its_taker_falls() {
    let mut game = LivingGame::new(&[]);
    let [first, second] = [0, 1].map(|x| game.pinned_fighter(x));
    game.say("Post Explore At 40 4 Reward 9000");
    game.run_ticks(5);
    assert_eq!([first, second].map(|id| game.stance(id)), [Stance::HasIt, Stance::Full]);
    game.kill(first);
    game.run_ticks(1);
    assert_eq!(game.bounty(1).takers, [second]);
}

#[test]
fn a_shared_reward_counts_as_ones_share() {
    let mut game = LivingGame::new(&[]);
    let company = [20; 4].map(|x| game.pinned_fighter(x));
    game.say("Post Defend At 0 4 Reward 180");
    assert_eq!(game.opinion(company[3]).share, 180);
    game.run_ticks(1);
    let last = game.opinion(company[3]);
    assert_eq!((&game.bounty(1).takers[..], last.share, last.stance), (&company[..3], 45, Stance::Unmoved));
}

#[test]
fn nobody_takes_a_warning() {
    let mut game = LivingGame::new(&["choice.least_appeal=-1000", "choice.gold_per_level=0"]);
    let id = game.fighter(0);
    game.promote(id, 8);
    game.say("Post Warning At 2 4");
    game.run_ticks(100);
    assert_eq!((game.stance(id), game.bounty(1).first_taken, game.ending()), (Stance::NotTakeable, None, None));
}

#[test]
fn a_warning_keeps_those_below_level_8_from_bounties_within_25_cells() {
    let start = LivingGame::new(&[]);
    for (level, x, stance) in [(7, 35, Stance::Warned), (7, 34, Stance::HasIt), (8, 35, Stance::HasIt)] {
        let mut game = start.clone();
        let id = game.fighter(0);
        game.promote(id, level);
        game.say(&format!("Post Explore At {x} 4; Post Warning At 60 4"));
        game.run_ticks(1);
        assert_eq!(game.stance(id), stance);
    }
}

#[test]
fn a_warning_calls_a_taker_off_until_it_is_cancelled_and_binds_only_its_lords_people() {
    let mut game = LivingGame::new(&[]);
    let id = game.fighter(0);
    game.say("Post Explore At 50 4; Pass; Post Warning At 50 4");
    game.run_ticks(5);
    game.turn = Side::One;
    assert_eq!(game.stance(id), Stance::HasIt);
    game.say("Post Warning At 50 4");
    game.run_ticks(5);
    assert_eq!((game.stance(id), game.quit_reasons()), (Stance::Warned, vec![QuitReason::Warned]));
    game.say("Cancel 2");
    assert_eq!(game.run_until_ended().1, Ending::Completed);
}

#[test]
fn the_warned_neither_stroll_nor_chase_there() {
    let mut game = LivingGame::new(&["strongholds.Camp.raider.sight=1"]);
    let id = game.fighter(0);
    let thief = game.raider("Camp", 5);
    game.say("Post Warning At 29 4");
    let reached = (0..200).map(|_| {
        game.run_ticks(1);
        game.walker(id).at.x
    });
    assert_eq!((reached.max(), game.walker(thief).health), (Some(3), 30));
}

#[test]
fn the_warned_walk_round_the_area() {
    let mut game = LivingGame::new(&["warning.radius=2"]);
    let id = game.fighter(0);
    game.say("Post Explore At 40 4; Post Warning At 20 4");
    game.run_until(|game| game.ending().is_some() || game.walker(id).distance(spot(20)) <= 2);
    assert_eq!(game.ending(), Some(Ending::Completed));
}
