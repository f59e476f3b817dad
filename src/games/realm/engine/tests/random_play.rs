//! What must hold after any command, under any figures.

use std::collections::BTreeSet;

use super::objects::SHIPPED;
use super::objects::all_objects::{OBJECT_FIGURES, map_of_all_objects};
use super::spelling::LINES;
use super::test_game::rules;
use crate::core::game::{Dice, Game, Side};
use crate::games::realm::engine::economy::Economy;
use crate::games::realm::engine::event::Gain;
use crate::games::realm::engine::map::{CellId, Spot};
use crate::games::realm::engine::objects::Deal;
use crate::games::realm::engine::rules::Resource;
use crate::games::realm::engine::{Command, Event, Phase, Realm};

const GAMES: u64 = 30;
const FAIRS: u64 = 24;
const MOST_COMMANDS: usize = 5000;

/// Crowded, so that the lords meet.
const ARENA: &str = "
surface = '''
1.G.>.aP
.r~~A.lY
wA..;;B.
B.r.%W.2
'''
underground = '''
##_r>_##
##A___a#
########
########
'''
legend = [
    { symbol = 'A', kind = 'Neutral Army', guard = ['3 Wolf', '1 Necromancer'] },
    { symbol = 'B', kind = 'Gold Mine', guard = ['2 Skeleton'] },
]";

/// Figures, with the ends of their ranges.
#[rustfmt::skip]
const FIGURES: &[(&str, i64, i64)] = &[
    ("start.gold", 0, 1_000_000_000), ("castle.gold", 0, 1_000_000_000), ("realm.commands_per_day", 1, 10_000),
    ("realm.hire_price", 0, 1_000_000), ("realm.first_garrison_percent", 0, 1000),
    ("realm.neutral_growth_percent", 0, 1000), ("trade.coin_weeks", 0, 10_000), ("trade.pedlar_percent", 0, 100),
    ("upkeep.repair_percent", 0, 100), ("upkeep.disobey_weeks", 1, 1000), ("upkeep.desert_weeks", 1, 1000),
    ("upkeep.desert_percent", 0, 100), ("upkeep.plunder_percent", 0, 100), ("people.town", 0, 1_000_000),
    ("people.villages", 0, 32), ("people.growth_percent", 0, 100), ("attributes.points", 6, 594),
    ("attributes.health_per_point", 1, 1000), ("attributes.blow_per_strength", 0, 10_000),
    ("attributes.agility_per_stealth", 1, 1000), ("attributes.fatigue_percent_per_hour", 0, 100),
    ("magic.mana_per_point", 1, 100), ("magic.cooldown_factor", 0, 1000), ("magic.source_store", 0, 1_000_000),
    ("travel.movement", 100, 100_000), ("travel.sight", 1, 30), ("travel.castle_sight", 1, 30), ("travel.pack", 0, 64),
    ("travel.diagonal_percent", 100, 200), ("fights.lost_turn_chance", 0, 24), ("fights.second_attack_chance", 0, 24),
    ("growth.first_level_experience", 1, 1_000_000), ("growth.level_growth_percent", 100, 1000),
    ("growth.skill_slots", 0, 32), ("growth.training_growth_percent", 100, 1000), ("battle.width", 5, 16),
    ("battle.orders_per_turn", 1, 16), ("units.Peasant.growth", 0, 1_000_000), ("units.Imp.growth", 0, 1_000_000),
    ("units.Imp.attack", 0, 1_000_000), ("units.Peasant.health", 1, 1_000_000), ("units.Imp.food_percent", 0, 100),
    ("units.Wolf.armor", 0, 1_000_000), ("spells.Magic Arrow.power", 0, 1_000_000),
    ("objects.Gold Mine.yields.gold", 0, 1_000_000_000), ("buildings.Tavern.venue_percent", 0, 1000),
];

fn extremes(figures: &[(&str, i64, i64)], count: u32, dice: &mut Dice) -> Vec<String> {
    let change = |_| {
        let &(key, least, most) = dice.pick(figures).unwrap();
        let between = least + i64::from(dice.roll((most - least) as u32));
        format!("{key}={}", dice.pick(&[least, between, most]).unwrap())
    };
    (0..count).map(change).collect()
}

