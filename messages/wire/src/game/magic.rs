//! Enchantments: the spells that are in force on a character.

use types::ObjectId;

use crate::codec::{Reader, Result, Wire, Writer, flag, layout, unless_empty};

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
    pub const INT: u32 = 0x4;
    pub const FLOAT: u32 = 0x8;
    pub const SKILL: u32 = 0x10;
    pub const BODY_ARMOUR: u32 = 0x80;
    /// It applies to the one figure that `key` names.
    pub const SINGLE: u32 = 0x1000;
    /// With a key of 0, it applies to every figure of its kind.
    pub const MANY: u32 = 0x2000;
    pub const MULTIPLIES: u32 = 0x4000;
    pub const ADDS: u32 = 0x8000;
    pub const ATTACK_SKILLS: u32 = 0x1_0000;
    pub const DEFENCE_SKILLS: u32 = 0x2_0000;
    /// The weakness that follows death.
    pub const VITAE: u32 = 0x80_0000;
    pub const COOLDOWN: u32 = 0x100_0000;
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

impl Enchantments {
    pub(super) fn flags(&self) -> u32 {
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
            multiplying: from.get_flagged(flags, 0x1)?,
            adding: from.get_flagged(flags, 0x2)?,
            cooldowns: from.get_flagged(flags, 0x8)?,
            vitae: from.get_if(flags & 0x4 != 0)?,
        })
    }

    fn write(&self, to: &mut Writer) {
        to.put(&self.flags()).each(unless_empty(&self.multiplying));
        to.each(unless_empty(&self.adding)).each(unless_empty(&self.cooldowns)).each(&self.vitae);
    }
}
