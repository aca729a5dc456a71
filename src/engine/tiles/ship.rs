//! Recognizes small spaceships whose period divides eight, and predicts where they will be.

use std::sync::Arc;

use crate::{
    engine::kernel::{Kernel, Square},
    error::Result,
    life::{Cell, Rect, State, Strip},
};

const PERIOD: usize = 8;
/// The greatest width or height of a ship that is recognized.
pub const SIDE: usize = 16;
/// Two cells *touch* if they are at most this far apart. Cells that are further apart have no neighbor in
/// common.
pub const TOUCH_DISTANCE: i64 = 2;

/// A pattern of at most `SIDE` by `SIDE` cells, at some place on the plane.
#[derive(Clone, Copy, PartialEq)]
pub struct SmallPattern {
    pub bounds: Rect,
    rows: [u16; SIDE],
}

impl SmallPattern {
    /// Returns `None` if the rows are empty, or if their live cells span more than `SIDE`.
    fn of(rows: &[u64], corner: Cell) -> Option<Self> {
        let (top, bottom) = (rows.iter().position(|&row| row != 0)?, rows.iter().rposition(|&row| row != 0)?);
        let bits = rows.iter().fold(0, |any, row| any | row);
        let bounds =
            Rect { height: (bottom - top) as i64 + 1, ..Strip { x: 0, y: top as i64, bits }.bounds() };
        let rows = std::array::from_fn(|y| rows.get(top + y).map_or(0, |row| (row >> bounds.x) as u16));
        (bounds.size().longest_side() <= SIDE as i64).then_some(Self { bounds: bounds.moved(corner), rows })
    }

    /// The cluster of cells that are joined to a live cell by touching, or `None` if it is too large to be a
    /// ship.
    pub fn around(cell: Cell, state: &dyn State) -> Result<Option<Self>> {
        const REACH: usize = SIDE + 2 * TOUCH_DISTANCE as usize;
        let view = Rect::of_cell(cell).grown(REACH as i64);
        let (mut live, mut found) = ([0; 2 * REACH + 1], [0; 2 * REACH + 1]);
        state.strips(view, &mut |strip| {
            live[(strip.y - view.y) as usize] |= strip.bits << (strip.x - view.x);
            Ok(())
        })?;
        found[REACH] = 1 << REACH;
        loop {
            let before = found;
            for y in 2..live.len() - 2 {
                let near = found[y - 2..=y + 2].iter().fold(0, |any, row| any | row);
                found[y] = live[y] & (near << 2 | near << 1 | near | near >> 1 | near >> 2);
            }
            if found == before {
                return Ok(Self::of(&found, view.corner()));
            }
        }
    }

    pub fn moved(self, offset: Cell) -> Self {
        Self { bounds: self.bounds.moved(offset), ..self }
    }

    pub fn strips(self) -> impl Iterator<Item = Strip> {
        let Rect { x, y, .. } = self.bounds;
        (y..).zip(self.rows).filter(|&(_, row)| row != 0).map(move |(y, row)| Strip {
            x,
            y,
            bits: row.into(),
        })
    }

    pub fn population(self) -> u32 {
        self.rows.iter().map(|row| row.count_ones()).sum()
    }
}

/// One kind of ship, in one direction and starting phase, whose bounds start with their corner at the origin.
pub struct ShipType {
    phases: [SmallPattern; PERIOD],
    /// How far the ship moves in `PERIOD` generations.
    shift: Cell,
    /// A rectangle that contains the ship throughout its first two periods.
    envelope: Rect,
}

impl ShipType {
    /// Runs a pattern alone on a dead background, and returns `None` unless it comes back in another place.
    pub fn of(pattern: SmallPattern, kernel: &mut Kernel) -> Option<Self> {
        const MARGIN: usize = 24;
        let (mut square, mut phases) = (Square::EMPTY, [pattern; PERIOD]);
        (0..SIDE).for_each(|y| square.0[MARGIN + y] = u64::from(pattern.rows[y]) << MARGIN);
        let now = |square: &Square| SmallPattern::of(&square.0, Cell::new(1, 1).times(-(MARGIN as i64)));
        let mut later = square.clone();
        kernel.evolve(&mut later, PERIOD, PERIOD, false);
        let shift = now(&later).filter(|last| last.rows == pattern.rows)?.bounds.corner();
        if shift == Cell::ORIGIN {
            return None;
        }
        for phase in &mut phases {
            *phase = now(&square)?;
            kernel.evolve(&mut square, 1, 1, false);
        }
        let envelope = phases.iter().map(|phase| phase.bounds).reduce(Rect::union)?;
        Some(Self { phases, shift, envelope: envelope.union(envelope.moved(shift)) })
    }

    pub fn starts_as(&self, pattern: SmallPattern) -> bool {
        self.phases[0].rows == pattern.rows
    }
}

/// A ship that was found at `corner` in generation `since`. Its methods accept no earlier generation.
pub struct EscapedShip {
    pub ship_type: Arc<ShipType>,
    pub corner: Cell,
    pub since: u64,
}

impl EscapedShip {
    fn offset(&self, generation: u64) -> Cell {
        self.corner + self.ship_type.shift.times(((generation - self.since) / PERIOD as u64) as i64)
    }

    pub fn at(&self, generation: u64) -> SmallPattern {
        self.ship_type.phases[((generation - self.since) % PERIOD as u64) as usize]
            .moved(self.offset(generation))
    }

    /// A rectangle that contains the ship for one period, starting at `generation`.
    pub fn envelope(&self, generation: u64) -> Rect {
        self.ship_type.envelope.moved(self.offset(generation))
    }

    pub fn will_touch(&self, area: Rect, from: u64) -> bool {
        ever_touch(self.envelope(from), self.ship_type.shift, area)
    }

    pub fn will_meet(&self, other: &Self, from: u64) -> bool {
        let relative_shift = self.ship_type.shift - other.ship_type.shift;
        let in_phase =
            |generation| ever_touch(self.at(generation).bounds, relative_shift, other.at(generation).bounds);
        ever_touch(self.envelope(from), relative_shift, other.envelope(from))
            && (from..from + PERIOD as u64).any(in_phase)
    }
}

/// Whether `moving` touches `fixed` after any number of shifts. It may wrongly say yes, but never wrongly says
/// no.
fn ever_touch(moving: Rect, shift: Cell, fixed: Rect) -> bool {
    let Rect { x, y, width, height } = fixed.grown(TOUCH_DISTANCE);
    let (mut first, mut last) = (0, i64::MAX);
    for (shift, min, max) in [
        (shift.x, x - moving.right() + 1, x + width - moving.x - 1),
        (shift.y, y - moving.bottom() + 1, y + height - moving.y - 1),
    ] {
        let (shift, min, max) = if shift < 0 { (-shift, -max, -min) } else { (shift, min, max) };
        if max < 0 || shift == 0 && min > 0 {
            return false;
        }
        if shift > 0 {
            (first, last) = (first.max(min / shift), last.min(max / shift));
        }
    }
    first <= last
}
