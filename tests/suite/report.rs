//! A run's `report.html`.

use crate::support::{Sandbox, assert_holds};

const RUN: &str = "tournament --seed 5 --rules reference.toml --out run";

fn report(sandbox: &Sandbox, options: &str) -> String {
    sandbox.run(&format!("{RUN} {options}")).ok();
    sandbox.read("run/report.html")
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> Vec<&'a str> {
    text.split(start).skip(1).map(|rest| rest.split_once(end).unwrap().0).collect()
}

fn section<'a>(page: &'a str, id: &str) -> &'a str {
    between(page, &format!("id=\"{id}\""), "</section>")[0]
}

/// The texts of each row of a table.
fn rows(markup: &str) -> Vec<Vec<&str>> {
    let texts = |row| str::split(row, '<').filter_map(|part| Some(part.split_once('>')?.1));
    between(markup, "<tr>", "</tr>").into_iter().map(|row| texts(row).filter(|t| !t.is_empty()).collect()).collect()
}

fn number(text: &str) -> f64 {
    text.trim_end_matches('%').parse().unwrap()
}

#[test]
fn the_figures_are_those_of_the_csv_files() {
    let sandbox = Sandbox::new();
    let page = report(&sandbox, "--bots greedy,random,greedy --games 20");
    assert_holds(&page, &["<h1>3 bots, 60 games"]);
    let (shown, standings) = (rows(section(&page, "ratings")), sandbox.csv("run/standings.csv"));
    assert_eq!(shown.len(), 1 + standings.len());
    for (row, bot) in shown[1..].iter().zip(&standings) {
        assert_eq!(row[1], bot["bot"]);
        assert_eq!(row[5..], ["games", "wins", "draws", "losses"].map(|column| &bot[column]));
        let (low, high) = row[3].split_once(" to ").unwrap();
        for (figure, column) in [(row[2], "elo"), (low, "elo_low"), (high, "elo_high")] {
            assert!((number(figure) - number(&bot[column])).abs() <= 0.501, "{row:?}");
        }
        assert!((number(row[4]) - 100.0 * number(&bot["score"])).abs() <= 0.051, "{row:?}");
    }
    for pair in sandbox.csv("run/pairs.csv") {
        let [bot, other, wins, draws, losses] = ["bot", "opponent", "wins", "draws", "losses"].map(|key| &pair[key]);
        let score = 100.0 * number(&pair["score"]);
        let cell = format!("{bot} against {other}: {score:.1}%, {wins}-{draws}-{losses}<");
        let mirrored = format!("{other} against {bot}: {:.1}%, {losses}-{draws}-{wins}<", 100.0 - score);
        assert_holds(section(&page, "crosstable"), &[&cell, &mirrored]);
    }
    let games = sandbox.csv("run/games.csv");
    let mut binned = 0;
    for tooltip in between(section(&page, "lengths"), "<title>", "</title>") {
        let figures: Vec<f64> = tooltip.split(' ').filter_map(|word| word.parse().ok()).collect();
        let (count, bounds) = figures.split_last().unwrap();
        let bin = bounds[0]..=bounds[bounds.len() - 1];
        let within = games.iter().filter(|game| bin.contains(&number(&game["rounds"]))).count();
        assert_eq!(*count, within as f64, "{tooltip}");
        binned += within;
    }
    assert_eq!(binned, games.len());
    let endings = rows(section(&page, "endings"));
    let routs = games.iter().filter(|game| game["reason"] == "annihilation" && game["winner"] != "draw").count();
    assert!(endings.iter().any(|row| row[..2] == ["Won by annihilation", &routs.to_string()]), "{endings:?}");
    assert_eq!(endings.iter().map(|row| number(row[1])).sum::<f64>(), 60.0);
}

#[test]
fn hostile_names_stay_text() {
    let sandbox = Sandbox::new();
    for (file, name) in [("a", "</script><img src=x>"), ("b", "=cmd()"), ("c", "騎士\" onclick=\"x")] {
        sandbox.write(&format!("{file}.toml"), format!("extends = 'greedy'\nname = '{name}'\n"));
    }
    let page = report(&sandbox, "--bots a.toml,b.toml,c.toml --games 4");
    assert_holds(&page, &["&lt;/script&gt;&lt;img src=x&gt;", "<bdi>=cmd()</bdi>", "騎士&quot; onclick", "<button"]);
    assert!(!page.contains("<img") && !page.contains("騎士\" onclick"));
}

#[test]
fn without_logs_the_notable_games_are_only_listed() {
    let sandbox = Sandbox::new();
    let page = report(&sandbox, "--bots greedy,random --games 10 --logs none");
    assert!(!page.contains("<script") && !page.contains("<button"));
    assert_holds(section(&page, "notable"), &["the run kept no logs"]);
    let (items, games) = (between(section(&page, "notable"), "<li>", "</li>"), sandbox.csv("run/games.csv"));
    assert!(!items.is_empty());
    for item in items {
        let game = &games[number(between(item, "Game ", " ")[0]) as usize];
        assert_holds(item, &[&game["seed"], &game["player1"], &game["player2"]]);
    }
}

#[test]
fn a_large_gauntlet_is_cut_but_keeps_its_challenger() {
    let bots = format!("random:gold=100{}", ",greedy".repeat(110));
    let page = report(&Sandbox::new(), &format!("--bots {bots} --gauntlet --games 2 --logs none"));
    assert_holds(section(&page, "ratings"), &["the challenger and the best 99 of 111 bots"]);
    assert_holds(section(&page, "crosstable"), &["the challenger and the best 19 of 111 bots"]);
    assert_eq!(section(&page, "crosstable").matches("<rect").count(), 2 * 19);
    assert!(page.len() < 100_000, "{}", page.len());
}
