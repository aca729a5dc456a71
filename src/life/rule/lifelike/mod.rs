//! Rules whose result depends only on which cells of the 3x3 neighborhood are in state 1.
//!
//! A *case* is one of the 512 possible neighborhoods, written as nine bits. A rule is a table with one bit for each
//! case, which says whether the center cell is alive next. The cells have these bit positions:
//!
//! ```text
//! 8 7 6
//! 5 4 3
//! 2 1 0
//! ```
//!
//! A rule is *totalistic* if only the center and the number of live neighbors matter, and *isotropic* if rotating or
//! reflecting a case never changes the result. With more than two states it is a Generations rule, in which a cell that
//! does not survive passes through dying states.
//!
//! `neighborhood.rs` says which cells are neighbors, and `letters.rs` names their arrangements. `parse.rs` and
//! `display.rs` read and write rule strings. `rule_range.rs` finds the rules under which a pattern evolves the same.

mod display;
mod letters;
mod neighborhood;
mod parse;
mod rule_range;

use super::decay::next_state_with_decay;
use crate::life::{geometry::Cell, symmetry::Orientation};
pub use neighborhood::{CENTER, Neighborhood};

/// The neighbor counts that cause birth and survival. Bit n stands for n live neighbors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counts {
    pub birth: u16,
    pub survival: u16,
}

/// How to display a rule, where the table alone does not determine that.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Notation {
    Standard,
    HexagonalLetters,
    Wolfram(u8),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Lifelike {
    /// One bit for each case, which is set if the center cell is alive in the next generation.
    table: [u64; 8],
    neighborhood: Neighborhood,
    /// The birth and survival counts, if the rule is totalistic.
    counts: Option<Counts>,
    pub states: u16,
    notation: Notation,
}

impl Lifelike {
    pub const LIFE: Self = Self::totalistic(Neighborhood::Moore, Counts { birth: 0b1000, survival: 0b1100 });

    pub(super) const fn totalistic(neighborhood: Neighborhood, counts: Counts) -> Self {
        let mut table = [0; 8];
        let mut case = 0;
        while case < 512 {
            let set = if case & CENTER == 0 { counts.birth } else { counts.survival };
            table[case as usize / 64] |= (set as u64 >> neighborhood.count(case) & 1) << (case % 64);
            case += 1;
        }
        Self { table, neighborhood, counts: Some(counts), states: 2, notation: Notation::Standard }
    }

    /// Builds a two-state rule from its result for each case, and detects whether it is totalistic.
    fn from_fn(neighborhood: Neighborhood, lives: impl Fn(u16) -> bool) -> Self {
        let (mut table, mut counts) = ([0; 8], Counts { birth: 0, survival: 0 });
        for case in (0..512).filter(|&case| lives(case)) {
            table[usize::from(case / 64)] |= 1 << (case % 64);
            let set = if case & CENTER == 0 { &mut counts.birth } else { &mut counts.survival };
            *set |= 1 << neighborhood.count(case);
        }
        let by_counts = Self::totalistic(neighborhood, counts);
        if by_counts.table == table { by_counts } else { Self { table, counts: None, ..by_counts } }
    }

    /// An even Wolfram rule as Golly runs it in two dimensions: live cells never die, and each row is born from the row
    /// above it.
    pub(super) fn wolfram(number: u8) -> Self {
        let rule =
            Self::from_fn(Neighborhood::Moore, |case| case & CENTER != 0 || number >> (case >> 6) & 1 == 1);
        Self { notation: Notation::Wolfram(number), ..rule }
    }

    pub(super) fn wolfram_number(&self) -> Option<u8> {
        if let Notation::Wolfram(number) = self.notation { Some(number) } else { None }
    }

    /// Whether the center cell of a case is alive in the next generation.
    #[inline]
    pub fn lives(&self, case: u16) -> bool {
        self.table[usize::from(case / 64 % 8)] >> (case % 64) & 1 == 1
    }

    pub fn neighborhood(&self) -> Neighborhood {
        self.neighborhood
    }

    /// The birth and survival counts, if the rule is totalistic.
    pub fn counts(&self) -> Option<Counts> {
        self.counts
    }

    /// Whether the rule gives the same result for every case and for its image.
    pub fn is_symmetric_under(&self, orientation: Orientation) -> bool {
        let cells = self.neighborhood.mask() | CENTER;
        self.counts.is_some()
            || (0..512).all(|case| self.lives(case) == self.lives(orientation.apply_to_case(case & cells)))
    }

    /// The equivalent rule for the cells that differ from a given background. It never has B0, so engines can run it on
    /// a finite set of cells.
    pub fn relative_to_background(&self, background: bool) -> Self {
        let all = if background { 511 } else { 0 };
        if all == 0 && !self.lives(0) {
            return *self;
        }
        Self::from_fn(self.neighborhood, |case| self.lives(case ^ all) != self.lives(all))
    }

    pub(super) fn next_state(&self, state_at: impl Fn(Cell) -> u8) -> u8 {
        let is_live = |index: i64| state_at(Cell::new(index % 3 - 1, index / 3 - 1)) == 1;
        let case = (0..9).fold(0, |case, index| case << 1 | u16::from(is_live(index)));
        next_state_with_decay(state_at(Cell::ORIGIN), self.lives(case), self.states)
    }
}
