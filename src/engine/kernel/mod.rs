//! Advances a square of 64x64 cells by brute force, with SIMD. Bit tiles and HashLife both use it.
//!
//! A row is a `u64` with its leftmost cell in the lowest bit, so one bitwise operation works on 64 cells, and a
//! vector holds four or eight rows. Nothing is known beyond the square, so each generation makes one more ring
//! of cells along its edge invalid. After `n` generations, the cells at least `n` from the edge are correct.
//!
//! `window.rs` picks the rows that need computing, and `interleaved.rs` arranges them in vectors. A rule is
//! then computed by one of four kinds of logic, built from the operations in `gates.rs`:
//!
//! | Rules | Logic | File |
//! |---|---|---|
//! | B3/S23 | Adders, and a fixed formula | `totalistic.rs` |
//! | Other rules that count eight neighbors | Adders, and a table of counts | `totalistic.rs` |
//! | Rules that mostly count | A table of counts, with a list of exceptions | `exceptions.rs` |
//! | Any rule | A binary decision diagram | `circuit.rs` |
//!
//! Under a Generations rule, the square has the cells in state 1, and `decay.rs` keeps the dying ones.
//!
//! Everything that [`Kernel::evolve`] calls is inlined into one function, which is compiled once for each
//! instruction set.

mod circuit;
mod decay;
mod exceptions;
mod gates;
mod interleaved;
mod square;
mod totalistic;
mod window;

use fearless_simd::{Level, dispatch};

use crate::life::{Backgrounds, Lifelike, Neighborhood};
use circuit::Circuit;
use exceptions::Exceptions;
use totalistic::{CountTable, Life};

pub use decay::Decay;
pub use square::Square;

#[derive(Clone)]
pub struct Kernel {
    level: Level,
    pub backgrounds: Backgrounds,
    /// The logic for a dead background and, under B0, for a live one. A set bit is a cell that differs from the
    /// background.
    logics: Vec<Logic>,
    /// The dying cells of the square that is advanced.
    pub decay: Decay,
}

#[derive(Clone)]
enum Logic {
    Life,
    Totalistic(CountTable),
    Exceptions(Exceptions),
    Circuit(Circuit),
}

impl Logic {
    fn new(rule: &Lifelike) -> Self {
        match (rule.counts(), rule.neighborhood()) {
            _ if *rule == Lifelike::LIFE => Self::Life,
            (Some(counts), Neighborhood::Moore) => Self::Totalistic(CountTable::new(counts)),
            _ => match (Exceptions::new(rule), Circuit::new(rule)) {
                (exceptions, circuit) if exceptions.cost() < circuit.cost() => Self::Exceptions(exceptions),
                (_, circuit) => Self::Circuit(circuit),
            },
        }
    }
}

impl Kernel {
    pub fn new(rule: &Lifelike, level: Level) -> Self {
        let backgrounds = Backgrounds::new(|background| rule.lives(if background { 511 } else { 0 }));
        let logics = backgrounds
            .all()
            .map(|background| Logic::new(&rule.relative_to_background(background)))
            .collect();
        Self { level, backgrounds, logics, decay: Decay::new(rule.states) }
    }

    pub fn level(&self) -> Level {
        self.level
    }

    /// Advances the square by `generations`. Afterwards the cells at least `margin` from the edge are correct.
    /// `margin` must be at least `generations`, and a larger one saves work.
    #[inline(always)]
    pub fn evolve(
        &mut self,
        square: &mut Square,
        mut generations: usize,
        margin: usize,
        mut background: bool,
    ) {
        while generations > 1 && self.backgrounds.after(background, 1) != background {
            generations -= 1;
            self.evolve_against(background, square, 1, margin - generations);
            background = !background;
        }
        self.evolve_against(background, square, generations, margin);
    }

    #[inline(never)]
    fn evolve_against(&mut self, background: bool, square: &mut Square, generations: usize, margin: usize) {
        macro_rules! evolve_with {
            ($logic:expr) => {
                dispatch!(self.level, simd => window::evolve(simd, $logic, square, &mut self.decay, generations, margin))
            };
        }
        match &mut self.logics[usize::from(background)] {
            Logic::Life => evolve_with!(&mut Life),
            Logic::Totalistic(table) => evolve_with!(table),
            Logic::Exceptions(exceptions) => evolve_with!(exceptions),
            Logic::Circuit(circuit) => evolve_with!(circuit),
        }
    }
}
