//! The battle at the prompt.

pub(crate) mod completion;
mod profiles;
pub(crate) mod questions;

use std::path::Path;

use super::screens::battle_screen::BattleScreen;
use super::screens::narration::narrate_entry;
use super::screens::setup_steps::{SetupTask, setup_steps};
use super::screens::{help, setup_screen};
use crate::core::error::Result;
use crate::core::game::words::{Verb, Words};
use crate::core::game::{Game, Side};
use crate::games::battle::engine::{Battle, Event, Phase, Rules, command};
use crate::games::battle::profile::Profiles;
use crate::games::shipped::GENTLER_BOTS;
use crate::harness::Contest;
use crate::harness::logs::header::{Participant, Role};
use crate::harness::logs::transcript::Entry;
use crate::harness::play::completion::Completions;
use crate::harness::play::dialogue::Reply;
use crate::harness::play::options::PlayOptions;
use crate::harness::play::playable::{PromptSettings, ScreenRequest};
use crate::harness::play::seated_player::SeatedPlayer;
use crate::harness::play::{Playable, Session};

impl Playable for Battle {
    type Memory = ();
    type ToldState = serde_json::Value;

    const PROMPT: PromptSettings = PromptSettings {
        default_bot: "expert",
        gentler_bots: &GENTLER_BOTS,
        game_verbs: command::VERBS,
        prompt_verbs: &[
            Verb { word: "Help", example: "Help" },
            Verb { word: "Show", example: "Show 0 2" },
            Verb { word: "Preview", example: "Preview Attack 2 3 At 4 3" },
        ],
        rules_flags: "--rules",
        blanks_between_turns: false,
        why_no_undo: None,
    };

    fn welcome(rules: &Rules) -> String {
        let steps = setup_steps(rules);
        format!(
            "Welcome to muster, with the {} rules. {steps} steps lead to the battle; Quit leaves at any time.",
            rules.name()
        )
    }

    fn name_question(rules: &Rules, side: Side) -> Option<String> {
        let step = SetupTask::GiveName.heading(rules, side);
        Some(format!(
            "{step} Player {side}, type your name to keep your gold and level, or just Enter to play as a guest."
        ))
    }

    fn seat_person(options: &PlayOptions<Self>, side: Side, name: Option<&str>) -> Result<SeatedPlayer<Self>> {
        profiles::seat_person(options, side, name)
    }

    fn introduce_player(options: &PlayOptions<Self>, side: Side, seated: &SeatedPlayer<Self>) -> String {
        profiles::introduction(options, side, seated)
    }

    fn create_profile(player: &Participant<Self>, saves: &Path) -> Result<()> {
        if player.role == Role::Profile {
            Profiles::in_folder(saves).update(&player.name, player.career, |_| {})?;
        }
        Ok(())
    }

    fn pay_profiles(session: &Session<Self>, id: &str) -> Result<Vec<String>> {
        profiles::pay(session, id)
    }

    fn profile_names(saves: &Path) -> Vec<String> {
        Profiles::in_folder(saves).all().unwrap_or_default().into_iter().flatten().map(|profile| profile.name).collect()
    }

    fn has_profile(saves: &Path, name: &str) -> bool {
        !matches!(Profiles::in_folder(saves).find(name), Ok(None))
    }

    fn progress_text(&self) -> String {
        match self.phase() {
            Phase::Battle => format!("in round {}", self.round()),
            Phase::LevelUp | Phase::Over => "after the battle".into(),
            _ => "before the battle".into(),
        }
    }

    fn state_json(&self) -> impl serde::Serialize {
        self.json()
    }

    fn is_at_first_step(&self) -> bool {
        self.phase() == Phase::Race
    }

    fn has_secrets(&self) -> bool {
        self.in_setup()
    }

    fn player_screen(session: &Session<Self>, ScreenRequest { side, remark, max_lines }: ScreenRequest) -> String {
        let game = session.game();
        let names = session.header.names();
        let mut news = Self::news(session, side);
        news.extend(remark);
        match game.phase() {
            Phase::Race | Phase::Buy | Phase::Hero => return setup_screen::screen(game.view(side), names[side], &news),
            Phase::Battle if game.round() == 1 && news.is_empty() => news.push(help::first_tip(game)),
            Phase::Battle => {}
            Phase::LevelUp | Phase::Over => news.push(setup_screen::level_up_choice(game.view(side), names[side])),
        }
        BattleScreen::new(game, names).with_news(&news, max_lines)
    }

    fn final_screen(session: &Session<Self>, max_lines: usize) -> String {
        let game = session.game();
        let names = session.header.names();
        let mut news = match session.last_person() {
            Some(side) => Self::news(session, side),
            None => session
                .steps
                .iter()
                .flat_map(|step| narrate_entry(game.rules(), names, &step.entry, &step.events))
                .collect(),
        };
        news.extend_from_slice(&session.payments);
        BattleScreen::new(game, names).with_news(&news, max_lines)
    }

    fn news(session: &Session<Self>, side: Side) -> Vec<String> {
        let game = session.game();
        let mut news = Vec::new();
        for step in session.steps_since(side) {
            let is_secret = step.events.first().is_some_and(|event| event.secret_of().is_some());
            if !is_secret || (step.side == side && game.phase() < Phase::Battle) {
                news.extend(narrate_entry(game.rules(), session.header.names(), &step.entry, &step.events));
            }
        }
        news
    }

    fn completions(session: &Session<Self>, _: Side) -> Completions {
        completion::completions(session.game(), &["Help"])
    }

    fn implied_verb(&self, _: &str) -> Option<&'static str> {
        match self.phase() {
            Phase::Race => Some("Race"),
            Phase::Hero => Some("Hero"),
            Phase::LevelUp => Some("Improve"),
            _ => None,
        }
    }

    fn answer_prompt_command(
        session: &mut Session<Self>,
        _: ScreenRequest,
        words: Words<'_>,
        rest: &str,
    ) -> Result<Reply, String> {
        let game = session.game();
        let names = session.header.names();
        match words.verb() {
            "Help" => Ok(Reply::Screen(help::help(game.phase(), game.rules()))),
            verb if game.phase() < Phase::Battle => Err(format!("{verb} works once the battle has begun")),
            "Show" => questions::show(game, names, words, rest),
            _ => questions::preview(game, names, &words, rest),
        }
    }

    fn narrate(rules: &Rules, names: [&str; 2], entry: &Entry<Self>, events: &[Event]) -> Vec<String> {
        narrate_entry(rules, names, entry, events)
    }

    fn spectator_screen(&self, names: [&str; 2], last: Option<(&Entry<Self>, &[Event])>, max_lines: usize) -> String {
        let news = last.map(|(entry, events)| narrate_entry(self.rules(), names, entry, events));
        BattleScreen::new(self, names).with_news(&news.unwrap_or_default(), max_lines)
    }
}
