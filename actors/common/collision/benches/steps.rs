//! Physics steps a second, over the walks that ACE took through the fixture world.

use std::{
    error::Error,
    fs,
    hint::black_box,
    path::Path,
    time::{Duration, Instant},
};

use glam::Vec3;
use serde::Deserialize;
use types::{CellId, Heading, Position};
use waygate_collision::{Body, Obstacles, Shape, Space};
use world::{Assets, Detail, Resident};

const ROUNDS: usize = 9;
const ROUND_LENGTH: Duration = Duration::from_millis(50);

#[derive(Deserialize)]
struct Walks {
    walks: Vec<Walk>,
}

#[derive(Deserialize)]
struct Walk {
    start: Start,
    tick_seconds: f32,
    legs: Vec<Leg>,
}

#[derive(Deserialize)]
struct Start {
    cell: CellId,
    position: Vec3,
}

#[derive(Deserialize)]
struct Leg {
    heading: Heading,
    speed: f32,
    ticks: u32,
    jump: Option<Vec3>,
}

/// Returns the number of steps taken.
fn take(walk: &Walk, mut body: Body, space: Space) -> u32 {
    for leg in &walk.legs {
        body.position.rotation = leg.heading.rotation();
        if let Some(jump) = leg.jump {
            body.launch(body.position.rotation * jump);
        }
        let stride = leg.heading.forward() * leg.speed * walk.tick_seconds;
        for _ in 0..leg.ticks {
            black_box(body.step(space, stride, walk.tick_seconds));
        }
    }
    walk.legs.iter().map(|leg| leg.ticks).sum()
}

fn main() -> Result<(), Box<dyn Error>> {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../tests/fixtures");
    let Walks { walks } = serde_json::from_slice(&fs::read(fixtures.join("physics/walks.json"))?)?;
    let assets = Assets::open(&fixtures.join("dat"))?;
    let mut resident = Resident::default();
    for id in walks.iter().flat_map(|walk| walk.start.cell.landblock().around(1)) {
        if let Some(landblock) = assets.load_landblock(id, Detail::Full)? {
            resident.insert(landblock);
        }
    }
    let space = Space { resident: &resident, obstacles: &Obstacles::default() };
    let mut placed = Vec::new();
    for walk in &walks {
        let start = Position::new(walk.start.cell, walk.start.position, Heading::NORTH);
        let mut body = Body::new(Shape::HUMAN, start);
        body.place(space, start)?;
        placed.push((walk, body));
    }

    let mut rates = [(); ROUNDS].map(|()| {
        let (began, mut steps) = (Instant::now(), 0);
        while began.elapsed() < ROUND_LENGTH {
            steps += placed.iter().map(|(walk, body)| take(walk, body.clone(), space)).sum::<u32>();
        }
        f64::from(steps) / began.elapsed().as_secs_f64()
    });
    rates.sort_by(f64::total_cmp);
    println!("steps a second: {:.0} (median), {:.0} (best)", rates[ROUNDS / 2], rates[ROUNDS - 1]);
    Ok(())
}
