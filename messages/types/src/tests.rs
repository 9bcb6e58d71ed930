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
fn locations_read_and_print_as_ace_has_them() {
    for vector in vectors("text") {
        let (position, loc) = (position(&vector), read::<String>(&vector["loc"]));
        assert_eq!(position.to_string(), loc.replace("-0.000000", "0.000000"));
        assert!(
            is_near(&format!("Your location is: {loc}").parse().unwrap(), &position),
            "{vector}"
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

#[test]
fn map_coordinates_name_a_cell_by_the_games_rule() {
    for (location, text) in [
        ("A9B40019 84 7.1 94", Some("42.1N, 33.6E")),
        ("A9B40019 72.1 23.9 94", Some("42.1N, 33.6E")),
        ("A9B40001 96 -0.1 94", Some("42.0N, 33.7E")),
        ("7F7F001C 80 80 0", Some("0.0N, 0.0E")),
        ("7F7F0013 60 60 0", Some("0.1S, 0.1W")),
        ("00000001 0 0 0", Some("101.9S, 101.9W")),
        ("FEFE0040 191 191 0", Some("102.0N, 102.0E")),
        ("A9B40100 84 7.1 94", None),
    ] {
        let shown = MapCoordinates::of(&location.parse().unwrap());
        assert_eq!(shown.map(|it| it.to_string()).as_deref(), text, "{location}");
    }
}

#[test]
fn map_coordinates_read_back_as_the_middle_of_their_cell() {
    for column in 0..2040 {
        let cell = CellId::from_global(column, 2039 - column).unwrap();
        let middle = |index: i32| (index % 8) as f32 * CELL_SIZE + 12.0;
        let point = Vec3::new(middle(column), middle(2039 - column), 0.0);
        let text =
            MapCoordinates::of(&Position::new(cell, point, Heading::NORTH)).unwrap().to_string();
        let read = MapCoordinates::find_in(&text).unwrap().position().unwrap();
        assert!(read.cell == cell && read.point.abs_diff_eq(point, 0.02), "{text} is {read}");
    }
    assert_eq!(MapCoordinates::find_in("102.1N 0E").unwrap().position(), None);
}

#[test]
fn map_coordinates_are_found_as_people_paste_them() {
    for pasted in [
        "7.3S, 0.1E",
        "(7.3S, 0.1E)",
        "7.3S, 0.1E.",
        "7.3S0.1E",
        "7.3s,0.1e",
        "0.1E7.3S",
        "7.3 S 0.1 E",
        "7,3S, 0,1E",
        "7.3S-0.1E",
        "7.3S .1E",
        "-7.3N 0.1E",
        "[7.3°S / 0.1ºE]",
        "“7.3S,\u{A0}0.1E”",
        "7.3 south, 0.1 East",
        "S7.3 E0.1",
        "Bob's level 20 portal (7.3S, 0.1E), by the lake",
    ] {
        let expected = MapCoordinates { east: 0.1, north: -7.3 };
        assert_eq!(MapCoordinates::find_in(pasted), Some(expected), "{pasted}");
    }
    for other in
        ["", "inn", "7.3S", "7.3 0.1", "7.3S 0.1N", "7.3.1S 1E", "infS nanE", "1N 2E, 3N 4E"]
    {
        assert_eq!(MapCoordinates::find_in(other), None, "{other}");
    }
}
