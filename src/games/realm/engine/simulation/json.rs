//! The living map as programs read it. `docs/protocol.md` describes the fields.

use serde_json::{Value, json};

use super::{Appeal, Bounty, BountyTarget, Building, Demands, SimulationEvent, Walker, WalkerLabel, Wish};
use crate::core::game::Side;
use crate::games::realm::engine::json::{place, with};
use crate::games::realm::engine::rules::{PublicRules, Resource};
use crate::games::realm::engine::world::World;
use crate::games::realm::engine::{Command, View};

fn figure(rules: &PublicRules, figure: WalkerLabel) -> Value {
    json!({ "id": figure.id, "name": figure.kind.name(rules), "role": figure.kind.role() })
}

/// The keys that a state gains.
pub(in crate::games::realm::engine) fn state(world: &World, viewer: Option<View<'_>>) -> Value {
    let is_open = |lord: Option<Side>| viewer.is_none_or(|view| Some(view.side()) == lord);
    let walkers: Vec<&Walker> =
        viewer.map_or_else(|| world.simulation.walkers.iter().collect(), |view| view.walkers().collect());
    let buildings = |side: Side| {
        let known: Vec<_> =
            viewer.map_or_else(|| world.buildings(side).collect(), |view| view.buildings(side).collect());
        let own = known.into_iter().filter(|building| !matches!(building.1, Building::Castle | Building::Holding));
        own.map(move |(cell, building)| {
            with(place(world.map.grid.spot(cell)), json!({ "name": building.name(), "owner": side.number() }))
        })
    };
    let estate = |view: View<'_>| {
        let in_transit = |ware: Resource| view.in_transit().iter().map(|part| part[ware]).sum::<i64>();
        json!({ "room": view.adventurer_capacity(), "gold_in_transit": in_transit(Resource::Gold), "goods_in_transit": in_transit(Resource::Goods) })
    };
    json!({
        "estates": Side::BOTH.map(|side| is_open(Some(side)).then(|| estate(View::new(world, side)))),
        "tick": world.simulation.tick,
        "walkers": walkers.into_iter().map(|seen| walker(world, seen, is_open(seen.lord))).collect::<Value>(),
        "buildings": Side::BOTH.into_iter().flat_map(buildings).collect::<Value>(),
        "bounties": world.simulation.open_bounties().filter(|open| is_open(Some(open.side))).map(|open| bounty(View::new(world, open.side), open)).collect::<Value>(),
    })
}

fn walker(world: &World, walker: &Walker, is_own: bool) -> Value {
    let (rules, profile) = (world.rules(), &walker.profile);
    let seen = json!({
        "owner": walker.lord.map(Side::number),
        "health": walker.health,
        "full_health": walker.stats.health,
        "attack": walker.stats.attack,
        "armor": walker.stats.armor,
        "range": walker.stats.range,
        "indoors": walker.is_indoors,
    });
    let own = match walker.is_adventurer() {
        _ if !is_own => json!({}),
        true => json!({
            "level": profile.level,
            "personality": rules.simulation.personalities.name(profile.personality),
            "gold": walker.gold,
            "potions": profile.potions,
            "fame": profile.fame,
            "bounty": profile.bounty.map(|job| world.simulation.bounties[job].number),
        }),
        false => json!({ "gold": walker.gold + walker.load[Resource::Gold], "goods": walker.load[Resource::Goods] }),
    };
    [place(walker.at), seen, own].into_iter().fold(figure(rules, walker.label()), with)
}

fn wants(Demands { reward, rest, calm, help }: Demands) -> Value {
    json!({
        "reward": reward,
        "rest": rest,
        "calm": calm,
        "potions": if let Some(Wish::Potions { more, .. }) = help { more } else { 0 },
        "tavern": help == Some(Wish::Tavern),
        "companion": help == Some(Wish::Companion),
    })
}

