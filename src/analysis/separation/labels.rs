//! Finds the objects in a cluster, by giving each cell a label and following the labels through the generations.
//!
//! Every cell starts with a label of its own, and a newborn cell takes that of its parents. Labels merge where cells touch,
//! where they cause a birth together, or where some prevent a birth that others would cause. So a bi-block is two objects,
//! and a pulsar is one.

use std::{ops::Range, sync::Arc};

use super::{
    neighborhoods::{Labelled, each_neighborhood},
    union_find::{Label, UnionFind},
};
use crate::{
    analysis::{
        context::{Context, Metered},
        object::{Cluster, Object},
        placed::{PlacedObject, consist_of},
    },
    budget::Reservation,
    life::{Cell, Rect, Rule, Strip, Union},
};

/// The effort for one cell and one generation, under a rule of range 1.
const COST: u128 = 16;

/// Follows sorted cells for two spans, and keeps the phases of the second.
pub fn follow(context: &Context, cells: &[(Cell, u8)], mut span: u64) -> Metered<Cluster> {
    let mut memory = context.budget.reserve(cells.len().saturating_mul(2 * size_of::<Labelled>()))?;
    let mut labels = Labels::new(context.rule, cells.len());
    let mut live: Vec<_> =
        cells.iter().zip(0..).map(|(&(cell, state), label)| Labelled { cell, state, label }).collect();
    let (mut phases, mut envelope, mut run, mut generation) =
        (Vec::new(), Union::new(context.budget), None, 0);
    while generation <= 2 * span {
        // Most clusters have period 1 or 2, and then a longer span would only show the same again.
        let is_back = || live.iter().map(|each| (each.cell, each.state)).eq(cells.iter().copied());
        if (1..=2).contains(&generation) && span.is_multiple_of(generation) && is_back() {
            span = span.min(generation);
        }
        live.iter().try_for_each(|each| envelope.add(Strip::of_cell(each.cell)))?;
        // While the objects are apart no labels can merge, and an engine finds their next cells far faster.
        if run.is_none() && generation > 2 && span > 2 {
            let cells = Vec::from_iter(live.iter().map(|each| (each.cell, each.state)));
            run = Some(context.start(&context.cell_set(&cells)?)?);
        }
        run.as_mut().map(|run| run.advance(1)).transpose()?;
        let next = match run.as_ref().and_then(|run| Some((run, labels.areas_if_apart(context, &live)?))) {
            Some((run, areas)) => {
                let labelled = |(cell, state)| {
                    let &(label, _) = areas.iter().find(|(_, area)| area.contains(cell))?;
                    Some(Labelled { cell, state, label })
                };
                context.list(run.state())?.cells.into_iter().filter_map(labelled).collect()
            }
            None => labels.step(context, &live, &mut memory)?,
        };
        let phase = std::mem::replace(&mut live, next);
        if generation >= span {
            // Each phase is held twice: here, and later by the objects.
            memory.grow(phase.capacity() * 2 * size_of::<Labelled>())?;
            memory.push(&mut phases, phase)?;
        }
        generation += 1;
    }
    labels.resolve_undecided(context)?;

    let (mut places, mut phases_by_object) = (vec![None; cells.len()], Vec::<Vec<Vec<_>>>::new());
    for (time, phase) in phases.iter().enumerate() {
        context.budget.check()?;
        for &Labelled { cell, state, label } in phase {
            let place = *places[labels.sets.root(label)].get_or_insert(phases_by_object.len());
            if place == phases_by_object.len() {
                memory.grow(size_of::<Object>() + phases.len() * size_of::<Vec<Cell>>())?;
                phases_by_object.push(vec![Vec::new(); phases.len()]);
            }
            phases_by_object[place][time].push((cell, state));
        }
    }
    let objects = phases_by_object.into_iter().map(|phases| Object::new(phases, context).map(Arc::new));
    let objects = objects.collect::<Metered<Vec<_>>>()?;
    let envelope: Vec<_> = envelope.finish(context.budget)?.cells().collect();
    let bytes = objects.iter().map(|object| object.bytes()).sum::<usize>();
    memory.resize(2 * size_of::<Cluster>() + size_of_val(cells) + size_of_val(&envelope[..]) + bytes)?;
    let bounds = envelope.iter().copied().map(Rect::of_cell).reduce(Rect::union).unwrap_or_default();
    let parts = Vec::from_iter(
        objects.iter().map(|object| PlacedObject { object: object.clone(), offset: Cell::ORIGIN }),
    );
    let was_settled = consist_of(cells, &parts, -(span as i64));
    Ok(Cluster { objects, envelope, bounds, was_settled, memory })
}

