//! Which cell holds a point, and which cells a body touches.

use dat::Plane;
use glam::Vec3;
use serde_json::Value;
use types::{CellId, Position};

use super::fixture::{self, TOWN, Vector, at};
use crate::{CellList, Resident, cell::Volume};

#[test]
fn points_and_spheres_meet_a_cell_as_in_ace() {
    for case in fixture::vectors("cell_bsp.json")["cases"].items() {
        let plane = |[x, y, z, d]: [f32; 4]| Plane { normal: Vec3::new(x, y, z), d };
        let volume =
            Volume::new(&case["planes"].items().map(|it| plane(it.to())).collect::<Vec<_>>());
        for query in case["queries"].items() {
            let sphere = query.sphere();
            assert_eq!(query["point_inside"], volume.holds(sphere.origin), "{query}");
            assert_eq!(
                query["sphere"] != "Outside",
                volume.touches(sphere.origin, sphere.radius),
                "{query}"
            );
        }
    }
}

#[test]
fn spheres_reach_land_cells_across_borders_in_aces_order() {
    for case in fixture::vectors("outside_cells.json")["cases"].items() {
        let spheres: Vec<_> = case["spheres"].items().map(Value::sphere).collect();
        let land = case["cell"].to::<CellId>().landblock().cell(1);
        let list = CellList::touched(&Resident::default(), land, &spheres);
        assert_eq!(list.cells[..], case["cells"].to::<Vec<CellId>>(), "{case}");
    }
}

const TOWN_PROBES: [(u32, [f32; 3]); 7] = [
    (0xA9B4_001D, [85.312, 100.328, 50.547]),
    (0xA9B4_001D, [78.89, 105.05, 50.547]),
    (0xA9B4_0102, [83.237, 103.922, 50.672]),
    (0xA9B4_0100, [81.662, 106.65, 50.672]),
    (0xA9B4_0103, [84.413, 108.585, 50.672]),
    (0xA9B4_0101, [86.531, 110.616, 50.672]),
    (0xA9B4_0104, [84.85, 112.128, 51.772]),
];

#[test]
fn a_point_is_found_whichever_cell_the_search_starts_in() {
    let resident = fixture::resident();
    for (hint, _) in TOWN_PROBES {
        for (cell, [x, y, z]) in TOWN_PROBES {
            assert_eq!(resident.locate(&at(hint, x, y, z)), Some(at(cell, x, y, z)));
        }
    }
    assert_eq!(
        resident.locate(&at(0xA9B4_0100, 200.0, 1.0, 60.0)),
        Some(at(0xAAB4_0001, 8.0, 1.0, 60.0))
    );
    assert_eq!(
        resident.locate(&at(0x0123_0100, 45.0, -29.7, -8.5)).unwrap().cell,
        CellId(0x0123_0102)
    );
    assert_eq!(resident.locate(&at(0x0123_0100, 34.654, -33.416, -5.5)), None, "solid rock");
}

#[test]
fn every_opening_faces_whoever_lists_it() {
    let resident = fixture::resident();
    let behind = |opening: &crate::Opening, metres: f32| {
        opening.corners.iter().sum::<Vec3>() / opening.corners.len() as f32
            - opening.plane.normal * metres
    };
    for cell in resident.iter().flat_map(|landblock| landblock.cells()) {
        for portal in &cell.portals {
            assert!(cell.contains(behind(&portal.opening, -0.05)), "{}", cell.id);
            let point = behind(&portal.opening, 0.05);
            let beyond = resident.locate(&Position { cell: cell.id, point, ..Position::default() });
            assert_eq!(beyond.map(|it| it.cell).filter(|it| it.is_indoors()), portal.to);
        }
    }
    let doorways = &resident.get(TOWN).unwrap().buildings[0].doorways;
    assert_eq!(doorways.len(), 2);
    for doorway in doorways {
        assert!(resident.cell(doorway.cell).unwrap().contains(behind(&doorway.opening, 0.05)));
    }
}
