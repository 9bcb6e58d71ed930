//! Every building and dungeon of the sample world is sound.

use std::collections::BTreeSet;

use dat::LandBlockInfo;
use glam::{Quat, Vec3};
use types::{CellId, Heading, LandblockId, Position};
use world::{Building, Cell, Resident};

use super::{SAMPLE, explorer::explore};

/// The landblocks that hold cells.
fn built_up() -> impl Iterator<Item = LandblockId> {
    let files = SAMPLE.assets.files();
    let ids = files.cell().entries().map(|entry| CellId(entry.unwrap().id.0));
    let with_info = ids.filter(|id| id.index() == 0xFFFE).map(CellId::landblock);
    with_info.filter(|id| files.get::<LandBlockInfo>(id.info_record()).unwrap().num_cells > 0)
}

fn is_doorway(corners: &[Vec3]) -> bool {
    corners.iter().any(|a| corners.iter().any(|b| a.z - b.z > 2.0))
}

/// The cells joined to a building's doorways, less the window recesses.
fn rooms_of(building: &Building, resident: &Resident) -> BTreeSet<CellId> {
    let mut found = BTreeSet::new();
    let mut frontier: Vec<_> = building.doorways.iter().map(|doorway| doorway.cell).collect();
    while let Some(id) = frontier.pop() {
        if found.insert(id) {
            frontier
                .extend(resident.cell(id).unwrap().portals.iter().filter_map(|portal| portal.to));
        }
    }
    let windows = building.doorways.iter().filter(|doorway| !is_doorway(&doorway.opening.corners));
    &found - &windows.map(|window| window.cell).collect()
}

#[test]
fn a_visitor_reaches_every_room_of_every_building_and_only_by_its_doors() {
    let mut visited = 0;
    for id in built_up() {
        let resident = SAMPLE.around(id);
        for building in &resident.get(id).unwrap().buildings {
            let door = building
                .doorways
                .iter()
                .map(|it| &it.opening)
                .find(|it| is_doorway(&it.corners))
                .unwrap();
            let sill = door.corners.iter().sum::<Vec3>() / door.corners.len() as f32;
            let frame = building.shell.frame;
            let step = (sill + door.plane.normal).with_z(frame.origin.z);
            let start = Position::outdoors(id, step, Heading::NORTH).unwrap();
            let rooms = rooms_of(building, &resident);
            let is_beside = |at: &Position, cell: &Cell| {
                cell.bounds.origin.distance(at.point_from(id)) < cell.bounds.radius + 1.0
            };
            let stays_near = |at: &Position| match at.cell.is_indoors() {
                true => rooms.contains(&at.cell),
                false => rooms.iter().any(|&room| is_beside(at, resident.cell(room).unwrap())),
            };
            let entered = explore(&resident, start, frame.orientation, 2, stays_near);
            let middle = |&room| frame.to_local(resident.cell(room).unwrap().bounds.origin).round();
            let has_rings = |room: &&CellId| {
                SAMPLE.content.objects.iter().any(|it| {
                    matches!(it.role, content::Role::Rings { .. }) && it.position.cell == **room
                })
            };
            let missed: Vec<_> =
                rooms.difference(&entered).filter(|it| !has_rings(it)).map(middle).collect();
            assert_eq!(missed, [], "the rooms around these points are out of reach from {start}");
            let windows = building.doorways.iter().filter(|it| !rooms.contains(&it.cell));
            assert!(windows.into_iter().all(|window| !entered.contains(&window.cell)));
            visited += 1;
        }
    }
    assert_eq!(visited, SAMPLE.summary.buildings);
}

#[test]
fn an_explorer_reaches_every_cell_of_the_dungeons() {
    for (place, least_cells) in [("dungeon", 200), ("vault", 10)] {
        let start = SAMPLE.place(place);
        let resident = SAMPLE.around(start.landblock());
        let landblock = resident.get(start.landblock()).unwrap();
        let cells: BTreeSet<_> = landblock.cells().map(|cell| cell.id).collect();
        assert!(
            landblock.is_dungeon() && cells.len() >= least_cells,
            "{place} has {} cells",
            cells.len()
        );
        let entered = explore(&resident, start, Quat::IDENTITY, 6, |at| at.cell.is_indoors());
        assert_eq!(&cells - &entered, BTreeSet::new(), "cells out of reach from {place}");
    }
}

#[test]
fn every_portal_meets_its_partner_back_to_back() {
    let same_corners = |a: &[Vec3], b: &[Vec3]| {
        a.len() == b.len() && a.iter().all(|a| b.iter().any(|b| a.distance(*b) < 0.002))
    };
    for id in built_up() {
        let resident = SAMPLE.around(id);
        let landblock = resident.get(id).unwrap();
        let doorways = || landblock.buildings.iter().flat_map(|building| &building.doorways);
        for cell in landblock.cells() {
            for portal in &cell.portals {
                let partner = match portal.to {
                    Some(other) => {
                        assert!(cell.visible.contains(&other));
                        &landblock.cell(other).unwrap().portals
                            [usize::from(portal.partner.unwrap())]
                        .opening
                    }
                    None => &doorways().find(|doorway| doorway.cell == cell.id).unwrap().opening,
                };
                let opening = &portal.opening;
                assert!(same_corners(&opening.corners, &partner.corners), "in {}", cell.id);
                assert!(opening.plane.normal.dot(partner.plane.normal) < -0.999, "in {}", cell.id);
                let middle = opening.corners.iter().sum::<Vec3>() / opening.corners.len() as f32;
                assert!(cell.contains(middle + opening.plane.normal * 0.01), "in {}", cell.id);
            }
        }
    }
}
