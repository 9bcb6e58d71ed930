use std::{f32::consts::FRAC_PI_2, sync::Arc};

use dat::{HookAction, ParticleEmitter, PhysicsScriptTable};
use fastrand::Rng;
use glam::Vec3;
use types::{CellId, DataId, Heading, Position};
use world::snapshot::Particle;

use super::{EmitterMount, Emitters, Ramp, Scripts, emitter::Emitter};
use crate::{cache::AssetCache, tests::assets};

const FLAME: DataId = DataId(0x3200_0001);
const TORCH_SCRIPT: DataId = DataId(0x3300_0001);
const EVERY_HOOK_SCRIPT: DataId = DataId(0x3300_0002);

/// Facing east, so that its own +Y is the world's +X and its own +X the world's -Y.
fn parent() -> Position {
    Position::new(CellId(0xA9B4_0001), Vec3::new(10.0, 10.0, 10.0), Heading::from_degrees(90.0))
}

/// One particle, with nothing left to chance.
fn single(particle_type: u32) -> ParticleEmitter {
    ParticleEmitter {
        emitter_type: ParticleEmitter::BY_TIME,
        particle_type,
        max_particles: 1,
        initial_particles: 1,
        total_particles: 1,
        lifespan: 4.0,
        a: Vec3::Y,
        b: Vec3::X,
        c: Vec3::Z,
        min_a: 1.0,
        max_a: 1.0,
        min_b: 1.0,
        max_b: 1.0,
        min_c: 1.0,
        max_c: 1.0,
        start_scale: 1.0,
        final_scale: 3.0,
        final_trans: 0.5,
        ..ParticleEmitter::default()
    }
}

fn after(seconds: f32, plan: ParticleEmitter, origin: Vec3) -> Emitter {
    let mut rng = Rng::with_seed(1);
    let mut emitter = Emitter::new(Arc::new(plan), origin, &parent(), &mut rng);
    emitter.advance(seconds, &parent(), &mut rng);
    emitter
}

fn only(emitter: &Emitter) -> Particle {
    emitter.particles(parent(), 0.0).next().unwrap()
}

fn count(emitter: &Emitter) -> usize {
    emitter.particles(parent(), 0.0).count()
}

#[test]
fn each_type_of_particle_follows_its_formula() {
    let after_two_seconds = [
        (&[1][..], [0.0, 0.0, 0.0]),
        (&[2], [2.0, 0.0, 0.0]),
        (&[12], [0.0, 2.0, 0.0]),
        (&[3, 4], [4.0, 0.0, 0.0]),
        (&[8, 9], [2.0, -2.0, 0.0]),
        (&[10, 11], [2.0, 2.0, 0.0]),
        (&[5], [2.0, 0.0, 1.0]),
        (&[6, 7], [4.0, 0.0, 0.0]),
    ];
    for (types, expected) in after_two_seconds {
        for &kind in types {
            let particle = only(&after(2.0, single(kind), Vec3::ZERO));
            let moved = particle.point - parent().point;
            assert!(moved.abs_diff_eq(expected.into(), 1e-4), "type {kind} moved {moved}");
            let spun = particle.rotation.angle_between(parent().rotation);
            let expected = if matches!(kind, 4 | 9 | 11) { 2.0 } else { 0.0 };
            assert!((spun - expected).abs() < 0.01, "type {kind} spun {spun}");
            assert_eq!((particle.scale, particle.opacity), (2.0, 0.75));
        }
    }
}

#[test]
fn explosions_fly_out_and_implosions_close_in() {
    let burst = ParticleEmitter { a: Vec3::X * 3.0, b: Vec3::ZERO, c: Vec3::ONE, ..single(6) };
    let flown = only(&after(2.0, burst, Vec3::ZERO)).point.distance(parent().point);
    assert!((flown - 6.0).abs() < 1e-3);

    let collapse = ParticleEmitter { a: Vec3::X * FRAC_PI_2, b: Vec3::ZERO, ..single(7) };
    let height = |seconds| only(&after(seconds, collapse.clone(), Vec3::Z)).point.z - 10.0;
    assert!((height(0.0) - 2.0).abs() < 1e-4 && height(2.0).abs() < 1e-4);
}

#[test]
fn particles_start_to_the_side_of_the_offset_direction() {
    let ring =
        ParticleEmitter { offset_dir: Vec3::Z, min_offset: 2.0, max_offset: 2.0, ..single(1) };
    let offset = only(&after(0.0, ring, Vec3::ZERO)).point - parent().point;
    assert!(offset.z.abs() < 1e-4 && (offset.length() - 2.0).abs() < 1e-4);
}

#[test]
fn only_parent_local_particles_follow_their_parent() {
    let moved = Position { point: parent().point + Vec3::X, ..parent() };
    for (is_parent_local, x) in [(0, 10.0), (1, 11.0)] {
        let emitter = after(1.0, ParticleEmitter { is_parent_local, ..single(1) }, Vec3::ZERO);
        assert_eq!(emitter.particles(moved, 0.0).next().unwrap().point.x, x);
    }
}

