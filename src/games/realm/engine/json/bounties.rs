//! An open bounty as JSON, with each adventurer's opinion of it.

use serde::Serialize;

use super::values::{SpotJson, WalkerLabelJson};
use crate::games::realm::engine::View;
use crate::games::realm::engine::simulation::{Appeal, Bounty, Demands, Rally, Walker, WalkerId, Wish};

#[derive(Serialize)]
pub(super) struct BountyJson<'a> {
    #[serde(flatten)]
    at: SpotJson,
    owner: u8,
    number: u32,
    kind: &'static str,
    target: Option<WalkerLabelJson<'a>>,
    reward: i64,
    refund: i64,
    expires: Option<u32>,
    takers: &'a [WalkerId],
    progress: u32,
    odds: Option<i64>,
    rally: Option<RallyJson>,
    opinions: Vec<OpinionJson>,
}

#[derive(Serialize)]
struct RallyJson {
    #[serde(flatten)]
    at: SpotJson,
    party: usize,
    present: Vec<WalkerId>,
    leaves: Option<u32>,
    set_out: bool,
}

#[derive(Serialize)]
struct OpinionJson {
    id: WalkerId,
    stance: &'static str,
    share: i64,
    appeal: i64,
    terms: AppealJson,
    least_reward: Option<i64>,
    odds: Option<i64>,
    least_odds: i64,
    wants: Option<DemandsJson>,
}

/// The terms of an appeal, with the signs that make them add up to it.
#[derive(Serialize)]
struct AppealJson {
    reward: i64,
    fame: i64,
    exploration: i64,
    danger: i64,
    distance: i64,
    wounds: i64,
}

impl From<Appeal> for AppealJson {
    fn from(Appeal { reward, fame, exploration, danger, distance, wounds }: Appeal) -> Self {
        Self { reward, fame, exploration, danger: -danger, distance: -distance, wounds: -wounds }
    }
}

#[derive(Serialize)]
struct DemandsJson {
    reward: Option<i64>,
    rest: bool,
    calm: bool,
    potions: i64,
    tavern: bool,
    companion: bool,
}

impl From<Demands> for DemandsJson {
    fn from(Demands { reward, rest, calm, help }: Demands) -> Self {
        let potions = match help {
            Some(Wish::Potions { more, .. }) => more,
            _ => 0,
        };
        Self {
            reward,
            rest,
            calm,
            potions,
            tavern: help == Some(Wish::Tavern),
            companion: help == Some(Wish::Companion),
        }
    }
}

/// `view` is that of the bounty's lord.
pub(super) fn bounty_json<'a>(view: View<'a>, bounty: &'a Bounty) -> BountyJson<'a> {
    BountyJson {
        at: bounty.at.into(),
        owner: bounty.side.number(),
        number: bounty.number,
        kind: bounty.kind.name(),
        target: bounty.target.walker().map(|label| WalkerLabelJson::new(view.rules(), label)),
        reward: bounty.escrow.held,
        refund: view.quote_cancel(bounty.number).map_or(0, |quote| quote.refund),
        expires: bounty.expires,
        takers: &bounty.takers,
        progress: bounty.progress,
        odds: view.party_odds(bounty),
        rally: bounty.rally.map(|rally| rally_json(view, bounty, rally)),
        opinions: view.adventurers().map(|adventurer| opinion_json(view, adventurer, bounty)).collect(),
    }
}

fn rally_json(view: View<'_>, bounty: &Bounty, rally: Rally) -> RallyJson {
    RallyJson {
        at: view.grid().spot(rally.cell).into(),
        party: rally.party,
        present: view.takers_at_rally(bounty).iter().map(|taker| taker.id).collect(),
        leaves: rally.leaves_at,
        set_out: rally.has_set_out,
    }
}

fn opinion_json(view: View<'_>, adventurer: &Walker, bounty: &Bounty) -> OpinionJson {
    let opinion = view.opinion(adventurer, bounty);
    OpinionJson {
        id: adventurer.id,
        stance: opinion.stance.name(),
        share: opinion.share,
        appeal: opinion.appeal.total(),
        terms: opinion.appeal.into(),
        least_reward: opinion.least_reward,
        odds: opinion.odds,
        least_odds: opinion.least_odds,
        wants: view.demands(adventurer, bounty).ok().map(DemandsJson::from),
    }
}
