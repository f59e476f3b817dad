//! One battle of an environment, from the agent's first order to the result.

use std::sync::Arc;

use super::Encoding;
use super::actions::PASS;
use super::armies::Armies;
use crate::core::error::{Error, Result};
use crate::core::game::{Dice, Game, Side, derive_seed, ignore_event};
use crate::games::battle::bots::army::ArmyPlan;
use crate::games::battle::bots::{RandomTactician, Tactician};
use crate::games::battle::engine::{Battle, Command, Rules};
use crate::harness::bots::{Bot, Entrant, Seat};

/// So many battles in a row may end before the agent's first order.
const MOST_SKIPPED_BATTLES: u32 = 1000;

/// What the episodes of an environment have in common.
pub(crate) struct EpisodeSettings {
    pub(crate) rules: Arc<Rules>,
    pub(crate) encoding: Encoding,
    pub(crate) armies: Armies,
    /// A built-in bot. Without one, the agent gives both sides' orders.
    pub(crate) opponent: Option<Entrant>,
    /// The agent's side, unless each episode draws it.
    pub(crate) side: Option<Side>,
}

pub(crate) struct Episode {
    pub(crate) seed: u64,
    /// By side.
    pub(crate) plans: [ArmyPlan; 2],
    /// Both sides', from which the episode's log can be written.
    pub(crate) orders: Vec<Command>,
    /// The side that the agent is to give an order for, or gave the last one for.
    pub(crate) agent: Side,
    /// Why the agent's last action was illegal, if it was.
    pub(crate) forfeit: Option<String>,
    battle: Battle,
    opponent: Option<Box<dyn Bot>>,
    /// For [`Episode::random_action`] alone.
    sampling_dice: Dice,
}

impl Episode {
    /// The episode of a seed. One that is decided before the agent has a say is skipped for the next.
    pub(super) fn new(settings: &EpisodeSettings, mut seed: u64) -> Result<Self> {
        for _ in 0..MOST_SKIPPED_BATTLES {
            let mut episode = Self::deployed(settings, seed);
            episode.play_until_agents_turn();
            if !episode.is_over() {
                return Ok(episode);
            }
            seed = episode.next_seed();
        }
        Err(Error::Input(format!(
            "{MOST_SKIPPED_BATTLES} battles in a row ended before the agent's first order; change the armies or the side"
        )))
    }

    fn deployed(settings: &EpisodeSettings, seed: u64) -> Self {
        let mut dice = Dice::new(derive_seed(seed, "agent", 0));
        let agent = settings.side.unwrap_or(Side::BOTH[dice.roll(2) as usize]);
        let mut plans = settings.armies.plans(&settings.rules, seed);
        if agent == Side::Two {
            plans.reverse();
        }
        Self {
            seed,
            battle: ArmyPlan::deploy(plans.each_ref(), &settings.rules, seed),
            plans,
            orders: Vec::new(),
            agent,
            forfeit: None,
            opponent: settings.opponent.as_ref().map(|entrant| entrant.bot(Seat::new(seed, agent.other(), 0))),
            sampling_dice: dice,
        }
    }

    /// The seed of the episode after this one.
    pub(super) fn next_seed(&self) -> u64 {
        derive_seed(self.seed, "episode", 0)
    }

    #[inline]
    pub(crate) fn is_over(&self) -> bool {
        self.battle.outcome().is_some()
    }

    /// 1 for the agent's win, -1 for its loss, and else 0.
    #[inline]
    pub(super) fn reward(&self) -> i8 {
        reward_of(self.agent, self.battle.outcome().and_then(|outcome| outcome.winner))
    }

    #[inline]
    pub(crate) fn battle(&self) -> &Battle {
        &self.battle
    }

    /// Plays the agent's action, and the opponent's answer. An illegal action forfeits, as it would in a tournament.
    #[inline]
    pub(super) fn step(&mut self, encoding: &Encoding, action: usize) {
        match encoding.actions.legal_order(&self.battle, action) {
            Ok(order) => {
                self.play(order);
                self.play_until_agents_turn();
            }
            Err(cause) => {
                self.battle.forfeit(&mut ignore_event);
                self.forfeit = Some(cause);
            }
        }
    }

    #[inline]
    fn play(&mut self, order: Command) {
        self.battle.apply(order, &mut ignore_event).expect("the order is legal");
        self.orders.push(order);
    }

    /// The round limit ends the loop.
    #[inline]
    fn play_until_agents_turn(&mut self) {
        while let Some(mover) = self.battle.to_move().filter(|&mover| mover != self.agent && !self.is_over()) {
            match &mut self.opponent {
                Some(bot) => {
                    let order = bot.decide(self.battle.view(mover)).expect("a built-in bot has an order");
                    self.play(order);
                }
                None => self.agent = mover,
            }
        }
    }

    /// Any of the actions in the agent's mask, each as likely.
    #[inline]
    pub(super) fn random_action(&mut self, encoding: &Encoding) -> usize {
        if self.is_over() {
            return PASS;
        }
        let field = self.battle.field();
        encoding.actions.action_of(field, RandomTactician.order(field, &mut self.sampling_dice))
    }
}

/// 1 for a side's win, -1 for its loss, and 0 without a winner.
#[inline]
pub(super) fn reward_of(side: Side, winner: Option<Side>) -> i8 {
    winner.map_or(0, |winner| if winner == side { 1 } else { -1 })
}
