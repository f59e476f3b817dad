//! Every coin of every bounty is accounted for, under random orders and any figures.

use std::collections::{BTreeMap, BTreeSet};

use super::random_lords::play;
use super::*;
use crate::core::game::Dice;
use crate::games::realm::engine::Command;
use crate::games::realm::engine::economy::{Expense, Income};
use crate::games::realm::engine::tests::test_game::rules;

const GAMES: u64 = 24;
const EXTREME_GAMES: u64 = 40;
const MILLION: i64 = 1_000_000;

/// One bounty as its events tell it.
#[derive(Default)]
struct Account {
    deposited: i64,
    shares: Vec<i64>,
    refunded: i64,
}

/// What an adventurer owns.
struct Purse {
    gold: i64,
    potions: i64,
    outfits: usize,
}

/// Keeps accounts from the events alone, and compares them with the game's.
#[derive(Default)]
struct Auditor {
    accounts: BTreeMap<(usize, u32), Account>,
    purses: BTreeMap<WalkerId, Purse>,
    cases_met: BTreeSet<String>,
}

impl Auditor {
    fn hear(&mut self, game: &LivingGame, events: &[Event]) {
        let mut wages = BTreeMap::<WalkerId, i64>::new();
        let mut killers = Vec::new();
        for event in events {
            let (side, event) = match *event {
                Event::Simulation { side, event } => (side as usize, event),
                Event::Ordered { side, command: Command::Raise(number, gold), .. } => {
                    self.accounts.get_mut(&(side as usize, number)).unwrap().deposited += i64::from(gold);
                    continue;
                }
                _ => continue,
            };
            match event {
                SimulationEvent::Posted { number, reward, .. } => {
                    self.accounts.insert((side, number), Account { deposited: reward, ..Account::default() });
                }
                SimulationEvent::Closed { number, refunded, .. } => {
                    self.accounts.get_mut(&(side, number)).unwrap().refunded += refunded
                }
                SimulationEvent::Earned { number, by, gold, .. } => {
                    assert!(!game.is_gone(by.id), "{by:?} is dead, and was paid");
                    assert!(game.walker(by.id).is_adventurer() && game.walker(by.id).lord == Some(Side::BOTH[side]));
                    self.accounts.get_mut(&(side, number)).unwrap().shares.push(gold);
                    *wages.entry(by.id).or_default() += gold;
                }
                SimulationEvent::Killed { by, .. } => killers.push(by.id),
                SimulationEvent::Died { who, .. } if self.purses.contains_key(&who.id) => {
                    self.cases_met.insert("death".into());
                }
                _ => {}
            }
        }
        for own in game.simulation.walkers.iter().filter(|walker| walker.is_adventurer()) {
            let purse = Purse { gold: own.gold, potions: own.profile.potions, outfits: own.profile.outfits };
            let has_not_shopped =
                |before: &Purse| own.profile.potions <= before.potions && own.profile.outfits == before.outfits;
            if let Some(before) = self.purses.insert(own.id, purse)
                && has_not_shopped(&before)
                && !killers.contains(&own.id)
            {
                assert_eq!(own.gold - before.gold, wages.get(&own.id).copied().unwrap_or(0), "{own:?}");
            }
            assert!(own.gold >= 0 && own.health <= own.stats.health, "{own:?}");
        }
        if !events.is_empty() {
            for bounty in &game.simulation.bounties {
                self.check_bounty(game, bounty);
            }
            for side in Side::BOTH {
                check_ledger(game, side);
            }
        }
    }

    fn check_bounty(&mut self, game: &LivingGame, bounty: &Bounty) {
        let account = &self.accounts[&(bounty.side as usize, bounty.number)];
        let escrow = bounty.escrow;
        // A Warning is posted with no reward, for a price.
        let price = if account.deposited == 0 { game.rules().simulation.bounty_kind(bounty.kind).reward } else { 0 };
        assert_eq!(escrow.deposited, escrow.paid + escrow.refunded + escrow.fee + escrow.held, "{bounty:?}");
        assert_eq!(
            [escrow.deposited, escrow.paid, escrow.refunded],
            [account.deposited + price, account.shares.iter().sum(), account.refunded]
        );
        assert!([escrow.paid, escrow.refunded, escrow.fee, escrow.held].iter().all(|&gold| gold >= 0), "{bounty:?}");
        assert!(escrow.refunded <= escrow.deposited - escrow.granted, "{bounty:?}");
        assert!(account.shares.iter().all(|&share| share == account.shares[0]), "{:?}", account.shares);
        let Some(ending) = bounty.ended.map(|end| end.ending) else {
            return assert_eq!(escrow.held, account.deposited);
        };
        let is_forfeit = ending == Ending::Cancelled && bounty.kind.name() == "Defend" && bounty.progress > 0;
        assert!(escrow.held == 0 && (is_forfeit || escrow.fee <= price.max(escrow.granted)), "{bounty:?}");
        let left = escrow.deposited - escrow.paid;
        let payees = account.shares.len() as i64;
        let is_shared_out = ending == Ending::Completed || (is_forfeit && payees > 0);
        assert!(!is_shared_out || left < payees, "more than a remainder is left of {bounty:?}");
        let cases = [
            (true, ending.name()),
            (ending == Ending::Completed, bounty.kind.name()),
            (is_shared_out && left > 0, "remainder"),
            (is_forfeit, "forfeit"),
            (ending == Ending::Cancelled && !is_forfeit && escrow.paid > 0, "travel"),
            (escrow.granted > 0, "granted"),
        ];
        self.cases_met.extend(cases.into_iter().filter(|&(came_up, _)| came_up).map(|(_, case)| case.into()));
    }
}

