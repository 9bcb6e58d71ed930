//! Poses the entities for one frame.

use types::{ObjectId, Position};
use world::snapshot::{ModelInstance, ParticleCloud, RenderSnapshot};

use super::Entities;
use crate::{
    description::{Kind, Place},
    entity::Entity,
    gaze,
};

pub(super) fn add_entities(
    all: &mut Entities,
    share: f32,
    ahead: f32,
    player_opacity: f32,
    snapshot: &mut RenderSnapshot,
) {
    let mut stills = std::mem::take(&mut all.stills);
    stills.retain(|id, _| all.context.hold_still && all.entities.contains_key(id));
    for (&id, entity) in &all.entities {
        let Some((carrier, position)) = shown(all, id, entity, share, ahead) else { continue };
        let opacity = match carrier.entity {
            _ if Some(carrier.id) == all.player_id => player_opacity,
            body if body.has_vanished() || (carrier.id != id && body.is_hidden()) => 0.0,
            _ => 1.0,
        };
        let picture = || Drawn::of(id, entity, &carrier, position, ahead, opacity);
        let wanders = carrier.entity.description.kind == Kind::Creature;
        let Drawn { mut figure, clouds } =
            if all.context.hold_still && wanders && entity.animated.model.is_some() {
                stills.entry(id).or_insert_with(picture).clone()
            } else {
                picture()
            };
        let is_at_ease = entity.intent.forward.is_none() && entity.animated.animator.is_idle();
        if let Some((person, player)) = figure.as_mut().zip(snapshot.player)
            && is_at_ease
            && entity.description.kind == Kind::Creature
        {
            gaze::turn_head(person, &player);
        }
        snapshot.figures.extend(figure);
        snapshot.particles.extend(clouds);
    }
    all.stills = stills;
}

/// All that is drawn of one entity.
#[derive(Clone)]
pub(super) struct Drawn {
    figure: Option<ModelInstance>,
    clouds: Vec<ParticleCloud>,
}

/// The body that an entity moves with: its own, or its holder's.
struct Carrier<'a> {
    id: ObjectId,
    entity: &'a Entity,
}

/// Where an entity is drawn, if it is, and the body that it moves with.
fn shown<'a>(
    all: &'a Entities,
    id: ObjectId,
    entity: &'a Entity,
    share: f32,
    ahead: f32,
) -> Option<(Carrier<'a>, Position)> {
    let is_present = |carrier: &&Entity| {
        carrier.stands_alone() && all.resident.has_cell(carrier.mover.position().cell)
    };
    match entity.description.place {
        Place::Held { by, location } => {
            let holder = all.entities.get(&by).map(Box::as_ref).filter(is_present)?;
            let grip = holder.animated.grip(location, &holder.mover.shown(share), ahead)?;
            Some((Carrier { id: by, entity: holder }, grip))
        }
        _ => is_present(&entity).then(|| (Carrier { id, entity }, entity.mover.shown(share))),
    }
}

impl Drawn {
    fn of(
        id: ObjectId,
        entity: &Entity,
        carrier: &Carrier<'_>,
        position: Position,
        ahead: f32,
        opacity: f32,
    ) -> Self {
        let mut figure = entity.animated.instance(position, ahead).filter(|_| opacity > 0.0);
        if let Some(figure) = &mut figure {
            figure.object = Some(id);
            figure.cells.clone_from(&carrier.entity.mover.cells);
            figure.parts.iter_mut().for_each(|part| part.opacity *= opacity);
        }
        Self { figure, clouds: entity.animated.clouds(position, ahead).collect() }
    }
}
