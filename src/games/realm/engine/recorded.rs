//! The realm as logs see it. The words hashed here are part of the log format: `docs/logs.md` lists them.

use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

use super::heroes::Army;
use super::{Career, Command, Lord, Phase, Realm, RealmRules};
use crate::core::error::Result;
use crate::core::game::{Game, Recorded, Side, StateHash};
use crate::core::input::fields::Fields;
use crate::core::input::node::Node;
use crate::games::battle::engine::career::MOST_LEVEL;
use crate::games::battle::engine::rules::{FORMAT, MOST_GOLD};

impl Recorded for Realm {
    const NAME: &'static str = "realm";
    const RULES_FORMAT: u32 = FORMAT as u32;

    fn read_rules(node: &Node) -> Result<RealmRules> {
        RealmRules::read(node)
    }

    fn rules_document(rules: &RealmRules) -> Value {
        rules.document()
    }

    fn logged_rules(rules: &RealmRules, seed: u64) -> Value {
        rules.document_for(seed)
    }

    fn read_career(_: &Self::Rules, fields: &mut Fields<'_>) -> Career {
        Career { gold: fields.number("gold", 0..=MOST_GOLD), level: fields.number("level", 1..=MOST_LEVEL) }
    }

    fn career_fields(career: &Career) -> impl IntoIterator<Item = (&'static str, i64)> {
        [("gold", career.gold), ("level", career.level.into())]
    }

    fn digest(&self, command: Option<Command>, hash: &mut StateHash) {
        let (world, mover) = (&self.world, self.to_move().map_or(0, Side::number));
        hash.word(command.map_or(0, |command| xxh3_64(self.spell_plainly(command).as_bytes())));
        hash.word(world.phase as u64 | u64::from(mover) << 8 | u64::from(world.day) << 32);
        if let Some(fight) = world.fight.as_ref().filter(|_| world.phase == Phase::Battle) {
            return fight.battle.digest(None, hash);
        }
        Side::BOTH.into_iter().for_each(|side| digest_lord(world.lord(side), hash));
        if command.is_none() {
            hash.word(xxh3_64(&world.map.layout.terrain));
        }
        // A change to a site shows in the lords at once, and in the sites by the end of the turn.
        if matches!(command, None | Some(Command::Pass)) || world.phase == Phase::Over {
            for site in world.objects.sites() {
                let kind = site.kind.map_or(0, |kind| kind.0 + 1);
                hash.word(
                    u64::from(site.cell.number())
                        | u64::from(kind) << 32
                        | u64::from(site.owner.map_or(0, Side::number)) << 48,
                );
                [&site.guard, &site.keepers].into_iter().for_each(|army| digest_army(army, hash));
            }
            for walker in &world.simulation.walkers {
                hash.word(u64::from(walker.id.0) << 32 | u64::from(walker.cell.number()));
                hash.word((walker.gold as u64) << 32 ^ walker.health as u64);
            }
            world
                .simulation
                .open_bounties()
                .for_each(|bounty| hash.word((bounty.escrow.held as u64) << 16 ^ bounty.takers.len() as u64));
            world.map.boats.iter().for_each(|&boat| hash.word(boat.number().into()));
        }
        hash.word(world.outcome.map_or(0, |outcome| 1 + u64::from(outcome.winner.map_or(0, Side::number))));
    }
}

impl Realm {
    /// A log whose letter case was changed on its way must hash the same.
    fn spell_plainly(&self, command: Command) -> String {
        crate::core::input::names::fold(&self.spell(command).replace(' ', "_"))
    }
}

fn digest_army(army: &Army, hash: &mut StateHash) {
    army.troops.iter().for_each(|troop| {
        hash.word(u64::from(troop.count) | (troop.unit.index() as u64) << 32 | (troop.mana_spent as u64) << 48)
    });
}

fn digest_lord(lord: Lord<'_>, hash: &mut StateHash) {
    let people = [
        lord.economy.population.people(),
        lord.economy.population.mood,
        lord.economy.population.reputation,
        lord.economy.arrears.owed(),
        lord.economy.source.store,
    ];
    lord.economy.stock.0.into_iter().chain(people).for_each(|figure| hash.word(figure as u64));
    for hero in lord.heroes {
        let figures = [
            hero.cell.number().into(),
            hero.movement,
            hero.level.into(),
            hero.experience,
            hero.wounds,
            hero.mana_spent,
        ];
        figures.into_iter().for_each(|figure| hash.word(figure as u64));
        let held = [hero.pack.len(), hero.skills.len(), hero.spells.len(), hero.machines.len(), hero.blessings.len()];
        hash.word(held.into_iter().fold(0, |word, count| word << 12 | count as u64));
        digest_army(&hero.army, hash);
    }
}
