//! A picture as palette indices.

use crate::life::{Budget, Reservation, Result};

pub struct Image {
    pub width: usize,
    pub pixels: Vec<u8>,
    _memory: Reservation,
}

impl Image {
    pub fn new(width: usize, height: usize, budget: &Budget) -> Result<Self> {
        let memory = budget.reserve(width.saturating_mul(height))?;
        Ok(Self { width, pixels: vec![0; width * height], _memory: memory })
    }

    pub fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    pub fn row(&self, y: usize) -> &[u8] {
        &self.pixels[y * self.width..][..self.width]
    }
}
