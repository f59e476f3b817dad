//! What `Help` says.

use super::board::OBSTACLE;
use super::conditions::{DEFENDING, HARMFUL, HELPFUL, WAITING};
use crate::core::game::Game;
use crate::core::game::Side;
use crate::core::prose::{counted, paragraph};
use crate::games::battle::engine::obstacles::Obstacles;
use crate::games::battle::engine::rules::{FarShot, Formula};
use crate::games::battle::engine::strikes::DEFENDING_PERCENT;
use crate::games::battle::engine::{Battle, BattleSettings, Command, Effect, Grid, Phase, Rules, TurnRule};

const SETUP: &str = "\
  Race NAME           pick a race; the name alone will do
  Buy 10 CREATURE     buy creatures; each kind forms one stack, up to 7 stacks
  Sell 4 CREATURE     sell some back, at the full price
  Upgrade CREATURE    turn a stack into its better kind, for the difference
  Done                finish buying";
const HERO: &str = "Hero NAME           pick a hero; the name alone will do";

const MOVE_AND_ATTACK: &str = "\
  Move 2 4 To 4 6     walk up to its stamina; a cell is its column, then its row
  Attack 2 3 At 4 3   strike an enemy within range";
const HERO_CAST: &str = "Cast SPELL At 3 4   have your hero cast a spell; Show Hero lists them";
const STACK_CAST: &str = "Cast SPELL From 2 3 At 3 4   have a stack cast; its card lists its spells";
const CAST_TO: &str = "Cast SPELL At 3 4 To 9 2     cast a spell that moves its target";
const WAIT: &str = "Wait                act last in this round";
const PASS_AND_QUESTIONS: &str = "\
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

/// The lines of the commands that a ruleset's battles have a use for. The first is not indented.
pub(crate) fn battle_commands(rules: &Rules) -> String {
    let is_by_speed = rules.battle().turns == TurnRule::Speed;
    let guard = if rules.battle().formula == Formula::Skill { "defence" } else { "armor" };
    let defend =
        format!("Defend              end its turn, with {}% more {guard} until its next", DEFENDING_PERCENT - 100);
    let effects = || rules.spells().map(|spell| rules[spell].effect);
    let lines = [
        (MOVE_AND_ATTACK, true),
        (HERO_CAST, rules.has_heroes()),
        (STACK_CAST, rules.units().any(|unit| !rules[unit].spells.is_empty())),
        (CAST_TO, effects().any(Effect::needs_destination)),
        (WAIT, is_by_speed),
        (&defend, is_by_speed),
        (PASS_AND_QUESTIONS, true),
    ];
    applying(lines, "\n  ")
}

fn applying<'a>(texts: impl IntoIterator<Item = (&'a str, bool)>, separator: &str) -> String {
    texts.into_iter().filter(|&(_, applies)| applies).map(|(text, _)| text).collect::<Vec<_>>().join(separator)
}

pub(crate) fn legend(rules: &Rules) -> String {
    let settings = rules.battle();
    let statuses = format!("{} is a helpful status and {} a harmful one.", HELPFUL.sign, HARMFUL.sign);
    let stances = format!(
        "{} is defending and {} waiting. + marks where the piece in turn can go, and ! whom it can hit.",
        DEFENDING.sign, WAITING.sign
    );
    let obstacle = format!("{OBSTACLE} is an obstacle.");
    let sentences = [
        ("Player 1 is in CAPITALS and player 2 in small letters, with the count after.", true),
        ("[..] is a hero.", rules.has_heroes()),
        ("Signs: # shielded, ? stunned, * frozen, ~ poisoned.", true),
        (&statuses, !rules.definitions().statuses.is_empty()),
        (&stances, settings.turns == TurnRule::Speed),
        (&obstacle, settings.obstacles != Obstacles::None),
        ("A cell has six neighbours.", settings.grid == Grid::Hex),
    ];
    applying(sentences, " ")
}

fn turns_text(settings: &BattleSettings) -> String {
    if settings.turns == TurnRule::Speed {
        return ". Each piece acts once a round, the fastest first: it moves and then strikes in melee, or it shoots"
            .into();
    }
    let first_orders = settings.orders_in(Side::One, 1);
    let exception = if first_orders < settings.orders_per_turn {
        format!(" ({first_orders} in player 1's first)")
    } else {
        String::new()
    };
    format!(", with {} a turn{exception}", counted(settings.orders_per_turn, "order"))
}

fn strikes_text(settings: &BattleSettings) -> String {
    let mut text = String::from(match settings.formula {
        Formula::Armor => {
            "A strike deals its force (count x attack) less the target's count x armor; if that is below zero, the \
             attacker takes it."
        }
        Formula::Skill => {
            "A strike deals count x a roll of its damage: more if its attack is above the target's defence, and less \
             if it is below."
        }
    });
    if settings.retaliations > 0 {
        text +=
            &format!(" A piece that is struck in melee hits back, {} a round.", counted(settings.retaliations, "time"));
    }
    if let Some(FarShot { beyond, percent }) = settings.far_shot {
        text += &format!(" A shot from beyond {} deals {percent}%.", counted(beyond, "cell"));
    }
    if let Some(percent) = settings.close_shot_percent {
        text += &format!(" A shooter with an enemy beside it cannot shoot, and deals {percent}% in melee.");
    }
    text
}

pub(crate) fn help(phase: Phase, rules: &Rules) -> String {
    let settings = rules.battle();
    let aim = format!(
        "Destroy every enemy stack{}. {} After round {}, the dearer army wins.",
        turns_text(settings),
        strikes_text(settings),
        settings.max_rounds,
    );
    let (commands, after) = match phase {
        Phase::Battle => (battle_commands(rules), legend(rules)),
        Phase::LevelUp | Phase::Over => (LEVEL_UP.into(), "A point that you leave unspent is kept.".into()),
        _ => {
            let advice = [
                ("What you spend comes back after the battle.", true),
                ("Few large stacks hit harder than many small ones.", settings.formula == Formula::Armor),
            ];
            (applying([(SETUP, true), (HERO, rules.has_heroes())], "\n  "), applying(advice, " "))
        }
    };
    format!(
        "{}\n  {commands}\n  {ALWAYS}\n\n{}Tab completes, the arrows recall, and Enter alone shows the game again.\n",
        paragraph(&aim),
        paragraph(&after)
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
