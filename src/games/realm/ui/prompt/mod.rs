//! The realm at the prompt.

mod completion;
mod journey;
mod questions;
mod selection;

use std::path::Path;

use self::selection::{Selection, as_shown};
use super::screens::events::narration::{battle_names, narrate, narrate_blows};
use super::screens::summary::summary;
use crate::core::game::words::Words;
use crate::core::game::{Game, Side};
use crate::core::prose::paragraph;
use crate::games::battle::engine::Battle;
use crate::games::battle::ui::screens::battle_screen::BattleScreen;
use crate::games::realm::engine::fights::AutoTactics;
use crate::games::realm::engine::rules::PublicRules;
use crate::games::realm::engine::{Command, Event, Phase, Realm, RealmRules, command, json};
use crate::games::realm::ui::screens::day_screen;
use crate::games::realm::ui::screens::notes;
use crate::games::realm::ui::screens::setup_screen;
use crate::games::realm::ui::screens::simulation::order_preview;
use crate::harness::Contest;
use crate::harness::logs::transcript::Entry;
use crate::harness::play::completion::Completions;
use crate::harness::play::dialogue::Reply;
use crate::harness::play::playable::{PromptSettings, ScreenRequest};
use crate::harness::play::seated_player::SeatedPlayer;
use crate::harness::play::{Playable, Session};

const FIGHT_TIP: &str = "Give orders, or type Auto to have the battle fought for you.";

