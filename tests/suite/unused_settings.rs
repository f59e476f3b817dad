//! A setting on the command line takes effect, or is refused or warned of. What is stored with one still opens.

use crate::support::{Sandbox, assert_holds, lines};

const NO_EFFECT: &str = "this has no effect";

#[test]
fn every_command_refuses_a_bots_setting_for_the_other_game() {
    let sandbox = Sandbox::new();
    for (bot, mode) in [("greedy:army.race=Nope", "realm"), ("economist:realm.race=Heaven", "battle")] {
        for command in
            ["match BOT greedy", "tournament --bots greedy,BOT", "sprt BOT greedy", "play --p2 BOT", "bots check BOT"]
        {
            sandbox.run(&format!("{} --mode {mode}", command.replace("BOT", bot))).fails(2, &[bot, NO_EFFECT]);
        }
    }
    let sweep = "balance sweep start.gold=1,2 --mode realm";
    sandbox.run(&format!("{sweep} --bots greedy,greedy:army={{}}")).fails(2, &[NO_EFFECT]);
    assert!(!sandbox.path("results").exists() && !sandbox.path("saves").exists());
}

#[test]
fn a_setting_that_the_bots_others_or_the_job_leave_unused_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.run("match greedy random --log game.log").ok();
    for (command, reason) in [
        ("match greedy:extends=search random", "only a file"),
        ("match rusher:tactics.kind=greedy:tactics.weights.hero=5 random", "tactics.kind"),
        ("match greedy:army.min_stacks=5 random", "army.max_stacks is 3"),
        ("match greedy:gold=5:army.race=Heaven random --set units.Imp.price=1", "5 gold buys nothing in Heaven"),
        ("match random:realm.attack_day=3 greedy --mode realm", "realm.kind"),
        ("match raider:realm.kind=random:realm.tax=9 greedy --mode realm", "realm.kind"),
        ("match greedy:realm.bounties=none greedy --mode realm --set living=false", "no adventurers"),
        ("tournament --bots greedy:army.race=Heaven,random --same-armies", "same drawn army"),
        ("tournament gauntlet --bots greedy:army.race=Heaven,random", "same drawn army"),
        ("sprt greedy:army.hero=Mage random --same-armies", "same drawn army"),
        ("play --resume game.log --at 9 --p2 greedy:gold=100", "keeps each player's start"),
        ("balance sweep progress.win_gold=1,2 --score first-seat", "always new"),
        ("balance sweep battle.gold=1000,2000 --duel 5~Imp 5~Archer", "armies are given"),
        ("balance sweep battle.gold=1000,2000 --mode realm", "outside the realm"),
        ("balance sweep generator.width=20,30 --map ford", "not generated"),
        ("balance sweep start.gold=1,2 --mode realm --score Heaven --pilot greedy:realm.race=Inferno", "both races"),
    ] {
        sandbox.run(command).fails(2, &[NO_EFFECT, reason]);
    }
    sandbox.run("match greedy random --set realm.max_days=3").fails(2, &["a key of the realm"]);
    sandbox.run("balance sweep start.gold=1,2 --mode realm --pilot greedy").fails(2, &["no pilot"]);
    sandbox.run("play --resume game.log --at 9 --p1 human --name2 Ann").fails(2, &["--name2 is for a person"]);
}

#[test]
fn a_pilot_takes_only_tactics() {
    let sandbox = Sandbox::new();
    for experiment in [
        "report",
        "report --mode realm",
        "duel 5~Imp 5~Archer",
        "sweep units.Imp.price=5,6",
        "compare classic tactical",
        "tune",
    ] {
        for setting in ["gold=100", "level=2", "army.race=Heaven", "realm.heroes=1"] {
            sandbox.run(&format!("balance {experiment} --pilot greedy:{setting}")).fails(2, &[setting, NO_EFFECT]);
        }
    }
}

