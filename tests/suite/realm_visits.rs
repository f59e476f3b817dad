//! A person among the realm's objects: reading about them, answering them and trading with them.

use crate::support::{Sandbox, assert_holds, lines};

const PLAY: &str = "play --map fair.toml --seed 3 --log game.log --p2 human --name1 Ann --name2 Bob \
    --set travel.movement=9000 --set start.gold=30000";
const SET_UP: &str = "Heaven; Inferno; Mage; Warrior; Done; Done; 1";
const FAIR: &str = r#"format = 1
name = "fair"
surface = '''
1.......~~~~~~..........
........~~~~~~..........
........~~~~~~..........
........................
........................
.......................2
'''
boats = ["8 1"]
buried = "1 4"
objects = [
    { kind = "Arena", at = "1 0" },
    { kind = "Trading Post", at = "2 0" },
    { kind = "Hill Fort", at = "3 0" },
    { kind = "Black Market", at = "4 0" },
    { kind = "Crypt", at = "5 0" },
    { kind = "Imp Cache", at = "6 0" },
    { kind = "Dwelling 2", at = "0 1", does = { recruits = ["Wolf"] } },
    { kind = "Tavern", at = "1 1" },
    { kind = "Freelancer's Guild", at = "2 1" },
    { kind = "Altar of Sacrifice", at = "3 1" },
    { kind = "Temple", at = "4 1" },
    { kind = "War Machine Factory", at = "5 1" },
    { kind = "Keymaster's Tent", at = "0 2", colour = "red" },
    { kind = "Border Gate", at = "1 2", colour = "red" },
    { kind = "Obelisk", at = "2 2" },
    { kind = "Den of Thieves", at = "3 2" },
    { kind = "Two-way Monolith", at = "4 2", colour = "green" },
    { kind = "Two-way Monolith", at = "17 1", colour = "green" },
    { kind = "Shrine 1", at = "0 3", does = { spell = "View Air" } },
    { kind = "Corpse", at = "2 3", does = { outcomes = [{}] } },
    { kind = "Holy Ground", at = "6 5" },
    { kind = "Buoy", at = "10 1" },
]
"#;

fn fair() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("fair.toml", FAIR);
    sandbox
}

/// What is printed after each of `commands`.
fn screens(sandbox: &Sandbox, commands: &str) -> Vec<String> {
    let out = sandbox.feed(PLAY, lines(&format!("{SET_UP}; {commands}"))).ok().out;
    assert_eq!(out.lines().find(|line| line.chars().count() > 80), None);
    let all: Vec<String> = out.split("\nAnn> ").map(String::from).collect();
    // After the prompts of the set-up, and before the one that meets the end of the input.
    all[5..all.len() - 1].to_vec()
}

