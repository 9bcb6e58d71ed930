//! The sounds that things make, in the tables where clients look for them.

mod ambience;
mod fighting;
mod synth;
mod table;

use std::f32::consts::TAU;

pub(super) use ambience::{Ambience, all as ambiences};
use content::GateSounds;
use content::cue;
use dat::SoundNode;
pub(super) use fighting::{SWING, blows, bolt, cries, magic, voice};
use synth::{Track, struck, surge, swell};
pub(super) use table::{DEATH, table};
use table::{node, table_of, whoosh};
use types::DataId;

use super::builder::AssetBuilder;

/// The protocol's sound types.
pub(super) const FOOTSTEP: u32 = 0x37;

const OPEN: u32 = 0x42;
const CLOSE: u32 = 0x43;
const ENTER_PORTAL: u32 = 0x6A;
const EXIT_PORTAL: u32 = 0x6B;
const ERROR: u32 = 0x6D;
const BUTTON: u32 = 0x72;
const BELL: u32 = 0x77;
const THUNDER: std::ops::RangeInclusive<u32> = 0x85..=0x8A;

/// The protocol has none for gates, so these borrow its types for triggered devices.
pub(super) const GATE: GateSounds = GateSounds {
    spin: 0x95,
    chevron_lock: 0x96,
    open: 0x97,
    close: 0x98,
    fail: 0x99,
    iris: 0x9A,
    cross: 0x9B,
    place_block: 0x9C,
    break_block: 0x9D,
};

pub(super) fn body(builder: &mut AssetBuilder<'_>, blows: &[SoundNode]) -> DataId {
    let step = |seed: u8| {
        let pitch = 85.0 + 9.0 * f32::from(seed);
        Track::new(seed.into()).knock(0.0, 0.11, pitch).hiss(
            [0.015, 0.13],
            0.14,
            1.0,
            &|_| 22.0 * pitch,
            &surge,
        )
    };
    let fall = Track::new(0).chimes(0.22, 1.6, &[3, -2, -9]).knock(0.95, 0.35, 70.0);
    let nodes = [
        node(builder, FOOTSTEP, 0.3, (0..4).map(step)),
        node(builder, DEATH, 0.7, [fall]),
        fighting::wound(builder, 170.0),
    ];
    table(builder, [&nodes, blows].concat())
}

pub(super) fn door(builder: &mut AssetBuilder<'_>) -> DataId {
    let creak = |track: Track, from: f32, to: f32| {
        let rasp = |phase: f32| swell(phase) * (0.6 + 0.4 * (TAU * 19.0 * phase).sin());
        track.hiss([0.06, 0.55], 0.3, 22.0, &|phase| from + (to - from) * phase, &rasp)
    };
    let open = creak(Track::new(1).knock(0.0, 0.07, 330.0), 380.0, 560.0);
    let close = creak(Track::new(2), 520.0, 360.0).knock(0.62, 0.25, 95.0).knock(0.68, 0.05, 380.0);
    table_of(builder, [(OPEN, 0.6, open), (CLOSE, 0.6, close)])
}

pub(super) fn lifestone(builder: &mut AssetBuilder<'_>) -> DataId {
    let bind = Track::new(0).chimes(0.14, 2.2, &[3, 10, 15, 19, 22]).chord(2.6, 0.1, &[-9, 3]);
    table_of(builder, [(cue::LIFESTONE_SOUND, 0.8, bind)])
}

/// Played once for each turn of the tunnel's four-second animation, so it overlaps itself.
pub(super) fn drone(builder: &mut AssetBuilder<'_>) -> DataId {
    let wind = |phase: f32| 420.0 + 200.0 * (TAU * phase).sin();
    Track::new(0)
        .chord(8.0, 0.25, &[-17, -10, -5])
        .hiss([0.0, 8.0], 0.3, 4.0, &wind, &swell)
        .store(builder)
}

pub(super) fn interface(builder: &mut AssetBuilder<'_>) -> DataId {
    let sounds = [
        (ENTER_PORTAL, 0.7, whoosh(1.5, 250.0, 2400.0).chimes(0.09, 1.0, &[7, 12, 19, 24])),
        (EXIT_PORTAL, 0.7, whoosh(1.2, 2000.0, 220.0).chimes(0.09, 1.2, &[24, 19, 16, 12])),
        (ERROR, 0.5, Track::new(0).chimes(0.12, 0.35, &[0, -5])),
        (BUTTON, 0.5, Track::new(0).knock(0.0, 0.05, 260.0).bell([0.0, 0.3], 0.6, 880.0)),
        (BELL, 0.8, Track::new(0).bell([0.0, 3.0], 1.0, 196.0)),
    ];
    let mut nodes = sounds.map(|(key, volume, track)| node(builder, key, volume, [track])).to_vec();
    nodes.extend(THUNDER.map(|key| node(builder, key, 1.0, [thunder(key)])));
    table(builder, nodes)
}

fn thunder(seed: u32) -> Track {
    let rolls = 3.0 + (seed % 4) as f32;
    let rumble = |phase: f32| surge(phase) * (0.65 + 0.35 * (TAU * rolls * phase.sqrt()).cos());
    Track::new(seed.into())
        .hiss([0.0, 1.2], 0.25 * (seed % 3) as f32, 1.0, &|phase| 900.0 - 700.0 * phase, &struck)
        .hiss([0.0, 4.0], 1.0, 1.2, &|phase| 130.0 - 75.0 * phase, &rumble)
}

pub(super) fn gate(builder: &mut AssetBuilder<'_>) -> DataId {
    let grind = |phase: f32| swell(phase).sqrt() * (0.75 + 0.25 * (TAU * 42.0 * phase).sin());
    let spin = Track::new(1)
        .hiss([0.0, 3.5], 0.6, 2.0, &|phase| 140.0 + 120.0 * phase, &grind)
        .tone([0.0, 3.5], 0.25, &|phase| 70.0 + 75.0 * phase, &swell);
    let lock =
        Track::new(2).knock(0.0, 0.1, 190.0).knock(0.09, 0.3, 105.0).bell([0.09, 0.5], 0.3, 587.0);
    let open = whoosh(2.4, 2600.0, 140.0).knock(0.0, 1.2, 62.0).chord(3.0, 0.08, &[-7, 0, 5]);
    let iris = Track::new(3).hiss([0.0, 0.6], 0.5, 9.0, &|phase| 1500.0 + 1500.0 * phase, &swell);
    let sounds = [
        (GATE.spin, 0.8, spin),
        (GATE.chevron_lock, 1.0, lock),
        (GATE.open, 1.0, open),
        (GATE.close, 1.0, whoosh(0.8, 200.0, 2600.0).knock(0.62, 0.4, 80.0)),
        (
            GATE.fail,
            0.8,
            Track::new(4).tone([0.0, 1.0], 1.0, &|phase| 220.0 - 150.0 * phase, &surge),
        ),
        (GATE.iris, 0.9, iris.knock(0.55, 0.3, 140.0)),
        (GATE.cross, 0.8, whoosh(0.55, 300.0, 1300.0)),
        (GATE.place_block, 0.8, Track::new(5).knock(0.0, 0.18, 130.0)),
        (
            GATE.break_block,
            0.8,
            Track::new(6).knock(0.0, 0.12, 210.0).hiss([0.02, 0.4], 0.7, 1.0, &|_| 900.0, &struck),
        ),
    ];
    table_of(builder, sounds)
}
