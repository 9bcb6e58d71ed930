//! Questions that wait for the server's answer, such as whether a thing was used.

use std::{collections::VecDeque, time::Duration};

use runtime::Reply;
use types::{Moment, ObjectId};
use wire::{Action, ObjectFlags, WeenieError};

use crate::Session;

pub(crate) const NOT_IN_WORLD: &str = "You are not in the world.";
/// Twice what ACE allows for the walk to a thing.
const ANSWER_LIMIT: Duration = Duration::from_secs(30);
/// ACE takes a second to clear fog before a teleport, and a lost packet may add another.
const PORTAL_DELAY: Duration = Duration::from_secs(3);

type Answer<T> = Reply<Result<T, String>>;

/// Questions put to the server, oldest first. Each gets an answer, if only that none came.
pub(crate) struct Awaited<T> {
    waiting: VecDeque<(u32, Moment, Answer<T>)>,
    last_id: u32,
}

impl<T> Default for Awaited<T> {
    fn default() -> Self {
        Self { waiting: VecDeque::new(), last_id: 0 }
    }
}

impl<T> Awaited<T> {
    /// Returns the question's id, which is never 0.
    pub(crate) fn add(&mut self, reply: Answer<T>, now: Moment) -> u32 {
        self.last_id = self.last_id.checked_add(1).unwrap_or(1);
        self.waiting.push_back((self.last_id, now, reply));
        self.last_id
    }

    pub(crate) fn take(&mut self, id: u32) -> Option<Answer<T>> {
        let index = self.waiting.iter().position(|question| question.0 == id)?;
        self.waiting.remove(index).map(|(.., reply)| reply)
    }

    fn take_oldest(&mut self) -> Option<Answer<T>> {
        self.waiting.pop_front().map(|(.., reply)| reply)
    }

    pub(crate) fn expire(&mut self, now: Moment) {
        while let Some((.., reply)) = self.waiting.pop_front_if(|it| now - it.1 >= ANSWER_LIMIT) {
            reply.send(Err("The server did not answer.".to_owned()));
        }
    }

    pub(crate) fn fail(self, why: &str) {
        self.waiting.into_iter().for_each(|(.., reply)| reply.send(Err(why.to_owned())));
    }
}

/// A use is over when the server says so, but ACE says that of a portal before it teleports the
/// player, and says just the same when it will not.
#[derive(Default)]
pub(crate) struct Uses {
    pub(crate) awaited: Awaited<()>,
    may_teleport: bool,
    teleport_due_by: Option<Moment>,
}

impl Uses {
    fn begin(&mut self, is_portal: bool, reply: Answer<()>, now: Moment) {
        self.may_teleport = is_portal;
        self.awaited.add(reply, now);
    }

    pub(crate) fn done(&mut self, error: WeenieError, now: Moment) {
        if error.is_refusal() {
            self.finish(Err(error.to_string()));
        } else if std::mem::take(&mut self.may_teleport) {
            self.teleport_due_by = Some(now + PORTAL_DELAY);
        } else {
            self.finish(Ok(()));
        }
    }

    pub(crate) fn teleport_began(&mut self) {
        self.may_teleport = false;
        if self.teleport_due_by.take().is_some() {
            self.finish(Ok(()));
        }
    }

    pub(crate) fn expire(&mut self, now: Moment) {
        if self.teleport_due_by.take_if(|by| *by <= now).is_some() {
            self.finish(Err("The portal did not take you; the chat may say why.".to_owned()));
        }
        self.awaited.expire(now);
    }

    fn finish(&mut self, outcome: Result<(), String>) {
        if let Some(reply) = self.awaited.take_oldest() {
            reply.send(outcome);
        }
    }
}

impl Session {
    pub(crate) fn use_object(&mut self, target: ObjectId, reply: Answer<()>, now: Moment) {
        match &mut self.visit {
            None => reply.send(Err(NOT_IN_WORLD.to_owned())),
            Some(visit) if visit.travel.is_in_portal_space() => {
                reply.send(Err("You cannot use things from portal space.".to_owned()));
            }
            Some(visit) => {
                let flags = visit.objects.get(target).map(|it| it.weenie.flags).unwrap_or_default();
                visit.uses.begin(flags.contains(ObjectFlags::PORTAL), reply, now);
                self.connection.act(Action::Use(target));
            }
        }
    }
}
