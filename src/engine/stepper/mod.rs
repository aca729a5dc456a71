//! A *stepper* computes one generation of a rectangle that has a byte for each cell. Byte tiles and HashLife
//! both use steppers, and each family of rules has its own.
//!
//! | Rules | Method | File |
//! |---|---|---|
//! | Generations, in HashLife | Table lookups by SIMD byte shuffles | `generations.rs` |
//! | A longer range, or weights | Running sums | `ranged/` |
//! | Rule tables with a small decision tree | The tree is walked by byte shuffles | `small_tree.rs` |
//! | All other rules | The rule is evaluated cell by cell, behind a cache | `cached.rs` |
//!
//! `patch.rs` defines the trait and draws the buffer that steppers work on. `vectors.rs` has their shared SIMD
//! operations.

mod cached;
mod generations;
mod patch;
mod ranged;
mod small_tree;
mod vectors;

use fearless_simd::Level;

use crate::life::{Family, Rule};
pub use patch::{Patch, Stepper};

/// The rule must not be a Life-like rule of two states. Those run only on bits, in the kernel.
pub fn for_rule(rule: &Rule, level: Level) -> Box<dyn Stepper> {
    match &rule.0 {
        Family::Lifelike(family) => Box::new(generations::GenerationsStepper::new(family, level)),
        Family::Ranged(family) => {
            Box::new(ranged::RangedStepper::new(family.clone(), rule.backgrounds(), level))
        }
        _ => {
            match rule.table().and_then(|table| small_tree::SmallTreeStepper::of(&table.decision_tree, level))
            {
                Some(stepper) => Box::new(stepper),
                None => Box::new(cached::CachedStepper(rule.clone())),
            }
        }
    }
}
