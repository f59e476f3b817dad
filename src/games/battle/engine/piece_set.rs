//! The numbers of a battle's pieces, and sets of them as bits.

use std::ops::{BitAnd, BitOr, Index, IndexMut, Sub};

pub(crate) const MOST_PIECES_A_SIDE: usize = 12;
pub(crate) const MOST_PIECES: usize = 2 * MOST_PIECES_A_SIDE;

/// A piece's place in the lineup. It indexes any list that has an entry for each piece.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PieceId(usize);

impl PieceId {
    pub(super) fn from_index(index: usize) -> Self {
        Self(index)
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0
    }

    /// The `id` of the public types, and the form in which a position stores it.
    #[inline]
    pub(crate) fn number(self) -> u8 {
        self.0 as u8
    }
}

impl From<u8> for PieceId {
    #[inline]
    fn from(number: u8) -> Self {
        Self(number.into())
    }
}

impl<T> Index<PieceId> for [T; MOST_PIECES] {
    type Output = T;

    #[inline]
    fn index(&self, id: PieceId) -> &T {
        &self[id.0]
    }
}

impl<T> IndexMut<PieceId> for [T; MOST_PIECES] {
    #[inline]
    fn index_mut(&mut self, id: PieceId) -> &mut T {
        &mut self[id.0]
    }
}

impl<T> Index<PieceId> for Vec<T> {
    type Output = T;

    #[inline]
    fn index(&self, id: PieceId) -> &T {
        &self[id.0]
    }
}

impl<T> IndexMut<PieceId> for Vec<T> {
    #[inline]
    fn index_mut(&mut self, id: PieceId) -> &mut T {
        &mut self[id.0]
    }
}

/// A set of pieces, which iterates in order of their numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PieceSet(u32);

impl PieceSet {
    pub(crate) const EMPTY: Self = Self(0);

    #[inline]
    pub(crate) fn only(id: PieceId) -> Self {
        Self(1 << id.0)
    }

    /// A bit for each piece, with piece 0 lowest.
    #[inline]
    pub(crate) fn bits(self) -> u32 {
        self.0
    }

    #[inline]
    pub(crate) fn contains(self, id: PieceId) -> bool {
        self.0 >> id.0 & 1 != 0
    }

    #[inline]
    pub(crate) fn insert(&mut self, id: PieceId) {
        self.0 |= 1 << id.0;
    }

    /// Inserts without a branch.
    #[inline]
    pub(crate) fn insert_if(&mut self, id: PieceId, condition: bool) {
        self.0 |= u32::from(condition) << id.0;
    }

    #[inline]
    pub(crate) fn remove(&mut self, id: PieceId) {
        self.0 &= !(1 << id.0);
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl BitAnd for PieceSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for PieceSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl FromIterator<PieceId> for PieceSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = PieceId>>(ids: I) -> Self {
        ids.into_iter().fold(Self::EMPTY, |set, id| set | Self::only(id))
    }
}

impl Sub for PieceSet {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl Iterator for PieceSet {
    type Item = PieceId;

    #[inline]
    fn next(&mut self) -> Option<PieceId> {
        let lowest = (self.0 != 0).then(|| PieceId(self.0.trailing_zeros() as usize));
        self.0 &= self.0.wrapping_sub(1);
        lowest
    }

    #[inline]
    fn count(self) -> usize {
        self.0.count_ones() as usize
    }
}
