//! The moments that a session can go back to. Any other is computed from the latest one before it.

use crate::{
    budget::Budget,
    error::Result,
    life::{Cell, Rule, State, World},
    quadtree::Tree,
};

const MOST_MOMENTS: usize = 200;

/// A tree can be as large as any state, and is the one form that can be edited at that size.
pub struct Moment {
    pub cells: Tree,
    pub rule: Rule,
    pub world: World,
    pub generation: u64,
}

impl Moment {
    pub fn new(
        cells: &dyn State,
        rule: Rule,
        world: World,
        generation: u64,
        budget: &Budget,
    ) -> Result<Self> {
        Ok(Self { cells: Tree::copy(cells, Cell::ORIGIN, budget)?, rule, world, generation })
    }
}

#[derive(Default)]
pub struct Timeline {
    /// Each with whether it starts a new drawing. The last is the base of the present.
    past: Vec<(Moment, bool)>,
    undone: Vec<(Moment, bool)>,
}

impl Timeline {
    pub fn base(&self) -> Option<&Moment> {
        self.past.last().map(|(moment, _)| moment)
    }

    pub fn can_undo(&self) -> bool {
        self.past.len() > 1
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// The moments of the present drawing, latest first.
    fn drawing(&self) -> impl Iterator<Item = &Moment> {
        let start = self.past.iter().rposition(|&(_, is_new)| is_new).unwrap_or(0);
        self.past[start..].iter().rev().map(|(moment, _)| moment)
    }

    /// The generation of the seed.
    pub fn start(&self) -> u64 {
        self.drawing().last().map_or(0, |moment| moment.generation)
    }

    pub fn push(&mut self, mut moment: Moment, is_new_drawing: bool, budget: &Budget) -> Result<()> {
        moment.cells.collect()?;
        self.undone.clear();
        self.past.push((moment, is_new_drawing));
        // The oldest go first, but never the seed or the last two.
        while self.past.len() > MOST_MOMENTS || self.bytes() > budget.spare_memory() / 2 {
            let start = self.start();
            let seed =
                self.past.len() - 1 - self.drawing().take_while(|moment| moment.generation > start).count();
            let Some(oldest) = (0..self.past.len().saturating_sub(2)).find(|&index| index != seed) else {
                break;
            };
            let (_, was_new) = self.past.remove(oldest);
            self.past[oldest].1 |= was_new;
        }
        Ok(())
    }

    /// Lets the latest moment take the place of the one before, so that both are undone together.
    pub fn join_last_two(&mut self) {
        // The part of a stroke that belongs to the seed must stay there.
        let start = self.start();
        if let [.., _, (before, false), (latest, _)] = &self.past[..]
            && (before.generation > start || latest.generation == start)
        {
            self.past.remove(self.past.len() - 2);
        }
    }

    fn bytes(&self) -> usize {
        self.past.iter().map(|(moment, _)| moment.cells.forest.bytes()).sum()
    }

    pub fn undo(&mut self) {
        if self.can_undo() {
            self.undone.extend(self.past.pop());
        }
    }

    pub fn redo(&mut self) {
        self.past.extend(self.undone.pop());
    }

    /// The moments of the present drawing that came after a generation, but never its seed.
    fn count_after(&self, generation: u64) -> usize {
        let later = self.drawing().take_while(|moment| moment.generation > generation).count();
        later.min(self.drawing().count().saturating_sub(1))
    }

    /// What the base would be after rewinding to a generation.
    pub fn base_at(&self, generation: u64) -> Option<&Moment> {
        self.drawing().nth(self.count_after(generation))
    }

    /// Undoes the edits made after a generation of this drawing.
    pub fn rewind(&mut self, generation: u64) {
        (0..self.count_after(generation)).for_each(|_| self.undo());
    }
}
