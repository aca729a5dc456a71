//! The cells of an RLE file: `3o` is three live cells, `2b` two dead ones, `$` ends a row and `!` the pattern.

use std::hint::select_unpredictable;

use crate::{
    format::source::{Source, is_blank},
    life::{Cell, MAX_COORDINATE, Pattern, PatternBuilder, Result, Strip},
};

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    Plain,
    /// States A, C and E are live; B, D and F are dead.
    History,
}

const LIVE: u8 = 10;
const DEAD: u8 = 11;
const OTHER: u8 = 12;

/// For each byte its value as a digit, or one of the kinds above.
const KINDS: [u8; 256] = {
    let mut kinds = [OTHER; 256];
    let mut byte = 0;
    while byte < 128 {
        kinds[byte as usize] = match byte {
            b'0'..=b'9' => byte - b'0',
            b'o' | b'A' | b'x' | b'y' | b'z' => LIVE,
            b'b' | b'.' => DEAD,
            _ => OTHER,
        };
        byte += 1;
    }
    kinds
};

struct Cursor {
    builder: PatternBuilder,
    left: i64,
    /// The cells not yet given to the builder, and how many they are.
    strip: Strip,
    filled: u64,
    /// The digits read of the next count.
    count: u64,
}

impl Cursor {
    /// Takes bytes while they are short runs that stay within the strip, and says how many it took.
    /// Which kind comes next is unpredictable, so the loop computes instead of branching on it.
    #[inline(never)]
    fn take_short_runs(&mut self, bytes: &[u8]) -> usize {
        let (mut bits, mut filled, mut count) = (self.strip.bits, self.filled, self.count);
        let mut taken = 0;
        for &byte in bytes.iter().take(if count < 64 { usize::MAX } else { 0 }) {
            let kind = u64::from(KINDS[usize::from(byte)]);
            let is_digit = kind < 10;
            let length = select_unpredictable(is_digit, 0, count.max(1));
            let next_count = select_unpredictable(is_digit, count * 10 + kind, 0);
            let is_unusual = u64::from(kind.wrapping_sub(1) >= u64::from(DEAD)) << 6;
            if (filled + length) | next_count | is_unusual >= 64 {
                break;
            }
            bits |= select_unpredictable(kind == u64::from(LIVE), (1 << length) - 1, 0) << filled;
            (filled, count, taken) = (filled + length, next_count, taken + 1);
        }
        (self.strip.bits, self.filled, self.count) = (bits, filled, count);
        taken
    }

    fn take_count(&mut self) -> i64 {
        std::mem::take(&mut self.count).max(1) as i64
    }

    fn flush(&mut self) -> Result<()> {
        self.builder.add_strip(self.strip)?;
        self.strip.x += std::mem::take(&mut self.filled) as i64;
        self.strip.bits = 0;
        Ok(())
    }
}

/// Reads cells from `corner` on. Also gives the `!` and the rest of its line, if there is one.
pub fn read_runs<'a>(
    source: &Source,
    lines: impl Iterator<Item = &'a str>,
    dialect: Dialect,
    corner: Cell,
    warnings: &mut Vec<String>,
) -> Result<(Pattern, Option<&'a str>)> {
    let strip = Strip { x: corner.x, y: corner.y, bits: 0 };
    let mut cursor =
        Cursor { builder: PatternBuilder::new(source.budget), left: corner.x, strip, filled: 0, count: 0 };
    let (mut end, mut last_line, mut forbids_births) = (None, "", false);
    'lines: for mut rest in lines {
        last_line = rest;
        loop {
            rest = &rest[cursor.take_short_runs(rest.as_bytes())..];
            cursor.flush()?;
            let Some(character) = rest.chars().next() else { break };
            let kind = match (character, dialect) {
                ('C' | 'E', Dialect::History) => LIVE,
                ('B' | 'D' | 'F', Dialect::History) => DEAD,
                _ => KINDS[usize::from(rest.as_bytes()[0])],
            };
            match (character, kind) {
                ('0', _) if cursor.count == 0 => {
                    return Err(source.error(rest, "a run count cannot start with 0"));
                }
                (_, 0..10) => cursor.count = cursor.count.saturating_mul(10).saturating_add(kind.into()),
                (_, LIVE | DEAD) => {
                    let (start, length) = (Cell::new(cursor.strip.x, cursor.strip.y), cursor.take_count());
                    cursor.strip.x += length;
                    if kind == LIVE && cursor.strip.x <= MAX_COORDINATE + 1 {
                        cursor
                            .builder
                            .add_run(start, length)
                            .map_err(|error| error.at(source.position(rest)))?;
                    }
                    forbids_births |= character == 'F';
                }
                ('$', _) => {
                    (cursor.strip.x, cursor.strip.y) = (cursor.left, cursor.strip.y + cursor.take_count())
                }
                ('!', _) => {
                    end = Some(rest);
                    break 'lines;
                }
                _ if is_blank(character) => {}
                ('B'..='X', _) => {
                    return Err(source.unexpected(rest, "only patterns of two states are supported"));
                }
                _ => {
                    return Err(
                        source.unexpected(rest, "RLE has counts, b (dead), o (live), $ (end of row) and !")
                    );
                }
            }
            if cursor.count > 2 * MAX_COORDINATE as u64 + 1
                || cursor.strip.x.max(cursor.strip.y) > MAX_COORDINATE + 1
            {
                return Err(source.too_far(rest));
            }
            rest = &rest[character.len_utf8()..];
        }
    }
    if cursor.count != 0 {
        return Err(source.error(
            end.unwrap_or(&last_line[last_line.len()..]),
            "the cells end in a count with nothing to count",
        ));
    }
    if forbids_births {
        warnings.push("cells in state F, which forbids births, were read as plain dead cells".into());
    }
    Ok((cursor.builder.finish()?, end))
}
