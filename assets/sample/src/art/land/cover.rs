//! What grows around a terrain vertex.

use dat::{Frame, Scene, SceneObject};
use glam::Vec2;
use types::DataId;

use crate::{
    art::{Named, builder::AssetBuilder},
    random::chance,
};

/// Arrangements of each cover, so that woods do not grow in rows.
const ARRANGEMENTS: u32 = 5;
/// The least upward part of the ground's normal on which things grow.
const STEEPEST: f32 = 0.78;

types::keywords! {
    #[derive(Default)]
    pub enum Cover {
        #[default]
        Bare,
        Meadow,
        Woods,
        Forest,
        Pines,
        SnowyPines,
        Rocks,
        Palms,
        Reeds,
        Dead,
        Crystals,
        Mushrooms,
    }
}

use Cover::*;

impl Cover {
    pub(super) const ALL: [Self; 12] = [
        Bare, Meadow, Woods, Forest, Pines, SnowyPines, Rocks, Palms, Reeds, Dead, Crystals,
        Mushrooms,
    ];

    /// Each plant, and how many of it a vertex has on average.
    fn mix(self) -> &'static [(&'static str, f32)] {
        match self {
            Bare => &[],
            Meadow => &[
                ("oak", 0.06),
                ("bush", 0.3),
                ("rock", 0.15),
                ("flowers", 2.5),
                ("grass_tuft", 3.5),
            ],
            Woods => &[
                ("oak", 0.7),
                ("birch", 0.6),
                ("maple", 0.15),
                ("bush", 0.8),
                ("flowers", 0.8),
                ("grass_tuft", 2.0),
            ],
            Forest => &[
                ("oak", 1.7),
                ("pine", 0.9),
                ("birch", 0.6),
                ("maple", 0.2),
                ("bush", 1.2),
                ("boulder", 0.1),
                ("grass_tuft", 1.5),
            ],
            Pines => &[("pine", 3.0), ("boulder", 0.2), ("bush", 0.4), ("grass_tuft", 1.0)],
            SnowyPines => &[("snowy_pine", 1.6), ("boulder", 0.2)],
            Rocks => &[("boulder", 0.6), ("rock", 1.5)],
            Palms => &[("palm", 0.6), ("rock", 0.3)],
            Reeds => &[("reeds", 5.0), ("bush", 0.3)],
            Dead => &[("dead_tree", 0.5), ("spire", 0.45), ("ember", 0.6)],
            Crystals => &[("crystal", 0.7), ("spire", 0.2)],
            Mushrooms => &[("mushroom", 1.3), ("toadstools", 2.5), ("crystal", 0.1)],
        }
    }

    pub(super) fn scenes(
        self,
        builder: &mut AssetBuilder<'_>,
        plants: &Named<DataId>,
    ) -> Vec<DataId> {
        let arrangements = (0..ARRANGEMENTS).filter(|_| self != Bare);
        let store =
            |seed| builder.records.add(|id| Scene { id, objects: self.arrange(plants, seed) });
        arrangements.map(store).collect()
    }

    /// Spreads the plants over the 24 m around a vertex by a sequence that never bunches up.
    fn arrange(self, plants: &Named<DataId>, seed: u32) -> Vec<SceneObject> {
        const STRIDE: Vec2 = Vec2::new(0.754_877_7, 0.569_840_3);
        let start = Vec2::new(chance(0, self as i32, seed), chance(1, self as i32, seed));
        let slots = self.mix().iter().flat_map(|&(name, expected)| {
            let count = (expected * 1.3).ceil();
            std::iter::repeat_n((plants[name], expected / count), count as usize)
        });
        let object = |(index, (object_id, frequency))| {
            let spot = (start + STRIDE * index as f32).fract() * 22.0 - 12.0;
            SceneObject {
                object_id,
                base_loc: Frame::at(spot.extend(0.0)),
                frequency,
                displace_x: 2.0,
                displace_y: 2.0,
                min_scale: 0.75,
                max_scale: 1.35,
                max_rotation: 360.0,
                min_slope: STEEPEST,
                max_slope: 1.0,
                ..SceneObject::default()
            }
        };
        slots.enumerate().map(object).collect()
    }
}
