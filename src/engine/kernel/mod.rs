//! Evolves a 64x64 square by brute force, in vector registers.
//!
//! A row is a `u64` with its leftmost cell in the lowest bit, and eight rows make a vector. Nothing is known
//! beyond the square, so each generation spoils one more ring of cells along its edge: after `n` generations
//! the cells at least `n` from the edge are right.
//!
//! While it runs the square is dealt out like cards: vector `i` holds rows `i`, `i + 8`, `i + 16` and so on.
//! The rows above and below a whole vector are then simply the vectors before and after it, and only the
//! first and the last need a shuffle.
//!
//! Everything here is inlined into a caller that `dispatch!` compiles once for each instruction set.

mod circuit;
mod exceptions;
mod gates;
mod totalistic;

use fearless_simd::{Level, prelude::*, u64x8};

use crate::life::{Neighborhood, Rule};
use circuit::Circuit;
use exceptions::Exceptions;
use totalistic::CountTable;

/// 64 rows, top to bottom.
pub type Square<S> = [u64x8<S>; 8];

#[derive(Clone)]
pub struct Kernel {
    level: Level,
    logic: Logic,
}

#[derive(Clone)]
enum Logic {
    Life,
    Totalistic(CountTable),
    Exceptions(Exceptions),
    Circuit(Circuit),
}

impl Kernel {
    /// A kernel for the best instruction set of this machine.
    pub fn new(rule: &Rule) -> Self {
        Self::for_level(rule, Level::new())
    }

    pub fn for_level(rule: &Rule, level: Level) -> Self {
        let logic = match (rule.counts(), rule.neighborhood()) {
            _ if *rule == Rule::LIFE => Logic::Life,
            (Some(counts), Neighborhood::Moore) => Logic::Totalistic(CountTable::new(counts)),
            _ => match (Exceptions::new(rule), Circuit::new(rule)) {
                (exceptions, circuit) if exceptions.cost() < circuit.cost() => Logic::Exceptions(exceptions),
                (_, circuit) => Logic::Circuit(circuit),
            },
        };
        Self { level, logic }
    }

    pub fn level(&self) -> Level {
        self.level
    }

    #[inline(always)]
    pub fn evolve<S: Simd>(&mut self, square: Square<S>, generations: u32) -> Square<S> {
        let mut dealt = transposed(square);
        match &mut self.logic {
            Logic::Life => {
                for _ in 0..generations {
                    dealt = totalistic::next(&dealt, &mut totalistic::Life);
                }
            }
            Logic::Totalistic(table) => {
                for _ in 0..generations {
                    dealt = totalistic::next(&dealt, &mut &*table);
                }
            }
            Logic::Exceptions(exceptions) => {
                for _ in 0..generations {
                    dealt = exceptions.next(&dealt);
                }
            }
            Logic::Circuit(circuit) => {
                for _ in 0..generations {
                    dealt = circuit.next(&dealt);
                }
            }
        }
        transposed(dealt)
    }
}

/// The first 64 of some rows.
#[inline(always)]
pub fn load<S: Simd>(simd: S, rows: &[[u64; 8]]) -> Square<S> {
    let mut square = [u64x8::splat(simd, 0); 8];
    for (vector, words) in square.iter_mut().zip(rows) {
        *vector = u64x8::load_array_ref(simd, words);
    }
    square
}

/// Swaps vectors and lanes, by three perfect shuffles.
#[inline(always)]
fn transposed<S: Simd>(mut square: Square<S>) -> Square<S> {
    for _ in 0..3 {
        let before = square;
        for i in 0..4 {
            (square[2 * i], square[2 * i + 1]) = before[i].interleave(before[i + 4]);
        }
    }
    square
}

/// For a dealt square, what each row has above it.
#[inline(always)]
fn above<S: Simd>(&[a, b, c, d, e, f, g, h]: &Square<S>) -> Square<S> {
    [h.rotate_elements_right::<1>(), a, b, c, d, e, f, g]
}

/// For a dealt square, what each row has below it.
#[inline(always)]
fn below<S: Simd>(&[a, b, c, d, e, f, g, h]: &Square<S>) -> Square<S> {
    [b, c, d, e, f, g, h, a.rotate_elements_left::<1>()]
}
