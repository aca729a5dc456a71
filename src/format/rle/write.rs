//! Writes RLE as Golly does, with the position and generation on the first line.

use std::io::Write;

use crate::{
    error::Result,
    format::about::Caption,
    life::{CellSet, Size, State},
};

const COLUMNS: usize = 70;

pub fn write(cells: &CellSet, caption: &Caption, out: &mut impl Write) -> Result<()> {
    let origin = caption.world.golly_origin();
    let bounds = cells.bounds().unwrap_or(Size::default().at(origin));
    let position = bounds.corner() - origin;
    write!(out, "#CXRLE Pos={},{}", position.x, position.y)?;
    if caption.generation > 0 {
        write!(out, " Gen={}", caption.generation)?;
    }
    writeln!(out, "\nx = {}, y = {}, rule = {}", bounds.width, bounds.height, caption.rule_spec())?;

    let (mut column, mut digits) = (0, itoa::Buffer::new());
    let mut put = |count: i64, tag: u8| -> Result<()> {
        let count = match count {
            0 => return Ok(()),
            1 => "",
            _ => digits.format(count),
        };
        if column + count.len() >= COLUMNS {
            out.write_all(b"\n")?;
            column = 0;
        }
        column += count.len() + 1;
        out.write_all(count.as_bytes())?;
        Ok(out.write_all(&[tag])?)
    };
    let mut next = bounds.corner();
    for (start, length) in cells.runs() {
        put(start.y - next.y, b'$')?;
        put(start.x - if start.y == next.y { next.x } else { bounds.x }, b'b')?;
        put(length, b'o')?;
        (next.x, next.y) = (start.x + length, start.y);
    }
    put(1, b'!')?;
    Ok(out.write_all(b"\n")?)
}
