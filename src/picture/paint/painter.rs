//! Draws one state after another.

use super::{
    hud::{self, Readout},
    image::Image,
    palette::{DEAD, LIVE, Palette},
    shading,
    theme::Style,
    viewport::{Aim, Viewport},
};
use crate::{
    budget::Budget,
    error::Result,
    life::{Cell, Rect, State, set_bits},
};

pub struct Painter {
    pub viewport: Viewport,
    pub palette: Palette,
    /// The last state seen. Where cells get whole pixels, it has a spare row and column for scrolling.
    pub dots: Image,
    aim: Option<Aim>,
    budget: Budget,
}

impl Painter {
    pub fn new(viewport: Viewport, style: &Style, budget: &Budget) -> Result<Self> {
        let (width, height) = match viewport.cell_size {
            Some(size) => (viewport.width / size + 1, viewport.height / size + 1),
            None => (viewport.width, viewport.height),
        };
        let (palette, dots) = (Palette::new(style, viewport.cell_size), Image::blank(width, height, budget)?);
        Ok(Self { viewport, palette, dots, aim: None, budget: budget.clone() })
    }

    /// The height of a whole image, with its heads-up display.
    pub fn height(&self) -> usize {
        self.viewport.height + self.palette.panel.map_or(0, |_| hud::height(self.viewport.width))
    }

    /// Takes in a state, and returns how many live cells are in view.
    pub fn look(&mut self, state: &dyn State, aim: Aim) -> Result<f64> {
        let window = self.viewport.cells.at(aim.corner);
        let previous_aim = self.aim.replace(aim);
        if self.viewport.cell_size.is_none() {
            return shading::shade(state, window, &self.palette, &mut self.dots, &self.budget);
        }

        let (width, height) = (self.dots.width, self.dots.height());
        let mut dots = Image::blank(width, height, &self.budget)?;
        let (mut count, mut pacer) = (0, self.budget.pacer());
        state.strips_by_state(
            Rect { width: width as i64, height: height as i64, ..window },
            &mut |strip, state| {
                let ink = self.palette.ink(state);
                let start = (strip.y - window.y) as usize * width + (strip.x - window.x) as usize;
                set_bits(strip.bits).for_each(|bit| dots.pixels[start + bit as usize] = ink);
                count += strip.clipped(window).map_or(0, |inside| u64::from(inside.bits.count_ones()));
                pacer.step()
            },
        )?;
        if let Some(previous) = previous_aim.filter(|_| !self.palette.aging.is_empty()) {
            self.age(&mut dots, aim.corner - previous.corner)?;
        }
        self.dots = dots;
        Ok(count as f64)
    }

    /// Marks new dots by what their cells were before the window moved by `moved`.
    fn age(&self, dots: &mut Image, moved: Cell) -> Result<()> {
        let mut pacer = self.budget.pacer();
        for (y, row) in (moved.y..).zip(dots.pixels.chunks_mut(self.dots.width)) {
            pacer.steps(row.len() / 64)?;
            let before =
                usize::try_from(y).ok().filter(|&y| y < self.dots.height()).map(|y| self.dots.row(y));
            // A state keeps its own color.
            for (x, dot) in (moved.x..).zip(row).filter(|(_, dot)| **dot <= LIVE) {
                if let Some(&ink) = before.and_then(|before| before.get(usize::try_from(x).ok()?)) {
                    *dot = self.palette.aging[usize::from(ink)][usize::from(*dot != DEAD)];
                }
            }
        }
        Ok(())
    }

    /// The last state seen, in pixels.
    pub fn image(&self, readout: impl FnOnce() -> Readout) -> Result<Image> {
        let Viewport { width, height, cell_size, .. } = self.viewport;
        let mut image = Image::with_room(width, self.height(), &self.budget)?;
        match cell_size {
            Some(size) => self.magnify(size, &mut image.pixels),
            None => image.pixels.extend_from_slice(&self.dots.pixels),
        }
        if let Some(panel) = self.palette.panel {
            image.pixels.resize(width * self.height(), panel);
            hud::draw(&readout(), &mut image.pixels[width * height..], width);
        }
        Ok(image)
    }

    /// A grid line is the last row and column of each cell.
    fn magnify(&self, size: usize, pixels: &mut Vec<u8>) {
        let (Viewport { width, height, .. }, [left, top]) =
            (self.viewport, self.aim.map_or([0; 2], |aim| aim.scroll));
        let mut line = vec![DEAD; self.dots.width * size + 16];
        for y in top..top + height {
            if y == top || y % size == 0 {
                widen(self.dots.row(y / size), size, &mut line);
                self.palette.grid.inspect(|&grid| {
                    line[size - 1..].iter_mut().step_by(size).for_each(|pixel| *pixel = grid)
                });
            }
            match self.palette.grid {
                Some(grid) if y % size == size - 1 => pixels.resize(pixels.len() + width, grid),
                _ => pixels.extend_from_slice(&line[left..left + width]),
            }
        }
    }
}

/// Repeats each dot `size` times. The line has 16 bytes to spare, so small cells can be written too wide.
fn widen(dots: &[u8], size: usize, line: &mut [u8]) {
    match size {
        1 => line[..dots.len()].copy_from_slice(dots),
        2 => line
            .as_chunks_mut()
            .0
            .iter_mut()
            .zip(dots)
            .for_each(|(pair, &dot)| *pair = (u16::from(dot) * 0x101).to_ne_bytes()),
        3..=16 => dots.iter().enumerate().for_each(|(x, &dot)| line[x * size..][..16].fill(dot)),
        _ => line.chunks_mut(size).zip(dots).for_each(|(cell, &dot)| cell.fill(dot)),
    }
}
