//! Questions that wait for the server's answer, such as whether a thing was used.

use std::{collections::VecDeque, time::Duration};

use runtime::Reply;
use types::Moment;

pub(crate) use crate::uses::Uses;

pub(crate) const NOT_IN_WORLD: &str = "You are not in the world.";
/// Twice what ACE allows for the walk to a thing.
const ANSWER_LIMIT: Duration = Duration::from_secs(30);

pub(crate) type Answer<T> = Reply<Result<T, String>>;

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

    pub(crate) fn contains(&self, id: u32) -> bool {
        self.waiting.iter().any(|question| question.0 == id)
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
