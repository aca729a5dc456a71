//! Chooses what a picture shows, and how the window moves.

use super::{
    options::{CameraKind, PictureOptions},
    paint::Zoom,
    probe::{is_there_from_the_start, stream_flows_at, stream_margin},
    shot::{Motion, Shot, around},
};
use crate::{
    analysis::{Fate, Kind},
    budget::Budget,
    error::Result,
    life::{Cell, CellSet, Outline, Rect, Size, State},
    run::{Frames, Run, Seed},
};

/// A smaller window would have cells like paving stones.
const LEAST_SIDE: i64 = 13;
/// A window has this many cells around its subject, and one more for each so many of the subject's length.
const MARGIN: i64 = 2;
const LENGTH_PER_MARGIN: i64 = 50;
/// The same around ash, whose action reached further than what is left of it.
const ASH_PER_MARGIN: i64 = 20;
/// A thinner window would be a sliver.
const MOST_LENGTH_PER_WIDTH: i64 = 8;

pub struct Camera<'a> {
    pub seed: &'a Seed,
    pub options: &'a PictureOptions,
    pub budget: &'a Budget,
}

impl Camera<'_> {
    pub fn shot(&self, frames: Frames, fate: impl Fn() -> Result<Option<Fate>>) -> Result<Shot> {
        if let Some(window) = self.options.fixed_window(self.seed.world) {
            return Ok(Shot::fixed(window));
        }
        let camera = self.options.camera;
        let fate = if camera == CameraKind::Fit { None } else { fate()? };
        let window = match (camera, fate.map(|fate| (fate.kind, fate.core, fate))) {
            (CameraKind::Follow, Some((Kind::Spaceship, _, fate))) => return self.follow_ship(&fate),
            (_, Some((Kind::Spaceship, _, fate))) if is_there_from_the_start(&fate) => {
                return self.follow_ship(&fate);
            }
            (CameraKind::Follow, Some((Kind::Puffer, Some(head), fate))) => {
                let head = head.grown(stream_margin(head)).moved(-travelled(&fate, fate.settles_at));
                return Ok(self.steady(head, &fate));
            }
            (CameraKind::Follow, _) => {
                let largest = |a: Rect, b: Rect| Rect {
                    width: a.width.max(b.width),
                    height: a.height.max(b.height),
                    ..a
                };
                return Ok(Shot {
                    window: self.framed(self.all_bounds(frames, largest)?),
                    motion: Motion::Centered,
                });
            }
            (_, Some((Kind::Gun, Some(machine), fate))) => self.machine_and_stream(machine, &fate)?,
            (_, Some((Kind::Ash, Some(ash), fate))) => {
                let action = self.seed.cells.bounds().map_or(ash, |seed| seed.union(ash));
                let action = action.grown(action.size().longest_side() / ASH_PER_MARGIN);
                // A run that ends early may not get that far.
                let reached =
                    if frames.last < fate.settles_at { self.all_bounds(frames, Rect::union)? } else { None };
                reached.and_then(|reached| reached.intersection(action)).or(Some(action))
            }
            _ => self.all_bounds(frames, Rect::union)?,
        };
        Ok(Shot::fixed(self.framed(window)))
    }

    /// Runs ahead, and combines the bounds of all frames.
    fn all_bounds(&self, frames: Frames, combine: fn(Rect, Rect) -> Rect) -> Result<Option<Rect>> {
        let (mut run, mut all) = (Run::start(self.seed, frames.last, self.budget)?, None);
        for generation in frames.generations() {
            all = run.go_to(generation)?.bounds().into_iter().chain(all).reduce(combine);
        }
        Ok(all)
    }

    fn machine_and_stream(&self, machine: Rect, fate: &Fate) -> Result<Option<Rect>> {
        let flowing = stream_flows_at(machine, fate);
        let mut run = Run::start(self.seed, flowing, self.budget)?;
        let near = CellSet::copy(
            run.go_to(flowing)?,
            machine.grown(stream_margin(machine)),
            Cell::ORIGIN,
            self.budget,
        )?;
        Ok(near.bounds().map(|near| near.union(machine)))
    }

    fn follow_ship(&self, fate: &Fate) -> Result<Shot> {
        let (world, mut hull) = (self.seed.world, None::<Rect>);
        let mut run = Run::start(self.seed, fate.settles_at + fate.period, self.budget)?;
        for generation in fate.settles_at..fate.settles_at + fate.period {
            let Outline { shape, corner, .. } = Outline::of(run.go_to(generation)?, world, self.budget)?;
            let mut corner = corner - travelled(fate, generation);
            if let (Some(size), Some(hull)) = (world.size(), hull) {
                // On a torus, of all places that are the same, the one nearest to the other phases.
                let near = hull.corner() - size.half();
                corner = world.locate(corner - near).map_or(corner, |offset| near + offset);
            }
            hull =
                shape.bounds().map(|bounds| bounds.moved(corner)).into_iter().chain(hull).reduce(Rect::union);
        }
        Ok(self.steady(hull.unwrap_or_default().grown(MARGIN), fate))
    }

    fn steady(&self, subject: Rect, fate: &Fate) -> Shot {
        Shot {
            window: self.framed(Some(subject)),
            motion: Motion::Steady { displacement: fate.displacement, period: fate.period },
        }
    }

    /// A window around a subject, with a margin and not too thin.
    pub fn framed(&self, subject: Option<Rect>) -> Rect {
        let subject = subject.unwrap_or_default();
        let roomy = subject.grown(MARGIN + subject.size().longest_side() / LENGTH_PER_MARGIN);
        let least = LEAST_SIDE.max(roomy.size().longest_side() / MOST_LENGTH_PER_WIDTH);
        // Margins stay equal on both sides.
        let side = |side: i64| side + (least - side + 1).max(0) / 2 * 2;
        let mut size = Size::new(side(roomy.width), side(roomy.height));
        // What the camera chooses must not get the request refused; only `fit` promises to hold everything.
        if let Some(Zoom::CellSize(cell_size)) = self.options.zoom {
            let most = (self.options.longest_side() as i64 / cell_size as i64).max(1);
            let needed =
                if self.options.camera == CameraKind::Fit { subject.size() } else { Size::default() };
            size =
                Size::new(size.width.min(most.max(needed.width)), size.height.min(most.max(needed.height)));
        }
        around(subject, size)
    }
}

/// How far something that moves evenly has come.
fn travelled(fate: &Fate, generation: u64) -> Cell {
    let along =
        |cells: i64| (i128::from(cells) * i128::from(generation)).div_euclid(fate.period.into()) as i64;
    Cell::new(along(fate.displacement.x), along(fate.displacement.y))
}
