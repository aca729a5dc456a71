//! Finds a square's number by its hash: open addressing with linear probing.
//!
//! A slot keeps the hash beside the number. So a search reads only squares that are almost sure to match,
//! and growing reads none.

use super::prefetch::prefetch;
use crate::{
    budget::{Budget, Reservation},
    error::Result,
};

#[derive(Clone, Copy, Default)]
struct Slot {
    hash: u32,
    /// Zero in a free slot.
    number: u32,
}

pub struct Index {
    slots: Vec<Slot>,
    filled: usize,
    budget: Budget,
    memory: Reservation,
}

fn slots_for(count: usize) -> usize {
    (count + count / 2).next_power_of_two().max(64)
}

impl Index {
    pub fn with_room_for(count: usize, budget: &Budget) -> Result<Self> {
        let slots = slots_for(count);
        let memory = budget.reserve(slots * size_of::<Slot>())?;
        Ok(Self { slots: vec![Slot::default(); slots], filled: 0, budget: budget.clone(), memory })
    }

    pub fn bytes(&self) -> usize {
        self.memory.bytes()
    }

    /// The high bits choose, so that growing fills the new table front to back.
    #[inline]
    fn home(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.slots.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u32) {
        prefetch(&self.slots[self.home(hash)]);
    }

    #[inline]
    pub fn find(&self, hash: u32, mut matches: impl FnMut(u32) -> bool) -> Option<u32> {
        let mut at = self.home(hash);
        loop {
            let slot = self.slots[at];
            if slot.number == 0 {
                return None;
            }
            if slot.hash == hash && matches(slot.number) {
                return Some(slot.number);
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
    }

    #[inline]
    pub fn insert(&mut self, hash: u32, number: u32) -> Result<()> {
        if 3 * self.filled >= 2 * self.slots.len() {
            self.grow()?;
        }
        self.place(Slot { hash, number });
        Ok(())
    }

    #[inline]
    fn place(&mut self, slot: Slot) {
        let mut at = self.home(slot.hash);
        while self.slots[at].number != 0 {
            at = (at + 1) & (self.slots.len() - 1);
        }
        self.slots[at] = slot;
        self.filled += 1;
    }

    #[cold]
    fn grow(&mut self) -> Result<()> {
        let mut larger = Self::with_room_for(self.slots.len(), &self.budget)?;
        for slots in self.slots.chunks(1 << 16) {
            self.budget.check()?;
            slots.iter().filter(|slot| slot.number != 0).for_each(|&slot| larger.place(slot));
        }
        *self = larger;
        Ok(())
    }

    /// Empties the table, and shrinks it to suit `count` squares.
    pub fn clear(&mut self, count: usize) -> Result<()> {
        let slots = slots_for(count).min(self.slots.len());
        self.slots.truncate(slots);
        self.slots.shrink_to_fit();
        self.slots.fill(Slot::default());
        self.filled = 0;
        self.memory.resize(slots * size_of::<Slot>())
    }
}
