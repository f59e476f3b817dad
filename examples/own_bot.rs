//! A bot in Rust, entered in a tournament through the library.
//!
//! ```sh
//! cargo run --release --example own_bot
//! ```

use std::sync::Arc;

use muster::arena::Tournament;
use muster::battle::{Battle, Command, Phase, Rules, View};
use muster::bots::{Bot, Entrant, Failure};
use muster::game::{Dice, Game, Side};

/// Tries each order on a copy of the game, and gives the one that leaves it best off.
struct OneStep {
    /// All its chance comes from here, so that its games can be played again.
    dice: Dice,
}

impl Bot for OneStep {
    fn decide(&mut self, view: View<'_>) -> Result<Command, Failure> {
        let legal = view.legal_commands();
        // The copy has dice of the bot's own: nothing leads from a view to the real ones.
        let choice = match view.imagine(self.dice.roll(u32::MAX).into()) {
            Some(battle) if view.phase() == Phase::Battle => legal.into_iter().max_by_key(|&order| {
                let mut after = battle.clone();
                after.apply(order, &mut |_| {}).map(|()| standing(&after, view.side())).ok()
            }),
            // `Done` is legal once it owns a creature, so the whole purse goes on one stack.
            _ if legal.contains(&Command::Done) => Some(Command::Done),
            _ => self.dice.pick(&legal).copied(),
        };
        Ok(choice.unwrap_or(Command::Pass))
    }
}

/// Its lead in health and then, to break ties, how near its pieces are to the enemy.
fn standing(battle: &Battle, side: Side) -> (i64, i64) {
    let (own, enemies): (Vec<_>, Vec<_>) = battle.pieces().partition(|piece| piece.side == side);
    let [health, enemy_health] = [&own, &enemies].map(|pieces| pieces.iter().map(|piece| piece.health).sum::<i64>());
    let gaps = own.iter().filter_map(|piece| enemies.iter().map(|enemy| piece.cell.distance(enemy.cell)).min());
    (health - enemy_health, -i64::from(gaps.sum::<u32>()))
}

fn main() -> muster::Result<()> {
    let rules = Arc::new(Rules::load("classic")?);
    let entrants = vec![
        // Each game gets a new bot, with a seed for its own use.
        Entrant::new("one-step", |seat| OneStep { dice: Dice::new(seat.seed) }),
        Entrant::load("greedy", &rules)?,
        Entrant::load("random", &rules)?,
    ];
    let mut tournament = Tournament::new(rules, entrants);
    tournament.games = 200;
    tournament.overwrite = true;
    for bot in tournament.run("results/own-bot")?.bots {
        println!("{:<10}{:5.1}%{:6.0} Elo", bot.bot, 100.0 * bot.score, bot.elo);
    }
    Ok(())
}
