//! Adventurers on their own: arrivals, levels, blows, potions, rest, shopping and helping.

use super::*;
use crate::games::realm::engine::ids::ListIndex;
use crate::games::realm::engine::simulation::{CombatContext, WalkerIndex};
use crate::games::realm::engine::world::World;

fn adventurers_of(game: &LivingGame, side: Side) -> Vec<&Walker> {
    game.0.view(side).adventurers().collect()
}

#[test]
fn both_lords_get_the_same_people_and_more_come_while_there_is_room() {
    let mut game = LivingGame::new(&["adventurers.room=4", "adventurers.newcomers=1"]);
    let people =
        |side| adventurers_of(&game, side).iter().map(|own| (own.kind, own.profile.personality)).collect::<Vec<_>>();
    assert_eq!(people(Side::One), people(Side::Two));
    assert!(
        game.rules()
            .simulation
            .classes
            .ids()
            .all(|class| people(Side::One).iter().any(|&(kind, _)| kind == WalkerKind::Adventurer(class)))
    );
    game.say("Lodge At 2 2; Lodge At 3 3");
    let counts = [2, 3, 4, 6].map(|day| {
        game.pass_to(day);
        Side::BOTH.map(|side| adventurers_of(&game, side).len())
    });
    assert_eq!(counts, [[5, 4], [5, 4], [6, 4], [6, 4]]);
}

#[test]
fn fame_draws_better_newcomers() {
    for (fame, level) in [(599, 1), (600, 2)] {
        let mut game = LivingGame::new(&["adventurers.room=1", "adventurers.newcomers=1"]);
        game.simulation.walkers[WalkerIndex::from_index(0)].profile.fame = fame;
        game.say("Lodge At 2 2");
        game.pass_to(2);
        assert_eq!(adventurers_of(&game, Side::One)[1].profile.level, level);
    }
}

#[test]
fn a_wayside_tavern_needs_free_explored_ground() {
    let mut game = LivingGame::new(&[]);
    let gold = 100_000;
    game.refuses("Lodge At 40 4", "unexplored");
    game.refuses("Lodge At 0 4", "something stands");
    game.say("Lodge At 2 2");
    game.refuses("Lodge At 2 2", "something stands");
    game.say("Lodge At 3 3");
    game.refuses("Lodge At 4 4", "at most 2");
    assert_eq!(game.gold(), gold - 1200);
}

#[test]
fn each_level_takes_more_experience_and_adds_health_and_attack() {
    let mut game = LivingGame::new(&["adventurers.most_level=4"]);
    let id = game.fighter(0);
    let rules = game.shared_rules();
    let grown = [999, 1, 1999, 1, 1_000_000].map(|experience| {
        game.walker_mut(id).gain_experience(&rules, experience, &mut |_| {});
        (game.walker(id).profile.level, game.walker(id).health, game.walker(id).stats.attack)
    });
    assert_eq!(grown, [(1, 100, 10), (2, 110, 11), (2, 110, 11), (3, 120, 12), (4, 130, 13)]);
}

#[test]
fn a_blow_is_attack_less_armor_or_else_backlash() {
    for (armor, healths) in [(3, [100, 23]), (10, [100, 30]), (14, [96, 30])] {
        let mut game = LivingGame::new(&[]);
        let ids = [game.fighter(5), game.raider("Camp", 6)];
        let rules = game.shared_rules();
        game.walker_mut(ids[1]).stats.armor = armor;
        let World { simulation, economies, .. } = &mut game.0.world;
        let mut combat = CombatContext { rules: &rules, simulation, economies, on_event: &mut |_| {} };
        combat.strike(WalkerIndex::from_index(0), WalkerIndex::from_index(1));
        assert_eq!(ids.map(|id| game.walker(id).health), healths);
    }
}

#[test]
fn a_step_takes_its_pace_and_goes_round_water() {
    let mut game = LivingGame::on(&field("", |x, y| x == 10 && y > 0), &["callings.Fighter.pace=3"]);
    let id = game.fighter(0);
    game.say("Post Explore At 20 4");
    assert_eq!(game.run_until(|game| game.walker(id).at.x == 2), 4);
    game.run_until(|game| game.walker(id).at.x == 10);
    assert_eq!((game.walker(id).at.y, game.run_until_ended().1), (0, Ending::Completed));
}

#[test]
fn a_route_avoids_a_strongholds_range() {
    let mut game = LivingGame::new(&[]);
    let id = game.fighter(0);
    game.stronghold("Keep", 20);
    game.say("Post Explore At 40 4");
    assert_eq!((game.run_until_ended().1, game.walker(id).health), (Ending::Completed, 100));
}

#[test]
fn it_drinks_a_potion_when_pressed_and_low() {
    for (health, potions) in [(50, 1), (49, 0)] {
        let mut game = LivingGame::new(&[]);
        game.raider("Keep", 21);
        let id = game.fighter(20);
        game.walker_mut(id).health = health;
        game.walker_mut(id).profile.potions = 1;
        game.run_ticks(1);
        assert_eq!(
            (game.walker(id).profile.potions, game.walker(id).health),
            (potions, if potions == 0 { 94 } else { 45 })
        );
    }
}

#[test]
fn the_hurt_rest_at_the_nearest_rest_site_until_they_are_well() {
    let mut game = LivingGame::with("objects = [{ kind = 'Tavern', at = '40 4' }]", &[]);
    game.scout(20);
    game.say("Lodge At 20 4");
    let mut unaware = game.clone();
    let fit = game.fighter(30);
    game.scout(40);
    game.walker_mut(fit).health = 70;
    game.run_ticks(1);
    assert!(matches!(game.walker(fit).activity, Activity::Roam(_)));
    for (game, rest_site, ticks) in [(&mut game, 40, 7), (&mut unaware, 20, 13)] {
        let id = game.fighter(33);
        let start = game.simulation.tick;
        game.walker_mut(id).health = 69;
        assert_eq!(
            (game.run_until(|game| game.walker(id).is_indoors) - start, game.walker(id).at),
            (ticks, spot(rest_site))
        );
        assert_eq!(game.run_until(|game| game.walker(id).health == 100) - start, ticks + 6);
    }
}

