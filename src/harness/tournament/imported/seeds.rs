//! Grouping games by their seeds, even after a spreadsheet has rounded those.

use std::collections::{HashMap, HashSet};

use crate::core::input::text::counted;
use crate::stats::crosstable::Played;

/// The digits that a spreadsheet keeps of a number that it writes out in full.
const SPREADSHEET_DIGITS: usize = 15;

#[derive(Default)]
pub(super) struct Seeds {
    /// Each seed's cluster, which is the index of its first game.
    clusters: HashMap<String, u64>,
    /// Each game's number, where the file has one.
    numbers: Vec<Option<u64>>,
    unseeded: u64,
}

impl Seeds {
    /// The cluster of the next game.
    pub(super) fn cluster(&mut self, cell: &str, number: Option<u64>) -> u64 {
        let index = self.numbers.len() as u64;
        self.numbers.push(number);
        let seed = cell.trim_start_matches('\'');
        let seed = seed.strip_suffix(".0").unwrap_or(seed);
        if seed.is_empty() {
            self.unseeded += 1;
            return index;
        }
        self.clusters.get(seed).copied().unwrap_or_else(|| *self.clusters.entry(seed.into()).or_insert(index))
    }

    /// Puts each cluster's games next to each other, and returns what the reader should know.
    pub(super) fn finish(self, games: &mut Vec<Played>) -> Vec<String> {
        let mut notices = Vec::new();
        if self.clusters.is_empty() {
            notices.push("The file has no seeds, so the intervals count its games as independent.".into());
        } else if self.unseeded > 0 {
            notices.push(format!("Counted as independent: {} without a seed.", counted(self.unseeded, "game")));
        } else if self.clusters.len() == 1 {
            notices.push("All games have one seed, so the intervals are only a guess.".into());
        }
        let numbers: Option<Vec<u64>> = self.numbers.iter().copied().collect();
        let numbers = numbers.unwrap_or_else(|| (0..games.len() as u64).collect());
        let mut numbered: Vec<(u64, Played)> = numbers.into_iter().zip(games.iter().copied()).collect();
        numbered.sort_by_key(|&(number, game)| (game.cluster, number));
        notices.extend(self.part_rounded(&mut numbered));
        *games = numbered.into_iter().map(|(_, game)| game).collect();
        notices
    }

    /// The clusters whose seeds have lost digits.
    fn rounded(&self) -> HashSet<u64> {
        let is_long = |seed: &str| seed.len() > SPREADSHEET_DIGITS && seed.bytes().all(|byte| byte.is_ascii_digit());
        // One long seed may end in zeros by chance, but not all of them.
        let mut long = self.clusters.keys().filter(|seed| is_long(seed));
        let are_cut = long.all(|seed| seed[SPREADSHEET_DIGITS..].bytes().all(|digit| digit == b'0'));
        let is_scientific = |seed: &str| {
            seed.contains(['e', 'E']) && seed.contains(['+', '.', ',']) && seed.replace(',', ".").parse::<f64>().is_ok()
        };
        let rounded = self.clusters.iter().filter(|(seed, _)| is_scientific(seed) || are_cut && is_long(seed));
        rounded.map(|(_, &cluster)| cluster).collect()
    }

    /// Parts the seeds that rounding made equal. They show by a seating that occurs twice.
    fn part_rounded(&self, games: &mut [(u64, Played)]) -> Option<String> {
        let (rounded, mut next_cluster) = (self.rounded(), games.len() as u64);
        let (mut parted, mut doubtful) = (0_u64, 0_u64);
        let clusters = games.chunk_by_mut(|a, b| a.1.cluster == b.1.cluster);
        for cluster in clusters.filter(|cluster| rounded.contains(&cluster[0].1.cluster)) {
            let size = games_before_a_repeat(cluster);
            if size == cluster.len() {
                continue;
            }
            let is_one_seed = |part: &[(u64, Played)]| {
                games_before_a_repeat(part) == size && part.windows(2).all(|pair| pair[1].0 - pair[0].0 == 1)
            };
            if size > 1 && cluster.chunks(size).all(is_one_seed) {
                parted += 1;
                for part in cluster.chunks_mut(size) {
                    part.iter_mut().for_each(|(_, game)| game.cluster = next_cluster);
                    next_cluster += 1;
                }
            } else {
                doubtful += 1;
            }
        }
        let outcome = match (parted, doubtful) {
            (0, 0) => "No two seem to have become equal.".into(),
            (_, 0) => "Those that became equal were told apart by the order of the games.".into(),
            _ => format!(
                "{} may stand for several, whose games count as one seed's. That leaves the ratings as they are, \
                 but not the intervals; keep the seed column as text.",
                counted(doubtful, "value")
            ),
        };
        (!rounded.is_empty()).then(|| format!("The seeds look rounded, as by a spreadsheet. {outcome}"))
    }
}

fn games_before_a_repeat(games: &[(u64, Played)]) -> usize {
    let mut seatings = HashSet::new();
    games.iter().take_while(|(_, game)| seatings.insert((game.first, game.second))).count()
}
