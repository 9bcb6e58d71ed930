//! The sending end of a mailbox, and the return address of a question.

use std::{
    fmt,
    sync::{Arc, mpsc},
};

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

/// Where the answer to a question goes. Nobody waits on it: the answer arrives as a message.
pub struct Reply<T>(Option<Deliver<T>>);

type Deliver<T> = Box<dyn FnOnce(Option<T>) + Send>;

impl<T> Reply<T> {
    /// For code at the edge. Actors use [`crate::Context::reply`].
    pub fn new(deliver: impl FnOnce(T) + Send + 'static) -> Self {
        Self::or_none(|answer| answer.map_or((), deliver))
    }

    pub(crate) fn or_none(deliver: impl FnOnce(Option<T>) + Send + 'static) -> Self {
        Self(Some(Box::new(deliver)))
    }

    pub fn ignored() -> Self {
        Self::new(|_| {})
    }

    pub fn send(mut self, answer: T) {
        self.deliver(Some(answer));
    }

    fn deliver(&mut self, answer: Option<T>) {
        if let Some(deliver) = self.0.take() {
            deliver(answer);
        }
    }
}

impl<T> Drop for Reply<T> {
    fn drop(&mut self) {
        self.deliver(None);
    }
}

impl<T> fmt::Debug for Reply<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Reply")
    }
}

/// The asking end of a [`Reply`], for a test or for code at the edge.
pub struct Answer<T>(mpsc::Receiver<T>);

impl<T: Send + 'static> Answer<T> {
    pub fn awaited() -> (Reply<T>, Self) {
        let (sender, receiver) = mpsc::channel();
        (Reply::new(move |answer| drop(sender.send(answer))), Self(receiver))
    }

    /// The answer, if it has come.
    pub fn take(&self) -> Option<T> {
        self.0.try_recv().ok()
    }

    /// Blocks until the answer comes, or until the question has been dropped. Not for actors.
    pub fn wait(self) -> Option<T> {
        self.0.recv().ok()
    }
}
