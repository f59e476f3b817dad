//! The prompt: screens out, commands in.

use std::ops::ControlFlow;
use std::path::Path;

use super::completion::Completions;
use super::console::Console;
use super::playable::ScreenRequest;
use super::{DEFAULT_SAVES, Playable, Session};
use crate::core::error::Result;
use crate::core::game::Side;
use crate::core::game::words::{Verb, Words, is_blank, split_first, uncommented};
use crate::core::input::names::nearest;
use crate::core::input::text::quoted;
use crate::core::output::{note, print, shell_word};
use crate::core::process::interrupt;
use crate::core::prose::{paragraph, sentence};
use crate::harness::bots::Seat;
use crate::harness::bots::external::ProcessOptions;
use crate::harness::bots::file::BotReader;

/// The prompt's commands that are the same in every game.
const SHARED_VERBS: &[Verb] = &[
    Verb { word: "Hint", example: "Hint" },
    Verb { word: "Last", example: "Last" },
    Verb { word: "Undo", example: "Undo" },
    Verb { word: "Quit", example: "Quit" },
];

/// What the prompt does in answer to a line.
pub(crate) enum Reply {
    /// The game has changed, or the player wants to see it again.
    Redraw,
    /// Sentences, to be wrapped.
    Say(String),
    /// Text that is laid out already.
    Text(String),
    /// A screen in place of the last one.
    Screen(String),
    Quit,
}

/// A reply, or why the line was refused, which the player is told.
type ReplyOrRefusal = Result<Reply, String>;

/// Plays until the game is over or the person leaves.
pub(crate) fn play<G: Playable>(session: Session<G>, console: Console, bots: BotReader<G>) -> Result<()> {
    let farewell = how_to_resume(&session);
    interrupt::set_exit_message(farewell.clone().unwrap_or_default());
    let mut dialogue = Dialogue { session, console, bots, remark: None, is_first_screen: true };
    match dialogue.run()? {
        DialogueEnd::GameOver => dialogue.show_result()?,
        DialogueEnd::PersonLeft => {
            if let Some(farewell) = farewell {
                print(&format!("{farewell}\n"))?;
            }
        }
    }
    Ok(())
}

/// `None` for a game that has no log.
fn how_to_resume<G: Playable>(session: &Session<G>) -> Option<String> {
    let mut command = format!("muster play --resume {}", shell_word(session.log_path()?));
    if session.saves != Path::new(DEFAULT_SAVES) {
        command += &format!(" --saves {}", shell_word(&session.saves));
    }
    Some(format!("The game is saved. Go on with:\n  {command}"))
}

enum DialogueEnd {
    GameOver,
    PersonLeft,
}

struct Dialogue<G: Playable> {
    session: Session<G>,
    console: Console,
    /// For the bot that gives hints.
    bots: BotReader<G>,
    /// Something to add to the next screen's news.
    remark: Option<String>,
    is_first_screen: bool,
}

impl<G: Playable> Dialogue<G> {
    fn run(&mut self) -> Result<DialogueEnd> {
        while let Some(side) = self.session.game().to_move() {
            if self.session.let_bot_move()? {
                continue;
            }
            if self.hide_secrets_from(side)?.is_break() {
                return Ok(DialogueEnd::PersonLeft);
            }
            self.draw(side)?;
            if self.answer_until_redraw(side)?.is_break() {
                return Ok(DialogueEnd::PersonLeft);
            }
        }
        Ok(DialogueEnd::GameOver)
    }

    /// Reads and answers lines until the screen must be drawn again. Breaks if the person leaves.
    fn answer_until_redraw(&mut self, side: Side) -> Result<ControlFlow<()>> {
        let prompt = format!("{}> ", self.session.header.names()[side]);
        while let Some(line) = self.console.ask(&prompt, self.completions(side))? {
            match self.reply(side, &line)? {
                Reply::Redraw => return Ok(ControlFlow::Continue(())),
                Reply::Say(text) => self.console.say(&text)?,
                Reply::Text(text) => print(&text)?,
                Reply::Screen(screen) => self.console.show(&screen)?,
                Reply::Quit => break,
            }
        }
        Ok(ControlFlow::Break(()))
    }

    fn completions(&self, side: Side) -> Completions {
        let mut lines = G::completions(&self.session, side);
        for verb in SHARED_VERBS.iter().filter(|verb| verb.word != "Undo" || G::PROMPT.why_no_undo.is_none()) {
            lines.add(&[verb.word]);
        }
        lines
    }

