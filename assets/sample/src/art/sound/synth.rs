//! A small synthesiser: tones and filtered noise, shaped and laid over each other.

use std::f32::consts::{PI, TAU};

use dat::Wave;
use types::DataId;

use crate::art::builder::AssetBuilder;

const RATE: f32 = 22_050.0;
/// Leaves room for several sounds at once.
const PEAK: f32 = 0.7;
/// Both ends of every sound fade for this many samples, so that none clicks.
const EDGE: f32 = 64.0;

/// A quantity as a function of how far through its sound it is, from 0 to 1.
pub(super) type Curve<'a> = &'a dyn Fn(f32) -> f32;

/// Starts at once and dies away.
pub(super) fn struck(phase: f32) -> f32 {
    let left = 1.0 - phase;
    (phase * 150.0).min(1.0) * left * left * left * left
}

/// Two such, half overlapped, keep a steady loudness.
pub(super) fn swell(phase: f32) -> f32 {
    (PI * phase).sin()
}

/// Rises quickly and falls slowly.
pub(super) fn surge(phase: f32) -> f32 {
    swell(phase.sqrt()).powi(2)
}

/// The pitch so many semitones above the A below middle C.
pub(super) fn note(semitones: i32) -> f32 {
    220.0 * (semitones as f32 / 12.0).exp2()
}

pub(super) struct Track {
    samples: Vec<f32>,
    noise: fastrand::Rng,
}

impl Track {
    pub(super) fn new(seed: u64) -> Self {
        Self { samples: Vec::new(), noise: fastrand::Rng::with_seed(seed) }
    }

    fn lay(mut self, [start, seconds]: [f32; 2], mut sample: impl FnMut(f32) -> f32) -> Self {
        let (first, count) = ((start * RATE) as usize, (seconds * RATE) as usize);
        self.samples.resize(self.samples.len().max(first + count), 0.0);
        for (index, mixed) in self.samples[first..first + count].iter_mut().enumerate() {
            *mixed += sample(index as f32 / count as f32);
        }
        self
    }

    /// A pure tone over a span, which is a start and a length in seconds.
    pub(super) fn tone(
        self,
        span: [f32; 2],
        level: f32,
        pitch: Curve<'_>,
        shape: Curve<'_>,
    ) -> Self {
        let mut angle = 0.0;
        self.lay(span, |phase| {
            angle += TAU * pitch(phase) / RATE;
            angle -= if angle > PI { TAU } else { 0.0 };
            level * shape(phase) * f32::sin(angle)
        })
    }

    /// Noise around a pitch. `focus` is 1 for a rush and 10 or more for a whistle.
    pub(super) fn hiss(
        mut self,
        span: [f32; 2],
        level: f32,
        focus: f32,
        pitch: Curve<'_>,
        shape: Curve<'_>,
    ) -> Self {
        let (mut noise, mut low, mut band) = (self.noise.fork(), 0.0, 0.0);
        self.lay(span, |phase| {
            // A state-variable filter, which is stable to about a sixth of the sample rate.
            let tuning = (TAU * pitch(phase) / RATE).min(1.0);
            low += tuning * band;
            band += tuning * (2.0 * noise.f32() - 1.0 - low - band / focus);
            level * shape(phase) * band / (tuning * focus).sqrt()
        })
    }

    pub(super) fn bell(self, [start, seconds]: [f32; 2], level: f32, pitch: f32) -> Self {
        [(1.0, 1.0), (2.0, 0.35), (3.01, 0.15), (4.2, 0.06)].into_iter().fold(
            self,
            |track, (ratio, share)| {
                track.tone(
                    [start, seconds / f32::sqrt(ratio)],
                    level * share,
                    &|_| pitch * ratio,
                    &struck,
                )
            },
        )
    }

    /// Bells on these notes, one after another.
    pub(super) fn chimes(self, gap: f32, ring: f32, notes: &[i32]) -> Self {
        let strike =
            |track: Self, (index, &pitch)| track.bell([gap * index as f32, ring], 0.4, note(pitch));
        notes.iter().enumerate().fold(self, strike)
    }

    /// These notes together, each beating slowly against a twin.
    pub(super) fn chord(self, seconds: f32, level: f32, notes: &[i32]) -> Self {
        let pitches =
            notes.iter().flat_map(|&pitch| [(note(pitch), 1.0), (note(pitch) * 1.004, 0.4)]);
        pitches.fold(self, |track, (pitch, share)| {
            track.tone([0.0, seconds], level * share, &|_| pitch, &swell)
        })
    }

    /// Something heavy, or at a higher pitch something light, hitting something else.
    pub(super) fn knock(self, start: f32, seconds: f32, pitch: f32) -> Self {
        self.tone([start, seconds], 1.0, &|phase| pitch * (1.0 - 0.4 * phase), &struck).hiss(
            [start, seconds * 0.6],
            0.5,
            1.5,
            &|_| pitch * 7.0,
            &struck,
        )
    }

    pub(super) fn store(self, builder: &mut AssetBuilder<'_>) -> DataId {
        let loudest =
            self.samples.iter().fold(f32::MIN_POSITIVE, |most, sample| sample.abs().max(most));
        let (gain, last) = (PEAK * f32::from(i16::MAX) / loudest, self.samples.len() - 1);
        let edge = |index: usize| (index.min(last - index) as f32 / EDGE).min(1.0);
        let samples = self
            .samples
            .iter()
            .enumerate()
            .map(|(index, sample)| (sample * gain * edge(index)) as i16);
        builder.records.add(|id| Wave::mono(id, RATE as u32, samples))
    }
}
