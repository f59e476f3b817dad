//! Whether a site has anything left for a hero, as far as its lord knows.

use crate::games::realm::engine::View;
use crate::games::realm::engine::heroes::Hero;
use crate::games::realm::engine::objects::{ScriptContext, Site};
use crate::games::realm::engine::rules::Revisit;
use crate::games::realm::engine::rules::script::{Effect, Script, Trade};

/// Whether keepers are known to be inside, or may be.
pub(crate) fn is_kept(view: View<'_>, site: &Site) -> bool {
    let may_be = || {
        site.is(view.rules(), |object| object.keeping.weeks > 0)
            || view.script(site).has(&|effect| matches!(effect, Effect::Keepers(_)))
    };
    view.keepers(site).map_or_else(may_be, |keepers| !keepers.is_empty())
}

/// Whether some part of a site's script would still do something for the hero.
fn is_of_use(view: View<'_>, call: ScriptContext<'_>, site: &Site, script: &Script) -> bool {
    let is_new = |effect: &Effect| match effect {
        Effect::Keepers(_) | Effect::Yields(_) => false,
        Effect::Says(_) | Effect::Reveals { .. } | Effect::Charts(_) => view.last_visit(site).is_none(),
        Effect::Trades(Trade::Recruits(_)) => !view.has_seen(site) || view.stock(site).iter().any(|kind| kind.1 > 0),
        _ => !call.is_futile(effect),
    };
    let serves = |part: &Script| is_of_use(view, call, site, part);
    let mut parts = script.outcomes.iter().chain(&script.steps).chain(&script.offers);
    (call.meets(&script.when) && (script.effects.iter().any(is_new) || parts.any(serves)))
        || script.otherwise.as_deref().is_some_and(serves)
}

/// Whether a visit to an object could bring the hero anything.
pub(crate) fn is_worth_a_visit(view: View<'_>, hero: &Hero, site: &Site) -> bool {
    let (rules, side) = (view.rules(), view.side());
    let Some(object) = site.object(rules) else { return false };
    let is_sold_out = object.revisit == Revisit::EachOffer
        && view.has_seen(site)
        && view.offers(hero, site).iter().all(|offer| offer.1.is_some());
    let is_gate = object.is_barrier && view.pathfinder(hero).is_end(site.cell);
    site.is_defended_against(side)
        || is_kept(view, site)
        || (object.is_claimed && site.owner != Some(side))
        || (object.is_passage || object.shelters || is_gate)
        || (site.is_fresh(rules, side, hero, view.day())
            && !is_sold_out
            && is_of_use(view, view.script_context(hero, site), site, view.script(site)))
}

/// Whether a hero who stands there has a reason to visit it again.
pub(crate) fn leads_on(view: View<'_>, site: &Site) -> bool {
    site.is(view.rules(), |object| object.is_passage)
        || view.script(site).has(&|effect| matches!(effect, Effect::Teleports { .. }))
}
