//! Everything that a server says.

use glam::Vec3;
use types::{ObjectId, Position, gate::GateNews, stats::SkillId};

use super::{
    Attribute, AttributeId, Channel, CharacterError, CharacterList, ChatType, Counter,
    CreateResponse, DddInterrogation, Enchantment, IntKey, ModelData, MotionUpdate, ObjectDesc,
    PhysicsState, PlayerDescription, PositionUpdate, RoomChat, Skill, SpellLayer, Vital, VitalId,
    WeenieError,
};
use crate::codec::{DecodeError, Reader, Speaker, Wire, Writer, layout, tagged};

tagged! {
    /// A `counter: u8` counts the changes to one key, from 0.
    pub enum ServerMessage {
        0xF658 => CharacterList(list: CharacterList),
        0xF7E1 => ServerName { online: i32, limit: i32, name: String },
        0xF7E5 => DddInterrogation(question: DddInterrogation),
        /// The server wants to patch the data files.
        0xF7E7 => DddBegin { bytes_expected: u32, patches: Vec<([u32; 3], (Vec<u32>, Vec<u32>))> },
        0xF7EA => DddEnd,
        0xF643 => CharacterCreateResponse(response: CreateResponse),
        0xF655 => CharacterDelete,
        0xF7DF => EnterWorldServerReady,
        0xF653 => CharacterLogOff,
        0xF659 => CharacterError(error: CharacterError),
        /// The reason starts with " because".
        0xF7DC => AccountBoot { reason: Option<String> },
        0xF7C1 => AccountBanned { seconds: u32, reason: Option<String> },

        0xF746 => PlayerCreate { guid: ObjectId },
        0xF745 => CreateObject(object: Box<ObjectDesc>),
        0xF7DB => UpdateObject(object: Box<ObjectDesc>),
        0xF625 => ObjDescEvent {
            guid: ObjectId, model: ModelData, instance: Counter, counter: Counter,
        },
        0xF747 => DeleteObject { guid: ObjectId, instance: Counter } align,
        /// The object leaves the 3D world. The counter is that of its position.
        0xF74A => PickupEvent { guid: ObjectId, instance: Counter, counter: Counter },
        /// The instance is the parent's, and the counter that of the child's position.
        0xF749 => ParentEvent {
            parent: ObjectId, child: ObjectId, location: u32, placement: u32,
            instance: Counter, counter: Counter,
        },
        0xF74B => SetState {
            guid: ObjectId, state: PhysicsState, instance: Counter, counter: Counter,
        },
        0xF748 => UpdatePosition(update: PositionUpdate),
        0xF74C => UpdateMotion(update: MotionUpdate),
        0xF74E => VectorUpdate {
            guid: ObjectId, velocity: Vec3, spin: Vec3, instance: Counter, counter: Counter,
        },
        0xF751 => PlayerTeleport { teleport: Counter } align,
        0xF750 => Sound { guid: ObjectId, sound_type: u32, volume: f32 },
        0xF755 => PlayEffect { guid: ObjectId, script_type: u32, intensity: f32 },

        0xF7B0 => Event { player: ObjectId, counter: u32, event: Event },
        0x02BB => HearSpeech { text: String, sender: String, guid: ObjectId, chat_type: ChatType },
        0x02BC => HearRangedSpeech {
            text: String, sender: String, guid: ObjectId, range: f32, chat_type: ChatType,
        },
        0x01E0 => EmoteText { guid: ObjectId, sender: String, text: String },
        0x01E2 => SoulEmote { guid: ObjectId, sender: String, text: String },
        /// A line of chat from the server itself.
        0xF7E0 => Text { text: String, chat_type: ChatType },
        0x019E => PlayerKilled { text: String, victim: ObjectId, killer: ObjectId },
        0xF7DE => RoomChat(chat: RoomChat),
        /// 0 clears; 1 to 6 are fogs; 0x65 to 0x7B are sounds.
        0xEA60 => AdminEnvirons { change: u32 },
        0x02E9 => VitalCurrent { counter: u8, vital: VitalId, value: u32 },
        0x02E7 => PrivateVital { counter: u8, vital: VitalId, value: Vital },
        0x02E3 => PrivateAttribute { counter: u8, attribute: AttributeId, value: Attribute },
        0x02DD => PrivateSkill { counter: u8, skill: SkillId, value: Skill },
        0x02CD => PrivateInt { counter: u8, key: IntKey, value: i32 },
        0x02D1 => PrivateBool { counter: u8, key: u32, value: bool },
        0x02CE => PublicInt { counter: u8, guid: ObjectId, key: IntKey, value: i32 },
        0x02D2 => PublicBool { counter: u8, guid: ObjectId, key: u32, value: bool },
        0x02DB => PrivatePosition { counter: u8, key: u32, value: Position },

        /// From waygate hosts only. The opcode spells "GATE".
        0x4554_4147 => Gate(news: GateNews),
    }
}

