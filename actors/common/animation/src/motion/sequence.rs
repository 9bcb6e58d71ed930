//! A queue of animation clips: each plays once, and the last loops.
//!
//! Hooks fire as their frame is passed. Travel and poses are continuous between frames, so the
//! result does not depend on how time is sliced.

use std::{collections::VecDeque, sync::Arc};

use dat::{AnimFrame, Animation, Frame, Hook};
use glam::{Quat, Vec3};

/// Bounds the work that an absurd frame rate can ask for.
const MAX_FRAMES_AN_ADVANCE: usize = 512;
/// A server can send actions faster than they play; past this many clips the oldest are dropped.
const MAX_QUEUED: usize = 32;

/// A run of an animation's frames. A negative rate plays it backwards.
#[derive(Clone, Debug)]
pub(super) struct Clip {
    pub animation: Arc<Animation>,
    pub rate: f32,
    first: usize,
    length: usize,
}

impl Clip {
    /// A negative `high` means the last frame. `None` if there is nothing to play.
    pub(super) fn new(animation: Arc<Animation>, low: i32, high: i32, rate: f32) -> Option<Self> {
        let last_stored = animation.part_frames.len().checked_sub(1)?;
        let first = usize::try_from(low).unwrap_or(0).min(last_stored);
        let last = usize::try_from(high).unwrap_or(last_stored).clamp(first, last_stored);
        rate.is_finite().then_some(Self { animation, rate, first, length: last - first + 1 })
    }

    /// Metres a second that the clip's own root motion covers, straight ahead.
    pub(super) fn pace(&self) -> f32 {
        let steps = self.animation.pos_frames.iter().skip(self.first).take(self.length);
        steps.map(|step| step.origin.y).sum::<f32>() * self.rate / self.length as f32
    }

    fn backwards(&self) -> bool {
        self.rate < 0.0
    }

    /// The stored index of the `nth` frame to be played.
    fn index(&self, nth: usize) -> usize {
        self.first + if self.backwards() { self.length - 1 - nth } else { nth }
    }

    fn frame(&self, nth: usize) -> &AnimFrame {
        &self.animation.part_frames[self.index(nth)]
    }

    fn hooks(&self, nth: usize) -> impl Iterator<Item = &Hook> {
        let direction = if self.backwards() { -1 } else { 1 };
        let all = self.frame(nth).hooks.iter();
        all.filter(move |hook| hook.direction == 0 || hook.direction == direction)
    }
}

/// How far a body moved and turned, in the frame it started in.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Travel {
    pub offset: Vec3,
    pub turn: Quat,
}

impl Travel {
    fn add_share_of(&mut self, step: &Frame, share: f32) {
        self.offset += self.turn * step.origin * share;
        self.turn *= Quat::from_scaled_axis(step.orientation.to_scaled_axis() * share);
    }
}

/// An instant between two frames.
pub(super) struct Sample<'a> {
    from: &'a [Frame],
    to: &'a [Frame],
    share: f32,
}

impl Sample<'_> {
    /// `None` for a part that the animation does not move.
    pub(super) fn part(&self, index: usize) -> Option<Frame> {
        let from = self.from.get(index)?;
        Some(self.to.get(index).map_or(*from, |to| blend(from, to, self.share)))
    }
}

pub(super) fn blend(from: &Frame, to: &Frame, share: f32) -> Frame {
    Frame {
        origin: from.origin.lerp(to.origin, share),
        orientation: from.orientation.lerp(to.orientation, share),
    }
}

#[derive(Debug, Default)]
pub(super) struct Sequence {
    pub velocity: Vec3,
    pub omega: Vec3,
    clips: VecDeque<Clip>,
    /// How many clips at the back came from the cycle.
    cyclic: usize,
    /// Frames played of the front clip.
    progress: f32,
}

impl Sequence {
    #[cfg(test)]
    pub(super) fn clips(&self) -> impl Iterator<Item = &Clip> {
        self.clips.iter()
    }

