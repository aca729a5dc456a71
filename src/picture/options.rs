//! What may be asked of a picture.

use super::{
    gif::Playback,
    paint::{Style, Viewport, Zoom},
};
use crate::{
    error::Result,
    life::{Rect, Size, World},
};

/// What a picture shows when no view is given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum CameraKind {
    #[default]
    Auto,
    Fit,
    Follow,
}

#[derive(Clone, Debug)]
pub struct PictureOptions {
    pub view: Option<Rect>,
    /// What stands for the world on the plane.
    pub window: Option<Rect>,
    pub camera: CameraKind,
    pub zoom: Option<Zoom>,
    pub style: Style,
    pub playback: Playback,
    /// The axes of a plot are logarithmic.
    pub log: bool,
    /// The limit on a side, in pixels.
    pub max_side: usize,
}

impl PictureOptions {
    const DEFAULT_SIZE: usize = 512;

    /// The window that the request or its world names.
    pub(super) fn fixed_window(&self, world: World) -> Option<Rect> {
        self.view.or(world.rect().or(self.window).filter(|_| self.camera == CameraKind::Auto))
    }

    /// Whether the camera goes along with a spaceship.
    pub(super) fn follows_ships(&self, world: World) -> bool {
        self.fixed_window(world).is_none() && self.camera != CameraKind::Fit
    }

    /// The longest side that a picture can have without being refused.
    pub(super) fn longest_side(&self) -> usize {
        Viewport::longest_side(self.max_side, self.style.hud)
    }

    pub(super) fn viewport(&self, window: Size) -> Result<Viewport> {
        let zoom = self.zoom.unwrap_or(Zoom::LongestSide(Self::DEFAULT_SIZE.min(self.longest_side()) as u64));
        Viewport::new(window, zoom, self.style.hud, self.max_side)
    }
}