fn opinion(view: View<'_>, adventurer: &Walker, bounty: &Bounty) -> Value {
    let opinion = view.opinion(adventurer, bounty);
    let Appeal { reward, fame, exploration, danger, distance, wounds } = opinion.appeal;
    json!({
        "id": adventurer.id,
        "stance": opinion.stance.name(),
        "share": opinion.share,
        "appeal": opinion.appeal.total(),
        "terms": { "reward": reward, "fame": fame, "exploration": exploration, "danger": -danger, "distance": -distance, "wounds": -wounds },
        "least_reward": opinion.least_reward,
        "odds": opinion.odds,
        "least_odds": opinion.least_odds,
        "wants": view.demands(adventurer, bounty).ok().map(wants),
    })
}

/// `view` is that of its lord.
fn bounty(view: View<'_>, bounty: &Bounty) -> Value {
    let rally = bounty.rally.map(|rally| {
        let present: Value = view.mustered(bounty).iter().map(|taker| taker.id.0).collect();
        with(
            place(view.grid().spot(rally.cell)),
            json!({ "party": rally.party, "present": present, "leaves": rally.leaves_at, "set_out": rally.has_set_out }),
        )
    });
    let rest = json!({
        "owner": bounty.side.number(),
        "number": bounty.number,
        "kind": bounty.kind.name(),
        "target": if let BountyTarget::Walker(target) = bounty.target { Some(figure(view.rules(), target)) } else { None },
        "reward": bounty.escrow.held,
        "refund": view.quote(Command::Cancel(bounty.number)).map_or(0, |quote| quote.refund),
        "expires": bounty.expires,
        "takers": bounty.takers,
        "progress": bounty.progress,
        "odds": view.party_odds(bounty),
        "rally": rally,
        "opinions": view.adventurers().map(|adventurer| opinion(view, adventurer, bounty)).collect::<Value>(),
    });
    with(place(bounty.at), rest)
}

/// An event's type, and its other fields.
pub(in crate::games::realm::engine) fn news(rules: &PublicRules, news: SimulationEvent) -> (&'static str, Value) {
    let named = |who: WalkerLabel| figure(rules, who);
    match news {
        SimulationEvent::Posted { number, kind, at, reward, is_granted } => (
            "bounty-posted",
            json!({ "number": number, "kind": kind.name(), "at": place(at), "reward": reward, "granted": is_granted }),
        ),
        SimulationEvent::Taken { number, by } => ("bounty-taken", json!({ "number": number, "by": named(by) })),
        SimulationEvent::Quit { number, by, reason } => {
            ("bounty-quit", json!({ "number": number, "by": named(by), "why": reason.name() }))
        }
        SimulationEvent::SetOut { number, party } => ("set-out", json!({ "number": number, "party": party })),
        SimulationEvent::Earned { number, by, gold, experience } => {
            ("bounty-earned", json!({ "number": number, "by": named(by), "gold": gold, "experience": experience }))
        }
        SimulationEvent::Closed { number, kind, ending, paid, refunded } => (
            "bounty-closed",
            json!({ "number": number, "kind": kind.name(), "outcome": ending.name(), "paid": paid, "refunded": refunded }),
        ),
        SimulationEvent::Arrived { who } => ("arrival", json!({ "who": named(who) })),
        SimulationEvent::GainedLevel { who, level } => ("rise", json!({ "who": named(who), "level": level })),
        SimulationEvent::Died { who, at, by, gold } => {
            ("fall", json!({ "who": named(who), "at": place(at), "by": named(by), "gold": gold }))
        }
        SimulationEvent::Killed { who, at, by, gold } => {
            ("kill", json!({ "who": named(who), "at": place(at), "by": named(by), "gold": gold }))
        }
        SimulationEvent::Delivered { by, gold, goods } => {
            ("delivery", json!({ "by": named(by), "gold": gold, "goods": goods }))
        }
        SimulationEvent::Sacked { at, by, worth } => {
            ("sack", json!({ "at": place(at), "by": named(by), "worth": worth }))
        }
    }
}
