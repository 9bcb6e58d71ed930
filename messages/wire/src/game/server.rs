//! Everything that a server says.

use glam::Vec3;
use types::{
    DataId, ObjectId, Position,
    gate::GateNews,
    item::Locations,
    stats::{self, SkillId},
};

use super::{
    AlignedString, AllegianceProfile, Appraisal, Attribute, Book, BoolKey, Channel, CharacterError,
    CharacterList, ChatType, ConfirmKind, ContractTracker, Counter, CreateResponse, Current,
    DataIdKey, DddInterrogation, Enchantment, Fellow, FellowChange, Fellowship, FloatKey, GuidKey,
    Hit, IntKey, LongKey, ModelData, MotionUpdate, ObjectDesc, Page, PhysicsState,
    PlayerDescription, PositionKey, PositionUpdate, RoomChat, SalvageResult, Skill, SlotKind,
    SpellLayer, StringKey, TradeEnd, TradeSide, VendorInfo, Vital, WasHit, WeenieError,
};
use crate::codec::{DecodeError, Reader, Speaker, Table, Wire, Writer, layout, tagged};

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
        0x02E9 => VitalCurrent { counter: u8, vital: Current, value: u32 },
        0x02E7 => PrivateVital { counter: u8, vital: stats::Vital, value: Vital },
        0x02E3 => PrivateAttribute { counter: u8, attribute: stats::Attribute, value: Attribute },
        0x02DD => PrivateSkill { counter: u8, skill: SkillId, value: Skill },

        // The player's own properties.
        0x02CD => PrivateInt { counter: u8, key: IntKey, value: i32 },
        0x02CF => PrivateLong { counter: u8, key: LongKey, value: i64 },
        0x02D1 => PrivateBool { counter: u8, key: BoolKey, value: bool },
        0x02D3 => PrivateFloat { counter: u8, key: FloatKey, value: f64 },
        0x02D5 => PrivateString { counter: u8, key: StringKey, value: AlignedString },
        0x02D7 => PrivateDataId { counter: u8, key: DataIdKey, value: DataId },
        0x02D9 => PrivateGuid { counter: u8, key: GuidKey, value: ObjectId },
        0x02DB => PrivatePosition { counter: u8, key: PositionKey, value: Position },

        // Any object's properties, the player's included.
        0x02CE => PublicInt { counter: u8, guid: ObjectId, key: IntKey, value: i32 },
        0x02D0 => PublicLong { counter: u8, guid: ObjectId, key: LongKey, value: i64 },
        0x02D2 => PublicBool { counter: u8, guid: ObjectId, key: BoolKey, value: bool },
        0x02D4 => PublicFloat { counter: u8, guid: ObjectId, key: FloatKey, value: f64 },
        /// In this one alone, ACE writes the key before the guid.
        0x02D6 => PublicString { counter: u8, key: StringKey, guid: ObjectId, value: AlignedString },
        0x02D8 => PublicDataId { counter: u8, guid: ObjectId, key: DataIdKey, value: DataId },
        0x02DA => PublicGuid { counter: u8, guid: ObjectId, key: GuidKey, value: ObjectId },
        0x02DC => PublicPosition { counter: u8, guid: ObjectId, key: PositionKey, value: Position },

        /// A possession is gone, with all that was inside it.
        0x0024 => InventoryRemove { guid: ObjectId },
        /// The counter is that of [`IntKey::STACK_SIZE`], and the value that of the whole stack.
        0x0197 => SetStackSize { counter: u8, guid: ObjectId, size: u32, value: u32 },

        /// From waygate hosts only. The opcode spells "GATE".
        0x4554_4147 => Gate(news: GateNews),
    }
}

