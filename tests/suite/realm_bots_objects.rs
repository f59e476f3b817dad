//! The greedy ruler among map objects, and the map that holds them all.

use std::collections::{BTreeMap, BTreeSet};

use crate::support::mirror::number;
use crate::support::{Sandbox, assert_holds};

const MINER: &str = "greedy:realm.objects=mines";
/// Shuts a yard's road, whose fog would draw a hero more than an object that does not show what it holds.
const ROADBLOCK: &str = "{ kind = 'Neutral Army', at = '6 1', guard = ['9000 Imp'] }";

/// A few rows at the first castle, which is far from the second.
fn yard(rows: &[&str], rest: &str) -> String {
    let filler = |row: &str| if row.contains('1') { "." } else { "^" }.repeat(399 - row.len());
    let rows = rows.iter().map(|row| format!("{row}{}{}\n", filler(row), if row.contains('1') { '2' } else { '^' }));
    format!("surface = '''\n{}'''\n{rest}\n", rows.collect::<String>())
}

/// The log of a game in which the first lord has the yard to itself, and the events of that game as JSON.
fn play(sandbox: &Sandbox, bot: &str, map: &str, options: &str) -> (String, Vec<serde_json::Value>) {
    sandbox.write("yard.toml", map);
    let lords = format!("{bot} {MINER} --map yard.toml --set realm.max_days=14 {options}");
    sandbox.run(&format!("match {lords} --log game.log")).ok();
    let steps = sandbox.run("replay game.log --json").ok().json_lines();
    let events = steps.iter().filter_map(|step| step["events"].as_array()).flatten().cloned();
    let log = sandbox.read("game.log");
    assert!(!log.contains("\nForfeit"), "{log}");
    (log, events.collect())
}

fn count(events: &[serde_json::Value], kind: &str, name: &str) -> usize {
    events.iter().filter(|event| event["type"] == kind && event["name"] == name).count()
}

#[test]
fn an_invented_object_is_used_if_it_pays_and_a_mines_only_ruler_passes_it_by() {
    let sandbox = Sandbox::new();
    let rules = r#"
        extends = "realm"
        objects = [
            { name = "Wishing Tree", symbol = "w", revisit = "hero", offers = [{ gives = { gold = 5 } }, { gives = { gold = 900 } }] },
            { name = "Swindler", symbol = "w", cost = { gold = 500 }, gives = { gold = 100 } },
        ]"#;
    sandbox.write("mine.toml", rules);
    let objects = r#"objects = [
        { kind = "Wishing Tree", at = "2 0" }, { kind = "Swindler", at = "4 0" }, { kind = "Sawmill", at = "6 0" }]"#;
    let map = yard(&["........", "1......."], objects);
    let (log, events) = play(&sandbox, "greedy", &map, "--rules mine.toml");
    assert!(count(&events, "use", "Wishing Tree") > 0 && count(&events, "use", "Swindler") == 0);
    assert_holds(&log, &["\nChoose 2 At 2 0\n"]);
    let (_, events) = play(&sandbox, MINER, &map, "--rules mine.toml");
    assert_eq!(["Wishing Tree", "Swindler", "Sawmill"].map(|name| count(&events, "visit", name)), [0, 0, 1]);
}

#[test]
fn an_endless_offer_does_not_hold_a_hero_all_day() {
    let fountain = "{ kind = 'Sign', at = '2 0', does = { offers = [{ gives = { gold = 1 } }] } }";
    let objects = format!("objects = [{fountain}, {ROADBLOCK}]");
    let (log, _) = play(&Sandbox::new(), "greedy", &yard(&["....", "1..."], &objects), "");
    let busiest_day = log.split("\nPass\n").map(|day| day.matches("Choose 1 At 2 0").count()).max();
    assert_eq!(busiest_day, Some(20), "{log}");
}

#[test]
fn a_bank_is_fought_only_when_it_can_be_won() {
    for (keepers, fights) in [("10 Imp", 1), ("5000 Imp", 0)] {
        let does = format!("{{ keepers = [\"{keepers}\"], gives = {{ gold = 9000 }} }}");
        let objects = format!("objects = [{{ kind = 'Imp Cache', at = '3 0', does = {does} }}, {ROADBLOCK}]");
        let map = yard(&["....", "1..."], &objects);
        let (_, events) = play(&Sandbox::new(), "greedy", &map, "");
        assert!(count(&events, "visit", "Imp Cache") > 0, "{keepers}");
        assert_eq!(events.iter().filter(|event| event["type"] == "fight").count(), fights, "{keepers}");
        assert_eq!(count(&events, "use", "Imp Cache"), fights, "{keepers}");
    }
}