    /// Whether something that plays only once is still to finish.
    pub(super) fn has_links(&self) -> bool {
        self.clips.len() > self.cyclic
    }

    pub(super) fn push_link(&mut self, clips: &[Clip], speed: f32) {
        self.clips
            .extend(clips.iter().map(|clip| Clip { rate: clip.rate * speed, ..clip.clone() }));
        while self.clips.len() > MAX_QUEUED {
            self.finish_front();
        }
    }

    pub(super) fn push_cycle(&mut self, clips: &[Clip], speed: f32) {
        self.push_link(clips, speed);
        self.cyclic = clips.len().min(self.clips.len());
    }

    /// Changes the running cycle's speed without restarting it.
    pub(super) fn set_cycle_speed(&mut self, authored: &[Clip], speed: f32) {
        let playing = self.clips.iter_mut().rev().take(self.cyclic);
        for (clip, authored) in playing.zip(authored.iter().rev()) {
            clip.rate = authored.rate * speed;
        }
    }

    pub(super) fn drop_cycle(&mut self) {
        self.clips.truncate(self.clips.len() - self.cyclic);
        self.cyclic = 0;
        if self.clips.is_empty() {
            self.progress = 0.0;
        }
    }

    pub(super) fn drop_links(&mut self) {
        while self.has_links() {
            self.finish_front();
        }
    }

    fn finish_front(&mut self) {
        self.clips.pop_front();
        self.cyclic = self.cyclic.min(self.clips.len());
        self.progress = 0.0;
    }

    fn front_loops(&self) -> bool {
        self.clips.len() == 1 && self.cyclic == 1
    }

    pub(super) fn advance(&mut self, seconds: f32, mut fire: impl FnMut(&Hook)) -> Travel {
        let mut travel = Travel::default();
        let mut left = seconds;
        for _ in 0..MAX_FRAMES_AN_ADVANCE {
            let Some(clip) = self.clips.front() else { break };
            let rate = clip.rate.abs();
            if rate == 0.0 {
                if self.clips.len() == 1 {
                    break;
                }
                self.finish_front();
                continue;
            }
            let nth = self.progress as usize;
            let rest_of_frame = (nth + 1) as f32 - self.progress;
            let played = rest_of_frame.min(left * rate);
            if let Some(step) = clip.animation.pos_frames.get(clip.index(nth)) {
                travel.add_share_of(step, played.copysign(clip.rate));
            }
            if self.progress + played < (nth + 1) as f32 && played < rest_of_frame {
                self.progress += played;
                break;
            }
            left = (left - played / rate).max(0.0);
            clip.hooks(nth).for_each(&mut fire);
            self.progress = ((nth + 1) % clip.length) as f32;
            if self.progress == 0.0 && !self.front_loops() {
                self.finish_front();
            }
        }
        travel.offset += self.velocity * seconds;
        travel.turn *= Quat::from_scaled_axis(self.omega * seconds);
        travel
    }

    /// The pose that `ahead` more seconds would reach.
    pub(super) fn sample(&self, ahead: f32) -> Option<Sample<'_>> {
        let (mut progress, mut ahead) = (self.progress, ahead);
        for (place, clip) in self.clips.iter().enumerate() {
            let (rate, length) = (clip.rate.abs(), clip.length as f32);
            let next = self.clips.get(place + 1);
            let reached = progress + ahead * rate;
            if next.is_some() && reached >= length {
                ahead -= (length - progress) / rate;
                progress = 0.0;
                continue;
            }
            let loops = next.is_none() && self.cyclic > 0;
            let reached = if loops { reached % length } else { reached };
            let nth = (reached as usize).min(clip.length - 1);
            let to = match next {
                _ if nth + 1 < clip.length => clip.frame(nth + 1),
                Some(next) => next.frame(0),
                None => clip.frame(if loops { 0 } else { nth }),
            };
            let (from, to) = (&clip.frame(nth).frames, &to.frames);
            return Some(Sample { from, to, share: reached.fract() });
        }
        None
    }
}
