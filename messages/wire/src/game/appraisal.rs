//! What examining an object reveals.

use types::{
    ObjectId,
    item::{DamageType, Locations},
    stats::SkillId,
};

use super::Properties;
use crate::codec::{Reader, Result, Wire, Writer, flag, layout, unless_empty};

/// Its figures already include enchantments.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Appraisal {
    pub guid: ObjectId,
    /// A failure may still have properties, and a creature's health.
    pub success: bool,
    pub properties: Properties,
    /// The item's own spells and, marked by [`Self::ENCHANTMENT`], those cast on it.
    pub spells: Vec<u32>,
    pub armour: Option<ArmourProfile>,
    pub creature: Option<CreatureProfile>,
    pub weapon: Option<WeaponProfile>,
    pub hook: Option<HookProfile>,
    /// From bit 0: armour level, slash, pierce, bludgeon, cold, fire, acid, lightning.
    pub armour_highlight: Option<Highlight>,
    /// From bit 0: attack, defence, speed, damage, variance, damage factor.
    pub weapon_highlight: Option<Highlight>,
    /// 0x1000 is mana conversion, and 0x2000 elemental damage.
    pub resistance_highlight: Option<Highlight>,
    /// By [`BodyPart`](super::BodyPart), each perhaps with [`Self::UNENCHANTABLE`] added.
    pub armour_levels: Option<[u32; 9]>,
}

impl Appraisal {
    pub const ENCHANTMENT: u32 = 0x8000_0000;
    pub const UNENCHANTABLE: u32 = 9999;
}

