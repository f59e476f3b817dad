//! One whole game: set-up, the battle, and the rewards.

use std::sync::Arc;

use super::field::Field;
use super::legality::OrderCheck;
use super::lineup::Lineup;
use super::placement::{self, Placed, PlacementError};
use super::position::Position;
use super::preparation::prepare;
use super::resolve::Resolver;
use super::{Career, Command, Event, Improvement, Piece, Player, Refusal, Rules, View};
use crate::core::game::{Dice, Game, Outcome, ParseError, Reason, Side, ignore_event};

/// The stage that a game is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Phase {
    /// Each player picks a race.
    Race,
    /// Each player buys an army.
    Buy,
    /// Each player picks a hero.
    Hero,
    /// The fight.
    Battle,
    /// Players spend their points.
    LevelUp,
    /// Nothing more happens.
    Over,
}

impl Phase {
    /// The word in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Phase::Race => "race",
            Phase::Buy => "buy",
            Phase::Hero => "hero",
            Phase::Battle => "battle",
            Phase::LevelUp => "level-up",
            Phase::Over => "over",
        }
    }
}

/// A battle game, with everything in it. Step it through [`Game`]; bots get only a [`View`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Battle {
    pub(super) state: BattleState,
    dice: Dice,
}

/// All of a game but its dice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct BattleState {
    pub(super) rules: Arc<Rules>,
    pub(super) phase: Phase,
    /// Who is to move before and after the battle. During it, the position says.
    pub(super) chooser: Side,
    pub(super) players: [Player; 2],
    /// Copies of a battle share it, since it changes only before the first order.
    pub(super) lineup: Arc<Lineup>,
    pub(super) position: Position,
    orders_given: u32,
    pays_rewards: bool,
}

impl Battle {
    /// Starts in the battle phase with these pieces. Such a battle pays no rewards.
    pub fn from_pieces(rules: Arc<Rules>, seed: u64, pieces: &[Placed]) -> Result<Self, PlacementError> {
        Self::deployed(rules, seed, pieces, &mut ignore_event)
    }

    /// As [`Battle::from_pieces`], with the events of the first turn's start.
    pub(crate) fn deployed(
        rules: Arc<Rules>,
        seed: u64,
        pieces: &[Placed],
        on_event: &mut impl FnMut(Event),
    ) -> Result<Self, PlacementError> {
        placement::check(&rules, pieces)?;
        let mut battle = Self::new(rules, seed);
        let BattleState { rules, lineup, position, pays_rewards, .. } = &mut battle.state;
        *pays_rewards = false;
        let lineup = Arc::make_mut(lineup);
        for piece in pieces {
            piece.enter(rules, lineup, position);
        }
        battle.begin(on_event);
        Ok(battle)
    }

    pub(super) fn with_dice(state: BattleState, seed: u64) -> Self {
        Self { state, dice: Dice::new(seed) }
    }

    /// From now on, the dice are those of this seed.
    #[cfg(feature = "python")]
    pub(crate) fn reseed(&mut self, seed: u64) {
        self.dice = Dice::new(seed);
    }

    /// The stage that the game is in.
    pub fn phase(&self) -> Phase {
        self.state.phase
    }

    /// The round, from 1; 0 before the battle.
    pub fn round(&self) -> u32 {
        self.state.position.turn.round
    }

    /// The orders so far: all commands of the battle phase but `Resign`.
    pub fn orders_given(&self) -> u32 {
        self.state.orders_given
    }

    /// A player's career and choices.
    pub fn player(&self, side: Side) -> &Player {
        &self.state.players[side]
    }

