//! Derives the camera's path from the subject and the frames.

use super::{
    bounds::{BoundsLog, trimmed_bounds},
    measure::Planner,
    path::{CameraMotion, CameraPath, centered_on, periods_between_crosses},
    zoom::ZoomOut,
};
use crate::{
    analysis::{Fate, Kind},
    error::Result,
    life::{Rect, Size},
    picture::{
        options::CameraKind,
        paint::{ColorBy, FADE_GENERATIONS, Lattice},
    },
    run::{Frames, Run},
};

/// The least margin between a subject and the edge of its window, in cells.
const MARGIN: i64 = 2;
/// The margin while the camera zooms out, or follows a pattern that moves irregularly.
const MARGIN_IN_MOTION: i64 = 10;

/// The cells that the camera must keep in view. The rectangles are in world coordinates.
#[derive(Clone, Copy)]
pub enum Subject {
    /// Every cell of every frame.
    All,
    /// The cells within each frame's [`trimmed_bounds`].
    Trimmed,
    /// The cells within a rectangle. The window may be smaller than it, and may zoom.
    Within(Rect),
    /// A whole rectangle, from the first frame on.
    Fixed(Rect),
    /// A rectangle that moves with a spaceship or a puffer, as it lies in generation 0.
    Moving(Rect, Fate),
}

