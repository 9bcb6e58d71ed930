//! The sound of each kind of country: a steady bed, and calls that come now and then.

use std::f32::consts::TAU;

use dat::{AmbientSound, AmbientTable, SoundDesc};

use super::{
    node,
    synth::{Track, note, surge, swell},
    table,
};
use crate::art::builder::AssetBuilder;

const BED: u32 = 0x46;
const CALL: u32 = 0x47;
/// Nothing loops, so a bed is restarted when it is half way through.
const BED_SECONDS: f32 = 8.0;
const WHOLE_BED: [f32; 2] = [0.0, BED_SECONDS];

/// In the order of the Region's tables.
#[derive(Clone, Copy)]
pub(in crate::art) enum Ambience {
    Meadow,
    Forest,
    Shore,
    Wind,
    Furnace,
    Chimes,
}

use Ambience::*;

impl Ambience {
    pub(in crate::art) const ALL: [Self; 6] = [Meadow, Forest, Shore, Wind, Furnace, Chimes];

    /// The track and its volume.
    fn bed(self) -> (Track, f32) {
        let air = |pitch: f32, focus| {
            let gusts = |phase: f32| pitch * (1.0 + 0.25 * (TAU * phase).sin());
            Track::new(self as u64).hiss(WHOLE_BED, 1.0, focus, &gusts, &swell)
        };
        match self {
            Meadow => (air(380.0, 1.5), 0.09),
            Forest => (air(300.0, 1.5).hiss(WHOLE_BED, 0.3, 1.0, &|_| 2400.0, &swell), 0.11),
            Shore => (
                air(200.0, 1.0).hiss([2.0, 5.0], 1.6, 1.0, &|phase| 700.0 + 900.0 * phase, &surge),
                0.3,
            ),
            Wind => (air(480.0, 7.0), 0.2),
            Furnace => (air(85.0, 2.0).chord(BED_SECONDS, 0.15, &[-24, -18]), 0.35),
            Chimes => (Track::new(0).chord(BED_SECONDS, 1.0, &[-12, -5, 2]), 0.12),
        }
    }

    fn calls(self) -> Vec<Track> {
        match self {
            Meadow => vec![
                birdsong(3100.0, 900.0, 5, 0.11),
                birdsong(3900.0, -1100.0, 3, 0.19),
                birdsong(3500.0, 400.0, 9, 0.06),
            ],
            Forest => {
                vec![birdsong(2300.0, 700.0, 4, 0.2), birdsong(3000.0, -600.0, 7, 0.08), cuckoo()]
            }
            Shore => vec![birdsong(1500.0, -450.0, 3, 0.42)],
            Wind => vec![Track::new(9).hiss(
                [0.0, 3.0],
                1.0,
                16.0,
                &|phase| 620.0 + 260.0 * swell(phase),
                &swell,
            )],
            Furnace => vec![
                Track::new(8).knock(0.0, 0.5, 75.0).knock(0.3, 0.3, 110.0).knock(0.45, 0.6, 60.0),
            ],
            Chimes => [[19, 26, 24], [31, 26, 21], [24, 28, 31]]
                .map(|notes| Track::new(0).chimes(0.45, 2.0, &notes))
                .into(),
        }
    }
}

/// A few chirps that each slide from a pitch, and sink a little as they go.
fn birdsong(pitch: f32, slide: f32, chirps: u8, gap: f32) -> Track {
    (0..chirps).map(f32::from).fold(Track::new(0), |song, chirp| {
        let pitch = |phase: f32| pitch * (1.0 - 0.02 * chirp) + slide * phase * phase;
        song.tone(
            [gap * chirp, gap * 0.7],
            swell((chirp + 1.0) / f32::from(chirps + 1)),
            &pitch,
            &swell,
        )
    })
}

fn cuckoo() -> Track {
    Track::new(0).tone([0.0, 0.2], 1.0, &|_| note(20), &swell).tone(
        [0.32, 0.36],
        0.9,
        &|_| note(16),
        &surge,
    )
}

pub(in crate::art) fn all(builder: &mut AssetBuilder<'_>) -> SoundDesc {
    let ambient_table = |ambience: Ambience| {
        let ((bed, volume), half) = (ambience.bed(), BED_SECONDS / 2.0);
        let nodes =
            vec![node(builder, BED, 1.0, [bed]), node(builder, CALL, 1.0, ambience.calls())];
        let ambient_sounds = vec![
            AmbientSound {
                sound_type: BED,
                volume,
                base_chance: 0.0,
                min_rate: half,
                max_rate: half,
            },
            AmbientSound {
                sound_type: CALL,
                volume: 0.6,
                base_chance: 0.6,
                min_rate: 3.0,
                max_rate: 9.0,
            },
        ];
        AmbientTable { stb_id: table(builder, nodes), ambient_sounds }
    };
    SoundDesc { stb_desc: Ambience::ALL.map(ambient_table).into() }
}
