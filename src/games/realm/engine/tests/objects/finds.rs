//! Mines, weekly yields, pick-ups and messages.

use super::odds::{Odds, assert_odds, fits};
use super::{HOST, beside, beside_own};
use crate::core::game::Side;
use crate::games::realm::engine::Event;
use crate::games::realm::engine::event::{Gain, VisitResult};
use crate::games::realm::engine::rules::Resource;
use crate::games::realm::engine::tests::test_game::nth_object;

#[test]
fn a_mine_yields_each_day_to_whoever_took_it_last() {
    for (kind, resource, amount) in [
        ("Sawmill", Resource::Wood, 2),
        ("Ore Pit", Resource::Ore, 2),
        ("Alchemist's Lab", Resource::Mercury, 1),
        ("Gem Pond", Resource::Gems, 1),
        ("Crystal Cavern", Resource::Crystal, 1),
        ("Sulfur Dune", Resource::Sulfur, 1),
        ("Gold Mine", Resource::Gold, 1000),
        ("Silver Mine", Resource::Silver, 1),
        ("Prospectors", Resource::Gold, 150),
    ] {
        let mut game = beside_own(kind, "", &["castle.gold=0"]);
        let start = game.economies[0].stock[resource];
        assert_eq!(game.visit(), "nothing");
        game.pass_to(3);
        game.hand_over(&[]);
        game.visit();
        game.pass_to(4);
        assert_eq!([0, 1].map(|side| game.economies[side].stock[resource] - start), [2 * amount, amount], "{kind}");
    }
}

#[test]
fn a_mine_s_garrison_must_be_beaten() {
    let mut game = beside("Sawmill");
    game.arm(&["10 Peasant"]);
    game.visit();
    game.say("Leave 10 Peasant");
    game.hand_over(HOST);
    game.go("2 1");
    assert_eq!(game.objects[nth_object(0)].owner, Some(Side::One));
    game.say("Auto; Auto");
    assert_eq!(
        (game.objects[nth_object(0)].owner, game.objects[nth_object(0)].guard.is_empty()),
        (Some(Side::Two), true)
    );
}

#[test]
fn an_abandoned_mine_is_kept_by_troglodytes_and_never_yields_wood() {
    let mut game = beside("Abandoned Mine");
    assert_odds("keepers", &[(100, "100-249 Troglodyte")], |seed| game.redrawn(seed).keepers().join(", "));
    assert_odds("yields", &[(1, "2 ore"), (4, "1 mercury|gems|crystal|sulfur"), (1, "1000 gold")], |seed| {
        let mut freed = game.redrawn(seed);
        freed.objects[nth_object(0)].keepers.troops.clear();
        freed.arm(HOST);
        freed.visit();
        freed.view().daily_income().mines.text()
    });
    game.arm(HOST);
    assert_eq!((game.visit_result(), game.objects[nth_object(0)].owner), (VisitResult::HasKeepers, None));
    assert!(!game.view().has_seen(&game.objects[nth_object(0)]));
    game.plunder();
    assert_eq!(game.objects[nth_object(0)].owner, Some(Side::One));
}

#[derive(Clone, Copy, PartialEq)]
enum After {
    Gone,
    Empty,
    Weekly,
}

