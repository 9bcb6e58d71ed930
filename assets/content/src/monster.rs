//! Monsters, where they live, and where they do not go.

use serde::{Deserialize, Serialize};
use types::{Position, item::DamageType};

use crate::{look::Look, magic::Missile};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct MonsterKind {
    pub name: String,
    pub look: Look,
    pub level: u32,
    pub experience: u32,
    pub health: u32,
    /// Its skill with its weapon and with its spells.
    pub attack: u32,
    /// Against melee and missiles.
    pub defence: u32,
    pub magic_defence: u32,
    pub armour: u32,
    /// What multiplies each type of damage that it takes.
    pub resistances: Vec<(DamageType, f32)>,
    /// The most. The least is half.
    pub damage: u32,
    pub damage_type: DamageType,
    /// With one, it shoots from afar.
    pub missile: Option<Missile>,
    /// Each with the chance that it is cast in place of an attack.
    pub spells: Vec<(u32, f32)>,
    /// It wakes only when it, or one of its kind, is attacked.
    pub is_passive: bool,
    pub loot: Vec<Drop>,
    /// With one, nothing hurts it but for so many seconds after a scene has exposed it.
    pub shield: Option<u32>,
    /// Each monster of this kind that is near keeps healing it.
    pub mended_by: Option<String>,
    pub blast: Option<Blast>,
}

/// An attack on the ground where a monster's target stands, which is marked in time to get away.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blast {
    /// In percent of a player's greatest health.
    pub damage: u32,
    pub every_seconds: u32,
    pub mark: Look,
}

impl Blast {
    /// In metres.
    pub const RADIUS: f32 = 3.5;
}

/// Something that a corpse may hold.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Drop {
    /// One of these, at random.
    pub items: Vec<String>,
    pub chance: f32,
    /// The least and the most.
    pub count: [u32; 2],
    /// The least and the most, in percent of its kind's damage or armour.
    #[serde(default)]
    pub quality: Option<[u8; 2]>,
    /// One of these is cast on whoever wields it.
    #[serde(default)]
    pub spells: Vec<u32>,
}

/// One monster's home.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spawn {
    pub monster: String,
    pub position: Position,
    /// So long after its death, another is there.
    pub respawn_seconds: u32,
    /// With one, it is there only once a scene has summoned that, and is not replaced.
    #[serde(default)]
    pub ambush: Option<String>,
}

/// No monster enters one, or attacks anyone in one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Haven {
    pub centre: Position,
    pub radius: f32,
}

impl Haven {
    pub fn contains(&self, at: &Position) -> bool {
        self.centre.offset_to(at).truncate().length() <= self.radius
    }
}