#[test]
fn emission_keeps_to_its_rate_and_its_limits() {
    let steady =
        ParticleEmitter { birthrate: 0.5, max_particles: 99, total_particles: 0, ..single(1) };
    let living = |seconds, plan| count(&after(seconds, plan, Vec3::ZERO));
    assert_eq!(living(2.1, steady.clone()), 5);
    assert_eq!(living(2.1, ParticleEmitter { max_particles: 3, ..steady.clone() }), 3);
    assert_eq!(living(2.1, ParticleEmitter { total_particles: 2, ..steady.clone() }), 2);
    let brief = ParticleEmitter { total_seconds: 1.2, ..steady };
    assert_eq!(living(2.1, brief.clone()), 3);
    assert!(after(5.1, brief, Vec3::ZERO).is_finished());
}

#[test]
fn a_trail_is_laid_by_distance_not_by_time() {
    let emitter_type = ParticleEmitter::BY_DISTANCE;
    let trail = ParticleEmitter {
        emitter_type,
        birthrate: 0.9,
        max_particles: 9,
        total_particles: 0,
        ..single(1)
    };
    let mut emitter = after(1.0, trail, Vec3::ZERO);
    assert_eq!(count(&emitter), 1);
    for half_metres in 1..=4 {
        let point = parent().point + Vec3::X * 0.5 * half_metres as f32;
        emitter.advance(0.1, &Position { point, ..parent() }, &mut Rng::with_seed(1));
    }
    assert_eq!(count(&emitter), 3);
}

#[test]
fn a_wild_record_costs_bounded_work() {
    let wild = ParticleEmitter {
        birthrate: f64::NAN,
        max_particles: u32::MAX,
        initial_particles: u32::MAX,
        total_particles: 0,
        ..single(3)
    };
    assert_eq!(count(&after(1.0, wild.clone(), Vec3::ZERO)), 1024);
    assert_eq!(count(&after(1.0, ParticleEmitter { a: Vec3::NAN, ..wild }, Vec3::ZERO)), 0);
}

fn run_errands(cache: &mut AssetCache) {
    let deliveries: Vec<_> = cache.jobs().map(|job| job.run(assets())).collect();
    deliveries.into_iter().for_each(|delivery| _ = cache.receive(delivery));
}

#[test]
fn an_effect_takes_the_first_row_that_serves_its_intensity() {
    let scripts = Scripts::new(assets().record::<PhysicsScriptTable>(DataId(0x3400_0001)));
    let chosen = [0.5, 0.6, 1.1].map(|intensity| scripts.effect(4, intensity));
    assert_eq!(chosen, [Some(TORCH_SCRIPT), Some(EVERY_HOOK_SCRIPT), None]);
    assert_eq!(scripts.effect(5, 0.0), None);
}

#[test]
fn a_script_starts_at_the_last_step_of_the_one_before_and_a_missing_one_is_skipped() {
    let long = assets().record::<dat::PhysicsScript>(EVERY_HOOK_SCRIPT).unwrap();
    let length = long.script_data.last().unwrap().start_time as f32;
    let (mut scripts, mut cache) = (Scripts::default(), AssetCache::default());
    for script in [DataId(0x3300_0BAD), EVERY_HOOK_SCRIPT, TORCH_SCRIPT] {
        scripts.play(script);
        _ = cache.script(script);
    }
    run_errands(&mut cache);

    let mut fired = Vec::new();
    scripts.advance(length - 0.01, &mut cache, &mut fired);
    assert!(fired.len() < long.script_data.len());
    scripts.advance(0.02, &mut cache, &mut fired);
    assert_eq!(fired.len(), long.script_data.len() + 1);
    assert!(matches!(
        fired.last(),
        Some(HookAction::CreateParticle { emitter_info_id: FLAME, .. })
    ));
}

#[test]
fn emitters_are_replaced_stopped_and_destroyed_by_id() {
    let (mut emitters, mut cache) = (Emitters::default(), AssetCache::default());
    _ = cache.emitter_asset(FLAME);
    run_errands(&mut cache);
    let mut burning = |emitters: &mut Emitters, seconds| {
        emitters.advance(seconds, |_| parent(), &mut cache, &mut Rng::with_seed(1));
        emitters.clouds(0.0, |_| parent()).count()
    };
    for id in [0, 0, 1, 1, 2] {
        emitters.start(EmitterMount { record: FLAME, id, part: 0, origin: Vec3::ZERO });
    }
    assert_eq!(burning(&mut emitters, 0.0), 4);

    emitters.destroy(1);
    emitters.stop(2);
    assert_eq!(burning(&mut emitters, 0.5), 3);
    assert_eq!(burning(&mut emitters, 1.5), 2);
}

#[test]
fn a_ramp_moves_and_then_stays() {
    let ramp = Ramp::new(1.0, 0.0, 2.0);
    assert_eq!([0.0, 0.5, 9.0].map(|ahead| ramp.value(ahead)), [1.0, 0.75, 0.0]);
    assert_eq!(Ramp::new(0.0, 1.0, 0.0).value(0.0), 1.0);
}
