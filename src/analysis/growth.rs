//! Estimates how a population grows, from samples at ever further generations.
//!
//! An octave is one doubling of the generation. If the population grows as t^e, then its increase over an octave is 2^e
//! times that over the octave before, which gives e. A sawtooth is recognized first, by its rising peaks.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// The number of samples in each octave.
pub const OCTAVE: usize = 16;
/// An exponent within this share of 1 or 2 counts as linear or quadratic.
const TOLERANCE: f64 = 0.15;
/// The tolerance when the samples reach the horizon. They are then exact enough to tell t from t log t.
const FAR_TOLERANCE: f64 = 0.025;
/// A tooth of a sawtooth has ended when only this share of its height is left.
const FALL: f64 = 0.25;
/// Each tooth must be at least this many times as high as the one before.
const RISE: f64 = 1.5;
const LEAST_TEETH: usize = 3;

#[derive(Clone, Copy)]
pub struct Sample {
    pub generation: u64,
    pub population: f64,
}

/// How the population grows. It is an estimate from far generations, and no proof.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Growth {
    /// The population grows as the generation to this power. For a sawtooth, this describes its peaks.
    pub exponent: f64,
    /// The kind of growth, in a word.
    pub shape: Shape,
}

/// The kinds of growth.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, strum::Display, Serialize, Deserialize, ToSchema,
)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Shape {
    /// The population stops growing.
    Bounded,
    /// The population grows in proportion to time, as that of a gun does.
    Linear,
    /// The population grows with the square of time, as that of a breeder or a spacefiller does.
    Quadratic,
    /// The population reaches ever higher peaks, and falls back after each.
    Sawtooth,
    /// The population grows at some other rate.
    Other,
}

impl Growth {
    pub(super) const BOUNDED: Self = Self { exponent: 0.0, shape: Shape::Bounded };

    /// `is_far` says that the samples reach the horizon. The result is None if there are too few samples.
    pub(super) fn of(samples: &[Sample], is_far: bool) -> Option<Self> {
        // Comparing octaves that are further apart evens out oscillations, but reaches back into the pattern's early history.
        let baseline = (samples.len() / OCTAVE / 6).max(1);
        let octave =
            |ago: usize| Some(samples.rchunks_exact(OCTAVE).nth(ago)?.iter().map(|each| each.population));
        let (last, middle, first) = (octave(0)?, octave(baseline)?, octave(2 * baseline)?);
        if let Some(exponent) = exponent_of_teeth(samples) {
            return Some(Self::rounded(exponent, Shape::Sawtooth));
        }
        let has_stopped = |earlier: f64| last.clone().any(|population| population <= earlier);
        let [last_sum, middle_sum, first_sum] =
            [&last, &middle, &first].map(|octave| octave.clone().sum::<f64>());
        if first.clone().any(has_stopped) || last_sum <= middle_sum {
            return Some(Self::BOUNDED);
        }
        // Differences leave out the cells that were always there.
        let factor = (last_sum - middle_sum) / (middle_sum - first_sum);
        let exponent = if factor.is_normal() && factor > 0.0 { factor } else { last_sum / middle_sum };
        let exponent = (exponent.log2() / baseline as f64).max(0.0);
        let is_near =
            |power: f64| (exponent - power).abs() < power * if is_far { FAR_TOLERANCE } else { TOLERANCE };
        let shape = match () {
            () if is_near(1.0) => Shape::Linear,
            () if is_near(2.0) => Shape::Quadratic,
            () => Shape::Other,
        };
        Some(Self::rounded(exponent, shape))
    }

    fn rounded(exponent: f64, shape: Shape) -> Self {
        Self { exponent: (exponent * 100.0).round() / 100.0, shape }
    }
}

/// The exponent by which the peaks of a sawtooth grow. It needs several teeth, the last in the later half of the
/// samples.
fn exponent_of_teeth(samples: &[Sample]) -> Option<f64> {
    let floor = samples.iter().map(|each| each.population).fold(f64::INFINITY, f64::min);
    let (mut teeth, mut peak) = (Vec::<Sample>::new(), Sample { generation: 0, population: 0.0 });
    for &Sample { generation, population } in samples {
        let height = population - floor;
        if height > peak.population {
            peak = Sample { generation, population: height };
        } else if height < FALL * peak.population
            && teeth.last().is_none_or(|tooth| peak.population > RISE * tooth.population)
        {
            teeth.push(peak);
        }
    }
    let (last, earlier) = (teeth.last()?, teeth[(teeth.len() - 1) / 2]);
    (teeth.len() >= LEAST_TEETH && last.generation > samples[samples.len() / 2].generation).then(|| {
        (last.population / earlier.population).log(last.generation as f64 / earlier.generation as f64)
    })
}
