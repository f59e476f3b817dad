//! What the lobby, the prompt and the viewer need of a game, to serve every game with one body of code.

use std::path::Path;

use super::Session;
use super::completion::Completions;
use super::dialogue::Reply;
use super::json_lines::ToldState;
use super::options::PlayOptions;
use super::seated_player::{SeatedPlayer, guest};
use crate::core::error::Result;
use crate::core::game::Side;
use crate::core::game::words::{Verb, Words};
use crate::harness::Contest;
use crate::harness::logs::header::Participant;
use crate::harness::logs::transcript::Entry;

/// Whom a screen is for, and the lines that it may fill.
pub(crate) struct ScreenRequest {
    pub(crate) side: Side,
    /// Something to add to the news.
    pub(crate) remark: Option<String>,
    pub(crate) max_lines: usize,
}

/// The facts of a game that the prompt needs.
pub(crate) struct PromptSettings {
    /// The bot that a person meets unless told otherwise, and the one that gives hints.
    pub(crate) default_bot: &'static str,
    /// The bots to suggest to a person who finds that one too strong.
    pub(crate) gentler_bots: &'static [&'static str],
    pub(crate) game_verbs: &'static [Verb],
    /// The prompt's own commands, which are no part of the game or its log. Every game also has Hint, Last, Undo and Quit.
    pub(crate) prompt_verbs: &'static [Verb],
    /// The options that choose the game's rules.
    pub(crate) rules_flags: &'static str,
    /// Whether two people at one terminal change places behind a blank screen.
    pub(crate) blanks_between_turns: bool,
    /// For a game without Undo, the reason.
    pub(crate) why_no_undo: Option<&'static str>,
}

/// A game that a person can play and watch in the terminal. The defaults are those of one that pays no profile.
pub(crate) trait Playable: Contest<Career: PartialEq> {
    /// What the prompt keeps in mind between commands, outside the game and its log.
    type Memory: Default;
    /// For `--patch`.
    type ToldState: ToldState<Self>;

    const PROMPT: PromptSettings;

    /// The first words of a new game.
    fn welcome(rules: &Self::Rules) -> String;

    /// How to ask a person for their name, in a game that does.
    fn name_question(_rules: &Self::Rules, _side: Side) -> Option<String> {
        None
    }

    /// The person of this name, with the career that they bring.
    fn seat_person(options: &PlayOptions<Self>, side: Side, name: Option<&str>) -> Result<SeatedPlayer<Self>> {
        guest(side, name, Self::new_career(&options.rules))
    }

    /// Tells a game that is new or about to be resumed that a person has this seat.
    fn note_person(&mut self, _side: Side) {}

    /// A sentence on who has taken a seat.
    fn introduce_player(options: &PlayOptions<Self>, side: Side, seated: &SeatedPlayer<Self>) -> String;

    /// Writes a player's profile before the game begins, if there is none yet.
    fn create_profile(_player: &Participant<Self>, _saves: &Path) -> Result<()> {
        Ok(())
    }

    /// Pays the profiles for the decided game of this id, and returns a sentence on each.
    fn pay_profiles(_session: &Session<Self>, _id: &str) -> Result<Vec<String>> {
        Ok(Vec::new())
    }

    /// The names of the profiles that can be read.
    fn profile_names(_saves: &Path) -> Vec<String> {
        Vec::new()
    }

    /// Whether there is a profile of this name, even a damaged one.
    fn has_profile(_saves: &Path, _name: &str) -> bool {
        false
    }

    /// The whole state, secrets included, for `--json`.
    fn state_json(&self) -> impl serde::Serialize;

    /// How far the game has come, as in "in round 3".
    fn progress_text(&self) -> String;

    /// Whether the players have yet to make their first choice.
    fn is_at_first_step(&self) -> bool;

    /// Whether the other player must not learn what the one to move sees and types.
    fn has_secrets(&self) -> bool;

    /// Whether the player who is not to move may learn the next command.
    fn shows_next_command_to(&self, _waiting: Side) -> bool {
        !self.has_secrets()
    }

    /// What the player to move sees above the prompt.
    fn player_screen(session: &Session<Self>, request: ScreenRequest) -> String;

    /// What is shown when the game is over.
    fn final_screen(session: &Session<Self>, max_lines: usize) -> String;

    /// All that has happened since `side` last had the prompt, as far as that player may know.
    fn news(session: &Session<Self>, side: Side) -> Vec<String>;

    /// The lines that Tab may complete to.
    fn completions(session: &Session<Self>, side: Side) -> Completions;

    /// A typed command, with what it leaves unsaid filled in from the prompt's memory.
    fn fill_in_command(_session: &Session<Self>, _side: Side, command: Self::Command) -> Self::Command {
        command
    }

    /// What a command would cost and do, if it is one that a person at a terminal is asked to confirm.
    fn confirmation_text(&self, _side: Side, _command: Self::Command) -> Option<String> {
        None
    }

    /// The verb that may be left out before `line`, because no other makes sense.
    fn implied_verb(&self, line: &str) -> Option<&'static str>;

    /// If the words are a command of the prompt that abbreviates one of the game's, that command or why it is none.
    fn expand_shorthand(
        _session: &Session<Self>,
        _side: Side,
        _words: &mut Words<'_>,
    ) -> Option<Result<Self::Command, String>> {
        None
    }

    /// Answers one of the prompt's commands that only this game knows. The error is for the player.
    fn answer_prompt_command(
        session: &mut Session<Self>,
        request: ScreenRequest,
        words: Words<'_>,
        rest: &str,
    ) -> Result<Reply, String>;

    /// One entry of a log in sentences, with no secrets kept.
    fn narrate(rules: &Self::Rules, names: [&str; 2], entry: &Entry<Self>, events: &[Self::Event]) -> Vec<String>;

    /// The screen for someone who watches a log, with the entry that led here.
    fn spectator_screen(
        &self,
        names: [&str; 2],
        last: Option<(&Entry<Self>, &[Self::Event])>,
        max_lines: usize,
    ) -> String;
}
