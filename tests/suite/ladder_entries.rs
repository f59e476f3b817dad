//! Taking bots into a ladder. `tests/confinement` has a whole term with confinement.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::support::shell_bot::eventually;
use crate::support::{Output, Sandbox, assert_holds, files_below, repo};

const OPTIONS: &str = "--rules reference.toml --seed 1 --no-confine --timeout-ms 120000";

/// What the command printed, without the line breaks of its paragraphs.
fn add(sandbox: &Sandbox, bots: &str) -> String {
    let printed = sandbox.run(&format!("ladder add class {bots} {OPTIONS}")).ok().out;
    printed.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn frozen_files(sandbox: &Sandbox, version: &str) -> Vec<String> {
    let folder = sandbox.path(&format!("class/bots/{version}"));
    let mut names: Vec<_> =
        files_below(&folder).iter().map(|path| path.strip_prefix(&folder).unwrap().display().to_string()).collect();
    names.sort();
    names
}

#[test]
fn each_broken_entry_is_set_aside_with_its_cause_and_the_rest_play() {
    let sandbox = Sandbox::new();
    sandbox.shell_bot("entries/ann/bot", "");
    sandbox.shell_bot("entries/Nested One/upload/mine", "");
    sandbox.write("entries/Nested One/upload/pyproject.toml", "[project]");
    sandbox.write("entries/Nested One/README.md", "");
    sandbox.write("entries/loose.toml", "\u{feff}Extends = 'greedy'\r\n");
    sandbox.write("entries/__MACOSX/ann/bot.toml", "?");
    sandbox.shell_bot("entries/crash/bot", "echo 'no module x' >&2; exit 3");
    sandbox.write("entries/foreign/bot", b"\xcf\xfa\xed\xfe\0");
    fs::set_permissions(sandbox.path("entries/foreign/bot"), fs::Permissions::from_mode(0o755)).unwrap();
    sandbox.write("secret.toml", "hunter2");
    let broken = [
        ("torn/bot.toml", "command = [", "torn: torn/bot.toml:1"),
        ("lost/bot.toml", "command = ['sh', 'gone.sh']", "no script \"gone.sh\" in lost"),
        ("foreign/bot.toml", "command = ['./bot']", "Set aside foreign"),
        ("thief/bot.toml", "command = ['sh', '../ann/bot.sh']", "outside the bot's folder"),
        ("spy/bot.toml", "extends = '../../secret.toml'", "outside the entry's folder"),
        ("slow/bot.toml", "extends = 'search-deep'", "at most 10000, the ladder's entry_nodes"),
        ("loop/bot.toml", "extends = 'bot.toml'", "or on itself"),
        ("ann@2/bot.toml", "extends = 'greedy'", "pass for a version"),
        ("bare/bot.py", "", "its files are bot.py"),
        ("stray.py", "", "stray.py is only a program"),
        ("copycat.toml", "extends = 'ann/bot.toml'", "copycat: ann/bot.toml is outside"),
        ("borrower.toml", "command = ['sh', 'ann/bot.sh']", "borrower: ann/bot.sh is outside"),
        ("twin/bot.toml", "extends = 'greedy'", "twin has the name of Twin.toml"),
        ("Twin.toml", "extends = 'greedy'", "Twin.toml has the name of twin"),
        ("late.zip", "", "late.zip is an archive"),
    ];
    for (path, text, _) in broken {
        sandbox.write(&format!("entries/{path}"), text);
    }
    let printed = add(&sandbox, &sandbox.path("entries").display().to_string());
    assert_holds(&printed, &broken.map(|(_, _, cause)| cause));
    assert_holds(&printed, &["Added ann.", "Added Nested One.", "Added loose.", "crash: exit status 3", "no module x"]);
    assert_holds(&sandbox.run("ladder run class --games 12").ok().err, &["not confined"]);
    assert_eq!(sandbox.csv("class/standings.csv").len(), 3);
    let site = sandbox.read("class/site/index.html");
    assert_holds(&site, &["no module x", "torn/bot.toml:1"]);
    assert!(!site.contains("hunter2") && !site.contains(sandbox.path("").to_str().unwrap()));
    sandbox.run("ladder add class entries/torn/bot.toml").fails(2, &["nothing was added", "bot.toml:1"]);
}

#[test]
fn the_organisers_settings_win_and_a_folder_names_its_entry() {
    let sandbox = Sandbox::new();
    sandbox.shell_bot("entries/ann/bot", "");
    sandbox.write(
        "entries/ann/bot.toml",
        "name = 'greedy'\ncommand = ['sh', 'bot.sh']\nGold = 40000\nlevel = 9\ntimeout_ms = 1",
    );
    assert_holds(
        &add(&sandbox, "entries greedy"),
        &["Added ann.", "gold = 40000, level = 9 and timeout_ms = 1", "Added greedy."],
    );
    sandbox.run("ladder run class --games 2").ok();
    sandbox.run("replay class --game 0 --log 0.log").ok();
    assert_eq!(sandbox.read("0.log").matches("gold = 3000, level = 1,").count(), 2);
    assert!(sandbox.csv("class/standings.csv").iter().all(|row| row["forfeits"] == "0"));
    sandbox
        .run("ladder add class entries/ann/bot.toml greedy")
        .fails(2, &["entries/ann/bot.toml and greedy are both named"]);
}

#[test]
fn a_version_is_frozen_and_plays_on_while_its_update_is_broken() {
    let sandbox = Sandbox::new();
    sandbox.shell_bot("entries/ann/bot", "echo 'exit 1' > bot.sh.new");
    add(&sandbox, "entries greedy");
    sandbox.write("entries/ann/__pycache__/litter", "");
    assert_holds(&add(&sandbox, "entries"), &["Unchanged: ann."]);
    sandbox.shell_bot("entries/ann/bot", "exit 1");
    assert_holds(&add(&sandbox, "entries"), &["Set aside ann"]);
    sandbox.run("ladder run class --games 4").ok();
    assert!(sandbox.csv("class/games.csv").iter().all(|game| game["reason"] == "resignation"));
    assert_eq!(frozen_files(&sandbox, "ann/1"), ["bot.sh", "bot.toml"]);
    assert_holds(&sandbox.read("class/site/bots/ann.html"), &["was set aside"]);

    sandbox.shell_bot("entries/ann/bot", "");
    assert_holds(&add(&sandbox, "entries random"), &["Added ann@2", "what has changed is bot.sh"]);
    sandbox.write("class/bots/ann/2/bot.sh", "exit 1");
    assert_holds(&sandbox.run("ladder run class --games 2").ok().err, &["ann@2 sits this run out", "have changed"]);
    assert!(!sandbox.read("class/site/bots/ann.html").contains("was set aside"));
    assert_holds(&add(&sandbox, "entries"), &["Added ann@3"]);
}

#[test]
fn a_retired_bot_returns_only_when_it_is_added_by_itself() {
    let sandbox = Sandbox::new();
    sandbox.shell_bot("entries/ann/bot", "");
    add(&sandbox, "entries");
    sandbox.run("ladder retire class ANN").ok();
    assert_holds(&add(&sandbox, "entries"), &["Retired, and left out"]);
    assert_holds(&add(&sandbox, "entries/ann"), &["ann is no longer retired."]);
}

#[test]
fn a_copy_has_a_bots_helpers_but_not_its_neighbours_nor_what_links_lead_to() {
    let sandbox = Sandbox::new();
    sandbox.shell_bot("bots/ann", "");
    sandbox.shell_bot("bots/dan", "");
    sandbox.shell_bot("bots/eve/bot", "");
    sandbox.write("bots/lib/helper.sh", "");
    symlink("../reference.toml", sandbox.path("bots/outside")).unwrap();
    symlink("lib/helper.sh", sandbox.path("bots/inside")).unwrap();
    fs::set_permissions(sandbox.path("bots/ann.sh"), fs::Permissions::from_mode(0o4700)).unwrap();
    assert_holds(&add(&sandbox, "bots/ann.toml"), &["leaves out outside"]);
    assert_eq!(frozen_files(&sandbox, "ann/1"), ["ann.sh", "bot.toml", "inside", "lib/helper.sh"]);
    assert_eq!(sandbox.path("class/bots/ann/1/ann.sh").metadata().unwrap().permissions().mode() & 0o7700, 0o700);
    sandbox.shell_bot("bots/dan", "# changed");
    assert_holds(&add(&sandbox, "bots/ann.toml"), &["Unchanged"]);
    sandbox.write("class/ladder.toml", sandbox.read("class/ladder.toml").replace("entry_mb = 100", "entry_mb = 1"));
    sandbox.write("bots/eve/model", vec![0; 1 << 21]);
    sandbox.run("ladder add class bots/eve").fails(2, &["over 1 MB"]);
}

#[test]
fn a_trained_bot_takes_its_weights_with_it() {
    let sandbox = Sandbox::new();
    for path in files_below(repo("tests/stored/format-2/trained").as_ref()) {
        sandbox.write(&format!("pilot/{}", path.file_name().unwrap().display()), fs::read(&path).unwrap());
    }
    assert_holds(&add(&sandbox, "pilot random"), &["Added pilot."]);
    fs::remove_dir_all(sandbox.path("pilot")).unwrap();
    assert!(!sandbox.run("ladder run class --games 2").ok().err.contains("warning"));
    assert_eq!(frozen_files(&sandbox, "pilot/1"), ["bot.toml", "data-1"]);
}

#[test]
fn a_bot_that_is_added_during_a_run_joins_it() {
    let sandbox = Sandbox::new();
    let root = sandbox.path("").display().to_string();
    let waits =
        format!("if [ -e {root}/hold ]; then : > {root}/held; while [ -e {root}/hold ]; do sleep 0.02; done; fi");
    sandbox.shell_bot("ann/bot", &waits);
    add(&sandbox, "ann random");
    sandbox.write("hold", "");
    let run = sandbox.command("ladder run class --games 20 --threads 1").spawn().unwrap();
    eventually("the run has begun", || sandbox.path("held").exists());
    sandbox.run("ladder run class").fails(2, &["still going on"]);
    add(&sandbox, "greedy");
    fs::remove_file(sandbox.path("hold")).unwrap();
    Output::of(run).ok();
    let games = sandbox.csv("class/games.csv");
    assert!(games[2..].iter().all(|game| game["player1"] == "greedy" || game["player2"] == "greedy"));
}

#[test]
fn an_entry_takes_no_other_bots_place_nor_its_files() {
    let sandbox = Sandbox::new();
    sandbox.shell_bot("entries/ann/upload/bot", "");
    sandbox.shell_bot("entries/loose", "");
    sandbox.write("entries/marks.csv", "");
    add(&sandbox, "entries greedy");
    assert_eq!(frozen_files(&sandbox, "loose/1"), ["bot.toml", "loose.sh"]);
    sandbox.shell_bot("entries/Greedy/bot", "");
    assert_holds(&add(&sandbox, "entries"), &["Greedy has the name of a shipped bot"]);
    sandbox.shell_bot("entries/dan/upload/bot", "");
    assert_holds(&add(&sandbox, "entries/dan"), &["Added dan."]);
    fs::remove_dir_all(sandbox.path("entries/Greedy")).unwrap();
    add(&sandbox, "entries");
    assert!(!sandbox.run("ladder publish class").ok().out.contains("Set aside"));
    sandbox.shell_bot("entries/bot", "");
    sandbox.run("ladder add other entries").fails(2, &["for one bot, give --name"]);
}

#[test]
fn the_version_that_played_a_game_can_be_asked_again_and_stays_frozen() {
    let sandbox = Sandbox::new();
    for note in ["old", "new"] {
        sandbox.shell_bot("ann/bot", &format!("battle() {{ say 'Resign # {note}'; }}"));
        add(&sandbox, "ann random");
        sandbox.run("ladder run class --games 2").ok();
    }
    for (bot, game, note) in [("ann", 0, "old"), ("ann", 2, "new"), ("ann@2", 0, "new")] {
        let asked = sandbox.run(&format!("bots ask {bot} class --game {game}")).ok().out;
        assert_holds(&asked, &[&format!("The bot says: Resign # {note}")]);
    }
    assert_eq!(frozen_files(&sandbox, "ann/2"), ["bot.sh", "bot.toml"]);
    sandbox.run("ladder retire class ann@1").fails(2, &["only ann@2 plays"]);
}
