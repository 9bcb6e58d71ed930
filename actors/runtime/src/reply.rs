//! The return address of a question.

use std::{fmt, sync::mpsc};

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
