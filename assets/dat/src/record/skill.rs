//! Skills and vitals, and how they follow from attributes.

use types::DataId;

use crate::codec::{Plain, Run, layout};

layout! {
    /// How a skill or a vital follows from two attributes.
    #[derive(Copy, Eq)]
    pub struct Formula {
        pub w: u32,
        pub x: u32,
        pub y: u32,
        pub z: u32,
        /// 1 to 6: strength, endurance, quickness, coordination, focus, self. 0 is none.
        pub attr1: u32,
        pub attr2: u32,
    }

    pub struct Vitals {
        pub id: DataId,
        pub health: Formula,
        pub stamina: Formula,
        pub mana: Formula,
    }

    pub struct Skills {
        pub id: DataId,
        let n_skills: u16 = skills.len();
        pub buckets: u16,
        pub skills: Vec<Skill> => Run(n_skills, Plain),
    }

    pub struct Skill {
        pub key: u32,
        pub description: String,
        pub name: String,
        pub icon: DataId,
        pub trained_cost: i32,
        /// Includes `trained_cost`. From 999 up, it cannot be chosen.
        pub specialised_total: i32,
        /// 1 combat, 2 other, 3 magic.
        pub category: u32,
        pub chargen_use: u32,
        /// 1 if it can be used untrained, and 2 if not.
        pub min_training: u32,
        pub formula: Formula,
        pub unused: [f64; 3],
    }
}

impl Vitals {
    pub const ID: DataId = DataId(0x0E00_0003);
}

impl Skills {
    pub const ID: DataId = DataId(0x0E00_0004);

    pub fn get(&self, key: u32) -> Option<&Skill> {
        self.skills.iter().find(|skill| skill.key == key)
    }
}

impl Formula {
    /// `(x·attr1 + y·attr2 + w) / z`, rounded, given each attribute's value. 0 when `z` is 0.
    pub fn apply(&self, attribute: impl Fn(u32) -> u32) -> u32 {
        let term = |weight: u32, which: u32| match which {
            0 => 0.0,
            _ => f64::from(weight) * f64::from(attribute(which)),
        };
        let sum = term(self.x, self.attr1) + term(self.y, self.attr2) + f64::from(self.w);
        if self.z == 0 { 0 } else { (sum / f64::from(self.z)).round() as u32 }
    }
}
