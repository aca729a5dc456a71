//! What a stepper works on.

use crate::{
    budget::{Budget, Reservation},
    error::Result,
};

/// Vectors may read and write this far past the last row and one more.
const SLACK: usize = 128;

pub trait Stepper: Send + Sync {
    /// Fills the patch's `next`. Cells are those that differ from the background, before and after.
    fn step(&self, patch: &mut Patch, background: bool);

    /// About the picoseconds for one cell.
    fn cost(&self) -> usize;

    /// How many `words` it needs for some rows.
    fn words_needed(&self, _stride: usize, _rows: usize) -> usize {
        0
    }
}

/// A rectangle of `width` by `height` cells, and a margin of the rule's range around it.
pub struct Patch {
    pub width: usize,
    pub height: usize,
    /// The distance between rows, in both buffers.
    pub stride: usize,
    /// From the corner of the margin on.
    pub cells: Vec<u8>,
    /// From the corner of the rectangle on. What lies beside it is unspecified.
    pub next: Vec<u8>,
    /// The stepper's own. They start as zeros.
    pub words: Vec<u32>,
    _memory: Reservation,
}

impl Patch {
    /// It has room for a square of this side, margins included.
    pub fn new(side: usize, stepper: &dyn Stepper, budget: &Budget) -> Result<Self> {
        let (bytes, words) = ((side + 1) * side + SLACK, stepper.words_needed(side, side));
        let _memory = budget.reserve(2 * bytes + words * size_of::<u32>())?;
        let (cells, next, words) = (vec![0; bytes], vec![0; bytes], vec![0; words]);
        Ok(Self { width: 0, height: 0, stride: side, cells, next, words, _memory })
    }

    /// Afterwards `cells` starts with the next generation of the rectangle, whose margin it held.
    #[inline]
    pub fn advance(&mut self, stepper: &dyn Stepper, [width, height]: [usize; 2], background: bool) {
        (self.width, self.height) = (width, height);
        stepper.step(self, background);
        std::mem::swap(&mut self.cells, &mut self.next);
    }
}
