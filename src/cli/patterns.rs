//! `lifecast patterns`.

use std::io::{self, Write};

use crate::{
    answer::{Catalog, NamedPattern},
    catalog,
    error::Result,
};

#[derive(clap::Args)]
pub struct Args {
    /// Print this entry with its cells, as JSON
    name: Option<String>,
    /// Print the list as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let mut out = io::stdout().lock();
    let json = match args.name {
        Some(name) => serde_json::to_string(&NamedPattern::find(&name)?),
        None if args.json => serde_json::to_string(&Catalog::whole()),
        None => {
            let line = |entry: &catalog::Entry| {
                writeln!(out, "{:<28} {:<11} {}", entry.name, entry.kind, entry.description)
            };
            return Ok(catalog::entries().iter().try_for_each(line)?);
        }
    };
    Ok(writeln!(out, "{}", json.map_err(io::Error::from)?)?)
}
