//! Adding a race as `docs/rulesets.md` says, and the slips that a designer makes on the way.

use crate::support::{Sandbox, assert_holds};

const GUIDE: &str = include_str!("../../docs/rulesets.md");

fn blocks(language: &str) -> impl Iterator<Item = &'static str> {
    let section = GUIDE.split("\n## ").find(|section| section.starts_with("Add a race")).unwrap();
    section.split("```").skip(1).step_by(2).filter_map(move |block| block.strip_prefix(language))
}

fn with_grove(change: impl Fn(&str) -> String) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("grove.toml", change(blocks("toml").next().unwrap()));
    sandbox
}

#[test]
fn the_guides_race_is_priced_tuned_and_played() {
    let sandbox = with_grove(str::to_owned);
    let commands = blocks("sh").flat_map(str::lines).filter_map(|line| line.trim().strip_prefix("muster "));
    let run = |command: &str| {
        let quickly = if command.starts_with("balance") { " --pilot greedy --games 4000" } else { "" };
        sandbox.run(&format!("{command}{quickly}")).ok().out
    };
    assert_holds(&commands.map(run).collect::<String>(), &["Grove 2", "Wisp is dear at 30", "Grove with"]);
    assert!(!sandbox.read("tuned/tuned.toml").contains("price = 30"));
}

#[test]
fn a_check_shows_a_misspelt_race_with_or_without_the_flag() {
    let sandbox = with_grove(|text| text.replacen("Grove", "Grvoe", 1));
    for command in ["rules check grove.toml", "rules check --rules grove.toml"] {
        assert_holds(&sandbox.run(command).ok().out, &["Heaven 6, Inferno 6, Grvoe 1 and Grove 1"]);
    }
    sandbox.run("rules check classic --rules grove.toml").fails(2, &["--rules"]);
}

#[test]
fn a_name_that_is_taken_is_a_fault_of_the_users_file() {
    for taken in ["Archer", "Crossbowman"] {
        let sandbox = with_grove(|text| text.replace("Ranger", taken));
        sandbox.run("rules check grove.toml").fails(2, &["grove.toml:", &format!("{taken} is inherited")]);
    }
}

#[test]
fn a_patch_lists_changed_numbers_beside_the_kinds_gained_and_lost() {
    let sandbox = with_grove(|text| format!("{text}\n[[units]]\nname = 'Brute'\nremove = true\n"));
    let out =
        sandbox.run("balance compare classic grove.toml --set units.Imp.price=9 --pilot greedy --games 2").ok().out;
    assert_holds(&out, &["units lost Brute", "units gained Wisp and Ranger", "units.Imp.price was 20, and is 9"]);
}
