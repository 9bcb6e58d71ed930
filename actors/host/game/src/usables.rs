//! What each object in the world does when a player uses it or comes near.

use std::collections::{BTreeMap, BTreeSet};

use content::Role;
use types::{LandblockId, Moment, ObjectId, Position};

use crate::objects;

/// A body this near a portal's axis touches it.
pub(crate) const PORTAL_RADIUS: f32 = 1.2;
/// How near a player goes to a thing that has no use.
const PLAIN_REACH: f32 = 3.0;

#[derive(Default)]
pub(crate) struct Usables {
    by_id: BTreeMap<ObjectId, Usable>,
    /// What reacts to a player who comes near: portals and townsfolk.
    triggers: BTreeSet<(LandblockId, ObjectId)>,
}

#[derive(Clone)]
pub(crate) enum Usable {
    /// It is open while it has a time to shut.
    Door {
        shuts_at: Option<Moment>,
        is_barrier: bool,
    },
    Lever,
    Rings,
    Portal(Position),
    Lifestone,
    Chest,
    Creature,
    Sign(String),
    /// Using it is using the gate block that holds this point.
    GatePart {
        block: Position,
        reach: f32,
    },
}

impl Usable {
    pub(crate) fn of(role: &Role) -> Self {
        match role {
            Role::Door => Self::Door { shuts_at: None, is_barrier: false },
            Role::Barrier { .. } => Self::Door { shuts_at: None, is_barrier: true },
            Role::Lever => Self::Lever,
            Role::Rings { .. } => Self::Rings,
            Role::Portal { destination } => Self::Portal(*destination),
            Role::Lifestone => Self::Lifestone,
            Role::Townsperson { .. } | Role::Animal { .. } => Self::Creature,
            Role::Prop { text } => Self::Sign(text.clone()),
        }
    }

    /// From the player's feet to the thing's origin.
    pub(crate) fn reach(&self) -> f32 {
        match self {
            Self::Portal(_) | Self::Rings => PORTAL_RADIUS,
            Self::Door { .. } | Self::Lever | Self::Creature | Self::Sign(_) => PLAIN_REACH,
            Self::Lifestone => 4.0,
            Self::Chest => 2.0,
            Self::GatePart { reach, .. } => *reach,
        }
    }
}

impl Usables {
    pub(crate) fn get(&self, id: ObjectId) -> Option<&Usable> {
        self.by_id.get(&id)
    }

    pub(crate) fn insert(&mut self, id: ObjectId, usable: Usable) {
        self.by_id.insert(id, usable);
    }

    pub(crate) fn remove(&mut self, id: ObjectId) {
        self.by_id.remove(&id);
    }

    pub(crate) fn reach_of(&self, id: ObjectId) -> f32 {
        self.get(id).map_or(PLAIN_REACH, Usable::reach)
    }

    pub(crate) fn add_trigger(&mut self, id: ObjectId, landblock: LandblockId) {
        self.triggers.insert((landblock, id));
    }

    pub(crate) fn remove_trigger(&mut self, id: ObjectId, landblock: LandblockId) {
        self.triggers.remove(&(landblock, id));
    }

    pub(crate) fn move_trigger(&mut self, id: ObjectId, from: LandblockId, to: LandblockId) {
        if self.triggers.remove(&(from, id)) {
            self.add_trigger(id, to);
        }
    }

    /// Portals and townsfolk in and around a landblock.
    pub(crate) fn triggers_near(&self, landblock: LandblockId) -> impl Iterator<Item = ObjectId> {
        landblock.around(1).flat_map(|near| objects::filed_under(&self.triggers, near))
    }
}
