//! A soft dark spot under each creature, so that it does not seem to float.

use glam::{Vec3, Vec4};
use types::{DataId, Position};
use world::{Cell, Face, Resident, WALKABLE_NORMAL_Z, snapshot::ModelInstance};

use crate::{
    Camera,
    frame::FrameContext,
    sketch::{self, Corner},
    walk::Sight,
};

const SIDES: usize = 10;
const DARKNESS: f32 = 0.45;
/// A spot's radius, over its creature's.
const SPREAD: f32 = 1.35;
/// A spot fades away as its creature rises this high, or goes this far off.
const HIGHEST: f32 = 3.0;
const FARTHEST: f32 = 50.0;
/// Clears a rug, and the bend where two triangles of terrain meet.
const LIFT: f32 = 0.03;

pub(crate) fn spots(context: FrameContext, sight: &Sight, camera: &Camera) -> Vec<Corner> {
    let wants_one =
        |figure: &&ModelInstance| is_creature(figure) && sight.sees(figure.position.cell);
    let mut corners = Vec::new();
    for figure in context.snapshot.figures.iter().filter(wants_one) {
        let feet = camera.eye().offset_to(&figure.position);
        let Some((drop, normal)) = floor(context.frame.resident, &figure.position) else {
            continue;
        };
        let strength = (1.0 - drop / HIGHEST).min(2.0 - 2.0 * feet.length() / FARTHEST).min(1.0);
        let opacity = figure.parts.first().map_or(0.0, |pose| pose.opacity);
        if strength > 0.0 {
            let centre = feet + Vec3::Z * (LIFT - drop);
            corners.extend(spot(centre, normal, figure.radius * SPREAD, strength * opacity));
        }
    }
    corners
}

/// It can move by itself, and is not a door or a gate.
pub(crate) fn is_creature(figure: &ModelInstance) -> bool {
    let is_animated = |setup: &dat::Setup| setup.default_motion_table != DataId::NONE;
    figure.model.setup.as_deref().is_some_and(is_animated)
        && figure.model.parts.iter().all(|part| part.form.hull().is_none())
        && figure.radius < 1.0
}

fn spot(centre: Vec3, normal: Vec3, radius: f32, strength: f32) -> impl Iterator<Item = Corner> {
    let (u, v) = normal.any_orthonormal_pair();
    let rim = sketch::circle::<SIDES>(centre, u * radius, v * radius);
    let middle = Corner::new(centre, Vec4::W * DARKNESS * strength);
    let edge = move |side: usize| Corner::new(rim[side % SIDES], Vec4::ZERO);
    (0..SIDES).flat_map(move |side| [middle, edge(side), edge(side + 1)])
}

/// How far below a position the floor is, and which way it faces.
fn floor(resident: &Resident, position: &Position) -> Option<(f32, Vec3)> {
    if let Some(cell) = resident.cell(position.cell) {
        return floor_of(cell, position.point);
    }
    let Position { cell, point, .. } = position.on_land_cell()?;
    let ground = resident.get(cell.landblock())?.terrain.ground_at(point.x, point.y);
    Some((ground.distance(point) / ground.normal.z, ground.normal))
}

fn floor_of(cell: &Cell, point: Vec3) -> Option<(f32, Vec3)> {
    let (point, up) = (cell.frame.to_local(point), cell.frame.orientation.conjugate() * Vec3::Z);
    let below = |face: &Face| {
        let (normal, rise) = (face.plane.normal, face.plane.normal.dot(up));
        let drop = face.plane.distance(point) / rise;
        let foot = point - up * drop;
        let next = face.corners().skip(1).chain(face.corners().take(1));
        let mut sides = face.corners().zip(next);
        (rise > WALKABLE_NORMAL_Z
            && drop > -LIFT
            && sides.all(|(from, to)| (to - from).cross(foot - from).dot(normal) >= 0.0))
        .then_some((drop, cell.frame.orientation * normal))
    };
    cell.hull().faces().iter().filter_map(below).min_by(|a, b| a.0.total_cmp(&b.0))
}
