//! The limits on what a request may ask for. Time and memory are the budget's.

use crate::life::{Code, Error, Result, Size, grouped};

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

pub(super) const FEWER_CELLS: &str = "ask for a part with `view`, for only the population and bounds with `include=none`, or for the whole state as `.mc`";

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub limits: Limits,
    /// The world of a request that implies none.
    pub default_torus: Option<Size>,
}

impl Settings {
    pub const LOCAL: Self = Self { limits: Limits::NONE, default_torus: None };
}
