//! To physics, which owns bodies, their animation and the camera.

use std::{any::Any, sync::Arc};

pub use api::movement::{Action, Controls};
use collision::{Body, Obstacle};
use runtime::Reply;
use shared::Setting;
use types::{
    CellId, Heading, ObjectId, Position,
    gate::{Nearby, Passage},
};
pub use wire::ObjectNews;
use world::{Resident, snapshot::RenderSnapshot};

#[derive(Debug)]
pub enum Message {
    Resident(Arc<Resident>),

    // From session. After a restart of physics it sends all of this again.
    /// Forget every object; this one is the player from now on.
    Enter(ObjectId),
    /// The player has left the world, and every object with them.
    Leave,
    /// Stale news and the player's own echoes have been left out.
    Object(ObjectId, ObjectNews),
    Abilities(Abilities),
    /// Put the player here with no flow: a forced position, or the last reported one.
    Correct(Position),
    /// In the replay of a rewind: the player was here. One who has strayed is put back.
    Retrace(Position),
    /// Answer with `CaughtUp`, behind every report sent so far. A reply would overtake them.
    CatchUp(u32),
    Gates(Arc<Nearby>),
    Files(Arc<world::Assets>),

    // From teleport.
    /// While locked, input is ignored, nothing is reported, and the body neither moves nor falls.
    Lock(bool),
    /// Place the player once there is ground, clear their velocity and restart the camera. An
    /// indoor cell that the files lack falls back to the terrain there.
    Place(Position),
    /// Take body, velocity and camera through a gate, from wherever they are now.
    Carry(Passage),

    // From the renderer.
    /// A frame has been drawn: answer with the snapshot for the next.
    Frame,
    Controls(Controls),
    /// Degrees of mouse movement. `steer` turns the body too; otherwise the camera only orbits.
    Look {
        yaw: f32,
        pitch: f32,
        steer: bool,
    },
    /// Wheel notches, towards the player.
    Zoom(f32),
    Act(Action),
    RenderSnapshot(Reply<Arc<RenderSnapshot>>),

    // From environment: the sky's phase is pinned, so idle loops and particles stand still too.
    HoldStill(bool),
    /// From environment, whenever a sky's scripts change.
    Skies(Arc<world::snapshot::Skies>),

    // From the console. An error says why the player cannot do it now.
    Locate(Reply<Result<Location, String>>),
    Walk {
        heading: Heading,
        speed: f32,
        seconds: f64,
        reply: Reply<Result<Walked, String>>,
    },
    Face(Heading, Reply<Result<Location, String>>),
    Jump(f32, Reply<Result<Location, String>>),

    // From navigation.
    /// Runs through these points, in place of any before. It answers `early` metres from the end.
    Follow {
        corners: Vec<Position>,
        early: f32,
        reply: Reply<Followed>,
    },
    Surroundings(Reply<Option<Surroundings>>),

    Configure(Setting<config::Camera>),
    /// From its own jobs: a record that only physics knows what to do with.
    Loaded(Box<dyn Any + Send>),
    /// From its own timer.
    Tick,
}

impl runtime::Message for Message {
    fn is_snapshot(&self) -> bool {
        matches!(
            self,
            Self::Files(_)
                | Self::Resident(_)
                | Self::Gates(_)
                | Self::Frame
                | Self::HoldStill(_)
                | Self::Skies(_)
        )
    }
}

/// What the player's description allows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Abilities {
    pub run_rate: f32,
    pub jump_skill: u32,
    pub burden: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Location {
    pub position: Position,
    pub on_ground: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Walked {
    pub end: Location,
    /// The cells passed through, in order, from the one it started in.
    pub cells: Vec<CellId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Followed {
    pub ending: Ending,
    pub metres: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Arrived,
    Blocked,
    /// By the player's own keys or commands.
    TakenOver,
    /// By another path, or an order from the server.
    Replaced,
    /// By a teleport, a death or leaving the world.
    Removed,
}

/// The player's body, and every live thing that is solid to it.
#[derive(Clone, Debug)]
pub struct Surroundings {
    pub body: Body,
    pub obstacles: Vec<(ObjectId, Obstacle)>,
}
