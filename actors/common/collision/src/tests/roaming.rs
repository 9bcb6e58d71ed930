//! Throws a body about a world at random, and checks every step by brute force.
//!
//! The checks use neither the cell list nor the BSP trees, so they share no mistake with the sweep.

use dat::{Frame, Sphere};
use fastrand::Rng;
use glam::Vec3;
use types::{Heading, LANDBLOCK_SIZE, Position};
use world::{Hull, Landblock, Resident, Solid};

use super::collision::{Body, Obstacles, SPEED_LIMIT, Shape, Space};

const STEPS_IN_A_SPREE: usize = 50;
/// How far into something a sphere may be, for rounding's sake.
const SLACK: f32 = 0.002;

/// Evidence that the steps went somewhere interesting.
#[derive(Debug, Default)]
pub(crate) struct Tally {
    pub(crate) hits: usize,
    /// Changes of cell into, out of or between rooms.
    pub(crate) thresholds: usize,
    pub(crate) borders: usize,
}

/// Panics, naming the seed and the step, if a body ever ends anywhere impossible.
pub(crate) fn roam(resident: &Resident, steps: usize, seed: u64) -> Tally {
    let space = Space { resident, obstacles: &Obstacles::default() };
    let (mut rng, mut tally, mut taken) = (Rng::with_seed(seed), Tally::default(), 0);
    let haunts = haunts(resident);
    while taken < steps {
        let kind = &haunts[rng.usize(..haunts.len())];
        let (start, spread) = kind[rng.usize(..kind.len())];
        let start = Position { point: start.point + scatter(&mut rng) * spread, ..start };
        let mut body = Body::new(Shape::HUMAN, start);
        if body.place(space, start).is_err() {
            continue;
        }
        assert_eq!(fault(resident, &body), None, "seed {seed}: placed at {start}, giving {body:?}");
        let mut walk = Vec3::ZERO;
        for _ in 0..STEPS_IN_A_SPREE {
            let speed = SPEED_LIMIT * rng.f32().powi(3);
            match rng.u32(..24) {
                0 => body.launch(scatter(&mut rng).normalize_or_zero() * speed),
                1..5 => {
                    walk = Heading::from_degrees(360.0 * rng.f32()).forward()
                        * (1.0 + speed).min(SPEED_LIMIT)
                }
                _ => {}
            }
            let (before, seconds) = (body.clone(), 0.01 + 0.09 * rng.f32());
            let step = body.step(space, walk * seconds, seconds);
            let fault = fault(resident, &body);
            assert_eq!(
                fault, None,
                "seed {seed}: {walk} for {seconds} s\nfrom {before:?}\nto {body:?}"
            );
            let (from, to) = (before.position.cell, body.position.cell);
            tally.hits += usize::from(step.hit.is_some());
            tally.thresholds += usize::from(from != to && (from.is_indoors() || to.is_indoors()));
            tally.borders += usize::from(from.landblock() != to.landblock());
            taken += 1;
        }
    }
    tally
}

fn scatter(rng: &mut Rng) -> Vec3 {
    Vec3::new(rng.f32(), rng.f32(), rng.f32()) * 2.0 - 1.0
}

/// Places to start from, each with how widely: rooms, buildings, outdoor solids and open land.
fn haunts(resident: &Resident) -> Vec<Vec<(Position, Vec3)>> {
    let mut haunts = vec![Vec::new(); 4];
    for landblock in resident.iter() {
        let mut add = |kind: usize, cell, Sphere { origin, radius }| {
            let spread = Vec3::new(radius, radius, radius.min(2.0));
            haunts[kind].push((Position::new(cell, origin, Heading::NORTH), spread));
        };
        let land = landblock.id.cell(1);
        for cell in landblock.cells() {
            add(
                usize::from(landblock.is_dungeon()),
                cell.id,
                Sphere { radius: cell.bounds.radius / 2.0, ..cell.bounds },
            );
        }
        if !landblock.is_dungeon() {
            landblock.buildings.iter().for_each(|building| add(2, land, building.shell.bounds));
            landblock.outdoor.iter().for_each(|prop| add(3, land, prop.bounds));
            let middle = landblock.terrain.vertex(40);
            (0..10).for_each(|_| {
                add(3, land, Sphere { origin: middle, radius: LANDBLOCK_SIZE / 2.0 })
            });
        }
    }
    haunts.retain(|kind| !kind.is_empty());
    haunts
}

