//! The threads that help one piece of work while cores are idle.

use std::{
    sync::{
        Arc, LazyLock, Mutex,
        atomic::{AtomicUsize, Ordering},
    },
    time::{Duration, Instant},
};

use rayon::{ThreadPool, ThreadPoolBuilder, Yield};

/// Waking a thread can take longer than a whole pass over the tiles, so it stays up this long for the next.
const LINGER: Duration = Duration::from_micros(300);

pub fn cores() -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
    *CORES
}

/// None if the system grants no threads.
pub fn helpers() -> Option<&'static ThreadPool> {
    static POOL: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
        let builder = ThreadPoolBuilder::new().num_threads((cores() - 1).max(1));
        // Without a handler, a panic in a detached task would end the process.
        builder.thread_name(|_| "helper".into()).panic_handler(drop).build().ok()
    });
    POOL.as_ref()
}

/// Enough that a thread which starts late or runs slowly holds the others up for little.
pub const SHARES_PER_THREAD: usize = 6;

/// Each thread is told its number, and takes shares until none is left.
pub fn share_out<T: Send>(
    threads: usize,
    shares: impl Iterator<Item = T>,
    work: impl Fn(usize, &mut dyn Iterator<Item = T>) + Sync,
) {
    let shares: Vec<_> = shares.map(|share| Mutex::new(Some(share))).collect();
    together(threads, |thread| {
        // A thread starts on the same shares every time, which are still in its cache.
        let (before, own) = shares.split_at(thread * shares.len() / threads);
        work(
            thread,
            &mut own.iter().chain(before.iter().rev()).filter_map(|share| share.try_lock().ok()?.take()),
        );
    })
}

/// Runs `work` for each number below `threads`, 0 on this thread.
fn together(threads: usize, work: impl Fn(usize) + Sync) {
    let Some(pool) = helpers() else { return (0..threads).for_each(work) };
    let (work, busy) = (&work, Arc::new(AtomicUsize::new(threads - 1)));
    pool.in_place_scope(|scope| {
        for number in 1..threads {
            let busy = busy.clone();
            scope.spawn(move |_| {
                work(number);
                rayon::spawn(move || linger(&busy));
            });
        }
        work(0);
        // The scope would wait by sleeping.
        let finished = Instant::now();
        while busy.load(Ordering::Relaxed) > 0 && finished.elapsed() < LINGER {
            std::hint::spin_loop();
        }
    });
}

fn linger(busy: &AtomicUsize) {
    busy.fetch_sub(1, Ordering::Relaxed);
    let started = Instant::now();
    while rayon::yield_now() != Some(Yield::Executed) && started.elapsed() < LINGER {
        std::hint::spin_loop();
    }
}
