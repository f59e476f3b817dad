//! The realm under the commands that it shares with the battle.

use std::collections::BTreeMap;
use std::fs;

use crate::support::{Sandbox, assert_holds};

const SMALL: &str = "--mode realm --set realm.max_days=9 --set generator.width=24 --set generator.height=24";
/// More than one block of games.
const RUN: &str = "tournament --bots greedy,random --games 36 --seed 5";
const DUEL_MAP: &str = "surface = '''\n1.......\n........\n.......2\n'''\n";

fn number(row: &BTreeMap<String, String>, column: &str) -> i64 {
    row[column].parse().unwrap()
}

#[test]
fn threads_a_resume_and_shards_all_give_the_same_bytes() {
    let sandbox = Sandbox::new();
    let printed = sandbox.run(&format!("{RUN} {SMALL} --threads 1 --out whole")).ok().out;
    let whole = sandbox.files("whole");
    assert!(["economy.csv", "objects.csv", "report.html"].iter().all(|name| whole.contains_key(*name)));
    assert!(sandbox.csv("whole/objects.csv").iter().any(|row| number(row, "visits") > 0));
    assert!(!sandbox.csv("whole/bounties.csv").is_empty());
    sandbox.run(&format!("{RUN} {SMALL} --threads 3 --out three")).ok();
    assert!(sandbox.files("three") == whole);

    for cut in ["games.csv", "logs.zst", "economy.csv", "objects.csv", "bounties.csv"] {
        for (name, bytes) in whole.iter().filter(|(name, _)| *name != "report.html") {
            sandbox.write(&format!("cut-{cut}/{name}"), &bytes[..bytes.len() - if name == cut { 50 } else { 0 }]);
        }
        assert_eq!(sandbox.run(&format!("tournament --resume --out cut-{cut}")).ok().out, printed);
        assert!(sandbox.files(&format!("cut-{cut}")) == whole, "{cut}");
    }

    for index in 0..2 {
        sandbox.run(&format!("{RUN} {SMALL} --shard {index}/2 --out part{index}")).ok();
    }
    assert_eq!(sandbox.run("merge part1 part0 --out merged").ok().out, printed);
    assert!(sandbox.files("merged") == whole);

    sandbox.run(&format!("{RUN} --shard 1/2 --out battle")).ok();
    sandbox.run("merge part0 battle --out mixed").fails(2, &["battle is of the battle, not of the realm"]);
    sandbox.run("tournament --resume --out whole --rules classic").fails(2, &["is of the realm, not of the battle"]);
}

#[test]
fn every_week_balances_and_starts_where_the_last_ended() {
    let sandbox = Sandbox::new();
    sandbox.write("odd.toml", "extends = \"greedy\"\nname = \"=<b>odd\"\n");
    sandbox.run(&format!("tournament --bots odd.toml,random --games 6 {SMALL} --out run")).ok();
    let (games, weeks) = (sandbox.csv("run/games.csv"), sandbox.csv("run/economy.csv"));
    let mut rows = weeks.iter();
    for game in &games {
        for player in ["1", "2"] {
            let mut gold = None;
            for week in 1..=(number(game, "rounds") + 6) / 7 {
                let row = rows.next().unwrap();
                assert_eq!((&row["game"], &*row["player"], number(row, "week")), (&game["game"], player, week));
                assert_eq!(row["bot"], game[&format!("player{player}")]);
                let [start, income, upkeep, other, end] =
                    ["gold_start", "income", "upkeep", "other_spending", "gold_end"].map(|column| number(row, column));
                assert_eq!(start + income - upkeep - other, end, "{row:?}");
                assert_eq!(gold.replace(end).unwrap_or(start), start, "{row:?}");
            }
        }
    }
    assert_eq!(rows.next(), None);
    assert!(weeks.iter().any(|row| number(row, "upkeep") > 0));

    let first_weeks = weeks.iter().filter(|row| row["bot"] == "'=<b>odd" && row["week"] == "1");
    let income = first_weeks.map(|row| number(row, "income")).sum::<i64>() as f64 / 6.0;
    let page = sandbox.read("run/report.html");
    assert_holds(
        &page,
        &["Economy by week", "length in days", &format!("&lt;b&gt;odd, week 1: {income:.0} over 6 games")],
    );
    assert!(!page.contains("<b>odd") && !page.contains("round limit"));
}

