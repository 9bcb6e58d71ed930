//! Decides what is in view, and at which level of detail.

use dat::Sphere;
use glam::{Affine3A, Vec2, Vec3};
use types::{CellId, DataId, LANDBLOCK_SIZE};
use world::{
    Cell, Landblock, Part, Prop, Resident,
    snapshot::{ModelInstance, ParticleCloud},
};

use crate::{
    Camera,
    camera::Frustum,
    instance::{Exposure, Look},
    lights::Lights,
    quality::Quality,
    queue::{Layer, Queue, Role},
};

/// How far scenery may stand above a landblock's highest ground, and lean over its border.
const HEADROOM: f32 = 200.0;
const OVERHANG: f32 = 48.0;
/// However small it is, a prop is drawn from this near.
const ALWAYS_WITHIN: f32 = 25.0;

pub(crate) struct Gatherer<'a> {
    pub(crate) queue: Queue<'a>,
    pub(crate) lights: Lights<'a>,
    frustum: Frustum,
    resident: &'a Resident,
    camera: Camera,
    quality: Quality,
    /// Beyond this the fog hides everything.
    reach: f32,
}

impl<'a> Gatherer<'a> {
    pub(crate) fn new(
        resident: &'a Resident,
        lights: Lights<'a>,
        camera: &Camera,
        quality: Quality,
        frustum: Frustum,
        reach: f32,
    ) -> Self {
        Self { queue: Queue::default(), lights, frustum, resident, camera: *camera, quality, reach }
    }

