//! The surface that cells live on.

use std::fmt;

use super::geometry::{Cell, Rect, Size};
use crate::error::Result;

/// What lies beyond the edges.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    strum::IntoStaticStr,
    strum::VariantArray,
    serde::Serialize,
    utoipa::ToSchema,
)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum Topology {
    Plane,
    Torus,
    Box,
}

/// The surface that cells live on. A finite one has its top-left cell at (0,0).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct World {
    topology: Topology,
    /// Zero on the plane.
    size: Size,
}

impl World {
    /// The infinite plane.
    pub const PLANE: Self = Self { topology: Topology::Plane, size: Size::new(0, 0) };

    /// A world that wraps around at its edges. A side is from 1 to 10^18.
    pub fn torus(width: i64, height: i64) -> Result<Self> {
        Size::checked("a torus", width, height).map(Self::torus_of)
    }

    /// A world that is dead beyond its edges. A side is from 1 to 10^18.
    pub fn boxed(width: i64, height: i64) -> Result<Self> {
        Size::checked("a box", width, height).map(Self::box_of)
    }

    pub(crate) fn torus_of(size: Size) -> Self {
        Self { topology: Topology::Torus, size }
    }

    pub(crate) fn box_of(size: Size) -> Self {
        Self { topology: Topology::Box, size }
    }

    /// All the cells of a finite world.
    pub fn rect(self) -> Option<Rect> {
        self.size().map(|size| size.at(Cell::ORIGIN))
    }

    pub(crate) fn topology(self) -> Topology {
        self.topology
    }

    pub(crate) fn size(self) -> Option<Size> {
        (self.topology != Topology::Plane).then_some(self.size)
    }

    pub(crate) fn wraps(self) -> bool {
        self.topology == Topology::Torus
    }

    pub(crate) fn torus_size(self) -> Option<Size> {
        self.wraps().then_some(self.size)
    }

    /// The cell of this world that a coordinate means: wrapped on a torus, none outside a box.
    pub(crate) fn locate(self, cell: Cell) -> Option<Cell> {
        let Size { width, height } = self.size;
        match self.topology {
            Topology::Plane => Some(cell),
            Topology::Torus => Some(Cell::new(cell.x.rem_euclid(width), cell.y.rem_euclid(height))),
            Topology::Box => self.size.at(Cell::ORIGIN).contains(cell).then_some(cell),
        }
    }

    /// Where Golly's (0,0) is in our coordinates.
    pub(crate) fn golly_origin(self) -> Cell {
        self.size.half()
    }
}

impl fmt::Display for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let topology: &str = self.topology.into();
        match self.size() {
            Some(size) => write!(f, "{size} {topology}"),
            None => f.write_str(topology),
        }
    }
}
