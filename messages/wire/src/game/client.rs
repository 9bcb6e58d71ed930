//! Everything that a client says.

use glam::Vec3;
use types::{ObjectId, Position, gate::GateRequest};

use super::{
    Channel, CharacterCreate, ChatType, Counter, Counters, DddResponse, Keys, Queue, RoomChat,
};
use crate::codec::{DecodeError, Reader, Speaker, Wire, Writer, flag, layout, tagged};

tagged! {
    pub enum ClientMessage {
        0xF7E6 => DddInterrogationResponse(response: DddResponse),
        0xF7EA => DddEnd,
        0xF656 => CharacterCreate(character: Box<CharacterCreate>),
        /// The slot is an index into the last character list.
        0xF655 => CharacterDelete { account: String, slot: u32 },
        0xF7C8 => EnterWorldRequest,
        0xF657 => EnterWorld { guid: ObjectId, account: String },
        0xF653 => CharacterLogOff,
        /// Servers ignore the counter.
        0xF7B1 => Action { counter: u32, action: Action },
        0xF7DE => RoomChat(chat: RoomChat),
        /// To waygate hosts only. The opcode spells "GATE".
        0x4554_4147 => Gate(request: GateRequest),
    }
}

tagged! {
    /// What a character does in the world, inside [`ClientMessage::Action`].
    pub enum Action {
        /// Due after every entry to the world and every teleport.
        0x00A1 => LoginComplete,
        0xF61C => MoveToState(state: MoveToState) align,
        0xF753 => AutonomousPosition(report: PositionReport) align,
        0xF61B => Jump(jump: Jump),
        0x0036 => Use(target: ObjectId),
        /// A leading `@` makes it a command to the server.
        0x0015 => Talk(text: String),
        0x005D => Tell { text: String, target: String },
        0x01DF => Emote(text: String),
        0x0147 => ChatChannel { channel: Channel, text: String },
        0x000F => SetAfkMode(away: bool),
        0x01C2 => QueryAge(target: String),
        0x01C4 => QueryBirth(target: String),
        0x0018 => AddFriend(name: String),
        0x0017 => RemoveFriend(guid: ObjectId),
        /// A guid of 0 leaves it to the name.
        0x0058 => Squelch { on: bool, guid: ObjectId, name: String, chat_type: ChatType },
        0x005B => Filter { on: bool, chat_type: ChatType },
        /// These five concern who may loot whose corpse.
        0x0216 => ClearConsents,
        0x0217 => ListConsents,
        0x0218 => RemoveConsent(name: String),
        0x0219 => AddPermit(name: String),
        0x021A => RemovePermit(name: String),
        0x0063 => TeleToLifestone,
        0x028D => TeleToMarketplace,
        0x0262 => TeleToHouse,
        0x0278 => TeleToMansion,
        0x02AB => TeleToAllegianceHometown,
        0x0027 => TeleToPkArena,
        0x0026 => TeleToPkLiteArena,
        0x028F => EnterPkLite,
        0x0279 => Suicide,
        0x01E9 => PingRequest,
    }
}

layout! {
    /// What the client had heard of its own body when it made a report.
    #[derive(Copy, Default, Eq)]
    pub struct Stamps {
        pub instance: Counter,
        pub server_control: Counter,
        pub teleport: Counter,
        pub force_position: Counter,
    }
}

impl From<Counters> for Stamps {
    fn from(counters: Counters) -> Self {
        let Counters { instance, server_control, teleport, force_position, .. } = counters;
        Self { instance, server_control, teleport, force_position }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PositionReport {
    pub position: Position,
    pub stamps: Stamps,
    pub on_ground: bool,
}

/// The keys held have changed. This cancels a walk that the server ordered.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MoveToState {
    pub keys: Keys,
    pub report: PositionReport,
    pub standing_long_jump: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Jump {
    pub extent: f32,
    /// In the body's own frame.
    pub velocity: Vec3,
    /// Where it left the ground. Some clients send something shorter here.
    pub from: Option<(Position, Stamps)>,
}

impl Wire for Jump {
    fn read(from: &mut Reader<'_>) -> Result<Self, DecodeError> {
        Ok(Self { extent: from.get()?, velocity: from.get()?, from: from.get().ok() })
    }

    fn write(&self, to: &mut Writer) {
        to.put(&self.extent).put(&self.velocity).each(&self.from);
    }
}

const ON_GROUND: u32 = 0x1;
const STANDING_LONG_JUMP: u32 = 0x2;

impl PositionReport {
    /// Also gives the byte of flags, in which MoveToState has more to say.
    fn read_with_flags(from: &mut Reader<'_>) -> Result<(Self, u32), DecodeError> {
        let (position, stamps) = from.get()?;
        let flags = u32::from(from.get::<u8>()?);
        Ok((Self { position, stamps, on_ground: flags & ON_GROUND != 0 }, flags))
    }

    fn write_with_flags(&self, to: &mut Writer, flags: u32) {
        let flags = flags | flag(self.on_ground, ON_GROUND);
        to.put(&self.position).put(&self.stamps).put(&(flags as u8));
    }
}

impl Wire for PositionReport {
    fn read(from: &mut Reader<'_>) -> Result<Self, DecodeError> {
        Ok(Self::read_with_flags(from)?.0)
    }

    fn write(&self, to: &mut Writer) {
        self.write_with_flags(to, 0);
    }
}

impl Wire for MoveToState {
    fn read(from: &mut Reader<'_>) -> Result<Self, DecodeError> {
        let keys = from.get()?;
        let (report, flags) = PositionReport::read_with_flags(from)?;
        Ok(Self { keys, report, standing_long_jump: flags & STANDING_LONG_JUMP != 0 })
    }

    fn write(&self, to: &mut Writer) {
        let flags = flag(self.standing_long_jump, STANDING_LONG_JUMP);
        self.report.write_with_flags(to.put(&self.keys), flags);
    }
}

impl ClientMessage {
    pub fn decode(bytes: &[u8]) -> Result<Self, DecodeError> {
        Reader::new(bytes, Speaker::Client).get()
    }

    pub fn encode(&self) -> Vec<u8> {
        let mut to = Writer::new(Speaker::Client);
        self.write(&mut to);
        to.finish()
    }

    /// The name of the variant or, for an action, of the action's.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Action { action, .. } => action.variant_name(),
            _ => self.variant_name(),
        }
    }

    pub fn queue(&self) -> Queue {
        match self {
            Self::DddInterrogationResponse(_) | Self::DddEnd => Queue::Ddd,
            Self::Action { .. } | Self::Gate(_) => Queue::Actions,
            _ => Queue::Lobby,
        }
    }
}
