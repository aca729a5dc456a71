//! What HashLife remembers: for four quarters and a number of generations, their center's future.
//!
//! Lookups are nearly all of the engine's time, and each is a cache miss. So the key is the quarters
//! themselves, which need not form a stored node, and a bucket of three entries is one cache line. A lookup
//! is then one miss, and those of a whole batch can be under way together.

use std::hint::select_unpredictable;

use crate::{
    engine::lines::Lines,
    life::{Budget, Id, Reservation, Result, hash::WordHasher, prefetch},
};

/// Three keys of two words each, then three futures, three labels and the count of entries.
type Bucket = [u64; 8];
const ENTRIES: usize = 3;
const FIRST_BUCKETS: usize = 256;

#[derive(Clone, Copy, PartialEq)]
pub struct Key {
    quarters: [u64; 2],
    /// Stands for the number of generations.
    label: u8,
    hash: u32,
}

impl Key {
    #[inline(always)]
    pub fn quarters(&self) -> [Id; 4] {
        split(self.quarters)
    }

    pub fn hash(&self) -> u32 {
        self.hash
    }
}

#[inline(always)]
fn split([north, south]: [u64; 2]) -> [Id; 4] {
    [north as Id, (north >> 32) as Id, south as Id, (south >> 32) as Id]
}

#[inline(always)]
fn count(bucket: &Bucket) -> usize {
    (bucket[7] >> 56) as usize
}

#[inline(always)]
fn label(bucket: &Bucket, entry: usize) -> u8 {
    (bucket[7] >> (32 + 8 * entry)) as u8
}

#[inline(always)]
fn future(bucket: &Bucket, entry: usize) -> Id {
    (bucket[6 + entry / 2] >> (32 * (entry % 2))) as Id
}

pub struct Memo {
    buckets: Lines<8>,
    entries: usize,
    hasher: WordHasher,
    memory: Reservation,
}

impl Memo {
    pub fn new(budget: &Budget) -> Result<Self> {
        let memory = budget.reserve(FIRST_BUCKETS * size_of::<Bucket>())?;
        Ok(Self { buckets: Lines::zeroed(FIRST_BUCKETS), entries: 0, hasher: WordHasher::default(), memory })
    }

    pub fn clear(&mut self) -> Result<()> {
        (self.buckets, self.entries) = (Lines::zeroed(FIRST_BUCKETS), 0);
        self.memory.resize(FIRST_BUCKETS * size_of::<Bucket>())
    }

    pub fn bytes(&self) -> usize {
        self.memory.bytes()
    }

    #[inline(always)]
    pub fn prefetched_key(&self, [nw, ne, sw, se]: [Id; 4], label: u8) -> Key {
        let joined = |low: Id, high: Id| u64::from(low) | u64::from(high) << 32;
        let key = self.key_of_words([joined(nw, ne), joined(sw, se)], label);
        // A full bucket spills into the next.
        self.buckets.records()[self.home(&key)..].iter().take(2).for_each(|bucket| prefetch(&bucket[0]));
        key
    }

    #[inline(always)]
    fn key_of_words(&self, quarters: [u64; 2], label: u8) -> Key {
        let hash = self.hasher.hash(&split(quarters));
        Key { quarters, label, hash: hash ^ u32::from(label).wrapping_mul(0x9e37_79b9) }
    }

    /// The high bits choose, so that entries keep their order when the table grows.
    #[inline(always)]
    fn home(&self, key: &Key) -> usize {
        ((u64::from(key.hash) * self.buckets.records().len() as u64) >> 32) as usize
    }

    #[inline(always)]
    pub fn get(&self, key: &Key) -> Option<Id> {
        const NONE: Id = Id::MAX;
        let (buckets, mut at) = (self.buckets.records(), self.home(key));
        loop {
            let (bucket, mut found) = (&buckets[at], NONE);
            for entry in 0..ENTRIES {
                let differences = (bucket[2 * entry] ^ key.quarters[0])
                    | (bucket[2 * entry + 1] ^ key.quarters[1])
                    | u64::from(label(bucket, entry) ^ key.label);
                found = select_unpredictable(differences == 0, future(bucket, entry), found);
            }
            if found != NONE {
                return Some(found);
            }
            if count(bucket) < ENTRIES {
                return None;
            }
            at = if at + 1 == buckets.len() { 0 } else { at + 1 };
        }
    }

    #[inline]
    pub fn insert(&mut self, key: &Key, future: Id, budget: &Budget) -> Result<()> {
        if 10 * self.entries >= 7 * ENTRIES * self.buckets.records().len() {
            self.grow(budget)?;
        }
        self.place(key, future);
        self.entries += 1;
        Ok(())
    }

    #[inline]
    fn place(&mut self, key: &Key, future: Id) {
        let (mut at, buckets) = (self.home(key), self.buckets.records_mut());
        while count(&buckets[at]) == ENTRIES {
            at = if at + 1 == buckets.len() { 0 } else { at + 1 };
        }
        let (entry, bucket) = (count(&buckets[at]), &mut buckets[at]);
        bucket[2 * entry..][..2].copy_from_slice(&key.quarters);
        bucket[6 + entry / 2] |= u64::from(future) << (32 * (entry % 2));
        bucket[7] += u64::from(key.label) << (32 + 8 * entry) | 1 << 56;
    }

    /// The old table is given back from its end while the new one fills from its end, so the two together
    /// never take much more than the new one.
    #[cold]
    fn grow(&mut self, budget: &Budget) -> Result<()> {
        const BUCKETS_PER_ROUND: usize = 1 << 14;
        let mut left = self.buckets.records().len();
        let buckets = if left < 1 << 17 { 2 * left } else { left + left / 2 };
        self.memory.resize(buckets * size_of::<Bucket>())?;
        let mut old = std::mem::replace(&mut self.buckets, Lines::zeroed(buckets));
        while left > 0 {
            budget.check()?;
            left = left.saturating_sub(BUCKETS_PER_ROUND);
            for bucket in &old.records()[left..] {
                for entry in 0..count(bucket) {
                    let key =
                        self.key_of_words([bucket[2 * entry], bucket[2 * entry + 1]], label(bucket, entry));
                    self.place(&key, future(bucket, entry));
                }
            }
            old.shrink(left);
        }
        Ok(())
    }
}
