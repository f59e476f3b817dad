//! Adventurers on their own: coming, levels, blows, potions, rest, shopping and helping.

use super::*;
use crate::games::realm::engine::ids::ListIndex;
use crate::games::realm::engine::simulation::{CombatContext, WalkerIndex};
use crate::games::realm::engine::world::World;

fn company(land: &Land, side: Side) -> Vec<&Walker> {
    land.0.view(side).adventurers().collect()
}

#[test]
fn both_lords_get_the_same_people_and_more_come_while_there_is_room() {
    let mut land = Land::new(&["adventurers.room=4", "adventurers.newcomers=1"]);
    let people = |side| company(&land, side).iter().map(|own| (own.kind, own.profile.personality)).collect::<Vec<_>>();
    assert_eq!(people(Side::One), people(Side::Two));
    assert!(
        land.rules()
            .simulation
            .classes
            .ids()
            .all(|calling| people(Side::One).iter().any(|own| own.0 == WalkerKind::Adventurer(calling)))
    );
    land.say("Lodge At 2 2; Lodge At 3 3");
    let counts = [2, 3, 4, 6].map(|day| {
        land.pass_to(day);
        Side::BOTH.map(|side| company(&land, side).len())
    });
    assert_eq!(counts, [[5, 4], [5, 4], [6, 4], [6, 4]]);
}

#[test]
fn fame_draws_better_newcomers() {
    for (fame, level) in [(599, 1), (600, 2)] {
        let mut land = Land::new(&["adventurers.room=1", "adventurers.newcomers=1"]);
        land.simulation.walkers[WalkerIndex::from_index(0)].profile.fame = fame;
        land.say("Lodge At 2 2");
        land.pass_to(2);
        assert_eq!(company(&land, Side::One)[1].profile.level, level);
    }
}

#[test]
fn a_wayside_tavern_needs_free_explored_ground() {
    let (mut land, gold) = (Land::new(&[]), 100_000);
    land.refuses("Lodge At 40 4", "unexplored");
    land.refuses("Lodge At 0 4", "something stands");
    land.say("Lodge At 2 2");
    land.refuses("Lodge At 2 2", "something stands");
    land.say("Lodge At 3 3");
    land.refuses("Lodge At 4 4", "at most 2");
    assert_eq!(land.gold(), gold - 1200);
}

#[test]
fn each_level_takes_more_experience_and_adds_health_and_attack() {
    let mut land = Land::new(&["adventurers.most_level=4"]);
    let (id, rules) = (land.fighter(0), land.shared_rules());
    let grown = [999, 1, 1999, 1, 1_000_000].map(|experience| {
        land.edit(id).gain_experience(&rules, experience, &mut |_| {});
        (land.who(id).profile.level, land.who(id).health, land.who(id).stats.attack)
    });
    assert_eq!(grown, [(1, 100, 10), (2, 110, 11), (2, 110, 11), (3, 120, 12), (4, 130, 13)]);
}

#[test]
fn a_blow_is_attack_less_armor_or_else_backlash() {
    for (armor, healths) in [(3, [100, 23]), (10, [100, 30]), (14, [96, 30])] {
        let mut land = Land::new(&[]);
        let (ids, rules) = ([land.fighter(5), land.raider("Camp", 6)], land.shared_rules());
        land.edit(ids[1]).stats.armor = armor;
        let World { simulation, economies, .. } = &mut land.0.world;
        let mut combat = CombatContext { rules: &rules, simulation, economies, on_event: &mut |_| {} };
        combat.strike(WalkerIndex::from_index(0), WalkerIndex::from_index(1));
        assert_eq!(ids.map(|id| land.who(id).health), healths);
    }
}

#[test]
fn a_step_takes_its_pace_and_goes_round_water() {
    let mut land = Land::on(&field("", |x, y| x == 10 && y > 0), &["callings.Fighter.pace=3"]);
    let id = land.fighter(0);
    land.say("Post Explore At 20 4");
    assert_eq!(land.until(|land| land.who(id).at.x == 2), 4);
    land.until(|land| land.who(id).at.x == 10);
    assert_eq!((land.who(id).at.y, land.finish().1), (0, Ending::Completed));
}

#[test]
fn a_way_goes_round_a_strongholds_reach() {
    let mut land = Land::new(&[]);
    let (id, _) = (land.fighter(0), land.stronghold("Keep", 20));
    land.say("Post Explore At 40 4");
    assert_eq!((land.finish().1, land.who(id).health), (Ending::Completed, 100));
}

#[test]
fn it_drinks_a_potion_when_pressed_and_low() {
    for (health, potions) in [(50, 1), (49, 0)] {
        let mut land = Land::new(&[]);
        let (_, id) = (land.raider("Keep", 21), land.fighter(20));
        (land.edit(id).health, land.edit(id).profile.potions) = (health, 1);
        land.run(1);
        assert_eq!((land.who(id).profile.potions, land.who(id).health), (potions, if potions == 0 { 94 } else { 45 }));
    }
}

#[test]
fn the_hurt_rest_at_the_nearest_haven_until_they_are_well() {
    let mut land = Land::with("objects = [{ kind = 'Tavern', at = '40 4' }]", &[]);
    land.scout(20);
    land.say("Lodge At 20 4");
    let (mut unaware, fit) = (land.clone(), land.fighter(30));
    land.scout(40);
    land.edit(fit).health = 70;
    land.run(1);
    assert!(matches!(land.who(fit).activity, Activity::Roam(_)));
    for (land, rest_site, ticks) in [(&mut land, 40, 7), (&mut unaware, 20, 13)] {
        let (id, start) = (land.fighter(33), land.simulation.tick);
        land.edit(id).health = 69;
        assert_eq!((land.until(|land| land.who(id).is_indoors) - start, land.who(id).at), (ticks, spot(rest_site)));
        assert_eq!(land.until(|land| land.who(id).health == 100) - start, ticks + 6);
    }
}