layout! {
    /// Factors on the armour level, for each type of damage.
    #[derive(Copy, Default)]
    pub struct ArmourProfile {
        pub slash: f32,
        pub pierce: f32,
        pub bludgeon: f32,
        pub cold: f32,
        pub fire: f32,
        pub acid: f32,
        pub nether: f32,
        pub lightning: f32,
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CreatureProfile {
    pub health: u32,
    pub max_health: u32,
    pub figures: Option<CreatureFigures>,
    /// From bit 0: the six attributes, then health, stamina and mana.
    pub highlight: Option<Highlight>,
}

layout! {
    #[derive(Copy, Default, Eq)]
    pub struct CreatureFigures {
        /// In the order of [`Attribute::ALL`](types::stats::Attribute::ALL).
        pub attributes: [u32; 6],
        pub stamina: u32,
        pub mana: u32,
        pub max_stamina: u32,
        pub max_mana: u32,
    }
}

layout! {
    #[derive(Copy, Default)]
    pub struct WeaponProfile {
        pub damage_type: DamageType,
        pub speed: u32,
        pub skill: SkillId,
        pub max_damage: u32,
        pub variance: f64,
        pub damage_factor: f64,
        pub length: f64,
        pub launch_speed: f64,
        pub attack_factor: f64,
        /// Whether the launch speed is a guess. ACE always says no.
        pub estimated: bool,
    }
}

layout! {
    #[derive(Copy, Default, Eq)]
    pub struct HookProfile {
        pub flags: u32,
        pub valid_locations: Locations,
        pub ammunition: u32,
    }
}

layout! {
    /// A bit for each figure.
    #[derive(Copy, Default, Eq)]
    pub struct Highlight {
        /// By magic.
        pub changed: u16,
        pub improved: u16,
    }
}

impl CreatureProfile {
    const HIGHLIGHT: u32 = 0x1;
    const FIGURES: u32 = 0x8;
}

impl Wire for CreatureProfile {
    fn read(from: &mut Reader<'_>) -> Result<Self> {
        let [flags, health, max_health] = from.get()?;
        let figures = from.get_if(flags & Self::FIGURES != 0)?;
        let highlight = from.get_if(flags & Self::HIGHLIGHT != 0)?;
        Ok(Self { health, max_health, figures, highlight })
    }

    fn write(&self, to: &mut Writer) {
        let flags = flag(self.figures.is_some(), Self::FIGURES)
            | flag(self.highlight.is_some(), Self::HIGHLIGHT);
        to.put(&[flags, self.health, self.max_health]).each(&self.figures).each(&self.highlight);
    }
}

/// In the order of the fields on the wire.
mod has {
    pub(super) const INTS: u32 = 0x1;
    pub(super) const LONGS: u32 = 0x2000;
    pub(super) const BOOLS: u32 = 0x2;
    pub(super) const FLOATS: u32 = 0x4;
    pub(super) const STRINGS: u32 = 0x8;
    pub(super) const DATA_IDS: u32 = 0x1000;
    pub(super) const SPELLS: u32 = 0x10;
    pub(super) const ARMOUR: u32 = 0x80;
    pub(super) const CREATURE: u32 = 0x100;
    pub(super) const WEAPON: u32 = 0x20;
    pub(super) const HOOK: u32 = 0x40;
    pub(super) const ARMOUR_HIGHLIGHT: u32 = 0x200;
    pub(super) const WEAPON_HIGHLIGHT: u32 = 0x800;
    pub(super) const RESISTANCE_HIGHLIGHT: u32 = 0x400;
    pub(super) const ARMOUR_LEVELS: u32 = 0x4000;
}

impl Wire for Appraisal {
    fn read(from: &mut Reader<'_>) -> Result<Self> {
        let (guid, flags) = from.get::<(_, u32)>()?;
        let set = |bit| flags & bit != 0;
        Ok(Self {
            guid,
            success: from.get()?,
            properties: Properties {
                ints: from.get_flagged(flags, has::INTS)?,
                longs: from.get_flagged(flags, has::LONGS)?,
                bools: from.get_flagged(flags, has::BOOLS)?,
                floats: from.get_flagged(flags, has::FLOATS)?,
                strings: from.get_flagged(flags, has::STRINGS)?,
                data_ids: from.get_flagged(flags, has::DATA_IDS)?,
                ..Properties::default()
            },
            spells: from.get_flagged(flags, has::SPELLS)?,
            armour: from.get_if(set(has::ARMOUR))?,
            creature: from.get_if(set(has::CREATURE))?,
            weapon: from.get_if(set(has::WEAPON))?,
            hook: from.get_if(set(has::HOOK))?,
            armour_highlight: from.get_if(set(has::ARMOUR_HIGHLIGHT))?,
            weapon_highlight: from.get_if(set(has::WEAPON_HIGHLIGHT))?,
            resistance_highlight: from.get_if(set(has::RESISTANCE_HIGHLIGHT))?,
            armour_levels: from.get_if(set(has::ARMOUR_LEVELS))?,
        })
    }

    fn write(&self, to: &mut Writer) {
        let properties = &self.properties;
        let flags = properties.ints.flag(has::INTS)
            | properties.longs.flag(has::LONGS)
            | properties.bools.flag(has::BOOLS)
            | properties.floats.flag(has::FLOATS)
            | properties.strings.flag(has::STRINGS)
            | properties.data_ids.flag(has::DATA_IDS)
            | flag(!self.spells.is_empty(), has::SPELLS)
            | flag(self.armour.is_some(), has::ARMOUR)
            | flag(self.creature.is_some(), has::CREATURE)
            | flag(self.weapon.is_some(), has::WEAPON)
            | flag(self.hook.is_some(), has::HOOK)
            | flag(self.armour_highlight.is_some(), has::ARMOUR_HIGHLIGHT)
            | flag(self.weapon_highlight.is_some(), has::WEAPON_HIGHLIGHT)
            | flag(self.resistance_highlight.is_some(), has::RESISTANCE_HIGHLIGHT)
            | flag(self.armour_levels.is_some(), has::ARMOUR_LEVELS);
        properties.write_values(to.put(&self.guid).put(&flags).put(&self.success));
        to.each(unless_empty(&self.spells)).each(&self.armour).each(&self.creature);
        to.each(&self.weapon).each(&self.hook).each(&self.armour_highlight);
        to.each(&self.weapon_highlight).each(&self.resistance_highlight).each(&self.armour_levels);
    }
}