fn random_game(seed: u64, dice: &mut Dice) -> Realm {
    let usual = ["realm.max_days=16", "battle.max_rounds=8", "realm.first_army_percent=50", "start.gold=6000"];
    let small = ["generator.width=16", "generator.height=16"];
    // In every third game the lords are too poor for their armies.
    let poor = [
        "start.gold=100",
        "castle.gold=0",
        "people.town=3",
        "people.village=3",
        "realm.first_garrison_percent=1000",
        "units.Peasant.growth=1000",
        "upkeep.disobey_weeks=1",
        "upkeep.desert_weeks=2",
    ];
    let fixed = usual.into_iter().chain(small).chain(poor.into_iter().filter(|_| seed.is_multiple_of(3)));
    let mut changes: Vec<String> = fixed.map(String::from).collect();
    changes.extend(extremes(FIGURES, dice.roll(16), dice));
    println!("game {seed}: {changes:?}");
    Realm::new(rules(if seed.is_multiple_of(4) { "" } else { ARENA }, &changes).unwrap(), seed)
}

fn junk(game: &Realm, side: Side, dice: &mut Dice) -> Command {
    let world = &game.world;
    let count = *dice.pick(&[0, 1, 7, 40, u32::MAX]).unwrap();
    let unit = *dice.pick(&world.rules().battle.units().collect::<Vec<_>>()).unwrap();
    let resource = *dice.pick(&Resource::ALL[1..]).unwrap();
    let from =
        dice.pick(world.heroes[side].iter().as_slice()).map(|hero| world.map.grid.spot(hero.cell)).unwrap_or_default();
    let to = Spot { x: dice.roll(18) as u16, y: dice.roll(6) as u16, ..from };
    let listed = game.parse(dice.pick(LINES).unwrap()).unwrap();
    let deals = [
        Deal::Recruit(count, unit),
        Deal::Buy(count, resource),
        Deal::Sell(count, unit, resource),
        Deal::Sacrifice(count, unit),
    ];
    let commands = [
        Command::Move(from, to),
        Command::Move(from, world.map.grid.spot(world.objects.castle(side.other()).cell)),
        Command::Recruit(count, unit),
        Command::Buy(count, resource),
        Command::Sell(count, resource),
        Command::Tax(count),
        Command::Take(count, unit, Some(from)),
        Command::Give(count, unit, from, to),
        Command::Choose(count, Some(to)),
        Command::Deal(*dice.pick(&deals).unwrap(), Some(from)),
        if listed == Command::Resign && world.phase != Phase::Battle { Command::Pass } else { listed },
    ];
    match *dice.pick(&commands).unwrap() {
        // No text spells a journey between levels.
        Command::Move(from, to) => Command::Move(from, Spot { level: from.level, ..to }),
        command => command,
    }
}

fn next_command(game: &Realm, side: Side, dice: &mut Dice) -> Command {
    match (dice.roll(12), game.world.phase) {
        (0..4, _) => junk(game, side, dice),
        (4..6, Phase::Map) => Command::Pass,
        (4..6, Phase::Battle) => Command::Auto,
        _ => *dice.pick(&game.view(side).candidates()).unwrap(),
    }
}

/// `before` is the economy as the test saw it before `command`.
fn assert_books_balance(economy: &Economy, before: &Economy, command: Command, is_over: bool) {
    assert!(economy.stock.0.iter().all(|&held| held >= 0), "{:?}", economy.stock);
    let closed = before.ledger.len() - 1;
    assert_eq!(economy.ledger[..closed], before.ledger[..closed]);
    let mut gold = before.ledger[0].gold_start;
    for (index, week) in economy.ledger.iter().enumerate() {
        assert_eq!(week.gold_start, gold);
        assert!(week.income.iter().chain(&week.expenses).all(|&sum| sum >= 0), "{week:?}");
        gold += week.total_income() - week.upkeep() - week.other_spending();
        assert!(week.gold_end == gold || (index + 1 == economy.ledger.len() && !is_over), "{week:?}");
    }
    assert_eq!(gold, economy.gold());
    if command == Command::Pass && economy.ledger.len() > before.ledger.len() && economy.stock != before.stock {
        let won_in_battle = economy.ledger[closed].total_income() - before.ledger[closed].total_income();
        assert_eq!(economy.ledger[closed].gold_end, before.gold() + won_in_battle);
    }
}

