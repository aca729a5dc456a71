//! Runs `tiles` or `cells`, measures its rate over slices of generations, and decides when to try HashLife.

use super::timing::{Clock, MIN_TRIAL_SECONDS, SHARE_OF_REMAINING_TIME, SWITCH_SECONDS_PER_CELL, Timing};
use crate::{engine::interface::Engine, error::Result};

/// The share of the time already spent that may be lost on trials. It matters if the run's length is unknown.
const SHARE_OF_SPENT_TIME: f64 = 0.08;
/// The generations in the first slice of tiles.
pub const FIRST_SLICE: u64 = 64;
/// Slices stop doubling once one takes this long.
const MAX_SLICE_SECONDS: f64 = 0.5;
/// The population of settled ash changes by less than this share from one slice to the next.
const POPULATION_NOISE: f64 = 0.05;
/// Two measurements of the same rate differ by less than this share.
const TIMING_NOISE: f64 = 0.15;
/// The rate of a slice that takes longer than this is always reliable.
const RELIABLE_SECONDS: f64 = 5e-3;
/// The rate of a shorter slice is reliable if it is at most this many times what the previous slice predicted.
const OUTLIER_FACTOR: f64 = 2.0;
/// While a pattern grows, the rest of the run is taken to cost this many times what its rate predicts.
const GROWTH_FACTOR: f64 = 5.0;
/// Growth below this population is ignored, because it may be a methuselah that will soon settle.
const MAX_METHUSELAH_POPULATION: f64 = 4096.0;
/// A trial costs this many switches: it copies the state twice, and needs as long again to show anything.
const SWITCHES_PER_TRIAL: f64 = 4.0;
/// HashLife's shortest step takes at most about this long for each live cell, however many tiles those are spread over.
const MAX_STEP_SECONDS_PER_CELL: f64 = 2e-6;
/// A trial that would take more than this share of the remaining time cannot gain much.
const MAX_TRIAL_SHARE: f64 = 0.25;

pub struct DirectRunner {
    pub engine: Box<dyn Engine>,
    /// The generations that the current slice is to last.
    slice_length: u64,
    /// The generations done so far in the current slice.
    slice_generations: u64,
    slice_seconds: f64,
    previous: SliceResult,
}

/// What was measured over one slice.
#[derive(Clone, Copy)]
pub struct SliceResult {
    /// Seconds per generation.
    pub rate: f64,
    population: f64,
    /// The population fell during the slice.
    is_shrinking: bool,
    /// Both the population and the time per generation rose during the slice.
    is_growing: bool,
    /// False if the rate may be an outlier. Starting up, or another process, can slow a short slice many times.
    is_reliable: bool,
}

impl DirectRunner {
    pub fn new(engine: Box<dyn Engine>, first_slice: u64) -> Self {
        let previous = SliceResult {
            rate: f64::INFINITY,
            population: engine.state().population() as f64,
            is_shrinking: false,
            is_growing: false,
            is_reliable: false,
        };
        Self { engine, slice_length: first_slice, slice_generations: 0, slice_seconds: 0.0, previous }
    }

    /// Advances by `generations` or to the end of the slice, and returns how far it went.
    pub fn advance_up_to(&mut self, generations: u64, clock: &Clock) -> Result<u64> {
        let rest_of_slice = self.slice_length.saturating_sub(self.slice_generations);
        // A short advance is never split at the end of a slice, because tiles skip repeating regions best when all
        // advances are equally long.
        let step = generations.min(rest_of_slice.max(self.slice_length.min(FIRST_SLICE)));
        let started = clock.now();
        self.engine.advance(step)?;
        self.slice_generations += step;
        self.slice_seconds += clock.seconds_since(started, self.engine.kind(), step);
        Ok(step)
    }

    /// If the current slice is complete, returns its result and starts the next slice.
    pub fn finish_slice(&mut self) -> Option<SliceResult> {
        if self.slice_generations < self.slice_length {
            return None;
        }
        let (seconds, previous) = (self.slice_seconds, self.previous);
        let rate = seconds / self.slice_generations as f64;
        let population = self.engine.state().population() as f64;
        let predicted = previous.rate * (population / previous.population).max(1.0);
        self.previous = SliceResult {
            rate,
            population,
            is_shrinking: population < (1.0 - POPULATION_NOISE) * previous.population,
            is_growing: population > (1.0 + POPULATION_NOISE) * previous.population
                && rate > (1.0 + TIMING_NOISE) * previous.rate,
            is_reliable: seconds > RELIABLE_SECONDS
                || predicted.is_finite() && rate <= OUTLIER_FACTOR * predicted,
        };
        self.slice_length = self.slice_length.saturating_mul(if seconds < MAX_SLICE_SECONDS { 2 } else { 1 });
        (self.slice_generations, self.slice_seconds) = (0, 0.0);
        Some(self.previous)
    }
}

impl SliceResult {
    /// The seconds that HashLife may lose in a trial that starts now, or `None` if no trial should start.
    pub fn trial_allowance(self, timing: &Timing) -> Option<f64> {
        let keeps_growing = self.is_growing && self.population > MAX_METHUSELAH_POPULATION;
        let growth = if keeps_growing { GROWTH_FACTOR } else { 1.0 };
        let remaining = growth * self.rate * timing.generations_left as f64;
        // If the last trial beat the rate just measured, the estimate was wrong, so all earlier losses are ignored.
        let hashlife_was_faster = timing.trial_seconds < self.rate * timing.trial_generations as f64;
        let lost = if hashlife_was_faster { 0.0 } else { timing.seconds_lost };
        let allowance =
            SHARE_OF_REMAINING_TIME * remaining + SHARE_OF_SPENT_TIME * timing.seconds_spent - lost;

        // A useful trial pays for the switches, fits one step, and may lose more than all failed trials did.
        let lower_bounds = [
            SWITCHES_PER_TRIAL * SWITCH_SECONDS_PER_CELL * self.population,
            (timing.min_hashlife_step_cost * self.rate).min(MAX_STEP_SECONDS_PER_CELL * self.population),
            lost,
        ];
        let min_trial = lower_bounds.into_iter().fold(MIN_TRIAL_SECONDS, f64::max);
        let is_affordable = allowance.min(MAX_TRIAL_SHARE * remaining) > min_trial;
        // While a soup is dying down, its rate says little about the rest of the run.
        (self.is_reliable && !self.is_shrinking && is_affordable).then_some(allowance)
    }
}
