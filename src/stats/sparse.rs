//! Symmetric, positive definite systems of equations in which most unknowns are linked to few others.
//!
//! The matrix is factored as L × D × Lᵀ. Sums are taken in a fixed order and without fused multiplication, so every
//! machine gets the same bits.

use std::borrow::Cow;
use std::collections::BTreeSet;

/// So many right-hand sides, or rows of the factor, are worked on at once, which keeps the processor busy.
pub(super) const LANES: usize = 16;
/// One figure for each of [`LANES`] vectors.
pub(super) type Lanes = [f64; LANES];

/// An entry off the diagonal. It stands for its mirror image too.
#[derive(Clone, Copy)]
pub(super) struct MatrixEntry {
    pub(super) unknowns: [usize; 2],
    pub(super) value: f64,
}

pub(super) struct SymmetricMatrix {
    pub(super) diagonal: Vec<f64>,
    pub(super) entries: Vec<MatrixEntry>,
}

impl SymmetricMatrix {
    /// `None` if it is not positive definite.
    pub(super) fn factor(&self) -> Option<Factors<'static>> {
        let pattern = Pattern::new(self.diagonal.len(), self.entries.iter().map(|entry| entry.unknowns), usize::MAX)?;
        pattern.factor(&self.diagonal, self.entries.iter().map(|entry| entry.value)).map(Factors::into_owned)
    }

    /// For each vector x, xᵀ × this × x. The vectors are given with a row for each unknown.
    pub(super) fn quadratic_forms(&self, vectors: &[Lanes]) -> Lanes {
        let mut sums = [0.0; LANES];
        let mut add = |factor: f64, first: &Lanes, second: &Lanes| {
            for lane in 0..LANES {
                sums[lane] += factor * first[lane] * second[lane];
            }
        };
        for (&value, row) in self.diagonal.iter().zip(vectors) {
            add(value, row, row);
        }
        for &MatrixEntry { unknowns: [one, other], value } in &self.entries {
            add(2.0 * value, &vectors[one], &vectors[other]);
        }
        sums
    }
}

/// An order of elimination, and the entries of L that it leaves other than 0.
#[derive(Clone)]
pub(super) struct Pattern {
    /// Each unknown's place in that order.
    places: Vec<usize>,
    /// For each place, the earlier ones that its row of L has an entry for, in order.
    columns: Vec<Vec<u32>>,
    /// Where each link's entry goes, in the order in which the links were given.
    slots: Vec<Slot>,
}

#[derive(Clone)]
struct Slot {
    row: u32,
    /// Among that row's `columns`.
    index: u32,
}

/// The unknowns that one is linked to, as bits.
#[derive(Clone, Default)]
struct Neighbours {
    words: Vec<u64>,
    count: usize,
}

impl Neighbours {
    fn set(&mut self, unknown: usize, is_linked: bool) {
        let word = &mut self.words[unknown / 64];
        let bit = 1 << (unknown % 64);
        if (*word & bit != 0) != is_linked {
            *word ^= bit;
            self.count = if is_linked { self.count + 1 } else { self.count - 1 };
        }
    }

    fn add_all(&mut self, others: &Self) {
        for (word, other) in self.words.iter_mut().zip(&others.words) {
            let new_bits = other & !*word;
            if new_bits != 0 {
                *word |= new_bits;
                self.count += new_bits.count_ones() as usize;
            }
        }
    }

    fn iter(&self) -> impl Iterator<Item = usize> {
        let used_words = self.words.iter().enumerate().filter(|&(_, &word)| word != 0);
        used_words
            .flat_map(|(index, word)| (0..64).filter(move |bit| word >> bit & 1 == 1).map(move |bit| 64 * index + bit))
    }
}

/// The entries below the diagonal of a full matrix.
pub(super) const fn triangle(size: usize) -> usize {
    size * size.saturating_sub(1) / 2
}

