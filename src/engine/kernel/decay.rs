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
    /// The countdown of a cell that has just begun to die.
    longest: u16,
}

impl Decay {
    pub fn new(states: u16) -> Self {
        let longest = states - 2;
        let planes = vec![Square::EMPTY; (u16::BITS - longest.leading_zeros()) as usize];
        Self { interleaved: planes.clone(), planes, longest }
    }

    /// Copies some rows of the planes, to be advanced.
    #[inline(always)]
    pub fn begin<S: Simd, V: RowVector<S>, const N: usize>(&mut self, simd: S, rows: Range<usize>) {
        for (plane, copy) in self.planes.iter().zip(&mut self.interleaved) {
            store(&interleave::<S, V, N>(load(simd, &plane.0[rows.clone()])), &mut copy.0);
        }
    }

    /// Advances the countdowns by a generation. `lives` is the result of the birth and survival conditions for the cells
    /// `alive`. Returns the cells that are alive next, since a dying cell cannot be born.
    #[inline(always)]
    pub fn step<S: Simd, V: RowVector<S>, const N: usize>(
        &mut self,
        alive: &[V; N],
        mut lives: [V; N],
    ) -> [V; N] {
        let simd = alive[0].token();
        let Some((lowest, higher)) = self.interleaved.split_first_mut() else { return lives };
        let (mut digits, mut borrow): ([V; N], [V; N]) = (load(simd, &lowest.0), load(simd, &lowest.0));
        for plane in &*higher {
            let digits: [V; N] = load(simd, &plane.0);
            (0..N).for_each(|i| borrow[i] |= digits[i]);
        }
        let digit_of_longest = |place: usize| u64::from(self.longest >> place & 1).wrapping_neg();
        for i in 0..N {
            lives[i] &= !borrow[i];
            digits[i] ^= borrow[i];
            borrow[i] &= digits[i];
            digits[i] |= alive[i] & !lives[i] & digit_of_longest(0);
        }
        store(&digits, &mut lowest.0);
        for (plane, place) in higher.iter_mut().zip(1..) {
            let mut digits: [V; N] = load(simd, &plane.0);
            for i in 0..N {
                digits[i] ^= borrow[i];
                borrow[i] &= digits[i];
                digits[i] |= alive[i] & !lives[i] & digit_of_longest(place);
            }
            store(&digits, &mut plane.0);
        }
        lives
    }

    /// Copies the advanced rows back into the planes.
    #[inline(always)]
    pub fn finish<S: Simd, V: RowVector<S>, const N: usize>(&mut self, simd: S, rows: Range<usize>) {
        for (plane, copy) in self.planes.iter_mut().zip(&self.interleaved) {
            store(&deinterleave::<S, V, N>(load(simd, &copy.0)), &mut plane.0[rows.clone()]);
        }
    }
}
