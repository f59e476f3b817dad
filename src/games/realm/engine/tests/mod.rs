//! The realm's rules, a file for each topic, on tiny maps.

mod bounties;
mod castle;
mod fights;
mod fog;
mod generator;
mod heroes;
mod income;
mod magic;
mod manual;
mod maps;
mod morale;
pub(super) mod next_version;
mod objects;
mod previews;
mod random_play;
mod rulesets;
mod spelling;
mod stand_ins;
mod test_game;
mod travel;
mod upkeep;
