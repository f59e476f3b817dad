//! The realm's states and events as programs read them. `docs/protocol.md` describes the fields.

use serde_json::{Value, json};

use super::calendar::week_of;
use super::economy::{Expense, Income};
use super::event::Gain;
use super::heroes::{Army, Hero, HeroStats};
use super::map::{CellId, Spot, UNEXPLORED, terrain_id};
use super::objects::{Deal, Offer, Site};
use super::rules::{Bonus, COLOURS, PublicRules, Resource};
use super::world::World;
use super::{Command, Event, Phase, Refusal, View};
use crate::core::game::Side;
use crate::games::battle::engine::json as battle_json;

pub(super) fn place(spot: Spot) -> Value {
    json!({ "x": spot.x, "y": spot.y, "below": spot.level > 0 })
}

pub(super) fn with(mut table: Value, more: Value) -> Value {
    if let (Some(table), Value::Object(more)) = (table.as_object_mut(), more) {
        table.extend(more);
    }
    table
}

fn army(rules: &PublicRules, army: &Army) -> Value {
    army.troops.iter().map(|troop| json!({ "name": rules.battle[troop.unit].name, "count": troop.count })).collect()
}

/// Without a viewer it shows all but the terrain, which is long and never changes, except at the start.
pub(crate) fn state(world: &World, viewer: Option<Side>) -> Value {
    let (rules, view) = (world.rules(), viewer.map(|side| View::new(world, side)));
    let known = viewer.map_or(&world.map.layout.terrain, |side| world.map.fog[side].known_terrain());
    let symbol = |cell: CellId| terrain_id(known[cell]).map_or('?', |terrain| rules.terrains[terrain].symbol);
    let level =
        |level: u8| world.map.grid.rows(level).map(|row| row.map(symbol).collect::<String>()).collect::<Value>();
    let has_terrain = viewer.is_some() || (world.phase == Phase::Race && world.turn == Side::One);
    let player = |side: Side| match view.filter(|view| view.side() != side) {
        None => lord(View::new(world, side)),
        Some(view) => json!({
            "heroes": view.rivals().map(|(rival, figures)| hero(world, rival, &figures)).collect::<Value>(),
            "intelligence": view.intelligence(),
        }),
    };
    let phase = view.map_or(world.phase, View::phase);
    let fight = world.fight.as_ref().filter(|_| phase == Phase::Battle).map(|fight| {
        json!({ "at": place(fight.at), "lords": fight.lords().map(|lord| lord.map(Side::number)), "state": json!(fight.battle.json()) })
    });
    let state = json!({
        "phase": phase.name(),
        "to_move": world.to_move().map(Side::number),
        "day": world.day,
        "week": week_of(world.day),
        "winner": world.outcome.map(|outcome| outcome.winner_json()),
        "reason": world.outcome.map(|outcome| outcome.reason.name()),
        "players": Side::BOTH.map(player),
        "width": world.map.grid.width,
        "height": world.map.grid.height,
        "terrain": has_terrain.then(|| (0..world.map.grid.levels).map(level).collect::<Value>()),
        "sites": world.objects.sites().filter(|site| known[site.cell] != UNEXPLORED).map(|known| site(world, view, known)).collect::<Value>(),
        "boats": world.map.boats.iter().filter(|&&boat| known[boat] != UNEXPLORED).map(|&boat| place(world.map.grid.spot(boat))).collect::<Value>(),
        "battle": fight,
    });
    with(state, super::simulation::json::state(world, view))
}

