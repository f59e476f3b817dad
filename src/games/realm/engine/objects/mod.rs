//! The objects on the map: their sites, and the scripts that say what a visit to one does.

mod casting;
mod deals;
mod discoveries;
mod effects;
mod intelligence;
mod offers;
mod passage;
mod refusal;
mod rolling;
mod script_context;
mod site;
mod state;
mod treasure;
mod visit;

pub(super) use casting::{CheckedCast, CheckedSupportCast};
pub(super) use deals::CheckedDeal;
pub(crate) use deals::{Deal, DealTerms};
pub(crate) use discoveries::Discoveries;
pub(crate) use intelligence::Intelligence;
pub(crate) use offers::Offer;
pub(super) use offers::{SiteAccess, SiteChoice};
pub(crate) use refusal::ObjectRefusal;
pub(crate) use script_context::ScriptContext;
pub(crate) use site::{RecruitStock, Site, SiteId};
pub(crate) use state::Objects;
pub(super) use treasure::check_dig;
pub(super) use visit::VisitContext;
