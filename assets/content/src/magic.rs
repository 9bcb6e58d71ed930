//! What spells do. The files' spell table has the rest, which clients need too.

use serde::{Deserialize, Serialize};
use types::{
    item::DamageType,
    stats::{Attribute, SkillId, Vital},
};

use crate::look::Look;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Magic {
    /// The amount multiplies damage taken and recovery, and adds to anything else.
    Enchant {
        aspect: Aspect,
        amount: f32,
    },
    /// A harmful spell takes away as much as another gives.
    Boost {
        vital: Vital,
        amount: [u32; 2],
    },
    /// Turns a share of one of the caster's vitals into another, less a share of that.
    Transfer {
        from: Vital,
        to: Vital,
        share: f32,
        loss: f32,
    },
    Bolt {
        damage_type: DamageType,
        damage: [u32; 2],
        missile: Box<Missile>,
    },
    /// To the lifestone.
    Recall,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Aspect {
    Attribute(Attribute),
    Skill(SkillId),
    Recovery(Vital),
    DamageTaken(DamageType),
    Armour,
    WeaponDamage,
    WeaponAttack,
    WeaponDefence,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Missile {
    pub look: Look,
    /// In metres a second.
    pub speed: f32,
    /// Whether it feels gravity.
    pub arcs: bool,
}
