//! The realm at the prompt: what the harness needs to let a person play it.

mod completion;
mod go_command;
mod hero_selection;
mod news;
mod questions;
mod told_state;

use self::hero_selection::{HeroSelection, with_selected_hero};
use self::news::{NewsDetail, news_for_player, step_sentences};
use self::told_state::ToldRealm;
use super::screens::events::narration::battle_names;
use super::screens::setup_screen::setup_screen;
use super::screens::simulation::order_preview;
use super::screens::summary::summary;
use super::screens::{day_screen, notes};
use crate::core::game::words::Words;
use crate::core::game::{Game, Side};
use crate::core::prose::paragraph;
use crate::games::battle::engine::Battle;
use crate::games::battle::ui::prompt::completion as battle_completion;
use crate::games::battle::ui::screens::battle_screen::BattleScreen;
use crate::games::realm::auto_tactics::persons_stand_in;
use crate::games::realm::engine::fights::Fight;
use crate::games::realm::engine::{Command, Event, Phase, Realm, RealmRules, command, json};
use crate::games::shipped::GENTLER_BOTS;
use crate::harness::Contest;
use crate::harness::logs::transcript::Entry;
use crate::harness::play::completion::Completions;
use crate::harness::play::dialogue::Reply;
use crate::harness::play::options::PlayOptions;
use crate::harness::play::playable::{PromptSettings, ScreenRequest};
use crate::harness::play::seated_player::SeatedPlayer;
use crate::harness::play::{Playable, Session};

const FIGHT_TIP: &str = "Give orders, or type Auto to have the battle fought for you.";
/// What Tab offers in a battle, besides the battle's own commands.
const BATTLE_PROMPT_WORDS: &[&str] = &["Auto", "Help"];

impl Playable for Realm {
    type Memory = Option<HeroSelection>;
    type ToldState = ToldRealm;

    const PROMPT: PromptSettings = PromptSettings {
        default_bot: "expert",
        gentler_bots: &GENTLER_BOTS,
        game_verbs: command::VERBS,
        prompt_verbs: questions::VERBS,
        rules_flags: "--rules, --map",
        blanks_between_turns: true,
        why_no_undo: Some(
            "the realm has no Undo, since you would keep what you saw under the fog; Look X Y tells the odds first",
        ),
    };

    fn welcome(rules: &RealmRules) -> String {
        format!(
            "Welcome to the realm. Take the enemy castle, or be worth more after day {}. Quit leaves at any time.",
            rules.public.general.max_days
        )
    }

    fn note_person(&mut self, side: Side) {
        self.stand_ins.appoint(side, persons_stand_in);
    }

    fn introduce_player(_: &PlayOptions<Self>, side: Side, occupant: &SeatedPlayer<Self>) -> String {
        let kind = if occupant.entrant.is_some() { "the bot " } else { "" };
        format!("Player {side} is {kind}{}.", occupant.player.name)
    }

    fn progress_text(&self) -> String {
        if self.in_setup() {
            "before the realm's first day".into()
        } else {
            format!("on day {} in the realm", self.world.day)
        }
    }

    fn state_json(&self) -> impl serde::Serialize {
        json::state(&self.world, None)
    }

    fn is_at_first_step(&self) -> bool {
        self.world.phase == Phase::Race
    }

    fn has_secrets(&self) -> bool {
        self.world.phase != Phase::Battle
    }

    fn shows_next_command_to(&self, waiting: Side) -> bool {
        self.view(waiting).phase() == Phase::Battle
    }

    fn player_screen(session: &Session<Self>, ScreenRequest { side, max_lines, .. }: ScreenRequest) -> String {
        let game = session.game();
        let names = session.header.names();
        if game.in_setup() {
            return setup_screen(game.view(side), names[side]);
        }
        let Some(fight) = current_fight(game) else { return map_screen(session, side, max_lines) };
        let mut news = news_for_player(session, side, NewsDetail::WithBattles);
        if fight.battle.round() == 1 {
            news.push(FIGHT_TIP.into());
        }
        battle_screen(fight, names, &news, max_lines)
    }

    fn final_screen(session: &Session<Self>, _: usize) -> String {
        let mut news = match session.last_person() {
            Some(side) => news_for_player(session, side, NewsDetail::MapOnly),
            None => Vec::new(),
        };
        // The last sentence is the game's result, which the summary tells.
        news.pop();
        paragraphs(&news) + &paragraphs(summary(session.game(), session.header.names()).lines())
    }

    fn news(session: &Session<Self>, side: Side) -> Vec<String> {
        let news = news_for_player(session, side, NewsDetail::WithBattles);
        if news.is_empty() { vec!["Nothing is new.".into()] } else { news }
    }

