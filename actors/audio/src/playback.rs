//! One clip as the mixer's thread plays it, with gains that the actor can change meanwhile.

use std::{
    num::NonZero,
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering::Relaxed},
    },
    time::Duration,
};

use client::audio::Clip;
use rodio::Source;

use crate::output::STEREO;

/// Gains glide at this many full scales a second, since a jump would click.
const GLIDE_RATE: f32 = 25.0;
const MUSIC_GLIDE_RATE: f32 = 0.2;

/// The gains of the left and right ears. Dropping it fades the sound out and ends it.
pub(crate) struct Fader(Arc<[AtomicU32; 2]>);

impl Fader {
    pub(crate) fn set(&self, gains: [f32; 2]) {
        self.0.iter().zip(gains).for_each(|(ear, gain)| ear.store(gain.to_bits(), Relaxed));
    }
}

impl Drop for Fader {
    fn drop(&mut self) {
        self.set([0.0; 2]);
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PlayMode {
    /// A stereo clip keeps its sides.
    Centred,
    /// The clip comes from one point, so its sides are merged.
    FromAPoint,
    Looping,
    /// As `Centred`, but it fades slowly.
    Music,
}

pub(crate) struct Playback {
    clip: Clip,
    mode: PlayMode,
    targets: Arc<[AtomicU32; 2]>,
    gains: [f32; 2],
    /// Counts samples put out, two to a frame.
    played: usize,
}

impl Playback {
    pub(crate) fn start(clip: Clip, mode: PlayMode, gains: [f32; 2]) -> (Self, Fader) {
        let targets = Arc::new(gains.map(|gain| AtomicU32::new(gain.to_bits())));
        let gains = if mode == PlayMode::Looping { [0.0; 2] } else { gains };
        (Self { clip, mode, targets: targets.clone(), gains, played: 0 }, Fader(targets))
    }

    fn has_faded_out(&self) -> bool {
        self.gains == [0.0; 2] && Arc::strong_count(&self.targets) == 1
    }
}

impl Iterator for Playback {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.mode == PlayMode::Looping && self.played / 2 == self.clip.frames() {
            self.played = 0;
        }
        let (frame, ear) = (self.played / 2, self.played % 2);
        if frame == self.clip.frames() || (ear == 0 && self.has_faded_out()) {
            return None;
        }
        let samples = &self.clip.samples;
        let sample = match (self.clip.is_stereo, self.mode) {
            (false, _) => samples[frame],
            (true, PlayMode::FromAPoint) => samples[2 * frame].midpoint(samples[2 * frame + 1]),
            (true, _) => samples[2 * frame + ear],
        };
        let rate = if self.mode == PlayMode::Music { MUSIC_GLIDE_RATE } else { GLIDE_RATE };
        let (gain, glide) = (self.gains[ear], rate / self.clip.sample_rate.get() as f32);
        self.gains[ear] =
            f32::from_bits(self.targets[ear].load(Relaxed)).clamp(gain - glide, gain + glide);
        self.played += 1;
        Some(sample * self.gains[ear])
    }
}

impl Source for Playback {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> NonZero<u16> {
        STEREO
    }

    fn sample_rate(&self) -> NonZero<u32> {
        self.clip.sample_rate
    }

    fn total_duration(&self) -> Option<Duration> {
        (self.mode != PlayMode::Looping).then(|| self.clip.duration())
    }
}
