//! A person in the realm: its screens, its fights, and going on later.

use crate::support::{Sandbox, assert_holds, lines};

const PLAY: &str = "play --map vale.toml --seed 3 --log game.log --p2 human --name1 Ann --name2 Bob";
const SET_UP: &str = "Heaven; Inferno; Mage; Warrior; Done; Done; 1";
const VALE: &str = r#"format = 1
name = "vale"
surface = '''
1.............................
......W.......................
..~...........................
.............................2
'''
objects = [{ kind = "Neutral Army", at = "3 1", guard = ["2 Wolf"] }]
"#;

fn vale() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("vale.toml", VALE);
    sandbox
}

/// With its line breaks and runs of blanks as single blanks.
pub(crate) fn flowed(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// What is printed for `commands` on the first day, flowed.
fn played(sandbox: &Sandbox, options: &str, commands: &str) -> String {
    let out = sandbox.feed(&format!("{PLAY} {options}"), lines(&format!("{SET_UP}; {commands}"))).ok().out;
    assert!(!out.contains('\x1b'));
    assert_eq!(out.lines().find(|line| line.chars().count() > 80), None);
    flowed(&out)
}

#[test]
fn the_set_up_is_explained_step_by_step_and_makes_no_profile() {
    let sandbox = vale();
    let commands = "Map; Wilds; Heaven; Inferno; Mage; Mage; Assign 6 Strength; Done; 14 Agility; Done; Done";
    let out = sandbox.feed(PLAY, lines(commands)).ok().out;
    assert_holds(
        &out,
        &[
            "Step 1 of 3. Ann, choose your race",
            "until the set-up is over",
            "No lord leads Wilds",
            "Step 2 of 3. Bob",
            "4 points still to assign",
            "14 Agility",
            "1. Battle Magic 1",
        ],
    );
    assert!(!sandbox.path("saves/ann.toml").exists());
}

#[test]
fn the_map_shows_and_explains_only_what_is_explored() {
    let out = played(&vale(), "", "Map; Map All; Sites; Look 3 1; Look 29 3");
    assert_holds(
        &out,
        &[
            "Day 1 of 56, week 1. Ann.",
            "1 . . . !M . . W",
            "M Neutral Army",
            "~ Water",
            "6 1 Sawmill today 2 wood a day",
            "Guarded by 2 Wol",
            "wins 5 of 5",
            "29 3: unexplored.",
        ],
    );
    assert!(!out.contains("Lava ") && !out.contains("enemy castle:") && !out.contains("Enemy Castle"), "{out}");
}

#[test]
fn the_ledger_shows_the_bill_that_is_then_paid() {
    let week = ["Pass"; 12].join("; ");
    let out = played(&vale(), "", &format!("Buy 20 Peasant; Ledger; Pass; 1; Pass; {week}"));
    let bill = out.split_once("Bill: ").unwrap().1.split_once(' ').unwrap().0;
    assert_holds(&out, &["Takings: 5000 (tax 5000", "(repair ", &format!("Ann pays {bill} gold of upkeep")]);
    assert!(!out.contains("Warning"));
}

#[test]
fn a_bill_that_will_not_be_covered_is_warned_of() {
    let poor = "--set start.gold=1 --set castle.gold=0 --set people.town=0 --set people.villages=0";
    assert_holds(&played(&vale(), poor, "Ledger"), &["gold short of the upkeep on day 8", "Unpaid troops"]);
}

#[test]
fn the_castle_and_the_hero_have_their_sheets() {
    let out = played(&vale(), "", "Castle; Build Market; Market; Hero; Help");
    assert_holds(
        &out,
        &[
            "Shooting Range 1000 gold, 3 wood: recruits Archer",
            "[needs Library]",
            "Wood 6 1000 625",
            "Health 300/300",
            "Battle Magic 1 (+25% spell damage)",
        ],
    );
    for verb in
        "Move Buy Build Study Upgrade Hire Forge Take Leave Give Dismiss Train Hunt Use Sell Tax Source Export Pay Choose Dig Cast Sacrifice Notes"
            .split(' ')
    {
        assert_holds(out.rsplit_once("Ann> Help").unwrap().1, &[verb]);
    }
}

#[test]
fn a_fight_is_fought_by_hand_or_by_auto() {
    let by_hand = played(&vale(), "", "Go 3 1; Hint; Help; Build Market; Pass; Resign");
    assert_holds(
        &by_hand,
        &["Round 1 of 30. Ann to move", "Round 2 of 30", "expert would play: ", "A battle is on", "by resignation"],
    );
    let by_auto = played(&vale(), "", "Go Neutral Army; Auto; Last");
    assert_holds(&by_auto, &["Ann wins by annihilation", "Ann gains 500 gold", "8500 gold", "Mage at 3 1"]);
    let (screen, last) = by_auto.rsplit_once("Ann> Auto").unwrap().1.split_once("Ann> Last").unwrap();
    assert!(!screen.contains(" die") && last.contains(" die"), "{by_auto}");
}

#[test]
fn go_alone_travels_on_and_is_logged_as_a_move() {
    let sandbox = vale();
    assert_holds(&played(&sandbox, "", "Go; Go 22 0; Pass; 1; Pass; Go"), &["The goal is missing", "Mage at 22 0"]);
    assert_eq!(sandbox.read("game.log").matches(" To 22 0\n").count(), 2);
}

#[test]
fn next_turns_to_another_hero_and_the_frontier_leads_into_the_fog() {
    let sandbox = vale();
    // Villages would uncover the land around them.
    let out = played(
        &sandbox,
        "--set living=false",
        "Next; Go 2 0; Build Tavern; Hire Warrior; 1; Next; Train Agility 1; Go Frontier",
    );
    assert_holds(&out, &["a lord with several heroes", "Next: Mage at 2 0", "Next: Warrior at 0 0"]);
    assert_holds(&sandbox.read("game.log"), &["Train Agility 1 At 2 0\nMove 2 0 To 8 "]);
}

#[test]
fn each_of_two_people_is_told_only_their_own() {
    let out = played(&vale(), "", "Build Tavern; Go 6 1; Pass; 1; Last; Map All");
    let bobs = out.split_once("Ann> Pass").unwrap().1;
    assert_holds(bobs, &["Bob.", "Warrior at 29 3"]);
    assert!(!bobs.contains("Ann") && !bobs.contains("Sawmill"), "{bobs}");
}

#[test]
fn what_cannot_be_done_is_refused_with_its_reason() {
    let commands = "Go 2 2; Go 99 0; Go Sawmil; Look 70000 1; Look Sawmil; Map Below; Map sideways; Undo; Build Castel; Ledgr; Auto";
    assert_holds(
        &played(&vale(), "", commands),
        &[
            "2 2 is Water",
            "99 0 is off the map",
            "did you mean Sawmill?",
            "A place is a column and a row",
            "Nothing is called \"Sawmil\"; did you mean Sawmill?",
            "no underground",
            "choose All, Below or Above",
            "The realm has no Undo",
            "\"Castel\"",
            "did you mean Ledger?",
            "There is no battle",
        ],
    );
}

#[test]
fn a_game_goes_on_after_quit_even_in_a_battle() {
    let sandbox = vale();
    assert_holds(&played(&sandbox, "", "Go 3 1; Quit"), &["muster play --resume game.log"]);
    assert_holds(&sandbox.feed("play", "Quit\n").ok().out, &["Unfinished: Ann v Bob, on day 1 in the realm"]);
    assert_holds(&sandbox.feed("play", "Resume\nQuit\n").ok().out, &["Round 1 of 30"]);
    sandbox.run("play --resume game.log --mode battle").fails(2, &["the other game"]);
    let out = sandbox.feed("play --resume", lines("Auto; Resign")).ok().out;
    assert_holds(&out, &["Round 1 of 30", "Bob wins by resignation, on day 1"]);
    sandbox.run("play --resume").fails(2, &["no unfinished game"]);
}

#[test]
fn a_generated_map_is_resumed_against_its_bot() {
    let sandbox = Sandbox::new();
    let out = sandbox.feed("play --mode realm --seed 5", lines("Heaven; Mage; Done; 1; Pass; Quit")).ok().out;
    assert_holds(&out, &["Player 2 is the bot expert", "Day 2 of 56"]);
    let out = sandbox.feed("play --resume --mode realm --rules realm", lines("Hint; Pass")).ok().out;
    assert_holds(&out, &["expert would play: ", "Day 3 of 56"]);
}

#[test]
fn a_log_is_watched_as_a_story_by_the_day_or_in_its_battle() {
    let sandbox = vale();
    played(&sandbox, "", "Go 3 1; Auto; Pass; 1; Pass; Resign");
    assert_holds(
        &sandbox.run("replay game.log").ok().out,
        &["\nDay 2\n", "9. Ann wins by annihilation", "Bob wins by resignation"],
    );
    assert_holds(&sandbox.run("replay game.log --round 2").ok().out, &["Day 2 of 56", "Mage at 3 1"]);
    assert_holds(&sandbox.run("replay game.log --at 8").ok().out, &["Round 1 of 30", "2 Wolf"]);
}

#[test]
fn a_program_can_drive() {
    let answers = vale().feed("play --map vale.toml --json", lines("Race Heaven; Pass")).ok().json_lines();
    assert_eq!(answers.iter().map(|answer| answer.get("error").is_some()).collect::<Vec<_>>(), [false, false, true]);
}

#[cfg(unix)]
#[test]
fn a_terminal_completes_fits_the_day_and_hides_it_from_the_next_player() {
    let sandbox = vale();
    let mut terminal = crate::support::pty::Terminal::open(&sandbox, PLAY, &[]);
    terminal.enter("Heaven; Inferno; Mage; Warrior; Done; Done; ; 1");
    terminal.press("go saw\t");
    terminal.expect("> go Sawmill");
    // Waiting for the prompt, and not for words that a line break may part, fails at once if they are missing.
    terminal.press("\r");
    terminal.prompt();
    assert_holds(&flowed(&terminal.text()), &["takes the Sawmill"]);
    assert!(terminal.text().starts_with("Day 1 of 56"));
    terminal.press("Pass\r");
    terminal.prompt();
    assert_holds(&terminal.line(), &["Press Enter when only they are looking"]);
    assert!(!terminal.text().contains("gold"));
}

#[test]
fn go_takes_one_word_of_a_name_unless_two_names_have_it() {
    let sandbox = vale();
    let pits = r#"{ kind = "Ore Pit", at = "3 0" }, { kind = "Refugee Camp", at = "1 2" }, { kind = "Mercenary Camp", at = "0 2" }, { kind"#;
    sandbox.write("vale.toml", VALE.replace("{ kind", pits));
    assert_holds(
        &played(&sandbox, "", "Go camp; Go pit"),
        &["Which one: Mercenary Camp or Refugee Camp?", "takes the Ore Pit at 3 0"],
    );
}

#[test]
fn a_long_journey_tells_how_to_go_on_and_why_the_next_day_is_shorter() {
    let out = played(&vale(), "", "Go 27 0; Pass; 1; Pass");
    let (first_day, second_day) = out.split_once("Day 2 of").unwrap();
    assert!(first_day.contains("Go alone travels on to 27 0.") && !first_day.contains("tired"), "{first_day}");
    assert_holds(second_day, &[", tired: "]);
    assert!(!played(&vale(), "", "Go 2 0").contains("Go alone"));
}

#[test]
fn a_replay_of_the_realm_ends_with_its_result() {
    let sandbox = vale();
    played(&sandbox, "", "Resign");
    let story = sandbox.run("replay game.log").ok().out;
    assert!(story.ends_with("on day 1.\n"), "{story}");
}

#[test]
fn a_study_promises_only_the_spells_that_it_teaches() {
    let out = played(&vale(), "", "Study; Build Library; Study Water Magic; Hero");
    let (offer, sheet) = out.split_once("> Hero").unwrap();
    assert_holds(offer, &["every hero casts Iceball and Cure [needs Library]"]);
    assert!(sheet.contains("Cure") && !sheet.contains("Ice Lance"), "{sheet}");
}

const LUCKY_MAP: &str = r#"
surface = '''
1.B.N...................
.......................2
'''
legend = [
    { symbol = "B", kind = "Sign", does = { blesses = { luck = 3 }, joins = ["10 Archer"] } },
    { symbol = "N", kind = "Sign", guard = ["25 Wolf"] },
]"#;

#[test]
fn a_preview_counts_on_luck() {
    let sandbox = Sandbox::new();
    sandbox.write("lucky.toml", LUCKY_MAP);
    let to_the_fight = "Race Heaven; Hero Mage; Done; Choose 1; Move 0 0 To 2 0; Move 2 0 To 4 0; Pass";
    let orders = lines(&format!("{to_the_fight}; Show 0 5; Preview Attack 0 5 At 5 6; Attack 0 5 At 5 6"));
    let out = sandbox.feed("play --map lucky.toml --seed 1 --p2 random", orders).ok().out;
    assert_holds(&out, &["3 in 24 of double force", "12 to 19 left of 25", "6 to 13 dead", "is lucky"]);
}

#[test]
fn a_summary_counts_only_mines_as_mines() {
    let sandbox = Sandbox::new();
    let objects = ["Gold Mine", "Lighthouse"].into_iter().zip([2, 4]);
    let held: Vec<_> = objects.map(|(kind, x)| format!("{{ kind = '{kind}', at = '{x} 0', owner = 1 }}")).collect();
    sandbox.write("held.toml", format!("surface = '1......2'\nobjects = [{}]", held.join(", ")));
    let orders = lines("Race Heaven; Race Inferno; Hero Mage; Hero Mage; Done; Done; Resign");
    sandbox.feed("play --json --map held.toml --log held.log", orders).ok();
    assert_holds(&sandbox.run("replay held.log --verify").ok().out, &["1 hero, 1 mine and"]);
}
