//! The `[army]` and `[tactics]` of a bot's file, and the files that are shipped.

use std::sync::Arc;

use super::Entrant;
use super::army::Recruiter;
use super::commander::{Commander, Tactician};
use super::greedy::Greedy;
use super::random::Random;
use crate::battle::Rules;
use crate::input::fields::Fields;

pub(super) const SHIPPED: &[(&str, &str)] =
    &[("random", include_str!("../../bots/random.toml")), ("greedy", include_str!("../../bots/greedy.toml"))];

pub(super) fn read(fields: &mut Fields<'_>, rules: &Arc<Rules>, name: String) -> Entrant {
    let recruiter = fields.optional_table("army", |fields| Recruiter::read(fields, rules)).unwrap_or_default();
    match fields.table("tactics", |fields| fields.choice("kind", &["random", "greedy"])).flatten() {
        Some("random") => entrant(name, recruiter, || Random),
        _ => entrant(name, recruiter, Greedy::default),
    }
}

fn entrant<T: Tactician + 'static>(
    name: String,
    recruiter: Recruiter,
    tactician: impl Fn() -> T + Send + Sync + 'static,
) -> Entrant {
    Entrant::new(name, move |seat| Commander::new(recruiter.clone(), tactician(), seat))
}
