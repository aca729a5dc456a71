//! The two seeds that are lists, and may be long: `cells` and `grid`. They are packed while they are read.

use std::fmt;

use serde::de::{Deserializer, SeqAccess, Visitor};
use serde_json::value::RawValue;
use utoipa::openapi::{ArrayBuilder, RefOr, Schema};

use super::{
    numbers::integer_schema,
    value::{Input, Value, expected},
};
use crate::{
    budget::Budget,
    error::{Code, Error, Result},
    life::{Cell, CellSet, CellSetBuilder, Size},
};

/// Visits the items of a JSON array, or the parts of a text that `split` finds. An error names its item.
fn for_each_item<'a, I: Iterator<Item = &'a str>>(
    text: &'a str,
    split: impl FnOnce(&'a str) -> I,
    noun: &str,
    mut visit: impl FnMut(i64, Input) -> Result<()>,
) -> Result<i64> {
    struct Items<F>(F);

    impl<'de, F: FnMut(Input) -> bool> Visitor<'de> for Items<F> {
        type Value = ();

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("an array")
        }

        fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
            while items.next_element::<&RawValue>()?.is_some_and(|item| self.0(Input::Json(item.get()))) {}
            Ok(())
        }
    }

    let (mut count, mut outcome) = (0, Ok(()));
    let mut goes_on = |item: Input| {
        outcome = visit(count, item)
            .map_err(|error| error.with_hint(&format!("see {noun} {count}, counting from 0")));
        count += 1;
        outcome.is_ok()
    };
    let well_formed = if text.trim_start().starts_with('[') {
        let mut parser = serde_json::Deserializer::from_str(text);
        parser.deserialize_seq(Items(goes_on)).and_then(|()| parser.end()).is_ok()
    } else {
        split(text).map(str::trim).filter(|part| !part.is_empty()).all(|part| goes_on(Input::Text(part)))
    };
    outcome?;
    if well_formed { Ok(count) } else { Err(expected("an array", text)) }
}

fn list_text(input: Input<'_>) -> Result<std::borrow::Cow<'_, str>> {
    match input {
        Input::Json(json) if !json.starts_with(['[', '"']) => Err(expected("an array", json)),
        _ => input.text(),
    }
}

#[derive(PartialEq)]
pub struct CellList(pub CellSet);

impl Value for CellList {
    fn read(input: Input, budget: &Budget) -> Result<Self> {
        let mut builder = CellSetBuilder::new(budget);
        for_each_item(
            &list_text(input)?,
            |text| text.split(';'),
            "cell",
            |_, cell| builder.add_cell(Cell::read(cell, budget)?),
        )?;
        builder.finish().map(Self)
    }

    fn json_schema() -> RefOr<Schema> {
        ArrayBuilder::new().items(Cell::json_schema()).into()
    }
}

#[derive(PartialEq)]
pub struct Grid {
    pub cells: CellSet,
    pub size: Size,
}

impl Value for Grid {
    fn read(input: Input, budget: &Budget) -> Result<Self> {
        let (mut builder, mut pacer, mut first_width) = (CellSetBuilder::new(budget), budget.pacer(), None);
        let height = for_each_item(
            &list_text(input)?,
            |text| text.split([';', '\n']),
            "row",
            |y, row| {
                let width = for_each_item(&list_text(row)?, digits, "column", |x, cell| {
                    pacer.step()?;
                    match &*cell.text()? {
                        "1" | "true" | "1.0" => builder.add_cell(Cell::new(x, y)),
                        "0" | "false" | "0.0" => Ok(()),
                        other => Err(expected("0, 1, true or false", other)),
                    }
                })?;
                match *first_width.get_or_insert(width) {
                    first if first == width => pacer.step(),
                    first => Err(Error::new(
                        Code::InvalidParameter,
                        format!("a row has {width} cells, but the first has {first}"),
                    )),
                }
            },
        )?;
        Ok(Self { cells: builder.finish()?, size: Size::new(first_width.unwrap_or(0), height) })
    }

    fn json_schema() -> RefOr<Schema> {
        ArrayBuilder::new().items(ArrayBuilder::new().items(integer_schema(0, 1))).into()
    }
}

/// The cells of a row written as `0,1,0` or as `010`.
fn digits(row: &str) -> impl Iterator<Item = &str> {
    let has_commas = row.contains(',');
    row.split_inclusive(move |character| !has_commas || character == ',')
        .map(|cell| cell.trim_end_matches(','))
}