#[rustfmt::skip]
const FINDS: &[(&str, After, Odds<'_>)] = &[
    ("Mystical Garden", After::Weekly, &[(50, "500 gold"), (50, "5 gems")]),
    ("Windmill", After::Weekly, &[(100, "3-6 ore|mercury|gems|crystal|sulfur")]),
    ("Wagon", After::Empty, &[(10, "nothing"), (40, "treasure|minor"), (50, "2-5 wood|ore|mercury|gems|crystal|sulfur")]),
    ("Corpse", After::Empty, &[(80, "nothing"), (20, "treasure|minor")]),
    ("Lean-To", After::Empty, &[(100, "1-5 wood|ore|mercury|gems|crystal|sulfur")]),
    ("Flotsam", After::Gone, &[(25, "nothing"), (25, "5 wood"), (25, "200 gold, 5 wood"), (25, "500 gold, 10 wood")]),
    ("Shipwreck Survivor", After::Gone, &[(55, "treasure"), (20, "minor"), (20, "major"), (5, "relic")]),
    ("Sea Chest", After::Gone, &[(20, "nothing"), (70, "1500 gold"), (10, "1000 gold, treasure")]),
    ("Campfire", After::Gone, &[(100, "400-600 gold, 4-6 wood|ore|mercury|gems|crystal|sulfur")]),
    ("Loose Resources", After::Gone, &[(1, "500-1000 gold"), (2, "5-10 wood|ore"), (4, "3-6 mercury|gems|crystal|sulfur")]),
    ("Artifact", After::Gone, &[(3, "treasure"), (2, "minor"), (1, "scroll")]),
    ("Neutral Army", After::Gone, &[(100, "500 gold")]),
];

#[test]
fn finds_keep_to_their_odds_and_are_then_gone_empty_or_back_next_week() {
    for &(kind, after, rows) in FINDS {
        let mut game = beside(kind);
        assert_odds(kind, rows, |seed| game.redrawn(seed).visit());
        game.visit();
        assert_eq!(game.is_gone(), after == After::Gone, "{kind}");
        if after != After::Gone {
            game.pass_to(7);
            assert_eq!(game.visit(), "nothing", "{kind}");
            game.pass_to(8);
            let again = game.visit();
            let is_back = again != "nothing" && rows.iter().any(|row| fits(row.1, &again));
            assert_eq!(is_back, after == After::Weekly, "{kind}: {again}");
        }
    }
}

#[test]
fn a_water_wheel_gives_500_in_the_first_week_and_then_1000_to_the_first_comer() {
    let mut game = beside("Water Wheel");
    assert_eq!([game.visit(), game.visit()], ["500 gold", "nothing"]);
    game.pass_to(8);
    assert_eq!(game.visit(), "1000 gold");
    game.hand_over(&[]);
    assert_eq!(game.visit_result(), VisitResult::Spent);
}

#[test]
fn a_treasure_chest_offers_gold_or_experience() {
    let game = beside("Treasure Chest");
    let rows = [
        (32, "1000 gold or 500 experience"),
        (32, "1500 gold or 1000 experience"),
        (31, "2000 gold or 1500 experience"),
        (5, "treasure"),
    ];
    assert_odds("Treasure Chest", &rows, |seed| {
        let mut game = game.redrawn(seed);
        let found = game.visit();
        if game.is_gone() {
            return found;
        }
        let both = [game.clone().gains("Choose 1"), game.gains("Choose 2")].join(" or ");
        assert!(game.is_gone());
        both
    });
}

#[test]
fn an_artifact_is_lost_to_a_full_pack() {
    let mut game = beside("Shipwreck Survivor");
    game.fill_pack();
    let pack = game.hero().pack.clone();
    let events = game.say(&game.way_in());
    assert!(events.iter().any(|event| matches!(event, Event::GotArtifact { is_kept: false, .. })));
    assert!(game.is_gone() && game.hero().pack == pack);
}

#[test]
fn a_sign_stays_and_a_bottle_goes_and_each_has_one_of_25_messages_or_the_map_s_own() {
    for (kind, is_gone) in [("Sign", false), ("Ocean Bottle", true)] {
        let read = |mut game: super::TestGame| {
            let said =
                |event| if let Event::Gained { gain: Gain::Message(said), .. } = event { Some(said) } else { None };
            let said = game.say(&game.way_in()).into_iter().find_map(said).unwrap();
            assert_eq!(game.is_gone(), is_gone);
            game.rules().messages[said as usize].clone()
        };
        let game = beside(kind);
        let all: std::collections::BTreeSet<String> = (0..300).map(|seed| read(game.redrawn(seed))).collect();
        assert_eq!(all.len(), 25);
        assert_eq!(read(beside_own(kind, "does = { says = ['Turn back'] }", &[])), "Turn back");
    }
}
