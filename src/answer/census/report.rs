//! A census as it is written, and as it is read back to be merged or resumed.

use std::io::Write;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};
use utoipa::ToSchema;

use crate::{
    analysis::{Kind, Shape},
    answer::{analyze::DEFAULT_SEARCH_LIMIT, format::Format, json},
    error::{Code, Error, Result},
    life::RuleSpec,
    request::{Numbers, Soups},
    run::SoupRecipe,
    text::grouped,
};

/// The objects that many soups (random patterns) leave when they settle.
#[derive(Clone, Default, Serialize, Deserialize, ToSchema)]
pub struct Census {
    /// The number of soups that were analyzed.
    pub runs: u64,
    /// The number of soups that grow forever or whose fate is unknown. Their objects are not counted.
    pub unsettled: u64,
    /// The total number of objects in the soups that settled.
    pub objects: u64,
    /// Each kind of object that was found, with the most common first.
    pub census: Vec<Find>,
    /// The soups that took longest to settle, up to ten.
    pub longest_lived: Vec<LongLived>,
    /// The first soups that did not settle, up to ten.
    pub first_unsettled: Vec<Unsettled>,
    /// What the unsettled soups do, with the most common behavior first.
    pub unsettled_kinds: Vec<UnsettledKind>,
    /// It is true if at least a tenth of the soups are estimated to grow quadratically, and otherwise left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub explodes: Option<bool>,
    pub settings: CensusSettings,
    /// The soups that were analyzed. Only a merged census can have more than one range.
    pub ranges: Vec<SeedRange>,
    /// It is true if the command line's search was interrupted, and otherwise left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub partial: Option<bool>,
    /// Warnings about input that was ignored or may have been misread.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

/// What a census has searched. Censuses can be merged only if these are equal.
#[derive(Clone, Default, Serialize, Deserialize, ToSchema)]
pub struct CensusSettings {
    /// The rule. In any world but the plane, it has Golly's suffix for that world, such as `:T30,20`.
    pub rule: String,
    /// If the rule is a table, the SHA-256 hash of its file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule_file_sha256: Option<String>,
    /// The size of each soup, before its symmetric copies are added.
    pub soup: String,
    /// The probability that a cell of a soup is alive.
    pub density: f64,
    /// The symmetry of the soups.
    pub symmetry: String,
    /// If the soups are Catagolue's, the root of their ids.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub soup_id: Option<String>,
    /// The state of the cells around each soup.
    pub background: u64,
    /// How many generations each soup had to settle.
    pub generations: u64,
}

/// Soups with consecutive numbers.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct SeedRange {
    /// The `random_seed` of the first soup.
    pub random_seed: u64,
    /// The number of soups.
    pub runs: u64,
}

/// One kind of object that a census found.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
pub struct Find {
    /// The code that identifies the object on Catagolue. An object that depends on the edges of its world has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub apgcode: Option<String>,
    /// The object's name in the catalog, which the `name` parameter accepts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The number of these objects in all soups together.
    pub count: u64,
    /// The `random_seed` of the first soup that produced this object.
    pub random_seed: u64,
}

/// A soup that took a long time to settle.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
pub struct LongLived {
    /// The `random_seed` that generates the soup.
    pub random_seed: u64,
    /// The generation at which the soup settled.
    pub settles_at: u64,
}

/// A soup that became a gun or a puffer, or whose fate is unknown.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
pub struct Unsettled {
    /// The `random_seed` that generates the soup.
    pub random_seed: u64,
    pub kind: Kind,
}

/// The unsettled soups that behave alike.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
pub struct UnsettledKind {
    pub kind: Kind,
    /// An estimate of how the population grows, if the kind is `unknown`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub growth: Option<Shape>,
    /// The period of a gun or puffer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub period: Option<u64>,
    /// The speed of a puffer, such as `c/12 diagonal`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speed: Option<String>,
    /// The number of such soups.
    pub count: u64,
    /// The `random_seed` of the first of them.
    pub random_seed: u64,
}

impl UnsettledKind {
    pub(super) fn behavior(&self) -> (Kind, Option<Shape>, Option<u64>, Option<&str>) {
        (self.kind, self.growth, self.period, self.speed.as_deref())
    }
}

impl SeedRange {
    /// The number after the last soup's, which may be 2^64.
    pub fn end(self) -> u128 {
        u128::from(self.random_seed) + u128::from(self.runs)
    }
}

