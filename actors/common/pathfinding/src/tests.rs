use collision::{Obstacle, Obstacles, Shape};
use glam::Vec3;

use types::{CellId, Heading, LandblockId, ObjectId, Position};
use world::Assets;

use super::*;

fn assets() -> Assets {
    Assets::open(&fixtures::path("dat")).unwrap()
}

/// The probe whose note begins so.
fn probe(note: &str) -> Position {
    let probes = fixtures::probes();
    let probe = probes.iter().find(|it| it["note"].as_str().unwrap().starts_with(note)).unwrap();
    let cell = probe["cell"].as_u64().unwrap_or(0x0123_0100);
    let point = [0, 1, 2].map(|axis| probe["position"][axis].as_f64().unwrap() as f32);
    Position::new(CellId(cell as u32), point.into(), Heading::NORTH)
}

fn path(from: &str, to: &str, obstacles: &Obstacles) -> Result<Path, NoWay> {
    Planner::new(&assets(), Shape::HUMAN, obstacles).path(&probe(from), &Goal::exactly(probe(to)))
}

#[test]
fn open_ground_takes_one_straight_walk() {
    let goal = Goal::exactly(probe("start").moved_by(Vec3::NEG_Y * 20.0));
    let path =
        Planner::new(&assets(), Shape::HUMAN, &Obstacles::default()).path(&probe("start"), &goal);
    assert_eq!(path.unwrap().corners.len(), 1);
}

#[test]
fn a_back_room_is_reached_by_the_doors_and_not_through_the_wall_beside_it() {
    let path = path("outside the west wall", "back room", &Obstacles::default()).unwrap();
    assert_eq!(path.corners.last().unwrap().cell, probe("back room").cell);
    assert!((12.0..22.0).contains(&path.metres) && path.corners.len() <= 8, "{path:?}");
}

#[test]
fn a_blocked_doorway_bars_the_way() {
    let mut obstacles = Obstacles::default();
    obstacles.set(ObjectId(1), Obstacle::block(probe("inner doorway"), Vec3::splat(0.8)));
    let refusal = path("start", "back room", &obstacles);
    assert!(matches!(refusal, Err(NoWay::Barred { metres: 1..=4 })), "{refusal:?}");
}

#[test]
fn what_cannot_be_reached_says_why() {
    let none = Obstacles::default();
    assert_eq!(path("hall (", "rock beside", &none), Err(NoWay::InRock));
    assert_eq!(path("start", "vault", &none), Err(NoWay::Apart));
    assert!(matches!(path("start", "cliff", &none), Err(NoWay::Barred { .. })));
    let nowhere = Position::new(LandblockId::new(9, 9).cell(1), Vec3::ONE, Heading::NORTH);
    let refusal =
        Planner::new(&assets(), Shape::HUMAN, &none).path(&probe("start"), &Goal::exactly(nowhere));
    assert_eq!(refusal, Err(NoWay::NoSuchPlace));
}

#[test]
fn a_link_is_taken_only_where_it_leads_on_or_saves_walking() {
    let link =
        |from, to| Link { entrance: Goal::within(2.0, probe(from)), exit: probe(to), cost: 50.0 };
    let links = [link("cliff", "vault"), link("back room", "hall ("), link("front room", "pond")];
    let (assets, none) = (assets(), Obstacles::default());
    let mut planner = Planner::new(&assets, Shape::HUMAN, &none);
    let mut first =
        |to| first_link(&mut planner, &probe("start"), &Goal::exactly(probe(to)), &links);
    assert_eq!(first("vault"), Ok(Some(1)));
    assert_eq!(first("pond"), Ok(Some(2)));
    assert_eq!(first("back room"), Ok(None));
}
