//! The population over the generations, as a labelled plot.

mod axis;
mod figure;
mod png;
mod svg;

use std::io::Write;

use super::{
    options::PictureOptions,
    paint::{Color, Style},
};
use crate::{
    budget::Budget,
    error::Result,
    life::World,
    run::{Frames, Seed},
    text::grouped,
};
use axis::Axis;
use figure::{CHARACTER_WIDTH, Figure, HEIGHT, Line, Text, WIDTH};

/// The edges of the area inside the axes. The left one leaves room for the labels.
const TOP: f64 = 48.0;
const RIGHT: f64 = WIDTH - 40.0;
const BOTTOM: f64 = HEIGHT - 60.0;
/// Of all the points in one of this many columns, only four show.
const COLUMNS: f64 = 1400.0;
const LONGEST_RULE: usize = 40;

/// A generation and its population.
type Point = (u64, u128);

pub struct Plot {
    generations: Axis,
    is_log: bool,
    /// The number of each, and its first, lowest, highest and last point.
    columns: Vec<(usize, [Point; 4])>,
    title: String,
    style: Style,
}

impl Plot {
    pub fn new(seed: &Seed, frames: Frames, options: &PictureOptions) -> Self {
        let [first, last] =
            [frames.from, frames.last].map(|generation| u128::from(seed.generation + generation));
        // Generation 0 has no place on a logarithmic axis, so that starts at the next.
        let first = if options.log && first == 0 { last.min(frames.step.into()) } else { first };
        let rule = seed.rule.to_string();
        let rule = if rule.len() > LONGEST_RULE {
            format!("{}...", &rule[..rule.floor_char_boundary(LONGEST_RULE)])
        } else {
            rule
        };
        let world = if seed.world == World::PLANE { String::new() } else { format!(", {}", seed.world) };
        let name = options
            .title
            .map_or_else(|| format!("A seed of {} cells", grouped(seed.cells.population())), String::from);
        let title = format!("{name}, {rule}{world}");
        let generations = Axis::new(first, last, options.log);
        Self { generations, is_log: options.log, columns: Vec::new(), title, style: options.style.clone() }
    }

    /// Takes generations in their order.
    pub fn add(&mut self, generation: u64, population: u128) {
        let (point, column) =
            ((generation, population), (self.generations.share(generation.into()) * COLUMNS) as usize);
        match self.columns.last_mut() {
            Some((latest, [first, ..])) if *latest == column && first.0 == 0 && self.is_log => {
                self.columns = vec![(0, [point; 4])]
            }
            Some((latest, [_, lowest, highest, last])) if *latest == column => {
                *lowest = std::cmp::min_by_key(*lowest, point, |point| point.1);
                *highest = std::cmp::max_by_key(*highest, point, |point| point.1);
                *last = point;
            }
            _ => self.columns.push((column, [point; 4])),
        }
    }

    fn figure(&self) -> Figure {
        let mut points: Vec<_> = self.columns.iter().flat_map(|&(_, points)| points).collect();
        points.sort_unstable();
        points.dedup();
        let counts = points.iter().map(|&(_, population)| population);
        let populations =
            Axis::around(counts.clone().min().unwrap_or(0), counts.max().unwrap_or(0), self.is_log);
        let longest_label = populations.labels().map(|(_, text)| text.len()).max().unwrap_or(0);
        let left = 52.0 + CHARACTER_WIDTH * longest_label as f64;
        let x = |share: f64| left + share * (RIGHT - left);
        let y = |share: f64| BOTTOM - share * (BOTTOM - TOP);

        let Style { dead: paper, live: ink, ramp: [curve, _], .. } = self.style;
        let line = |points: Vec<_>, color: Color, width| Line { points, color, width };
        let (grid, mut lines, mut texts) = (paper.toward(ink, 0.12), Vec::new(), Vec::new());
        let mut taken_until = 0.0;
        for (share, text) in self.generations.labels() {
            lines.push(line(vec![(x(share), TOP), (x(share), BOTTOM)], grid, 1.0));
            let half = CHARACTER_WIDTH * (text.len() + 1) as f64 / 2.0;
            if x(share) - half >= taken_until && x(share) + half <= WIDTH {
                texts.push(Text::centered(text, x(share), BOTTOM + 16.0));
                taken_until = x(share) + half;
            }
        }
        for (share, text) in populations.labels() {
            lines.push(line(vec![(left, y(share)), (RIGHT, y(share))], grid, 1.0));
            texts.push(Text { share_before: 1.0, ..Text::centered(text, left - 8.0, y(share)) });
        }
        lines.push(line(vec![(left, TOP), (left, BOTTOM), (RIGHT, BOTTOM)], ink, 1.0));
        let place = |&(generation, population): &Point| {
            (x(self.generations.share(generation.into())), y(populations.share(population)))
        };
        lines.push(line(
            points.iter().map(place).collect(),
            curve,
            if points.len() == 1 { 6.0 } else { 1.5 },
        ));
        texts.extend([
            Text { share_before: 0.0, ..Text::centered(self.title.clone(), left, TOP / 2.0) },
            Text::centered("Generation".into(), x(0.5), HEIGHT - 20.0),
            Text { is_upright: true, ..Text::centered("Population".into(), 22.0, y(0.5)) },
        ]);
        Figure { paper, ink, lines, texts }
    }

    pub fn write_svg(&self, out: &mut impl Write) -> Result<()> {
        svg::write(&self.figure(), out)
    }

    pub fn write_png(&self, budget: &Budget, out: &mut impl Write) -> Result<()> {
        png::write(&self.figure(), budget, out)
    }
}
