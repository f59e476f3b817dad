//! Talking to a person: with line editing on a terminal, and line by line on a pipe.

use std::io::{self, IsTerminal};

use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Editor};

use super::completion::Completions;
use crate::core::error::{Error, Result};
use crate::core::input::lines::next_line;
use crate::core::input::text::printable;
use crate::core::output::print;
use crate::core::prose::paragraph;

pub(crate) struct Console {
    editor: Option<Editor<Completions, DefaultHistory>>,
}

/// Whether a person is at both ends.
pub(crate) fn is_terminal() -> bool {
    io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// The terminal's rows.
pub(super) fn terminal_height() -> usize {
    crossterm::terminal::size().map_or(24, |(_, rows)| if rows == 0 { 24 } else { rows.into() })
}

impl Console {
    pub(crate) fn new() -> Result<Self> {
        let config = Config::builder().completion_type(CompletionType::List).auto_add_history(true).build();
        let editor = is_terminal().then(|| Editor::with_config(config)).transpose();
        Ok(Self { editor: editor.map_err(io::Error::other)? })
    }

    pub(super) fn is_terminal(&self) -> bool {
        self.editor.is_some()
    }

    /// The lines that a screen may fill, leaving one for the prompt.
    pub(super) fn room(&self) -> usize {
        if self.is_terminal() { terminal_height() - 1 } else { usize::MAX }
    }

    /// Shows a screen in place of the last one, where that is possible.
    pub(super) fn show(&self, screen: &str) -> Result<()> {
        if self.is_terminal() {
            use crossterm::{cursor::MoveTo, terminal::Clear, terminal::ClearType};
            crossterm::execute!(io::stdout(), Clear(ClearType::All), MoveTo(0, 0))?;
            print(screen)
        } else {
            print(&format!("\n{screen}"))
        }
    }

    /// Keeps the next player from recalling what the last one typed.
    pub(super) fn forget_history(&mut self) {
        self.editor.iter_mut().for_each(|editor| drop(editor.clear_history()));
    }

    pub(super) fn say(&self, text: &str) -> Result<()> {
        print(&paragraph(text))
    }

    /// The next line, or `None` at the end of input.
    pub(super) fn ask(&mut self, prompt: &str, completions: Completions) -> Result<Option<String>> {
        let prompt = printable(prompt);
        let Some(editor) = &mut self.editor else {
            print(&prompt)?;
            let line = next_line(&mut io::stdin().lock())?;
            if !io::stdin().is_terminal() || line.is_none() {
                print(&format!("{}\n", printable(line.as_deref().unwrap_or_default())))?;
            }
            return Ok(line);
        };
        editor.set_helper(Some(completions));
        loop {
            return match editor.readline(&prompt) {
                Ok(line) => Ok(Some(line)),
                Err(ReadlineError::Eof) => Ok(None),
                Err(ReadlineError::Interrupted) => Err(Error::Interrupted),
                Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                    print("That was not UTF-8 text.\n")?;
                    continue;
                }
                Err(error) => Err(io::Error::other(error).into()),
            };
        }
    }
}
