//! Bounties as a person and a program see them: the terms first, why adventurers go or stay, and no secrets.

use serde_json::{Value, json};

use crate::realm_play::flowed;
use crate::support::{Sandbox, assert_holds, lines, repo};

const PLAY: &str = "play --mode realm --rules march.toml --seed 3 --log game.log";
const TWO_PEOPLE: &str = "--p2 human --name1 Ann --name2 Bob";
const SET_UP: &str = "Race Heaven; Race Inferno; Hero Mage; Hero Warrior; Done; Done; Choose 1";
/// Finds the camp, and posts bounty 1 on it.
const EXPEDITION: &str = "Move 0 0 To 11 0; Post Kill At 15 0 Reward 500";
const FIRST_NIGHT: &str = "Pass; Choose 1; Pass";

fn march() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("march.toml", std::fs::read(repo("tests/march.toml")).unwrap());
    sandbox
}

/// What each prompt led to: the line that was typed, and the answer up to the next prompt.
struct Talk(Vec<String>);

impl Talk {
    fn in_sandbox(sandbox: &Sandbox, options: &str, commands: &str) -> Self {
        let input = lines(&format!("{SET_UP}; {commands}"));
        let out = sandbox.feed(&format!("{PLAY} {TWO_PEOPLE} {options}"), input).ok().out;
        assert_eq!(out.lines().find(|line| line.chars().count() > 80), None);
        Self(out.replace("\nBob> ", "\nAnn> ").split("\nAnn> ").map(String::from).collect())
    }

    fn of(options: &str, commands: &str) -> Self {
        Self::in_sandbox(&march(), options, commands)
    }

    /// Each answer to a command, flowed.
    fn answers(&self, command: &str) -> Vec<String> {
        let answers = self.0.iter().filter_map(|exchange| exchange.strip_prefix(&format!("{command}\n")));
        answers.map(flowed).collect()
    }

    #[track_caller]
    fn says(&self, command: &str, parts: &[&str]) {
        assert_holds(self.answers(command).last().unwrap(), parts);
    }
}

/// The last state and all events of a game that a program drives.
fn driven(options: &str, commands: &str) -> (Value, Vec<Value>) {
    let input = lines(&format!("{SET_UP}; {commands}"));
    let answers = march().feed(&format!("{PLAY} --json {options}"), input).ok().json_lines();
    assert_eq!(answers.iter().find_map(|answer| answer.get("error")), None);
    let events = answers.iter().flat_map(|answer| answer["events"].as_array().unwrap().clone());
    (answers.last().unwrap()["state"].clone(), events.collect())
}

#[test]
fn a_preview_tells_cost_target_and_refund_and_changes_nothing() {
    let (sandbox, order) = (march(), "Preview Post Kill At 14 1 Reward 300 Days 3");
    let talk = Talk::in_sandbox(&sandbox, "", &format!("Go 11 0; {order}; Preview Lodge At 9 1; Bounties"));
    talk.says(
        order,
        &[
            "Kill Bandit Camp 5 at 15 0, 300 gold, 3 days left",
            "Target health 500/500, attack 14, armor 2",
            "Cost 300 gold now, of your 8000",
            "Refund all if it lapses; on Cancel, less 10% for any takers",
            "Party 2 gather at a rally",
        ],
    );
    talk.says("Preview Lodge At 9 1", &["wayside tavern at 9 1", "Refund none"]);
    talk.says("Bounties", &["You have no open bounty"]);
    assert!(sandbox.read("game.log").ends_with("Move 0 0 To 11 0\n"));
}

#[test]
fn the_refund_that_is_quoted_is_the_one_that_comes() {
    let talk = Talk::of("", &format!("{EXPEDITION}; Raise 1 By 100; {FIRST_NIGHT}; Ledger; Cancel 1; Bounty 1"));
    talk.says("Raise 1 By 100", &["at 15 0, 600 gold", "Cost 100 gold now, of your 7500", "7400 gold,"]);
    talk.says("Ledger", &["Held in bounties: 600 gold"]);
    talk.says("Cancel 1", &["Refund 540 of its 600 gold", "Paid 60 gold to 2 adventurers", "540 gold comes back"]);
    talk.says("Bounty 1", &["has ended", "is cancelled; 60 paid; 540 refunded"]);
}

