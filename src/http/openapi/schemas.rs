//! Describes the JSON schemas of the request and of the answers.

use utoipa::{
    ToSchema,
    openapi::{
        ComponentsBuilder, KnownFormat, ObjectBuilder, RefOr, Schema, SchemaFormat, Type,
        schema::{AdditionalProperties, SchemaType},
    },
};

use super::responses::binary_schema;
use crate::{
    analysis::{Growth, Kind, RuleRange, Shape, Tally},
    answer::{
        Analysis, Catalog, Census, CensusSettings, Find, LongLived, NamedPattern, NamedRule, RuleList,
        SeedRange, Series, Showcase, StateAnswer, Unsettled, UnsettledKind,
    },
    catalog::CatalogEntry,
    error::Code,
    http::{config::PublicLimits, response::problem::Problem},
    life::{Rect, Topology},
    request::{PARAMETERS, Parameter, optional},
    run::Row,
};

pub fn add(components: ComponentsBuilder) -> ComponentsBuilder {
    components.schema("Request", request()).schema("Upload", upload()).schemas_from_iter([
        answer::<StateAnswer>(),
        answer::<Rect>(),
        answer::<Topology>(),
        answer::<Analysis>(),
        answer::<Kind>(),
        answer::<Tally>(),
        answer::<RuleRange>(),
        answer::<Growth>(),
        answer::<Shape>(),
        answer::<Series>(),
        answer::<Row>(),
        answer::<Census>(),
        answer::<CensusSettings>(),
        answer::<SeedRange>(),
        answer::<Find>(),
        answer::<LongLived>(),
        answer::<Unsettled>(),
        answer::<UnsettledKind>(),
        answer::<Catalog>(),
        answer::<NamedPattern>(),
        answer::<CatalogEntry>(),
        answer::<RuleList>(),
        answer::<NamedRule>(),
        answer::<Showcase>(),
        answer::<PublicLimits>(),
        answer::<Problem>(),
        answer::<Code>(),
    ])
}

/// Corrects a derived schema: an optional field is omitted and never null, and every integer has 64 bits.
fn answer<T: ToSchema>() -> (String, RefOr<Schema>) {
    let mut schema = T::schema();
    if let RefOr::T(Schema::Object(object)) = &mut schema {
        for (name, property) in &mut object.properties {
            let (kind, format) = match property {
                RefOr::T(Schema::Object(scalar)) => (&mut scalar.schema_type, Some(&mut scalar.format)),
                RefOr::T(Schema::Array(array)) => (&mut array.schema_type, None),
                _ => continue,
            };
            if let SchemaType::Array(kinds) = kind
                && let [only, Type::Null] = kinds.as_slice()
                && !object.required.contains(name)
            {
                *kind = only.clone().into();
            }
            if let Some(format) = format.filter(|_| *kind == Type::Integer.into()) {
                *format = Some(SchemaFormat::KnownFormat(KnownFormat::Int64));
            }
        }
    }
    (T::name().into(), schema)
}

/// Defaults are only in the descriptions. A generated client would send them, and they could conflict with the query.
fn request() -> ObjectBuilder {
    let request = ObjectBuilder::new()
        .description(Some(
            "A request has exactly one seed, and any options. A field that is null counts as absent.",
        ))
        .additional_properties(Some(AdditionalProperties::FreeForm(false)));
    let add = |request: ObjectBuilder, parameter: &Parameter| {
        let mut schema = optional((parameter.json_schema)());
        match &mut schema {
            RefOr::T(Schema::Object(object)) => object.description = Some(parameter.help()),
            RefOr::T(Schema::Array(array)) => array.description = Some(parameter.help()),
            _ => {}
        }
        request.property(parameter.name, schema)
    };
    PARAMETERS.iter().fold(request, add)
}

/// A form may have any parameter as a field, but the operations already offer those in the query.
fn upload() -> ObjectBuilder {
    let file = |description| binary_schema().description(Some(description));
    ObjectBuilder::new()
        .description(Some("A form with files, which may be gzipped."))
        .property("file", file("The seed, as a pattern file in any common format, or as an image."))
        .property("rule_file", file("A Golly .rule, .table or .tree file with the rule to run."))
        .required("file")
}
