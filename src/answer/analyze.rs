//! Analyzes a seed and writes the answer as JSON, on one line.

use std::io::Write;

use serde_json::Value;

use super::{Format, Head, evolve::Evolution, output::Output};
use crate::{
    analysis::{self, Analysis, Kind, Tally},
    engine::EngineKind,
    life::{Cell, Result},
};

const DEFAULT_SEARCH_LIMIT: u64 = 100_000;

pub fn write(Evolution { options, seed, budget, .. }: Evolution, out: &mut Output) -> Result<()> {
    let limit = options.run_length()?.unwrap_or(DEFAULT_SEARCH_LIMIT);
    budget.plan_generations(limit);
    let analysis = analysis::analyze(&*seed.figure, seed.rule, seed.world, limit, budget)?;
    let warnings = seed.warnings.clone();
    out.begin(Head { format: Format::Json, engine: EngineKind::Auto, frames: None, warnings });
    write_fields(&analysis, options.number_quote(), out)?;
    if !seed.warnings.is_empty() {
        write!(out, r#","warnings":{}"#, Value::from(&seed.warnings[..]))?;
    }
    Ok(out.write_all(b"}\n")?)
}

fn write_fields(analysis: &Analysis, q: &str, out: &mut Output) -> Result<()> {
    let fate = analysis.fate;
    write!(out, r#"{{"kind":"{}""#, <&str>::from(fate.kind))?;
    let moment = if fate.kind == Kind::Unknown { "generations" } else { "settles_at" };
    write!(out, r#","{moment}":{q}{}{q}"#, fate.settles_at)?;
    if !matches!(fate.kind, Kind::Unknown | Kind::Extinct) {
        write!(out, r#","period":{q}{}{q}"#, fate.period)?;
    }
    if let Some(speed) = analysis.speed() {
        let Cell { x, y } = fate.displacement;
        write!(out, r#","displacement":[{q}{x}{q},{q}{y}{q}],"speed":"{speed}""#)?;
    }
    write!(out, "{}", identity(analysis.apgcode.as_deref(), analysis.name, |member| format!(",{member}")))?;
    if let Some(heat) = analysis.heat {
        write!(out, r#","heat":{q}{}{q}"#, (heat * 100.0).round() / 100.0)?;
    }
    if let Some((least, most)) = analysis.populations {
        write!(out, r#","min_population":{q}{least}{q},"max_population":{q}{most}{q}"#)?;
    }
    if let Some(census) = &analysis.census {
        out.write_all(br#","census":["#)?;
        for (index, Tally { apgcode, name, count }) in census.iter().enumerate() {
            let identity = identity(apgcode.as_deref(), *name, |member| format!("{member},"));
            write!(out, r#"{}{{{identity}"count":{q}{count}{q}}}"#, if index == 0 { "" } else { "," })?;
        }
        out.write_all(b"]")?;
    }
    Ok(())
}

/// The members `apgcode` and `name` where they are known, each with the comma that `separated` gives it.
fn identity(apgcode: Option<&str>, name: Option<&str>, separated: fn(String) -> String) -> String {
    let member =
        |(key, text): (&str, Option<&str>)| Some(separated(format!(r#""{key}":{}"#, Value::from(text?))));
    [("apgcode", apgcode), ("name", name)].into_iter().filter_map(member).collect()
}
