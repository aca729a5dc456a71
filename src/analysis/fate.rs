//! What a seed can become.

use crate::life::{Cell, Rect};

/// What a seed becomes.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    strum::Display,
    strum::IntoStaticStr,
    serde::Serialize,
    serde::Deserialize,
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
    /// A stationary core sends out ships forever.
    Gun,
    /// A moving core leaves debris or ships behind forever.
    Puffer,
    /// The seed has become several separate objects.
    Ash,
    /// None of the others was proven within the generations searched.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fate {
    pub kind: Kind,
    /// The first generation of the fate, counted from the seed. For an unknown fate, this is how far the search went.
    pub settles_at: u64,
    /// For a gun or a puffer this is the period of its core, and for ash that of the objects that stay. It is 0 for an
    /// unknown fate.
    pub period: u64,
    /// How far a spaceship or puffer moves in a period.
    pub displacement: Cell,
    /// The bounds of the pattern without the ships that escape. If it moves, they are those at `settles_at`.
    pub core: Option<Rect>,
}

impl Fate {
    pub(super) fn unknown(examined: u64) -> Self {
        Self { kind: Kind::Unknown, settles_at: examined, period: 0, displacement: Cell::ORIGIN, core: None }
    }
}