struct Labels<'a> {
    rule: &'a Rule,
    sets: UnionFind,
    /// The neighborhoods of dead cells that lie between different objects. Whether one object prevented a birth there
    /// can be decided only after all other merges.
    undecided: Vec<Range<usize>>,
    /// The cells of those neighborhoods, one after the other.
    undecided_cells: Vec<Labelled>,
    /// Room for the states of one neighborhood, in reading order.
    states: Vec<u8>,
}

impl<'a> Labels<'a> {
    fn new(rule: &'a Rule, labels: usize) -> Self {
        let states = vec![0; (2 * rule.range() + 1).pow(2) as usize];
        Self {
            rule,
            sets: UnionFind::new(labels),
            undecided: Vec::new(),
            undecided_cells: Vec::new(),
            states,
        }
    }

    fn merge(&mut self, neighbors: &[Labelled]) {
        neighbors.windows(2).for_each(|pair| self.sets.merge(pair[0].label, pair[1].label));
    }

    fn is_mixed(&mut self, neighbors: &[Labelled]) -> bool {
        neighbors.windows(2).any(|pair| self.sets.root(pair[0].label) != self.sets.root(pair[1].label))
    }

    /// For each object, an area that its cells cannot leave in a generation. The result is None if two areas overlap, or
    /// if there are many objects.
    fn areas_if_apart(&mut self, context: &Context, live: &[Labelled]) -> Option<Vec<(Label, Rect)>> {
        const MOST_OBJECTS: usize = 16;
        let mut areas = Vec::<(Label, Rect)>::new();
        for each in live {
            let area = if context.world.wraps() {
                Rect::EVERYWHERE
            } else {
                Rect::of_cell(each.cell).grown(self.rule.range())
            };
            let (root, has_room) = (self.sets.root(each.label), areas.len() < MOST_OBJECTS);
            match areas.iter_mut().find(|(label, _)| *label == root) {
                Some((_, known)) => *known = known.union(area),
                None if has_room => areas.push((root, area)),
                None => return None,
            }
        }
        let is_apart = |index: usize| {
            areas[..index].iter().all(|(_, other)| other.intersection(areas[index].1).is_none())
        };
        (0..areas.len()).all(is_apart).then_some(areas)
    }

    /// The next state of a cell in whose neighborhood only these cells are live.
    fn next_state(&mut self, neighbors: &[Labelled]) -> u8 {
        let range = self.rule.range();
        let index = |offset: Cell| ((offset.y + range) * (2 * range + 1) + offset.x + range) as usize;
        self.states.fill(0);
        neighbors.iter().for_each(|each| self.states[index(each.cell)] = each.state);
        self.rule.next_state(|offset| self.states[index(offset)])
    }

    fn step(
        &mut self,
        context: &Context,
        live: &[Labelled],
        memory: &mut Reservation,
    ) -> Metered<Vec<Labelled>> {
        context.spend(COST * context.neighborhood_size() * (live.len() as u128 + 1))?;
        // This pays for a copy of the cells, a band of their rows, and the next generation.
        let scratch = live.len().saturating_mul((3 + self.states.len()) * size_of::<Labelled>());
        let (_scratch, mut next) = (context.budget.reserve(scratch)?, Vec::new());
        each_neighborhood(context, live, |cell, neighbors| {
            let state = self.next_state(neighbors);
            if state != 0 {
                next.push(Labelled { cell, state, label: neighbors[0].label });
            }
            if state != 0 || neighbors.iter().any(|each| each.cell == Cell::ORIGIN) {
                self.merge(neighbors);
            } else if self.is_mixed(neighbors) {
                let start = self.undecided_cells.len();
                memory.make_room(&mut self.undecided_cells, neighbors.len())?;
                self.undecided_cells.extend_from_slice(neighbors);
                memory.push(&mut self.undecided, start..start + neighbors.len())?;
            }
            Ok(())
        })?;
        next.shrink_to_fit();
        Ok(next)
    }

    /// Whether the neighbors from one object alone would have caused a birth.
    fn prevents_birth(&mut self, neighbors: &mut [Labelled]) -> bool {
        neighbors.iter_mut().for_each(|each| each.label = self.sets.root(each.label));
        neighbors.sort_unstable_by_key(|each| each.label);
        neighbors.chunk_by(|one, next| one.label == next.label).any(|object| self.next_state(object) != 0)
    }

    fn resolve_undecided(&mut self, context: &Context) -> Metered<()> {
        let (undecided, mut cells) =
            (std::mem::take(&mut self.undecided), std::mem::take(&mut self.undecided_cells));
        let (mut merged, mut poller) = (true, context.budget.poller());
        while std::mem::take(&mut merged) {
            context.spend(undecided.len() as u128 * context.neighborhood_size())?;
            for range in &undecided {
                let neighbors = &mut cells[range.clone()];
                poller.steps(neighbors.len())?;
                if self.is_mixed(neighbors) && self.prevents_birth(neighbors) {
                    self.merge(neighbors);
                    merged = true;
                }
            }
        }
        Ok(())
    }
}