fn flat(screen: &str) -> String {
    screen.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn played(sandbox: &Sandbox, commands: &str) -> String {
    flat(&screens(sandbox, commands).join(" "))
}

#[test]
fn look_tells_the_odds_and_keeps_the_draw_secret_until_a_visit() {
    let screens = screens(&fair(), "Look 5 0; Look 6 0; Go 6 0; Look; Look 6 4; Look 8 1");
    let crypt = ["Crypt. You have not been here", "30% kept by 30 Skeleton and 20 Zombie, 1500 gold", "-1 Morale"];
    assert_holds(&flat(&screens[0]), &crypt);
    assert!(!screens[1].contains("Keepers") && !screens[1].contains("imagined"), "{}", screens[1]);
    assert_holds(&flat(&screens[2]), &["finds keepers in the Imp Cache", "1. fight its keepers, ", " Imp"]);
    assert_holds(&flat(&screens[3]), &["You were here today", "Keepers ", "imagined attacks on the keepers"]);
    assert_holds(&flat(&screens[4]), &["It lies in the Holy Ground: +1 morale for the good"]);
    assert_holds(&flat(&screens[5]), &["100 movement a step by boat", "An empty boat"]);
}

#[test]
fn look_reads_about_anything_by_name() {
    let out =
        played(&fair(), "Look wolfs; Look Wisdom; Look Air Magic; Look Grail; Look Town Portal; Look B; Look Shrine");
    assert_holds(
        &out,
        &[
            "Wolf: a creature of Wilds",
            "Grade 2 +4 Spell Power, learns spells 2 levels higher",
            "+30% to air spells",
            "bring it home to build the Grail",
            "on the map, once a day, for 60 mana",
            "Naga Bank by chance: gold, resources",
            "Shrine 3 a spell of level 3",
        ],
    );
}

#[test]
fn every_kind_of_object_has_an_entry_that_fits_the_screen() {
    let kinds = include_str!("../../configs/realm/objects.toml").lines();
    let names: Vec<&str> = kinds.filter_map(|line| line.strip_prefix("name = \"")?.strip_suffix('"')).collect();
    let commands: Vec<String> = names.iter().map(|name| format!("Look {name}")).collect();
    let screens = screens(&fair(), &commands.join("; "));
    assert!(names.len() > 100 && screens.len() == names.len());
    for (name, screen) in names.iter().zip(screens) {
        assert_holds(&screen, &[&format!("\n{name}: "), " on the map\n  "]);
        assert!(screen.lines().count() <= 24, "{screen}");
    }
}

#[test]
fn a_bare_number_answers_an_offer_and_a_refused_one_says_why() {
    let sandbox = fair();
    let out = played(&sandbox, "1; Go Arena; 3; 2; Go 4 0; 1; Go 5 1; 3; Go Temple; Hero");
    assert_holds(
        &out,
        &[
            "No hero has a choice to make",
            "Arena: type a number, or walk on. 1. +2 Attack 2. +2 Defence",
            "The choices run from 1 to 2",
            "gains 2 Defence",
            "[that has been taken already]",
            "Ann pays 2500 gold. Ann's hero gets the Ballista.",
            "Machines: Ballista",
            "+1 Morale until the next battle (Temple)",
        ],
    );
    assert_holds(&sandbox.read("game.log"), &["To 1 0\nChoose 2\n"]);
    let poor = fair().feed(&PLAY.replace("30000", "900"), lines(&format!("{SET_UP}; Go 5 1"))).ok().out;
    assert_holds(&poor, &["Tent for 750 gold\n", "Cart for 1000 gold [lacks 100 gold]"]);
}

#[test]
fn a_trade_goes_to_the_object_underfoot_only_if_that_trades_it() {
    let sandbox = fair();
    let commands = "Go Dwelling; Buy 3 Wolf; Buy 2 Peasant; Go 2 0; Buy 2 Wood; Go 3 0; Upgrade Peasant; \
        Go 2 1; Sell 1 Wolf; Go Tavern; Hire Warrior";
    assert_holds(
        &played(&sandbox, commands),
        &["left this week", "recruits 3 Wolves", "Buy 1 Wood 833 gold", "free, to 50 Brute", "sells 1 Wolf for"],
    );
    assert_holds(
        &sandbox.read("game.log"),
        &["Buy 3 Wolf At 0 1\nBuy 2 Peasant\n", "Buy 2 Wood At 2 0", "Upgrade Peasant At 3 0", "Hire Warrior At 1 1"],
    );
}

#[test]
fn the_picked_hero_chooses_casts_and_digs() {
    let sandbox = fair();
    played(&sandbox, "Go Shrine; Go Arena; Build Tavern; Hire Warrior; 1; Next; 1; Cast View Air");
    assert_holds(&sandbox.read("game.log"), &["Choose 1 At 1 0\nCast View Air At 1 0\n"]);
    let sandbox = fair();
    let out = played(&sandbox, "Go 1 4; Pass; 1; Pass; Build Tavern; Hire Warrior; 1; Next; Dig");
    assert_holds(&out, &["Ann digs for the whole day. Ann gets the Grail."]);
    assert_holds(&sandbox.read("game.log"), &["Dig At 1 4\n"]);
}

#[test]
fn keys_clues_and_reports_are_told_and_kept() {
    assert_holds(
        &played(&fair(), "Go 1 2; Look 1 2; Go 0 2; Go Obelisk; Go Den of Thieves; Go Corpse; Notes"),
        &[
            "turns Ann's hero away. Look 1 2 tells why.",
            "Border Gate (red). You were here today; this hero lacks what it needs.",
            "Ann gets the red key",
            "lets Ann's hero through",
            "? rim of the dig area",
            "The Corpse gives nothing",
            "Keys red Clues Something is buried at 1 4",
            "Thieves The enemy on day 1: gold 30000",
        ],
    );
}

#[test]
fn sites_leaves_out_what_is_spent_and_go_still_finds_it() {
    let screens = screens(&fair(), "Sites; Go Arena; 1; Go Temple; Go Shrine; Go Home; Sites; Go Arena; Go Oasis");
    for name in ["Arena", "Temple", "Shrine 1"] {
        assert!(screens[0].contains(name) && !screens[6].contains(name), "{name}: {}", screens[6]);
    }
    assert!(!screens[0].contains("Holy Ground"));
    assert_holds(&flat(&screens[7]), &["finds the Arena at 1 0 spent"]);
    assert_holds(&screens[8], &["You have found no Oasis"]);
}

#[test]
fn a_hero_sails_and_jumps() {
    assert_holds(
        &played(&fair(), "Map; Go Boat; Go Buoy; Go Shore; Go Boat; Go 7 1; Go Two-way Monolith"),
        &["\\ boat", "B Crypt, Imp Cache", "' Holy Ground", "Mage afloat at 10 1", "is carried from 4 2 to 17 1"],
    );
}

#[test]
fn a_program_is_told_a_sites_stock_and_a_heros_trades() {
    let commands = "Race Heaven; Race Inferno; Hero Mage; Hero Mage; Done; Done; Choose 1; Move 0 0 To 0 1";
    let answers = fair().feed("play --map fair.toml --json", lines(commands)).ok().json_lines();
    let state = &answers.last().unwrap()["state"];
    let dwelling = state["sites"].as_array().unwrap().iter().find(|site| site["name"] == "Dwelling 2").unwrap();
    assert_eq!(dwelling["does"], "recruits of Wolf each week");
    let command = format!("Buy {} Wolf At 0 1", dwelling["stock"][0]["count"]);
    assert_eq!(state["players"][0]["heroes"][0]["trades"][0]["command"], command);
}

#[cfg(unix)]
#[test]
fn a_terminal_fits_a_crowded_map_beside_seven_offers_and_completes_a_trade() {
    let sandbox = fair();
    let mut terminal = crate::support::pty::Terminal::open(&sandbox, PLAY, &[]);
    terminal.enter("Heaven; Inferno; Mage; Warrior; Done; Done; ; 1; Go 4 0");
    terminal.expect("  7.  ");
    assert!(terminal.text().starts_with("Day 1 of 56"), "{}", terminal.text());
    terminal.press("Go 0 1\r");
    terminal.expect("left this week");
    terminal.press("buy 2 wol\t");
    terminal.expect("> buy 2 Wolf");
}
