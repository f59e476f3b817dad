//! The odds of a fight, what a wary adventurer asks for, and fighting while on a bounty.

use super::*;

/// A Kill on a raider at 50, against which a Fighter has odds of 50.
fn ogre_hunt(personality: &str, overrides: &[&str]) -> (LivingGame, WalkerId, WalkerId) {
    let mut game = LivingGame::new(overrides);
    let ogre = game.raider("Keep", 50);
    let id = game.adventurer(personality, "Fighter", 5);
    game.post_kill(ogre, 1000);
    (game, ogre, id)
}

#[test]
fn the_odds_count_attack_health_potions_and_armor() {
    let (start, _, id) = ogre_hunt("Steady", &[]);
    let odds = |change: fn(&mut Walker)| {
        let mut game = start.clone();
        change(game.walker_mut(id));
        game.opinion(id).odds.unwrap()
    };
    assert_eq!(odds(|_| {}), 50);
    assert_eq!(odds(|own| own.stats.attack = 20), 100);
    assert_eq!(odds(|own| own.health = 50), 25);
    assert_eq!(odds(|own| own.profile.potions = 1), 75);
    assert_eq!(odds(|own| own.stats.armor = 3), 125);
}

#[test]
fn the_brave_accept_worse_odds_and_no_reward_changes_them() {
    let (mut game, _, steady) = ogre_hunt("Steady", &[]);
    let bold = game.adventurer("Bold", "Fighter", 5);
    let before = game.opinion(steady);
    assert!(game.stance(bold) == Stance::Willing && matches!(before.stance, Stance::Wary(_)));
    for _ in 0..50 {
        game.say("Raise 1 By 500");
    }
    assert_eq!((game.stance(steady), game.opinion(steady).odds), (before.stance, before.odds));
}

#[test]
fn one_who_wants_potions_buys_them_if_it_can_and_then_goes() {
    let (mut game, _, id) = ogre_hunt("Steady", &[]);
    game.walker_mut(id).gold = 79;
    game.run_ticks(30);
    assert_eq!(game.stance(id), Stance::Wary(Wish::Potions { more: 2, can_pay: false }));
    game.walker_mut(id).gold = 80;
    assert_eq!(game.stance(id), Stance::Wary(Wish::Potions { more: 2, can_pay: true }));
    assert!(game.run_until(|game| game.stance(id) == Stance::HasIt) < 40);
    assert_eq!((game.walker(id).profile.potions, game.walker(id).gold), (2, 0));
}

#[test]
fn one_who_wants_a_tavern_nearer_the_bounty_goes_once_there_is_one() {
    let (mut game, _, id) = ogre_hunt("Bold", &["danger.far_percent=5", "adventurers.most_potions=0"]);
    game.run_ticks(5);
    assert_eq!((game.stance(id), game.opinion(id).odds), (Stance::Wary(Wish::Tavern), Some(16)));
    game.scout(40);
    game.say("Lodge At 39 4");
    assert_eq!((game.stance(id), game.opinion(id).odds), (Stance::Wary(Wish::Tavern), Some(47)));
    game.say("Lodge At 40 4");
    game.run_ticks(1);
    assert_eq!(game.stance(id), Stance::HasIt);
}

#[test]
fn one_who_wants_a_companion_goes_once_another_has_taken_it() {
    let (mut game, _, id) = ogre_hunt("Steady", &["adventurers.most_potions=0"]);
    let cautious = game.adventurer("Cautious", "Fighter", 5);
    game.run_ticks(5);
    assert_eq!([id, cautious].map(|id| game.stance(id)), [Wish::Companion, Wish::Strength].map(Stance::Wary));
    game.adventurer("Bold", "Fighter", 5);
    game.run_ticks(3);
    assert_eq!([id, cautious].map(|id| game.stance(id)), [Stance::HasIt; 2]);
}

#[test]
fn one_who_wants_rest_takes_it_and_then_goes() {
    let (mut game, _, id) = ogre_hunt("Bold", &[]);
    game.walker_mut(id).health = 90;
    assert_eq!(game.stance(id), Stance::Wary(Wish::Rest));
    assert_eq!((game.run_until(|game| game.stance(id) == Stance::HasIt), game.walker(id).health), (7, 100));
}

