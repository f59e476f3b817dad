//! `replay --html`: the file and its data. `tests/browser/` has what the page does with them.

use serde_json::Value;

use crate::support::{Sandbox, assert_holds, lines};

const SET_UP: &str = "Race Heaven; Race Inferno; Buy 20 Archer; Done; Buy 50 Imp; Done; Hero Mage; Hero Warrior";

fn matched() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run("match greedy greedy --rules reference.toml --seed 11 --log game.log").ok();
    sandbox
}

fn played(options: &str, commands: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.feed(&format!("play --json --rules reference.toml --seed 1 --log game.log {options}"), commands).ok();
    sandbox
}

fn page_of(sandbox: &Sandbox, log: &str) -> String {
    sandbox.run(&format!("replay {log} --html game.html")).ok();
    sandbox.read("game.html")
}

fn data_of(page: &str) -> Value {
    let (_, rest) = page.split_once(r#"id="game">"#).unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

#[test]
fn a_page_has_a_step_for_each_command_and_needs_no_other_file() {
    let sandbox = matched();
    let page = page_of(&sandbox, "game.log");
    let data = data_of(&page);
    assert_eq!(data["steps"].as_array().unwrap().len(), sandbox.run("replay game.log --json").ok().json_lines().len());
    assert_eq!(data["notice"], Value::Null);
    for reference in ["src=", "url(", "@import", "href=\"http"] {
        assert!(!page.contains(reference), "{reference}");
    }
}

#[test]
fn a_game_gives_the_same_bytes_from_its_run_and_from_its_own_log() {
    let sandbox = Sandbox::new();
    sandbox.run("tournament --bots greedy,random --games 4 --out run").ok();
    sandbox.run("replay run --game 2 --log elsewhere/two.log --html pages/two.html").ok();
    assert!(sandbox.read("pages/two.html") == page_of(&sandbox, "elsewhere/two.log"));
}

#[test]
fn what_is_being_read_is_not_overwritten() {
    let sandbox = matched();
    let log = sandbox.read("game.log");
    sandbox.run("replay game.log --html ./game.log").fails(2, &["the log being read"]);
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("game.log", sandbox.path("link.html")).unwrap();
        sandbox.run("replay game.log --html link.html").fails(2, &["the log being read"]);
    }
    assert_eq!(sandbox.read("game.log"), log);

    sandbox.run("tournament --bots greedy,random --games 4 --out run").ok();
    let files = sandbox.files("run");
    for name in files.keys() {
        sandbox.run(&format!("replay run --game 2 --html run/{name}")).fails(2, &["part of the run"]);
    }
    sandbox.run("replay run --verify --html run/all.html").fails(2, &["--game"]);
    assert!(sandbox.files("run") == files);
}

#[test]
fn a_faulty_log_gets_a_notice_without_its_path() {
    let sandbox = matched();
    let log = sandbox.read("game.log");
    let (commands, _) = log.split_once("\nResult").unwrap();
    let (hash, _) = log.rsplit_once("Hash ").unwrap();
    for (text, status, notice) in [
        (format!("{commands}\n"), 0, "is incomplete"),
        (format!("{hash}Hash 0123456789abcdef\n"), 0, "does not verify"),
        (log.replacen("\nDone", "\nDance", 1), 1, "cannot be played"),
    ] {
        sandbox.write("private/faulty.log", text);
        assert_eq!(sandbox.run("replay private/faulty.log --html game.html").status, Some(status));
        let page = sandbox.read("game.html");
        assert_holds(data_of(&page)["notice"].as_str().unwrap(), &[notice, "Line "]);
        assert!(!page.contains("private") && !page.contains("faulty.log"));
    }
}

#[test]
fn the_result_says_how_far_the_game_came() {
    let sandbox = played("", &lines(SET_UP));
    let log = sandbox.read("game.log");
    let (header, _) = log.split_once("Race Heaven").unwrap();
    for (commands, result) in [
        (String::new(), "Undecided: the game stops in the set-up."),
        ("Race Heaven; Forfeit \"no answer\"".into(), "wins by forfeit in the set-up; there was no battle."),
        (format!("{SET_UP}; Pass; Pass"), "Undecided: the game stops in round 2."),
        (format!("{SET_UP}; Resign"), "wins by resignation, after 1 round."),
    ] {
        sandbox.write("short.log", format!("{header}{}", lines(&commands)));
        assert_holds(data_of(&page_of(&sandbox, "short.log"))["result"].as_str().unwrap(), &[result]);
    }
}

#[test]
fn names_never_become_markup() {
    let name = "</script><!--<img onerror=x>&amp;";
    let sandbox = matched();
    sandbox.write("named.log", sandbox.read("game.log").replacen("\"greedy", &format!("\"{name}"), 1));
    let page = page_of(&sandbox, "named.log");
    assert!(!page.contains("<img") && !page.contains("<!--"));
    assert_holds(data_of(&page)["players"][0].as_str().unwrap(), &[name]);
}

#[test]
fn a_command_adds_few_bytes_to_the_page() {
    let round = lines("Move 0 2 To 1 2; Move 11 2 To 10 2; Move 1 2 To 0 2; Move 10 2 To 11 2");
    let page = |rounds| {
        page_of(&played("--set battle.max_rounds=10000", &(lines(SET_UP) + &round.repeat(rounds))), "game.log")
    };
    let (short, long) = (page(1), page(1001));
    assert_eq!(data_of(&long)["steps"].as_array().map(Vec::len), Some(9 + 4 * 1001));
    assert_eq!(data_of(&long)["phrases"], data_of(&short)["phrases"]);
    assert!(long.len() - short.len() < 4000 * 50, "{} bytes", long.len() - short.len());
}
