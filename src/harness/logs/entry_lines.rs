//! Reading and playing the lines of one entry of a log.

use std::iter::Peekable;

use super::header::LogFormat;
use super::log::LogLine;
use super::transcript::{AUTOMATIC_MARK, Entry};
use crate::core::game::Recorded;
use crate::core::game::words::split_first;
use crate::core::input::text::quoted;

/// The line of a command or a forfeit, and those of the automatic commands that follow it.
pub(super) struct EntryLines<'a> {
    first: LogLine<'a>,
    automatic: Vec<LogLine<'a>>,
}

/// Why an entry did not play as it is written.
pub(super) struct EntryFailure {
    pub(super) line: usize,
    pub(super) message: String,
    /// Whether a writer that was stopped part of the way through the entry would leave just this.
    pub(super) could_be_cut_off: bool,
    /// Whether the command was carried out before the fault showed.
    pub(super) has_changed_game: bool,
}

impl EntryFailure {
    fn at(line: LogLine<'_>, cause: impl std::fmt::Display) -> Self {
        Self {
            line: line.number,
            message: format!("{}: {cause}", quoted(line.text.trim())),
            could_be_cut_off: !line.has_line_ending(),
            has_changed_game: false,
        }
    }
}

impl<'a> EntryLines<'a> {
    /// The entry that starts at `first`. Its further lines are taken out of `rest`.
    pub(super) fn take(
        format: LogFormat,
        first: LogLine<'a>,
        rest: &mut Peekable<impl Iterator<Item = LogLine<'a>>>,
    ) -> Self {
        let belongs = |line: &LogLine<'_>| format >= LogFormat::WithAutomaticCommands && after_mark(*line).is_some();
        Self { first, automatic: std::iter::from_fn(|| rest.next_if(belongs)).collect() }
    }

    /// The offset at which the last line ends.
    pub(super) fn end(&self) -> usize {
        self.automatic.last().unwrap_or(&self.first).end()
    }

    pub(super) fn play<G: Recorded>(
        &self,
        game: &mut G,
        on_event: &mut dyn FnMut(G::Event),
    ) -> Result<Entry<G>, EntryFailure> {
        let entry = self.read(game)?;
        entry.apply(game, on_event).map_err(|refusal| EntryFailure::at(self.first, refusal))?;
        // An entry that records no automatic commands leaves them to the game, as every entry of format 1 does.
        if let Entry::Command(_, recorded) = &entry
            && !recorded.is_empty()
            && recorded != game.automatic_commands()
        {
            return Err(EntryFailure {
                has_changed_game: true,
                ..self.first_mismatch(recorded, game.automatic_commands())
            });
        }
        Ok(entry)
    }

    fn read<G: Recorded>(&self, game: &G) -> Result<Entry<G>, EntryFailure> {
        let (word, rest) = split_first(self.first.text);
        if word.eq_ignore_ascii_case("Forfeit") && game.to_move().is_some() {
            if let Some(&line) = self.automatic.first() {
                return Err(EntryFailure::at(line, "no automatic command follows a forfeit"));
            }
            let cause = serde_json::Deserializer::from_str(rest).into_iter().next().and_then(Result::ok);
            return Ok(Entry::Forfeit(cause.unwrap_or_else(|| rest.trim().to_owned())));
        }
        let parse = |line, text| game.parse(text).map_err(|error| EntryFailure::at(line, error));
        let command = parse(self.first, self.first.text)?;
        let automatic = self.automatic.iter().map(|&line| parse(line, after_mark(line).unwrap_or_default()));
        Ok(Entry::Command(command, automatic.collect::<Result<_, _>>()?))
    }

    /// The failure of an entry whose `recorded` automatic commands are not those that the game has `given`.
    fn first_mismatch<C: PartialEq>(&self, recorded: &[C], given: &[C]) -> EntryFailure {
        let agreeing = recorded.iter().zip(given).take_while(|(recorded, given)| recorded == given).count();
        match self.automatic.get(agreeing) {
            Some(&line) => EntryFailure::at(line, "this automatic command cannot be given here"),
            None => {
                let last = *self.automatic.last().unwrap_or(&self.first);
                let failure = EntryFailure::at(last, "automatic commands are missing after this line");
                EntryFailure { could_be_cut_off: true, ..failure }
            }
        }
    }
}

/// The command in the line of an automatic one.
fn after_mark(line: LogLine<'_>) -> Option<&str> {
    line.text.trim_start().strip_prefix(AUTOMATIC_MARK)
}
