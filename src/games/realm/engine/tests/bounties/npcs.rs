//! Guards, the tax collector and the caravan.

use super::*;
use crate::games::realm::engine::simulation::WalkerId;

#[test]
fn a_villages_tax_waits_for_the_collector() {
    let (mut land, mut bare) = (Land::with(VILLAGE, &[]), Land::new(&[]));
    land.pass_to(8);
    bare.pass_to(8);
    let tax = land.simulation.outposts[0].villages[0].coffer[Resource::Gold]
        + land.simulation.outposts[0].villages[0].coffer[Resource::Goods];
    let in_hand = |land: &Land| land.gold() + land.economies[0].stock[Resource::Goods];
    assert!(tax > 0);
    assert_eq!(in_hand(&bare) - in_hand(&land), tax);
    // A tick to set out, 15 steps each way and the stay.
    land.run(34);
    assert_eq!(in_hand(&bare) - in_hand(&land), tax);
    land.run(1);
    assert_eq!(in_hand(&bare), in_hand(&land));
}

#[test]
fn the_collector_brings_the_fullest_coffer_first() {
    let mut land = Land::with("villages = [{ player = 1, at = '5 4' }, { player = 1, at = '15 1' }]", &[]);
    (land.simulation.outposts[0].villages[0].coffer, land.simulation.outposts[0].villages[1].coffer) =
        (coins(100), coins(300));
    land.run(100);
    let brought = land
        .news
        .iter()
        .filter_map(|news| if let SimulationEvent::Delivered { gold, .. } = *news { Some(gold) } else { None });
    assert_eq!(brought.collect::<Vec<_>>(), [300, 100]);
}

fn trading() -> (Land, WalkerId) {
    let mut land = Land::with("posts = [{ player = 1, at = '20 4' }]", &[]);
    land.simulation.outposts[0].exports = coins(500);
    let caravan = land.first(WalkerKind::Caravan);
    (land, caravan)
}

#[test]
fn exports_are_paid_at_the_post() {
    let ((mut land, caravan), before) = (trading(), 100_000);
    land.until(|land| land.gold() != before);
    assert_eq!((land.gold() - before, land.who(caravan).at), (500, spot(20)));
    land.until(|land| land.who(caravan).is_indoors);
}

#[test]
fn a_carrier_with_no_escort_runs_home_from_a_monster_and_keeps_its_load() {
    let (mut land, caravan) = trading();
    let thief = land.raider("Camp", 15);
    land.hold(thief, 15);
    land.until(|land| matches!(land.who(caravan).activity, Activity::Rest(_)));
    assert_eq!(land.who(caravan).at, spot(12));
    land.until(|land| land.who(caravan).is_indoors);
    assert_eq!(land.who(caravan).load, coins(500));
}

#[test]
fn a_carriers_gold_is_lost_with_it_and_another_comes_in_time() {
    let ((mut land, caravan), before) = (trading(), 100_000);
    land.run(10);
    land.hold(caravan, 10);
    let thief = land.raider("Camp", 11);
    let death = land.until(|land| land.is_gone(caravan));
    assert_eq!(land.who(thief).gold, 500);
    assert_eq!(land.until(|land| land.simulation.walkers.iter().any(Walker::is_carrier)), death + 90);
    land.run(100);
    assert_eq!(land.gold(), before);
}

#[test]
fn a_guard_patrols_to_the_villages_uncovers_the_way_and_takes_no_bounty() {
    let mut land = Land::with("villages = [{ player = 1, at = '30 4' }]", &["folk.guards=1"]);
    let guard = land.first(WalkerKind::Guard);
    land.say("Post Defend At 30 4");
    assert!(!land.has_explored(Side::One, 20));
    land.until(|land| land.who(guard).at == spot(30));
    land.until(|land| land.who(guard).at == spot(0));
    assert!(land.has_explored(Side::One, 20) && land.bounty(1).first_taken.is_none());
}

#[test]
fn a_guard_attacks_only_near_the_castle_and_gives_the_lord_all_the_spoils() {
    for (x, gold) in [(12, 100), (13, 0)] {
        let overrides = ["folk.guards=1", "strongholds.Camp.raider_gold=100"];
        let mut land = Land::with("villages = [{ player = 1, at = '10 4' }]", &overrides);
        let (thief, before) = (land.raider("Camp", x), land.gold());
        land.hold(thief, x);
        land.run(40);
        assert_eq!((land.is_gone(thief), land.gold() - before), (gold > 0, gold));
    }
}

#[test]
fn what_a_map_leaves_out_is_drawn_alike_for_both_lords() {
    let map = field("", |_, _| false).replace("villages = []\nposts = []\nstrongholds = []\n", "");
    let land = Land::on(&map, &["strongholds.Camp.count=2"]);
    let places = |side: Side| {
        let (estate, home) = (&land.simulation.outposts[side], land.map.grid.spot(land.objects.castle(side).cell));
        let camps = land.simulation.walkers.iter().filter(|other| other.is_stronghold() && other.distance(home) < 40);
        let cells = estate
            .villages
            .iter()
            .map(|village| village.cell)
            .chain(estate.trading_post)
            .chain(camps.map(|camp| camp.cell));
        cells.collect::<Vec<_>>()
    };
    let own = places(Side::One);
    assert_eq!(own.iter().map(|&cell| land.map.grid.spot(cell).x).collect::<Vec<_>>(), [9, 9, 9, 14, 20, 20]);
    assert_eq!(own.iter().map(|&cell| land.map.grid.turned(cell)).collect::<Vec<_>>(), places(Side::Two));
}
