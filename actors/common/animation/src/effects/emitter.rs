//! A particle emitter. Each particle's place is a formula of its age, so nothing is integrated.

use std::{f32::consts::PI, sync::Arc};

use dat::ParticleEmitter;
use fastrand::Rng;
use glam::{Quat, Vec3};
use types::Position;
use world::snapshot::Particle;

/// The game releases at most one particle an update.
const MIN_INTERVAL: f64 = 1.0 / 60.0;
const MAX_PARTICLES: usize = 1024;

/// The way a particle moves. "Local" vectors are turned by the parent at birth.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Path {
    Still,
    Straight,
    Parabola { spins: bool },
    Swarm,
    Explode,
    Implode,
}

/// A `particle_type` as its path, and whether each of `a`, `b` and `c` is local.
fn path_of(particle_type: u32) -> (Path, [bool; 3]) {
    match particle_type {
        2 => (Path::Straight, [true, false, false]),
        3 | 4 => (Path::Parabola { spins: particle_type == 4 }, [true, false, false]),
        5 => (Path::Swarm, [true, false, false]),
        6 => (Path::Explode, [false; 3]),
        7 => (Path::Implode, [false; 3]),
        8 | 9 => (Path::Parabola { spins: particle_type == 9 }, [true; 3]),
        10 | 11 => (Path::Parabola { spins: particle_type == 11 }, [false; 3]),
        12 => (Path::Straight, [false; 3]),
        _ => (Path::Still, [false; 3]),
    }
}

/// What was drawn by chance at a particle's birth.
#[derive(Debug)]
struct Seed {
    born: f64,
    lifespan: f32,
    parent: Position,
    offset: Vec3,
    a: Vec3,
    b: Vec3,
    c: Vec3,
    scale: [f32; 2],
    translucency: [f32; 2],
}

#[derive(Debug)]
pub(crate) struct Emitter {
    plan: Arc<ParticleEmitter>,
    /// Where particles start, in the parent's frame.
    origin: Vec3,
    particles: Vec<Seed>,
    clock: f64,
    released: u32,
    last_release: (f64, Position),
    stopped: bool,
}

impl Emitter {
    pub(crate) fn new(
        plan: Arc<ParticleEmitter>,
        origin: Vec3,
        parent: &Position,
        rng: &mut Rng,
    ) -> Self {
        let mut emitter = Self {
            plan,
            origin,
            particles: Vec::new(),
            clock: 0.0,
            released: 0,
            last_release: (0.0, *parent),
            stopped: false,
        };
        for _ in 0..(emitter.plan.initial_particles as usize).min(MAX_PARTICLES) {
            emitter.release(0.0, parent, rng);
        }
        emitter
    }

    /// Releases no more; the living particles finish.
    pub(crate) fn stop(&mut self) {
        self.stopped = true;
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.particles.is_empty() && !self.emits_at(self.clock)
    }

    fn emits_at(&self, time: f64) -> bool {
        let ParticleEmitter { total_particles, total_seconds, .. } = *self.plan;
        let spent = total_particles > 0 && self.released >= total_particles;
        !(self.stopped || spent || (total_seconds > 0.0 && time > total_seconds))
    }

    pub(crate) fn advance(&mut self, seconds: f32, parent: &Position, rng: &mut Rng) {
        self.clock += f64::from(seconds);
        if self.plan.emitter_type == ParticleEmitter::BY_DISTANCE {
            let moved = f64::from(self.last_release.1.distance_to(parent));
            if moved > self.plan.birthrate && self.emits_at(self.clock) {
                self.release(self.clock, parent, rng);
            }
        } else {
            let interval = self.plan.birthrate.max(MIN_INTERVAL);
            loop {
                let due = self.last_release.0 + interval;
                if due > self.clock || !self.emits_at(due) {
                    break;
                }
                self.release(due, parent, rng);
            }
        }
        self.expire(self.clock);
    }

    fn expire(&mut self, time: f64) {
        self.particles.retain(|particle| ((time - particle.born) as f32) < particle.lifespan);
    }

