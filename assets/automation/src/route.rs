//! Routes, read and written.

use std::{collections::BTreeMap, fmt, str::FromStr};

use glam::DVec3;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use types::{CellId, Heading, LANDBLOCK_SIZE, LandblockId, ObjectId, Position};

use crate::lines::{Lines, Mistake, real};

const HEADER: &str = "uTank2 NAV 1.2";
const METRES_A_UNIT: f64 = 240.0;
/// From the map's corner to where east and north are 0.
const ORIGIN: DVec3 = DVec3::new(24_468.0, 24_468.0, 0.0);
pub const PORTAL_CLASS: u32 = 14;

/// In JSON it is the text of its file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Route {
    pub kind: Kind,
    pub waypoints: Vec<Waypoint>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Circular,
    Linear,
    Follow { name: String, id: ObjectId },
    Once,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Waypoint {
    /// Only points and checkpoints are walked to. The others have where their author stood.
    pub at: Spot,
    pub step: Step,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    Point,
    PortalById(ObjectId),
    Recall { spell: u32 },
    Pause { milliseconds: f64 },
    Chat(String),
    Vendor { id: ObjectId, name: String },
    Portal(Thing),
    NpcTalk(Thing),
    Checkpoint,
    Jump { heading: f64, is_walking: bool, milliseconds: f64, way: JumpWay },
}

/// The object of this name that is nearest to this spot.
#[derive(Clone, Debug, PartialEq)]
pub struct Thing {
    pub name: String,
    pub class: u32,
    pub at: Spot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JumpWay {
    Forward = 3,
    Left = 4,
    Right = 5,
}

/// East, north and height, in the map's units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot(DVec3);

impl Spot {
    pub fn of(at: &Position) -> Self {
        Self((corner(at.landblock()) + at.point.as_dvec3() - ORIGIN) / METRES_A_UNIT)
    }

    /// Measured from the landblock of `cell`, since a dungeon's rooms lie outside its square.
    pub fn seen_from(self, cell: CellId) -> Position {
        Position::new(cell, (self.metres() - corner(cell.landblock())).as_vec3(), Heading::NORTH)
    }

    fn metres(self) -> DVec3 {
        self.0 * METRES_A_UNIT + ORIGIN
    }

    fn read(lines: &mut Lines) -> Result<Self, Mistake> {
        let mut read = |what| lines.real(what);
        Ok(Self(DVec3::new(read("a coordinate")?, read("a coordinate")?, read("a height")?)))
    }
}

fn corner(id: LandblockId) -> DVec3 {
    DVec3::new(id.x.into(), id.y.into(), 0.0) * f64::from(LANDBLOCK_SIZE)
}

impl Step {
    /// Its number in a file, and its name.
    fn kind(&self) -> (u32, &'static str) {
        match self {
            Self::Point => (0, "point"),
            Self::PortalById(_) => (1, "portal_by_id"),
            Self::Recall { .. } => (2, "recall"),
            Self::Pause { .. } => (3, "pause"),
            Self::Chat(_) => (4, "chat"),
            Self::Vendor { .. } => (5, "vendor"),
            Self::Portal(_) => (6, "portal"),
            Self::NpcTalk(_) => (7, "npc_talk"),
            Self::Checkpoint => (8, "checkpoint"),
            Self::Jump { .. } => (9, "jump"),
        }
    }

    pub fn is_walked_to(&self) -> bool {
        matches!(self, Self::Point | Self::Checkpoint)
    }
}

impl Route {
    pub fn chat_lines(&self) -> impl Iterator<Item = &String> {
        self.waypoints
            .iter()
            .filter_map(|it| if let Step::Chat(line) = &it.step { Some(line) } else { None })
    }

    /// What `waygate automation check` prints.
    pub fn summary(&self) -> Value {
        let mut types = BTreeMap::<_, u32>::new();
        self.waypoints.iter().for_each(|it| *types.entry(it.step.kind().1).or_default() += 1);
        let first_point = self.waypoints.iter().find(|it| it.step.is_walked_to()).map(|first| {
            let metres = first.at.metres();
            let [x, y] = [metres.x, metres.y].map(|it| (it / f64::from(LANDBLOCK_SIZE)).floor() as u8);
            let point = (metres - corner(LandblockId::new(x, y))) * 1000.0;
            json!({ "cell_landblock": format!("0x{x:02X}{y:02X}"), "position": point.round() / 1000.0 })
        });
        let kind = match self.kind {
            Kind::Circular => "circular",
            Kind::Linear => "linear",
            Kind::Follow { .. } => "follow",
            Kind::Once => "once",
        };
        json!({ "kind": kind, "waypoints": self.waypoints.len(), "types": types, "first_point": first_point })
    }
}

impl FromStr for Route {
    type Err = Mistake;

