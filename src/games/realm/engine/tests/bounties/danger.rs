//! Readiness against odds, what a waverer asks for, and fighting on a job.

use super::*;
use crate::games::realm::engine::simulation::WalkerId;

/// A Kill on a raider at 50, against which a Fighter has odds of 50.
fn ogre_hunt(personality: &str, overrides: &[&str]) -> (Land, WalkerId, WalkerId) {
    let mut land = Land::new(overrides);
    let (ogre, id) = (land.raider("Keep", 50), land.adventurer(personality, "Fighter", 5));
    land.post_kill(ogre, 1000);
    (land, ogre, id)
}

#[test]
fn readiness_counts_attack_health_potions_and_armor() {
    let (start, _, id) = ogre_hunt("Steady", &[]);
    let odds = |change: fn(&mut Walker)| {
        let mut land = start.clone();
        change(land.edit(id));
        land.thinks(id).odds.unwrap()
    };
    assert_eq!(odds(|_| {}), 50);
    assert_eq!(odds(|own| own.stats.attack = 20), 100);
    assert_eq!(odds(|own| own.health = 50), 25);
    assert_eq!(odds(|own| own.profile.potions = 1), 75);
    assert_eq!(odds(|own| own.stats.armor = 3), 125);
}

#[test]
fn the_brave_accept_worse_odds_and_no_reward_changes_them() {
    let (mut land, _, steady) = ogre_hunt("Steady", &[]);
    let (bold, before) = (land.adventurer("Bold", "Fighter", 5), land.thinks(steady));
    assert!(land.stance(bold) == Stance::Willing && matches!(before.stance, Stance::Wary(_)));
    (0..50).for_each(|_| _ = land.say("Raise 1 By 500"));
    assert_eq!((land.stance(steady), land.thinks(steady).odds), (before.stance, before.odds));
}

#[test]
fn one_who_wants_potions_buys_them_if_it_can_and_then_goes() {
    let (mut land, _, id) = ogre_hunt("Steady", &[]);
    land.edit(id).gold = 79;
    land.run(30);
    assert_eq!(land.stance(id), Stance::Wary(Wish::Potions { more: 2, can_pay: false }));
    land.edit(id).gold = 80;
    assert_eq!(land.stance(id), Stance::Wary(Wish::Potions { more: 2, can_pay: true }));
    assert!(land.until(|land| land.stance(id) == Stance::HasIt) < 40);
    assert_eq!((land.who(id).profile.potions, land.who(id).gold), (2, 0));
}

#[test]
fn one_who_wants_a_tavern_nearer_the_job_goes_once_there_is_one() {
    let (mut land, _, id) = ogre_hunt("Bold", &["danger.far_percent=5", "adventurers.most_potions=0"]);
    land.run(5);
    assert_eq!((land.stance(id), land.thinks(id).odds), (Stance::Wary(Wish::Tavern), Some(16)));
    land.scout(40);
    land.say("Lodge At 39 4");
    assert_eq!((land.stance(id), land.thinks(id).odds), (Stance::Wary(Wish::Tavern), Some(47)));
    land.say("Lodge At 40 4");
    land.run(1);
    assert_eq!(land.stance(id), Stance::HasIt);
}

#[test]
fn one_who_wants_a_companion_goes_once_another_has_taken_it() {
    let (mut land, _, id) = ogre_hunt("Steady", &["adventurers.most_potions=0"]);
    let cautious = land.adventurer("Cautious", "Fighter", 5);
    land.run(5);
    assert_eq!([id, cautious].map(|id| land.stance(id)), [Wish::Companion, Wish::Strength].map(Stance::Wary));
    land.adventurer("Bold", "Fighter", 5);
    land.run(3);
    assert_eq!([id, cautious].map(|id| land.stance(id)), [Stance::HasIt; 2]);
}

#[test]
fn one_who_wants_rest_takes_it_and_then_goes() {
    let (mut land, _, id) = ogre_hunt("Bold", &[]);
    land.edit(id).health = 90;
    assert_eq!(land.stance(id), Stance::Wary(Wish::Rest));
    assert_eq!((land.until(|land| land.stance(id) == Stance::HasIt), land.who(id).health), (7, 100));
}