#[test]
fn the_gold_that_an_adventurer_names_gets_the_bounty_taken() {
    let offered = |gold: i64| Talk::of("", &format!("Post Explore At 20 1 Reward {gold}; Bounty 1; Bounties"));
    // Fame 30 and new ground 40, less danger 20 and 20 cells at 2, leave 50 for the gold to add.
    let stingy = offered(49);
    stingy.says("Bounty 1", &["Fighter 6 +49 +30 +40 -20 -40 0 59 safe", "Fighter 6 would go for 50 gold"]);
    stingy.says("Bounties", &["Not taken. Fighter 6 would go for 50 gold."]);
    offered(50).says("Bounties", &["Not taken. Fighter 6 would go."]);

    // They take one step in the day, so the way gets hardly shorter.
    let takers = |gold: i64| {
        let commands = format!("Post Explore At 20 1 Reward {gold}; {FIRST_NIGHT}");
        driven("--set adventurers.think_ticks=1 --set callings.Fighter.pace=1000", &commands).1
    };
    let is_taken = |events: Vec<Value>| events.iter().any(|event| event["type"] == "bounty-taken");
    assert!(is_taken(takers(50)) && !is_taken(takers(40)));
}

#[test]
fn each_thing_that_would_persuade_is_named() {
    let (kill, cheap) = ("Preview Post Kill On 5 Reward 500", "Preview Post Kill On 5 Reward 1");
    let no_potions = "--set adventurers.potion_health=1";
    let nearly = format!("{no_potions} --set personalities.Steady.least_odds=75");
    for (options, order, verdict) in [
        ("", kill, "would go with 2 more potions, which it can buy"),
        ("--set adventurers.first_gold=79", kill, "would go with 2 more potions, which it cannot afford"),
        ("", cheap, "would go for 80 gold and with 2 more potions"),
        (&format!("{no_potions} --set danger.near=0 --set callings.Fighter.attack=34"), kill, "would go with a tavern"),
        (&nearly, kill, "would go with one more companion"),
        // The companion takes half of the reward.
        (&nearly, cheap, "would go for 160 gold and with one more companion"),
        ("--set callings.Fighter.attack=3", kill, "is too weak at any reward: odds 2%, wants 110%"),
        ("--set personalities.Steady.greed=0", kill, "is not drawn to it, whatever the reward"),
    ] {
        Talk::of(options, &format!("Go 11 0; {order}")).says(order, &[&format!("Fighter 6 {verdict}")]);
    }
}

#[test]
fn one_who_was_beaten_off_names_all_that_holds_it_back() {
    let timid = "--set adventurers.flight_percent=90 --set danger.shaken_ticks=600";
    Talk::of(timid, &format!("{EXPEDITION}; {FIRST_NIGHT}; Pass; Pass; Pass; Pass; Bounty 1"))
        .says("Bounty 1", &["would go once it has rested, once it is over its last fright and with "]);
}

#[test]
fn a_rival_bounty_and_a_warning_are_given_as_reasons() {
    let commands = "Post Explore At 20 1; Post Explore At 19 1 Reward 400; Bounty 1; Post Warning At 20 3; Bounty 2";
    let talk = Talk::of("", commands);
    talk.says("Bounty 1", &["Fighter 7 would go, but likes bounty 2 better"]);
    talk.says("Post Warning At 20 3", &["Cost 50 gold now", "Refund none"]);
    talk.says("Bounty 2", &["Fighter 7 heeds your Warning until level 8"]);
}

#[test]
fn the_busy_share_a_row() {
    let talk = Talk::of("", &format!("{EXPEDITION}; {FIRST_NIGHT}; Post Explore At 20 1; Bounty 2"));
    talk.says("Bounty 2", &["Progress not taken Busy Fighter 6 on bounty 1, Fighter 7 on bounty 1"]);
}

#[test]
fn an_expedition_is_followed_from_its_rally_to_its_pay() {
    let days = ["Pass; Pass; Last"; 4].join("; ");
    let talk = Talk::of("", &format!("{EXPEDITION}; {FIRST_NIGHT}; Bounty 1; Map; Look 10 0; Adventurers; {days}"));
    talk.says(
        "Bounty 1",
        &[
            "Progress 0 of 2 at the rally",
            "Rally at 10 0; they leave when 2 are there",
            "% for the takers so far",
            "Fighter 6 +250 +90 0 -80",
            "Fighter 6 is awaited, 5 cells from the rally",
        ],
    );
    talk.says("Map", &["+† . . . . ¤. +@ . . . ¶Ω", "¶ bounty", "¤ rally", "† adventurer", "Ω stronghold"]);
    talk.says("Look 10 0", &["The rally of bounty 1."]);
    talk.says("Adventurers", &["Fighter 6 1 Steady 100% 60 2 5 0 on bounty 1", "Bandit Camp 5, at 15 0"]);
    assert_holds(&talk.answers("Last").concat(), &["A party of 2 sets out", "razes Bandit Camp 5", "(Kill) is done"]);
}

