//! Reads and writes apgcodes, the names such as `xq4_153` that Adam P. Goucher's Catagolue gives to objects.
//!
//! The prefix says what the object is: `xs` and the population for a still life, `xp` and the period for an
//! oscillator, or `xq` and the period for a spaceship. The rest is the extended Wechsler format, which cuts the
//! pattern into strips of five rows. Each column of a strip is a base-32 digit (`0` to `v`) whose lowest bit is the
//! top cell. `w` is two empty columns, `x` is three, `y` with a base-36 digit n is 4 + n, and `z` starts the next
//! strip.
//!
//! Under a Generations rule, an apgcode has several *layers* in that format, joined by underscores, as in lifelib. The
//! first has the cells in state 1, and the second has the dying cells. The others are the binary digits, lowest first, of
//! how many more generations a dying cell lasts. Empty layers at the end are left out.

use std::collections::BTreeMap;

use crate::{
    error::{Code, Error, Result},
    format::common::{directives, metadata::Metadata, source::SourceText},
    life::{Cell, CellSet, CellSetBuilder, Rect, Rule, State, Strip, set_bits},
    quadtree::Snapshot,
    text::excerpt,
};

const STRIP_HEIGHT: i64 = 5;
/// The prefixes of the apgcodes that encode their cells.
const ENCODING_PREFIXES: [&str; 3] = ["xs", "xp", "xq"];
/// The prefixes of the apgcodes that only identify a pattern, such as one that grows or is too large.
const LABEL_PREFIXES: [&str; 3] = ["yl", "ov", "zz"];

pub fn is_apgcode(line: &str) -> bool {
    let Some((prefix, _)) = line.split_once('_') else { return false };
    let kind = prefix.trim_end_matches(char::is_numeric);
    ENCODING_PREFIXES.iter().chain(&LABEL_PREFIXES).any(|known| known.eq_ignore_ascii_case(kind))
}

pub fn read(source: &SourceText, metadata: &mut Metadata) -> Result<Snapshot> {
    directives::apply_all(source, metadata)?;
    let mut lines = source.rows();
    let line = lines.next().unwrap_or_default();
    if let Some(more) = lines.next() {
        return Err(source.error(more, "an apgcode is one line, and nothing may follow it"));
    }
    let (prefix, code) = line.split_once('_').unwrap_or_default();
    let prefix = prefix.to_ascii_lowercase();
    if !ENCODING_PREFIXES.iter().any(|kind| prefix.starts_with(kind)) {
        let detail =
            "this apgcode is only a label, and does not encode its cells; those with xs, xp and xq do";
        return Err(Error::new(Code::UnsupportedFormat, detail).at(source.position(line)));
    }
    let cells = match code.contains('_') {
        true => read_layers(
            source,
            code,
            metadata.rule.as_ref().or(source.rules.and_then(|rules| rules.expected())),
        )?,
        false => read_layer(source, code)?,
    };
    if let Some(stated) = prefix.strip_prefix("xs").and_then(|number| number.parse::<u128>().ok())
        && stated != cells.population()
    {
        metadata
            .warnings
            .push(format!("the apgcode says {stated} cells, but encodes {}", cells.population()));
    }
    Ok(cells.into())
}

/// The layers that a state has a cell in, with one bit for each.
fn layers_of(state: u8, states: u16) -> u16 {
    if state == 1 { 1 } else { 2 | (states - 1 - u16::from(state)) << 2 }
}

fn read_layers(source: &SourceText, code: &str, rule: Option<&Rule>) -> Result<CellSet> {
    let states = rule.filter(|rule| rule.has_dying_states()).map_or(2, Rule::states);
    let misfit = || {
        let rule = excerpt(&rule.unwrap_or(&Rule::LIFE).to_string());
        let detail = format!("this apgcode has several layers, and they do not fit the rule {rule}");
        source.error(code, detail).with_hint("as `rule`, give the Generations rule that it belongs to")
    };
    let (mut cells, mut memory) = (BTreeMap::<Cell, u16>::new(), source.budget.reservation());
    for (index, layer) in (0..).zip(code.split('_')) {
        let (bit, layer) = (1u16.checked_shl(index).ok_or_else(misfit)?, read_layer(source, layer)?);
        memory.grow(layer.population() as usize * 2 * size_of::<(Cell, u16)>())?;
        source.budget.check()?;
        layer.cells().for_each(|cell| *cells.entry(cell).or_default() |= bit);
    }
    let by_layers: BTreeMap<_, _> =
        (1..=(states - 1) as u8).map(|state| (layers_of(state, states), state)).collect();
    let mut builder = CellSetBuilder::new(source.budget);
    for (cell, layers) in cells {
        builder.add_in_state(Strip::of_cell(cell), *by_layers.get(&layers).ok_or_else(misfit)?)?;
    }
    builder.finish()
}

