//! The first steps at the prompt: unfinished games, names and profiles.

use std::path::PathBuf;

use super::completion::Completions;
use super::console::Console;
use super::request::{Occupant, Request, same_name};
use super::sitting::Sitting;
use crate::battle::{Battle, Phase};
use crate::error::{Error, Result};
use crate::game::Side;
use crate::game::words::split_first;
use crate::record::header::Role;
use crate::record::log::Log;
use crate::record::profile::Profiles;
use crate::view::prose::{career_text, sentence};

const MOST_OFFERS: usize = 5;

enum Answer {
    Seated(Box<Occupant>),
    Resume(PathBuf),
    Leave,
}

/// Seats the players, or resumes a game that they pick. `None` means that they left.
pub(crate) fn open(request: &Request, console: &mut Console) -> Result<Option<Sitting>> {
    let mut bots = [request.bot(Side::One)?, request.bot(Side::Two)?];
    if bots.iter().all(Option::is_some) {
        return request.start_unasked().map(Some);
    }
    console.say(&format!(
        "Welcome to muster, with the {} rules. Ten steps lead to the battle; Quit leaves at any time.",
        request.rules.name()
    ))?;
    let mut lobby = Lobby { request, offers: offer(request, console)?, console };
    let asks_a_name = Side::BOTH.into_iter().any(|side| bots[side].is_none() && request.names[side].is_none());
    if !asks_a_name && let Some(path) = lobby.ask_to_resume()? {
        return request.resume(&path).map(Some);
    }
    let mut seated: Vec<Occupant> = Vec::new();
    for side in Side::BOTH {
        let rival = seated.first().or(bots[side.other()].as_ref()).map(|rival| rival.player.name.clone());
        let answer = match (bots[side].take(), &request.names[side]) {
            (Some(bot), _) => Answer::Seated(bot.into()),
            (None, Some(name)) => Answer::Seated(request.person(side, Some(name))?.into()),
            (None, None) => lobby.ask_name(side, rival.or(request.names[side.other()].clone()).as_deref())?,
        };
        match answer {
            Answer::Seated(occupant) => {
                lobby.console.say(&introduction(request, side, &occupant))?;
                seated.push(*occupant);
            }
            Answer::Resume(path) => return request.resume(&path).map(Some),
            Answer::Leave => return Ok(None),
        }
    }
    seated.try_into().ok().map(|occupants| request.start(occupants)).transpose()
}

/// Lists the unfinished games, and returns their logs.
fn offer(request: &Request, console: &Console) -> Result<Vec<PathBuf>> {
    let mut offers = Vec::new();
    for (path, log) in request.unfinished().into_iter().take(MOST_OFFERS) {
        match log {
            Ok(log) => {
                let number = offers.len() + 1;
                let command = if number == 1 { "Resume".into() } else { format!("Resume {number}") };
                let how = if console.is_terminal() || request.names == [None, None] {
                    format!("Type {command}")
                } else {
                    "Add --resume".into()
                };
                console.say(&format!("Unfinished: {}. {how} to go on with it.", progress(&log)))?;
                offers.push(path);
            }
            Err(error) => console.say(&format!("An unfinished game cannot be opened: {error}"))?,
        }
    }
    Ok(offers)
}

fn progress(log: &Log<Battle>) -> String {
    let (game, [first, second]) = (log.replay().game, log.header.names());
    let stage = match game.phase() {
        Phase::Battle => format!("in round {}", game.round()),
        Phase::LevelUp | Phase::Over => "after the battle".into(),
        _ => "before the battle".into(),
    };
    format!("{first} v {second}, {stage}")
}

fn introduction(request: &Request, side: Side, occupant: &Occupant) -> String {
    let (step, player) = (2 * side.number(), &occupant.player);
    let (name, career) = (&player.name, career_text(&player.career));
    match (&player.role, &occupant.entrant) {
        (_, Some(bot)) => {
            format!("Steps {} and {step} of 10. Player {side} is the bot {name}. {}", step - 1, bot.about)
        }
        (Role::Profile, _) if matches!(Profiles(&request.saves).find(name), Ok(Some(_))) => {
            format!("Step {step} of 10. Welcome back, {name}: {career}.")
        }
        (Role::Profile, _) => format!("Step {step} of 10. {name} gets a new profile: {career}."),
        _ => format!("Step {step} of 10. {name} plays without a profile, and may Undo."),
    }
}

struct Lobby<'a> {
    request: &'a Request,
    console: &'a mut Console,
    offers: Vec<PathBuf>,
}

impl Lobby<'_> {
    /// The game that an answer asks to resume, if it does.
    fn resumed_by(&self, answer: &str) -> Option<Result<PathBuf>> {
        let (word, number) = split_first(answer);
        let agrees = !self.offers.is_empty() && ["y", "yes"].iter().any(|yes| answer.eq_ignore_ascii_case(yes));
        let number = if number.trim().is_empty() { 1 } else { number.trim().parse().ok()? };
        (word.eq_ignore_ascii_case("Resume") || agrees).then(|| {
            let offer = self.offers.iter().zip(1..).find(|&(_, offered)| offered == number);
            offer.map(|(path, _)| path.clone()).ok_or(Error::Input("there is no such unfinished game".into()))
        })
    }

    /// A script on a pipe is not asked, since it could not know that the question is coming.
    fn ask_to_resume(&mut self) -> Result<Option<PathBuf>> {
        if self.offers.is_empty() || !self.console.is_terminal() {
            return Ok(None);
        }
        let answer = self.console.ask("Resume, or Enter for a new game> ", Completions::of_words(["Resume".into()]))?;
        answer.and_then(|answer| self.resumed_by(answer.trim())).transpose()
    }

    fn ask_name(&mut self, side: Side, rival: Option<&str>) -> Result<Answer> {
        let step = 2 * side.number() - 1;
        self.console.say(&format!("Step {step} of 10. Player {side}, type your name to keep your gold and level, or just Enter to play as a guest."))?;
        loop {
            let known = Profiles(&self.request.saves)
                .all()
                .unwrap_or_default()
                .into_iter()
                .flatten()
                .map(|profile| profile.name);
            let words = known.chain(self.offers.first().map(|_| "Resume".into()));
            let Some(line) = self.console.ask("Name> ", Completions::of_words(words))? else {
                return Ok(Answer::Leave);
            };
            let answer = match line.trim() {
                word if word.eq_ignore_ascii_case("Quit") => Ok(Answer::Leave),
                word if word.eq_ignore_ascii_case("Help") || word.starts_with('#') => {
                    Err(Error::Input("type a name, or nothing".into()))
                }
                word if !self.offers.is_empty() && ["n", "no"].iter().any(|no| word.eq_ignore_ascii_case(no)) => {
                    Err(Error::Input("then type your name, for a new game".into()))
                }
                name => match self.resumed_by(name) {
                    Some(path) => path.map(Answer::Resume),
                    None => self.request.person(side, Some(name).filter(|name| !name.is_empty())).and_then(|person| {
                        rival.map_or(Ok(()), |rival| same_name(&person.player.name, rival))?;
                        Ok(Answer::Seated(person.into()))
                    }),
                },
            };
            match answer {
                Ok(answer) => return Ok(answer),
                Err(error) => self.console.say(&sentence(&error.to_string()))?,
            }
        }
    }
}
