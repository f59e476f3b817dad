//! Random valid rulesets of the realm: the shipped one, with some of its numbers moved, as far as their limits.

use muster::game::Dice;
use toml::Value;

use super::Sandbox;

/// They multiply the length of a game, so they stay within what a soak can wait for.
const CAPS: [(&str, i64); 8] = [
    ("realm.max_days", 100),
    ("battle.max_rounds", 60),
    ("generator.width", 100),
    ("generator.height", 100),
    ("bounties.day_ticks", 120),
    ("adventurers.room", 40),
    ("folk.guards", 20),
    ("realm.commands_per_day", 1000),
];

/// Each number that `--set` can reach, by its path.
pub struct Figures(Vec<(String, i64)>);

fn collect(path: &str, value: &Value, figures: &mut Vec<(String, i64)>) {
    match value {
        Value::Integer(number) => figures.push((path[1..].into(), *number)),
        Value::Table(table) => table.iter().for_each(|(key, inner)| collect(&format!("{path}.{key}"), inner, figures)),
        Value::Array(entries) => {
            for (entry, name) in entries.iter().filter_map(|entry| Some((entry, entry.get("name")?.as_str()?))) {
                collect(&format!("{path}.{name}"), entry, figures);
            }
        }
        _ => {}
    }
}

/// The nearest number to the refused one that a message allows.
fn allowed(message: &str, refused: i64) -> Option<i64> {
    let (least, rest) = message.split_once(" number from ")?.1.split_once(" to ")?;
    Some(refused.clamp(least.parse().ok()?, rest.split(',').next()?.parse().ok()?))
}

impl Figures {
    pub fn shipped(sandbox: &Sandbox) -> Self {
        let mut figures = Vec::new();
        collect("", &Value::Table(sandbox.run("rules show realm").ok().out.parse().unwrap()), &mut figures);
        figures.retain(|(path, _)| path != "format");
        Self(figures)
    }

    fn draw(&self, dice: &mut Dice, is_extreme: bool) -> (String, i64) {
        // By section first, or nearly every draw would be a creature's.
        let section = |path: &str| path.split('.').next().unwrap_or_default().to_owned();
        let mut sections: Vec<String> = self.0.iter().map(|(path, _)| section(path)).collect();
        sections.dedup();
        let chosen = dice.pick(&sections).unwrap();
        let within: Vec<_> = self.0.iter().filter(|(path, _)| section(path) == *chosen).collect();
        let (path, usual) = *dice.pick(&within).unwrap();
        let number = match dice.roll(if is_extreme { 6 } else { 4 }) {
            0 => 0,
            1..4 => usual * i64::from(1 + dice.roll(30)) / 10,
            4 => i64::MIN,
            _ => i64::MAX,
        };
        (path.clone(), CAPS.iter().find(|cap| cap.0 == path).map_or(number, |cap| number.min(cap.1)))
    }

    /// Arguments for [`Sandbox::run`] that `rules check` accepts. Every other seed goes to the limits.
    pub fn warp(&self, sandbox: &Sandbox, seed: u64) -> String {
        let dice = &mut Dice::new(seed);
        let mut changes: Vec<_> =
            ["width", "height"].map(|key| (format!("generator.{key}"), 24 + i64::from(dice.roll(49)))).into();
        changes.extend((0..dice.roll(40)).map(|_| self.draw(dice, seed % 2 == 1)));
        let map = dice.pick(&["generated", "generated", "generated", "ford", "undermountain", "showcase"]).unwrap();
        loop {
            let sets = changes.iter().map(|(path, number)| format!(" --set {}={number}", path.replace(' ', "~")));
            let arguments = format!("--map {map}{}", sets.collect::<String>());
            let check = sandbox.run(&format!("rules check {arguments}"));
            if check.status == Some(0) {
                return arguments;
            }
            assert!(check.status == Some(2) && !changes.is_empty(), "seed {seed}: {arguments}\n{}", check.err);
            let before = changes.clone();
            changes.retain_mut(|(path, number)| {
                let Some(fault) = check.err.lines().find(|line| line.contains(&format!("--set {path}={number}:")))
                else {
                    return true;
                };
                allowed(fault, *number).filter(|near| near != number).map(|near| *number = near).is_some()
            });
            // The fault lies between two numbers, and is told of the other one.
            if changes == before {
                changes.pop();
            }
        }
    }
}
