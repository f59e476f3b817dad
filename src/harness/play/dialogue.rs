//! The prompt: screens out, commands in.

use std::path::Path;

use super::completion::Completions;
use super::console::Console;
use super::playable::ScreenRequest;
use super::{DEFAULT_SAVES, Playable, Session};
use crate::core::error::Result;
use crate::core::game::Side;
use crate::core::game::words::{Words, is_blank, split_first, uncommented};
use crate::core::input::names::nearest;
use crate::core::input::text::quoted;
use crate::core::interrupt;
use crate::core::output::{note, print, shell_word};
use crate::core::prose::{paragraph, sentence};
use crate::harness::bots::Seat;
use crate::harness::bots::external::ProcessOptions;
use crate::harness::bots::file::BotReader;

pub(crate) enum Reply {
    /// The game has changed, or the player wants to see it again.
    Redraw,
    Say(String),
    Text(String),
    Screen(String),
    Quit,
}

/// Plays until the game is over or the person leaves.
pub(crate) fn play<G: Playable>(session: Session<G>, console: Console, bots: BotReader<G>) -> Result<()> {
    let shown = session.log_path().map(shell_word);
    let saves = if session.saves == Path::new(DEFAULT_SAVES) {
        String::new()
    } else {
        format!(" --saves {}", shell_word(&session.saves))
    };
    let farewell =
        shown.as_ref().map(|path| format!("The game is saved. Go on with:\n  muster play --resume {path}{saves}"));
    interrupt::set_exit_message(farewell.clone().unwrap_or_default());
    let mut dialogue = Dialogue { session, console, bots, remark: None, first_screen: true };
    if dialogue.run()? {
        dialogue.close(shown.as_deref())
    } else {
        farewell.map_or(Ok(()), |farewell| print(&format!("{farewell}\n")))
    }
}

struct Dialogue<G: Playable> {
    session: Session<G>,
    console: Console,
    /// For the bot that gives hints.
    bots: BotReader<G>,
    /// Something to add to the next screen's news.
    remark: Option<String>,
    first_screen: bool,
}

impl<G: Playable> Dialogue<G> {
    /// Returns whether the game came to its end.
    fn run(&mut self) -> Result<bool> {
        loop {
            while self.session.let_bot_move()? {}
            let Some(side) = self.session.game().to_move() else { return Ok(true) };
            if self.session.game().has_secrets() && self.session.last_person().is_some_and(|last| last != side) {
                self.console.forget_history();
                if G::PROMPT.blanks_between_turns && !self.hand_over(side)? {
                    return Ok(false);
                }
            }
            self.draw(side)?;
            loop {
                let completions = G::completions(&self.session, side);
                let prompt = format!("{}> ", self.session.header.names()[side]);
                let Some(line) = self.console.ask(&prompt, completions)? else { return Ok(false) };
                match self.reply(side, &line)? {
                    Reply::Redraw => break,
                    Reply::Say(text) => self.console.say(&text)?,
                    Reply::Text(text) => print(&text)?,
                    Reply::Screen(screen) => self.console.show(&screen)?,
                    Reply::Quit => return Ok(false),
                }
            }
        }
    }

    /// Keeps the next screen back until its player sits down. Returns whether to go on.
    fn hand_over(&mut self, side: Side) -> Result<bool> {
        if !self.console.is_terminal() || self.session.game().in_setup() {
            return Ok(true);
        }
        self.console.show(&paragraph(&format!("It is {}'s turn.", self.session.header.names()[side])))?;
        let answer = self.console.ask("Press Enter when only they are looking> ", Completions::default())?;
        Ok(answer.is_some_and(|answer| !answer.trim().eq_ignore_ascii_case("Quit")))
    }

    fn draw(&mut self, side: Side) -> Result<()> {
        let occasion = ScreenRequest { side, remark: self.remark.take(), max_lines: self.console.room() };
        let screen = G::player_screen(&self.session, occasion);
        // The first screen of a new game goes under the greetings, and does not wipe them.
        if std::mem::take(&mut self.first_screen) && self.session.game().is_at_first_step() {
            return print(&format!("\n{screen}"));
        }
        self.console.show(&screen)
    }

    fn close(&self, log: Option<&str>) -> Result<()> {
        let (session, mut closing) = (&self.session, Vec::new());
        closing.extend(log.map(|path| format!("Watch it again with: muster replay {path}\n")));
        self.console.show(&G::final_screen(session, self.console.room().saturating_sub(closing.len())))?;
        if let Some(output) = session.error_output() {
            note(&format!("The bot's last error output:\n{output}"));
        }
        print(&closing.concat())
    }

