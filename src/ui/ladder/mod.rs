//! A ladder's results, in the terminal and as a site.

mod bot_games;
mod bot_page;
mod index_page;
mod parts;
pub(crate) mod site;
pub(crate) mod text;
