//! Accounting for memory. Whatever grows with the input is reserved before it is allocated.
//!
//! A [`Reservation`] counts against its request's [`MemoryPool`] and, on a server, against the server's pool
//! too. Passing the request's limit is the error `MemoryLimit`. Passing the server's is `Busy`, since a retry
//! may succeed.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use crate::{
    error::{Code, Error, Limit, Result},
    text::grouped,
};

pub const MIB: usize = 1 << 20;

/// A holder of memory that can be freed on demand, such as the caches of paused editors.
pub trait Reclaim: std::fmt::Debug + Send + Sync {
    /// Frees memory piece by piece until `is_enough` returns true, and returns whether it did.
    fn reclaim_until(&self, is_enough: &dyn Fn() -> bool) -> bool;
}

/// A limit on the bytes reserved by one request, or by all of a server's together.
#[derive(Debug)]
pub struct MemoryPool {
    limit: usize,
    used: AtomicUsize,
    /// The server's pool, if this is the pool of one of its requests.
    server: Option<Arc<MemoryPool>>,
    /// The server's pool asks this to free memory before it refuses a reservation.
    reclaim: Option<Arc<dyn Reclaim>>,
}

impl MemoryPool {
    pub fn for_server(limit: usize, reclaim: Arc<dyn Reclaim>) -> Arc<Self> {
        Arc::new(Self { reclaim: Some(reclaim), ..Self::for_request(limit, None) })
    }

    pub fn for_request(limit: usize, server: Option<Arc<Self>>) -> Self {
        let limit = server.as_ref().map_or(limit, |server| limit.min(server.limit));
        Self { limit: limit.min(isize::MAX as usize), used: AtomicUsize::new(0), server, reclaim: None }
    }

    pub fn used(&self) -> usize {
        self.used.load(Relaxed)
    }

    /// The bytes that can still be reserved, under both this pool's limit and the server's.
    pub fn spare(&self) -> usize {
        let own = self.limit.saturating_sub(self.used());
        self.server.as_ref().map_or(own, |server| own.min(server.spare()))
    }

    /// The most bytes that a cache may hold, given that it holds `held` now.
    ///
    /// A cache gets at most 90% of the server memory that is available to it, so that small requests can be
    /// served beside it. The allowance can therefore be less than `held`, and the cache should then shrink.
    pub fn cache_allowance(&self, held: usize) -> usize {
        let own = held + self.limit.saturating_sub(self.used());
        self.server.as_ref().map_or(own, |server| own.min((held + server.spare()) / 10 * 9))
    }

    /// Adds `bytes` to this pool alone if they fit, and returns whether they did.
    fn try_add(&self, bytes: usize) -> bool {
        let within_limit = |used: usize| used.checked_add(bytes).filter(|&sum| sum <= self.limit);
        self.used.fetch_update(Relaxed, Relaxed, within_limit).is_ok()
    }

    fn try_add_or_reclaim(&self, bytes: usize) -> bool {
        let try_add = || self.try_add(bytes);
        try_add() || self.reclaim.as_ref().is_some_and(|holder| holder.reclaim_until(&try_add))
    }

    /// Adds `bytes` to this pool and the server's, or to neither.
    fn take(&self, bytes: usize) -> Result<()> {
        if !self.try_add(bytes) {
            let cause = format!(
                "the request needs at least {} MiB of memory, and the limit is {} MiB",
                grouped(self.used().saturating_add(bytes).div_ceil(MIB)),
                grouped(self.limit / MIB)
            );
            return Err(Error::over_limit(Limit::Memory, cause)
                .with_hint("ask for a smaller seed or fewer generations"));
        }
        if self.server.as_ref().is_some_and(|server| !server.try_add_or_reclaim(bytes)) {
            self.used.fetch_sub(bytes, Relaxed);
            let cause = "other requests are using the server's memory";
            return Err(Error::over_limit(Limit::SharedMemory, cause).with_hint("try again soon"));
        }
        Ok(())
    }

