//! What an object is to the game, apart from its body. The game calls this side of it a weenie.

use types::{
    DataId, ObjectId,
    item::{Coverage, ItemType, Locations},
};

use super::{BoolKey, DataIdKey, GuidKey, IntKey};
use crate::codec::{Reader, Result, Table, Wire, Writer, flag, flagged, layout};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct WeenieDesc {
    pub name: String,
    pub class_id: u32,
    pub icon: Icon,
    pub item_type: ItemType,
    pub flags: ObjectFlags,
    pub details: WeenieDetails,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Icon(pub DataId);

impl Icon {
    const BASE: u32 = 0x0600_0000;
}

impl Wire for Icon {
    fn read(from: &mut Reader<'_>) -> Result<Self> {
        from.packed_id(Self::BASE).map(Self)
    }

    fn write(&self, to: &mut Writer) {
        to.packed_id(self.0, Self::BASE);
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct ObjectFlags: u32 {
        const OPENABLE = 0x1;
        const INSCRIBABLE = 0x2;
        const STUCK = 0x4;
        const PLAYER = 0x8;
        const ATTACKABLE = 0x10;
        const PLAYER_KILLER = 0x20;
        const HIDDEN_ADMIN = 0x40;
        const HIDDEN_FROM_INTERFACE = 0x80;
        const BOOK = 0x100;
        const VENDOR = 0x200;
        const DOOR = 0x1000;
        const CORPSE = 0x2000;
        const LIFESTONE = 0x4000;
        const FOOD = 0x8000;
        const HEALER = 0x1_0000;
        const LOCKPICK = 0x2_0000;
        const PORTAL = 0x4_0000;
        const ADMIN = 0x10_0000;
        const FREE_PK = 0x20_0000;
        /// A pack or a focus.
        const TAKES_PACK_SLOT = 0x80_0000;
        const RETAINED = 0x100_0000;
        const PK_LITE = 0x200_0000;
        const BINDSTONE = 0x800_0000;
        const WIELD_ON_USE = 0x2000_0000;
        const WIELD_LEFT = 0x4000_0000;
    }
}

/// The object flag which says that a second word of detail flags follows.
const MORE_FLAGS: u32 = 0x400_0000;

flagged! {
    /// The bits above 32 are those of the second flags word.
    pub struct WeenieDetails {
        0x1 => plural: String,
        0x2 => item_capacity: u8,
        0x4 => container_capacity: u8,
        0x100 => ammo_type: u16,
        0x8 => value: u32,
        /// The low half says where it must be to be used, and the high half where its target must.
        0x10 => usability: u32,
        0x20 => use_radius: f32,
        0x8_0000 => target_type: ItemType,
        0x80 => icon_effects: u32,
        0x200 => combat_use: u8,
        0x400 => structure: u16,
        0x800 => max_structure: u16,
        0x1000 => stack_size: u16,
        0x2000 => max_stack_size: u16,
        0x4000 => container: ObjectId,
        0x8000 => wielder: ObjectId,
        0x1_0000 => valid_locations: Locations,
        0x2_0000 => wielded_location: Locations,
        0x4_0000 => coverage: Coverage,
        0x10_0000 => radar_colour: u8,
        0x80_0000 => radar_behaviour: u8,
        0x800_0000 => script: u16,
        0x100_0000 => workmanship: f32,
        0x20_0000 => burden: u16,
        0x40_0000 => spell: u16,
        0x200_0000 => house_owner: ObjectId,
        0x400_0000 => house_access: HouseAccess,
        0x2000_0000 => hook_item_types: u32,
        0x40 => monarch: ObjectId,
        0x1000_0000 => hook_type: u16,
        0x4000_0000 => overlay: Icon,
        0x1_0000_0000 => underlay: Icon,
        0x8000_0000 => material: u32,
        0x2_0000_0000 => cooldown_id: u32,
        0x4_0000_0000 => cooldown_seconds: f64,
        0x8_0000_0000 => pet_owner: ObjectId,
    }
}

layout! {
    pub struct HouseAccess {
        pub version: u32,
        pub open: bool,
        pub monarch: ObjectId,
        pub guests: Table<ObjectId, u32>,
    }
}

impl WeenieDesc {
    const NOT_USABLE: u32 = 0x1;
    /// Values of [`IntKey::PK_STATUS`].
    const PLAYER_KILLER: u32 = 0x4;
    const PK_LITE: u32 = 0x40;

    pub fn is_usable(&self) -> bool {
        self.details.usability.is_some_and(|usability| usability > Self::NOT_USABLE)
    }

    /// Whether it is used on something else, as a key is.
    pub fn needs_target(&self) -> bool {
        self.details.usability.is_some_and(|usability| usability >> 16 != 0)
    }

    pub fn count(&self) -> u32 {
        self.details.stack_size.map_or(1, u32::from)
    }

    /// No message gives a stack's new burden, so it is scaled with the size.
    pub fn set_stack(&mut self, size: u32, value: u32) {
        let before = i64::from(self.count().max(1));
        let scaled = |burden: u16| short(i64::from(burden) * i64::from(size) / before);
        self.details.burden = self.details.burden.map(scaled);
        (self.details.stack_size, self.details.value) = (Some(short(size.into())), Some(value));
    }

    /// Takes in a public update, unless it is of a property that a description does not have.
    /// So do the three functions that follow.
    pub fn set_int(&mut self, key: IntKey, value: i32) {
        let (details, bits, short) = (&mut self.details, value as u32, short(value.into()));
        match key {
            IntKey::ITEM_TYPE => self.item_type = ItemType::from_bits_retain(bits),
            IntKey::COVERAGE => details.coverage = Some(Coverage::from_bits_retain(bits)),
            IntKey::ENCUMBRANCE => details.burden = Some(short),
            IntKey::ITEM_SLOTS => details.item_capacity = Some(value as u8),
            IntKey::PACK_SLOTS => details.container_capacity = Some(value as u8),
            IntKey::VALID_LOCATIONS => {
                details.valid_locations = Some(Locations::from_bits_retain(bits));
            }
            IntKey::WIELDED_LOCATION => {
                details.wielded_location = (bits != 0).then(|| Locations::from_bits_retain(bits));
            }
            IntKey::MAX_STACK_SIZE => details.max_stack_size = Some(short),
            IntKey::STACK_SIZE => details.stack_size = Some(short),
            IntKey::USABILITY => details.usability = Some(bits),
            IntKey::ICON_EFFECTS => details.icon_effects = Some(bits),
            IntKey::VALUE => details.value = Some(bits),
            IntKey::MAX_USES => details.max_structure = Some(short),
            IntKey::USES => details.structure = Some(short),
            IntKey::PK_STATUS => {
                self.flags.set(ObjectFlags::PLAYER_KILLER, bits == Self::PLAYER_KILLER);
                self.flags.set(ObjectFlags::PK_LITE, bits == Self::PK_LITE);
            }
            _ => {}
        }
    }

    pub fn set_bool(&mut self, key: BoolKey, value: bool) {
        match key {
            BoolKey::LOCKED => self.flags.set(ObjectFlags::OPENABLE, !value),
            BoolKey::RETAINED => self.flags.set(ObjectFlags::RETAINED, value),
            _ => {}
        }
    }

    pub fn set_data_id(&mut self, key: DataIdKey, value: DataId) {
        match key {
            DataIdKey::ICON => self.icon = Icon(value),
            DataIdKey::OVERLAY => self.details.overlay = value.some().map(Icon),
            DataIdKey::UNDERLAY => self.details.underlay = value.some().map(Icon),
            _ => {}
        }
    }

    pub fn set_guid(&mut self, key: GuidKey, value: ObjectId) {
        let value = (value != ObjectId::default()).then_some(value);
        match key {
            GuidKey::CONTAINER => self.details.container = value,
            GuidKey::WIELDER => self.details.wielder = value,
            GuidKey::MONARCH => self.details.monarch = value,
            _ => {}
        }
    }
}

/// The nearest number that a description's 16-bit fields can hold.
fn short(number: i64) -> u16 {
    number.clamp(0, u16::MAX.into()) as u16
}

impl Wire for WeenieDesc {
    fn read(from: &mut Reader<'_>) -> Result<Self> {
        let (first_flags, name) = from.get::<(u32, _)>()?;
        let (class_id, icon, item_type) = (from.packed()?, from.get()?, from.get()?);
        let object_flags: u32 = from.get()?;
        from.align();
        let second_flags = from.get_if::<u32>(object_flags & MORE_FLAGS != 0)?.unwrap_or(0);
        let present = u64::from(second_flags) << 32 | u64::from(first_flags);
        let details = WeenieDetails::read_flagged(from, present)?;
        from.align();
        let flags = ObjectFlags::from_bits_retain(object_flags & !MORE_FLAGS);
        Ok(Self { name, class_id, icon, item_type, flags, details })
    }

    fn write(&self, to: &mut Writer) {
        let present = self.details.flags();
        let second_flags = Some((present >> 32) as u32).filter(|&flags| flags != 0);
        let object_flags =
            self.flags.bits() & !MORE_FLAGS | flag(second_flags.is_some(), MORE_FLAGS);
        to.put(&(present as u32)).put(&self.name).packed(self.class_id).put(&self.icon);
        to.put(&self.item_type).put(&object_flags).align();
        self.details.write_flagged(to.each(&second_flags));
        to.align();
    }
}

/// Values of `radar_colour`.
pub mod radar {
    pub const BLUE: u8 = 1;
    /// Creatures other than townsfolk.
    pub const GOLD: u8 = 2;
    pub const PURPLE: u8 = 4;
    pub const YELLOW: u8 = 8;
}