#[test]
fn a_catch_in_a_target_is_told_before_and_after() {
    let talk = Talk::of("", &format!("Post Rescue On 1; Post Explore At 13 2; {FIRST_NIGHT}; Last"));
    talk.says("Post Rescue On 1", &["idle, so takers wait"]);
    talk.says("Post Explore At 13 2", &["unexplored; it lapses if nobody can walk there"]);
    talk.says("Last", &["bounty 2 (Explore) cannot be reached on foot: 200 gold comes back"]);
}

#[test]
fn long_lists_of_targets_fit_the_screen() {
    let input = lines("Heaven; Mage; Done; 1; Post; Adventurers");
    let out = Sandbox::new().feed("play --mode realm --seed 5", input).ok().out;
    assert_holds(&flowed(&out), &["Targets: Castle at ", "Caravan Post at ", "Targets: Tax Collector 1 at "]);
    assert_eq!(out.lines().find(|line| line.chars().count() > 80), None);
}

#[test]
fn a_mistake_is_refused_with_its_reason() {
    let refusals = [
        ("Bounty 3", "You have no bounty 3"),
        ("Bounty many", "the number of a bounty"),
        ("Preview Cancel 3", "You have no open bounty 3"),
        ("Preview Post Explore At 5 1 Reward 9000", "9000 gold"),
        ("Preview Pass", "Preview is for battles, and for Post"),
        ("Post Defend At 5 1", "You have no building at 5 1"),
        ("Look On 99", "Nobody in sight has the number 99"),
    ];
    let talk = Talk::of("", &refusals.map(|refusal| refusal.0).join("; "));
    refusals.iter().for_each(|(command, reason)| talk.says(command, &[reason]));
    Talk::of("--set living=false", "Bounties").says("Bounties", &["This ruleset has no adventurers"]);
}

#[test]
fn no_screen_changes_with_what_lies_in_the_fog() {
    let questions = "Post; Adventurers; Map All; Look 15 0; Look On 5; Look Bandit Camp 5; Post Kill On 5; \
        Post Kill At 15 0; Post Explore At 15 1; Bounty 1; Post Warning At 14 0; Bounties";
    let with_camp_at = |place: &str| {
        let sandbox = march();
        sandbox.write("march.toml", sandbox.read("march.toml").replace("\"15 0\"", place));
        Talk::in_sandbox(&sandbox, "", questions)
    };
    let (near, far) = (with_camp_at("\"15 0\""), with_camp_at("\"23 0\""));
    near.says("Post Kill On 5", &["in sight"]);
    assert_eq!(near.0, far.0);
}

#[test]
fn no_screen_changes_with_the_rivals_bounties() {
    let bobs = |anns: &str| {
        let talk = Talk::of("", &format!("{anns}; Pass; Choose 1; Last; Bounties; Bounty 1; Look 21 0; Map All"));
        talk.0[talk.0.len() - 8..].to_vec()
    };
    let unaware = bobs("Post Explore At 21 0; Post Warning At 22 2; Raise 1 By 100");
    assert!(unaware[0].starts_with("Pass\n"));
    assert_eq!(unaware, bobs("Ledger"));
}

#[test]
fn a_program_reads_the_terms_the_demands_and_the_rally() {
    let (posted, _) = driven("", EXPEDITION);
    let opinion = json!({
        "id": 6, "stance": "wants-potions", "share": 500, "appeal": 480,
        "terms": { "reward": 500, "fame": 90, "exploration": 0, "danger": -80, "distance": -30, "wounds": 0 },
        "least_reward": 80, "odds": 66, "least_odds": 110,
        "wants": { "reward": null, "rest": false, "calm": false, "potions": 2, "tavern": false, "companion": false },
    });
    assert_eq!(posted["bounties"][0]["opinions"][0], opinion);

    let (taken, events) = driven("", &format!("{EXPEDITION}; {FIRST_NIGHT}"));
    let bounty = &taken["bounties"][0];
    assert_eq!(bounty["target"], json!({ "id": 5, "name": "Bandit Camp", "role": "stronghold" }));
    assert_eq!([&bounty["reward"], &bounty["refund"], &bounty["rally"]["x"]], [500, 450, 10]);
    assert_eq!([&bounty["rally"]["present"], &bounty["opinions"][0]["wants"]], [&json!([]), &Value::Null]);
    assert!(bounty["odds"].as_i64().unwrap() >= 110);
    let takings = events.iter().filter(|event| event["type"] == "bounty-taken");
    assert_eq!(takings.map(|event| event["by"]["id"].clone()).collect::<Value>(), bounty["takers"]);
    assert_eq!(bounty["takers"].as_array().unwrap().len(), 2);
}

