//! Watching a recorded game in the terminal.

use std::io;
use std::time::{Duration, Instant};

use crossterm::event::{self, Event as Input, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};

use super::Playable;
use super::console::{is_terminal, terminal_height};
use crate::core::error::{Error, Result};
use crate::core::game::{Game, Side};
use crate::core::interrupt;
use crate::core::output::print;

use crate::core::prose::capitalized;
use crate::core::prose::paragraph;
use crate::harness::logs::header::Header;
use crate::harness::logs::replay::walk;
use crate::harness::logs::transcript::Entry;

/// Commands between the states that are kept, so that any step is quick to reach in a long game.
const KEPT_EVERY: usize = 256;
const PACES: [Duration; 5] = [
    Duration::from_millis(2000),
    Duration::from_millis(1000),
    Duration::from_millis(500),
    Duration::from_millis(200),
    Duration::from_millis(50),
];

/// Where watching begins.
pub(crate) struct Start {
    /// In the realm, a day.
    pub(crate) round: Option<usize>,
    /// After so many commands.
    pub(crate) at: Option<usize>,
    pub(crate) auto: bool,
}

/// Shows a game step by step on a terminal. A pipe gets the whole story, or the one screen that `start` names.
pub(crate) fn watch<G: Playable>(header: &Header<G>, entries: &[Entry<G>], start: Start) -> Result<()> {
    let reel = Reel::new(header, entries)?;
    let step = start.at.map(|at| at.min(entries.len())).or(start.round.map(|round| reel.start_of_round(round)));
    match step {
        _ if is_terminal() => Viewer::new(&reel, step.unwrap_or(reel.start_of_round(1)), start.auto).run(),
        Some(step) => print(&reel.screen(step, usize::MAX)?),
        None => reel.print_story(),
    }
}

/// A recorded game that can be shown at any step: step n is the state after n commands.
struct Reel<'a, G: Game> {
    header: &'a Header<G>,
    entries: &'a [Entry<G>],
    kept: Vec<G>,
    /// The step at which each round begins.
    rounds: Vec<usize>,
    is_decided: bool,
}

impl<'a, G: Playable> Reel<'a, G> {
    fn new(header: &'a Header<G>, entries: &'a [Entry<G>]) -> Result<Self> {
        let (mut kept, mut rounds, mut step) = (vec![header.start()], Vec::new(), 0);
        let mut end = header.start();
        walk(&mut end, entries, |_, _, game| {
            step += 1;
            if step % KEPT_EVERY == 0 {
                kept.push(game.clone());
            }
            rounds.resize(game.round_number() as usize, step);
            Ok(())
        })?;
        Ok(Self { header, entries, kept, rounds, is_decided: end.outcome().is_some() })
    }

    /// The step at which a round begins, or the nearest that there is.
    fn start_of_round(&self, round: usize) -> usize {
        self.rounds.get(round.saturating_sub(1)).copied().unwrap_or(self.entries.len())
    }

    fn screen(&self, step: usize, room: usize) -> Result<String> {
        let index = step.saturating_sub(1) / KEPT_EVERY;
        let (mut game, mut last) = (self.kept[index].clone(), None);
        walk(&mut game, &self.entries[index * KEPT_EVERY..step], |entry, events, _| {
            last = Some((entry.clone(), events.to_vec()));
            Ok(())
        })?;
        let last = last.as_ref().map(|(entry, events)| (entry, &events[..]));
        Ok(game.spectator_screen(self.header.names(), last, room))
    }

    /// The whole game as text, each command under its number.
    fn print_story(&self) -> Result<()> {
        let (rules, names) = (&self.header.ruleset.rules, self.header.names());
        let (mut story, mut step, mut mover) = (String::new(), 0, self.kept[0].to_move());
        walk(&mut self.header.start(), self.entries, |entry, events, game| {
            if let Ok(round) = self.rounds.binary_search(&step) {
                story += &format!("\n{} {}\n", capitalized(G::ROUND_NAME), round + 1);
            }
            step += 1;
            let sentences = G::narrate(rules, names, entry, events).join(" ");
            let name = names[std::mem::replace(&mut mover, game.to_move()).unwrap_or(Side::One)];
            let told = if sentences.is_empty() { format!("{name}: {}.", entry.spelled(rules)) } else { sentences };
            story += &paragraph(&format!("{step}. {told}"));
            Ok(())
        })?;
        print(&format!("{story}\n{}", self.screen(self.entries.len(), usize::MAX)?))
    }
}

