//! The populations of far generations, as far as HashLife gets with a fixed amount of work.

use super::{
    context::{Context, Halt, Outcome},
    growth::{Growth, OCTAVE, Sample},
    history::History,
};
use crate::{
    engine::Scout,
    error::Code,
    life::{Rect, State},
    quadtree::Tree,
};

/// Under a second, and about 100 MiB.
const EFFORT: u64 = 150_000_000;
const FIRST_GENERATION: u64 = 128;
/// Far enough for the third tooth of a sawtooth whose teeth grow by over a hundred times.
const HORIZON: u64 = 1 << 40;
/// Replicators all but vanish at round generations, so samples are taken this much before.
const EARLY: u64 = 8;

pub struct Outlook {
    samples: Vec<Sample>,
    /// A generation and its state, until the outlook has been extended from it.
    start: Option<(u64, Tree)>,
    is_finite: bool,
    limit: u64,
    /// The population and the bounds at the limit of the search, if the outlook went past it.
    pub at_limit: Option<(u128, Option<Rect>)>,
}

/// An octave of them takes the generation to twice what it was, in equal steps that suit HashLife.
fn sampled_generations() -> impl Iterator<Item = u64> {
    let next = |&generation: &u64| Some(generation + (1 << generation.ilog2()) / OCTAVE as u64);
    std::iter::successors(Some(FIRST_GENERATION), next)
        .take_while(|&generation| generation <= HORIZON)
        .map(|generation| generation - EARLY)
}

impl Outlook {
    /// It has only the past so far.
    pub fn new(context: &Context, history: &History, state: &dyn State, limit: u64) -> Outcome<Self> {
        let past = sampled_generations().take_while(|&generation| generation <= history.now());
        let sample = |generation| Sample { generation, population: history.population_at(generation) as f64 };
        let start = Scout::can_follow(context.rule, context.world)
            .then(|| Tree::compact_copy(state, context.budget))
            .transpose()?
            .map(|state| (history.now(), state));
        let is_finite = context.world.size().is_some();
        Ok(Self { samples: past.map(sample).collect(), start, is_finite, limit, at_limit: None })
    }

    pub fn extend(&mut self, context: &Context) -> Outcome<&mut Self> {
        let Some((now, state)) = self.start.take() else { return Ok(self) };
        match context.within(EFFORT, || self.scout(context, now, &state).map(Some)) {
            // The samples so far still say something.
            Err(Halt::Failed(error)) if error.code() != Code::MemoryLimit => Err(error.into()),
            _ => Ok(self),
        }
    }

    fn scout(&mut self, context: &Context, mut now: u64, state: &Tree) -> Outcome<()> {
        let mut scout = context.scout(state)?;
        for generation in sampled_generations().skip(self.samples.len()) {
            if (now + 1..=generation).contains(&self.limit) {
                let state = scout.advance(self.limit - std::mem::replace(&mut now, self.limit))?;
                self.at_limit = Some((state.population(), state.bounds()));
            }
            let population =
                scout.advance(generation - std::mem::replace(&mut now, generation))?.population() as f64;
            self.samples.push(Sample { generation, population });
        }
        Ok(())
    }

    pub fn growth(&self) -> Option<Growth> {
        let is_far = self.samples.last().is_some_and(|last| last.generation == HORIZON - EARLY);
        if self.is_finite { Some(Growth::BOUNDED) } else { Growth::of(&self.samples, is_far) }
    }
}
