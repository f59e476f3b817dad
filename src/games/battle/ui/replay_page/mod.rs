//! One game as data for the viewer, whose scripts are in this folder, and as a page of its own.

mod effects;
mod numbering;
mod phrases;
mod snapshot;

use maud::html;
use serde::{Serialize, Serializer};

use self::phrases::Phrasebook;
use self::snapshot::{Snapshot, SnapshotLayout, SnapshotTexts};
use super::screens::narration::narrate;
use super::screens::summary::outcome_text;
use crate::core::error::Result;
use crate::core::game::{Game, Side};
use crate::core::prose::counted;
use crate::games::battle::engine::{Battle, Command, Grid};
use crate::harness::logs::header::Header;
use crate::harness::logs::notes::{Notes, note_sentence};
use crate::harness::logs::replay::{Replay, Verdict, walk};
use crate::harness::logs::transcript::Entry;
use crate::ui::html::{embedded_json, page};

pub(crate) const VIEWER_STYLE: &str = concat!(include_str!("replay.css"), include_str!("board.css"));

/// Defines `mountReplay(element, data)`, and no other global.
pub(crate) const VIEWER_SCRIPT: &str = concat!(
    "const mountReplay = (() => {\n'use strict';\n",
    include_str!("elements.js"),
    include_str!("timeline.js"),
    include_str!("effects.js"),
    include_str!("board.js"),
    include_str!("armies.js"),
    include_str!("events.js"),
    include_str!("chart.js"),
    include_str!("controls.js"),
    include_str!("heading.js"),
    include_str!("replay.js"),
    "return mountReplay;\n})();\n",
);

const START_SCRIPT: &str =
    "mountReplay(document.getElementById('replay'), JSON.parse(document.getElementById('game').textContent));";

/// All that the viewer knows of a game.
#[derive(Serialize)]
pub(crate) struct GameData {
    players: [String; 2],
    rules: String,
    /// As text, since JavaScript would round it.
    seed: String,
    width: u32,
    height: u32,
    hex: bool,
    obstacles: Vec<[u8; 2]>,
    result: String,
    notice: Option<String>,
    layout: SnapshotLayout,
    #[serde(flatten)]
    texts: SnapshotTexts,
    effects: &'static [&'static str],
    phrases: Phrasebook,
    /// The opening state, and then one step for each command.
    steps: Vec<ViewerStep>,
}

/// One command. It is written as three flat lists of numbers, which keeps it to some 50 bytes.
struct ViewerStep {
    /// What it changed in the [`Snapshot`].
    changes: Vec<i64>,
    /// From the [`Phrasebook`].
    sentences: Vec<i64>,
    /// From [`effects::encode`].
    effects: Vec<i64>,
}

impl Serialize for ViewerStep {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [&self.changes, &self.sentences, &self.effects].serialize(serializer)
    }
}

pub(crate) fn replay_page(header: &Header<Battle>, replay: &Replay<Battle>) -> Result<String> {
    let data = game_data(header, replay)?;
    let [first, second] = header.names();
    let body = html! {
        main #replay { noscript { p.notice { (data.result) " The replay needs JavaScript." } } }
        (embedded_json("game", &data)?)
    };
    Ok(page(&format!("{first} vs {second} · muster"), body, &[VIEWER_STYLE], &[VIEWER_SCRIPT, START_SCRIPT]))
}

pub(crate) fn game_data(header: &Header<Battle>, replay: &Replay<Battle>) -> Result<GameData> {
    let data = battle_data(&header.start(), &replay.entries, &replay.notes, header.names(), header.seed)?;
    Ok(GameData { notice: notice(&replay.verdict), ..data })
}

/// `start` is a new game, or a battle whose pieces are already on the board.
pub(crate) fn battle_data(
    start: &Battle,
    entries: &[Entry<Battle>],
    notes: &Notes,
    names: [&str; 2],
    seed: u64,
) -> Result<GameData> {
    let rules = start.rules();
    let mut game = start.clone();
    let mut snapshot = Snapshot::default();
    let mut phrasebook = Phrasebook::default();
    let mut has_begun = start.round() > 0;
    let opening = if has_begun { "The battle begins." } else { "The game begins." };
    let mut steps = vec![ViewerStep {
        changes: snapshot.update(&game),
        sentences: phrasebook.encode(&[opening.into()]),
        effects: Vec::new(),
    }];
    let mut speaker = start.to_move().unwrap_or(Side::One);
    walk(&mut game, entries, |entry, events, game| {
        let mut sentences = Vec::from_iter(eventless_sentence(entry, names[speaker]));
        sentences.extend(narrate(rules, names, events));
        sentences.extend(notes.get(&(steps.len() - 1)).map(|note| note_sentence(names[speaker], note)));
        if !has_begun && game.round() > 0 {
            has_begun = true;
            sentences.push("The battle begins.".into());
        }
        steps.push(ViewerStep {
            changes: snapshot.update(game),
            sentences: phrasebook.encode(&sentences),
            effects: effects::encode(rules, events),
        });
        speaker = game.to_move().unwrap_or(speaker);
        Ok(())
    })?;
    Ok(GameData {
        players: names.map(str::to_owned),
        rules: rules.name().to_owned(),
        seed: seed.to_string(),
        width: rules.battle().width.into(),
        height: rules.battle().height.into(),
        hex: rules.battle().grid == Grid::Hex,
        obstacles: game.field().lineup.obstacles.cells().map(|cell| [cell.x(), cell.y()]).collect(),
        result: result_text(&game, names),
        notice: None,
        layout: snapshot::LAYOUT,
        texts: snapshot.texts,
        effects: effects::NAMES,
        phrases: phrasebook,
        steps,
    })
}

/// Tells of the entries that have no event of their own.
fn eventless_sentence(entry: &Entry<Battle>, name: &str) -> Option<String> {
    match entry {
        Entry::Command(Command::Done, _) => Some(format!("{name} is done buying.")),
        Entry::Command(Command::Resign, _) => Some(format!("{name} resigns.")),
        Entry::Command(_, _) => None,
        Entry::Forfeit(cause) if cause.is_empty() => Some(format!("{name} fails to give a command.")),
        Entry::Forfeit(cause) => Some(format!("{name} fails to give a command: {}.", cause.trim_end_matches('.'))),
    }
}

fn result_text(game: &Battle, names: [&str; 2]) -> String {
    match (game.outcome(), game.round()) {
        (Some(outcome), 0) => format!("{} in the set-up; there was no battle.", outcome_text(outcome, names)),
        (Some(outcome), rounds) => format!("{}, after {}.", outcome_text(outcome, names), counted(rounds, "round")),
        (None, 0) => "Undecided: the game stops in the set-up.".into(),
        (None, round) => format!("Undecided: the game stops in round {round}."),
    }
}

/// A warning for a log that does not verify. It leaves out the log's path, since pages get passed on.
pub(crate) fn notice(verdict: &Verdict) -> Option<String> {
    let heading = match verdict {
        Verdict::Verified => return None,
        Verdict::CutOff(_) => "This log is incomplete.",
        Verdict::Changed(_) => "This log does not verify, so the game shown may not be the one played.",
        Verdict::Broken(_) => "This log cannot be played to its end.",
    };
    let fault = verdict.fault()?;
    let line = fault.line.map(|line| format!("Line {line}: ")).unwrap_or_default();
    Some(format!("{heading} {line}{}.", fault.message))
}
