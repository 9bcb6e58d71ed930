//! From environment: light, fog, sky and weather. Colours are raw bytes over 255.

use std::{collections::BTreeSet, sync::Arc};

use glam::{Quat, Vec2, Vec3};
use types::{DataId, LandblockId, Moment};

use crate::Model;

/// Every realm's sky at once, so that a gate can show its far side's and a crossing needs no news.
#[derive(Clone, Debug)]
pub struct Skies {
    pub overworld: Sky,
    pub realms: Vec<(Arc<BTreeSet<LandblockId>>, Sky)>,
    /// The date and hour, as the game words them.
    pub date: String,
    pub phase: Phase,
}

impl Skies {
    pub fn over(&self, landblock: LandblockId) -> &Sky {
        let realm = self.realms.iter().find(|(landblocks, _)| landblocks.contains(&landblock));
        realm.map_or(&self.overworld, |(_, sky)| sky)
    }
}

/// The clock of things that move faster than skies are sent: clouds, rain and ripples.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    Running,
    Pinned { seconds: f64 },
}

impl Phase {
    pub fn seconds(self, now: Moment) -> f64 {
        match self {
            Self::Running => now.seconds(),
            Self::Pinned { seconds } => seconds,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Sky {
    /// Points at the sun; its length is the sun's brightness.
    pub sun: Vec3,
    /// Not yet multiplied by that brightness.
    pub sun_colour: Vec3,
    /// Not yet multiplied by the level.
    pub ambient_colour: Vec3,
    pub ambient_level: f32,
    /// The colour behind every sky object, whether or not there is fog.
    pub fog_colour: Vec3,
    /// Where fog starts and where it is complete, in metres from the eye.
    pub fog: Option<(f32, f32)>,
    /// From 0 to 1: how far a server's fog override hides the sky objects too.
    pub sky_fog: f32,
    /// In drawing order.
    pub objects: Vec<SkyObject>,
    /// Physics scripts that play round whoever is under this sky.
    pub scripts: Vec<DataId>,
    /// How hard it rains. This and the next three run from 0 to 1.
    pub rain: f32,
    /// The rain that is drawn as drops: none where the sky objects show it.
    pub raindrops: f32,
    /// The snow that is drawn as flakes, likewise.
    pub snow: f32,
    pub flash: f32,
}

#[derive(Clone, Debug)]
pub struct SkyObject {
    pub model: Arc<Model>,
    pub rotation: Quat,
    /// Its texture is offset by the fraction of this times the [`Phase`].
    pub texture_velocity: Vec2,
    pub opacity: f32,
    /// These two take the place of the material's own.
    pub luminosity: Option<f32>,
    pub diffuse: Option<f32>,
    pub after_landscape: bool,
    /// Weather follows the viewer across the land but stays at this height.
    pub fixed_height: Option<f32>,
}
