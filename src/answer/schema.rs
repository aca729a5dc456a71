//! The schemas of the answers that are written by hand, not derived from a type.

use std::borrow::Cow;

use strum::VariantArray;
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{ArrayBuilder, ObjectBuilder, OneOfBuilder, RefOr, Schema, Type},
};

use super::options::{Topology, Value, schema_of};
use crate::{
    analysis::Kind,
    life::{Cell, Rect},
};

fn text(description: &str) -> ObjectBuilder {
    schema_of(Type::String).description(Some(description))
}

/// A number, which `numbers=string` turns into a string.
fn quotable(kind: Type, description: &str) -> Schema {
    let either = OneOfBuilder::new().item(schema_of(kind)).item(schema_of(Type::String));
    either.description(Some(description)).into()
}

fn whole(description: &str) -> Schema {
    quotable(Type::Integer, description)
}

fn list(items: impl Into<RefOr<Schema>>, description: &str) -> ArrayBuilder {
    ArrayBuilder::new().items(items.into()).description(Some(description))
}

fn warnings() -> ArrayBuilder {
    list(schema_of(Type::String), "Where input was understood with a loss.")
}

pub struct StateSchema;

impl ToSchema for StateSchema {
    fn name() -> Cow<'static, str> {
        "State".into()
    }
}

impl PartialSchema for StateSchema {
    fn schema() -> RefOr<Schema> {
        let bounds = OneOfBuilder::new().item(Rect::json_schema()).item(schema_of(Type::Null));
        ["generation", "population", "bounds", "rule", "topology"]
            .into_iter()
            .fold(ObjectBuilder::new(), ObjectBuilder::required)
            .description(Some(
                "One generation. It is also a valid request. Numbers are strings with numbers=string.",
            ))
            .property("generation", whole("The seed's own generation, plus those advanced."))
            .property("population", whole("The live cells of the whole state, whatever the view."))
            .property("bounds", Schema::from(bounds))
            .property("rule", text("In its canonical spelling."))
            .property("topology", Topology::json_schema())
            .property("width", whole("Of a finite world, or of the plane's window."))
            .property("height", whole("Of a finite world, or of the plane's window."))
            .property("warnings", warnings())
            .property("cells", list(Cell::json_schema(), "The live cells, sorted by y, then x."))
            .property("grid_origin", Cell::json_schema())
            .property("grid", list(ArrayBuilder::new().items(schema_of(Type::Integer)), "Rows of 0 and 1."))
            .into()
    }
}

pub struct AnalysisSchema;

impl ToSchema for AnalysisSchema {
    fn name() -> Cow<'static, str> {
        "Analysis".into()
    }
}

impl PartialSchema for AnalysisSchema {
    fn schema() -> RefOr<Schema> {
        let identified = |object: ObjectBuilder| {
            object
                .property("apgcode", text("The canonical code, as on Catagolue."))
                .property("name", text("The name in the catalog."))
        };
        let tally = identified(ObjectBuilder::new()).property("count", whole("How many.")).required("count");
        let kinds = Kind::VARIANTS.iter().map(|&kind| <&str>::from(kind));
        let fate = ObjectBuilder::new()
            .description(Some("What a seed becomes. Fields that do not apply are left out."))
            .required("kind")
            .property("kind", schema_of(Type::String).enum_values(Some(kinds)))
            .property("settles_at", whole("The first generation of this fate, counted from the seed."))
            .property("generations", whole("If the fate is unknown, how far it was sought."))
            .property("period", whole("Of a gun or puffer, that of its engine; of ash, that of what stays."))
            .property("displacement", list(whole("Cells."), "The move in x and y in one period."))
            .property("speed", text("Such as c/4 diagonal."));
        identified(fate)
            .property("heat", quotable(Type::Number, "The mean number of cells that change in a generation."))
            .property("min_population", whole("The least population once settled."))
            .property("max_population", whole("The greatest population once settled."))
            .property("census", list(tally, "The objects of ash, the commonest first."))
            .property("warnings", warnings())
            .into()
    }
}