#[test]
fn a_boat_is_built_to_reach_a_mine_over_the_sea() {
    let map = yard(&["~~.G.~~", "~~~~~~~", "~~~~~~~", "..q....", "1......"], "");
    let (_, events) = play(&Sandbox::new(), "greedy", &map, "--set start.wood=60");
    assert_eq!([count(&events, "use", "Shipyard").min(1), count(&events, "claim", "Gold Mine")], [1, 1]);
}

#[test]
fn keys_and_monoliths_open_the_way_to_mines() {
    for rows in [[".G.^^^^", "^{^^^^^", "1.....K"], [".G.N^^^", "^^^^^^^", "1.....N"]] {
        let (_, events) = play(&Sandbox::new(), "greedy", &yard(&rows, ""), "");
        assert_eq!(count(&events, "claim", "Gold Mine"), 1, "{rows:?}");
    }
}

#[test]
fn the_grail_is_dug_up_and_brought_home() {
    let map = yard(&["..|.....|...", "............", "1..........."], "buried = '10 1'");
    let (log, events) = play(&Sandbox::new(), "greedy", &map, "");
    assert_eq!([log.matches("\nDig").count(), count(&events, "building", "Grail")], [1, 1]);
}

#[test]
fn the_showcase_holds_every_kind_of_object_and_is_the_same_after_a_half_turn() {
    let rules: toml::Table = Sandbox::new().run("rules show realm --map showcase").ok().out.parse().unwrap();
    let text = |table: &toml::Value, key: &str| table[key].as_str().unwrap().to_owned();
    let (kinds, placed) = (rules["objects"].as_array().unwrap(), rules["map"]["objects"].as_array().unwrap());
    let names = |list: &[toml::Value], key| list.iter().map(|entry| text(entry, key)).collect::<BTreeSet<_>>();
    assert_eq!(names(placed, "kind"), names(kinds, "name"));
    let levels = ["surface", "underground"].map(|level| text(&rules["map"], level));
    assert!(levels.iter().all(|rows| rows.trim().chars().eq(rows.trim().chars().rev())));
    let (width, height) = (levels[0].lines().next().unwrap().len() as i64, levels[0].lines().count() as i64);
    let mut at = BTreeMap::new();
    for object in placed {
        let place = text(object, "at");
        let numbers: Vec<i64> = place.split(' ').filter_map(|word| word.parse().ok()).collect();
        let kind = kinds.iter().find(|kind| kind["name"] == object["kind"]).unwrap();
        for right in 0..kind.get("cells").and_then(toml::Value::as_integer).unwrap_or(1) {
            let what = [&object["kind"]].into_iter().chain(["guard", "does"].iter().filter_map(|key| object.get(key)));
            at.insert((numbers[0] + right, numbers[1], place.ends_with("Below")), what.collect::<Vec<_>>());
        }
    }
    for (&(x, y, is_below), what) in &at {
        assert_eq!(at.get(&(width - 1 - x, height - 1 - y, is_below)), Some(what), "{x} {y}");
    }
}

#[test]
fn on_the_showcase_greedy_visits_most_kinds_and_beats_a_ruler_of_mines_alone() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("tournament --map showcase --bots greedy,{MINER} --games 20 --out run")).ok();
    sandbox.run("replay run --verify").ok();
    let games = sandbox.csv("run/games.csv");
    assert!(games.iter().all(|game| game["reason"] != "forfeit"), "{games:?}");
    let wins =
        games.iter().filter(|game| game.get(&format!("player{}", game["winner"])).is_some_and(|bot| bot == "greedy"));
    assert!(wins.count() >= 15, "{games:?}");
    let kinds: Vec<_> = sandbox.csv("run/objects.csv").into_iter().filter(|kind| kind["visitable"] != "no").collect();
    let missed: Vec<&String> =
        kinds.iter().filter(|kind| number(kind, "visits") == 0.0).map(|kind| &kind["object"]).collect();
    assert!(10 * missed.len() <= kinds.len(), "{missed:?}");
}
