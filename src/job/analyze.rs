//! Analyzes a seed and writes the answer as JSON, on one line.

use std::io::Write;

use serde_json::Value;
use strum::VariantArray;
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{ArrayBuilder, ObjectBuilder, OneOfBuilder, RefOr, Schema, Type},
};

use super::{
    Format, Head,
    options::{Numbers, Options},
    output::Output,
    seed::Seed,
};
use crate::{
    analysis::{self, Analysis, Kind, Tally},
    engine::EngineKind,
    life::{Budget, Cell, Result},
};

const DEFAULT_SEARCH_LIMIT: u64 = 100_000;

pub fn write(options: &Options, seed: &Seed, budget: &Budget, out: &mut Output) -> Result<()> {
    let limit = options.run_length()?.unwrap_or(DEFAULT_SEARCH_LIMIT);
    budget.plan_generations(limit);
    let analysis = analysis::analyze(&*seed.figure, seed.rule, seed.world, limit, budget)?;
    let warnings = seed.warnings.clone();
    out.begin(Head { format: Format::Json, engine: EngineKind::Auto, frames: None, warnings });
    let quote = if options.numbers == Some(Numbers::String) { "\"" } else { "" };
    write_fields(&analysis, quote, out)?;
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

/// Describes what [`write`] writes.
pub struct AnalysisSchema;

impl ToSchema for AnalysisSchema {
    fn name() -> std::borrow::Cow<'static, str> {
        "Analysis".into()
    }
}

impl PartialSchema for AnalysisSchema {
    fn schema() -> RefOr<Schema> {
        let of = |kind| ObjectBuilder::new().schema_type(kind);
        let text = |description: &str| of(Type::String).description(Some(description));
        let quotable = |kind, description: &str| {
            Schema::from(
                OneOfBuilder::new().item(of(kind)).item(of(Type::String)).description(Some(description)),
            )
        };
        let number = |description| quotable(Type::Integer, description);
        let array = |items: RefOr<Schema>, description: &str| {
            ArrayBuilder::new().items(items).description(Some(description))
        };
        let identified = |object: ObjectBuilder| {
            object
                .property("apgcode", text("The canonical code, as on Catagolue."))
                .property("name", text("The name in the catalog."))
        };
        let tally = identified(ObjectBuilder::new()).property("count", number("How many.")).required("count");
        let kinds = Kind::VARIANTS.iter().map(|&kind| <&str>::from(kind));
        let fate = ObjectBuilder::new()
            .description(Some("What a seed becomes. Fields that do not apply are left out."))
            .required("kind")
            .property("kind", of(Type::String).enum_values(Some(kinds)))
            .property("settles_at", number("The first generation of this fate, counted from the seed."))
            .property("generations", number("If the fate is unknown, how far it was sought."))
            .property("period", number("Of a gun or puffer, that of its engine; of ash, that of what stays."))
            .property("displacement", array(number("Cells.").into(), "The move in x and y in one period."))
            .property("speed", text("Such as c/4 diagonal."));
        identified(fate)
            .property("heat", quotable(Type::Number, "The mean number of cells that change in a generation."))
            .property("min_population", number("The least population once settled."))
            .property("max_population", number("The greatest population once settled."))
            .property("census", array(tally.into(), "The objects of ash, the commonest first."))
            .property("warnings", array(of(Type::String).into(), "Where input was understood with a loss."))
            .into()
    }
}
