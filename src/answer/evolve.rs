//! Runs a seed and writes its final state or its frames.

use std::io::Write;

use super::{
    Format, Head, Limits, frames::Frames, json::JsonWriter, options::Options, output::Output, seed::Seed,
};
use crate::{
    engine::{Engine, Recipe},
    life::{Budget, Pattern, Rect, Result, State, World},
};

#[derive(Clone, Copy)]
pub struct Evolution<'a> {
    pub options: &'a Options,
    pub seed: &'a Seed,
    pub limits: &'a Limits,
    pub budget: &'a Budget,
}

/// An engine, and how far it has come.
pub struct Run {
    engine: Box<dyn Engine>,
    generation: u64,
    safe_until: u64,
}

impl Run {
    pub fn go_to(&mut self, generation: u64) -> Result<&dyn State> {
        self.engine.advance(generation - self.generation)?;
        self.generation = generation;
        if generation > self.safe_until
            && let Some(bounds) = self.engine.state().bounds()
        {
            bounds.check_allowed(&format!("at generation {generation} the pattern"))?;
        }
        Ok(self.engine.state())
    }
}

impl Evolution<'_> {
    pub fn write(&self, format: Format, out: &mut Output) -> Result<()> {
        let generations = self.options.run_length()?;
        match format {
            Format::Gif => self.write_gif(generations, out),
            Format::Png | Format::Svg => self.write_still(format, generations.unwrap_or(0), out),
            Format::Ndjson => self.write_json(format, self.frames(generations.unwrap_or(0))?, out),
            Format::Json => self.write_json(format, Frames::only(generations.unwrap_or(0)), out),
            Format::Rle | Format::Plaintext | Format::Life106 | Format::Macrocell => {
                self.write_file(format, generations.unwrap_or(0), out)
            }
        }
    }

    pub fn frames(&self, last: u64) -> Result<Frames> {
        let Options { from, step, .. } = self.options;
        Frames { from: from.map_or(0, u64::from), step: step.map_or(1, u64::from), last }.checked(self.limits)
    }

    /// For this long, not even light from the seed can pass the coordinate limit.
    pub fn safe_generations(&self) -> u64 {
        let bounds = self.seed.figure.bounds().filter(|_| self.seed.world == World::Plane);
        bounds.map_or(u64::MAX, |bounds| bounds.margin_in(Rect::ALLOWED) as u64)
    }

    /// Starts a run that is meant to go to generation `last`.
    pub fn start(&self, last: u64) -> Result<Run> {
        let Seed { figure, rule, world, .. } = self.seed;
        self.budget.plan_generations(last);
        let recipe = Recipe {
            kind: self.options.engine.unwrap_or_default(),
            rule: *rule,
            world: *world,
            horizon: last,
        };
        let engine = recipe.start(&**figure, self.budget)?;
        Ok(Run { engine, generation: 0, safe_until: self.safe_generations() })
    }

    /// Goes to the first frame, so that the engine named is the one that got there.
    pub fn head(&self, format: Format, run: &mut Run, frames: Frames) -> Result<Head> {
        run.go_to(frames.from)?;
        let frames = format.is_streamed().then_some(frames);
        Ok(Head { format, engine: run.engine.kind(), frames, warnings: self.seed.warnings.clone() })
    }

    fn write_json(&self, format: Format, frames: Frames, out: &mut Output) -> Result<()> {
        let writer = JsonWriter::new(*self)?;
        let mut run = self.start(frames.last)?;
        out.begin(self.head(format, &mut run, frames)?);
        for generation in frames.generations() {
            writer.write(run.go_to(generation)?, generation, out)?;
            if format.is_streamed() {
                out.flush()?;
            }
        }
        Ok(())
    }

    /// Fails if a rectangle is too large to write out cell by cell, dead ones too.
    pub fn check_area(&self, area: Rect) -> Result<()> {
        self.limits
            .check_cells(area.size().area(), |count| format!("a grid of {} has {count} cells", area.size()))
    }

    pub fn cells_in_view(&self, state: &dyn State) -> Result<Pattern> {
        self.limits.listed(state, self.options.view, self.budget)
    }
}
