//! What a game adds to the rows of `games.csv`.

use super::rows::Row;
use crate::battle::Battle;
use crate::bots::Bot;
use crate::bots::drafted::Drafted;
use crate::game::{Game, Recorded, Side};

/// A game that tournaments can be played in.
pub(crate) trait Contest: Recorded {
    /// The columns that follow `reason`.
    const COLUMNS: &'static [&'static str];

    /// Makes a bot play with the set-up that the game's seed draws for both seats.
    fn drafted(bot: Box<dyn Bot<Self>>, seed: u64) -> Box<dyn Bot<Self>>;

    /// Adds a cell for each of [`Contest::COLUMNS`].
    fn fill(&self, row: &mut Row);
}

impl Contest for Battle {
    const COLUMNS: &'static [&'static str] =
        &["rounds", "orders", "race1", "race2", "hero1", "hero2", "army1", "army2", "worth1", "worth2"];

    fn drafted(bot: Box<dyn Bot>, seed: u64) -> Box<dyn Bot> {
        Box::new(Drafted::new(bot, seed))
    }

    fn fill(&self, row: &mut Row) {
        let (rules, players) = (self.rules(), Side::BOTH.map(|side| self.player(side)));
        row.number(self.round());
        row.number(self.orders_given());
        for player in players {
            row.text(player.race.map_or("", |race| rules.race_name(race)));
        }
        for player in players {
            row.text(player.hero.map_or("", |hero| &rules[hero].name));
        }
        for player in players {
            let mut army = String::with_capacity(96);
            for stack in &player.army {
                let joint = if army.is_empty() { "" } else { ", " };
                army.extend([joint, itoa::Buffer::new().format(stack.count), " ", &rules[stack.unit].name]);
            }
            row.text(&army);
        }
        for side in Side::BOTH {
            row.number(self.field().worth(side));
        }
    }
}
