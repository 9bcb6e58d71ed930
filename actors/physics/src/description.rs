//! Reads what the server says of an object into this crate's terms.
//!
//! Every number that leaves here is one that arithmetic can be done with.

use glam::Vec3;
use types::{ObjectId, Position, item::ItemType};
use wire::{ModelData, ObjectDesc, ObjectFlags, PhysicsState};
use world::Appearance;

use crate::animated::{ModelSpec, is_usable_scale};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Player,
    Creature,
    Thing,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Place {
    /// Where the server last said that it stands.
    At(Position),
    Held {
        by: ObjectId,
        location: u32,
    },
    /// In a pack, say.
    Nowhere,
}

#[derive(Clone, Debug)]
pub(crate) struct Description {
    pub kind: Kind,
    pub flags: ObjectFlags,
    pub spec: ModelSpec,
    pub place: Place,
    pub placement: Option<u32>,
    pub state: PhysicsState,
    pub scale: f32,
    pub translucency: f32,
    pub friction: Option<f32>,
    pub elasticity: Option<f32>,
    pub spin: Vec3,
    pub use_radius: f32,
}

impl Description {
    pub(crate) fn of(ObjectDesc { model, physics, weenie, .. }: &ObjectDesc) -> Self {
        let share = |value: Option<f32>| value.filter(|value| (0.0..=1.0).contains(value));
        let intensity = physics.default_script_intensity.unwrap_or_default();
        Self {
            kind: match weenie.item_type {
                _ if weenie.flags.contains(ObjectFlags::PLAYER) => Kind::Player,
                ItemType::CREATURE => Kind::Creature,
                _ => Kind::Thing,
            },
            flags: weenie.flags,
            spec: ModelSpec {
                setup: physics.setup.unwrap_or_default(),
                appearance: appearance(model),
                motion_table: physics.motion_table.unwrap_or_default(),
                sound_table: physics.sound_table.unwrap_or_default(),
                effect_table: physics.effect_table.unwrap_or_default(),
                default_effect: physics.default_script.map(|kind| (kind, intensity)),
            },
            place: match (physics.parent, physics.position.and_then(Position::usable)) {
                (Some(holder), _) => Place::Held { by: holder.guid, location: holder.location },
                (None, Some(position)) => Place::At(position),
                (None, None) => Place::Nowhere,
            },
            placement: physics.placement,
            state: physics.state,
            scale: physics.scale.filter(|&scale| is_usable_scale(scale)).unwrap_or(1.0),
            translucency: share(physics.translucency).unwrap_or(0.0),
            friction: share(physics.friction),
            elasticity: share(physics.elasticity),
            spin: physics.spin.map_or(Vec3::ZERO, usable_vector),
            use_radius: weenie.details.use_radius.filter(|it| it.is_finite()).unwrap_or(0.0),
        }
    }

    pub(crate) fn is_portal(&self) -> bool {
        self.flags.contains(ObjectFlags::PORTAL)
    }

    /// Players pass through each other, unless they could fight.
    pub(crate) fn lets_through(&self, player: ObjectFlags) -> bool {
        let could_fight = (self.flags & player)
            .intersects(ObjectFlags::PLAYER_KILLER | ObjectFlags::PK_LITE)
            || (self.flags | player).contains(ObjectFlags::FREE_PK);
        self.kind == Kind::Player && !could_fight
    }
}

pub(crate) fn usable_vector(vector: Vec3) -> Vec3 {
    if vector.length().is_finite() { vector } else { Vec3::ZERO }
}

fn appearance(model: &ModelData) -> Appearance {
    let ModelData { palette, palette_ranges, textures, parts } = model.clone();
    Appearance { palette, palette_ranges, textures, parts }
}
