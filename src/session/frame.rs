//! What is in view, packed for the editor.

use std::io::Write;

use serde::{Deserialize, Serialize};

use super::payload::Payload;
use crate::{
    budget::Budget,
    error::{Code, Error, Limit, Result},
    life::{Rect, State, set_bits},
    quadtree::Tree,
    text::grouped,
};

/// `width` by `height` dots from the cell (x, y), each dot a square of 2^`level` cells.
#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct View {
    x: i64,
    y: i64,
    width: u16,
    height: u16,
    level: u8,
}

impl View {
    /// Moves the corner up and left onto the grid on which trees have their counts ready.
    pub fn aligned(self, max_side: usize) -> Result<Self> {
        let side = usize::from(self.width.max(self.height));
        if side > max_side {
            let cause =
                format!("the view is {} dots long, and the limit is {}", grouped(side), grouped(max_side));
            return Err(Error::past(Limit::ImageSide, cause).in_field("view"));
        }
        if self.level > 48
            || self.width.min(self.height) == 0
            || self.x.unsigned_abs().max(self.y.unsigned_abs()) > 1 << 60
            || (side as u128) << self.level > 1 << 61
        {
            return Err(Error::new(
                Code::InvalidParameter,
                "a view has dots, a level up to 48, and lies within 2^60 of the origin",
            )
            .in_field("view"));
        }
        let align = |at: i64, origin: i64| origin + ((at - origin) >> self.level << self.level);
        Ok(Self { x: align(self.x, Tree::GRID_ORIGIN.x), y: align(self.y, Tree::GRID_ORIGIN.y), ..self })
    }

    fn cells(self) -> Rect {
        Rect::new(self.x, self.y, i64::from(self.width) << self.level, i64::from(self.height) << self.level)
    }

    /// The cells that it covers, if each dot is one.
    pub fn single_cells(self) -> Option<Rect> {
        (self.level == 0).then(|| self.cells())
    }

    pub fn pack(self, state: &dyn State, budget: &Budget, out: &mut Payload) -> Result<()> {
        let _memory =
            budget.reserve((usize::from(self.width) * usize::from(self.height)).saturating_mul(2))?;
        let bytes = if self.level == 0 { self.bitmap(state, budget) } else { self.densities(state, budget) };
        Ok(out.write_all(&bytes?)?)
    }

    /// One bit for each cell, the leftmost in the lowest, and each row in whole bytes.
    fn bitmap(self, state: &dyn State, budget: &Budget) -> Result<Vec<u8>> {
        let (stride, mut pacer) = (usize::from(self.width).div_ceil(8), budget.pacer());
        let mut bytes = vec![0; stride * usize::from(self.height)];
        state.strips(self.cells(), &mut |strip| {
            let (row, left) =
                (&mut bytes[(strip.y - self.y) as usize * stride..], (strip.x - self.x) as usize);
            set_bits(strip.bits).map(|bit| left + bit as usize).for_each(|x| row[x / 8] |= 1 << (x % 8));
            pacer.step()
        })?;
        Ok(bytes)
    }

    /// A byte from 1 to 255 for each dot with cells; a 0 and a count for each run of empty ones.
    fn densities(self, state: &dyn State, budget: &Budget) -> Result<Vec<u8>> {
        let (width, mut pacer) = (usize::from(self.width), budget.pacer());
        let _memory = budget.reserve(width * usize::from(self.height) * size_of::<f32>())?;
        let mut counts = vec![0f32; width * usize::from(self.height)];
        state.tally(self.cells(), self.level.into(), &mut |cell, count| {
            let [x, y] = [cell.x - self.x, cell.y - self.y].map(|offset| (offset >> self.level) as usize);
            counts[y * width + x] += count as f32;
            pacer.step()
        })?;
        let (mut bytes, area) = (Vec::new(), 4f32.powi(self.level.into()));
        for run in counts.chunk_by(|&a, &b| a == 0.0 && b == 0.0) {
            match run[0] {
                0.0 => bytes.extend(run.chunks(255).flat_map(|empty| [0, empty.len() as u8])),
                count => bytes.push(((count / area * 255.0) as u8).max(1)),
            }
        }
        Ok(bytes)
    }
}
