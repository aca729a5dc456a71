//! Writes one picture as SVG, with paths for each ink. It holds only numbers and colors, never a user's text.

use std::io::Write;

use super::paint::{DEAD, LIVE, Painter, Readout, Viewport, hud};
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

    for ink in (LIVE..palette.colors.len() as u8).filter(|ink| painter.dots.pixels.contains(ink)) {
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

    if let Some(grid) = palette.grid {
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
