//! The population of every generation, which hints at periods and bounds when they began.

use crate::{
    budget::{Budget, Reservation},
    error::Result,
};

/// The population's changes have repeated with `period` for the last `length` generations.
#[derive(Clone, Copy)]
pub struct Repetition {
    pub period: u64,
    pub length: u64,
    pub grows: bool,
}

pub struct History {
    populations: Vec<u64>,
    memory: Reservation,
}

impl History {
    pub fn new(budget: &Budget) -> Self {
        Self { populations: Vec::new(), memory: budget.reservation() }
    }

    pub fn record(&mut self, population: u64) -> Result<()> {
        self.memory.push(&mut self.populations, population)
    }

    /// The latest generation recorded.
    pub fn now(&self) -> u64 {
        self.populations.len().saturating_sub(1) as u64
    }

    /// The longest repetition that leads up to now.
    pub fn repetition(&self) -> Option<Repetition> {
        // A lengthening row of beacons or pulsars swings ever wider, unless it is always seen in one phase.
        let sampled = [4, 12].into_iter().filter_map(|stride| self.sampled_repetition(stride));
        let candidates =
            self.sampled_repetition(1).into_iter().chain(sampled.filter(|repetition| repetition.grows));
        candidates.reduce(|best, other| if other.length > 2 * best.length { other } else { best })
    }

    /// The repetition of every `stride`th generation, by Knuth, Morris and Pratt's table of borders.
    fn sampled_repetition(&self, stride: usize) -> Option<Repetition> {
        const WINDOW: usize = 1 << 15;
        const LEAST_LENGTH: usize = 24;
        const LEAST_REPEATS: usize = 3;
        let samples = self.populations.iter().rev().step_by(stride).map(|&population| population as i64);
        let pairs = samples.clone().zip(samples.skip(1)).take(WINDOW);
        let changes: Vec<i64> = pairs.map(|(after, before)| after - before).collect();
        let (mut borders, mut longest) = (vec![0; changes.len()], None);
        for end in 1..changes.len() {
            let mut border = borders[end - 1];
            while border > 0 && changes[end] != changes[border] {
                border = borders[border - 1];
            }
            borders[end] = border + usize::from(changes[end] == changes[border]);
            let (length, period) = (end + 1, end + 1 - borders[end]);
            if length >= LEAST_LENGTH.max(LEAST_REPEATS * period) {
                longest = Some((length, period));
            }
        }
        let (length, period) = longest?;
        let growth: i64 = changes[..period].iter().sum();
        let (period, length) = ((period * stride) as u64, (length * stride) as u64);
        (growth >= 0).then_some(Repetition { period, length, grows: growth > 0 })
    }

    /// The first generation from which the population repeats with `period`, as far as the record goes.
    pub fn steady_since(&self, period: u64) -> u64 {
        let period = period as usize;
        self.since(period, |window| window[0] == window[period])
    }

    /// The first generation from which each `period` adds as many cells as the next.
    pub fn linear_since(&self, period: u64) -> u64 {
        let period = period as usize;
        self.since(2 * period, |window| window[0] + window[2 * period] == 2 * window[period])
    }

    fn since(&self, lookahead: usize, holds: impl Fn(&[u64]) -> bool) -> u64 {
        let mut windows = self.populations.windows(lookahead + 1);
        windows.rposition(|window| !holds(window)).map_or(0, |last| last as u64 + 1)
    }
}
