//! A growable array of fixed-size records, each of which starts on a cache line.
//!
//! A `Vec` of over-aligned items is copied whenever it grows. This array is a `Vec` of plain words with some
//! padding in front, so the allocator can grow it by remapping pages.

use crate::{budget::Reservation, error::Result};

/// The words in a cache line of 64 bytes.
const LINE_WORDS: usize = 8;

/// A record is `WORDS` words of 64 bits. `WORDS` must be a multiple of `LINE_WORDS`.
#[derive(Default)]
pub struct AlignedRecords<const WORDS: usize, Word = u64> {
    words: Vec<Word>,
    /// The number of unused words before the first record.
    padding: usize,
}

impl<const WORDS: usize, Word: Default> AlignedRecords<WORDS, Word> {
    #[inline]
    pub fn records(&self) -> &[[Word; WORDS]] {
        self.words[self.padding..].as_chunks().0
    }

    #[inline]
    pub fn records_mut(&mut self) -> &mut [[Word; WORDS]] {
        self.words[self.padding..].as_chunks_mut().0
    }

    /// Reserves capacity for this many more records, with any padding. Adding them then cannot fail.
    pub fn make_room(&mut self, records: usize, memory: &mut Reservation) -> Result<()> {
        memory.make_room(&mut self.words, records * WORDS + LINE_WORDS - self.padding)?;
        self.align();
        Ok(())
    }

    pub fn extend_zeroed(&mut self, records: usize, memory: &mut Reservation) -> Result<()> {
        self.make_room(records, memory)?;
        self.words.resize_with(self.words.len() + records * WORDS, Word::default);
        Ok(())
    }

    pub fn truncate(&mut self, records: usize) {
        self.words.truncate(self.padding + records * WORDS);
    }

    /// Frees the unused capacity. `memory` is resized to match, so it must cover this array alone.
    pub fn shrink_to_fit(&mut self, memory: &mut Reservation) -> Result<()> {
        self.words.shrink_to(self.words.len() - self.padding + LINE_WORDS);
        self.align();
        memory.resize(self.words.capacity() * size_of::<Word>())
    }

    /// Moves the records back onto a cache line, after a reallocation may have moved the words.
    fn align(&mut self) {
        let padding = (self.words.as_ptr().addr() / size_of::<Word>()).wrapping_neg() % LINE_WORDS;
        if padding != self.padding {
            self.words.splice(..self.padding, (0..padding).map(|_| Word::default()));
            self.padding = padding;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::Budget;

    #[test]
    fn records_for_which_room_was_made_need_no_more_memory() {
        let budget = Budget::unlimited();
        // The arrays are kept, so that the allocator gives them addresses that need different padding.
        let mut arrays = Vec::new();
        for count in 1..200 {
            let (mut array, mut memory) = (AlignedRecords::<8>::default(), budget.reservation());
            array.make_room(count, &mut memory).unwrap();
            let bytes = memory.bytes();
            array.extend_zeroed(count, &mut memory).unwrap();
            assert_eq!(memory.bytes(), bytes);
            assert_eq!(array.records().as_ptr().addr() % 64, 0);
            arrays.push(array);
        }
    }
}
