//! The few sounds that the game's files do not have.

use std::{f32::consts::TAU, num::NonZero};

use client::audio::Clip;
use fastrand::Rng;

pub(crate) const SAMPLE_RATE: NonZero<u32> = NonZero::new(22_050).unwrap();

/// Samples a function of the time in seconds.
pub(crate) fn mono(seconds: f32, mut wave: impl FnMut(f32) -> f32) -> Clip {
    let rate = SAMPLE_RATE.get() as f32;
    let samples = (0..(seconds * rate) as u32).map(|sample| wave(sample as f32 / rate)).collect();
    Clip { is_stereo: false, sample_rate: SAMPLE_RATE, samples }
}

/// White noise with its highs taken off: the smaller `brightness` is, the deeper it sounds.
pub(crate) fn noise(seed: u64, brightness: f32) -> impl FnMut() -> f32 {
    let (mut rng, mut level) = (Rng::with_seed(seed), 0.0);
    move || {
        level += (2.0 * rng.f32() - 1.0 - level) * brightness;
        level
    }
}

pub(crate) fn blip(hertz: f32) -> Clip {
    const SECONDS: f32 = 0.12;
    let hertz = if hertz.is_finite() { hertz.clamp(20.0, 10_000.0) } else { 440.0 };
    mono(SECONDS, |time| {
        let envelope = (time / 0.004).min(1.0) * (1.0 - time / SECONDS).powi(3);
        0.4 * envelope * (TAU * hertz * time).sin()
    })
}

/// A hiss with drops in it. Being noise, it loops without a seam.
pub(crate) fn rain() -> Clip {
    let (mut hiss, mut wash, mut patter) = (noise(1, 0.45), noise(2, 0.06), noise(3, 0.8));
    let (mut rng, mut drop) = (Rng::with_seed(4), 0.0);
    mono(6.0, |_| {
        drop = if rng.u32(..500) == 0 { rng.f32().powi(3) } else { drop * 0.985 };
        0.16 * hiss() + 0.35 * wash() + 0.3 * drop * patter()
    })
}

/// A crack, and then a rumble that rolls as it dies away.
pub(crate) fn thunder(seed: u64) -> Clip {
    const SECONDS: f32 = 5.0;
    let (mut crack, mut rumble) = (noise(seed, 0.15), noise(!seed, 0.012));
    let rolls_a_second = 0.8 + Rng::with_seed(seed).f32();
    mono(SECONDS, |time| {
        let roll = 0.7 + 0.3 * (TAU * rolls_a_second * time).cos();
        let envelope = (time / 0.03).min(1.0) * (1.0 - time / SECONDS).powi(2);
        envelope * (0.9 * crack() * (-5.0 * time).exp() + 5.0 * rumble() * roll)
    })
}
