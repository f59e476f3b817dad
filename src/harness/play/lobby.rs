//! The first steps at the prompt: unfinished games, names and profiles.

use std::path::{Path, PathBuf};

use super::completion::Completions;
use super::console::Console;
use super::options::PlayOptions;
use super::seated_player::{SeatedPlayer, check_different_names};
use super::{Playable, Session};
use crate::core::error::{Error, Result};
use crate::core::game::words::split_first;
use crate::core::game::{Game, Side};
use crate::core::prose::{listed, sentence};

/// The unfinished games that are listed.
const MOST_OFFERS: usize = 5;

/// What came of filling one seat.
enum SeatAnswer<G: Game> {
    Seated(Box<SeatedPlayer<G>>),
    Resume(PathBuf),
    Leave,
}

/// What to do after the lobby.
pub(crate) enum LobbyChoice<G: Playable> {
    Begin(Box<Session<G>>),
    /// The log may be of any game.
    Resume(PathBuf),
    Leave,
}

/// Says who plays the game of a log, and how far they have come.
type DescribeLog = fn(&Path) -> Result<String>;

/// Seats the players, unless they pick one of the `unfinished` logs to go on with. Those may be of any game.
pub(crate) fn open<G: Playable>(
    options: &PlayOptions<G>,
    unfinished: Vec<PathBuf>,
    describe_log: DescribeLog,
    console: &mut Console,
) -> Result<LobbyChoice<G>> {
    let bots = [options.bot(Side::One)?, options.bot(Side::Two)?];
    if bots.iter().all(Option::is_some) {
        return Ok(LobbyChoice::Begin(options.start_without_lobby()?.into()));
    }
    console.say(&G::welcome(&options.rules))?;
    if options.seats[Side::Two].is_none() && bots[Side::Two].is_some() {
        let gentler = listed(G::PROMPT.gentler_bots, "or");
        console.say(&format!("You meet {}; --p2 {gentler} is gentler.", G::PROMPT.default_bot))?;
    }
    let mut lobby = Lobby { options, console, offers: Vec::new() };
    lobby.offer(unfinished, describe_log)?;
    // Whoever is asked for a name can answer with Resume there.
    let asks_a_name = Side::BOTH.into_iter().any(|side| bots[side].is_none() && lobby.name_question(side).is_some());
    if !asks_a_name && let Some(path) = lobby.ask_to_resume()? {
        return Ok(LobbyChoice::Resume(path));
    }
    lobby.seat_players(bots)
}

struct Lobby<'a, G: Game> {
    options: &'a PlayOptions<G>,
    console: &'a mut Console,
    /// The logs that can be resumed, in the order that they were listed.
    offers: Vec<PathBuf>,
}

