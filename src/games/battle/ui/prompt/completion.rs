//! The lines that Tab offers in a battle.

use crate::core::game::Game;
use crate::games::battle::engine::{Battle, Command, Phase};
use crate::harness::play::completion::{ANY_COUNT, Completions};

/// What the player to move could type, with the prompt's own `verbs`.
pub(crate) fn completions(battle: &Battle, verbs: &[&str]) -> Completions {
    let rules = battle.rules();
    let mut lines = Completions::default();
    let mut add = |parts: &[&str]| lines.add(parts);
    for verb in verbs {
        add(&[verb]);
    }
    // The legal commands leave out `Sell` and `Resign`.
    let mut commands = battle.legal_commands();
    match (battle.phase(), battle.to_move()) {
        (Phase::Buy, Some(side)) => {
            commands.extend(battle.player(side).army.iter().map(|stack| Command::Sell(1, stack.unit)))
        }
        (Phase::Battle, _) => commands.push(Command::Resign),
        _ => {}
    }
    for command in commands {
        let spelled = battle.spell(command);
        let (verb, rest) = spelled.split_once(' ').unwrap_or((&spelled, ""));
        let mut add_order = |parts: &[&str]| {
            add(&[&[verb], parts].concat());
            add(&[&["Preview", verb], parts].concat());
        };
        match command {
            Command::Move(from, to) => add_order(&[&from.to_string(), "To", &to.to_string()]),
            Command::Attack(from, at) => add_order(&[&from.to_string(), "At", &at.to_string()]),
            Command::Cast(spell, at) => add_order(&[&rules[spell].name, "At", &at.to_string()]),
            Command::Conjure(spell, from, at) => {
                add_order(&[&rules[spell].name, "From", &from.to_string(), "At", &at.to_string()]);
            }
            Command::CastTo(spell, from, at, to) => {
                let [from, at, to] = [from, Some(at), Some(to)].map(|cell| cell.map(|cell| cell.to_string()));
                let cells = [("From", &from), ("At", &at), ("To", &to)];
                let given = cells.into_iter().filter_map(|(word, cell)| Some([word, cell.as_deref()?]));
                add_order(&[&*rules[spell].name].into_iter().chain(given.flatten()).collect::<Vec<_>>());
            }
            Command::Buy(_, unit) | Command::Sell(_, unit) => add(&[verb, ANY_COUNT, &rules[unit].name]),
            Command::Done | Command::Wait | Command::Defend | Command::Pass | Command::Resign => add(&[verb]),
            Command::Upgrade(_) => add(&[verb, rest]),
            // For a race, a hero or an improvement, the name alone will do.
            _ => {
                add(&[verb, rest]);
                add(&[rest]);
            }
        }
    }
    for piece in battle.pieces() {
        add(&["Show", &piece.cell.to_string()]);
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::battle::engine::Rules;

    #[test]
    fn verbs_names_and_cells_complete_in_turn() {
        let mut battle = Battle::new(Rules::load("benches/reference.toml").unwrap().into(), 1);
        let mut complete = |commands: &str, typed: &str| {
            for line in commands.split_terminator(';') {
                battle.apply(battle.parse(line).unwrap(), &mut |_| {}).unwrap();
            }
            completions(&battle, &["Help"]).candidates(typed)
        };
        assert_eq!(complete("", "he"), (0, vec!["Heaven".into(), "Help".into()]));
        assert_eq!(complete("Race Inferno;Race Heaven", "buy 12 horned d"), (7, vec!["Horned Demon".into()]));
        assert_eq!(
            complete("Buy 1 Imp;Done;Buy 1 Angel;Done;Hero Mage;Hero Mage", "cast f"),
            (5, vec!["Fireball ".into()])
        );
        assert_eq!(complete("", "preview Cast Fireball at "), (25, vec!["11 2".into(), "11 7".into()]));
    }
}
