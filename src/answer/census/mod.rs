//! The answer of `/v1/census`, which counts the objects that many soups leave.
//!
//! `runs.rs` analyzes the soups in parallel, `totals.rs` adds up the results, and `report.rs` writes them.

mod report;
mod runs;
mod totals;

use std::io::Write;

use serde::Serialize;

use super::{
    analyze::Analysis,
    format::Format,
    json,
    output::{Head, Output, Sink},
};
use crate::{analysis::Depth, budget::Budget, engine::EngineKind, error::Result, request::Soups};
pub use report::{Census, CensusSettings, Find, LongLived, SeedRange, Unsettled, UnsettledKind};
use runs::analyze_all;
pub use totals::Totals;

/// One line of the NDJSON answer.
#[derive(Serialize)]
struct SoupLine<'a> {
    random_seed: u64,
    #[serde(flatten)]
    analysis: &'a Analysis,
}

pub fn census(soups: &Soups, format: Format, budget: &Budget, sink: &mut dyn Sink) -> Result<()> {
    let request = &soups.first;
    let (mut out, head) =
        (Output::new(sink, &request.limits, budget), Head::new(request, format, EngineKind::Auto));
    if format == Format::Ndjson {
        out.begin(Head { lines: Some(soups.runs), ..head });
        write_soup_lines(soups, 0, budget, &mut out, Output::flush_if_due)?;
    } else {
        let mut totals = Totals::new(soups, budget);
        count_soups(soups, &mut totals, budget, |_| Ok(()))?;
        let census = totals.to_census();
        out.begin(Head { warnings: census.remarks(), ..head });
        census.write(format, request.listing.numbers, &mut out)?;
    }
    out.finish()
}

/// Adds the soups that `totals` lacks, and calls `after_soup` after each. After an error, `totals` has all soups
/// before the one that failed.
pub fn count_soups(
    soups: &Soups,
    totals: &mut Totals,
    budget: &Budget,
    mut after_soup: impl FnMut(&Totals) -> Result<()>,
) -> Result<()> {
    analyze_all(soups, totals.runs(), totals.depth(), budget, |random_seed, analysis| {
        totals.add_soup(random_seed, analysis)?;
        after_soup(totals).map(|()| totals.depth())
    })
}

/// Writes a line of NDJSON for each soup but the first `done`, and calls `after_line` after each.
pub fn write_soup_lines<W: Write>(
    soups: &Soups,
    done: u64,
    budget: &Budget,
    out: &mut W,
    mut after_line: impl FnMut(&mut W) -> Result<()>,
) -> Result<()> {
    analyze_all(soups, done, Depth::Everything, budget, |random_seed, analysis| {
        json::write_line(&SoupLine { random_seed, analysis }, soups.first.listing.numbers, out)?;
        after_line(out).map(|()| Depth::Everything)
    })
}
