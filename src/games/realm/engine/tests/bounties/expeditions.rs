//! A Kill on a stronghold: the rally, the party and the lone volunteer.

use super::*;
use crate::games::realm::engine::simulation::WalkerId;

/// A Kill on a stronghold at 50, whose rally is at 28.
fn expedition(lair: &str, overrides: &[&str]) -> (Land, WalkerId) {
    let mut land = Land::new(overrides);
    let stronghold = land.stronghold(lair, 50);
    land.post_kill(stronghold, 3000);
    (land, stronghold)
}

fn has_set_out(land: &Land) -> bool {
    land.bounty(1).rally.unwrap().has_set_out
}

#[test]
fn the_rally_is_22_cells_from_the_stronghold_on_the_castles_side_or_at_the_castle() {
    for (x, rally) in [(50, 28), (23, 1), (22, 0), (10, 0)] {
        let mut land = Land::new(&[]);
        let camp = land.stronghold("Camp", x);
        land.post_kill(camp, 200);
        assert_eq!(land.map.grid.spot(land.bounty(1).rally.unwrap().cell), spot(rally));
    }
}

#[test]
fn the_rally_is_not_under_another_strongholds_walls() {
    let mut land = Land::new(&[]);
    let [camp, _] = [50, 28].map(|x| land.stronghold("Camp", x));
    land.post_kill(camp, 200);
    assert_eq!(land.map.grid.spot(land.bounty(1).rally.unwrap().cell), spot(25));
}

#[test]
fn the_shipped_strongholds_need_parties_of_2_to_5_by_their_size() {
    let strongholds = &crate::games::realm::engine::tests::objects::SHIPPED.public.simulation.strongholds;
    let mut sizes: Vec<_> =
        strongholds.ids().map(|lair| (strongholds[lair].stats.health, strongholds[lair].figures.party)).collect();
    sizes.sort();
    assert!(sizes.is_sorted_by_key(|size| size.1));
    assert_eq!((sizes[0].1, sizes[sizes.len() - 1].1), (2, 5));
}

#[test]
fn a_party_waits_until_enough_have_come_and_then_attacks_together() {
    for (lair, party) in [("Camp", 2), ("Keep", 5)] {
        let (mut land, stronghold) = expedition(lair, &[]);
        let (early, late): (Vec<_>, _) = ((1..party).map(|_| land.fighter(20)).collect(), land.held_fighter(25));
        land.run(50);
        let (rally, waiting) = (land.bounty(1).rally.unwrap(), land.view().mustered(land.bounty(1)));
        assert_eq!(
            waiting.iter().map(|walker| (walker.id, walker.at.x)).collect::<Vec<_>>(),
            early.iter().map(|&id| (id, 28)).collect::<Vec<_>>()
        );
        assert_eq!((rally.has_set_out, rally.leaves_at, rally.party), (false, Some(121), party));
        land.let_go(late);
        assert_eq!(land.until(has_set_out), 51);
        assert_eq!((land.finish().1, land.who(late).profile.experience), (Ending::Completed, 30));
        assert!(land.is_gone(stronghold));
    }
}

#[test]
fn it_sets_out_120_ticks_after_the_first_took_the_bounty() {
    let (mut land, _) = expedition("Keep", &[]);
    land.run(30);
    land.fighter(0);
    land.run(50);
    land.fighter(0);
    assert_eq!((land.bounty(1).first_taken, land.until(has_set_out)), (Some(31), 151));
    assert!(land.news.contains(&SimulationEvent::SetOut { number: 1, party: 2 }));
}

#[test]
fn a_lone_volunteer_goes_on_only_if_it_dares_alone() {
    for (personality, goes) in [("Bold", true), ("Steady", false)] {
        let (mut land, _) = expedition("Keep", &[]);
        let id = land.adventurer(personality, "Fighter", 0);
        land.run(120);
        assert_eq!((land.stance(id), has_set_out(&land)), (Stance::HasIt, false));
        land.run(1);
        assert_eq!((has_set_out(&land), land.excuses()), (goes, if goes { vec![] } else { vec![QuitReason::Alone] }));
    }
}