impl CensusSettings {
    pub fn of(soups: &Soups) -> Self {
        let (SoupRecipe { size, density, symmetry, root }, seed) = (&soups.recipe, &soups.first.seed);
        let hash = |file| Sha256::digest(file).iter().map(|byte| format!("{byte:02x}")).collect();
        Self {
            rule: RuleSpec { rule: seed.rule.clone(), world: Some(seed.world), marks: None }.to_string(),
            rule_file_sha256: seed.rule.file().map(hash),
            soup: size.to_string(),
            density: *density,
            symmetry: <&str>::from(symmetry).into(),
            soup_id: root.clone(),
            background: seed.cells.background().into(),
            generations: soups.first.sampling.last.unwrap_or(DEFAULT_SEARCH_LIMIT),
        }
    }

    /// Describes the first setting that differs from the expected ones, if any does.
    pub fn difference(&self, expected: &Self) -> Option<String> {
        let [own, expected] = [self, expected].map(|settings| serde_json::json!(settings));
        let mut names =
            [&own, &expected].into_iter().filter_map(Value::as_object).flat_map(|settings| settings.keys());
        let name = names.find(|&name| own[name] != expected[name])?;
        Some(format!("`{name}` is {:.80}, and not {:.80}", own[name].to_string(), expected[name].to_string()))
    }
}

impl Census {
    /// Reads a census from JSON, which may have its numbers in quotes.
    pub fn parse(text: &str) -> Result<Self> {
        let invalid = |error| {
            Error::new(
                Code::InvalidJson,
                format!("it is not a whole census in JSON, with its settings: {error}"),
            )
        };
        let mut json: Value = serde_json::from_str(text).map_err(invalid)?;
        unquote_numbers(&mut json);
        serde_json::from_value(json).map_err(invalid)
    }

    /// Fails if the totals are not the sums of their parts, as after a mistake in editing the file.
    pub(super) fn check_totals(&self) -> Result<()> {
        let runs: u128 = self.ranges.iter().map(|range| u128::from(range.runs)).sum();
        let objects: u128 = self.census.iter().map(|find| u128::from(find.count)).sum();
        let unsettled: u128 = self.unsettled_kinds.iter().map(|kind| u128::from(kind.count)).sum();
        if [runs, objects, unsettled] == [self.runs, self.objects, self.unsettled].map(u128::from)
            && unsettled <= runs
        {
            return Ok(());
        }
        Err(Error::new(
            Code::InvalidJson,
            "its `runs`, `objects` or `unsettled` is not the sum of its `ranges` or its counts",
        ))
    }

    /// The number of soups that grow quadratically.
    pub(super) fn quadratic_soups(&self) -> u64 {
        self.unsettled_kinds
            .iter()
            .filter(|kind| kind.growth == Some(Shape::Quadratic))
            .map(|kind| kind.count)
            .sum()
    }

    /// The warnings, followed by `explodes` and `partial` in words, since CSV has no place for those.
    pub fn remarks(&self) -> Vec<String> {
        let (quadratic, runs) = (grouped(self.quadratic_soups()), grouped(self.runs));
        let explodes = self
            .explodes
            .map(|_| format!("the rule explodes: {quadratic} of {runs} soups grow quadratically"));
        let partial =
            self.partial.map(|_| format!("this census is partial: it was stopped after {runs} soups"));
        self.warnings.iter().cloned().chain(explodes).chain(partial).collect()
    }

    /// Writes the census as JSON or CSV.
    pub fn write(&self, format: Format, numbers: Numbers, out: &mut impl Write) -> Result<()> {
        if format == Format::Json {
            return json::write_line(self, numbers, out);
        }
        writeln!(out, "apgcode,name,count,random_seed")?;
        for Find { apgcode, name, count, random_seed } in &self.census {
            let [apgcode, name] = [apgcode, name].map(|text| text.as_deref().unwrap_or_default());
            writeln!(out, "{apgcode},{name},{count},{random_seed}")?;
        }
        Ok(())
    }
}

/// Undoes `numbers=string`.
fn unquote_numbers(json: &mut Value) {
    const NUMBERS: [&str; 10] = [
        "runs",
        "unsettled",
        "objects",
        "count",
        "random_seed",
        "settles_at",
        "period",
        "density",
        "background",
        "generations",
    ];
    match json {
        Value::Array(items) => items.iter_mut().for_each(unquote_numbers),
        Value::Object(members) => {
            for (name, value) in members {
                match value
                    .as_str()
                    .filter(|_| NUMBERS.contains(&name.as_str()))
                    .and_then(|text| text.parse().ok())
                {
                    Some(number) => *value = Value::Number(number),
                    None => unquote_numbers(value),
                }
            }
        }
        _ => {}
    }
}
