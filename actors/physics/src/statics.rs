//! The statics of resident landblocks that move or burn: windmills, torches, chimneys.
//!
//! Only those near a viewpoint are given time. The rest hold their pose and cost nothing.

use std::{
    collections::BTreeMap,
    sync::{Arc, Weak},
    task::Poll,
};

use animation::{Intent, Ramp};
use types::{CellId, DataId, LandblockId, Position};
use world::{Detail, Landblock, Model, Prop, Resident, snapshot::RenderSnapshot};

use crate::animated::{AnimatedModel, AnimationContext, ModelSpec};

/// Beyond this many metres a static's particles are neither run nor drawn, and its sounds have
/// faded to nothing.
const ACTIVE_RANGE: f32 = 120.0;
/// A large moving thing can be made out from further off than smoke can: so many metres more for
/// each metre of its radius.
const RANGE_PER_RADIUS: f32 = 40.0;

struct Static {
    model: Arc<Model>,
    scale: f32,
    position: Position,
    /// The scene draws a static that only runs a script, and leaves an animated one to us.
    is_animated: bool,
    animated: Option<AnimatedModel>,
    is_near: bool,
}

impl Static {
    fn new(prop: &Prop, cell: CellId) -> Option<Self> {
        let setup = prop.model.setup.as_ref()?;
        let is_animated = setup.default_animation != DataId::NONE;
        if !is_animated && setup.default_script == DataId::NONE {
            return None;
        }
        let at = Position { cell, point: prop.frame.origin, rotation: prop.frame.orientation };
        Some(Self {
            model: Arc::clone(&prop.model),
            scale: prop.scale,
            position: if cell.is_indoors() { at } else { at.on_land_cell()? },
            is_animated,
            animated: None,
            is_near: false,
        })
    }

    fn advance(&mut self, seconds: f32, viewpoints: &[Position], context: &mut AnimationContext) {
        let size = if self.is_animated { self.model.bounds.radius * self.scale } else { 0.0 };
        let range = ACTIVE_RANGE + size * RANGE_PER_RADIUS;
        self.is_near = viewpoints.iter().any(|from| from.distance_to(&self.position) < range);
        match &mut self.animated {
            Some(animated) if self.is_near => {
                let turn = animated.advance(seconds, &self.position, context).turn;
                self.position.rotation = (self.position.rotation * turn).normalize();
            }
            None if self.is_near || self.is_animated => self.assemble(context),
            _ => {}
        }
    }

    fn assemble(&mut self, context: &mut AnimationContext) {
        let (model, spec) = (Some(Arc::clone(&self.model)), ModelSpec::default());
        let assembled =
            AnimatedModel::assemble(model, &spec, Intent::default(), &mut context.cache);
        if let Poll::Ready(mut animated) = assembled {
            animated.scale = Ramp::level(self.scale);
            animated.advance(0.0, &self.position, context);
            self.animated = Some(animated);
        }
    }
}

#[derive(Default)]
pub(crate) struct Statics(BTreeMap<LandblockId, (Weak<Landblock>, Vec<Static>)>);

impl Statics {
    pub(crate) fn follow(&mut self, resident: &Resident) {
        self.0.retain(|&id, (known, _)| {
            resident.get(id).is_some_and(|landblock| Arc::as_ptr(landblock) == known.as_ptr())
        });
        for landblock in resident.iter().filter(|landblock| landblock.detail == Detail::Full) {
            self.0
                .entry(landblock.id)
                .or_insert_with(|| (Arc::downgrade(landblock), active_statics(landblock)));
        }
    }

    /// Has every static ask the cache again for its animation and effects.
    pub(crate) fn reload(&mut self) {
        self.0.values_mut().flat_map(|(_, statics)| statics).for_each(|one| one.animated = None);
    }

    pub(crate) fn advance(
        &mut self,
        seconds: f32,
        viewpoints: &[Position],
        context: &mut AnimationContext,
    ) {
        for one in self.0.values_mut().flat_map(|(_, statics)| statics) {
            one.advance(seconds, viewpoints, context);
        }
    }

    pub(crate) fn add_to(&self, snapshot: &mut RenderSnapshot, ahead: f32) {
        for one in self.0.values().flat_map(|(_, statics)| statics) {
            let Some(animated) = &one.animated else { continue };
            let ahead = if one.is_near { ahead } else { 0.0 };
            if one.is_animated
                && let Some(mut figure) = animated.instance(one.position, ahead)
            {
                figure.cells.push(one.position.cell);
                snapshot.figures.push(figure);
            }
            if one.is_near {
                snapshot.particles.extend(animated.clouds(one.position, ahead));
            }
        }
    }
}

fn active_statics(landblock: &Landblock) -> Vec<Static> {
    let outdoor = landblock.outdoor.iter().map(|prop| (prop, landblock.id.cell(1)));
    let indoor = landblock.cells().flat_map(|cell| cell.statics.iter().map(|prop| (prop, cell.id)));
    outdoor.chain(indoor).filter_map(|(prop, cell)| Static::new(prop, cell)).collect()
}
