//! `muster balance objects`, and which creatures the realm's report prices.

use crate::support::mirror::number;
use crate::support::{Sandbox, assert_holds};

const PLANTED: &str = r#"extends = "realm"
objects = [
    { name = "Gift", symbol = "B", keepers = ["30 Skeleton"], gives = { gold = 50000 } },
    { name = "=<b>Pit", symbol = "B", bank = true, keepers = ["200 Skeleton"], gives = { gold = 10 } },
    { name = "Toll", symbol = "B", gives = { gold = 10 }, placed = { guard = 9000 } },
    { name = "Abyss", symbol = "B", keepers = ["900000 Black Knight"], gives = { gold = 10 } },
    { name = "Vault", symbol = "B", bank = true, outcomes = [
        { weight = 3, keepers = ["10 Skeleton"], gives = { gold = 1000 } },
        { weight = 1, keepers = ["100 Skeleton"], gives = { gold = 5000 }, experience = 800 },
    ] },
    { name = "Fork", symbol = "B", offers = [{ gives = { gold = 300 } }, { cost = { gold = 100 }, experience = 1000 }], placed = { guard = 0 } },
]
"#;
const RUN: &str = "balance objects --rules planted.toml --pilot greedy --games 40";

fn planted() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("planted.toml", PLANTED);
    sandbox
}

#[test]
fn a_planted_bargain_and_planted_traps_are_found() {
    let sandbox = planted();
    let printed =
        sandbox.run(&format!("{RUN} --objects Gift,=<b>Pit,Toll,Abyss --out run")).ok().out.replace('\n', " ");
    assert_holds(&printed, &["that takes them: Gift.", "that army: =<b>Pit, Toll.", "recruits: Abyss."]);
    let rows = sandbox.csv("run/objects.csv");
    let verdicts: Vec<_> = rows.iter().map(|row| [&*row["object"], &row["defence"], &row["verdict"]]).collect();
    let expected = [
        ["Gift", "keepers", "bargain"],
        ["'=<b>Pit", "bank", "trap"],
        ["Toll", "guard", "trap"],
        ["Abyss", "keepers", "unbeaten"],
    ];
    assert_eq!(verdicts, expected.map(|row| [row; 2]).concat());
    for row in &rows[..6] {
        assert!(number(row, "wins_high") >= 0.9 && number(row, "wins") <= number(row, "ample_wins"), "{row:?}");
        assert!((1.0..number(row, "army_worth")).contains(&number(row, "losses")), "{row:?}");
    }
    assert!(rows[..6].iter().any(|row| number(row, "wins") < 1.0), "the least army sometimes loses");
    let page = sandbox.read("run/objects.html");
    assert_holds(&page, &["Reward against losses: Inferno", "Break-even", ">=&lt;b&gt;Pit</text>"]);
    assert!(!page.contains("<b>Pit"));
}

#[test]
fn rewards_are_split_and_a_bank_has_a_row_for_each_outcome() {
    let sandbox = planted();
    let rates = "--set worth.experience_percent=50 --set units.Skeleton.price=100";
    sandbox.run(&format!("{RUN} --objects Vault,Fork --only Heaven {rates} --out run")).ok();
    let rows = sandbox.csv("run/objects.csv");
    let columns = ["object", "outcome", "chance", "hard_reward", "rated_reward", "guard_worth", "race"];
    let cells: Vec<_> = rows.iter().map(|row| columns.map(|column| &*row[column]).join("|")).collect();
    let expected = [
        "Vault|||2000|100|3250|Heaven",
        "Vault|1|0.7500|1000|0|1000|Heaven",
        "Vault|2|0.2500|5000|400|10000|Heaven",
        "Fork|||-100|500|0|",
    ];
    assert_eq!(cells, expected);
    let [whole, easy, hard] = [0, 1, 2].map(|row| number(&rows[row], "army_worth"));
    assert!(3.0 * easy < whole && whole < 1.2 * hard, "nine wins in ten need most of the hard outcome: {rows:?}");
}

#[test]
fn the_bytes_follow_the_seed_and_not_the_threads() {
    let sandbox = planted();
    let run = |out: &str, options: &str| {
        let printed = sandbox.run(&format!("{RUN} --objects Gift,Toll --out {out} {options}")).ok().out;
        (printed, sandbox.files(out))
    };
    let one = run("one", "--threads 1");
    assert!(run("two", "--threads 2") == one);
    assert!(run("other", "--seed 2").1["objects.csv"] != one.1["objects.csv"]);
}

#[test]
fn the_attacker_is_led_by_a_persons_auto_unless_a_pilot_is_named() {
    let sandbox = planted();
    let run = |options: &str| {
        let command = format!("balance objects --rules planted.toml --objects Toll --only Heaven {options}");
        let printed = sandbox.run(&format!("{command} --out run --force")).ok().out.replace('\n', " ");
        (printed, sandbox.csv("run/objects.csv").remove(0))
    };
    let (by_default, experts_row) = run("--games 10");
    assert_holds(&by_default, &["led by expert-fast"]);
    assert_eq!(run("--games 10 --pilot expert-fast --threads 1").1, experts_row);
    let (by_greedy, greedys_row) = run("--pilot greedy");
    assert_holds(&by_greedy, &["400 fights for each army, led by greedy"]);
    assert!(number(&experts_row, "army_worth") < number(&greedys_row, "army_worth"));
}

#[test]
fn what_makes_no_sense_is_refused_before_anything_is_written() {
    let sandbox = Sandbox::new();
    sandbox.write("program.toml", "command = ['python3', 'bot.py']");
    for (options, cause) in [
        ("--objects Cript", "Crypt"),
        ("--only Necropolis", "choose Heaven or Inferno"),
        ("--rules classic", "for the battle alone"),
        ("--mode battle", "only the realm"),
        ("--pilot serch", "search"),
        ("--pilot program.toml", "name a built-in bot"),
        ("--pilot greedy:tactics.nodes=9", "has no effect"),
        ("--map ford", "drop --map"),
    ] {
        sandbox.run(&format!("balance objects {options} --out run")).fails(2, &[cause]);
    }
    sandbox.run("balance report --all-kinds --out run").fails(2, &["is for the realm"]);
    assert!(!sandbox.path("run").exists());
}

#[test]
fn the_realms_report_prices_other_kinds_than_a_castles_only_if_asked() {
    let sandbox = Sandbox::new();
    let races = |options: &str| {
        sandbox.run(&format!("balance report --mode realm --games 48 --out run --force {options}")).ok();
        let units = sandbox.csv("run/units.csv");
        ["Heaven", "Rampart", "Dungeon"].map(|race| units.iter().any(|row| row["race"] == race))
    };
    assert_eq!(races(""), [true, false, false]);
    assert_eq!(races("--only Rampart"), [true, true, false]);
    assert_eq!(races("--all-kinds"), [true; 3]);
}
