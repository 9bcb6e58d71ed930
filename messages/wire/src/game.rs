//! Game messages: what is said once a connection carries whole messages.

mod allegiance;
mod appearance;
mod appraisal;
mod book;
mod character;
mod client;
mod codes;
mod combat;
mod command;
mod contract;
mod counter;
mod error;
mod extension;
mod fellowship;
mod inventory;
mod keys;
mod lobby;
mod magic;
mod movement;
mod news;
mod object;
mod options;
mod properties;
mod question;
mod rooms;
mod salvage;
mod server;
mod trade;
mod vendor;
mod weenie;

pub use allegiance::{AllegianceLock, AllegianceMember, AllegianceProfile, AllegianceSettings};
pub use appearance::ModelData;
pub use appraisal::{
    Appraisal, ArmourProfile, CreatureFigures, CreatureProfile, Highlight, HookProfile,
    WeaponProfile,
};
pub use book::{Book, Page};
pub use character::{Attribute, Current, PlayerDescription, Skill, Vital};
pub use client::{Action, ClientMessage, Jump, MoveToState, PositionReport, Stamps};
pub use codes::{Channel, CharacterError, ChatType, CreateResult};
pub use combat::{AttackHeight, BodyPart, CombatMode, Hit, WasHit};
pub use command::MotionCommand;
pub use contract::ContractTracker;
pub use counter::Counter;
pub use error::WeenieError;
pub use fellowship::{Fellow, FellowChange, Fellowship};
pub use inventory::{SlotKind, Worn};
pub use keys::{HoldKey, KeyAxis, Keys};
pub use lobby::{
    CharacterCreate, CharacterList, CharacterSummary, CreateResponse, DatVersion, DddInterrogation,
    DddResponse,
};
pub use magic::{Enchantment, Enchantments, SpellLayer};
pub use movement::{
    Axis, MotionAction, MotionState, MotionUpdate, MoveOptions, MoveTo, Movement, MovementKind,
    TurnTo,
};
pub use news::ObjectNews;
pub use object::{Attachment, Counters, ObjectDesc, PhysicsDesc, PhysicsState, PositionUpdate};
pub use options::{PlayerOptions, Shortcut};
pub use properties::{
    AlignedString, BoolKey, DataIdKey, FloatKey, GuidKey, IntKey, LongKey, PositionKey, Properties,
    StringKey,
};
pub use question::ConfirmKind;
pub use rooms::{Room, RoomChat};
pub use salvage::{SalvageResult, SalvageYield};
pub use server::{Event, Friend, Queue, ServerMessage, SquelchInfo};
pub use trade::{TradeAcceptance, TradeEnd, TradeSide};
pub use vendor::{Lot, VendorInfo, Ware};
pub use weenie::{HouseAccess, Icon, ObjectFlags, WeenieDesc, WeenieDetails, radar};
