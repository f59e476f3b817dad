//! A third game on muster's harness, through the public API alone.
//!
//! In Pig, a player rolls a die as often as they dare, and then holds to score the sum. A 1 loses the turn's sum.
//!
//! `cargo run --example pig -- results/pig examples/pig/bot.toml` plays a tournament into that folder, between three
//! bots in Rust and any external ones that follow. It prints their ratings and verifies every log.

use std::fmt;
use std::sync::Arc;

use muster::arena::{self, Contest, Tournament};
use muster::bots::{Bot, Entrant, Failure};
use muster::game::{Dice, Game, Outcome, ParseError, Reason, Recorded, Side, StateHash};
use muster::input::{self, Node};
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Rules {
    /// The score that wins.
    pub(crate) goal: u32,
    /// A game that nobody has won by then is a draw.
    pub(crate) most_rounds: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Command {
    Roll,
    Hold,
}

#[derive(Clone, Copy, Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(crate) enum Event {
    Rolled { pips: u32 },
    Held { points: u32 },
}

/// Both commands are always legal, so this is the only refusal.
#[derive(Debug)]
pub(crate) struct GameOver;

impl fmt::Display for GameOver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the game is over")
    }
}

impl std::error::Error for GameOver {}

/// What a player sees: all but the dice.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct View {
    score: u32,
    rival_score: u32,
    at_stake: u32,
    goal: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Pig {
    rules: Arc<Rules>,
    dice: Dice,
    scores: [u32; 2],
    /// The sum of this turn's rolls.
    at_stake: u32,
    turn: Side,
    round: u32,
    outcome: Option<Outcome>,
}

impl Pig {
    fn end_turn(&mut self, points: u32) {
        self.scores[self.turn] += points;
        self.at_stake = 0;
        if self.scores[self.turn] >= self.rules.goal {
            self.outcome = Some(Outcome::new(Some(self.turn), Reason::Objective));
        } else if self.turn == Side::Two && self.round == self.rules.most_rounds {
            self.outcome = Some(Outcome::new(None, Reason::RoundLimit));
        } else if self.turn == Side::Two {
            self.round += 1;
        }
        self.turn = self.turn.other();
    }
}

/// The rules.
impl Game for Pig {
    type Rules = Rules;
    type Career = ();
    type Command = Command;
    type Event = Event;
    type Refusal = GameOver;
    type View<'a> = View;

    fn with_careers(rules: Arc<Rules>, seed: u64, _: [(); 2]) -> Self {
        Self { rules, dice: Dice::new(seed), scores: [0; 2], at_stake: 0, turn: Side::One, round: 1, outcome: None }
    }

    fn new_career(_: &Rules) {}

    fn rules(&self) -> &Rules {
        &self.rules
    }

    fn to_move(&self) -> Option<Side> {
        self.outcome.is_none().then_some(self.turn)
    }

    fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    fn view(&self, side: Side) -> View {
        View {
            score: self.scores[side],
            rival_score: self.scores[side.other()],
            at_stake: self.at_stake,
            goal: self.rules.goal,
        }
    }

    fn read_command(_: &Rules, line: &str) -> Result<Command, ParseError> {
        let before_comment = line.split('#').next().unwrap_or_default();
        match before_comment.trim().to_lowercase().as_str() {
            "roll" => Ok(Command::Roll),
            "hold" => Ok(Command::Hold),
            _ => Err(ParseError::new("the commands are Roll and Hold")),
        }
    }

    fn write_command(_: &Rules, command: Command, text: &mut String) {
        text.push_str(if command == Command::Roll { "Roll" } else { "Hold" });
    }

    fn apply(&mut self, command: Command, on_event: &mut impl FnMut(Event)) -> Result<(), GameOver> {
        match command {
            _ if self.outcome.is_some() => return Err(GameOver),
            Command::Hold => {
                on_event(Event::Held { points: self.at_stake });
                self.end_turn(self.at_stake);
            }
            Command::Roll => {
                let pips = 1 + self.dice.roll(6);
                on_event(Event::Rolled { pips });
                self.at_stake += pips;
                if pips == 1 {
                    self.end_turn(0);
                } else if self.scores[self.turn] + self.at_stake >= self.rules.goal {
                    // Reaching the goal wins at once, so that no turn can go on for ever.
                    self.end_turn(self.at_stake);
                }
            }
        }
        Ok(())
    }

    fn forfeit(&mut self, _: &mut impl FnMut(Event)) {
        self.outcome.get_or_insert(Outcome::new(Some(self.turn.other()), Reason::Forfeit));
    }
}

/// Logs that replay and verify.
impl Recorded for Pig {
    const NAME: &'static str = "pig";

    fn read_rules(document: &Node) -> muster::Result<Rules> {
        input::read(document, "the rules", |fields| Rules {
            goal: fields.number("goal", 1..=1000),
            most_rounds: fields.number("most_rounds", 1..=1000),
        })
    }

    fn rules_document(rules: &Rules) -> serde_json::Value {
        serde_json::to_value(rules).expect("two numbers are JSON")
    }

    fn digest(&self, command: Option<Command>, hash: &mut StateHash) {
        hash.word(match command {
            None => 0,
            Some(Command::Roll) => 1,
            Some(Command::Hold) => 2,
        });
        for figure in [self.scores[Side::One], self.scores[Side::Two], self.at_stake, self.round] {
            hash.word(figure.into());
        }
    }
}

/// Tournaments, ratings and external bots.
impl Contest for Pig {
    type Statistics = ();

    fn round_number(&self) -> u32 {
        self.round
    }

    fn offered_commands(_: View) -> Vec<Command> {
        vec![Command::Roll, Command::Hold]
    }

    fn view_json(view: Self::View<'_>) -> impl Serialize {
        view
    }

    fn event_json(_: &Rules, event: Event) -> impl Serialize {
        event
    }
}

/// Rolls until so much is at stake.
struct HoldAt(u32);

impl Bot<Pig> for HoldAt {
    fn decide(&mut self, view: View) -> Result<Command, Failure> {
        Ok(if view.at_stake < self.0 { Command::Roll } else { Command::Hold })
    }
}

/// Three bots in Rust, and the external ones that these TOML files describe.
pub(crate) fn tournament(bot_files: &[String]) -> muster::Result<Tournament<Pig>> {
    let rules = Arc::new(Rules { goal: 100, most_rounds: 100 });
    let mut entrants = Vec::from([5, 20, 50].map(|sum| Entrant::new(format!("hold-at-{sum}"), move |_| HoldAt(sum))));
    for file in bot_files {
        entrants.push(Entrant::external(file, &rules)?);
    }
    Ok(Tournament::new(rules, entrants))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (folder, bot_files) = arguments.split_first().ok_or("usage: pig FOLDER [BOT.toml]...")?;
    for bot in tournament(bot_files)?.run(folder)?.bots {
        println!("{:12} {:+5.0} Elo", bot.bot, bot.elo);
    }
    println!("Verified {} games. The results are in {folder}", arena::verify_run::<Pig>(folder)?);
    Ok(())
}
