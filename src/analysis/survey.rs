//! Splits a state into parts that evolve as if each were alone.
//!
//! Every cell starts as a part of its own, and a newborn joins its parents. Parts merge where they touch, give
//! birth together, or one prevents a birth that another would cause. So a bi-block is two parts, and a pulsar one.

use super::{
    context::{Context, Outcome},
    part::Part,
};
use crate::{
    budget::Reservation,
    life::{CENTER, Cell},
};

/// A cell-generation here costs as much as this many in an engine.
const COST: u128 = 12;

type Label = usize;
/// The live cells of a neighborhood: the bit of each in a rule's case, and its label.
type Neighbors = [(u16, Label)];

pub struct Survey {
    /// In the reading order of their first cells.
    pub parts: Vec<Part>,
    pub span: u64,
    _memory: Reservation,
}

impl Survey {
    /// Follows sorted cells for `span` generations, after a `warm_up` that ties loose sparks to their source.
    pub fn of(context: &Context, cells: &[Cell], warm_up: u64, span: u64) -> Outcome<Self> {
        let mut memory =
            context.budget.reserve(cells.len().saturating_mul(size_of::<(Cell, [Label; 3])>()))?;
        let mut merges = Merges { parents: (0..cells.len()).collect(), doubts: Vec::new() };
        let mut live: Vec<(Cell, Label)> = cells.iter().copied().zip(0..).collect();
        let mut phases = Vec::new();
        for generation in 0..=warm_up + span {
            let next = merges.step(context, &live, &mut memory)?;
            let phase = std::mem::replace(&mut live, next);
            if generation >= warm_up {
                // It is held twice: here, and then by its parts.
                memory.grow(phase.capacity() * 2 * size_of::<(Cell, Label)>())?;
                memory.push(&mut phases, phase)?;
            }
        }
        merges.resolve_doubts(context)?;

        let (mut places, mut traces) = (vec![None; cells.len()], Vec::<Vec<Vec<Cell>>>::new());
        for (time, phase) in phases.iter().enumerate() {
            context.budget.check()?;
            for &(cell, label) in phase {
                let place = *places[merges.root(label)].get_or_insert(traces.len());
                if place == traces.len() {
                    memory.grow(size_of::<Part>() + phases.len() * size_of::<Vec<Cell>>())?;
                    traces.push(vec![Vec::new(); phases.len()]);
                }
                traces[place][time].push(cell);
            }
        }
        let parts = traces.into_iter().map(|phases| Part::new(phases, context)).collect::<Outcome<_>>()?;
        Ok(Self { parts, span, _memory: memory })
    }
}

/// A union-find forest of labels.
struct Merges {
    parents: Vec<Label>,
    /// Dead cells between parts. Whether a birth was prevented there depends on the merges still to come.
    doubts: Vec<Vec<(u16, Label)>>,
}

impl Merges {
    fn root(&mut self, mut label: Label) -> Label {
        while self.parents[label] != label {
            self.parents[label] = self.parents[self.parents[label]];
            label = self.parents[label];
        }
        label
    }

    fn merge(&mut self, neighbors: &Neighbors) {
        for pair in neighbors.windows(2) {
            let (one, other) = (self.root(pair[0].1), self.root(pair[1].1));
            self.parents[one.max(other)] = one.min(other);
        }
    }

    fn is_mixed(&mut self, neighbors: &Neighbors) -> bool {
        neighbors.windows(2).any(|pair| self.root(pair[0].1) != self.root(pair[1].1))
    }

    fn step(
        &mut self,
        context: &Context,
        live: &[(Cell, Label)],
        memory: &mut Reservation,
    ) -> Outcome<Vec<(Cell, Label)>> {
        context.spend(COST * (live.len() as u128 + 1))?;
        // The influences, the buffer that sorts them, and the next generation.
        let _scratch =
            context.budget.reserve(live.len().saturating_mul(27 * size_of::<(Cell, u16, Label)>()))?;
        let mut influences = Vec::with_capacity(9 * live.len());
        for place in 0..9 {
            let offset = Cell::new(place % 3 - 1, place / 3 - 1);
            let reach = |&(cell, label)| Some((context.world.locate(cell + offset)?, 1u16 << place, label));
            influences.extend(live.iter().filter_map(reach));
            // A stable sort merges the runs that are sorted already. Three at a time leave room to poll.
            if place % 3 == 2 {
                influences.sort_by_key(|&(cell, ..)| cell);
                context.budget.check()?;
            }
        }

        let (mut next, mut neighbors, mut pacer) = (Vec::new(), Vec::new(), context.budget.pacer());
        for around in influences.chunk_by(|one, other| one.0 == other.0) {
            pacer.step()?;
            neighbors.clear();
            neighbors.extend(around.iter().map(|&(_, bit, label)| (bit, label)));
            let case = neighbors.iter().fold(0, |case, (bit, _)| case | bit);
            if context.lives(case) {
                next.push((around[0].0, around[0].2));
                self.merge(&neighbors);
            } else if case & CENTER != 0 {
                self.merge(&neighbors);
            } else if self.is_mixed(&neighbors) {
                memory.grow(size_of_val(&neighbors[..]))?;
                memory.push(&mut self.doubts, neighbors.clone())?;
            }
        }
        next.shrink_to_fit();
        Ok(next)
    }

    fn prevents_birth(&mut self, neighbors: &Neighbors, context: &Context) -> bool {
        neighbors.iter().any(|&(_, label)| {
            let root = self.root(label);
            let kin = neighbors.iter().filter(|&&(_, other)| self.root(other) == root);
            context.lives(kin.fold(0, |case, (bit, _)| case | bit))
        })
    }

    fn resolve_doubts(&mut self, context: &Context) -> Outcome<()> {
        let (doubts, mut pacer) = (std::mem::take(&mut self.doubts), context.budget.pacer());
        let mut merged = true;
        while std::mem::take(&mut merged) {
            context.spend(doubts.len() as u128)?;
            for neighbors in &doubts {
                pacer.step()?;
                if self.prevents_birth(neighbors, context) {
                    self.merge(neighbors);
                    merged = true;
                }
            }
        }
        Ok(())
    }
}
