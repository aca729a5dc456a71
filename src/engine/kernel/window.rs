//! Computes only a *window* of rows around the live cells, so that a glider costs a fraction of a full square.
//!
//! Cells could spread by one row per generation, but they seldom spread at half that speed. So the window is a
//! guess. If its first and last rows stay dead, nothing beyond them can have been born. Otherwise the guess was
//! wrong, and those generations are computed again with all rows.

use std::ops::Range;

use fearless_simd::{prelude::*, u64x4, u64x8};

use super::{
    decay::Decay,
    interleaved::{RowVector, RuleLogic, deinterleave, interleave, load, store},
    square::{SIDE, Square},
};
use crate::life::low_bits;

/// A new window is guessed after this many generations.
const GENERATIONS_PER_GUESS: usize = 8;
/// A window's height is a multiple of this.
const HEIGHT_UNIT: usize = 16;

/// Advances the square so that the cells at least `margin` from its edge are correct.
#[inline(always)]
pub fn evolve<S: Simd, L: RuleLogic>(
    simd: S,
    logic: &mut L,
    square: &mut Square,
    decay: &mut Decay,
    mut generations: usize,
    margin: usize,
) {
    while generations > 0 {
        let (needed, stage) =
            (margin - generations..SIDE - (margin - generations), generations.min(GENERATIONS_PER_GUESS));
        let mut live = live_rows(simd, square);
        for plane in if L::MAY_DECAY { &decay.planes[..] } else { &[] } {
            live |= live_rows(simd, plane);
        }
        let Some(mut window) = guess_window(live, &needed, stage) else { return };
        loop {
            let must_stay_dead = [window.start > needed.start, window.end < needed.end];
            if run(simd, logic, (square, decay), window, stage, must_stay_dead) {
                break;
            }
            window = 0..SIDE;
        }
        generations -= stage;
    }
}

/// A mask with one bit for each row that has a live cell.
#[inline(always)]
fn live_rows<S: Simd>(simd: S, square: &Square) -> u64 {
    let mut dead = 0;
    for (i, rows) in square.0.chunks_exact(S::u64s::LEN).enumerate() {
        dead |= S::u64s::from_slice(simd, rows).simd_eq(0).to_bitmask() << (i * S::u64s::LEN);
    }
    !dead
}

/// Guesses the rows that live cells will stay within. Returns `None` if no needed row has a live cell.
#[inline(always)]
fn guess_window(live: u64, needed: &Range<usize>, generations: usize) -> Option<Range<usize>> {
    let live = live & low_bits(needed.end as i64) & u64::MAX << needed.start;
    let (first, last, spread) =
        (live.trailing_zeros() as usize, live.checked_ilog2()? as usize, generations / 2 + 1);
    let (start, end) = (first.saturating_sub(spread).max(needed.start), (last + 1 + spread).min(needed.end));
    let height = (end - start).next_multiple_of(HEIGHT_UNIT);
    let start = ((start + end).saturating_sub(height) / 2).min(SIDE - height);
    Some(start..start + height)
}

/// Calls [`run_interleaved`] with eight rows to a vector if one register holds that many, and otherwise with
/// four.
#[inline(always)]
fn run<S: Simd, L: RuleLogic>(
    simd: S,
    logic: &mut L,
    cells: (&mut Square, &mut Decay),
    rows: Range<usize>,
    generations: usize,
    must_stay_dead: [bool; 2],
) -> bool {
    macro_rules! with {
        ($vector:ident: $($count:literal)*) => {
            match rows.len() / $vector::<S>::LEN {
                $($count => run_interleaved::<S, $vector<S>, $count, L>(simd, logic, cells, rows, generations, must_stay_dead),)*
                _ => unreachable!("a window's height is a multiple of HEIGHT_UNIT"),
            }
        };
    }
    if const { S::u64s::LEN == 8 } { with!(u64x8: 2 4 6 8) } else { with!(u64x4: 4 8 12 16) }
}

/// Advances some rows of a square by `generations`. `must_stay_dead` says, for the first row and for the last, whether a
/// live cell there could affect needed rows outside them. If one appears, this returns false and changes nothing.
#[inline(always)]
fn run_interleaved<S: Simd, V: RowVector<S>, const N: usize, L: RuleLogic>(
    simd: S,
    logic: &mut L,
    (square, decay): (&mut Square, &mut Decay),
    rows: Range<usize>,
    generations: usize,
    must_stay_dead: [bool; 2],
) -> bool {
    let mut vectors: [V; N] = interleave(load(simd, &square.0[rows.clone()]));
    let has_decay = L::MAY_DECAY && !decay.planes.is_empty();
    if has_decay {
        decay.begin(&vectors, rows.clone());
    }
    let (mut first, mut last) = (V::splat(simd, 0), V::splat(simd, 0));
    for _ in 0..generations {
        if N * V::LEN < SIDE {
            (first, last) = (first | vectors[0], last | vectors[N - 1]);
        }
        logic.advance(&mut vectors);
        if has_decay {
            decay.step(&mut vectors);
        }
    }
    if (must_stay_dead[0] & (first[0] != 0)) | (must_stay_dead[1] & (last[V::LEN - 1] != 0)) {
        return false;
    }
    store(&deinterleave(vectors), &mut square.0[rows.clone()]);
    if has_decay {
        decay.finish::<S, V, N>(simd, rows);
    }
    true
}
