//! Where an answer goes.

use std::{
    io::{self, Write},
    time::{Duration, Instant},
};

use super::format::Format;
use crate::{
    budget::{Budget, SizeLimits},
    engine::EngineKind,
    error::{Error, Limit, Result},
    request::CheckedRequest,
    run::Frames,
    text::grouped,
};

/// What is known about an answer before its first byte.
#[derive(Clone, Debug)]
pub struct Head {
    pub format: Format,
    pub engine: EngineKind,
    pub frames: Option<Frames>,
    /// Of NDJSON.
    pub lines: Option<u64>,
    pub warnings: Vec<String>,
}

impl Head {
    pub(super) fn new(request: &CheckedRequest, format: Format, engine: EngineKind) -> Self {
        Self { format, engine, frames: None, lines: None, warnings: request.warnings.clone() }
    }
}

pub trait Sink {
    fn begin(&mut self, head: Head);

    fn write(&mut self, bytes: &[u8]) -> Result<()>;

    /// A frame is complete, and should leave now.
    fn flush(&mut self) -> Result<()>;
}

/// A sink over any writer.
pub struct WriterSink<W> {
    out: W,
    warnings: Vec<String>,
}

impl<W: Write> WriterSink<W> {
    /// Lets an answer be written to `out`, and returns its warnings.
    pub fn collect(out: W, write: impl FnOnce(&mut dyn Sink) -> Result<()>) -> Result<Vec<String>> {
        let mut sink = Self { out, warnings: Vec::new() };
        write(&mut sink)?;
        sink.flush().map(|()| sink.warnings)
    }
}

impl<W: Write> Sink for WriterSink<W> {
    fn begin(&mut self, head: Head) {
        self.warnings = head.warnings;
    }

    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        Ok(self.out.write_all(bytes)?)
    }

    fn flush(&mut self) -> Result<()> {
        Ok(self.out.flush()?)
    }
}

/// Gathers small writes for a sink, and holds them to the output limit and the budget.
pub struct Output<'a> {
    sink: &'a mut dyn Sink,
    buffer: Vec<u8>,
    written: usize,
    limit: usize,
    flushed: Option<Instant>,
    budget: &'a Budget,
}

impl<'a> Output<'a> {
    const CHUNK: usize = 32 << 10;

    pub fn new(sink: &'a mut dyn Sink, limits: &SizeLimits, budget: &'a Budget) -> Self {
        Self {
            sink,
            buffer: Vec::with_capacity(512),
            written: 0,
            limit: limits.output_bytes,
            flushed: None,
            budget,
        }
    }

    pub fn begin(&mut self, head: Head) {
        self.sink.begin(head);
    }

    /// After a line: it leaves now, unless lines come so fast that they had better leave together.
    pub fn flush_if_due(&mut self) -> Result<()> {
        const GATHERING: Duration = Duration::from_millis(1);
        if self.flushed.is_none_or(|flushed| flushed.elapsed() > GATHERING) {
            self.flush()?;
            self.flushed = Some(Instant::now());
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<()> {
        self.drain()
    }

    fn drain(&mut self) -> Result<()> {
        self.budget.check()?;
        self.written += self.buffer.len();
        if self.written > self.limit {
            let (written, limit) = (grouped(self.written), grouped(self.limit));
            let cause = format!("the answer has at least {written} bytes, and the limit is {limit}");
            return Err(Error::past(Limit::Output, cause).with_hint("ask for fewer cells or frames"));
        }
        self.buffer.chunks(Self::CHUNK).try_for_each(|chunk| self.sink.write(chunk))?;
        self.buffer.clear();
        Ok(())
    }
}

impl Write for Output<'_> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.buffer.extend_from_slice(bytes);
        if self.buffer.len() >= Self::CHUNK {
            self.drain()?;
        }
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.drain()?;
        Ok(self.sink.flush()?)
    }
}
