//! `lifecast evolve`.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use strum::VariantArray;

use super::{destination::Destination, flags::RequestArgs, progress::Progress};
use crate::{
    answer::{self, Format},
    error::{Code, Error, Result},
};

#[derive(clap::Args)]
pub struct Args {
    /// Where to write, instead of standard output. It is replaced only on success
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// What to write [default: by the suffix of OUT, else json]
    #[arg(long, value_parser = PossibleValuesParser::new(suffixes()).try_map(|suffix| Format::from_suffix(&suffix).ok_or("unknown")))]
    format: Option<Format>,
    #[command(flatten)]
    request: RequestArgs,
}

fn suffixes() -> Vec<&'static str> {
    Format::VARIANTS.iter().map(|format| format.suffix()).collect()
}

fn format_of(path: Option<&Path>) -> Result<Format> {
    let Some(suffix) = path.and_then(Path::extension) else { return Ok(Format::Json) };
    suffix.to_str().and_then(Format::from_suffix).ok_or_else(|| {
        let detail = format!(
            "no format has the suffix {suffix:?}; use one of {}, or give --format",
            suffixes().join(", ")
        );
        Error::new(Code::InvalidParameter, detail)
    })
}

pub fn run(args: Args) -> Result<()> {
    let path = args.output.as_deref().filter(|&path| path != Path::new("-"));
    let format = args.format.map_or_else(|| format_of(path), Ok)?;
    let progress = Arc::new(Progress::new(path.is_none() && format.is_streamed()));
    let budget = args.request.budget(progress.clone());
    let settings = args.request.settings()?;
    let (request, _memory) = args.request.into_request(&budget)?;

    let mut destination = Destination::open(path, format, &progress)?;
    answer::evolve(&request.check(&settings, &budget)?, format, &budget, &mut destination)?;
    destination.commit()
}