#[test]
fn the_badly_hurt_drop_their_job_and_nothing_reaches_them_indoors() {
    let mut land = Land::new(&[]);
    let id = land.fighter(0);
    land.say("Post Explore At 40 4");
    land.run(5);
    land.edit(id).health = 25;
    land.run(1);
    assert_eq!(land.stance(id), Stance::HasIt);
    land.edit(id).health = 24;
    land.until(|land| land.who(id).is_indoors);
    land.raider("Keep", 1);
    land.run(10);
    assert_eq!((land.excuses(), land.stance(id), land.who(id).health), (vec![QuitReason::Wounds], Stance::Resting, 79));
}

#[test]
fn it_buys_potions_and_then_gear_in_order_and_the_lord_gets_a_share() {
    for (gold, outfits, attack, left) in [(5039, 0, 10, 4999), (5040, 1, 10, 0), (11_041, 2, 15, 1)] {
        let mut land = Land::new(&["adventurers.usual_potions=1"]);
        let (id, before) = (land.fighter(6), land.gold());
        land.edit(id).gold = gold;
        assert_eq!(land.until(|land| land.who(id).profile.potions == 1), 6);
        let own = land.who(id);
        assert_eq!(
            (own.profile.outfits, own.stats.attack, own.stats.armor, own.gold),
            (outfits, attack, 2 * i64::from(outfits > 0), left)
        );
        assert_eq!(land.gold() - before, (gold - left) / 2);
    }
}

#[test]
fn the_idle_chase_a_raider_that_they_dare_to_fight_and_share_the_spoils() {
    let mut land = Land::new(&["strongholds.Camp.raider_gold=100", "strongholds.Camp.raider_experience=15"]);
    let (id, thief, before) = (land.fighter(20), land.raider("Camp", 24), land.gold());
    land.hold(thief, 24);
    assert_eq!(land.until(|land| land.is_gone(thief)), 6);
    assert_eq!((land.earnings(id), land.gold() - before), ([30, 15, 0], 70));
    land.raider("Keep", 27);
    land.run(2);
    assert!(matches!(land.who(id).activity, Activity::Roam(_)));
}

#[test]
fn a_chase_is_given_up_in_time() {
    let mut land = Land::new(&[]);
    let (id, thief) = (land.held_fighter(20), land.raider("Camp", 24));
    land.run(1);
    assert_eq!(land.who(id).activity, Activity::Chase { enemy: thief, until: 21 });
    land.run(21);
    assert!(matches!(land.who(id).activity, Activity::Roam(_)));
}

#[test]
fn a_healer_treats_the_worst_hurt_friend_in_range_now_and_then() {
    let mut land = Land::new(&[]);
    let healer = land.adventurer("Steady", "Healer", 20);
    land.hold(healer, 20);
    let friends = [(21, 75), (23, 50), (24, 30), (22, 80)].map(|(x, health)| {
        let id = land.held_fighter(x);
        land.edit(id).health = health;
        id
    });
    land.run(4);
    assert_eq!(friends.map(|id| land.who(id).health), [75, 60, 30, 80]);
    land.run(40);
    assert_eq!(friends.map(|id| land.who(id).health), [85, 80, 30, 80]);
}

#[test]
fn a_shield_takes_the_next_harm_and_a_screen_the_whole_blow() {
    for (calling, healths) in [("Fighter", [80, 100]), ("Warder", [88, 100]), ("Screen", [100, 180])] {
        let mut land = Land::new(&[]);
        let (_, ward, helper) =
            (land.raider("Keep", 21), land.held_fighter(20), land.adventurer("Steady", calling, 19));
        land.hold(helper, 19);
        land.run(4);
        assert_eq!([ward, helper].map(|id| land.who(id).health), healths, "{calling}");
    }
}

#[test]
fn a_heros_spell_reaches_the_chosen_one_of_several_hurt_adventurers() {
    let mut land = Land::new(&[
        "adventure_spells.Succour.mana=1",
        "adventure_spells.Succour.on_adventurer={ heals = 30, shields = 7 }",
    ]);
    let ids = [40; 2].map(|x| land.fighter(x));
    ids.into_iter().for_each(|id| land.edit(id).health = 50);
    land.refuses("Cast Succour On 40 4", "may mean Fighter 1 or Fighter 2");
    land.say("Cast Succour On 2");
    assert_eq!(ids.map(|id| (land.who(id).health, land.who(id).shield)), [(50, 0), (80, 7)]);
    let foreign = land.add(Some(Side::Two), land.who(WalkerId(1)).kind, 2);
    land.refuses(&format!("Cast Succour On {foreign}"), "is not");
}

#[test]
fn the_two_lords_people_leave_each_other_alone() {
    let mut land = Land::new(&[]);
    let own = land.held_fighter(40);
    let foreign = land.add(Some(Side::Two), land.who(own).kind, 41);
    land.hold(foreign, 41);
    land.run(10);
    assert_eq!([own, foreign].map(|id| land.who(id).health), [100; 2]);
}
