//! Carrying out legal orders, and the flow of turns. The real game, previews and bots' look-ahead all
//! run this same code, each with its own [`Chance`].

mod attacks;
mod chance;
mod operations;
mod reactions;
mod resistance;
mod spells;
mod statuses;
mod targets;
mod turns;
mod wounds;

pub(crate) use self::chance::{Chance, MORALE_DIE, TypicalChance};
use self::reactions::ReactionState;
use self::wounds::PendingBlast;
use super::field::Field;
use super::language::evaluate::Scope;
use super::language::vocabulary::Trigger;
use super::lineup::{Lineup, MOST_PIECES, PieceId, SwayChances};
use super::position::Position;
use super::{Cell, Command, Event, PieceRef, Sway};

/// `EXTRAS` says whether the position has [`Extras`](super::extras::Extras), as it does under the optional rules.
/// Without, it is compiled for each caller, and pays nothing for the
/// optional rules. With, it is compiled once.
pub(crate) struct Resolver<'a, C: ?Sized, E: ?Sized, const EXTRAS: bool = false> {
    lineup: &'a Lineup,
    position: &'a mut Position,
    chance: &'a mut C,
    on_event: &'a mut E,
    /// The first `blasts_waiting` of these count, oldest first. Few orders have any, so the rest do not fill the array.
    blasts: Option<[PendingBlast; MOST_PIECES]>,
    blasts_waiting: usize,
    reactions: ReactionState,
}

type ResolverWithExtras<'a> = Resolver<'a, dyn Chance + 'a, dyn FnMut(Event) + 'a, true>;

impl<'a, C: Chance, E: FnMut(Event)> Resolver<'a, C, E> {
    #[inline]
    pub(crate) fn new(lineup: &'a Lineup, position: &'a mut Position, chance: &'a mut C, on_event: &'a mut E) -> Self {
        Self::from_parts(lineup, position, chance, on_event)
    }

    #[inline]
    fn with_extras(self) -> ResolverWithExtras<'a> {
        Resolver::from_parts(self.lineup, self.position, self.chance, self.on_event)
    }

    /// Goes on to the first order.
    pub(crate) fn begin_battle(mut self) {
        if self.position.has_extras() { self.with_extras().open_battle() } else { self.open_battle() }
    }

    /// Plays a legal order, and goes on to the next turn if this one is spent.
    #[inline(always)]
    pub(crate) fn play(mut self, order: Command) {
        if self.position.has_extras() { self.with_extras().play_with_extras(order) } else { self.obey_and_go_on(order) }
    }

    /// As [`Resolver::play`], without the change of turn.
    #[inline(always)]
    pub(crate) fn carry_out(mut self, order: Command) {
        if self.position.has_extras() { self.with_extras().carry_out_with_extras(order) } else { self.obey(order) }
    }
}

/// These keep the optional rules out of their callers' code.
impl ResolverWithExtras<'_> {
    #[inline(never)]
    fn play_with_extras(mut self, order: Command) {
        self.obey_and_go_on(order);
    }

    #[inline(never)]
    fn carry_out_with_extras(mut self, order: Command) {
        self.obey(order);
    }
}

impl<'a, C: Chance + ?Sized, E: FnMut(Event) + ?Sized, const EXTRAS: bool> Resolver<'a, C, E, EXTRAS> {
    #[inline]
    fn from_parts(lineup: &'a Lineup, position: &'a mut Position, chance: &'a mut C, on_event: &'a mut E) -> Self {
        Self {
            lineup,
            position,
            chance,
            on_event,
            blasts: None,
            blasts_waiting: 0,
            reactions: ReactionState::default(),
        }
    }

    #[inline]
    fn field(&self) -> Field<'_> {
        Field { lineup: self.lineup, position: self.position }
    }

    #[inline]
    fn piece(&self, id: PieceId) -> PieceRef {
        self.field().piece_ref(id)
    }

    #[inline]
    fn emit(&mut self, event: Event) {
        (self.on_event)(event);
    }

    #[inline]
    fn is_alive(&self, id: PieceId) -> bool {
        self.position.alive.contains(id)
    }

    #[inline]
    fn obey_and_go_on(&mut self, order: Command) {
        self.obey(order);
        if self.position.outcome.is_none() && self.position.turn.orders_left == 0 {
            self.end_turn();
        }
    }

    #[inline]
    fn obey(&mut self, order: Command) {
        self.position.turn.orders_left -= 1;
        match order {
            Command::Move(from, to) => {
                self.move_piece(self.position.occupant(from), to);
                if !EXTRAS {
                    return;
                }
            }
            Command::Attack(from, target) => self.attack(self.position.occupant(from), target),
            Command::Cast(spell, target) => self.cast(spell, None, target, None),
            Command::Conjure(spell, from, target) => self.cast(spell, Some(from), target, None),
            Command::CastTo(spell, from, target, to) if EXTRAS => self.cast(spell, from, target, Some(to)),
            Command::Wait if EXTRAS => self.wait(),
            Command::Defend if EXTRAS => self.defend(),
            Command::Pass => {
                self.position.turn.orders_left = 0;
                return self.emit(Event::Passed { side: self.position.turn.side });
            }
            _ => unreachable!("it is not a legal order"),
        }
        self.settle_deaths();
        if EXTRAS {
            self.recount_orders_left(order);
        }
    }

    #[inline]
    fn move_piece(&mut self, id: PieceId, to: Cell) {
        let piece = self.piece(id);
        let displaced = self.position.piece_at(to);
        if EXTRAS {
            self.position.extras[id].steps = self.field().steps_to(id, to) as u8;
            self.position.extras[id].origin = piece.cell;
        }
        self.position.lift(id, piece.side);
        if let Some(other_id) = displaced {
            let other = self.piece(other_id);
            self.position.lift(other_id, other.side);
            self.position.put(other_id, other.side, piece.cell);
            self.emit(Event::Swapped { piece, other });
        } else {
            self.emit(Event::Moved { piece, to });
        }
        self.position.put(id, piece.side, to);
        self.position.turn.moved.insert(id);
        self.trigger(Trigger::Move, &Scope::of(id));
    }

    #[inline(always)]
    fn sway_chances(&self, id: PieceId) -> SwayChances {
        if EXTRAS { self.field().sway_chances(id) } else { self.lineup.fighters[id].sway_chances }
    }

    /// Rolls for morale, luck or endurance. With no chances, it leaves the dice alone.
    #[inline]
    fn is_swayed(&mut self, id: PieceId, sway: Sway, chances: u8) -> bool {
        let out_of = if sway == Sway::ShruggedOff { 100 } else { MORALE_DIE };
        let happens = chances > 0 && self.chance.happens(chances, out_of);
        if happens {
            self.emit(Event::Swayed { piece: self.piece(id), sway });
        }
        happens
    }
}
