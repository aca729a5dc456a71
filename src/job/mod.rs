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
mod seed;

pub use analyze::AnalysisSchema;
pub use json::StateSchema;
pub use limits::{Limits, Settings};
pub use media::Format;
pub use output::{Head, Sink};
pub use patterns::{Catalog, NamedPattern};
pub use request::Request;

use crate::life::{Budget, Result};

pub fn evolve(
    request: &Request,
    format: Format,
    settings: &Settings,
    budget: &Budget,
    sink: &mut dyn Sink,
) -> Result<()> {
    let mut options = request.parse(&settings.limits, budget)?;
    let seed = seed::Seed::new(&mut options, settings, budget)?;
    let mut out = output::Output::new(sink, &settings.limits, budget);
    evolve::Evolution { options: &options, seed: &seed, limits: &settings.limits, budget }
        .write(format, &mut out)?;
    out.finish()
}

pub fn analyze(request: &Request, settings: &Settings, budget: &Budget, sink: &mut dyn Sink) -> Result<()> {
    let mut options = request.parse(&settings.limits, budget)?;
    let seed = seed::Seed::new(&mut options, settings, budget)?;
    let mut out = output::Output::new(sink, &settings.limits, budget);
    analyze::write(&options, &seed, budget, &mut out)?;
    out.finish()
}
