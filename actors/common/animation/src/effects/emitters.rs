//! The emitters attached to one object.

use std::{sync::Arc, task::Poll};

use fastrand::Rng;
use glam::Vec3;
use types::{DataId, Position};
use world::snapshot::{Particle, ParticleCloud};

use super::emitter::Emitter;
use crate::cache::{AssetCache, EmitterAsset};

/// A looping hook with id 0 adds an emitter each time round; past this the oldest makes way.
const MAX_EMITTERS: usize = 64;

/// Where an emitter is attached, and what later hooks call it.
#[derive(Clone, Copy, Debug)]
pub struct EmitterMount {
    pub record: DataId,
    /// Zero names none of them.
    pub id: u32,
    pub part: u32,
    pub origin: Vec3,
}

struct Attached {
    mount: EmitterMount,
    /// `None` until its record has loaded.
    running: Option<(Arc<EmitterAsset>, Emitter)>,
}

#[derive(Default)]
pub struct Emitters(Vec<Attached>);

impl Emitters {
    pub fn has(&self, id: u32) -> bool {
        id != 0 && self.0.iter().any(|attached| attached.mount.id == id)
    }

    /// Replaces any emitter of the same id.
    pub fn start(&mut self, mount: EmitterMount) {
        self.destroy(mount.id);
        if self.0.len() == MAX_EMITTERS {
            self.0.remove(0);
        }
        self.0.push(Attached { mount, running: None });
    }

    pub fn destroy(&mut self, id: u32) {
        self.0.retain(|attached| id == 0 || attached.mount.id != id);
    }

    /// Lets the emitter's particles finish.
    pub fn stop(&mut self, id: u32) {
        self.0.retain_mut(|Attached { mount, running }| {
            if id == 0 || mount.id != id {
                return true;
            }
            running.as_mut().map(|(_, emitter)| emitter.stop()).is_some()
        });
    }

    /// `parent` says where a part of the object is.
    pub fn advance(
        &mut self,
        seconds: f32,
        parent: impl Fn(u32) -> Position,
        cache: &mut AssetCache,
        rng: &mut Rng,
    ) {
        self.0.retain_mut(|Attached { mount, running }| {
            if let Some((_, emitter)) = running {
                emitter.advance(seconds, &parent(mount.part), rng);
                return !emitter.is_finished();
            }
            let Poll::Ready(emitter_asset) = cache.emitter_asset(mount.record) else { return true };
            *running = emitter_asset.map(|emitter_asset| {
                let plan = Arc::clone(&emitter_asset.plan);
                (emitter_asset, Emitter::new(plan, mount.origin, &parent(mount.part), rng))
            });
            running.is_some()
        });
    }

    pub fn clouds(
        &self,
        ahead: f32,
        parent: impl Fn(u32) -> Position,
    ) -> impl Iterator<Item = ParticleCloud> {
        self.0.iter().filter_map(move |Attached { mount, running }| {
            let (emitter_asset, emitter) = running.as_ref()?;
            let parent = parent(mount.part);
            let particles: Vec<Particle> = emitter.particles(parent, ahead).collect();
            let model = Arc::clone(&emitter_asset.model);
            (!particles.is_empty()).then_some(ParticleCloud { cell: parent.cell, model, particles })
        })
    }
}
