//! Every public item, used as another crate would use it. If a line here has to change, users' programs break too.

use std::error::Error as StdError;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::path::PathBuf;
use std::sync::Arc;

use muster::arena::{FirstSeat, Pairing, Standing, Standings, Tournament};
use muster::battle::{
    Abilities, Battle, BattleSettings, Career, Cause, Cell, Command, Condition, Effect, Event, HeroClass, HeroId,
    Improvement, Named, Phase, Piece, PieceKind, PieceRef, Placed, PlacementError, Player, Poison, ProgressSettings,
    RaceId, Refusal, Rules, Spell, SpellId, Stack, Stats, Sway, Unit, UnitId, View,
};
use muster::bots::{Bot, Entrant, Failure, Seat};
use muster::game::{Dice, Game, Outcome, ParseError, Reason, Side};
use muster::{Error, Fault, Result};

use crate::support::Sandbox;

/// Compiles only if each type has the traits.
macro_rules! traits {
    ([$($bounds:tt)+]: $($type:ty),+) => {
        const _: () = {
            const fn has<T: $($bounds)+ + Debug + Send + Sync>() {}
            $(has::<$type>();)+
        };
    };
}

/// Compiles only if each struct has the fields.
macro_rules! structs {
    ($($name:ident { $($field:ident: $type:ty),+ })+) => {
        $(const _: fn($name) = |value| { $(let _: $type = value.$field;)+ };)+
    };
}

/// Compiles only if the enum has the variants.
macro_rules! variants {
    ($name:ident: $($variant:ident $(($($place:ty),+))? $({ $($field:ident: $type:ty),+ })?),+) => {
        $(variants!(@ $name $variant $(($($place),+))? $({ $($field: $type),+ })?);)+
    };
    (@ $name:ident $variant:ident) => { const _: $name = $name::$variant; };
    (@ $name:ident $variant:ident ($($place:ty),+)) => { const _: fn($($place),+) -> $name = $name::$variant; };
    (@ $name:ident $variant:ident { $($field:ident: $type:ty),+ }) => {
        const _: fn($name) = |value| if let $name::$variant { $($field,)+ .. } = value { $(let _: $type = $field;)+ };
    };
}

/// Compiles only if each function can be called so.
macro_rules! functions {
    ($($function:expr => fn($($argument:ident: $type:ty),*) -> $result:ty;)+) => {
        $(const _: fn($($type),*) = |$($argument),*| { let _: $result = $function($($argument),*); };)+
    };
}

