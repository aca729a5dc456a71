//! Where an answer goes.

use std::io::{self, Write};

use super::{Format, Limits, frames::Frames};
use crate::{
    engine::EngineKind,
    life::{Budget, Code, Error, Result, grouped},
};

/// What is known about an answer before its first byte.
#[derive(Clone, Debug)]
pub struct Head {
    pub format: Format,
    pub engine: EngineKind,
    pub frames: Option<Frames>,
    pub warnings: Vec<String>,
}

pub trait Sink {
    fn begin(&mut self, head: Head);

    fn write(&mut self, bytes: &[u8]) -> Result<()>;

    /// A frame is complete, and should leave now.
    fn flush(&mut self) -> Result<()>;
}

/// Gathers small writes for a sink, and holds them to the output limit and the budget.
pub struct Output<'a> {
    sink: &'a mut dyn Sink,
    buffer: Vec<u8>,
    written: usize,
    limit: usize,
    budget: &'a Budget,
}

impl<'a> Output<'a> {
    const CHUNK: usize = 32 << 10;

    pub fn new(sink: &'a mut dyn Sink, limits: &Limits, budget: &'a Budget) -> Self {
        Self { sink, buffer: Vec::with_capacity(512), written: 0, limit: limits.output_bytes, budget }
    }

    pub fn begin(&mut self, head: Head) {
        self.sink.begin(head);
    }

    pub fn finish(mut self) -> Result<()> {
        self.drain()
    }

    fn drain(&mut self) -> Result<()> {
        self.budget.check()?;
        self.written += self.buffer.len();
        if self.written > self.limit {
            let detail = format!(
                "the answer has at least {} bytes, and the limit is {} (--max-output-mib); ask for fewer cells or frames",
                grouped(self.written),
                grouped(self.limit)
            );
            return Err(Error::new(Code::OutputLimit, detail));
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