tagged! {
    /// What a server tells one player, inside [`ServerMessage::Event`].
    pub enum Event {
        0x0013 => PlayerDescription(description: Box<PlayerDescription>),
        0x0021 => FriendsList { friends: Vec<Friend>, update_kind: u32 },
        /// ACE leaves `accounts` empty, and marks an account's character instead.
        0x01F4 => Squelches { accounts: Table<String, u32>, characters: Table<ObjectId, SquelchInfo>, global: SquelchInfo },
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
        0x01EA => PingResponse,

        // Inventory.
        /// Later slots move up, and the place that the item left closes, with no message.
        0x0022 => Contained { item: ObjectId, container: ObjectId, slot: u32, kind: SlotKind },
        0x0023 => Wielded { item: ObjectId, location: Locations },
        0x019A => Dropped(item: ObjectId),
        /// The error is usually 0. A vendor's refusal names the player as the item.
        0x00A0 => InventoryFailed { item: ObjectId, error: WeenieError },
        0x0196 => ViewContents { container: ObjectId, items: Vec<(ObjectId, SlotKind)> },
        0x0052 => ContainerClosed(container: ObjectId),
        0x02B4 => Salvaged(result: SalvageResult),

        // Appraisal.
        0x00C9 => Appraisal(appraisal: Box<Appraisal>),
        0x01C0 => UpdateHealth { guid: ObjectId, fraction: f32 },
        0x0264 => ItemMana { item: ObjectId, fraction: f32, has_mana: bool },

        0x0062 => VendorInfo(info: Box<VendorInfo>),

        // Secure trade.
        0x01FD => TradeOpened { initiator: ObjectId, partner: ObjectId, stamp: f64 },
        /// Both acceptances lapse with this.
        0x0200 => TradeAdded { item: ObjectId, side: TradeSide, slot: u32 },
        /// ACE never sends it.
        0x0201 => TradeRemoved { item: ObjectId, side: TradeSide },
        0x0202 => TradeAccepted(who: ObjectId),
        0x0203 => TradeDeclined(who: ObjectId),
        0x0205 => TradeReset(who: ObjectId),
        0x0207 => TradeFailed { item: ObjectId, error: WeenieError },
        0x0208 => TradeCleared,
        0x01FF => TradeClosed(why: TradeEnd),

        // Combat.
        0x01B8 => AttackBegins,
        /// [`WeenieError::CANCELLED`] is the normal ending, and 0 means that the attack repeats.
        0x01A7 => AttackDone(error: WeenieError),
        0x01B1 => Hit(hit: Hit),
        0x01B2 => WasHit(hit: WasHit),
        0x01B3 => Missed { victim: String },
        0x01B4 => Evaded { attacker: String },
        0x01AD => Killed(text: String),
        0x01AC => VictimNotification(text: String),

        // Magic.
        0x02C1 => SpellLearned(spell: SpellLayer),
        0x01A8 => SpellForgotten(spell: SpellLayer),
        0x02C2 => UpdateEnchantment(enchantment: Enchantment),
        0x02C3 => RemoveEnchantment(id: SpellLayer),
        0x02C4 => UpdateEnchantments(enchantments: Vec<Enchantment>),
        0x02C5 => RemoveEnchantments(ids: Vec<SpellLayer>),
        0x02C6 => PurgeEnchantments,
        0x02C7 => DispelEnchantment(id: SpellLayer),
        0x02C8 => DispelEnchantments(ids: Vec<SpellLayer>),
        0x0312 => PurgeBadEnchantments,

        // Titles and contracts.
        0x0029 => CharacterTitle { version: u32, current: u32, titles: Vec<u32> },
        0x002B => TitleGained { title: u32, shown: bool },
        0x0314 => Contracts(trackers: Table<u32, ContractTracker>),
        0x0315 => Contract { tracker: ContractTracker, delete: bool, show: bool },

        // Questions.
        0x0274 => Confirm { kind: ConfirmKind, context: u32, text: String },
        0x0276 => ConfirmExpired { kind: ConfirmKind, context: u32 },

        // Books. Pages count from 0.
        0x00B4 => Book(book: Box<Book>),
        0x00B8 => Page { book: ObjectId, number: u32, page: Page },
        /// ACE always claims success.
        0x00B5 => PageWritten { book: ObjectId, number: u32, success: bool },
        0x00B6 => PageAdded { book: ObjectId, number: u32, success: bool },
        0x00B7 => PageDeleted { book: ObjectId, number: u32, success: bool },

        // Fellowships.
        0x02BE => Fellowship(fellowship: Box<Fellowship>),
        0x02C0 => FellowUpdate { guid: ObjectId, fellow: Fellow, change: FellowChange },
        0x00A3 => FellowQuit(player: ObjectId),
        0x00A4 => FellowDismissed(player: ObjectId),
        0x02BF => Disbanded,
        0x01C9 => FellowshipDone,

        // Allegiance.
        0x0020 => Allegiance { rank: u32, profile: Box<AllegianceProfile> },
        0x01C8 => AllegianceDone(error: WeenieError),
        0x027C => Member { player: ObjectId, profile: Box<AllegianceProfile> },
        0x027A => MemberLogin { player: ObjectId, online: bool },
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

layout! {
    #[derive(Default)]
    pub struct SquelchInfo {
        /// Masks of chat types.
        pub filters: Vec<u32>,
        pub name: String,
        pub is_whole_account: bool,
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
