//! The population of every generation, which hints at periods and bounds when they began.

use crate::life::{Budget, Reservation, Result};

/// The population's changes have repeated with `period` for the last `length` generations.
#[derive(Clone, Copy)]
pub struct Rhythm {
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

    /// The longest rhythm that leads up to now, by Knuth, Morris and Pratt's table of borders.
    pub fn rhythm(&self) -> Option<Rhythm> {
        const WINDOW: usize = 1 << 15;
        const LEAST_LENGTH: usize = 24;
        const LEAST_REPEATS: usize = 3;
        let change = |pair: &[u64]| pair[1] as i64 - pair[0] as i64;
        let changes: Vec<i64> = self.populations.windows(2).rev().take(WINDOW).map(change).collect();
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
        (growth >= 0).then_some(Rhythm { period: period as u64, length: length as u64, grows: growth > 0 })
    }

    /// The first generation from which every `period` adds `growth` cells, as far as the record goes.
    pub fn steady_since(&self, period: u64, growth: u64) -> u64 {
        let later = self.populations.get(period as usize..).unwrap_or_default();
        let mut pairs = self.populations.iter().zip(later);
        pairs.rposition(|(&before, &after)| before + growth != after).map_or(0, |last| last as u64 + 1)
    }
}
