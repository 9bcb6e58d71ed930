//! A kind of item: all that its copies have in common.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use types::{
    item::{COIN_CLASS, Coverage, DamageType, Garment, Icon, ItemType, Locations},
    stats::{Attribute, SkillId, Vital},
};

use crate::{error::Fault, look::Look};

/// The protocol's values are signed.
const MAX_STACK_VALUE: u64 = 2_000_000_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ItemKind {
    /// What clients know the kind by. No two kinds share one.
    pub class: u32,
    pub name: String,
    /// Left out, clients add an ending to `name`.
    pub plural: Option<String>,
    pub description: String,
    pub item_type: ItemType,
    /// On the ground and in a hand.
    pub look: Look,
    pub icon: Icon,
    /// Of one, as is `burden`.
    pub value: u32,
    pub burden: u16,
    /// 1 for something that does not stack.
    pub max_stack: u16,
    /// How many uses a new one has. For a salvage bag, the units that it holds when full.
    pub uses: Option<u16>,
    /// How many items it holds, if it is a pack.
    pub capacity: Option<u8>,
    /// The most mana that it holds. A new one has half.
    pub mana: Option<u32>,
    /// Where it can be wielded.
    pub locations: Locations,
    pub coverage: Coverage,
    /// How it shows on a body that wears it.
    pub garment: Option<Garment>,
    pub armour: Option<Armour>,
    pub weapon: Option<Weapon>,
    /// Which ammunition it is or takes: 0x1 arrows, 0x2 bolts, 0x4 darts.
    pub ammunition: Option<u16>,
    /// A wielder must meet them all.
    pub requirements: Vec<Requirement>,
    /// The protocol's material type. With `workmanship`, the item can be salvaged.
    pub material: Option<u32>,
    /// From 1 to 10.
    pub workmanship: Option<u8>,
    /// It cannot be dropped, given, sold or traded.
    pub attuned: bool,
    pub effect: Option<Effect>,
    /// Cast on whoever wields it, for as long as they do.
    pub spells: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Armour {
    pub level: u32,
    /// What multiplies the level against slashing, piercing, bludgeoning, cold, fire, acid, nether
    /// and lightning, which is an appraisal's order.
    pub factors: [f32; 8],
}

impl Armour {
    pub fn level_against(&self, damage_type: DamageType) -> f32 {
        use DamageType as D;
        let order =
            [D::SLASH, D::PIERCE, D::BLUDGEON, D::COLD, D::FIRE, D::ACID, D::NETHER, D::LIGHTNING];
        let factor = order.iter().zip(self.factors).find(|(it, _)| **it == damage_type);
        self.level as f32 * factor.map_or(1.0, |(_, factor)| factor.clamp(-2.0, 2.0))
    }
}

/// The figures of a weapon, a launcher or ammunition.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Weapon {
    pub skill: SkillId,
    pub damage_type: DamageType,
    /// The most. The least is this times one less the variance.
    pub damage: u32,
    pub variance: f32,
    /// Lower is faster.
    pub speed: u32,
    /// What multiplies the wielder's attack skill and melee defence.
    pub attack_factor: f32,
    pub defence_factor: f32,
    /// What a launcher multiplies its ammunition's damage by.
    pub damage_factor: f32,
    /// In metres a second. Zero for anything but a launcher.
    pub launch_speed: f32,
}

/// The least that a wielder must have, counting enchantments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Requirement {
    Level { least: u32 },
    Skill { skill: SkillId, least: u32 },
    Attribute { attribute: Attribute, least: u32 },
}

/// What using an item does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Effect {
    /// One is eaten, and restores a vital.
    Food {
        vital: Vital,
        amount: u32,
    },
    /// One is drunk, and restores a vital.
    Potion {
        vital: Vital,
        amount: u32,
    },
    /// Used on a player. `bonus` adds to the Healing skill, and `factor` multiplies what is healed.
    HealingKit {
        bonus: u32,
        factor: f32,
    },
    /// When empty, it destroys an item and keeps this share of its mana. When charged, it fills one.
    ManaStone {
        efficiency: f32,
    },
    /// Opens the chests, doors and rings whose lock has this name.
    Key {
        lock: String,
    },
    /// Breaks items down into salvage bags.
    Salvage,
    /// Grows into a gate of its user's own.
    GateSeed,
    /// Teaches a spell, and is used up.
    Scroll {
        spell: u32,
    },
    Book {
        author: String,
        pages: Vec<String>,
    },
}

/// One of a body's holding locations, and the item's placement there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grip {
    pub location: u32,
    pub placement: u32,
}