    fn from_str(text: &str) -> Result<Self, Mistake> {
        let lines = &mut Lines::new(text);
        lines.value(&format!("a route's first line, {HEADER:?}"), |it| {
            (it == HEADER).then_some(())
        })?;
        let kind = match lines.whole::<u32>("a kind of route")? {
            1 => Kind::Circular,
            2 => Kind::Linear,
            3 => Kind::Follow { name: lines.text("a name")?.to_owned(), id: read_id(lines)? },
            4 => Kind::Once,
            other => return Err(lines.mistake(format!("there is no route of kind {other}"))),
        };
        let count = match kind {
            Kind::Follow { .. } => 0,
            _ => lines.whole::<u32>("a count of waypoints")?,
        };
        let waypoints = (0..count).map(|_| read_waypoint(lines)).collect::<Result<_, _>>()?;
        if !lines.is_finished() {
            lines.text("")?;
            return Err(lines.mistake(format!("the route goes on after its {count} waypoints")));
        }
        Ok(Self { kind, waypoints })
    }
}

fn read_id(lines: &mut Lines) -> Result<ObjectId, Mistake> {
    Ok(ObjectId(lines.whole::<i32>("an object's id")?.cast_unsigned()))
}

fn read_waypoint(lines: &mut Lines) -> Result<Waypoint, Mistake> {
    let kind =
        lines.value("a type of waypoint", |it| it.parse::<u8>().ok().filter(|&it| it <= 9))?;
    let (at, _unused) = (Spot::read(lines)?, lines.real("a number")?);
    let milliseconds = |text: &str| real(text).filter(|it| (0.0..1e9).contains(it)).map(f64::abs);
    let step = match kind {
        0 => Step::Point,
        1 => Step::PortalById(read_id(lines)?),
        2 => Step::Recall { spell: lines.whole("a spell's id")? },
        3 => Step::Pause { milliseconds: lines.value("a time", milliseconds)? },
        4 => Step::Chat(lines.text("a line of chat")?.to_owned()),
        5 => Step::Vendor { id: read_id(lines)?, name: lines.text("a name")?.to_owned() },
        6 | 7 => {
            let (name, class) = (lines.text("a name")?.to_owned(), lines.whole("an object class")?);
            lines.flag("True or False")?;
            let thing = Thing { name, class, at: Spot::read(lines)? };
            if kind == 6 { Step::Portal(thing) } else { Step::NpcTalk(thing) }
        }
        8 => Step::Checkpoint,
        _ => {
            let (heading, is_walking) = (lines.real("a heading")?, lines.flag("True or False")?);
            let (milliseconds, way) = lines.value("a jump's charge", |text| {
                let has_way = text.split_once(['.', ',']).is_some_and(|it| it.1.len() == 5);
                let way = match text.chars().last().filter(|_| has_way) {
                    Some('4') => JumpWay::Left,
                    Some('5') => JumpWay::Right,
                    _ => JumpWay::Forward,
                };
                Some(((milliseconds(text)? * 1000.0).round() / 1000.0, way))
            })?;
            Step::Jump { heading, is_walking, milliseconds, way }
        }
    };
    Ok(Waypoint { at, step })
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let id = |id: &ObjectId| id.0.cast_signed();
        let spot = |Spot(at)| format!("{}\r\n{}\r\n{}\r\n", at.x, at.y, at.z);
        let count = self.waypoints.len();
        match &self.kind {
            Kind::Circular => write!(f, "{HEADER}\r\n1\r\n{count}\r\n"),
            Kind::Linear => write!(f, "{HEADER}\r\n2\r\n{count}\r\n"),
            Kind::Follow { name, id: it } => write!(f, "{HEADER}\r\n3\r\n{name}\r\n{}\r\n", id(it)),
            Kind::Once => write!(f, "{HEADER}\r\n4\r\n{count}\r\n"),
        }?;
        self.waypoints.iter().try_for_each(|Waypoint { at, step }| {
            write!(f, "{}\r\n{}0\r\n", step.kind().0, spot(*at))?;
            match step {
                Step::Point | Step::Checkpoint => Ok(()),
                Step::PortalById(it) => write!(f, "{}\r\n", id(it)),
                Step::Recall { spell } => write!(f, "{spell}\r\n"),
                Step::Pause { milliseconds } => write!(f, "{milliseconds}\r\n"),
                Step::Chat(line) => write!(f, "{line}\r\n"),
                Step::Vendor { id: it, name } => write!(f, "{}\r\n{name}\r\n", id(it)),
                Step::Portal(Thing { name, class, at })
                | Step::NpcTalk(Thing { name, class, at }) => {
                    write!(f, "{name}\r\n{class}\r\nTrue\r\n{}", spot(*at))
                }
                Step::Jump { heading, is_walking, milliseconds, way } => {
                    let walking = if *is_walking { "True" } else { "False" };
                    write!(f, "{heading}\r\n{walking}\r\n{milliseconds:.4}{}\r\n", *way as u8)
                }
            }
        })
    }
}

impl TryFrom<String> for Route {
    type Error = Mistake;

    fn try_from(text: String) -> Result<Self, Mistake> {
        text.parse()
    }
}

impl From<Route> for String {
    fn from(route: Route) -> Self {
        route.to_string()
    }
}
