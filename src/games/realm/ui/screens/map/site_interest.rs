//! Whether a site has anything left for a hero, as far as its lord knows.

use crate::games::realm::engine::View;
use crate::games::realm::engine::heroes::Hero;
use crate::games::realm::engine::objects::{ScriptContext, Site};
use crate::games::realm::engine::rules::Revisit;
use crate::games::realm::engine::rules::script::{Script, ScriptEffect, Trade};

/// Whether keepers are known to be inside, or could be.
pub(super) fn may_have_keepers(view: View<'_>, site: &Site) -> bool {
    if let Some(keepers) = view.keepers(site) {
        return !keepers.is_empty();
    }
    site.is(view.rules(), |object| object.keeper_rules.weeks > 0) || view.script(site).has_keepers()
}

/// Whether a visit to an object could bring the hero anything.
pub(super) fn is_worth_a_visit(view: View<'_>, hero: &Hero, site: &Site) -> bool {
    let Some(object) = site.object(view.rules()) else { return false };
    let has_a_fight = site.is_defended_against(view.side()) || may_have_keepers(view, site);
    let can_be_claimed = object.is_claimed && site.owner != Some(view.side());
    let blocks_the_way = object.is_barrier && view.pathfinder(hero).ends_path(site.cell);
    if has_a_fight || can_be_claimed || blocks_the_way || object.is_passage || object.shelters {
        return true;
    }
    let is_sold_out = object.revisit == Revisit::EachOffer
        && view.has_seen(site)
        && view.offers(hero, site).iter().all(|(_, refusal)| refusal.is_some());
    site.is_fresh(view.rules(), view.side(), hero, view.day())
        && !is_sold_out
        && is_script_useful(view, view.script_context(hero, site), site, view.script(site))
}

/// Whether some part of a site's script would still do something for the hero of the `context`.
fn is_script_useful(view: View<'_>, context: ScriptContext<'_>, site: &Site, script: &Script) -> bool {
    let is_effect_useful = |effect: &ScriptEffect| match effect {
        ScriptEffect::Keepers(_) | ScriptEffect::Yields(_) => false,
        ScriptEffect::Says(_) | ScriptEffect::Reveals { .. } | ScriptEffect::Charts(_) => {
            view.last_visit(site).is_none()
        }
        ScriptEffect::Trades(Trade::Recruits(_)) => {
            !view.has_seen(site) || view.stock(site).iter().any(|stock| stock.left > 0)
        }
        _ => !context.is_futile(effect),
    };
    let is_part_useful = |part: &Script| is_script_useful(view, context, site, part);
    let mut parts = script.outcomes.iter().chain(&script.steps).chain(&script.offers);
    if context.meets(&script.when) && (script.effects.iter().any(is_effect_useful) || parts.any(is_part_useful)) {
        return true;
    }
    script.otherwise.as_deref().is_some_and(is_part_useful)
}

/// Whether the site is a gate or a teleport, which a hero who stands on it may want to use again.
pub(super) fn leads_elsewhere(view: View<'_>, site: &Site) -> bool {
    site.is(view.rules(), |object| object.is_passage)
        || view.script(site).has_effect(&|effect| matches!(effect, ScriptEffect::Teleports { .. }))
}
