//! The end of the recursion: four leaves through the kernel, and their center back as a leaf.

use fearless_simd::{dispatch, prelude::*, u32x8, u64x8};

use crate::{
    engine::Kernel,
    life::{Forest, Id, LEAF_LEVEL, Result},
};

pub const LEVEL: u32 = LEAF_LEVEL + 1;

pub fn future(forest: &mut Forest, kernel: &mut Kernel, leaves: [Id; 4], generations: u32) -> Result<Id> {
    dispatch!(kernel.level(), simd => future_with(simd, forest, kernel, leaves, generations))
}

#[inline(always)]
fn future_with<S: Simd>(
    simd: S,
    forest: &mut Forest,
    kernel: &mut Kernel,
    leaves: [Id; 4],
    generations: u32,
) -> Result<Id> {
    let mut square = [u64x8::splat(simd, 0); 8];
    for (i, vector) in square.iter_mut().enumerate() {
        let (west, east) = (forest.rows(leaves[i / 4 * 2]), forest.rows(leaves[i / 4 * 2 + 1]));
        let rows = i % 4 * 8..i % 4 * 8 + 8;
        let (low, high) =
            u32x8::from_slice(simd, &west[rows.clone()]).interleave(u32x8::from_slice(simd, &east[rows]));
        *vector = low.combine(high).bitcast();
    }
    let square = kernel.evolve(square, generations);
    let mut center = [0; 32];
    for (i, rows) in center.as_chunks_mut().0.iter_mut().enumerate() {
        simd.narrow_u64x8(square[2 * i + 2] >> 16, square[2 * i + 3] >> 16).store_array(rows);
    }
    forest.leaf(&center)
}
