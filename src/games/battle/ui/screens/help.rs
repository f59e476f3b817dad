//! What `Help` says.

use crate::core::game::Game;
use crate::core::game::Side;
use crate::core::prose::{counted, paragraph};
use crate::games::battle::engine::{Battle, Command, Phase, Rules};

const SETUP: &str = "\
  Race NAME           pick a race; the name alone will do
  Buy 10 CREATURE     buy creatures; each kind forms one stack, up to 7 stacks
  Sell 4 CREATURE     sell some back, at the full price
  Upgrade CREATURE    turn a stack into its better kind, for the difference
  Done                finish buying
  Hero NAME           pick a hero; the name alone will do";

pub(crate) const BATTLE: &str = "\
  Move 2 4 To 4 6     walk up to its stamina; a cell is its column, then its row
  Attack 2 3 At 4 3   strike an enemy within range
  Cast SPELL At 3 4   have your hero cast a spell; Show Hero lists them
  Pass, Resign        end your turn; give up the battle
  Show 2 4, Show NAME a piece's card, where it can go and whom it can hit
  Preview ORDER       what an order would do, without doing it
  Last                everything that has just happened";

const LEVEL_UP: &str = "\
  Improve Crit        your hero strikes and casts harder, in every later battle
  Improve Mana        your hero has more mana, in every later battle";

const ALWAYS: &str = "\
  Hint                what a bot would do here
  Undo                take back your last command, if no profile is at stake
  Quit                leave; the game is saved, and muster play offers it again";

pub(crate) const LEGEND: &str = "Player 1 is in CAPITALS and player 2 in small letters, with the count after. \
    [..] is a hero. Signs: # shielded, ? stunned, * frozen, ~ poisoned.";

pub(crate) fn help(phase: Phase, rules: &Rules) -> String {
    let settings = rules.battle();
    let first_orders = settings.orders_in(Side::One, 1);
    let exception = if first_orders < settings.orders_per_turn {
        format!(" ({first_orders} in player 1's first)")
    } else {
        String::new()
    };
    let aim = format!(
        "Destroy every enemy stack, with {} a turn{exception}. A strike deals its force (count x attack) less the target's \
         count x armor; if that is below zero, the attacker takes it. After round {}, the dearer army wins.",
        counted(settings.orders_per_turn, "order"),
        settings.max_rounds,
    );
    let (commands, after) = match phase {
        Phase::Battle => (BATTLE, LEGEND),
        Phase::LevelUp | Phase::Over => (LEVEL_UP, "A point that you leave unspent is kept."),
        _ => (SETUP, "What you spend comes back after the battle. Few large stacks hit harder than many small ones."),
    };
    format!(
        "{}\n  {commands}\n  {ALWAYS}\n\n{}Tab completes, the arrows recall, and Enter alone shows the game again.\n",
        paragraph(&aim),
        paragraph(after)
    )
}

/// A first move to try: the one that goes straightest towards the middle of the board.
pub(crate) fn first_tip(battle: &Battle) -> String {
    let commands = battle.legal_commands();
    let distance_from_middle = |command: &&Command| match command {
        Command::Move(from, to) => (2 * to.x()).abs_diff(battle.rules().battle().width) + to.y().abs_diff(from.y()),
        _ => u8::MAX,
    };
    let example = commands.iter().min_by_key(distance_from_middle).map(|&command| battle.spell(command));
    format!("Try {}, or Hint. Help lists the commands.", example.unwrap_or_default())
}
