//! What has been done to a game. Its copies share the part that they have in common, so copying takes no time.

use std::sync::Arc;

use crate::core::game::Game;
use crate::harness::logs::transcript::Entry;

pub(super) enum Step<G: Game> {
    Played(Entry<G>, Vec<G::Event>),
    /// The game was given the dice of this seed.
    Reseeded(u64),
}

impl<G: Game> Step<G> {
    pub(super) fn played(&self) -> Option<(&Entry<G>, &[G::Event])> {
        if let Self::Played(entry, events) = self { Some((entry, events)) } else { None }
    }
}

#[derive(Clone)]
pub(super) struct History<G: Game> {
    latest: Option<Arc<Link<G>>>,
    length: usize,
}

struct Link<G: Game> {
    step: Step<G>,
    earlier: Option<Arc<Link<G>>>,
}

impl<G: Game> Default for History<G> {
    fn default() -> Self {
        Self { latest: None, length: 0 }
    }
}

impl<G: Game> History<G> {
    pub(super) fn length(&self) -> usize {
        self.length
    }

    #[inline]
    pub(super) fn push(&mut self, step: Step<G>) {
        self.latest = Some(Arc::new(Link { step, earlier: self.latest.take() }));
        self.length += 1;
    }

    pub(super) fn latest_first(&self) -> impl Iterator<Item = &Step<G>> {
        std::iter::successors(self.latest.as_deref(), |link| link.earlier.as_deref()).map(|link| &link.step)
    }

    /// All but the first so many steps, in the order of play.
    pub(super) fn since(&self, skipped: usize) -> impl Iterator<Item = &Step<G>> {
        self.latest_first().take(self.length - skipped).collect::<Vec<_>>().into_iter().rev()
    }
}

/// Left to themselves, the links would drop each other recursively, and a long game would overflow the stack.
impl<G: Game> Drop for History<G> {
    #[inline]
    fn drop(&mut self) {
        while let Some(link) = self.latest.take().and_then(Arc::into_inner) {
            self.latest = link.earlier;
        }
    }
}