#[test]
fn the_badly_hurt_drop_their_bounty_and_nothing_reaches_them_indoors() {
    let mut game = LivingGame::new(&[]);
    let id = game.fighter(0);
    game.say("Post Explore At 40 4");
    game.run_ticks(5);
    game.walker_mut(id).health = 25;
    game.run_ticks(1);
    assert_eq!(game.stance(id), Stance::HasIt);
    game.walker_mut(id).health = 24;
    game.run_until(|game| game.walker(id).is_indoors);
    game.raider("Keep", 1);
    game.run_ticks(10);
    assert_eq!(
        (game.quit_reasons(), game.stance(id), game.walker(id).health),
        (vec![QuitReason::Wounds], Stance::Resting, 79)
    );
}

#[test]
fn it_buys_potions_and_then_gear_in_order_and_the_lord_gets_a_share() {
    for (gold, outfits, attack, left) in [(5039, 0, 10, 4999), (5040, 1, 10, 0), (11_041, 2, 15, 1)] {
        let mut game = LivingGame::new(&["adventurers.usual_potions=1"]);
        let id = game.fighter(6);
        let before = game.gold();
        game.walker_mut(id).gold = gold;
        assert_eq!(game.run_until(|game| game.walker(id).profile.potions == 1), 6);
        let own = game.walker(id);
        assert_eq!(
            (own.profile.outfits, own.stats.attack, own.stats.armor, own.gold),
            (outfits, attack, 2 * i64::from(outfits > 0), left)
        );
        assert_eq!(game.gold() - before, (gold - left) / 2);
    }
}

#[test]
fn the_idle_chase_a_raider_that_they_dare_to_fight_and_share_the_spoils() {
    let mut game = LivingGame::new(&["strongholds.Camp.raider_gold=100", "strongholds.Camp.raider_experience=15"]);
    let id = game.fighter(20);
    let thief = game.raider("Camp", 24);
    let before = game.gold();
    game.pin(thief, 24);
    assert_eq!(game.run_until(|game| game.is_gone(thief)), 6);
    assert_eq!((game.earnings(id), game.gold() - before), ([30, 15, 0], 70));
    game.raider("Keep", 27);
    game.run_ticks(2);
    assert!(matches!(game.walker(id).activity, Activity::Roam(_)));
}

#[test]
fn a_chase_is_given_up_in_time() {
    let mut game = LivingGame::new(&[]);
    let id = game.pinned_fighter(20);
    let thief = game.raider("Camp", 24);
    game.run_ticks(1);
    assert_eq!(game.walker(id).activity, Activity::Chase { enemy: thief, until: 21 });
    game.run_ticks(21);
    assert!(matches!(game.walker(id).activity, Activity::Roam(_)));
}

#[test]
fn a_healer_treats_the_worst_hurt_friend_in_range_now_and_then() {
    let mut game = LivingGame::new(&[]);
    let healer = game.adventurer("Steady", "Healer", 20);
    game.pin(healer, 20);
    let friends = [(21, 75), (23, 50), (24, 30), (22, 80)].map(|(x, health)| {
        let id = game.pinned_fighter(x);
        game.walker_mut(id).health = health;
        id
    });
    game.run_ticks(4);
    assert_eq!(friends.map(|id| game.walker(id).health), [75, 60, 30, 80]);
    game.run_ticks(40);
    assert_eq!(friends.map(|id| game.walker(id).health), [85, 80, 30, 80]);
}

#[test]
fn a_shield_takes_the_next_harm_and_a_screen_the_whole_blow() {
    for (class, healths) in [("Fighter", [80, 100]), ("Warder", [88, 100]), ("Screen", [100, 180])] {
        let mut game = LivingGame::new(&[]);
        game.raider("Keep", 21);
        let ward = game.pinned_fighter(20);
        let helper = game.adventurer("Steady", class, 19);
        game.pin(helper, 19);
        game.run_ticks(4);
        assert_eq!([ward, helper].map(|id| game.walker(id).health), healths, "{class}");
    }
}

#[test]
fn a_heros_spell_reaches_the_chosen_one_of_several_hurt_adventurers() {
    let mut game = LivingGame::new(&[
        "adventure_spells.Succour.mana=1",
        "adventure_spells.Succour.on_adventurer={ heals = 30, shields = 7 }",
    ]);
    let ids = [40; 2].map(|x| game.fighter(x));
    for id in ids {
        game.walker_mut(id).health = 50;
    }
    game.refuses("Cast Succour On 40 4", "may mean Fighter 1 or Fighter 2");
    game.say("Cast Succour On 2");
    assert_eq!(ids.map(|id| (game.walker(id).health, game.walker(id).shield)), [(50, 0), (80, 7)]);
    let foreign = game.add_walker(Some(Side::Two), game.walker(WalkerId(1)).kind, 2);
    game.refuses(&format!("Cast Succour On {foreign}"), "is not");
}

#[test]
fn the_two_lords_people_leave_each_other_alone() {
    let mut game = LivingGame::new(&[]);
    let own = game.pinned_fighter(40);
    let foreign = game.add_walker(Some(Side::Two), game.walker(own).kind, 41);
    game.pin(foreign, 41);
    game.run_ticks(10);
    assert_eq!([own, foreign].map(|id| game.walker(id).health), [100; 2]);
}
