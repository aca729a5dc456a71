//! Evolves a 64x64 square by brute force, in vectors.
//!
//! A row is a `u64` with its leftmost cell in the lowest bit. Nothing is known beyond the square, so each
//! generation spoils one more ring of cells along its edge: after `n` generations the cells at least `n` from
//! the edge are right.
//!
//! Everything below [`Kernel::evolve`] is inlined into it, and compiled once for each instruction set.

mod circuit;
mod dealt;
mod exceptions;
mod gates;
mod square;
mod totalistic;
mod window;

use fearless_simd::{Level, dispatch};

use crate::life::{Neighborhood, Rule};
use circuit::Circuit;
use exceptions::Exceptions;
use totalistic::{CountTable, Life};

pub use square::Square;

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

    /// Afterwards the cells at least `margin` from the edge are right. It must be at least `generations`.
    #[inline(never)]
    pub fn evolve(&mut self, square: &mut Square, generations: usize, margin: usize) {
        macro_rules! by {
            ($step:expr) => {
                dispatch!(self.level, simd => window::evolve(simd, $step, square, generations, margin))
            };
        }
        match &mut self.logic {
            Logic::Life => by!(&mut Life),
            Logic::Totalistic(table) => by!(table),
            Logic::Exceptions(exceptions) => by!(exceptions),
            Logic::Circuit(circuit) => by!(circuit),
        }
    }
}
