//! Garrisons, keys, guards and the Sanctuary.

use super::{HOST, Trial, beside, beside_own, entry};
use crate::core::game::Side;
use crate::games::realm::engine::rules::Resource;
use crate::games::realm::engine::tests::trial::nth_object;

/// One way, with a green tent at 1 0, a red one at 2 0, and a barrier at 4 0.
fn lane(kind: &str, more: &str) -> Trial {
    let tents = [("1 0", "green"), ("2 0", "red")]
        .map(|(at, colour)| entry("Keymaster's Tent", at, &format!("colour = '{colour}'")));
    Trial::on(&format!("surface = '1,,,,,,,,,,,,,,,,,,,2'\n{}{}", tents.concat(), entry(kind, "4 0", more)), &[])
}

#[test]
fn a_border_opens_to_the_key_of_its_colour_and_a_guard_then_leaves() {
    for (kind, stays) in [("Border Gate", true), ("Border Guard", false)] {
        let mut trial = lane(kind, "colour = 'red'");
        trial.say("Move 0 0 To 1 0; Move 1 0 To 4 0");
        assert_eq!(trial.hero_spot(), "3 0");
        trial.refuses("Move 3 0 To 5 0", "no way");
        trial.say("Move 3 0 To 2 0; Move 2 0 To 4 0; Move 4 0 To 5 0; Move 5 0 To 1 0");
        assert_eq!((trial.hero_spot().as_str(), trial.objects.site(trial.cell("4 0")).is_some()), ("1 0", stays));
        trial.station(Side::Two, "5 0", &[]);
        trial.say("Pass; Move 5 0 To 4 0");
        assert_eq!(trial.mover_spot(), if stays { "5 0" } else { "4 0" }, "the key is one lord's");
    }
}

#[test]
fn a_quest_guard_leaves_for_what_the_map_asks() {
    type Meet = fn(&mut Trial);
    let quests: [(&str, Meet); 4] = [
        ("", |trial| trial.hero_mut().level = 5),
        ("does = { when = { artifact = 'Spyglass' } }", |trial| trial.give_artifact("Spyglass")),
        ("does = { when = { troops = ['5 Imp'] } }", |trial| trial.arm(&["5 Imp"])),
        ("does = { cost = { gems = 60 } }", |trial| trial.economies[0].stock[Resource::Gems] = 110),
    ];
    for (quest, meet) in quests {
        let mut trial = lane("Quest Guard", quest);
        trial.go("4 0");
        assert_eq!(trial.hero_spot(), "3 0", "{quest}");
        meet(&mut trial);
        trial.go("4 0");
        assert!(
            trial.objects.site(trial.cell("4 0")).is_none() && trial.economies[0].stock[Resource::Gems] == 50,
            "{quest}"
        );
    }
}

#[test]
fn a_garrison_bars_the_enemy_and_its_lord_leads_the_defence() {
    for kind in ["Garrison", "Anti-magic Garrison"] {
        let mut trial = lane(kind, "");
        trial.arm(&["10 Peasant"]);
        trial.say("Move 0 0 To 4 0; Leave 10 Peasant; Take 3 Peasant; Move 4 0 To 6 0; Move 6 0 To 1 0; Pass");
        trial.station(Side::Two, "5 0", HOST);
        trial.refuses("Move 5 0 To 3 0", "no way");
        trial.say("Move 5 0 To 4 0; Pass");
        assert_eq!((trial.to_move(), trial.fighter(2).first_count), (Some(Side::One), 7));
        trial.say("Auto; Auto");
        assert_eq!(trial.objects.site(trial.cell("4 0")).unwrap().owner, Some(Side::Two));
    }
}

#[test]
fn a_locked_garrison_gives_no_troops_back() {
    let mut trial = beside_own("Garrison", "locked = true\nowner = 1\nguard = ['5 Peasant']", &[]);
    trial.arm(&["10 Peasant"]);
    trial.visit();
    trial.say("Leave 4 Peasant");
    trial.refuses("Take 1 Peasant", "no troops back");
    assert_eq!(trial.objects[nth_object(0)].guard.texts(trial.rules()), ["9 Peasant"]);
}

#[test]
fn a_hero_in_a_sanctuary_cannot_be_attacked() {
    let mut trial = beside("Sanctuary");
    trial.arm(&["1 Peasant"]);
    trial.visit();
    trial.station(Side::Two, "3 1", HOST);
    trial.say("Pass");
    trial.refuses("Move 3 1 To 2 1", "sanctuary");
    trial.say("Pass; Move 2 1 To 2 0; Pass; Move 3 1 To 2 0");
    assert!(trial.view().fight().is_some());
}
