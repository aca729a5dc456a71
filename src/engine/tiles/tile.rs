//! One tile: its cells, its shape and its neighbors.

use crate::life::{Cell, low_bits, set_bits};

pub const SIDE: usize = 48;
pub const HALO: usize = 8;

/// A tile's cells, in bits `HALO..HALO + SIDE` of each row. All other bits are clear.
pub type Rows = [u64; SIDE];

/// A tile that stays empty and stands in for every one that does not exist.
pub const ABSENT: u32 = 0;

/// Directions count the 3x3 block in reading order, so that `8 - direction` is the opposite one.
pub const ITSELF: usize = 4;

#[derive(Clone, Copy, Default)]
pub struct Shape {
    pub width: u8,
    pub height: u8,
    pub west_width: u8,
    pub north_height: u8,
    /// The directions in which a box ends.
    pub walls: Reach,
}

#[derive(Clone, Copy, Default)]
pub struct Tile {
    /// The tile's column and row among the tiles.
    pub place: Cell,
    pub neighbors: [u32; 9],
    pub shape: Shape,
    /// The directions in which the neighbor exists.
    pub linked: Reach,
}

impl Tile {
    pub fn link(&mut self, direction: usize, neighbor: u32) {
        self.neighbors[direction] = neighbor;
        self.linked = self.linked.with(direction);
    }
}

/// A set of directions. For some cells of a tile, it is the tiles that can see them within one pass.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Reach(u16);

impl Reach {
    pub const NOWHERE: Self = Self(0);
    pub const NORTH: usize = 1;
    pub const WEST: usize = 3;
    pub const EAST: usize = 5;
    pub const SOUTH: usize = 7;

    pub fn of(rows: &Rows, shape: Shape) -> Self {
        let rows = &rows[..shape.height.into()];
        let bands = [&rows[..rows.len().min(HALO)], rows, &rows[rows.len().saturating_sub(HALO)..]];
        Self::of_bands(bands.map(|band| band.iter().fold(0, |any, row| any | row)), shape)
    }

    /// From the columns that have cells in the top rows, in any row, and in the bottom rows.
    #[inline(always)]
    pub fn of_bands(bands: [u64; 3], shape: Shape) -> Self {
        let mut directions = 0;
        for direction in 0..9 {
            directions |=
                u16::from(bands[direction / 3] & column_bands(shape)[direction % 3] != 0) << direction;
        }
        Self(directions)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn directions(self) -> impl Iterator<Item = usize> {
        set_bits(self.0.into()).map(|direction| direction as usize)
    }

    pub fn with(self, direction: usize) -> Self {
        Self(self.0 | 1 << direction)
    }

    pub fn has(self, direction: usize) -> bool {
        self.0 >> direction & 1 == 1
    }
}

impl FromIterator<usize> for Reach {
    fn from_iter<I: IntoIterator<Item = usize>>(directions: I) -> Self {
        Self(directions.into_iter().fold(0, |set, direction| set | 1 << direction))
    }
}

/// The columns that the western neighbor sees, all of the tile's, and those that the eastern one sees.
#[inline(always)]
pub fn column_bands(shape: Shape) -> [u64; 3] {
    let band = low_bits(HALO as i64);
    [band << HALO, low_bits(shape.width.into()) << HALO, band << shape.width]
}
