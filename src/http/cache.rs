//! Keeps the answers to GETs, so that a picture on a popular page is computed once.
//!
//! Of requests that come together, the first computes and the others wait for it. It need not wait for its own
//! reader while its answer may still fit, so a slow client holds up nobody.

use std::{hash::RandomState, sync::Arc, time::Duration};

use bytes::Bytes;
use quick_cache::{
    OptionsBuilder, Weighter,
    sync::{Cache as Store, DefaultLifecycle, PlaceholderGuard},
};

use super::validators::Digest;
use crate::{
    answer::Head,
    budget::{Budget, Reservation},
};

/// What an entry takes besides its body.
const ENTRY_OVERHEAD: u64 = 512;

/// Nothing, for an answer that failed or is too large: requests for it need not wait for each other.
type Entry = Option<Arc<(Head, Bytes)>>;

#[derive(Clone)]
struct ByBytes;

impl Weighter<Digest, Entry> for ByBytes {
    fn weight(&self, _: &Digest, entry: &Entry) -> u64 {
        ENTRY_OVERHEAD + entry.as_ref().map_or(0, |entry| entry.1.len() as u64)
    }
}

type Entries = Store<Digest, Entry, ByBytes, RandomState>;
type Claim = PlaceholderGuard<'static, Digest, Entry, ByBytes, RandomState, DefaultLifecycle<Digest, Entry>>;

pub struct Cache(&'static Entries);

pub enum Lookup {
    Hit(Head, Bytes),
    Miss(Recorder),
}

impl Cache {
    /// It lasts as long as the process, so that a job's thread can hold a claim on it.
    pub fn new(bytes: usize) -> Option<Self> {
        let mut options = OptionsBuilder::new();
        options.shards(1).weight_capacity(bytes as u64).estimated_items_capacity((bytes >> 14).min(1 << 16));
        let options = options.build().ok().filter(|_| bytes > 0)?;
        Some(Self(Box::leak(Box::new(Store::with_options(
            options,
            ByBytes,
            RandomState::new(),
            Default::default(),
        )))))
    }

    pub fn bytes(&self) -> u64 {
        self.0.weight()
    }

    /// Waits up to `patience` for a request that is computing the same.
    pub async fn look_up(&self, key: Digest, patience: Duration, budget: &Budget) -> Lookup {
        let claim = match tokio::time::timeout(patience, self.0.get_value_or_guard_async(&key)).await {
            Ok(Ok(Some(entry))) => return Lookup::Hit(entry.0.clone(), entry.1.clone()),
            Ok(Err(claim)) => Some(claim),
            Ok(Ok(None)) | Err(_) => None,
        };
        let most = (self.0.capacity() as usize / 4).min(budget.spare_memory() / 8);
        Lookup::Miss(Recorder {
            entries: self.0,
            key,
            claim,
            head: None,
            body: Vec::new(),
            most,
            memory: budget.reservation(),
        })
    }
}

/// Copies an answer while it is made. Dropping it lets the next waiting request try.
pub struct Recorder {
    entries: &'static Entries,
    key: Digest,
    claim: Option<Claim>,
    head: Option<Head>,
    body: Vec<u8>,
    most: usize,
    memory: Reservation,
}

impl Recorder {
    pub fn begin(&mut self, head: &Head) {
        self.head = Some(head.clone());
    }

    /// Gives up if the answer has grown too large.
    pub fn record(mut self, bytes: &[u8]) -> Option<Self> {
        if self.body.len() + bytes.len() <= self.most && self.memory.extend(&mut self.body, bytes).is_ok() {
            return Some(self);
        }
        self.give_up();
        None
    }

    pub fn give_up(self) {
        self.claim.map(|claim| claim.insert(None));
    }

    pub fn keep(self) {
        let entry = self.head.map(|head| Arc::new((head, self.body.into_boxed_slice().into())));
        match self.claim {
            Some(claim) => _ = claim.insert(entry),
            None => self.entries.insert(self.key, entry),
        }
    }
}
