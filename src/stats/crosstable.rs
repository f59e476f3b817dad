//! Wins, draws and losses between players.

use std::ops::Add;

/// One game, as ratings see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RatedGame {
    pub(crate) first: u32,
    pub(crate) second: u32,
    /// The first player's score: 0 for a loss, 1 for a draw, 2 for a win.
    pub(crate) half_points: u8,
    /// Games that are not independent, such as those of one seed, have the same cluster.
    pub(crate) cluster: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Record {
    pub(crate) wins: u64,
    pub(crate) draws: u64,
    pub(crate) losses: u64,
}

impl Record {
    pub(crate) fn count(&mut self, half_points: u8) {
        match half_points {
            0 => self.losses += 1,
            1 => self.draws += 1,
            _ => self.wins += 1,
        }
    }

    pub(crate) fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    pub(crate) fn points(self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// From 0 to 1; a half if there are no games.
    pub(crate) fn score(self) -> f64 {
        if self.games() == 0 { 0.5 } else { self.points() / self.games() as f64 }
    }

    fn reversed(self) -> Self {
        Self { wins: self.losses, draws: self.draws, losses: self.wins }
    }
}

impl Add for Record {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { wins: self.wins + other.wins, draws: self.draws + other.draws, losses: self.losses + other.losses }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Crosstable {
    players: usize,
    /// The first player's record, at `first × players + second`.
    by_seats: Vec<Record>,
}

impl Crosstable {
    pub(crate) fn new(players: usize, games: impl Iterator<Item = RatedGame>) -> Self {
        let mut by_seats = vec![Record::default(); players * players];
        for game in games {
            by_seats[game.first as usize * players + game.second as usize].count(game.half_points);
        }
        Self { players, by_seats }
    }

    pub(crate) fn players(&self) -> usize {
        self.players
    }

    /// The first player's record in this seating.
    pub(crate) fn seated(&self, first: usize, second: usize) -> Record {
        self.by_seats[first * self.players + second]
    }

    /// The record of the first seat, whoever sat in it.
    pub(crate) fn first_seat(&self) -> Record {
        self.by_seats.iter().fold(Record::default(), |total, &record| total + record)
    }

    /// A player's record against another, in both seats.
    pub(crate) fn between(&self, player: usize, other: usize) -> Record {
        self.seated(player, other) + self.seated(other, player).reversed()
    }

    pub(crate) fn total(&self, player: usize) -> Record {
        (0..self.players).fold(Record::default(), |total, other| total + self.between(player, other))
    }
}