impl Pattern {
    /// Always eliminates the unknown with the fewest links. `None` if L would have over `most_entries`.
    pub(super) fn new(
        size: usize,
        links: impl Iterator<Item = [usize; 2]> + Clone,
        most_entries: usize,
    ) -> Option<Self> {
        let mut neighbours = vec![Neighbours { words: vec![0; size.div_ceil(64)], count: 0 }; size];
        for [one, other] in links.clone() {
            neighbours[one].set(other, true);
            neighbours[other].set(one, true);
        }
        let mut by_links: BTreeSet<(usize, usize)> = neighbours.iter().map(|set| set.count).zip(0..).collect();
        let mut order = Vec::new();
        let mut columns_by_unknown = vec![Vec::new(); size];
        let mut entries = 0;
        // Once each unknown is linked to half of the rest, the order saves next to nothing.
        while let Some(&(count, unknown)) = by_links.first().filter(|(count, _)| 2 * count < by_links.len()) {
            by_links.pop_first();
            entries += count;
            if entries + triangle(count) > most_entries {
                return None;
            }
            // Eliminating an unknown links its neighbours to each other.
            let linked = std::mem::take(&mut neighbours[unknown]);
            for neighbour in linked.iter() {
                let own = &mut neighbours[neighbour];
                by_links.remove(&(own.count, neighbour));
                own.add_all(&linked);
                own.set(neighbour, false);
                own.set(unknown, false);
                by_links.insert((own.count, neighbour));
                columns_by_unknown[neighbour].push(order.len() as u32);
            }
            order.push(unknown);
        }
        if entries + triangle(by_links.len()) > most_entries {
            return None;
        }
        let first_full_column = order.len() as u32;
        for (_, unknown) in by_links {
            columns_by_unknown[unknown].extend(first_full_column..order.len() as u32);
            order.push(unknown);
        }
        let mut places = vec![0; size];
        for (place, &unknown) in order.iter().enumerate() {
            places[unknown] = place;
        }
        let columns: Vec<_> = order.iter().map(|&unknown| std::mem::take(&mut columns_by_unknown[unknown])).collect();
        let slot = |link: [usize; 2]| {
            let [one, other] = link.map(|unknown| places[unknown] as u32);
            let row = one.max(other);
            Slot { row, index: columns[row as usize].partition_point(|&column| column < one.min(other)) as u32 }
        };
        let slots = links.map(slot).collect();
        Some(Self { places, columns, slots })
    }

    /// Factors a matrix that has one of `values` for each link, in their order. `None` if it is not positive definite.
    pub(super) fn factor(&self, diagonal: &[f64], values: impl Iterator<Item = f64>) -> Option<Factors<'_>> {
        let size = self.places.len();
        let mut factors = Factors {
            pattern: Cow::Borrowed(self),
            rows: self.columns.iter().map(|columns| vec![0.0; columns.len()]).collect(),
            pivots: vec![0.0; size],
        };
        for (&place, &value) in self.places.iter().zip(diagonal) {
            factors.pivots[place] = value;
        }
        for (slot, value) in self.slots.iter().zip(values) {
            factors.rows[slot.row as usize][slot.index as usize] += value;
        }
        let mut work = vec![[0.0; LANES]; size];
        for start in (0..size).step_by(LANES) {
            factors.eliminate_block(start, &mut work)?;
        }
        Some(factors)
    }
}

pub(super) struct Factors<'a> {
    pattern: Cow<'a, Pattern>,
    /// The rows of L, by place, with a value for each of the pattern's columns.
    rows: Vec<Vec<f64>>,
    /// D, by place.
    pivots: Vec<f64>,
}

