//! Divides cells into clusters, whose descendants stay out of each other's reach for two spans.
//!
//! Two cells are *within reach* if they have a neighbor in common. The *envelope* of some cells is where they and their
//! descendants live during the two spans.

use std::{ops::Range, sync::Arc};

use super::{
    known_clusters::KnownClusters,
    union_find::{Label, UnionFind},
};
use crate::{
    analysis::{
        context::{Context, Metered},
        object::Cluster,
    },
    budget::Reservation,
    life::{Cell, CellSet, Rect, Union, World},
};

/// The memory that the lists in this file take for each cell.
const BYTES_PER_CELL: usize = 96;

pub struct PlacedCluster {
    pub cluster: Arc<Cluster>,
    pub offset: Cell,
    /// The index of its first cell among all cells.
    first: Label,
}

impl PlacedCluster {
    fn reaches(&self, other: &Self, context: &Context) -> Metered<bool> {
        let (own, others, reach) = (&self.cluster.envelope, &other.cluster.envelope, context.reach());
        context.spend((own.len() * others.len() / 4) as u128)?;
        let mut own = own.iter().map(|&cell| cell + self.offset - other.offset);
        Ok(own.any(|cell| others.iter().any(|&near| (near - cell).chebyshev() <= reach)))
    }
}

/// Sorted cells, with one set of indices for each cluster.
pub struct Clusters<'a> {
    cells: &'a [(Cell, u8)],
    sets: UnionFind,
    _memory: Reservation,
}

impl<'a> Clusters<'a> {
    /// Runs all cells together, and joins those whose envelopes come within reach. A finite world is one cluster.
    pub fn by_envelope(context: &Context, cells: &'a [(Cell, u8)], span: u64) -> Metered<Self> {
        let _memory = context.budget.reserve(cells.len().saturating_mul(BYTES_PER_CELL))?;
        let mut sets = UnionFind::new(cells.len());
        if context.world != World::PLANE {
            (1..cells.len()).for_each(|index| sets.merge(0, index));
            return Ok(Self { cells, sets, _memory });
        }
        let envelope = context.list(&envelope(context, cells, 2 * span)?)?;
        let mut parts = Clusters::by_distance(context, &envelope.cells)?.sets;
        let (mut first_in_part, mut place) = (vec![None; envelope.cells.len()], 0);
        for (index, &(cell, _)) in cells.iter().enumerate() {
            place += envelope.cells[place..].iter().take_while(|&&(other, _)| other < cell).count();
            sets.merge(index, *first_in_part[parts.root(place)].get_or_insert(index));
        }
        Ok(Self { cells, sets, _memory })
    }

    /// Joins the cells that are within reach now. Their descendants may still meet.
    fn by_distance(context: &Context, cells: &'a [(Cell, u8)]) -> Metered<Self> {
        let _memory = context.budget.reserve(cells.len().saturating_mul(BYTES_PER_CELL))?;
        let (mut sets, reach, mut poller) =
            (UnionFind::new(cells.len()), context.reach(), context.budget.poller());
        // For the cell's own row and each one below, the indices of the cells that are within its reach.
        let mut near = vec![0..0; reach as usize + 1];
        for (index, &(cell, _)) in cells.iter().enumerate() {
            for (Range { start, end }, down) in near.iter_mut().zip(0..) {
                let (first, last) = (cell + Cell::new(-reach, down), cell + Cell::new(reach, down));
                *start += cells[*start..].iter().take_while(|&&(other, _)| other < first).count();
                *end += cells[*end..].iter().take_while(|&&(other, _)| other <= last).count();
                // Each of the cells between these two is within reach of one of them.
                if start < end {
                    sets.merge(index, *start);
                    sets.merge(index, *end - 1);
                }
            }
            poller.steps(reach as usize)?;
        }
        Ok(Self { cells, sets, _memory })
    }

    /// The number of cells in the largest cluster.
    pub fn largest(&mut self) -> usize {
        let mut sizes = vec![0; self.cells.len()];
        (0..self.cells.len()).for_each(|index| sizes[self.sets.root(index)] += 1);
        sizes.into_iter().max().unwrap_or(0)
    }

    /// Splits each cluster into objects. The clusters come in the order of their first cells.
    pub fn split(
        &mut self,
        context: &Context,
        known: &mut KnownClusters,
        span: u64,
    ) -> Metered<Vec<PlacedCluster>> {
        // Links each cell to the next of its cluster. The root of a set is its first cell.
        let mut next = vec![None; self.cells.len()];
        for index in (0..self.cells.len()).rev() {
            let first = self.sets.root(index);
            if first != index {
                next[index] = next[first].replace(index);
            }
        }
        let (mut placed, mut cells) = (Vec::new(), Vec::new());
        for first in (0..self.cells.len()).filter(|&index| self.sets.root(index) == index) {
            let offset = if context.world == World::PLANE { self.cells[first].0 } else { Cell::ORIGIN };
            let members = std::iter::successors(Some(first), |&index| next[index]);
            cells.clear();
            cells.extend(members.map(|index| (self.cells[index].0 - offset, self.cells[index].1)));
            placed.push(PlacedCluster {
                cluster: known.get_or_follow(context, &cells, span)?,
                offset,
                first,
            });
        }
        Ok(placed)
    }
}

/// Finds and splits the clusters of a state on the plane. If they are all known, this needs no run.
///
/// It takes each group of nearby cells for a cluster, and joins two whenever the envelopes that they have alone come
/// within reach. Once none do, each is proven to evolve as it would alone.
pub fn split_piecewise(
    context: &Context,
    known: &mut KnownClusters,
    cells: &[(Cell, u8)],
    span: u64,
) -> Metered<Vec<PlacedCluster>> {
    let mut clusters = Clusters::by_distance(context, cells)?;
    loop {
        let placed = clusters.split(context, known, span)?;
        let mut from_top: Vec<_> =
            placed.iter().map(|each| (each.cluster.bounds.moved(each.offset), each)).collect();
        from_top.sort_unstable_by_key(|(bounds, each)| (bounds.y, each.first));
        let mut are_apart = true;
        for (index, &(bounds, one)) in from_top.iter().enumerate() {
            let reached = bounds.grown(context.reach());
            let level = from_top[index + 1..].iter().take_while(|(bounds, _)| bounds.y < reached.bottom());
            for (_, other) in level.filter(|(bounds, _)| bounds.intersection(reached).is_some()) {
                if one.reaches(other, context)? {
                    clusters.sets.merge(one.first, other.first);
                    are_apart = false;
                }
            }
        }
        if are_apart {
            return Ok(placed);
        }
        context.spend(cells.len() as u128)?;
    }
}

/// The cells that are live at any time during some generations.
fn envelope(context: &Context, cells: &[(Cell, u8)], generations: u64) -> Metered<CellSet> {
    let (mut run, mut envelope) = (context.start(&context.cell_set(cells)?)?, Union::new(context.budget));
    for generation in 0..=generations {
        run.advance(generation.min(1))?;
        run.state().strips(Rect::EVERYWHERE, &mut |strip| envelope.add(strip))?;
    }
    Ok(envelope.finish(context.budget)?)
}
