//! The present, as a route would write it.

use std::{
    io::{self, Write},
    sync::Arc,
};

use super::timeline::Moment;
use crate::{
    answer::{self, Format, WriterSink},
    budget::{Budget, Reservation, SizeLimits},
    engine::EngineKind,
    error::Result,
    request::{CheckedRequest, Options},
    run::Seed,
};

/// Writes a moment, pays for its bytes, and also gives the warnings.
pub fn export(
    moment: Moment,
    format: Format,
    options: &Options,
    limits: SizeLimits,
    budget: &Budget,
    memory: &mut Reservation,
) -> Result<(Vec<u8>, Vec<String>)> {
    let Moment { cells, rule, world, generation } = moment;
    let seed = Seed { cells: Arc::new(cells), rule, world, generation, engine: EngineKind::Auto };
    let request = CheckedRequest::about(seed, options, limits)?;
    let mut out = ReservingWriter { bytes: Vec::new(), memory };
    let warnings = WriterSink::collect(&mut out, |sink| answer::evolve(&request, format, budget, sink))?;
    Ok((out.bytes, warnings))
}

struct ReservingWriter<'a> {
    bytes: Vec<u8>,
    memory: &'a mut Reservation,
}

impl Write for ReservingWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.memory.extend(&mut self.bytes, bytes)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
