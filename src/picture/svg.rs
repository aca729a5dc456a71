//! Writes one picture as SVG, with paths for each ink. It holds only numbers and colors, never a user's text.

use std::io::Write;

use super::paint::{DEAD, LIVE, Lattice, Painter, Readout, Viewport, hud};
use crate::{budget::Budget, error::Result};

/// libxml2 gives up once it holds 10 MB, and lets go of its input only at some of the ends of elements. So each
/// 10 MB needs hundreds of them.
const RUNS_PER_PATH: usize = 1024;

pub fn write(painter: &Painter, readout: Readout, budget: &Budget, out: &mut impl Write) -> Result<()> {
    let (Viewport { width, height, cell_size, .. }, palette) = (painter.viewport, &painter.palette);
    let (size, full_height) = (cell_size.unwrap_or(1), painter.height());
    let color = |ink: u8| palette.colors[usize::from(ink)];
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{full_height}" viewBox="0 0 {width} {full_height}" shape-rendering="crispEdges">"#
    )?;
    writeln!(out, r#"<rect width="{width}" height="{height}" fill="{}"/>"#, color(DEAD))?;

    let has_hexagons = painter.viewport.lattice == Lattice::Hexagonal && cell_size.is_some();
    let inks = (LIVE..palette.colors.len() as u8).filter(|ink| painter.dots.pixels.contains(ink));
    if has_hexagons {
        write_hexagons(painter, inks.clone(), budget, out)?;
    }
    for ink in inks.filter(|_| !has_hexagons) {
        let (opening, mut runs) =
            (format!(r#"<path transform="scale({size})" fill="{}" d=""#, color(ink)), 0);
        write!(out, "{opening}")?;
        for (y, row) in painter.dots.rows().take(height / size).enumerate() {
            budget.check()?;
            let mut x = 0;
            for run in row[..width / size].chunk_by(u8::eq) {
                if run[0] == ink {
                    if runs == RUNS_PER_PATH {
                        write!(out, "\"/>\n{opening}")?;
                        runs = 0;
                    }
                    runs += 1;
                    write!(out, "M{x} {y}h{0}v1h-{0}z", run.len())?;
                }
                x += run.len();
            }
        }
        writeln!(out, r#""/>"#)?;
    }

    if let Some(grid) = palette.grid.filter(|_| !has_hexagons) {
        write!(out, r#"<path fill="none" stroke="{}" d=""#, color(grid))?;
        (size - 1..width).step_by(size).try_for_each(|x| write!(out, "M{x}.5 0v{height}"))?;
        (size - 1..height).step_by(size).try_for_each(|y| write!(out, "M0 {y}.5h{width}"))?;
        writeln!(out, r#""/>"#)?;
    }
    if let Some(panel) = palette.panel {
        writeln!(
            out,
            r#"<rect y="{height}" width="{width}" height="{}" fill="{}"/>"#,
            full_height - height,
            color(panel)
        )?;
        for hud::Label { text, x, y, advance } in hud::labels(&readout, width) {
            let (baseline, font_size) = (height + y + advance * 7 / 6, advance * 5 / 3);
            writeln!(
                out,
                r#"<text x="{x}" y="{baseline}" font-family="monospace" font-size="{font_size}" fill="{}">{text}</text>"#,
                color(LIVE)
            )?;
        }
    }
    Ok(writeln!(out, "</svg>")?)
}

fn write_hexagons(
    painter: &Painter,
    inks: impl Iterator<Item = u8>,
    budget: &Budget,
    out: &mut impl Write,
) -> Result<()> {
    let (Viewport { width, height, .. }, [across, down]) = (painter.viewport, painter.viewport.scale());
    let (half, tip, side) = (across / 2.0, down / 3.0, 2.0 * down / 3.0);
    let outline = format!("l{half} {tip:.2}v{side:.2}l-{half} {tip:.2}l-{half}-{tip:.2}v-{side:.2}z");
    let top = |x: usize, y: usize| {
        let is_odd = (painter.corner().y + y as i64) & 1 == 1;
        format!("M{} {:.2}", x as f64 * across + if is_odd { 0.0 } else { half }, y as f64 * down - tip / 2.0)
    };
    for ink in inks {
        let color = painter.palette.colors[usize::from(ink)];
        for (y, row) in painter.dots.rows().enumerate() {
            budget.check()?;
            let columns: Vec<_> = (0..row.len()).filter(|&x| row[x] == ink).collect();
            for columns in columns.chunks(RUNS_PER_PATH) {
                let path: String = columns.iter().map(|&x| top(x, y) + &outline).collect();
                writeln!(out, r#"<path fill="{color}" d="{path}"/>"#)?;
            }
        }
    }
    if let Some(grid) = painter.palette.grid {
        let path: String = (0..3).flat_map(|y| [top(0, y), top(1, y)]).map(|top| top + &outline).collect();
        let color = painter.palette.colors[usize::from(grid)];
        writeln!(
            out,
            r#"<pattern id="grid" width="{across}" height="{}" patternUnits="userSpaceOnUse"><path fill="none" stroke="{color}" d="{path}"/></pattern>"#,
            2.0 * down
        )?;
        writeln!(out, r#"<rect width="{width}" height="{height}" fill="url(#grid)"/>"#)?;
    }
    Ok(())
}
