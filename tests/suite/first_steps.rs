//! What a new user meets first: `init`, `--help` and completions.

use crate::support::{Sandbox, assert_holds, repo};

#[test]
fn init_writes_every_shipped_file_and_the_copies_work() {
    let sandbox = Sandbox::new();
    sandbox.run("init").ok();
    for folder in ["configs", "configs/realm", "configs/maps", "bots"] {
        for entry in std::fs::read_dir(repo(folder)).unwrap().flatten().filter(|entry| entry.path().is_file()) {
            let copy = sandbox.read(&format!("{folder}/{}", entry.file_name().display()));
            assert_eq!(copy, std::fs::read_to_string(entry.path()).unwrap());
        }
    }
    sandbox.write(
        "configs/realm/objects.toml",
        sandbox.read("configs/realm/objects.toml").replace("Windmill", "Old Mill"),
    );
    assert_holds(&sandbox.run("rules show configs/realm.toml").ok().out, &["Old Mill"]);
    sandbox.run("tournament --rules configs/tactical.toml --bots bots/greedy.toml,random --games 2").ok();
}

#[test]
fn init_keeps_what_was_edited() {
    let sandbox = Sandbox::new();
    sandbox.run("init game").ok();
    sandbox.write("game/bots/greedy.toml", "# mine");
    std::fs::remove_file(sandbox.path("game/bots/random.toml")).unwrap();
    let again = sandbox.run("init game").ok();
    assert_holds(&again.out, &["Wrote 1 file "]);
    assert_holds(&again.err, &["greedy.toml", "was kept"]);
    assert_eq!((sandbox.read("game/bots/greedy.toml").as_str(), again.err.lines().count()), ("# mine", 1));
}

/// Each command, such as " balance duel", with the lines under "Example" in its help.
fn examples() -> Vec<(String, Vec<String>)> {
    let (sandbox, mut waiting, mut found) = (Sandbox::new(), vec![String::new()], Vec::new());
    while let Some(command) = waiting.pop() {
        let help = sandbox.command(&format!("{command} --help")).env("COLUMNS", "200").output().unwrap().stdout;
        let help = String::from_utf8(help).unwrap();
        let listed =
            help.split_once("Commands:\n").map_or("", |(_, rest)| rest).lines().take_while(|line| !line.is_empty());
        let names = listed.filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next());
        waiting.extend(names.filter(|&name| name != "help").map(|name| format!("{command} {name}")));
        let lines = help.split_once("\nExample").map_or("", |(_, rest)| rest).lines().skip(1);
        found.push((command, lines.map(|line| line.trim().into()).collect()));
    }
    assert!(found.len() > 20, "only {} commands were found", found.len());
    found
}

#[test]
fn every_help_has_an_example_of_its_own_command() {
    for (command, lines) in examples() {
        assert_holds(&lines.concat(), &[&format!("muster{command}")]);
    }
}

/// An example with few games and quick bots.
#[cfg(unix)]
fn shortened(example: &str) -> String {
    let extra = match example.split(' ').skip(1).collect::<Vec<_>>()[..] {
        ["tournament", "--resume", ..] => "",
        ["tournament", "--bots", ..] => return example.replace("--games 10000", "--games 2"),
        ["tournament", "--mode", ..] => "--games 2 --bots greedy,random --set realm.max_days=2",
        ["tournament", ..] => "--games 2 --bots greedy,random",
        ["sprt", "search-fast", ..] => "--max-pairs 1",
        ["balance", "objects", ..] => "--games 2",
        ["balance", "bounties", ..] => "--games 2 --map ford --rewards 500",
        ["balance", "tune", "--mode", ..] => "--games 2 --ruler greedy",
        ["balance", ..] => "--games 2 --pilot greedy",
        _ => "",
    };
    format!("{example} {extra}")
}

