//! The prompt: screens out, commands in.

use std::path::Path;

use super::completion::Completions;
use super::console::Console;
use super::sitting::Sitting;
use super::{DEFAULT_BOT, DEFAULT_SAVES};
use crate::battle::command::{VERBS, read_cell};
use crate::battle::forecast::forecast;
use crate::battle::{Command, Phase, Refusal};
use crate::bots::{Entrant, Seat};
use crate::error::Result;
use crate::game::words::{Verb, Words, is_blank, split_first, uncommented};
use crate::game::{Game, Recorded, Side};
use crate::input::names::nearest;
use crate::input::text::{printable, quoted};
use crate::interrupt;
use crate::output::{note, print};
use crate::view::battle_screen::Scene;
use crate::view::narration::narrate_entry;
use crate::view::prose::{career_text, sentence};
use crate::view::{cards, help, setup_screen};

/// The prompt's own commands, which are no part of the game or its log.
const PROMPT_VERBS: &[Verb] = &[
    Verb { word: "Help", example: "Help" },
    Verb { word: "Show", example: "Show 0 2" },
    Verb { word: "Preview", example: "Preview Attack 2 3 At 4 3" },
    Verb { word: "Hint", example: "Hint" },
    Verb { word: "Last", example: "Last" },
    Verb { word: "Undo", example: "Undo" },
    Verb { word: "Quit", example: "Quit" },
];

enum Reply {
    /// The game has changed, or the player wants to see it again.
    Redraw,
    Say(String),
    Text(String),
    Screen(String),
    Quit,
}

/// Plays until the game is over or the person leaves.
pub(crate) fn play(sitting: Sitting, console: Console) -> Result<()> {
    let shown = sitting.log_path().map(|path| printable(&path.display().to_string()));
    let saves = if sitting.saves == Path::new(DEFAULT_SAVES) {
        String::new()
    } else {
        printable(&format!(" --saves {}", sitting.saves.display()))
    };
    let farewell =
        shown.as_ref().map(|path| format!("The game is saved. Go on with:\n  muster play --resume {path}{saves}"));
    interrupt::set_last_words(farewell.clone().unwrap_or_default());
    let mut dialogue = Dialogue { sitting, console, remark: None, first_screen: true };
    if dialogue.run()? {
        dialogue.close(shown.as_deref())
    } else {
        farewell.map_or(Ok(()), |farewell| print(&format!("{farewell}\n")))
    }
}

struct Dialogue {
    sitting: Sitting,
    console: Console,
    /// Something to add to the next screen's news.
    remark: Option<String>,
    first_screen: bool,
}