    fn release(&mut self, time: f64, parent: &Position, rng: &mut Rng) {
        self.last_release = (time, *parent);
        self.expire(time);
        if self.particles.len() < (self.plan.max_particles as usize).min(MAX_PARTICLES) {
            self.particles.push(Seed::draw(&self.plan, time, self.origin, parent, rng));
            self.released = self.released.saturating_add(1);
        }
    }

    /// The living particles as they will be in `ahead` seconds.
    pub(crate) fn particles(&self, parent: Position, ahead: f32) -> impl Iterator<Item = Particle> {
        let (path, _) = path_of(self.plan.particle_type);
        let follows_parent = self.plan.is_parent_local != 0;
        self.particles.iter().filter_map(move |particle| {
            let age = (self.clock - particle.born) as f32 + ahead;
            let anchor = if follows_parent { &parent } else { &particle.parent };
            let lived = age / particle.lifespan;
            let blended = |[start, end]: [f32; 2]| start + (end - start) * lived;
            let spin = match path {
                Path::Parabola { spins: true } => Quat::from_scaled_axis(particle.c * age),
                _ => Quat::IDENTITY,
            };
            let shown = Particle {
                point: anchor.point_from(parent.landblock()) + particle.displacement(path, age),
                rotation: spin * anchor.rotation,
                scale: blended(particle.scale),
                opacity: 1.0 - blended(particle.translucency),
            };
            (lived < 1.0 && shown.point.is_finite()).then_some(shown)
        })
    }
}

impl Seed {
    fn draw(
        plan: &ParticleEmitter,
        born: f64,
        origin: Vec3,
        parent: &Position,
        rng: &mut Rng,
    ) -> Self {
        let (path, local) = path_of(plan.particle_type);
        let mut between = |low: f32, high: f32| low + (high - low) * rng.f32();
        let mut vectors = [
            plan.a * between(plan.min_a, plan.max_a),
            plan.b * between(plan.min_b, plan.max_b),
            plan.c * between(plan.min_c, plan.max_c),
        ];
        for (vector, _) in vectors.iter_mut().zip(local).filter(|&(_, local)| local) {
            *vector = parent.rotation * *vector;
        }
        let [a, b, mut c] = vectors;

        let anywhere = Vec3::from_array([(); 3].map(|()| between(-1.0, 1.0)));
        let across = anywhere.reject_from_normalized(plan.offset_dir.normalize_or_zero());
        let scatter = across.normalize_or_zero() * between(plan.min_offset, plan.max_offset);
        let mut offset = parent.rotation * (origin + scatter);
        match path {
            Path::Implode => offset *= c,
            Path::Explode => {
                let (around, up) = (between(-PI, PI), between(-PI, PI));
                let outward = Vec3::new(around.cos() * up.cos(), around.sin() * up.cos(), up.sin());
                c = (c * outward).normalize_or_zero();
            }
            _ => {}
        }

        let mut varied = |middle: f32, spread: f32| middle + between(-spread, spread);
        let lifespan = varied(plan.lifespan as f32, plan.lifespan_rand as f32).max(0.0);
        let scale = [plan.start_scale, plan.final_scale]
            .map(|scale| varied(scale, plan.scale_rand).clamp(0.1, 10.0));
        let translucency = [plan.start_trans, plan.final_trans]
            .map(|translucency| varied(translucency, plan.trans_rand).clamp(0.0, 1.0));
        Self { born, lifespan, parent: *parent, offset, a, b, c, scale, translucency }
    }

    /// From the parent's origin, at age `t`.
    fn displacement(&self, path: Path, t: f32) -> Vec3 {
        let Self { offset, a, b, c, .. } = *self;
        offset
            + match path {
                Path::Still => Vec3::ZERO,
                Path::Straight => a * t,
                Path::Parabola { .. } => a * t + b * t * t / 2.0,
                Path::Swarm => {
                    a * t + c * Vec3::new((b.x * t).cos(), (b.y * t).sin(), (b.z * t).cos())
                }
                Path::Explode => c * a.x * t + b * t * t + Vec3::Z * a.z * t,
                Path::Implode => offset * (a.x * t).cos() + b * t * t,
            }
    }
}
