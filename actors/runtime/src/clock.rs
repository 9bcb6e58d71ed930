//! The one source of time, real or virtual.

use std::{
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use types::Moment;

/// Clones tell the same time.
#[derive(Clone, Debug)]
pub struct Clock(Source);

#[derive(Clone, Debug)]
enum Source {
    Real { start: Instant },
    Virtual { nanoseconds: Arc<AtomicU64> },
}

impl Clock {
    pub fn real() -> Self {
        Self(Source::Real { start: Instant::now() })
    }

    pub(crate) fn stopped() -> Self {
        Self(Source::Virtual { nanoseconds: Arc::default() })
    }

    #[inline]
    pub fn now(&self) -> Moment {
        Moment::START
            + match &self.0 {
                Source::Real { start } => start.elapsed(),
                Source::Virtual { nanoseconds } => Duration::from_nanos(nanoseconds.load(Relaxed)),
            }
    }

    /// Moves a virtual clock forward. A real one needs no help.
    pub(crate) fn advance_to(&self, moment: Moment) {
        if let Source::Virtual { nanoseconds } = &self.0 {
            let later = u64::try_from(moment.since_start().as_nanos()).unwrap_or(u64::MAX);
            nanoseconds.fetch_max(later, Relaxed);
        }
    }
}
