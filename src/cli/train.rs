//! `muster train`: teaching an expert a ruleset.

use std::path::{Path, PathBuf};

use clap::value_parser;

use super::options::{ThreadsOption, parse_match_games};
use crate::core::error::{Error, Result};
use crate::core::input::file::has_extension;
use crate::core::input::unused::UnusedKey;
use crate::core::output::folder::OutputFolder;
use crate::core::output::{note, print, shell_word};
use crate::core::process::interrupt;
use crate::core::prose::listed;
use crate::games::battle::LISTING;
use crate::games::battle::bots::expert::NODES;
use crate::games::battle::bots::expert::weights::LearnedWeights;
use crate::games::battle::training::checkpoint::{CHECKPOINT, Checkpoint};
use crate::games::battle::training::plan::{self, MOST_RULESETS, TrainingPlan};
use crate::games::battle::training::results::{BOT, FILES, WEIGHTS};
use crate::games::battle::training::trainer::{Trainer, untrained_weights};
use crate::games::battle::ui::training::{progress_line, summary};
use crate::games::shipped::{BOTS, RULESETS};
use crate::harness::seed::read_seed;

/// What `--from` takes for untrained networks.
const NOTHING: &str = "nothing";

/// Teach an expert your rules by self-play, and write it as a bot
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  muster train --rules tactical --games 200 --out pilot\n  muster train --resume --out pilot"
)]
pub(super) struct Args {
    /// A shipped ruleset (classic, tactical, frontier) or a TOML file; give several to learn them all [default: classic]
    #[arg(long, value_name = "RULES")]
    rules: Vec<String>,
    /// The folder for the bot, its weights and the learning curve
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Games of self-play [default: 16000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(plan::GAMES))]
    games: Option<u64>,
    /// The seed that every game's seed comes from [default: 1]
    #[arg(long, value_name = "S", value_parser = read_seed)]
    seed: Option<u64>,
    /// The weights to start from: a bot's, a training's folder or .bin file, or nothing [default: expert]
    #[arg(long, value_name = "BOT")]
    from: Option<String>,
    /// Play this share of the games on invented rules, for weights that carry over [default: 0]
    #[arg(long, value_name = "PERCENT", value_parser = value_parser!(u64).range(plan::INVENTED_PERCENT))]
    invented: Option<u64>,
    /// Games to find the armies that it buys, for each ruleset [default: half of --games, from 400 to 8000; 8000 with --games 0]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(plan::ARMY_GAMES))]
    army_games: Option<u64>,
    /// The nodes of the bot that those armies are to suit [default: 180, as expert-fast has]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(i64::from(*NODES.start())..=i64::from(*NODES.end())))]
    army_nodes: Option<u32>,
    /// Games of the closing match, for each ruleset [default: a quarter of --games, from 40 to 1000]
    #[arg(long, value_name = "N", value_parser = parse_match_games)]
    match_games: Option<u64>,
    #[command(flatten)]
    threads: ThreadsOption,
    /// Go on with the training in --out, or start it if there is none
    #[arg(long)]
    resume: bool,
    /// Replace an earlier training in --out
    #[arg(long, conflicts_with = "resume")]
    force: bool,
}

impl Args {
    pub(super) fn run(self, overrides: &[String]) -> Result<()> {
        let stored = self.out.join(CHECKPOINT);
        let is_resumed = self.resume && stored.exists();
        if stored.exists() && !self.resume && !self.force {
            let out = self.out.display();
            return Err(Error::Input(format!(
                "{out} holds a training; go on with --resume, or replace it with --force"
            )));
        }
        if self.resume && !is_resumed && self.out.join(WEIGHTS).exists() {
            let stored = stored.display();
            return Err(Error::Input(format!(
                "cannot resume without {stored}; start again with --force, or build on it with --from"
            )));
        }
        // Faults in the arguments come first, so that they leave no folder behind.
        let fresh = if is_resumed { None } else { Some(self.fresh_checkpoint(overrides)?) };
        let folder = OutputFolder::claim(&self.out, &FILES)?.replacing_if(self.force || is_resumed)?;
        let checkpoint = fresh.map_or_else(|| self.resumed(Checkpoint::open(&stored)?, overrides), Ok)?;
        let mut trainer = Trainer::new(checkpoint, self.threads.count())?;
        // Its owner may have renamed the bot, or given it more nodes.
        if !is_resumed || !folder.file(BOT).exists() {
            trainer.draft_bot(&folder)?;
        }
        trainer.draft(&folder)?;
        if is_resumed { folder.publish_further_part() } else { folder.publish() }?;

        let out = shell_word(&self.out);
        interrupt::set_exit_message(format!("Stopped. Go on with: muster train --resume --out {out}"));
        let lab = trainer.lab().clone();
        lab.with_progress(|| {
            while let Some(phase) = trainer.run_next_phase()? {
                trainer.draft(&folder)?;
                folder.publish_further_part()?;
                if let Some(line) = progress_line(&trainer, phase) {
                    lab.note(&line);
                }
            }
            Ok(())
        })?;
        print(&summary(&trainer))?;
        note(&format!("The bot is {}; name it wherever a bot or a --pilot goes", folder.file(BOT).display()));
        Ok(())
    }