fn site(world: &World, view: Option<View<'_>>, site: &Site) -> Value {
    let (rules, name) = (world.rules(), site.kind.map_or("Castle", |kind| world.rules().objects.name(kind)));
    let stock = view.map_or(&site.stock[..], |view| view.stock(site));
    let spent_for = |view: View<'_>| {
        let spent = view.lord().heroes.iter().filter(|hero| !site.is_fresh(rules, view.side(), hero, view.day()));
        spent.map(|hero| hero.number.0).collect::<Value>()
    };
    let rest = json!({
        "name": name,
        "owner": site.owner.map(Side::number),
        "guard": army(rules, &site.guard),
        "colour": COLOURS[usize::from(site.colour)],
        "keepers": view.map_or(Some(&site.keepers), |view| view.keepers(site)).map(|keepers| army(rules, keepers)),
        "visited": view.and_then(|view| view.last_visit(site)),
        "does": site.kind.map(|_| view.map_or(&**site.rolled, |view| view.script(site)).text(rules)),
        "stock": stock.iter().map(|&(unit, left)| json!({ "name": rules.battle[unit].name, "count": left })).collect::<Value>(),
        "spent_for": view.filter(|_| site.kind.is_some()).map(spent_for),
    });
    with(place(world.map.grid.spot(site.cell)), rest)
}

fn hero(world: &World, hero: &Hero, figures: &HeroStats) -> Value {
    let rules = world.rules();
    let rest = json!({
        "number": hero.number,
        "class": rules.battle[hero.class].name,
        "level": hero.level,
        "army": army(rules, &hero.army),
        "attributes": Bonus::TAUGHT.iter().map(|&attribute| (attribute.key(), figures.bonuses[attribute])).collect::<Value>(),
        "skills": hero.skills.iter().map(|&(skill, grade)| (rules.skills.name(skill), grade)).collect::<Value>(),
        "pack": hero.pack.iter().map(|&artifact| rules.artifacts.name(artifact)).collect::<Value>(),
        "machines": hero.machines.iter().map(|&machine| rules.machines.name(machine)).collect::<Value>(),
        "afloat": hero.is_afloat,
        "health": (figures.health(rules) - hero.wounds).max(1),
        "mana": (figures.full_mana(rules) - hero.mana_spent).max(0),
    });
    with(place(world.map.grid.spot(hero.cell)), rest)
}

