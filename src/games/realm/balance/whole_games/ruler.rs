//! The bot that plays whole games for the lab, and its games against changed copies of itself.

use std::sync::Arc;

use crate::core::error::{Error, Result};
use crate::core::game::{Recorded, Side, fingerprint};
use crate::core::input::node::Place;
use crate::core::input::toml_out::inline;
use crate::games::realm::LISTING;
use crate::games::realm::engine::{Realm, RealmRules};
use crate::harness::bots::Entrant;
use crate::harness::bots::external::ProcessOptions;
use crate::harness::bots::file::BotSource;
use crate::harness::lab::Lab;
use crate::harness::logs::header::Ruleset;
use crate::harness::referee::Referee;
use crate::harness::tournament::roster::BotRoster;

pub(crate) const DEFAULT_RULER: &str = "expert-fast";
/// What is found under this ruler alone is no fault of the rules.
pub(crate) const SIMPLE_RULER: &str = "greedy";

pub(crate) struct LabRuler {
    /// As `--ruler` gives it.
    pub(crate) reference: String,
    pub(crate) rules: Arc<RealmRules>,
    pub(crate) entrant: Entrant<Realm>,
    /// For a ruler that fights greedily anyway, and so cannot be barred from tactics: the override that gives its
    /// rival those of the default ruler.
    pub(super) better_tactics: Option<String>,
}

/// Two rulers, of which the first is scored.
pub(super) struct RulerPair(BotRoster<Realm>);

fn load(reference: &str, change: Option<&str>, rules: &Arc<RealmRules>) -> Result<Entrant<Realm>> {
    let mut source = BotSource::named(reference, &Place::argument("--ruler".into()));
    source.overrides.extend(change.map(String::from));
    source.load(&LISTING.bot_reader(), rules, &ProcessOptions::default())
}

impl LabRuler {
    pub(crate) fn load(reference: &str, rules: &Arc<RealmRules>) -> Result<Self> {
        let entrant = load(reference, None, rules)?;
        // Only a built-in bot that plans takes such a setting.
        if load(reference, Some("realm.magic=none"), rules).is_err() {
            return Err(Error::Input(format!(
                "--ruler: {} cannot be barred from a choice; name a built-in bot whose realm.kind is greedy or expert",
                entrant.name
            )));
        }
        let mut better_tactics = None;
        if entrant.settings["tactics"]["kind"].as_str().is_some_and(|kind| kind.eq_ignore_ascii_case("greedy")) {
            let default_ruler = load(DEFAULT_RULER, None, rules)?;
            better_tactics = Some(format!("tactics={}", inline(&default_ruler.settings["tactics"])));
        }
        Ok(Self { reference: reference.into(), rules: Arc::clone(rules), entrant, better_tactics })
    }

    /// The lab for its games, which a journal keeps apart from those of other rulers and other rules.
    pub(crate) fn lab(&self, lab: &Lab) -> Lab {
        lab.led_by(&self.reference).under_rules(fingerprint(&Realm::rules_document(&self.rules)))
    }

    pub(super) fn pair(&self, scored: Option<&str>, rival: Option<&str>) -> Result<RulerPair> {
        let mut entrants = Vec::new();
        for (name, change) in [("scored", scored), ("rival", rival)] {
            let mut entrant = load(&self.reference, change, &self.rules)?;
            // Under one name, two that are alike would be a bot entered twice, whose copies get different seeds.
            entrant.name = name.into();
            entrants.push(entrant);
        }
        // Only a log needs the fingerprint.
        BotRoster::new(Ruleset { rules: Arc::clone(&self.rules), fingerprint: 0 }, &entrants).map(RulerPair)
    }
}

impl RulerPair {
    /// The map, and each seat's draw of race and class, come from the seed alone.
    pub(super) fn start_game(&self, scored_seat: Side, seed: u64) -> Referee<Realm> {
        self.0.start_game([scored_seat as usize, scored_seat.other() as usize], seed, None)
    }
}

/// A built-in bot forfeits only through a bug, which must not pass silently for a loss.
pub(super) fn note_forfeit(lab: &Lab, referee: &Referee<Realm>, seed: u64) {
    if let Some(forfeit) = &referee.forfeit {
        lab.note(&format!("{} forfeited the game of seed {seed}: {}", lab.pilot, forfeit.explained()));
    }
}
