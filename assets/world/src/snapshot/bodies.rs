//! From physics: the camera and everything that moves, posed for one instant.

use std::sync::Arc;

use glam::{Affine3A, Quat, Vec2, Vec3};
use types::{CellId, ObjectId, Position};

use crate::Model;

#[derive(Clone, Debug, Default)]
pub struct RenderSnapshot {
    /// It looks along its own +Y with +Z up. Its cell is only where the renderer's search starts.
    pub eye: Position,
    /// `None` outside the world, when there is nothing to draw.
    pub player: Option<Position>,
    pub figures: Vec<ModelInstance>,
    pub particles: Vec<ParticleCloud>,
    /// From 0 to 1, while the jump key is held.
    pub jump_charge: Option<f32>,
}

#[derive(Clone, Debug)]
pub struct ModelInstance {
    /// `None` for an animated static.
    pub object: Option<ObjectId>,
    pub position: Position,
    /// Every cell that it touches.
    pub cells: Vec<CellId>,
    pub model: Arc<Model>,
    /// One for each of the model's parts.
    pub parts: Vec<PartPose>,
    /// Whether its model's lights shine.
    pub lit: bool,
    pub height: f32,
    pub radius: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PartPose {
    /// From the part's mesh to the object, every scale included.
    pub frame: Affine3A,
    pub opacity: f32,
    /// These two take the place of the material's own.
    pub luminosity: Option<f32>,
    pub diffuse: Option<f32>,
    pub texture_offset: Vec2,
}

#[derive(Clone, Debug)]
pub struct ParticleCloud {
    pub cell: CellId,
    pub model: Arc<Model>,
    pub particles: Vec<Particle>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Particle {
    /// From the corner of the cloud's landblock.
    pub point: Vec3,
    pub rotation: Quat,
    pub scale: f32,
    pub opacity: f32,
}