impl Factors<'_> {
    pub(super) fn into_owned(self) -> Factors<'static> {
        Factors { pattern: Cow::Owned(self.pattern.into_owned()), rows: self.rows, pivots: self.pivots }
    }

    /// Turns [`LANES`] rows of the matrix into those of L, each in a lane of `work`, which starts and ends as zeros.
    fn eliminate_block(&mut self, start: usize, work: &mut [Lanes]) -> Option<()> {
        let columns = &self.pattern.columns;
        let end = columns.len().min(start + LANES);
        let mut is_used = vec![false; end];
        for (lane, row) in (start..end).enumerate() {
            for (&column, &value) in columns[row].iter().zip(&self.rows[row]) {
                work[column as usize][lane] = value;
                is_used[column as usize] = true;
            }
            work[row][lane] = self.pivots[row];
            is_used[row] = true;
        }
        let used = (0..end).filter(|&row| is_used[row]);
        for row in used.clone() {
            let Some(lane) = row.checked_sub(start) else {
                self.substitute(row, work);
                continue;
            };
            for (&column, value) in columns[row].iter().zip(&mut self.rows[row]) {
                *value = work[column as usize][lane] / self.pivots[column as usize];
            }
            self.substitute(row, work);
            self.pivots[row] = Some(work[row][lane]).filter(|&pivot| pivot > 0.0)?;
        }
        for row in used {
            work[row] = [0.0; LANES];
        }
        Some(())
    }

    /// One row of a forward substitution.
    fn substitute<const N: usize>(&self, row: usize, vectors: &mut [[f64; N]]) {
        let mut rest = vectors[row];
        for (&column, &value) in self.pattern.columns[row].iter().zip(&self.rows[row]) {
            add_multiple(&mut rest, -value, &vectors[column as usize]);
        }
        vectors[row] = rest;
    }

    /// Solves for `N` right-hand sides, given with a row for each unknown.
    pub(super) fn solve_many<const N: usize>(&self, right_sides: &[[f64; N]]) -> Vec<[f64; N]> {
        let places = &self.pattern.places;
        let mut vectors = vec![[0.0; N]; places.len()];
        for (&place, &values) in places.iter().zip(right_sides) {
            vectors[place] = values;
        }
        for row in 0..places.len() {
            self.substitute(row, &mut vectors);
        }
        for (values, pivot) in vectors.iter_mut().zip(&self.pivots) {
            *values = values.map(|value| value / pivot);
        }
        for row in (0..places.len()).rev() {
            let solved = vectors[row];
            for (&column, &value) in self.pattern.columns[row].iter().zip(&self.rows[row]) {
                add_multiple(&mut vectors[column as usize], -value, &solved);
            }
        }
        places.iter().map(|&place| vectors[place]).collect()
    }

    pub(super) fn solve(&self, right_side: &[f64]) -> Vec<f64> {
        self.solve_many::<1>(right_side.as_chunks().0).into_flattened()
    }
}

#[inline]
pub(super) fn add_multiple<const N: usize>(sums: &mut [f64; N], factor: f64, values: &[f64; N]) {
    for lane in 0..N {
        sums[lane] += factor * values[lane];
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::game::Dice;

    #[test]
    fn a_solution_satisfies_its_equations_however_many_links_there_are() {
        let mut dice = Dice::new(1);
        for (size, links) in [(1, 0), (17, 5), (150, 149), (150, 400), (70, 5000)] {
            let mut entry = || {
                let unknowns = [dice.roll(size as u32) as usize, dice.roll(size as u32) as usize];
                MatrixEntry { unknowns, value: f64::from(dice.roll(9)) - 4.0 }
            };
            let entries: Vec<MatrixEntry> =
                (0..links).map(|_| entry()).filter(|entry| entry.unknowns[0] != entry.unknowns[1]).collect();
            let truth: Vec<f64> = (0..size).map(|unknown| (unknown % 7) as f64 - 2.5).collect();
            let mut diagonal = vec![1.0; size];
            let mut right_side = truth.clone();
            for &MatrixEntry { unknowns: [a, b], value } in &entries {
                for [row, column] in [[a, b], [b, a]] {
                    diagonal[row] += value.abs();
                    right_side[row] += value.abs() * truth[row] + value * truth[column];
                }
            }
            let pattern = Pattern::new(size, entries.iter().map(|entry| entry.unknowns), triangle(size)).unwrap();
            let found = pattern.factor(&diagonal, entries.iter().map(|entry| entry.value)).unwrap().solve(&right_side);
            assert!(found.iter().zip(&truth).all(|(found, truth)| (found - truth).abs() < 1e-9), "{found:?}");
        }
    }

    #[test]
    fn a_chain_and_a_star_need_about_one_entry_for_each_link() {
        assert!(Pattern::new(1000, (1..1000).map(|next| [next - 1, next]), 1000).is_some());
        assert!(Pattern::new(1000, (1..1000).map(|leaf| [0, leaf]), 1000).is_some());
        assert!(Pattern::new(1000, (1..1000).map(|leaf| [0, leaf]), 998).is_none());
    }
}