    fn reply(&mut self, side: Side, line: &str) -> Result<Reply> {
        if is_blank(line) {
            return Ok(if self.console.is_terminal() { Reply::Redraw } else { Reply::Text(String::new()) });
        }
        let ((word, rest), asked) = (split_first(line), Words::begin(uncommented(line), G::PROMPT.prompt_verbs));
        // A verb of the game may show a screen when it stands alone.
        let is_for_game =
            !is_blank(rest) && G::PROMPT.game_verbs.iter().any(|verb| verb.word.eq_ignore_ascii_case(word));
        let reply = match (self.read_command(line), asked) {
            (Ok(command), _) if !self.confirm(side, command)? => Ok(Reply::Say("Nothing was done.".into())),
            (Ok(command), _) => self.submit(G::fill_in_command(&self.session, side, command))?,
            (Err(_), Ok(words)) if !is_for_game => self.serve(side, words, rest)?,
            (Err(cause), _) => Err(cause),
        };
        Ok(reply.unwrap_or_else(|cause| Reply::Say(sentence(&cause))))
    }

    /// Shows what a command would do, where the game has that to tell. Only a terminal is asked whether to go ahead.
    fn confirm(&mut self, side: Side, command: G::Command) -> Result<bool> {
        let Some(proposal) = self.session.game().confirmation_text(side, command) else { return Ok(true) };
        self.console.show(&proposal)?;
        if !self.console.is_terminal() {
            return Ok(true);
        }
        let answers = Completions::of_words(["Yes", "No"].map(String::from));
        let answer = self.console.ask("Go ahead? Enter for yes, or No> ", answers)?;
        Ok(answer.is_some_and(|answer| "yes".starts_with(&answer.trim().to_lowercase())))
    }

    fn submit(&mut self, command: G::Command) -> Result<Result<Reply, String>> {
        Ok(self.session.submit(command)?.map(|()| Reply::Redraw).map_err(|refusal| refusal.to_string()))
    }

    /// Reads a game command. Where only one verb makes sense, the name alone will do.
    fn read_command(&self, line: &str) -> Result<G::Command, String> {
        let (game, (word, _)) = (self.session.game(), split_first(line));
        let verbs = || G::PROMPT.game_verbs.iter().chain(G::PROMPT.prompt_verbs).map(|verb| verb.word);
        let error = match game.parse(line) {
            Ok(command) => return Ok(command),
            Err(error) if verbs().any(|verb| verb.eq_ignore_ascii_case(word)) => return Err(error.to_string()),
            Err(_) => match game.implied_verb(line).map(|verb| game.parse(&format!("{verb} {line}"))) {
                Some(Ok(command)) => return Ok(command),
                Some(Err(error)) => Some(error.to_string()),
                None => None,
            },
        };
        let advice =
            nearest(word, verbs()).map_or("Help lists the commands".into(), |verb| format!("did you mean {verb}?"));
        Err(error.unwrap_or_else(|| format!("there is no command {}; {advice}", quoted(word))))
    }

    /// Carries out one of the prompt's own commands. The inner error is for the player.
    fn serve(&mut self, side: Side, mut words: Words<'_>, rest: &str) -> Result<Result<Reply, String>> {
        Ok(match words.verb() {
            "Hint" => Ok(Reply::Text(self.hint(side)?)),
            "Last" => Ok(Reply::Say(G::news(&self.session, side).join("\n"))),
            "Undo" => self.session.undo()?.map_err(String::from).map(|undone| {
                self.remark = Some(format!("Took back: {undone}."));
                Reply::Redraw
            }),
            "Quit" => Ok(Reply::Quit),
            _ => match G::expand_shorthand(&self.session, side, &mut words) {
                Some(Ok(command)) => self.submit(command)?,
                Some(Err(cause)) => Err(cause),
                None => G::answer_prompt_command(
                    &mut self.session,
                    ScreenRequest { side, remark: None, max_lines: self.console.room() },
                    words,
                    rest,
                ),
            },
        })
    }

    fn hint(&self, side: Side) -> Result<String> {
        let (header, game) = (&self.session.header, self.session.game());
        if let Some((adviser, command)) = game.builtin_hint() {
            return Ok(paragraph(&format!("{adviser} would play: {}", game.spell(command))));
        }
        let adviser = self.bots.load(G::PROMPT.default_bot, &header.ruleset.rules, ProcessOptions::default())?;
        Ok(match adviser.bot(Seat::new(header.seed, side, 0)).decide(game.view(side)) {
            Ok(command) => {
                paragraph(&format!("{} would play: {}", adviser.name, game.spell(command)))
                    + &game.confirmation_text(side, command).unwrap_or_default()
            }
            Err(_) => paragraph(&format!("{} has no advice.", adviser.name)),
        })
    }
}
