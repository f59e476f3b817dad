//! The prompt's own commands, resuming and taking over, from a pipe.

use crate::support::{Sandbox, assert_holds, lines};

const TWO_GUESTS: &str = "play --p2 human --rules reference.toml --seed 2 --log game.log";
const FACE_TO_FACE: &str = "; ; Heaven; Heaven; Buy 28 Archer; Done; Buy 5 Angel; Buy 30 Peasant; Done; Mage; Mage; Move 0 2 To 2 2; Move 11 1 To 6 2";

#[test]
fn show_and_preview_run_the_real_rules_and_change_nothing() {
    let sandbox = Sandbox::new();
    let asked = "Show 2 2; Preview Attack 2 2 At 6 2; Preview Cast Fireball At 11 5; Preview Attack 2 2 At 11 5; Shwo 1 1; Help";
    let out = sandbox.feed(TWO_GUESTS, lines(&format!("{FACE_TO_FACE}; {asked}; Attack 2 2 At 6 2"))).ok().out;
    assert_holds(
        &out,
        &[
            "28 Archers of Guest 1 at 2 2: 1008 health, force 280, armor 56.",
            "an5!",
            "Angel at 6 2: 4 to 5 left of 5, with 640 to 810 health of 850.",
            "takes 200 spell damage: 7 Peasants die.",
            "Archer at 2 2 reaches 6 cells; 11 5 is 9 away.",
            "did you mean Show?",
            "force 280 - armor 70 = 210: 1 Angel dies",
        ],
    );
    assert!(!out.contains('\x1b') && out.lines().all(|line| line.chars().count() <= 80));
    let asked_nothing = Sandbox::new();
    asked_nothing.feed(TWO_GUESTS, lines(&format!("{FACE_TO_FACE}; Attack 2 2 At 6 2"))).ok();
    assert_eq!(sandbox.run("replay game.log --json").out, asked_nothing.run("replay game.log --json").out);
}

#[test]
fn undo_takes_back_the_bots_answer_too_but_not_for_a_profile() {
    let (sandbox, opening) = (Sandbox::new(), "Heaven; Buy 9 Angel; Done; Mage");
    let play = |log: &str, commands: &str| {
        sandbox
            .feed(&format!("play --p2 greedy --seed 2 --log {log}"), lines(&format!("; {opening}; {commands}; Resign")))
            .ok();
        sandbox.run(&format!("replay {log} --verify")).ok();
        sandbox.read(log)
    };
    assert_eq!(play("undone.log", "Pass; Pass; Undo; Undo; Move 0 2 To 1 1"), play("straight.log", "Move 0 2 To 1 1"));
    assert_holds(
        &sandbox.feed("play", lines(&format!("Alice; {opening}; Undo"))).ok().out,
        &["only for games that pay no profile"],
    );
}

#[test]
fn a_game_resumed_after_every_command_ends_as_an_unbroken_one() {
    let sandbox = Sandbox::new();
    let commands = ["Heaven", "Buy 9 Angel", "Done", "Mage", "Pass", "Pass", "Pass", "Resign"];
    sandbox.feed("play --p2 random --seed 9 --log whole.log", lines(&format!("; {}", commands.join(";")))).ok();
    sandbox.feed("play --p2 random --seed 9 --log parts.log", lines("; Quit")).ok();
    sandbox.feed("play --log parts.log", "\n").fails(2, &["unfinished game"]);
    for command in commands {
        sandbox.feed("play --resume", command).ok();
    }
    assert_eq!(sandbox.read("parts.log"), sandbox.read("whole.log"));
    sandbox.run("play --resume").fails(2, &["no unfinished game"]);
}

#[test]
fn an_edited_or_half_written_log_resumes_with_its_comments() {
    let sandbox = Sandbox::new();
    sandbox.feed(TWO_GUESTS, lines(FACE_TO_FACE)).ok();
    let edited = format!("\u{feff}{}Attack 2 2 A", sandbox.read("game.log").replace("Done\n", "Done # at last\r\n"));
    sandbox.write("game.log", edited.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>());
    sandbox.feed("play --resume game.log", "Resign").ok();
    sandbox.run("replay game.log --verify").ok();
    assert_holds(&sandbox.read("game.log"), &["# at last", "To 6 2\nResign\n"]);
}

#[test]
fn one_log_is_played_in_one_window() {
    let sandbox = Sandbox::new();
    let _first = sandbox.drive("--name1 Alice --log game.log");
    sandbox.run("play --resume game.log").fails(2, &["another window"]);
}

