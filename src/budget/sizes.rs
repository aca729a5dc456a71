//! The limits on what a request may ask for. Time and memory are the budget's.

use crate::life::{Budget, Code, Error, Pattern, PatternBuilder, Rect, Result, Size, State, grouped};

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub body_bytes: usize,
    pub cells: u64,
    pub frames: u64,
    /// At most 65,535, which is all that a GIF can hold.
    pub image_side: usize,
    pub output_bytes: usize,
}

impl Limits {
    pub const NONE: Self = Self {
        body_bytes: usize::MAX,
        cells: u64::MAX,
        frames: u64::MAX,
        image_side: u16::MAX as usize,
        output_bytes: usize::MAX,
    };

    /// The live cells to list, if they are not too many.
    pub(super) fn listed(&self, state: &dyn State, view: Option<Rect>, budget: &Budget) -> Result<Pattern> {
        let listed = match view {
            None => {
                self.check_cells(state.population(), |count| format!("the state has {count} live cells"))?;
                Pattern::of(state, budget)
            }
            Some(view) => {
                let (mut builder, mut count) = (PatternBuilder::new(budget), 0);
                let visited = state.strips(view, &mut |strip| {
                    count += u128::from(strip.bits.count_ones());
                    self.check_cells(count, |count| format!("the view has at least {count} live cells"))?;
                    builder.add_strip(strip)
                });
                visited.and_then(|()| builder.finish())
            }
        };
        listed.map_err(
            |error| if error.code() == Code::MemoryLimit { error.with_hint(FEWER_CELLS) } else { error },
        )
    }

    /// `amount` puts the count into words.
    pub(super) fn check_cells(&self, count: u128, amount: impl FnOnce(String) -> String) -> Result<()> {
        if count <= self.cells.into() {
            return Ok(());
        }
        let detail = format!(
            "{}, and the limit is {} (--max-cells); {}",
            amount(grouped(count)),
            grouped(self.cells),
            FEWER_CELLS
        );
        Err(Error::new(Code::CellLimit, detail))
    }
}

const FEWER_CELLS: &str = "ask for a part with `view`, for only the population and bounds with `include=none`, or for the whole state as `.mc`";

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub limits: Limits,
    /// The world of a request that implies none.
    pub default_torus: Option<Size>,
}

impl Settings {
    pub const LOCAL: Self = Self { limits: Limits::NONE, default_torus: None };
}