    /// The pieces on the board, in reading order.
    pub fn pieces(&self) -> impl Iterator<Item = Piece> + '_ {
        self.field().pieces()
    }

    /// What [`Game::apply`] would answer, without changing anything.
    pub fn check(&self, command: Command) -> Result<(), Refusal> {
        self.state.check(command)
    }

    /// The commands of the player to move, as [`View::legal_commands`] lists them.
    pub fn legal_commands(&self) -> Vec<Command> {
        self.to_move().map(|side| self.view(side).legal_commands()).unwrap_or_default()
    }

    pub(crate) fn field(&self) -> Field<'_> {
        self.state.field()
    }

    fn begin(&mut self, on_event: &mut impl FnMut(Event)) {
        let state = &mut self.state;
        state.phase = Phase::Battle;
        prepare(&state.rules, Arc::make_mut(&mut state.lineup), &mut state.position);
        Resolver::new(&state.lineup, &mut state.position, &mut self.dice, on_event).begin_battle();
        if let Some(outcome) = state.position.outcome {
            state.conclude(outcome, on_event);
        }
    }

    /// Carries out a legal command that is not an order to a piece.
    #[inline(never)]
    fn carry_out_choice(&mut self, command: Command, on_event: &mut impl FnMut(Event)) {
        let BattleState { rules, chooser, players, .. } = &mut self.state;
        let side = *chooser;
        let player = &mut players[side];
        match command {
            Command::Buy(count, unit) => {
                let gold = player.buy(rules, count, unit);
                on_event(Event::Bought { side, unit, count, gold });
            }
            Command::Sell(count, unit) => {
                let gold = player.sell(rules, count, unit);
                on_event(Event::Sold { side, unit, count, gold });
            }
            Command::Upgrade(from) => {
                let unit = rules[from].upgrade.expect("the upgrade was checked");
                let count = player.owned(from);
                let gold = player.upgrade(rules, from, unit);
                on_event(Event::Upgraded { side, from, unit, count, gold });
            }
            Command::Race(race) => {
                player.race = Some(race);
                on_event(Event::RaceChosen { side, race });
                self.state.end_setup_turn(Phase::Buy);
            }
            Command::Hero(hero) => {
                player.hero = Some(hero);
                on_event(Event::HeroChosen { side, hero });
                self.end_setup(on_event);
            }
            Command::Improve(improvement) => self.state.improve(improvement, on_event),
            Command::Resign => self.state.concede(self.state.position.turn.side, Reason::Resignation, on_event),
            Command::Done if rules.has_heroes() => self.state.end_setup_turn(Phase::Hero),
            Command::Done => self.end_setup(on_event),
            _ => unreachable!("orders go to the resolver"),
        }
    }

    /// The battle begins once both players have got this far.
    fn end_setup(&mut self, on_event: &mut impl FnMut(Event)) {
        self.state.end_setup_turn(Phase::Battle);
        if self.state.phase == Phase::Battle {
            self.state.deploy();
            self.begin(on_event);
        }
    }
}

impl BattleState {
    #[inline]
    pub(super) fn field(&self) -> Field<'_> {
        Field { lineup: &self.lineup, position: &self.position }
    }

    #[inline]
    pub(super) fn to_move(&self) -> Option<Side> {
        match self.phase {
            Phase::Battle => Some(self.position.turn.side),
            Phase::Over => None,
            _ => Some(self.chooser),
        }
    }

    #[inline]
    pub(super) fn check(&self, command: Command) -> Result<(), Refusal> {
        let rules = &*self.rules;
        let player = &self.players[self.chooser];
        let order = OrderCheck { rules, field: self.field() };
        let known = |index: usize, count: usize| if index < count { Ok(()) } else { Err(Refusal::ForeignId) };
        match (self.phase, command) {
            (Phase::Battle, Command::Move(from, to)) => order.check_move(from, to),
            (Phase::Battle, Command::Attack(from, target)) => order.check_attack(from, target),
            (Phase::Battle, Command::Cast(spell, _) | Command::Conjure(spell, ..) | Command::CastTo(spell, ..))
                if spell.index() >= rules.spells().len() =>
            {
                Err(Refusal::ForeignId)
            }
            (Phase::Battle, Command::Cast(spell, target)) => order.check_cast(spell, None, target, None),
            (Phase::Battle, Command::Conjure(spell, from, target)) => order.check_cast(spell, Some(from), target, None),
            (Phase::Battle, Command::CastTo(spell, from, target, to)) => {
                order.check_cast(spell, from, target, Some(to))
            }
            (Phase::Battle, Command::Wait) => order.check_wait(),
            (Phase::Battle, Command::Defend) => order.check_defend(),
            (Phase::Race, Command::Race(race)) => {
                known(race.index(), rules.races().len())?;
                player.check_race(rules, race)
            }
            (Phase::Buy, Command::Buy(_, unit) | Command::Sell(_, unit) | Command::Upgrade(unit))
                if unit.index() >= rules.units().len() =>
            {
                Err(Refusal::ForeignId)
            }
            (Phase::Buy, Command::Buy(count, unit)) => player.check_buy(rules, count, unit),
            (Phase::Buy, Command::Sell(count, unit)) => player.check_sell(rules, count, unit),
            (Phase::Buy, Command::Upgrade(unit)) => player.check_upgrade(rules, unit),
            (Phase::Buy, Command::Done) if player.army.is_empty() => Err(Refusal::EmptyArmy),
            (Phase::Hero, Command::Hero(hero)) => known(hero.index(), rules.heroes().len()),
            (Phase::Buy, Command::Done)
            | (Phase::Battle, Command::Pass | Command::Resign)
            | (Phase::LevelUp, Command::Improve(_)) => Ok(()),
            (phase, _) => Err(Refusal::WrongPhase(phase)),
        }
    }

    /// Player 2 follows player 1, and then the `next` phase begins.
    fn end_setup_turn(&mut self, next: Phase) {
        if self.chooser == Side::Two {
            self.phase = next;
        }
        self.chooser = self.chooser.other();
    }

    pub(super) fn deploy(&mut self) {
        let lineup = Arc::make_mut(&mut self.lineup);
        for side in Side::BOTH {
            for piece in placement::deploy(&self.rules, side, &self.players[side]) {
                piece.enter(&self.rules, lineup, &mut self.position);
            }
        }
    }

    fn concede(&mut self, loser: Side, reason: Reason, on_event: &mut impl FnMut(Event)) {
        self.conclude(Outcome { winner: Some(loser.other()), reason }, on_event);
    }

    #[cold]
    fn conclude(&mut self, outcome: Outcome, on_event: &mut impl FnMut(Event)) {
        self.position.outcome = Some(outcome);
        on_event(Event::Ended { outcome });
        if self.pays_rewards {
            self.pay_rewards(outcome, on_event);
        }
        self.offer_points(&Side::BOTH);
    }

    fn pay_rewards(&mut self, outcome: Outcome, on_event: &mut impl FnMut(Event)) {
        let progress = self.rules.progress();
        for side in Side::BOTH {
            let gold = if outcome.winner == Some(side) { progress.win_gold } else { progress.loss_gold };
            let experience = self.field().losses(side.other());
            let levels = self.players[side].career.reward(gold, experience, progress);
            on_event(Event::Rewarded { side, gold, experience, levels });
        }
    }

    fn improve(&mut self, improvement: Improvement, on_event: &mut impl FnMut(Event)) {
        self.players[self.chooser].career.improve(improvement);
        on_event(Event::Improved { side: self.chooser, improvement });
        self.offer_points(&Side::BOTH[self.chooser as usize..]);
    }

    /// Turns to the first of `sides` who has a point to spend, or ends the game. Points are for a hero.
    fn offer_points(&mut self, sides: &[Side]) {
        match sides.iter().find(|&&side| self.players[side].career.unspent_points > 0 && self.rules.has_heroes()) {
            Some(&side) => {
                self.phase = Phase::LevelUp;
                self.chooser = side;
            }
            None => self.phase = Phase::Over,
        }
    }
}

