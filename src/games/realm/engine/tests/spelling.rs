//! Commands as text.

use super::test_game::TestGame;
use crate::core::game::Game;
use crate::games::realm::engine::command::VERBS;

/// Each as the game spells it.
#[rustfmt::skip]
pub(super) const LINES: &[&str] = &[
    "Race Heaven", "Hero Mage", "Assign 14 Spell Power", "Done", "Move 3 4 To 9 4", "Move 3 4 Below To 9 4 Below",
    "Attack 2 3 At 4 3", "Cast Magic Arrow At 3 4", "Cast Magic Arrow From 1 2 At 3 4", "Auto", "Pass", "Resign",
    "Choose 2", "Improve Cooldown Resistance", "Build Thieves' Guild", "Study Fire Magic", "Buy 10 Horned Demon",
    "Buy 3 Gems", "Upgrade Peasant", "Hire Warrior", "Forge Silver Arms For Horned Demon", "Sell 5 Wood", "Tax 15",
    "Source 40", "Export Castle", "Export Steward", "Pay", "Train Strength 8", "Train Mental Endurance 8 At 3 4 Below",
    "Drop Tower Shield", "Hunt", "Hunt At 3 4", "Use Tome of Power", "Use Four-leaf Clover At 3 4", "Leave 10 Imp", "Take 10 Imp At 3 4",
    "Dismiss 1 Peasant", "Dismiss 1 Arch Demon At 0 0", "Give 10 Iron Golem From 3 4 Below To 3 5 Below",
    "Choose 1 At 3 4", "Dig", "Dig At 3 4 Below", "Cast Town Portal", "Cast View Air At 3 4", "Buy 10 Griffin At 3 4",
    "Buy 3 Gems At 3 4", "Upgrade Peasant At 3 4", "Hire Warrior At 3 4 Below", "Sell 5 Imp For Gold",
    "Sell 5 Royal Griffin For Wood At 3 4", "Sacrifice 10 Imp", "Sacrifice Titan's Gladius At 3 4",
    "Post Explore At 30 12", "Post Kill On 7 Reward 300 Days 3", "Raise 2 By 100", "Cancel 2", "Lodge At 25 14",
    "Cast Succour On 7", "Cast Aegis On 5 6 At 3 4", "Wait", "Defend",
];

#[test]
fn every_verb_reads_back_in_any_letter_case() {
    let game = TestGame::new(&[]).0;
    for line in LINES {
        for typed in [line.to_string(), line.to_lowercase(), format!("  {}  # why", line.to_uppercase())] {
            assert_eq!(game.parse(&typed).map(|command| game.spell(command)).as_deref(), Ok(*line), "{typed}");
        }
    }
    for verb in VERBS {
        assert!(LINES.iter().any(|line| line.split(' ').next() == Some(verb.word)), "{}", verb.word);
    }
}

#[test]
fn faulty_commands_say_what_is_wrong() {
    let game = TestGame::new(&[]).0;
    for (line, help) in [
        ("Build Tavren", "Tavern"),
        ("Train Strength", "hours"),
        ("Move 1 1 To 70000 1", "off any map"),
        ("Export Nobody", "Steward"),
        ("Sell 5 Gold", "Gold"),
        ("Sell 5 Wood At 3 4", "only the castle buys resources"),
        ("Sell 5 Imp For Wod", "Wood"),
        ("Sacrifice 3 Grifin", "Griffin"),
        ("Sacrifice Spiglass", "Spyglass"),
    ] {
        let error = game.parse(line).unwrap_err().to_string();
        assert!(error.contains(help), "{line}: {error}");
    }
}
