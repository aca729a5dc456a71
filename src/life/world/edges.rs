//! Maps positions beyond the edges of a world to the cells that they are joined to. Corners are treated as in Golly.

use super::{Topology, World};
use crate::life::geometry::{Cell, Rect, Size};

/// A rectangle of a world, as it appears somewhere in or beyond the world.
#[derive(Clone, Copy)]
pub struct Piece {
    /// The cells, in the world's own coordinates.
    pub cells: Rect,
    /// The position at which the top left corner of the piece appears.
    pub corner: Cell,
    /// The cell that appears at that corner.
    first: Cell,
    /// The step in the world that appears as a step to the right.
    pub right: Cell,
    /// The step in the world that appears as a step down.
    down: Cell,
}

/// The cell that appears at one position in or beyond a world, and how the world is mirrored or turned there.
#[derive(Clone, Copy)]
struct Unfolded {
    cell: Cell,
    /// The step in the world that appears as a step to the right.
    right: Cell,
    /// The step in the world that appears as a step down.
    down: Cell,
}

const RIGHT: Cell = Cell::new(1, 0);
const DOWN: Cell = Cell::new(0, 1);

impl Piece {
    /// The position at which one of its cells appears.
    pub fn position_of(&self, cell: Cell) -> Cell {
        self.corner + Cell::new((cell - self.first).dot(self.right), (cell - self.first).dot(self.down))
    }

    /// Whether it appears neither mirrored nor turned.
    pub fn is_upright(&self) -> bool {
        (self.right, self.down) == (RIGHT, DOWN)
    }
}

impl World {
    /// The cell that a user's coordinates refer to. A torus wraps them, and in any other world they must lie inside.
    #[inline]
    pub(crate) fn locate(self, cell: Cell) -> Option<Cell> {
        match self.topology {
            Topology::Plane => Some(cell),
            _ if self.extent().contains(cell) => Some(cell),
            Topology::Torus => Some(self.around_torus(cell)),
            _ => None,
        }
    }

    /// The cell whose state a neighbor sees at a position, or `None` beyond the wall of a box.
    pub(crate) fn seen_at(self, position: Cell) -> Option<Cell> {
        self.locate(position).or_else(|| (self.topology != Topology::Box).then(|| self.unfold(position).cell))
    }

    /// Splits an area, which may reach beyond the edges, into the rectangles of the world that appear in it.
    #[inline]
    pub(crate) fn pieces(self, area: Rect) -> impl Iterator<Item = Piece> {
        let extent = self.extent();
        let area = if self.topology == Topology::Box { area.intersection(extent) } else { Some(area) };
        // The area is cut into horizontal bands, each as high as the lowest of its pieces.
        let band = move |area: Rect| {
            let piece_at = move |x: i64| {
                let unfolded @ Unfolded { cell: first, right, down } = self.unfold(Cell::new(x, area.y));
                let room = |step: Cell| match (step.x, step.y) {
                    (1, _) => extent.right() - first.x,
                    (-1, _) => first.x + 1,
                    (_, 1) => extent.bottom() - first.y,
                    _ => first.y + 1,
                };
                let size = Size::new(room(right).min(area.right() - x), room(down).min(area.height));
                (size.at(Cell::new(x, area.y)), unfolded)
            };
            std::iter::successors(Some(piece_at(area.x)), move |(last, _)| {
                (last.right() < area.right()).then(|| piece_at(last.right()))
            })
        };
        let lowest = move |area: Rect| Rect {
            height: band(area).fold(area.height, |least, (part, _)| least.min(part.height)),
            ..area
        };
        let bands = std::iter::successors(area.map(lowest), move |last| {
            let rest = Rect { y: last.bottom(), height: area?.bottom() - last.bottom(), ..*last };
            (rest.height > 0).then(|| lowest(rest))
        });
        bands.flat_map(band).map(|(part, Unfolded { cell: first, right, down })| {
            let last = first + right.times(part.width - 1) + down.times(part.height - 1);
            Piece {
                cells: Rect::of_cell(first).union(Rect::of_cell(last)),
                corner: part.corner(),
                first,
                right,
                down,
            }
        })
    }

    /// Copies of the world, some of them mirrored or turned, cover the whole plane. This gives the cell that appears at a
    /// position, and the steps in the world that appear there as steps to the right and down.
    #[inline]
    fn unfold(self, position @ Cell { x, y }: Cell) -> Unfolded {
        if let Some(cell) = self.locate(position) {
            return Unfolded { cell, right: RIGHT, down: DOWN };
        }
        let Size { width, height } = self.size;
        let (crosses_x, crosses_y) = (x.div_euclid(width) & 1 == 1, y.div_euclid(height) & 1 == 1);
        // A sphere joins the top edge to the left one, and the bottom edge to the right one.
        let ([x, y], right, down) = match (self.topology, crosses_x, crosses_y) {
            (Topology::Sphere, true, false) => ([y, -1 - x], -DOWN, RIGHT),
            (Topology::Sphere, false, true) => ([-1 - y, x], DOWN, -RIGHT),
            _ => {
                let twists =
                    |sides: bool| self.topology != Topology::KleinBottle || self.has_twisted_sides == sides;
                // The direction of the shift matches what Golly does. The diagram in Golly's help shows the opposite.
                let (x, right) =
                    if crosses_y && twists(false) { (-1 - x - self.shift.x, -RIGHT) } else { (x, RIGHT) };
                let (y, down) =
                    if crosses_x && twists(true) { (-1 - y - self.shift.y, -DOWN) } else { (y, DOWN) };
                ([x, y], right, down)
            }
        };
        Unfolded { cell: Cell::new(x.rem_euclid(width), y.rem_euclid(height)), right, down }
    }

    fn around_torus(self, Cell { x, y }: Cell) -> Cell {
        let Size { width, height } = self.size;
        let wraps = |at: i64, side: i64| i128::from(at.checked_div_euclid(side).unwrap_or(0));
        let wrapped = |at: i64, shift: i128, side: i64| {
            (i128::from(at) + shift).checked_rem_euclid(side.into()).map_or(at, |wrapped| wrapped as i64)
        };
        Cell::new(
            wrapped(x, wraps(y, height) * i128::from(self.shift.x), width),
            wrapped(y, wraps(x, width) * i128::from(self.shift.y), height),
        )
    }
}
