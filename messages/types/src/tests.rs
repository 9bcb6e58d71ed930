//! Positions against vectors from ACE's own code.

use glam::{Quat, Vec3};
use serde_json::Value;

use crate::*;

fn vectors(kind: &str) -> Vec<Value> {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/physics/positions.json");
    let mut all: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    let vectors: Vec<Value> = serde_json::from_value(all[kind].take()).unwrap();
    assert!(!vectors.is_empty());
    vectors
}

fn read<T: serde::de::DeserializeOwned>(value: &Value) -> T {
    serde_json::from_value(value.clone()).unwrap()
}

fn rotation(vector: &Value) -> Quat {
    let wxyz: Option<[f32; 4]> = read(&vector["quaternion_wxyz"]);
    wxyz.map_or(Quat::IDENTITY, |[w, x, y, z]| Quat::from_xyzw(x, y, z, w))
}

fn position(vector: &Value) -> Position {
    Position {
        cell: read(&vector["cell"]),
        point: read(&vector["position"]),
        rotation: rotation(vector),
    }
}

fn is_near(a: &Position, b: &Position) -> bool {
    a.cell == b.cell
        && a.point.abs_diff_eq(b.point, 0.001)
        && a.rotation.dot(b.rotation).abs() > 0.9999
}

#[test]
fn a_point_finds_its_land_cell() {
    for vector in vectors("normalise") {
        match (position(&vector).on_land_cell(), &vector["result"]) {
            (None, Value::Null) => {}
            (found, expected) => {
                assert!(
                    found.is_some_and(|found| is_near(&found, &position(expected))),
                    "{found:?} for {vector}"
                );
            }
        }
    }
}

#[test]
fn offsets_and_bearings_cross_landblocks() {
    for vector in vectors("offsets") {
        let offset = position(&vector["from"]).offset_to(&position(&vector["to"]));
        assert!(offset.abs_diff_eq(read(&vector["offset"]), 0.001), "{offset} for {vector}");
        assert!(
            Heading::towards(offset).turn_to(read(&vector["bearing"])).abs() < 0.001,
            "{vector}"
        );
    }
}

#[test]
fn headings_run_clockwise_from_north() {
    for vector in vectors("headings") {
        let heading: Heading = read(&vector["heading"]);
        assert!(heading.rotation().dot(rotation(&vector)).abs() > 0.99999, "{vector}");
        assert!(heading.forward().abs_diff_eq(read(&vector["forward"]), 0.001), "{vector}");
        assert!(Heading::of(rotation(&vector)).turn_to(heading).abs() < 0.001, "{vector}");
    }
}

#[test]
fn locations_and_map_coordinates_read_and_print_as_ace_has_them() {
    for vector in vectors("text") {
        let (position, loc) = (position(&vector), read::<String>(&vector["loc"]));
        assert_eq!(position.to_string(), loc.replace("-0.000000", "0.000000"));
        assert!(
            is_near(&format!("Your location is: {loc}").parse().unwrap(), &position),
            "{vector}"
        );
        assert_eq!(
            position.map_coordinates().map(|it| it.to_string()),
            read::<Option<String>>(&vector["map_text"])
        );
    }
}

#[test]
fn a_bare_location_is_read_and_a_broken_one_is_explained() {
    assert_eq!("A9B40019 1 2 3".parse::<Position>().unwrap().point, Vec3::new(1.0, 2.0, 3.0));
    assert_eq!(
        "A9B40019 1 2 inf".parse::<Position>(),
        Err(ParsePositionError::Number("inf".into()))
    );
    assert_eq!("A9B40019 [1 2 3] 0 0 0 0".parse::<Position>(), Err(ParsePositionError::Shape));
}
