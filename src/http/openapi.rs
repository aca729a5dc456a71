//! The OpenAPI document, made from the vocabulary and the list of formats.

use serde_json::{Value, json};
use strum::VariantArray;
use utoipa::openapi::{
    ComponentsBuilder, Content, ContentBuilder, HeaderBuilder, HttpMethod, InfoBuilder, KnownFormat, License,
    ObjectBuilder, OpenApiBuilder, PathItem, PathsBuilder, Ref, RefOr, Required, ResponseBuilder, Schema,
    SchemaFormat, Type,
    path::{OperationBuilder, ParameterBuilder, ParameterIn},
    request_body::RequestBodyBuilder,
    schema::AdditionalProperties,
};

use super::{
    config::PublicLimits,
    problem::{self, Problem},
};
use crate::{
    analysis::{Kind, Tally},
    answer::{Analysis, Catalog, Format, NamedPattern, StateAnswer},
    catalog::Entry,
    error::Code,
    life::{Rect, Topology},
    request::{Group, PARAMETERS, Parameter, schema_of},
};

const DESCRIPTION: &str = "Conway's Game of Life as a service. Give exactly one seed, and get a later state or an \
    animation. Every parameter works in the query and in a JSON body alike. A body that does not start with `{` is a \
    pattern file.";

pub fn document() -> String {
    let info = InfoBuilder::new()
        .title("lifecast")
        .version(env!("CARGO_PKG_VERSION"))
        .description(Some(DESCRIPTION));
    let mut paths = PathsBuilder::new();
    for endpoint in Format::VARIANTS.iter().copied().map(Some).chain([None]).map(evolve).chain([analyze()]) {
        paths = endpoint.add_to(paths);
    }
    let name = ParameterBuilder::new().name("name").parameter_in(ParameterIn::Path).required(Required::True);
    let name = name.schema(Some(schema_of(Type::String))).example(Some("glider".into()));
    let any_object = || Content::new(Some(schema_of(Type::Object)));
    for (path, operation) in [
        (
            "/v1/patterns",
            lookup("patterns", "list_patterns", "The catalog of named patterns", named("Catalog")),
        ),
        (
            "/v1/patterns/{name}",
            with_problems(
                lookup("patterns", "get_pattern", "One named pattern", named("NamedPattern")).parameter(name),
            ),
        ),
        ("/v1/limits", lookup("server", "get_limits", "This server's limits", named("Limits"))),
        ("/healthz", lookup("server", "health", "Whether the server is up", any_object())),
    ] {
        paths = paths.path(path, PathItem::new(HttpMethod::Get, operation));
    }
    let components = ComponentsBuilder::new()
        .schema("Request", request_schema())
        .schema_from::<StateAnswer>()
        .schema_from::<Rect>()
        .schema_from::<Topology>()
        .schema_from::<Analysis>()
        .schema_from::<Kind>()
        .schema_from::<Tally>()
        .schema_from::<Catalog>()
        .schema_from::<NamedPattern>()
        .schema_from::<Entry>()
        .schema_from::<PublicLimits>()
        .schema_from::<Problem>()
        .schema_from::<Code>();
    let document = OpenApiBuilder::new()
        .info(info.license(Some(License::new("MIT"))))
        .paths(paths)
        .components(Some(components.build()))
        .build();
    document.to_pretty_json().expect("the document has only string keys") + "\n"
}

fn named(schema: &str) -> Content {
    Content::new(Some(Ref::from_schema_name(schema)))
}

/// A GET that answers with JSON at once.
fn lookup(tag: &str, name: &str, summary: &str, content: Content) -> OperationBuilder {
    let answer = ResponseBuilder::new().description(summary).content("application/json", content);
    OperationBuilder::new().tag(tag).operation_id(Some(name)).summary(Some(summary)).response("200", answer)
}

/// A route that takes a seed, by GET or POST.
struct Endpoint {
    path: String,
    name: String,
    tag: &'static str,
    summary: &'static str,
    groups: &'static [Group],
    answer: ResponseBuilder,
}

fn evolve(format: Option<Format>) -> Endpoint {
    use Group::*;
    let (summary, groups): (_, &[_]) = match format {
        None => ("The format that Accept prefers, else JSON", &[Seed, Run, State, Frames, Pictures]),
        Some(Format::Json) => ("The final state as JSON", &[Seed, Run, State]),
        Some(Format::Gif) => ("The generations as a streamed GIF", &[Seed, Run, State, Frames, Pictures]),
        Some(Format::Ndjson) => ("The generations as a stream of JSON lines", &[Seed, Run, State, Frames]),
        Some(Format::Rle) => ("The final state as RLE", &[Seed, Run, State]),
        Some(Format::Png) => ("The final state as PNG", &[Seed, Run, State, Pictures]),
        Some(Format::Svg) => ("The final state as SVG", &[Seed, Run, State, Pictures]),
        Some(Format::Plaintext) => ("The final state as plaintext", &[Seed, Run, State]),
        Some(Format::Life106) => ("The final state as Life 1.06", &[Seed, Run, State]),
        Some(Format::Macrocell) => ("The final state as macrocell, however large", &[Seed, Run, State]),
    };
    let header = |description: &str| {
        HeaderBuilder::new().schema(Some(schema_of(Type::String))).description(Some(description)).build()
    };
    let mut answer = ResponseBuilder::new()
        .description(summary)
        .header("Server-Timing", header("The engine, and the milliseconds computed before the first byte."))
        .header("Lifecast-Frames", header("For a stream: its from, step, generations and count."))
        .header("Lifecast-Warning", header("Where input was understood with a loss."));
    for each in Format::VARIANTS.iter().copied().filter(|&each| format.is_none_or(|only| only == each)) {
        let binary = each.is_picture().then_some(SchemaFormat::KnownFormat(KnownFormat::Binary));
        let content = if each == Format::Json {
            named("State")
        } else {
            Content::new(Some(schema_of(Type::String).format(binary)))
        };
        answer = answer.content(each.media_type(), content);
    }
    let spelled =
        |joint| format.map_or("evolve".into(), |format| format!("evolve{joint}{}", format.suffix()));
    Endpoint {
        path: format!("/v1/{}", spelled('.')),
        name: spelled('_'),
        tag: "evolve",
        summary,
        groups,
        answer,
    }
}

