//! What a seed becomes, as an answer.

use serde::Serialize;
use utoipa::ToSchema;

use super::{
    format::Format,
    json,
    output::{Head, Output, Sink},
};
use crate::{
    analysis::{self, Depth, Fate, Growth, Kind, KnownClusters, RuleRange, Tally},
    budget::Budget,
    engine::EngineKind,
    error::Result,
    life::Rect,
    request::CheckedRequest,
    run::Seed,
};

const DEFAULT_SEARCH_LIMIT: u64 = 100_000;

/// What a seed becomes. Fields that do not apply are left out.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Analysis {
    /// Each kind but `unknown` is proven.
    pub kind: Kind,
    /// The first generation of this fate, counted from the seed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub settles_at: Option<u64>,
    /// If the fate is unknown, how far it was sought.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub generations: Option<u64>,
    /// Of a gun or puffer, that of its engine; of ash, that of what stays.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub period: Option<u64>,
    /// The move in x and y in one period.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub displacement: Option<[i64; 2]>,
    /// Such as c/4 diagonal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speed: Option<String>,
    /// The canonical code, as on Catagolue.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub apgcode: Option<String>,
    /// What the `name` parameter takes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<&'static str>,
    /// The mean number of cells that change in a generation, to two decimals.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heat: Option<f64>,
    /// The least population once settled.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min_population: Option<u64>,
    /// The greatest population once settled.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_population: Option<u64>,
    /// Of an unknown fate, at the end of the search.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<u64>)]
    pub population: Option<u128>,
    /// Around all phases of what stays, or the size that holds each phase of a spaceship. Of an unknown fate, at the end of the search.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub bounds: Option<Rect>,
    /// The generations until it looks the same again, perhaps turned or mirrored.
    #[serde(rename = "mod", skip_serializing_if = "Option::is_none")]
    pub modulus: Option<u64>,
    /// Of the cells of an oscillator that are ever live, the share that change, to two decimals.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub volatility: Option<f64>,
    /// The isotropic rules between which it works alike.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub rule_range: Option<RuleRange>,
    /// Of an unknown fate, an estimate.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub growth: Option<Growth>,
    /// What a gun or puffer makes in each period, ships and debris alike.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub emits: Vec<Tally>,
    /// The objects that it ends as, the commonest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub census: Vec<Tally>,
    /// Where input was understood with a loss.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<String>,
}

impl Analysis {
    pub(crate) fn of(request: &CheckedRequest, budget: &Budget) -> Result<Self> {
        Self::of_seed(&request.seed, request, Depth::Everything, &mut KnownClusters::default(), budget)
    }

    /// As for a request that had this seed.
    pub(super) fn of_seed(
        seed: &Seed,
        CheckedRequest { sampling, warnings, .. }: &CheckedRequest,
        depth: Depth,
        known: &mut KnownClusters,
        budget: &Budget,
    ) -> Result<Self> {
        let limit = sampling.last.unwrap_or(DEFAULT_SEARCH_LIMIT);
        budget.plan_generations(limit);
        let report = analysis::analyze(&*seed.cells, (&seed.rule, seed.world), limit, depth, known, budget)?;
        let (Fate { kind, settles_at, period, displacement, .. }, speed) = (report.fate, report.speed());
        let (min_population, max_population) = report.features.populations.unzip();
        let rounded = |number: f64| (number * 100.0).round() / 100.0;
        Ok(Self {
            kind,
            settles_at: (kind != Kind::Unknown).then_some(settles_at),
            generations: (kind == Kind::Unknown).then_some(settles_at),
            period: (!matches!(kind, Kind::Unknown | Kind::Extinct)).then_some(period),
            displacement: speed.is_some().then_some([displacement.x, displacement.y]),
            speed,
            apgcode: report.apgcode,
            name: report.name,
            heat: report.features.heat.map(rounded),
            min_population,
            max_population,
            population: report.population,
            bounds: report.features.bounds,
            modulus: report.features.modulus,
            volatility: report.features.volatility.map(rounded),
            rule_range: report.features.rule_range,
            growth: report.growth,
            emits: report.emits,
            census: report.census,
            warnings: warnings.clone(),
        })
    }
}

pub fn analyze(request: &CheckedRequest, budget: &Budget, sink: &mut dyn Sink) -> Result<()> {
    let analysis = Analysis::of(request, budget)?;
    let mut out = Output::new(sink, &request.limits, budget);
    out.begin(Head::new(request, Format::Json, EngineKind::Auto));
    json::write_line(&analysis, request.listing.numbers, &mut out)?;
    out.finish()
}
