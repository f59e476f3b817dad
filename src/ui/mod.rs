//! The tables, charts and page shell that all games share, and the screens of results that name no game.

pub(crate) mod bot_answer;
pub(crate) mod bot_check;
pub(crate) mod html;
pub(crate) mod lab;
pub(crate) mod ladder;
pub(crate) mod percent;
pub(crate) mod report;
pub(crate) mod result_table;
pub(crate) mod scores;
pub(crate) mod sprt;
pub(crate) mod standings;
pub(crate) mod standings_json;
pub(crate) mod table;
pub(crate) mod tuning;
