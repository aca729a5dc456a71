//! Recognizes the catalog's patterns, in any phase and orientation.

use std::{
    collections::BTreeMap,
    sync::{LazyLock, OnceLock},
};

use super::{
    canonical::{identify, spelling},
    context::{Context, Metered},
    fate::{Fate, Kind},
};
use crate::{
    budget::Budget,
    catalog::{self, CatalogEntry},
    engine::Cycle,
    life::{Cell, Outline, Rule, World},
};

/// A gun or a puffer is recognized for this many generations after the phase that the catalog has.
const GROWTH_FOLLOWED: u64 = 2048;

/// The entries of the catalog that run under Life itself.
fn of_life() -> impl Iterator<Item = &'static CatalogEntry> {
    catalog::entries().iter().filter(|entry| entry.rule.is_none())
}

pub fn by_apgcode(apgcode: &str, rule: &Rule) -> Option<&'static str> {
    type Names = BTreeMap<String, &'static str>;
    static OBJECTS: LazyLock<Names> = LazyLock::new(|| {
        catalog::objects().iter().map(|entry| (entry.text.to_string(), entry.name)).collect()
    });
    /// The apgcodes of all entries would take milliseconds, so those of each period are found when first needed.
    static ENTRIES: LazyLock<BTreeMap<u32, OnceLock<Names>>> =
        LazyLock::new(|| of_life().map(|entry| (entry.period.unwrap_or(1), OnceLock::new())).collect());
    let (prefix, _) = apgcode.split_once('_').filter(|_| *rule == Rule::LIFE)?;
    let period =
        if prefix.starts_with("xs") { 1 } else { prefix.get(2..).and_then(|digits| digits.parse().ok())? };
    let entries = || of_life().filter(|entry| entry.period.unwrap_or(1) == period);
    let names = || entries().filter_map(|entry| Some((apgcode_of(entry)?, entry.name))).collect();
    let of_entry = ENTRIES.get(&period).and_then(|of_period| of_period.get_or_init(names).get(apgcode));
    of_entry.or_else(|| OBJECTS.get(apgcode)).copied()
}

fn apgcode_of(entry: &CatalogEntry) -> Option<String> {
    let period = match entry.kind {
        "still_life" => 1,
        "oscillator" | "spaceship" | "circuit" => entry.period?.into(),
        _ => return None,
    };
    let budget = Budget::unlimited();
    let cells = entry.read(&budget).ok()?.cells;
    let context = Context::new(&*cells, &Rule::LIFE, World::PLANE, u64::MAX, &budget);
    let displacement: Cell =
        context.advanced(&*cells, period).ok()?.state().bounds()?.corner() - cells.bounds()?.corner();
    identify(&context, &*cells, Cycle { period, displacement }).ok()?
}

/// The name of a seed that has no apgcode: a gun, a puffer or a methuselah. The seed is compared with the phases of
/// each entry that has the same fate.
pub fn by_seed(context: &Context, fate: &Fate) -> Metered<Option<&'static str>> {
    if *context.rule != Rule::LIFE || fate.kind == Kind::Unknown {
        return Ok(None);
    }
    let orientations = context.rule.orientations();
    let shape = Outline::of(context.seed, context.world, context.budget)?.shape;
    let Some(seed) = spelling(context, &shape, &orientations)? else { return Ok(None) };
    for entry in of_life() {
        let is_alike =
            entry.kind == <&str>::from(fate.kind) && entry.period.map(u64::from) == Some(fate.period);
        let phases = match entry.kind {
            "gun" | "puffer" if is_alike => GROWTH_FOLLOWED,
            "methuselah" if entry.lifespan.is_some_and(|lifespan| u64::from(lifespan) == fate.settles_at) => {
                1
            }
            "methuselah" if context.world != World::PLANE => 1,
            _ => continue,
        };
        let cells = entry.read(context.budget)?.cells;
        let plane = Context::new(&*cells, context.rule, World::PLANE, u64::MAX, context.budget);
        let (mut run, population) = (plane.start(&*cells)?, context.seed.population());
        for _ in 0..phases {
            if u128::from(run.population) == population
                && spelling(&plane, run.state(), &orientations)?.as_ref() == Some(&seed)
            {
                return Ok(Some(entry.name));
            }
            run.advance(1)?;
        }
    }
    Ok(None)
}
