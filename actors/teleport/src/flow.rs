//! One trip in progress: the sequencer, where it leads, and the rule for when the hold ends.

use std::{fmt, time::Duration};

use client::teleport::{Event, Kind};
use types::{Moment, Position};
use world::Resident;

use crate::{sequencer::Sequencer, tunnel::TunnelTrip};

pub(crate) struct Flow {
    pub(crate) kind: Kind,
    pub(crate) sequencer: Sequencer,
    pub(crate) ride: TunnelTrip,
    /// The teleport sequence that this flow answers.
    pub(crate) sequence: u16,
    pub(crate) goal: Goal,
    /// Why the last hold ended. `None` while holding.
    pub(crate) release: Option<Release>,
    began: Moment,
    /// Whether the world was ready when last looked at, and so until the next look.
    ready: bool,
    events_taken: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Goal {
    /// The server has not said where, or has not confirmed the logout.
    Unknown,
    Arrive(Position),
    Lobby,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Release {
    Ready,
    Impossible,
    Unreadable,
    TimedOut,
    NeverTold,
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Ready => "the destination is ready",
            Self::Impossible => "the destination is not in the data files",
            Self::Unreadable => "the destination cannot be read from the data files",
            Self::TimedOut => "the destination did not load in time",
            Self::NeverTold => "the server did not answer in time",
        })
    }
}

/// Why the hold may end, or `None` if it must go on.
pub(crate) fn readiness(destination: &Position, resident: &Resident) -> Option<Release> {
    let landblock = destination.landblock();
    if resident.has_cell(destination.cell) {
        return Some(Release::Ready);
    }
    // A landblock arrives whole, so a cell that it lacks will never come, unless a read failed.
    let lacks_the_cell = resident.has_cell(landblock.cell(1)) && !resident.is_unreadable(landblock);
    (lacks_the_cell || resident.is_absent(landblock)).then_some(Release::Impossible)
}

impl Flow {
    pub(crate) fn begin(kind: Kind, settings: &config::Teleport, now: Moment, seed: u64) -> Self {
        Self {
            kind,
            sequencer: Sequencer::begin(settings, kind == Kind::Logout),
            ride: TunnelTrip::new(seed),
            sequence: 0,
            goal: Goal::Unknown,
            release: None,
            began: now,
            ready: false,
            events_taken: 0,
        }
    }

    /// Aims the flow elsewhere, and returns it to the hold.
    pub(crate) fn redirect(&mut self, kind: Kind, goal: Goal) {
        (self.kind, self.goal, self.release, self.ready) = (kind, goal, None, false);
        self.sequencer.hold_again();
    }

    pub(crate) fn was_forced(&self) -> bool {
        self.release.is_some_and(|release| release != Release::Ready)
    }

    /// Brings the flow up to `now`, and returns what has happened since it was last asked.
    pub(crate) fn advance(
        &mut self,
        now: Moment,
        resident: &Resident,
        patience: Duration,
    ) -> Vec<Event> {
        let elapsed = now - self.began;
        self.sequencer.advance_to(elapsed, self.ready);

        let verdict = match &self.goal {
            Goal::Unknown => None,
            Goal::Arrive(destination) => readiness(destination, resident),
            Goal::Lobby => Some(Release::Ready),
        };
        if let Some(held) = self.sequencer.holding_for() {
            let overdue = match self.goal {
                Goal::Unknown => Release::NeverTold,
                Goal::Arrive(at) if resident.is_unreadable(at.landblock()) => Release::Unreadable,
                _ => Release::TimedOut,
            };
            self.release = verdict.or((held >= patience).then_some(overdue));
            if let Some(release) = self.release {
                tracing::info!("the {:?} hold ended after {held:.2?}: {release}", self.kind);
            }
        }
        // Until a hold has ended this stays false, so that every hold ends above, with a reason.
        self.ready = self.release.is_some() && (verdict.is_some() || self.was_forced());
        self.sequencer.advance_to(elapsed, self.ready);

        let events = self.sequencer.events();
        let taken = std::mem::replace(&mut self.events_taken, events.len());
        events[taken..].iter().map(|&(event, _)| event).collect()
    }

    pub(crate) fn time_to_next_change(&self, now: Moment) -> Option<Duration> {
        self.sequencer.next_change(self.ready).map(|(_, at)| (self.began + at) - now)
    }
}
