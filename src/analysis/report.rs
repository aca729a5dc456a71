//! Describes a fate: its apgcode and name, its features, and the objects that it has or emits.

use super::{
    canonical::identify,
    census::{Tally, census},
    context::{Context, Metered, Stop},
    fate::{Fate, Kind},
    features::Features,
    finding::{Evidence, Finding},
    growth::Growth,
    names,
    peak::Peak,
    search::search,
    separation::{KnownClusters, Separation},
};
use crate::{
    budget::Budget,
    engine::Cycle,
    error::Result,
    life::{Cell, CellSet, Outline, Rule, State, World},
    math::gcd,
};

/// The most effort for splitting a cycle into objects. It takes 0.1 to 0.2 seconds.
const EFFORT_FOR_OBJECTS: u64 = 50_000_000;

/// How much of a report is needed.
#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    /// What a census needs, which is all but the peak and the name of the seed. It lists only the longest lifespans, so
    /// a `settles_at` below the shortest of those may be too high.
    Census {
        shortest_listed: u64,
    },
    Everything,
}

pub struct Report {
    pub fate: Fate,
    pub apgcode: Option<String>,
    pub name: Option<&'static str>,
    pub features: Features,
    pub census: Vec<Tally>,
    pub emits: Vec<Tally>,
    /// For an unknown fate, the population where the search ended.
    pub population: Option<u128>,
    pub growth: Option<Growth>,
    pub peak: Option<Peak>,
}

/// Finds and describes the fate of a seed. `known` may be shared with other seeds of the same rule and world.
pub fn analyze(
    seed: &dyn State,
    (rule, world): (&Rule, World),
    generations: u64,
    depth: Depth,
    known: &mut KnownClusters,
    budget: &Budget,
) -> Result<Report> {
    let mut context = Context::new(seed, rule, world, u64::MAX, budget);
    if let Depth::Census { shortest_listed } = depth {
        context.shortest_exact_lifespan = shortest_listed;
    }
    let Finding { fate, evidence } = search(&context, known, generations)?;
    let (apgcode, name, features, census, emits, population, growth, peak) = Default::default();
    let mut report = Report { fate, apgcode, name, features, census, emits, population, growth, peak };
    match report.describe(&context, evidence, depth) {
        Ok(()) | Err(Stop::OutOfEffort) => Ok(report),
        Err(Stop::Failed(error)) => Err(error),
    }
}

impl Report {
    fn describe(&mut self, context: &Context, evidence: Evidence, depth: Depth) -> Metered<()> {
        match evidence {
            // The seed is too large to be run at all.
            Evidence::None if self.fate == Fate::unknown(0) => {
                (self.population, self.features.bounds) =
                    (Some(context.seed.population()), context.seed.bounds());
            }
            Evidence::None => {}
            Evidence::Cycle(state) => self.describe_cycle(context, &state)?,
            Evidence::Objects(objects) => {
                let populations = objects.populations().into_iter();
                self.features.populations = populations.clone().min().zip(populations.max());
                self.features.bounds = self.fate.core;
                self.census = census(context, &objects.parts)?;
            }
            Evidence::Products(products) => self.emits = products,
            Evidence::Unsettled { population, bounds, mut forecast } => {
                (self.population, self.features.bounds) = (Some(population), bounds);
                self.growth = forecast.extend(context)?.growth();
            }
        }
        if self.name.is_none() && depth == Depth::Everything {
            self.name = names::by_seed(context, &self.fate)?;
        }
        if depth == Depth::Everything {
            self.peak = Peak::of(context, &self.fate, self.features.populations.map_or(0, |(_, most)| most))?;
        }
        Ok(())
    }

    fn describe_cycle(&mut self, context: &Context, state: &CellSet) -> Metered<()> {
        let cycle = Cycle { period: self.fate.period, displacement: self.fate.displacement };
        if context.has_objects {
            self.apgcode = identify(context, state, cycle)?;
            self.name = self.apgcode.as_deref().and_then(|code| names::by_apgcode(code, context.rule));
            self.census = self.objects_of_cycle(context, state)?.unwrap_or_default();
        }
        self.features = Features::of(context, state, cycle)?;
        if self.apgcode.is_some() && context.world != World::PLANE {
            // Like the apgcode, these two describe the object apart from its world.
            let shape = Outline::of(state, context.world, context.budget)?.shape;
            let plane = Context::new(&shape, context.rule, World::PLANE, u64::MAX, context.budget);
            let Features { modulus, rule_range, .. } = Features::of(&plane, &shape, cycle)?;
            (self.features.modulus, self.features.rule_range) = (modulus, rule_range);
        }
        self.features.heat.take_if(|_| self.fate.kind == Kind::StillLife);
        Ok(())
    }

    /// Counts the objects in a cycle. The result is None if that takes too much effort.
    fn objects_of_cycle(&self, context: &Context, state: &CellSet) -> Metered<Option<Vec<Tally>>> {
        let whole = vec![Tally { apgcode: self.apgcode.clone(), name: self.name, count: 1 }];
        let known = &mut KnownClusters::default();
        context.within(EFFORT_FOR_OBJECTS, || {
            match Separation::of_small_clusters(context, known, state, self.fate.period)? {
                Some(objects) if objects.is_several_objects() => census(context, &objects.parts).map(Some),
                objects => Ok(objects.map(|_| whole)),
            }
        })
    }

    /// The speed in words, such as `c/4 diagonal`, `2c/7 orthogonal` or `(2,1)c/6 oblique`.
    pub fn speed(&self) -> Option<String> {
        speed(self.fate.displacement, self.fate.period)
    }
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
