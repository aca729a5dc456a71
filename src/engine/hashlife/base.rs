//! The end of the recursion: four leaves through the kernel, and their center back as a leaf.

use fearless_simd::{dispatch, prelude::*, u32x8, u64x8};

use super::memo::Key;
use crate::{
    engine::Kernel,
    life::{Forest, LEAF_LEVEL, Leaf, prefetch},
};

pub const LEVEL: u32 = LEAF_LEVEL + 1;

pub fn futures(
    forest: &Forest,
    kernel: &mut Kernel,
    squares: &[Key],
    generations: u32,
    centers: &mut Vec<Leaf>,
) {
    for rows in squares.iter().flat_map(Key::quarters).map(|leaf| forest.rows(leaf)) {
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
    squares: &[Key],
    generations: u32,
    centers: &mut [Leaf],
) {
    for (key, center) in squares.iter().zip(centers) {
        let (leaves, mut square) = (key.quarters(), [u64x8::splat(simd, 0); 8]);
        for (i, vector) in square.iter_mut().enumerate() {
            let (west, east) = (forest.rows(leaves[i / 4 * 2]), forest.rows(leaves[i / 4 * 2 + 1]));
            let rows = i % 4 * 8..i % 4 * 8 + 8;
            let (low, high) =
                u32x8::from_slice(simd, &west[rows.clone()]).interleave(u32x8::from_slice(simd, &east[rows]));
            *vector = low.combine(high).bitcast();
        }
        let square = kernel.evolve(square, generations);
        for (i, rows) in center.as_chunks_mut().0.iter_mut().enumerate() {
            simd.narrow_u64x8(square[2 * i + 2] >> 16, square[2 * i + 3] >> 16).store_array(rows);
        }
    }
}
