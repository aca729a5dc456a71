//! The base case of the recursion: a square of four leaves is simulated directly, and its center becomes a
//! leaf.

use std::sync::Arc;

use fearless_simd::{Level, dispatch, prelude::*, u32x8, u64x8};

use super::{memo::Quarters, memos::TimeSpan};
use crate::{
    budget::Budget,
    engine::{
        kernel::{Kernel, Square},
        stepper::{self, Patch, Stepper},
    },
    error::Result,
    life::Rule,
    quadtree::{Forest, Leaf, LeafLayout, byte_row, set_byte_row},
};

/// The side of a square of four byte leaves, in cells.
const SIDE: usize = 2 * LeafLayout::Bytes.side();

pub enum BaseCase {
    /// A two-state rule runs 64x64 cells for up to 16 generations, in the kernel that the tiles engine also
    /// uses.
    Bits(Box<Kernel>),
    /// Any other rule runs 16x16 cells for up to 4 generations. The patch is this thread's buffer for them.
    Bytes(Arc<dyn Stepper>, Patch),
}

impl BaseCase {
    /// The rule must have a range of 1.
    pub fn new(rule: &Rule, simd: Level, budget: &Budget) -> Result<Self> {
        if let Some(rule) = rule.as_two_state() {
            return Ok(Self::Bits(Box::new(Kernel::new(rule, simd))));
        }
        let stepper = stepper::for_rule(rule, simd);
        Patch::new(SIDE, &*stepper, budget).map(|patch| Self::Bytes(stepper.into(), patch))
    }

    /// Makes a copy with buffers of its own, for another thread.
    pub fn try_clone(&self, budget: &Budget) -> Result<Self> {
        Ok(match self {
            Self::Bits(kernel) => Self::Bits(kernel.clone()),
            Self::Bytes(stepper, _) => Self::Bytes(stepper.clone(), Patch::new(SIDE, &**stepper, budget)?),
        })
    }

    pub fn layout(&self) -> LeafLayout {
        if let Self::Bits(_) = self { LeafLayout::Bits } else { LeafLayout::Bytes }
    }

    /// Tests, for each of `shifts`, whether four generations do nothing to the square but move it by that
    /// shift.
    ///
    /// A margin of four cells is ignored, since it depends on cells outside. A shift may be up to four cells.
    /// Returns one bit for each shift, with the last shift in the lowest bit, and always 0 for byte leaves.
    pub fn motions<const N: usize>(
        &mut self,
        forest: &Forest,
        leaves: Quarters,
        shifts: [[i32; 2]; N],
    ) -> u8 {
        const MARGIN: usize = 4;
        let Self::Bits(kernel) = self else { return 0 };
        let half_row = |y: usize, east: usize| u64::from(forest.rows(leaves[y / 32 * 2 + east])[y % 32]);
        let before: [u64; 64] = std::array::from_fn(|y| half_row(y, 0) | half_row(y, 1) << 32);
        let mut after = Square(before);
        kernel.evolve(&mut after, MARGIN, MARGIN, false);
        let is_shifted_by = |[dx, dy]: [i32; 2]| {
            let shifted = |y: usize| before[y.wrapping_add_signed(-dy as isize)].rotate_left(dx as u32);
            (MARGIN..64 - MARGIN).all(|y| (after.0[y] ^ shifted(y)) << MARGIN >> (2 * MARGIN) == 0)
        };
        shifts.into_iter().fold(0, |bits, shift| bits << 1 | u8::from(is_shifted_by(shift)))
    }

    /// Puts the center of each of `squares` after `span` into `centers`.
    pub fn results(
        &mut self,
        forest: &Forest,
        squares: &[Quarters],
        span: TimeSpan,
        centers: &mut Vec<Leaf>,
    ) {
        squares.as_flattened().iter().for_each(|&leaf| forest.prefetch_rows(leaf));
        centers.resize(squares.len(), Leaf::default());
        match self {
            Self::Bits(kernel) => {
                dispatch!(kernel.level(), simd => run_bit_squares(simd, forest, kernel, squares, span, centers))
            }
            Self::Bytes(stepper, patch) => {
                for (leaves, center) in squares.iter().zip(centers) {
                    run_byte_square(
                        leaves.map(|leaf| forest.rows(leaf)),
                        &**stepper,
                        patch,
                        span.generations as usize,
                        center,
                    );
                }
            }
        }
    }
}

fn run_byte_square(
    leaves: [&Leaf; 4],
    stepper: &dyn Stepper,
    patch: &mut Patch,
    generations: usize,
    center: &mut Leaf,
) {
    for (half_row, cells) in patch.cells[..SIDE * SIDE].as_chunks_mut().0.iter_mut().enumerate() {
        *cells = byte_row(leaves[half_row / SIDE * 2 + half_row % 2], half_row / 2 % 8).to_le_bytes();
    }
    // Only the cells that can affect the center are computed. They are moved to the patch's corner, and each
    // generation leaves its output there, one cell smaller on every side.
    let unused_margin = SIDE / 4 - generations;
    patch.cells.copy_within(unused_margin * (SIDE + 1)..SIDE * SIDE, 0);
    for left in (0..generations).rev() {
        patch.advance(stepper, [SIDE / 2 + 2 * left; 2], false);
    }
    for (y, row) in patch.cells.as_chunks().0.iter().step_by(2).take(SIDE / 2).enumerate() {
        set_byte_row(center, y, u64::from_le_bytes(*row));
    }
}

/// Joins the four leaves of each square into rows of 64 bits, evolves them, and cuts out the central 32x32
/// cells.
#[inline(always)]
fn run_bit_squares<S: Simd>(
    simd: S,
    forest: &Forest,
    kernel: &mut Kernel,
    squares: &[Quarters],
    span: TimeSpan,
    centers: &mut [Leaf],
) {
    let mut square = Square::EMPTY;
    for (leaves, center) in squares.iter().zip(centers) {
        for (i, whole_rows) in square.0.as_chunks_mut().0.iter_mut().enumerate() {
            let (west, east) = (forest.rows(leaves[i / 4 * 2]), forest.rows(leaves[i / 4 * 2 + 1]));
            let rows = i % 4 * 8..i % 4 * 8 + 8;
            let (low, high) =
                u32x8::from_slice(simd, &west[rows.clone()]).interleave(u32x8::from_slice(simd, &east[rows]));
            low.combine(high).bitcast::<u64x8<S>>().store_array(whole_rows);
        }
        kernel.evolve(&mut square, span.generations as usize, 16, span.background);
        for (i, rows) in center.as_chunks_mut().0.iter_mut().enumerate() {
            let upper = u64x8::from_slice(simd, &square.0[16 * i + 16..][..8]);
            let lower = u64x8::from_slice(simd, &square.0[16 * i + 24..][..8]);
            simd.narrow_u64x8(upper >> 16, lower >> 16).store_array(rows);
        }
    }
}