tagged! {
    /// What a server tells one player, inside [`ServerMessage::Event`].
    pub enum Event {
        0x0013 => PlayerDescription(description: Box<PlayerDescription>),
        0x0029 => CharacterTitle { version: u32, current: u32, titles: Vec<u32> },
        0x0021 => FriendsList { friends: Vec<Friend>, update_kind: u32 },
        /// The rooms of global chat: allegiance, general, trade, LFG, roleplay, Olthoi, society,
        /// and then each society's own.
        0x0295 => SetTurbineChatChannels { rooms: [u32; 10] },
        0x01C7 => UseDone(error: WeenieError),
        0x028A => WeenieError(error: WeenieError),
        0x028B => WeenieErrorWithString { error: WeenieError, text: String },
        0x02BD => Tell {
            text: String, sender: String, guid: ObjectId, target: ObjectId,
            chat_type: ChatType, secret: u32,
        },
        /// The sender is empty in one's own words.
        0x0147 => ChannelBroadcast { channel: Channel, sender: String, text: String },
        0x01C3 => QueryAgeResponse { name: String, age: String },
        0x0004 => PopupString(text: String),
        0x02EB => TransientString(text: String),
        0x01AC => VictimNotification(text: String),
        0x01EA => PingResponse,
        0x01C0 => UpdateHealth { guid: ObjectId, fraction: f32 },
        0x02C2 => UpdateEnchantment(enchantment: Enchantment),
        0x02C3 => RemoveEnchantment(id: SpellLayer),
        0x02C4 => UpdateEnchantments(enchantments: Vec<Enchantment>),
        0x02C5 => RemoveEnchantments(ids: Vec<SpellLayer>),
        0x02C6 => PurgeEnchantments,
        0x02C7 => DispelEnchantment(id: SpellLayer),
        0x02C8 => DispelEnchantments(ids: Vec<SpellLayer>),
        0x0312 => PurgeBadEnchantments,
    }
}

layout! {
    pub struct Friend {
        pub guid: ObjectId,
        pub online: bool,
        pub appears_offline: bool,
        pub name: String,
        pub friends: Vec<ObjectId>,
        pub friend_of: Vec<ObjectId>,
    }
}

/// The retail client hands each queue to a different part of itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Queue {
    Actions = 3,
    Lobby = 4,
    Ddd = 5,
    Interface = 9,
    World = 10,
}

impl ServerMessage {
    pub fn decode(bytes: &[u8]) -> Result<Self, DecodeError> {
        Reader::new(bytes, Speaker::Server).get()
    }

    pub fn encode(&self) -> Vec<u8> {
        let mut to = Writer::new(Speaker::Server);
        self.write(&mut to);
        to.finish()
    }

    /// The name of the variant or, for an event, of the event's.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Event { event, .. } => event.variant_name(),
            _ => self.variant_name(),
        }
    }

    pub fn is_known(&self) -> bool {
        !matches!(self, Self::Unknown { .. } | Self::Event { event: Event::Unknown { .. }, .. })
    }

    pub fn queue(&self) -> Queue {
        match self {
            Self::DddInterrogation(_) | Self::DddBegin { .. } | Self::DddEnd => Queue::Ddd,
            Self::PlayerCreate { .. }
            | Self::CreateObject(_)
            | Self::UpdateObject(_)
            | Self::ObjDescEvent { .. }
            | Self::DeleteObject { .. }
            | Self::PickupEvent { .. }
            | Self::ParentEvent { .. }
            | Self::SetState { .. }
            | Self::UpdatePosition(_)
            | Self::UpdateMotion(_)
            | Self::VectorUpdate { .. }
            | Self::PlayerTeleport { .. }
            | Self::Sound { .. }
            | Self::PlayEffect { .. }
            | Self::Gate(_) => Queue::World,
            _ => Queue::Interface,
        }
    }
}
