//! Everything that a client says.

use glam::Vec3;
use types::{
    ObjectId, Position,
    gate::GateRequest,
    item::Locations,
    stats::{Attribute, SkillId, Vital},
};

use super::{
    AllegianceLock, AttackHeight, Channel, CharacterCreate, ChatType, CombatMode, ConfirmKind,
    Counter, Counters, DddResponse, Keys, Lot, PlayerOptions, Queue, RoomChat, Shortcut,
    TradeAcceptance,
};
use crate::codec::{DecodeError, Reader, Speaker, Wire, Writer, flag, layout, tagged};

tagged! {
    pub enum ClientMessage {
        0xF7E6 => DddInterrogationResponse(response: DddResponse),
        0xF7EA => DddEnd,
        0xF656 => CharacterCreate(character: Box<CharacterCreate>),
        /// The slot is an index into the last character list.
        0xF655 => CharacterDelete { account: String, slot: u32 },
        /// Undoes a deletion that is still pending. It is answered like a creation.
        0xF7D9 => CharacterRestore { guid: ObjectId },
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

        // Options. None of these is answered.
        0x0005 => SetOption { index: u32, on: bool },
        0x01A1 => SetOptions(options: Box<PlayerOptions>),
        0x019C => AddShortcut(shortcut: Shortcut),
        0x019D => RemoveShortcut { slot: u32 },
        0x01E3 => AddToSpellBar { spell: u32, position: u32, bar: u32 },
        0x01E4 => RemoveFromSpellBar { spell: u32, bar: u32 },
        0x0224 => SetComponentLevel { class: u32, level: u32 },
        0x0286 => SetSpellbookFilter(filter: u32),

        // Inventory. The main pack is the player.
        0x0019 => PutInContainer { item: ObjectId, container: ObjectId, slot: u32 },
        0x001A => Wield { item: ObjectId, location: Locations },
        0x001B => Drop(item: ObjectId),
        0x00CD => Give { recipient: ObjectId, item: ObjectId, amount: i32 },
        0x0054 => Merge { source: ObjectId, target: ObjectId, amount: i32 },
        0x0055 => SplitToContainer { stack: ObjectId, container: ObjectId, slot: u32, amount: i32 },
        0x0056 => SplitToGround { stack: ObjectId, amount: i32 },
        0x019B => SplitToWield { stack: ObjectId, location: Locations, amount: i32 },
        0x0035 => UseOn { item: ObjectId, target: ObjectId },
        0x0195 => StopViewing(container: ObjectId),
        /// Empty text erases the inscription.
        0x00BF => Inscribe { item: ObjectId, text: String },
        0x027D => Salvage { tool: ObjectId, items: Vec<ObjectId> },

        // Appraisal.
        0x00C8 => Appraise(target: ObjectId),
        /// Also tells the server what is selected; 0 for nothing.
        0x01BF => QueryHealth(target: ObjectId),
        0x0263 => QueryItemMana(item: ObjectId),

        // Vendors. ACE reads neither currency.
        0x005F => Buy { vendor: ObjectId, lots: Vec<Lot>, currency: Option<u32> },
        0x0060 => Sell { vendor: ObjectId, lots: Vec<Lot>, currency: Option<u32> },

        // Secure trade.
        0x01F6 => OpenTrade(partner: ObjectId),
        0x01F7 => CloseTrade,
        0x01F8 => AddToTrade { item: ObjectId, slot: u32 },
        0x01FA => AcceptTrade(acceptance: TradeAcceptance),
        0x01FB => DeclineTrade,
        0x0204 => ResetTrade,

        // Combat. Power and accuracy are from 0 to 1.
        0x0053 => SetCombatMode(mode: CombatMode),
        0x0008 => MeleeAttack { target: ObjectId, height: AttackHeight, power: f32 },
        0x000A => MissileAttack { target: ObjectId, height: AttackHeight, accuracy: f32 },
        0x01B7 => CancelAttack,

        // Magic.
        0x004A => CastOn { target: ObjectId, spell: u32 },
        0x0048 => Cast { spell: u32 },
        0x01A8 => ForgetSpell { spell: u32 },

        // Advancement. `xp` is the experience to add.
        0x0045 => RaiseAttribute { attribute: Attribute, xp: u32 },
        0x0044 => RaiseVital { vital: Vital, xp: u32 },
        0x0046 => RaiseSkill { skill: SkillId, xp: u32 },
        0x0047 => TrainSkill { skill: SkillId, credits: u32 },
        0x002C => SetTitle(title: u32),
        0x0316 => AbandonContract(contract: u32),

        0x0275 => ConfirmAnswer { kind: ConfirmKind, context: u32, yes: bool },

        // Books. Pages count from 0.
        0x00AA => ReadBook(book: ObjectId),
        0x00AC => AddPage(book: ObjectId),
        0x00AE => ReadPage { book: ObjectId, number: u32 },
        0x00AD => DeletePage { book: ObjectId, number: u32 },
        0x00AB => WritePage { book: ObjectId, number: u32, text: String },

        // Fellowships.
        0x00A2 => CreateFellowship { name: String, share_xp: bool },
        0x00A5 => Recruit(player: ObjectId),
        0x00A4 => Dismiss(player: ObjectId),
        0x0290 => MakeLeader(player: ObjectId),
        0x00A3 => QuitFellowship { disband: bool },
        0x0291 => SetFellowshipOpen(open: bool),
        /// Fellows' vitals are sent only while this is on.
        0x00A6 => WatchFellowship(on: bool),

        // Allegiance.
        0x001D => Swear(patron: ObjectId),
        0x001E => BreakAllegiance(patron_or_vassal: ObjectId),
        0x001F => RequestAllegiance(on: bool),
        0x027B => RequestMember(name: String),
        0x0033 => SetAllegianceName(name: String),
        0x0030 => QueryAllegianceName,
        0x0031 => ClearAllegianceName,
        0x0254 => SetMessageOfTheDay(text: String),
        0x0255 => QueryMessageOfTheDay,
        0x0256 => ClearMessageOfTheDay,
        0x003B => AppointOfficer { name: String, level: u32 },
        0x02A5 => RemoveOfficer(name: String),
        0x02A6 => ListOfficers,
        0x02A7 => ClearOfficers,
        0x003C => SetOfficerTitle { level: u32, title: String },
        0x003D => ListOfficerTitles,
        0x003E => ClearOfficerTitles,
        0x0040 => ApproveVassal(name: String),
        0x02A1 => BanMember(name: String),
        0x02A2 => UnbanMember(name: String),
        0x02A3 => ListBans,
        0x0277 => BootMember { name: String, whole_account: bool },
        0x003F => LockAllegiance(order: AllegianceLock),
        0x02A0 => BootFromChat { name: String, reason: String },
        0x0041 => GagInChat { name: String, on: bool },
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
