//! What HashLife remembers about squares of one size: for four quarters, their center some generations on.
//!
//! Lookups are nearly all of the engine's time, and most that are not repeats miss the cache. So the key is the
//! quarters themselves, which need not form a stored node, and a bucket of three entries is one cache line. A full
//! bucket spills into the next, and notes a few bits of what it spilled, so that most searches end at once.

use std::hint::select_unpredictable;

use crate::{
    budget::{Budget, Reservation},
    engine::lines::Lines,
    error::Result,
    hash::WordHasher,
    quadtree::{Id, prefetch},
};

/// Three keys of two words each, three futures, and in the last half word the spills and the count of entries.
type Bucket = [u64; 8];
const ENTRIES: usize = 3;
const FIRST_BUCKETS: usize = 16;
const SPARE_BUCKETS: usize = 4;

/// No square has this id.
pub const UNKNOWN: Id = Id::MAX;

/// Four quarters that are not all empty, since that marks a free entry.
#[derive(Clone, Copy, Default)]
pub struct Key {
    words: [u64; 2],
    hash: u32,
}

/// Where an entry is, until the memo grows.
#[derive(Clone, Copy)]
pub struct Slot {
    bucket: usize,
    entry: usize,
}

impl Key {
    #[inline(always)]
    fn spill_mark(&self) -> u64 {
        1 << (32 + self.hash % 16)
    }

    #[inline(always)]
    fn future_in(&self, bucket: &Bucket) -> Id {
        let mut found = UNKNOWN;
        for entry in 0..ENTRIES {
            let differences = (bucket[2 * entry] ^ self.words[0]) | (bucket[2 * entry + 1] ^ self.words[1]);
            found = select_unpredictable(differences == 0, future(bucket, entry), found);
        }
        found
    }
}

const ONE_ENTRY: u64 = 1 << 62;

#[inline(always)]
fn count(bucket: &Bucket) -> usize {
    (bucket[7] / ONE_ENTRY) as usize
}

#[inline(always)]
fn future(bucket: &Bucket, entry: usize) -> Id {
    (bucket[6 + entry / 2] >> (32 * (entry % 2))) as Id
}

#[inline(always)]
fn set_future(bucket: &mut Bucket, entry: usize, id: Id) {
    bucket[6 + entry / 2] ^= u64::from(future(bucket, entry) ^ id) << (32 * (entry % 2));
}

pub struct Memo {
    /// The homes, and after them a few for the last homes to spill into.
    buckets: Lines<8>,
    homes: usize,
    entries: usize,
    hasher: WordHasher,
    memory: Reservation,
}

impl Memo {
    pub fn new(budget: &Budget) -> Result<Self> {
        let (mut buckets, mut memory) = (Lines::default(), budget.reservation());
        buckets.extend_zeroed(FIRST_BUCKETS + SPARE_BUCKETS, &mut memory)?;
        Ok(Self { buckets, homes: FIRST_BUCKETS, entries: 0, hasher: WordHasher::default(), memory })
    }

    pub fn bytes(&self) -> usize {
        self.memory.bytes()
    }

    #[inline(always)]
    pub fn key(&self, [nw, ne, sw, se]: [Id; 4]) -> Key {
        let joined = |low: Id, high: Id| u64::from(low) | u64::from(high) << 32;
        self.key_of_words([joined(nw, ne), joined(sw, se)])
    }

    #[inline(always)]
    fn key_of_words(&self, words: [u64; 2]) -> Key {
        Key { words, hash: self.hasher.hash_pair(words) }
    }

    /// The high bits choose, so that entries keep their order when the table grows.
    #[inline(always)]
    fn home(&self, key: &Key) -> usize {
        ((u64::from(key.hash) * self.homes as u64) >> 32) as usize
    }

    #[inline(always)]
    pub fn prefetch(&self, key: &Key) {
        prefetch(&self.buckets.records()[self.home(key)][0]);
    }