traits!([Copy + Ord + Hash]: Side, Cell, Command, Improvement, RaceId, UnitId, HeroId, SpellId);
traits!([Copy + Ord]: Reason, Phase, Stack);
traits!([Copy + Eq]: Outcome, Career, Event, Cause, Condition, Sway, Piece, PieceKind, PieceRef, Effect, Poison);
traits!([Copy + Eq + Default]: Abilities, Stats, BattleSettings, ProgressSettings, Pairing, Cell);
traits!([Copy + PartialEq]: FirstSeat);
traits!([Copy]: Seat, View<'static>);
traits!([Clone + Eq]: Battle, Rules, Unit, HeroClass, Spell, Player, Placed, Named, Dice);
traits!([Clone + Ord]: Fault);
traits!([Clone + PartialEq]: Standing, Standings);
traits!([Clone]: Entrant, Entrant<Battle>, Tournament, Tournament<Battle>);
traits!([Display]: Side, Cell, Named, Fault);
traits!([StdError + Clone + Eq]: ParseError, Refusal, PlacementError);
traits!([StdError]: Failure);
traits!([StdError + From<Fault> + From<std::io::Error>]: Error);

structs! {
    Fault { source: String, line: Option<usize>, message: String }
    Outcome { winner: Option<Side>, reason: Reason }
    BattleSettings {
        width: u8, height: u8, gold: i64, orders_per_turn: u32, max_rounds: u32, limit_margin_percent: i64,
        friendly_fire: bool
    }
    ProgressSettings {
        win_gold: i64, loss_gold: i64, first_level_experience: i64, level_growth_percent: i64, crit_per_point: i64,
        mana_per_point: i64
    }
    Stats { health: i64, attack: i64, armor: i64, range: u32, stamina: u32 }
    Abilities {
        splash: Option<u16>, pierce: Option<u16>, poison: Option<Poison>, volley: bool, double_strike: Option<u16>,
        resurrect: bool, death_blast: Option<u16>, swap: bool, flying: bool
    }
    Poison { percent: u16, turns: u32 }
    Unit {
        name: String, aliases: Vec<String>, race: RaceId, upgrade_of: Option<UnitId>, upgrade: Option<UnitId>,
        price: i64, stock: u32, stats: Stats, abilities: Abilities
    }
    HeroClass {
        name: String, aliases: Vec<String>, stats: Stats, mana: i64, mana_regen_percent: i64, crit_percent: i64,
        spells: Vec<SpellId>
    }
    Spell { name: String, aliases: Vec<String>, effect: Effect, mana: i64, range: Option<u32> }
    Career {
        gold: i64, level: u32, experience: i64, next_level: i64, crit_points: u32, mana_points: u32, unspent_points: u32
    }
    Player { career: Career, purse: i64, race: Option<RaceId>, army: Vec<Stack>, hero: Option<HeroId> }
    Stack { unit: UnitId, count: u32 }
    Piece {
        id: u8, side: Side, kind: PieceKind, cell: Cell, count: u32, health: i64, stats: Stats, abilities: Abilities,
        frozen: u32, stunned: u32, shield: u32, poison: i64, poison_turns: u32, moved: bool, acted: bool
    }
    PieceRef { id: u8, side: Side, kind: PieceKind, cell: Cell }
    Placed {
        side: Side, cell: Cell, kind: PieceKind, count: u32, stats: Stats, abilities: Abilities, wounds: i64,
        crit_percent: i64, full_mana: i64, mana: Option<i64>, mana_regen_percent: i64, spells: Vec<SpellId>
    }
    Named { name: String, cell: Cell }
    Seat { side: Side, seed: u64 }
    Tournament {
        rules: Arc<Rules>, entrants: Vec<Entrant>, pairing: Pairing, games: u64, seed: u64, same_armies: bool,
        threads: usize, keep_logs: bool, overwrite: bool, resume: bool, show_progress: bool
    }
    Standings { bots: Vec<Standing>, first_seat: FirstSeat, notices: Vec<String> }
    Standing {
        bot: String, games: u64, wins: u64, draws: u64, losses: u64, score: f64, elo: f64, elo_low: f64, elo_high: f64,
        mix: Option<f64>
    }
    FirstSeat { score: f64, elo: f64, elo_low: f64, elo_high: f64 }
}

variants! { Error:
    Faults(Vec<Fault>), Input(String), File { action: &'static str, path: PathBuf, source: std::io::Error },
    Stream(std::io::Error), Check(String), Interrupted
}
variants! { Reason: Annihilation, RoundLimit, Resignation, Forfeit, Conquest }
variants! { Phase: Race, Buy, Hero, Battle, LevelUp, Over }
variants! { Command:
    Race(RaceId), Buy(u32, UnitId), Sell(u32, UnitId), Upgrade(UnitId), Done, Hero(HeroId), Move(Cell, Cell),
    Attack(Cell, Cell), Cast(SpellId, Cell), Conjure(SpellId, Cell, Cell), Pass, Resign, Improve(Improvement)
}
variants! { Improvement: Crit, Mana }
variants! { PieceKind: Stack(UnitId), Hero(HeroId) }
variants! { Effect: Damage(i64), Freeze(u32), Stun(u32), Shield(u32), Burst(i64), Heal(i64), Poison(i64, u32) }
variants! { Cause: Strike, Backlash, Splash, Pierce, Poison, Blast, Spell }
variants! { Condition: Frozen, Stunned, Shielded, Poisoned(i64) }
variants! { Sway: SecondAttack, LostTurn, DoubleForce, ShruggedOff }
variants! { Event:
    RaceChosen { side: Side, race: RaceId },
    Bought { side: Side, unit: UnitId, count: u32, gold: i64 },
    Sold { side: Side, unit: UnitId, count: u32, gold: i64 },
    Upgraded { side: Side, from: UnitId, unit: UnitId, count: u32, gold: i64 },
    HeroChosen { side: Side, hero: HeroId },
    TurnBegan { side: Side, round: u32 },
    Moved { piece: PieceRef, to: Cell },
    Swapped { piece: PieceRef, other: PieceRef },
    Volley { piece: PieceRef, at: Cell },
    Cast { piece: PieceRef, spell: SpellId, target: PieceRef, mana: i64 },
    Struck { piece: PieceRef, target: PieceRef, force: i64, armor: i64, again: bool },
    Wounded { piece: PieceRef, by: PieceRef, cause: Cause, amount: i64, lost: i64, killed: u32 },
    Resurrected { piece: PieceRef, count: u32 },
    Healed { piece: PieceRef, by: PieceRef, restored: i64, raised: u32 },
    Fell { piece: PieceRef },
    Blast { piece: PieceRef, amount: i64 },
    Afflicted { piece: PieceRef, condition: Condition, turns: u32 },
    Swayed { piece: PieceRef, sway: Sway },
    Passed { side: Side },
    Ended { outcome: Outcome },
    Rewarded { side: Side, gold: i64, experience: i64, levels: u32 },
    Improved { side: Side, improvement: Improvement }
}
variants! { Refusal:
    WrongPhase(Phase), ForeignId, RaceTooDear { race: String, purse: i64 }, ZeroCount,
    OtherRace { unit: String, race: String }, TooDear { cost: i64, purse: i64 }, TooManyStacks { most: usize },
    OverStock { unit: String, stock: u32, wanted: u64 }, NotOwned { unit: String, owned: u32 },
    NoUpgrade { unit: String }, EmptyArmy, OffBoard(Cell), NoPiece(Cell), NotYours(Named), NotEnemy(Named),
    Stunned(Named), Frozen(Named), AlreadyMoved(Named), AlreadyActed(Named), SameCell(Named), Occupied(Named),
    SwapWithHero(Named), TooFar { piece: Named, stamina: u32, to: Cell, distance: u32 },
    NoPath { piece: Named, stamina: u32, to: Cell }, OutOfRange { piece: Named, range: u32, target: Cell, distance: u32 },
    Shielded(Named), EmptyVolley(Cell), NoHero, UnknownSpell { caster: String, spell: String },
    NoMana { spell: String, cost: i64, mana: i64 },
    SpellOutOfRange { spell: String, caster: Named, range: u32, target: Cell, distance: u32 },
    ShieldOnHero(Named), CoolingDown { caster: Named, round: u32 }, HealOnHero(Named), Unhurt(Named)
}
variants! { PlacementError:
    OffBoard(Cell), SharedCell(Cell), Figure(Cell, &'static str), NoStack(Side), TwoHeroes(Side), TooManyPieces(Side)
}
variants! { Failure: Forfeit(String), Abort(Error) }
variants! { Pairing: RoundRobin, Gauntlet }

functions! {
    Side::other => fn(side: Side) -> Side;
    Side::number => fn(side: Side) -> u8;
    Reason::name => fn(reason: Reason) -> &'static str;
    Dice::new => fn(seed: u64) -> Dice;
    Dice::roll => fn(dice: &mut Dice, sides: u32) -> u32;
    Dice::pick => fn(dice: &mut Dice, choices: &[Cell]) -> Option<&Cell>;

    Rules::load => fn(reference: &str) -> Result<Rules>;
    Rules::load_with => fn(reference: &str, overrides: &[&str]) -> Result<Rules>;
    Rules::load_with => fn(reference: &str, overrides: &[String]) -> Result<Rules, Error>;
    Rules::from_toml => fn(text: &str) -> Result<Rules>;
    Rules::to_toml => fn(rules: &Rules) -> String;
    Rules::name => fn(rules: &Rules) -> &str;
    Rules::battle => fn(rules: &Rules) -> &BattleSettings;
    Rules::progress => fn(rules: &Rules) -> &ProgressSettings;
    Rules::race_name => fn(rules: &Rules, race: RaceId) -> &str;
    Rules::units_of => fn(rules: &Rules, race: RaceId) -> &[UnitId];
    Rules::find_race => fn(rules: &Rules, name: &str) -> Option<RaceId>;
    Rules::find_unit => fn(rules: &Rules, name: &str) -> Option<UnitId>;
    Rules::find_hero => fn(rules: &Rules, name: &str) -> Option<HeroId>;
    Rules::find_spell => fn(rules: &Rules, name: &str) -> Option<SpellId>;
    RaceId::index => fn(id: RaceId) -> usize;
    UnitId::index => fn(id: UnitId) -> usize;
    HeroId::index => fn(id: HeroId) -> usize;
    SpellId::index => fn(id: SpellId) -> usize;

    Cell::new => fn(x: u8, y: u8) -> Option<Cell>;
    Cell::x => fn(cell: Cell) -> u8;
    Cell::y => fn(cell: Cell) -> u8;
    Cell::distance => fn(cell: Cell, other: Cell) -> u32;
    Phase::name => fn(phase: Phase) -> &'static str;
    PieceKind::name => fn(kind: PieceKind, rules: &Rules) -> &str;
    Career::new => fn(rules: &Rules) -> Career;
    Player::owned => fn(player: &Player, unit: UnitId) -> u32;
    Player::most_buyable => fn(player: &Player, rules: &Rules, unit: UnitId) -> u32;
    Placed::stack => fn(rules: &Rules, side: Side, cell: Cell, unit: UnitId, count: u32) -> Placed;
    Placed::hero => fn(rules: &Rules, side: Side, cell: Cell, hero: HeroId) -> Placed;

    Battle::from_pieces => fn(rules: Arc<Rules>, seed: u64, pieces: &[Placed]) -> Result<Battle, PlacementError>;
    Battle::phase => fn(battle: &Battle) -> Phase;
    Battle::round => fn(battle: &Battle) -> u32;
    Battle::orders_given => fn(battle: &Battle) -> u32;
    Battle::player => fn(battle: &Battle, side: Side) -> &Player;
    Battle::check => fn(battle: &Battle, command: Command) -> Result<(), Refusal>;
    Battle::legal_commands => fn(battle: &Battle) -> Vec<Command>;

    <Battle as Game>::new => fn(rules: Arc<Rules>, seed: u64) -> Battle;
    <Battle as Game>::with_careers => fn(rules: Arc<Rules>, seed: u64, careers: [Career; 2]) -> Battle;
    <Battle as Game>::new_career => fn(rules: &Rules) -> <Battle as Game>::Career;
    <Battle as Game>::read_command => fn(rules: &Rules, line: &str) -> Result<Command, ParseError>;
    <Battle as Game>::write_command => fn(rules: &Rules, command: Command, text: &mut String) -> ();
    Game::rules => fn(battle: &Battle) -> &<Battle as Game>::Rules;
    Game::to_move => fn(battle: &Battle) -> Option<Side>;
    Game::outcome => fn(battle: &Battle) -> Option<Outcome>;
    Game::view => fn(battle: &Battle, side: Side) -> View<'_>;
    Game::parse => fn(battle: &Battle, line: &str) -> Result<Command, ParseError>;
    Game::spell => fn(battle: &Battle, command: Command) -> String;
    Game::apply => fn(battle: &mut Battle, command: Command, on_event: &mut fn(Event)) -> Result<(), Refusal>;
    Game::forfeit => fn(battle: &mut Battle, on_event: &mut fn(Event)) -> ();

    View::side => fn(view: &View<'_>) -> Side;
    View::rules => fn(view: &View<'static>) -> &'static Rules;
    View::phase => fn(view: &View<'_>) -> Phase;
    View::round => fn(view: &View<'_>) -> u32;
    View::orders_left => fn(view: &View<'_>) -> u32;
    View::player => fn(view: &View<'static>) -> &'static Player;
    View::opponent => fn(view: &View<'static>) -> Option<&'static Player>;
    View::mana => fn(view: &View<'_>, side: Side) -> i64;
    View::check => fn(view: &View<'_>, command: Command) -> Option<Result<(), Refusal>>;
    View::legal_commands => fn(view: &View<'_>) -> Vec<Command>;
    View::imagine => fn(view: &View<'_>, seed: u64) -> Option<Battle>;

    Entrant::new => fn(name: String, make: fn(Seat) -> Quitter) -> Entrant;
    Entrant::load => fn(reference: &str, rules: &Arc<Rules>) -> Result<Entrant>;
    Entrant::name => fn(entrant: &Entrant) -> &str;
    Tournament::new => fn(rules: Arc<Rules>, entrants: Vec<Entrant>) -> Tournament;
    Tournament::run => fn(tournament: &Tournament, out: &str) -> Result<Standings>;
}

/// Iterators, indexes and constants.
const _: fn(&Rules, &Battle, View<'_>, Side) = |rules, battle, view, side| {
    fn first<Id>(mut ids: impl ExactSizeIterator<Item = Id> + Clone + 'static) -> Id {
        ids.next().unwrap()
    }
    let _: RaceId = first(rules.races());
    let _: (&Unit, &HeroClass) = (&rules[first(rules.units())], &rules[first(rules.heroes())]);
    let _: &Spell = &rules[first(rules.spells())];
    let _: Vec<Piece> = battle.pieces().chain(view.pieces()).collect();
    let mut pair: [Side; 2] = Side::BOTH;
    pair[side] = match pair[side] {
        Side::One => Side::Two,
        Side::Two => Side::One,
    };
};

/// Has only the method that a bot must have.
struct Quitter;

impl Bot for Quitter {
    fn decide(&mut self, _: View<'_>) -> Result<Command, Failure> {
        Err(Failure::Forfeit("no wish to play".into()))
    }
}

/// Has every method, for any game.
struct Counting<B> {
    bot: B,
    events: u64,
}

impl<G: Game, B: Bot<G>> Bot<G> for Counting<B> {
    fn decide(&mut self, view: G::View<'_>) -> Result<G::Command, Failure> {
        self.bot.decide(view)
    }

    fn observes(&self) -> bool {
        true
    }

    fn observe(&mut self, _: G::Event) {
        self.events += 1;
    }

    fn forfeited(&mut self) -> String {
        "last words".into()
    }

    fn nodes(&self) -> u64 {
        self.events
    }

    fn finish(&mut self, outcome: Outcome) {
        self.bot.finish(outcome);
    }
}

traits!([Game<Refusal = Refusal, Command = Command, Event = Event>]: Battle);
const _: fn() -> Box<dyn Bot> = || Box::new(Quitter);

fn tournament() -> Tournament {
    let rules = Arc::new(Rules::load("classic").unwrap());
    let quitter = Entrant::new("quitter", |_| Counting { bot: Quitter, events: 0 });
    let entrants = vec![quitter, Entrant::load("greedy:gold=500", &rules).unwrap()];
    let mut tournament = Tournament::new(rules, entrants);
    tournament.games = 2;
    tournament
}

#[test]
fn a_bots_own_methods_reach_the_results() {
    let sandbox = Sandbox::new();
    let standings = tournament().run(sandbox.path("run")).unwrap();
    assert_eq!((standings.bots[1].bot.as_str(), standings.bots[1].losses), ("quitter", 2));
    let row = &sandbox.csv("run/games.csv")[0];
    assert_eq!([&row["cause"], &row["error_output"]], ["no wish to play", "last words"]);
    assert_ne!(row["nodes1"], "0");
}

#[test]
fn faulty_settings_cost_no_earlier_run() {
    let (sandbox, mut sound) = (Sandbox::new(), tournament());
    sound.run(sandbox.path("run")).unwrap();
    sound.overwrite = true;
    let (before, mut idle, mut foreign) = (sandbox.files("run"), sound.clone(), sound);
    idle.threads = 0;
    foreign.rules = Arc::new(Rules::load("tactical").unwrap());
    for (faulty, cause) in [(idle, "threads"), (foreign, "greedy was loaded for other rules")] {
        assert!(faulty.run(sandbox.path("run")).unwrap_err().to_string().contains(cause));
        assert!(sandbox.files("run") == before);
    }
}

#[test]
fn a_printed_view_keeps_the_secrets() {
    let mut battle = Battle::new(Rules::load("classic").unwrap().into(), 1);
    let before = format!("{:?}", battle.view(Side::Two));
    battle.apply(battle.parse("Race Heaven").unwrap(), &mut |_| {}).unwrap();
    assert_eq!(format!("{:?}", battle.view(Side::Two)), before);
}

#[test]
fn one_entrant_can_lend_its_bots_to_another() {
    struct Wrapper(Box<dyn Bot>);

    impl Bot for Wrapper {
        fn decide(&mut self, view: View<'_>) -> Result<Command, Failure> {
            self.0.decide(view)
        }
    }

    let sandbox = Sandbox::new();
    let rules = Arc::new(Rules::load("classic").unwrap());
    let load = |name| Entrant::load(name, &rules).unwrap();
    let greedy = load("greedy");
    let wrapped = Entrant::new("greedy", move |seat| Wrapper(greedy.bot(seat)));
    for (folder, first) in [("plain", load("greedy")), ("wrapped", wrapped)] {
        let mut tournament = Tournament::new(Arc::clone(&rules), vec![first, load("random")]);
        tournament.games = 4;
        tournament.run(sandbox.path(folder)).unwrap();
    }
    assert_eq!(sandbox.read("wrapped/games.csv"), sandbox.read("plain/games.csv"));
}