#[test]
fn every_bounty_has_a_row_that_balances_and_so_do_the_weeks_that_paid_for_it() {
    let sandbox = Sandbox::new();
    let triggers = r#"triggers = [
        { action = "post_bounty", player = 1, kind = "Explore", at = "3 1", reward = 301 },
        { action = "post_bounty", day = 2, player = 1, kind = "Explore", at = "4 1", reward = 1, days = 1 },
        { action = "post_bounty", day = 2, player = 2, kind = "Explore", at = "4 1", reward = 2 },
    ]"#;
    let rows = format!("1{0}.\n.{0}.\n.{0}2\n", ".".repeat(38));
    sandbox.write("strip.toml", format!("strongholds = []\nsurface = '''\n{rows}'''\n{triggers}\n"));
    sandbox.run("tournament --map strip.toml --set realm.max_days=9 --bots greedy,random --games 4 --out run").ok();
    let bounties = sandbox.csv("run/bounties.csv");
    for row in &bounties {
        let parts = ["paid", "refunded", "fee", "held"].map(|column| number(row, column));
        assert_eq!(number(row, "deposited"), parts.iter().sum::<i64>(), "{row:?}");
        assert_eq!(row["outcome"] == "open", row["ticks_to_end"].is_empty(), "{row:?}");
        assert_eq!(row["takers"] == "0", row["ticks_to_take"].is_empty(), "{row:?}");
    }
    let has = |cells: [&str; 7]| {
        let columns = ["player", "granted", "day", "outcome", "paid", "held", "payees"];
        bounties.iter().any(|row| columns.map(|column| row[column].as_str()) == cells)
    };
    assert!(has(["1", "301", "1", "completed", "301", "0", "1"]));
    assert!(has(["1", "1", "2", "expired", "0", "0", "0"]));
    assert!(has(["2", "2", "2", "open", "0", "2", "0"]));
    assert!(bounties.iter().any(|row| row["granted"] == "0"));

    let log = sandbox.run("replay run --game 0 --json").ok().json_lines();
    let events = log.iter().filter_map(|line| line["events"].as_array()).flatten();
    let posted = events.filter(|event| event["type"] == "bounty-posted").count();
    assert_eq!(bounties.iter().filter(|row| row["game"] == "0").count(), posted);
    for week in sandbox.csv("run/economy.csv") {
        let [start, income, upkeep, other, end] =
            ["gold_start", "income", "upkeep", "other_spending", "gold_end"].map(|column| number(&week, column));
        assert_eq!(start + income - upkeep - other, end, "{week:?}");
    }
    let explored = bounties.iter().filter(|row| row["bot"] == "greedy" && row["kind"] == "Explore").count();
    assert_holds(
        &sandbox.read("run/report.html"),
        &[&format!("greedy</bdi></td><td class=\"bot\">Explore</td><td>{explored}<")],
    );
}

