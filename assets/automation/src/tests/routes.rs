use glam::Vec3;
use types::{CellId, ObjectId};

use crate::route::{JumpWay, Route, Step};

/// Lines are split at `|`, and `@` stands for a waypoint's place.
fn read(lines: &str) -> Result<Route, crate::Mistake> {
    format!("uTank2 NAV 1.2|{lines}|")
        .replace('@', "33,6|42.1|2.5E-01|0")
        .replace('|', "\r\n")
        .parse()
}

#[test]
fn every_type_of_waypoint_is_read_and_written_back() {
    let route = read(
        "2|10|0|@|1|@|-2|2|@|48|3|@|1500|4|@|/say  hello|5|@|7|Old Ned|6|@|Gate|14|True|1|2|3|\
         7|@|Ann|37|True|1|2|3|8|@|9|@|90|True|600.00004",
    )
    .unwrap();
    assert_eq!(route.summary()["types"].as_object().unwrap().len(), 10);
    assert_eq!(route.waypoints[1].step, Step::PortalById(ObjectId(0xFFFF_FFFE)));
    assert_eq!(route.chat_lines().collect::<Vec<_>>(), ["/say  hello"]);
    let jump =
        Step::Jump { heading: 90.0, is_walking: true, milliseconds: 600.0, way: JumpWay::Left };
    assert_eq!(route.waypoints[9].step, jump);
    assert_eq!(route.to_string().parse(), Ok(route));
}

#[test]
fn the_references_worked_coordinates_come_out() {
    let route = read("4|2|0|@|0|-101.61796|-96.62296|0|0").unwrap();
    let town = route.waypoints[0].at.seen_from(CellId(0xA9B4_0001)).on_land_cell().unwrap();
    assert_eq!((town.cell, town.point), (CellId(0xA9B4_0019), Vec3::new(84.0, 12.0, 60.0)));
    let dungeon = route.waypoints[1].at.seen_from(CellId(0x0007_0100));
    assert!(dungeon.point.distance(Vec3::new(79.7, -65.5, 0.0)) < 0.05, "{dungeon}");
}

#[test]
fn a_damaged_route_names_its_line() {
    for (lines, error) in [
        ("7", "line 2: there is no route of kind 7"),
        ("1|1|12|@", "line 4: \"12\" is not a type of waypoint"),
        ("1|1|0|1|north", "line 6: \"north\" is not a coordinate"),
        ("1|1|0|NaN", "line 5: \"NaN\" is not a coordinate"),
        ("1|4000000000|0|@", "line 9: the file ends before a type of waypoint"),
        ("1|1|0|@|0|@", "line 9: the route goes on after its 1 waypoints"),
    ] {
        assert_eq!(read(lines).unwrap_err().to_string(), error);
    }
}

#[test]
fn a_jump_charged_for_minus_zero_is_written_so_that_it_can_be_read() {
    let route = read("2|1|9|@|90|True|-0").unwrap();
    assert_eq!(route.to_string().parse(), Ok(route));
}
