//! Walks the neighborhoods of labelled cells, one row of them at a time.

use super::union_find::Label;
use crate::{
    analysis::context::Context,
    error::Result,
    life::{Cell, Rect},
};

#[derive(Clone, Copy)]
pub struct Labelled {
    pub cell: Cell,
    pub state: u8,
    pub label: Label,
}

/// Visits, in reading order, each cell of the world that is live or has a live neighbor. `live` must be sorted.
///
/// `visit` also gets those live cells, with their offsets from the visited cell in place of their positions.
pub fn each_neighborhood(
    context: &Context,
    live: &[Labelled],
    mut visit: impl FnMut(Cell, &[Labelled]) -> Result<()>,
) -> Result<()> {
    let (live, extent, range) =
        (with_wrapped_edges(context, live), context.world.extent(), context.rule.range());
    let (mut band, mut neighbors, mut poller) = (Vec::new(), Vec::new(), context.budget.poller());
    for (y, rows) in windows(&live, range, |each| each.cell.y) {
        band.clear();
        band.extend_from_slice(rows);
        // A stable sort only merges the rows.
        band.sort_by_key(|each| each.cell.x);
        for (x, around) in windows(&band, range, |each| each.cell.x) {
            let center = Cell::new(x, y);
            let around = around.iter().map(|&each| Labelled { cell: each.cell - center, ..each });
            neighbors.clear();
            neighbors.extend(around.filter(|each| context.rule.touches(each.cell)));
            if extent.contains(center) && !neighbors.is_empty() {
                visit(center, &neighbors)?;
            }
            poller.steps(range as usize)?;
        }
    }
    Ok(())
}

/// On a torus, adds a copy of each cell near an edge beyond the opposite edge.
fn with_wrapped_edges(context: &Context, live: &[Labelled]) -> Vec<Labelled> {
    let Some(size) = context.world.torus_size() else { return live.to_vec() };
    let range = context.rule.range();
    let (rim, turns) = (context.world.extent().grown(range), (range - 1) / size.width.min(size.height) + 1);
    let offsets =
        Rect::around_origin(turns).cells().map(|copy| Cell::new(copy.x * size.width, copy.y * size.height));
    let copies =
        offsets.flat_map(|copy| live.iter().map(move |&each| Labelled { cell: each.cell + copy, ..each }));
    let mut copies: Vec<_> = copies.filter(|each| rim.contains(each.cell)).collect();
    copies.sort_by_key(|each| each.cell);
    copies
}

/// For sorted items, gives each position that has an item at most `range` away, together with those items.
fn windows<T>(
    mut items: &[T],
    range: i64,
    position: impl Fn(&T) -> i64,
) -> impl Iterator<Item = (i64, &[T])> {
    let (mut middle, mut length) = (i64::MIN, 0);
    std::iter::from_fn(move || {
        let passed = items[..length].iter().take_while(|item| position(item) + range <= middle).count();
        (items, length) = (&items[passed..], length - passed);
        middle = (middle + 1).max(position(items.first()?) - range);
        length += items[length..].iter().take_while(|item| position(item) <= middle + range).count();
        Some((middle, &items[..length]))
    })
}