#[test]
fn the_random_lord_leads_the_race_and_hero_that_it_is_given() {
    let sandbox = Sandbox::new();
    let bots = "random:realm.race=Inferno:realm.hero=Mage,greedy";
    sandbox.run(&format!("tournament --mode realm --set realm.max_days=1 --bots {bots} --games 12 --out run")).ok();
    for game in sandbox.csv("run/games.csv") {
        let seat = if game["player1"] == "random" { 1 } else { 2 };
        assert_eq!([&game[&format!("race{seat}")], &game[&format!("hero{seat}")]], ["Inferno", "Mage"]);
    }
}

#[test]
fn a_sound_ruleset_or_flag_that_changes_nothing_gets_a_warning() {
    let sandbox = Sandbox::new();
    for (command, setting) in [
        ("rules check realm", "battle.gold=1000"),
        ("rules show realm", "progress.win_gold=1"),
        ("match greedy greedy --mode realm --set realm.max_days=1", "units.Imp.stock=3"),
        ("tournament --bots greedy,random --games 2 --mode realm --set realm.max_days=1", "heroes.Mage.mana=3"),
        ("rules check --map ford", "generator.width=20"),
        ("rules check", "extends=tactical"),
        ("balance duel 5~Imp 5~Archer --games 2 --pilot greedy", "battle.gold=500"),
        ("balance compare classic classic --games 400 --pilot greedy", "progress.win_gold=1"),
    ] {
        let warnings = sandbox.run(&format!("{command} --set {setting}")).ok().err;
        assert_holds(&warnings, &[&format!("warning: --set {setting}: {NO_EFFECT}")]);
        assert_eq!(warnings.matches("warning").count(), 1, "{warnings}");
    }
    assert_eq!(sandbox.run("rules check realm --set heroes.Mage.range=2 --set generator.width=20").ok().err, "");
    for command in ["match greedy random", "tournament --bots greedy,random --games 2", "play --json --p2 greedy"] {
        assert_holds(&sandbox.run(&format!("{command} --timeout-ms 50")).ok().err, &["no bot is an external program"]);
    }
}

#[test]
fn files_runs_and_games_that_hold_such_a_setting_still_open() {
    let sandbox = Sandbox::new();
    sandbox.write("both.toml", "extends = 'greedy'\narmy.race = 'Heaven'\nrealm.race = 'Inferno'");
    for options in ["", "--mode realm --set realm.max_days=1"] {
        assert_eq!(sandbox.run(&format!("match both.toml greedy {options}")).ok().err, "");
    }

    let bot = "greedy:realm.heroes=1";
    sandbox.write("old.toml", format!("bots = ['{bot}', 'random']\ngames = 70"));
    for shard in 0..2 {
        assert_holds(
            &sandbox.run(&format!("tournament old.toml --shard {shard}/2 --out {shard}")).ok().err,
            &[NO_EFFECT],
        );
    }
    sandbox.run(&format!("tournament --bots {bot},random --games 70 --shard 0/2 --out 0 --resume")).ok();
    sandbox.run("tournament --out 1 --resume").ok();
    sandbox.run("merge 0 1 --out merged").ok();

    sandbox.feed("play --p2 greedy:level=1 --log game.log", lines("; Heaven")).ok();
    sandbox.write("game.log", sandbox.read("game.log").replace("greedy:level=1", bot));
    for options in [String::new(), format!("--p2 {bot}")] {
        assert_holds(&sandbox.run(&format!("play --resume game.log {options}")).ok().err, &[NO_EFFECT]);
    }
}

#[cfg(unix)]
#[test]
fn a_flag_that_replaces_a_bots_own_setting_says_so() {
    let sandbox = Sandbox::new();
    sandbox.shell_bot("bot", "");
    let bots = "bot.toml:timeout_ms=5,greedy:gold=100";
    let warnings = sandbox.run(&format!("tournament --bots {bots} --games 2 --gold 3000 --timeout-ms 99000")).ok().err;
    assert_holds(&warnings, &["bot.toml:timeout_ms=5: this has no effect", "gold=100 has no effect"]);
}
