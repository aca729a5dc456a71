//! The generations as a GIF.

use std::{cell::LazyCell, io::Write};

use super::{
    camera::Camera, gif::GifWriter, length::suitable_frames, options::PictureOptions, probe::probe,
    scene::Scene,
};
use crate::{
    budget::{Budget, SizeLimits},
    engine::EngineKind,
    error::Result,
    run::{Frames, Sampling, Seed},
};

/// An animation that is planned, and whose run stands at its first frame.
pub struct Animation<'a> {
    pub frames: Frames,
    scene: Scene<'a>,
    gif: GifWriter,
}

impl<'a> Animation<'a> {
    pub fn new(
        seed: &'a Seed,
        sampling: Sampling,
        options: &'a PictureOptions,
        limits: &SizeLimits,
        budget: &'a Budget,
    ) -> Result<Self> {
        let fate = LazyCell::new(|| probe(seed, budget));
        let frames = match sampling.last {
            Some(_) => sampling.frames(limits)?,
            None => suitable_frames(seed, fate.clone()?, sampling, options, limits)?,
        };
        let camera = Camera { seed, options, budget };
        let scene = Scene::start(&camera, camera.shot(frames, || fate.clone())?, frames)?;
        Ok(Self { frames, gif: GifWriter::new(&scene.painter, options.playback, budget)?, scene })
    }

    pub fn engine(&self) -> EngineKind {
        self.scene.run.engine()
    }

    pub fn write(mut self, out: &mut impl Write) -> Result<()> {
        for generation in self.frames.generations() {
            self.scene.look(generation)?;
            self.gif.add(self.scene.painter.image(|| self.scene.readout(generation))?, out)?;
        }
        self.gif.finish(out)
    }
}
