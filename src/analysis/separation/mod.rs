//! Splits a state into objects that each evolve as if they were alone.
//!
//! The exact method, in `labels`, follows every cell through the generations, which is costly. So `clusters` first finds
//! the groups of cells that never come near each other, and each different one is followed only once (`known_clusters`).

mod clusters;
mod known_clusters;
mod labels;
mod neighborhoods;
mod union_find;

use super::{
    context::{Context, Metered},
    placed::PlacedObject,
};
use crate::{
    budget::Reservation,
    life::{Cell, State, World},
};
use clusters::{Clusters, PlacedCluster, split_piecewise};
pub use known_clusters::KnownClusters;

/// Following a cluster takes long if its [size](Context::size_of_separation) reaches this.
const LARGE: u128 = 1_000_000;
/// The most size for all clusters of a state together.
const LARGE_IN_ALL: u128 = 20 * LARGE;
/// The most effort for `split_piecewise`. It also follows pieces of objects, and these may explode when they are alone.
const EFFORT_FOR_PIECES: u64 = 1_000_000;

/// The objects of a state, each with its phases during one span.
pub struct Separation {
    pub parts: Vec<PlacedObject>,
    pub span: u64,
    clusters: Vec<PlacedCluster>,
    _memory: Reservation,
}

impl Separation {
    /// Splits sorted cells into objects. It runs for two spans: the first joins loose sparks to the object that they
    /// came from, and the second gives the phases. So time 0 of the objects is one span after the given cells.
    ///
    /// The two ways of finding clusters lead to the same objects, so it does not matter which is taken.
    pub fn of(
        context: &Context,
        known: &mut KnownClusters,
        cells: &[(Cell, u8)],
        span: u64,
    ) -> Metered<Self> {
        if context.world == World::PLANE
            && context.size_of_separation(cells.len() as u128, span) < LARGE
            && let Some(clusters) = context
                .within(EFFORT_FOR_PIECES, || split_piecewise(context, known, cells, span).map(Some))?
        {
            return Self::of_clusters(context, clusters, span);
        }
        Self::of_clusters(
            context,
            Clusters::by_envelope(context, cells, span)?.split(context, known, span)?,
            span,
        )
    }

    /// Splits a state as [`Self::of`] does, but gives None if that would take seconds.
    pub fn of_small_clusters(
        context: &Context,
        known: &mut KnownClusters,
        state: &dyn State,
        span: u64,
    ) -> Metered<Option<Self>> {
        // A finite world is a single cluster, so with a limit, ordinary ash on a torus would get no census.
        let has_limit = context.world == World::PLANE || context.rule.as_two_state().is_none();
        let is_under = |cells: u128, size| !has_limit || context.size_of_separation(cells, span) < size;
        if !is_under(state.population(), LARGE_IN_ALL) {
            return Ok(None);
        }
        let list = context.list(state)?;
        if is_under(state.population(), LARGE) {
            return Self::of(context, known, &list.cells, span).map(Some);
        }
        let mut clusters = Clusters::by_envelope(context, &list.cells, span)?;
        if context.world == World::PLANE && !is_under(clusters.largest() as u128, LARGE) {
            return Ok(None);
        }
        Self::of_clusters(context, clusters.split(context, known, span)?, span).map(Some)
    }

    fn of_clusters(context: &Context, clusters: Vec<PlacedCluster>, span: u64) -> Metered<Self> {
        let (mut parts, mut memory) = (Vec::new(), context.budget.reserve(size_of_val(&clusters[..]))?);
        memory.make_room(&mut parts, clusters.iter().map(|each| each.cluster.objects.len()).sum())?;
        for &PlacedCluster { ref cluster, offset, .. } in &clusters {
            parts
                .extend(cluster.objects.iter().map(|object| PlacedObject { object: object.clone(), offset }));
        }
        Ok(Self { parts, span, clusters, _memory: memory })
    }

    /// Whether the cells that were split were these objects already, and had no sparks that were yet to die.
    pub fn was_settled(&self) -> bool {
        self.clusters.iter().all(|each| each.cluster.was_settled)
    }

    /// Whether all objects repeat, and some move differently from others. The state then never repeats as a whole.
    pub fn has_different_motions(&self) -> bool {
        let step = |part: &PlacedObject| part.cycle().map(|cycle| cycle.displacement_in(self.span));
        self.is_several_objects() && self.parts.iter().any(|part| step(part) != step(&self.parts[0]))
    }

    /// Whether there are several objects that each repeat. One that does not repeat trades cells with another, as a gun
    /// does with its eater, and then the state counts as a single object.
    pub fn is_several_objects(&self) -> bool {
        self.parts.len() > 1 && self.parts.iter().all(|part| part.cycle().is_some())
    }

    /// The total population in each generation of the span. All objects must repeat.
    pub fn populations(&self) -> Vec<u64> {
        let mut populations = vec![0; self.span as usize];
        for part in &self.parts {
            for (population, phase) in populations.iter_mut().zip(part.object.phases.iter().cycle()) {
                *population += phase.len() as u64;
            }
        }
        populations
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        budget::Budget,
        life::{Size, soup},
    };

    #[test]
    fn both_ways_of_finding_clusters_give_the_same_objects() {
        let budget = Budget::unlimited();
        for (rule, random_seed) in
            ["Life", "12/34/3", "B2/S34H"].into_iter().flat_map(|rule| (0..30).map(move |seed| (rule, seed)))
        {
            let (rule, seed) =
                (rule.parse().unwrap(), soup(Size::new(24, 24), 0.4, random_seed, &budget).unwrap());
            let context = &Context::new(&seed, &rule, World::PLANE, u64::MAX, &budget);
            let objects = || -> Metered<_> {
                let (cells, span) =
                    (context.list(context.advanced(&seed, 30 * random_seed)?.state())?.cells, 12);
                let piecewise = split_piecewise(context, &mut KnownClusters::default(), &cells, span)?;
                let at_once = Clusters::by_envelope(context, &cells, span)?.split(
                    context,
                    &mut KnownClusters::default(),
                    span,
                )?;
                Ok([
                    Separation::of_clusters(context, piecewise, span)?,
                    Separation::of_clusters(context, at_once, span)?,
                ])
            };
            let [one, other] = objects().ok().unwrap().map(|objects| {
                let describe = |part: &PlacedObject| {
                    (Vec::from_iter(part.at(0)), part.cycle().map(|cycle| cycle.period))
                };
                std::collections::BTreeSet::from_iter(objects.parts.iter().map(describe))
            });
            assert_eq!(one, other, "{rule} {random_seed}");
        }
    }
}