    fn release(&self, bytes: usize) {
        self.used.fetch_sub(bytes, Relaxed);
        if let Some(server) = &self.server {
            server.release(bytes);
        }
    }
}

/// Bytes that are set aside from a pool, and released when this is dropped.
#[derive(Debug)]
pub struct Reservation {
    pool: Arc<MemoryPool>,
    bytes: usize,
}

impl Reservation {
    pub(super) fn new(pool: Arc<MemoryPool>) -> Self {
        Self { pool, bytes: 0 }
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn resize(&mut self, bytes: usize) -> Result<()> {
        match bytes.checked_sub(self.bytes) {
            Some(more) => self.pool.take(more)?,
            None => self.pool.release(self.bytes - bytes),
        }
        self.bytes = bytes;
        Ok(())
    }

    pub fn grow(&mut self, bytes: usize) -> Result<()> {
        self.resize(self.bytes.saturating_add(bytes))
    }

    /// Makes room in `items` for `additional` more, and reserves the bytes by which its capacity grows.
    #[inline]
    pub fn make_room<T>(&mut self, items: &mut Vec<T>, additional: usize) -> Result<()> {
        if items.capacity() - items.len() >= additional { Ok(()) } else { self.enlarge(items, additional) }
    }

    #[inline]
    pub fn push<T>(&mut self, items: &mut Vec<T>, item: T) -> Result<()> {
        self.make_room(items, 1)?;
        items.push(item);
        Ok(())
    }

    pub fn extend(&mut self, bytes: &mut Vec<u8>, more: &[u8]) -> Result<()> {
        self.make_room(bytes, more.len()).map(|()| bytes.extend_from_slice(more))
    }

    #[cold]
    fn enlarge<T>(&mut self, items: &mut Vec<T>, additional: usize) -> Result<()> {
        // Growing by a quarter, and by less near the limit, wastes little and still takes amortized constant time.
        let affordable = self.pool.spare() / 4 / size_of::<T>().max(1);
        // A small list grows by a larger step, because there the time of the allocator matters more than the waste.
        let small_step = (4096 / size_of::<T>().max(1)).min(3 * items.capacity() + 32);
        let more = affordable.clamp(items.capacity() / 32, small_step.max(items.capacity() / 4)) + 1;
        let capacity = items.len().saturating_add(additional).max(items.capacity() + more);
        self.grow((capacity - items.capacity()).saturating_mul(size_of::<T>()))?;
        items
            .try_reserve_exact(capacity - items.len())
            .map_err(|_| Error::new(Code::MemoryLimit, "the machine has run out of memory"))
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.pool.release(self.bytes);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_requests_own_limit_gives_memory_limit_and_the_servers_gives_busy() {
        let server = Arc::new(MemoryPool::for_request(100, None));
        let request = || Reservation::new(Arc::new(MemoryPool::for_request(80, Some(server.clone()))));
        let (mut first, mut second) = (request(), request());
        assert_eq!(first.resize(81).unwrap_err().code(), Code::MemoryLimit);
        first.resize(80).unwrap();
        assert_eq!(second.resize(21).unwrap_err().code(), Code::Busy);
        drop(first);
        second.resize(80).unwrap();
        assert_eq!(server.used(), 80);
    }

    #[test]
    fn a_cache_leaves_some_of_the_servers_memory_to_others() {
        let server = Arc::new(MemoryPool::for_request(100, None));
        let request = |limit| Arc::new(MemoryPool::for_request(limit, Some(server.clone())));
        assert_eq!([50, 100].map(|limit| request(limit).cache_allowance(0)), [50, 90]);
        let (first, second) = (request(100), request(100));
        first.take(80).and_then(|()| second.take(20)).unwrap();
        assert_eq!([first.cache_allowance(80), second.cache_allowance(20)], [72, 18]);
    }
}
