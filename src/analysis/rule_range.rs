//! The isotropic rules under which an object works alike: those that agree on every neighborhood that it has.

use serde::Serialize;
use utoipa::ToSchema;

use crate::{
    budget::Budget,
    error::Result,
    life::{CellSet, Lifelike, Strip, set_bits},
};

/// The object works alike under every isotropic rule between these two.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct RuleRange {
    /// Only the births and survivals that it needs.
    pub min: String,
    /// All but those that would disturb it.
    pub max: String,
}

/// Which of the 512 neighborhoods have occurred.
pub struct Cases([bool; 512]);

impl Default for Cases {
    fn default() -> Self {
        Self(std::array::from_fn(|case| case == 0))
    }
}

impl Cases {
    /// Notes the neighborhoods that have some cells in them.
    pub fn add(&mut self, cells: &CellSet, near: impl Iterator<Item = Strip>, budget: &Budget) -> Result<()> {
        let mut pacer = budget.pacer();
        for strip in near {
            let rows = cells.rows_around(strip);
            for left in set_bits(strip.bits).flat_map(|bit| bit..bit + 3) {
                for around in rows.windows(3) {
                    self.0[around.iter().fold(0, |case, row| case << 3 | (row >> left) as usize & 7)] = true;
                }
            }
            pacer.steps(strip.bits.count_ones() as usize)?;
        }
        Ok(())
    }

    pub fn range(&self, rule: &Lifelike) -> RuleRange {
        let [min, max] = rule.range_around(|case| self.0[usize::from(case)]).map(|rule| rule.to_string());
        RuleRange { min, max }
    }
}
