//! Puts tracks in a sound table.

use dat::{SoundEntry, SoundNode, SoundTable};
use types::DataId;

use super::synth::{Track, surge};
use crate::art::builder::AssetBuilder;

pub(in crate::art) const DEATH: u32 = 0x0F;

pub(super) fn whoosh(seconds: f32, from: f32, to: f32) -> Track {
    let pitch = move |phase: f32| from * (to / from).powf(phase);
    Track::new(3).hiss([0.0, seconds], 0.8, 3.0, &pitch, &surge).tone(
        [0.0, seconds],
        0.2,
        &|phase| pitch(phase) / 3.0,
        &surge,
    )
}

/// A table of types with one track each, and its volume.
pub(super) fn table_of<const N: usize>(
    builder: &mut AssetBuilder<'_>,
    sounds: [(u32, f32, Track); N],
) -> DataId {
    let nodes = sounds.map(|(key, volume, track)| node(builder, key, volume, [track]));
    table(builder, nodes.into())
}

pub(in crate::art) fn table(builder: &mut AssetBuilder<'_>, children: Vec<SoundNode>) -> DataId {
    let root = SoundNode { key: 0, entries: vec![SoundEntry::default()], children };
    builder.records.add(|id| SoundTable { id, root })
}

/// One sound type, which plays any of these tracks.
pub(super) fn node(
    builder: &mut AssetBuilder<'_>,
    key: u32,
    volume: f32,
    tracks: impl IntoIterator<Item = Track>,
) -> SoundNode {
    let entry = |track: Track| SoundEntry {
        wave_id: track.store(builder),
        priority: 1.0,
        probability: 1.0,
        volume,
    };
    let mut entries: Vec<_> = tracks.into_iter().map(entry).collect();
    // The game never picks the last of several entries.
    if let [first, _, ..] = entries[..] {
        entries.push(first);
    }
    SoundNode { key, entries, children: Vec::new() }
}
