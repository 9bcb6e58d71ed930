//! What each kind of object looks like on the wire.

use std::{iter::Map, ops::RangeInclusive};

use content::{Held, Look, Object, Role};
use types::{LandblockId, ObjectId, item::ItemType};
use wire::{
    Attachment, Counter, ModelData, MotionCommand, MotionState, ObjectDesc, ObjectFlags,
    PhysicsDesc, PhysicsState, WeenieDesc, radar,
};

use crate::placement::{MAIN_PACK_ITEMS, MAIN_PACK_PACKS};

const CORPSE_REACH: f32 = 3.0;
const NOT_USABLE: u32 = 0x1;
const USABLE_FROM_AFAR: u32 = 0x20;
const ALWAYS_ON_RADAR: u8 = 4;

pub(crate) const SOLID: PhysicsState =
    PhysicsState::IGNORE_COLLISIONS.union(PhysicsState::HAS_PHYSICS_BSP).union(PhysicsState::LIT);
pub(crate) const INTANGIBLE: PhysicsState =
    PhysicsState::IGNORE_COLLISIONS.union(PhysicsState::ETHEREAL).union(PhysicsState::LIT);

/// The ids that ACE would give to a landblock's fixed objects.
pub(crate) fn fixed_ids(landblock: LandblockId) -> Map<RangeInclusive<u32>, fn(u32) -> ObjectId> {
    let first = 0x7000_0000 | landblock.cell(0).0 >> 4;
    (first + 1..=first + 0xFFF).map(ObjectId)
}

/// Something that stays where it is put. With no model, nothing can bump into it.
pub(crate) fn thing(guid: ObjectId, name: &str, look: &Look, state: PhysicsState) -> ObjectDesc {
    let physics = PhysicsDesc {
        state: if look.setup.some().is_some() { state } else { INTANGIBLE },
        placement: Some(dat::Placement::RESTING),
        setup: look.setup.some(),
        motion_table: look.motion_table.some(),
        sound_table: look.sound_table.some(),
        effect_table: look.effect_table.some(),
        scale: Some(look.scale).filter(|&scale| scale != 1.0),
        ..PhysicsDesc::default()
    };
    let weenie = WeenieDesc {
        name: name.to_owned(),
        item_type: ItemType::MISCELLANEOUS,
        flags: ObjectFlags::STUCK,
        ..WeenieDesc::default()
    };
    ObjectDesc { guid, model: dress(look), physics, weenie }
}

/// A part of something else, which is neither named nor used by itself.
pub(crate) fn trimming(guid: ObjectId, name: &str, look: &Look, state: PhysicsState) -> ObjectDesc {
    let mut part = thing(guid, name, look, state);
    part.weenie.flags |= ObjectFlags::HIDDEN_FROM_INTERFACE;
    part
}

pub(crate) fn usable(mut object: ObjectDesc, reach: f32) -> ObjectDesc {
    object.weenie.details.usability = Some(USABLE_FROM_AFAR);
    object.weenie.details.use_radius = Some(reach);
    object
}

pub(crate) fn holding(mut object: ObjectDesc, command: MotionCommand) -> ObjectDesc {
    object.physics.movement = Some(MotionState::holding(command).into());
    object
}

pub(crate) fn player(guid: ObjectId, name: &str, look: &Look, logins: u32) -> ObjectDesc {
    let mut player = creature(guid, name, look, None);
    player.physics.state = PhysicsState::PLAYER_IN_PORTAL_SPACE;
    player.physics.counters.instance = Counter(logins as u16);
    player.weenie.class_id = 1;
    player.weenie.flags |= ObjectFlags::PLAYER | ObjectFlags::ATTACKABLE;
    player.weenie.details.usability = Some(NOT_USABLE);
    player.weenie.details.item_capacity = Some(MAIN_PACK_ITEMS);
    player.weenie.details.container_capacity = Some(MAIN_PACK_PACKS);
    player
}

pub(crate) fn monster(guid: ObjectId, kind: &content::MonsterKind) -> ObjectDesc {
    let mut monster = creature(guid, &kind.name, &kind.look, Some(radar::GOLD));
    monster.weenie.flags |= ObjectFlags::ATTACKABLE;
    monster.weenie.details.usability = Some(NOT_USABLE);
    monster
}