#[test]
fn objects_are_counted_as_the_logs_tell_and_unvisited_kinds_have_rows() {
    let sandbox = Sandbox::new();
    sandbox.write("twins.toml", "extends = \"realm\"\nobjects = [{ name = \"Sawmill\", counts_as = \"Ore Pit\" }]\n");
    sandbox.run(&format!("tournament --rules twins.toml --bots greedy,random --games 2 {SMALL} --out run")).ok();
    let rows = sandbox.csv("run/objects.csv");
    let (mut all, mut pits) = (0, [0; 2]);
    for (game, pits) in pits.iter_mut().enumerate() {
        let lines = sandbox.run(&format!("replay run --game {game} --json")).ok().json_lines();
        let events = lines.iter().filter_map(|line| line["events"].as_array()).flatten();
        for visit in events.filter(|event| event["type"] == "visit") {
            all += 1;
            *pits += i64::from(visit["name"] == "Sawmill" || visit["name"] == "Ore Pit");
        }
    }
    let row = |name: &str| rows.iter().find(|row| row["object"] == name);
    let figures = |name: &str| ["visits", "games"].map(|column| number(row(name).unwrap(), column));
    assert_eq!(rows.iter().map(|row| number(row, "visits")).sum::<i64>(), all);
    assert!(pits[0] > 0 && row("Sawmill").is_none());
    assert_eq!(figures("Ore Pit"), [pits[0] + pits[1], 1 + pits[1].min(1)]);
    assert_eq!(figures("Dragon Utopia"), [0, 0]);
    assert_holds(&sandbox.read("run/report.html"), &["Map objects", "<bdi>Ore Pit</bdi>", "that nobody visited"]);

    let (games, cell) = (sandbox.read("run/games.csv"), &sandbox.csv("run/games.csv")[0]["objects"]);
    sandbox.write("run/games.csv", games.replace(cell, "9999/1/1"));
    sandbox.run("tournament --resume --out run").fails(2, &["games.csv:", "was the file edited?"]);
}

#[test]
fn a_run_and_its_logs_verify_and_tampering_is_caught() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("tournament --bots greedy,random --games 4 {SMALL} --out run")).ok();
    assert_eq!(sandbox.run("replay run --verify").ok().out, "Verified: 4 games.\n");
    sandbox.run("replay run --game 3 --log 3.log").ok();
    let game = &sandbox.csv("run/games.csv")[3];
    assert_holds(&sandbox.run("replay 3.log --verify").ok().out, &[&format!("Verified: {} commands", game["orders"])]);
    let lines = sandbox.run("replay 3.log --json").ok().json_lines();
    assert_eq!(lines.len() as i64, number(game, "orders") + 1);
    assert_eq!(lines.last().unwrap()["state"]["day"], number(game, "rounds"));

    let log = sandbox.read("3.log");
    assert_holds(&log, &["surface = "]);
    sandbox.write("changed.log", log.replacen("\nPass\n", "\nTax 17\nPass\n", 1));
    sandbox.run("replay changed.log --verify").fails(1, &["changed.log:"]);
    sandbox.write("longer.log", log.replace("max_days = 9", "max_days = 10"));
    sandbox.run("replay longer.log --verify").fails(1, &["fingerprint"]);

    let rows = sandbox.read("run/games.csv");
    sandbox.write("run/games.csv", rows.replace(&game["weeks1"], &format!("1{}", game["weeks1"])));
    sandbox.run("replay run --verify").fails(1, &["weeks1 is"]);
    sandbox.write("run/games.csv", rows.replace(&game["weeks1"], "1/2"));
    sandbox.run("tournament --resume --out run").fails(2, &["games.csv:", "was the file edited?"]);
}

#[test]
fn a_tournament_file_names_its_mode_and_a_map_beside_it() {
    let sandbox = Sandbox::new();
    sandbox.write("cup/duel.toml", DUEL_MAP);
    let settings = "bots = [\"greedy\", \"random\"]\ngames = 2\nset = [\"realm.max_days=3\"]\n";
    sandbox.write("cup/cup.toml", format!("mode = \"realm\"\nmap = \"duel.toml\"\n{settings}"));
    sandbox.run("tournament cup/cup.toml --out run").ok();
    assert_holds(&sandbox.read("run/report.html"), &["map <bdi>duel</bdi>"]);
    fs::remove_file(sandbox.path("cup/duel.toml")).unwrap();
    sandbox.run("tournament run/run.toml --out again").ok();
    assert!(sandbox.files("again") == sandbox.files("run"));
    sandbox.run("tournament --resume --out run --map generated").fails(2, &["cannot resume", "map"]);
    sandbox.write("torn.toml", format!("mode = \"realm\"\nrules = \"classic\"\n{settings}"));
    sandbox.run("tournament torn.toml").fails(2, &["torn.toml:2", "for the battle, but the mode is realm"]);
}

