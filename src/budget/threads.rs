//! The threads that help one piece of work while cores are idle.

use std::{
    sync::{
        Arc, LazyLock,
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

/// Runs `work` for each number below `threads`, 0 on this thread.
pub fn together(threads: usize, work: impl Fn(usize) + Sync) {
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
