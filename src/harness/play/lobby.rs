//! The first steps at the prompt: unfinished games, names and profiles.

use std::path::{Path, PathBuf};

use super::completion::Completions;
use super::console::Console;
use super::options::PlayOptions;
use super::seated_player::{SeatedPlayer, same_name};
use super::{Playable, Session};

use crate::core::error::{Error, Result};
use crate::core::game::words::split_first;
use crate::core::game::{Game, Side};
use crate::core::prose::sentence;

const MOST_OFFERS: usize = 5;

enum Answer<G: Game> {
    Seated(Box<SeatedPlayer<G>>),
    Resume(PathBuf),
    Leave,
}

/// How the lobby was left.
pub(crate) enum Exit<G: Playable> {
    Begin(Box<Session<G>>),
    /// The log may be of either game.
    Resume(PathBuf),
    Leave,
}

/// Seats the players, unless they pick one of the `unfinished` logs to go on with.
/// Those may be of any game, so `progress` says how far one has come.
pub(crate) fn open<G: Playable>(
    request: &PlayOptions<G>,
    unfinished: Vec<PathBuf>,
    progress: fn(&Path) -> Result<String>,
    console: &mut Console,
) -> Result<Exit<G>> {
    let mut bots = [request.bot(Side::One)?, request.bot(Side::Two)?];
    if bots.iter().all(Option::is_some) {
        return Ok(Exit::Begin(request.start_unasked()?.into()));
    }
    console.say(&G::welcome(&request.rules))?;
    let questions = Side::BOTH.map(|side| G::name_question(side).filter(|_| request.names[side].is_none()));
    let may_answer = console.is_terminal() || questions.iter().all(Option::is_some);
    let mut lobby = Lobby { request, offers: offer(unfinished, progress, may_answer, console)?, console };
    let asks_a_name = Side::BOTH.into_iter().any(|side| bots[side].is_none() && questions[side].is_some());
    if !asks_a_name && let Some(path) = lobby.ask_to_resume()? {
        return Ok(Exit::Resume(path));
    }
    let mut seated: Vec<SeatedPlayer<G>> = Vec::new();
    for side in Side::BOTH {
        let rival = seated.first().or(bots[side.other()].as_ref()).map(|rival| rival.player.name.clone());
        let answer = match (bots[side].take(), &questions[side]) {
            (Some(bot), _) => Answer::Seated(bot.into()),
            (None, None) => Answer::Seated(G::seat_person(request, side, request.names[side].as_deref())?.into()),
            (None, Some(question)) => {
                lobby.console.say(question)?;
                lobby.ask_name(side, rival.or(request.names[side.other()].clone()).as_deref())?
            }
        };
        match answer {
            Answer::Seated(occupant) => {
                lobby.console.say(&G::introduce_player(&request.saves, side, &occupant))?;
                seated.push(*occupant);
            }
            Answer::Resume(path) => return Ok(Exit::Resume(path)),
            Answer::Leave => return Ok(Exit::Leave),
        }
    }
    seated.try_into().map_or(Ok(Exit::Leave), |occupants| Ok(Exit::Begin(request.start(occupants)?.into())))
}

/// Lists the unfinished games, and returns the logs of those that can be resumed.
fn offer(
    unfinished: Vec<PathBuf>,
    progress: fn(&Path) -> Result<String>,
    may_answer: bool,
    console: &Console,
) -> Result<Vec<PathBuf>> {
    let mut offers = Vec::new();
    for path in unfinished.into_iter().take(MOST_OFFERS) {
        match progress(&path) {
            Ok(progress) => {
                let number = offers.len() + 1;
                let command = if number == 1 { "Resume".into() } else { format!("Resume {number}") };
                let how = if may_answer { format!("Type {command}") } else { "Add --resume".into() };
                console.say(&format!("Unfinished: {progress}. {how} to go on with it."))?;
                offers.push(path);
            }
            Err(error) => console.say(&format!("An unfinished game cannot be opened: {error}"))?,
        }
    }
    Ok(offers)
}

struct Lobby<'a, G: Game> {
    request: &'a PlayOptions<G>,
    console: &'a mut Console,
    offers: Vec<PathBuf>,
}

impl<G: Playable> Lobby<'_, G> {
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

    fn ask_name(&mut self, side: Side, rival: Option<&str>) -> Result<Answer<G>> {
        loop {
            let known = G::profile_names(&self.request.saves).into_iter();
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
                    None => G::seat_person(self.request, side, Some(name).filter(|name| !name.is_empty())).and_then(
                        |person| {
                            rival.map_or(Ok(()), |rival| same_name(&person.player.name, rival))?;
                            Ok(Answer::Seated(person.into()))
                        },
                    ),
                },
            };
            match answer {
                Ok(answer) => return Ok(answer),
                Err(error) => self.console.say(&sentence(&error.to_string()))?,
            }
        }
    }
}