/// It looks as the body did, clothes and all.
pub(crate) fn corpse(guid: ObjectId, body: &ObjectDesc) -> ObjectDesc {
    let PhysicsDesc { setup, motion_table, scale, .. } = body.physics;
    let state = INTANGIBLE | PhysicsState::GRAVITY;
    let mut corpse = usable(
        thing(guid, &format!("Corpse of {}", body.weenie.name), &Look::default(), state),
        CORPSE_REACH,
    );
    corpse.model = body.model.clone();
    corpse.physics = PhysicsDesc { state, setup, motion_table, scale, ..corpse.physics };
    corpse.weenie.item_type = ItemType::CONTAINER;
    corpse.weenie.flags |= ObjectFlags::CORPSE | ObjectFlags::OPENABLE;
    corpse.weenie.details.item_capacity = Some(content::Chest::CAPACITY);
    holding(corpse, MotionCommand::DEAD)
}

pub(crate) fn inhabitant(guid: ObjectId, object: &Object, reach: f32) -> ObjectDesc {
    let Object { name, look, role, .. } = object;
    let landmark = |state, item_type, flag, colour| {
        let mut landmark = thing(guid, name, look, state);
        landmark.weenie.item_type = item_type;
        landmark.weenie.flags |= flag;
        on_radar(landmark, Some(colour))
    };
    let blocking = SOLID - PhysicsState::HAS_PHYSICS_BSP;
    let described = match role {
        Role::Lever => holding(thing(guid, name, look, blocking), MotionCommand::OFF),
        Role::Rings { .. } => holding(
            landmark(INTANGIBLE, ItemType::PORTAL, ObjectFlags::PORTAL, radar::PURPLE),
            MotionCommand::OFF,
        ),
        Role::Door | Role::Barrier { .. } => {
            let mut door = holding(thing(guid, name, look, SOLID), MotionCommand::OFF);
            door.weenie.flags |= ObjectFlags::DOOR | ObjectFlags::OPENABLE;
            door
        }
        Role::Portal { .. } => {
            let state =
                PhysicsState::ETHEREAL | PhysicsState::REPORT_COLLISIONS | PhysicsState::LIT;
            landmark(state, ItemType::PORTAL, ObjectFlags::PORTAL, radar::PURPLE)
        }
        Role::Lifestone => {
            landmark(blocking, ItemType::LIFESTONE, ObjectFlags::LIFESTONE, radar::BLUE)
        }
        Role::Townsperson { shop, .. } => {
            let mut person = creature(guid, name, look, Some(radar::YELLOW));
            person.weenie.flags.set(ObjectFlags::VENDOR, shop.is_some());
            person
        }
        Role::Animal { .. } => creature(guid, name, look, Some(radar::GOLD)),
        Role::Prop { .. } => thing(guid, name, look, blocking),
    };
    usable(described, reach)
}

/// Describes an item in a holder's hand, and tells the holder's description of it.
pub(crate) fn held(guid: ObjectId, item: &Held, holder: &mut ObjectDesc) -> ObjectDesc {
    let location = item.location;
    holder.physics.children.push(Attachment { guid, location });
    let mut held = thing(guid, &item.name, &Look::of(item.setup), INTANGIBLE);
    held.physics.parent = Some(Attachment { guid: holder.guid, location });
    held.physics.placement = Some(item.placement);
    held.weenie.details.wielder = Some(holder.guid);
    held
}

fn creature(guid: ObjectId, name: &str, look: &Look, colour: Option<u8>) -> ObjectDesc {
    let mut creature = holding(thing(guid, name, look, PhysicsState::PLAYER), MotionCommand::READY);
    creature.weenie.item_type = ItemType::CREATURE;
    on_radar(creature, colour)
}

fn on_radar(mut object: ObjectDesc, colour: Option<u8>) -> ObjectDesc {
    object.weenie.details.radar_behaviour = Some(ALWAYS_ON_RADAR);
    object.weenie.details.radar_colour = colour;
    object
}

fn dress(look: &Look) -> ModelData {
    ModelData {
        palette: look.base_palette,
        palette_ranges: look.palettes.clone(),
        textures: look.textures.clone(),
        parts: look.parts.clone(),
    }
}
