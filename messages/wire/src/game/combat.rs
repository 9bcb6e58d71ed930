//! Stances and blows.

use types::item::DamageType;

use crate::codec::{codes, layout};

codes! {
    pub struct CombatMode {
        PEACE = 1,
        MELEE = 2,
        MISSILE = 4,
        MAGIC = 8,
    }
}

codes! {
    pub struct AttackHeight {
        HIGH = 1,
        MIDDLE = 2,
        LOW = 3,
    }
}

codes! {
    pub struct BodyPart {
        HEAD = 0,
        CHEST = 1,
        ABDOMEN = 2,
        UPPER_ARM = 3,
        FOREARM = 4,
        HAND = 5,
        THIGH = 6,
        SHIN = 7,
        FOOT = 8,
    }
}

layout! {
    /// A blow that the player dealt, and that did not kill.
    pub struct Hit {
        pub victim: String,
        pub damage_type: DamageType,
        /// Of the victim's maximum health.
        pub share: f64,
        pub damage: u32,
        pub critical: bool,
        /// 0x1 a critical was warded off, 0x2 reckless, 0x4 sneak attack, 0x8 overpower.
        pub conditions: u64,
    }
}

layout! {
    /// A blow that the player took. The fields are as in [`Hit`].
    pub struct WasHit {
        pub attacker: String,
        pub damage_type: DamageType,
        pub share: f64,
        pub damage: u32,
        pub part: BodyPart,
        pub critical: bool,
        pub conditions: u64,
    }
}
