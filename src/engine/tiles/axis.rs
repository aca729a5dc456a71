//! How one direction of a world is cut into tiles.
//!
//! The last tile of a finite side takes what is left. Where that is less than a halo, it borrows from the tile
//! before it, so that a halo never reaches past the nearest neighbor.

use super::tile::{HALO, SIDE};

const STRIDE: i64 = SIDE as i64;
/// Most seeds start at the origin. At a tile's corner, a small one would wake four tiles instead of one.
const ORIGIN_IN_TILE: i64 = 12;

#[derive(Clone, Copy)]
pub enum Axis {
    Endless,
    Finite { length: i64, last: i64, last_start: i64, wraps: bool },
}

impl Axis {
    pub fn finite(length: i64, wraps: bool) -> Self {
        let last = (length - 1) / STRIDE;
        Self::Finite { length, last, last_start: (last * STRIDE).min(length - HALO as i64).max(0), wraps }
    }

    /// The tile that holds a coordinate; for one outside a finite side, the nearest.
    pub fn tile_of(self, coordinate: i64) -> i64 {
        match self {
            Self::Endless => (coordinate + ORIGIN_IN_TILE).div_euclid(STRIDE),
            Self::Finite { last, last_start, .. } if coordinate >= last_start => last,
            Self::Finite { .. } => coordinate.max(0) / STRIDE,
        }
    }

    pub fn start(self, tile: i64) -> i64 {
        match self {
            Self::Finite { last, last_start, .. } if tile == last => last_start,
            Self::Finite { last, length, .. } if tile > last => length,
            Self::Finite { .. } => tile * STRIDE,
            Self::Endless => tile * STRIDE - ORIGIN_IN_TILE,
        }
    }

    pub fn extent(self, tile: i64) -> u8 {
        (self.start(tile + 1) - self.start(tile)) as u8
    }

    /// The tile that is `step` (-1, 0 or 1) further on, unless a wall is there.
    pub fn neighbor(self, tile: i64, step: i64) -> Option<i64> {
        match self {
            Self::Finite { last, wraps, .. } if tile + step < 0 => wraps.then_some(last),
            Self::Finite { last, wraps, .. } if tile + step > last => wraps.then_some(0),
            _ => Some(tile + step),
        }
    }
}
