//! How a window of cells maps to pixels.

use super::{hud, lattice::Lattice};
use crate::{
    error::{Error, Limit, Result},
    life::{Cell, Size},
    text::grouped,
};

/// Its height over the width of a cell, which is half the root of three.
const ROW_OF_HEXAGONS: f64 = 0.866;

#[derive(Clone, Copy, Debug)]
pub enum Zoom {
    /// The most pixels that the longer side may have.
    LongestSide(u64),
    CellSize(u64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    pub cells: Size,
    /// Pixels per cell; none where a pixel stands for several cells.
    pub cell_size: Option<usize>,
    pub width: usize,
    pub height: usize,
    pub lattice: Lattice,
}

/// Where the window is in one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aim {
    pub corner: Cell,
    /// How many pixels of the corner cell are out of the picture, across and down.
    pub scroll: [usize; 2],
    /// How many times as large cells are as in the viewport.
    pub zoom: f64,
    pub ground: Option<Ground>,
}

/// Marks that show how the ground moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ground {
    /// In pixels.
    pub spacing: f64,
    /// The share of that by which they have moved, leftward and upward.
    pub passed: [f64; 2],
}

impl From<Cell> for Aim {
    fn from(corner: Cell) -> Self {
        Self { corner, scroll: [0; 2], zoom: 1.0, ground: None }
    }
}

impl Viewport {
    /// The longest side of a picture that is within a limit, also with a heads-up display.
    pub fn longest_side(max_side: usize, has_hud: bool) -> usize {
        let tallest_hud = hud::height(max_side).max(hud::height(0));
        if has_hud { max_side.saturating_sub(tallest_hud).max(1) } else { max_side }
    }

    pub fn new(cells: Size, lattice: Lattice, zoom: Zoom, has_hud: bool, max_side: usize) -> Result<Self> {
        let longest = cells.longest_side() as u128;
        let (pixels, field) = match zoom {
            Zoom::CellSize(cell_size) => (longest * u128::from(cell_size), "cell_size"),
            Zoom::LongestSide(pixels) => (pixels.into(), "size"),
        };
        let check = |side: u128| {
            if side <= max_side as u128 {
                return Ok(());
            }
            let (side, limit) = (grouped(side), grouped(max_side));
            let cause =
                format!("a picture of {cells} cells would be {side} pixels long, and the limit is {limit}");
            let hint = format!("ask for a smaller `{field}` or `view`");
            Err(Error::past(Limit::ImageSide, cause).with_hint(&hint).in_field(field))
        };
        check(pixels)?;
        let cell_size = (pixels >= longest).then(|| (pixels / longest) as usize);
        // Odd rows of hexagons are moved by half a cell, which should be whole pixels.
        let is_rounded = lattice == Lattice::Hexagonal && matches!(zoom, Zoom::LongestSide(_));
        let cell_size = cell_size.map(|size| if is_rounded && size > 3 { size & !1 } else { size });
        let row_height = |size: usize| {
            if lattice == Lattice::Hexagonal {
                (size as f64 * ROW_OF_HEXAGONS).round() as usize
            } else {
                size
            }
        };
        let side = |side: i64, cell_size: Option<usize>| match cell_size {
            Some(cell_size) => side as usize * cell_size,
            None => (side as u128 * pixels).div_ceil(longest) as usize,
        };
        let (width, height) = (side(cells.width, cell_size), side(cells.height, cell_size.map(row_height)));
        if has_hud {
            check((height + hud::height(width)) as u128)?;
        }
        Ok(Self { cells, cell_size, width, height, lattice })
    }

    /// The pixels for a cell, across and down.
    pub fn scale(&self) -> [f64; 2] {
        let (across, down) =
            (self.width as f64 / self.cells.width as f64, self.height as f64 / self.cells.height as f64);
        // A thin picture's short side is rounded up to a pixel.
        if self.cell_size.is_some() { [across, down] } else { [across.min(down); 2] }
    }
}
