//! How a window of cells maps to pixels.

use super::hud;
use crate::{
    error::{Error, Limit, Result},
    life::{Cell, Size},
    text::grouped,
};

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
}

/// Where the window is in one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aim {
    pub corner: Cell,
    /// How many pixels of the corner cell are out of the picture, across and down.
    pub scroll: [usize; 2],
}

impl From<Cell> for Aim {
    fn from(corner: Cell) -> Self {
        Self { corner, scroll: [0; 2] }
    }
}

impl Viewport {
    /// The longest side of a picture that is within a limit, also with a heads-up display.
    pub fn longest_side(max_side: usize, has_hud: bool) -> usize {
        let tallest_hud = hud::height(max_side).max(hud::height(0));
        if has_hud { max_side.saturating_sub(tallest_hud).max(1) } else { max_side }
    }

    pub fn new(cells: Size, zoom: Zoom, has_hud: bool, max_side: usize) -> Result<Self> {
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
        let side = |side: i64| match cell_size {
            Some(cell_size) => side as usize * cell_size,
            None => (side as u128 * pixels).div_ceil(longest) as usize,
        };
        let (width, height) = (side(cells.width), side(cells.height));
        if has_hud {
            check((height + hud::height(width)) as u128)?;
        }
        Ok(Self { cells, cell_size, width, height })
    }
}
