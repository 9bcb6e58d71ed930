//! The player's own character, as described on entering the world.

use types::{DataId, ObjectId, Position, stats::Training};

use crate::codec::{Reader, Result, Table, Wire, Writer, flag, layout};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PlayerDescription {
    pub properties: Properties,
    /// In the order of [`AttributeId`](super::AttributeId).
    pub attributes: [Attribute; 6],
    /// Health, stamina, mana.
    pub vitals: [Vital; 3],
    pub skills: Table<Skill>,
    pub spells: Table<f32>,
    pub enchantments: Enchantments,
    pub options: PlayerOptions,
    /// Each with its kind of container, or 0.
    pub carried: Vec<(ObjectId, u32)>,
    /// Each with its location and priority.
    pub worn: Vec<(ObjectId, [u32; 2])>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties {
    /// 10 for a player.
    pub weenie_type: u32,
    pub ints: Table<i32>,
    pub longs: Table<i64>,
    pub bools: Table<bool>,
    pub floats: Table<f64>,
    /// Key 1 is the name.
    pub strings: Table<String>,
    pub data_ids: Table<DataId>,
    pub guids: Table<ObjectId>,
    pub positions: Table<Position>,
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

layout! {
    /// Names one casting of a spell on a character.
    #[derive(Copy, Default, Eq, PartialOrd, Ord)]
    pub struct SpellLayer {
        pub spell: u16,
        pub layer: u16,
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Enchantment {
    pub id: SpellLayer,
    /// Within a category only the most powerful counts.
    pub category: u16,
    pub power: u32,
    pub start: f64,
    pub duration: f64,
    pub caster: ObjectId,
    pub degrade_modifier: f32,
    pub degrade_limit: f32,
    pub last_degraded: f64,
    /// Bits that say what `key` names, and how `value` applies.
    pub kind: u32,
    pub key: u32,
    pub value: f32,
    pub set: Option<u32>,
}

impl Enchantment {
    pub const ATTRIBUTE: u32 = 0x1;
    pub const VITAL: u32 = 0x2;
    pub const SKILL: u32 = 0x10;
    /// With a key of 0, it applies to every figure of its kind.
    pub const MANY: u32 = 0x2000;
    pub const MULTIPLIES: u32 = 0x4000;
    pub const ADDS: u32 = 0x8000;
    /// The weakness that follows death.
    pub const VITAE: u32 = 0x80_0000;
    pub const BENEFICIAL: u32 = 0x200_0000;
}

impl Wire for Enchantment {
    fn read(from: &mut Reader<'_>) -> Result<Self> {
        let (id, [category, has_set]) = from.get::<(_, [u16; 2])>()?;
        Ok(Self {
            id,
            category,
            power: from.get()?,
            start: from.get()?,
            duration: from.get()?,
            caster: from.get()?,
            degrade_modifier: from.get()?,
            degrade_limit: from.get()?,
            last_degraded: from.get()?,
            kind: from.get()?,
            key: from.get()?,
            value: from.get()?,
            set: from.get_if(has_set != 0)?,
        })
    }

    fn write(&self, to: &mut Writer) {
        to.put(&self.id).put(&[self.category, self.set.is_some().into()]).put(&self.power);
        to.put(&self.start).put(&self.duration).put(&self.caster);
        to.put(&self.degrade_modifier).put(&self.degrade_limit).put(&self.last_degraded);
        to.put(&self.kind).put(&self.key).put(&self.value).each(&self.set);
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Enchantments {
    pub multiplying: Vec<Enchantment>,
    pub adding: Vec<Enchantment>,
    pub cooldowns: Vec<Enchantment>,
    pub vitae: Option<Enchantment>,
}

/// The retail client's interface settings, which a server keeps for it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PlayerOptions {
    pub switches: [u32; 2],
    pub shortcuts: Vec<[u32; 3]>,
    pub spell_bars: [Vec<u32>; 8],
    pub components: Table<u32>,
    pub spellbook_filters: u32,
    pub layout: Vec<u8>,
}

/// An absent table or list reads as an empty one.
fn read_if<T: Wire + Default>(from: &mut Reader<'_>, flags: u32, bit: u32) -> Result<T> {
    Ok(from.get_if(flags & bit != 0)?.unwrap_or_default())
}

fn unless_empty<T>(list: &Vec<T>) -> Option<&Vec<T>> {
    (!list.is_empty()).then_some(list)
}

fn table_flag<V>(table: &Table<V>, bit: u32) -> u32 {
    flag(!table.entries.is_empty(), bit)
}

impl Wire for Properties {
    fn read(from: &mut Reader<'_>) -> Result<Self> {
        let [flags, weenie_type] = from.get()?;
        Ok(Self {
            weenie_type,
            ints: read_if(from, flags, 0x1)?,
            longs: read_if(from, flags, 0x80)?,
            bools: read_if(from, flags, 0x2)?,
            floats: read_if(from, flags, 0x4)?,
            strings: read_if(from, flags, 0x10)?,
            data_ids: read_if(from, flags, 0x8)?,
            guids: read_if(from, flags, 0x40)?,
            positions: read_if(from, flags, 0x20)?,
        })
    }

    fn write(&self, to: &mut Writer) {
        let flags = table_flag(&self.ints, 0x1)
            | table_flag(&self.longs, 0x80)
            | table_flag(&self.bools, 0x2)
            | table_flag(&self.floats, 0x4)
            | table_flag(&self.strings, 0x10)
            | table_flag(&self.data_ids, 0x8)
            | table_flag(&self.guids, 0x40)
            | table_flag(&self.positions, 0x20);
        to.put(&[flags, self.weenie_type]);
        to.each(self.ints.unless_empty()).each(self.longs.unless_empty());
        to.each(self.bools.unless_empty()).each(self.floats.unless_empty());
        to.each(self.strings.unless_empty()).each(self.data_ids.unless_empty());
        to.each(self.guids.unless_empty()).each(self.positions.unless_empty());
    }
}

impl Enchantments {
    fn flags(&self) -> u32 {
        flag(!self.multiplying.is_empty(), 0x1)
            | flag(!self.adding.is_empty(), 0x2)
            | flag(!self.cooldowns.is_empty(), 0x8)
            | flag(self.vitae.is_some(), 0x4)
    }
}

impl Wire for Enchantments {
    fn read(from: &mut Reader<'_>) -> Result<Self> {
        let flags = from.get()?;
        Ok(Self {
            multiplying: read_if(from, flags, 0x1)?,
            adding: read_if(from, flags, 0x2)?,
            cooldowns: read_if(from, flags, 0x8)?,
            vitae: from.get_if(flags & 0x4 != 0)?,
        })
    }

    fn write(&self, to: &mut Writer) {
        to.put(&self.flags()).each(unless_empty(&self.multiplying));
        to.each(unless_empty(&self.adding)).each(unless_empty(&self.cooldowns)).each(&self.vitae);
    }
}

impl PlayerOptions {
    const SHORTCUTS: u32 = 0x1;
    const COMPONENTS: u32 = 0x8;
    const FILTERS: u32 = 0x20;
    const MORE_SWITCHES: u32 = 0x40;
    const LAYOUT: u32 = 0x200;
    const EIGHT_BARS: u32 = 0x400;
}

impl Wire for PlayerOptions {
    fn read(from: &mut Reader<'_>) -> Result<Self> {
        let [flags, switches] = from.get()?;
        let shortcuts = read_if(from, flags, Self::SHORTCUTS)?;
        let mut spell_bars: [Vec<u32>; 8] = Default::default();
        for bar in &mut spell_bars[..if flags & Self::EIGHT_BARS != 0 { 8 } else { 1 }] {
            *bar = from.get()?;
        }
        Ok(Self {
            shortcuts,
            spell_bars,
            components: read_if(from, flags, Self::COMPONENTS)?,
            spellbook_filters: read_if(from, flags, Self::FILTERS)?,
            switches: [switches, read_if(from, flags, Self::MORE_SWITCHES)?],
            layout: if flags & Self::LAYOUT != 0 { read_layout(from)? } else { Vec::new() },
        })
    }

    fn write(&self, to: &mut Writer) {
        let flags = (Self::FILTERS | Self::MORE_SWITCHES | Self::EIGHT_BARS)
            | flag(!self.shortcuts.is_empty(), Self::SHORTCUTS)
            | table_flag(&self.components, Self::COMPONENTS)
            | flag(!self.layout.is_empty(), Self::LAYOUT);
        to.put(&[flags, self.switches[0]]).each(unless_empty(&self.shortcuts));
        to.put(&self.spell_bars).each(self.components.unless_empty());
        to.put(&[self.spellbook_filters, self.switches[1]]).raw(&self.layout);
    }
}

/// The layout has no length. It ends where what is left is exactly the two lists of possessions.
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
        let properties = from.get()?;
        let (flags, _has_health) = from.get::<(u32, bool)>()?;
        let present = read_if(from, flags, Self::ATTRIBUTES)?;
        let (mut attributes, mut vitals) = ([Attribute::default(); 6], [Vital::default(); 3]);
        for (bit, attribute) in attributes.iter_mut().enumerate() {
            *attribute = read_if(from, present, 1 << bit)?;
        }
        for (bit, vital) in (attributes.len()..).zip(&mut vitals) {
            *vital = read_if(from, present, 1 << bit)?;
        }
        Ok(Self {
            properties,
            attributes,
            vitals,
            skills: read_if(from, flags, Self::SKILLS)?,
            spells: read_if(from, flags, Self::SPELLS)?,
            enchantments: read_if(from, flags, Self::ENCHANTMENTS)?,
            options: from.get()?,
            carried: from.get()?,
            worn: from.get()?,
        })
    }

    fn write(&self, to: &mut Writer) {
        let enchantments = (self.enchantments.flags() != 0).then_some(&self.enchantments);
        let flags = (Self::ATTRIBUTES | Self::SKILLS)
            | table_flag(&self.spells, Self::SPELLS)
            | flag(enchantments.is_some(), Self::ENCHANTMENTS);
        to.put(&self.properties).put(&flags).put(&true);
        to.put(&Self::EVERY_ATTRIBUTE).put(&self.attributes).put(&self.vitals);
        to.put(&self.skills).each(self.spells.unless_empty()).each(enchantments);
        to.put(&self.options).put(&self.carried).put(&self.worn);
    }
}