#[test]
fn a_game_is_taken_over_in_either_seat_and_pays_nobody() {
    let sandbox = Sandbox::new();
    sandbox
        .feed(
            "play --name1 Alice --p2 greedy --seed 1 --log old.log",
            lines("Heaven; Buy 9 Angel; Done; Mage; Pass; Pass; Pass; Resign"),
        )
        .ok();
    let (old, profile) = (sandbox.read("old.log"), sandbox.read("saves/alice.toml"));
    let before = sandbox.run("replay old.log --json").ok().json_lines();
    let at = before.len() - 5;
    for (seats, winner) in [("--p1 human", 2), ("--p1 random --p2 human", 1)] {
        sandbox
            .feed(&format!("play --resume old.log --at {at} {seats} --log new.log"), lines("Pass; Undo; Resign"))
            .ok();
        let after = sandbox.run("replay new.log --json --verify").ok().json_lines();
        assert!(after[..=at] == before[..=at] && after.last().unwrap()["state"]["winner"] == winner);
    }
    assert_eq!((sandbox.read("old.log"), sandbox.read("saves/alice.toml")), (old, profile));
    sandbox.run("play --resume old.log --at 999").fails(2, &["has only"]);
    sandbox.run("play --resume old.log --at 3 --log old.log").fails(2, &["new --log"]);
}

#[test]
fn a_log_from_elsewhere_cannot_name_a_bot_file_to_load() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", "extends = \"greedy\"");
    sandbox.feed("play --p2 mine.toml --log game.log", lines("; Heaven")).ok();
    sandbox.run("play --resume game.log").ok();
    sandbox.run("play --resume game.log --saves elsewhere").fails(2, &["--p2"]);
}

#[test]
fn a_replay_on_a_pipe_tells_the_story_or_shows_one_moment() {
    let sandbox = Sandbox::new();
    sandbox.run("match random random --rules reference.toml --log game.log --set battle.orders_per_turn=3").ok();
    assert_holds(&sandbox.run("replay game.log").ok().out, &["1. random leads", "\nRound 2\n", "y\\x"]);
    assert_holds(
        &sandbox.run("replay game.log --round 60").ok().out,
        &["Round 60 of 100. random to move, 3 orders left."],
    );
}

#[test]
fn an_unfinished_game_is_neither_overwritten_nor_paid_into_another_folder() {
    let sandbox = Sandbox::new();
    let left = sandbox.feed("play --name1 Zed --p2 greedy --saves far --log game.log", "Heaven").ok();
    assert_holds(&left.out, &["--resume game.log --saves far"]);
    let log = sandbox.read("game.log");
    sandbox.run("play --resume game.log").fails(2, &["no profile in saves"]);
    sandbox.run("match greedy random --log game.log").fails(2, &["unfinished game"]);
    sandbox.run("match greedy random --log other.log").ok();
    sandbox.run("replay other.log --html game.log").fails(2, &["not a page"]);
    assert_eq!(sandbox.read("game.log"), log);
}

#[test]
fn show_takes_a_name_and_prefers_the_movers_piece() {
    let shown = |piece: &str| {
        let out = Sandbox::new().feed(TWO_GUESTS, lines(&format!("{FACE_TO_FACE}; Show {piece}"))).ok().out;
        out.split_once(&format!("Show {piece}\n")).unwrap().1.to_owned()
    };
    assert_eq!(shown("archers"), shown("2 2"));
    assert_eq!(shown("Angel"), shown("6 2"));
    assert_eq!(shown("Hero"), shown("Mage"));
    assert_holds(&shown("Hero"), &["Mage of Guest 1", "Fireball"]);
    assert_holds(&shown("Devil"), &["choose Angel, Archer, Mage or Peasant"]);
}

#[test]
fn a_suggested_command_can_be_pasted_into_a_shell() {
    let sandbox = Sandbox::new();
    let out = sandbox.feed("play --p2 human --log my~$game.log --saves a;b", lines("; ; Quit")).ok().out;
    assert_holds(&out, &["muster play --resume 'my $game.log' --saves 'a;b'\n"]);
    let out = sandbox.run("play --p1 greedy --p2 random --log two~bots.log").ok().out;
    assert_holds(&out, &["muster replay 'two bots.log'\n"]);
}

#[test]
fn a_game_that_is_over_is_not_offered_at_its_last_command() {
    let sandbox = Sandbox::new();
    sandbox.feed(TWO_GUESTS, lines(&format!("{FACE_TO_FACE}; Resign"))).ok();
    sandbox.run("play --resume game.log --p2 greedy").fails(2, &["--at N, for an N below 12"]);
    sandbox.run("play --resume game.log --p2 greedy --at 11").ok();
}

#[test]
fn a_replay_says_who_gave_a_silent_command_and_what_it_wrote() {
    let sandbox = Sandbox::new();
    sandbox.feed(TWO_GUESTS, lines(&format!("{FACE_TO_FACE}; Resign"))).ok();
    assert_holds(&sandbox.run("replay game.log").ok().out, &["4. Guest 1: Done.", "7. Guest 2: Done."]);
    let err = sandbox.run("replay game.log --html game.html --log copy.log").ok().err;
    assert_eq!(err, "The page is in game.html\nThe log is in copy.log\n");
}