pub(super) fn fault(resident: &Resident, body: &Body) -> Option<String> {
    let (position, spheres) = (body.position, body.spheres());
    let foot = Position { point: spheres[0].origin, ..position };
    if let Some(cell) = resident.cell(position.cell) {
        if !cell.contains(foot.point) {
            return Some("its room does not hold it".into());
        }
    } else {
        let terrain = &resident.get(position.landblock()).unwrap().terrain;
        let Vec3 { x, y, z } = foot.point - Vec3::Z * spheres[0].radius;
        if foot.on_land_cell().map(|it| it.cell) != Some(position.cell) {
            return Some("its land cell does not hold it".into());
        }
        if terrain.ground_at(x, y).distance(Vec3::new(x, y, z)) + terrain.water_depth_at(x, y)
            < -SLACK
        {
            return Some("it is under the ground".into());
        }
    }
    let mut near = resident.iter().filter(|it| it.id.distance(position.landblock()) <= 1);
    near.find_map(|landblock| {
        let offset = landblock.id.offset_to(position.landblock());
        let room = landblock.cells().find(|cell| {
            is_near(&cell.bounds, foot.point + offset) && cell.contains(foot.point + offset)
        });
        if let Some(room) = room.filter(|_| !position.cell.is_indoors()) {
            return Some(format!("it is outdoors, yet {} holds it", room.id));
        }
        let shrunk = |sphere: &Sphere| Sphere {
            origin: sphere.origin + offset,
            radius: sphere.radius - SLACK,
        };
        spheres.iter().find_map(|sphere| thing_cut_by(landblock, &shrunk(sphere)))
    })
}

fn is_near(bounds: &Sphere, point: Vec3) -> bool {
    bounds.origin.distance_squared(point) < (bounds.radius + 1.0).powi(2)
}

fn thing_cut_by(landblock: &Landblock, sphere: &Sphere) -> Option<String> {
    let mut rooms = landblock.cells().filter(|cell| is_near(&cell.bounds, sphere.origin));
    if let Some(room) = rooms.find(|cell| cuts_hull(cell.hull(), &cell.frame, 1.0, sphere)) {
        return Some(format!("it is in a wall of {}", room.id));
    }
    let shells = landblock.buildings.iter().filter_map(|building| building.solid.as_ref());
    let cut = shells.chain(&landblock.solids).find(|solid| match solid {
        Solid::Hull { hull, frame, scale } => {
            is_near(&solid.bounds(), sphere.origin) && cuts_hull(hull, frame, *scale, sphere)
        }
        Solid::Cylinder { base, radius, height } => {
            let from_base = sphere.origin - *base;
            from_base.truncate().length_squared() < (radius + sphere.radius).powi(2)
                && (-sphere.radius..height + sphere.radius).contains(&from_base.z)
        }
        Solid::Ball(ball) => ball.origin.distance(sphere.origin) < ball.radius + sphere.radius,
    });
    cut.map(|solid| format!("it is in {solid:?}"))
}

fn cuts_hull(hull: &Hull, frame: &Frame, scale: f32, sphere: &Sphere) -> bool {
    let (centre, radius) = (frame.to_local(sphere.origin) / scale, sphere.radius / scale);
    hull.faces().iter().filter(|face| face.plane.distance(centre).abs() < radius).any(|face| {
        let corners: Vec<_> = face.corners().collect();
        let edges = || {
            corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&a, &b)| (centre - a, b - a))
        };
        edges().all(|(to_centre, edge)| edge.cross(to_centre).dot(face.plane.normal) >= 0.0)
            || edges().any(|(to_centre, edge)| {
                let along = (to_centre.dot(edge) / edge.length_squared()).clamp(0.0, 1.0);
                to_centre.distance(edge * along) < radius
            })
    })
}
