//! Trees and rocks. No file stores them: client and server derive the same ones from the terrain.

use std::{collections::BTreeMap, num::Wrapping, sync::Arc};

use dat::{Frame, Region, Scene, SceneObject, Sphere};
use glam::{Quat, Vec2, Vec3};
use types::{CELL_SIZE, DataId, EPSILON, Heading, LANDBLOCK_SIZE, LandblockId};

use crate::{
    Building, Model, Prop, Terrain, TerrainWord,
    geometry::{point_sphere, usable_frame},
    model::Models,
    records::Records,
    terrain_word::unit,
};

const PRESENCE_SALT: u32 = 23_399;
const SCALE_SALT: u32 = 32_593;
const EAST_SALT: u32 = 45_773;
const HEADING_SALT: u32 = 63_127;
const NORTH_SALT: u32 = 72_719;

/// A vertex of the whole map, as the source of everything random about its scenery.
#[derive(Clone, Copy)]
pub(crate) struct Seed {
    x: Wrapping<u32>,
    y: Wrapping<u32>,
}

impl Seed {
    pub(crate) fn new(x: u32, y: u32) -> Self {
        Self { x: Wrapping(x), y: Wrapping(y) }
    }

    /// All of retail's hashes are this one, with different terms for `x y` and for neither.
    fn fraction(self, of_xy: Wrapping<u32>, constant: Wrapping<u32>) -> f64 {
        let Self { x, y } = self;
        unit(
            (Wrapping(1_813_693_831) * y - Wrapping(1_109_124_029) * x + of_xy * x * y + constant)
                .0,
        )
    }

    fn scene(self, region: &Region, word: TerrainWord) -> Option<DataId> {
        let terrain_type = region.terrain_info.terrain_types.get(usize::from(word.kind()))?;
        let group = *terrain_type.scene_types.get(usize::from(word.scene()))?;
        let scenes = &region.scene_info.as_ref()?.scene_types.get(group as usize)?.scenes;
        let choice = self.fraction(Wrapping(712_977_289), Wrapping(2_139_937_281));
        scenes.get((choice * scenes.len() as f64) as usize).copied()
    }

    fn roll(self, index: u32, salt: u32) -> f64 {
        let factor = -(Wrapping(index) + Wrapping(salt));
        self.fraction(factor * Wrapping(1_360_117_743), factor * Wrapping(1_888_038_839))
    }

    fn grows(self, index: u32, object: &SceneObject) -> bool {
        object.weenie_obj == 0 && self.roll(index, PRESENCE_SALT) < f64::from(object.frequency)
    }

    pub(crate) fn offset(self, index: u32, object: &SceneObject) -> Vec2 {
        let stray = |salt, most: f32| (self.roll(index, salt) * f64::from(most.max(0.0))) as f32;
        let offset = object.base_loc.origin.truncate()
            + Vec2::new(stray(EAST_SALT, object.displace_x), stray(NORTH_SALT, object.displace_y));
        let turn = self.fraction(-Wrapping(1_870_387_557), -Wrapping(402_451_965));
        (0..(4.0 * turn) as u32).fold(offset, |offset, _| offset.perp())
    }

    pub(crate) fn scale(self, index: u32, object: &SceneObject) -> f32 {
        let (least, most) = (f64::from(object.min_scale), f64::from(object.max_scale));
        (least * (most / least).powf(self.roll(index, SCALE_SALT))) as f32
    }

    pub(crate) fn unaligned_orientation(self, index: u32, object: &SceneObject) -> Quat {
        if object.max_rotation > 0.0 {
            let degrees = self.roll(index, HEADING_SALT) * f64::from(object.max_rotation);
            with_heading(object.base_loc.orientation, Heading::from_degrees(degrees as f32))
        } else {
            object.base_loc.orientation
        }
    }
}

/// Replaces the heading and keeps any tilt.
fn with_heading(base: Quat, heading: Heading) -> Quat {
    heading.rotation() * Heading::of(base).rotation().conjugate() * base
}

