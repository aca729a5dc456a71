//! Chooses the frames of a GIF that names no `generations`.

use super::{
    options::PictureOptions,
    probe::{is_there_from_the_start, stream_flows_at},
};
use crate::{
    analysis::{Fate, Kind},
    budget::SizeLimits,
    error::Result,
    life::{MAX_GENERATIONS, Rect, Size, World},
    run::{Frames, Sampling, Seed},
};

/// The most frames of a loop, of a run until it settles, and of anything else.
const LONGEST_LOOP: u64 = 600;
const LONGEST_UNTIL_SETTLED: u64 = 400;
const USUAL_FRAMES: u64 = 160;
/// The frames for which such a run rests on its end before it starts over.
const REST: u64 = 15;

enum Length {
    Loop { from: u64, period: u64 },
    UntilSettled { end: u64 },
    Fixed { frames: u64 },
}

/// The generations in which a spaceship comes back to its place on a torus.
fn lap(fate: &Fate, torus: Size) -> Option<u64> {
    let is_home = |periods: u64| {
        let wraps = |step: i64, side: i64| i128::from(step) * i128::from(periods) % i128::from(side) == 0;
        wraps(fate.displacement.x, torus.width) && wraps(fate.displacement.y, torus.height)
    };
    (1..=LONGEST_LOOP / fate.period).find(|&periods| is_home(periods)).map(|periods| periods * fate.period)
}

fn length(fate: &Fate, world: World, options: &PictureOptions) -> Length {
    let looped = |period| Length::Loop { from: fate.settles_at, period };
    match (fate.kind, world.torus_size()) {
        (Kind::Unknown, _) => Length::Fixed { frames: USUAL_FRAMES },
        (Kind::Puffer, _) => Length::Fixed { frames: LONGEST_UNTIL_SETTLED },
        (Kind::Gun, _) => {
            let machine = fate.core.into_iter().chain(options.view).reduce(Rect::union).unwrap_or_default();
            Length::Loop { from: stream_flows_at(machine, fate), period: fate.period }
        }
        (Kind::StillLife, _) if fate.settles_at == 0 => looped(1),
        (Kind::Oscillator, _) if is_there_from_the_start(fate) => looped(fate.period),
        (Kind::Spaceship, _) if is_there_from_the_start(fate) && options.follows_ships(world) => {
            looped(fate.period)
        }
        (Kind::Spaceship, Some(size)) if is_there_from_the_start(fate) => {
            lap(fate, size).map_or(Length::Fixed { frames: USUAL_FRAMES }, looped)
        }
        _ if is_there_from_the_start(fate) && fate.kind != Kind::Extinct => {
            Length::Fixed { frames: USUAL_FRAMES / 2 }
        }
        _ => Length::UntilSettled { end: fate.settles_at },
    }
}

/// Keeps a given `from` and `step`, and stays within every limit.
pub fn suitable_frames(
    seed: &Seed,
    fate: Option<Fate>,
    given: Sampling,
    options: &PictureOptions,
    limits: &SizeLimits,
) -> Result<Frames> {
    let (from, step, count) = match fate
        .map_or(Length::Fixed { frames: USUAL_FRAMES }, |fate| length(&fate, seed.world, options))
    {
        Length::Loop { from, period } => {
            let most = LONGEST_LOOP.min(limits.frames);
            let least_step = period.div_ceil(most);
            let even_step = (least_step..=2 * least_step).find(|step| period.is_multiple_of(*step));
            let step = given.step.or(even_step).unwrap_or(least_step);
            let count = (1..=most)
                .find(|&count| (u128::from(count) * u128::from(step)).is_multiple_of(period.into()));
            // Trails must be there already in the first frame, or the loop would blink.
            let lead = (u64::from(options.style.history()) * step).next_multiple_of(period);
            (given.from.unwrap_or(from + lead), step, count.unwrap_or(period.div_ceil(step)))
        }
        Length::UntilSettled { end } => {
            let from = given.from.unwrap_or(0);
            let span = end.saturating_sub(from);
            // An odd step lets blinkers blink.
            let step = given.step.unwrap_or(span.div_ceil(LONGEST_UNTIL_SETTLED.min(limits.frames)) | 1);
            (from, step, (span.div_ceil(step) + REST).min(2 * LONGEST_LOOP))
        }
        Length::Fixed { frames } => (given.from.unwrap_or(0), given.step.unwrap_or(1), frames),
    };
    let span = (count.min(limits.frames) - 1).saturating_mul(step);
    let from = from.min(MAX_GENERATIONS);
    let last = from.saturating_add(span).min(MAX_GENERATIONS).min(seed.safe_generations()).max(from);
    Frames { from, step, last }.checked(limits)
}
