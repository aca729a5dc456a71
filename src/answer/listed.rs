//! The cells that an answer writes out one by one, within the limit on them.

use crate::{
    budget::{Budget, SizeLimits},
    error::{Code, Result},
    life::{CellSet, CellSetBuilder, Rect, State},
};

/// The live cells in view.
pub fn listed_cells(
    state: &dyn State,
    view: Option<Rect>,
    limits: &SizeLimits,
    budget: &Budget,
) -> Result<CellSet> {
    let listed = match view {
        None => {
            limits.check_cells(state.population(), |count| format!("the state has {count} live cells"))?;
            CellSet::check_room(state, budget).and_then(|()| CellSet::of(state, budget))
        }
        Some(view) => {
            let (mut builder, mut count) = (CellSetBuilder::new(budget), 0);
            let visited = state.strips(view, &mut |strip| {
                count += u128::from(strip.bits.count_ones());
                limits.check_cells(count, |count| format!("the view has at least {count} live cells"))?;
                builder.add_strip(strip)
            });
            visited.and_then(|()| builder.finish())
        }
    };
    listed.map_err(|error| match error.code() {
        Code::MemoryLimit => error.with_hint(SizeLimits::FEWER_CELLS),
        _ => error,
    })
}

/// Fails if a rectangle is too large to write out with its dead cells too.
pub fn check_area(area: Rect, limits: &SizeLimits) -> Result<()> {
    limits.check_cells(area.size().area(), |count| format!("a grid of {} has {count} cells", area.size()))
}
