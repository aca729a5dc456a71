//! Writes an animated GIF frame by frame. Each holds only what changed, and idle cores share the encoding.

mod delta;
mod lzw;

use std::{
    collections::VecDeque,
    io::Write,
    sync::{Arc, mpsc},
    time::{Duration, Instant},
};

use gif::{Encoder, EncodingError, Frame, Repeat};

use super::paint::{Image, Painter};
use crate::{
    budget::{Budget, helpers},
    error::{Code, Error, Result},
};

/// Frames that come further apart gain little from threads, and should not wait for the next to be sent.
const BRISK: Duration = Duration::from_millis(5);
/// For each helper, the frames that it may be given at once, and those that may wait to be written. With fewer
/// it would idle while this thread encodes one of its own.
const FRAMES_PER_HELPER: usize = 3;
const BACKLOG_PER_HELPER: usize = 6;

#[derive(Clone, Copy, Debug)]
pub struct Playback {
    pub delay_ms: u16,
    /// More time for the last frame.
    pub hold_ms: u16,
    pub repeats: bool,
}

impl Playback {
    /// Browsers slow shorter delays down.
    pub const SHORTEST_DELAY_MS: u64 = 20;
    pub const LONGEST_DELAY_MS: u64 = 60_000;
}

impl Default for Playback {
    fn default() -> Self {
        Self { delay_ms: 80, hold_ms: 0, repeats: true }
    }
}

enum Encoded {
    Done(Result<Frame<'static>>),
    Elsewhere(mpsc::Receiver<Result<Frame<'static>>>),
}

pub struct GifWriter {
    /// It writes to a buffer of its own, because it adds the trailer when dropped, even after an error.
    encoder: Encoder<Vec<u8>>,
    playback: Playback,
    /// The first ink that no color has.
    transparent: u8,
    previous: Option<(Arc<Image>, Instant)>,
    /// With the delay of each.
    queue: VecDeque<(Encoded, u16)>,
    budget: Budget,
}

impl From<EncodingError> for Error {
    fn from(error: EncodingError) -> Self {
        Self::new(Code::Internal, error.to_string())
    }
}

impl GifWriter {
    pub fn new(painter: &Painter, playback: Playback, budget: &Budget) -> Result<Self> {
        let colors = &painter.palette.colors;
        let palette: Vec<u8> = colors.iter().chain(&colors[..1]).flat_map(|color| color.0).collect();
        let mut encoder =
            Encoder::new(Vec::new(), painter.viewport.width as u16, painter.height() as u16, &palette)?;
        if playback.repeats {
            encoder.set_repeat(Repeat::Infinite)?;
        }
        let transparent = colors.len() as u8;
        Ok(Self {
            encoder,
            playback,
            transparent,
            previous: None,
            queue: VecDeque::new(),
            budget: budget.clone(),
        })
    }

    pub fn add(&mut self, image: Image, is_last: bool, out: &mut impl Write) -> Result<()> {
        let hundredths = |milliseconds: u16| (milliseconds + 5) / 10;
        let delay =
            hundredths(self.playback.delay_ms) + if is_last { hundredths(self.playback.hold_ms) } else { 0 };
        let (image, (previous, since)) = (Arc::new(image), self.previous.take().unzip());
        let others =
            if since.is_some_and(|since| since.elapsed() < BRISK) { self.budget.threads() - 1 } else { 0 };
        let (current, transparent, budget) = (image.clone(), self.transparent, self.budget.clone());
        let busy = self.queue.iter().filter(|(frame, _)| matches!(frame, Encoded::Elsewhere(_))).count();
        if let Some(pool) = (busy < FRAMES_PER_HELPER * others).then(helpers).flatten() {
            let (sender, receiver) = mpsc::sync_channel(1);
            // Only the job's own thread may wait for its turn, so a helper does not poll.
            pool.spawn(move || {
                _ = sender.send(delta::encode(previous.as_deref(), &current, transparent, &budget, || Ok(())))
            });
            self.queue.push_back((Encoded::Elsewhere(receiver), delay));
        } else {
            let frame = delta::encode(previous.as_deref(), &current, transparent, &budget, || budget.check());
            self.queue.push_back((Encoded::Done(frame), delay));
        }
        self.write_frames(BACKLOG_PER_HELPER * others, out)?;
        self.previous = Some((image, Instant::now()));
        Ok(out.flush()?)
    }

    /// Writes the frames that are ready, and waits for more while over `backlog` are left.
    fn write_frames(&mut self, backlog: usize, out: &mut impl Write) -> Result<()> {
        while let Some((encoded, delay)) = self.queue.pop_front() {
            let frame = match encoded {
                Encoded::Done(frame) => frame,
                Encoded::Elsewhere(receiver) => match receiver.try_recv() {
                    Ok(frame) => frame,
                    Err(_) if self.queue.len() < backlog => {
                        self.queue.push_front((Encoded::Elsewhere(receiver), delay));
                        break;
                    }
                    Err(_) => {
                        receiver.recv().map_err(|_| Error::new(Code::Internal, "an encoder panicked"))?
                    }
                },
            };
            self.encoder.write_lzw_pre_encoded_frame(&Frame { delay, ..frame? })?;
            out.write_all(self.encoder.get_ref())?;
            self.encoder.get_mut().clear();
        }
        Ok(())
    }

    pub fn finish(mut self, out: &mut impl Write) -> Result<()> {
        self.write_frames(0, out)?;
        Ok(out.write_all(&self.encoder.into_inner()?)?)
    }
}

/// What a frame takes after the one before.
pub fn encoded_bytes(before: &Image, after: &Image, painter: &Painter, budget: &Budget) -> Result<usize> {
    let transparent = painter.palette.colors.len() as u8;
    delta::encode(Some(before), after, transparent, budget, || budget.check()).map(|frame| frame.buffer.len())
}
