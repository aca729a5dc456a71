//! The server's log: JSON lines on standard error. If nothing reads them they are dropped, and hold nobody up.

use std::{
    io::{self, BufWriter, Stderr, Write},
    time::Duration,
};

use tracing::level_filters::LevelFilter;
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};

/// Dropping the guard writes what is left.
pub fn start(level: LevelFilter) -> WorkerGuard {
    let (writer, guard) = NonBlockingBuilder::default()
        .buffered_lines_limit(8192)
        .finish(Batched(BufWriter::new(io::stderr())));
    tracing_subscriber::fmt()
        .json()
        .flatten_event(true)
        .with_target(false)
        .with_max_level(level)
        .with_writer(writer)
        .init();
    guard
}

/// Rests after each flush, so that the log's thread wakes for many lines at once and not for each.
struct Batched(BufWriter<Stderr>);

impl Write for Batched {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().map(|()| std::thread::sleep(Duration::from_millis(10)))
    }
}
