//! Spells and their components. What a spell does is the server's own data, and is not here.

use types::DataId;

use super::name_hash;
use crate::codec::{If, Plain, Run, Swapped, layout};

layout! {
    pub struct SpellTable {
        pub id: DataId,
        let n_spells: u16 = spells.len();
        pub buckets: u16,
        pub spells: Vec<Spell> => Run(n_spells, Plain),
        let n_sets: u16 = sets.len();
        pub zero: u8,
        pub bucket_index: u8,
        pub sets: Vec<SpellSet> => Run(n_sets, Plain),
    }

    pub struct Spell {
        pub key: u32,
        pub name: String => Swapped,
        pub description: String => Swapped,
        /// 1 war, 2 life, 3 item, 4 creature, 5 void.
        pub school: u32,
        pub icon: DataId,
        pub category: u32,
        pub flags: u32,
        pub mana: u32,
        pub range_constant: f32,
        pub range_per_skill: f32,
        pub power: u32,
        pub economy: f32,
        pub formula_version: u32,
        pub component_loss: f32,
        pub effect: u32,
        pub key_again: u32,
        pub duration: f64 => If(Spell::lasts(*effect), Plain),
        pub degrade_modifier: f32 => If(Spell::lasts(*effect), Plain),
        pub degrade_limit: f32 => If(Spell::lasts(*effect), Plain),
        pub portal_lifetime: f64 => If(*effect == Spell::SUMMON_PORTAL, Plain),
        /// As stored; see [`Spell::components`].
        pub formula: [u32; 8],
        pub caster_script: u32,
        pub target_script: u32,
        pub fizzle_script: u32,
        pub recovery_interval: f64,
        pub recovery_amount: f32,
        pub display_order: u32,
        pub target_types: u32,
        pub mana_per_target: u32,
    }

    /// Spells that come of wearing several pieces of one set.
    pub struct SpellSet {
        pub key: u32,
        pub tiers: Vec<SpellTier>,
    }

    pub struct SpellTier {
        pub pieces: u32,
        pub spells: Vec<u32>,
    }

    pub struct Components {
        pub id: DataId,
        let n_components: u16 = components.len();
        pub buckets: u16,
        pub components: Vec<Component> => Run(n_components, Plain),
    }

    pub struct Component {
        pub key: u32,
        pub name: String => Swapped,
        pub category: u32,
        pub icon: DataId,
        /// 1 scarab, 2 herb, 3 powder, 4 potion, 5 talisman, 6 taper, 7 pea.
        pub kind: u32,
        pub gesture: u32,
        pub seconds: f32,
        pub word: String => Swapped,
        pub burn_factor: f32,
    }
}

impl SpellTable {
    pub const ID: DataId = DataId(0x0E00_000E);
}

impl Components {
    pub const ID: DataId = DataId(0x0E00_000F);
    /// The [`EnumIDMap`](super::EnumIDMap) from a component's key to the class of its item.
    pub const CLASSES: DataId = DataId(0x2700_0002);
    /// Other readers keep only the low byte of a higher key.
    pub const MAX_KEY: u32 = 198;
}

impl Spell {
    /// Values of `effect`.
    pub const ENCHANTMENT: u32 = 1;
    pub const SUMMON_PORTAL: u32 = 7;
    pub const FELLOWSHIP_ENCHANTMENT: u32 = 12;

    /// Whether a spell with this effect has a duration.
    pub const fn lasts(effect: u32) -> bool {
        matches!(effect, Self::ENCHANTMENT | Self::FELLOWSHIP_ENCHANTMENT)
    }

    /// The formula's component keys, in order.
    pub fn components(&self) -> impl Iterator<Item = u32> + use<> {
        let key = self.formula_key();
        self.formula.into_iter().filter(|&slot| slot != 0).map(move |slot| slot.wrapping_sub(key))
    }

    /// Stores the first eight. The name and description must be final, since they make the key.
    pub fn set_components(&mut self, components: &[u32]) {
        let key = self.formula_key();
        self.formula =
            std::array::from_fn(|slot| components.get(slot).map_or(0, |it| it.wrapping_add(key)));
    }

    fn formula_key(&self) -> u32 {
        (name_hash(&self.name) % 0x1210_7680)
            .wrapping_add(name_hash(&self.description) % 0xBEAD_CF45)
    }
}
