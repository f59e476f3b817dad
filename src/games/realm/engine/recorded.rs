//! The realm as logs see it. The words hashed here are part of the log format: `docs/logs.md` lists them.

use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

use super::heroes::{Army, Hero};
use super::world::World;
use super::{Career, Command, Event, Lord, Phase, Realm, RealmRules, Refusal};
use crate::core::error::Result;
use crate::core::game::{Game, Recorded, Side, StateHash, spelling_hash};
use crate::core::input::fields::Fields;
use crate::core::input::node::Node;
use crate::games::battle::engine::career::MOST_LEVEL;
use crate::games::battle::engine::rules::{FORMAT, MOST_GOLD};

impl Recorded for Realm {
    const NAME: &'static str = "realm";
    const RULES_FORMAT: u32 = FORMAT as u32;
    const GIVES_AUTOMATIC_COMMANDS: bool = true;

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

    fn automatic_commands(&self) -> &[Command] {
        &self.automatic_orders
    }

    fn apply_recorded(
        &mut self,
        command: Command,
        automatic: &[Command],
        on_event: &mut impl FnMut(Event),
    ) -> Result<(), Refusal> {
        self.play(command, Some(automatic), on_event)
    }

    fn digest(&self, command: Option<Command>, hash: &mut StateHash) {
        let world = &self.world;
        hash.word(command.map_or(0, |command| spelling_hash(&self.spell(command))));
        hash.word(world.phase as u64 | side_code(self.to_move()) << 8 | u64::from(world.day) << 32);
        if let Some(fight) = world.fight.as_ref().filter(|_| world.phase == Phase::Battle) {
            return fight.battle.digest(None, hash);
        }
        for side in Side::BOTH {
            digest_lord(world.lord(side), hash);
        }
        if command.is_none() {
            hash.word(xxh3_64(&world.map.layout.terrain));
        }
        // A change to a site shows in the lords at once, so the map is hashed only at the end of a turn.
        if matches!(command, None | Some(Command::Pass)) || world.phase == Phase::Over {
            digest_map(world, hash);
        }
        hash.word(world.outcome.map_or(0, |outcome| 1 + side_code(outcome.winner)));
    }
}

/// 1 or 2, and 0 for nobody.
fn side_code(side: Option<Side>) -> u64 {
    side.map_or(0, Side::number).into()
}

fn digest_map(world: &World, hash: &mut StateHash) {
    for site in world.objects.sites() {
        let kind = site.kind.map_or(0, |kind| kind.0 + 1);
        hash.word(u64::from(site.cell.number()) | u64::from(kind) << 32 | side_code(site.owner) << 48);
        digest_army(&site.guard, hash);
        digest_army(&site.keepers, hash);
    }
    for walker in &world.simulation.walkers {
        hash.word(u64::from(walker.id.0) << 32 | u64::from(walker.cell.number()));
        hash.word((walker.gold as u64) << 32 ^ walker.health as u64);
    }
    for bounty in world.simulation.open_bounties() {
        hash.word((bounty.escrow.held as u64) << 16 ^ bounty.takers.len() as u64);
    }
    for boat in &world.map.boats {
        hash.word(boat.number().into());
    }
}

fn digest_lord(lord: Lord<'_>, hash: &mut StateHash) {
    let economy = lord.economy;
    let population = &economy.population;
    let others =
        [population.people(), population.mood, population.reputation, economy.arrears.owed(), economy.source.store];
    for figure in economy.stock.0.into_iter().chain(others) {
        hash.word(figure as u64);
    }
    for hero in lord.heroes {
        digest_hero(hero, hash);
    }
}

fn digest_hero(hero: &Hero, hash: &mut StateHash) {
    let cell = hero.cell.number().into();
    for figure in [cell, hero.movement, hero.level.into(), hero.experience, hero.wounds, hero.mana_spent] {
        hash.word(figure as u64);
    }
    let counts = [hero.pack.len(), hero.skills.len(), hero.spells.len(), hero.machines.len(), hero.blessings.len()];
    hash.word(counts.into_iter().fold(0, |word, count| word << 12 | count as u64));
    digest_army(&hero.army, hash);
}

fn digest_army(army: &Army, hash: &mut StateHash) {
    for troop in &army.troops {
        hash.word(u64::from(troop.count) | (troop.unit.index() as u64) << 32 | (troop.mana_spent as u64) << 48);
    }
}
