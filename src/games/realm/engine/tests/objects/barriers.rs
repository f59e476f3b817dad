//! Garrisons, keys, guards and the Sanctuary.

use super::{HOST, TestGame, beside, beside_own, entry};
use crate::core::game::Side;
use crate::games::realm::engine::rules::Resource;
use crate::games::realm::engine::tests::test_game::nth_object;

/// One way, with a green tent at 1 0, a red one at 2 0, and a barrier at 4 0.
fn lane(kind: &str, more: &str) -> TestGame {
    let tents = [("1 0", "green"), ("2 0", "red")]
        .map(|(at, colour)| entry("Keymaster's Tent", at, &format!("colour = '{colour}'")));
    TestGame::on(&format!("surface = '1,,,,,,,,,,,,,,,,,,,2'\n{}{}", tents.concat(), entry(kind, "4 0", more)), &[])
}

#[test]
fn a_border_opens_to_the_key_of_its_colour_and_a_guard_then_leaves() {
    for (kind, stays) in [("Border Gate", true), ("Border Guard", false)] {
        let mut game = lane(kind, "colour = 'red'");
        game.say("Move 0 0 To 1 0; Move 1 0 To 4 0");
        assert_eq!(game.hero_spot(), "3 0");
        game.refuses("Move 3 0 To 5 0", "no way");
        game.say("Move 3 0 To 2 0; Move 2 0 To 4 0; Move 4 0 To 5 0; Move 5 0 To 1 0");
        assert_eq!((game.hero_spot().as_str(), game.objects.site(game.cell("4 0")).is_some()), ("1 0", stays));
        game.station(Side::Two, "5 0", &[]);
        game.say("Pass; Move 5 0 To 4 0");
        assert_eq!(game.mover_spot(), if stays { "5 0" } else { "4 0" }, "the key is one lord's");
    }
}

#[test]
fn a_quest_guard_leaves_for_what_the_map_asks() {
    type Meet = fn(&mut TestGame);
    let quests: [(&str, Meet); 4] = [
        ("", |game| game.hero_mut().level = 5),
        ("does = { when = { artifact = 'Spyglass' } }", |game| game.give_artifact("Spyglass")),
        ("does = { when = { troops = ['5 Imp'] } }", |game| game.arm(&["5 Imp"])),
        ("does = { cost = { gems = 60 } }", |game| game.economies[0].stock[Resource::Gems] = 110),
    ];
    for (quest, meet) in quests {
        let mut game = lane("Quest Guard", quest);
        game.go("4 0");
        assert_eq!(game.hero_spot(), "3 0", "{quest}");
        meet(&mut game);
        game.go("4 0");
        assert!(
            game.objects.site(game.cell("4 0")).is_none() && game.economies[0].stock[Resource::Gems] == 50,
            "{quest}"
        );
    }
}

#[test]
fn a_garrison_bars_the_enemy_and_its_lord_leads_the_defence() {
    for kind in ["Garrison", "Anti-magic Garrison"] {
        let mut game = lane(kind, "");
        game.arm(&["10 Peasant"]);
        game.say("Move 0 0 To 4 0; Leave 10 Peasant; Take 3 Peasant; Move 4 0 To 6 0; Move 6 0 To 1 0; Pass");
        game.station(Side::Two, "5 0", HOST);
        game.refuses("Move 5 0 To 3 0", "no way");
        game.say("Move 5 0 To 4 0; Pass");
        assert_eq!((game.to_move(), game.fighter(2).first_count), (Some(Side::One), 7));
        game.say("Auto; Auto");
        assert_eq!(game.objects.site(game.cell("4 0")).unwrap().owner, Some(Side::Two));
    }
}

#[test]
fn a_locked_garrison_gives_no_troops_back() {
    let mut game = beside_own("Garrison", "locked = true\nowner = 1\nguard = ['5 Peasant']", &[]);
    game.arm(&["10 Peasant"]);
    game.visit();
    game.say("Leave 4 Peasant");
    game.refuses("Take 1 Peasant", "no troops back");
    assert_eq!(game.objects[nth_object(0)].guard.texts(game.rules()), ["9 Peasant"]);
}

#[test]
fn a_hero_in_a_sanctuary_cannot_be_attacked() {
    let mut game = beside("Sanctuary");
    game.arm(&["1 Peasant"]);
    game.visit();
    game.station(Side::Two, "3 1", HOST);
    game.say("Pass");
    game.refuses("Move 3 1 To 2 1", "sanctuary");
    game.say("Pass; Move 2 1 To 2 0; Pass; Move 3 1 To 2 0");
    assert!(game.view().fight().is_some());
}
