//! Which generations an animation shows.

use std::fmt;

use super::Limits;
use crate::life::{Code, Error, Result, grouped};

/// The generations `from`, `from + step` and so on, and always `last`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frames {
    pub from: u64,
    pub step: u64,
    pub last: u64,
}

impl Frames {
    pub fn only(generation: u64) -> Self {
        Self { from: generation, step: 1, last: generation }
    }

    pub fn count(self) -> u64 {
        (self.last - self.from).div_ceil(self.step) + 1
    }

    pub fn generations(self) -> impl Iterator<Item = u64> {
        (0..self.count()).map(move |index| (self.from + index * self.step).min(self.last))
    }

    pub fn checked(self, limits: &Limits) -> Result<Self> {
        if self.from > self.last {
            let detail =
                format!("`from` is {}, which is after the last generation, {}", self.from, self.last);
            return Err(Error::new(Code::ConflictingParameters, detail).in_field("from"));
        }
        if self.count() > limits.frames {
            let detail = format!(
                "that makes {} frames, and the limit is {} (--max-frames); raise `step` or `from`, or lower `generations`",
                grouped(self.count()),
                grouped(limits.frames)
            );
            return Err(Error::new(Code::FrameLimit, detail).in_field("generations"));
        }
        Ok(self)
    }
}

impl fmt::Display for Frames {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "from={}, step={}, generations={}, count={}", self.from, self.step, self.last, self.count())
    }
}
