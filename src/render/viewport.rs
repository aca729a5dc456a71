//! How a window of cells maps to pixels.

use crate::life::{Code, Error, Rect, Result, grouped};

#[derive(Clone, Copy)]
pub enum Zoom {
    /// The most pixels that the longer side may have.
    LongestSide(i64),
    CellSize(i64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    pub window: Rect,
    /// Pixels per cell; none where a pixel stands for several cells.
    pub cell_size: Option<usize>,
    pub width: usize,
    pub height: usize,
}

impl Viewport {
    pub fn new(window: Rect, zoom: Zoom, max_side: usize) -> Result<Self> {
        let cells = window.size().longest_side() as u128;
        let (pixels, field) = match zoom {
            Zoom::CellSize(cell_size) => (cells * cell_size as u128, "cell_size"),
            Zoom::LongestSide(pixels) => (pixels as u128, "size"),
        };
        if pixels > max_side as u128 {
            let detail = format!(
                "a window of {} cells would be {} pixels long, and the limit is {} (--max-image-side); \
                 ask for a smaller `{field}` or `view`",
                window.size(),
                grouped(pixels),
                grouped(max_side)
            );
            return Err(Error::new(Code::ImageLimit, detail).in_field(field));
        }
        let cell_size = (pixels >= cells).then(|| (pixels / cells) as usize);
        let side = |side: i64| match cell_size {
            Some(cell_size) => side as usize * cell_size,
            None => (side as u128 * pixels).div_ceil(cells) as usize,
        };
        Ok(Self { window, cell_size, width: side(window.width), height: side(window.height) })
    }
}
