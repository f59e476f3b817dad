//! What a hero can do at the object that it stands on, each thing with its command.

use crate::core::input::text::listed;
use crate::games::realm::engine::heroes::Hero;
use crate::games::realm::engine::objects::{Deal, Offer, Site};
use crate::games::realm::engine::rules::script::{Effect, Trade};
use crate::games::realm::engine::rules::{PublicRules, Resource};
use crate::games::realm::engine::{Command, Refusal, View};
use crate::games::realm::ui::screens::castle::shortfall;
use crate::games::realm::ui::screens::map::site_list::{keepers_odds, verdict};
use crate::games::realm::ui::screens::reference::entries::artifact_text;
use crate::games::realm::ui::screens::wording::{Row, heading, keepers_text, labelled, site_name};

/// Empty where there is nothing to choose or to trade. `is_full` adds what the artifacts on offer do.
pub(crate) fn panel(view: View<'_>, hero: &Hero, is_full: bool) -> String {
    let Some(site) = view.site(hero.cell).filter(|site| site.kind.is_some()) else { return String::new() };
    let offers = view.offers(hero, site).into_iter().zip(1..).map(|((offer, refusal), number)| {
        (format!("{number}."), offer_text(view, hero, site, offer, is_full) + &bracketed(view, offer, refusal))
    });
    let (offers, trades) = (labelled(offers), labelled(trades(view, hero, site)));
    let advice = match (offers.is_empty(), trades.is_empty()) {
        (true, true) => return String::new(),
        (false, _) => "type a number, or walk on",
        (true, false) => "these commands work here",
    };
    heading(&format!("{}: {advice}.", site_name(view.rules(), site))) + &offers + &trades
}

/// The offer's own text names its cost, so a refusal that would repeat it only says what is lacking.
fn bracketed(view: View<'_>, offer: Offer<'_>, refusal: Option<Refusal>) -> String {
    let Some(reason) = refusal.as_ref().map(Refusal::to_string) else { return String::new() };
    let lack = match offer {
        Offer::Take(script) if reason.contains(&script.cost.text()) => shortfall(view, &script.cost),
        _ => None,
    };
    format!(" [{}]", lack.unwrap_or(reason))
}

fn offer_text(view: View<'_>, hero: &Hero, site: &Site, offer: Offer<'_>, is_full: bool) -> String {
    let (rules, text) = (view.rules(), offer.text(view.rules()));
    match (offer, view.keepers(site)) {
        (Offer::Fight, Some(keepers)) => {
            format!("{text}, {}: {}", keepers_text(rules, keepers), verdict(keepers_odds(view, hero, site)))
        }
        (Offer::Fight, None) => format!("{text}, sight unseen; Look tells who they may be"),
        (Offer::Take(script), _) => {
            let glosses = script.effects.iter().filter(|_| is_full).filter_map(|effect| match effect {
                Effect::Artifact { pool, .. } => Some(format!(" ({})", artifact_text(rules, *pool.first()?))),
                _ => None,
            });
            text + &glosses.collect::<String>()
        }
    }
}

fn trades(view: View<'_>, hero: &Hero, site: &Site) -> Vec<Row> {
    let (rules, trades) = (view.rules(), view.trades(hero));
    let is_possible = |deal: &Deal| match *deal {
        Deal::Upgrade(unit) => rules.battle[unit].upgrade.is_some(),
        _ => true,
    };
    let mut rows: Vec<Row> =
        view.deals(hero).into_iter().filter(is_possible).map(|deal| deal_row(view, hero, site, deal)).collect();
    let idle = rows.is_empty();
    rows.extend(trades.into_iter().filter_map(|trade| match trade {
        Trade::BuysTroops(_, rates) if !idle && rates.entries().next().is_some() => {
            let rates = rates.entries().map(|(ware, rate)| format!("{} {rate}", ware.key()));
            Some(("... For RESOURCE".into(), format!("pays in kind: {}", listed(rates, "and"))))
        }
        Trade::Drills(_) if idle => Some(("Upgrade CREATURE".into(), "[no stack of this army has an upgrade]".into())),
        Trade::BuysTroops(..) if idle => Some(("Sell 10 CREATURE".into(), "[the hero has no troops]".into())),
        Trade::TakesTroops if idle => Some(("Sacrifice 10 CREATURE".into(), "[the hero has no troops]".into())),
        Trade::TakesArtifacts(_) if idle => Some(("Sacrifice ARTIFACT".into(), "[the pack is empty]".into())),
        _ => None,
    }));
    rows
}

/// As it is typed by someone whose current hero stands there.
fn typed(rules: &PublicRules, deal: Deal) -> String {
    let mut command = String::new();
    Command::Deal(deal, None).write(rules, &mut command);
    command.strip_suffix(&format!(" For {}", Resource::Gold.title())).unwrap_or(&command).into()
}

fn deal_row(view: View<'_>, hero: &Hero, site: &Site, deal: Deal) -> Row {
    let rules = view.rules();
    // Where not even one can be had, the refusal of one tells why.
    let deal = if let Deal::Recruit(0, unit) = deal { Deal::Recruit(1, unit) } else { deal };
    let terms = match view.terms(hero, deal) {
        Ok(terms) => terms,
        Err(refusal) => return (typed(rules, deal), format!("[{refusal}]")),
    };
    let price = if terms.price > 0 { format!("{} gold", terms.price) } else { "free".into() };
    let text = match deal {
        Deal::Recruit(count, unit) => {
            let left = view.stock(site).iter().find(|kind| kind.0 == unit).map_or(0, |kind| kind.1);
            let each = (terms.price > 0 && count > 1).then(|| format!(", {} each", terms.price / i64::from(count)));
            format!("{price}{}; {left} left this week", each.unwrap_or_default())
        }
        Deal::Upgrade(unit) => {
            let upgrade = rules.battle[unit].upgrade.map_or("", |upgrade| &rules.battle[upgrade].name);
            format!("{price}, to {} {upgrade}", hero.army.count(unit))
        }
        Deal::Hire(_) | Deal::Buy(..) => price,
        Deal::Sell(..) => format!("brings {}", terms.resources.text()),
        Deal::Sacrifice(..) | Deal::SacrificeArtifact(_) => format!("brings {} experience", terms.experience),
    };
    (typed(rules, deal), text)
}
