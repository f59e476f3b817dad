//! A game from outside the crate gets the whole harness: `examples/pig`.

#[path = "../../examples/pig/main.rs"]
#[expect(dead_code, reason = "its main is not called")]
mod pig;

use std::fs;
use std::path::Path;
use std::sync::Arc;

use muster::arena::{Standings, game_log, verify_log, verify_run};
use muster::battle::Battle;
use muster::game::Game;
use muster::input::load_rules;

use self::pig::Pig;
use crate::support::{assert_holds, repo};

fn play(folder: &Path, bot_files: &[String], games: u64, threads: usize) -> Standings {
    let mut tournament = pig::tournament(bot_files).unwrap();
    tournament.games = games;
    tournament.threads = threads;
    tournament.run(folder).unwrap()
}

#[test]
fn the_example_is_short() {
    assert!(fs::read_to_string(repo("examples/pig/main.rs")).unwrap().lines().count() < 250);
}

#[test]
fn it_gets_ratings_and_the_same_files_on_any_number_of_threads() {
    let folders = [1, 3].map(|threads| {
        let folder = tempfile::tempdir().unwrap();
        let standings = play(folder.path(), &[], 200, threads);
        assert_eq!(standings.bots[0].bot, "hold-at-20");
        folder
    });
    for file in ["games.csv", "standings.csv", "pairs.csv", "logs.zst", "report.html"] {
        let [first, second] = folders.each_ref().map(|folder| fs::read(folder.path().join(file)).unwrap());
        assert!(first == second, "{file}");
    }
    let report = fs::read_to_string(folders[0].path().join("report.html")).unwrap();
    assert_holds(&report, &["3 bots, 600 games", "hold-at-50", "Won by reaching the objective"]);
}

#[test]
fn its_logs_verify_until_they_are_changed() {
    let folder = tempfile::tempdir().unwrap();
    play(folder.path(), &[], 10, 1);
    assert_eq!(verify_run::<Pig>(&folder).unwrap(), 30);
    assert_holds(&verify_run::<Battle>(&folder).unwrap_err().to_string(), &["is of the pig, not of the battle"]);

    let text = game_log::<Pig>(&folder, 7).unwrap();
    let path = folder.path().join("game.log");
    fs::write(&path, &text).unwrap();
    assert!(verify_log::<Pig>(&path).unwrap().outcome().is_some());

    fs::write(&path, text.replacen("\nHold\n", "\nRoll\n", 1)).unwrap();
    let line = 1 + text.lines().position(|line| line == "Hold").unwrap();
    assert_holds(&verify_log::<Pig>(&path).unwrap_err().to_string(), &[&format!("game.log:{line}:"), "was changed"]);

    fs::write(&path, text.replacen("\nResult", "\nRoll\nResult", 1)).unwrap();
    assert_holds(&verify_log::<Pig>(&path).unwrap_err().to_string(), &["the game is over"]);
    assert_holds(&verify_log::<Battle>(&path).unwrap_err().to_string(), &["a log of the game \"pig\""]);
}

#[test]
fn its_rules_load_from_a_file_with_each_fault_at_its_line() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("short.toml");
    fs::write(&path, "goal = 50\nmost_rounds = 9\n").unwrap();
    assert_eq!(*load_rules::<Pig>(&path).unwrap(), pig::Rules { goal: 50, most_rounds: 9 });
    fs::write(&path, "goal = 50\nmost_rounds = 0\n").unwrap();
    assert_holds(&load_rules::<Pig>(&path).unwrap_err().to_string(), &["short.toml:2: most_rounds"]);
}

#[test]
fn rules_that_no_log_could_hold_are_refused_before_any_game() {
    let folder = tempfile::tempdir().unwrap();
    let mut tournament = pig::tournament(&[]).unwrap();
    tournament.rules = Arc::new(pig::Rules { goal: 5000, most_rounds: 100 });
    assert_holds(&tournament.run(&folder).unwrap_err().to_string(), &["goal", "5000"]);
    assert!(!folder.path().join("games.csv").exists());
}

#[test]
fn games_that_only_end_alike_are_not_called_repeats() {
    let folder = tempfile::tempdir().unwrap();
    let mut tournament = pig::tournament(&[]).unwrap();
    tournament.rules = Arc::new(pig::Rules { goal: 20, most_rounds: 2 });
    tournament.games = 100;
    let notices = tournament.run(&folder).unwrap().notices;
    assert!(!notices.iter().any(|notice| notice.contains("repeat")), "{notices:?}");
}

#[cfg(unix)]
#[test]
fn external_bots_play_it_and_forfeit_by_its_rules() {
    let folder = tempfile::tempdir().unwrap();
    let bot_file = |name: &str, answer: &str| {
        let script = format!("while read -r line; do case $line in *turn*) echo {answer};; esac; done");
        let path = folder.path().join(format!("{name}.toml"));
        fs::write(&path, format!("command = ['sh', '-c', '{script}']\ntimeout_ms = 20000\n")).unwrap();
        path.display().to_string()
    };
    let run = folder.path().join("run");
    play(&run, &[bot_file("reckless", "Roll"), bot_file("confused", "Jump")], 2, 1);
    assert_eq!(verify_run::<Pig>(&run).unwrap(), 20);
    let games = fs::read_to_string(run.join("games.csv")).unwrap();
    for row in games.lines().skip(1) {
        assert_eq!(row.contains("the commands are Roll and Hold"), row.contains("confused"), "{row}");
        assert_eq!(row.contains(",forfeit,"), row.contains("confused"), "{row}");
    }
}
