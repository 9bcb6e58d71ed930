//! Puts meshes together into a `Setup`, with its collision, lights and effects.

use dat::{CylSphere, Frame, HookAction, Light, Placement, Setup, Sphere};
use glam::Vec3;
use types::DataId;

use super::{
    builder::AssetBuilder,
    effects,
    paint::{argb, rgb},
};
use crate::{
    geometry::sphere_around,
    mesh::{Mesh, Point},
};

/// What a light is like: its colour, its intensity and how many metres it reaches.
pub(super) type Glow = (u32, f32, f32);

#[derive(Clone, Default)]
pub(super) struct Model {
    /// For the fields that have no method here.
    pub setup: Setup,
    frames: Vec<Frame>,
    extremes: Vec<Vec3>,
    hooks: Vec<HookAction>,
}

impl Model {
    /// One mesh, drawn at any distance.
    pub(super) fn of(builder: &mut AssetBuilder<'_>, mesh: &Mesh) -> Self {
        Self::default().part(mesh.store(builder.records), mesh, Frame::IDENTITY)
    }

    /// A mesh that is already stored as `id`.
    pub(super) fn part(mut self, id: DataId, mesh: &Mesh, frame: Frame) -> Self {
        let (min, max) = mesh.bounds();
        self.extremes.extend([frame.apply(min), frame.apply(max)]);
        self.setup.parts.push(id);
        self.frames.push(frame);
        self
    }

    pub(super) fn cylinder(mut self, radius: f32, height: f32) -> Self {
        self.setup.cyl_spheres.push(CylSphere { origin: Vec3::ZERO, radius, height });
        self
    }

    /// The spheres of a body that walks, at these heights.
    pub(super) fn walking(mut self, radius: f32, heights: &[f32]) -> Self {
        self.setup.spheres =
            heights.iter().map(|z| Sphere { origin: Vec3::Z * z, radius }).collect();
        (self.setup.step_up_height, self.setup.step_down_height) = (0.6, 1.5);
        self
    }

    pub(super) fn light(mut self, at: Point, (colour, intensity, falloff): Glow) -> Self {
        let (key, frame) = (self.setup.lights.len() as u32, Frame::at(at.into()));
        let color = argb(rgb(colour));
        self.setup.lights.push(Light { key, frame, color, intensity, falloff, cone_angle: 0.0 });
        self
    }

    /// Particles that start when the object appears.
    pub(super) fn emitting(self, emitter: DataId, at: Point) -> Self {
        self.starting(effects::emit(emitter, at))
    }

    pub(super) fn starting(mut self, action: HookAction) -> Self {
        self.hooks.push(action);
        self
    }

    pub(super) fn store(self, builder: &mut AssetBuilder<'_>) -> DataId {
        let Self { mut setup, frames, extremes, hooks } = self;
        if !hooks.is_empty() {
            setup.default_script = effects::script(builder, &hooks);
        }
        let bounds = sphere_around(extremes.iter().copied());
        let widths = setup.cyl_spheres.iter().map(|cylinder| cylinder.radius);
        let widths = widths.chain(setup.spheres.iter().map(|sphere| sphere.radius));
        let drawn = extremes.iter().map(|corner| corner.truncate().abs().max_element());
        let radius = widths.reduce(f32::max).unwrap_or_else(|| drawn.fold(0.0, f32::max));
        setup
            .placement_frames
            .insert(0, Placement { key: Placement::DEFAULT, frames, hooks: Vec::new() });
        builder.records.add(|id| Setup {
            id,
            num_parts: setup.parts.len() as u32,
            height: extremes.iter().map(|corner| corner.z).fold(setup.height, f32::max),
            radius,
            sorting_sphere: bounds,
            selection_sphere: bounds,
            ..setup
        })
    }
}
