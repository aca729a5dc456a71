//! Steps a Generations rule for HashLife, with SIMD byte shuffles as table lookups.
//!
//! A shuffle looks up a table of only 16 bytes. So the eight neighbors are split into two numbers of four bits,
//! and the rule becomes a table of 16x16 bits. The first number picks a row, and the last number picks a bit of
//! it.
//!
//! ```text
//! F F F     F: the bits of the first number
//! F . L     L: the bits of the last number
//! L L L
//! ```

use fearless_simd::{Level, dispatch, prelude::*};

use super::{
    patch::{Patch, Stepper},
    vectors::{decay, load, look_up, table},
};
use crate::life::{CENTER, Lifelike};

/// The rule's bits, indexed by the cell's own state, then by the lower or upper byte of a row, then by the row.
type RuleBits = [[[u8; 16]; 2]; 2];

pub struct GenerationsStepper {
    rule_bits: RuleBits,
    last_state: u8,
    level: Level,
}

impl GenerationsStepper {
    pub fn new(rule: &Lifelike, level: Level) -> Self {
        let mut rule_bits = RuleBits::default();
        for case in (0..512).filter(|&case| rule.lives(case)) {
            let (first, last) = (usize::from(case >> 5), usize::from(case % 16));
            rule_bits[usize::from(case & CENTER != 0)][last / 8][first] |= 1 << (last % 8);
        }
        Self { rule_bits, last_state: (rule.states - 1) as u8, level }
    }

    #[inline(always)]
    fn step_with<S: Simd>(&self, simd: S, Patch { height, stride, cells, next, .. }: &mut Patch) {
        let [[dead_lower, dead_upper], [live_lower, live_upper]] = &self.rule_bits;
        let [dead_lower, dead_upper] = [table(simd, dead_lower), table(simd, dead_upper)];
        let [live_lower, live_upper] = [table(simd, live_lower), table(simd, live_upper)];
        let bits = table(simd, &std::array::from_fn(|bit| 1 << (bit % 8)));
        let (stride, lanes) = (*stride, S::u8s::LEN);
        for (vector, next) in
            next.chunks_exact_mut(lanes).take((*height * stride).div_ceil(lanes)).enumerate()
        {
            let cells = &cells[vector * lanes..][..2 * stride + 2 + lanes];
            let first = pack_neighbors(simd, cells, [0, 1, 2, stride]);
            let last = pack_neighbors(simd, cells, [stride + 2, 2 * stride, 2 * stride + 1, 2 * stride + 2]);
            let (state, is_upper) = (load(simd, &cells[stride + 1..]), last.simd_gt(7));
            let if_dead = is_upper.select(look_up::<S>(dead_upper, first), look_up::<S>(dead_lower, first));
            let if_live = is_upper.select(look_up::<S>(live_upper, first), look_up::<S>(live_lower, first));
            let row = state.simd_eq(0).select(if_dead, if_live);
            decay(simd, state, row & look_up::<S>(bits, last), self.last_state).store_slice(next);
        }
    }
}

/// Packs four neighbors into a number, the first in the highest bit. A bit is set if its neighbor is in state
/// 1.
#[inline(always)]
fn pack_neighbors<S: Simd>(simd: S, cells: &[u8], offsets: [usize; 4]) -> S::u8s {
    let mut number = S::u8s::splat(simd, 0);
    for (place, offset) in offsets.into_iter().enumerate() {
        let is_live = load(simd, &cells[offset..]).simd_eq(1);
        number = is_live.select(number + (8 >> place), number);
    }
    number
}

impl Stepper for GenerationsStepper {
    fn step(&self, patch: &mut Patch, _: bool) {
        dispatch!(self.level, simd => self.step_with(simd, patch));
    }

    fn cost(&self) -> usize {
        200
    }
}