#[test]
fn the_default_line_up_is_the_realms_own() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("tournament {SMALL} --set realm.max_days=1 --games 2 --out run")).ok();
    let mut bots: Vec<String> = sandbox.csv("run/standings.csv").iter().map(|row| row["bot"].clone()).collect();
    bots.sort();
    assert_eq!(bots, ["economist", "expert-fast", "greedy", "raider", "random"]);
}

#[test]
fn same_armies_are_refused() {
    let sandbox = Sandbox::new();
    for command in ["tournament --out run", "sprt greedy random"] {
        sandbox.run(&format!("{command} --mode realm --same-armies")).fails(2, &["drop --same-armies"]);
    }
    assert!(!sandbox.path("run").exists());
}

#[test]
fn sprt_stops_at_the_same_place_on_any_threads() {
    let sandbox = Sandbox::new();
    let test = |threads| sandbox.run(&format!("sprt greedy random {SMALL} --elo1 200 --json --threads {threads}")).ok();
    let verdict = test(1).json_lines();
    assert!(verdict[0]["elo"].as_f64().unwrap() > 0.0);
    assert_eq!(test(3).json_lines(), verdict);
}

#[test]
fn rules_are_shown_and_checked_with_their_map() {
    let sandbox = Sandbox::new();
    sandbox.write("duel.toml", DUEL_MAP);
    let checked = sandbox.run("rules check --map duel.toml").ok().out;
    assert_holds(&checked, &["realm is valid", "duel is valid: 8 by 3 cells"]);
    let shown = sandbox.run("rules show realm --map duel.toml").ok().out;
    sandbox.write("shown.toml", &shown);
    assert_eq!(sandbox.run("rules show shown.toml").ok().out, shown);
    sandbox.write("ragged.toml", DUEL_MAP.replace("\n........", "\n..."));
    sandbox.run("rules check realm --map ragged.toml").fails(2, &["ragged.toml:3"]);
    sandbox.run("rules check classic --map duel.toml").fails(2, &["for the battle alone"]);
}

#[cfg(unix)]
#[test]
fn an_external_bot_plays_and_sees_only_what_it_has_explored() {
    use serde_json::{Value, json};

    let sandbox = Sandbox::new();
    let script = r#"while read -r line; do
        printf '%s\n' "$line" >> heard
        case $line in
        '{"type":"turn"'*'"Pass"]}') echo Pass ;;
        '{"type":"turn"'*) rest=${line#*\"legal\":\[\"}; echo "${rest%%\"*}" ;;
        esac
    done"#;
    sandbox.write("idler.sh", script);
    sandbox.write("idler.toml", "command = [\"sh\", \"idler.sh\"]\ntimeout_ms = 120000\n");
    let small = format!("{SMALL} --set realm.max_days=2");
    assert!(!sandbox.run(&format!("match idler.toml random {small} --log game.log")).ok().out.contains("Forfeit"));
    let heard: Vec<Value> = sandbox.read("heard").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(heard[0]["rules"]["realm"]["max_days"], 2);
    assert_eq!(heard[0]["rules"].get("map"), None);

    let seen = &heard.iter().find(|message| message["state"]["phase"] == "map").unwrap()["state"];
    let all = &sandbox.run("replay game.log --json").ok().json_lines()[0]["state"];
    let is_explored = |site: &&Value| {
        let [x, y] = ["x", "y"].map(|key| site[key].as_u64().unwrap() as usize);
        seen["terrain"][usize::from(site["below"] == true)][y].as_str().unwrap().chars().nth(x) != Some('?')
    };
    let (sites, all_sites) = (seen["sites"].as_array().unwrap(), all["sites"].as_array().unwrap());
    assert!(!sites.is_empty() && sites.len() < all_sites.len());
    assert_eq!(sites.len(), all_sites.iter().filter(is_explored).count());
    assert_eq!(seen["players"][1], json!({ "heroes": [], "intelligence": null }));
    let events = heard.iter().filter_map(|message| message["events"].as_array()).flatten();
    assert!(events.filter(|event| event["side"] == 2).all(|event| event["type"] == "turn"));

    assert_holds(&sandbox.run(&format!("bots check idler.toml --games 2 {small}")).ok().out, &["No faults"]);
}
