//! The surface that cells live on.

use std::fmt;

use super::{Cell, Rect, Size};

/// A finite world has its top-left cell at (0,0).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum World {
    Plane,
    Torus(Size),
    Box(Size),
}

impl World {
    pub fn size(self) -> Option<Size> {
        match self {
            Self::Plane => None,
            Self::Torus(size) | Self::Box(size) => Some(size),
        }
    }

    pub fn rect(self) -> Option<Rect> {
        self.size().map(|size| size.at(Cell::ORIGIN))
    }

    pub fn topology(self) -> &'static str {
        match self {
            Self::Plane => "plane",
            Self::Torus(_) => "torus",
            Self::Box(_) => "box",
        }
    }

    /// The cell of this world that a coordinate means: wrapped on a torus, none outside a box.
    pub fn locate(self, cell: Cell) -> Option<Cell> {
        match self {
            Self::Plane => Some(cell),
            Self::Torus(size) => {
                Some(Cell::new(cell.x.rem_euclid(size.width), cell.y.rem_euclid(size.height)))
            }
            Self::Box(size) => size.at(Cell::ORIGIN).contains(cell).then_some(cell),
        }
    }

    /// Where Golly's (0,0) is in our coordinates.
    pub fn golly_origin(self) -> Cell {
        self.size().map_or(Cell::ORIGIN, Size::half)
    }
}

impl fmt::Display for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.size() {
            Some(size) => write!(f, "{size} {}", self.topology()),
            None => f.write_str(self.topology()),
        }
    }
}
