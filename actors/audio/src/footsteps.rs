//! Steps that sound like the ground that they fall on.

use client::audio::{Clip, Sound};
use types::Position;
use world::{GroundKind, Resident};

use crate::synthesis::{mono, noise};

/// The protocol's two sound types for a step.
const STEPS: [u32; 2] = [0x37, 0x38];
/// A foot higher than this many metres above the terrain is on something else.
const ALOFT: f32 = 0.2;

/// `None` for any other sound, and for a step on a floor or on bare earth, which the files have.
pub(crate) fn footstep(
    sound: &Sound,
    at: Position,
    resident: &Resident,
    seed: u64,
) -> Option<Clip> {
    matches!(sound, Sound::Table { sound_type, .. } if STEPS.contains(sound_type)).then_some(())?;
    let Position { cell, point, .. } = at.on_land_cell().filter(|_| !at.cell.is_indoors())?;
    let terrain = &resident.get(cell.landblock())?.terrain;
    let is_down = point.z < terrain.height_at(point.x, point.y) + ALOFT;
    is_down.then(|| on(terrain.ground_kind_at(point.x, point.y), seed))?
}

fn on(kind: GroundKind, seed: u64) -> Option<Clip> {
    // Seconds, how bright its noise is, how long that takes to rise, and the pitch of its knock.
    let (seconds, brightness, rise, knock): (f32, f32, f32, f32) = match kind {
        GroundKind::Earth => return None,
        GroundKind::Turf => (0.16, 0.12, 0.02, 0.0),
        GroundKind::Sand => (0.22, 0.3, 0.05, 0.0),
        GroundKind::Snow => (0.24, 0.7, 0.08, 0.0),
        GroundKind::Rock | GroundKind::Paving => (0.08, 0.5, 0.002, 210.0),
        GroundKind::Liquid => (0.4, 0.45, 0.03, 0.0),
    };
    let (mut hiss, mut grain) = (noise(seed, brightness), noise(!seed, 0.01));
    let knock = knock * (1.0 + (seed % 16) as f32 / 80.0);
    Some(mono(seconds, |time| {
        let envelope = (time / rise).min(1.0) * (1.0 - time / seconds).powi(3);
        let scuff = hiss() * (1.0 + 14.0 * grain()) * 0.1 / brightness.sqrt();
        envelope * (scuff + 0.15 * (std::f32::consts::TAU * knock * time).sin())
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stone_clicks_and_water_splashes_on() {
        let [stone, water] = [GroundKind::Paving, GroundKind::Liquid].map(|it| on(it, 1).unwrap());
        assert!(water.duration() > 4 * stone.duration());
        assert!(water.samples.iter().chain(&*stone.samples).all(|it| it.abs() < 1.0));
        assert!(on(GroundKind::Earth, 1).is_none());
    }
}
