//! Recognizes the seeds that should start on HashLife, before any engine has run.
//!
//! Just to time tiles on a large seed costs time and memory for all of its area. So a large seed skips that if
//! it is *structured*, as engineered patterns are and soups are not. The test cuts the seed's quadtree into
//! squares of 2x2 leaves. The seed is structured if the occupied squares are *repetitive* (many are copies of
//! each other) or *sparse* (nearly empty). A seed that is already a quadtree is tested whatever its size.

use super::timing::SHARE_OF_REMAINING_TIME;
use crate::{
    budget::Budget,
    error::Result,
    life::{State, Universe},
    quadtree::{SquareCounts, Tree},
};

/// No tree is built to test a smaller population, because timing tiles on it is quick.
const MIN_POPULATION: u128 = 1 << 14;
/// This lower minimum holds for a widely spread seed, because even a few cells then need many tiles.
const MIN_SPREAD_POPULATION: u128 = 1 << 10;
/// A seed is widely spread if it has at least this much area for each live cell.
const SPREAD_AREA_PER_CELL: u128 = 1 << 10;
/// In a short run, no tree is built to test a smaller population, because tiles soon finish the whole run.
const MIN_POPULATION_IN_SHORT_RUN: u128 = 1 << 20;
/// A run of fewer generations is short.
const SHORT_RUN: u64 = 128;
/// A seed with less area than this for each live cell is probably a soup. It is tested only if tiles are slow.
const MIN_AREA_PER_CELL: u128 = 8;
/// A seed is repetitive if each distinct square occurs this many times on average.
const REPETITIVE_COPIES: f64 = 4.0;
/// A seed is sparse if its occupied squares have this many cells for each live one. A soup's ash has 35.
const SPARSE_AREA_PER_CELL: f64 = 80.0;
/// The allowance, as a share of the whole run on tiles. It is large, because a structured seed is likely to
/// suit HashLife, which still has to memoize everything once.
const ALLOWANCE_SHARE: f64 = 8.0 * SHARE_OF_REMAINING_TIME;
/// Roughly the time that bit tiles take to advance 64x64 cells of two states by one generation.
const TILES_SECONDS_PER_SQUARE: f64 = 80e-9;
/// Byte tiles take roughly this many times as long as bit tiles.
const BYTE_TILES_SLOWDOWN: f64 = 25.0;

pub struct StructuredSeed<'a> {
    seed: &'a dyn State,
    /// The tree that was built for the test, unless the seed was one already.
    tree: Option<Tree>,
    /// The seconds per generation that tiles would take, judging by the occupied area.
    pub guessed_tiles_rate: f64,
    pub is_repetitive: bool,
}

impl<'a> StructuredSeed<'a> {
    /// Returns `None` if the seed is not structured, is not worth testing, or cannot run on HashLife.
    pub fn recognize(
        seed: &'a dyn State,
        universe: Universe,
        horizon: u64,
        budget: &Budget,
    ) -> Result<Option<Self>> {
        let is_worth_a_tree = || {
            let area_per_cell = seed.bounds().map_or(0, |bounds| bounds.size().area() / seed.population());
            let has_slow_tiles = || universe.bit_rule().is_none() && !universe.has_fast_byte_stepper();
            let min_population = match area_per_cell {
                _ if horizon < SHORT_RUN => MIN_POPULATION_IN_SHORT_RUN,
                SPREAD_AREA_PER_CELL.. => MIN_SPREAD_POPULATION,
                _ => MIN_POPULATION,
            };
            seed.population() >= min_population && (area_per_cell >= MIN_AREA_PER_CELL || has_slow_tiles())
        };
        let new_tree = match Tree::downcast(seed) {
            _ if !universe.supports_hashlife() => return Ok(None),
            Some(_) => None,
            None if is_worth_a_tree() => Some(Tree::compact_copy(seed, budget)?),
            None => return Ok(None),
        };
        let tree =
            new_tree.as_ref().or(Tree::downcast(seed)).expect("the seed is a tree or has been made one");
        let SquareCounts { placed, different } = tree.count_squares(tree.forest.layout.level() + 1)?;
        let area = placed * (2 * tree.forest.layout.side()).pow(2) as f64;
        let is_repetitive = placed >= REPETITIVE_COPIES * different;
        let is_sparse = area >= SPARSE_AREA_PER_CELL * seed.population() as f64;
        // Bit tiles take time in proportion to the bits that a cell needs.
        let slowdown = universe.bit_rule().map_or(BYTE_TILES_SLOWDOWN, |rule| f64::from(rule.states).log2());
        let per_square = TILES_SECONDS_PER_SQUARE * slowdown;
        let guessed_tiles_rate = per_square * tree.count_squares(Tree::LOWEST_ROOT)?.placed;
        Ok((is_repetitive || is_sparse).then_some(Self {
            seed,
            tree: new_tree,
            guessed_tiles_rate,
            is_repetitive,
        }))
    }

    /// The seed as a tree, so that HashLife need not build another.
    pub fn state(&self) -> &dyn State {
        self.tree.as_ref().map_or(self.seed, |tree| tree)
    }

    /// The seconds that HashLife may lose in a run of `horizon` generations.
    pub fn allowance(&self, horizon: u64) -> f64 {
        ALLOWANCE_SHARE * self.guessed_tiles_rate * horizon as f64
    }
}
