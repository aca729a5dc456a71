//! Splits one segment of a stream into objects.

use std::collections::BTreeSet;

use super::{
    blocks::place_of,
    partition::{Partition, Stream},
};
use crate::{
    analysis::{
        context::{Context, Metered},
        placed::PlacedObject,
        separation::{KnownClusters, Separation},
    },
    life::{Cell, CellSet},
};

/// The spans to try, as multiples of the period of an end. A large ship may need several periods to repeat.
const PERIODS: [u64; 3] = [1, 2, 6];
/// Most objects repeat within this span, whatever the periods of the ends are.
const USUAL_PERIOD: u64 = 4;
/// Few objects have a longer side than this.
const OBJECT_SIDE: i64 = 96;
/// The most effort for one stream, which is half a second.
const EFFORT: u64 = 150_000_000;

/// The contents of one segment of a stream.
#[derive(Default)]
pub struct Products {
    pub objects: Vec<PlacedObject>,
    /// The number of wicks, which are connected all along the stream and so are no objects.
    pub wicks: u64,
}

impl Products {
    /// `periods` are those of the two ends. The result is None if the segment cannot be split into repeating objects.
    pub fn of(
        context: &Context,
        cells: &CellSet,
        partition: &Partition,
        stream: &Stream,
        periods: [u64; 2],
    ) -> Metered<Option<Self>> {
        let multiples = periods.into_iter().flat_map(|period| PERIODS.map(|times| times * period.max(2)));
        let spans: BTreeSet<_> =
            multiples.chain([USUAL_PERIOD]).filter(|&span| span >= USUAL_PERIOD).collect();
        let known = &mut KnownClusters::default();
        context.within(EFFORT, || {
            let mut attempts = spans
                .into_iter()
                .map(|span| objects_in_segment(context, known, cells, partition, stream, span));
            attempts.find_map(Result::transpose).transpose()
        })
    }
}

/// Cuts a piece out of the stream, splits it into objects, and keeps those in its middle segment. The piece is so long
/// that the damage at its two cuts cannot reach that segment.
fn objects_in_segment(
    context: &Context,
    known: &mut KnownClusters,
    cells: &CellSet,
    partition: &Partition,
    stream: &Stream,
    span: u64,
) -> Metered<Option<Products>> {
    let segment = stream.segment();
    let center = stream.middle.times(partition.side) + Cell::new(partition.side / 2, partition.side / 2);
    let along = |cell: Cell| {
        i128::from(segment.x) * i128::from(cell.x - center.x)
            + i128::from(segment.y) * i128::from(cell.y - center.y)
    };
    let length = i128::from(segment.dot(segment));
    let reach = length + i128::from((2 * span as i64 + OBJECT_SIDE) * segment.taxicab());
    let is_in_stream = |cell: Cell| stream.places.binary_search(&place_of(cell, partition.side)).is_ok();
    context.spend(cells.as_strips().len() as u128)?;
    let piece: Vec<_> =
        cells.states().filter(|&(cell, _)| along(cell).abs() < reach && is_in_stream(cell)).collect();

    let (middle, mut products) = (-length / 2..length - length / 2, Products::default());
    for object in Separation::of(context, known, &piece, span)?.parts {
        let positions = object.at(0).map(|(cell, _)| along(cell));
        let Some((first, last)) = positions.clone().min().zip(positions.max()) else { continue };
        if last < middle.start || first >= middle.end {
            continue;
        }
        if last - first > 2 * length + i128::from(OBJECT_SIDE * segment.taxicab()) {
            products.wicks += 1;
        } else if object.cycle().is_none() {
            return Ok(None);
        } else if middle.contains(&first) {
            products.objects.push(object);
        }
    }
    Ok(Some(products))
}
