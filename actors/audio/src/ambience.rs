//! The sounds of the land: each kind of terrain nearby is heard in proportion to how near it is.

use std::{collections::BTreeMap, time::Duration};

use client::audio::Sound;
use dat::{AmbientSound, Region};
use fastrand::Rng;
use types::{Moment, Position};
use world::{Resident, TerrainWord};

const EARSHOT: f32 = 120.0;
/// Terrain within this many metres counts in full.
const NEAR: f32 = 20.0;
/// A continuous sound fainter than this is not restarted.
const FAINTEST: f32 = 0.03;
const SECONDS_BETWEEN: std::ops::RangeInclusive<f32> = 0.1..=86_400.0;

/// A terrain vertex within earshot.
struct Patch {
    at: Position,
    weight: f32,
}

#[derive(Default)]
pub(crate) struct Ambience {
    /// When each sound of each ambient table is next due.
    due: BTreeMap<(usize, usize), Moment>,
}

impl Ambience {
    pub(crate) fn next_due(&self) -> Option<Moment> {
        self.due.values().min().copied()
    }

    pub(crate) fn stop(&mut self) {
        self.due.clear();
    }

    /// The sounds to start now, each centred or from somewhere.
    pub(crate) fn take_due(
        &mut self,
        region: &Region,
        resident: &Resident,
        listener: &Position,
        now: Moment,
        rng: &mut Rng,
    ) -> Vec<(Sound, Option<Position>)> {
        let land = terrain_in_earshot(region, resident, listener);
        let total = land.values().map(|patches| weight_of(patches)).sum::<f32>();
        self.due.retain(|(table, _), _| land.contains_key(table));
        let mut started = Vec::new();
        for (&number, patches) in &land {
            let Some(table) = region.sound_info.as_ref().and_then(|info| info.stb_desc.get(number))
            else {
                continue;
            };
            let share = weight_of(patches) / total;
            for (index, ambient) in table.ambient_sounds.iter().enumerate() {
                let first = || if is_continuous(ambient) { now } else { now + pause(ambient, rng) };
                let due = self.due.entry((number, index)).or_insert_with(first);
                if *due > now {
                    continue;
                }
                *due = now + pause(ambient, rng);
                let sound = |volume| Sound::Table {
                    table: table.stb_id,
                    sound_type: ambient.sound_type,
                    volume: Some(volume),
                };
                if is_continuous(ambient) {
                    let volume = Some(ambient.volume * share).filter(|volume| *volume >= FAINTEST);
                    started.extend(volume.map(|volume| (sound(volume), None)));
                } else if rng.f32() < ambient.base_chance * share {
                    started.push((sound(ambient.volume), somewhere_in(patches, rng)));
                }
            }
        }
        started
    }
}

fn is_continuous(ambient: &AmbientSound) -> bool {
    ambient.base_chance == 0.0
}

fn pause(ambient: &AmbientSound, rng: &mut Rng) -> Duration {
    let extra = if is_continuous(ambient) {
        0.0
    } else {
        (ambient.max_rate - ambient.min_rate) * rng.f32()
    };
    let seconds =
        (ambient.min_rate + extra).min(*SECONDS_BETWEEN.end()).max(*SECONDS_BETWEEN.start());
    Duration::from_secs_f32(seconds)
}

/// The terrain within earshot, by the number of its ambient table.
fn terrain_in_earshot(
    region: &Region,
    resident: &Resident,
    listener: &Position,
) -> BTreeMap<usize, Vec<Patch>> {
    let mut land = BTreeMap::<_, Vec<_>>::new();
    for landblock in listener.landblock().around(1).filter_map(|id| resident.get(id)) {
        // Vertices on the north and east edges are counted with the neighbouring landblocks.
        for vertex in (0..72).filter(|vertex| vertex % 9 < 8) {
            let at = Position {
                cell: landblock.id.cell(1),
                point: landblock.terrain.vertex(vertex),
                ..*listener
            };
            let distance = listener.offset_to(&at).truncate().length();
            if distance <= EARSHOT
                && let Some(table) = table_number(region, landblock.terrain.words[vertex])
            {
                land.entry(table)
                    .or_default()
                    .push(Patch { at, weight: (NEAR / distance).powi(2).min(1.0) });
            }
        }
    }
    land
}

fn table_number(region: &Region, word: TerrainWord) -> Option<usize> {
    let terrain_type = region.terrain_info.terrain_types.get(usize::from(word.kind()))?;
    let group = *terrain_type.scene_types.get(usize::from(word.scene()))?;
    let number = region.scene_info.as_ref()?.scene_types.get(group as usize)?.stb_index as usize;
    (number < region.sound_info.as_ref()?.stb_desc.len()).then_some(number)
}

fn weight_of(patches: &[Patch]) -> f32 {
    patches.iter().map(|patch| patch.weight).sum()
}

fn somewhere_in(patches: &[Patch], rng: &mut Rng) -> Option<Position> {
    let mut left = rng.f32() * weight_of(patches);
    let chosen = patches.iter().find(|patch| {
        left -= patch.weight;
        left < 0.0
    });
    chosen.or(patches.last()).map(|patch| patch.at)
}