impl<G: Playable> Lobby<'_, G> {
    /// How to ask for a seat's name, if the game asks and the options do not give it.
    fn name_question(&self, side: Side) -> Option<String> {
        if self.options.names[side].is_some() { None } else { G::name_question(&self.options.rules, side) }
    }

    /// Lists the unfinished games.
    fn offer(&mut self, unfinished: Vec<PathBuf>, describe_log: DescribeLog) -> Result<()> {
        let can_answer =
            self.console.is_terminal() || Side::BOTH.iter().all(|&side| self.name_question(side).is_some());
        for path in unfinished.into_iter().take(MOST_OFFERS) {
            match describe_log(&path) {
                Ok(progress) => {
                    self.offers.push(path);
                    let how = match self.offers.len() {
                        _ if !can_answer => "Add --resume".into(),
                        1 => "Type Resume".into(),
                        number => format!("Type Resume {number}"),
                    };
                    self.console.say(&format!("Unfinished: {progress}. {how} to go on with it."))?;
                }
                Err(error) => self.console.say(&format!("An unfinished game cannot be opened: {error}"))?,
            }
        }
        Ok(())
    }

    /// The log that an answer asks to resume, if it is such an answer.
    fn offer_chosen_by(&self, answer: &str) -> Result<Option<PathBuf>> {
        let (word, rest) = split_first(answer);
        let agrees = !self.offers.is_empty() && is_any_of(answer, &["y", "yes"]);
        if !agrees && !word.eq_ignore_ascii_case("Resume") {
            return Ok(None);
        }
        let number: i32 = match rest.trim() {
            "" => 1,
            digits if let Ok(number) = digits.parse() => number,
            _ => return Ok(None),
        };
        match (1..).zip(&self.offers).find(|&(offered, _)| offered == number) {
            Some((_, path)) => Ok(Some(path.clone())),
            None => Err(Error::Input("there is no such unfinished game".into())),
        }
    }

    /// A script on a pipe is not asked, since it could not know that the question is coming.
    fn ask_to_resume(&mut self) -> Result<Option<PathBuf>> {
        if self.offers.is_empty() || !self.console.is_terminal() {
            return Ok(None);
        }
        match self.console.ask("Resume, or Enter for a new game> ", Completions::of_words(["Resume".into()]))? {
            Some(answer) => self.offer_chosen_by(answer.trim()),
            None => Ok(None),
        }
    }

    /// Introduces each of the `bots`, and fills each other seat with a person.
    fn seat_players(&mut self, mut bots: [Option<SeatedPlayer<G>>; 2]) -> Result<LobbyChoice<G>> {
        let mut seated: Vec<SeatedPlayer<G>> = Vec::new();
        for side in Side::BOTH {
            let answer = match bots[side].take() {
                Some(bot) => SeatAnswer::Seated(bot.into()),
                None => {
                    let rival = seated.first().or(bots[side.other()].as_ref());
                    let rival_name =
                        rival.map(|rival| &rival.player.name).or(self.options.names[side.other()].as_ref());
                    self.seat_person(side, rival_name.map(String::as_str))?
                }
            };
            match answer {
                SeatAnswer::Seated(player) => {
                    self.console.say(&G::introduce_player(self.options, side, &player))?;
                    seated.push(*player);
                }
                SeatAnswer::Resume(path) => return Ok(LobbyChoice::Resume(path)),
                SeatAnswer::Leave => return Ok(LobbyChoice::Leave),
            }
        }
        let Ok(both) = seated.try_into() else { unreachable!("each side has been seated") };
        Ok(LobbyChoice::Begin(self.options.start(both)?.into()))
    }

    /// Asks for a name until one will do, in a game that asks.
    fn seat_person(&mut self, side: Side, rival_name: Option<&str>) -> Result<SeatAnswer<G>> {
        let Some(question) = self.name_question(side) else {
            let person = G::seat_person(self.options, side, self.options.names[side].as_deref())?;
            return Ok(SeatAnswer::Seated(person.into()));
        };
        self.console.say(&question)?;
        while let Some(line) = self.console.ask("Name> ", self.name_completions())? {
            match self.read_name(line.trim(), side, rival_name) {
                Ok(answer) => return Ok(answer),
                Err(error) => self.console.say(&sentence(&error.to_string()))?,
            }
        }
        Ok(SeatAnswer::Leave)
    }

    fn name_completions(&self) -> Completions {
        let mut words = G::profile_names(&self.options.saves);
        if !self.offers.is_empty() {
            words.push("Resume".into());
        }
        Completions::of_words(words)
    }

    /// Reads an answer to the question for a name. An error is for the person, who is asked again.
    fn read_name(&self, answer: &str, side: Side, rival_name: Option<&str>) -> Result<SeatAnswer<G>> {
        if answer.eq_ignore_ascii_case("Quit") {
            return Ok(SeatAnswer::Leave);
        }
        if answer.eq_ignore_ascii_case("Help") || answer.starts_with('#') {
            return Err(Error::Input("type a name, or nothing".into()));
        }
        if !self.offers.is_empty() && is_any_of(answer, &["n", "no"]) {
            return Err(Error::Input("then type your name, for a new game".into()));
        }
        if let Some(path) = self.offer_chosen_by(answer)? {
            return Ok(SeatAnswer::Resume(path));
        }
        let name = if answer.is_empty() { None } else { Some(answer) };
        let person = G::seat_person(self.options, side, name)?;
        if let Some(rival_name) = rival_name {
            check_different_names(&person.player.name, rival_name)?;
        }
        Ok(SeatAnswer::Seated(person.into()))
    }
}

fn is_any_of(answer: &str, words: &[&str]) -> bool {
    words.iter().any(|word| answer.eq_ignore_ascii_case(word))
}
