//! `waygate bench paths`: whole paths. The landblock of the start is in memory, as it is in play, and
//! every other one is read from the files.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use collision::{Obstacles, Shape};
use content::Content;
use pathfinding::{Goal, Planner};
use serde_json::{Map, Value, json};
use world::Detail;

use crate::{cli::Options, paths::Paths, worlds};

const ROUNDS: usize = 9;
const WAYS: [(&str, &str, &str); 3] = [
    ("dungeon", "dungeon", "dungeon-deep"),
    ("town", "cellar", "inn-upstairs"),
    ("island", "forest", "tarn"),
];

pub(super) fn measure(options: &Options, paths: &Paths) -> Result<Value> {
    let dir = worlds::own(options, paths)?;
    let (assets, content) = (worlds::open_windowless(&dir)?, Content::load(&dir)?);
    let mut figures = Map::new();
    let milliseconds = |time: Duration| (time.as_secs_f64() * 1e4).round() / 10.0;
    for (name, from, to) in WAYS {
        let place = |name| {
            content.place(name).copied().with_context(|| format!("this world has no {name}"))
        };
        let (from, goal) = (place(from)?, Goal::exactly(place(to)?));
        let began = Instant::now();
        let _start = assets.load_landblock(from.landblock(), Detail::Full)?;
        let loading = began.elapsed();
        let round = |_| {
            let (began, mut here, mut metres) = (Instant::now(), Some(from), 0.0);
            while let Some(from) = here {
                let path = Planner::new(&assets, Shape::HUMAN, &Obstacles::default())
                    .path(&from, &goal)?;
                (here, metres) = (
                    path.corners.last().copied().filter(|_| !path.is_complete),
                    metres + path.metres,
                );
            }
            Ok((began.elapsed(), metres as u32))
        };
        let mut rounds = (0..ROUNDS).map(round).collect::<Result<Vec<_>>>()?;
        rounds.sort_unstable();
        let (time, metres) = rounds[ROUNDS / 2];
        figures.insert(
            name.into(),
            json!({ "metres": metres, "median_ms": milliseconds(time), "loading_the_start_ms": milliseconds(loading) }),
        );
    }
    Ok(figures.into())
}
