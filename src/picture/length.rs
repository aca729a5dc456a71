//! Chooses the frames of a GIF that names no `generations`.

use super::camera::stream_margin;
use crate::{
    analysis::{Fate, Kind},
    job::{evolve::Evolution, frames::Frames},
    life::{MAX_GENERATIONS, Rect, Result, Size, World},
};

/// The most frames of a loop, of a story with an end, and of anything else.
const LONGEST_LOOP: u64 = 600;
const LONGEST_STORY: u64 = 400;
const GLIMPSE: u64 = 160;
/// The frames for which a story rests on its end before it starts over.
const REST: u64 = 15;

/// Whether a seed is its fate but for a few sparks.
pub fn is_there_from_the_start(fate: &Fate) -> bool {
    fate.settles_at <= 4
}

/// A generation by which even slow ships have left the picture of a gun.
pub fn stream_flows_at(machine: Rect, fate: &Fate) -> u64 {
    let distance = (machine.size().longest_side() + 2 * stream_margin(machine)) as u64;
    fate.settles_at + distance.saturating_mul(8).min(1 << 20).next_multiple_of(fate.period)
}

enum Plot {
    Loop { from: u64, period: u64 },
    Story { end: u64 },
    Glimpse { frames: u64 },
}

/// The generations in which a spaceship comes back to its place on a torus.
fn lap(fate: &Fate, torus: Size) -> Option<u64> {
    let is_home = |periods: u64| {
        let wraps = |step: i64, side: i64| i128::from(step) * i128::from(periods) % i128::from(side) == 0;
        wraps(fate.displacement.x, torus.width) && wraps(fate.displacement.y, torus.height)
    };
    (1..=LONGEST_LOOP / fate.period).find(|&periods| is_home(periods)).map(|periods| periods * fate.period)
}

impl Evolution<'_> {
    fn plot(&self, fate: &Fate) -> Plot {
        let looped = |period| Plot::Loop { from: fate.settles_at, period };
        match (fate.kind, self.seed.world) {
            (Kind::Unknown, _) => Plot::Glimpse { frames: GLIMPSE },
            (Kind::Puffer, _) => Plot::Glimpse { frames: LONGEST_STORY },
            (Kind::Gun, _) => {
                let machine =
                    fate.core.into_iter().chain(self.options.view).reduce(Rect::union).unwrap_or_default();
                Plot::Loop { from: stream_flows_at(machine, fate), period: fate.period }
            }
            (Kind::StillLife, _) if fate.settles_at == 0 => looped(1),
            (Kind::Oscillator, _) if is_there_from_the_start(fate) => looped(fate.period),
            (Kind::Spaceship, _) if is_there_from_the_start(fate) && self.follows_ships() => {
                looped(fate.period)
            }
            (Kind::Spaceship, World::Torus(size)) if is_there_from_the_start(fate) => {
                lap(fate, size).map_or(Plot::Glimpse { frames: GLIMPSE }, looped)
            }
            _ if is_there_from_the_start(fate) && fate.kind != Kind::Extinct => {
                Plot::Glimpse { frames: GLIMPSE / 2 }
            }
            _ => Plot::Story { end: fate.settles_at },
        }
    }

    /// Keeps a given `from` and `step`, and stays within every limit.
    pub(super) fn suitable_frames(&self, fate: &Option<Fate>) -> Result<Frames> {
        let (given_from, given_step) = (self.options.from.map(u64::from), self.options.step.map(u64::from));
        let (from, step, count) =
            match fate.as_ref().map_or(Plot::Glimpse { frames: GLIMPSE }, |fate| self.plot(fate)) {
                Plot::Loop { from, period } => {
                    let most = LONGEST_LOOP.min(self.limits.frames);
                    let least_step = period.div_ceil(most);
                    let even_step = (least_step..=2 * least_step).find(|step| period.is_multiple_of(*step));
                    let step = given_step.or(even_step).unwrap_or(least_step);
                    let count = (1..=most)
                        .find(|&count| (u128::from(count) * u128::from(step)).is_multiple_of(period.into()));
                    // Trails must be there already in the first frame, or the loop would blink.
                    let lead = (u64::from(self.style().history()) * step).next_multiple_of(period);
                    (given_from.unwrap_or(from + lead), step, count.unwrap_or(period.div_ceil(step)))
                }
                Plot::Story { end } => {
                    let from = given_from.unwrap_or(0);
                    let span = end.saturating_sub(from);
                    // An odd step lets blinkers blink.
                    let step = given_step.unwrap_or(span.div_ceil(LONGEST_STORY.min(self.limits.frames)) | 1);
                    (from, step, (span.div_ceil(step) + REST).min(2 * LONGEST_LOOP))
                }
                Plot::Glimpse { frames } => (given_from.unwrap_or(0), given_step.unwrap_or(1), frames),
            };
        let span = (count.min(self.limits.frames) - 1).saturating_mul(step);
        let from = from.min(MAX_GENERATIONS);
        let last = from.saturating_add(span).min(MAX_GENERATIONS).min(self.safe_generations()).max(from);
        Frames { from, step, last }.checked(self.limits)
    }
}
