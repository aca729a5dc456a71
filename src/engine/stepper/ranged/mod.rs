//! A rule of any range, from running sums. The patch is summed as one long row, and sums wrap around harmlessly.

mod taps;

use std::{ops::RangeInclusive, sync::Arc};

use fearless_simd::{Level, dispatch};

use super::patch::{Patch, Stepper};
use crate::life::{Backgrounds, Cell, Ranged, decayed};
use taps::Taps;

/// The cells that are counted at once, in registers.
const GROUP: usize = 64;

pub struct RunningSums {
    rule: Arc<Ranged>,
    taps: Taps,
    backgrounds: Backgrounds,
    level: Level,
}

impl RunningSums {
    pub fn new(rule: Arc<Ranged>, backgrounds: Backgrounds, level: Level) -> Self {
        Self { taps: Taps::of(&rule), rule, backgrounds, level }
    }

    /// The zeros before the first sum, for the taps that reach back past it.
    fn lead(&self, stride: usize) -> usize {
        (self.taps.directions.iter())
            .map(|direction| direction.y as usize * stride + direction.x.unsigned_abs() as usize)
            .sum()
    }

    #[inline(always)]
    fn step_with(
        &self,
        Patch { width, height, stride, cells, next, sums, .. }: &mut Patch,
        background: bool,
    ) {
        let (stride, range, lead) = (*stride, self.rule.range as usize, self.lead(*stride));
        let distance = |Cell { x, y }: Cell| y as isize * stride as isize + x as isize;
        let [before, after] = [background, self.backgrounds.after(background, 1)].map(u8::from);
        let length = (*height + 2 * range) * stride;
        sums[..lead].fill(0);
        self.weigh(&cells[..length], before, &mut sums[lead..]);
        for &direction in self.taps.directions {
            sum_along(&mut sums[lead..][..length], distance(direction) as usize);
        }

        for y in 0..*height {
            for start in (y * stride..).step_by(GROUP).take(width.div_ceil(GROUP)) {
                let (middle, mut counts) = (start + range * stride + range, [0u32; GROUP]);
                for &(offset, weight) in &self.taps.weights {
                    let sums = &sums[(lead + middle).wrapping_add_signed(distance(offset))..][..GROUP];
                    for (count, sum) in counts.iter_mut().zip(sums) {
                        *count = count.wrapping_add(sum.wrapping_mul(weight as u32));
                    }
                }
                let (is_born, survives) =
                    (among(&counts, &self.rule.birth), among(&counts, &self.rule.survival));
                let (cells, next, states) =
                    (&cells[middle..][..GROUP], &mut next[start..][..GROUP], self.rule.states);
                for x in 0..GROUP {
                    let state = cells[x] ^ before;
                    next[x] =
                        decayed(state, if state == 0 { is_born[x] } else { survives[x] }, states) ^ after;
                }
            }
        }
    }

    #[inline(always)]
    fn weigh(&self, cells: &[u8], background: u8, sums: &mut [u32]) {
        if let Some(weights) = self.rule.state_weights() {
            sums.iter_mut()
                .zip(cells)
                .for_each(|(sum, cell)| *sum = weights[usize::from(cell ^ background)] as u32);
        } else {
            for (sum, cell) in sums.iter_mut().zip(cells) {
                *sum = u32::from(cell ^ background == 1);
            }
        }
    }
}

#[inline(always)]
fn sum_along(sums: &mut [u32], distance: usize) {
    if distance == 1 {
        let mut total = 0u32;
        for sum in sums {
            total = total.wrapping_add(*sum);
            *sum = total;
        }
        return;
    }
    let mut earlier: &[u32] = &[];
    for stretch in sums.chunks_mut(distance) {
        for (sum, earlier) in stretch.iter_mut().zip(earlier) {
            *sum = sum.wrapping_add(*earlier);
        }
        earlier = stretch;
    }
}

#[inline(always)]
fn among(counts: &[u32; GROUP], intervals: &[RangeInclusive<i32>]) -> [bool; GROUP] {
    let mut is_among = [false; GROUP];
    for interval in intervals {
        let (least, span) = (*interval.start() as u32, (interval.end() - interval.start()) as u32);
        for (is_among, count) in is_among.iter_mut().zip(counts) {
            *is_among |= count.wrapping_sub(least) <= span;
        }
    }
    is_among
}

impl Stepper for RunningSums {
    fn step(&self, patch: &mut Patch, background: bool) {
        dispatch!(self.level, _simd => self.step_with(patch, background));
    }

    fn cost(&self) -> usize {
        400 + 40 * (self.taps.cost() + self.rule.birth.len() + self.rule.survival.len())
    }

    fn sums_needed(&self, stride: usize, rows: usize) -> usize {
        2 * self.lead(stride) + stride * rows + GROUP
    }
}
