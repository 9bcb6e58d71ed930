//! Says what a pixel should show by tracing a ray from cell to cell, with no stencil or depth.

use std::collections::BTreeMap;

use glam::{Affine3A, Vec2, Vec3};
use image::RgbaImage;
use types::{CellId, Heading, Position};
use world::{Opening, Resident, Visual};

use super::{
    markers::Marker,
    test_scene::{TestScene, difference},
};
use crate::{
    Camera,
    gather::{placement, posed},
    outline::Outline,
};

/// Ground farther off than this is not traced, so there the oracle cannot tell it from sky.
const GROUND_REACH: f32 = 60.0;
/// Every so many pixels, both ways, are traced.
const SPACING: usize = 8;

#[derive(Clone, Copy)]
enum Hit {
    Surface(Marker),
    Portal(Option<CellId>),
}

type Triangles = Vec<([Vec3; 3], Hit)>;

struct Oracle<'a> {
    resident: &'a Resident,
    camera: Camera,
    /// By cell; the outdoors is `None`. Measured from the eye.
    spaces: BTreeMap<Option<CellId>, Triangles>,
}

impl TestScene {
    /// Draws a picture of a marked world, and fails if it is not what rays from the eye find.
    pub(super) fn shoot_and_check(&mut self) -> RgbaImage {
        let (picture, camera) = (self.shoot(), self.camera());
        let mut oracle = Oracle { resident: &self.resident, camera, spaces: Default::default() };
        let along = |side: u32| (1..side - 1).step_by(SPACING);
        for (x, y) in
            along(picture.width()).flat_map(|x| along(picture.height()).map(move |y| (x, y)))
        {
            let drawn = Marker::of(picture.get_pixel(x, y).0);
            // On an edge, either side will do.
            let nudges = [Vec2::ZERO, Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y];
            let pixel = Vec2::new(x as f32, y as f32) + 0.5;
            let is_right = nudges.iter().any(|&nudge| match oracle.trace(pixel + nudge) {
                Marker::Sky => matches!(drawn, Marker::Sky | Marker::Ground),
                traced => traced == drawn,
            });
            let eye = camera.eye();
            assert!(is_right, "{pixel} is {drawn:?}, not {:?}, from {eye}", oracle.trace(pixel));
        }
        picture
    }

    /// Steps the eye from one point to another a centimetre at a time, facing `heading`.
    ///
    /// The snapshot keeps naming the first cell, so the renderer has to find the right one itself.
    pub(super) fn inch(&mut self, from: Position, to: Position, heading: Heading) -> Vec<CellId> {
        let from = self.resident.locate(&from).unwrap();
        let path = from.offset_to(&to);
        let (mut cells, mut last) = (Vec::new(), None);
        for centimetres in 0..=(path.length() * 100.0).round() as u16 {
            let point = from.point + path.normalize() * f32::from(centimetres) / 100.0;
            let eye = Position { point, ..from };
            self.aim(eye, Position { point: point + heading.forward() - Vec3::Z * 0.3, ..from });
            let picture = self.shoot_and_check();
            let change = last.as_ref().map_or(0.0, |last| difference(last, &picture, 64));
            assert!(change < 0.03, "{change} of the picture jumped at {eye}");
            last = Some(picture);
            cells.push(self.camera().eye().cell);
        }
        cells.dedup();
        cells
    }
}

