//! Blows, cries and spells.

use content::cue;
use dat::SoundNode;
use types::DataId;

use super::{
    synth::{Track, struck, surge, swell},
    table::{DEATH, node, table, whoosh},
};
use crate::art::builder::AssetBuilder;

/// The protocol's sound types.
pub(in crate::art) const SWING: u32 = 0x1F;
const MISS: u32 = 0x1E;
const CRITICAL: u32 = 0x22;
const RELEASE: u32 = 0x2C;
const HIT: u32 = 0x30;
const RESIST: u32 = 0x91;

/// For every body's table.
pub(in crate::art) fn blows(builder: &mut AssetBuilder<'_>) -> Vec<SoundNode> {
    let thud = |seed: u8| {
        Track::new(seed.into()).knock(0.0, 0.16, 120.0 + 18.0 * f32::from(seed)).hiss(
            [0.0, 0.09],
            0.7,
            1.2,
            &|_| 1800.0,
            &struck,
        )
    };
    let air = |from: f32| {
        Track::new(7).hiss([0.0, 0.22], 1.0, 3.0, &|phase| from + 900.0 * phase, &swell)
    };
    vec![
        node(builder, HIT, 0.7, (0..3).map(thud)),
        node(builder, CRITICAL, 1.0, [thud(0).knock(0.0, 0.4, 70.0).bell([0.0, 0.5], 0.6, 1320.0)]),
        node(builder, MISS, 0.5, [air(1500.0).bell([0.1, 0.12], 0.2, 2400.0)]),
        node(builder, SWING, 0.35, [air(450.0), air(650.0)]),
        node(
            builder,
            RELEASE,
            0.6,
            [air(1300.0).tone([0.0, 0.25], 1.0, &|phase| 190.0 - 30.0 * phase, &struck)],
        ),
        node(builder, RESIST, 0.6, [Track::new(0).chimes(0.07, 0.4, &[6, 0])]),
    ]
}

fn cry(seconds: f32, from: f32, to: f32) -> Track {
    let pitch = move |phase: f32| from + (to - from) * phase;
    Track::new(8).tone([0.0, seconds], 0.6, &pitch, &surge).hiss(
        [0.0, seconds],
        0.6,
        6.0,
        &|phase| 3.0 * pitch(phase),
        &surge,
    )
}

pub(in crate::art) fn wound(builder: &mut AssetBuilder<'_>, pitch: f32) -> SoundNode {
    node(builder, cue::WOUND_SOUND, 0.4, [cry(0.22, pitch, 0.75 * pitch)])
}

/// A monster's table. It cries at this pitch as it attacks and as it dies.
pub(in crate::art) fn voice(
    builder: &mut AssetBuilder<'_>,
    blows: &[SoundNode],
    pitch: f32,
) -> DataId {
    let nodes = cries(builder, blows, pitch);
    table(builder, nodes)
}

pub(in crate::art) fn cries(
    builder: &mut AssetBuilder<'_>,
    blows: &[SoundNode],
    pitch: f32,
) -> Vec<SoundNode> {
    let mut nodes: Vec<_> = blows.iter().filter(|it| it.key != SWING).cloned().collect();
    nodes.push(node(builder, SWING, 0.45, [cry(0.3, pitch, 1.3 * pitch)]));
    nodes.push(node(builder, DEATH, 0.7, [cry(0.9, 1.4 * pitch, 0.45 * pitch)]));
    nodes
}

/// A blessing, a curse, a fizzle and a new level.
pub(in crate::art) fn magic(builder: &mut AssetBuilder<'_>) -> [DataId; 4] {
    [
        Track::new(0).chimes(0.07, 0.8, &[12, 16, 19, 24]),
        Track::new(0).chimes(0.09, 0.7, &[12, 9, 6, 0]),
        Track::new(9).hiss([0.0, 0.5], 1.0, 1.5, &|phase| 2600.0 - 2000.0 * phase, &surge),
        Track::new(0).chimes(0.13, 1.6, &[3, 7, 10, 15, 19, 27]).chord(2.0, 0.08, &[-9, 3]),
    ]
    .map(|track| track.store(builder))
}

/// As it leaves, and as it lands.
pub(in crate::art) fn bolt(builder: &mut AssetBuilder<'_>) -> [DataId; 2] {
    let impact = Track::new(10).knock(0.0, 0.4, 80.0).hiss(
        [0.0, 0.6],
        0.9,
        1.0,
        &|phase| 1200.0 - 900.0 * phase,
        &struck,
    );
    [whoosh(0.6, 1400.0, 400.0), impact].map(|track| track.store(builder))
}
