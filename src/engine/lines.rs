//! A growable array of plain records that starts on a cache line.
//!
//! A vector of over-aligned items is copied whenever it grows. Plain words let the allocator remap pages.

use crate::{budget::Reservation, error::Result};

const LINE_WORDS: usize = 8;

/// Records of `WORDS` words, a multiple of a cache line.
#[derive(Default)]
pub struct Lines<const WORDS: usize> {
    words: Vec<u64>,
    padding: usize,
}

impl<const WORDS: usize> Lines<WORDS> {
    #[inline]
    pub fn records(&self) -> &[[u64; WORDS]] {
        self.words[self.padding..].as_chunks().0
    }

    #[inline]
    pub fn records_mut(&mut self) -> &mut [[u64; WORDS]] {
        self.words[self.padding..].as_chunks_mut().0
    }

    pub fn make_room(&mut self, records: usize, memory: &mut Reservation) -> Result<()> {
        memory.make_room(&mut self.words, records * WORDS + LINE_WORDS)?;
        let padding = self.padding_needed();
        if padding != self.padding {
            self.words.splice(..self.padding, std::iter::repeat_n(0, padding));
            self.padding = padding;
        }
        Ok(())
    }

    pub fn extend_zeroed(&mut self, records: usize, memory: &mut Reservation) -> Result<()> {
        self.make_room(records, memory)?;
        self.words.resize(self.words.len() + records * WORDS, 0);
        Ok(())
    }

    pub fn truncate(&mut self, records: usize) {
        self.words.truncate(self.padding + records * WORDS);
    }

    fn padding_needed(&self) -> usize {
        (self.words.as_ptr().addr() / size_of::<u64>()).wrapping_neg() % LINE_WORDS
    }
}
