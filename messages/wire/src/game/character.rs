//! The player's own character, as described on entering the world.

use types::{
    ObjectId,
    stats::{self, SkillId, Training},
};

use super::{Enchantments, PlayerOptions, Properties, SlotKind, Worn};
use crate::codec::{Reader, Result, Table, Wire, Writer, flag, layout};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PlayerDescription {
    /// 10 for a player.
    pub weenie_type: u32,
    pub properties: Properties,
    /// In the order of [`stats::Attribute::ALL`].
    pub attributes: [Attribute; 6],
    /// In the order of [`stats::Vital::ALL`].
    pub vitals: [Vital; 3],
    pub skills: Table<SkillId, Skill>,
    /// The spells known, each with the value 2.
    pub spells: Table<u32, f32>,
    pub enchantments: Enchantments,
    pub options: PlayerOptions,
    /// The main pack only: items, and then packs and foci, each in slot order.
    pub carried: Vec<(ObjectId, SlotKind)>,
    pub worn: Vec<Worn>,
}

layout! {
    #[derive(Copy, Default, Eq)]
    pub struct Attribute {
        pub ranks: u32,
        pub start: u32,
        pub xp: u32,
    }
}

layout! {
    #[derive(Copy, Default, Eq)]
    pub struct Vital {
        pub ranks: u32,
        pub start: u32,
        pub xp: u32,
        pub current: u32,
    }
}

/// Names a vital's current value, whose id is one more than that of its maximum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Current(pub stats::Vital);

impl Wire for Current {
    fn read(from: &mut Reader<'_>) -> Result<Self> {
        from.get().map(Self)
    }

    fn write(&self, to: &mut Writer) {
        to.put(&(self.0 as u32 + 1));
    }
}

layout! {
    #[derive(Copy)]
    pub struct Skill {
        pub ranks: u16,
        pub version: u16,
        pub training: Training,
        pub xp: u32,
        pub init: u32,
        pub resistance: u32,
        pub last_used: f64,
    }
}

impl Skill {
    pub fn new(training: Training, init: u32, ranks: u16) -> Self {
        Self { ranks, version: 1, training, xp: 0, init, resistance: 0, last_used: 0.0 }
    }
}

/// The window layout has no length. It ends where what is left is exactly the two lists of possessions.
fn read_layout(from: &mut Reader<'_>) -> Result<Vec<u8>> {
    fn after_list(bytes: &[u8], item_size: usize) -> Option<&[u8]> {
        let (count, items) = bytes.split_first_chunk()?;
        items.get((u32::from_le_bytes(*count) as usize).checked_mul(item_size)?..)
    }
    let is_possessions =
        |bytes| after_list(bytes, 8).and_then(|worn| after_list(worn, 12)) == Some(&[]);
    let rest = from.unread();
    let length = (0..rest.len()).step_by(4).find(|&length| is_possessions(&rest[length..]));
    let length = length.ok_or_else(|| from.invalid("list of possessions"))?;
    Ok(from.take(length)?.to_vec())
}

impl PlayerDescription {
    const ATTRIBUTES: u32 = 0x1;
    const SKILLS: u32 = 0x2;
    const SPELLS: u32 = 0x100;
    const ENCHANTMENTS: u32 = 0x200;
    /// One bit for each attribute, then one for each vital.
    const EVERY_ATTRIBUTE: u32 = 0x1FF;
}

impl Wire for PlayerDescription {
    fn read(from: &mut Reader<'_>) -> Result<Self> {
        let [tables, weenie_type] = from.get()?;
        let properties = Properties {
            ints: from.get_flagged(tables, 0x1)?,
            longs: from.get_flagged(tables, 0x80)?,
            bools: from.get_flagged(tables, 0x2)?,
            floats: from.get_flagged(tables, 0x4)?,
            strings: from.get_flagged(tables, 0x10)?,
            data_ids: from.get_flagged(tables, 0x8)?,
            guids: from.get_flagged(tables, 0x40)?,
            positions: from.get_flagged(tables, 0x20)?,
        };
        let (flags, _has_health) = from.get::<(u32, bool)>()?;
        let present = from.get_flagged(flags, Self::ATTRIBUTES)?;
        let (mut attributes, mut vitals) = ([Attribute::default(); 6], [Vital::default(); 3]);
        for (bit, attribute) in attributes.iter_mut().enumerate() {
            *attribute = from.get_flagged(present, 1 << bit)?;
        }
        for (bit, vital) in (attributes.len()..).zip(&mut vitals) {
            *vital = from.get_flagged(present, 1 << bit)?;
        }
        Ok(Self {
            weenie_type,
            properties,
            attributes,
            vitals,
            skills: from.get_flagged(flags, Self::SKILLS)?,
            spells: from.get_flagged(flags, Self::SPELLS)?,
            enchantments: from.get_flagged(flags, Self::ENCHANTMENTS)?,
            options: PlayerOptions::read_with(from, read_layout)?,
            carried: from.get()?,
            worn: from.get()?,
        })
    }

    fn write(&self, to: &mut Writer) {
        let Properties { ints, longs, bools, floats, strings, data_ids, guids, positions } =
            &self.properties;
        let tables = ints.flag(0x1)
            | longs.flag(0x80)
            | bools.flag(0x2)
            | floats.flag(0x4)
            | strings.flag(0x10)
            | data_ids.flag(0x8)
            | guids.flag(0x40)
            | positions.flag(0x20);
        self.properties.write_values(to.put(&[tables, self.weenie_type]));
        to.each(guids.unless_empty()).each(positions.unless_empty());

        let enchantments = (self.enchantments.flags() != 0).then_some(&self.enchantments);
        let flags = (Self::ATTRIBUTES | Self::SKILLS)
            | self.spells.flag(Self::SPELLS)
            | flag(enchantments.is_some(), Self::ENCHANTMENTS);
        to.put(&flags).put(&true);
        to.put(&Self::EVERY_ATTRIBUTE).put(&self.attributes).put(&self.vitals);
        to.put(&self.skills).each(self.spells.unless_empty()).each(enchantments);
        to.put(&self.options).put(&self.carried).put(&self.worn);
    }
}