impl Dialogue {
    /// Returns whether the game came to its end.
    fn run(&mut self) -> Result<bool> {
        loop {
            while self.sitting.let_bot_move()? {}
            let Some(side) = self.sitting.game().to_move() else { return Ok(true) };
            let last_person = self.sitting.steps.iter().rfind(|step| self.sitting.is_person(step.side));
            if self.sitting.game().in_setup() && last_person.is_some_and(|step| step.side != side) {
                self.console.forget_history();
            }
            self.draw(side)?;
            loop {
                let verbs = PROMPT_VERBS.iter().map(|verb| verb.word);
                let verbs: Vec<&str> = verbs.filter(|word| !["Show", "Preview"].contains(word)).collect();
                let completions = Completions::in_game(self.sitting.game(), &verbs);
                let prompt = format!("{}> ", self.sitting.header.names()[side]);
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

    fn scene(&self) -> Scene<'_> {
        Scene::new(self.sitting.game(), self.sitting.header.names())
    }

    fn draw(&mut self, side: Side) -> Result<()> {
        let mut news = self.news(side);
        news.extend(self.remark.take());
        let (game, name) = (self.sitting.game(), self.sitting.header.names()[side]);
        let first_screen = std::mem::take(&mut self.first_screen);
        let screen = match game.phase() {
            // The first screen goes under the greetings, and does not wipe them.
            Phase::Race if first_screen => {
                return print(&format!("\n{}", setup_screen::screen(game.view(side), name, &news)));
            }
            Phase::Race | Phase::Buy | Phase::Hero => setup_screen::screen(game.view(side), name, &news),
            Phase::Battle => {
                if game.round() == 1 && news.is_empty() {
                    news.push(help::first_tip(game));
                }
                self.scene().with_news(&news, self.console.room())
            }
            _ => {
                news.push(setup_screen::level_up_choice(game.view(side), name));
                self.scene().with_news(&news, self.console.room())
            }
        };
        self.console.show(&screen)
    }

    /// What has happened since `side` last had the prompt, as far as that player may know.
    fn news(&self, side: Side) -> Vec<String> {
        let (steps, game) = (&self.sitting.steps, self.sitting.game());
        let since = steps.iter().rposition(|step| step.side == side).unwrap_or(0);
        let mut news = Vec::new();
        for step in &steps[since..] {
            let is_secret = step.events.first().is_some_and(|event| event.secret_of().is_some());
            if !is_secret || (step.side == side && game.phase() < Phase::Battle) {
                news.extend(narrate_entry(game.rules(), self.sitting.header.names(), &step.entry, &step.events));
            }
        }
        news
    }

    fn close(&self, log: Option<&str>) -> Result<()> {
        let (sitting, mut closing) = (&self.sitting, Vec::new());
        let mut news = match sitting.steps.iter().rfind(|step| sitting.is_person(step.side)) {
            Some(step) => self.news(step.side),
            None => {
                let names = sitting.header.names();
                sitting
                    .steps
                    .iter()
                    .flat_map(|step| narrate_entry(sitting.game().rules(), names, &step.entry, &step.events))
                    .collect()
            }
        };
        news.extend(
            sitting.settled.iter().map(|profile| format!("{} now has {}.", profile.name, career_text(&profile.career))),
        );
        closing.extend(log.map(|path| format!("Watch it again with: muster replay {path}\n")));
        self.console.show(&self.scene().with_news(&news, self.console.room().saturating_sub(closing.len())))?;
        if let Some(output) = sitting.error_output() {
            note(&format!("The bot's last error output:\n{output}"));
        }
        print(&closing.concat())
    }

    fn reply(&mut self, side: Side, line: &str) -> Result<Reply> {
        if is_blank(line) {
            return Ok(if self.console.is_terminal() { Reply::Redraw } else { Reply::Text(String::new()) });
        }
        let refused = |cause: String| Reply::Say(sentence(&cause));
        let command = self.read_command(line);
        if let (Err(_), Ok(words)) = (&command, Words::begin(uncommented(line), PROMPT_VERBS)) {
            return Ok(self.serve(side, words, split_first(line).1)?.unwrap_or_else(refused));
        }
        Ok(match command {
            Ok(command) => {
                self.sitting.submit(command)?.map_or_else(|refusal| refused(refusal.to_string()), |()| Reply::Redraw)
            }
            Err(cause) => refused(cause),
        })
    }

    /// Reads a game command. Where only one verb makes sense, the name alone will do.
    fn read_command(&self, line: &str) -> Result<Command, String> {
        let (game, (word, _)) = (self.sitting.game(), split_first(line));
        let implied = match game.phase() {
            Phase::Race => Some("Race"),
            Phase::Hero => Some("Hero"),
            Phase::LevelUp => Some("Improve"),
            _ => None,
        };
        let verbs = || VERBS.iter().chain(PROMPT_VERBS).map(|verb| verb.word);
        let error = match game.parse(line) {
            Ok(command) => return Ok(command),
            Err(error) if verbs().any(|verb| verb.eq_ignore_ascii_case(word)) => return Err(error.to_string()),
            Err(_) => match implied.map(|verb| game.parse(&format!("{verb} {line}"))) {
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
        let game = self.sitting.game();
        Ok(match words.verb() {
            "Help" => Ok(Reply::Screen(help::help(game.phase(), game.rules()))),
            "Show" | "Preview" if game.phase() < Phase::Battle => {
                Err(format!("{} works once the battle has begun", words.verb()))
            }
            "Show" => read_cell(&mut words, game.rules())
                .and_then(|cell| words.end().map(|()| cell))
                .map_err(|error| error.to_string())
                .and_then(|cell| {
                    let id = game.field().position.piece_at(cell).ok_or(Refusal::NoPiece(cell).to_string())?;
                    Ok(Reply::Screen(self.scene().with_card(id)))
                }),
            "Preview" if is_blank(rest) => Err(words.misuse("the order is missing").to_string()),
            "Preview" => self.preview(rest),
            "Hint" => Ok(Reply::Say(self.hint(side)?)),
            "Last" => Ok(Reply::Say(self.news(side).join("\n"))),
            "Undo" => self.sitting.undo()?.map_err(String::from).map(|undone| {
                self.remark = Some(format!("Took back: {undone}."));
                Reply::Redraw
            }),
            _ => Ok(Reply::Quit),
        })
    }

    fn preview(&self, line: &str) -> Result<Reply, String> {
        let game = self.sitting.game();
        let order = game.parse(line).map_err(|error| error.to_string())?;
        game.check(order).map_err(|refusal| refusal.to_string())?;
        if !matches!(order, Command::Move(..) | Command::Attack(..) | Command::Cast(..)) {
            return Err("Preview takes a Move, an Attack or a Cast".into());
        }
        Ok(Reply::Say(cards::forecast_text(game, self.sitting.header.names(), &forecast(game.field(), order))))
    }

    fn hint(&self, side: Side) -> Result<String> {
        let (header, game) = (&self.sitting.header, self.sitting.game());
        let adviser = Entrant::load(DEFAULT_BOT, &header.ruleset.rules)?;
        Ok(match adviser.bot(Seat::new(header.seed, side, 0)).decide(game.view(side)) {
            Ok(command) => format!("{} would play: {}", adviser.name, game.spell(command)),
            Err(_) => format!("{} has no advice.", adviser.name),
        })
    }
}
