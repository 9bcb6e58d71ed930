//! A value that changes gradually, however often it is redirected on the way.

use std::time::Duration;

use types::Moment;

/// Anything with a smaller share than this is no longer shown.
const FAINTEST: f32 = 0.001;

pub(crate) struct Fade<T> {
    /// What was showing when the change began, with shares that sum to 1.
    from: Vec<(T, f32)>,
    to: T,
    began: Moment,
    length: Duration,
}

impl<T: Copy + PartialEq> Fade<T> {
    pub(crate) fn settled(value: T) -> Self {
        Self { from: Vec::new(), to: value, began: Moment::START, length: Duration::ZERO }
    }

    pub(crate) fn target(&self) -> T {
        self.to
    }

    pub(crate) fn ease_to(&mut self, to: T, now: Moment, length: Duration) {
        if to != self.to {
            *self = Self { from: self.shares(now), to, began: now, length };
        }
    }

    pub(crate) fn finish(&mut self) {
        *self = Self::settled(self.to);
    }

    pub(crate) fn is_moving(&self, now: Moment) -> bool {
        now - self.began < self.length
    }

    /// Each value that is showing, oldest first, with its share.
    pub(crate) fn shares(&self, now: Moment) -> Vec<(T, f32)> {
        if !self.is_moving(now) {
            return vec![(self.to, 1.0)];
        }
        let progress = (now - self.began).div_duration_f32(self.length);
        let fading = self.from.iter().map(|&(value, share)| (value, share * (1.0 - progress)));
        let mut shares: Vec<_> =
            fading.filter(|&(value, share)| value != self.to && share >= FAINTEST).collect();
        shares.push((self.to, 1.0 - shares.iter().map(|(_, share)| share).sum::<f32>()));
        shares
    }
}
