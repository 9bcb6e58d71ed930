//! The emitters attached to one object.

use std::{sync::Arc, task::Poll};

use fastrand::Rng;
use glam::Vec3;
use mail::renderer::{Particle, ParticleCloud};
use types::{DataId, Position};

use super::emitter::Emitter;
use crate::library::{Library, Spray};

/// A looping hook with id 0 adds an emitter each time round; past this the oldest makes way.
const MAX_EMITTERS: usize = 64;

/// Where an emitter is attached, and what later hooks call it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Nozzle {
    pub record: DataId,
    /// Zero names none of them.
    pub id: u32,
    pub part: u32,
    pub origin: Vec3,
}

struct Attached {
    nozzle: Nozzle,
    /// `None` until its record has loaded.
    running: Option<(Arc<Spray>, Emitter)>,
}

#[derive(Default)]
pub(crate) struct Sprays(Vec<Attached>);

impl Sprays {
    pub(crate) fn has(&self, id: u32) -> bool {
        id != 0 && self.0.iter().any(|attached| attached.nozzle.id == id)
    }

    /// Replaces any emitter of the same id.
    pub(crate) fn start(&mut self, nozzle: Nozzle) {
        self.destroy(nozzle.id);
        if self.0.len() == MAX_EMITTERS {
            self.0.remove(0);
        }
        self.0.push(Attached { nozzle, running: None });
    }

    pub(crate) fn destroy(&mut self, id: u32) {
        self.0.retain(|attached| id == 0 || attached.nozzle.id != id);
    }

    /// Lets the emitter's particles finish.
    pub(crate) fn stop(&mut self, id: u32) {
        self.0.retain_mut(|Attached { nozzle, running }| {
            if id == 0 || nozzle.id != id {
                return true;
            }
            running.as_mut().map(|(_, emitter)| emitter.stop()).is_some()
        });
    }

    /// `parent` says where a part of the object is.
    pub(crate) fn advance(
        &mut self,
        seconds: f32,
        parent: impl Fn(u32) -> Position,
        library: &mut Library,
        rng: &mut Rng,
    ) {
        self.0.retain_mut(|Attached { nozzle, running }| {
            if let Some((_, emitter)) = running {
                emitter.advance(seconds, &parent(nozzle.part), rng);
                return !emitter.is_finished();
            }
            let Poll::Ready(spray) = library.spray(nozzle.record) else { return true };
            *running = spray.map(|spray| {
                let plan = Arc::clone(&spray.plan);
                (spray, Emitter::new(plan, nozzle.origin, &parent(nozzle.part), rng))
            });
            running.is_some()
        });
    }

    pub(crate) fn clouds(
        &self,
        ahead: f32,
        parent: impl Fn(u32) -> Position,
    ) -> impl Iterator<Item = ParticleCloud> {
        self.0.iter().filter_map(move |Attached { nozzle, running }| {
            let (spray, emitter) = running.as_ref()?;
            let parent = parent(nozzle.part);
            let particles: Vec<Particle> = emitter.particles(parent, ahead).collect();
            let model = Arc::clone(&spray.model);
            (!particles.is_empty()).then_some(ParticleCloud { cell: parent.cell, model, particles })
        })
    }
}