impl Grip {
    pub const RIGHT_HAND: Self = Self { location: 1, placement: 1 };
    pub const BOW: Self = Self { location: 2, placement: 3 };
    pub const SHIELD: Self = Self { location: 3, placement: 6 };
    pub const OFF_HAND: Self = Self { location: 8, placement: 2 };
}

impl ItemKind {
    /// How it is held when wielded at a location. `None` for what is worn, and for ammunition.
    pub fn grip(&self, wielded: Locations) -> Option<Grip> {
        if wielded.contains(Locations::SHIELD) {
            Some(if self.weapon.is_some() { Grip::OFF_HAND } else { Grip::SHIELD })
        } else if wielded.contains(Locations::MISSILE_WEAPON) && self.ammunition.is_some() {
            Some(Grip::BOW)
        } else {
            wielded.intersects(Locations::WEAPONS).then_some(Grip::RIGHT_HAND)
        }
    }

    /// The protocol's number for its part in a fight.
    pub fn combat_use(&self) -> Option<u8> {
        const USES: [(Locations, u8); 5] = [
            (Locations::MELEE_WEAPON, 1),
            (Locations::MISSILE_WEAPON, 2),
            (Locations::AMMUNITION, 3),
            (Locations::SHIELD, 4),
            (Locations::TWO_HANDED, 5),
        ];
        USES.into_iter().find(|(at, _)| self.locations.contains(*at)).map(|(_, number)| number)
    }

    /// One that was made better or worse than usual, by so many percent, or with a spell of its own.
    pub fn varied(&self, quality: Option<u8>, spell: Option<u32>) -> Cow<'_, Self> {
        if quality.is_none() && spell.is_none() {
            return Cow::Borrowed(self);
        }
        let (mut kind, percent) = (self.clone(), quality.unwrap_or(100));
        let factor = f32::from(percent) / 100.0;
        let scaled = |figure: u32| (figure as f32 * factor).round() as u32;
        kind.armour.iter_mut().for_each(|armour| armour.level = scaled(armour.level));
        for weapon in kind.weapon.iter_mut() {
            weapon.damage = scaled(weapon.damage);
            weapon.damage_factor *= if weapon.launch_speed > 0.0 { factor } else { 1.0 };
        }
        kind.value = scaled(scaled(kind.value)).saturating_mul(if spell.is_some() { 2 } else { 1 });
        kind.spells.extend(spell);
        kind.icon.effects |= u32::from(spell.is_some());
        let prefix = match percent {
            ..90 => "Worn ",
            90..112 => "",
            112..135 => "Fine ",
            _ => "Superb ",
        };
        kind.name.insert_str(0, prefix);
        Cow::Owned(kind)
    }

    /// What is wrong with its figures, if anything.
    pub fn check(&self) -> Result<(), Fault> {
        let has_state = self.uses.is_some()
            || self.capacity.is_some()
            || self.mana.is_some()
            || matches!(self.effect, Some(Effect::ManaStone { .. }));
        let wears_out = matches!(self.effect, Some(Effect::Key { .. } | Effect::HealingKit { .. }));
        if self.max_stack == 0 {
            Err(Fault::EmptyStack)
        } else if u64::from(self.value) * u64::from(self.max_stack) > MAX_STACK_VALUE {
            Err(Fault::TooValuable)
        } else if has_state && self.max_stack > 1 {
            Err(Fault::StacksWithState)
        } else if self.class == COIN_CLASS && (self.value != 1 || self.max_stack == 1) {
            Err(Fault::OddCoins)
        } else if wears_out && self.uses.unwrap_or(0) == 0 {
            Err(Fault::NoUses)
        } else {
            Ok(())
        }
    }
}

impl Default for ItemKind {
    fn default() -> Self {
        Self {
            class: 0,
            name: String::new(),
            plural: None,
            description: String::new(),
            item_type: ItemType::MISCELLANEOUS,
            look: Look::default(),
            icon: Icon::default(),
            value: 0,
            burden: 0,
            max_stack: 1,
            uses: None,
            capacity: None,
            mana: None,
            locations: Locations::empty(),
            coverage: Coverage::empty(),
            garment: None,
            armour: None,
            weapon: None,
            ammunition: None,
            requirements: Vec::new(),
            material: None,
            workmanship: None,
            attuned: false,
            effect: None,
            spells: Vec::new(),
        }
    }
}

impl Default for Weapon {
    fn default() -> Self {
        Self {
            skill: SkillId::LIGHT_WEAPONS,
            damage_type: DamageType::BLUDGEON,
            damage: 0,
            variance: 0.5,
            speed: 40,
            attack_factor: 1.0,
            defence_factor: 1.0,
            damage_factor: 1.0,
            launch_speed: 0.0,
        }
    }
}