impl Oracle<'_> {
    fn trace(&mut self, pixel: Vec2) -> Marker {
        let ray = self.camera.viewpoint().ray(pixel);
        let mut space = Some(self.camera.eye().cell).filter(|cell| cell.is_indoors());
        let mut travelled = -0.01;
        loop {
            let hits = (self.space(space).iter())
                .filter_map(|&(triangle, hit)| Some((distance_to(triangle, ray)?, hit)));
            let ahead = hits.filter(|(distance, _)| *distance > travelled);
            match ahead.min_by(|a, b| a.0.total_cmp(&b.0)) {
                Some((distance, Hit::Portal(next))) => (space, travelled) = (next, distance),
                Some((_, Hit::Surface(marker))) => return marker,
                None if space.is_some() => return Marker::Nothing,
                None => return Marker::Sky,
            }
        }
    }

    fn space(&mut self, cell: Option<CellId>) -> &Triangles {
        let Self { resident, camera, spaces } = self;
        spaces.entry(cell).or_insert_with(|| {
            let mut triangles = match cell {
                Some(cell) => room(resident, camera, cell),
                None => outdoors(resident, camera),
            };
            // Only to save time: what faces away, or is well off the screen, is never hit.
            let frustum = camera.frustum(Outline::SCREEN.map(|corner| corner * 1.1));
            triangles.retain(|&([a, b, c], _)| {
                (b - a).cross(c - a).normalize().dot(a) < 0.01
                    && frustum.touches_box(a.min(b).min(c) - 0.01, a.max(b).max(c) + 0.01)
            });
            triangles
        })
    }
}

fn room(resident: &Resident, camera: &Camera, id: CellId) -> Triangles {
    let (cell, shift) = (resident.cell(id).unwrap(), camera.shift(id.landblock()));
    let portals = cell.portals.iter().flat_map(|portal| opening(&portal.opening, shift, portal.to));
    surfaces(&cell.visual, placement(&cell.frame, 1.0, shift)).chain(portals).collect()
}

fn outdoors(resident: &Resident, camera: &Camera) -> Triangles {
    let mut triangles = Triangles::new();
    for landblock in resident.iter() {
        let (terrain, shift) = (&landblock.terrain, camera.shift(landblock.id));
        let ground = (0..64).flat_map(|square| terrain.triangles(square / 8, square % 8));
        let ground = ground.map(|corners| corners.map(|corner| terrain.vertex(corner) + shift));
        let near = ground.filter(|corners| corners[0].truncate().length() < GROUND_REACH);
        triangles.extend(near.map(|corners| (corners, Hit::Surface(Marker::Ground))));
        for building in &landblock.buildings {
            let whole = placement(&building.shell.frame, 1.0, shift);
            for part in &building.shell.model.parts {
                let visual = &part.form.level_at(0.0).unwrap().visual;
                triangles.extend(surfaces(visual, whole * posed(part, &part.rest)));
            }
            for doorway in &building.doorways {
                triangles.extend(opening(&doorway.opening, shift, Some(doorway.cell)));
            }
        }
    }
    triangles
}

fn surfaces(visual: &Visual, transform: Affine3A) -> impl Iterator<Item = ([Vec3; 3], Hit)> {
    let mesh = &visual.mesh;
    visual.textured_batches().flat_map(move |(batch, material)| {
        let marker =
            Marker::of(material.image.as_ref().unwrap().levels()[0].rgba[..4].try_into().unwrap());
        let indices = &mesh.indices[batch.indices.start as usize..batch.indices.end as usize];
        let corner =
            move |index: u32| transform.transform_point3(mesh.vertices[index as usize].position);
        indices
            .as_chunks()
            .0
            .iter()
            .map(move |triangle| (triangle.map(corner), Hit::Surface(marker)))
    })
}

/// Wound to face the opening's owner.
fn opening(
    opening: &Opening,
    shift: Vec3,
    to: Option<CellId>,
) -> impl Iterator<Item = ([Vec3; 3], Hit)> {
    opening.corners.windows(2).skip(1).map(move |side| {
        let [a, b, c] = [opening.corners[0], side[0], side[1]].map(|corner| corner + shift);
        let faces_owner = (b - a).cross(c - a).dot(opening.plane.normal) > 0.0;
        (if faces_owner { [a, b, c] } else { [a, c, b] }, Hit::Portal(to))
    })
}

/// How far along `ray` the front of a triangle is.
fn distance_to([a, b, c]: [Vec3; 3], ray: Vec3) -> Option<f32> {
    let normal = (b - a).cross(c - a);
    let approach = normal.dot(ray);
    let distance = normal.dot(a) / approach;
    let point = ray * distance;
    let is_inside = |from: Vec3, to: Vec3| (to - from).cross(point - from).dot(normal) >= 0.0;
    (approach < 0.0 && is_inside(a, b) && is_inside(b, c) && is_inside(c, a)).then_some(distance)
}
