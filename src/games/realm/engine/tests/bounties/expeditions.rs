//! A Kill on a stronghold: the rally, the party and the lone volunteer.

use super::*;

/// A Kill on a stronghold at 50, whose rally is at 28.
fn expedition(kind: &str, overrides: &[&str]) -> (LivingGame, WalkerId) {
    let mut game = LivingGame::new(overrides);
    let stronghold = game.stronghold(kind, 50);
    game.post_kill(stronghold, 3000);
    (game, stronghold)
}

fn has_set_out(game: &LivingGame) -> bool {
    game.bounty(1).rally.unwrap().has_set_out
}

#[test]
fn the_rally_is_22_cells_from_the_stronghold_on_the_castles_side_or_at_the_castle() {
    for (x, rally) in [(50, 28), (23, 1), (22, 0), (10, 0)] {
        let mut game = LivingGame::new(&[]);
        let camp = game.stronghold("Camp", x);
        game.post_kill(camp, 200);
        assert_eq!(game.map.grid.spot(game.bounty(1).rally.unwrap().cell), spot(rally));
    }
}

#[test]
fn the_rally_is_not_in_another_strongholds_range() {
    let mut game = LivingGame::new(&[]);
    let [camp, _] = [50, 28].map(|x| game.stronghold("Camp", x));
    game.post_kill(camp, 200);
    assert_eq!(game.map.grid.spot(game.bounty(1).rally.unwrap().cell), spot(25));
}

#[test]
fn the_shipped_strongholds_need_parties_of_2_to_5_by_their_size() {
    let strongholds = &crate::games::realm::engine::tests::objects::SHIPPED.public.simulation.strongholds;
    let mut sizes: Vec<_> =
        strongholds.ids().map(|kind| (strongholds[kind].stats.health, strongholds[kind].figures.party)).collect();
    sizes.sort();
    assert!(sizes.is_sorted_by_key(|&(_, party)| party));
    let [(_, smallest_party), .., (_, largest_party)] = sizes[..] else { panic!("{sizes:?}") };
    assert_eq!((smallest_party, largest_party), (2, 5));
}

#[test]
fn a_party_waits_until_enough_have_come_and_then_attacks_together() {
    for (kind, party) in [("Camp", 2), ("Keep", 5)] {
        let (mut game, stronghold) = expedition(kind, &[]);
        let early: Vec<_> = (1..party).map(|_| game.fighter(20)).collect();
        let late = game.pinned_fighter(25);
        game.run_ticks(50);
        let rally = game.bounty(1).rally.unwrap();
        let waiting = game.view().takers_at_rally(game.bounty(1));
        assert_eq!(
            waiting.iter().map(|walker| (walker.id, walker.at.x)).collect::<Vec<_>>(),
            early.iter().map(|&id| (id, 28)).collect::<Vec<_>>()
        );
        assert_eq!((rally.has_set_out, rally.leaves_at, rally.party), (false, Some(121), party));
        game.unpin(late);
        assert_eq!(game.run_until(has_set_out), 51);
        assert_eq!((game.run_until_ended().1, game.walker(late).profile.experience), (Ending::Completed, 30));
        assert!(game.is_gone(stronghold));
    }
}

#[test]
fn it_sets_out_120_ticks_after_the_first_took_the_bounty() {
    let (mut game, _) = expedition("Keep", &[]);
    game.run_ticks(30);
    game.fighter(0);
    game.run_ticks(50);
    game.fighter(0);
    assert_eq!((game.bounty(1).first_taken, game.run_until(has_set_out)), (Some(31), 151));
    assert!(game.events.contains(&SimulationEvent::SetOut { number: 1, party: 2 }));
}

#[test]
fn a_lone_volunteer_goes_on_only_if_it_dares_alone() {
    for (personality, goes) in [("Bold", true), ("Steady", false)] {
        let (mut game, _) = expedition("Keep", &[]);
        let id = game.adventurer(personality, "Fighter", 0);
        game.run_ticks(120);
        assert_eq!((game.stance(id), has_set_out(&game)), (Stance::HasIt, false));
        game.run_ticks(1);
        assert_eq!(
            (has_set_out(&game), game.quit_reasons()),
            (goes, if goes { vec![] } else { vec![QuitReason::Alone] })
        );
    }
}

