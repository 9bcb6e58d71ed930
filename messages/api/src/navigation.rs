//! Finding the way, following others, and routes.

use std::sync::Arc;

use automation::route::Route;
use serde::{Deserialize, Serialize};
use types::{CellId, MapCoordinates, ObjectId, Position};

use crate::{
    Refusal, Target,
    args::{Args, Row},
};

/// Each that moves the player takes the place of the one before, as do the player's own keys.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    Goto(Destination),
    /// Brings the player near enough for the server to do the rest. It ends no other journey.
    Approach(ObjectId),
    Places,
    /// It answers once it has begun, and goes on until something takes its place.
    Follow {
        leader: Target,
        assists: bool,
    },
    Halt,
    LoadRoute {
        route: Arc<Route>,
        walks: bool,
    },
    /// The loaded route. It answers after one pass, and one that repeats then goes on.
    WalkRoute,
    NextWaypoint,
    TrustRoute,
    RecordRoute,
    /// Ends the recording, which becomes the loaded route, and gives that.
    TakeRoute,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Destination {
    /// A place, or else an object, or else a gate.
    Name(String),
    Object(ObjectId),
    /// Give or take a building, as on the map.
    Near(Position),
    /// Within reach of whatever stands there.
    Beside(Position),
    Exactly(Position),
}

pub(crate) const ROWS: &[Row<Command>] = &[
    Row::new(
        "goto PLACE",
        "Find a way to a place, a thing, map coordinates or CELL X Y Z, and walk it",
        |args| destination(args).map(Command::Goto),
    ),
    Row::new("places", "The named places of a waygate host's world", |_| Ok(Command::Places)),
    Row::new("follow NAME", "Stay with someone, through doors, portals and gates", |args| {
        Ok(Command::Follow { leader: args.target()?, assists: false })
    }),
    Row::new("assist NAME", "Follow someone, and attack what they attack", |args| {
        Ok(Command::Follow { leader: args.target()?, assists: true })
    }),
    Row::new("halt", "Stop going, following or walking a route", |_| Ok(Command::Halt)),
    Row::new("route walk", "Follow the loaded route", |_| Ok(Command::WalkRoute)),
    Row::new("route next", "Do the loaded route's next waypoint", |_| Ok(Command::NextWaypoint)),
];

pub(crate) const PLAYER_ROWS: &[Row<Command>] = &[
    Row::new("route trust", "Allow the loaded route's chat lines, and follow it", |_| {
        Ok(Command::TrustRoute)
    }),
    Row::new("route record", "Note where you go from now on", |_| Ok(Command::RecordRoute)),
];

fn destination(args: &mut Args) -> Result<Destination, Refusal> {
    let text = args.name()?;
    if let Some(coordinates) = MapCoordinates::find_in(&text) {
        let at = coordinates.position().ok_or_else(|| args.error("that is off the map"))?;
        return Ok(Destination::Near(at));
    }
    let (first, rest) = crate::split_word(&text);
    let has_numbers = rest.starts_with(|letter: char| !letter.is_alphabetic());
    if !(text.contains('[') || has_numbers && first.parse::<CellId>().is_ok()) {
        return Ok(Destination::Name(text));
    }
    let at: Position = text.parse().map_err(|error| args.error(error))?;
    at.usable().map(Destination::Exactly).ok_or_else(|| args.error("that is off the map"))
}

/// A position as the console prints it: to a tenth of a millimetre, without the noise of an `f32`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spot {
    pub cell: CellId,
    pub position: [f64; 3],
}

impl From<Position> for Spot {
    fn from(at: Position) -> Self {
        Self { cell: at.cell, position: at.point.to_array().map(tidy) }
    }
}

impl From<Spot> for Position {
    fn from(spot: Spot) -> Self {
        Self::new(spot.cell, spot.position.map(|it| it as f32).into(), types::Heading::NORTH)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Location {
    #[serde(flatten)]
    pub spot: Spot,
    pub heading: f64,
    pub on_ground: bool,
}

impl Location {
    pub fn new(at: Position, on_ground: bool) -> Self {
        Self { spot: at.into(), heading: tidy(at.heading().degrees()) % 360.0, on_ground }
    }
}

pub fn tidy(number: f32) -> f64 {
    (f64::from(number) * 1e4).round() / 1e4
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Place {
    pub name: String,
    #[serde(flatten)]
    pub spot: Spot,
}

/// What navigation is doing, for the map and the party strip.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Journey {
    pub doing: Option<String>,
    pub path: Vec<Position>,
}
