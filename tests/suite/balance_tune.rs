//! `balance tune`, and the file that it writes.

use muster::battle::{Rules, Unit};

use crate::support::mirror::{KINDS, MIRROR, mirror_text, number};
use crate::support::{Sandbox, assert_holds};

/// Runs a tune into `run`, and loads its result from another working folder.
fn tune(sandbox: &Sandbox, arguments: &str) -> Rules {
    let output = sandbox.run(&format!("balance tune {arguments} --games 30000 --out run --force")).ok();
    assert!(!output.err.contains("warning"), "{}", output.err);
    Rules::load(sandbox.path("run/tuned.toml").to_str().unwrap()).unwrap()
}

fn kind<'r>(rules: &'r Rules, name: &str) -> &'r Unit {
    &rules[rules.find_unit(name).unwrap()]
}

fn prices(rules: &Rules) -> [i64; 6] {
    KINDS.map(|(name, _)| kind(rules, name).price)
}

#[test]
fn only_the_price_that_is_off_changes_in_the_designers_file() {
    let sandbox = Sandbox::with_mirror();
    let stronger = "--set units.Cat.health=120 --set units.Cat.attack=24 --set units.Cat.armor=2";
    assert_eq!(prices(&tune(&sandbox, &format!("{MIRROR} {stronger}"))), [40, 40, 80, 40, 40, 40]);
    let (old, new) = (mirror_text(), sandbox.read("run/tuned.toml"));
    let added: Vec<&str> = new.lines().filter(|line| !old.lines().any(|old| old == *line)).collect();
    assert_eq!(added, ["name = \"mirror\"", "price = 80 # in gold", "health = 120", "attack = 24", "armor = 2"]);
    assert_eq!(new.matches('#').count(), old.matches('#').count());
    let check = sandbox.csv("run/compare.csv");
    assert_eq!([&check[2]["old_verdict"], &check[2]["new_verdict"]], ["cheap", "fair"]);
}

#[test]
fn a_file_that_extends_another_loads_from_where_it_is_written() {
    let sandbox = Sandbox::with_mirror();
    let patch = "\u{feff}# Mine\r\nExtends = '../mirror.toml'\r\n[Battle]\r\nFriendly_Fire = False\r\n\
                 [[Units]]\r\nName = 'dogs' # sic\r\nPrice = 25\r\n";
    sandbox.write("deep/patch.toml", patch);
    let tuned = tune(
        &sandbox,
        "--rules deep/patch.toml --pilot greedy --set units.Fox.price=30 --set battle.gold=5000 --free-tiers",
    );
    assert_eq!((prices(&tuned), tuned.battle().gold, tuned.name()), ([40; 6], 5000, "patch"));
    assert_holds(&sandbox.read("run/tuned.toml"), &["# Mine", "Name = 'dogs' # sic", "Price = 40"]);
}

#[test]
fn locks_bounds_and_the_order_of_upgrades_hold() {
    let sandbox = Sandbox::with_mirror();
    let weak_upgrade = "--set units.Bee.upgrade_of=Ant --set units.Bee.attack=6 --set units.Bee.price=60";
    let tuned =
        tune(&sandbox, &format!("{MIRROR} {weak_upgrade} --set units.Fox.price=70 --bound Fox=10% --lock Cat,Dog,Elk"));
    let [ant, bee, rest @ ..] = prices(&tuned);
    assert!(ant < bee && bee < 42 && rest == [40, 40, 40, 63], "{:?}", prices(&tuned));
}

#[test]
fn stats_make_up_for_a_locked_price_and_even_the_heroes() {
    let sandbox = Sandbox::with_mirror();
    let uneven = "--set units.Elk.price=52 --set heroes.Seer.health=2500";
    let tuned = tune(&sandbox, &format!("{MIRROR} {uneven} --lock price,Sage --stats"));
    assert_eq!(prices(&tuned), [40, 40, 40, 40, 52, 40]);
    assert!(kind(&tuned, "Elk").stats.attack > 12 && kind(&tuned, "Elk").stats.armor == 1);
    assert!(sandbox.csv("run/changes.csv").iter().all(|edit| ["Elk", "Seer"].contains(&&*edit["name"])));
    let check = sandbox.csv("run/compare.csv");
    let figure =
        |name: &str| ["old", "new"].map(|when| number(check.iter().find(|row| row["name"] == name).unwrap(), when));
    let ([dear, fair], [strong, even]) = (figure("Elk"), figure("Seer"));
    assert!(dear < 0.85 && (fair - 1.0).abs() < 0.05 && strong > 0.58 && (even - 0.5).abs() < 0.06, "{check:?}");
}

#[test]
fn a_race_whose_prices_all_err_one_way_is_evened() {
    let sandbox = Sandbox::with_mirror();
    let dearer = KINDS.map(|(name, race)| format!("--set units.{name}.price={}", if race == "Red" { 98 } else { 102 }));
    let tuned = tune(&sandbox, &format!("{MIRROR} --set battle.gold=10000 {}", dearer.join(" ")));
    let prices = prices(&tuned);
    let [red, blue] = [&prices[..3], &prices[3..]].map(|prices| prices.iter().sum::<i64>());
    assert!((red - blue).abs() <= 4, "{prices:?}");
}

#[test]
fn a_short_tune_leaves_fair_prices_alone() {
    let sandbox = Sandbox::with_mirror();
    let has_changes = |seed: &u32| {
        sandbox.run(&format!("balance tune {MIRROR} --games 400 --seed {seed} --out run --force")).ok();
        !sandbox.csv("run/changes.csv").is_empty()
    };
    assert!((0..20).filter(has_changes).count() <= 1);
}
