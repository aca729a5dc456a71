//! Counts objects by their apgcodes.

use std::{cmp::Reverse, collections::BTreeMap};

use super::{
    canonical::identify,
    context::{Context, Metered},
    names,
    placed::PlacedObject,
};

/// One kind of object in a census.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, utoipa::ToSchema)]
#[non_exhaustive]
pub struct Tally {
    /// The canonical code, as on Catagolue. An object that needs the edges of its world has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub apgcode: Option<String>,
    /// The name of the object in the catalog, which the `name` parameter takes. A puffer may also emit a `wick`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<&'static str>,
    /// How many objects of this kind there are.
    pub count: u64,
}

/// Counts the objects of each kind. The commonest kinds come first.
pub fn census<'a>(
    context: &Context,
    parts: impl IntoIterator<Item = &'a PlacedObject>,
) -> Metered<Vec<Tally>> {
    let (mut counts, mut memory) = (BTreeMap::new(), context.budget.reservation());
    for part in parts {
        let code = apgcode(context, part)?;
        let count = counts.entry(code).or_insert(0);
        if *count == 0 {
            memory.grow(2 * size_of::<Tally>() + code.as_ref().map_or(0, String::len))?;
        }
        *count += 1;
    }
    Ok(tallies(context, counts))
}

/// The apgcode of a placed object. It is computed once for all copies of that object.
pub fn apgcode<'a>(
    context: &Context,
    PlacedObject { object, .. }: &'a PlacedObject,
) -> Metered<&'a Option<String>> {
    Ok(match (object.apgcode.get(), object.cycle) {
        (Some(code), _) => code,
        (None, Some(cycle)) => {
            let code = identify(context, &context.cell_set(&object.phases[0])?, cycle)?;
            object.apgcode.get_or_init(|| code)
        }
        (None, None) => &None,
    })
}

/// Adds names to the counts of some apgcodes, and puts the commonest first.
pub fn tallies<'a>(
    context: &Context,
    counts: impl IntoIterator<Item = (&'a Option<String>, u64)>,
) -> Vec<Tally> {
    let tally = |(apgcode, count): (&Option<String>, u64)| {
        let name = apgcode.as_deref().and_then(|code| names::by_apgcode(code, context.rule));
        Tally { apgcode: apgcode.clone(), name, count }
    };
    let mut tallies: Vec<_> = counts.into_iter().map(tally).collect();
    tallies.sort_by_key(|tally| Reverse(tally.count));
    tallies
}
