//! The rows of all tiles, in one block that starts on a cache line.
//!
//! A vector of over-aligned items is copied whenever it grows. Plain words let the allocator remap pages.

use super::{Rows, SIDE};
use crate::life::{Reservation, Result};

const LINE_WORDS: usize = 8;

#[derive(Default)]
pub struct Buffer {
    words: Vec<u64>,
    padding: usize,
}

impl Buffer {
    #[inline]
    pub fn tiles(&self) -> &[Rows] {
        self.words[self.padding..].as_chunks().0
    }

    #[inline]
    pub fn tiles_mut(&mut self) -> &mut [Rows] {
        self.words[self.padding..].as_chunks_mut().0
    }

    pub fn push_empty(&mut self, memory: &mut Reservation) -> Result<()> {
        memory.make_room(&mut self.words, SIDE + LINE_WORDS)?;
        let padding = (self.words.as_ptr().addr() / size_of::<u64>()).wrapping_neg() % LINE_WORDS;
        if padding != self.padding {
            self.words.splice(..self.padding, std::iter::repeat_n(0, padding));
            self.padding = padding;
        }
        self.words.extend_from_slice(&[0; SIDE]);
        Ok(())
    }

    pub fn truncate(&mut self, tiles: usize) {
        self.words.truncate(self.padding + tiles * SIDE);
    }
}