fn lord(view: View<'_>) -> Value {
    let (rules, lord, bill, weekly_income) = (view.rules(), view.lord(), view.bill(), view.weekly_income());
    let own_hero = |own: &Hero| {
        let offer = (own.choices > 0)
            .then(|| own.skills_on_offer(rules).into_iter().map(|skill| rules.skills.name(skill)).collect::<Value>());
        let choice = |(offer, refusal): (Offer<'_>, Option<Refusal>)| json!({ "text": offer.text(rules), "refusal": refusal.map(|refusal| refusal.to_string()) });
        let trade = |deal: Deal| {
            let (terms, mut command) = (view.terms(own, deal).ok()?, String::new());
            Command::Deal(deal, Some(view.grid().spot(own.cell))).write(rules, &mut command);
            let gold = terms.price - terms.resources[Resource::Gold];
            Some(json!({ "command": command, "gold": gold, "experience": terms.experience }))
        };
        let blessings = own.blessings.iter().flat_map(|blessing| {
            let until = blessing.until.name();
            blessing
                .gives
                .iter()
                .map(move |(bonus, amount)| json!({ "name": bonus.key(), "amount": amount, "until": until }))
        });
        let known = rules.all_spells().filter(|&spell| own.knows(rules, lord.economy, spell));
        let rest = json!({
            "movement": own.movement,
            "experience": own.experience,
            "next_level": own.next_level,
            "points": own.points,
            "offer": offer,
            "choices": view.site(own.cell).into_iter().flat_map(|site| view.offers(own, site)).map(choice).collect::<Value>(),
            "trades": view.deals(own).into_iter().filter_map(trade).collect::<Value>(),
            "blessings": blessings.collect::<Value>(),
            "spells": known.map(|spell| rules.spell_name(spell)).collect::<Value>(),
            "morale": lord.heroes.stats(rules, own).bonuses[Bonus::Morale],
            "luck": lord.heroes.stats(rules, own).bonuses[Bonus::Luck],
        });
        with(hero(view.world, own, &lord.heroes.stats(rules, own)), rest)
    };
    let raised = rules.battle.units().filter(|&unit| lord.economy.can_recruit(rules, unit));
    let week = lord.economy.ledger.last().copied().unwrap_or_default();
    let rest = json!({
        "race": lord.economy.race.map(|race| rules.battle.race_name(race)),
        "heroes": lord.heroes.iter().map(own_hero).collect::<Value>(),
        "buildings": lord.economy.projects.iter().map(|&project| rules.projects.name(project)).collect::<Value>(),
        "recruits": raised.map(|unit| (&*rules.battle[unit].name, lord.economy.recruits_waiting(rules, unit))).collect::<Value>(),
        "keys": (0..).zip(COLOURS).filter(|key| lord.discoveries.has_key(key.0)).map(|key| key.1).collect::<Value>(),
        "dig_area": lord.discoveries.dig_area.map(|corners| corners.map(place)),
        "tax": lord.economy.population.tax,
        "people": lord.economy.population.people(),
        "mood": lord.economy.population.mood,
        "reputation": lord.economy.population.reputation,
        "source": { "store": lord.economy.source.store, "percent": lord.economy.source.percent },
        "owed": lord.economy.arrears.owed(),
        "next_bill": { "repair": bill.repair, "wages": bill.wages, "food": bill.food },
        "next_takings": { "gold": weekly_income.gold(), "goods": weekly_income.goods },
        "ledger": {
            "gold_start": week.gold_start,
            "income": Income::NAMES.into_iter().zip(week.income).collect::<Value>(),
            "expenses": Expense::NAMES.into_iter().zip(week.expenses).collect::<Value>(),
        },
        "army_worth": view.army_worth(),
        "worth": view.worth(),
    });
    with(Resource::ALL.into_iter().map(|ware| (ware.key(), lord.economy.stock[ware])).collect(), rest)
}

pub(crate) fn event(rules: &PublicRules, event: Event) -> Value {
    let own = |kind: &str, side: Side, rest: Value| with(json!({ "type": kind, "side": side.number() }), rest);
    let joint = |kind: &str, lords: [Option<Side>; 2], rest: Value| {
        with(json!({ "type": kind, "lords": lords.map(|lord| lord.map(Side::number)) }), rest)
    };
    let (object, unit) =
        (|object| rules.objects.name(object), |unit: crate::games::battle::engine::UnitId| &rules.battle[unit].name);
    match event {
        Event::Ordered { side, command, gold } => {
            let mut spelled = String::new();
            command.write(rules, &mut spelled);
            own("order", side, json!({ "command": spelled, "gold": gold }))
        }
        Event::TurnBegan { side, day } => own("turn", side, json!({ "day": day })),
        Event::Travelled { side, from, to } => own("travel", side, json!({ "from": place(from), "to": place(to) })),
        Event::Visited { side, object: kind, at, visit_result } => {
            own("visit", side, json!({ "name": object(kind), "at": place(at), "welcome": visit_result.name() }))
        }
        Event::Used { side, object: kind, at } => own("use", side, json!({ "name": object(kind), "at": place(at) })),
        Event::Paid { side, resource, amount } => own("pay", side, json!({ "name": resource.key(), "amount": amount })),
        Event::Gained { side, gain } => {
            let (kind, rest) = gained(rules, gain);
            own(kind, side, rest)
        }
        Event::Passed { side, at, to } => own("gate", side, json!({ "at": place(at), "to": to.map(place) })),
        Event::Claimed { side, object: kind, at, from } => {
            own("claim", side, json!({ "name": object(kind), "at": place(at), "from": from.map(Side::number) }))
        }
        Event::Found { side, resource, amount } => {
            own("find", side, json!({ "name": resource.key(), "amount": amount }))
        }
        Event::Taught { side, attribute, points } => {
            own("attribute", side, json!({ "name": attribute.key(), "points": points }))
        }
        Event::GotArtifact { side, artifact, is_kept } => {
            own("artifact", side, json!({ "name": rules.artifacts.name(artifact), "kept": is_kept }))
        }
        Event::GotBuilding { side, project } => own("building", side, json!({ "name": rules.projects.name(project) })),
        Event::Experienced { side, amount, levels } => {
            own("experience", side, json!({ "amount": amount, "levels": levels }))
        }
        Event::Learnt { side, skill, grade } => {
            own("skill", side, json!({ "name": rules.skills.name(skill), "grade": grade }))
        }
        Event::FightBegan { lords, at } => joint("fight", lords, json!({ "at": place(at) })),
        Event::Disobeyed { side, unit: kind, count } => {
            own("disobey", side, json!({ "name": unit(kind), "count": count }))
        }
        Event::Battle { lords, event } => {
            joint("battle", lords, json!({ "event": battle_json::event(&rules.battle, event) }))
        }
        Event::FightEnded { lords, outcome, losses } => joint(
            "fight-end",
            lords,
            json!({ "winner": outcome.winner_json(), "reason": outcome.reason.name(), "losses": losses }),
        ),
        Event::HeroLost { side, at } => own("hero-lost", side, json!({ "at": place(at) })),
        Event::Collected { side, gold, goods } => own("takings", side, json!({ "gold": gold, "goods": goods })),
        Event::Billed { side, due, paid } => own("bill", side, json!({ "due": due, "paid": paid })),
        Event::Plundered { side, people } => own("plunder", side, json!({ "people": people })),
        Event::Deserted { side, unit: kind, count } => {
            own("desert", side, json!({ "name": unit(kind), "count": count }))
        }
        Event::Fled { side, people } => own("flight", side, json!({ "people": people })),
        Event::Ruined { side, settlements } => own("ruin", side, json!({ "settlements": settlements })),
        Event::Rumoured { side, object: kind, at } => {
            own("rumour", side, json!({ "name": object(kind), "at": place(at) }))
        }
        Event::Simulation { side, event: news } => {
            let (kind, rest) = super::simulation::json::news(rules, news);
            own(kind, side, rest)
        }
        Event::Ended { outcome } => {
            json!({ "type": "end", "winner": outcome.winner_json(), "reason": outcome.reason.name() })
        }
    }
}

fn gained(rules: &PublicRules, gain: Gain) -> (&'static str, Value) {
    let troops = |unit: crate::games::battle::engine::UnitId, count: u32| json!({ "name": rules.battle[unit].name, "count": count });
    match gain {
        Gain::Nothing => ("nothing", json!({})),
        Gain::Troops { unit, count, is_kept } => ("troops", with(troops(unit, count), json!({ "kept": is_kept }))),
        Gain::Losses { unit, count } => ("losses", troops(unit, count)),
        Gain::Upgrade { unit, count } => ("upgrade", troops(unit, count)),
        Gain::Machine(machine) => ("machine", json!({ "name": rules.machines.name(machine) })),
        Gain::Spell(spell) => ("spell", json!({ "name": rules.spell_name(spell) })),
        Gain::Mana(amount) => ("mana", json!({ "amount": amount })),
        Gain::Blessing { bonus, amount, until } => {
            ("blessing", json!({ "name": bonus.key(), "amount": amount, "until": until.name() }))
        }
        Gain::Movement(amount) => ("movement", json!({ "amount": amount })),
        Gain::Sight(cells) => ("sight", json!({ "cells": cells })),
        Gain::Darkness => ("darkness", json!({})),
        Gain::Report => ("report", json!({})),
        Gain::Clue(corners) => ("clue", json!({ "area": corners.map(place) })),
        Gain::Key(colour) => ("key", json!({ "colour": COLOURS[usize::from(colour)] })),
        Gain::Message(said) => ("message", json!({ "text": rules.messages[said as usize] })),
        Gain::Hero(class) => ("hero-freed", json!({ "class": rules.battle[class].name })),
        Gain::Boat(at) => ("boat", json!({ "at": place(at) })),
    }
}

/// The state as far as one player may know it.
pub(crate) fn known_state(view: super::View<'_>) -> impl serde::Serialize {
    state(view.world, Some(view.side()))
}