impl Game for Battle {
    type Rules = Rules;
    type Career = Career;
    type Command = Command;
    type Event = Event;
    type Refusal = Refusal;
    type View<'a> = View<'a>;

    fn with_careers(rules: Arc<Rules>, seed: u64, careers: [Career; 2]) -> Self {
        let state = BattleState {
            phase: Phase::Race,
            chooser: Side::One,
            players: careers.map(|career| Player::new(career.clamped())),
            lineup: Arc::new(Lineup::empty(Arc::clone(&rules), seed)),
            position: Position::empty(),
            orders_given: 0,
            pays_rewards: true,
            rules,
        };
        Self::with_dice(state, seed)
    }

    fn new_career(rules: &Rules) -> Career {
        Career::new(rules)
    }

    fn rules(&self) -> &Rules {
        &self.state.rules
    }

    #[inline]
    fn to_move(&self) -> Option<Side> {
        self.state.to_move()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.state.position.outcome
    }

    #[inline]
    fn view(&self, side: Side) -> View<'_> {
        View::new(&self.state, side)
    }

    fn read_command(rules: &Rules, line: &str) -> Result<Command, ParseError> {
        Command::parse(line, rules)
    }

    #[inline]
    fn write_command(rules: &Rules, command: Command, text: &mut String) {
        command.write(rules, text);
    }

    #[inline]
    fn apply(&mut self, command: Command, on_event: &mut impl FnMut(Event)) -> Result<(), Refusal> {
        self.state.check(command)?;
        if command.is_order() {
            let state = &mut self.state;
            state.orders_given += 1;
            Resolver::new(&state.lineup, &mut state.position, &mut self.dice, on_event).play(command);
            if let Some(outcome) = state.position.outcome {
                state.conclude(outcome, on_event);
            }
        } else {
            self.carry_out_choice(command, on_event);
        }
        Ok(())
    }

    fn forfeit(&mut self, on_event: &mut impl FnMut(Event)) {
        match self.to_move() {
            // The battle is already decided, so the player only leaves the points unspent.
            Some(side) if self.phase() == Phase::LevelUp => self.state.offer_points(&Side::BOTH[side as usize + 1..]),
            Some(side) => self.state.concede(side, Reason::Forfeit, on_event),
            None => {}
        }
    }
}
