//! A body that walks everywhere it can get to.

use std::collections::{BTreeSet, HashSet, VecDeque};

use collision::{Body, Obstacles, Shape, Space};
use glam::{Quat, Vec3};
use types::{CellId, Position};
use world::Resident;

/// Shorter than a doorway is deep, so that no cell is skipped.
const PACE: f32 = 0.25;

pub(super) fn stand(resident: &Resident, at: Position) -> Body {
    let mut body = Body::new(Shape::HUMAN, at);
    let placed = body.place(Space { resident, obstacles: &Obstacles::default() }, at);
    placed.unwrap_or_else(|cause| panic!("nobody can stand at {at}: {cause:?}"));
    body
}

/// Walks a grid, turned by `axes`, as far as `stays_near` allows. Returns the indoor cells entered.
///
/// Panics if the body ever falls, leaves its cell, or changes cell except through a portal.
pub(super) fn explore(
    resident: &Resident,
    start: Position,
    axes: Quat,
    paces_in_a_stride: u32,
    stays_near: impl Fn(&Position) -> bool,
) -> BTreeSet<CellId> {
    let space = Space { resident, obstacles: &Obstacles::default() };
    let square = |body: &Body| {
        let offset = axes.inverse() * start.offset_to(&body.position);
        // A stride up the stairs covers less ground, so heights are told apart more finely.
        let paces = offset * Vec3::new(1.0, 1.0, 4.0) / PACE;
        ((paces + 0.5) / paces_in_a_stride as f32).floor().to_array().map(|it| it as i32)
    };
    let (mut entered, mut seen) = (BTreeSet::new(), HashSet::new());
    let mut frontier = VecDeque::from([stand(resident, start)]);
    while let Some(from) = frontier.pop_front() {
        for direction in [Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y] {
            let (mut body, mut is_blocked) = (from.clone(), false);
            for _ in 0..paces_in_a_stride {
                let before = body.position;
                is_blocked |= body.step(space, axes * direction * PACE, 0.05).hit.is_some();
                check_step(resident, &before, &body);
                entered.extend(Some(body.position.cell).filter(|cell| cell.is_indoors()));
            }
            if !is_blocked && stays_near(&body.position) && seen.insert(square(&body)) {
                frontier.push_back(body);
            }
        }
    }
    entered
}

fn check_step(resident: &Resident, before: &Position, body: &Body) {
    let after = body.position;
    assert!(before.offset_to(&after).z > -1.6, "fell from {before} to {after}");
    let indoors = |cell: CellId| Some(cell).filter(|cell| cell.is_indoors());
    for (here, there) in [(before.cell, after.cell), (after.cell, before.cell)] {
        if let Some(cell) = resident.cell(here).filter(|_| here != there) {
            let beyond =
                |cell: &world::Cell| cell.portals.iter().map(|it| it.to).collect::<Vec<_>>();
            // A pace across a corner passes through a third cell.
            let near = beyond(cell).into_iter().flatten().filter(|_| there.is_indoors());
            let far = near.flat_map(|near| beyond(resident.cell(near).unwrap()));
            let is_linked = beyond(cell).into_iter().chain(far).any(|to| to == indoors(there));
            assert!(is_linked, "passed through a wall from {before} to {after}");
        }
    }
    if let Some(cell) = resident.cell(after.cell) {
        assert!(cell.contains(body.spheres()[0].origin), "{after} is outside its cell");
    }
}
