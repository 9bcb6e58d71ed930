//! Game messages: what is said once a connection carries whole messages.

mod appearance;
mod character;
mod client;
mod codes;
mod command;
mod counter;
mod extension;
mod keys;
mod lobby;
mod movement;
mod object;
mod rooms;
mod server;
mod weenie;

pub use appearance::ModelData;
pub use character::{
    Attribute, Enchantment, Enchantments, PlayerDescription, PlayerOptions, Properties, Skill,
    SpellLayer, Vital,
};
pub use client::{Action, ClientMessage, Jump, MoveToState, PositionReport, Stamps};
pub use codes::{
    AttributeId, Channel, CharacterError, ChatType, CreateResult, IntKey, VitalId, WeenieError,
};
pub use command::MotionCommand;
pub use counter::Counter;
pub use keys::{HoldKey, KeyAxis, Keys};
pub use lobby::{
    CharacterCreate, CharacterList, CharacterSummary, CreateResponse, DatVersion, DddInterrogation,
    DddResponse,
};
pub use movement::{
    Axis, MotionAction, MotionState, MotionUpdate, MoveOptions, MoveTo, Movement, MovementKind,
    TurnTo,
};
pub use object::{Attachment, Counters, ObjectDesc, PhysicsDesc, PhysicsState, PositionUpdate};
pub use rooms::{Room, RoomChat};
pub use server::{Event, Friend, Queue, ServerMessage};
pub use weenie::{HouseAccess, Icon, ObjectFlags, WeenieDesc, WeenieDetails};
