//! All that the experts have learned, and the file that holds it.
//!
//! The file is [`MAGIC`], the format number in 4 bytes, each network's weights in 2 bytes each, the army mixes as JSON,
//! and a checksum of all that in 8 bytes. Numbers are little-endian.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use xxhash_rust::xxh3::xxh3_64;

use super::network::{Network, TurnSort};
use crate::core::error::{Error, Result};
use crate::core::input::text::{MEGABYTE, read_limited};
use crate::games::battle::bots::army::mix::{MixedArmy, StoredMix, figures_fingerprint};
use crate::games::battle::engine::Rules;

const MAGIC: &[u8] = b"muster weights\n";
const FORMAT: u32 = 2;
/// It has no network for turns by speed, and no weights for the optional rules.
const FIRST_FORMAT: u32 = 1;
const MOST_FILE_BYTES: u64 = 4 * MEGABYTE;
/// A weight is stored as a whole number of these parts of 1. That bounds it, so no file can make a sum overflow.
const PARTS: f32 = 2048.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct LearnedWeights {
    /// One for each [`TurnSort`].
    networks: [Arc<Network>; TurnSort::ALL.len()],
    /// The armies to buy, for each ruleset that it was trained on.
    pub(crate) mixes: Vec<StoredMix>,
}

impl LearnedWeights {
    pub(crate) fn shipped() -> Arc<Self> {
        static SHIPPED: LazyLock<Arc<LearnedWeights>> = LazyLock::new(|| {
            let bytes = include_bytes!("shipped-weights.bin");
            Arc::new(LearnedWeights::from_bytes(bytes).expect("the shipped weights are sound"))
        });
        Arc::clone(&SHIPPED)
    }

    pub(crate) fn network(&self, turn_sort: TurnSort) -> &Arc<Network> {
        &self.networks[turn_sort as usize]
    }

    /// The network is rounded as the file would, so that it plays the same when it is read back.
    pub(crate) fn set_network(&mut self, turn_sort: TurnSort, mut network: Network) {
        for weight in network.rows_mut().into_iter().flatten() {
            *weight = f32::from(to_parts(*weight)) / PARTS;
        }
        self.networks[turn_sort as usize] = Arc::new(network);
    }

    pub(crate) fn open(path: &Path) -> Result<Self> {
        let bytes = read_limited(path, MOST_FILE_BYTES)?;
        Self::from_bytes(&bytes).map_err(|fault| Error::Input(format!("{} {fault}", path.display())))
    }

    /// Tells these weights from any others.
    pub(crate) fn fingerprint(&self) -> u64 {
        xxh3_64(&self.to_bytes())
    }

    /// The armies that were learned for just these rules.
    pub(crate) fn mix_for(&self, rules: &Rules) -> Option<Vec<MixedArmy>> {
        let fingerprint = figures_fingerprint(rules);
        self.mixes.iter().find(|mix| mix.rules == fingerprint).map(|mix| mix.armies(rules))
    }

    /// It replaces any mix for the same rules.
    pub(crate) fn set_mix(&mut self, mix: StoredMix) {
        self.mixes.retain(|earlier| earlier.rules != mix.rules);
        self.mixes.push(mix);
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [MAGIC, &FORMAT.to_le_bytes()].concat();
        for network in &self.networks {
            let mut network = Network::clone(network);
            bytes.extend(network.rows_mut().into_iter().flatten().flat_map(|weight| to_parts(*weight).to_le_bytes()));
        }
        bytes.extend(serde_json::to_vec(&self.mixes).expect("a mix holds only numbers"));
        bytes.extend(xxh3_64(&bytes).to_le_bytes());
        bytes
    }

    /// The error is the rest of a sentence that starts with the file's name.
    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        let damaged = |how: &str| format!("is damaged: {how}; copy it again, or make new weights with muster train");
        let Some(after_magic) = bytes.strip_prefix(MAGIC) else {
            return Err(damaged("it does not start as a file of weights does"));
        };
        let cut_short = || damaged("it is cut short");
        let (format, after_format) = after_magic.split_first_chunk().ok_or_else(cut_short)?;
        let (contents, checksum) = after_format.split_last_chunk().ok_or_else(cut_short)?;
        let format = u32::from_le_bytes(*format);
        if format > FORMAT {
            return Err(format!(
                "has weights of format {format}, and this muster reads up to {FORMAT}; it is damaged, or needs a newer muster"
            ));
        }
        if format < FIRST_FORMAT || xxh3_64(&bytes[..bytes.len() - checksum.len()]) != u64::from_le_bytes(*checksum) {
            return Err(damaged("its checksum does not match"));
        }
        let mut weights = Self::default();
        let mut rest = contents;
        let has_optional_rules = format > FIRST_FORMAT;
        for (turn_sort, network) in TurnSort::ALL.into_iter().zip(&mut weights.networks) {
            if turn_sort == TurnSort::BySpeed && !has_optional_rules {
                *network = Arc::clone(Self::shipped().network(turn_sort));
                continue;
            }
            let [basic, optional] = Arc::make_mut(network).basic_and_optional_rows();
            for weight in basic.into_iter().chain(optional.into_iter().filter(|_| has_optional_rules)).flatten() {
                let (parts, after) = rest.split_first_chunk().ok_or_else(cut_short)?;
                *weight = f32::from(i16::from_le_bytes(*parts)) / PARTS;
                rest = after;
            }
        }
        weights.mixes = serde_json::from_slice(rest).map_err(|_| damaged("its armies cannot be read"))?;
        Ok(weights)
    }
}

fn to_parts(weight: f32) -> i16 {
    (weight * PARTS).round() as i16
}
