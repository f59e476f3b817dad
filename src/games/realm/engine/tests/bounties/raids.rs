//! Strongholds and their raiders.

use super::*;

fn raiders(game: &LivingGame) -> Vec<&Walker> {
    game.simulation.walkers.iter().filter(|walker| matches!(walker.kind, WalkerKind::Raider(_))).collect()
}

fn has_sacked(game: &LivingGame) -> bool {
    game.events.iter().any(|event| matches!(event, SimulationEvent::Sacked { .. }))
}

#[test]
fn after_the_peace_raiders_come_at_intervals_up_to_their_number() {
    let mut game = LivingGame::with(VILLAGE, &["raids.peace_ticks=50", "strongholds.Camp.raiders=2"]);
    game.stronghold("Camp", 35);
    assert_eq!([1, 2].map(|count| game.run_until(|game| raiders(game).len() == count)), [50, 60]);
    game.run_ticks(30);
    assert_eq!(raiders(&game).len(), 2);
}

#[test]
fn raiders_go_only_for_the_nearer_lord_and_never_for_a_castle() {
    let mut game = LivingGame::with(VILLAGE, &["raids.peace_ticks=0"]);
    game.stronghold("Camp", 40);
    game.run_ticks(30);
    assert!(raiders(&game).is_empty());
}

#[test]
fn a_raider_sacks_a_village_and_carries_the_gold_to_the_hoard() {
    let mut game = LivingGame::with(VILLAGE, &["raids.peace_ticks=0"]);
    let camp = game.stronghold("Camp", 35);
    let collector = game.first_walker(WalkerKind::Collector);
    let gold = game.gold();
    let wealth = game.economies[0].population.settlements[1].wealth;
    game.pin(collector, 0);
    game.simulation.outposts[0].villages[0].coffer = coins(300);
    assert_eq!(game.run_until(has_sacked), 1 + 20 + 12);
    assert_eq!((gold - game.gold(), wealth - game.economies[0].population.settlements[1].wealth), (200, 5));
    assert_eq!(game.simulation.outposts[0].villages[0].coffer, coins(0));
    game.run_ticks(20);
    assert_eq!(game.walker(camp).gold, 1500);
}

#[test]
fn a_raider_steals_a_mines_yield_but_no_more_than_the_lord_has() {
    for (gold, left) in [(5000, 2800), (700, 0)] {
        let overrides = ["raids.peace_ticks=0", "objects.Gold Mine.yields.gold=1000", &format!("start.gold={gold}")];
        let mut game = LivingGame::with("objects = [{ kind = 'Gold Mine', at = '15 4', owner = 1 }]", &overrides);
        game.stronghold("Camp", 35);
        game.run_until(has_sacked);
        assert_eq!(game.gold(), left);
    }
}

#[test]
fn a_pillage_that_is_disturbed_begins_again() {
    let mut game = LivingGame::with(VILLAGE, &["raids.peace_ticks=0"]);
    game.stronghold("Camp", 35);
    game.run_ticks(31);
    let passer = game.pinned_fighter(14);
    game.run_ticks(1);
    game.pin(passer, 0);
    assert!(game.run_until(has_sacked) >= 32 + 12);
}

#[test]
fn a_stronghold_strikes_in_its_range_and_mends_when_left_alone() {
    let mut game = LivingGame::new(&[]);
    let keep = game.stronghold("Keep", 40);
    let near = game.pinned_fighter(38);
    let far = game.pinned_fighter(43);
    game.walker_mut(keep).health = 100;
    game.run_ticks(3);
    assert_eq!([keep, near, far].map(|id| game.walker(id).health), [100, 85, 100]);
    game.pin(near, 37);
    game.run_ticks(10);
    assert_eq!([keep, near, far].map(|id| game.walker(id).health), [120, 85, 100]);
}

#[test]
fn razing_brings_the_hoard_and_experience_and_it_may_rise_again() {
    for (ticks, rises) in [(100, true), (0, false)] {
        let mut game = LivingGame::new(&[&format!("raids.rebuild_ticks={ticks}"), "strongholds.Camp.experience=60"]);
        let camp = game.stronghold("Camp", 30);
        let id = game.adventurer("Bold", "Fighter", 25);
        let before = game.gold();
        game.scout(30);
        game.run_until(|game| game.is_gone(camp));
        assert_eq!((game.gold() - before, game.earnings(id)), (700, [300, 60, 0]));
        let stands = [99, 1].map(|ticks| {
            game.run_ticks(ticks);
            game.simulation.walkers.iter().any(Walker::is_stronghold)
        });
        assert_eq!(stands, [false, rises]);
    }
}

#[test]
fn a_raider_does_not_turn_aside_for_one_whom_it_sees_across_water() {
    let map = field(VILLAGE, |x, y| (20..30).contains(&x) && y == 5);
    let mut game = LivingGame::on(&map, &["raids.peace_ticks=0"]);
    game.stronghold("Camp", 35);
    let onlooker = game.pinned_fighter(25);
    game.walker_mut(onlooker).at.y = 6;
    game.walker_mut(onlooker).cell = game.cell("25 6");
    assert_eq!((game.run_until(has_sacked), game.walker(onlooker).health), (1 + 20 + 12, 100));
}
