//! The monsters that are alive, and an index of those that are asleep.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use collision::Body;
use content::MonsterKind;
use rules::Enchantments;
use types::{Moment, ObjectId, Position};

use crate::detour::Detour;

/// A player this near wakes a monster, and a monster its own kind.
pub(crate) const WAKING_DISTANCE: f32 = 18.0;

pub(crate) struct Monster {
    /// Its place in the content's spawns.
    pub(crate) spawn: usize,
    pub(crate) kind: Arc<MonsterKind>,
    pub(crate) home: Position,
    pub(crate) body: Body,
    pub(crate) run_speed: f32,
    pub(crate) health: u32,
    pub(crate) enchantments: Enchantments,
    pub(crate) damage_by: BTreeMap<ObjectId, u32>,
    pub(crate) rested_since: Moment,
    pub(crate) exposed_until: Moment,
    /// `None` while it is asleep.
    pub(crate) hunt: Option<Hunt>,
}

impl Monster {
    pub(crate) fn is_shielded(&self, now: Moment) -> bool {
        self.kind.shield.is_some() && now >= self.exposed_until
    }
}

pub(crate) struct Hunt {
    /// `None` while it goes home.
    pub(crate) target: Option<ObjectId>,
    /// Where it is making for. It goes on a little past where its target vanished, as through a gate.
    pub(crate) goal: Position,
    pub(crate) detour: Detour,
    pub(crate) is_running: bool,
    pub(crate) chooses_at: Moment,
    pub(crate) acts_at: Moment,
    pub(crate) reports_at: Moment,
    pub(crate) mends_at: Moment,
    pub(crate) blasts_at: Option<Moment>,
    /// It gives up unless it has moved on or attacked by then.
    pub(crate) gives_up_at: Moment,
    /// What it has begun, and when that takes effect.
    pub(crate) attack: Option<(Attack, Moment)>,
}

#[derive(Clone, Copy)]
pub(crate) enum Attack {
    Strike(wire::AttackHeight),
    Shoot,
    Cast(u32),
}

#[derive(Default)]
pub(crate) struct Monsters {
    all: BTreeMap<ObjectId, Monster>,
    /// By the square of the map that each is in.
    asleep: BTreeSet<([i32; 2], ObjectId)>,
}

fn square(at: &Position) -> [i32; 2] {
    let landblock = at.landblock();
    [(landblock.x, at.point.x), (landblock.y, at.point.y)].map(|(block, metres)| {
        ((f32::from(block) * types::LANDBLOCK_SIZE + metres) / WAKING_DISTANCE).floor() as i32
    })
}

impl Monsters {
    pub(crate) fn get(&self, id: ObjectId) -> Option<&Monster> {
        self.all.get(&id)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (ObjectId, &Monster)> {
        self.all.iter().map(|(&id, monster)| (id, monster))
    }

    pub(crate) fn get_mut(&mut self, id: ObjectId) -> Option<&mut Monster> {
        self.all.get_mut(&id)
    }

    pub(crate) fn insert(&mut self, id: ObjectId, monster: Monster) {
        self.asleep.extend(monster.hunt.is_none().then(|| (square(&monster.body.position), id)));
        self.all.insert(id, monster);
    }

    pub(crate) fn remove(&mut self, id: ObjectId) -> Option<Monster> {
        let monster = self.all.remove(&id)?;
        self.asleep.remove(&(square(&monster.body.position), id));
        Some(monster)
    }

    pub(crate) fn asleep_near(&self, at: Position) -> impl Iterator<Item = (ObjectId, &Monster)> {
        let [x, y] = square(&at);
        let columns = (x - 1..=x + 1).flat_map(move |x| {
            self.asleep.range(([x, y - 1], ObjectId(0))..=([x, y + 1], ObjectId(u32::MAX)))
        });
        columns.map(|&(_, id)| (id, &self.all[&id])).filter(move |(_, monster)| {
            let offset = monster.body.position.offset_to(&at);
            // Indoors, what is above or below is on another floor.
            let is_indoors = [at.cell, monster.body.position.cell].map(|cell| cell.is_indoors());
            offset.length() <= WAKING_DISTANCE
                && is_indoors[0] == is_indoors[1]
                && (!is_indoors[0] || offset.z.abs() < 3.0)
        })
    }
}