/// The battle under way, and the names of its sides.
fn fight<'a>(realm: &'a Realm, names: [&'a str; 2]) -> Option<(&'a Battle, [&'a str; 2])> {
    let fight = realm.world.fight.as_ref().filter(|_| realm.world.phase == Phase::Battle)?;
    Some((&fight.battle, battle_names(fight.lords(), names)))
}

fn tell(
    rules: &PublicRules,
    names: [&str; 2],
    entry: &Entry<Realm>,
    events: &[Event],
    with_blows: bool,
) -> Vec<String> {
    let is_blow = |event: &Event| matches!(event, Event::Battle { .. });
    let cause = if let Entry::Forfeit(cause) = entry { Some(format!("Forfeit: {cause}.")) } else { None };
    let runs = events.chunk_by(|first, second| is_blow(first) == is_blow(second)).flat_map(|run| {
        if with_blows && is_blow(&run[0]) { narrate_blows(rules, names, run) } else { narrate(rules, names, run) }
    });
    cause.into_iter().chain(runs).collect()
}

/// What `side` has learnt since it last had the prompt.
fn known_news(session: &Session<Realm>, side: Side, with_blows: bool) -> Vec<String> {
    let told = session.steps_since(side).iter().flat_map(|step| {
        let known: Vec<Event> = step.events.iter().copied().filter(|event| event.is_known_to(side)).collect();
        tell(session.game().world.rules(), session.header.names(), &step.entry, &known, with_blows)
    });
    told.collect()
}

impl Playable for Realm {
    type Memory = Option<Selection>;

    const PROMPT: PromptSettings = PromptSettings {
        default_bot: "greedy",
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

    fn introduce_player(_: &Path, side: Side, occupant: &SeatedPlayer<Self>) -> String {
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

    fn player_screen(session: &Session<Self>, ScreenRequest { side, max_lines: room, .. }: ScreenRequest) -> String {
        let (game, names) = (session.game(), session.header.names());
        if game.in_setup() {
            return setup_screen::screen(game.view(side), names[side]);
        }
        let Some((battle, sides)) = fight(game, names) else {
            let (shown, mut news) = (as_shown(session, side), known_news(session, side, false));
            let own = session.steps_since(side).iter().filter(|step| step.side == side).flat_map(|step| &step.events);
            news.extend(own.filter_map(|&event| notes::follow_up(shown.view(side), event)));
            news.extend(journey::tip(session, side));
            return day_screen::for_player(shown.view(side), names[side], &news, room);
        };
        let mut news = known_news(session, side, true);
        news.extend((battle.round() == 1).then(|| FIGHT_TIP.into()));
        BattleScreen::new(battle, sides).with_news(&news, room)
    }

    fn final_screen(session: &Session<Self>, _: usize) -> String {
        let mut news = session.last_person().map(|side| known_news(session, side, false)).unwrap_or_default();
        // The summary tells the ending.
        news.pop();
        news.extend(summary(session.game(), session.header.names()).lines().map(String::from));
        news.iter().map(|sentence| paragraph(sentence)).collect()
    }

    fn news(session: &Session<Self>, side: Side) -> Vec<String> {
        Some(known_news(session, side, true)).filter(|news| !news.is_empty()).unwrap_or(vec!["Nothing is new.".into()])
    }

    fn fill_in_command(session: &Session<Self>, side: Side, command: Command) -> Command {
        selection::addressed(session, side, command)
    }

    fn confirmation_text(&self, side: Side, command: Command) -> Option<String> {
        order_preview::proposal(self.view(side), command)
    }

    fn builtin_hint(&self) -> Option<(&'static str, Command)> {
        let (battle, _) = fight(self, ["", ""])?;
        let order = AutoTactics::default().order(battle);
        Some(("Auto", Command::of_battle(order)))
    }

    fn completions(session: &Session<Self>, side: Side) -> Completions {
        match fight(session.game(), ["", ""]) {
            Some((battle, _)) => crate::games::battle::ui::prompt::completion::completions(
                battle,
                &["Auto", "Help", "Hint", "Last", "Quit"],
            ),
            None => completion::completions(&as_shown(session, side), side),
        }
    }

    fn implied_verb(&self, line: &str) -> Option<&'static str> {
        let is_number = line.trim_start().starts_with(|c: char| c.is_ascii_digit());
        let lord = self.view(self.to_move()?).lord();
        match self.world.phase {
            Phase::Race => Some("Race"),
            Phase::Hero => Some("Hero"),
            Phase::Attributes => is_number.then_some("Assign"),
            Phase::Map => match lord.heroes.undecided().map(|hero| &lord.heroes[hero]) {
                Some(hero) if hero.choices > 0 => is_number.then_some("Choose"),
                Some(_) => Some("Improve"),
                None => line.trim().chars().all(|c| c.is_ascii_digit()).then_some("Choose"),
            },
            _ => None,
        }
    }

    fn expand_shorthand(session: &Session<Self>, side: Side, words: &mut Words<'_>) -> Option<Result<Command, String>> {
        (words.verb() == "Go").then(|| journey::command(session, side, words))
    }

    fn answer_prompt_command(
        session: &mut Session<Self>,
        request: ScreenRequest,
        words: Words<'_>,
        rest: &str,
    ) -> Result<Reply, String> {
        if words.verb() == "Next" {
            return selection::next(session, request.side).map(|()| Reply::Redraw);
        }
        questions::answer(session, &request, words, rest)
    }

    fn narrate(rules: &RealmRules, names: [&str; 2], entry: &Entry<Self>, events: &[Event]) -> Vec<String> {
        tell(&rules.public, names, entry, events, false)
    }

    fn spectator_screen(&self, names: [&str; 2], last: Option<(&Entry<Self>, &[Event])>, room: usize) -> String {
        let (fight, side) = (fight(self, names), self.world.turn);
        let news = last.map(|(entry, events)| tell(self.world.rules(), names, entry, events, fight.is_some()));
        let mut news = news.unwrap_or_default();
        // The summary tells the ending.
        news.truncate(news.len().saturating_sub(self.outcome().is_some().into()));
        match (fight, self.world.phase) {
            (Some((battle, sides)), _) => BattleScreen::new(battle, sides).with_news(&news, room),
            (_, Phase::Map) => day_screen::for_onlooker(self.view(side), names[side], &news, room),
            _ => {
                let summary: String = summary(self, names).lines().map(paragraph).collect();
                let news: String = news.iter().map(|sentence| paragraph(sentence)).collect();
                // The result has the last word, after a fight's own.
                if self.outcome().is_some() { [news, summary] } else { [summary, news] }.join("\n")
            }
        }
    }
}