#[test]
fn one_who_was_left_alone_comes_again_only_for_somebody_new() {
    let (mut game, _) = expedition("Keep", &[]);
    let first = game.fighter(0);
    game.run_ticks(600);
    assert_eq!((game.quit_reasons(), game.opinion(first).odds), (vec![QuitReason::Alone], Some(50)));
    let second = game.fighter(0);
    game.run_ticks(2);
    assert_eq!(game.bounty(1).takers, [second, first]);
}

#[test]
fn a_party_takes_one_more_than_it_needs_and_no_more() {
    let (mut game, _) = expedition("Camp", &[]);
    let company = [0; 4].map(|x| game.fighter(x));
    game.run_ticks(3);
    assert_eq!(company.map(|id| game.stance(id)), [Stance::HasIt, Stance::HasIt, Stance::HasIt, Stance::Full]);
}

#[test]
fn a_volunteer_short_of_potions_buys_some_first_if_it_can() {
    for (gold, potions, bought, arrival) in [(200, 0, 2, 38), (40, 0, 1, 38), (39, 0, 0, 18), (200, 2, 0, 18)] {
        let (mut game, _) = expedition("Camp", &[]);
        let id = game.fighter(10);
        game.walker_mut(id).gold = gold;
        game.walker_mut(id).profile.potions = potions;
        assert_eq!(game.run_until(|game| game.walker(id).at == spot(28)), arrival);
        assert_eq!((game.walker(id).profile.potions, game.walker(id).gold), (potions + bought, gold - 40 * bought));
    }
}

#[test]
fn a_party_that_has_all_fallen_or_gone_home_musters_anew() {
    let (mut game, _) = expedition("Camp", &[]);
    let [fallen, hurt] = [28; 2].map(|x| game.fighter(x));
    game.run_ticks(5);
    game.kill(fallen);
    assert!(has_set_out(&game));
    game.walker_mut(hurt).health = 10;
    game.run_ticks(1);
    assert_eq!((has_set_out(&game), game.bounty(1).rally.unwrap().leaves_at), (false, None));
    let fresh = game.fighter(20);
    game.run_ticks(20);
    assert_eq!((game.walker(fresh).at, game.bounty(1).rally.unwrap().leaves_at), (spot(28), Some(128)));
}

#[test]
fn a_stronghold_is_less_frightening_when_others_have_signed_up() {
    let (mut game, _) = expedition("Keep", &["danger.hope_percent=0"]);
    let steady = game.fighter(0);
    game.run_ticks(5);
    assert_eq!(
        (game.stance(steady), game.opinion(steady).odds),
        (Stance::Wary(Wish::Potions { more: 2, can_pay: false }), Some(50))
    );
    game.adventurer("Bold", "Fighter", 0);
    game.run_ticks(2);
    assert_eq!((game.stance(steady), game.view().party_odds(game.bounty(1))), (Stance::HasIt, Some(150)));
}

#[test]
fn the_warned_do_not_gather_at_a_rally_in_the_area() {
    let (mut game, _) = expedition("Camp", &[]);
    let id = game.fighter(0);
    game.run_ticks(5);
    game.say("Post Warning At 3 4");
    game.run_ticks(5);
    assert_eq!((game.stance(id), game.quit_reasons()), (Stance::Warned, vec![QuitReason::Warned]));
}

#[test]
fn too_few_who_turn_back_unhurt_do_not_muster_again() {
    let (mut game, keep) = expedition("Keep", &["strongholds.Keep.body.health=2400", "strongholds.Keep.mending=0"]);
    game.walker_mut(keep).health = 2000;
    let pair = [0; 2].map(|x| game.fighter(x));
    game.run_ticks(800);
    assert_eq!(
        (game.quit_reasons(), pair.map(|id| game.walker(id).profile.bounty)),
        (vec![QuitReason::Odds; 2], [None; 2])
    );
}
