//! The command `lifecast merge`, which adds up censuses.

use std::path::{Path, PathBuf};

use super::{
    census::write_census, destination::Destination, flags::read_file, progress::Progress,
    question::OutputArgs, saved_census::parse_whole_or_saved,
};
use crate::{
    answer::{Format, Question, Totals},
    budget::{Budget, SizeLimits},
    error::{Code, Error, Result},
    format::with_text,
    request::Numbers,
};

#[derive(clap::Args)]
pub struct MergeArgs {
    /// Censuses in JSON, with the same settings and different soups
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(MergeArgs { files, output }: MergeArgs) -> Result<()> {
    let (format, budget, progress) =
        (output.format(Question::Census)?, Budget::unlimited(), Progress::hidden());
    if !matches!(format, Format::Json | Format::Csv) {
        return Err(Error::new(Code::UnsupportedFormat, "`merge` writes only json and csv"));
    }
    let mut totals = None::<Totals>;
    for path in &files {
        let bytes = read_file(path, &mut budget.reservation())?;
        let census = with_text(&bytes, &SizeLimits::NONE, &budget, parse_whole_or_saved)
            .map_err(|error| in_file(path, error))?;
        let totals =
            totals.get_or_insert_with(|| Totals::empty(census.settings.clone(), Vec::new(), &budget));
        totals.add_census(census).map_err(|error| in_file(path, error))?;
    }
    let merged = totals.map(|totals| totals.to_census()).unwrap_or_default();
    write_census(&merged, Numbers::Number, &output, Destination::open(output.path(), format, &progress)?)
}

fn in_file(path: &Path, error: Error) -> Error {
    Error::new(error.code(), format!("cannot merge {path:?}: {error}"))
}
