//! The language of `docs/abilities.md`: its examples, its faults, its limits, and what the lab makes of it.

use muster::battle::Event;
use muster::game::Game;

use crate::support::arena::Setup;
use crate::support::{Sandbox, assert_holds};

const STRIKE: &str = "Attack 3 3 At 4 3";
const FOE_STRIKES: &str = "Pass; Attack 4 3 At 3 3";

fn defining(clauses: &str) -> Setup {
    Setup::facing("'own'").defining(&format!("[[abilities]]\nname = 'own'\nclauses = [{clauses}]"))
}

/// With an ability from the manual's recipes.
fn recipe(setup: Setup) -> Setup {
    let manual = include_str!("../../docs/abilities.md");
    let recipes = manual.split_once("## Recipes").unwrap().1;
    setup.defining(recipes.split_once("```toml\n").unwrap().1.split_once("```").unwrap().0)
}

#[test]
fn the_manuals_recipes_do_what_they_say() {
    let facing = |name: &str| recipe(Setup::facing(&format!("'{name}'")));
    assert_eq!(facing("berserk").set("units.Foe.damage=60").play(FOE_STRIKES).losses(), [600, 60]);
    assert_eq!(facing("knockback").play(STRIKE).lost(5, 3), 100);
    assert_eq!(facing("pack_hunter").with_friend(5, 3).play(STRIKE).lost(4, 3), 115);
    assert_eq!(facing("executioner").set("units.Tested.damage=85").play(STRIKE).find(4, 3), None);
    assert_eq!(facing("arrow_ward").play(FOE_STRIKES).lost(3, 3), 100);
    assert_eq!(
        recipe(Setup::apart("'arrow_ward'", 3)).set("units.Foe.range=5").play("Pass; Attack 6 3 At 3 3").lost(3, 3),
        50
    );
    let dodges = facing("dodge").play_seeds(200, FOE_STRIKES).iter().filter(|arena| arena.lost(3, 3) == 0).count();
    assert!((30..70).contains(&dodges));
    assert_eq!(facing("rend").play(STRIKE).then("Pass").lost(4, 3), 125);
    assert_eq!(facing("healer").with_friend(4, 4).play("Pass; Attack 4 3 At 4 4; Pass; Pass").lost(4, 4), 50);
    let reaper = facing("reaper").set("units.Tested.damage=100").with_foe(9, 8).play(STRIKE);
    assert_eq!((reaper.active(), reaper.battle.round()), ("Tested", 1));
    assert_eq!(facing("devourer").set("battle.retaliations=0").play(STRIKE).at(3, 3).count, 11);
    let flanking = facing("backstab").with_friend(5, 3).play(STRIKE).lost(4, 3);
    assert_eq!((flanking, facing("backstab").with_friend(5, 4).play(STRIKE).lost(4, 3)), (200, 100));
    let guarded = facing("bodyguard").with_friend(4, 4).play("Pass; Attack 4 3 At 4 4");
    assert_eq!((guarded.lost(4, 4), guarded.lost(3, 3)), (50, 50));
    assert_eq!(facing("fireproof").set("units.Foe.tags=['fiery']").play(FOE_STRIKES).lost(3, 3), 50);
    assert_holds(&facing("entangle").play(STRIKE).refusal("Move 4 3 To 5 3"), &["cannot move"]);
    let freed = facing("entangle").play(STRIKE).then("Pass; Move 3 3 To 0 3; Move 4 3 To 9 3");
    assert!(freed.statuses(9, 3).is_empty());
    let cast = |effect| recipe(Setup::facing("")).with_foe(5, 4).casting(effect).play("Cast Spell From 3 3 At 4 3");
    assert_eq!(cast("effect = 'meteor'\npower = 7").lost(5, 4), 70);
    assert_eq!(cast("effect = 'blind'").statuses(4, 3), ["blinded"]);
}

#[test]
fn what_happens_before_a_strike_bears_on_it() {
    let lost = |clause: &str, foes_abilities: &str| {
        let setup = defining(&format!("{{ when = 'before_struck', {clause} }}"));
        setup.set(&format!("units.Foe.abilities=[{foes_abilities}]")).play(FOE_STRIKES).lost(3, 3)
    };
    assert_eq!(lost("do = 'kill', whom = 'other', amount = 9", ""), 10);
    assert_eq!(lost("do = 'push', whom = 'other', amount = 2", ""), 0);
    assert_eq!(lost("do = 'stun', whom = 'other', turns = 1", ""), 0);
    let sure_critical = "{kind='critical_strike',percent=100}";
    assert_eq!(lost("do = 'adjust', amount = -100", sure_critical), 0);
    assert_eq!(lost("do = 'adjust', amount = -25", sure_critical), 150);
}

#[test]
fn a_parameter_can_name_what_a_piece_is() {
    let hating = || Setup::facing("{kind='hatred',foe='shooters'}");
    assert_eq!(hating().play(STRIKE).lost(4, 3), 100);
    assert_eq!(hating().set("units.Foe.range=5").play(STRIKE).lost(4, 3), 150);
}

#[test]
fn a_needed_key_cannot_be_unset() {
    let error = defining("{ when = 'after_strike', do = 'stun', whom = false, turns = false }").rules().unwrap_err();
    assert_holds(&error.to_string(), &["whom of", "turns of", "cannot be false"]);
}

