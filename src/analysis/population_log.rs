//! Records the population of a run once in each stride, and keeps a few checkpoints.
//!
//! The populations suggest periods, and show how early a fate can have begun. The checkpoints let a proof replay the run
//! from there, to find the exact generation.

use std::collections::VecDeque;

use super::context::{Context, Metered, MeteredRun};
use crate::{
    budget::Reservation,
    error::Result,
    life::{CellSet, CellSetBuilder, Rect, State, Strip},
    math::lcm,
};

/// Checkpoints are at least this many generations apart.
const LEAST_INTERVAL: u64 = 512;
/// In a long run, the distance between checkpoints is its length divided by this.
const PART_OF_RUN: u64 = 8;
/// Only the latest checkpoints are kept, because a fate is mostly found soon after it has begun.
const CHECKPOINTS: usize = 3;

/// A regularity in the population: for the last `length` generations, each `period` has added the same number of cells.
/// That number is 0 unless it `grows`.
#[derive(Clone, Copy)]
pub struct Repetition {
    pub period: u64,
    pub length: u64,
    pub grows: bool,
}

/// A copy of a state. Most are never used, so its cells are sorted only on demand.
struct Checkpoint {
    generation: u64,
    strips: Vec<(Strip, u8)>,
    background: bool,
    _memory: Reservation,
}

impl Checkpoint {
    fn new(context: &Context, state: &dyn State, generation: u64) -> Result<Self> {
        let (mut strips, mut memory, mut poller) =
            (Vec::new(), context.budget.reservation(), context.budget.poller());
        state.strips_by_state(Rect::EVERYWHERE, &mut |strip, state| {
            memory.push(&mut strips, (strip, state)).and_then(|()| poller.step())
        })?;
        Ok(Self { generation, strips, background: state.background(), _memory: memory })
    }

    fn cells(&self, context: &Context) -> Result<CellSet> {
        let mut builder = CellSetBuilder::new(context.budget);
        self.strips.iter().try_for_each(|&(strip, state)| builder.add_in_state(strip, state))?;
        Ok(builder.finish()?.with_background(self.background))
    }
}

pub struct PopulationLog<'a> {
    context: &'a Context<'a>,
    /// The population after each stride.
    populations: Vec<u64>,
    /// The greatest population up to each stride.
    maxima: Vec<u64>,
    checkpoints: VecDeque<Checkpoint>,
    memory: Reservation,
}

impl<'a> PopulationLog<'a> {
    pub fn new(context: &'a Context<'a>) -> Self {
        let (populations, maxima, checkpoints) = Default::default();
        Self { context, populations, maxima, checkpoints, memory: context.budget.reservation() }
    }

    pub fn record(&mut self, run: &MeteredRun) -> Metered<()> {
        self.memory.push(&mut self.populations, run.population)?;
        let maximum = self.maxima.last().map_or(run.population, |&maximum| maximum.max(run.population));
        self.memory.push(&mut self.maxima, maximum)?;
        let latest = self.checkpoints.back().map_or(0, |checkpoint| checkpoint.generation);
        if self.now() >= latest + LEAST_INTERVAL.max(latest / PART_OF_RUN) {
            self.checkpoints.drain(..(self.checkpoints.len() + 1).saturating_sub(CHECKPOINTS));
            self.context.spend(run.population.into())?;
            self.checkpoints.push_back(Checkpoint::new(self.context, run.state(), self.now())?);
        }
        Ok(())
    }

    /// The latest generation that was recorded.
    pub fn now(&self) -> u64 {
        self.populations.len().saturating_sub(1) as u64 * self.context.stride()
    }

    /// The population at the latest recorded generation that is not after `generation`.
    pub fn population_at(&self, generation: u64) -> u64 {
        self.populations[(generation / self.context.stride()) as usize]
    }

    /// Whether the population, or its maximum, has grown by a quarter in the second half of the run.
    pub fn is_growing(&self) -> bool {
        let last = self.populations.len() - 1;
        let grows = |numbers: &Vec<u64>| numbers[last] > numbers[last / 2] + numbers[last / 2] / 4;
        (grows(&self.populations) || grows(&self.maxima)) && self.context.world.size().is_none()
    }

    /// Starts a new run at an earlier generation, from the nearest checkpoint.
    pub fn replay(&self, generation: u64) -> Metered<MeteredRun<'a>> {
        match self.checkpoints.iter().rfind(|checkpoint| checkpoint.generation <= generation) {
            Some(checkpoint) => {
                self.context.advanced(&checkpoint.cells(self.context)?, generation - checkpoint.generation)
            }
            None => self.context.advanced(self.context.seed, generation),
        }
    }

    /// Finds the longest repetition that leads up to now. The result is None if the population falls during it.
    pub fn repetition(&self) -> Option<Repetition> {
        const WINDOW: usize = 1 << 15;
        const LEAST_GENERATIONS: u64 = 32;
        const LEAST_REPEATS: usize = 3;
        let stride = self.context.stride();
        let samples = &self.populations[self.populations.len().saturating_sub(WINDOW)..];
        let (last, mut needed, mut best) = (samples.len() - 1, (LEAST_GENERATIONS / stride) as usize, None);
        for period in 1..=last / LEAST_REPEATS {
            needed = needed.max(LEAST_REPEATS * period);
            let Some(start) = last.checked_sub(needed) else { break };
            // A period must hold for longer than the best so far. Testing the far end first rules out most of them at once.
            let is_linear_from = |first: usize| is_linear(&samples[first..], period);
            if is_linear_from(start) {
                let length = (0..=last - 2 * period).rev().take_while(|&first| is_linear_from(first)).count()
                    + 2 * period
                    - 1;
                if length >= needed {
                    (best, needed) = (Some((period, length)), 2 * length);
                }
            }
        }
        let (period, length) = best?;
        let [latest, earlier] =
            [0, period].map(|ago| samples[..=last - ago].iter().rev().take(period).sum::<u64>());
        let (period, length) = (period as u64 * stride, length as u64 * stride);
        (latest >= earlier).then_some(Repetition { period, length, grows: latest > earlier })
    }

    /// A lower bound on the generation from which the population repeats with `period`.
    pub fn earliest_steady(&self, period: u64) -> u64 {
        let period = self.in_samples(period);
        self.after_last_exception(period, |window| window[0] == window[period])
    }

    /// A lower bound on the generation from which each `period` adds the same number of cells.
    pub fn earliest_linear(&self, period: u64) -> u64 {
        let period = self.in_samples(period);
        self.after_last_exception(2 * period, |window| is_linear(window, period))
    }

    fn in_samples(&self, period: u64) -> usize {
        (lcm(period, self.context.stride()) / self.context.stride()) as usize
    }

    fn after_last_exception(&self, lookahead: usize, holds: impl Fn(&[u64]) -> bool) -> u64 {
        let mut windows = self.populations.windows(lookahead + 1);
        windows.rposition(|window| !holds(window)).map_or(0, |last| last as u64 * self.context.stride() + 1)
    }
}

/// Whether the first two periods add the same number of cells.
fn is_linear(populations: &[u64], period: usize) -> bool {
    populations[0] + populations[2 * period] == 2 * populations[period]
}