fn read_layer(source: &SourceText, code: &str) -> Result<CellSet> {
    if code.is_empty() {
        return Err(source.error(code, "the apgcode ends before its cells"));
    }
    let (mut builder, mut column) = (CellSetBuilder::new(source.budget), Cell::ORIGIN);
    let mut digits = code.char_indices().map(|(at, character)| {
        character
            .to_digit(36)
            .map(i64::from)
            .ok_or_else(|| source.unexpected(&code[at..], "an apgcode has only digits and letters"))
    });
    while let Some(digit) = digits.next() {
        // In base 36, the letters `w`, `x`, `y` and `z` are 32 to 35.
        match digit? {
            bits @ ..32 => {
                set_bits(bits as u64)
                    .try_for_each(|row| builder.add_cell(column + Cell::new(0, row.into())))?;
                column.x += 1;
            }
            32 => column.x += 2,
            33 => column.x += 3,
            34 => {
                column.x += 4 + digits
                    .next()
                    .unwrap_or_else(|| Err(source.error(&code[code.len()..], "a y needs a digit after it")))?
            }
            _ => column = Cell::new(0, column.y + STRIP_HEIGHT),
        }
    }
    builder.finish()
}

/// Encodes cells in their given orientation, under a rule with so many `states`, as the part of an apgcode after the
/// prefix. Time and memory grow with the area of their bounding box.
pub fn encode(cells: impl Iterator<Item = (Cell, u8)> + Clone, states: u16) -> String {
    let Some(bounds) = cells.clone().map(|(cell, _)| Rect::of_cell(cell)).reduce(Rect::union) else {
        return "0".into();
    };
    let used = cells.clone().fold(1, |used, (_, state)| used | layers_of(state, states));
    let layer = |index| {
        let inside = cells.clone().filter(|&(_, state)| layers_of(state, states) >> index & 1 == 1);
        encode_layer(inside.map(|(cell, _)| cell), bounds)
    };
    (0..=used.ilog2()).map(layer).collect::<Vec<_>>().join("_")
}

fn encode_layer(cells: impl Iterator<Item = Cell>, bounds: Rect) -> String {
    let strips = (bounds.height + STRIP_HEIGHT - 1) / STRIP_HEIGHT;
    let mut columns = vec![0u8; (strips * bounds.width) as usize];
    for Cell { x, y } in cells.map(|cell| cell - bounds.corner()) {
        columns[(y / STRIP_HEIGHT * bounds.width + x) as usize] |= 1 << (y % STRIP_HEIGHT);
    }
    let mut strips: Vec<_> = columns.chunks(bounds.width as usize).map(encode_strip).collect();
    while strips.pop_if(|strip| strip.is_empty()).is_some() {}
    if strips.is_empty() { "0".into() } else { strips.join("z") }
}

fn encode_strip(columns: &[u8]) -> String {
    /// `yz` is the longest run of empty columns that one code can stand for.
    const MAX_GAP: usize = 39;
    let digit = |value: usize| char::from(b"0123456789abcdefghijklmnopqrstuvwxyz"[value]);
    let (mut text, mut gap) = (String::new(), 0);
    for &column in columns {
        if column == 0 {
            gap += 1;
            continue;
        }
        while gap > 0 {
            let skipped = gap.min(MAX_GAP);
            match skipped {
                1 => text.push('0'),
                2 => text.push('w'),
                3 => text.push('x'),
                _ => text.extend(['y', digit(skipped - 4)]),
            }
            gap -= skipped;
        }
        text.push(digit(column.into()));
    }
    text
}