#[cfg(unix)]
#[test]
fn every_example_runs() {
    let inputs = Sandbox::new();
    let ghoul =
        "name = 'Ghoul', race = 'Undead', price = 40, health = 20, attack = 9, armor = 1, range = 1, stamina = 3";
    inputs.write("mine.toml", format!("extends = 'classic'\nunits = [{{ {ghoul} }}]"));
    // The shipped one needs Python.
    inputs.write("bots/example.toml", "extends = 'greedy'");
    inputs.write("january.pgn", r#"[White "Ann"] [Black "Bo"] [Result "1-0"]"#);
    inputs.write("february.pgn", r#"[White "Bo"] [Black "Ann"] [Result "1/2-1/2"]"#);
    inputs.write("league.csv", "home_team,away_team,home_score,away_score\nAsh,Elm,2,1\n");
    inputs.run("match random random --log game.log").ok();
    inputs.write("entries/ann/bot.toml", "extends = 'greedy'");
    inputs.write("ann/bot.toml", "extends = 'caster'");
    inputs.run("ladder add class entries random").ok();
    for part in ["", "--shard 0/2 --out shard-0", "--shard 1/2 --out shard-1"] {
        inputs.run(&format!("tournament --bots greedy,random --games 14 {part}")).ok();
    }
    for (_, lines) in examples() {
        let sandbox = Sandbox::new();
        sandbox.shell(&format!("cp -R '{}'/* .", inputs.path("").display())).ok();
        for example in lines {
            let output = sandbox.shell(&shortened(&example));
            let is_a_verdict = ["did not pass the test", "the check failed"].iter().any(|end| output.err.contains(end));
            assert_eq!(output.status, Some(is_a_verdict.into()), "{example}: {}", output.err);
        }
    }
}

#[test]
fn a_flag_that_would_do_nothing_is_refused() {
    let sandbox = Sandbox::new();
    for command in [
        "merge a --out b",
        "rate a",
        "init",
        "profiles",
        "replay a",
        "completions bash",
        "bots",
        "sprt --counts 1,1,1,1,1",
    ] {
        sandbox.run(&format!("{command} --set name=x")).fails(2, &["--set"]);
        sandbox.run(&format!("--set name=x {command}")).fails(2, &["drop --set"]);
    }
    assert!(!sandbox.run("rate --help").ok().out.contains("--set"));
    for (command, flag) in [
        ("replay a --verify --round 2", "--round"),
        ("replay a --html b --at 2", "--at"),
        ("sprt --counts 1,1,1,1,1 --timeout-ms 5", "--timeout-ms"),
        ("balance report --map ford --brief --ruler greedy", "--ruler"),
        ("balance sweep a=1,2 --bots greedy,raider --pilot greedy", "--pilot"),
        ("balance tune --rules tactical --map ford", "for the battle alone"),
    ] {
        sandbox.run(command).fails(2, &[flag]);
    }
}

#[test]
fn set_counts_wherever_it_stands() {
    let shown = Sandbox::new().run("--set name=first --set battle.gold=4321 rules show --set name=last").ok().out;
    assert_holds(&shown, &["gold = 4321", "name = \"last\""]);
}

#[cfg(unix)]
#[test]
fn bash_completes_a_command_a_flag_and_a_value() {
    for (typed, expected) in
        [("tourn", "tournament"), ("balance duel --se", "--seed --set"), ("play --mode r", "realm")]
    {
        let script = format!(
            "eval \"$(muster completions bash)\"; COMP_WORDS=(muster {typed}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
             _muster muster ${{COMP_WORDS[COMP_CWORD]}} ${{COMP_WORDS[COMP_CWORD - 1]}}; echo ${{COMPREPLY[*]}}"
        );
        assert_eq!(Sandbox::new().shell(&script).ok().out.trim(), expected);
    }
}

#[test]
fn completions_know_the_commands_and_flags() {
    for shell in ["bash", "zsh", "fish"] {
        assert_holds(&Sandbox::new().run(&format!("completions {shell}")).ok().out, &["tournament", "same-armies"]);
    }
}
