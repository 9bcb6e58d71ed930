//! To physics, which owns bodies, their animation and the camera.

use std::{any::Any, sync::Arc};

use glam::Vec3;
use runtime::Reply;
use shared::Setting;
use types::{
    CellId, Heading, ObjectId, Position,
    gate::{Nearby, Passage},
};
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
    /// Answer with `CaughtUp`, behind every report sent so far. A reply would overtake them.
    CatchUp(u32),
    Gates(Arc<Nearby>),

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

    Configure(Setting<config::Camera>),
    /// From its own jobs: a record that only physics knows what to do with.
    Loaded(Box<dyn Any + Send>),
    /// From its own timer.
    Tick,
}

impl runtime::Message for Message {
    fn is_snapshot(&self) -> bool {
        matches!(self, Self::Resident(_) | Self::Gates(_) | Self::Frame | Self::HoldStill(_))
    }
}

#[derive(Clone, Debug)]
pub enum ObjectNews {
    /// Also replaces an object that is known, as when it changes clothes or is picked up.
    Created(Arc<wire::ObjectDesc>),
    Removed,
    /// `snap` is set when the server put it there, so that it should not glide.
    Moved {
        position: Position,
        velocity: Option<Vec3>,
        on_ground: bool,
        snap: bool,
    },
    Motion(Box<wire::Movement>),
    Velocity {
        velocity: Vec3,
        spin: Vec3,
    },
    /// The physics state bits.
    State(u32),
    Sound {
        sound_type: u32,
        volume: f32,
    },
    Effect {
        script_type: u32,
        intensity: f32,
    },
}

/// What the player's description allows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Abilities {
    pub run_rate: f32,
    pub jump_skill: u32,
    pub burden: f32,
}

/// The keys held now. Axes are -1, 0 or 1; forward, right, up and nearer are positive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Controls {
    pub forward: i8,
    pub sidestep: i8,
    pub turn: i8,
    pub walk: bool,
    pub jump: bool,
    pub swing: i8,
    pub tilt: i8,
    pub zoom: i8,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    ToggleAutorun,
    Stop,
    /// A posture or an emote.
    Motion(wire::MotionCommand),
    CameraDefault,
    FirstPerson,
    LookDown,
    MapView,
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
