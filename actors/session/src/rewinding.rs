//! Tells the rewind what session hears, and now and then all that it knows.

use std::sync::Arc;

use client::rewind::{Keyframe, Note, Rewind};
use state::State;
use types::Moment;
use wire::ServerMessage;

use crate::sky::Sky;

/// It does nothing for a client that keeps no rewind.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rewinding(pub(crate) Option<Arc<dyn Rewind>>);

impl Rewinding {
    pub(crate) fn add(&self, now: Moment, note: Note) {
        if let Some(rewind) = &self.0 {
            rewind.add(now, note);
        }
    }

    pub(crate) fn on_message(&self, message: &ServerMessage, now: Moment) {
        match (&self.0, message) {
            (None, _) => {}
            (Some(rewind), ServerMessage::PlayerCreate { .. }) => rewind.clear(),
            (Some(rewind), _) => rewind.add(now, Note::Message(message.encode())),
        }
    }

    pub(crate) fn poll(&self, state: &State, sky: &Sky, now: Moment) {
        if let Some(rewind) = self.0.as_ref().filter(|it| it.wants_keyframe(now))
            && let Some(messages) = state.keyframe()
        {
            let note = |message: ServerMessage| Note::Message(message.encode());
            let [mut entry, mut surroundings] =
                messages.map(|it| it.into_iter().map(note).collect::<Vec<_>>());
            entry.push(note(sky.fog()));
            surroundings.extend(sky.clock(now).map(Note::Clock));
            rewind.add_keyframe(now, Keyframe { entry, surroundings });
        }
    }
}
