//! Samples the population at far generations, as far as a `Lookahead` can afford to go.

use super::{
    context::{Context, Metered},
    growth::{Growth, OCTAVE, Sample},
    lookahead::Lookahead,
    population_log::PopulationLog,
};
use crate::{
    life::{Rect, State, Universe},
    quadtree::Tree,
};

/// The allowance for looking ahead, which lasts for about half a second.
const SQUARES: u64 = 2_000_000;
const FIRST_GENERATION: u64 = 128;
/// The last generation that is sampled. It is far enough for the third tooth of a sawtooth whose teeth grow by over a
/// hundred times.
const HORIZON: u64 = 1 << 40;
/// Replicators nearly vanish at powers of two, so each sample is taken this many generations earlier.
const EARLY: u64 = 8;

pub struct Forecast {
    samples: Vec<Sample>,
    /// The generation and the state to look ahead from. It is None once that is done, or if HashLife cannot run it.
    start: Option<(u64, Tree)>,
    is_finite: bool,
    limit: u64,
    /// The population and the bounds at the limit of the search, if the forecast got that far.
    pub at_limit: Option<(u128, Option<Rect>)>,
}

/// The generations to sample. Within an octave they are a power of two apart, which suits HashLife.
fn sampled_generations() -> impl Iterator<Item = u64> {
    let next = |&generation: &u64| Some(generation + (1 << generation.ilog2()) / OCTAVE as u64);
    std::iter::successors(Some(FIRST_GENERATION), next)
        .take_while(|&generation| generation <= HORIZON)
        .map(|generation| generation - EARLY)
}

impl Forecast {
    /// Starts a forecast with the samples that the log already has.
    pub fn new(context: &Context, log: &PopulationLog, state: &dyn State, limit: u64) -> Metered<Self> {
        let past = sampled_generations().take_while(|&generation| generation <= log.now());
        let sample = |generation| Sample { generation, population: log.population_at(generation) as f64 };
        let start = Universe { rule: context.rule, world: context.world }
            .supports_hashlife()
            .then(|| Tree::compact_copy(state, context.budget))
            .transpose()?
            .map(|state| (log.now(), state));
        let is_finite = context.world.size().is_some();
        Ok(Self { samples: past.map(sample).collect(), start, is_finite, limit, at_limit: None })
    }

    /// A forecast that goes only by the last three octaves of the log, and cannot be extended.
    pub fn from_past(log: &PopulationLog) -> Self {
        // Whole numbers keep the generations the same on every machine.
        let octave = |ago: usize| {
            (OCTAVE + 1..=2 * OCTAVE).map(move |part| log.now() * part as u64 / (OCTAVE << ago) as u64)
        };
        let sample = |generation| Sample { generation, population: log.population_at(generation) as f64 };
        let samples = [3, 2, 1].into_iter().flat_map(octave).map(sample).collect();
        Self { samples, start: None, is_finite: false, limit: log.now(), at_limit: None }
    }

    /// Adds the samples of far generations. A second call does nothing.
    pub fn extend(&mut self, context: &Context) -> Metered<&mut Self> {
        let Some((start, state)) = self.start.take() else { return Ok(self) };
        let mut lookahead = Lookahead::new(&state, context.rule, SQUARES, context.budget)?;
        drop(state);
        for generation in sampled_generations().skip(self.samples.len()) {
            if self.at_limit.is_none() && (start + 1..=generation).contains(&self.limit) {
                let Some(state) = lookahead.go_to(self.limit - start)? else { break };
                self.at_limit = Some((state.population(), state.bounds()));
            }
            let Some(state) = lookahead.go_to(generation - start)? else { break };
            self.samples.push(Sample { generation, population: state.population() as f64 });
        }
        Ok(self)
    }

    /// Whether the population of the last octave strays far from a straight line, although that is past the limit. That
    /// of a gun or a puffer would not.
    pub fn rules_out_even_growth(&self) -> bool {
        let Some(octave @ [first, .., last]) = self.samples.last_chunk::<OCTAVE>() else { return false };
        let slope = (last.population - first.population) / (last.generation - first.generation) as f64;
        let on_line = |generation: u64| first.population + slope * (generation - first.generation) as f64;
        let strays =
            |each: &Sample| (each.population - on_line(each.generation)).abs() > last.population / 8.0;
        first.generation >= self.limit && octave.iter().any(strays)
    }

    pub fn growth(&self) -> Option<Growth> {
        let is_far = self.samples.last().is_some_and(|last| last.generation == HORIZON - EARLY);
        if self.is_finite { Some(Growth::BOUNDED) } else { Growth::of(&self.samples, is_far) }
    }
}
