//! Writes a figure as SVG.

use std::io::Write;

use super::figure::{Figure, HEIGHT, Line, Text, WIDTH};
use crate::error::Result;

pub fn write(Figure { paper, ink, lines, texts }: &Figure, out: &mut impl Write) -> Result<()> {
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" viewBox="0 0 {WIDTH} {HEIGHT}" role="img" font-family="sans-serif" font-size="13" fill="{ink}">"#
    )?;
    writeln!(out, "<title>Population by generation</title>")?;
    writeln!(out, r#"<rect width="{WIDTH}" height="{HEIGHT}" fill="{paper}"/>"#)?;
    for Line { points, color, width } in lines {
        write!(
            out,
            r#"<polyline fill="none" stroke="{color}" stroke-width="{width}" stroke-linejoin="round" stroke-linecap="round" points=""#
        )?;
        // A single point shows only as a line of no length.
        points
            .iter()
            .cycle()
            .take(points.len().max(2))
            .try_for_each(|(x, y)| write!(out, "{x:.1},{y:.1} "))?;
        writeln!(out, r#""/>"#)?;
    }
    for Text { text, x, y, share_before, is_upright } in texts {
        let anchor = ["start", "middle", "end"][(2.0 * share_before) as usize];
        let turn = if *is_upright { " rotate(-90)" } else { "" };
        // A rule table's name is its author's text.
        let text = text
            .replace(char::is_control, "")
            .replace('&', "&amp;")
            .replace('<', "&lt;")
            .replace('>', "&gt;");
        writeln!(
            out,
            r#"<text transform="translate({x:.1} {y:.1}){turn}" y="4.5" text-anchor="{anchor}">{text}</text>"#
        )?;
    }
    Ok(writeln!(out, "</svg>")?)
}
