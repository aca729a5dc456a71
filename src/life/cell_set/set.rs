//! A set of cells that is packed by rows, and takes three bits for each cell where it is dense.

use crate::life::{
    geometry::{Cell, Rect},
    state::{State, StateVisitor, Strip, StripVisitor},
};
use crate::{
    budget::{Budget, Reservation},
    error::Result,
};

/// A finite set of live cells. Equal sets have the same representation, so they compare equal.
#[derive(Debug)]
pub struct CellSet {
    /// All live cells. The strips are in reading order, start at multiples of 64 and are never empty.
    pub(super) strips: Vec<Strip>,
    /// The same cells split by state, and sorted by position and then by state. It is empty if all are in state 1.
    pub(super) by_state: Vec<(Strip, u8)>,
    pub(super) background: bool,
    pub(super) _memory: Reservation,
}

impl PartialEq for CellSet {
    fn eq(&self, other: &Self) -> bool {
        (&self.strips, &self.by_state, self.background) == (&other.strips, &other.by_state, other.background)
    }
}

impl CellSet {
    #[must_use]
    pub fn with_background(self, background: bool) -> Self {
        Self { background, ..self }
    }

    /// Fails if a state could not fit in memory even as full strips. This refuses a huge tree before it is expanded.
    pub fn check_fits_in_memory(state: &dyn State, budget: &Budget) -> Result<()> {
        let strips = usize::try_from(state.population() / 64).unwrap_or(usize::MAX);
        budget.reserve(strips.saturating_mul(size_of::<Strip>())).map(drop)
    }

    pub fn as_strips(&self) -> &[Strip] {
        &self.strips
    }

    pub fn is_empty(&self) -> bool {
        self.strips.is_empty()
    }

    /// The 64 cells of a row from `start` on, with the first in the lowest bit.
    pub fn bits_at(&self, start: Cell) -> u64 {
        let left = start.x & !63;
        let first = self.strips.partition_point(|strip| position(strip) < (start.y, left));
        let near =
            self.strips[first..].iter().take(2).filter(|strip| strip.y == start.y && strip.x <= left + 64);
        (near.fold(0, |bits, strip| bits | u128::from(strip.bits) << (strip.x - left)) >> (start.x - left))
            as u64
    }

    /// The strip's row and the two rows above and below it. Each has 128 cells, starting two cells left of the strip.
    pub fn rows_around(&self, strip: Strip) -> [u128; 5] {
        [-2, -1, 0, 1, 2].map(|down| {
            let [near, far] = [-2, 62].map(|right| self.bits_at(Cell::new(strip.x + right, strip.y + down)));
            u128::from(near) | u128::from(far) << 64
        })
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.bits_at(cell) & 1 == 1
    }

    /// The cells that are live in only one of two sets, in reading order.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Strip> {
        let mut both = [self, other].map(|set| set.strips.iter().peekable());
        let all = std::iter::from_fn(move || {
            let (y, x) =
                both.iter_mut().filter_map(|strips| strips.peek().map(|strip| position(strip))).min()?;
            let here = both.iter_mut().filter_map(|strips| strips.next_if(|strip| position(strip) == (y, x)));
            Some(Strip { x, y, bits: here.fold(0, |bits, strip| bits ^ strip.bits) })
        });
        all.filter(|strip| strip.bits != 0)
    }

    /// The cells whose state differs between two sets, in reading order.
    pub fn changes<'a>(&'a self, other: &'a Self) -> Box<dyn Iterator<Item = Strip> + 'a> {
        if self.by_state.is_empty() && other.by_state.is_empty() {
            return Box::new(self.differences(other));
        }
        let (mut own, mut others) = (self.states().peekable(), other.states().peekable());
        Box::new(std::iter::from_fn(move || {
            loop {
                let cell = own.peek().into_iter().chain(others.peek()).map(|&(cell, _)| cell).min()?;
                if own.next_if(|&(next, _)| next == cell) != others.next_if(|&(next, _)| next == cell) {
                    return Some(Strip::of_cell(cell));
                }
            }
        }))
    }

    /// The live cells in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.strips.iter().flat_map(|strip| strip.cells())
    }

    /// The live cells in reading order, with their states.
    pub fn states(&self) -> impl Iterator<Item = (Cell, u8)> {
        let mut groups = self.by_state.chunk_by(|(one, _), (other, _)| position(one) == position(other));
        self.strips.iter().flat_map(move |strip| {
            let group = groups.next().unwrap_or_default();
            strip.cells().map(move |cell| {
                let own = group.iter().find(|(part, _)| part.bits >> (cell.x - part.x) & 1 == 1);
                (cell, own.map_or(1, |&(_, state)| state))
            })
        })
    }

    /// The horizontal runs of cells that have the same state, in reading order. Each is its first cell and its length,
    /// followed by the state.
    pub fn runs_by_state(&self) -> impl Iterator<Item = ((Cell, i64), u8)> {
        let mut cells = self.states().peekable();
        std::iter::from_fn(move || {
            let (start, state) = cells.next()?;
            let length =
                (1..).find(|&length| cells.next_if_eq(&(start + Cell::new(length, 0), state)).is_none())?;
            Some(((start, length), state))
        })
    }

    /// The horizontal runs of live cells in reading order, each as its first cell and its length.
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

    fn strips_by_state(&self, within: Rect, visit: &mut StateVisitor) -> Result<()> {
        if self.by_state.is_empty() {
            return self.strips(within, &mut |strip| visit(strip, 1));
        }
        let first = self.by_state.partition_point(|(strip, _)| strip.y < within.y);
        let mut rows = self.by_state[first..].iter().take_while(|(strip, _)| strip.y < within.bottom());
        rows.try_for_each(|&(strip, state)| strip.clipped(within).map_or(Ok(()), |strip| visit(strip, state)))
    }

    fn highest_state(&self) -> u8 {
        self.by_state.iter().map(|&(_, state)| state).max().unwrap_or(1)
    }

    fn background(&self) -> bool {
        self.background
    }
}

/// The key that sorts strips in reading order.
pub fn position(strip: &Strip) -> (i64, i64) {
    (strip.y, strip.x)
}
