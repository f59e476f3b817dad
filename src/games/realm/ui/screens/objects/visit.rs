//! What a hero can do at the object that it stands on, with the command for each thing.

use crate::core::prose::listed;
use crate::games::realm::engine::heroes::Hero;
use crate::games::realm::engine::objects::{Deal, DealTerms, Offer, Site};
use crate::games::realm::engine::rules::script::{Script, ScriptEffect, Trade};
use crate::games::realm::engine::rules::{PublicRules, Resource};
use crate::games::realm::engine::{Command, Refusal, View};
use crate::games::realm::ui::screens::castle::shortfall;
use crate::games::realm::ui::screens::layout::{LabelledRow, Verbosity, heading, labelled, row};
use crate::games::realm::ui::screens::map::odds::{odds_against_keepers, odds_text};
use crate::games::realm::ui::screens::reference::entries::artifact_text;
use crate::games::realm::ui::screens::wording::{keepers_text, site_name};

/// `None` where there is nothing to choose or to trade.
pub(crate) fn visit_panel(view: View<'_>, hero: &Hero, verbosity: Verbosity) -> Option<String> {
    let site = view.site(hero.cell).filter(|site| site.kind.is_some())?;
    let offers = offer_rows(view, hero, site, verbosity);
    let trades = trade_rows(view, hero, site);
    if offers.is_empty() && trades.is_empty() {
        return None;
    }
    let advice = if offers.is_empty() { "these commands work here" } else { "type a number, or walk on" };
    Some(heading(&format!("{}: {advice}.", site_name(view.rules(), site))) + &labelled(offers) + &labelled(trades))
}

fn offer_rows(view: View<'_>, hero: &Hero, site: &Site, verbosity: Verbosity) -> Vec<LabelledRow> {
    let mut rows = Vec::new();
    for (number, (offer, refusal)) in (1..).zip(view.offers(hero, site)) {
        let mut text = offer.text(view.rules());
        match offer {
            Offer::Fight => text += &fight_details(view, hero, site),
            Offer::Take(script) if verbosity == Verbosity::Full => text += &artifact_details(view.rules(), script),
            Offer::Take(_) => {}
        }
        if let Some(refusal) = refusal {
            text += &format!(" [{}]", refusal_text(view, offer, &refusal));
        }
        rows.push(row(format!("{number}."), text));
    }
    rows
}

fn fight_details(view: View<'_>, hero: &Hero, site: &Site) -> String {
    let Some(keepers) = view.keepers(site) else { return ", sight unseen; Look tells who they may be".into() };
    format!(", {}: {}", keepers_text(view.rules(), keepers), odds_text(odds_against_keepers(view, hero, site)))
}

/// What each artifact of an offer does.
fn artifact_details(rules: &PublicRules, script: &Script) -> String {
    let mut text = String::new();
    for effect in &script.effects {
        if let ScriptEffect::Artifact { pool, .. } = effect
            && let Some(&artifact) = pool.first()
        {
            text += &format!(" ({})", artifact_text(rules, artifact));
        }
    }
    text
}

/// An offer's own text names its cost, so a refusal that would repeat the cost only says what is lacking.
fn refusal_text(view: View<'_>, offer: Offer<'_>, refusal: &Refusal) -> String {
    let reason = refusal.to_string();
    match offer {
        Offer::Take(script) if reason.contains(&script.cost.text()) => shortfall(view, &script.cost).unwrap_or(reason),
        _ => reason,
    }
}

fn trade_rows(view: View<'_>, hero: &Hero, site: &Site) -> Vec<LabelledRow> {
    let is_possible = |deal: &Deal| match *deal {
        Deal::Upgrade(unit) => view.rules().battle[unit].upgrade.is_some(),
        _ => true,
    };
    let deals = view.deals(hero).into_iter().filter(is_possible);
    let mut rows: Vec<LabelledRow> = deals.map(|deal| deal_row(view, hero, site, deal)).collect();
    let trades = view.trades(hero).into_iter();
    if rows.is_empty() {
        return trades.filter_map(unusable_trade_row).collect();
    }
    rows.extend(trades.filter_map(payment_in_kind_row));
    rows
}

/// Why the hero can make no deal of this trade.
fn unusable_trade_row(trade: &Trade) -> Option<LabelledRow> {
    match trade {
        Trade::Drills(_) => Some(row("Upgrade CREATURE", "[no stack of this army has an upgrade]")),
        Trade::BuysTroops(..) => Some(row("Sell 10 CREATURE", "[the hero has no troops]")),
        Trade::TakesTroops => Some(row("Sacrifice 10 CREATURE", "[the hero has no troops]")),
        Trade::TakesArtifacts(_) => Some(row("Sacrifice ARTIFACT", "[the pack is empty]")),
        _ => None,
    }
}

/// The resources that an object pays for troops, if it pays any besides gold.
fn payment_in_kind_row(trade: &Trade) -> Option<LabelledRow> {
    let Trade::BuysTroops(_, rates) = trade else { return None };
    let rates: Vec<String> = rates.entries().map(|(resource, rate)| format!("{} {rate}", resource.key())).collect();
    (!rates.is_empty()).then(|| row("... For RESOURCE", format!("pays in kind: {}", listed(rates, "and"))))
}

fn deal_row(view: View<'_>, hero: &Hero, site: &Site, deal: Deal) -> LabelledRow {
    // If no recruit can be had, asking for one gives the refusal that says why.
    let deal = match deal {
        Deal::Recruit(0, unit) => Deal::Recruit(1, unit),
        _ => deal,
    };
    let text = match view.terms(hero, deal) {
        Ok(terms) => terms_text(view, hero, site, deal, &terms),
        Err(refusal) => format!("[{refusal}]"),
    };
    row(shortest_command(view.rules(), deal), text)
}

/// The deal as it is typed for the current hero, without the words that can be left out.
fn shortest_command(rules: &PublicRules, deal: Deal) -> String {
    let command = Command::Deal(deal, None).text(rules);
    command.strip_suffix(&format!(" For {}", Resource::Gold.title())).unwrap_or(&command).into()
}

fn terms_text(view: View<'_>, hero: &Hero, site: &Site, deal: Deal, terms: &DealTerms) -> String {
    let rules = view.rules();
    let price = if terms.price > 0 { format!("{} gold", terms.price) } else { "free".into() };
    match deal {
        Deal::Recruit(count, unit) => {
            let left = view.recruits_left(site, unit);
            if terms.price > 0 && count > 1 {
                format!("{price}, {} each; {left} left this week", terms.price / i64::from(count))
            } else {
                format!("{price}; {left} left this week")
            }
        }
        Deal::Upgrade(unit) => {
            let upgrade = rules.battle[unit].upgrade.map_or("", |upgrade| &rules.battle[upgrade].name);
            format!("{price}, to {} {upgrade}", hero.army.count(unit))
        }
        Deal::Hire(_) | Deal::Buy(..) => price,
        Deal::Sell(..) => format!("brings {}", terms.resources.text()),
        Deal::Sacrifice(..) | Deal::SacrificeArtifact(_) => format!("brings {} experience", terms.experience),
    }
}
