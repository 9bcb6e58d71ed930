//! How an actor is told of its section of the config, and asked what it holds.

use runtime::Reply;

#[derive(Debug)]
pub enum Setting<Section> {
    Change(Section),
    Ask(Reply<Section>),
}

impl<Section: Clone + PartialEq> Setting<Section> {
    /// Changes `held` or answers with it. Returns whether it is now different.
    pub fn apply(self, held: &mut Section) -> bool {
        match self {
            Self::Change(section) => std::mem::replace(held, section) != *held,
            Self::Ask(reply) => {
                reply.send(held.clone());
                false
            }
        }
    }
}