    fn fill_in_command(session: &Session<Self>, side: Side, command: Command) -> Command {
        hero_selection::fill_in_hero(session, side, command)
    }

    fn confirmation_text(&self, side: Side, command: Command) -> Option<String> {
        order_preview::preview(self.view(side), command)
    }

    fn completions(session: &Session<Self>, side: Side) -> Completions {
        match current_battle(session.game()) {
            Some(battle) => battle_completion::completions(battle, BATTLE_PROMPT_WORDS),
            None => completion::completions(&with_selected_hero(session, side), side),
        }
    }

    fn implied_verb(&self, line: &str) -> Option<&'static str> {
        let starts_with_digit = line.trim_start().starts_with(|c: char| c.is_ascii_digit());
        let is_all_digits = line.trim().chars().all(|c| c.is_ascii_digit());
        let heroes = self.view(self.to_move()?).lord().heroes;
        match self.world.phase {
            Phase::Race => Some("Race"),
            Phase::Hero => Some("Hero"),
            Phase::Attributes => starts_with_digit.then_some("Assign"),
            Phase::Map => match heroes.undecided() {
                Some(hero) if heroes[hero].skill_choices > 0 => starts_with_digit.then_some("Choose"),
                Some(_) => Some("Improve"),
                None => is_all_digits.then_some("Choose"),
            },
            _ => None,
        }
    }

    fn expand_shorthand(session: &Session<Self>, side: Side, words: &mut Words<'_>) -> Option<Result<Command, String>> {
        (words.verb() == "Go").then(|| go_command::read_go(session, side, words))
    }

    fn answer_prompt_command(
        session: &mut Session<Self>,
        request: ScreenRequest,
        words: Words<'_>,
        rest: &str,
    ) -> Result<Reply, String> {
        if words.verb() == "Next" {
            hero_selection::select_next_hero(session, request.side)?;
            return Ok(Reply::Redraw);
        }
        questions::answer(session, &request, words, rest)
    }

    fn narrate(rules: &RealmRules, names: [&str; 2], entry: &Entry<Self>, events: &[Event]) -> Vec<String> {
        step_sentences(&rules.public, names, entry, events, NewsDetail::MapOnly)
    }

    fn spectator_screen(&self, names: [&str; 2], last: Option<(&Entry<Self>, &[Event])>, max_lines: usize) -> String {
        let fight = current_fight(self);
        let detail = if fight.is_some() { NewsDetail::WithBattles } else { NewsDetail::MapOnly };
        let mut news = match last {
            Some((entry, events)) => step_sentences(self.world.rules(), names, entry, events, detail),
            None => Vec::new(),
        };
        let is_over = self.outcome().is_some();
        if is_over {
            // The last sentence is the game's result, which the summary tells.
            news.pop();
        }
        if let Some(fight) = fight {
            return battle_screen(fight, names, &news, max_lines);
        }
        if self.world.phase == Phase::Map {
            let side = self.world.turn;
            return day_screen::for_spectator(self.view(side), names[side], &news, max_lines);
        }
        let summary = paragraphs(summary(self, names).lines());
        let news = paragraphs(&news);
        // The game's result comes last, so that a fight's result is not taken for it.
        if is_over { format!("{news}\n{summary}") } else { format!("{summary}\n{news}") }
    }
}

/// The fight that is waiting for orders, if there is one.
fn current_fight(realm: &Realm) -> Option<&Fight> {
    realm.world.fight.as_deref().filter(|_| realm.world.phase == Phase::Battle)
}

fn current_battle(realm: &Realm) -> Option<&Battle> {
    current_fight(realm).map(|fight| &fight.battle)
}

fn battle_screen(fight: &Fight, names: [&str; 2], news: &[String], max_lines: usize) -> String {
    BattleScreen::new(&fight.battle, battle_names(fight.lords(), names)).with_news(news, max_lines)
}

/// The day's screen, with tips after the news.
fn map_screen(session: &Session<Realm>, side: Side, max_lines: usize) -> String {
    let game = with_selected_hero(session, side);
    let view = game.view(side);
    let mut news = news_for_player(session, side, NewsDetail::MapOnly);
    let own_steps = session.steps_since(side).iter().filter(|step| step.side == side);
    news.extend(own_steps.flat_map(|step| &step.events).filter_map(|&event| notes::follow_up(view, event)));
    news.extend(go_command::unfinished_journey_tip(session, side));
    day_screen::for_player(view, session.header.names()[side], &news, max_lines)
}

fn paragraphs(texts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    texts.into_iter().map(|text| paragraph(text.as_ref())).collect()
}
