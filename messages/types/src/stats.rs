//! The names of a character's figures.

use serde::{Deserialize, Serialize};

/// The discriminant is the protocol's id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Attribute {
    Strength = 1,
    Endurance,
    Quickness,
    Coordination,
    Focus,
    #[serde(rename = "self")]
    Willpower,
}

impl Attribute {
    pub const ALL: [Self; 6] = [
        Self::Strength,
        Self::Endurance,
        Self::Quickness,
        Self::Coordination,
        Self::Focus,
        Self::Willpower,
    ];

    pub fn from_id(id: u32) -> Option<Self> {
        Self::ALL.into_iter().find(|&it| it as u32 == id)
    }

    /// Its place in [`Self::ALL`].
    pub const fn index(self) -> usize {
        self as usize - 1
    }

    pub const fn name(self) -> &'static str {
        ["Strength", "Endurance", "Quickness", "Coordination", "Focus", "Self"][self.index()]
    }
}

/// The discriminant is the protocol's id for the maximum. That of the current value is one more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Vital {
    Health = 1,
    Stamina = 3,
    Mana = 5,
}

impl Vital {
    pub const ALL: [Self; 3] = [Self::Health, Self::Stamina, Self::Mana];

    /// From either of its two ids.
    pub fn from_id(id: u32) -> Option<Self> {
        Self::ALL.get(id.checked_sub(1)? as usize / 2).copied()
    }

    /// Its place in [`Self::ALL`].
    pub const fn index(self) -> usize {
        self as usize / 2
    }

    pub const fn name(self) -> &'static str {
        ["Health", "Stamina", "Mana"][self.index()]
    }
}

/// A key of the skill table, which has the names and formulas.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(transparent)]
pub struct SkillId(pub u32);

impl SkillId {
    pub const MELEE_DEFENCE: Self = Self(6);
    pub const MISSILE_DEFENCE: Self = Self(7);
    pub const ARCANE_LORE: Self = Self(14);
    pub const MAGIC_DEFENCE: Self = Self(15);
    pub const MANA_CONVERSION: Self = Self(16);
    pub const HEALING: Self = Self(21);
    pub const JUMP: Self = Self(22);
    pub const LOCKPICK: Self = Self(23);
    pub const RUN: Self = Self(24);
    pub const CREATURE_ENCHANTMENT: Self = Self(31);
    pub const ITEM_ENCHANTMENT: Self = Self(32);
    pub const LIFE_MAGIC: Self = Self(33);
    pub const WAR_MAGIC: Self = Self(34);
    pub const LEADERSHIP: Self = Self(35);
    pub const LOYALTY: Self = Self(36);
    pub const FLETCHING: Self = Self(37);
    pub const ALCHEMY: Self = Self(38);
    pub const COOKING: Self = Self(39);
    pub const SALVAGING: Self = Self(40);
    pub const TWO_HANDED: Self = Self(41);
    pub const VOID_MAGIC: Self = Self(43);
    pub const HEAVY_WEAPONS: Self = Self(44);
    pub const LIGHT_WEAPONS: Self = Self(45);
    pub const FINESSE_WEAPONS: Self = Self(46);
    pub const SHIELD: Self = Self(48);
}

/// How far a character has taken up a skill.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(transparent)]
pub struct Training(pub u32);

impl Training {
    pub const ABSENT: Self = Self(0);
    pub const UNTRAINED: Self = Self(1);
    pub const TRAINED: Self = Self(2);
    pub const SPECIALISED: Self = Self(3);
}

/// Anything that experience can be spent on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StatId {
    Attribute(Attribute),
    Vital(Vital),
    Skill(SkillId),
}

/// What a stat comes to. For a vital, that is its maximum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rating {
    /// Without enchantments or vitae.
    pub base: u32,
    pub current: u32,
}

/// How many times its animation's own speed a body moves at, in each direction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MotionRates {
    pub forward: f32,
    /// Negative, since backing up plays the forward walk in reverse.
    pub backwards: f32,
    pub sidestep: f32,
    pub turn: f32,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_have_the_protocols_ids() {
        assert_eq!(Attribute::from_id(3).map(Attribute::name), Some("Quickness"));
        assert_eq!([0, 7].map(Attribute::from_id), [None, None]);
        let vitals = [0, 1, 2, 3, 6, 7].map(|id| Vital::from_id(id).map(Vital::index));
        assert_eq!(vitals, [None, Some(0), Some(0), Some(1), Some(2), None]);
    }
}