    fn fresh_checkpoint(&self, overrides: &[String]) -> Result<Checkpoint> {
        let games = self.games.unwrap_or(TrainingPlan::DEFAULT_GAMES);
        let plan = self.applied_to(TrainingPlan::new(self.rulesets(overrides)?, games));
        let no_effect = |flag, cause| Err(Error::Input(format!("{flag} has no effect with {cause} 0")));
        if self.army_nodes.is_some() && plan.army_games == 0 {
            return no_effect("--army-nodes", "--army-games");
        }
        if plan.match_games > 0 && games == 0 {
            return no_effect("--match-games", "--games");
        }
        if plan.invented_percent > 0 && games == 0 {
            return no_effect("--invented", "--games");
        }
        let first_weights = first_weights(self.from.as_deref().unwrap_or("expert"), plan.seed)?;
        Ok(Checkpoint::new(plan, first_weights))
    }

    /// Refuses arguments that differ from those that the training began with.
    fn resumed(&self, checkpoint: Checkpoint, overrides: &[String]) -> Result<Checkpoint> {
        if self.rules.is_empty() && !overrides.is_empty() {
            return Err(Error::Input(
                "a resumed training has its rules already; drop --set, or give its --rules too".into(),
            ));
        }
        let was = &checkpoint.plan;
        let is = self.applied_to(was.clone());
        let mut changes = Vec::new();
        let mut compare = |flag: &str, was: u64, is: u64| {
            if was != is {
                changes.push(format!("{flag} was {was}, and is {is}"));
            }
        };
        compare("--games", was.games, is.games);
        compare("--seed", was.seed, is.seed);
        compare("--invented", was.invented_percent, is.invented_percent);
        compare("--army-games", was.army_games, is.army_games);
        compare("--army-nodes", was.army_nodes.into(), is.army_nodes.into());
        compare("--match-games", was.match_games, is.match_games);
        if !self.rules.is_empty() && self.rulesets(overrides)? != was.rulesets {
            changes.push("its rules were others".into());
        }
        if let Some(from) = &self.from
            && first_weights(from, was.seed)? != checkpoint.first_weights
        {
            changes.push("it started from other weights".into());
        }
        if changes.is_empty() {
            return Ok(checkpoint);
        }
        Err(Error::Input(format!(
            "cannot resume the training in {}, since {}; to build on it, give another --out and --from {}",
            self.out.display(),
            listed(changes, "and"),
            shell_word(&self.out.join(BOT))
        )))
    }

    /// `plan`, with the numbers that are given.
    fn applied_to(&self, plan: TrainingPlan) -> TrainingPlan {
        TrainingPlan {
            games: self.games.unwrap_or(plan.games),
            seed: self.seed.unwrap_or(plan.seed),
            invented_percent: self.invented.unwrap_or(plan.invented_percent),
            army_games: self.army_games.unwrap_or(plan.army_games),
            army_nodes: self.army_nodes.unwrap_or(plan.army_nodes),
            match_games: self.match_games.unwrap_or(plan.match_games),
            from_nothing: self.from.as_deref().map_or(plan.from_nothing, is_nothing),
            rulesets: plan.rulesets,
        }
    }

    fn rulesets(&self, overrides: &[String]) -> Result<Vec<String>> {
        if self.rules.len() > MOST_RULESETS {
            return Err(Error::Input(format!("give --rules at most {MOST_RULESETS} times")));
        }
        let unused = UnusedKey::all(&["progress"], "training plays single battles");
        let whole =
            |reference: &str| Ok(LISTING.check_rules_for_job(RULESETS.load(reference)?, overrides, &unused)?.to_toml());
        match &self.rules[..] {
            [] => Ok(vec![whole(LISTING.default_rules)?]),
            given => given.iter().map(|reference| whole(reference)).collect(),
        }
    }
}

fn first_weights(from: &str, seed: u64) -> Result<LearnedWeights> {
    let path = Path::new(from);
    if is_nothing(from) {
        Ok(untrained_weights(seed))
    } else if has_extension(path, "bin") {
        LearnedWeights::open(path)
    } else if path.is_dir() && !BOTS.has(from) {
        LearnedWeights::open(&path.join(WEIGHTS))
    } else {
        LearnedWeights::of_bot(from)
    }
}

fn is_nothing(from: &str) -> bool {
    from.eq_ignore_ascii_case(NOTHING)
}
