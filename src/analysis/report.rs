//! A fate, and all else that can be said about it.

use super::{
    census::{self, Tally},
    context::{Context, Halt, Outcome, gcd},
    fate::{Fate, Kind},
    finding::Finding,
    identity::identify,
    names,
    part::Motion,
    search::search,
    survey::Survey,
};
use crate::{
    budget::Budget,
    error::Result,
    life::{Cell, CellSet, Rule, State, World},
};

pub struct Report {
    pub fate: Fate,
    /// The mean number of cells that change in a generation.
    pub heat: Option<f64>,
    /// The least and the greatest, once settled.
    pub populations: Option<(u64, u64)>,
    pub apgcode: Option<String>,
    pub name: Option<&'static str>,
    pub census: Option<Vec<Tally>>,
}

pub fn analyze(
    seed: &dyn State,
    rule: &Rule,
    world: World,
    generations: u64,
    budget: &Budget,
) -> Result<Report> {
    let context = Context::new(seed, rule, world, u64::MAX, budget);
    let Finding { fate, objects } = search(&context, generations)?;
    let mut analysis =
        Report { fate, heat: None, populations: None, apgcode: None, name: None, census: None };
    match analysis.describe(&context, objects) {
        Ok(()) | Err(Halt::OutOfEffort) => Ok(analysis),
        Err(Halt::Failed(error)) => Err(error),
    }
}

impl Report {
    fn describe(&mut self, context: &Context, objects: Option<Survey>) -> Outcome<()> {
        if let Some(objects) = objects {
            let population =
                |time: usize| objects.parts.iter().map(|part| part.phases[time].len() as u64).sum::<u64>();
            let populations = (0..objects.span as usize).map(population);
            self.populations = populations.clone().min().zip(populations.max());
            self.census = Some(census::census(context, &objects)?);
        } else if matches!(self.fate.kind, Kind::StillLife | Kind::Oscillator | Kind::Spaceship) {
            self.describe_cycle(context)?;
        }
        if self.name.is_none() {
            self.name = names::by_seed(context, &self.fate)?;
        }
        Ok(())
    }

    fn describe_cycle(&mut self, context: &Context) -> Outcome<()> {
        let Fate { kind, settles_at, period, displacement, .. } = self.fate;
        let mut run = context.replay(settles_at)?;
        if context.classic().is_some() {
            self.apgcode = identify(context, run.state(), Motion { period, displacement })?;
        }
        self.name = self.apgcode.as_deref().and_then(|code| names::by_apgcode(code, context.rule));

        let (mut least, mut most, mut changes) = (run.population, run.population, 0);
        let mut before = context.snapshot(run.state())?;
        for _ in 0..period {
            run.advance(1)?;
            let after = context.snapshot(run.state())?;
            changes += changed_cells(&before, &after);
            (least, most, before) = (least.min(run.population), most.max(run.population), after);
        }
        self.populations = Some((least, most));
        self.heat = (kind != Kind::StillLife).then(|| changes as f64 / period as f64);
        Ok(())
    }

    /// Such as `c/4 diagonal`, `2c/7 orthogonal` or `(2,1)c/6 oblique`.
    pub fn speed(&self) -> Option<String> {
        speed(self.fate.displacement, self.fate.period)
    }
}

fn changed_cells(before: &CellSet, after: &CellSet) -> usize {
    let (mut later, mut changes) = (after.states().peekable(), 0);
    for (cell, state) in before.states() {
        changes += std::iter::from_fn(|| later.next_if(|&(other, _)| other < cell)).count();
        changes += usize::from(later.next_if(|&(other, _)| other == cell) != Some((cell, state)));
    }
    changes + later.count()
}

fn speed(displacement: Cell, period: u64) -> Option<String> {
    let (x, y) = (displacement.x.unsigned_abs(), displacement.y.unsigned_abs());
    let common = gcd(gcd(x, y), period).max(1);
    let (far, near, period) = (x.max(y) / common, x.min(y) / common, period / common);
    let (cells, direction) = match (far, near) {
        (0, _) => return None,
        (1, 0) => (String::new(), "orthogonal"),
        (1, 1) => (String::new(), "diagonal"),
        (_, 0) => (far.to_string(), "orthogonal"),
        _ if far == near => (far.to_string(), "diagonal"),
        _ => (format!("({far},{near})"), "oblique"),
    };
    Some(if period == 1 { format!("{cells}c {direction}") } else { format!("{cells}c/{period} {direction}") })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn speeds_are_in_lowest_terms() {
        for (x, y, period, words) in [
            (-1, 1, 4, "c/4 diagonal"),
            (0, -2, 4, "c/2 orthogonal"),
            (2, 0, 7, "2c/7 orthogonal"),
            (-1, 2, 6, "(2,1)c/6 oblique"),
            (1, 0, 1, "c orthogonal"),
        ] {
            assert_eq!(speed(Cell::new(x, y), period).unwrap(), words);
        }
        assert_eq!(speed(Cell::ORIGIN, 2), None);
    }
}
