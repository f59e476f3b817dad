//! Guards, the tax collector and the caravan.

use super::*;

#[test]
fn a_villages_tax_waits_for_the_collector() {
    let mut game = LivingGame::with(VILLAGE, &[]);
    let mut bare = LivingGame::new(&[]);
    game.pass_to(8);
    bare.pass_to(8);
    let tax = game.simulation.outposts[0].villages[0].coffer[Resource::Gold]
        + game.simulation.outposts[0].villages[0].coffer[Resource::Goods];
    let in_hand = |game: &LivingGame| game.gold() + game.economies[0].stock[Resource::Goods];
    assert!(tax > 0);
    assert_eq!(in_hand(&bare) - in_hand(&game), tax);
    // A tick to set out, 15 steps each way and the stay.
    game.run_ticks(34);
    assert_eq!(in_hand(&bare) - in_hand(&game), tax);
    game.run_ticks(1);
    assert_eq!(in_hand(&bare), in_hand(&game));
}

#[test]
fn the_collector_brings_the_fullest_coffer_first() {
    let mut game = LivingGame::with("villages = [{ player = 1, at = '5 4' }, { player = 1, at = '15 1' }]", &[]);
    game.simulation.outposts[0].villages[0].coffer = coins(100);
    game.simulation.outposts[0].villages[1].coffer = coins(300);
    game.run_ticks(100);
    let brought = game
        .events
        .iter()
        .filter_map(|event| if let SimulationEvent::Delivered { gold, .. } = *event { Some(gold) } else { None });
    assert_eq!(brought.collect::<Vec<_>>(), [300, 100]);
}

fn trading() -> (LivingGame, WalkerId) {
    let mut game = LivingGame::with("posts = [{ player = 1, at = '20 4' }]", &[]);
    game.simulation.outposts[0].exports = coins(500);
    let caravan = game.first_walker(WalkerKind::Caravan);
    (game, caravan)
}

#[test]
fn exports_are_paid_at_the_post() {
    let (mut game, caravan) = trading();
    let before = 100_000;
    game.run_until(|game| game.gold() != before);
    assert_eq!((game.gold() - before, game.walker(caravan).at), (500, spot(20)));
    game.run_until(|game| game.walker(caravan).is_indoors);
}

#[test]
fn a_carrier_with_no_escort_runs_home_from_a_monster_and_keeps_its_load() {
    let (mut game, caravan) = trading();
    let thief = game.raider("Camp", 15);
    game.pin(thief, 15);
    game.run_until(|game| matches!(game.walker(caravan).activity, Activity::Rest(_)));
    assert_eq!(game.walker(caravan).at, spot(12));
    game.run_until(|game| game.walker(caravan).is_indoors);
    assert_eq!(game.walker(caravan).load, coins(500));
}

#[test]
fn a_carriers_gold_is_lost_with_it_and_another_comes_in_time() {
    let (mut game, caravan) = trading();
    let before = 100_000;
    game.run_ticks(10);
    game.pin(caravan, 10);
    let thief = game.raider("Camp", 11);
    let death = game.run_until(|game| game.is_gone(caravan));
    assert_eq!(game.walker(thief).gold, 500);
    assert_eq!(game.run_until(|game| game.simulation.walkers.iter().any(Walker::is_carrier)), death + 90);
    game.run_ticks(100);
    assert_eq!(game.gold(), before);
}

#[test]
fn a_guard_patrols_to_the_villages_uncovers_the_way_and_takes_no_bounty() {
    let mut game = LivingGame::with("villages = [{ player = 1, at = '30 4' }]", &["folk.guards=1"]);
    let guard = game.first_walker(WalkerKind::Guard);
    game.say("Post Defend At 30 4");
    assert!(!game.has_explored(Side::One, 20));
    game.run_until(|game| game.walker(guard).at == spot(30));
    game.run_until(|game| game.walker(guard).at == spot(0));
    assert!(game.has_explored(Side::One, 20) && game.bounty(1).first_taken.is_none());
}

#[test]
fn a_guard_attacks_only_near_the_castle_and_gives_the_lord_all_the_spoils() {
    for (x, gold) in [(12, 100), (13, 0)] {
        let overrides = ["folk.guards=1", "strongholds.Camp.raider_gold=100"];
        let mut game = LivingGame::with("villages = [{ player = 1, at = '10 4' }]", &overrides);
        let thief = game.raider("Camp", x);
        let before = game.gold();
        game.pin(thief, x);
        game.run_ticks(40);
        assert_eq!((game.is_gone(thief), game.gold() - before), (gold > 0, gold));
    }
}

#[test]
fn what_a_map_leaves_out_is_drawn_alike_for_both_lords() {
    let map = field("", |_, _| false).replace("villages = []\nposts = []\nstrongholds = []\n", "");
    let game = LivingGame::on(&map, &["strongholds.Camp.count=2"]);
    let places = |side: Side| {
        let outposts = &game.simulation.outposts[side];
        let home = game.map.grid.spot(game.objects.castle(side).cell);
        let camps = game.simulation.walkers.iter().filter(|other| other.is_stronghold() && other.distance(home) < 40);
        let cells = outposts
            .villages
            .iter()
            .map(|village| village.cell)
            .chain(outposts.trading_post)
            .chain(camps.map(|camp| camp.cell));
        cells.collect::<Vec<_>>()
    };
    let own = places(Side::One);
    assert_eq!(own.iter().map(|&cell| game.map.grid.spot(cell).x).collect::<Vec<_>>(), [9, 9, 9, 14, 20, 20]);
    assert_eq!(own.iter().map(|&cell| game.map.grid.turned(cell)).collect::<Vec<_>>(), places(Side::Two));
}
