//! A growable array of plain records that starts on a cache line.
//!
//! A vector of over-aligned items is copied whenever it grows, and zeroed by hand. Plain words let the
//! allocator remap pages, and leave fresh ones untouched.

use crate::life::{Reservation, Result};

const LINE_WORDS: usize = 8;

/// Records of `WORDS` words, a multiple of a cache line.
#[derive(Default)]
pub struct Lines<const WORDS: usize> {
    words: Vec<u64>,
    padding: usize,
}

impl<const WORDS: usize> Lines<WORDS> {
    pub fn zeroed(records: usize) -> Self {
        let mut lines = Self { words: vec![0; records * WORDS + LINE_WORDS], padding: 0 };
        lines.padding = lines.padding_needed();
        lines.truncate(records);
        lines
    }

    #[inline]
    pub fn records(&self) -> &[[u64; WORDS]] {
        self.words[self.padding..].as_chunks().0
    }

    #[inline]
    pub fn records_mut(&mut self) -> &mut [[u64; WORDS]] {
        self.words[self.padding..].as_chunks_mut().0
    }

    pub fn push_zeroed(&mut self, memory: &mut Reservation) -> Result<()> {
        memory.make_room(&mut self.words, WORDS + LINE_WORDS)?;
        let padding = self.padding_needed();
        if padding != self.padding {
            self.words.splice(..self.padding, std::iter::repeat_n(0, padding));
            self.padding = padding;
        }
        self.words.extend_from_slice(&[0; WORDS]);
        Ok(())
    }

    pub fn truncate(&mut self, records: usize) {
        self.words.truncate(self.padding + records * WORDS);
    }

    /// Truncates, and gives the rest back to the allocator.
    pub fn shrink(&mut self, records: usize) {
        self.truncate(records);
        self.words.shrink_to_fit();
    }

    fn padding_needed(&self) -> usize {
        (self.words.as_ptr().addr() / size_of::<u64>()).wrapping_neg() % LINE_WORDS
    }
}
