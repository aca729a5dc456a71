//! From a request to bytes in any `Write`. The server, the command line and the library all come through here.

mod analyze;
mod evolve;
mod files;
mod frames;
mod json;
mod limits;
pub mod live;
mod media;
pub mod options;
mod output;
mod patterns;
mod picture;
mod request;
mod schema;
mod seed;

pub use limits::{Limits, Settings};
pub use media::Format;
pub use output::{Head, Sink};
pub use patterns::{Catalog, NamedPattern};
pub use request::Request;
pub use schema::{AnalysisSchema, StateSchema};

use crate::life::{Budget, Result};
use evolve::Evolution;
use output::Output;

pub fn evolve(
    request: &Request,
    format: Format,
    settings: &Settings,
    budget: &Budget,
    sink: &mut dyn Sink,
) -> Result<()> {
    run(request, settings, budget, sink, |evolution, out| evolution.write(format, out))
}

pub fn analyze(request: &Request, settings: &Settings, budget: &Budget, sink: &mut dyn Sink) -> Result<()> {
    run(request, settings, budget, sink, analyze::write)
}

fn run(
    request: &Request,
    settings: &Settings,
    budget: &Budget,
    sink: &mut dyn Sink,
    write: impl FnOnce(Evolution, &mut Output) -> Result<()>,
) -> Result<()> {
    let mut options = request.parse(&settings.limits, budget)?;
    let seed = seed::Seed::new(&mut options, settings, budget)?;
    let mut out = Output::new(sink, &settings.limits, budget);
    write(Evolution { options: &options, seed: &seed, limits: &settings.limits, budget }, &mut out)?;
    out.finish()
}