#[test]
fn one_who_was_left_alone_comes_again_only_for_somebody_new() {
    let (mut land, _) = expedition("Keep", &[]);
    let first = land.fighter(0);
    land.run(600);
    assert_eq!((land.excuses(), land.thinks(first).odds), (vec![QuitReason::Alone], Some(50)));
    let second = land.fighter(0);
    land.run(2);
    assert_eq!(land.bounty(1).takers, [second, first]);
}

#[test]
fn a_party_takes_one_more_than_it_needs_and_no_more() {
    let (mut land, _) = expedition("Camp", &[]);
    let company = [0; 4].map(|x| land.fighter(x));
    land.run(3);
    assert_eq!(company.map(|id| land.stance(id)), [Stance::HasIt, Stance::HasIt, Stance::HasIt, Stance::Full]);
}

#[test]
fn a_volunteer_short_of_potions_buys_some_first_if_it_can() {
    for (gold, potions, bought, arrival) in [(200, 0, 2, 38), (40, 0, 1, 38), (39, 0, 0, 18), (200, 2, 0, 18)] {
        let (mut land, _) = expedition("Camp", &[]);
        let id = land.fighter(10);
        (land.edit(id).gold, land.edit(id).profile.potions) = (gold, potions);
        assert_eq!(land.until(|land| land.who(id).at == spot(28)), arrival);
        assert_eq!((land.who(id).profile.potions, land.who(id).gold), (potions + bought, gold - 40 * bought));
    }
}

#[test]
fn a_party_that_has_all_fallen_or_gone_home_musters_anew() {
    let (mut land, _) = expedition("Camp", &[]);
    let [fallen, hurt] = [28; 2].map(|x| land.fighter(x));
    land.run(5);
    land.fell(fallen);
    assert!(has_set_out(&land));
    land.edit(hurt).health = 10;
    land.run(1);
    assert_eq!((has_set_out(&land), land.bounty(1).rally.unwrap().leaves_at), (false, None));
    let fresh = land.fighter(20);
    land.run(20);
    assert_eq!((land.who(fresh).at, land.bounty(1).rally.unwrap().leaves_at), (spot(28), Some(128)));
}

#[test]
fn a_stronghold_is_less_frightening_when_others_have_signed_up() {
    let (mut land, _) = expedition("Keep", &["danger.hope_percent=0"]);
    let steady = land.fighter(0);
    land.run(5);
    assert_eq!(
        (land.stance(steady), land.thinks(steady).odds),
        (Stance::Wary(Wish::Potions { more: 2, can_pay: false }), Some(50))
    );
    land.adventurer("Bold", "Fighter", 0);
    land.run(2);
    assert_eq!((land.stance(steady), land.view().party_odds(land.bounty(1))), (Stance::HasIt, Some(150)));
}

#[test]
fn the_warned_do_not_gather_at_a_rally_in_the_area() {
    let (mut land, _) = expedition("Camp", &[]);
    let id = land.fighter(0);
    land.run(5);
    land.say("Post Warning At 3 4");
    land.run(5);
    assert_eq!((land.stance(id), land.excuses()), (Stance::Warned, vec![QuitReason::Warned]));
}

#[test]
fn too_few_who_turn_back_unhurt_do_not_muster_again() {
    let (mut land, keep) = expedition("Keep", &["strongholds.Keep.body.health=2400", "strongholds.Keep.mending=0"]);
    land.edit(keep).health = 2000;
    let pair = [0; 2].map(|x| land.fighter(x));
    land.run(800);
    assert_eq!((land.excuses(), pair.map(|id| land.who(id).profile.bounty)), (vec![QuitReason::Odds; 2], [None; 2]));
}
