//! The snapshots that one picture is drawn from.

use types::Moment;
use world::{
    Resident,
    snapshot::{Ghost, Overlays, RenderSnapshot, ScreenTransition, Skies},
};

use crate::{Gates, quality::Quality};

/// The same frame always gives the same picture.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    pub resident: &'a Resident,
    /// Without one, or without a player in it, the world is black.
    pub snapshot: Option<&'a RenderSnapshot>,
    /// Without them the world has plain daylight.
    pub skies: Option<&'a Skies>,
    pub transition: &'a ScreenTransition,
    pub gates: &'a Gates,
    pub graphics: &'a config::Graphics,
    /// How far land is loaded, in metres. Fog hides its edge.
    pub horizon: f32,
    pub overlays: Overlays,
    pub ghost: Option<Ghost>,
    pub now: Moment,
}

impl Frame<'_> {
    /// The clock of clouds, rain and ripples.
    pub(crate) fn seconds(&self) -> f64 {
        self.skies.map_or(self.now.seconds(), |skies| skies.phase.seconds(self.now))
    }
}

/// What all the views of a frame share.
#[derive(Clone, Copy)]
pub(crate) struct FrameContext<'a> {
    pub(crate) frame: &'a Frame<'a>,
    pub(crate) snapshot: &'a RenderSnapshot,
    pub(crate) quality: Quality,
}
