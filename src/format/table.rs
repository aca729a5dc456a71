//! Tables of numbers: a 0/1 matrix, or a list of coordinates as in Life 1.06 and CSV.

use std::sync::Arc;

use super::{
    about::About,
    life105,
    source::{Source, after, is_comment, is_integer},
};
use crate::{
    error::Result,
    life::{Cell, CellSetBuilder, MAX_COORDINATE, Rect, State},
    text::{excerpt, is_blank, trimmed},
};

/// A line is split by the first of these that it has, and else by spaces.
const SEPARATORS: [char; 4] = [';', '\t', '|', ','];

fn is_padding(character: char) -> bool {
    is_blank(character) || SEPARATORS.contains(&character) || "\"'()[]".contains(character)
}

/// The fields of a line, without quotes, brackets around the whole, or empty columns at either end.
fn fields(line: &str) -> impl Iterator<Item = &str> {
    let line = line.trim_matches(is_padding);
    let separator = SEPARATORS.into_iter().find(|&separator| line.contains(separator));
    let splits = move |character| separator.map_or(is_blank(character), |separator| character == separator);
    let fields = line.split(splits).filter(move |field| separator.is_some() || !field.is_empty());
    fields.map(|field| field.trim_matches(|character| is_blank(character) || "\"'".contains(character)))
}

/// Where the coordinates are among a list's columns.
#[derive(Clone, Copy)]
struct Columns {
    x: usize,
    y: usize,
    count: usize,
}

const MOST_COLUMNS: usize = 16;
const PLAIN_PAIRS: Columns = Columns { x: 0, y: 1, count: 2 };

fn header(line: &str) -> Option<Columns> {
    let names: Vec<_> = fields(line).take(MOST_COLUMNS).collect();
    let find = |known: &[&str]| {
        names.iter().position(|name| known.iter().any(|known| name.eq_ignore_ascii_case(known)))
    };
    let columns = Columns { x: find(&["x", "col", "column"])?, y: find(&["y", "row"])?, count: names.len() };
    // Without separators, more words make a sentence.
    (columns.count == 2 || line.contains(SEPARATORS)).then_some(columns)
}

/// What a spreadsheet writes for an empty row.
pub fn is_empty_row(line: &str) -> bool {
    line.chars().all(is_padding)
}

/// Whether a line is mostly numbers, and so neither a title nor a comment, even if it starts like `#REF!`.
pub fn has_numbers(line: &str) -> bool {
    let is_number: Vec<_> = fields(line).take(MOST_COLUMNS).map(is_integer).collect();
    line.contains(SEPARATORS)
        && 2 * is_number.iter().filter(|&&is_number| is_number).count() >= is_number.len()
}

fn is_note(line: &str) -> bool {
    is_comment(line) && (line.contains(' ') || !has_numbers(line))
}

pub fn is_header(line: &str) -> bool {
    header(line).is_some()
}

pub fn is_row(line: &str) -> bool {
    let is_plain =
        |text: &str| text.chars().all(|c| c.is_ascii_digit() || is_padding(c) || "+-−.".contains(c));
    line.contains(char::is_numeric) && line.split("e+").flat_map(|part| part.split("E+")).all(is_plain)
}

pub fn read(source: &Source, about: &mut About) -> Result<Arc<dyn State>> {
    let (mut is_list, mut pacer) = (false, source.budget.pacer());
    for comment in source.lines().filter(|line| is_comment(line)) {
        pacer.step()?;
        is_list |= after(comment, "#Life").is_some() || is_header(&comment[1..]);
        life105::read_rule(source, comment, about)?;
    }
    let mut rows = source.lines().filter(|line| !is_note(line) && !is_empty_row(line)).peekable();
    let columns = rows.next_if(|line| is_header(line)).and_then(header);
    let has_two_columns = rows.peek().is_some_and(|line| fields(line).take(3).count() == 2);
    if columns.is_some_and(|columns| columns.count > 2) {
        about.warnings.push("columns other than x and y were ignored".into());
    }
    if columns.is_some() && rows.peek().is_none() {
        about.warnings.push("the list has a header, but no cells".into());
    }
    if is_list || columns.is_some() {
        return read_list(source, rows, columns.unwrap_or(PLAIN_PAIRS));
    }
    if !has_two_columns {
        return read_matrix(source, rows, about);
    }
    if rows.clone().flat_map(fields).all(|field| bit(field).is_some()) {
        let detail = "two columns of only 0 and 1 are ambiguous: they may be a matrix or a list of coordinates; \
            put an `x,y` header above a list, or write a matrix without separators";
        return Err(source.error(rows.next().unwrap_or(source.body), detail));
    }
    read_list(source, rows, PLAIN_PAIRS)
}

