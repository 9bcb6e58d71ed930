//! Chooses the point lights that shine on each room and each thing. Outdoors, they are the `lamps`.
//!
//! The choice depends only on where things are, never on the view, so lights do not pop as the
//! camera turns. Walls block nothing.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use types::{LandblockId, Position};
use world::{
    Light, Opening, Resident,
    snapshot::{ModelInstance, RenderSnapshot},
};

use crate::Camera;

/// The most lights in one view. They are numbered by a byte, from one.
pub(crate) const MAX_LIGHTS: usize = 255;
pub(crate) const MAX_AT_ONCE: usize = 8;
/// A light is spent at this many times its falloff.
pub(crate) const REACH: f32 = 1.3;
/// In metres from the eye.
const WINDOWS_WITHIN: f32 = 25.0;
const DOOR_HEIGHT: f32 = 1.9;
/// What the player carries, measured from their feet.
const CARRIED: Light =
    Light { position: Vec3::new(0.0, 0.0, 2.0), color: Vec3::ONE, intensity: 2.25, falloff: 10.0 };

/// The numbers of up to eight lights, strongest first, then zeros.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct LightSet([u8; MAX_AT_ONCE]);

impl LightSet {
    pub(crate) const NONE: Self = Self([0; MAX_AT_ONCE]);
}

struct Candidate {
    /// Measured from the eye.
    light: Light,
    moves: bool,
    number: Option<u8>,
}

pub(crate) struct Lights<'a> {
    resident: &'a Resident,
    camera: Camera,
    landblocks: Vec<LandblockId>,
    candidates: Vec<Candidate>,
    /// The first of these are the outdoor lamps.
    chosen: Vec<Light>,
    lamps: usize,
    /// The colour that windows shine with, if they do.
    daylight: Option<Vec3>,
}

impl<'a> Lights<'a> {
    pub(crate) fn new(
        resident: &'a Resident,
        snapshot: &RenderSnapshot,
        camera: &Camera,
        lamps: Vec<Light>,
        daylight: Option<Vec3>,
    ) -> Self {
        let carried = snapshot.player.iter().map(|player| placed(CARRIED, player, camera));
        let moving = carried.chain(of_figures(snapshot.figures.iter(), camera));
        let candidates =
            moving.map(|light| Candidate { light, moves: true, number: None }).collect();
        Self {
            resident,
            camera: *camera,
            landblocks: Vec::new(),
            candidates,
            lamps: lamps.len(),
            daylight,
            chosen: lamps,
        }
    }

    /// The lamps that reach a sphere in the open air.
    pub(crate) fn outdoors(&self, centre: Vec3, radius: f32) -> LightSet {
        let reaches = |lamp: &Light| lamp.position.distance(centre) - radius < REACH * lamp.falloff;
        let numbers = self.chosen[..self.lamps].iter().zip(1..).filter(|it| reaches(it.0));
        let mut set = LightSet::NONE;
        set.0.iter_mut().zip(numbers).for_each(|(slot, (_, number))| *slot = number);
        set
    }

    /// The strongest lights on a sphere in `landblock`, moving ones first.
    pub(crate) fn on(&mut self, landblock: LandblockId, centre: Vec3, radius: f32) -> LightSet {
        self.consider(landblock);
        let strength = |(index, candidate): (usize, &Candidate)| {
            let Light { position, intensity, falloff, .. } = candidate.light;
            let distance = position.distance(centre);
            let strength = intensity * falloff / (1.0 + distance * distance);
            (distance - radius < REACH * falloff).then_some((candidate.moves, strength, index))
        };
        let mut in_range: Vec<_> =
            self.candidates.iter().enumerate().filter_map(strength).collect();
        in_range.sort_by(|a, b| b.0.cmp(&a.0).then(b.1.total_cmp(&a.1)));
        let numbers = in_range.into_iter().filter_map(|(.., index)| self.number(index));
        let mut set = LightSet::NONE;
        set.0.iter_mut().zip(numbers).for_each(|(slot, number)| *slot = number);
        set
    }

    /// Every light that a set names, in the order of their numbers.
    pub(crate) fn chosen(&self) -> &[Light] {
        &self.chosen
    }

    fn consider(&mut self, id: LandblockId) {
        let Some(landblock) = self.resident.get(id).filter(|_| !self.landblocks.contains(&id))
        else {
            return;
        };
        self.landblocks.push(id);
        let shift = self.camera.shift(id);
        self.candidates.extend(landblock.cells().flat_map(|cell| &cell.lights).map(|&light| {
            let light = Light { position: light.position + shift, ..light };
            Candidate { light, moves: false, number: None }
        }));
        let Some(daylight) = self.daylight else { return };
        let exits = landblock.cells().flat_map(|cell| &cell.portals).filter(|it| it.to.is_none());
        let windows = exits.filter_map(|exit| through_window(&exit.opening, shift, daylight));
        self.candidates.extend(windows.map(|light| Candidate {
            light,
            moves: false,
            number: None,
        }));
    }

    fn number(&mut self, index: usize) -> Option<u8> {
        let candidate = &mut self.candidates[index];
        if candidate.number.is_none() && self.chosen.len() < MAX_LIGHTS {
            self.chosen.push(candidate.light);
            candidate.number = Some(self.chosen.len() as u8);
        }
        candidate.number
    }
}

/// An opening as tall as a door may be shut.
pub(crate) fn is_window(opening: &Opening) -> bool {
    let heights = || opening.corners.iter().map(|it| it.z);
    heights().fold(f32::MIN, f32::max) - heights().fold(f32::MAX, f32::min) < DOOR_HEIGHT
}

fn through_window(opening: &Opening, shift: Vec3, daylight: Vec3) -> Option<Light> {
    let middle = opening.corners.iter().sum::<Vec3>() / opening.corners.len() as f32;
    let position = middle + shift + opening.plane.normal * 0.7;
    let strength = ((WINDOWS_WITHIN - position.length()) / 10.0).min(1.0);
    (strength > 0.0 && is_window(opening)).then(|| Light {
        position,
        color: daylight * strength,
        intensity: 1.6,
        falloff: 2.5,
    })
}

/// An animated static's lights are left out, since they are among its cell's or its landblock's.
pub(crate) fn of_figures<'f>(
    figures: impl Iterator<Item = &'f ModelInstance>,
    camera: &Camera,
) -> impl Iterator<Item = Light> {
    let shining = figures.filter(|it| it.lit && it.object.is_some());
    shining.flat_map(move |it| {
        it.model.lights.iter().map(move |&light| placed(light, &it.position, camera))
    })
}

fn placed(light: Light, owner: &Position, camera: &Camera) -> Light {
    Light { position: camera.eye().offset_to(owner) + owner.rotation * light.position, ..light }
}
