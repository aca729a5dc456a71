//! The end of the recursion: four leaves through the kernel, and their center back as a leaf.

use fearless_simd::{dispatch, prelude::*, u32x8, u64x8};

use super::level::Quarters;
use crate::{
    engine::kernel::{Kernel, Square},
    quadtree::{Forest, LEAF_LEVEL, Leaf, prefetch},
};

pub const LEVEL: u32 = LEAF_LEVEL + 1;

pub fn futures(
    forest: &Forest,
    kernel: &mut Kernel,
    squares: &[Quarters],
    generations: usize,
    centers: &mut Vec<Leaf>,
) {
    for rows in squares.as_flattened().iter().map(|&leaf| forest.rows(leaf)) {
        [0, 16, 31].into_iter().for_each(|row| prefetch(&rows[row]));
    }
    centers.resize(squares.len(), Leaf::default());
    dispatch!(kernel.level(), simd => futures_with(simd, forest, kernel, squares, generations, centers));
}

#[inline(always)]
fn futures_with<S: Simd>(
    simd: S,
    forest: &Forest,
    kernel: &mut Kernel,
    squares: &[Quarters],
    generations: usize,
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
        kernel.evolve(&mut square, generations, 16);
        for (i, rows) in center.as_chunks_mut().0.iter_mut().enumerate() {
            let upper = u64x8::from_slice(simd, &square.0[16 * i + 16..][..8]);
            let lower = u64x8::from_slice(simd, &square.0[16 * i + 24..][..8]);
            simd.narrow_u64x8(upper >> 16, lower >> 16).store_array(rows);
        }
    }
}
