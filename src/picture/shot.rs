//! A window, and how it moves.

use super::paint::Aim;
use crate::life::{Cell, Rect, Size, State, World};

#[derive(Clone, Copy)]
pub struct Shot {
    /// At generation 0.
    pub window: Rect,
    pub motion: Motion,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Motion {
    None,
    /// Moves evenly, by pixels, so that a spaceship stands still and the grid scrolls by.
    Steady {
        displacement: Cell,
        period: u64,
    },
    /// Keeps the middle of the bounds in the middle.
    Centered,
}

impl Shot {
    pub fn fixed(window: Rect) -> Self {
        Self { window, motion: Motion::None }
    }

    pub fn wraps(&self, world: World) -> bool {
        world.wraps() && matches!(self.motion, Motion::Steady { .. })
    }

    pub fn aim(&self, state: &dyn State, generation: u64, cell_size: usize) -> Aim {
        match self.motion {
            Motion::None => self.window.corner().into(),
            Motion::Centered => {
                around(state.bounds().unwrap_or(self.window), self.window.size()).corner().into()
            }
            Motion::Steady { displacement, period } => {
                let size = cell_size as i128;
                let pixels = |cells: i64| {
                    (i128::from(cells) * i128::from(generation) * size).div_euclid(period.into())
                };
                let [x, y] = [pixels(displacement.x), pixels(displacement.y)];
                let corner =
                    self.window.corner() + Cell::new(x.div_euclid(size) as i64, y.div_euclid(size) as i64);
                Aim { corner, scroll: [x, y].map(|pixels| pixels.rem_euclid(size) as usize) }
            }
        }
    }
}

/// A rectangle of some size with the same middle as another.
pub fn around(inner: Rect, size: Size) -> Rect {
    size.at(inner.corner() + inner.size().half() - size.half())
}