#[test]
fn an_explore_is_dangerous_only_near_a_stronghold_that_has_been_seen() {
    for (x, is_seen, odds) in [(42, true, Some(50)), (41, true, None), (42, false, None)] {
        let mut land = Land::new(&[]);
        let (id, _) = (land.fighter(0), land.stronghold("Keep", 50));
        land.scout(if is_seen { 50 } else { 5 });
        land.say(&format!("Post Explore At {x} 4"));
        assert_eq!((land.thinks(id).odds, land.stance(id) == Stance::Willing), (odds, odds.is_none()));
    }
}

#[test]
fn a_stronghold_is_reckoned_with_a_share_of_its_raider() {
    let mut land = Land::new(&["danger.helper_percent=100", "danger.hope_percent=0"]);
    let (id, keep) = (land.fighter(0), land.stronghold("Keep", 50));
    land.post_kill(keep, 200);
    assert_eq!(land.thinks(id).odds, Some(12));
}

#[test]
fn the_bold_storm_a_known_stronghold_unpaid_if_the_odds_allow() {
    let cases = [
        ("Bold", 400, true, true),
        ("Bold", 401, true, false),
        ("Bold", 400, false, false),
        ("Steady", 100, true, false),
    ];
    for (personality, health, is_seen, storms) in cases {
        let mut land = Land::new(&[&format!("strongholds.Keep.body.health={health}")]);
        let (id, keep) = (land.adventurer(personality, "Fighter", 0), land.stronghold("Keep", 30));
        land.scout(if is_seen { 30 } else { 5 });
        land.run(31);
        assert_eq!(
            (land.who(id).activity == Activity::Assault(keep), land.who(keep).health < health),
            (storms, storms)
        );
    }
}

#[test]
fn a_taker_fights_what_reaches_it_and_goes_back_to_its_job_before_any_chase() {
    let mut land = Land::new(&["strongholds.Camp.raider.sight=1"]);
    let (id, in_the_way, aside) = (land.fighter(0), land.raider("Camp", 10), land.raider("Camp", 20));
    (land.edit(aside).at.y, land.edit(aside).cell) = (6, land.cell("20 6"));
    land.say("Post Explore At 40 4");
    assert_eq!(land.finish(), (43, Ending::Completed));
    assert!(land.is_gone(in_the_way) && land.who(id).health < 100 && land.who(aside).health == 30);
}

#[test]
fn a_taker_quits_when_its_odds_collapse_and_is_shaken_for_a_while() {
    let (mut land, _, id) = ogre_hunt("Bold", &[]);
    land.hold(id, 5);
    land.run(1);
    land.edit(id).health = 50;
    land.run(1);
    assert_eq!(land.stance(id), Stance::HasIt);
    land.edit(id).health = 49;
    land.run(1);
    assert_eq!(land.excuses(), [QuitReason::Odds]);
    (land.edit(id).health, land.edit(id).profile.potions) = (100, 3);
    assert_eq!((land.stance(id), land.until(|land| land.stance(id) == Stance::HasIt)), (Stance::Shaken, 63));
}

#[test]
fn one_whom_a_job_has_beaten_three_times_leaves_it_alone_until_its_next_level() {
    let mut land = Land::new(&[]);
    let id = land.fighter(0);
    land.say("Post Explore At 70 4");
    for _ in 0..3 {
        land.until(|land| land.stance(id) == Stance::HasIt);
        land.edit(id).health = 10;
        land.run(1);
    }
    land.run(200);
    assert_eq!((land.stance(id), land.excuses()), (Stance::Beaten, vec![QuitReason::Wounds; 3]));
    land.promote(id, 2);
    assert_eq!(land.stance(id), Stance::Willing);
}

#[test]
fn the_odds_do_not_tell_of_an_enemy_carriers_wounds() {
    let mut land = Land::new(&["caravan.health=5000"]);
    let (id, caravan) = (land.fighter(0), land.add(Some(Side::Two), WalkerKind::Caravan, 60));
    land.post_kill(caravan, 200);
    let whole = land.thinks(id).odds;
    land.edit(caravan).health = 1000;
    assert_eq!([whole, land.thinks(id).odds], [Some(20); 2]);
}
