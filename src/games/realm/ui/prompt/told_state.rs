//! The changes to a realm's state, for `--patch`.

use serde_json::Value;

use crate::core::json_patch::JsonPatch;
use crate::games::realm::engine::objects::Site;
use crate::games::realm::engine::{Realm, json};
use crate::harness::play::json_lines::{ToldState, to_value};

/// A large map's state is nearly all sites, of which a command changes few. So they are kept and compared as they
/// are, and only one that differs is turned into JSON.
pub(crate) struct ToldRealm {
    sites: Vec<Site>,
    all_but_sites: Value,
}

impl ToldState<Realm> for ToldRealm {
    fn of(Realm { world, .. }: &Realm) -> Self {
        Self {
            sites: world.objects.sites().cloned().collect(),
            all_but_sites: to_value(json::state_without_sites(world)),
        }
    }

    fn update(&mut self, Realm { world, .. }: &Realm) -> JsonPatch {
        let mut patch = JsonPatch::of_update(&mut self.all_but_sites, to_value(json::state_without_sites(world)));
        // Sites keep their order. They may vanish, but none appears.
        let mut sites = world.objects.sites().peekable();
        let mut index = 0;
        self.sites.retain_mut(|told| {
            let path = || format!("/sites/{index}");
            let Some(site) = sites.next_if(|site| site.cell == told.cell) else {
                patch.remove(path());
                return false;
            };
            if site != told {
                patch.compare(&path(), &to_value(json::site(world, told)), &to_value(json::site(world, site)));
                told.clone_from(site);
            }
            index += 1;
            true
        });
        debug_assert!(sites.next().is_none());
        patch
    }
}
