//! Watching a recorded game in the terminal.

use std::collections::BTreeMap;
use std::io;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use crossterm::event::{self, Event as Input, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};

use super::Playable;
use super::console::{is_terminal, terminal_height};
use crate::core::error::{Error, Result};
use crate::core::game::{Game, Side};
use crate::core::output::print;
use crate::core::process::cleanup::Cleanup;
use crate::core::process::terminal::restore_on_signal;
use crate::core::prose::{capitalized, indented, paragraph};
use crate::harness::logs::header::Header;
use crate::harness::logs::notes::note_sentence;
use crate::harness::logs::replay::{Replay, walk};
use crate::harness::logs::transcript::Entry;

/// Commands between snapshots of the state, so that any step is quick to reach in a long game.
const SNAPSHOT_EVERY: usize = 256;
/// The time that each step is shown for while playing, from slow to fast.
const PACES: [Duration; 5] = [
    Duration::from_millis(2000),
    Duration::from_millis(1000),
    Duration::from_millis(500),
    Duration::from_millis(200),
    Duration::from_millis(50),
];
const FIRST_PACE: usize = 1;
/// How often to look for an interrupt while waiting for a key.
const POLL_INTERVAL: Duration = Duration::from_millis(25);
/// A typed round keeps its last five digits.
const TYPED_ROUND_MODULUS: usize = 100_000;

/// Where watching begins.
pub(crate) struct WatchStart {
    /// In the unit of [`Contest::ROUND_NAME`](crate::harness::Contest::ROUND_NAME).
    pub(crate) round: Option<usize>,
    /// After so many commands.
    pub(crate) at: Option<usize>,
    /// Whether to play by itself from the start.
    pub(crate) auto: bool,
}

/// Shows a game step by step on a terminal. A pipe gets the whole story, or the one screen that `start` names.
pub(crate) fn watch<G: Playable>(header: &Header<G>, replay: &Replay<G>, start: WatchStart) -> Result<()> {
    let recording = Recording::new(header, replay)?;
    let step = match (start.at, start.round) {
        (Some(at), _) => Some(at.min(replay.entries.len())),
        (None, Some(round)) => Some(recording.start_of_round(round)),
        (None, None) => None,
    };
    if is_terminal() {
        return Viewer::new(&recording, step.unwrap_or(recording.start_of_round(1)), start.auto).run();
    }
    match step {
        Some(step) => print(&recording.screen(step, usize::MAX)?),
        None => recording.print_story(),
    }
}

/// A recorded game that can be shown at any step: step n is the state after n commands.
struct Recording<'a, G: Game> {
    header: &'a Header<G>,
    entries: &'a [Entry<G>],
    /// For each step whose command has a note, the sentence that tells it.
    notes: BTreeMap<usize, String>,
    snapshots: Vec<G>,
    /// The step at which each round begins.
    round_starts: Vec<usize>,
    is_decided: bool,
}

impl<'a, G: Playable> Recording<'a, G> {
    fn new(header: &'a Header<G>, replay: &'a Replay<G>) -> Result<Self> {
        let entries = &replay.entries;
        let mut notes = BTreeMap::new();
        let mut snapshots = vec![header.start()];
        let mut round_starts = Vec::new();
        let mut step = 0;
        let mut end = header.start();
        let mut mover = end.to_move();
        walk(&mut end, entries, |_, _, game| {
            if let (Some(note), Some(side)) = (replay.notes.get(&step), mover) {
                notes.insert(step + 1, note_sentence(header.names()[side], note));
            }
            mover = game.to_move();
            step += 1;
            if step % SNAPSHOT_EVERY == 0 {
                snapshots.push(game.clone());
            }
            round_starts.resize(game.round_number() as usize, step);
            Ok(())
        })?;
        Ok(Self { header, entries, notes, snapshots, round_starts, is_decided: end.outcome().is_some() })
    }

    /// The step at which a round begins, or the nearest that there is.
    fn start_of_round(&self, round: usize) -> usize {
        self.round_starts.get(round.saturating_sub(1)).copied().unwrap_or(self.entries.len())
    }

    fn screen(&self, step: usize, max_lines: usize) -> Result<String> {
        // The snapshot is from before the last entry, whose events the screen tells.
        let index = step.saturating_sub(1) / SNAPSHOT_EVERY;
        let mut game = self.snapshots[index].clone();
        let mut last = None;
        walk(&mut game, &self.entries[index * SNAPSHOT_EVERY..step], |entry, events, _| {
            last = Some((entry.clone(), events.to_vec()));
            Ok(())
        })?;
        let last = last.as_ref().map(|(entry, events)| (entry, &events[..]));
        let note = self.notes.get(&step).map(|note| paragraph(note)).unwrap_or_default();
        Ok(game.spectator_screen(self.header.names(), last, max_lines.saturating_sub(note.lines().count())) + &note)
    }

    /// The whole game as text, each command under its number.
    fn print_story(&self) -> Result<()> {
        let rules = &self.header.ruleset.rules;
        let names = self.header.names();
        let mut story = String::new();
        let mut step = 0;
        let mut mover = self.snapshots[0].to_move();
        walk(&mut self.header.start(), self.entries, |entry, events, game| {
            if let Ok(round) = self.round_starts.binary_search(&step) {
                story += &format!("\n{} {}\n", capitalized(G::ROUND_NAME), round + 1);
            }
            step += 1;
            let sentences = G::narrate(rules, names, entry, events).join(" ");
            let name = names[mover.unwrap_or(Side::One)];
            mover = game.to_move();
            let told = if sentences.is_empty() { format!("{name}: {}.", entry.spelled(rules)) } else { sentences };
            story += &paragraph(&format!("{step}. {told}"));
            story.extend(self.notes.get(&step).map(|note| indented(note, "  ", "  ")));
            Ok(())
        })?;
        print(&format!("{story}\n{}", self.screen(self.entries.len(), usize::MAX)?))
    }
}

