//! Quiet music, made up as it goes: a phrase at a time, for the town, the wilds or a fight.

use std::{f32::consts::TAU, time::Duration};

use client::audio::{Clip, Mood};
use fastrand::Rng;
use rodio::mixer::Mixer;
use types::{Moment, Position};
use world::Resident;

use crate::{
    playback::{Fader, PlayMode, Playback},
    synthesis::SAMPLE_RATE,
};

/// A town is so many buildings within so many metres.
const TOWN: (usize, f32) = (4, 80.0);
const BARS: usize = 8;
const BEATS_A_BAR: usize = 4;
/// The last notes ring on for so many seconds.
const TAIL: f32 = 3.0;

pub(crate) fn mood_at(listener: &Position, resident: &Resident) -> Mood {
    let landblocks = listener.landblock().around(1).filter_map(|id| resident.get(id));
    let near = landblocks.flat_map(|landblock| {
        let here = listener.point - listener.landblock().offset_to(landblock.id);
        landblock.buildings.iter().filter(move |it| it.shell.bounds.origin.distance(here) < TOWN.1)
    });
    if near.count() >= TOWN.0 { Mood::Town } else { Mood::Wilds }
}

#[derive(Default)]
pub(crate) struct Music {
    /// What is playing, or being composed.
    mood: Option<Mood>,
    playing: Option<Fader>,
    /// `None` while a phrase is being composed.
    next_due: Option<Moment>,
}

impl Music {
    pub(crate) fn mood(&self) -> Option<Mood> {
        self.mood
    }

    /// Returns the mood of a phrase to compose now. On a change of mood, what is playing fades.
    pub(crate) fn poll(&mut self, mood: Option<Mood>, now: Moment) -> Option<Mood> {
        if mood != self.mood {
            *self = Self { mood, playing: None, next_due: Some(now) };
        }
        self.next_due.take_if(|due| *due <= now).and(mood)
    }

    pub(crate) fn play(
        &mut self,
        mood: Mood,
        phrase: Clip,
        gains: [f32; 2],
        mixer: &Mixer,
        now: Moment,
    ) {
        if self.mood == Some(mood) && self.next_due.is_none() {
            let manner = Manner::of(mood);
            self.next_due = Some(now + Duration::from_secs_f32(manner.seconds() + manner.rest));
            let (playback, fader) = Playback::start(phrase, PlayMode::Music, gains);
            mixer.add(playback);
            self.playing = Some(fader);
        }
    }

    pub(crate) fn set_gains(&self, gains: [f32; 2]) {
        self.playing.iter().for_each(|fader| fader.set(gains));
    }
}

struct Manner {
    beat: f32,
    /// The keynote, in hertz, and the semitones of its scale.
    key: f32,
    scale: [i32; 7],
    /// The degree of each bar's chord.
    chords: [i32; BARS],
    /// The chance that a half beat has a note of the tune.
    busyness: f32,
    drums: f32,
    /// Seconds of silence after a phrase.
    rest: f32,
}

impl Manner {
    fn of(mood: Mood) -> Self {
        let (major, dorian, minor) =
            ([0, 2, 4, 5, 7, 9, 11], [0, 2, 3, 5, 7, 9, 10], [0, 2, 3, 5, 7, 8, 10]);
        match mood {
            Mood::Town => Self {
                beat: 0.66,
                key: 196.0,
                scale: major,
                chords: [0, 3, 0, 4, 5, 3, 4, 0],
                busyness: 0.55,
                drums: 0.0,
                rest: 8.0,
            },
            Mood::Wilds => Self {
                beat: 0.95,
                key: 146.8,
                scale: dorian,
                chords: [0, 0, 3, 3, 6, 2, 3, 0],
                busyness: 0.25,
                drums: 0.0,
                rest: 20.0,
            },
            Mood::Fight => Self {
                beat: 0.44,
                key: 164.8,
                scale: minor,
                chords: [0, 0, 5, 6, 0, 0, 3, 4],
                busyness: 0.7,
                drums: 0.3,
                rest: -0.5,
            },
        }
    }

