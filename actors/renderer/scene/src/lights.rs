//! Chooses the point lights that shine on each room and on each thing indoors.
//!
//! The choice depends only on where things are, never on the view, so lights do not pop as the
//! camera turns. Walls block nothing.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use types::LandblockId;
use world::{Light, Resident, snapshot::RenderSnapshot};

use crate::Camera;

/// The most lights in one view. They are numbered by a byte, from one.
pub(crate) const MAX_LIGHTS: usize = 255;
const MAX_AT_ONCE: usize = 8;
/// A light is spent at this many times its falloff.
const REACH: f32 = 1.3;
/// What the player carries, measured from their feet.
const CARRIED: Light =
    Light { position: Vec3::new(0.0, 0.0, 2.0), color: Vec3::ONE, intensity: 2.25, falloff: 10.0 };

/// The numbers of up to eight lights, strongest first, then zeros.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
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
    chosen: Vec<Light>,
}

impl<'a> Lights<'a> {
    pub(crate) fn new(resident: &'a Resident, snapshot: &RenderSnapshot, camera: &Camera) -> Self {
        let carried = snapshot.player.iter().map(|player| (*player, CARRIED));
        // An animated static's lights are among its cell's already.
        let shining = (snapshot.figures.iter())
            .filter(|figure| figure.lit && figure.object.is_some())
            .flat_map(|figure| figure.model.lights.iter().map(|&light| (figure.position, light)));
        let candidates = carried.chain(shining).map(|(owner, light)| {
            let position = camera.eye().offset_to(&owner) + owner.rotation * light.position;
            Candidate { light: Light { position, ..light }, moves: true, number: None }
        });
        let candidates = candidates.collect();
        Self { resident, camera: *camera, landblocks: Vec::new(), candidates, chosen: Vec::new() }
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
