//! Adds up the analyses of soups, and whole censuses.
//!
//! The result depends only on which soups were added, and not on their order or their grouping. So a census that was
//! resumed or merged has the same bytes as one that ran in one piece.

use std::{cmp::Reverse, collections::BTreeMap};

use super::report::{Census, CensusSettings, Find, LongLived, SeedRange, Unsettled, UnsettledKind};
use crate::{
    analysis::{Depth, Kind, Tally},
    answer::analyze::Analysis,
    budget::{Budget, Reservation},
    error::{Code, Error, Result},
    request::Soups,
};

/// The length of the lists `longest_lived` and `first_unsettled`.
const LIST_LENGTH: usize = 10;
/// A rule explodes if at least one in so many soups grows quadratically.
const SOUPS_PER_EXPLOSION: u64 = 10;
const NO_OBJECTS: &str = "objects are counted only on the plane or a plain torus or box, and not under a rule table, a rule with B0 or marks, a one-dimensional rule or a range above 10";

pub struct Totals {
    /// Its list of objects is empty, because `finds` has them. Its unsettled kinds are sorted by their behavior.
    census: Census,
    finds: BTreeMap<Option<String>, Find>,
    memory: Reservation,
}

impl Totals {
    /// The totals of none of these soups.
    pub fn new(soups: &Soups, budget: &Budget) -> Self {
        let mut warnings = soups.first.warnings.clone();
        warnings.extend((!soups.first.seed.universe().has_objects()).then(|| NO_OBJECTS.into()));
        Self::empty(CensusSettings::of(soups), warnings, budget)
    }

    pub fn empty(settings: CensusSettings, warnings: Vec<String>, budget: &Budget) -> Self {
        let census = Census { settings, warnings, ..Census::default() };
        Self { census, finds: BTreeMap::new(), memory: budget.reservation() }
    }

    /// The number of soups that have been added.
    pub fn runs(&self) -> u64 {
        self.census.runs
    }

    /// How much of each further soup's analysis these totals need.
    pub fn depth(&self) -> Depth {
        Depth::Census {
            shortest_listed: self.census.longest_lived.get(LIST_LENGTH - 1).map_or(0, |soup| soup.settles_at),
        }
    }

    pub fn add_soup(&mut self, random_seed: u64, analysis: &Analysis) -> Result<()> {
        let kind = analysis.kind;
        match analysis.settles_at.filter(|_| !matches!(kind, Kind::Gun | Kind::Puffer)) {
            Some(settles_at) => {
                // Reserving first keeps the totals whole if memory runs out, so that they can still be saved.
                self.reserve_for(analysis.census.iter().map(|tally| &tally.apgcode))?;
                for &Tally { ref apgcode, name, count } in &analysis.census {
                    self.add_objects(apgcode, name, count, random_seed);
                }
                self.census.longest_lived.push(LongLived { random_seed, settles_at });
            }
            None => {
                let (growth, speed) = (analysis.growth.map(|growth| growth.shape), analysis.speed.clone());
                self.add_unsettled(UnsettledKind {
                    kind,
                    growth,
                    period: analysis.period,
                    speed,
                    count: 1,
                    random_seed,
                });
                self.census.first_unsettled.push(Unsettled { random_seed, kind });
            }
        }
        self.shorten_lists();
        self.add_range(SeedRange { random_seed, runs: 1 })
    }

