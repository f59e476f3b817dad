//! The realm's built-in bots, and its balance report and sweep.

use crate::support::mirror::number;
use crate::support::{Sandbox, assert_holds};

const SMALL: &str = "--mode realm --set generator.width=36 --set generator.height=36";
/// A first army can take these.
const WEAK_CASTLES: &str = "--set fights.castle_walls=30 --set realm.first_garrison_percent=50";

/// A long road without a mine, so that income comes from the castle alone, and nobody gets there soon.
fn bare_map() -> String {
    format!("surface = '''\n1{}2\n'''", ".".repeat(500))
}

fn tournament(sandbox: &Sandbox, arguments: &str) -> Vec<std::collections::BTreeMap<String, String>> {
    sandbox.run(&format!("tournament {arguments} --out run --force")).ok();
    let games = sandbox.csv("run/games.csv");
    assert!(games.iter().all(|game| game["reason"] != "forfeit"), "{games:?}");
    games
}

#[test]
fn greedy_takes_the_castle_of_random_on_every_kind_of_map() {
    let sandbox = Sandbox::new();
    for map in [SMALL, "--map ford", "--map undermountain"] {
        let games = tournament(&sandbox, &format!("{map} --bots greedy,random --games 6"));
        assert!(games.iter().all(|game| game[&format!("player{}", game["winner"])] == "greedy"), "{games:?}");
        assert!(games.iter().filter(|game| game["reason"] == "conquest").count() >= 5, "{games:?}");
    }
}

#[test]
fn the_raider_attacks_sooner_and_the_economist_earns_more() {
    let sandbox = Sandbox::new();
    let [raider, economist] = ["raider", "economist"].map(|bot| {
        let games = tournament(&sandbox, &format!("{SMALL} {WEAK_CASTLES} --bots {bot},random --games 4"));
        games.iter().map(|game| number(game, "rounds")).sum::<f64>()
    });
    assert!(2.0 * raider < economist, "{raider} {economist}");
    sandbox.write("bare.toml", bare_map());
    tournament(&sandbox, "--map bare.toml --bots economist,raider:realm.attack_day=99 --games 2");
    let weeks = sandbox.csv("run/economy.csv");
    let income = |bot: &str| -> f64 {
        weeks.iter().filter(|week| week["bot"] == bot && week["week"] == "3").map(|week| number(week, "income")).sum()
    };
    assert!(income("economist") > 1.1 * income("raider"), "{weeks:?}");
}

#[test]
fn greedy_keeps_its_upkeep_within_a_small_income() {
    let sandbox = Sandbox::new();
    // Refunds and spoils would count as income.
    let poor =
        "--set castle.gold=100 --set people.town=0 --set people.village=20 --set start.gold=60000 --set living=false";
    sandbox.write("bare.toml", bare_map());
    let lords = "greedy:realm.attack_day=99";
    tournament(&sandbox, &format!("--map bare.toml {poor} --bots {lords},{lords} --games 2 --set realm.max_days=35"));
    let shares =
        sandbox.csv("run/economy.csv").into_iter().map(|week| number(&week, "upkeep") / number(&week, "income"));
    let most = shares.fold(0.0, f64::max);
    assert!((0.3..=1.0).contains(&most), "{most}");
}

#[test]
fn a_searching_bot_fights_its_battles_by_hand() {
    let sandbox = Sandbox::new();
    let bot = "search-fast:tactics.nodes=60";
    sandbox.run(&format!("match {bot} greedy {SMALL} --set realm.max_days=6 --log game.log")).ok();
    let log = sandbox.read("game.log");
    assert!(log.contains("\nAttack ") && log.contains("\nAuto\n") && !log.contains("\nForfeit"));
    sandbox.run("replay game.log --verify").ok();
}

#[test]
fn the_report_has_the_worked_costs_and_the_best_tax() {
    let sandbox = Sandbox::new();
    assert_holds(&sandbox.run("balance report --mode realm --games 1500 --out run").ok().out, &["The best steady tax"]);
    let units = sandbox.csv("run/units.csv");
    let figure = |name: &str, column: &str| number(units.iter().find(|row| row["unit"] == name).unwrap(), column);
    assert_eq!(
        ["cost_1_week", "cost_4_weeks", "cost_8_weeks"].map(|column| figure("Skeleton", column)),
        [41.5, 46.0, 52.0]
    );
    assert_eq!([figure("Black Knight", "upkeep"), figure("Necromancer", "upkeep")], [80.0, 37.5]);
    assert!(figure("Skeleton", "value_for_money") > figure("Mercenary", "value_for_money"));
    let mill = sandbox.csv("run/buildings.csv").into_iter().find(|row| row["building"] == "Mill").unwrap();
    assert_eq!(number(&mill, "weekly_gain"), 500.0);
    let best: Vec<f64> =
        sandbox.csv("run/tax.csv").iter().filter(|row| row["best"] == "yes").map(|row| number(row, "weeks")).collect();
    assert_eq!(best, [52.0, 7.0, 4.0], "the longer the reign, the lower the best tax");
    for keep in sandbox.csv("run/income.csv") {
        assert!((5.0..10.0).contains(&(number(&keep, "army_worth") / number(&keep, "weekly_income"))), "{keep:?}");
    }
}

#[test]
fn any_figure_of_the_realm_can_be_swept() {
    let sandbox = Sandbox::new();
    let sweep = format!("balance sweep {SMALL} --set realm.max_days=22 --games 4 --out run --force");
    assert_holds(&sandbox.run(&format!("{sweep} units.Imp.growth=10,400")).ok().out, &["Inferno against Heaven"]);
    sandbox.run(&format!("{sweep} castle.gold=0,20000 --bots economist,economist")).ok();
    let points = sandbox.csv("run/sweep.csv");
    assert!(number(&points[1], "army_worth") > number(&points[0], "army_worth"), "{points:?}");
    sandbox.run(&format!("{sweep} castle.gold=1,2 --bots greedy")).fails(2, &["two bots"]);
    sandbox.run("balance tune --mode realm --stats").fails(2, &["ruleset of the realm"]);
}

#[test]
fn greedy_gets_every_kind_of_job_done_and_a_ruler_without_bounties_posts_none() {
    let sandbox = Sandbox::new();
    tournament(&sandbox, "--mode realm --bots greedy,greedy:realm.bounties=none --games 4");
    sandbox.run("replay run --verify").ok();
    let bounties = sandbox.csv("run/bounties.csv");
    assert!(bounties.iter().all(|bounty| bounty["bot"] == "greedy"));
    for job in [["Explore", "place"], ["Kill", "stronghold"], ["Defend", "place"], ["Rescue", "collector"]] {
        let done = bounties.iter().filter(|bounty| {
            [&bounty["kind"], &bounty["target"]] == job
                && bounty["outcome"] == "completed"
                && number(bounty, "paid") > 0.0
        });
        assert!(done.count() >= 4, "{job:?}");
    }
}

#[test]
fn greedy_pays_for_no_watch_or_escort_where_nothing_threatens() {
    let sandbox = Sandbox::new();
    tournament(&sandbox, &format!("{SMALL} --bots greedy,greedy --games 2 --set raids.peace_ticks=10000"));
    let bounties = sandbox.csv("run/bounties.csv");
    assert!(bounties.iter().any(|bounty| bounty["kind"] == "Explore"));
    assert!(bounties.iter().all(|bounty| ["Explore", "Kill"].contains(&bounty["kind"].as_str())), "{bounties:?}");
}
