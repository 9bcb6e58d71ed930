//! Decides when the server hears where the player is.

use std::time::Duration;

use client::physics::Location;
use types::{Moment, Position};

/// Mouse steering is in no key, so onlookers need positions more often than retail's one a second.
const INTERVAL: Duration = Duration::from_millis(200);

#[derive(Default)]
pub(crate) struct Reports {
    told: Option<(Location, Moment)>,
    last_seen: Option<Location>,
    keys_came_last: bool,
}

impl Reports {
    pub(crate) fn note_told(&mut self, location: Location, now: Moment) {
        self.told = Some((location, now));
        self.keys_came_last = false;
    }

    /// ACE seldom passes on the position that comes with keys, and that position replaces a report
    /// from the same server tick. So a report must follow, even of the same place.
    pub(crate) fn note_keys_told(&mut self) {
        self.keys_came_last = true;
    }

    pub(crate) fn last_told(&self) -> Option<Position> {
        self.told.map(|(told, _)| told.position)
    }

    pub(crate) fn has_changed(&self, location: &Location) -> bool {
        self.keys_came_last || self.told.is_none_or(|(told, _)| told != *location)
    }

    /// Asked once a tick. Stopping, landing, taking off and changing cell are told at once.
    pub(crate) fn is_due(&mut self, location: Location, now: Moment) -> bool {
        let has_stopped = self.last_seen.replace(location) == Some(location);
        let is_overdue = |(told, at): (Location, Moment)| {
            told.on_ground != location.on_ground
                || told.position.cell != location.position.cell
                || now - at >= INTERVAL
        };
        self.has_changed(&location) && (has_stopped || self.told.is_none_or(is_overdue))
    }
}