#[test]
fn an_explore_is_dangerous_only_near_a_stronghold_that_has_been_seen() {
    for (x, is_seen, odds) in [(42, true, Some(50)), (41, true, None), (42, false, None)] {
        let mut game = LivingGame::new(&[]);
        let id = game.fighter(0);
        game.stronghold("Keep", 50);
        game.scout(if is_seen { 50 } else { 5 });
        game.say(&format!("Post Explore At {x} 4"));
        assert_eq!((game.opinion(id).odds, game.stance(id) == Stance::Willing), (odds, odds.is_none()));
    }
}

#[test]
fn a_stronghold_is_reckoned_with_a_share_of_its_raider() {
    let mut game = LivingGame::new(&["danger.helper_percent=100", "danger.hope_percent=0"]);
    let id = game.fighter(0);
    let keep = game.stronghold("Keep", 50);
    game.post_kill(keep, 200);
    assert_eq!(game.opinion(id).odds, Some(12));
}

#[test]
fn the_bold_assault_a_known_stronghold_unpaid_if_the_odds_allow() {
    let cases = [
        ("Bold", 400, true, true),
        ("Bold", 401, true, false),
        ("Bold", 400, false, false),
        ("Steady", 100, true, false),
    ];
    for (personality, health, is_seen, assaults) in cases {
        let mut game = LivingGame::new(&[&format!("strongholds.Keep.body.health={health}")]);
        let id = game.adventurer(personality, "Fighter", 0);
        let keep = game.stronghold("Keep", 30);
        game.scout(if is_seen { 30 } else { 5 });
        game.run_ticks(31);
        assert_eq!(
            (game.walker(id).activity == Activity::Assault(keep), game.walker(keep).health < health),
            (assaults, assaults)
        );
    }
}

#[test]
fn a_taker_fights_what_reaches_it_and_goes_back_to_its_bounty_before_any_chase() {
    let mut game = LivingGame::new(&["strongholds.Camp.raider.sight=1"]);
    let id = game.fighter(0);
    let in_the_way = game.raider("Camp", 10);
    let aside = game.raider("Camp", 20);
    game.walker_mut(aside).at.y = 6;
    game.walker_mut(aside).cell = game.cell("20 6");
    game.say("Post Explore At 40 4");
    assert_eq!(game.run_until_ended(), (43, Ending::Completed));
    assert!(game.is_gone(in_the_way) && game.walker(id).health < 100 && game.walker(aside).health == 30);
}

#[test]
fn a_taker_quits_when_its_odds_collapse_and_is_shaken_for_a_while() {
    let (mut game, _, id) = ogre_hunt("Bold", &[]);
    game.pin(id, 5);
    game.run_ticks(1);
    game.walker_mut(id).health = 50;
    game.run_ticks(1);
    assert_eq!(game.stance(id), Stance::HasIt);
    game.walker_mut(id).health = 49;
    game.run_ticks(1);
    assert_eq!(game.quit_reasons(), [QuitReason::Odds]);
    game.walker_mut(id).health = 100;
    game.walker_mut(id).profile.potions = 3;
    assert_eq!((game.stance(id), game.run_until(|game| game.stance(id) == Stance::HasIt)), (Stance::Shaken, 63));
}

#[test]
fn one_whom_a_bounty_has_beaten_three_times_leaves_it_alone_until_its_next_level() {
    let mut game = LivingGame::new(&[]);
    let id = game.fighter(0);
    game.say("Post Explore At 70 4");
    for _ in 0..3 {
        game.run_until(|game| game.stance(id) == Stance::HasIt);
        game.walker_mut(id).health = 10;
        game.run_ticks(1);
    }
    game.run_ticks(200);
    assert_eq!((game.stance(id), game.quit_reasons()), (Stance::Beaten, vec![QuitReason::Wounds; 3]));
    game.promote(id, 2);
    assert_eq!(game.stance(id), Stance::Willing);
}

#[test]
fn the_odds_do_not_tell_of_an_enemy_carriers_wounds() {
    let mut game = LivingGame::new(&["caravan.health=5000"]);
    let id = game.fighter(0);
    let caravan = game.add_walker(Some(Side::Two), WalkerKind::Caravan, 60);
    game.post_kill(caravan, 200);
    let whole = game.opinion(id).odds;
    game.walker_mut(caravan).health = 1000;
    assert_eq!([whole, game.opinion(id).odds], [Some(20); 2]);
}