/// Has the terminal to itself, and gives it back however watching ends.
struct FullScreen;

impl FullScreen {
    fn enter() -> Result<Self> {
        interrupt::stop_gracefully();
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, cursor::Hide)?;
        Ok(Self)
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        let _ = execute!(io::stdout(), cursor::Show, LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}

struct Viewer<'a, G: Game> {
    reel: &'a Reel<'a, G>,
    step: usize,
    playing: bool,
    pace: usize,
    /// The digits of a round that is being typed.
    typed: Option<usize>,
}

impl<'a, G: Playable> Viewer<'a, G> {
    fn new(reel: &'a Reel<'a, G>, step: usize, playing: bool) -> Self {
        Self { reel, step, playing, pace: 1, typed: None }
    }

    fn run(mut self) -> Result<()> {
        let _screen = FullScreen::enter()?;
        loop {
            self.playing &= self.step < self.reel.entries.len();
            self.draw()?;
            match self.wait()? {
                None => self.step += 1,
                Some(Input::Key(key)) if key.kind != KeyEventKind::Release && !self.press(key)? => return Ok(()),
                Some(_) => {}
            }
        }
    }

    fn draw(&self) -> Result<()> {
        let screen = self.reel.screen(self.step, terminal_height() - 1)?;
        let round = G::ROUND_NAME;
        let keys = match self.typed {
            Some(number) => format!("Go to {round} {number}, with Enter"),
            None if self.step == self.reel.entries.len() && !self.reel.is_decided => {
                format!("The log ends here, undecided.  ← step  ↑ {round}  q quit")
            }
            None => format!("←→ step  ↑↓ {round}  7⏎ {round} 7  Space play  +- speed  q quit"),
        };
        let status = format!(
            "{} {}/{}  {keys}",
            if self.playing { "Playing" } else { "Command" },
            self.step,
            self.reel.entries.len()
        );
        execute!(io::stdout(), cursor::MoveTo(0, 0), Clear(ClearType::All))?;
        print(&screen.replace('\n', "\r\n"))?;
        execute!(io::stdout(), cursor::MoveTo(0, terminal_height() as u16 - 1))?;
        print(&status)
    }

    /// The next input, or `None` when it is time for the next step.
    fn wait(&self) -> Result<Option<Input>> {
        let start = Instant::now();
        while !self.playing || start.elapsed() < PACES[self.pace] {
            interrupt::check()?;
            if event::poll(Duration::from_millis(25))? {
                return Ok(Some(event::read()?));
            }
        }
        Ok(None)
    }

    /// Returns whether to go on watching.
    fn press(&mut self, key: KeyEvent) -> Result<bool> {
        let (rounds, last, typed) = (&self.reel.rounds, self.reel.entries.len(), self.typed.take());
        let control = key.modifiers.contains(KeyModifiers::CONTROL);
        // A terminal may send Enter as a line feed, which reads as Ctrl-J.
        let code = if control && key.code == KeyCode::Char('j') { KeyCode::Enter } else { key.code };
        match code {
            KeyCode::Char('c') if control => return Err(Error::Interrupted),
            KeyCode::Char('d') if control => return Ok(false),
            KeyCode::Char('q' | 'Q') | KeyCode::Esc => return Ok(false),
            KeyCode::Char(digit @ '0'..='9') => {
                self.typed = Some(typed.unwrap_or(0) % 10_000 * 10 + digit as usize - '0' as usize)
            }
            KeyCode::Char(' ' | 'p') => self.playing = !self.playing,
            KeyCode::Char('+' | '=') => self.pace = (self.pace + 1).min(PACES.len() - 1),
            KeyCode::Char('-') => self.pace = self.pace.saturating_sub(1),
            code => {
                self.playing = false;
                self.step = match (code, typed) {
                    (KeyCode::Enter, Some(round)) => self.reel.start_of_round(round),
                    (KeyCode::Right | KeyCode::Enter | KeyCode::Char('n'), _) => last.min(self.step + 1),
                    (KeyCode::Left | KeyCode::Char('b'), _) => self.step.saturating_sub(1),
                    (KeyCode::Down, _) => rounds.iter().copied().find(|&start| start > self.step).unwrap_or(last),
                    (KeyCode::Up, _) => rounds.iter().copied().rfind(|&start| start < self.step).unwrap_or(0),
                    (KeyCode::Home, _) => 0,
                    (KeyCode::End, _) => last,
                    _ => self.step,
                };
            }
        }
        Ok(true)
    }
}
