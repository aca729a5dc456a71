//! Encodes what changed between two images.

use std::ops::Range;

use fearless_simd::{Level, dispatch, mask8x64, prelude::*, u8x64};
use gif::{DisposalMethod, Frame};

use super::lzw::{Lzw, Run};
use crate::{budget::Budget, error::Result, life::set_bits, picture::paint::Image};

pub fn encode(
    previous: Option<&Image>,
    current: &Image,
    transparent: u8,
    budget: &Budget,
    poll: impl Fn() -> Result<()>,
) -> Result<Frame<'static>> {
    let (columns, rows) = match previous {
        // A frame cannot be empty.
        Some(previous) => changed_area(previous, current).unwrap_or((0..1, 0..1)),
        None => (0..current.width, 0..current.height()),
    };
    let scale = current.scale;
    let _memory = budget.reserve(columns.len() * rows.len() * scale / 2 + Lzw::bytes_for(transparent + 1))?;
    let (mut lzw, mut line, mut last_rows) = (None, Line::default(), None);
    for y in rows.clone() {
        if y % (64 / scale).max(1) == 0 {
            poll()?;
        }
        // The rows of one cell are alike, and so are their runs.
        let both_rows =
            (&current.row(y)[columns.clone()], previous.map(|previous| &previous.row(y)[columns.clone()]));
        if last_rows.replace(both_rows) != Some(both_rows) {
            dispatch!(Level::new(), simd => line.read(simd, both_rows.0, both_rows.1, transparent, scale));
        }
        let lzw = lzw.get_or_insert_with(|| Lzw::new(transparent + 1, line.inks[0]));
        (0..scale).for_each(|_| lzw.add_runs(&line.runs));
    }
    Ok(Frame {
        left: (columns.start * scale) as u16,
        top: (rows.start * scale) as u16,
        width: (columns.len() * scale) as u16,
        height: (rows.len() * scale) as u16,
        dispose: DisposalMethod::Keep,
        transparent: previous.map(|_| transparent),
        buffer: lzw.map_or(Vec::new(), Lzw::finish).into(),
        ..Frame::default()
    })
}

/// The columns and rows around all differences.
fn changed_area(previous: &Image, current: &Image) -> Option<(Range<usize>, Range<usize>)> {
    let differs = |&y: &usize| previous.row(y) != current.row(y);
    let rows = (0..current.height()).find(differs)?..(0..current.height()).rfind(differs)? + 1;
    let mut changes = vec![0; current.width];
    for y in rows.clone() {
        changes
            .iter_mut()
            .zip(previous.row(y).iter().zip(current.row(y)))
            .for_each(|(change, (old, new))| *change |= old ^ new);
    }
    Some((
        changes.iter().position(|&change| change != 0)?..changes.iter().rposition(|&change| change != 0)? + 1,
        rows,
    ))
}

/// A short stretch between two changes compresses better as it is than as a change to transparent and back.
fn with_gaps_closed(changes: u64) -> u64 {
    const LONGEST_GAP: u32 = 4;
    let widened = (0..=LONGEST_GAP).fold(0, |bits, shift| bits | changes << shift);
    (0..=LONGEST_GAP).fold(u64::MAX, |bits, shift| bits & widened >> shift) | changes
}

/// A run of one ink that goes on through unchanged dots can save a change to transparent. That pays if it joins two
/// changes, and with large dots always.
fn with_runs_completed(drawn: u64, like_next: u64, scale: usize) -> u64 {
    const LARGE_DOT: usize = 16;
    // A carry runs along the bits that may be joined.
    let onward = |drawn: u64, like_last: u64| {
        let open = like_last & !drawn;
        ((drawn << 1 & open).wrapping_add(open) ^ open) & open
    };
    let (after, before) = (
        onward(drawn, like_next << 1),
        onward(drawn.reverse_bits(), like_next.reverse_bits()).reverse_bits(),
    );
    drawn | if scale >= LARGE_DOT { after | before } else { after & before }
}

/// One row of a frame: transparent where nothing changed.
#[derive(Default)]
struct Line {
    inks: Vec<u8>,
    old: Vec<u8>,
    runs: Vec<Run>,
}

impl Line {
    #[inline(always)]
    fn read<S: Simd>(&mut self, simd: S, row: &[u8], before: Option<&[u8]>, transparent: u8, scale: usize) {
        // No pixel has the ink of the padding, so the last run ends there.
        self.inks.resize(row.len().next_multiple_of(64) + 1, u8::MAX);
        self.inks[..row.len()].copy_from_slice(row);
        if let Some(before) = before {
            self.old.resize(self.inks.len(), u8::MAX);
            self.old[..before.len()].copy_from_slice(before);
            for x in (0..row.len()).step_by(64) {
                let new = u8x64::from_slice(simd, &self.inks[x..][..64]);
                let changes = new.simd_ne(u8x64::from_slice(simd, &self.old[x..][..64])).to_bitmask();
                let like_next = new.simd_eq(u8x64::from_slice(simd, &self.inks[x + 1..][..64])).to_bitmask();
                let drawn = with_runs_completed(with_gaps_closed(changes), like_next, scale);
                let is_drawn = mask8x64::from_bitmask(simd, drawn) | new.simd_eq(u8::MAX);
                is_drawn.select(new, u8x64::splat(simd, transparent)).store_slice(&mut self.inks[x..][..64]);
            }
        }
        self.runs.clear();
        let mut start = 0;
        for x in (0..row.len()).step_by(64) {
            let (here, next) = (
                u8x64::from_slice(simd, &self.inks[x..][..64]),
                u8x64::from_slice(simd, &self.inks[x + 1..][..64]),
            );
            for last in set_bits(here.simd_ne(next).to_bitmask()).map(|bit| x + bit as usize) {
                self.runs.push(Run { ink: self.inks[last], length: ((last + 1 - start) * scale) as u16 });
                start = last + 1;
            }
        }
    }
}
