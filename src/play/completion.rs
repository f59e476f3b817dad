//! Tab completion, from the lines that would make sense now.

use std::collections::BTreeSet;

use rustyline::completion::{Completer, Pair};
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::validate::Validator;
use rustyline::{Context, Helper};

use crate::battle::{Battle, Command, Phase};
use crate::game::Game;

/// Whole lines, each split into the parts that complete one at a time: a word, a name or a cell.
#[derive(Default)]
pub(super) struct Completions(Vec<Vec<String>>);

/// A part that stands for any number that has been typed.
const ANY_COUNT: &str = "";

impl Completions {
    pub(super) fn of_words(words: impl IntoIterator<Item = String>) -> Self {
        Self(words.into_iter().map(|word| vec![word]).collect())
    }

    /// What the player to move could type, with the prompt's own `verbs`.
    pub(super) fn in_game(battle: &Battle, verbs: &[&str]) -> Self {
        let rules = battle.rules();
        let mut lines: Vec<Vec<String>> = Vec::new();
        let mut add = |parts: &[&str]| lines.push(parts.iter().map(|&part| part.into()).collect());
        verbs.iter().for_each(|verb| add(&[verb]));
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
            let mut add_order = |subject: &str, joint: &str, target: String| {
                add(&[verb, subject, joint, &target]);
                add(&["Preview", verb, subject, joint, &target]);
            };
            match command {
                Command::Move(from, to) => add_order(&from.to_string(), "To", to.to_string()),
                Command::Attack(from, at) => add_order(&from.to_string(), "At", at.to_string()),
                Command::Cast(spell, at) => add_order(&rules[spell].name, "At", at.to_string()),
                Command::Buy(_, unit) | Command::Sell(_, unit) => add(&[verb, ANY_COUNT, &rules[unit].name]),
                Command::Done | Command::Pass | Command::Resign => add(&[verb]),
                Command::Upgrade(_) => add(&[verb, rest]),
                _ => {
                    add(&[verb, rest]);
                    add(&[rest]);
                }
            }
        }
        battle.pieces().for_each(|piece| add(&["Show", &piece.cell.to_string()]));
        Self(lines)
    }

    /// Where the part being typed starts, and what it could become.
    fn candidates(&self, typed: &str) -> (usize, Vec<String>) {
        let found: BTreeSet<(usize, String)> = self.0.iter().filter_map(|parts| next_part(parts, typed)).collect();
        let start = found.last().map_or(0, |&(start, _)| start);
        (start, found.into_iter().filter(|&(at, _)| at == start).map(|(_, part)| part).collect())
    }
}

/// The part of a line that `typed` has reached, if it follows that line, with a blank if more is to come.
fn next_part(parts: &[String], typed: &str) -> Option<(usize, String)> {
    let mut rest = typed.trim_start();
    for (index, part) in parts.iter().enumerate() {
        let length = if part == ANY_COUNT {
            rest.find(|c: char| !c.is_ascii_digit()).filter(|&end| end > 0)?
        } else {
            part.len()
        };
        let matches = |start: &str| part == ANY_COUNT || start.to_lowercase() == part.to_lowercase();
        match rest.split_at_checked(length) {
            Some((start, after)) if matches(start) && after.starts_with(' ') => rest = after.trim_start(),
            _ if part.to_lowercase().starts_with(&rest.to_lowercase()) => {
                let blank = if index + 1 < parts.len() { " " } else { "" };
                return Some((typed.len() - rest.len(), format!("{part}{blank}")));
            }
            _ => return None,
        }
    }
    None
}

impl Completer for Completions {
    type Candidate = Pair;

    fn complete(&self, line: &str, cursor: usize, _: &Context<'_>) -> rustyline::Result<(usize, Vec<Pair>)> {
        let (start, parts) = self.candidates(&line[..cursor]);
        Ok((start, parts.into_iter().map(|part| Pair { display: part.trim().into(), replacement: part }).collect()))
    }
}

impl Hinter for Completions {
    type Hint = String;
}

impl Highlighter for Completions {}
impl Validator for Completions {}
impl Helper for Completions {}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battle::Rules;

    #[test]
    fn verbs_names_and_cells_complete_in_turn() {
        let mut battle = Battle::new(Rules::load("classic").unwrap().into(), 1);
        let mut complete = |commands: &str, typed: &str| {
            commands
                .split_terminator(';')
                .for_each(|line| battle.apply(battle.parse(line).unwrap(), &mut |_| {}).unwrap());
            Completions::in_game(&battle, &["Help"]).candidates(typed)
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