    fn seconds(&self) -> f32 {
        self.beat * (BARS * BEATS_A_BAR) as f32
    }

    fn pitch(&self, degree: i32) -> f32 {
        let semitones = self.scale[degree.rem_euclid(7) as usize] + 12 * degree.div_euclid(7);
        self.key * (semitones as f32 / 12.0).exp2()
    }
}

/// This takes some milliseconds, so it runs in a job.
pub(crate) fn compose(mood: Mood, seed: u64) -> Clip {
    let (manner, mut rng, rate) =
        (Manner::of(mood), Rng::with_seed(seed), SAMPLE_RATE.get() as f32);
    let mut samples = vec![0.0; ((manner.seconds() + TAIL) * rate) as usize];
    let mut lay = |start: f32, seconds: f32, wave: &dyn Fn(f32) -> f32| {
        let span = samples.iter_mut().skip((start * rate) as usize).take((seconds * rate) as usize);
        for (index, sample) in span.enumerate() {
            let time = index as f32 / rate;
            *sample +=
                wave(time) * (time / 0.006).min(1.0) * (4.0 * (1.0 - time / seconds)).min(1.0);
        }
    };
    // Two bars of rhythm come round four times, which makes a tune of a random walk.
    let rhythm: Vec<_> =
        (0..4 * BEATS_A_BAR).map(|half| half % 8 == 0 || rng.f32() < manner.busyness).collect();
    let (bar, mut degree) = (manner.beat * BEATS_A_BAR as f32, 7);
    for (number, chord) in manner.chords.into_iter().enumerate() {
        let start = bar * number as f32;
        for hertz in [chord - 7, chord - 3, chord + 2].map(|it| manner.pitch(it)) {
            lay(start, 1.3 * bar, &|time| {
                0.05 * (time / bar * 3.0).min(1.0) * (TAU * hertz * time).sin()
            });
        }
        for half in 0..2 * BEATS_A_BAR {
            let at = start + manner.beat * half as f32 / 2.0;
            if manner.drums > 0.0 && [0, 3, 4, 6].contains(&half) {
                lay(at, 0.3, &|time| {
                    manner.drums * (-14.0 * time).exp() * (TAU * 85.0 * time * (1.0 - time)).sin()
                });
            }
            if !rhythm[(2 * BEATS_A_BAR * number + half) % rhythm.len()]
                || (number == BARS - 1 && half > 0)
            {
                continue;
            }
            degree = (degree + rng.i32(-2..=2)).clamp(4, 12);
            // The strong beats take a note of the chord.
            while half % 4 == 0 && ![0, 2, 4].contains(&(degree - chord).rem_euclid(7)) {
                degree += 1;
            }
            let hertz = manner.pitch(degree);
            let partial = |number: f32, time: f32| {
                (TAU * hertz * number * time).sin() * (-2.2 * number * time).exp() / number
            };
            lay(at, 1.8, &|time| {
                0.11 * (partial(1.0, time) + partial(2.0, time) + partial(3.0, time))
            });
        }
    }
    Clip { is_stereo: false, sample_rate: SAMPLE_RATE, samples: samples.into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_phrase_is_quiet_ends_in_silence_and_differs_with_its_seed() {
        for mood in [Mood::Town, Mood::Wilds, Mood::Fight] {
            let [one, other] = [1, 2].map(|seed| compose(mood, seed).samples);
            let peak = one.iter().fold(0.0, |peak: f32, it| peak.max(it.abs()));
            assert!((0.1..0.8).contains(&peak), "{mood:?} peaks at {peak}");
            assert_eq!(one.last(), Some(&0.0));
            assert_ne!(one, other);
        }
    }

    #[test]
    fn a_fight_cuts_in_at_once_and_each_phrase_is_composed_once() {
        let (mut music, now) = (Music::default(), Moment::START);
        assert_eq!(music.poll(Some(Mood::Town), now), Some(Mood::Town));
        assert_eq!(music.poll(Some(Mood::Town), now), None);
        assert_eq!(music.poll(Some(Mood::Fight), now), Some(Mood::Fight));
        assert_eq!(music.poll(None, now), None);
    }
}
