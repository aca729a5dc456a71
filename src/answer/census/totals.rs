//! Adds up the analyses of soups.

use std::{cmp::Reverse, collections::BTreeMap};

use serde::Serialize;
use utoipa::ToSchema;

use crate::{
    analysis::{Kind, Tally},
    answer::analyze::Analysis,
    budget::{Budget, Reservation},
    error::Result,
};

/// How many soups each of the two lists names.
const LISTED: usize = 10;

/// What many soups become.
#[derive(Default, Serialize, ToSchema)]
pub struct Census {
    /// The soups that were analyzed.
    runs: u64,
    /// Those that grow forever, or whose fate is unknown. Their objects are not counted.
    unsettled: u64,
    /// All objects of all other soups.
    objects: u64,
    /// The commonest first.
    pub(super) census: Vec<Find>,
    /// Up to ten soups that took longest to settle.
    longest_lived: Vec<LongLived>,
    /// The first ten that are unsettled.
    first_unsettled: Vec<Unsettled>,
    /// Where input was understood with a loss.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<String>,
}

/// One kind of object in the soups.
#[derive(Serialize, ToSchema)]
pub struct Find {
    /// The canonical code, as on Catagolue. An object that needs the edges of its world has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub apgcode: Option<String>,
    /// What the `name` parameter takes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<&'static str>,
    /// How many there are.
    pub count: u64,
    /// The first soup that gave it.
    pub random_seed: u64,
}

/// A soup that took long to settle.
#[derive(Serialize, ToSchema)]
pub struct LongLived {
    random_seed: u64,
    settles_at: u64,
}

/// A soup that became a gun or a puffer, or whose fate is unknown.
#[derive(Serialize, ToSchema)]
pub struct Unsettled {
    random_seed: u64,
    kind: Kind,
}

pub struct Totals {
    census: Census,
    finds: BTreeMap<Option<String>, Find>,
    memory: Reservation,
}

impl Totals {
    pub fn new(budget: &Budget) -> Self {
        Self { census: Census::default(), finds: BTreeMap::new(), memory: budget.reservation() }
    }

    /// Takes soups in their order.
    pub fn add(&mut self, random_seed: u64, analysis: &Analysis) -> Result<()> {
        let Census { runs, unsettled, objects, longest_lived, first_unsettled, .. } = &mut self.census;
        *runs += 1;
        let kind = analysis.kind;
        let Some(settles_at) = analysis.settles_at.filter(|_| !matches!(kind, Kind::Gun | Kind::Puffer))
        else {
            *unsettled += 1;
            first_unsettled.push(Unsettled { random_seed, kind });
            first_unsettled.truncate(LISTED);
            return Ok(());
        };
        let place = longest_lived.partition_point(|other| other.settles_at >= settles_at);
        longest_lived.insert(place, LongLived { random_seed, settles_at });
        longest_lived.truncate(LISTED);
        for &Tally { ref apgcode, name, count } in &analysis.census {
            *objects += count;
            if let Some(find) = self.finds.get_mut(apgcode) {
                find.count += count;
            } else {
                self.memory.grow(4 * size_of::<Find>() + 2 * apgcode.as_ref().map_or(0, String::len))?;
                self.finds
                    .insert(apgcode.clone(), Find { apgcode: apgcode.clone(), name, count, random_seed });
            }
        }
        Ok(())
    }

    pub fn finish(self, warnings: Vec<String>) -> Census {
        let mut census: Vec<_> = self.finds.into_values().collect();
        census.sort_by_key(|find| Reverse(find.count));
        Census { census, warnings, ..self.census }
    }
}
