//! The squares of one size: what is known of their futures, and which are being computed.
//!
//! Square by square, lookups would wait for memory, one cache miss after the other. So they come in batches, and
//! each stage first asks for the memory that the next one needs.

use super::memo::{Key, Memo, Slot, UNKNOWN};
use crate::{
    budget::Budget,
    error::Result,
    quadtree::{EMPTY, Id},
};

pub type Quarters = [Id; 4];

/// Some generations, and the background that they start from.
#[derive(Clone, Copy, PartialEq)]
pub struct Span {
    pub generations: u64,
    pub background: bool,
}

/// A run asks for one or two distances at each level. Only a client that keeps changing its step gets here.
const MOST_MEMOS: usize = 16;

/// While the future of missing square `n` is computed, the memo has `PENDING - n` for it.
const PENDING: Id = UNKNOWN - 1;

#[derive(Default)]
pub struct Level {
    /// The first is that of the present batch.
    memos: Vec<(Span, Memo)>,
    keys: Vec<(Key, u32)>,
    /// The different squares that the memo lacks, where it awaits them, and who else waits for which.
    pub missing: Vec<Quarters>,
    slots: Vec<Slot>,
    waiting: Vec<(u32, u32)>,
}

impl Level {
    pub fn bytes(&self) -> usize {
        self.memos.iter().map(|(_, memo)| memo.bytes()).sum()
    }

    fn select(&mut self, span: Span, budget: &Budget) -> Result<()> {
        match self.memos.iter().position(|&(known, _)| known == span) {
            Some(0) => {}
            Some(index) => self.memos[..=index].rotate_right(1),
            None => {
                self.memos.truncate(MOST_MEMOS - 1);
                self.memos.insert(0, (span, Memo::new(budget)?));
            }
        }
        Ok(())
    }

    /// Fills in the futures that are known, and lists the squares that are `missing`. Then, and after an error,
    /// the batch must be completed or abandoned.
    pub fn look_up(
        &mut self,
        squares: &[Quarters],
        span: Span,
        futures: &mut [Id],
        budget: &Budget,
    ) -> Result<()> {
        self.select(span, budget)?;
        if self.keys.len() < squares.len() {
            self.keys.resize(squares.len(), Default::default());
        }
        let (memo, keys) = (&self.memos[0].1, &mut self.keys[..]);

        // Which squares drop out is unpredictable, so all are written down and only the count depends on it.
        let mut count = 0;
        for (&square, index) in squares.iter().zip(0..) {
            keys[count] = (memo.key(square), index);
            memo.prefetch(&keys[count].0);
            count += usize::from(square != [EMPTY; 4]);
        }
        futures.fill(EMPTY);
        let mut left = 0;
        for at in 0..count {
            let (key, index) = keys[at];
            let future = memo.glance(&key);
            (futures[index as usize], keys[left]) = (future, (key, index));
            left += usize::from(future == UNKNOWN);
        }
        keys[..left].iter().for_each(|(key, _)| memo.prefetch_spill(key));

        if let Err(error) = self.memos[0].1.make_room(left, budget) {
            self.memos.remove(0);
            return Err(error);
        }
        let memo = &mut self.memos[0].1;
        for (key, index) in &keys[..left] {
            let next = self.missing.len() as u32;
            match memo.get(key) {
                Some(future) if PENDING - future < next => self.waiting.push((*index, PENDING - future)),
                Some(future) => futures[*index as usize] = future,
                None => {
                    self.slots.push(memo.insert(key, PENDING - next)?);
                    self.missing.push(squares[*index as usize]);
                    self.waiting.push((*index, next));
                }
            }
        }
        Ok(())
    }

    /// Takes the futures of the missing squares.
    pub fn complete(&mut self, computed: &[Id], futures: &mut [Id]) {
        for (index, missing) in self.waiting.drain(..) {
            futures[index as usize] = computed[missing as usize];
        }
        self.abandon_after(computed);
    }

    /// Ends a batch of which only the first missing squares were computed.
    pub fn abandon_after(&mut self, computed: &[Id]) {
        if let Some((_, memo)) = self.memos.first_mut() {
            self.slots.iter().zip(computed).for_each(|(&slot, &future)| memo.set(slot, future));
            self.slots[computed.len()..].iter().rev().for_each(|&slot| memo.retract(slot));
        }
        self.slots.clear();
        self.missing.clear();
        self.waiting.clear();
    }
}
