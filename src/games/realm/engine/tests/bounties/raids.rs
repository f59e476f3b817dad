//! Strongholds and their raiders.

use super::*;

fn raiders(land: &Land) -> Vec<&Walker> {
    land.simulation.walkers.iter().filter(|walker| matches!(walker.kind, WalkerKind::Raider(_))).collect()
}

fn has_sacked(land: &Land) -> bool {
    land.news.iter().any(|news| matches!(news, SimulationEvent::Sacked { .. }))
}

#[test]
fn after_the_peace_raiders_come_at_intervals_up_to_their_number() {
    let mut land = Land::with(VILLAGE, &["raids.peace_ticks=50", "strongholds.Camp.raiders=2"]);
    land.stronghold("Camp", 35);
    assert_eq!([1, 2].map(|count| land.until(|land| raiders(land).len() == count)), [50, 60]);
    land.run(30);
    assert_eq!(raiders(&land).len(), 2);
}

#[test]
fn raiders_go_only_for_the_nearer_lord_and_never_for_a_castle() {
    let mut land = Land::with(VILLAGE, &["raids.peace_ticks=0"]);
    land.stronghold("Camp", 40);
    land.run(30);
    assert!(raiders(&land).is_empty());
}

#[test]
fn a_raider_sacks_a_village_and_carries_the_gold_to_the_hoard() {
    let mut land = Land::with(VILLAGE, &["raids.peace_ticks=0"]);
    let (camp, collector) = (land.stronghold("Camp", 35), land.first(WalkerKind::Collector));
    let (gold, wealth) = (land.gold(), land.economies[0].population.settlements[1].wealth);
    land.hold(collector, 0);
    land.simulation.outposts[0].villages[0].coffer = coins(300);
    assert_eq!(land.until(has_sacked), 1 + 20 + 12);
    assert_eq!((gold - land.gold(), wealth - land.economies[0].population.settlements[1].wealth), (200, 5));
    assert_eq!(land.simulation.outposts[0].villages[0].coffer, coins(0));
    land.run(20);
    assert_eq!(land.who(camp).gold, 1500);
}

#[test]
fn a_raider_steals_a_mines_yield_but_no_more_than_the_lord_has() {
    for (gold, left) in [(5000, 2800), (700, 0)] {
        let overrides = ["raids.peace_ticks=0", "objects.Gold Mine.yields.gold=1000", &format!("start.gold={gold}")];
        let mut land = Land::with("objects = [{ kind = 'Gold Mine', at = '15 4', owner = 1 }]", &overrides);
        land.stronghold("Camp", 35);
        land.until(has_sacked);
        assert_eq!(land.gold(), left);
    }
}

#[test]
fn a_pillage_that_is_disturbed_begins_again() {
    let mut land = Land::with(VILLAGE, &["raids.peace_ticks=0"]);
    land.stronghold("Camp", 35);
    land.run(31);
    let passer = land.held_fighter(14);
    land.run(1);
    land.hold(passer, 0);
    assert!(land.until(has_sacked) >= 32 + 12);
}

#[test]
fn a_stronghold_strikes_in_its_range_and_mends_when_left_alone() {
    let mut land = Land::new(&[]);
    let (keep, near, far) = (land.stronghold("Keep", 40), land.held_fighter(38), land.held_fighter(43));
    land.edit(keep).health = 100;
    land.run(3);
    assert_eq!([keep, near, far].map(|id| land.who(id).health), [100, 85, 100]);
    land.hold(near, 37);
    land.run(10);
    assert_eq!([keep, near, far].map(|id| land.who(id).health), [120, 85, 100]);
}

#[test]
fn razing_brings_the_hoard_and_experience_and_it_may_rise_again() {
    for (ticks, rises) in [(100, true), (0, false)] {
        let mut land = Land::new(&[&format!("raids.rebuild_ticks={ticks}"), "strongholds.Camp.experience=60"]);
        let (camp, id, before) = (land.stronghold("Camp", 30), land.adventurer("Bold", "Fighter", 25), land.gold());
        land.scout(30);
        land.until(|land| land.is_gone(camp));
        assert_eq!((land.gold() - before, land.earnings(id)), (700, [300, 60, 0]));
        let stands = [99, 1].map(|ticks| {
            land.run(ticks);
            land.simulation.walkers.iter().any(Walker::is_stronghold)
        });
        assert_eq!(stands, [false, rises]);
    }
}

#[test]
fn a_raider_does_not_turn_aside_for_one_whom_it_sees_across_water() {
    let map = field(VILLAGE, |x, y| (20..30).contains(&x) && y == 5);
    let mut land = Land::on(&map, &["raids.peace_ticks=0"]);
    let (_, onlooker) = (land.stronghold("Camp", 35), land.held_fighter(25));
    (land.edit(onlooker).at.y, land.edit(onlooker).cell) = (6, land.cell("25 6"));
    assert_eq!((land.until(has_sacked), land.who(onlooker).health), (1 + 20 + 12, 100));
}
