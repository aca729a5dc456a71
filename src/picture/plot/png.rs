//! Draws a figure with smooth edges, and writes it as PNG.

use std::io::{self, Write};

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};
use png::{ColorType, Encoder};

use super::figure::{Figure, HEIGHT, Line, Text, WIDTH};
use crate::{budget::Budget, error::Result, picture::paint::Color};

/// Pixels for each unit, which is enough for print.
const SCALE: f64 = 2.0;
const COLUMNS: usize = (SCALE * WIDTH) as usize;
const ROWS: usize = (SCALE * HEIGHT) as usize;
const FONT: (FontWeight, RasterHeight) = (FontWeight::Regular, RasterHeight::Size32);

struct Canvas {
    pixels: Vec<[u8; 3]>,
    /// How much of each pixel the shape that is being drawn covers.
    cover: Vec<u8>,
}

pub fn write(figure: &Figure, budget: &Budget, out: &mut impl Write) -> Result<()> {
    let _memory = budget.reserve(5 * COLUMNS * ROWS)?;
    let mut canvas = Canvas { pixels: vec![figure.paper.0; COLUMNS * ROWS], cover: vec![0; COLUMNS * ROWS] };
    for lines in figure.lines.chunk_by(|one, next| one.color == next.color) {
        lines.iter().try_for_each(|line| canvas.cover_line(line, budget))?;
        canvas.paint(lines[0].color);
    }
    figure.texts.iter().for_each(|text| canvas.cover_text(text));
    canvas.paint(figure.ink);

    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, COLUMNS as u32, ROWS as u32);
    encoder.set_color(ColorType::Rgb);
    let mut writer = encoder.write_header().map_err(io::Error::from)?;
    writer
        .write_image_data(canvas.pixels.as_flattened())
        .and_then(|()| writer.finish())
        .map_err(io::Error::from)?;
    Ok(out.write_all(&file)?)
}

impl Canvas {
    fn cover(&mut self, x: i64, y: i64, amount: u8) {
        if (0..COLUMNS as i64).contains(&x) && (0..ROWS as i64).contains(&y) {
            let cover = &mut self.cover[y as usize * COLUMNS + x as usize];
            *cover = amount.max(*cover);
        }
    }

    fn cover_line(&mut self, Line { points, width, .. }: &Line, budget: &Budget) -> Result<()> {
        let reach = SCALE * width / 2.0 + 0.5;
        let ends = points.iter().map(|&(x, y)| (SCALE * x, SCALE * y));
        for ((x0, y0), (x1, y1)) in ends.clone().take(1).chain(ends.clone()).zip(ends) {
            budget.check()?;
            let (dx, dy) = (x1 - x0, y1 - y0);
            let near =
                |one: f64, other: f64| (one.min(other) - reach) as i64..=(one.max(other) + reach) as i64;
            for (x, y) in near(y0, y1).flat_map(|y| near(x0, x1).map(move |x| (x, y))) {
                let (right, down) = (x as f64 + 0.5 - x0, y as f64 + 0.5 - y0);
                let along =
                    ((right * dx + down * dy) / (dx * dx + dy * dy).max(f64::EPSILON)).clamp(0.0, 1.0);
                let (right, down) = (right - along * dx, down - along * dy);
                self.cover(x, y, (255.0 * (reach - (right * right + down * down).sqrt())) as u8);
            }
        }
        Ok(())
    }

    fn cover_text(&mut self, Text { text, x, y, share_before, is_upright }: &Text) {
        let (advance, height) = (get_raster_width(FONT.0, FONT.1) as i64, FONT.1.val() as i64);
        let start = -(share_before * (text.chars().count() as i64 * advance) as f64) as i64;
        let (x, y) = ((SCALE * x) as i64, (SCALE * y) as i64);
        for (character, left) in text.chars().zip((start..).step_by(advance as usize)) {
            let Some(glyph) = get_raster(character, FONT.0, FONT.1).or(get_raster('?', FONT.0, FONT.1))
            else {
                continue;
            };
            for (row, down) in glyph.rows().zip(-height / 2..) {
                for (&amount, right) in row.iter().zip(left..) {
                    let (right, down) = if *is_upright { (down, -right) } else { (right, down) };
                    self.cover(x + right, y + down, amount);
                }
            }
        }
    }

    fn paint(&mut self, color: Color) {
        for (pixel, cover) in self.pixels.iter_mut().zip(&mut self.cover).filter(|(_, cover)| **cover > 0) {
            *pixel = Color(*pixel).toward(color, f32::from(std::mem::take(cover)) / 255.0).0;
        }
    }
}
