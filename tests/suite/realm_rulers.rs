//! The expert ruler, and the settings that bar or force a ruler's choices.

use crate::support::Sandbox;

const SMALL: &str = "--mode realm --set generator.width=36 --set generator.height=36";
const EXPERT: &str = "greedy:realm.kind=expert";

/// The commands of a game between two of this ruler, without the orders that the computer gave for them.
fn commands(ruler: &str, options: &str) -> Vec<String> {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("match {ruler} {ruler} {SMALL} --seed 3 --log game.log {options}")).ok();
    let log = sandbox.read("game.log");
    let lines = log.lines().skip_while(|line| !line.starts_with("Race "));
    let commands: Vec<String> = lines.filter(|line| !line.starts_with('>')).map(String::from).collect();
    assert_eq!(count(&commands, "Forfeit"), 0, "{commands:?}");
    commands
}

fn count(commands: &[String], start: &str) -> usize {
    commands.iter().filter(|command| command.starts_with(start)).count()
}

/// The number in the first command that starts and ends so.
fn first_number(commands: &[String], start: &str, end: &str) -> Option<i64> {
    commands.iter().find_map(|command| command.strip_prefix(start)?.strip_suffix(end)?.trim().parse().ok())
}

/// The points that the first lord's hero starts with in an attribute.
fn assigned(commands: &[String], attribute: &str) -> i64 {
    let done = commands.iter().position(|command| command == "Done").unwrap();
    first_number(&commands[..done], "Assign", attribute).unwrap_or(10)
}

#[test]
fn the_expert_beats_greedy_with_the_same_tactics() {
    let score = Sandbox::new().score(&format!("{EXPERT}:name=expert,greedy"), "--mode realm --games 16");
    assert!(score >= 0.75, "{score}");
}

#[test]
fn the_expert_spreads_its_points_by_what_they_do() {
    let points = |options: &str| {
        let commands = commands(&format!("{EXPERT}:realm.hero=Mage"), &format!("--set realm.max_days=30 {options}"));
        ["Agility", "Spell Power"].map(|attribute| assigned(&commands, attribute))
    };
    let [agility, idle_power] = points("--set attributes.movement_per_agility=200");
    let [idle_agility, power] = points("--set attributes.movement_per_agility=0");
    assert!(
        agility >= 30 && idle_agility <= 5 && power >= idle_power + 5,
        "{agility} {idle_agility} {power} {idle_power}"
    );
}

#[test]
fn the_expert_builds_and_studies_what_pays_in_this_ruleset() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "rules.toml",
        "extends = 'realm'\nrealm = { max_days = 28 }\n\
         buildings = [{ name = 'Mint', cost = { gold = 900 }, export = 3000 }, { name = 'Folly', cost = { gold = 900 } }]\n\
         knowledge = [{ name = 'Mud', cost = { gold = 100 }, school = 'Mud' }, { name = 'Dust', cost = { gold = 100 }, school = 'Dust' }]\n\
         spells = [{ name = 'Slide', effect = 'damage', mana = 10, power = 900, school = 'Mud' },\n\
                   { name = 'Speck', effect = 'damage', mana = 10, power = 1, school = 'Dust' }]",
    );
    let commands = commands(EXPERT, &format!("--rules {}", sandbox.path("rules.toml").display()));
    let bought = ["Build Mint", "Build Folly", "Study Mud", "Study Dust"].map(|command| count(&commands, command));
    assert_eq!(bought, [2, 0, 2, 0]);
}

#[test]
fn the_expert_taxes_as_hard_as_the_people_can_bear() {
    let patient = format!("{EXPERT}:realm.attack_day=50");
    let first_tax = |options: &str| first_number(&commands(&patient, options), "Tax", "").unwrap_or(10);
    assert_eq!(first_tax("--set people.wealth_per_coin=0 --set people.mood_per_coin=0"), 40);
    assert_eq!(first_tax("--set people.bearable_tax=12 --set people.wealth_per_coin=60"), 12);
}

#[test]
fn the_expert_opens_the_source_only_as_far_as_its_heroes_need() {
    let casting = commands(EXPERT, "");
    let in_between = count(&casting, "Source ") - count(&casting, "Source 10") - count(&casting, "Source 80");
    assert!(in_between > 5, "{in_between}");
    assert_eq!(count(&commands(&format!("{EXPERT}:realm.magic=none"), ""), "Source"), 0);
}

#[test]
fn a_barred_ruler_does_without() {
    for ruler in ["greedy", EXPERT] {
        let free = commands(&format!("{ruler}:realm.studies=extreme"), "");
        let barred = commands(&format!("{ruler}:realm.training=none:realm.buildings=none:realm.bounties=none"), "");
        for verb in ["Train", "Build", "Study", "Post"] {
            assert!(count(&free, verb) > 0 && count(&barred, verb) == 0, "{ruler}: {verb}");
        }
        let fixed = commands(&format!("{ruler}:realm.tax=10:realm.source=10:realm.studies=none:realm.upkeep=none"), "");
        assert_eq!(["Tax", "Source", "Study", "Hunt", "Pay"].map(|verb| count(&fixed, verb)), [0; 5], "{ruler}");
    }
}

#[test]
fn a_ruler_without_magic_casts_nothing_even_in_battle() {
    let casts = |policy: &str| {
        let commands = commands(&format!("expert-fast:realm.hero=Mage:realm.magic={policy}"), "");
        // A stack's cast names the cell that it comes from.
        commands.iter().filter(|command| command.starts_with("Cast") && !command.contains("From")).count()
    };
    assert!(casts("free") > 5);
    assert_eq!(casts("none"), 0);
}

#[test]
fn forced_choices_come_first() {
    for kind in ["greedy", "expert"] {
        let sandbox = Sandbox::new();
        let table = "attributes = ['Strength', 'spell power']\nstudies = ['Water Magic']\nbuildings = ['Great Tavern']";
        sandbox.write("bot.toml", format!("extends = 'greedy'\n[realm]\nkind = '{kind}'\n{table}"));
        let commands = commands(&sandbox.path("bot.toml").display().to_string(), "--set realm.max_days=10");
        assert_eq!(["Strength", "Spell Power", "Agility"].map(|name| assigned(&commands, name)), [28, 28, 1]);
        assert_eq!(count(&commands, "Improve"), count(&commands, "Improve S"));
        assert_eq!(commands.iter().find(|command| command.starts_with("Build")).unwrap(), "Build Tavern");
        assert_eq!(["Build Great Tavern", "Study Water Magic"].map(|command| count(&commands, command)), [2, 2]);
    }
}

#[test]
fn a_faulty_setting_is_refused_with_its_cause() {
    let sandbox = Sandbox::new();
    for (setting, cause) in [
        ("studies = ['Tavern']", "list it under buildings"),
        ("buildings = ['Grail']", "found on the map"),
        ("skills = ['Logistiks']", "Logistics"),
        ("attributes = ['Intellect']", "Intellect"),
        ("magic = 'lots'", "extreme"),
        ("source = 90", "from 10 to 80"),
    ] {
        sandbox.write("bot.toml", format!("extends = 'expert-fast'\n[realm]\n{setting}"));
        sandbox.run("match bot.toml greedy --mode realm").fails(2, &["bot.toml:3", cause]);
    }
    sandbox.run("match greedy:realm.weights.caution=5 greedy --mode realm").fails(2, &["realm.kind is not \"expert\""]);
}
