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

#[test]
fn every_help_has_an_example_of_its_own_command() {
    let (sandbox, mut waiting, mut seen) = (Sandbox::new(), vec![String::new()], 0);
    while let Some(command) = waiting.pop() {
        let help = sandbox.run(format!("{command} --help").trim()).ok().out;
        let examples = help.split_once("\nExample").unwrap_or_else(|| panic!("muster{command} has no example")).1;
        assert_holds(examples, &[&format!("muster{command}")]);
        let listed =
            help.split_once("Commands:\n").map_or("", |(_, rest)| rest).lines().take_while(|line| !line.is_empty());
        let names = listed.filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next());
        waiting.extend(names.filter(|&name| name != "help").map(|name| format!("{command} {name}")));
        seen += 1;
    }
    assert!(seen > 20, "only {seen} commands were found");
}

#[test]
fn completions_know_the_commands_and_flags() {
    for shell in ["bash", "zsh", "fish"] {
        assert_holds(&Sandbox::new().run(&format!("completions {shell}")).ok().out, &["tournament", "same-armies"]);
    }
}
