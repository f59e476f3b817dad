//! A game of either kind that is stepped by text, is cheap to copy, and remembers how it came about.

mod advice;
mod history;
mod saved;

use std::sync::Arc;

use self::advice::{Advisers, LoadedBots};
use self::history::{History, Step};
use crate::core::error::{Error, Result};
use crate::core::game::{Dice, Game, Side, collect_into, derive_seed};
use crate::games::battle::bots::army::ArmyPlan;
use crate::games::battle::engine::{Battle, Career, Command, Improvement, Phase, Player};
use crate::games::battle::environment::episode::Episode;
use crate::games::realm::engine::Realm;
use crate::games::{Listing, battle, realm};
use crate::harness::logs::header::{Header, LogFormat, Ruleset};
use crate::harness::logs::log::Log;
use crate::harness::logs::replay::{Verdict, standalone};
use crate::harness::logs::transcript::Entry;
use crate::harness::play::Playable;
use crate::harness::play::seated_player::guest;

/// What a [`Model`] needs of a game, beyond what the prompt does.
pub(super) trait Modelled: Playable {
    const LISTING: &'static Listing<Self>;
    /// Whether a built-in bot's command depends on its earlier ones, and not on its view alone.
    const BOTS_KEEP_PLANS: bool;

    fn replace_dice(&mut self, seed: u64);

    fn phase_name(&self) -> &'static str;

    /// The game of a JSON state, with dice of this seed.
    fn from_state(rules: &Arc<Self::Rules>, json: &str, seed: u64) -> Result<Self>;
}

impl Modelled for Battle {
    const LISTING: &'static Listing<Self> = &battle::LISTING;
    const BOTS_KEEP_PLANS: bool = false;

    fn replace_dice(&mut self, seed: u64) {
        self.reseed(seed);
    }

    fn phase_name(&self) -> &'static str {
        self.phase().name()
    }

    fn from_state(rules: &Arc<Self::Rules>, json: &str, seed: u64) -> Result<Self> {
        let career = Career::new(rules);
        let plan = ArmyPlan::random(rules, career.gold, &mut Dice::new(derive_seed(seed, "stand-in", 0)));
        let purse = career.gold - plan.cost(rules);
        let stand_in = Player { career, purse, race: Some(plan.race), army: plan.army, hero: plan.hero };
        Self::from_json(Arc::clone(rules), json, seed, &stand_in)
            .map_err(|fault| Error::Input(format!("the state is not one of a battle by these rules: {fault}")))
    }
}

impl Modelled for Realm {
    const LISTING: &'static Listing<Self> = &realm::LISTING;
    const BOTS_KEEP_PLANS: bool = true;

    fn replace_dice(&mut self, seed: u64) {
        self.reseed(seed);
    }

    fn phase_name(&self) -> &'static str {
        self.world.phase.name()
    }

    fn from_state(_: &Arc<Self::Rules>, _: &str, _: u64) -> Result<Self> {
        Err(Error::Input("a realm cannot be made from its state, which leaves out what the map hides".into()))
    }
}

/// A ruleset, with the shipped bots that have been loaded for it.
pub(super) struct LoadedRules<G: Modelled> {
    pub(super) ruleset: Ruleset<G>,
    shipped_bots: LoadedBots<G>,
}

impl<G: Modelled> LoadedRules<G> {
    pub(super) fn new(ruleset: Ruleset<G>) -> Arc<Self> {
        Arc::new(Self { ruleset, shipped_bots: LoadedBots::default() })
    }
}

/// What a game and all its copies began as.
struct Origin<G: Modelled> {
    rules: Arc<LoadedRules<G>>,
    start: Start<G>,
    /// They are kept no longer than this, so that a new game sees a changed file.
    users_bots: LoadedBots<G>,
}

enum Start<G: Modelled> {
    Header(Header<G>),
    State { json: String, seed: u64 },
}

pub(super) struct Model<G: Modelled> {
    pub(super) game: G,
    /// That of the dice as they are now.
    pub(super) seed: u64,
    origin: Arc<Origin<G>>,
    history: History<G>,
    advisers: Advisers<G>,
}

impl<G: Modelled> Clone for Model<G> {
    #[inline]
    fn clone(&self) -> Self {
        Self {
            game: self.game.clone(),
            seed: self.seed,
            origin: Arc::clone(&self.origin),
            history: self.history.clone(),
            advisers: Advisers::default(),
        }
    }
}

impl<G: Modelled> Model<G> {
    /// The game that `play --json` starts.
    pub(super) fn new(rules: Arc<LoadedRules<G>>, seed: u64) -> Result<Self> {
        let careers = Side::BOTH.map(|_| G::new_career(&rules.ruleset.rules));
        Self::between_guests(rules, seed, careers)
    }

    fn between_guests(rules: Arc<LoadedRules<G>>, seed: u64, [first, second]: [G::Career; 2]) -> Result<Self> {
        let players = [guest::<G>(Side::One, None, first)?.player, guest::<G>(Side::Two, None, second)?.player];
        let header = Header::new(seed, players, rules.ruleset.clone());
        Self::starting(rules, Start::Header(header))
    }

    pub(super) fn from_state(rules: Arc<LoadedRules<G>>, json: String, seed: u64) -> Result<Self> {
        Self::starting(rules, Start::State { json, seed })
    }

