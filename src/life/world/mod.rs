//! Worlds, which are the surfaces that cells live on.
//!
//! A world has *straight edges* if each edge is a wall or is joined to the opposite edge without a twist or a shift. It
//! is *plain* if it is the plane, or a finite torus or box with straight edges. A topology and a size fully describe a
//! plain world.
//!
//! `edges.rs` says which cell lies beyond an edge, and `suffix.rs` reads and writes Golly's notation for worlds.

mod edges;
mod suffix;

use std::fmt;

use super::geometry::{Cell, Rect, Size};
use crate::error::{Code, Error, Result};
pub use edges::Piece;

/// The kind of world. The plane is infinite, a torus wraps around, and a box is surrounded by dead cells. The other
/// three join their edges as in Golly.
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
#[strum(serialize_all = "snake_case")]
#[serde(rename_all = "snake_case")]
pub enum Topology {
    Plane,
    Torus,
    Box,
    KleinBottle,
    CrossSurface,
    Sphere,
}

/// The surface that cells live on, such as the infinite plane or a torus. A finite world has its top-left cell at
/// (0,0).
///
/// For other worlds, such as tubes and Klein bottles, parse Golly's notation for a bounded grid.
///
/// ```
/// use lifecast::World;
///
/// assert_eq!("T30,20".parse::<World>()?, World::torus(30, 20)?);
/// assert_eq!("K30*,20".parse::<World>()?.to_string(), "30x20 Klein bottle");
/// # Ok::<(), lifecast::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct World {
    topology: Topology,
    /// The width and height. Either is 0 if the world is infinite in that direction.
    size: Size,
    /// How far a cell moves in x when it crosses the bottom edge, or in y when it crosses the right one.
    shift: Cell,
    /// Whether a Klein bottle is twisted between its left and right edges, instead of its top and bottom edges.
    has_twisted_sides: bool,
}

impl World {
    /// The infinite plane.
    pub const PLANE: Self = Self::unshifted(Topology::Plane, Size::new(0, 0));

    /// A world that wraps around at its edges. Fails unless the width and height are from 1 to 10^18.
    pub fn torus(width: i64, height: i64) -> Result<Self> {
        Size::checked("a torus", width, height).map(Self::torus_of)
    }

    /// A world whose cells beyond the edges are always dead. Fails unless the width and height are from 1 to 10^18.
    pub fn boxed(width: i64, height: i64) -> Result<Self> {
        Size::checked("a box", width, height).map(Self::box_of)
    }

    const fn unshifted(topology: Topology, size: Size) -> Self {
        Self { topology, size, shift: Cell::ORIGIN, has_twisted_sides: false }
    }

    pub(crate) fn torus_of(size: Size) -> Self {
        Self::unshifted(Topology::Torus, size)
    }

    pub(crate) fn box_of(size: Size) -> Self {
        Self::unshifted(Topology::Box, size)
    }

    pub(crate) fn of(topology: Topology, size: Size) -> Result<Self> {
        match topology {
            Topology::Plane => Ok(Self::PLANE),
            Topology::Sphere if size.width != size.height => Err(Error::new(
                Code::InvalidParameter,
                format!("a sphere needs the same width and height, and cannot be {size}"),
            )),
            _ => Ok(Self::unshifted(topology, size)),
        }
    }

    /// The same kind of world with other sides. Fails if its kind does not allow them.
    pub(crate) fn resized(self, size: Size) -> Result<Self> {
        if self.topology == Topology::Sphere {
            return Self::of(Topology::Sphere, size);
        }
        // The parser knows which shifts suit which sides.
        Self { size, ..self }.suffix().trim_start_matches(':').parse()
    }

    /// The rectangle that the world covers, or `None` if it is infinite in either direction.
    pub fn rect(self) -> Option<Rect> {
        self.size().map(|size| size.at(Cell::ORIGIN))
    }

    /// The rectangle that the world covers. In an infinite direction, it extends as far as any state can reach.
    pub(crate) fn extent(self) -> Rect {
        let along =
            |side: i64| if side == 0 { (Rect::EVERYWHERE.x, Rect::EVERYWHERE.width) } else { (0, side) };
        let ((x, width), (y, height)) = (along(self.size.width), along(self.size.height));
        Rect::new(x, y, width, height)
    }

    pub(crate) fn topology(self) -> Topology {
        self.topology
    }

    /// The width and height. Either is 0 if the world is infinite in that direction.
    pub(crate) fn sides(self) -> Size {
        self.size
    }

    /// The size of the world, or `None` if it is infinite in either direction.
    pub(crate) fn size(self) -> Option<Size> {
        (self.size.area() > 0).then_some(self.size)
    }

    /// Whether each edge is a wall, or is joined to the opposite edge without a twist or a shift.
    pub(crate) fn has_straight_edges(self) -> bool {
        matches!(self.topology, Topology::Plane | Topology::Torus | Topology::Box)
            && self.shift == Cell::ORIGIN
    }

    /// Whether this is the plane, or a finite torus or box with straight edges.
    pub(crate) fn is_plain(self) -> bool {
        self == Self::PLANE || self.has_straight_edges() && self.size().is_some()
    }

    /// Whether this is a finite torus without a shift.
    pub(crate) fn wraps(self) -> bool {
        self.topology == Topology::Torus && self.is_plain()
    }

    pub(crate) fn torus_size(self) -> Option<Size> {
        self.wraps().then_some(self.size)
    }

    /// The cell that Golly calls (0,0), which is the center of a finite world.
    pub(crate) fn golly_origin(self) -> Cell {
        self.size.half()
    }
}

impl fmt::Display for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = match (self.topology, self.size()) {
            (Topology::Plane, _) => return f.write_str("plane"),
            (Topology::Torus, None) => "tube",
            (Topology::Box, None) => "strip",
            (Topology::Torus, _) if !self.has_straight_edges() => "shifted torus",
            (Topology::KleinBottle, _) => "Klein bottle",
            (Topology::CrossSurface, _) => "cross-surface",
            (topology, _) => topology.into(),
        };
        match self.size {
            Size { width: 0, height } => write!(f, "{name} of height {height}"),
            Size { width, height: 0 } => write!(f, "{name} of width {width}"),
            size => write!(f, "{size} {name}"),
        }
    }
}