    /// Queues buildings and scenery, and returns the landblocks whose ground shows, nearest first.
    pub(crate) fn outdoors(&mut self) -> Vec<(&'a Landblock, Look)> {
        let middle = Vec3::new(LANDBLOCK_SIZE, LANDBLOCK_SIZE, 0.0) / 2.0;
        let distance = |id| (self.camera.shift(id) + middle).truncate().length();
        let in_view = |(id, block)| {
            let is_near = distance(id) < self.reach + LANDBLOCK_SIZE;
            (is_near && self.frustum.may_touch_landblock(self.camera.shift(id)))
                .then(|| (distance(id), block))
        };
        let mut near: Vec<(f32, &'a std::sync::Arc<Landblock>)> =
            self.resident.ids().zip(self.resident.iter()).filter_map(in_view).collect();
        near.sort_by(|a, b| a.0.total_cmp(&b.0));
        near.retain(|(_, block)| self.landblock(block));
        // Its lamps are chosen as if it were as high as the eye, since hills are no part of its sphere.
        let look =
            |id| self.look_outdoors((self.camera.shift(id) + middle).with_z(0.0), middle.length());
        near.into_iter().map(|(_, block)| (&**block, look(block.id))).collect()
    }

    /// Returns whether its ground is in view.
    fn landblock(&mut self, landblock: &'a Landblock) -> bool {
        let shift = self.camera.shift(landblock.id);
        for building in &landblock.buildings {
            self.prop(Layer::Outdoors, Role::Shell, &building.shell, shift, None);
        }
        let [lowest, highest] = landblock.terrain.extremes;
        let low = shift + Vec3::Z * (lowest - 1.0);
        let high = shift + Vec3::new(LANDBLOCK_SIZE, LANDBLOCK_SIZE, highest);
        if self.frustum.touches_box(low - OVERHANG, high + Vec3::new(OVERHANG, OVERHANG, HEADROOM))
        {
            for prop in &landblock.outdoor {
                self.prop(Layer::Outdoors, Role::Object, prop, shift, None);
            }
        }
        self.frustum.touches_box(low, high) && Vec3::ZERO.clamp(low, high).length() < self.reach
    }

    pub(crate) fn cell(&mut self, layer: Layer, cell: &'a Cell) {
        let shift = self.camera.shift(cell.id.landblock());
        let look = self.look_in(cell.id, cell.bounds.origin + shift, cell.bounds.radius);
        let transform = placement(&cell.frame, 1.0, shift);
        self.queue.add(layer, Role::Room, &cell.visual, transform, &look);
    }

    pub(crate) fn furniture(&mut self, cell: CellId, prop: &'a Prop) {
        let shift = self.camera.shift(cell.landblock());
        self.prop(Layer::Furniture, Role::Object, prop, shift, Some(cell));
    }

    /// From now on, keeps only what shows through this rectangle of the screen.
    pub(crate) fn look_through(&mut self, window: [Vec2; 2]) {
        self.frustum = self.camera.frustum(window);
    }

    /// As [`Self::look_through`], unless the rectangle is too small to be worth it.
    pub(crate) fn looks_into(&mut self, window @ [low, high]: [Vec2; 2]) -> bool {
        let is_worth_it = (high - low).element_product() / 4.0 >= self.quality.smallest_window;
        is_worth_it.then(|| self.look_through(window)).is_some()
    }

    fn prop(
        &mut self,
        layer: Layer,
        role: Role,
        prop: &'a Prop,
        shift: Vec3,
        room: Option<CellId>,
    ) {
        let centre = prop.bounds.origin + shift;
        if !self.is_worth_drawing(centre, prop.bounds.radius) || role == Role::Object && moves(prop)
        {
            return;
        }
        let look = match room {
            Some(room) => self.look_in(room, centre, prop.bounds.radius),
            None => self.look_outdoors(centre, prop.bounds.radius),
        };
        let distance = centre.length() * self.quality.coarseness;
        let whole = placement(&prop.frame, prop.scale, shift);
        for part in &prop.model.parts {
            let transform = whole * posed(part, &part.rest);
            self.queue.add_form(layer, role, &part.form, distance, transform, &look);
        }
    }

    pub(crate) fn figure(&mut self, figure: &'a ModelInstance) {
        let origin = self.camera.eye().offset_to(&figure.position);
        let whole = Affine3A::from_rotation_translation(figure.position.rotation, origin);
        let poses = || figure.model.parts.iter().zip(&figure.parts);
        let radius = poses().fold(0.0, |radius: f32, (part, pose)| {
            let bounds = transformed(&part.form.bounds, &pose.frame);
            radius.max(bounds.origin.length() + bounds.radius)
        });
        if !self.is_worth_drawing(origin, radius) {
            return;
        }
        let lit = self.look_in(figure.position.cell, origin, radius);
        let distance = origin.length() * self.quality.coarseness;
        for (part, pose) in poses().filter(|(_, pose)| pose.opacity > 0.0) {
            let look = Look {
                opacity: pose.opacity,
                luminosity: pose.luminosity,
                diffuse: pose.diffuse,
                scroll: pose.texture_offset,
                ..lit
            };
            let transform = whole * pose.frame;
            self.queue.add_form(Layer::Live, Role::Object, &part.form, distance, transform, &look);
        }
    }

    pub(crate) fn particles(&mut self, cloud: &'a ParticleCloud) {
        let shift = self.camera.shift(cloud.cell.landblock());
        let (Some(part), Some(first)) = (cloud.model.parts.first(), cloud.particles.first()) else {
            return;
        };
        let lit = self.look_in(cloud.cell, first.point + shift, 1.0);
        let radius = part.form.bounds.origin.length() + part.form.bounds.radius;
        for particle in cloud.particles.iter().filter(|particle| particle.opacity > 0.0) {
            let (point, scale) = (particle.point + shift, Vec3::splat(particle.scale));
            let distance = point.length();
            if distance < self.reach && self.frustum.touches(point, radius * particle.scale) {
                let at = Affine3A::from_scale_rotation_translation(scale, particle.rotation, point);
                let look = Look { opacity: particle.opacity, ..lit };
                self.queue.add_form(Layer::Live, Role::Object, &part.form, distance, at, &look);
            }
        }
    }

    fn is_worth_drawing(&self, centre: Vec3, radius: f32) -> bool {
        let noticed_within = (radius * self.quality.radii_in_view).max(ALWAYS_WITHIN);
        let limit = noticed_within.min(self.reach + radius);
        centre.length_squared() < limit * limit && self.frustum.touches(centre, radius)
    }

    pub(crate) fn look_outdoors(&self, centre: Vec3, radius: f32) -> Look {
        Look { lights: self.lights.outdoors(centre, radius), ..Look::OUTDOORS }
    }

    /// The light in a cell. It is the cell's own and not the camera's, so no step changes it.
    fn look_in(&mut self, cell: CellId, centre: Vec3, radius: f32) -> Look {
        let Some(room) = self.resident.cell(cell) else {
            return self.look_outdoors(centre, radius);
        };
        Look {
            exposure: if room.sees_outside { Exposure::Sheltered } else { Exposure::Sealed },
            lights: self.lights.on(cell.landblock(), centre, radius),
            ..Look::OUTDOORS
        }
    }
}

/// Such a static comes posed, as a model instance in the snapshot.
fn moves(prop: &Prop) -> bool {
    prop.model.setup.as_ref().is_some_and(|setup| setup.default_animation != DataId::NONE)
}

pub(crate) fn placement(frame: &dat::Frame, scale: f32, shift: Vec3) -> Affine3A {
    let origin = frame.origin + shift;
    Affine3A::from_scale_rotation_translation(Vec3::splat(scale), frame.orientation, origin)
}

/// From a part's mesh to its model.
pub(crate) fn posed(part: &Part, frame: &dat::Frame) -> Affine3A {
    Affine3A::from_scale_rotation_translation(part.scale, frame.orientation, frame.origin)
}

fn transformed(sphere: &Sphere, by: &Affine3A) -> Sphere {
    let axes = [by.x_axis, by.y_axis, by.z_axis];
    let stretch = axes.iter().map(|axis| axis.length_squared()).fold(0.0, f32::max).sqrt();
    Sphere { origin: by.transform_point3(sphere.origin), radius: sphere.radius * stretch }
}