    /// After its first so many `commands`, or all. The log may be unfinished, but not changed.
    pub(super) fn from_log(log: Log<G>, commands: Option<usize>) -> Result<Self> {
        let mut replay = log.replay();
        if !matches!(replay.verdict, Verdict::CutOff(_)) {
            replay.verdict.require_verified()?;
        }
        let length = replay.entries.len();
        if let Some(wanted) = commands.filter(|&wanted| wanted > length) {
            return Err(Error::Input(format!("the log has {length} commands, not {wanted}")));
        }
        replay.entries.truncate(commands.unwrap_or(length));
        let mut model = Self::starting(LoadedRules::new(log.header.ruleset.clone()), Start::Header(log.header))?;
        replay.entries.into_iter().try_for_each(|entry| model.play_entry(entry))?;
        Ok(model)
    }

    fn starting(rules: Arc<LoadedRules<G>>, start: Start<G>) -> Result<Self> {
        let origin = Arc::new(Origin { rules, start, users_bots: LoadedBots::default() });
        let seed = match &origin.start {
            Start::Header(header) => header.seed,
            Start::State { seed, .. } => *seed,
        };
        Ok(Self {
            game: origin.first_game()?,
            seed,
            origin,
            history: History::default(),
            advisers: Advisers::default(),
        })
    }

    pub(super) fn rules(&self) -> &Arc<LoadedRules<G>> {
        &self.origin.rules
    }

    /// A refusal changes nothing.
    #[inline]
    pub(super) fn apply(&mut self, command: G::Command) -> Result<(), G::Refusal> {
        let mut events = Vec::new();
        let mut automatic = Vec::new();
        if G::GIVES_AUTOMATIC_COMMANDS && self.origin.has_log_without_automatic_commands() {
            self.game.apply_recorded(command, &[], &mut collect_into(&mut events))?;
        } else {
            self.game.apply(command, &mut collect_into(&mut events))?;
            automatic.extend_from_slice(self.game.automatic_commands());
        }
        self.history.push(Step::Played(Entry::Command(command, automatic), events));
        Ok(())
    }

    /// Plays an entry just as it was recorded.
    fn play_entry(&mut self, entry: Entry<G>) -> Result<()> {
        let mut events = Vec::new();
        let played = entry.apply(&mut self.game, &mut collect_into(&mut events));
        played.map_err(|refusal| Error::Check(refusal.to_string()))?;
        self.history.push(Step::Played(entry, events));
        Ok(())
    }

    pub(super) fn reseed(&mut self, seed: u64) {
        self.game.replace_dice(seed);
        self.seed = seed;
        self.history.push(Step::Reseeded(seed));
    }

    /// Those of the last command.
    pub(super) fn events(&self) -> &[G::Event] {
        let mut played = self.history.latest_first().filter_map(Step::played);
        played.next().map_or(&[], |(_, events)| events)
    }

    pub(super) fn commands(&self) -> Vec<String> {
        let played = self.history.since(0).filter_map(Step::played);
        played.map(|(entry, _)| entry.spelled(self.game.rules())).collect()
    }

    pub(super) fn log(&self) -> Result<String> {
        let entries: Option<Vec<_>> = self.history.since(0).map(|step| Some(step.played()?.0.clone())).collect();
        let (Start::Header(header), Some(entries)) = (&self.origin.start, entries) else {
            return Err(Error::Input("a game that was made from a state or given new dice has no log".into()));
        };
        Ok(String::from_utf8_lossy(&standalone(header, &entries)?).into_owned())
    }

    pub(super) fn names(&self) -> [&str; 2] {
        match &self.origin.start {
            Start::Header(header) => header.names(),
            Start::State { .. } => ["Player 1", "Player 2"],
        }
    }
}

impl Model<Battle> {
    /// An environment's battle as far as it has come, with its set-up. Once it is decided, the points are spent too.
    pub(super) fn of_episode(rules: Arc<LoadedRules<Battle>>, episode: &Episode) -> Result<Self> {
        let careers = episode.plans.each_ref().map(|plan| plan.career(&rules.ruleset.rules));
        let mut model = Self::between_guests(rules, episode.seed, careers)?;
        let entry = |command| Entry::Command(command, Vec::new());
        // Each command buys a stack or ends a step of the set-up.
        while let Some(side) = model.game.to_move().filter(|_| model.game.phase() < Phase::Battle) {
            model.play_entry(entry(episode.plans[side].next_command(model.game.view(side))))?;
        }
        episode.orders.iter().try_for_each(|&order| model.play_entry(entry(order)))?;
        if let Some(cause) = &episode.forfeit {
            model.play_entry(Entry::Forfeit(format!("illegal command: {cause}")))?;
        }
        while model.game.phase() == Phase::LevelUp {
            model.play_entry(entry(Command::Improve(Improvement::Crit)))?;
        }
        Ok(model)
    }
}

impl<G: Modelled> Origin<G> {
    fn first_game(&self) -> Result<G> {
        match &self.start {
            Start::Header(header) => Ok(header.start()),
            Start::State { json, seed } => G::from_state(&self.rules.ruleset.rules, json, *seed),
        }
    }

    /// Such a game must go on with the automatic commands that a replay chooses.
    fn has_log_without_automatic_commands(&self) -> bool {
        matches!(&self.start, Start::Header(header) if header.format < LogFormat::WithAutomaticCommands)
    }
}
