//! The kinds of ends that a seed can come to.

use crate::life::{Cell, Rect};

/// What a seed becomes.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    strum::Display,
    strum::IntoStaticStr,
    serde::Serialize,
    utoipa::ToSchema,
)]
#[strum(serialize_all = "snake_case")]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    /// No cell is left.
    Extinct,
    /// Nothing changes.
    StillLife,
    /// The state repeats in place.
    Oscillator,
    /// The state repeats in another place.
    Spaceship,
    /// An engine stands still and sends out ships forever.
    Gun,
    /// An engine moves and leaves debris or ships forever.
    Puffer,
    /// Several separate objects.
    Ash,
    /// None of the others was proven within the generations searched.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fate {
    pub kind: Kind,
    /// The first generation of the fate, counted from the seed. If unknown, the generations examined.
    pub settles_at: u64,
    /// Of a gun or puffer, that of its engine; of ash, that of what stays. Zero if unknown.
    pub period: u64,
    /// How far a spaceship or puffer moves in a period.
    pub displacement: Cell,
    /// Where the action is, without escaping ships. For what moves, at `settles_at`.
    pub core: Option<Rect>,
}

impl Fate {
    pub(super) fn unknown(examined: u64) -> Self {
        Self { kind: Kind::Unknown, settles_at: examined, period: 0, displacement: Cell::ORIGIN, core: None }
    }
}
