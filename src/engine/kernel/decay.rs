//! The dying cells of a Generations rule, which the kernel keeps beside the square of cells in state 1.
//!
//! A dying cell has a *countdown*: the number of generations until it is dead. Each binary digit of the countdown has a
//! square of its own, called a *plane*. Brian's Brain needs one plane, and a rule of 256 states needs eight.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::{
    interleaved::{RowVector, deinterleave, interleave, load, store},
    square::Square,
};

#[derive(Clone)]
pub struct Decay {
    /// The digits of the countdown, lowest first. A rule of two states has none.
    pub planes: Vec<Square>,
    /// The planes while they are being advanced.
    interleaved: Vec<Square>,
    /// The cells that were in state 1 before the generation that is being computed.
    alive: Square,
    /// The digits of the countdown of a cell that has just begun to die. Each is all ones or all zeros.
    longest: Vec<u64>,
}

impl Decay {
    /// The number of binary digits in the longest countdown.
    pub fn digits(states: u16) -> usize {
        (u16::BITS - (states - 2).leading_zeros()) as usize
    }

    pub fn new(states: u16) -> Self {
        let digits = 0..Self::digits(states);
        let longest: Vec<_> =
            digits.map(|place| u64::from((states - 2) >> place & 1).wrapping_neg()).collect();
        let planes = vec![Square::EMPTY; longest.len()];
        Self { interleaved: planes.clone(), planes, alive: Square::EMPTY, longest }
    }

    /// Copies some rows of the planes, to be advanced. `alive` has the cells in state 1 of those rows.
    #[inline(always)]
    pub fn begin<S: Simd, V: RowVector<S>, const N: usize>(&mut self, alive: &[V; N], rows: Range<usize>) {
        store(alive, &mut self.alive.0);
        for (plane, copy) in self.planes.iter().zip(&mut self.interleaved) {
            store(&interleave::<S, V, N>(load(alive[0].token(), &plane.0[rows.clone()])), &mut copy.0);
        }
    }

    /// Advances the countdowns by a generation. `lives` is the result of the birth and survival conditions, and the
    /// dying cells are taken out of it.
    #[inline(always)]
    pub fn step<S: Simd, V: RowVector<S>, const N: usize>(&mut self, lives: &mut [V; N]) {
        // Four vectors are handled at a time if possible, because that many stay in registers.
        if const { N.is_multiple_of(4) } {
            self.step_groups::<S, V, 4>(lives.as_chunks_mut().0);
        } else {
            self.step_groups::<S, V, 2>(lives.as_chunks_mut().0);
        }
    }

    #[inline(always)]
    fn step_groups<S: Simd, V: RowVector<S>, const GROUP: usize>(&mut self, groups: &mut [[V; GROUP]]) {
        let simd = groups[0][0].token();
        for (lives, start) in groups.iter_mut().zip((0..).step_by(GROUP * V::LEN)) {
            let (mut is_dying, mut begin_to_die): ([V; GROUP], [V; GROUP]) =
                ([V::splat(simd, 0); GROUP], load(simd, &self.alive.0[start..]));
            for plane in &self.interleaved {
                let digits: [V; GROUP] = load(simd, &plane.0[start..]);
                (0..GROUP).for_each(|i| is_dying[i] |= digits[i]);
            }
            for i in 0..GROUP {
                lives[i] &= !is_dying[i];
                begin_to_die[i] &= !lives[i];
            }
            store(lives, &mut self.alive.0[start..]);
            // Subtract one from the countdown of each dying cell, a digit at a time.
            let mut borrow = is_dying;
            for (plane, &digit_of_longest) in self.interleaved.iter_mut().zip(&self.longest) {
                let mut digits: [V; GROUP] = load(simd, &plane.0[start..]);
                for i in 0..GROUP {
                    digits[i] ^= borrow[i];
                    borrow[i] &= digits[i];
                    digits[i] |= begin_to_die[i] & digit_of_longest;
                }
                store(&digits, &mut plane.0[start..]);
            }
        }
    }

    /// Copies the advanced rows back into the planes.
    #[inline(always)]
    pub fn finish<S: Simd, V: RowVector<S>, const N: usize>(&mut self, simd: S, rows: Range<usize>) {
        for (plane, copy) in self.planes.iter_mut().zip(&self.interleaved) {
            store(&deinterleave::<S, V, N>(load(simd, &copy.0)), &mut plane.0[rows.clone()]);
        }
    }
}
