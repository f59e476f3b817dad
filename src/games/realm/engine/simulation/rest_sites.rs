//! Rest sites, which are castles and taverns, and what adventurers buy there.

use super::{Simulation, Walker};
use crate::games::realm::engine::map::{CellId, MapState, Spot};
use crate::games::realm::engine::rules::PublicRules;

impl Simulation {
    pub(super) fn nearest_rest_site(&self, map: &MapState, adventurer: &Walker) -> CellId {
        self.rest_site_near(map, adventurer, adventurer.at)
    }

    /// An adventurer may use its lord's castle and wayside taverns, and the map's taverns that the lord has found.
    pub(super) fn rest_site_near(&self, map: &MapState, adventurer: &Walker, at: Spot) -> CellId {
        let castle = adventurer.home;
        let Some(side) = adventurer.lord else { return castle };
        let found = self.public_taverns.iter().filter(|&&tavern| map.fog[side].is_explored(tavern));
        let taverns = self.outposts[side].taverns.iter().chain(found).copied();
        let reachable = taverns.filter(|&tavern| self.routes.connects(castle, tavern));
        std::iter::once(castle).chain(reachable).min_by_key(|&cell| map.grid.spot(cell).distance(at)).unwrap_or(castle)
    }
}

impl Walker {
    /// Whether it has fewer potions than it wants, and can pay for one.
    pub(super) fn would_buy_potion(&self, rules: &PublicRules, potions_wanted: i64) -> bool {
        let figures = &rules.simulation.adventurers;
        self.profile.potions < potions_wanted.min(figures.most_potions) && self.gold >= figures.potion_price
    }

    pub(super) fn wants_to_shop(&self, rules: &PublicRules) -> bool {
        let outfits = &rules.simulation.outfits;
        self.would_buy_potion(rules, rules.simulation.adventurers.usual_potions)
            || outfits.ids().nth(self.profile.outfits).is_some_and(|next| outfits[next].price <= self.gold)
    }

    /// Fills up its potions, and then buys outfits in order, as far as its gold goes. Returns the gold spent.
    pub(super) fn buy_potions_and_gear(&mut self, rules: &PublicRules, potions_wanted: i64) -> i64 {
        let figures = &rules.simulation.adventurers;
        let gold_before = self.gold;
        let lacking = (potions_wanted.min(figures.most_potions) - self.profile.potions).max(0);
        let potions = lacking.min(self.gold / figures.potion_price);
        self.profile.potions += potions;
        self.gold -= potions * figures.potion_price;

        let outfits = &rules.simulation.outfits;
        for outfit in outfits.ids().skip(self.profile.outfits) {
            if outfits[outfit].price > self.gold {
                break;
            }
            self.gold -= outfits[outfit].price;
            self.profile.outfits += 1;
            self.update_stats(rules);
        }
        gold_before - self.gold
    }
}
