//! The query parameters, each described once.
//!
//! None has a default in its schema, because a client would send that too, against a value in the body.

use serde_json::Value;
use utoipa::openapi::{
    ComponentsBuilder, HttpMethod, Ref, Required,
    path::{ParameterBuilder, ParameterIn},
};

use super::endpoint::Endpoint;
use crate::{
    answer::{Format, Question},
    request::{PARAMETERS, Parameter, SEEDS},
};

/// A POST has its seed in the body, and with it these.
const OF_SOUPS: [&str; 3] = ["density", "random_seed", "symmetry"];

/// A field of a form has only one line.
const ONLY_IN_BODY: &str = "rule_file";

/// `generations` with an example, and as the limit of an analysis.
const GENERATIONS_WITH_EXAMPLE: &str = "generations_with_example";
const GENERATIONS_TO_SEARCH: &str = "generations_to_search";
const SEARCH: &str = "How far to look for the seed's fate, which past that is `unknown`. Default 100,000.";

/// Swagger UI fills in each example, so there are few: a seed, and a length where the default is 0.
pub fn add(mut components: ComponentsBuilder) -> ComponentsBuilder {
    for parameter in PARAMETERS
        .iter()
        .filter(|each| Endpoint::all().any(|endpoint| endpoint.uses(each)))
        .filter(|each| each.name != ONLY_IN_BODY)
    {
        let example = (parameter.name == "name").then(|| Value::from("glider"));
        components = components.parameter(parameter.name, in_query(parameter).example(example).build());
        if parameter.name == "generations" {
            components = components
                .parameter(GENERATIONS_WITH_EXAMPLE, in_query(parameter).example(Some(4.into())).build())
                .parameter(GENERATIONS_TO_SEARCH, in_query(parameter).description(Some(SEARCH)).build());
        }
    }
    components
}

fn in_query(parameter: &Parameter) -> ParameterBuilder {
    ParameterBuilder::new()
        .name(parameter.name)
        .parameter_in(ParameterIn::Query)
        .required(Required::False)
        .description(Some(parameter.help()))
        .schema(Some((parameter.query_schema)()))
}

/// Each operation has its own list, because Swagger UI does not show the references in a path's.
pub fn references(endpoint: Endpoint, method: &HttpMethod) -> impl Iterator<Item = Ref> {
    let is_get = *method == HttpMethod::Get;
    let names = PARAMETERS
        .iter()
        .filter(move |each| endpoint.uses(each) && each.name != ONLY_IN_BODY)
        .map(|each| each.name);
    names
        .filter(move |name| is_get || !(SEEDS.contains(name) || OF_SOUPS.contains(name)))
        .map(move |name| match (name, endpoint.question) {
            ("generations", Question::Analyze | Question::Census) => GENERATIONS_TO_SEARCH,
            ("generations", Question::Evolve) if is_get && endpoint.suffix != Some(Format::Gif) => {
                GENERATIONS_WITH_EXAMPLE
            }
            _ => name,
        })
        .map(|name| Ref::new(format!("#/components/parameters/{name}")))
}
