//! Shares a pass among threads. Tiles read one buffer and write the other, so the order cannot matter.

use std::sync::{Mutex, PoisonError};

use super::step::{self, Pass, Reach};
use crate::engine::Kernel;

/// Fewer tiles are done before another thread has woken.
pub const LEAST_TILES_PER_THREAD: usize = if cfg!(test) { 2 } else { 384 };

/// The batch must be sorted, so that each share of it writes to its own stretch of the buffer.
pub fn run(threads: usize, kernel: &mut Kernel, mut pass: Pass, batch: &[u32], changes: &mut [Reach]) {
    let share = (batch.len() / (8 * threads)).max(1);
    let shares = batch.chunks(share).zip(changes.chunks_mut(share));
    let shares = Mutex::new(
        shares.map(|(batch, changes)| (pass.split_off(batch[batch.len() - 1] + 1), batch, changes)),
    );
    let next_share = || shares.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work = |kernel: &mut Kernel| {
        while let Some((pass, batch, changes)) = next_share() {
            step::run(kernel, pass, batch, changes);
        }
    };
    rayon::in_place_scope(|scope| {
        for mut kernel in std::iter::repeat_n(kernel.clone(), threads - 1) {
            scope.spawn(move |_| work(&mut kernel));
        }
        work(kernel);
    });
}