#[test]
fn the_language_can_say_what_the_built_in_abilities_do() {
    let outcome = |setup: Setup| {
        let setup = setup.with_foe(5, 3).with_foe(5, 4).with_foe(9, 3).set("battle.retaliations=0");
        let arena = setup.play(STRIKE).then("Pass; Pass; Pass; Pass");
        arena.battle.pieces().map(|piece| piece.health).collect::<Vec<_>>()
    };
    let share = "when = 'after_strike', amount = '40% of dealt'";
    for (built_in, clause) in [
        (
            "'splash',percent=40",
            format!("{share}, do = 'damage', whom = 'all', around = 'other', within = 1, if = 'target is not other'"),
        ),
        ("'pierce',percent=40", format!("{share}, do = 'damage', whom = 'behind'")),
        ("'poison',percent=40,turns=2", format!("{share}, do = 'poison', whom = 'other', turns = 2")),
        ("'double_strike',percent=100", "change = 'strikes', by = 1".into()),
    ] {
        let expected = outcome(Setup::facing(&format!("{{kind={built_in}}}")));
        assert_ne!(expected, outcome(Setup::facing("")));
        assert_eq!(outcome(defining(&format!("{{ {clause} }}"))), expected, "{built_in}");
    }
}

#[test]
fn all_faults_are_told_at_once_with_their_lines() {
    let clauses = "\n{ when = 'after_strik', do = 'heal' },\n{ change = 'attack', by = 'self.cuont' },\n\
                   { when = 'turn_start', do = 'heal', amount = 'dealt' },\n{ when = 'move', do = 'apply', status = 'hastd' },\n\
                   { change = 'attack', by = 1, if = '1 +' },\n";
    let error = defining(clauses).set("units.Foe.abilities=['life_drian']").rules().unwrap_err().to_string();
    let lines = Setup::default().toml().lines().count();
    let places = (4..=8).map(|line| format!("arena.toml:{}", lines + line)).collect::<Vec<_>>();
    assert_holds(&error, &places.iter().map(String::as_str).collect::<Vec<_>>());
    assert_holds(&error, &["after_strike", "count", "only after a wound", "hasted", "life_drain"]);
}

#[test]
fn abilities_that_set_each_other_off_come_to_an_end() {
    let endless = "{ when = 'wounded', do = 'damage', whom = 'all', amount = 1 }, \
                   { when = 'after_struck', do = 'strike', whom = 'other', amount = 1 }, \
                   { when = 'death', do = 'revive', amount = 10 }, { when = 'turn_end', do = 'extra_turn' }";
    let mut setup = defining(endless).set("units.Foe.abilities=['own']");
    for y in 0..9 {
        setup = setup.with_foe(9, y);
    }
    let mut arena = setup.play(STRIKE);
    assert!((1000..4000).contains(&arena.events.len()), "{}", arena.events.len());
    while arena.battle.outcome().is_none() {
        arena = arena.then("Pass");
    }
    assert_eq!(arena.events.iter().filter(|event| matches!(event, Event::TurnBegan { .. })).count(), 20 * 2 * 11 - 1);
}

#[test]
fn rules_check_says_what_abilities_do_and_notices_a_tag_that_nothing_has() {
    let sandbox = Sandbox::new();
    sandbox.write("rules.toml", Setup::default().toml());
    let out = sandbox.run("rules check rules.toml --set units.Foe.abilities=[{kind='hatred',foe='Freind'}]").ok().out;
    assert_holds(&out, &["Hatred: damage dealt +50%, if its opponent is Freind.", "name or tag \"Freind\""]);
}

#[test]
fn the_lab_prices_a_defined_ability_and_sweeps_its_numbers() {
    let sandbox = Sandbox::new();
    let own = "[[abilities]]\nname = 'fury'\nparameters = { percent = 150 }\n\
               clauses = [{ change = 'damage_dealt', percent = 'percent' }, { change = 'damage_taken', percent = 0 }]";
    sandbox.write("rules.toml", Setup::default().defining(own).toml());
    let lab = "--rules rules.toml --pilot greedy --set units.Foe.abilities=['fury','life_drain']";
    sandbox.run(&format!("balance report {lab} --games 1500 --confirm none --thorough abilities,stats --out report"));
    let worths = sandbox.csv("report/worth.csv");
    let least_worth =
        |name: &str| worths.iter().find(|row| row["feature"] == name).unwrap()["gold_low"].parse::<f64>().unwrap();
    assert!(least_worth("fury") > 0.0 && least_worth("damage") > 0.0, "{worths:?}");
    assert_eq!(sandbox.csv("report/abilities.csv")[0]["ability"], "life_drain");
    for (axis, is_rising) in [("units.Foe.fury.percent", true), ("abilities.fury.clauses.2.percent", false)] {
        let out = sandbox.run(&format!("balance sweep {axis}=-95,900 {lab} --games 200 --out {is_rising}")).ok().out;
        assert_holds(&out, &["armies led by Foe"]);
        let points = sandbox.csv(&format!("{is_rising}/sweep.csv"));
        let [first, last] = [0, 1].map(|point| points[point]["score"].parse::<f64>().unwrap());
        assert_eq!(last > first, is_rising, "{axis}");
    }
}

#[test]
fn the_lab_knows_whose_a_status_is_and_which_figures_count() {
    let sandbox = Sandbox::new();
    let run = |command: &str| sandbox.run(&format!("balance {command} --rules frontier --pilot greedy --games 40"));
    assert_holds(&run("sweep statuses.white_hot.clauses.1.by=0,9").ok().out, &["armies led by Furnace Hulk"]);
    run("sweep units.Reedpike.armor=0,9").fails(2, &["no effect", "skill"]);
    run("tune --stats armor").fails(2, &["armor has no effect"]);
}