    /// When two people share a terminal, hides what the other saw and typed from `side`. Breaks if the person leaves.
    fn hide_secrets_from(&mut self, side: Side) -> Result<ControlFlow<()>> {
        let game = self.session.game();
        if !game.has_secrets() || self.session.last_person() != Some(side.other()) {
            return Ok(ControlFlow::Continue(()));
        }
        self.console.forget_history();
        if !G::PROMPT.blanks_between_turns || !self.console.is_terminal() || game.in_setup() {
            return Ok(ControlFlow::Continue(()));
        }
        self.console.show(&paragraph(&format!("It is {}'s turn.", self.session.header.names()[side])))?;
        let answer = self.console.ask("Press Enter when only they are looking> ", Completions::default())?;
        let leaves = answer.is_none_or(|answer| answer.trim().eq_ignore_ascii_case("Quit"));
        Ok(if leaves { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }

    fn draw(&mut self, side: Side) -> Result<()> {
        let request = ScreenRequest { side, remark: self.remark.take(), max_lines: self.console.max_lines() };
        let screen = G::player_screen(&self.session, request);
        // The first screen of a new game goes under the greetings, and does not wipe them.
        let follows_greetings = self.is_first_screen && self.session.game().is_at_first_step();
        self.is_first_screen = false;
        if follows_greetings { print(&format!("\n{screen}")) } else { self.console.show(&screen) }
    }

    fn show_result(&self) -> Result<()> {
        let footer = match self.session.log_path() {
            Some(path) => format!("Watch it again with: muster replay {}\n", shell_word(path)),
            None => String::new(),
        };
        let footer_lines = if footer.is_empty() { 0 } else { 1 };
        let max_lines = self.console.max_lines().saturating_sub(footer_lines);
        self.console.show(&G::final_screen(&self.session, max_lines))?;
        if let Some(output) = self.session.error_output() {
            note(&format!("The bot's last error output:\n{output}"));
        }
        print(&footer)
    }

    fn reply(&mut self, side: Side, line: &str) -> Result<Reply> {
        if is_blank(line) {
            return Ok(if self.console.is_terminal() { Reply::Redraw } else { Reply::Text(String::new()) });
        }
        let reply = match self.read_command(line) {
            Ok(command) if self.confirm(side, command)? => {
                self.submit(G::fill_in_command(&self.session, side, command))?
            }
            Ok(_) => Ok(Reply::Say("Nothing was done.".into())),
            Err(cause) => match Self::read_prompt_command(line) {
                Some(words) => self.answer_prompt_command(side, words, line)?,
                None => Err(cause),
            },
        };
        Ok(reply.unwrap_or_else(|cause| Reply::Say(sentence(&cause))))
    }

    /// The words of one of the prompt's own commands. A verb that the game has too is the prompt's only if it is alone.
    fn read_prompt_command(line: &str) -> Option<Words<'_>> {
        let (first_word, rest) = split_first(line);
        let is_game_verb = G::PROMPT.game_verbs.iter().any(|verb| verb.word.eq_ignore_ascii_case(first_word));
        if is_game_verb && !is_blank(rest) {
            return None;
        }
        [G::PROMPT.prompt_verbs, SHARED_VERBS].into_iter().find_map(|verbs| Words::begin(uncommented(line), verbs).ok())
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

    fn submit(&mut self, command: G::Command) -> Result<ReplyOrRefusal> {
        Ok(match self.session.submit(command)? {
            Ok(()) => Ok(Reply::Redraw),
            Err(refusal) => Err(refusal.to_string()),
        })
    }

    /// Reads a game command. Where only one verb makes sense, it may be left out.
    fn read_command(&self, line: &str) -> Result<G::Command, String> {
        let game = self.session.game();
        let error = match game.parse(line) {
            Ok(command) => return Ok(command),
            Err(error) => error,
        };
        let (first_word, _) = split_first(line);
        let verbs =
            || G::PROMPT.game_verbs.iter().chain(G::PROMPT.prompt_verbs).chain(SHARED_VERBS).map(|verb| verb.word);
        if verbs().any(|verb| verb.eq_ignore_ascii_case(first_word)) {
            return Err(error.to_string());
        }
        if let Some(verb) = game.implied_verb(line) {
            return game.parse(&format!("{verb} {line}")).map_err(|error| error.to_string());
        }
        let advice = match nearest(first_word, verbs()) {
            Some(verb) => format!("did you mean {verb}?"),
            None => "Help lists the commands".into(),
        };
        Err(format!("there is no command {}; {advice}", quoted(first_word)))
    }

    /// Carries out one of the prompt's own commands, whose `words` were read from `line`.
    fn answer_prompt_command(&mut self, side: Side, mut words: Words<'_>, line: &str) -> Result<ReplyOrRefusal> {
        Ok(match words.verb() {
            "Hint" => Ok(Reply::Text(self.hint(side)?)),
            "Last" => Ok(Reply::Say(G::news(&self.session, side).join("\n"))),
            "Undo" => self.undo()?,
            "Quit" => Ok(Reply::Quit),
            _ => match G::expand_shorthand(&self.session, side, &mut words) {
                Some(Ok(command)) => self.submit(command)?,
                Some(Err(cause)) => Err(cause),
                None => {
                    let request = ScreenRequest { side, remark: None, max_lines: self.console.max_lines() };
                    let (_, after_verb) = split_first(line);
                    G::answer_prompt_command(&mut self.session, request, words, after_verb)
                }
            },
        })
    }

    fn undo(&mut self) -> Result<ReplyOrRefusal> {
        Ok(match self.session.undo()? {
            Ok(undone) => {
                self.remark = Some(format!("Took back: {undone}."));
                Ok(Reply::Redraw)
            }
            Err(reason) => Err(reason.into()),
        })
    }

    fn hint(&self, side: Side) -> Result<String> {
        let header = &self.session.header;
        let game = self.session.game();
        let adviser = self.bots.load(G::PROMPT.default_bot, &header.ruleset.rules, &ProcessOptions::default())?;
        Ok(match adviser.bot(Seat::new(header.seed, side, 0)).decide(game.view(side)) {
            Ok(command) => {
                paragraph(&format!("{} would play: {}", adviser.name, game.spell(command)))
                    + &game.confirmation_text(side, command).unwrap_or_default()
            }
            Err(_) => paragraph(&format!("{} has no advice.", adviser.name)),
        })
    }
}