    /// Adds a census of other soups. Fails if its settings differ, or if it has a soup that was added before.
    pub fn add_census(&mut self, other: Census) -> Result<()> {
        if let Some(difference) = other.settings.difference(&self.census.settings) {
            return Err(Error::new(
                Code::ConflictingParameters,
                format!("its settings differ: {difference}"),
            ));
        }
        other.check_totals()?;
        other.ranges.into_iter().try_for_each(|range| self.add_range(range))?;
        if self.census.objects.checked_add(other.objects).is_none() {
            return Err(Error::new(Code::InvalidParameter, "together there are over 2^64 objects"));
        }
        self.reserve_for(other.census.iter().map(|find| &find.apgcode))?;
        for Find { apgcode, name, count, random_seed } in other.census {
            self.add_objects(&apgcode, name.as_deref(), count, random_seed);
        }
        other.unsettled_kinds.into_iter().for_each(|kind| self.add_unsettled(kind));
        let Census { longest_lived, first_unsettled, warnings, .. } = &mut self.census;
        longest_lived.extend(other.longest_lived);
        first_unsettled.extend(other.first_unsettled);
        let new_warnings: Vec<_> =
            other.warnings.into_iter().filter(|warning| !warnings.contains(warning)).collect();
        warnings.extend(new_warnings);
        self.shorten_lists();
        Ok(())
    }

    fn reserve_for<'a>(&mut self, apgcodes: impl Iterator<Item = &'a Option<String>>) -> Result<()> {
        let new = apgcodes.filter(|apgcode| !self.finds.contains_key(*apgcode));
        self.memory.grow(
            new.map(|apgcode| 4 * size_of::<Find>() + 3 * apgcode.as_ref().map_or(0, String::len)).sum(),
        )
    }

    fn add_objects(&mut self, apgcode: &Option<String>, name: Option<&str>, count: u64, random_seed: u64) {
        self.census.objects += count;
        if let Some(find) = self.finds.get_mut(apgcode) {
            (find.count, find.random_seed) = (find.count + count, find.random_seed.min(random_seed));
        } else {
            let find = Find { apgcode: apgcode.clone(), name: name.map(String::from), count, random_seed };
            self.finds.insert(apgcode.clone(), find);
        }
    }

    fn add_unsettled(&mut self, new: UnsettledKind) {
        let Census { unsettled, unsettled_kinds: kinds, .. } = &mut self.census;
        *unsettled += new.count;
        match kinds.binary_search_by(|kind| kind.behavior().cmp(&new.behavior())) {
            Ok(index) => {
                let kind = &mut kinds[index];
                (kind.count, kind.random_seed) =
                    (kind.count + new.count, kind.random_seed.min(new.random_seed));
            }
            Err(index) => kinds.insert(index, new),
        }
    }

    /// Keeps the ranges sorted, and joins those that adjoin.
    fn add_range(&mut self, range: SeedRange) -> Result<()> {
        let ranges = &mut self.census.ranges;
        let index = ranges.partition_point(|other| other.end() <= range.random_seed.into());
        if let Some(other) = ranges.get(index).filter(|other| u128::from(other.random_seed) < range.end()) {
            let shared = other.random_seed.max(range.random_seed);
            let detail =
                format!("the ranges overlap, so the soup with `random_seed` {shared} would be counted twice");
            return Err(Error::new(Code::ConflictingParameters, detail));
        }
        ranges.insert(index, range);
        ranges.dedup_by(|later, earlier| {
            let adjoins = earlier.end() == later.random_seed.into();
            earlier.runs = earlier.runs.saturating_add(if adjoins { later.runs } else { 0 });
            adjoins
        });
        self.census.runs = self.census.runs.saturating_add(range.runs);
        Ok(())
    }

    fn shorten_lists(&mut self) {
        let Census { longest_lived, first_unsettled, .. } = &mut self.census;
        longest_lived.sort_by_key(|soup| (Reverse(soup.settles_at), soup.random_seed));
        longest_lived.truncate(LIST_LENGTH);
        first_unsettled.sort_by_key(|soup| soup.random_seed);
        first_unsettled.truncate(LIST_LENGTH);
    }

    pub fn to_census(&self) -> Census {
        let mut census = Census { census: self.finds.values().cloned().collect(), ..self.census.clone() };
        census.census.sort_by_key(|find| Reverse(find.count));
        census.unsettled_kinds.sort_by_key(|kind| Reverse(kind.count));
        let explodes = census.quadratic_soups() >= census.runs.div_ceil(SOUPS_PER_EXPLOSION).max(1);
        Census { explodes: explodes.then_some(true), ..census }
    }
}
