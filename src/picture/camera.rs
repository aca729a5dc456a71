//! Chooses what an animation shows, and how the window moves.

use crate::{
    analysis::{Fate, Kind},
    job::{evolve::Evolution, frames::Frames, options::Camera},
    life::{Cell, Outline, Pattern, Rect, Result, Size, State, World},
    render::Aim,
};

/// A smaller window would have cells like paving stones.
const LEAST_SIDE: i64 = 13;

#[derive(Clone, Copy)]
pub struct Shot {
    /// At generation 0.
    pub window: Rect,
    motion: Motion,
}

#[derive(Clone, Copy, PartialEq)]
enum Motion {
    None,
    /// Moves evenly, by pixels, so that a spaceship stands still and the grid scrolls by.
    Steady {
        displacement: Cell,
        period: u64,
    },
    /// Keeps the middle of the bounds in the middle.
    Centered,
}

impl Shot {
    pub fn fixed(window: Rect) -> Self {
        Self { window, motion: Motion::None }
    }

    pub fn wraps(&self, world: World) -> bool {
        matches!((world, self.motion), (World::Torus(_), Motion::Steady { .. }))
    }

    pub fn aim(&self, state: &dyn State, generation: u64, cell_size: usize) -> Aim {
        match self.motion {
            Motion::None => self.window.corner().into(),
            Motion::Centered => {
                around(state.bounds().unwrap_or(self.window), self.window.size()).corner().into()
            }
            Motion::Steady { displacement, period } => {
                let size = cell_size as i128;
                let pixels = |cells: i64| {
                    (i128::from(cells) * i128::from(generation) * size).div_euclid(period.into())
                };
                let [x, y] = [pixels(displacement.x), pixels(displacement.y)];
                let corner =
                    self.window.corner() + Cell::new(x.div_euclid(size) as i64, y.div_euclid(size) as i64);
                Aim { corner, scroll: [x, y].map(|pixels| pixels.rem_euclid(size) as usize) }
            }
        }
    }
}

/// A rectangle of some size with the same middle as another.
fn around(inner: Rect, size: Size) -> Rect {
    size.at(inner.corner() + inner.size().half() - size.half())
}

/// How far around its machine a gun's stream is shown.
pub fn stream_margin(machine: Rect) -> i64 {
    (machine.size().longest_side() / 2).max(12)
}

impl Evolution<'_> {
    /// The window that the request or its world names.
    pub(super) fn fixed_window(&self) -> Option<Rect> {
        let is_auto = self.options.camera.is_none_or(|camera| camera == Camera::Auto);
        self.options.view.or(self.seed.world.rect().or(self.seed.window).filter(|_| is_auto))
    }

    /// Whether the camera goes along with a spaceship.
    pub(super) fn follows_ships(&self) -> bool {
        self.fixed_window().is_none() && self.options.camera != Some(Camera::Fit)
    }

    pub(super) fn shot(&self, frames: Frames, fate: impl Fn() -> Result<Option<Fate>>) -> Result<Shot> {
        if let Some(window) = self.fixed_window() {
            return Ok(Shot::fixed(window));
        }
        let camera = self.options.camera.unwrap_or(Camera::Auto);
        let fate = if camera == Camera::Fit { None } else { fate()? };
        let window = match (camera, fate.map(|fate| (fate.kind, fate.core, fate))) {
            (Camera::Follow, Some((Kind::Spaceship, _, fate))) => return self.follow_ship(&fate),
            (_, Some((Kind::Spaceship, _, fate))) if super::length::is_there_from_the_start(&fate) => {
                return self.follow_ship(&fate);
            }
            (Camera::Follow, Some((Kind::Puffer, Some(head), fate))) => {
                let head = head.grown(stream_margin(head)).moved(-travelled(&fate, fate.settles_at));
                return Ok(self.steady(head, &fate));
            }
            (Camera::Follow, _) => {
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
                let action = self.seed.figure.bounds().map_or(ash, |seed| seed.union(ash));
                let action = action.grown(action.size().longest_side() / 20);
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
        let (mut run, mut all) = (self.start(frames.last)?, None);
        for generation in frames.generations() {
            all = run.go_to(generation)?.bounds().into_iter().chain(all).reduce(combine);
        }
        Ok(all)
    }

    fn machine_and_stream(&self, machine: Rect, fate: &Fate) -> Result<Option<Rect>> {
        let flowing = super::length::stream_flows_at(machine, fate);
        let mut run = self.start(flowing)?;
        let near = Pattern::copy(
            run.go_to(flowing)?,
            machine.grown(stream_margin(machine)),
            Cell::ORIGIN,
            self.budget,
        )?;
        Ok(near.bounds().map(|near| near.union(machine)))
    }

    fn follow_ship(&self, fate: &Fate) -> Result<Shot> {
        let (world, mut hull) = (self.seed.world, None::<Rect>);
        let mut run = self.start(fate.settles_at + fate.period)?;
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
        Ok(self.steady(hull.unwrap_or_default().grown(2), fate))
    }

    fn steady(&self, subject: Rect, fate: &Fate) -> Shot {
        Shot {
            window: self.framed(Some(subject)),
            motion: Motion::Steady { displacement: fate.displacement, period: fate.period },
        }
    }

    /// A window around a subject, with a margin and not too thin.
    pub(super) fn framed(&self, subject: Option<Rect>) -> Rect {
        let subject = subject.unwrap_or_default();
        let roomy = subject.grown(2 + subject.size().longest_side() / 50);
        let least = LEAST_SIDE.max(roomy.size().longest_side() / 8);
        // Margins stay equal on both sides.
        let side = |side: i64| side + (least - side + 1).max(0) / 2 * 2;
        let mut size = Size::new(side(roomy.width), side(roomy.height));
        // What the camera chooses must not get the request refused; only `fit` promises to hold everything.
        if let Some(cell_size) = self.options.cell_size {
            let most = (self.longest_side() as i64 / u64::from(cell_size) as i64).max(1);
            let needed =
                if self.options.camera == Some(Camera::Fit) { subject.size() } else { Size::default() };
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