    #[inline(always)]
    pub fn prefetch_spill(&self, key: &Key) {
        let (buckets, home) = (self.buckets.records(), self.home(key));
        let is_full = usize::from(count(&buckets[home]) == ENTRIES);
        prefetch(&buckets[home + is_full][0]);
        prefetch(&buckets[home + 2 * is_full][0]);
    }

    /// Looks only in the key's own bucket, and without a branch.
    #[inline(always)]
    pub fn glance(&self, key: &Key) -> Id {
        key.future_in(&self.buckets.records()[self.home(key)])
    }

    #[inline(always)]
    pub fn get(&self, key: &Key) -> Option<Id> {
        for bucket in &self.buckets.records()[self.home(key)..] {
            match key.future_in(bucket) {
                UNKNOWN if bucket[7] & key.spill_mark() != 0 => {}
                UNKNOWN => break,
                found => return Some(found),
            }
        }
        None
    }

    #[inline(always)]
    pub fn insert(&mut self, key: &Key, future: Id) -> Result<Slot> {
        let mut at = self.home(key);
        loop {
            let Some(bucket) = self.buckets.records_mut().get_mut(at) else {
                self.buckets.extend_zeroed(1, &mut self.memory)?;
                continue;
            };
            let entry = count(bucket);
            if entry < ENTRIES {
                bucket[2 * entry..][..2].copy_from_slice(&key.words);
                set_future(bucket, entry, future);
                bucket[7] += ONE_ENTRY;
                self.entries += 1;
                return Ok(Slot { bucket: at, entry });
            }
            bucket[7] |= key.spill_mark();
            at += 1;
        }
    }

    #[inline(always)]
    pub fn set(&mut self, slot: Slot, future: Id) {
        set_future(&mut self.buckets.records_mut()[slot.bucket], slot.entry, future);
    }

    /// Takes back the latest insertion that still stands.
    pub fn retract(&mut self, slot: Slot) {
        let bucket = &mut self.buckets.records_mut()[slot.bucket];
        bucket[2 * slot.entry..][..2].fill(0);
        bucket[7] -= ONE_ENTRY;
        self.entries -= 1;
    }

    /// After an error the memo must be dropped.
    #[inline]
    pub fn make_room(&mut self, entries: usize, budget: &Budget) -> Result<()> {
        while 4 * (self.entries + entries) > 3 * ENTRIES * self.homes {
            self.grow(budget)?;
        }
        Ok(())
    }

    /// Spreads the entries out in place, from the last one down, so that the old table needs no room of its own.
    #[cold]
    fn grow(&mut self, budget: &Budget) -> Result<()> {
        const BUCKETS_PER_CHECK: usize = 1 << 14;
        let old_buckets = self.buckets.records().len();
        /// From 4 MiB on, memory matters more than the time of growing again.
        const DOUBLES_BELOW: usize = 1 << 16;
        let more = if self.homes < DOUBLES_BELOW { self.homes } else { self.homes / 2 };
        self.buckets.make_room(more + SPARE_BUCKETS, &mut self.memory)?;
        // Fresh memory is slow to touch.
        for done in (0..more).step_by(BUCKETS_PER_CHECK) {
            self.buckets.extend_zeroed(BUCKETS_PER_CHECK.min(more - done), &mut self.memory)?;
            budget.check()?;
        }
        (self.homes, self.entries) = (self.homes + more, 0);
        let (mut waiting, mut pacer) = (Vec::new(), budget.pacer());
        for at in (0..old_buckets).rev() {
            let bucket = std::mem::take(&mut self.buckets.records_mut()[at]);
            for entry in 0..count(&bucket) {
                let key = self.key_of_words([bucket[2 * entry], bucket[2 * entry + 1]]);
                match self.home(&key) < at {
                    true => waiting.push((key, future(&bucket, entry))),
                    false => _ = self.insert(&key, future(&bucket, entry))?,
                }
            }
            pacer.step()?;
        }
        waiting.into_iter().try_for_each(|(key, future)| self.insert(&key, future).map(drop))
    }
}