struct Planter<'a> {
    models: &'a Models,
    terrain: &'a Terrain,
    buildings: &'a [Building],
    /// Held so that a model which is tried often, and never fits, is read once.
    tried: BTreeMap<DataId, Option<Arc<Model>>>,
}

impl Planter<'_> {
    fn plant(
        &mut self,
        seed: Seed,
        vertex: Vec2,
        index: u32,
        object: &SceneObject,
    ) -> Option<Prop> {
        let spot = vertex + seed.offset(index, object);
        if !is_within_landblock(spot, 0.0) || !self.is_free(spot) {
            return None;
        }
        let normal = self.terrain.ground_at(spot.x, spot.y).normal;
        if !(object.min_slope..=object.max_slope).contains(&normal.z) {
            return None;
        }
        let orientation = if object.align_to_slope == 0 {
            seed.unaligned_orientation(index, object)
        } else {
            let is_level = normal.truncate().length() < EPSILON;
            let uphill = if is_level { Heading::NORTH } else { Heading::towards(-normal) };
            with_heading(object.base_loc.orientation, uphill)
        };
        let origin = spot.extend(self.terrain.height_at(spot.x, spot.y));
        let frame = usable_frame(&Frame { origin, orientation })?;
        let scale = Some(seed.scale(index, object)).filter(|scale| scale.is_normal())?;
        let id = object.object_id;
        let model = self.tried.entry(id).or_insert_with(|| self.models.get(id)).clone()?;
        let fits = |circle: Sphere| {
            is_within_landblock(frame.apply(circle.origin).truncate(), circle.radius)
        };
        footprint(&model).into_iter().all(fits).then(|| Prop::new(model, frame, scale))
    }

    /// Nothing grows on a road, or in a square that holds a building's origin.
    fn is_free(&self, spot: Vec2) -> bool {
        let square = |point: Vec2| (point / CELL_SIZE).floor();
        let mut origins = self.buildings.iter().map(|building| building.shell.frame.origin);
        !self.terrain.is_road_at(spot.x, spot.y)
            && !origins.any(|origin| square(origin.truncate()) == square(spot))
    }
}

fn is_within_landblock(centre: Vec2, radius: f32) -> bool {
    centre.to_array().iter().all(|metres| (radius..LANDBLOCK_SIZE - radius).contains(metres))
}

/// The circles that must lie inside the landblock. Retail does not scale them.
fn footprint(model: &Model) -> Vec<Sphere> {
    let Some(setup) = &model.setup else {
        return model
            .parts
            .iter()
            .filter_map(|part| Some(part.form.hull()?.root_sphere()))
            .collect();
    };
    if !model.has_hull() && !setup.cyl_spheres.is_empty() {
        let cylinders = setup.cyl_spheres.iter();
        cylinders.map(|base| Sphere { origin: base.origin, radius: base.radius }).collect()
    } else if model.has_hull() || !setup.spheres.is_empty() {
        vec![setup.sorting_sphere]
    } else {
        vec![point_sphere(Vec3::ZERO)]
    }
}

pub(crate) fn scenery(
    records: &Records,
    models: &Models,
    id: LandblockId,
    terrain: &Terrain,
    buildings: &[Building],
) -> Vec<Prop> {
    let mut planter = Planter { models, terrain, buildings, tried: BTreeMap::new() };
    let mut scenes = BTreeMap::<DataId, Option<Scene>>::new();
    let mut planted = Vec::new();
    for (vertex, &word) in terrain.words.iter().enumerate() {
        let (column, row) = (vertex as u32 / 9, vertex as u32 % 9);
        let seed = Seed::new(8 * u32::from(id.x) + column, 8 * u32::from(id.y) + row);
        let Some(scene) = seed.scene(&records.region, word) else { continue };
        let Some(scene) = scenes.entry(scene).or_insert_with(|| records.read(scene)) else {
            continue;
        };
        let vertex = terrain.vertex(vertex).truncate();
        let grown = (0..).zip(&scene.objects).filter(|&(index, object)| seed.grows(index, object));
        planted
            .extend(grown.filter_map(|(index, object)| planter.plant(seed, vertex, index, object)));
    }
    planted
}