/// Spreadsheets and NumPy write whole numbers as `1.0` or `1.200e+01` too. But `1.000` may mean a thousand, and
/// `1.2e+05` may be rounded, so those are none.
fn whole_number(field: &str) -> Option<i64> {
    field.parse().ok().or_else(|| {
        let (mantissa, exponent) = field.split_once(['e', 'E']).unwrap_or((field, "0"));
        let (whole, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
        let (digits, zeros) = fraction.split_at_checked(exponent.parse().ok()?)?;
        let may_be_thousands = mantissa == field && fraction.len() == 3;
        let number = format!("{whole}{digits}").replace('−', "-").parse().ok();
        number.filter(|_| !may_be_thousands && zeros.bytes().all(|digit| digit == b'0'))
    })
}

fn bit(field: &str) -> Option<bool> {
    // `01` is two cells that lack a separator.
    let is_one_digit = field.bytes().take_while(u8::is_ascii_digit).count() == 1;
    whole_number(field).filter(|&number| is_one_digit && number <= 1).map(|number| number == 1)
}

fn read_list<'a>(
    source: &Source,
    rows: impl Iterator<Item = &'a str>,
    columns: Columns,
) -> Result<Arc<dyn State>> {
    let mut builder = CellSetBuilder::new(source.budget);
    let number = |field| match whole_number(field) {
        Some(number) if number.unsigned_abs() <= MAX_COORDINATE as u64 => Ok(number),
        Some(_) => Err(source.too_far(field)),
        None => source.coordinate(field),
    };
    let mut row = Vec::new();
    for line in rows {
        row.splice(.., fields(line).take(MOST_COLUMNS));
        if row.len() != columns.count {
            let expected =
                if columns.count == 2 { "two coordinates" } else { "as many fields as the header has" };
            return Err(source.error(line, format!("expected {expected}, but found {}", excerpt(line))));
        }
        builder.add_cell(Cell::new(number(row[columns.x])?, number(row[columns.y])?))?;
    }
    Ok(Arc::new(builder.finish()?))
}

fn read_matrix<'a>(
    source: &Source,
    rows: impl Iterator<Item = &'a str>,
    about: &mut About,
) -> Result<Arc<dyn State>> {
    let (mut builder, mut pacer) = (CellSetBuilder::new(source.budget), source.budget.pacer());
    let (mut first_shape, mut height) = (None, 0);
    for line in rows {
        let is_bare = fields(line).nth(1).is_none();
        let mut width = 0;
        for field in fields(line).flat_map(|field| {
            field.split_inclusive(move |_| is_bare).chain(field.is_empty().then_some(field))
        }) {
            pacer.step()?;
            let expected = || {
                format!(
                    "expected 0 or 1 in a matrix, but found {}; a list of coordinates has two columns",
                    excerpt(field)
                )
            };
            if bit(trimmed(field)).ok_or_else(|| source.error(field, expected()))? {
                builder.add_cell(Cell::new(width, height))?;
            }
            width += 1;
        }
        // Empty fields at the start would shift a row if they were dead cells.
        let padding = &line[..line.len() - line.trim_start_matches(is_padding).len()];
        let shift = source.indent(line).matches('\t').count() + padding.matches(SEPARATORS).count();
        let (first_width, first_shift) = *first_shape.get_or_insert((width, shift));
        if width != first_width {
            return Err(
                source.error(line, format!("this row has {width} cells, but the first has {first_width}"))
            );
        }
        if shift != first_shift {
            return Err(
                source.error(line, "this row starts in another column than the first; write dead cells as 0")
            );
        }
        height += 1;
    }
    about.frame = first_shape.map(|(width, _)| Rect::new(0, 0, width, height));
    Ok(Arc::new(builder.finish()?))
}