fn check_ledger(game: &LivingGame, side: Side) {
    let lord = game.lord(side);
    let escrows = || game.0.view(side).all_bounties().map(|bounty| bounty.escrow);
    let weeks = || lord.economy.ledger.iter();
    assert_eq!(
        weeks().map(|week| week.expenses[Expense::Bounties as usize]).sum::<i64>(),
        escrows().map(|escrow| escrow.deposited - escrow.granted).sum::<i64>()
    );
    assert_eq!(
        weeks().map(|week| week.income[Income::Refunds as usize]).sum::<i64>(),
        escrows().map(|escrow| escrow.refunded).sum::<i64>()
    );
    let gained: i64 = weeks().map(|week| week.total_income() - week.upkeep() - week.other_spending()).sum();
    assert!(lord.economy.gold() >= 0 && lord.economy.gold() == lord.economy.ledger[0].gold_start + gained);
}

/// Returns the cases that came up.
fn audit(mut game: LivingGame, days: u32, seed: u64) -> BTreeSet<String> {
    let mut auditor = Auditor::default();
    play(&mut game, days, seed, |game, events, _| auditor.hear(game, events));
    auditor.cases_met
}

/// A map with two triggers, whose villages, posts and strongholds are drawn at random.
fn granting_field() -> String {
    let triggers = "triggers = [
        { action = 'post_bounty', day = 2, kind = 'Explore', at = '40 4', reward = 333 },
        { action = 'post_bounty', day = 2, kind = 'Defend', at = '0 4', reward = 1001 },
    ]";
    field(triggers, |x, y| x % 7 == 3 && y % 4 != 0).replace("villages = []\nposts = []\nstrongholds = []\n", "")
}

#[test]
fn every_coin_is_paid_refunded_kept_as_a_fee_or_held_and_the_dead_get_none() {
    let usual = ["living=true", "raids.peace_ticks=0", "generator.width=40", "generator.height=40"];
    let maps = [String::new(), granting_field()].map(|map| rules(&map, &usual).unwrap());
    let games = (0..GAMES).map(|seed| audit(LivingGame::of(Arc::clone(&maps[seed as usize / 2 % 2]), seed), 18, seed));
    let met: BTreeSet<String> = games.flatten().collect();
    let endings = ["completed", "expired", "cancelled", "vanished", "Explore", "Kill", "Defend", "Rescue"];
    for case in endings.into_iter().chain(["remainder", "forfeit", "travel", "granted", "death"]) {
        assert!(met.contains(case), "no game came to the case {case}");
    }
}

type Ranges = &'static [(&'static str, i64, i64)];

