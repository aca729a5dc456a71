//! A set of cells, packed by rows: three bits a cell where it is dense.

use super::{
    geometry::{Cell, Rect},
    state::{State, Strip, StripVisitor, low_bits},
};
use crate::{
    budget::{Budget, Pacer, Reservation},
    error::Result,
};

/// Its strips are in reading order, start at multiples of 64 and have live cells, so equal sets compare equal.
#[derive(Debug)]
pub struct CellSet {
    strips: Vec<Strip>,
    _memory: Reservation,
}

impl PartialEq for CellSet {
    fn eq(&self, other: &Self) -> bool {
        self.strips == other.strips
    }
}

impl CellSet {
    pub fn from_cells(cells: impl IntoIterator<Item = Cell>, budget: &Budget) -> Result<Self> {
        let mut builder = CellSetBuilder::new(budget);
        cells.into_iter().try_for_each(|cell| builder.add_cell(cell))?;
        builder.finish()
    }

    /// The part of a state inside `within`, moved by `offset`.
    pub fn copy(state: &dyn State, within: Rect, offset: Cell, budget: &Budget) -> Result<Self> {
        let mut builder = CellSetBuilder::new(budget);
        state.strips(within, &mut |strip| builder.add_strip(strip.moved(offset)))?;
        builder.finish()
    }

    pub fn of(state: &dyn State, budget: &Budget) -> Result<Self> {
        Self::copy(state, Rect::EVERYWHERE, Cell::ORIGIN, budget)
    }

    /// Refuses a state that would not fit even in full strips, before any of it is expanded.
    pub fn check_room(state: &dyn State, budget: &Budget) -> Result<()> {
        let strips = usize::try_from(state.population() / 64).unwrap_or(usize::MAX);
        budget.reserve(strips.saturating_mul(size_of::<Strip>())).map(drop)
    }

    #[cfg(test)]
    pub fn as_strips(&self) -> &[Strip] {
        &self.strips
    }

    pub fn is_empty(&self) -> bool {
        self.strips.is_empty()
    }

    /// The live cells in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.strips.iter().flat_map(|strip| strip.cells())
    }

    /// The longest stretches of live cells in reading order, each as its first cell and its length.
    pub fn runs(&self) -> impl Iterator<Item = (Cell, i64)> {
        let pieces = |strip: &Strip| {
            let y = strip.y;
            strip.runs().map(move |(x, length)| (Cell::new(x, y), length))
        };
        let mut pieces = self.strips.iter().flat_map(pieces).peekable();
        std::iter::from_fn(move || {
            let (start, mut length) = pieces.next()?;
            while let Some((_, more)) = pieces.next_if(|(next, _)| *next == start + Cell::new(length, 0)) {
                length += more;
            }
            Some((start, length))
        })
    }
}

impl State for CellSet {
    fn population(&self) -> u128 {
        self.strips.iter().map(|strip| u64::from(strip.bits.count_ones())).sum::<u64>().into()
    }

    fn bounds(&self) -> Option<Rect> {
        self.strips.iter().map(|strip| strip.bounds()).reduce(Rect::union)
    }

    fn strips(&self, within: Rect, visit: &mut StripVisitor) -> Result<()> {
        let first = self.strips.partition_point(|strip| strip.y < within.y);
        let rows = self.strips[first..].iter().take_while(|strip| strip.y < within.bottom());
        rows.filter_map(|strip| strip.clipped(within)).try_for_each(visit)
    }
}

/// Takes cells in any order, duplicates too. Reading order is fastest.
pub struct CellSetBuilder {
    strips: Vec<Strip>,
    memory: Reservation,
    budget: Budget,
    pacer: Pacer,
}

impl CellSetBuilder {
    pub fn new(budget: &Budget) -> Self {
        Self {
            strips: Vec::new(),
            memory: budget.reservation(),
            budget: budget.clone(),
            pacer: budget.pacer(),
        }
    }

    /// Reserves room for strips at once, so that too many are refused before any work.
    pub fn expect_strips(&mut self, count: u128) -> Result<()> {
        self.memory.make_room(&mut self.strips, usize::try_from(count).unwrap_or(usize::MAX))
    }

    pub fn add_cell(&mut self, cell: Cell) -> Result<()> {
        self.add_strip(Strip::of_cell(cell))
    }

    pub fn add_run(&mut self, start: Cell, length: i64) -> Result<()> {
        self.expect_strips(length as u128 / 64)?;
        (0..length).step_by(64).try_for_each(|done| {
            self.add_strip(Strip { x: start.x + done, y: start.y, bits: low_bits(length - done) })
        })
    }

    #[inline]
    pub fn add_strip(&mut self, strip: Strip) -> Result<()> {
        let (x, spread) = (strip.x & !63, u128::from(strip.bits) << (strip.x & 63));
        self.add_aligned(Strip { x, y: strip.y, bits: spread as u64 })?;
        self.add_aligned(Strip { x: x + 64, y: strip.y, bits: (spread >> 64) as u64 })?;
        self.pacer.step()
    }

    #[inline]
    fn add_aligned(&mut self, strip: Strip) -> Result<()> {
        match self.strips.last_mut() {
            _ if strip.bits == 0 => {}
            Some(last) if place(last) == place(&strip) => last.bits |= strip.bits,
            _ => self.memory.push(&mut self.strips, strip)?,
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<CellSet> {
        if !self.strips.is_sorted_by_key(place) {
            sort(&mut self.strips, &self.budget)?;
            self.strips.dedup_by(|later, kept| {
                let same_place = place(later) == place(kept);
                kept.bits |= if same_place { later.bits } else { 0 };
                same_place
            });
        }
        Ok(CellSet { strips: self.strips, _memory: self.memory })
    }
}

fn place(strip: &Strip) -> (i64, i64) {
    (strip.y, strip.x)
}

/// Sorts in pieces, so that the budget is polled on the way.
fn sort(strips: &mut [Strip], budget: &Budget) -> Result<()> {
    /// These take a few milliseconds.
    const STRIPS_PER_CHECK: usize = 1 << 16;
    if strips.len() <= STRIPS_PER_CHECK {
        strips.sort_unstable_by_key(place);
        return Ok(());
    }
    budget.check()?;
    let (before, _, after) = strips.select_nth_unstable_by_key(strips.len() / 2, place);
    sort(before, budget)?;
    sort(after, budget)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_come_out_sorted_and_merged() {
        let cells = [(5, 1), (-1, 0), (64, 0), (5, 1), (0, 0), (63, 0)].map(|(x, y)| Cell::new(x, y));
        let pattern = CellSet::from_cells(cells, &Budget::unlimited()).unwrap();
        let runs = [(Cell::new(-1, 0), 2), (Cell::new(63, 0), 2), (Cell::new(5, 1), 1)];
        assert_eq!(pattern.runs().collect::<Vec<_>>(), runs);
        assert_eq!((pattern.population(), pattern.bounds()), (5, Some(Rect::new(-1, 0, 66, 2))));
    }

    #[test]
    fn a_long_unsorted_list_is_sorted() {
        let cells = (0..200_000).map(|i| Cell::new(0, i * 7919 % 200_000));
        let pattern = CellSet::from_cells(cells, &Budget::unlimited()).unwrap();
        assert!(pattern.cells().eq((0..200_000).map(|y| Cell::new(0, y))));
    }
}
