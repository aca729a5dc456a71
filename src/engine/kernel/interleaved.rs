//! Interleaves rows across vectors: of `N` vectors, number `i` holds the rows `i`, `i + N`, `i + 2N` and so on.
//!
//! ```text
//!             the rows in its lanes, for N = 4
//! vector 0:    0   4   8  12
//! vector 1:    1   5   9  13
//! vector 2:    2   6  10  14
//! vector 3:    3   7  11  15
//! ```
//!
//! The rows above and below a whole vector are then simply the vectors before and after it. Only the first and
//! the last vector need their neighbors shifted by a lane.

use fearless_simd::prelude::*;

/// A SIMD vector with one row of cells in each lane.
pub trait RowVector<S: Simd>: SimdInt<S, Element = u64> {}

impl<S: Simd, V: SimdInt<S, Element = u64>> RowVector<S> for V {}

/// A way to compute a rule.
pub trait RuleLogic {
    /// Whether this logic can also run Generations rules. It is false for Life, so that the loop for Life is compiled
    /// without the code for dying cells.
    const MAY_DECAY: bool = true;

    /// Advances interleaved rows by a generation, with dead cells all around. `N` is even, and at most
    /// `MAX_VECTORS`.
    fn advance<S: Simd, V: RowVector<S>, const N: usize>(&mut self, rows: &mut [V; N]);
}

pub const MAX_VECTORS: usize = 16;

/// Rearranges vectors of consecutive rows into the interleaved order. That takes one perfect shuffle for each doubling
/// of the number of lanes.
#[inline(always)]
pub fn interleave<S: Simd, V: RowVector<S>, const N: usize>(mut vectors: [V; N]) -> [V; N] {
    for _ in 0..V::LEN.ilog2() {
        let before = vectors;
        for i in 0..N / 2 {
            (vectors[2 * i], vectors[2 * i + 1]) = before[i].interleave(before[i + N / 2]);
        }
    }
    vectors
}

#[inline(always)]
pub fn deinterleave<S: Simd, V: RowVector<S>, const N: usize>(mut vectors: [V; N]) -> [V; N] {
    for _ in 0..V::LEN.ilog2() {
        let before = vectors;
        for i in 0..N / 2 {
            (vectors[i], vectors[i + N / 2]) = before[2 * i].deinterleave(before[2 * i + 1]);
        }
    }
    vectors
}

#[inline(always)]
pub fn load<S: Simd, V: RowVector<S>, const N: usize>(simd: S, words: &[u64]) -> [V; N] {
    let (mut vectors, words) = ([V::splat(simd, 0); N], &words[..N * V::LEN]);
    for (i, vector) in vectors.iter_mut().enumerate() {
        *vector = V::from_slice(simd, &words[i * V::LEN..][..V::LEN]);
    }
    vectors
}

#[inline(always)]
pub fn store<S: Simd, V: RowVector<S>, const N: usize>(vectors: &[V; N], words: &mut [u64]) {
    let words = &mut words[..N * V::LEN];
    for (i, vector) in vectors.iter().enumerate() {
        vector.store_slice(&mut words[i * V::LEN..][..V::LEN]);
    }
}

/// The rows above those of the first vector, which are those of the last vector shifted by one lane.
#[inline(always)]
pub fn above_first<S: Simd, V: RowVector<S>>(last: V) -> V {
    last.shift_elements_right::<1>(0)
}

/// The rows below those of the last vector, which are those of the first vector shifted by one lane.
#[inline(always)]
pub fn below_last<S: Simd, V: RowVector<S>>(first: V) -> V {
    first.shift_elements_left::<1>(0)
}
