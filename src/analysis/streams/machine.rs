//! The knot from which the streams come.

use std::collections::{BTreeMap, btree_map::Entry};

use super::{knot::Knot, layout::Layout, products::Products};
use crate::{
    analysis::{
        census::{Tally, census},
        context::{Context, Outcome},
        object::{KnownClusters, Motion},
    },
    life::{Cell, CellSet, Rect, State, Strip},
};

/// The size of a gun is taken from this many of its phases.
const PHASES: u64 = 64;

pub struct Machine {
    pub knot: Knot,
    /// In one period.
    pub emits: Vec<Tally>,
    /// How far its products get from it in a span.
    departures: Vec<Cell>,
}

/// How some products of a stream move, as seen from one of its ends.
struct Flow {
    end: Cell,
    departure: Cell,
    /// Positive if that is away from the end, and negative if toward it.
    outward: i64,
}

impl Machine {
    /// Of several, one that no stream feeds, and of those the one that makes the most.
    pub fn find(
        context: &Context,
        known: &mut KnownClusters,
        cells: &CellSet,
        layout: &Layout,
    ) -> Outcome<Option<Self>> {
        let (mut knots, mut streams, mut flows) = (BTreeMap::new(), Vec::new(), Vec::new());
        for stream in &layout.streams {
            for end in stream.ends {
                if let Entry::Vacant(place) = knots.entry(end) {
                    place.insert(Knot::new(context, cells, layout, end)?);
                }
            }
            // Where products only lie or fly, they repeat sooner than where they are made.
            let [rear, front] = stream.ends.map(|end| &knots[&end]);
            let idle_end =
                std::cmp::min_by_key(rear, front, |knot| (knot.motion.period, knot.shift.taxicab()));
            let products = Products::of(context, known, cells, layout, stream, idle_end)?;
            for &shift in &products.shifts {
                for [end, other] in [[rear.shift, front.shift], [front.shift, rear.shift]] {
                    flows.push(Flow { end, departure: shift - end, outward: (shift - end).dot(other - end) });
                }
            }
            streams.push((stream.ends, products));
        }
        let made_at = |end: Cell| {
            let leave = move |[rear, front]: [Cell; 2], products: &Products| {
                let other = if rear == end { front } else { rear };
                [rear, front].contains(&end)
                    && products.shifts.iter().any(|&shift| (shift - end).dot(other - end) > 0)
            };
            streams
                .iter()
                .filter(move |(ends, products)| leave(*ends, products))
                .map(|(_, products)| products)
        };
        let rank = |&end: &Cell| {
            let is_fed = flows.iter().any(|flow| flow.end == end && flow.outward < 0);
            (!is_fed, made_at(end).map(|products| products.objects.len()).sum::<usize>(), end)
        };
        let source = flows.iter().filter(|flow| flow.outward > 0).map(|flow| flow.end).max_by_key(rank);
        let Some(knot) = source.and_then(|end| knots.remove(&end)) else { return Ok(None) };

        let mut emits = census(context, made_at(knot.shift).flat_map(|products| &products.objects))?;
        emits
            .iter_mut()
            .for_each(|tally| tally.count = (tally.count * knot.motion.period).div_ceil(layout.span));
        let wicks = made_at(knot.shift).map(|products| products.wicks).sum();
        emits.extend((wicks > 0).then_some(Tally { apgcode: None, name: Some("wick"), count: wicks }));
        let own = flows.iter().filter(|flow| flow.end == knot.shift && flow.outward != 0);
        Ok(Some(Self { departures: own.map(|flow| flow.departure).collect(), knot, emits }))
    }

    /// Its bounds without its finished products: of a gun in all phases, and of a puffer some generations `ago`.
    pub fn core(&self, context: &Context, ago: u64) -> Outcome<Option<Rect>> {
        let Motion { period, displacement } = self.knot.motion;
        if self.knot.motion.moves() {
            let periods = ago.div_ceil(period);
            let run = context.advanced(&self.knot.cells, periods * period - ago)?;
            let bounds = self.bounds_in(&context.snapshot(run.state())?)?;
            return Ok(bounds.map(|bounds| bounds.moved(-displacement.times(periods as i64))));
        }
        let (mut run, mut core, step) = (context.start(&self.knot.cells)?, None, period.div_ceil(PHASES));
        for _ in 0..period / step {
            core =
                self.bounds_in(&context.snapshot(run.state())?)?.into_iter().chain(core).reduce(Rect::union);
            run.advance(step)?;
        }
        Ok(core)
    }

    /// A finished product has its like further down the stream.
    fn bounds_in(&self, state: &CellSet) -> Outcome<Option<Rect>> {
        let (mut bounds, Knot { area, motion, .. }) = (None::<Rect>, &self.knot);
        state.strips(area.union(area.moved(motion.displacement)), &mut |strip| {
            let start = Cell::new(strip.x, strip.y);
            let bits =
                self.departures.iter().fold(strip.bits, |bits, &away| bits & !state.bits_at(start + away));
            let own = (bits != 0).then(|| Strip { bits, ..strip }.bounds());
            bounds = bounds.into_iter().chain(own).reduce(Rect::union);
            Ok(())
        })?;
        Ok(bounds)
    }
}
