//! How loud a sound is in each ear: retail's falloff and pan, shelter, and the volume settings.

use glam::Vec3;
use types::Position;
use world::Resident;

/// Within this many metres a sound is at full volume, and comes from no side.
const NEAR: f32 = 5.0;
/// The far ear's loss for a sound straight to one side.
const PAN_DECIBELS: f32 = 15.0;
/// About -50 dB: full volume at 94 m.
const FAINTEST: f32 = 0.002_83;
const WEATHER_THROUGH_WALLS: f32 = 0.35;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bus {
    Effects,
    Ambient,
    /// Ambient too, but muffled under a roof.
    Weather,
    Interface,
    Music,
}

/// Where and how loudly a sound is to play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Cue {
    /// `None` is centred.
    pub(crate) at: Option<Position>,
    pub(crate) bus: Bus,
    pub(crate) volume: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Shelter {
    Outdoors,
    /// In a room from which the outdoors can be seen.
    Roofed,
    #[default]
    Sealed,
}

impl Shelter {
    pub(crate) fn of(listener: Option<Position>, resident: &Resident) -> Self {
        match listener.map(|listener| listener.cell) {
            Some(cell) if !cell.is_indoors() => Self::Outdoors,
            Some(cell) if resident.cell(cell).is_some_and(|room| room.sees_outside) => Self::Roofed,
            _ => Self::Sealed,
        }
    }
}

pub(crate) struct Hearing {
    pub(crate) listener: Option<Position>,
    pub(crate) shelter: Shelter,
    pub(crate) settings: config::Audio,
}

impl Hearing {
    /// Left and right.
    pub(crate) fn gains(&self, cue: &Cue) -> [f32; 2] {
        let volume = if cue.volume.is_finite() { cue.volume.max(0.0) } else { 0.0 };
        let ears = match (cue.at, self.listener) {
            (None, _) => [volume.min(1.0); 2],
            (Some(source), Some(listener)) => from_a_distance(&listener, &source, volume),
            (Some(_), None) => [0.0; 2],
        };
        ears.map(|gain| gain * self.volume_of(cue.bus))
    }

    fn volume_of(&self, bus: Bus) -> f32 {
        let settings = &self.settings;
        let own = match (bus, self.shelter) {
            _ if settings.muted => 0.0,
            (Bus::Effects, _) => settings.effects,
            (Bus::Interface, _) => settings.interface,
            (Bus::Music, _) => settings.music,
            (_, Shelter::Sealed) => 0.0,
            (Bus::Weather, Shelter::Roofed) => settings.ambient * WEATHER_THROUGH_WALLS,
            (Bus::Ambient | Bus::Weather, _) => settings.ambient,
        };
        own * settings.master
    }
}

fn from_a_distance(listener: &Position, source: &Position, volume: f32) -> [f32; 2] {
    let offset = listener.offset_to(source);
    let gain = (volume * NEAR * NEAR / offset.length_squared().max(NEAR * NEAR)).min(1.0);
    if gain < FAINTEST || !(offset.is_finite() && listener.is_finite()) {
        return [0.0; 2];
    }
    let rightwards = offset.with_z(0.0).normalize_or_zero().dot(listener.rotation * Vec3::X);
    let rightwards = if offset.length() < NEAR { 0.0 } else { rightwards };
    [rightwards, -rightwards].map(|away| gain * 10f32.powf(-PAN_DECIBELS * away.max(0.0) / 20.0))
}
