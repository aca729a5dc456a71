//! Chooses how many generations each pass advances.
//!
//! A tile sleeps if its period divides the total length of every two passes in a row, so the lengths decide
//! which oscillators cost nothing.

use super::tile::HALO;
use crate::life::{Lifelike, Neighborhood, Orientation, Topology, World};

/// The length of the longest pass that is exact in a world.
pub fn longest(rule: &Lifelike, world: World) -> u64 {
    let sides = [world.sides().width, world.sides().height].into_iter().filter(|&side| side > 0);
    match world.topology() {
        // On a torus narrower than the halo, the linked neighbors fill only part of it.
        Topology::Torus if world.has_straight_edges() => sides.fold(HALO as i64, i64::min) as u64,
        Topology::Plane | Topology::Torus | Topology::Box => HALO as u64,
        // Across a twist the halo is mirrored or turned, and so evolves correctly only under a symmetric rule.
        _ if rule.neighborhood() != Neighborhood::Hexagonal
            && Orientation::all().all(|each| rule.is_symmetric_under(each)) =>
        {
            HALO as u64
        }
        _ => 1,
    }
}

/// An advance of up to this many generations is short. Animations repeat such an advance for every frame.
pub const MAX_SHORT_ADVANCE: u64 = 64;

/// Splits a short advance into few passes of nearly equal length. The lengths are all odd or all even, so that
/// blinkers sleep.
pub fn of_short_advance(generations: u64, longest: u64) -> impl Iterator<Item = u64> {
    let shortest = if generations % 2 == 1 || longest == 1 { 1 } else { 2 };
    let min_count = generations.div_ceil(longest - (longest - shortest) % 2);
    let count = min_count + (generations - min_count * shortest) % 2;
    let pairs = (generations - count * shortest) / 2;
    (0..count).map(move |pass| shortest + 2 * ((pairs + pass) / count))
}

/// The lengths for a long advance. With 8, tiles sleep at periods 1, 2, 4, 8 and 16. With 6, they sleep at
/// periods 1, 2, 3, 4, 6 and 12.
const LENGTHS: [u64; 2] = [8, 6];
/// Copying a tile into the kernel's square and back takes as long as this many generations.
const OVERHEAD: u64 = 3;
/// A trial of the other length waits for at least this many passes.
const PASSES_BEFORE_TRIAL: u64 = 8;
/// A trial computes every sleeping tile twice, so it also waits until this many times that work has been done.
const WORK_BEFORE_TRIAL: u64 = 24;
/// Each failed trial doubles the wait for the next, up to this factor.
const MAX_BACKOFF: u64 = 16;

/// Chooses the pass length of a long advance. Now and then it tries the other length for two passes, and keeps
/// that one if it leaves less to compute.
pub struct PassLengthTuner {
    /// An index into `LENGTHS`.
    choice: usize,
    /// The passes since the length last changed.
    passes: u64,
    /// The tiles computed since the length last changed.
    work: u64,
    /// During a trial, the cost with the previous length.
    cost_to_beat: Option<u64>,
    backoff: u64,
}

impl Default for PassLengthTuner {
    fn default() -> Self {
        Self { choice: 0, passes: 0, work: 0, cost_to_beat: None, backoff: 1 }
    }
}

impl PassLengthTuner {
    pub fn length(&self) -> u64 {
        LENGTHS[self.choice]
    }

    /// Records a pass that left `awake` out of `tiles` tiles awake, and starts or ends a trial if one is due.
    pub fn record_pass(&mut self, awake: u64, tiles: u64) {
        (self.passes, self.work) = (self.passes + 1, self.work + awake);
        let other = Self { choice: 1 - self.choice, ..Self::default() };
        // The cost of 8 x 6 generations, so that the two lengths can be compared.
        let cost = awake * (self.length() + OVERHEAD) * other.length();
        let is_due = self.passes >= self.backoff * PASSES_BEFORE_TRIAL
            && self.work > self.backoff * WORK_BEFORE_TRIAL * 2 * (tiles - awake);
        *self = match self.cost_to_beat {
            None if is_due => Self { cost_to_beat: Some(cost), backoff: self.backoff, ..other },
            Some(_) if self.passes < 2 => return,
            Some(before) if cost < before => Self { choice: self.choice, ..other },
            Some(_) => Self { backoff: MAX_BACKOFF.min(2 * self.backoff), ..other },
            None => return,
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_advances_take_few_passes_of_one_parity() {
        assert_eq!(Vec::from_iter(of_short_advance(13, 8)), [3, 5, 5]);
        assert_eq!(Vec::from_iter(of_short_advance(26, 8)), [6, 6, 6, 8]);
        for (generations, longest) in
            (0..=MAX_SHORT_ADVANCE).flat_map(|all| (1..=8).map(move |longest| (all, longest)))
        {
            let lengths = Vec::from_iter(of_short_advance(generations, longest));
            assert_eq!(lengths.iter().sum::<u64>(), generations);
            assert!(
                lengths.iter().all(|length| (1..=longest).contains(length) && length % 2 == lengths[0] % 2)
            );
        }
    }
}
