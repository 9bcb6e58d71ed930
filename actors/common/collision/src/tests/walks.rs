//! Walks that ACE's physics took, repeated tick by tick.

use dat::{Frame, LandBlockInfo, Stab};
use glam::Vec3;
use serde_json::Value;
use types::{CELL_SIZE, DataId, Heading, Position};
use world::Resident;

use super::fixture::{self, Draft, Vector};
use crate::{Body, GroundContact, Obstacles, Shape, Space};

const TOLERANCE: f32 = 0.005;
/// ACE sticks at the foot of a cliff and moves on alternate ticks along its top. We slide.
const DEPARTURES: [&str; 2] = ["along a cliff foot", "along a cliff top"];

/// The body once placed, and then after each tick.
pub(super) fn replay(space: Space, walk: &Value, mut observe: impl FnMut(&Body)) {
    let mut body = Body::new(Shape::HUMAN, walk["start"].position());
    body.place(space, body.position).unwrap();
    observe(&body);
    let tick: f32 = walk["tick_seconds"].to();
    for leg in walk["legs"].items() {
        let heading: Heading = leg["heading"].to();
        body.position.rotation = heading.rotation();
        if let Some(jump) = leg.get("jump") {
            body.launch(heading.rotation() * jump.to::<Vec3>());
        }
        for _ in 0..leg["ticks"].to::<u32>() {
            body.step(space, heading.forward() * leg["speed"].to::<f32>() * tick, tick);
            observe(&body);
        }
    }
}

fn trace(resident: &Resident, walk: &Value) -> Vec<Body> {
    let mut trace = Vec::new();
    replay(Space { resident, obstacles: &Obstacles::default() }, walk, |body| {
        trace.push(body.clone())
    });
    trace
}

/// The first row on which we stray from ACE.
fn first_difference(resident: &Resident, walk: &Value) -> Option<String> {
    let trace = trace(resident, walk);
    assert_eq!(trace.len(), 1 + walk["trace"].items().len());
    let rows = [&walk["placed"]].into_iter().chain(walk["trace"].items());
    rows.zip(trace).enumerate().find_map(|(tick, (row, body))| {
        let point = Vec3::new(row[1].to(), row[2].to(), row[3].to());
        let expected = Position::new(row[0].to(), point, Heading::NORTH);
        let ground_contact = match body.ground_contact() {
            GroundContact::Air => "air",
            GroundContact::Steep => "steep",
            GroundContact::Ground => "ground",
        };
        let off_grid = (point - (point / CELL_SIZE).round() * CELL_SIZE).truncate().abs();
        let agrees = body.position.distance_to(&expected) < TOLERANCE
            && (body.position.cell == expected.cell || off_grid.min_element() < TOLERANCE)
            && row[4] == ground_contact;
        (!agrees).then(|| {
            format!("{}, tick {tick}: {} {ground_contact}, not {row}", walk["name"], body.position)
        })
    })
}

fn world_of(described: &Value) -> Resident {
    let mut draft = Draft::bare();
    let statics = described["statics"].items().zip(0x0200_0F00..).map(|(it, id)| {
        let is = |shape: &str| (it["shape"] == shape).then_some(it);
        draft.obstacle(DataId(id), is("cylinder"), is("sphere"));
        Stab { id: DataId(id), frame: Frame::IDENTITY }
    });
    let mut objects: Vec<_> = statics.collect();
    let mut land = |described| {
        let info = LandBlockInfo { objects: std::mem::take(&mut objects), ..Default::default() };
        draft.land(described, info)
    };
    let ids: Vec<_> = described["landblocks"].items().map(&mut land).collect();
    fixture::load(&draft.finish(), ids)
}

#[test]
fn the_vectors_body_is_our_human() {
    for file in ["walks.json", "terrain_walks.json"] {
        let body = &fixture::vectors(file)["body"];
        let spheres = body["spheres"].items().map(Value::sphere);
        assert_eq!(Shape::new(spheres, body["step_up"].to(), body["step_down"].to()), Shape::HUMAN);
    }
}

#[test]
fn walks_through_the_fixture_world_follow_aces() {
    let (resident, vectors) = (fixture::resident(), fixture::vectors("walks.json"));
    let walks = vectors["walks"].items();
    let differences: Vec<_> = walks.filter_map(|walk| first_difference(&resident, walk)).collect();
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
fn walks_over_terrain_follow_aces() {
    let mut differences = Vec::new();
    for world in fixture::vectors("terrain_walks.json")["worlds"].items() {
        let resident = world_of(world);
        let walks =
            world["walks"].items().filter(|walk| !DEPARTURES.iter().any(|it| walk["name"] == *it));
        differences.extend(walks.filter_map(|walk| first_difference(&resident, walk)));
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
fn a_body_slides_along_the_foot_and_the_top_of_a_cliff_without_leaving_the_ground() {
    let vectors = fixture::vectors("terrain_walks.json");
    let world = &vectors["worlds"][1];
    let resident = world_of(world);
    for name in DEPARTURES {
        let walk = world["walks"].items().find(|walk| walk["name"] == name).unwrap();
        let (trace, leg) = (trace(&resident, walk), &walk["legs"][0]);
        // The cliff runs north and south, so sliding keeps exactly the northward part of a stride.
        let stride = leg["heading"].to::<Heading>().forward().y
            * leg["speed"].to::<f32>()
            * super::walker::TICK;
        for pair in trace.windows(2) {
            let moved = pair[0].position.offset_to(&pair[1].position);
            assert!((moved.y - stride).abs() < 0.001 && moved.z.abs() < 0.001, "{name}: {moved}");
            assert!(pair[1].on_ground(), "{name}");
        }
    }
}