#[cfg(unix)]
#[test]
fn an_external_bot_hears_of_its_own_bounties_and_not_of_the_rivals() {
    let sandbox = march();
    sandbox.write("orders", lines("Race Inferno; Hero Warrior; Done; Choose 1; Post Explore At 9 3; Pass; Resign"));
    let script = r#"while read -r line; do
        printf '%s\n' "$line" >> heard
        case $line in '{"type":"turn"'*) read -r order <&3; echo "$order" ;; esac
    done 3< orders"#;
    sandbox.write("poster.sh", script);
    sandbox.write("poster.toml", "command = [\"sh\", \"poster.sh\"]\ntimeout_ms = 120000\n");
    let anns = format!("Race Heaven; Hero Mage; Done; Choose 1; {EXPEDITION}; Pass; Pass");
    sandbox.feed(&format!("{PLAY} --json --p2 poster.toml"), lines(&anns)).ok();

    let heard: Vec<Value> = sandbox.read("heard").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let state = &heard.iter().rfind(|message| message["type"] == "turn").unwrap()["state"];
    let [bounty] = &state["bounties"].as_array().unwrap()[..] else { panic!("{state}") };
    assert_eq!([&bounty["owner"], &bounty["opinions"][0]["terms"]["fame"]], [2, 30]);
    assert_eq!([&state["estates"][0], &state["estates"][1]["room"]], [&Value::Null, &json!(2)]);
    for seen in ["walkers", "buildings"].iter().flat_map(|key| state[key].as_array().unwrap()) {
        assert_ne!(seen["owner"], 1, "{seen}");
    }
    let events: Vec<&Value> = heard.iter().filter_map(|message| message["events"].as_array()).flatten().collect();
    assert!(events.iter().any(|event| event["type"] == "bounty-taken"));
    assert!(events.iter().filter(|event| event["side"] == 1).all(|event| event["type"] == "turn"));
}

#[cfg(unix)]
#[test]
fn a_terminal_completes_a_bounty_and_asks_before_it_pays() {
    let sandbox = march();
    let mut terminal = crate::support::pty::Terminal::open(&sandbox, &format!("{PLAY} {TWO_PEOPLE}"), &[]);
    terminal.enter("Heaven; Inferno; Mage; Warrior; Done; Done; ; 1");
    terminal.press("post res\t");
    terminal.expect("> post Rescue");
    let mut answer = |keys: &str| {
        terminal.press(keys);
        terminal.prompt();
        flowed(&terminal.text())
    };
    assert_holds(&answer("On 1\r"), &["Cost 200 gold now", "Go ahead?"]);
    assert_holds(&answer("no\r"), &["Nothing was done"]);
    assert!(!sandbox.read("game.log").contains("\nPost "));
    answer("Post Rescue On 1\r");
    assert_holds(&answer("\r"), &["7800 gold", "Bounties: 1 Rescue, not taken"]);
}

#[test]
fn go_leads_to_a_building_that_is_no_site() {
    let out = Sandbox::new().feed("play --mode realm --seed 5", lines("Heaven; Mage; Done; 1; Go Village")).ok().out;
    assert_holds(&flowed(&out), &["hero travels from"]);
}

#[cfg(unix)]
#[test]
fn a_bounty_fits_the_screen_however_many_could_take_it() {
    for (count, has_terms) in [(9, true), (20, false)] {
        let sandbox = march();
        let crowd = format!("--set adventurers.room={count}");
        let mut terminal = crate::support::pty::Terminal::open(&sandbox, &format!("{PLAY} {TWO_PEOPLE} {crowd}"), &[]);
        terminal.enter("Heaven; Inferno; Mage; Warrior; Done; Done; ; 1; Post Explore At 20 1; ; Bounty 1");
        let screen = terminal.text();
        assert!(screen.starts_with("Bounty 1: Explore") && screen.contains("Bounty 1 All shows"), "{screen}");
        assert_eq!(screen.contains("Appeal"), has_terms, "{screen}");
        assert_eq!(screen.matches("would go").count() == count, has_terms, "{screen}");
        terminal.press("Bounty 1 All\r");
        terminal.prompt();
        assert!(!terminal.text().contains("All shows") && terminal.text().contains("would go"));
    }
}
