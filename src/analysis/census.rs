//! The count of objects by their apgcodes.

use std::{cmp::Reverse, collections::BTreeMap};

use super::{
    context::{Context, Outcome},
    identity::identify,
    names,
    survey::Survey,
};

/// One kind of object in a census.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, utoipa::ToSchema)]
#[non_exhaustive]
pub struct Tally {
    /// The canonical code, as on Catagolue. An object that needs the edges of its world has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub apgcode: Option<String>,
    /// The name in the catalog.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<&'static str>,
    /// How many there are.
    pub count: u64,
}

/// The commonest objects come first.
pub fn census(context: &Context, objects: &Survey) -> Outcome<Vec<Tally>> {
    let (mut counts, mut memory) = (BTreeMap::new(), context.budget.reservation());
    for part in &objects.parts {
        let code = match part.motion {
            Some(motion) => identify(context, &context.cell_set(&part.phases[0])?, motion)?,
            None => None,
        };
        if !counts.contains_key(&code) {
            memory.grow(2 * size_of::<Tally>() + code.as_ref().map_or(0, String::len))?;
        }
        *counts.entry(code).or_insert(0) += 1;
    }
    let tally = |(apgcode, count): (Option<String>, u64)| {
        let name = apgcode.as_deref().and_then(|code| names::by_apgcode(code, context.rule));
        Tally { apgcode, name, count }
    };
    let mut census: Vec<_> = counts.into_iter().map(tally).collect();
    census.sort_by_key(|tally| Reverse(tally.count));
    Ok(census)
}