/// Tables of the living map, with the ends of each key's range.
#[rustfmt::skip]
const FIGURES: &[(&[&str], Ranges)] = &[
    (&["guard", "collector", "caravan", "callings.Fighter", "callings.Healer", "callings.Screen", "strongholds.Camp.body", "strongholds.Camp.raider"], &[
        ("health", 1, 100_000), ("attack", 0, 10_000), ("armor", 0, 10_000), ("range", 1, 30), ("pace", 1, 1000), ("sight", 1, 30),
    ]),
    (&["callings.Healer"], &[("heals", 0, 10_000), ("shields", 0, 10_000)]),
    (&["personalities.Steady", "personalities.Bold"], &[
        ("greed", 0, 1000), ("glory", 0, 1000), ("safety", 0, 1000), ("curiosity", 0, 1000), ("least_odds", 0, 999),
    ]),
    (&["outfits.Mail"], &[("price", 1, MILLION), ("attack", 0, 10_000), ("armor", 0, 10_000)]),
    (&["explore", "kill", "defend", "rescue", "warning"], &[
        ("reward", 1, MILLION), ("danger", 0, 1000), ("fame", 0, 1000), ("experience", 0, MILLION), ("radius", 0, 512),
    ]),
    (&["adventurers"], &[
        ("room", 0, 500), ("tavern_room", 0, 50), ("most_taverns", 0, 32), ("arrival_days", 1, 10_000), ("newcomers", 0, 500),
        ("fame_per_level", 1, MILLION), ("first_gold", 0, MILLION), ("level_experience", 1, MILLION), ("level_percent", 0, 100),
        ("most_level", 1, 100), ("think_ticks", 1, 1000), ("roam_radius", 1, 100), ("chase_ticks", 1, MILLION),
        ("potion_percent", 0, 100), ("flight_percent", 0, 100), ("rest_percent", 0, 100), ("healing_percent", 1, 100),
        ("potion_health", 1, 100_000), ("potion_price", 1, MILLION), ("usual_potions", 0, 50), ("most_potions", 0, 50),
        ("help_percent", 0, 100), ("help_range", 0, 30), ("help_ticks", 1, 1000), ("shop_percent", 0, 100), ("spoils_percent", 0, 100),
    ]),
    (&["folk"], &[
        ("guards", 0, 100), ("guard_radius", 0, 512), ("village_distance", 2, 512), ("post_distance", 2, 512),
        ("stay_ticks", 0, 1000), ("replacement_ticks", 1, MILLION),
    ]),
    (&["raids"], &[
        ("peace_ticks", 0, MILLION), ("rebuild_ticks", 0, MILLION), ("pillage_ticks", 0, MILLION), ("sack_gold", 0, MILLION),
        ("sack_wealth", 0, 100), ("stolen_days", 0, 100),
    ]),
    (&["strongholds.Camp"], &[
        ("party", 1, 20), ("count", 0, 16), ("distance", 2, 512), ("hoard", 0, MILLION), ("experience", 0, MILLION),
        ("mending", 0, 100_000), ("raiders", 0, 20), ("raid_ticks", 1, MILLION), ("raider_gold", 0, MILLION),
        ("raider_experience", 0, MILLION),
    ]),
    (&["bounties"], &[
        ("day_ticks", 1, 1000), ("most_open", 1, 250), ("aim_radius", 0, 10), ("travel_percent", 0, 100), ("watch_ticks", 1, MILLION),
        ("patrol_ticks", 1, MILLION), ("escort_ticks", 0, MILLION), ("clear_radius", 0, 512), ("help_ticks", 0, MILLION),
        ("fearless_level", 1, 101),
    ]),
    (&["choice"], &[
        ("gold_per_level", 0, MILLION), ("least_appeal", -MILLION, MILLION), ("reward_level_percent", 0, 1000),
        ("fame_percent", 0, 10_000), ("danger_percent", 0, 10_000), ("exploration", 0, MILLION), ("distance_percent", 0, 10_000),
        ("distance_level_percent", 0, 1000), ("wounds_percent", 0, 10_000),
    ]),
    (&["danger"], &[
        ("near", 0, 512), ("far_percent", 0, 100), ("hope_percent", 0, 100), ("helper_percent", 0, 1000),
        ("stronghold_radius", 0, 512), ("passing_percent", 0, 100), ("collapse_percent", 0, 100), ("shaken_ticks", 1, MILLION),
        ("most_defeats", 1, 1000),
    ]),
    (&["expeditions"], &[
        ("rally_distance", 0, 512), ("rally_radius", 0, 30), ("muster_ticks", 0, MILLION), ("spare_places", 0, 20), ("potions", 0, 50),
    ]),
];

/// The first game has every figure at its least, the second at its most, and the others a mixture.
fn extreme_figures(seed: u64) -> Vec<String> {
    let dice = &mut Dice::new(seed);
    let mut changes = Vec::new();
    let rarity = *dice.pick(&[2, 5, 12]).unwrap();
    for &(tables, keys) in FIGURES {
        for (table, &(key, least, most)) in tables.iter().flat_map(|table| keys.iter().map(move |key| (table, key))) {
            let end = if seed < 2 { seed as usize } else { dice.roll(2 * rarity) as usize };
            changes.extend([least, most].get(end).map(|figure| format!("{table}.{key}={figure}")));
        }
    }
    changes
}

#[test]
fn every_coin_is_accounted_for_at_the_ends_of_every_figures_range() {
    let usual = ["adventurers.room=5", "folk.guards=1", "strongholds.Camp.count=2", "raids.peace_ticks=0"];
    let map = granting_field();
    let mut completed = 0;
    for seed in 0..EXTREME_GAMES {
        let changes = extreme_figures(seed);
        println!("game {seed}: {changes:?}");
        let changes: Vec<&str> = usual.into_iter().chain(changes.iter().map(String::as_str)).collect();
        let game = LivingGame::of(round_number_rules(&map, &changes).unwrap(), seed);
        // Crowds and long days get fewer days.
        let ticks_a_day = game.simulation.walkers.len() as i64 * game.rules().simulation.bounties.day_ticks;
        let days = (40_000 / ticks_a_day.max(1)).clamp(1, 10);
        completed += u64::from(audit(game, days as u32, seed).contains("completed"));
    }
    assert!(completed > EXTREME_GAMES / 4, "{completed}");
}