/// Has the terminal to itself, and gives it back however watching ends.
struct FullScreen {
    _restore: Cleanup,
}

impl FullScreen {
    /// Shows the cursor, and leaves the alternate screen.
    const RESET: &str = "\x1b[?25h\x1b[?1049l";

    fn enter() -> Result<Self> {
        let screen = Self { _restore: restore_on_signal(Self::RESET) };
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, cursor::Hide)?;
        Ok(screen)
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        let _ = execute!(io::stdout(), cursor::Show, LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}

/// The state of watching on a terminal.
struct Viewer<'a, G: Game> {
    recording: &'a Recording<'a, G>,
    step: usize,
    is_playing: bool,
    /// A place in [`PACES`].
    pace: usize,
    /// The digits of a round that is being typed.
    typed_round: Option<usize>,
}

impl<'a, G: Playable> Viewer<'a, G> {
    fn new(recording: &'a Recording<'a, G>, step: usize, is_playing: bool) -> Self {
        Self { recording, step, is_playing, pace: FIRST_PACE, typed_round: None }
    }

    fn run(mut self) -> Result<()> {
        let _screen = FullScreen::enter()?;
        loop {
            if self.step >= self.recording.entries.len() {
                self.is_playing = false;
            }
            self.draw()?;
            match self.wait_for_input()? {
                None => self.step += 1,
                Some(Input::Key(key)) if key.kind != KeyEventKind::Release => {
                    if self.handle_key(key)?.is_break() {
                        return Ok(());
                    }
                }
                Some(_) => {}
            }
        }
    }

    fn draw(&self) -> Result<()> {
        let screen = self.recording.screen(self.step, terminal_height() - 1)?;
        execute!(io::stdout(), cursor::MoveTo(0, 0), Clear(ClearType::All))?;
        print(&screen.replace('\n', "\r\n"))?;
        execute!(io::stdout(), cursor::MoveTo(0, terminal_height() as u16 - 1))?;
        print(&self.status_line())
    }

    fn status_line(&self) -> String {
        let round = G::ROUND_NAME;
        let last_step = self.recording.entries.len();
        let keys = match self.typed_round {
            Some(number) => format!("Go to {round} {number}, with Enter"),
            None if self.step == last_step && !self.recording.is_decided => {
                format!("The log ends here, undecided.  ← step  ↑ {round}  q quit")
            }
            None => format!("←→ step  ↑↓ {round}  7⏎ {round} 7  Space play  +- speed  q quit"),
        };
        let label = if self.is_playing { "Playing" } else { "Command" };
        format!("{label} {}/{last_step}  {keys}", self.step)
    }

    /// The next input, or `None` when it is time for the next step.
    fn wait_for_input(&self) -> Result<Option<Input>> {
        let start = Instant::now();
        while !self.is_playing || start.elapsed() < PACES[self.pace] {
            if event::poll(POLL_INTERVAL)? {
                return Ok(Some(event::read()?));
            }
        }
        Ok(None)
    }

    /// Breaks if the key ends the watching.
    fn handle_key(&mut self, key: KeyEvent) -> Result<ControlFlow<()>> {
        let typed_round = self.typed_round.take();
        let with_control = key.modifiers.contains(KeyModifiers::CONTROL);
        // A terminal may send Enter as a line feed, which reads as Ctrl-J.
        let code = if with_control && key.code == KeyCode::Char('j') { KeyCode::Enter } else { key.code };
        match code {
            KeyCode::Char('c') if with_control => return Err(Error::Interrupted),
            KeyCode::Char('d') if with_control => return Ok(ControlFlow::Break(())),
            KeyCode::Char('q' | 'Q') | KeyCode::Esc => return Ok(ControlFlow::Break(())),
            KeyCode::Char(c) if let Some(digit) = c.to_digit(10) => {
                self.typed_round = Some((typed_round.unwrap_or(0) * 10 + digit as usize) % TYPED_ROUND_MODULUS);
            }
            KeyCode::Char(' ' | 'p') => self.is_playing = !self.is_playing,
            KeyCode::Char('+' | '=') => self.pace = (self.pace + 1).min(PACES.len() - 1),
            KeyCode::Char('-') => self.pace = self.pace.saturating_sub(1),
            _ => {
                self.is_playing = false;
                self.step = self.step_after(code, typed_round);
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// The step that a key moves to.
    fn step_after(&self, key: KeyCode, typed_round: Option<usize>) -> usize {
        let mut round_starts = self.recording.round_starts.iter().copied();
        let last_step = self.recording.entries.len();
        match key {
            KeyCode::Enter if let Some(round) = typed_round => self.recording.start_of_round(round),
            KeyCode::Right | KeyCode::Enter | KeyCode::Char('n') => last_step.min(self.step + 1),
            KeyCode::Left | KeyCode::Char('b') => self.step.saturating_sub(1),
            KeyCode::Down => round_starts.find(|&start| start > self.step).unwrap_or(last_step),
            KeyCode::Up => round_starts.rfind(|&start| start < self.step).unwrap_or(0),
            KeyCode::Home => 0,
            KeyCode::End => last_step,
            _ => self.step,
        }
    }
}