fn analyze() -> Endpoint {
    let summary = "What the seed becomes, within `generations` (default 100,000)";
    Endpoint {
        path: "/v1/analyze".into(),
        name: "analyze".into(),
        tag: "analyze",
        summary,
        groups: &[Group::Seed, Group::Run, Group::State],
        answer: ResponseBuilder::new().description(summary).content("application/json", named("Analysis")),
    }
}

impl Endpoint {
    fn add_to(self, paths: PathsBuilder) -> PathsBuilder {
        let (answer, example) = (self.answer.build(), example());
        let operation = |method: &str, example: &Value| {
            let parameters = PARAMETERS.iter().filter(|parameter| self.groups.contains(&parameter.group));
            let operation = OperationBuilder::new()
                .tag(self.tag)
                .operation_id(Some(format!("{method}_{}", self.name)))
                .summary(Some(self.summary))
                .parameters(Some(parameters.map(|parameter| query_parameter(parameter, example))))
                .response("200", answer.clone());
            with_problems(operation)
        };
        let json = ContentBuilder::new()
            .schema(Some(Ref::from_schema_name("Request")))
            .example(Some(example.clone()));
        let file = ContentBuilder::new()
            .schema(Some(schema_of(Type::String)))
            .example(Some("x = 3, y = 3\nbo$2bo$3o!\n".into()));
        let body = RequestBodyBuilder::new()
            .content("application/json", json.build())
            .content("text/plain", file.build());
        let mut item = PathItem::new(HttpMethod::Get, operation("get", &example));
        item.post = Some(operation("post", &Value::Null).request_body(Some(body.build())).build());
        paths.path(self.path, item)
    }
}

fn example() -> Value {
    serde_json::from_str(include_str!("../../samples/requests/glider.json")).expect("the sample is JSON")
}

fn with_problems(operation: OperationBuilder) -> OperationBuilder {
    let problems = [
        ("400", "The request is malformed or invalid."),
        ("404", "There is no such name."),
        ("408", "The body arrived too slowly."),
        ("413", "The body is too large."),
        ("415", "The body's Content-Encoding is not gzip."),
        ("422", "The request is valid, but unsupported or past a limit."),
        ("503", "The server is full. Retry-After says when to try again."),
    ];
    problems.into_iter().fold(operation, |operation, (status, description)| {
        operation.response(
            status,
            ResponseBuilder::new().description(description).content(problem::MEDIA_TYPE, named("Problem")),
        )
    })
}

/// It has no default in its schema, because a client would send that too, against a value in the body.
fn query_parameter(parameter: &Parameter, example: &Value) -> utoipa::openapi::path::Parameter {
    let example = example.get(parameter.name).map(|value| match value {
        Value::Array(_) => value.to_string().replace("],[", ";").replace(['[', ']'], "").into(),
        _ => value.clone(),
    });
    ParameterBuilder::new()
        .name(parameter.name)
        .parameter_in(ParameterIn::Query)
        .required(Required::False)
        .description(Some(parameter.help()))
        .schema(Some((parameter.query_schema)()))
        .example(example)
        .build()
}

fn request_schema() -> RefOr<Schema> {
    let request = ObjectBuilder::new()
        .description(Some("Exactly one seed, and any options. Null means absent."))
        .additional_properties(Some(AdditionalProperties::FreeForm(false)));
    let add = |request: ObjectBuilder, parameter: &Parameter| {
        let mut schema = (parameter.json_schema)();
        let default =
            parameter.default.map(|text| serde_json::from_str(text).unwrap_or_else(|_| json!(text)));
        let description = Some(parameter.description.to_owned());
        match &mut schema {
            RefOr::T(Schema::Object(object)) => (object.description, object.default) = (description, default),
            RefOr::T(Schema::Array(array)) => (array.description, array.default) = (description, default),
            RefOr::T(Schema::OneOf(one_of)) => (one_of.description, one_of.default) = (description, default),
            _ => {}
        }
        request.property(parameter.name, schema)
    };
    PARAMETERS.iter().fold(request, add).into()
}
