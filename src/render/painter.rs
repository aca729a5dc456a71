//! Draws states.

use super::{
    Color, Style, Viewport,
    image::Image,
    palette::{DEAD, GRID, LIVE, SHADES, palette},
};
use crate::life::{Budget, Result, State};

pub struct Painter {
    viewport: Viewport,
    grid_lines: bool,
    palette: Vec<Color>,
    image: Image,
    budget: Budget,
}

impl Painter {
    pub fn new(viewport: Viewport, style: Style, budget: &Budget) -> Result<Self> {
        let grid_lines =
            viewport.cell_size.is_some_and(|size| size >= 3 && style.grid_lines.unwrap_or(size >= 8));
        let palette = palette(style.colors, grid_lines, viewport.cell_size.is_none());
        let image = Image::new(viewport.width, viewport.height, budget)?;
        Ok(Self { viewport, grid_lines, palette, image, budget: budget.clone() })
    }

    pub fn palette(&self) -> &[Color] {
        &self.palette
    }

    pub fn paint(&mut self, state: &dyn State) -> Result<&Image> {
        let Viewport { window, width, cell_size, .. } = self.viewport;
        let (pixels, mut pacer) = (&mut self.image.pixels, self.budget.pacer());
        pixels.fill(DEAD);
        let Some(size) = cell_size else {
            let (cells, side) =
                (window.size().longest_side() as i128, width.max(self.viewport.height) as i128);
            let _memory = self.budget.reserve(pixels.len() * size_of::<f32>())?;
            let mut counts = vec![0f32; pixels.len()];
            state.tally(window, 0, &mut |cell, count| {
                let [x, y] = [cell.x - window.x, cell.y - window.y]
                    .map(|offset| (i128::from(offset) * side / cells) as usize);
                counts[y * width + x] += count as f32;
                pacer.step()
            })?;
            let area = (cells as f32 / side as f32).powi(2);
            for (pixel, count) in pixels.iter_mut().zip(counts) {
                *pixel = ((2.0 * count / area).sqrt().min(1.0) * f32::from(SHADES)).ceil() as u8;
            }
            return Ok(&self.image);
        };
        state.strips(window, &mut |strip| {
            for (x, length) in strip.runs() {
                let start = ((strip.y - window.y) as usize * width + (x - window.x) as usize) * size;
                pixels[start..][..length as usize * size].fill(LIVE);
            }
            pacer.step()
        })?;
        for band in pixels.chunks_exact_mut(width * size) {
            if self.grid_lines {
                band[size - 1..width].iter_mut().step_by(size).for_each(|pixel| *pixel = GRID);
            }
            (1..size).for_each(|row| band.copy_within(..width, row * width));
            if self.grid_lines {
                band[(size - 1) * width..].fill(GRID);
            }
        }
        Ok(&self.image)
    }
}