impl Planner<'_> {
    /// The path for frames that the request named. It shows all cells, except for output that has left its source.
    pub fn path_for_given_frames(&self, frames: Frames) -> Result<CameraPath> {
        let camera = self.options.camera;
        if let Some(subject) = self.banner_subject().filter(|_| camera == CameraKind::Auto) {
            return self.path(subject, frames, false);
        }
        let follows = camera == CameraKind::Follow;
        let needs_fate = self.options.fixed_window(self.seed.world).is_none()
            && camera != CameraKind::Fit
            && (follows || !self.is_large_for(frames));
        let subject = match if needs_fate { self.fate()? } else { None } {
            Some(fate) => match fate.kind {
                Kind::Spaceship if follows || self.is_settled(&fate)? => self.ship_subject(fate)?,
                Kind::Puffer if follows => Subject::Moving(self.steady_puffer(&fate)?.bounds, fate),
                Kind::Gun => Subject::Fixed(self.steady_gun(&fate)?.bounds),
                Kind::Ash => self.ash_subject(&fate),
                _ => Subject::All,
            },
            None => Subject::All,
        };
        self.path(subject, frames, false)
    }

    /// Whether the seed has many cells, and none can travel a quarter of the seed's longer side during the frames.
    /// The seed's fate then hardly matters to the picture, and the analysis would take longer than the drawing.
    fn is_large_for(&self, frames: Frames) -> bool {
        const MANY_CELLS: u128 = 10_000;
        let quarter = self.seed.cells.bounds().map_or(0, |bounds| bounds.size().longest_side()) / 4;
        self.seed.cells.population() > MANY_CELLS && frames.last <= (quarter / self.seed.rule.range()) as u64
    }

    /// One window for all frames of a filmstrip, in which moving patterns are seen to move.
    pub fn shared_window(&self, frames: Frames) -> Result<Rect> {
        Ok(match self.path_for_given_frames(frames)? {
            CameraPath { window, motion: CameraMotion::Fixed, .. } => window,
            _ => self.window_around(self.record(Subject::All, frames)?.union()),
        })
    }

    /// The window for one generation that is colored by its history, which also shows where the pattern has been.
    pub fn window_around_history(&self, generation: u64) -> Result<Rect> {
        /// The margin of the window covers what a sample of this many generations misses.
        const SAMPLES: u64 = 256;
        let is_fading = self.options.style.color_by == ColorBy::Age;
        let from = if is_fading { generation.saturating_sub(FADE_GENERATIONS) } else { 0 };
        // An odd step meets more phases of the common oscillators.
        let frames = Frames { from, step: ((generation - from) / SAMPLES) | 1, last: generation };
        Ok(self.window_around(self.record(Subject::All, frames)?.union()))
    }

    /// If the GIF is a banner, the seed with a margin for its debris. Debris that spreads further leaves the picture.
    pub(super) fn banner_subject(&self) -> Option<Subject> {
        let bounds = self.seed.cells.bounds().filter(|_| self.options.is_banner)?;
        Some(Subject::Fixed(bounds.grown(MARGIN + bounds.width.min(bounds.height) / 3)))
    }

    pub(super) fn ship_subject(&self, fate: Fate) -> Result<Subject> {
        Ok(Subject::Moving(self.ship_bounds(&fate)?.grown(MARGIN), fate))
    }

    /// The seed and the ash that it leaves, without escaping ships.
    pub(super) fn ash_subject(&self, fate: &Fate) -> Subject {
        // The reaction reaches further than its ash, so the margin is wide.
        let widened = |area: Rect| area.grown(2 * MARGIN + area.size().longest_side() / 12);
        fate.core.map_or(Subject::All, |ash| Subject::Within(widened(self.with_seed(ash))))
    }

    /// Enlarges a rectangle to hold the seed too.
    pub(super) fn with_seed(&self, area: Rect) -> Rect {
        self.seed.cells.bounds().map_or(area, |seed| seed.union(area))
    }

    /// The path that moves along with a spaceship or a puffer, if the subject is one and the options allow that.
    pub(super) fn linear_path(&self, subject: Subject) -> Result<Option<CameraPath>> {
        let options = self.options;
        let may_move =
            matches!(options.camera, CameraKind::Auto | CameraKind::Follow) && options.view.is_none();
        let (Subject::Moving(area, Fate { kind, displacement, period, .. }), true) = (subject, may_move)
        else {
            return Ok(None);
        };
        let window = self.window_around(Some(options.lattice.cover(area)));
        let cell_size = options.viewport(window.size())?.scale[0];
        // Scrolling grid lines show that a ship moves, but at half a cell or more in a frame they seem to stand still.
        let is_fast = 2 * displacement.chebyshev() as u64 > period || period <= 2;
        let needs_crosses = kind == Kind::Spaceship
            && (is_fast || !options.style.has_grid_lines(cell_size))
            && options.style.grid_lines.is_none()
            && options.lattice == Lattice::Square;
        let cross_periods = needs_crosses.then(|| periods_between_crosses(displacement, period, cell_size));
        Ok(Some(CameraPath::new(window, CameraMotion::Linear { displacement, period, cross_periods })))
    }

    /// The path that keeps a subject in view during some frames. `auto_may_zoom` lets `camera=auto` zoom out.
    pub fn path(&self, subject: Subject, frames: Frames, auto_may_zoom: bool) -> Result<CameraPath> {
        /// `auto` zooms only if the last window is at least this many times as wide as the first.
        const MIN_MAGNIFICATION: f64 = 2.0;
        /// `auto` follows a pattern of unknown fate that travels over this many times its own size.
        const MIN_TRAVEL: i64 = 4;
        let (options, camera) = (self.options, self.options.camera);
        if let Some(path) = self.linear_path(subject)? {
            return Ok(path);
        }
        if let Some(window) = options.fixed_window(self.seed.world) {
            return Ok(CameraPath::fixed(window));
        }
        let log = match (camera, subject) {
            (CameraKind::Auto, Subject::Fixed(area)) => {
                return Ok(CameraPath::fixed(self.window_around(Some(options.lattice.cover(area)))));
            }
            (CameraKind::Fit | CameraKind::Follow, _) => self.record(Subject::All, frames)?,
            _ => self.record(subject, frames)?,
        };
        let (window, following) = (self.window_around(log.union()), self.window_around(log.largest()));
        let travels = MIN_TRAVEL * following.size().longest_side() < window.size().longest_side();
        let zoom = ZoomOut::new(window, frames, &log, MARGIN_IN_MOTION);
        let may_zoom = auto_may_zoom && options.cell_size.is_none();
        let (window, motion) = match camera {
            CameraKind::Follow => (following, CameraMotion::Centered { is_trimmed: false }),
            CameraKind::Auto if travels && matches!(subject, Subject::Trimmed) => {
                (following.grown(MARGIN_IN_MOTION), CameraMotion::Centered { is_trimmed: true })
            }
            CameraKind::Auto if may_zoom && zoom.magnification >= MIN_MAGNIFICATION => {
                (window, CameraMotion::ZoomOut(zoom))
            }
            CameraKind::Zoom if zoom.magnification > 1.0 && frames.count() > 1 => {
                (window, CameraMotion::ZoomOut(zoom))
            }
            _ => (window, CameraMotion::Fixed),
        };
        Ok(CameraPath::new(window, motion))
    }

    /// Runs through the frames, and records the subject's bounds in picture coordinates.
    fn record(&self, subject: Subject, frames: Frames) -> Result<BoundsLog> {
        let (run, lattice) = (&mut Run::start(self.seed, frames.last, self.budget)?, self.options.lattice);
        let area = match subject {
            Subject::All | Subject::Moving(..) => Rect::EVERYWHERE,
            Subject::Within(area) | Subject::Fixed(area) => area,
            // Trimmed bounds cost more, and need not be exact, so only some frames are measured.
            Subject::Trimmed => {
                return BoundsLog::record(run, sparse_sample(frames), |state, _| {
                    lattice.bounds(state, trimmed_bounds(state)?.unwrap_or_default())
                });
            }
        };
        BoundsLog::record(run, frames.generations(), |state, _| lattice.bounds(state, area))
    }

    /// The window around some bounds in picture coordinates, with a margin that grows with their size.
    pub fn window_around(&self, bounds: Option<Rect>) -> Rect {
        /// In a window with fewer cells on a side, the cells would look huge.
        const MIN_SIDE: i64 = 13;
        /// The longer side of a window is at most this many times the shorter one.
        const MAX_ASPECT_RATIO: i64 = 4;
        let bounds = bounds.unwrap_or_default();
        let padded = bounds.grown(MARGIN + bounds.size().longest_side() / 50);
        // A canvas has a shape of its own.
        let least_for_shape =
            self.options.canvas.map_or(padded.size().longest_side() / MAX_ASPECT_RATIO, |_| 0);
        let min_side = MIN_SIDE.max(least_for_shape);
        // A side grows by an even number of cells, so that its two margins stay equal.
        let side = |side: i64| side + (min_side - side + 1).max(0) / 2 * 2;
        let mut size = Size::new(side(padded.width), side(padded.height));
        // With `cell_size`, crop the window rather than refuse the picture. Only `fit` promises to hold everything.
        if let Some(cell_size) = self.options.cell_size {
            let most = (self.options.longest_side() as i64 / cell_size as i64).max(1);
            let needed = if self.options.camera == CameraKind::Fit { bounds.size() } else { Size::default() };
            size =
                Size::new(size.width.min(most.max(needed.width)), size.height.min(most.max(needed.height)));
        }
        centered_on(bounds, size)
    }
}

/// The generations of the first few frames, then of frames that lie about 20% further on each time, then of the last.
fn sparse_sample(frames: Frames) -> impl Iterator<Item = u64> {
    let last = frames.count() - 1;
    std::iter::successors(Some(0), move |&index| (index < last).then(|| (index + 1 + index / 5).min(last)))
        .map(move |index| frames.last.min(frames.from + index * frames.step))
}
