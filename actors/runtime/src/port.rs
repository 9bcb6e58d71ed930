//! The sending end of a mailbox.

use std::{fmt, sync::Arc};

use crate::{
    ActorId, Message, Refused,
    mailbox::{Mailbox, Stamp},
};

/// A typed address. It stays valid when its actor restarts, and its bound holds across clones.
///
/// Actors send through [`crate::Context::send`]; the methods here are for code at the edge.
pub struct Port<M> {
    pub(crate) mailbox: Arc<Mailbox<M>>,
}

impl<M: Message> Port<M> {
    pub fn id(&self) -> ActorId {
        self.mailbox.id
    }

    pub fn name(&self) -> &'static str {
        self.mailbox.metrics.name
    }

    /// Never blocks: a message that does not fit is counted and handed back.
    pub fn try_send(&self, message: M) -> Result<(), Refused<M>> {
        let envelope = self.mailbox.envelope(message, Stamp::EDGE);
        self.mailbox.offer(envelope).map_err(|refused| {
            self.mailbox.metrics.count_refusal();
            match refused {
                Refused::Full(envelope) => Refused::Full(envelope.message),
                Refused::Closed(envelope) => Refused::Closed(envelope.message),
            }
        })
    }

    /// Never blocks: a message that does not fit is counted and dropped.
    pub fn send_or_drop(&self, message: M) {
        if self.try_send(message).is_err() {
            self.mailbox.metrics.count_drop();
        }
    }
}

impl<M> Clone for Port<M> {
    fn clone(&self) -> Self {
        Self { mailbox: Arc::clone(&self.mailbox) }
    }
}

impl<M: Message> fmt::Debug for Port<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Port({})", self.name())
    }
}
