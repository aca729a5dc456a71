//! Shares a pass among threads. Tiles read one buffer and write the other, so the order cannot matter.

use std::time::Instant;

use super::{
    step::{self, Pass},
    tile::Reach,
};
use crate::{
    budget::{Budget, SHARES_PER_THREAD, share_out},
    engine::kernel::Kernel,
};

/// Fewer tiles are done before another thread has heard of them.
const LEAST_TILES_PER_THREAD: usize = 32;
/// Long enough for several passes, which evens out their noise.
const TRIAL_SECONDS: f64 = 0.4e-3;
/// How many times longer than its trial the better way is kept.
const TRIALS_KEPT: f64 = 20.0;

/// Whether threads pay depends on how far apart the cores are, and on what else runs on them. So both ways are
/// timed: the better one is kept for a while, and then the other gets a short trial.
pub struct Threads {
    is_shared: bool,
    /// During a trial, the seconds for a tile that it has to beat.
    rate_to_beat: Option<f64>,
    /// The present span of time: how long it is to last, and its seconds and tiles so far.
    length: f64,
    seconds: f64,
    tiles: usize,
    /// The first pass after a change wakes threads and fills caches, and is not counted.
    is_warm: bool,
}

impl Default for Threads {
    fn default() -> Self {
        Self::span(true, None, TRIAL_SECONDS)
    }
}

impl Threads {
    fn span(is_shared: bool, rate_to_beat: Option<f64>, length: f64) -> Self {
        Self { is_shared, rate_to_beat, length, seconds: 0.0, tiles: 0, is_warm: false }
    }

    /// The batch must be sorted, so that each share of it writes to its own stretch of the buffer.
    pub fn run(
        &mut self,
        kernel: &mut Kernel,
        pass: Pass,
        batch: &[u32],
        changes: &mut [Reach],
        budget: &Budget,
    ) {
        let worthwhile = batch.len() / LEAST_TILES_PER_THREAD;
        let threads = if worthwhile > 1 { worthwhile.min(budget.threads()) } else { 1 };
        if threads == 1 {
            return step::run(kernel, pass, batch, changes);
        }
        let started = Instant::now();
        match self.is_shared {
            true => share(threads, kernel, pass, batch, changes),
            false => step::run(kernel, pass, batch, changes),
        }
        if std::mem::replace(&mut self.is_warm, true) {
            self.record(started.elapsed().as_secs_f64(), batch.len());
        }
    }

    fn record(&mut self, seconds: f64, tiles: usize) {
        (self.seconds, self.tiles) = (self.seconds + seconds, self.tiles + tiles);
        if self.seconds < self.length {
            return;
        }
        let rate = self.seconds / self.tiles as f64;
        *self = match self.rate_to_beat {
            None => Self::span(!self.is_shared, Some(rate), TRIAL_SECONDS),
            Some(rate_to_beat) => {
                Self::span(self.is_shared == (rate < rate_to_beat), None, TRIALS_KEPT * self.seconds)
            }
        };
    }
}

fn share(threads: usize, kernel: &Kernel, mut pass: Pass, batch: &[u32], changes: &mut [Reach]) {
    let length = batch.len().div_ceil(SHARES_PER_THREAD * threads);
    let shares = (batch.chunks(length).zip(changes.chunks_mut(length)))
        .map(|(batch, changes)| (pass.split_off(batch[batch.len() - 1] + 1), batch, changes));
    share_out(threads, shares, |_, shares| {
        let mut kernel = kernel.clone();
        shares.for_each(|(pass, batch, changes)| step::run(&mut kernel, pass, batch, changes));
    })
}