/// Plays to the end, and returns the events and the number of refusals.
fn play_out(mut game: Realm, mut next: impl FnMut(&Realm, Side) -> Command) -> (Vec<Event>, usize) {
    let mut events = Vec::new();
    let mut refusals = 0;
    for _ in 0..MOST_COMMANDS {
        let Some(side) = game.to_move() else { break };
        let command = next(&game, side);
        let before = game.clone();
        let told = events.len();
        let answer = game.apply(command, &mut |event| events.push(event));
        assert_eq!(answer, before.view(side).check(command));
        if answer.is_err() {
            assert!(game == before && events.len() == told, "{command:?}");
            refusals += 1;
            continue;
        }
        assert_eq!(game.parse(&game.spell(command)), Ok(command));
        let world = &game.world;
        for side in Side::BOTH {
            let lord = world.lord(side);
            let earlier = before.world.lord(side);
            assert_books_balance(lord.economy, earlier.economy, command, game.outcome().is_some());
            for (index, hero) in lord.heroes.entries() {
                assert!(hero.movement >= 0 && hero.wounds >= 0, "{hero:?}");
                // Only an object takes mana past its full.
                let was = earlier.heroes.iter().find(|was| was.number == hero.number).map_or(0, |was| was.mana_spent);
                let has_drunk = events[told..].iter().any(|e| matches!(e, Event::Gained { gain: Gain::Mana(_), .. }));
                assert!(hero.mana_spent >= was.min(0) || has_drunk, "{hero:?}");
                assert_eq!(world.heroes.iter().find_map(|heroes| heroes.index_on(hero.cell)), Some(index));
                assert_eq!(hero.is_afloat, world.map.is_water(world.rules(), hero.cell));
                assert!(hero.pack.len() as i64 <= world.rules().travel.pack && hero.army.troops.len() <= 7);
            }
        }
    }
    assert!(game.outcome().is_some(), "the game does not end");
    (events, refusals)
}

#[test]
fn the_books_balance_refusals_change_nothing_and_every_game_ends() {
    let mut fights = 0;
    let mut unpaid_bills = 0;
    let mut refusals = 0;
    for seed in 0..GAMES {
        let dice = &mut Dice::new(seed);
        let (events, refused) = play_out(random_game(seed, dice), |game, side| next_command(game, side, dice));
        refusals += refused;
        fights += events.iter().filter(|event| matches!(event, Event::FightEnded { .. })).count();
        unpaid_bills += events.iter().filter(|e| matches!(e, Event::Billed { due, paid, .. } if paid < due)).count();
    }
    assert!(fights > 20 && unpaid_bills > 5 && refusals > 1000, "{fights} {unpaid_bills} {refusals}");
}

/// Mostly a journey to any object or boat, or an answer to the one that a hero stands on.
fn sightsee(game: &Realm, side: Side, dice: &mut Dice) -> Command {
    let world = &game.world;
    let view = game.view(side);
    let hero = dice.pick(world.heroes[side].iter().as_slice()).filter(|_| world.phase == Phase::Map);
    let Some(hero) = hero.filter(|_| world.heroes[side].undecided().is_none()) else {
        let is_calm = world.phase == Phase::Battle && dice.roll(3) > 0;
        return if is_calm { Command::Auto } else { *dice.pick(&view.candidates()).unwrap() };
    };
    let at = world.map.grid.spot(hero.cell);
    let goals = world.objects.sites().filter(|site| site.kind.is_some()).map(|site| site.cell).chain(view.boats());
    let goals: Vec<CellId> =
        goals.filter(|&cell| !hero.is_afloat || world.map.is_water(world.rules(), cell) || dice.roll(9) == 0).collect();
    let answers = (1..=3).map(|number| Command::Choose(number, Some(at)));
    let deals = view.deals(hero).into_iter().map(|deal| Command::Deal(deal, Some(at)));
    let answers: Vec<Command> = answers.chain(deals).filter(|&command| view.accepts(command)).collect();
    match (dice.roll(10), dice.pick(&answers)) {
        (0..6, Some(&answer)) => answer,
        (0..8, _) => Command::Move(at, Spot { level: at.level, ..world.map.grid.spot(*dice.pick(&goals).unwrap()) }),
        _ => next_command(game, side, dice),
    }
}

#[test]
fn the_same_holds_among_every_kind_of_object() {
    let map = map_of_all_objects();
    let mut unvisited = BTreeSet::from_iter(SHIPPED.public.objects.ids().map(|kind| kind.index()));
    for seed in 0..FAIRS {
        let dice = &mut Dice::new(seed);
        let usual =
            ["realm.max_days=9", "battle.max_rounds=8", "travel.movement=30000", "realm.first_garrison_percent=1000"];
        let army = ["realm.first_army_percent=1000", "units.Peasant.growth=5000", "units.Imp.growth=5000"];
        let mut changes: Vec<String> = usual.into_iter().chain(army).map(String::from).collect();
        changes.extend([extremes(FIGURES, dice.roll(8), dice), extremes(OBJECT_FIGURES, dice.roll(12), dice)].concat());
        println!("fair {seed}: {changes:?}");
        let game = Realm::new(rules(&map, &changes).unwrap(), seed);
        for event in play_out(game, |game, side| sightsee(game, side, dice)).0 {
            if let Event::Visited { object, .. } = event {
                unvisited.remove(&object.index());
            }
        }
    }
    assert!(unvisited.is_empty(), "{unvisited:?}");
}
