//! One game of the realm as a page: the map day by day, and each battle in the battle's viewer.

mod encoding;
mod simulation;
mod snapshot;
mod static_map;
mod timeline;

use maud::html;
use serde::Serialize;

use self::static_map::StaticMapData;
use self::timeline::{DayData, PageTimeline};
use super::screens::summary::outcome_text;
use crate::core::error::Result;
use crate::games::battle::ui::replay_page::{VIEWER_SCRIPT, VIEWER_STYLE, notice};
use crate::games::realm::engine::Realm;
use crate::games::realm::engine::calendar::DAYS_IN_A_WEEK;
use crate::games::realm::engine::world::World;
use crate::harness::logs::header::Header;
use crate::harness::logs::replay::Replay;
use crate::ui::html::{embedded_json, page};

const STYLE: &str = include_str!("realm.css");

const SCRIPT: &str = concat!(
    "(() => {\n'use strict';\n",
    include_str!("../../../battle/ui/replay_page/elements.js"),
    include_str!("../../../battle/ui/replay_page/chart.js"),
    include_str!("../../../battle/ui/replay_page/controls.js"),
    include_str!("../../../battle/ui/replay_page/heading.js"),
    include_str!("days.js"),
    include_str!("land.js"),
    include_str!("marks.js"),
    include_str!("life.js"),
    include_str!("map.js"),
    include_str!("legend.js"),
    include_str!("lords.js"),
    include_str!("story.js"),
    include_str!("battles.js"),
    include_str!("realm.js"),
    "mountRealm(document.getElementById('realm'), readData('game'));\n})();\n",
);

/// All of a game except its battles, which are embedded apart so that each is parsed only when it is opened.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct RealmData<'a> {
    players: [&'a str; 2],
    rules: &'a str,
    /// As text, since JavaScript would round it.
    seed: String,
    result: String,
    notice: Option<String>,
    days_in_a_week: u32,
    frames: i64,
    map: StaticMapData<'a>,
    /// The start, and then each day's evening.
    days: Vec<DayData>,
}

pub(crate) fn replay_page(header: &Header<Realm>, replay: &Replay<Realm>) -> Result<String> {
    let world = &replay.game.world;
    let names = header.names();
    let PageTimeline { days, battles, .. } = PageTimeline::record(header, replay)?;
    let data = RealmData {
        players: names,
        rules: world.rules().battle.name(),
        seed: header.seed.to_string(),
        result: result_text(world, names),
        notice: notice(&replay.verdict),
        days_in_a_week: DAYS_IN_A_WEEK,
        frames: simulation::FRAMES,
        map: StaticMapData::new(world),
        days,
    };
    let body = html! {
        main #realm { noscript { p.notice { (data.result) " The replay needs JavaScript." } } }
        (embedded_json("game", &data)?)
        @for (number, battle) in battles.iter().enumerate() { (embedded_json(&format!("battle-{number}"), battle)?) }
    };
    let [first, second] = names;
    Ok(page(&format!("{first} vs {second} · muster"), body, &[VIEWER_STYLE, STYLE], &[VIEWER_SCRIPT, SCRIPT]))
}

fn result_text(world: &World, names: [&str; 2]) -> String {
    match (world.outcome, world.day) {
        (Some(outcome), 0) => format!("{} in the set-up.", outcome_text(outcome, names)),
        (Some(outcome), day) => format!("{}, on day {day}.", outcome_text(outcome, names)),
        (None, 0) => "Undecided: the game stops in the set-up.".into(),
        (None, day) => format!("Undecided: the game stops on day {day}."),
    }
}
